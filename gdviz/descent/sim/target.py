"""The minimum that a run is judged against, and what it means to have reached it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.sim.log import Log
from gdviz.descent.sim.objectives.objective import Objective

TOLERANCE = 0.01  # of the distance and the excess cost at the start, and of the range of the best fit's predictions
_FLAT = 1e-6  # A best fit whose range is less than this share of y's is flat.
_SAMPLED_PREDICTIONS = 2_000_000
_PREDICTIONS_AT_ONCE = 15_000  # so that they stay in the processor's cache
# A run has arrived only if its next 10 rows stay within a tenth of the distance at the start.
_LINGERING_ROWS, _NEARBY = 10, 0.1


def length(vectors: Floats) -> Floats:
    """The norm along the last axis. It is infinite, without a warning, where its square overflows."""
    with np.errstate(over="ignore"):
        return np.asarray(np.sqrt(np.einsum("...i,...i->...", vectors, vectors)))


def is_deeper(cost: float, than: float) -> bool:
    """Whether one minimum is lower than another by more than the error of finding them."""
    return bool(cost < than - 1e-6 * (1 + abs(than)))


@dataclass(frozen=True, eq=False)
class Target:
    objective: Objective
    point: Floats
    cost: float

    @cached_property
    def is_local(self) -> bool:
        """Whether a lower minimum is known."""
        minima = self.objective.minima
        if self.objective.is_convex or not len(minima):
            return False
        return is_deeper(self.objective.cost(minima).min(), than=self.cost)

    def distance(self, theta: Floats) -> Floats:
        """With collinear features the minima form a line or a plane, and this is the distance to it."""
        offset = theta - self.point
        if len(flat := self.objective.flat):
            offset = offset - offset @ flat.T @ flat
        return length(offset)

    def excess(self, theta: Floats, cost: Floats) -> Floats:
        """How far above the minimum these thetas are, given their costs."""
        if self.objective.quadratic:
            return self.objective.quadratic.excess(theta)
        return np.abs(cost - self.cost)

    def gap(self, theta: Floats) -> Floats:
        """How far each theta's worst prediction is from the best fit's, as a share of their range: (k, n) -> (k,)."""
        if self._best is None or not self._range or not len(theta):
            return np.zeros(len(theta))
        rows, sample_size = None, max(_SAMPLED_PREDICTIONS // self._best.size, 8)
        if len(theta) > 5 * sample_size:
            # The same few rows are the worst all along a run, so a sample of the thetas finds them.
            sample = theta[np.linspace(0, len(theta) - 1, min(sample_size, 100)).astype(np.intp)]
            rows = np.unique(self._misses(sample, None).argmax(axis=1))
        count = max(_PREDICTIONS_AT_ONCE // (self._best if rows is None else self._best[rows]).size, 8)
        worst = [self._misses(theta[at : at + count], rows).max(axis=1) for at in range(0, len(theta), count)]
        return np.asarray(np.concatenate(worst) / self._range)

    def _misses(self, theta: Floats, rows: Indices | None) -> Floats:
        predictions = self.objective.predictions(theta, rows)
        assert predictions is not None and self._best is not None
        misses = np.abs(predictions - (self._best if rows is None else self._best[rows]))
        return np.asarray(misses.max(axis=2) if misses.ndim == 3 else misses)

    @cached_property
    def _best(self) -> Floats | None:
        predictions = self.objective.predictions(self.point[None])
        return None if predictions is None else predictions[0]

    @cached_property
    def _range(self) -> float:
        assert self._best is not None
        own, of_y = float(np.ptp(self._best, axis=0).max()), self.objective.y_range
        is_flat = own <= _FLAT * of_y or of_y == 0
        return of_y if is_flat else own

    @cached_property
    def _harmless_excess(self) -> float:
        """In least squares, the squared misses of all m rows add up to 2m times the excess at most, so one is no more.

        Below this excess, then, no prediction need be looked at.
        """
        if not self.objective.quadratic or self._best is None:
            return 0.0
        return float(np.square(TOLERANCE * self._range) / (2 * self.objective.rows))

    def reached(self, log: Log, rows: slice = slice(None)) -> NDArray[np.bool_]:
        """For each of these rows of the log, whether a viewer could not tell its model from the best one."""
        theta, start = log.theta[rows], log.theta[:1]
        distance = self.distance(theta)
        near = distance < TOLERANCE * self.distance(start)
        excess = self.excess(theta, log.cost[rows])
        near &= excess < TOLERANCE * self.excess(start, log.cost[:1])
        unsure = near & (excess >= self._harmless_excess)
        near[unsure] = self.gap(theta[unsure]) < TOLERANCE
        # From a start at the minimum, 1% of the distance is less than rounding.
        return np.asarray(near | (distance <= 1e-13 * length(self.point)))

    def holds_at(self, log: Log, row: int) -> bool:
        return bool(self.reached(log, slice(row, row + 1 or None))[0])

    def first_visit(self, log: Log) -> tuple[int | None, int | None]:
        """The iterations at which the run first arrives, and then first leaves. To fly through is not to arrive."""
        reached, distance = self.reached(log), self.distance(log.theta)
        entries = np.flatnonzero(reached & ~np.r_[False, reached[:-1]])
        for row in entries.tolist():
            if row == 0 or distance[row : row + _LINGERING_ROWS + 1].max() <= _NEARBY * distance[0]:
                away = log.iteration[row:][~reached[row:]]
                return int(log.iteration[row]), int(away[0]) if len(away) else None
        return None, None

    def converged_at(self, log: Log) -> int | None:
        """The first iteration from which the run stays converged."""
        reached = self.reached(log)
        if not reached[-1]:
            return None
        if reached.all():
            return int(log.iteration[0])
        last_away = np.flatnonzero(~reached)[-1]
        return int(log.iteration[last_away + 1])

    def stays(self, log: Log) -> list[range]:
        """The stretches of rows that count as converged and are too long to be a lucky pass.

        There can be several, since Adam, RMSprop and batches leave a minimum again.
        """
        edges = np.flatnonzero(np.diff(np.r_[False, self.reached(log), False]))
        firsts, stops = edges[::2], edges[1::2]
        is_long = stops - firsts >= np.clip(firsts // 4, 10, 100)
        return list(map(range, firsts[is_long].tolist(), stops[is_long].tolist()))


def downhill_of(objective: Objective, theta: Floats) -> Target | None:
    """The minimum that lies downhill of theta, if there is one."""
    points = objective.minima_from(theta[None])
    if len(points):  # a known minimum is exact, where a found one is only close
        same = length(objective.minima - points[0]) <= 1e-5 * length(objective.start - points[0])
        points = np.vstack([objective.minima[same], points])
    return nearest(objective, points[:1], theta)


def nearest(objective: Objective, points: Floats, theta: Floats) -> Target | None:
    """Of these minima, the one closest to theta."""
    if not len(points):
        return None
    point = points[length(points - theta).argmin()]
    point = point + objective.flat.T @ (objective.flat @ theta)  # of the equally good minima, the one beside theta
    best = objective.quadratic.best_cost if objective.quadratic else float(objective.cost(point))
    return Target(objective, point, best)


def target_of(objective: Objective, log: Log) -> Target | None:
    """The minimum that the run heads to; if it ends higher than it began, the one that it left behind."""
    end = log.theta[-1]
    # A formula can have more minima than are known, so the one under the run's end comes first.
    ahead, known = downhill_of(objective, end), nearest(objective, objective.minima, end)
    for target in (ahead, known):
        if target and target.holds_at(log, -1):
            return target
    return downhill_of(objective, log.theta[0]) if log.cost[-1] > log.cost[0] else ahead
