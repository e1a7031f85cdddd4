"""The order of the cost scene's beats, and which line is on show at a moment."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.opening import OPTIMUM
from gdviz.descent.scenes.cost.tries import Tries
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.timeline import Moment

# Each tried line goes through these beats, whose names end in its number: `squares-1`.
LINE, RESIDUALS, SQUARES, NUMBER, POINT = "line", "residuals", "squares", "number", "point"
MORE, SHAPE, END = "more-lines", "all-lines", "end"


def beat_of(stage: str, index: int) -> str:
    return f"{stage}-{index + 1}"


@dataclass(frozen=True)
class Course:
    """A moment's `step` counts the lines from 1, so a cue at 2 falls on the second. Indices here count from 0."""

    tries: Tries

    @property
    def count(self) -> int:
        """How many lines are tried one by one."""
        return len(self.tries.tried)

    def place(self, moment: Moment) -> float:
        """The index of the line on show, fractional between two. The best line waits while it is hidden."""
        return min(max(moment.step - 1, 0), len(self.tries.thetas) - 2 + moment.visible(OPTIMUM))

    def theta(self, moment: Moment) -> Floats:
        thetas, (whole, part) = self.tries.thetas, divmod(self.place(moment), 1)
        return blend(thetas[int(whole)], thetas[min(int(whole) + 1, len(thetas) - 1)], part)

    def index(self, moment: Moment) -> int:
        """The line that the numbers on screen belong to: the one being tried, or later the last one passed."""
        place = self.place(moment)
        return int(np.ceil(place) if place < self.count - 1 else place)

    def is_costed(self, moment: Moment) -> bool:
        """Whether the squares of that line have become a number yet."""
        index = self.index(moment)
        return index >= self.count or moment.progress(beat_of(NUMBER, index)) > 0.8

    def grown(self, moment: Moment, stage: str) -> float:
        """How far the residuals or the squares have grown. They shrink away as the next line sets off."""
        index = min(self.index(moment), self.count - 1)
        grown = moment.eased(beat_of(stage, index))
        return max(grown, 1 - moment.eased(beat_of(LINE, index), 0, 0.4)) if index else grown

    def best_shown(self, moment: Moment) -> float:
        return moment.eased(END, 0.5, 1) * moment.visible(OPTIMUM)
