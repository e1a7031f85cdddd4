"""Which steps of a run go into its log. That is all of them, unless the log would be too large or too slow to make."""

import numpy as np

from gdviz.core import limits
from gdviz.core.arrays import Floats, Indices
from gdviz.descent.sim.log import Log
from gdviz.descent.sim.objectives.objective import Objective

LARGEST = 1e300  # This leaves room to add and subtract a log's numbers.
_FEWEST_ROWS = 1000
_FREE_VISITS = 100_000_000  # Rows of the table that may be visited for the log's costs alone.


def recorded_steps(objective: Objective, iterations: int, rows_per_step: int, runs: int = 1) -> Indices | None:
    """None for every step. Otherwise all the early ones, then ever fewer, and the last. `runs` share the room."""
    room = limits.LOG_VALUES // (runs * (objective.size + 2))
    most = iterations
    if iterations > room:  # A log that must skip steps anyway may as well be light.
        most = room // 10
    if objective.rows_per_cost:
        # The costs may take as long as the steps themselves.
        most = min(most, max(_FREE_VISITS, iterations * rows_per_step) // objective.rows_per_cost)
    half = max(most, _FEWEST_ROWS) // 2
    if iterations <= 2 * half + 1:
        return None
    return np.union1d(np.arange(half), np.geomspace(half, iterations, half).round().astype(np.intp))


class Recorder:
    """Takes a run's iterates a block at a time. It stops before the first number that overflows or is undefined."""

    def __init__(self, objective: Objective, kept: Indices | None = None) -> None:
        self._objective, self._kept = objective, kept
        self._parts: list[tuple[Indices, Floats, Floats]] = []
        self.count = 0
        """How many iterates it has been given."""
        self.has_stopped = False

    def add(self, thetas: Floats) -> None:
        steps = np.arange(self.count, self.count + len(thetas))
        self.count += len(thetas)
        if self._kept is not None:
            first, stop = np.searchsorted(self._kept, [steps[0], self.count])
            steps, thetas = self._kept[first:stop], thetas[self._kept[first:stop] - steps[0]]
        if len(steps):
            cost = self._objective.cost(thetas)
            usable = usable_rows(thetas, cost)
            self._parts.append((steps[:usable], thetas[:usable], cost[:usable]))
            self.has_stopped = usable < len(steps)

    def log(self, last: int) -> Log:
        """The log up to step `last`, with its cost alone."""
        steps, thetas, costs = (np.concatenate(column) for column in zip(*self._parts, strict=True))
        rows = np.searchsorted(steps, last, side="right")
        return Log(steps[:rows], thetas[:rows], {"cost": costs[:rows]})


def usable_rows(theta: Floats, cost: Floats) -> int:
    """How many rows come before the first that overflows or is undefined."""
    fine = (np.abs(cost) < LARGEST) & (np.abs(theta) < LARGEST).all(axis=1)
    return len(fine) if fine.all() else int(fine.argmin())
