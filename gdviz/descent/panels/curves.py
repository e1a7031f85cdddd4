"""What the plots against the iteration share: that axis, a scale for costs, and curves that grow with the clock."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.runs import HUGE, Runs, Track
from gdviz.descent.panels.trail import Trail
from gdviz.descent.sim.findings.course import LEAST_RATIO_FOR_LOGS
from gdviz.draw.canvas.box import Range
from gdviz.draw.canvas.cell import Cell
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.scales import Tick, power_ticks, span, whole_ticks
from gdviz.draw.timeline import Moment

_NEARLY_EVEN = 1.2  # Evenly spaced ticks still suit an axis whose `stretch` is less than this.
_MOST_DECADES = 9
_POINTS_PER_POWER = 52
AXES_HEIGHT = 108
"""About what the x axis and the margin take of a cell's height."""


def over_iterations(runs: Runs, cell: Cell, ylim: Range, ylabel: str, yticks: list[Tick] | None = None) -> Plot:
    """A plot whose x is `runs.axis.place(iteration)`."""
    axis, look = runs.axis, cell.look
    name = runs.clock_name(look)
    if axis.stretch < _NEARLY_EVEN:
        values = [tick.value for tick in whole_ticks((axis.first, max(axis.last, 1)), look.numbers)]
    else:
        values = [lead * 10**exponent for lead in (1, 5, 2) for exponent in range(8, -1, -1)]
    if axis.stretch > _NEARLY_EVEN / 4:
        name = look.say("landscape.compressed", name=name)
    chosen = [value for value in (axis.first, axis.last, *values) if axis.first <= value <= axis.last]
    ticks = [Tick(float(axis.place(value)), look.numbers.count(value)) for value in chosen]
    return Plot(cell, (0, 1), ylim, name, ylabel, xticks=ticks, yticks=yticks, grid="y")


class CostScale(NamedTuple):
    height: Callable[[Floats], Floats]
    """From costs to the plot's y."""
    limits: Range
    ticks: list[Tick] | None
    name: str


def cost_scale(costs: Floats, name: str, cell: Cell) -> CostScale:
    """Logarithmic where the costs are positive and far apart, and otherwise linear."""
    costs = costs[np.isfinite(costs)].clip(-1e300, 1e300)
    positive = costs[costs > 0]
    if not len(positive) or costs.min() < 0 or positive.max() / LEAST_RATIO_FOR_LOGS < positive.min():
        return CostScale(lambda values: values.clip(-HUGE, HUGE), span(costs, 0.12), None, name)
    floor = max(positive.min(), costs[0] * 10.0**-_MOST_DECADES)
    limits = span(np.log10([floor, positive.max()]), 0.12)
    ticks = power_ticks(limits, int((cell.box.height - AXES_HEIGHT) / _POINTS_PER_POWER), cell.look.numbers)
    name = cell.look.say("landscape.log", name=name)
    return CostScale(lambda values: np.log10(np.maximum(values, 1e-300)), limits, ticks, name)


class Curve:
    """A number for each row of a run's log, drawn as far as the clock has come. Rows without one are passed over."""

    def __init__(
        self,
        runs: Runs,
        plot: Plot,
        track: Track,
        heights: Floats,
        head: float,
        color: str | None = None,
        dashed: bool = False,
    ) -> None:
        self._axis, self._track, self._heights = runs.axis, track, heights
        self._known = np.flatnonzero(np.isfinite(heights[: track.last + 1]))
        rows = track.rows
        if len(self._known) <= track.last:
            rows = self._known[np.unique(self._known.searchsorted(rows).clip(max=len(self._known) - 1))]
        self.points = np.column_stack([runs.axis.place(track.times[rows]), heights[rows]])
        self._trail = Trail(plot, track, self.points, head, color=color, rows=rows.astype(float), dashed=dashed)

    def show(self, moment: Moment) -> None:
        """The head moves straight on screen from one known row to the next."""
        track, axis = self._track, self._axis
        passed = int(self._known.searchsorted(track.row(moment), "right"))
        rows = self._known[max(passed - 1, 0) : passed + 1]
        places = axis.place(track.times[rows])
        x = min(max(float(axis.place(moment.step)), places[0]), places[-1])
        self._trail.show(moment, np.array([x, np.interp(x, places, self._heights[rows])]), passed > 0)
