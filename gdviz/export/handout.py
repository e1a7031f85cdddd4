"""A PDF to hand out: each clip as a strip of its key moments, with their captions. Speaker notes stay out."""

from gdviz.api.clip import Clip
from gdviz.batch.cache import Reader
from gdviz.export.deck import Deck, Files, Slide, Target
from gdviz.export.paper import HEIGHT, INK, WIDTH, Paper, Text

_MARGIN, _GAP, _BORDER = 40, 14, 0.5
_ROOM = WIDTH - 2 * _MARGIN
_BOTTOM = HEIGHT - 54
_COLUMN = (_ROOM - _GAP) / 2
_NUMBER = 15  # the room for a moment's number, left of its caption


class _Handout:
    def __init__(self, deck: Deck) -> None:
        self.paper, self._deck, self._reader = Paper(), deck, Reader()
        self._waiting: list[tuple[str, Text]] = []
        self._new_page()
        self._put(Text(deck.title, _ROOM, 24, bold=True), 2)
        self._put(Text(deck.author, _ROOM, 12, INK.muted), 8)
        self.paper.box(_MARGIN, self._top, 48, 2.5, deck.slides[0].colors["model"])
        self._top += 22

    def _new_page(self) -> None:
        self.paper.new_page()
        self._top: float = _MARGIN
        self.paper.text(
            Text(f"{self.paper.page_number}  ·  {self._deck.title}", _ROOM, 8, INK.muted), _MARGIN, _BOTTOM + 16
        )

    def _put(self, text: Text, space_after: float) -> None:
        self.paper.text(text, _MARGIN, self._top)
        self._top += text.height + space_after

    def make_room(self, height: float) -> None:
        """Set the headings that wait, on the same page as what follows them."""
        needed = height + sum(text.height + 8 for _, text in self._waiting)
        if self._top + needed > _BOTTOM and self._top > _MARGIN:
            self._new_page()
        for title, text in self._waiting:
            if self._top + text.height > _BOTTOM:
                self._new_page()
            self.paper.bookmark(title)
            self._put(text, 8)
        self._waiting.clear()

    def add(self, slide: Slide) -> None:
        if slide.is_card and not slide.card_text:
            self._waiting.append((slide.title, Text(slide.title, _ROOM, 17, bold=True)))
            return
        self._waiting.append((slide.title, Text(slide.title, _ROOM, 12.5, bold=True)))
        # Drawn without its caption, which is set below it as text.
        settings = slide.settings.model_copy(update={"caption": False})
        clip = Clip(settings, config=self._deck.config, reader=self._reader)
        moments = slide.about["moments"]
        width, height = slide.fitted(_COLUMN, _COLUMN)
        indent = _NUMBER if len(moments) > 1 else 0
        captions = [Text(slide.card_text or moment["caption"], _COLUMN - indent, 9.5) for moment in moments]
        for row in range(0, len(moments), 2):
            row_height = height + 6 + max(11, *(caption.height for caption in captions[row : row + 2]))
            self.make_room(row_height)
            for index in range(len(moments))[row : row + 2]:
                left, below = _MARGIN + index % 2 * (_COLUMN + _GAP), self._top + height + 6
                self.paper.box(left - _BORDER, self._top - _BORDER, width + 2 * _BORDER, height + 2 * _BORDER)
                self.paper.figure(clip.figure(moments[index]["time"]), left, self._top, width)
                if indent:
                    self.paper.text(Text(str(index + 1), _NUMBER, 9.5, INK.model, bold=True), left, below)
                self.paper.text(captions[index], left + indent, below)
            self._top += row_height + 10
        self._top += 10


def write(deck: Deck) -> Files:
    handout = _Handout(deck)
    for slide in deck.slides:
        handout.add(slide)
    handout.make_room(0)
    return {deck.name(".pdf"): handout.paper.to_bytes(deck.title, deck.author)}


PDF = Target(write, ())
