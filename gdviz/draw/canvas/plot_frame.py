"""A plot's limits, ticks, grid and axis names, laid out once so that nothing shifts or overlaps."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.core.arrays import Floats
from gdviz.core.errors import InputError
from gdviz.draw.canvas.box import Box, Point, Range, Window
from gdviz.draw.canvas.cell import Cell
from gdviz.draw.canvas.geometry import segments
from gdviz.draw.canvas.scales import Tick, even_ticks, spaced
from gdviz.draw.canvas.text import LEADING, Style
from gdviz.draw.style.look import LABEL, SMALL

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.transforms import Transform

    from gdviz.draw.canvas.label import Label
    from gdviz.draw.canvas.stroke import Stroke

_TICK_GAP, _NAME_ROOM, _TICK_ROOM = 11, 50, 46
_LOW_CELL, _TIGHT_NAME_ROOM = 520, 37  # in a cell this low, the name below is smaller and nearer its ticks
_CRAMPED_WIDTH, _CRAMPED_HEIGHT = 240, 130
_POINTS_PER_XTICK, _POINTS_PER_YTICK = 150, 125
_NAME_OVERHANG = 30  # how much longer than its axis an upright name may be
_MOST_OVERHANG = 12
_LEAST_TICK_WIDTH = 56  # so that stacked plots line up, unless one has long numbers


class PlotFrame:
    """Ticks are round values unless given; given ones are thinned to fit, earlier ones first, and () means none.

    With `equal`, a unit is as long on both axes: the limits grow until they fill the cell. A `bare` plot has no
    names, ticks, grid or spines. Scales are linear, so a panel that wants logarithms takes them itself.
    `later_windows` are limits that the plot will move to, whose ticks need room too.
    """

    def __init__(
        self,
        cell: Cell,
        xlim: Range,
        ylim: Range,
        xlabel: str = "",
        ylabel: str = "",
        *,
        xticks: Sequence[Tick] | None = None,
        yticks: Sequence[Tick] | None = None,
        grid: str = "xy",
        equal: bool = False,
        bare: bool = False,
        later_windows: Sequence[Window] = (),
    ) -> None:
        self.cell, self.look, self.theme = cell, cell.look, cell.look.theme
        # A cramped cell has no room for an axis's name and ticks, so it shows the picture alone.
        if bare or cell.box.width < _CRAMPED_WIDTH or "y" in cell.shared_axes:
            yticks, ylabel = (), ""
        if bare or cell.box.height < _CRAMPED_HEIGHT or "x" in cell.shared_axes:
            xticks, xlabel = (), ""
        self._wanted, self._equal = (xlim, ylim), equal
        self._given_ticks = (xticks, yticks)
        self._lay_out(xlabel, ylabel, later_windows)
        self.ax = cell.within(self.box).axes()
        self.ax.set_xlim(self.xlim)
        self.ax.set_ylim(self.ylim)
        self._transform = _linear_transform(self.ax)
        self.tick_labels = [self.draw_ticks(self.xticks, 0), self.draw_ticks(self.yticks, 1)]
        self.frame: list[Artist] = [] if bare else self._draw_frame(grid)
        """The grid, the spines and the ticks."""
        self.xlabel, self.ylabel = self._draw_xlabel(xlabel), self._draw_ylabel(ylabel)

    def _draw_xlabel(self, name: str) -> Label:
        """It is centred under the axis. A long name may use the cell's whole width."""
        cell, box = self.cell, self.box
        room = (cell.name_width or cell.box.width) if cell.width(name, SMALL) > box.width else box.width
        is_small = self._xlabel_lines > 1 or cell.box.height < _LOW_CELL
        text, size = cell.fit(name, room, SMALL if is_small else LABEL, self._xlabel_lines)
        x = min(box.centre[0], cell.box.right - cell.width(text, size) / 2)
        return cell.label((x, cell.box.bottom), text, size=size, ha="center", va="bottom")

    def _draw_ylabel(self, name: str) -> Label:
        at, room = (self.cell.box.left, self.box.centre[1]), self.box.height + _NAME_OVERHANG
        return self.cell.label(at, name, room, self._ylabel_lines, ha="center", va="top", turned=True)

    @property
    def scaffold(self) -> list[Artist]:
        """The frame and the axes' names."""
        return [*self.frame, self.xlabel, self.ylabel]

    def _lay_out(self, xlabel: str, ylabel: str, later_windows: Sequence[Window]) -> None:
        cell = self.cell
        has_xticks, has_yticks = (ticks is None or len(ticks) > 0 for ticks in self._given_ticks)
        box = cell.box.inset(
            bottom=_name_room(cell.box.height) * bool(xlabel) + _TICK_ROOM * has_xticks,
            top=12 * (has_yticks or "y" in cell.shared_axes),
        )
        self._xlabel_lines = 2 if cell.width(xlabel, SMALL) > (cell.name_width or cell.box.width) else 1
        box = box.inset(bottom=SMALL * LEADING * (self._xlabel_lines - 1))
        self._ylabel_lines = 2 if cell.width(ylabel, SMALL) > box.height + _NAME_OVERHANG else 1
        box = box.inset(left=_NAME_ROOM * bool(ylabel) + LABEL * LEADING * (self._ylabel_lines - 1))
        tick_width: float = _LEAST_TICK_WIDTH * has_yticks
        # Each window comes twice, because equal limits and the width of their ticks depend on each other.
        for window in (*later_windows, self._wanted) * 2:
            self._fill(box.inset(left=tick_width + _TICK_GAP * has_yticks), window)
            self.yticks = self.round_ticks(1)
            tick_width = max([tick_width, *(cell.width(tick.text, SMALL) for tick in self.yticks)])
        self._fill(box.inset(left=tick_width + _TICK_GAP * has_yticks), self._wanted)
        self.xticks = self.round_ticks(0)

    def _fill(self, box: Box, window: Window) -> None:
        if min(box.width, box.height) <= 0:
            raise InputError("the panels have no room; choose fewer, a shorter `title` or a wider `size`", "size")
        self.box = box = box._replace(left=min(box.left, box.right - 8), bottom=min(box.bottom, box.top - 8))
        self.xlim, self.ylim = self.filled(window)
        self.scale: Floats = np.array([box.width, box.height]) / np.diff([self.xlim, self.ylim]).ravel()
        """Points to a unit of data, across and up."""

    def filled(self, window: Window) -> Window:
        """The limits that show this window. With equal scales, one of them grows."""
        if not self._equal:
            return window
        (left, right), (bottom, top) = window
        unit = max((right - left) / self.box.width, (top - bottom) / self.box.height) / 2
        x, y, across, up = (left + right) / 2, (bottom + top) / 2, unit * self.box.width, unit * self.box.height
        return (x - across, x + across), (y - up, y + up)

    def round_ticks(self, axis: int) -> list[Tick]:
        """The given ticks that fit, or else round values for the current limits."""
        numbers, given = self.look.numbers, self._given_ticks[axis]
        if given is not None:
            return self._fitting(given, axis)
        if axis == 1:
            return self._fitting(even_ticks(self.ylim, int(self.box.height / _POINTS_PER_YTICK) + 1, numbers), 1)
        for count in range(int(self.box.width / _POINTS_PER_XTICK) + 1, 0, -1):
            ticks = even_ticks(self.xlim, count, numbers)
            if len(self._fitting(ticks, 0)) == len(ticks):
                break
        return self._fitting(ticks, 0)

    def _fitting(self, ticks: Sequence[Tick], axis: int) -> list[Tick]:
        low, high = sorted((self.xlim, self.ylim)[axis])
        inside = [tick for tick in ticks if low - 1e-9 * (high - low) <= tick.value <= high + 1e-9 * (high - low)]
        if axis == 0 and "y" in self.cell.shared_axes:  # nothing is on the left but the next plot and its ticks
            inside = [tick for tick in inside if self._overhang(tick) < _MOST_OVERHANG]
        places = {tick.value: self.tick_place(tick, axis)[axis] for tick in inside}
        if axis == 1:
            return spaced(inside, places.__getitem__, lambda text: SMALL * 1.15)
        return spaced(inside, places.__getitem__, lambda text: self.cell.width(text, SMALL) + 26)

    def _overhang(self, tick: Tick) -> float:
        """How far the text of a tick reaches beyond the left end of the x axis."""
        return float(self.cell.width(tick.text, SMALL) / 2 - (tick.value - self.xlim[0]) * self.scale[0])

    def _draw_frame(self, grid: str) -> list[Artist]:
        (left, right), (bottom, top) = self.xlim, self.ylim
        rules = [[(x, bottom), (x, top)] for x, _ in self.xticks if "x" in grid]
        rules += [[(left, y), (right, y)] for y, _ in self.yticks if "y" in grid]
        color = self.theme.tint(self.theme.muted, 0.8)
        spines = self.line([(0, 1), (0, 0), (1, 0)], color, 1.8, zorder=1.5, snap=True, clip_on=False)
        spines.set_transform(self.ax.transAxes)
        lines = self.line(segments(np.reshape(rules, (-1, 2, 2))), self.theme.grid, 1.6, zorder=0.5, snap=True)
        return [lines, spines, *(label for ticks in self.tick_labels for _, label in ticks)]

    def draw_ticks(self, ticks: Sequence[Tick], axis: int) -> list[tuple[Tick, Label]]:
        style: Style = {"ha": "right", "va": "center"} if axis else {"ha": "center", "va": "top"}
        style |= {"size": SMALL, "color": self.theme.muted}
        return [(tick, self.cell.label(self.tick_place(tick, axis), tick.text, **style)) for tick in ticks]

    def tick_place(self, tick: Tick, axis: int) -> Point:
        """A tick at the very end of its axis moves in a little, so that its text stays in the cell."""
        x, y = self.point((tick.value, tick.value))
        if axis:
            return self.box.left - _TICK_GAP, max(y, self.box.bottom + 3)
        return min(x, self.cell.box.right + 24 - self.cell.width(tick.text, SMALL) / 2), self.box.bottom - 15

    def _add(self, artist: Artist) -> None:
        artist.set_transform(self._transform)
        self.ax.add_artist(artist)

    def points(self, data: ArrayLike) -> Floats:
        """Data coordinates as points of the frame."""
        return np.asarray((np.asarray(data, float) - (self.xlim[0], self.ylim[0])) * self.scale + self.box[:2])

    def point(self, data: ArrayLike, offset: Point = (0, 0)) -> Point:
        x, y = self.points(data).tolist()
        return x + offset[0], y + offset[1]

    def data_at(self, points: Floats) -> Floats:
        """Points of the frame as data coordinates. Through this, marks travel from one set of axes to another."""
        return np.asarray((points - self.box[:2]) / self.scale + (self.xlim[0], self.ylim[0]))

    @property
    def corners(self) -> Floats:
        """The lower left and the upper right, in data coordinates."""
        return np.array([self.xlim, self.ylim]).T

    def holds(self, data: Floats) -> NDArray[np.bool_]:
        """Whether each point is within the limits."""
        low, high = _bounds(*self.xlim, *self.ylim)
        return np.asarray(((low <= data) & (data <= high)).all(axis=-1))

    def label(self, data: ArrayLike, text: str, offset: Point = (0, 0), **style: Unpack[Style]) -> Label:
        return self.cell.label(self.point(data, offset), text, **style)

    def line(self, data: ArrayLike = (), color: str | None = None, width: float = 4, **options: Any) -> Stroke:
        """A line through (n, 2) points, broken at NaN. Move it with `trace`."""
        from gdviz.draw.canvas.stroke import Stroke

        defaults: dict[str, Any] = {
            "snap": False,
            "solid_capstyle": "round",
            "solid_joinstyle": "round",
            "dash_capstyle": "butt",
        }
        line = Stroke([], [], color=color or self.theme.model, linewidth=width, **(defaults | options))
        line.move(np.asarray(data, float).reshape(-1, 2))
        self._add(line)
        return line


def _name_room(cell_height: float) -> float:
    return _TIGHT_NAME_ROOM if cell_height < _LOW_CELL else _NAME_ROOM


def room_below(plot_height: float) -> float:
    """What the ticks and the name of an x axis add to a plot of this height."""
    return _TICK_ROOM + _name_room(plot_height + _TICK_ROOM + _NAME_ROOM)


def _linear_transform(ax: Axes) -> Transform:
    """From data to pixels. It keeps its matrix, which `transData` works out again for each draw."""
    from matplotlib.transforms import CompositeAffine2D

    return CompositeAffine2D(ax.transLimits, ax.transAxes)  # type: ignore[arg-type]


@lru_cache(64)
def _bounds(left: float, right: float, bottom: float, top: float) -> tuple[Floats, Floats]:
    """The lower left and upper right corners, with a little to spare for rounding."""
    low, high = np.sort([(left, right), (bottom, top)]).T
    slack = 1e-9 * (high - low)
    return low - slack, high + slack
