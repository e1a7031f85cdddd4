"""A title, a section heading or a page of text, for decks and lecture videos."""

from gdviz.canvas.cell import Cell, Show, fade
from gdviz.canvas.plot import Plot
from gdviz.config.models import CardSettings
from gdviz.render.timeline import Beat, Moment, Timeline
from gdviz.scenes.story import Story
from gdviz.studies import Study
from gdviz.style.look import Look
from gdviz.style.markup import authored, plain

_LETTERS_READ_PER_SECOND = 16


def story(study: Study, look: Look) -> Story:
    settings = study.settings
    assert isinstance(settings, CardSettings)
    title = authored(settings.title or "")
    paragraphs = [authored(line) for line in (settings.text or "").strip().splitlines() if line.strip()]

    def panel(cell: Cell) -> Show:
        room = cell.box.inset(left=70, right=70)
        heading = cell.label((0, 0), title, room.width, 3, size=72 if len(paragraphs) > 1 else 96, bold=True, va="top")
        # Lines are far enough apart for fractions and sums, and shrink together until the page holds them.
        for size in range(54, 31, -2):
            texts = [cell.fit(text, room.width, size, 8) for text in paragraphs]
            lines = [cell.label((0, 0), text, size=size, va="top") for text, size in texts]
            height = heading.box.height + 40 + sum(line.box.height + size for line in lines)
            if height <= room.height or size <= 33:
                break
            for line in lines:
                line.remove()
        top = room.centre[1] + min(height, room.height) / 2
        heading.change(at=(room.left, top))
        top -= heading.box.height + 34
        rule = Plot(cell, cell.box[0::2], cell.box[1::2], bare=True)
        rule.line([(room.left + 4, top), (room.left + 150, top)], width=8 * bool(title))
        for line in lines:
            line.change(at=(room.left, top - size))
            top -= line.box.height + size

        def show(moment: Moment) -> None:
            for index, line in enumerate(lines):
                fade(moment.eased(f"line {index}"), line)

        return show

    beats = [Beat("title", 0, rest=0.6)]
    for index, text in enumerate(paragraphs):
        beats.append(Beat(f"line {index}", 0.4, rest=min(len(plain(text)) / _LETTERS_READ_PER_SECOND, 8)))
    return Story(title, panel, Timeline(beats), hold=2.0, has_header=False)
