"""An Axes with fixed limits, laid out once so that nothing shifts or overlaps."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Unpack

import numpy as np
from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from gdviz.arrays import Floats, Indices
from gdviz.canvas.box import Box, Point, Range
from gdviz.canvas.cell import Cell
from gdviz.canvas.dots import Dots
from gdviz.canvas.label import LEADING, Label, Style
from gdviz.canvas.scales import Tick, even_ticks, spaced
from gdviz.canvas.stroke import Stroke
from gdviz.errors import InputError
from gdviz.style.look import LABEL, SMALL

DASHED = (0, (3.5, 2.5))
_TICK_GAP, _NAME_ROOM, _TICK_ROOM = 11, 50, 46
_CRAMPED = (240, 130)
_LEAST_TICK_WIDTH = 56  # so that stacked plots line up, unless one has long numbers


class Plot:
    """Ticks are round values unless given; given ones are thinned to fit, earlier ones first, and () means none.

    With `equal`, a unit is as long on both axes: the limits grow until they fill the cell. A `bare` plot has no
    ticks, grid or spines. Scales are linear, so a panel that wants logarithms takes them itself.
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
    ) -> None:
        self.cell, self.look, self.theme = cell, cell.look, cell.look.theme
        # A cramped cell gives what it has to the picture.
        if bare or cell.box.width < _CRAMPED[0]:
            yticks, ylabel = (), ylabel * bare
        if bare or cell.box.height < _CRAMPED[1]:
            xticks, xlabel = (), xlabel * bare
        self._wanted, self._equal = (xlim, ylim), equal
        self._lay_out(xlabel, ylabel, xticks, yticks)
        self.ax = cell.within(self.box).axes()
        self.ax.set_xlim(self.xlim)
        self.ax.set_ylim(self.ylim)
        self._transform = self.ax.transLimits + self.ax.transAxes
        self.frame: list[Artist] = [] if bare else self._draw_frame(grid)
        """The grid, the spines and the ticks."""
        box, centre = self.box, self.box.centre
        room = cell.box.width if cell.width(xlabel, SMALL) > box.width else box.width
        text, size = cell.fit(xlabel, room, SMALL if self._xlabel_lines > 1 else LABEL, self._xlabel_lines)
        x = min(centre[0], cell.box.right - cell.width(text, size) / 2)
        self.xlabel = cell.label((x, cell.box.bottom), text, size=size, ha="center", va="bottom")
        self.ylabel = cell.label(
            (cell.box.left, centre[1]), ylabel, box.height + 30, self._name_lines, ha="center", va="top", turned=True
        )

    def _lay_out(self, xlabel: str, ylabel: str, xticks: Sequence[Tick] | None, yticks: Sequence[Tick] | None) -> None:
        cell, numbers = self.cell, self.look.numbers
        has_xticks, has_yticks = xticks is None or len(xticks) > 0, yticks is None or len(yticks) > 0
        box = cell.box.inset(bottom=_NAME_ROOM * bool(xlabel) + _TICK_ROOM * has_xticks, top=12 * has_yticks)
        self._xlabel_lines = 1 + (cell.width(xlabel, SMALL) > cell.box.width)
        box = box.inset(bottom=SMALL * LEADING * (self._xlabel_lines - 1))
        self._name_lines = 1 + (cell.width(ylabel, SMALL) > box.height + 30)
        box = box.inset(left=_NAME_ROOM * bool(ylabel) + LABEL * LEADING * (self._name_lines - 1))
        tick_width: float = _LEAST_TICK_WIDTH * has_yticks
        for _ in range(2):  # equal limits depend on the ticks' width, and the ticks on the limits
            self._fill(box.inset(left=tick_width + _TICK_GAP * has_yticks))
            upright = even_ticks(self.ylim, int(box.height / 125) + 1, numbers) if yticks is None else yticks
            self.yticks = self._fitting(upright, 1)
            tick_width = max([tick_width, *(cell.width(tick.text, SMALL) for tick in self.yticks)])
        self._fill(box.inset(left=tick_width + _TICK_GAP * has_yticks))
        for count in range(int(self.box.width / 150) + 1, 0, -1):
            level = even_ticks(self.xlim, count, numbers) if xticks is None else xticks
            self.xticks = self._fitting(level, 0)
            if xticks is not None or len(self.xticks) == len(level):
                break

    def _fill(self, box: Box) -> None:
        if min(box.width, box.height) <= 0:
            raise InputError("the panels have no room; choose fewer, a shorter `title` or a wider `size`", "size")
        self.box = box = box._replace(left=min(box.left, box.right - 8), bottom=min(box.bottom, box.top - 8))
        self.xlim, self.ylim = self._wanted
        if self._equal:
            (left, right), (bottom, top) = self._wanted
            unit = max((right - left) / box.width, (top - bottom) / box.height) / 2
            self.xlim = ((left + right) / 2 - unit * box.width, (left + right) / 2 + unit * box.width)
            self.ylim = ((bottom + top) / 2 - unit * box.height, (bottom + top) / 2 + unit * box.height)
        self.scale: Floats = np.array([box.width, box.height]) / np.diff([self.xlim, self.ylim]).ravel()
        """Points to a unit of data, across and up."""

    def _fitting(self, ticks: Sequence[Tick], axis: int) -> list[Tick]:
        low, high = sorted((self.xlim, self.ylim)[axis])
        inside = [tick for tick in ticks if low - 1e-9 * (high - low) <= tick.value <= high + 1e-9 * (high - low)]
        return spaced(
            inside,
            lambda value: float(value * self.scale[axis]),
            lambda text: SMALL * 1.15 if axis else self.cell.width(text, SMALL) + 26,
        )

    def _draw_frame(self, grid: str) -> list[Artist]:
        (left, right), (bottom, top) = self.xlim, self.ylim
        rules = [[(x, bottom), (x, top)] for x, _ in self.xticks if "x" in grid]
        rules += [[(left, y), (right, y)] for y, _ in self.yticks if "y" in grid]
        spines = [(left, top), (left, bottom), (right, bottom)]
        artists: list[Artist] = [
            self.line(segments(np.reshape(rules, (-1, 2, 2))), self.theme.grid, 1.6, zorder=0.5, snap=True),
            self.line(spines, self.theme.tint(self.theme.muted, 0.8), 1.8, zorder=1.5, snap=True, clip_on=False),
        ]
        tick = partial(self.cell.label, size=SMALL, color=self.theme.muted)
        for value, text in self.xticks:
            # A tick at the very end moves in, sooner than leave its cell.
            x = min(self.point((value, bottom))[0], self.cell.box.right + 24 - self.cell.width(text, SMALL) / 2)
            artists.append(tick((x, self.box.bottom - 15), text, ha="center", va="top"))
        for value, text in self.yticks:
            at = (self.box.left - _TICK_GAP, max(self.point((left, value))[1], self.box.bottom + 3))
            artists.append(tick(at, text, ha="right", va="center"))
        return artists

    def _add(self, artist: Artist) -> None:
        # Scales are linear, and this chain caches its matrix where `transData` works it out for each draw.
        artist.set_transform(self._transform)
        self.ax.add_artist(artist)

    def points(self, data: ArrayLike) -> Floats:
        """Data coordinates as points of the frame."""
        return np.asarray((np.asarray(data, float) - (self.xlim[0], self.ylim[0])) * self.scale + self.box[:2])

    def point(self, data: ArrayLike, offset: Point = (0, 0)) -> Point:
        x, y = self.points(data).tolist()
        return x + offset[0], y + offset[1]

    def label(self, data: ArrayLike, text: str, offset: Point = (0, 0), **style: Unpack[Style]) -> Label:
        return self.cell.label(self.point(data, offset), text, **style)

    def line(self, data: ArrayLike = (), color: str | None = None, width: float = 4, **options: Any) -> Line2D:
        """A line through (n, 2) points, broken at NaN. Move it with `trace`."""
        defaults: dict[str, Any] = {
            "snap": False,
            "solid_capstyle": "round",
            "solid_joinstyle": "round",
            "dash_capstyle": "butt",
        }
        x, y = np.reshape(np.asarray(data, float), (-1, 2)).T
        line = Stroke(x, y, color=color or self.theme.model, linewidth=width, **(defaults | options))
        self._add(line)
        return line

    def area(self, data: ArrayLike, color: str, opacity: float = 1.0, zorder: float = 0.8) -> Polygon:
        """A filled polygon. Move it with `set_xy`."""
        area = Polygon(np.asarray(data, float), facecolor=(color, opacity), linewidth=0, snap=False, zorder=zorder)
        self.ax.add_artist(area)
        return area

    def scatter(self, data: ArrayLike, color: str, size: float, marker: str = "o", zorder: float = 3) -> Line2D:
        """Markers that stay where they are. They redraw several times faster than `dots`."""
        look: dict[str, Any] = {"marker": marker, "markersize": size + 1.5, "markeredgewidth": 1.5 if size > 9 else 0}
        return self.line(data, color, linestyle="none", markeredgecolor=self.theme.background, zorder=zorder, **look)

    def dots(
        self,
        data: ArrayLike = (),
        color: str | Sequence[str] | None = None,
        size: float = 15,
        marker: str = "o",
        *,
        rim: bool = True,
        zorder: float = 4,
        clip: bool = True,
    ) -> Dots:
        """Markers that move."""
        dots = Dots(data, color or self.theme.model, size, marker, self.theme.background if rim else None, zorder)
        self._add(dots)
        dots.set_clip_on(clip)
        return dots

    def arrow(self, tail: ArrayLike, tip: ArrayLike, head: float = 20) -> Floats:
        """The points of a line that draws an arrow, or several, with a head of at most that many points."""
        tails, tips = np.broadcast_arrays(np.reshape(tail, (-1, 2)), np.reshape(tip, (-1, 2)))
        back = ((tails - tips) * self.scale) @ (1, 1j)
        back *= np.minimum(head / np.maximum(abs(back), 1e-9), 0.45)
        barbs = [tips + np.stack([z.real, z.imag], 1) / self.scale for z in back * np.exp([[0.45j], [-0.45j]])]
        gap = np.full(tips.shape, np.nan)
        return np.stack([tails, tips, gap, barbs[0], tips, barbs[1], gap], axis=1).reshape(-1, 2)


def segments(ends: ArrayLike) -> Floats:
    """(n, k, 2) separate strokes as the points of one line, which draws much faster than a collection."""
    strokes = np.asarray(ends, float)
    return np.concatenate([strokes, np.full((len(strokes), 1, 2), np.nan)], axis=1).reshape(-1, 2)


def trace(line: Line2D, data: ArrayLike) -> None:
    """Give a line new points. The same points again cost nothing."""
    points = np.reshape(np.asarray(data, float), (-1, 2))
    x, y = points.T
    if (np.asarray(line.get_xdata()).tobytes(), np.asarray(line.get_ydata()).tobytes()) != (x.tobytes(), y.tobytes()):
        line.set_data(x, y)


def dot_size(count: int) -> float:
    """A diameter at which that many points stay distinct."""
    return float(np.clip(52 / max(count, 1) ** 0.27, 7, 20))


def sample(rows: int, most: int, seed: int) -> Indices:
    """The rows to draw, in order: all of them, or a seeded choice of `most`."""
    return np.arange(rows) if rows <= most else np.sort(np.random.default_rng(seed).choice(rows, most, replace=False))
