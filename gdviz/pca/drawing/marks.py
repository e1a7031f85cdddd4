"""Axes and marks that the pictures share. Each `show` obeys the lecturer's `hide` and `highlight`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats, Indices
from gdviz.draw.canvas.cell import Cell, fade
from gdviz.draw.canvas.geometry import ties
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.canvas.scales import span
from gdviz.draw.style.themes import mix
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import Display
from gdviz.pca.sim.selection import telling_arrows

MOST_ARROWS = 14
_ARROWS_IN_A_CROWD = 8


def plane(cell: Cell, points: Floats, names: Sequence[str], margin: float = 0.08) -> Plot:
    """Axes with equal scales around the points."""
    reach = margin * np.ptp(points, axis=0).max() * 0.7
    (left, bottom), (right, top) = points.min(axis=0) - reach, points.max(axis=0) + reach
    return Plot(cell, (left, right), (bottom, top), names[0], names[1], equal=True)


def chart(cell: Cell, points: Floats, names: Sequence[str]) -> Plot:
    """Axes around the points, each with its own scale."""
    return Plot(cell, span(points[:, 0], 0.08), span(points[:, 1], 0.08), names[0], names[1])


def through_origin(plot: Plot, direction: Floats) -> Floats:
    """The ends of a line in that direction, long enough to cross the whole plot."""
    return np.outer([-1.0, 1.0], direction) * float(np.hypot(*np.abs([plot.xlim, plot.ylim]).max(axis=1)))


def show_axis_names(moment: Moment, plot: Plot, variables: Sequence[int] = (0, 1), opacity: float = 1) -> None:
    """For a plot whose axes are variables: the one that is pointed at stands out."""
    for label, variable in zip((plot.xlabel, plot.ylabel), variables, strict=True):
        label.change(color=mix(plot.theme.text, plot.theme.model, moment.emphasis("variable", variable)))
        fade(opacity * moment.opacity("variable", variable), label)


class Ties:
    """A stroke from each row to where it is projected, which is what is lost. It is the part `residuals`."""

    def __init__(self, plot: Plot, display: Display, strength: float = 0.7, zorder: float = 2) -> None:
        color = display.theme.tint(display.theme.optimum, strength)
        self._rows = display.pointed_rows
        self._crowd = plot.line((), color, display.dot / 8, zorder=zorder, solid_capstyle="butt")
        self._pointed = {row: plot.line((), display.theme.optimum, 5, zorder=zorder) for row in self._rows}

    def show(self, moment: Moment, starts: Floats, ends: Floats, opacity: float = 1) -> None:
        opacity = 0 if np.array_equal(starts, ends) else opacity * moment.visible("residuals")
        order = np.argsort(ends[:, 0])  # In this order they draw quickest.
        trace(self._crowd, ties(starts[order], ends[order]) if opacity else ())
        fade(opacity * moment.opacity("row") * moment.opacity("group"), self._crowd)
        for row, place in self._rows.items():
            trace(self._pointed[row], [starts[place], ends[place]])
            fade(opacity * moment.emphasis("row", row), self._pointed[row])


class Arrows:
    """Arrows from one origin."""

    def __init__(self, plot: Plot, color: str, width: float = 4.5) -> None:
        self._plot = plot
        self.line = plot.line((), color, width, zorder=5)

    def move(self, tips: Floats, origin: ArrayLike = (0, 0)) -> None:
        trace(self.line, self._plot.arrow(origin, tips + np.asarray(origin)) if tips.any() else ())


def with_arrows(display: Display, tips: Floats) -> Indices:
    """The variables that get an arrow, given the tips of all. Of many, those that explain both axes."""
    if len(tips) <= MOST_ARROWS:
        return np.argsort(-np.hypot(*tips.T).round(12), kind="stable")
    return np.array(telling_arrows(tips, _ARROWS_IN_A_CROWD, display.pointed_variables))


class VariableArrows:
    """An arrow for each of these variables. It is the part `arrows`."""

    def __init__(self, plot: Plot, display: Display, variables: Indices, color: str) -> None:
        self._crowd = Arrows(plot, color, 4.5 if len(variables) < 8 else 3.4)
        self._pointed = [
            (place, variable, Arrows(plot, color, 6.5))
            for place, variable in enumerate(variables.tolist())
            if variable in display.pointed_variables
        ]

    def show(self, moment: Moment, tips: Floats, origin: ArrayLike = (0, 0), opacity: float = 1) -> None:
        opacity *= moment.visible("arrows")
        self._crowd.move(tips, origin)
        fade(opacity * moment.opacity("variable"), self._crowd.line)
        for place, variable, arrow in self._pointed:
            arrow.move(tips[place], origin)
            fade(opacity * moment.emphasis("variable", variable), arrow.line)
