"""Lines tried by hand on a table, before any descent: which to try, what each costs, and how they compare."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.sim.objectives.model import Model

Change = Literal["first", "lower", "higher", "level"]

_LEVEL = 0.01  # costs that differ by a smaller share look alike on screen
_ROUNDING = 1e-12
_RIM = 1.12  # how much further from the minimum the bowl reaches than the worst line
_USUAL_OFFSETS = {1: [(-1.0,), (-0.4,), (0.7,)], 2: [(0.0, -1.0), (-0.5, -0.12), (0.62, 0.32)]}
_SWEEP_LINES, _SPIRAL_LINES, _SPIRAL_TURNS = 14, 60, 3.4


@dataclass(frozen=True)
class LineResult:
    """How one tried line did."""

    cost: float
    change: Change
    """How its cost compares with that of the line before it."""
    is_best: bool
    """Whether no line at all costs less."""


class Bowl:
    """The cost of a straight line, in coordinates in which it is round: J = J* + ‖offset‖²/2.

    With an intercept, an offset is how far a line is lifted and how far it is tilted. Without, it is the tilt alone.
    """

    def __init__(self, model: Model) -> None:
        quadratic, x = model.objective.quadratic, model.objective.design[:, -1]
        assert quadratic is not None
        self.best, self.best_cost = quadratic.best, float(quadratic.best_cost)
        self.mean_x = float(x.mean())
        if model.intercept:
            self._steps = np.array([(1, 0), (-self.mean_x / x.std(), 1 / x.std())])
        else:
            self._steps = np.array([[1 / np.sqrt(np.mean(x**2))]])
        self._steps[-1] *= np.sign(self.best[-1]) or 1  # so that a negative tilt flattens the line
        flattening = abs(self.best[-1] / self._steps[-1, -1]) * (1 if model.intercept else 0.55)
        self.usual_reach = max(flattening, 1.1 * np.sqrt(2 * self.best_cost))
        """An offset that makes a line plainly wrong."""
        if self.usual_reach <= _ROUNDING * abs(model.y).max():
            self.usual_reach = float(abs(model.y).max()) / 2 or 1.0

    def theta(self, offsets: Floats) -> Floats:
        return np.asarray(self.best + offsets @ self._steps)

    def offset(self, theta: Floats) -> Floats:
        return np.asarray((theta - self.best) @ np.linalg.inv(self._steps))

    def cost(self, offsets: Floats) -> Floats:
        return np.asarray(self.best_cost + (offsets**2).sum(axis=-1) / 2)

    def rounded(self, theta: Floats, within: float) -> Floats:
        """Round numbers for nearly the same line, which move it by less than about `within`."""
        slope = _round(theta[-1], within * abs(self._steps[-1, -1]))
        if len(theta) == 1:
            return np.array([slope])
        return np.array([_round(theta[0] + (theta[1] - slope) * self.mean_x, within), slope])


def _round(value: float, within: float) -> float:
    return round(float(value), -int(np.floor(np.log10(2 * within)))) + 0.0  # adding zero drops the sign of −0


class Tries:
    """The lines that are tried one by one, then many more that trace the cost, and last the best one."""

    def __init__(self, model: Model, given: Floats | None) -> None:
        self.model, self.bowl = model, Bowl(model)
        self.tried = self._usual() if given is None else given
        with np.errstate(over="ignore", invalid="ignore"):
            furthest = float(np.linalg.norm(self.bowl.offset(self.tried), axis=1).max())
        self.reach = _RIM * max(furthest, self.bowl.usual_reach / 2)
        """The offset at which the picture of the cost ends."""

    def _usual(self) -> Floats:
        bowl = self.bowl
        offsets = np.array(_USUAL_OFFSETS[len(bowl.best)]) * bowl.usual_reach
        return np.array([bowl.rounded(theta, 0.08 * bowl.usual_reach) for theta in bowl.theta(offsets)])

    @cached_property
    def thetas(self) -> Floats:
        """Every line, in the order shown."""
        last = self.bowl.offset(self.tried[-1])
        if len(last) == 1:
            offsets = np.linspace(1, -1, _SWEEP_LINES)[:, None] * (np.sign(last) or 1)
        else:
            # A spiral down the bowl's wall, from the side on which the last line stands.
            share = np.linspace(0, 1, _SPIRAL_LINES)
            angles = np.arctan2(last[1], last[0]) + 2 * np.pi * _SPIRAL_TURNS * share
            offsets = np.column_stack([np.cos(angles), np.sin(angles)]) * np.sqrt(1 - 0.95 * share)[:, None]
        further = self.bowl.theta(0.95 * self.reach * offsets)
        return np.vstack([self.tried, [self.bowl.rounded(each, 0.01 * self.reach) for each in further], self.bowl.best])

    @cached_property
    def costs(self) -> Floats:
        """The cost of every line. One that passes through every row costs exactly nothing."""
        costs = self.model.objective.cost(self.thetas)
        return np.where(costs <= _ROUNDING**2 * np.mean(self.model.y**2), 0.0, costs)

    @cached_property
    def results(self) -> list[LineResult]:
        costs, found = self.costs.tolist(), []
        for index, cost in enumerate(costs[: len(self.tried)]):
            change: Change = "first"
            if index:
                change = "lower" if cost < costs[index - 1] else "higher"
                if abs(cost - costs[index - 1]) <= _LEVEL * cost:
                    change = "level"
            found.append(LineResult(cost, change, cost <= costs[-1] * (1 + _ROUNDING)))
        return found
