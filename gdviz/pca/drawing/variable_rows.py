"""The rows of a table that has one for each variable: their heights, and the variables' names down its left side."""

from collections.abc import Sequence

import numpy as np

from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell, fade
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import Display

_LOWEST_ROW = 39
_TALL_ENOUGH_TO_WRAP = 72
_SPARE_ABOVE = 0.3  # the share of the spare height that goes above the rows


def rows_that_fit(box: Box) -> int:
    return max(int(box.height / _LOWEST_ROW), 2)


class VariableRows:
    """If `shown` leaves some variables out, one more row counts them.

    A name gets at most `most_room` points of width, and a row at most `tallest` of height.
    """

    def __init__(self, cell: Cell, display: Display, shown: Sequence[int], most_room: float, tallest: float) -> None:
        box, left_out, self._shown = cell.box, len(display.names) - len(shown), shown
        lines = len(shown) + 1 if left_out else len(shown)
        pitch = min(box.height / lines, tallest)
        top = box.top - (box.height - pitch * lines) * _SPARE_ABOVE
        texts = [display.names[variable] for variable in shown]
        room = min(cell.widest(texts) + 1, most_room)
        self.body = Box(box.left + room, top - pitch * len(shown), box.right, top)
        """What is left for the columns, beside the names."""
        self.heights = top - pitch * (np.arange(len(shown)) + 0.5)
        self.bottom = top - pitch * lines

        name_lines = 2 if pitch > _TALL_ENOUGH_TO_WRAP else 1
        self._names = [
            cell.label((self.body.left, y), text, room, name_lines, size=SMALL, ha="right", va="center")
            for text, y in zip(texts, self.heights, strict=True)
        ]
        more = display.look.say("pca.more", count=left_out) if left_out else ""
        at = (box.left, self.bottom + pitch / 2)
        self._more = cell.label(at, more, box.width, size=SMALL, color=display.theme.muted, va="center")

    def show(self, moment: Moment, opacity: float = 1) -> None:
        fade(opacity, self._more)
        for variable, name in zip(self._shown, self._names, strict=True):
            fade(opacity * moment.opacity("variable", variable), name)
