"""When a run that has not converged would do so."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

import numpy as np

from gdviz.descent.sim.log import Log
from gdviz.descent.sim.method import Method
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.sim.objectives.quadratic import Quadratic
from gdviz.descent.sim.target import TOLERANCE, Target, target_of

NEVER = 10**18  # More steps than this are not counted.
_MOST_STEPS_CHECKED = 20_000  # Up to here, an estimate for momentum is checked by running it.


def affordable(objective: Objective, method: Method) -> int:
    """How many steps can be tried in a fraction of a second."""
    if method.limit(objective) is not None:
        return min(1_000_000, 5_000_000 // objective.size)
    rows = objective.rows_per_cost
    return min(max(5_000_000 // max(rows, objective.size), 200), 20_000)


def arrival(objective: Objective, method: Method, log: Log, target: Target) -> int | None:
    """The iteration from which the run would stay converged, or None if that is out of sight."""
    limit = method.limit(objective)
    if method.stochastic(objective):
        return None
    if limit is None:
        return _by_running(objective, method, log, affordable(objective, method))
    assert objective.quadratic is not None
    if method.alpha >= limit:
        return None
    estimate = _by_eigenvalues(objective.quadratic, method, log, target)
    if method.optimizer.plain or estimate is None or estimate > _MOST_STEPS_CHECKED:
        return estimate
    return _by_running(objective, method, log, 2 * _MOST_STEPS_CHECKED)


def _by_running(objective: Objective, method: Method, log: Log, most: int) -> int | None:
    for ahead in _continued(objective, method, log, 1000, most):
        target = target_of(objective, ahead)
        if target is None:
            return None
        if later := [stay for stay in target.stays(ahead) if stay.start > log.steps]:
            return later[0].start
        if is_out_of_reach(target, ahead, log.steps + most):
            return None
    return None


def recovery(objective: Objective, method: Method, log: Log) -> int | None:
    """For a run whose cost has risen, the iteration by which its decaying rate brings the cost below the start."""
    for ahead in _continued(objective, method, log, 200, affordable(objective, method)):
        last_above = np.flatnonzero(ahead.cost >= ahead.cost[0])[-1]
        if last_above < 0.9 * len(ahead.cost):
            return int(ahead.iteration[last_above + 1])
    return None


def _continued(objective: Objective, method: Method, log: Log, first: int, most: int) -> Iterator[Log]:
    """The run with `first` more steps, then twice as many and so on up to `most`, unless it overflows on the way."""
    if log.steps > most:
        return
    lengths = [log.steps + more for more in doubling(min(first, most), most)]
    for length, ahead in zip(lengths, method.stages(objective, log.theta[0], lengths), strict=True):
        if ahead.steps < length:
            return
        yield ahead


def doubling(first: int, last: int) -> list[int]:
    """`first`, twice that, four times that and so on, ending with `last`."""
    lengths = []
    while first < last:
        lengths.append(first)
        first *= 2
    return [*lengths, last]


def is_out_of_reach(target: Target, log: Log, steps: int) -> bool:
    """Whether a run would still be far away after `steps`, even if it kept the speed of its last half."""
    start, before, now = target.distance(log.theta[[0, log.steps // 2, -1]])
    speed = max(before - now, 0) / (max(log.steps, 1) / 2)
    return bool(now - speed * (steps - log.steps) > 5 * TOLERANCE * start)


def _by_eigenvalues(quadratic: Quadratic, method: Method, log: Log, target: Target) -> int | None:
    """Along each eigenvector, plain descent multiplies the error by 1 − αλ at every step.

    With momentum μ this holds in the slow directions, at the rate α / (1 − μ), and they decide a long run.
    """
    shrink = method.alpha * quadratic.curvatures
    if not method.optimizer.plain:
        shrink = np.minimum(shrink * (method.optimizer.steady_gain or 1.0), 1)
    log_factors = np.log1p(-np.minimum(np.minimum(shrink, 2 - shrink), 1 - 1e-16))
    offsets, flips = quadratic.axes @ (log.theta[0] - target.point), np.where(shrink > 1, -1.0, 1.0)
    squares = offsets**2
    excesses = squares * quadratic.curvatures

    def is_near(steps: int) -> bool:
        left = np.exp(2.0 * steps * log_factors)
        return bool(left @ squares < TOLERANCE**2 * squares.sum() and left @ excesses < TOLERANCE * excesses.sum())

    def predicts_alike(steps: int) -> bool:
        # An overshoot changes sides at each step, so both this step and the next must be close.
        errors = [offsets * np.exp(float(step) * log_factors) * flips ** (step % 2) for step in (steps, steps + 1)]
        return bool(target.gap(target.point + np.array(errors) @ quadratic.axes).max() < TOLERANCE)

    # Comparing predictions reads every row, and it seldom moves the answer, so it comes second.
    steps = _first(is_near, 0)
    return None if steps is None else _first(predicts_alike, steps)


def _first(holds: Callable[[int], bool], start: int) -> int | None:
    """The first step from `start` at which something holds, which from then on it always does."""
    if holds(start):
        return start
    for stop in doubling(2 * start + 16, NEVER):
        if holds(stop):
            return bisect_left(range(stop), True, lo=start, key=holds)
        start = stop
    return None
