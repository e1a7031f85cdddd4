"""A box of three axes, seen from above one of its corners."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.box import Range
from gdviz.draw.canvas.calendar import date_range
from gdviz.draw.canvas.camera import camera
from gdviz.draw.canvas.cell import Cell, fade
from gdviz.draw.canvas.geometry import segments
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.style.abridge import abridged, shortened
from gdviz.draw.style.look import SMALL, Look

AZIMUTH = -58  # degrees, until it is turned
_FLOOR = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0), (-1, -1, 0)], float)
_RULES = np.array([[(at, -1, 0), (at, 1, 0)] for at in (-0.5, 0, 0.5)])
_NAME_LINES = 84
_LETTER = 14  # an average letter's width


class Cube:
    """The floor runs from −1 to 1 both ways. Its two near edges carry the axes' names and ranges."""

    def __init__(
        self,
        cell: Cell,
        limits: Sequence[Range],
        names: Sequence[str],
        height: float,
        elevation: float,
        has_post: bool = True,
        columns: Sequence[str] = ("", ""),
    ) -> None:
        """`columns` are those of the table along the floor, which may hold dates."""
        self._low, self._high = np.array(limits, float).T
        self._height, self._elevation = height, elevation
        look, box, tilt = cell.look, cell.box, np.radians(elevation)
        depth = np.sqrt(2) * np.sin(tilt)
        top = depth + height * np.cos(tilt)
        upright = abridged(look.say("common.height", name=names[2]), int(box.width / _LETTER))
        title = cell.label((box.left, box.top), upright, box.width, size=SMALL, va="top")
        room = cell.within(box.inset(top=44, bottom=_NAME_LINES / 2))
        self.plot = plot = Plot(room, (-1.45, 1.45), (-depth, top), equal=True, bare=True)
        self._rules = plot.line((), look.theme.grid, 1.6, zorder=0.5)
        self._edge = plot.line((), look.theme.tint(look.theme.muted, 0.8), 2, zorder=0.6)
        self._names = []
        short_names = shortened(names[:2], int(box.width * 0.42 / _LETTER))
        for name, ends, column in zip(short_names, limits[:2], columns, strict=True):
            name = cell.fit(name, box.width * 0.42, SMALL).text
            reach = cell.fit(range_text(ends, look, column), box.width * 0.47, SMALL, 2).text
            self._names.append(cell.label((0, 0), f"{name}\n{reach}", size=SMALL, ha="center", va="top"))
        self._post = plot.line((), look.theme.tint(look.theme.muted, 0.8), 2 if has_post else 0, zorder=0.6)
        self._cell = cell
        self.scaffold = [title, self._rules, self._edge, self._post, *self._names]
        """The floor and the names."""
        self.turn(AZIMUTH)

    def unit(self, data: ArrayLike) -> Floats:
        """Data as places in the cube."""
        shares = (np.asarray(data, float) - self._low) / (self._high - self._low)
        return np.asarray(shares * (2, 2, self._height) - (1, 1, 0))

    def step(self, move: Floats) -> Floats:
        """A move in the cube as a change in the data."""
        return np.asarray(move / (2, 2, self._height) * (self._high - self._low))

    def flat(self, data: ArrayLike) -> Floats:
        """Data as points of the plot."""
        return self.unit(data) @ self.view[:2].T

    def turn(self, azimuth: float) -> None:
        self.view = view = camera(azimuth, self._elevation)
        trace(self._edge, _FLOOR @ view[:2].T)
        trace(self._rules, segments(np.vstack([_RULES, _RULES[..., [1, 0, 2]]]) @ view[:2].T))
        corner = _FLOOR[(_FLOOR @ view[2]).argmin()]
        trace(self._post, (corner + np.outer((0, self._height), (0, 0, 1))) @ view[:2].T)
        for axis, label in enumerate(self._names):
            outward = np.eye(3)[1 - axis] * np.sign(view[2, 1 - axis])
            across, up = view[:2] @ outward
            x, y = self.plot.point((across, up))
            half, box = label.box.width / 2, self._cell.box
            # Under a small cube the two names would meet in the middle, so each is pushed out to its own side.
            aside = max(abs(x + across * (half + 24) - box.centre[0]), min(2 * abs(across), 1) * (half + 8))
            x = np.clip(box.centre[0] + np.sign(across) * aside, box.left + half, box.right - half)
            label.change(at=(float(x), max(y - 14 - 30 * abs(across), box.bottom + label.box.height)))
            # A name fades while its edge turns away, and comes back on the opposite one.
            fade(np.clip(abs(view[2, 1 - axis]) * 6 - 1, 0, 1), label)


def range_text(ends: Range, look: Look, column: str = "") -> str:
    low, high = date_range(column, ends, look) or (look.numbers.short(end, 2) for end in ends)
    return look.say("common.range", low=low, high=high)
