"""The variance along a line through a cloud of two variables, as that line turns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.scales import Tick
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import Display

HALF_TURN = np.pi


@dataclass(frozen=True)
class Sweep:
    """Half a turn over "sweep", from the worst direction round to it again, and back to PC1 over "settle".

    Before that the points are projected over "project", and after it PC2 comes over "across". A loop only
    sweeps, over "start". While the `optimum` is hidden, the line does not settle.
    """

    display: Display
    loops: bool = False

    @property
    def best(self) -> float:
        x, y = self.display.pca.loadings[:, 0]
        return float(np.arctan2(y, x))

    @property
    def start(self) -> float:
        return self.best - HALF_TURN / 2

    @property
    def angles(self) -> Floats:
        """Enough of the half turn's angles to draw a curve through."""
        return np.linspace(self.start, self.start + HALF_TURN, 73)

    def done(self, moment: Moment, beat: str, start: float = 0, end: float = 1) -> float:
        """How far a beat has come. In a loop all but PC2 is there from the start."""
        if self.loops:
            return 0.0 if beat == "across" else 1.0
        return moment.eased(beat, start, end)

    def angle(self, moment: Moment) -> float:
        if self.loops:
            return self.start + HALF_TURN * (moment.progress("start") % 1)
        settled = moment.eased("settle") * moment.visible("optimum")
        return self.start + HALF_TURN * (moment.eased("sweep") - settled / 2)

    def kept(self, angle: ArrayLike) -> Floats:
        first, second = self.display.pca.eigenvalues
        variance: Floats = second + (first - second) * np.cos(np.asarray(angle) - self.best) ** 2
        return variance


def angle_plot(cell: Cell, sweep: Sweep, top: float, xlabel: str, ylabel: str = "") -> Plot:
    """Variance against the angle, in radians, over the half turn that has PC1 in the middle."""
    degrees = sorted(range(-270, 271, 45), key=lambda degree: degree % 90)  # right angles get their room first
    ticks = [Tick(np.radians(degree), f"{cell.look.numbers.count(degree)}°") for degree in degrees]
    return Plot(cell, (sweep.start, sweep.start + HALF_TURN), (0, top), xlabel, ylabel, xticks=ticks, grid="y")
