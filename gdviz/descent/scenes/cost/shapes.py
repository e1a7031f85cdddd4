"""The cost as a shape: a parabola over one parameter, or a bowl of glass over two."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import Protocol

import numpy as np
from matplotlib.artist import Artist

from gdviz.core.arrays import Floats
from gdviz.descent.scenes.cost.tries import Tries
from gdviz.draw.canvas.cell import Cell
from gdviz.draw.canvas.cube import Cube
from gdviz.draw.canvas.geometry import circle, outermost, segments
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.canvas.scales import span
from gdviz.draw.style.look import Look

_HEADROOM = 1.3  # the number appears above the parabola, and needs some way to fall
_THINNEST_BOWL = 5  # its length over its width; any thinner would look like a sheet
_RINGS, _BANDS, _RIBS = 6, 14, 12
_ELEVATION = 26
_ACROSS_A_LONG_BOWL, _USUAL_VIEWS = (-118, -126, -134, -142), (-58, -50, -42, -34)  # azimuths, the best first
_CLEAR_GAP = 0.2  # between two points, where the floor is 2 wide


class CostShape(Protocol):
    plot: Plot
    scaffold: Sequence[Artist]
    """Its axes and their names."""

    def place(self, thetas: Floats, costs: Floats) -> Floats:
        """The points of the plot that stand for these lines at these costs."""

    def outline(self) -> Floats:
        """A line, broken at NaN, that labels should keep off."""

    def show(self, filled: float) -> None:
        """Draw that share of the shape, from the bottom up."""


def _axis_name(tries: Tries, index: int, look: Look) -> str:
    """On a scaled x it says so, since the equation is in the data's units."""
    name = look.say("descent.slope" if index else "descent.intercept") + " " + look.math(rf"\theta_{{{index}}}")
    return name if tries.model.scale == "none" else look.say("landscape.scaled", name=name)


class Parabola:
    def __init__(self, tries: Tries, cell: Cell) -> None:
        self._tries, look = tries, cell.look
        slopes, costs = self._curve(1).T
        ylim = (0.0, _HEADROOM * float(costs.max()))
        self.plot = Plot(cell, span(slopes), ylim, _axis_name(tries, 1, look), look.say("descent.cost"), grid="y")
        self.scaffold: Sequence[Artist] = self.plot.scaffold
        self._fill = self.plot.shape(look.theme.data, 0.8, opacity=0.12)
        self._line = self.plot.line((), look.theme.data, 6, zorder=2)

    def _curve(self, filled: float) -> Floats:
        bowl, offsets = self._tries.bowl, np.linspace(-1, 1, 101)[:, None] * self._tries.reach * filled
        return self.place(bowl.theta(offsets), bowl.cost(offsets))

    def place(self, thetas: Floats, costs: Floats) -> Floats:
        return np.column_stack([thetas, costs])

    def outline(self) -> Floats:
        return self._curve(1)

    def show(self, filled: float) -> None:
        self._fill.move(self._curve(filled))
        trace(self._line, self._curve(filled) if filled else ())


class GlassBowl:
    """The cost over the intercept and the slope.

    Far from x = 0 those two make a bowl too thin to see. The line's height at the mean x then replaces the intercept.
    """

    def __init__(self, tries: Tries, cell: Cell) -> None:
        self._tries, look, theme, model = tries, cell.look, cell.look.theme, tries.model
        x = model.objective.design[:, 1]
        lean = float(x.mean() / np.sqrt(np.mean(x**2)))
        self._pivot, name = 0.0, _axis_name(tries, 0, look)
        if 1 + abs(lean) > _THINNEST_BOWL**2 * (1 - abs(lean)):
            self._pivot, name, lean = tries.bowl.mean_x, look.say("cost.middle-height"), 0.0
        rim = self._data(*self._ring(1))
        limits = [span(rim[:, 0], 0.02), span(rim[:, 1], 0.02), (0.0, float(rim[0, 2]))]
        names = [name, _axis_name(tries, 1, look), look.say("descent.cost")]
        self._cube = Cube(cell, limits, names, height=1.45, elevation=_ELEVATION, has_post=False)
        # A long bowl lies along one of the floor's diagonals, and is seen from its side.
        self._turn_to_part_the_lines(_ACROSS_A_LONG_BOWL if lean > 0.3 else _USUAL_VIEWS)
        self.plot = plot = self._cube.plot
        self.scaffold: Sequence[Artist] = self._cube.scaffold
        self._bands = [plot.shape(theme.data, 0.8, opacity=0.022) for _ in range(_BANDS)]
        self._shadow = plot.line((), theme.tint(theme.data, 0.3), 2, zorder=0.7)
        self._wires = plot.line((), theme.tint(theme.data, 0.5), 1.8, zorder=1)
        self._rim = plot.line((), theme.data, 4, zorder=1.2)

    def _turn_to_part_the_lines(self, azimuths: Sequence[float]) -> None:
        """A high point in front can hide a low one behind. The view then turns as little as it takes to part them."""
        tries, marked = self._tries, [*range(len(self._tries.tried)), -1]

        def least_gap(azimuth: float) -> float:
            self._cube.turn(azimuth)
            points = self.place(tries.thetas[marked], tries.costs[marked])
            return min(_CLEAR_GAP, *(math.dist(*pair) for pair in combinations(points, 2)))

        self._cube.turn(max(azimuths, key=least_gap))

    def _data(self, thetas: Floats, costs: Floats) -> Floats:
        return np.stack([thetas[..., 0] + self._pivot * thetas[..., 1], thetas[..., 1], costs], axis=-1)

    def _ring(self, radius: Floats | float, corners: int = 96) -> tuple[Floats, Floats]:
        """The lines that cost the same, at a share of the way out to the rim, and that cost."""
        offsets = np.multiply.outer(radius, circle(corners)) * self._tries.reach
        return self._tries.bowl.theta(offsets), self._tries.bowl.cost(offsets)

    def place(self, thetas: Floats, costs: Floats) -> Floats:
        return self._cube.flat(self._data(thetas, costs))

    def outline(self) -> Floats:
        return segments(self.place(*self._ring(np.sqrt(np.linspace(0, 1, 12)))))

    def _silhouette(self, radius: float) -> Floats:
        """The outline of the bowl up to a ring. The bowl is convex, so this is its hull."""
        points = self.place(*self._ring(np.linspace(0, radius, 24), 72)).reshape(-1, 2)
        return np.asarray(points[outermost(points, 120)])

    def show(self, filled: float) -> None:
        radii = np.arange(1, _RINGS + 1) / _RINGS
        rings = self._ring(radii[radii <= filled])
        ribs = self.place(*self._ring(np.linspace(0, filled, 97), _RIBS)).transpose(1, 0, 2)[:-1]
        trace(self._wires, segments(np.vstack([self.place(*rings), ribs])) if filled else ())
        trace(self._shadow, segments(self.place(rings[0], 0 * rings[1])))
        trace(self._rim, self.place(*self._ring(filled)) if filled else ())
        # See-through layers add up towards the bottom, which shades the bowl by its depth.
        for index, band in enumerate(self._bands, 1):
            band.move(self._silhouette(min(np.sqrt(index / _BANDS), filled)) if filled else np.zeros((1, 2)))
