"""A key to the groups, above the pictures, for groups that are too many or too mixed to name where they are."""

from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.plot import paper
from gdviz.draw.style.abridge import shortened
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import Display

_LINE, _MARKER, _GAP = 42, 32, 34
_BELOW = 22  # enough to part the key from a heading under it
_MOST_LINES = 4
_SHORT_NAME = 12  # letters


def _flowed(cell: Cell, texts: list[str]) -> list[tuple[float, int]]:
    """Where each entry starts: how far from the left, and on which line."""
    places, x, line = [], 0.0, 0
    for text in texts:
        width = _MARKER + cell.width(text, SMALL)
        if x + width > cell.box.width:
            x, line = 0.0, line + 1
        places.append((x, line))
        x += width + _GAP
    return places


def with_group_key(display: Display, panel: Panel) -> Panel:
    def keyed(cell: Cell) -> Show:
        groups, box = display.groups, cell.box
        texts, named = [group.name for group in groups], len(groups)
        if _flowed(cell, texts)[-1][1] >= _MOST_LINES:
            texts = shortened([display.look.name(name) for name in display.group_things.names], _SHORT_NAME)
        while _flowed(cell, texts)[-1][1] >= _MOST_LINES:
            named -= 1
            texts = [*texts[:named], display.look.say("pca.unnamed", count=len(groups) - named)]
        places = _flowed(cell, texts)
        height = _LINE * (places[-1][1] + 1)
        plot, entries = paper(cell.within(box._replace(bottom=box.top - height))), []
        for index, (text, (across, line)) in enumerate(zip(texts, places, strict=True)):
            x, y = box.left + across, box.top - _LINE * (line + 0.4)
            label = plot.label((x + _MARKER, y), text, size=SMALL, va="center")
            dots = [plot.dots((x + 12, y), groups[index].color, 20, groups[index].marker)] if index < named else []
            entries.append([label, *dots])
        show_rest = panel(cell.within(box.inset(top=height + _BELOW)))

        def show(moment: Moment) -> None:
            for index, artists in enumerate(entries):
                fade(moment.visible("groups") * moment.opacity("group", index), *artists)
            show_rest(moment)

        return show

    return keyed
