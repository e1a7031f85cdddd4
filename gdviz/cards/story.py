"""When a card's title, picture and lines appear."""

from gdviz.cards.page import line_beat, page
from gdviz.cards.scene import Card
from gdviz.draw.style.look import Look
from gdviz.draw.style.markup import authored, plain
from gdviz.draw.timeline import Beat, Timeline
from gdviz.film.story import Story

_LETTERS_READ_PER_SECOND = 16
_TITLE_SECONDS, _IMAGE_SECONDS, _LONGEST_READING = 0.6, 2.0, 8.0


def story(card: Card, look: Look) -> Story:
    """The title is the moment `start`, and the lines are `line-1`, `line-2`... A voice speaks each as it appears."""
    title = authored(card.settings.title or "")
    paragraphs = [line.strip() for line in authored(card.settings.text or "").splitlines() if line.strip()]
    has_image = card.image is not None
    opening = _IMAGE_SECONDS if has_image else _TITLE_SECONDS
    beats = [Beat("start", 0, rest=opening, key=bool(title) or has_image, say=title)]
    for index, text in enumerate(paragraphs):
        reading = min(len(plain(text)) / _LETTERS_READ_PER_SECOND, _LONGEST_READING)
        beats.append(Beat(line_beat(index), 0.4, rest=reading, key=True, say=text))
    return Story(
        title,
        lambda cell: page(cell, title, paragraphs, card.image),
        Timeline(beats),
        hold=2.0,
        has_header=False,
        parts=("image",) if has_image else (),
        text=paragraphs,
    )
