"""What a run is doing as it goes: descending, zig-zagging, crawling, arriving, leaving or blowing up."""

from collections.abc import Iterable, Iterator

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.sim import swings
from gdviz.descent.sim.findings.finding import Evidence, Finding
from gdviz.descent.sim.target import length

DECAYED = 5  # A rate has decayed once it is this many times smaller than at the start.
_VALLEY = 10  # The least condition number of a valley.
_GENTLE = 20  # A slope is gentle once it is this many times less than the steepest.
_VISIBLE_RISE = 0.03  # of the height of the cost's curve
LEAST_RATIO_FOR_LOGS = 12  # Costs this far apart are drawn on a logarithmic axis.
_FIRST_ROWS = 5  # What begins this early is said from the start.


def course(evidence: Evidence, others: Iterable[Finding]) -> list[Finding]:
    """The stages of a run, with `others` put in their places. The first holds from the start.

    A run that stays at the minimum has none after it gets there.
    """
    diagnosis, last = evidence.diagnosis, len(evidence.log.cost) - 1
    if evidence.is_solved or diagnosis.behaviour == "at-minimum" or not last:
        return []
    stop = last if diagnosis.arrived_at is None else evidence.row(diagnosis.arrived_at)
    found = list(_blowing_up(evidence, stop)) or [*_swinging(evidence, stop), *_slowing(evidence, stop)]
    found = _in_turn([*found, *others]) or list(_levelling(evidence))
    first = evidence.row(found[0].since) if found else stop
    if first > 0 or not found:
        found.insert(0, _descending(evidence, first))
    return [*found, *_visiting(evidence)]


def _in_turn(findings: list[Finding]) -> list[Finding]:
    """In the order of time. Of two that begin together, the later in the list says more."""
    return sorted({finding.since: finding for finding in findings}.values(), key=lambda finding: finding.since)


def _descending(evidence: Evidence, stop: int) -> Finding:
    cost = evidence.log.cost[: stop + 1]
    always_falls = cost[-1] < cost[0] and bool((np.diff(cost) <= 1e-12 * np.abs(cost[1:])).all())
    if always_falls and evidence.is_plain and evidence.method and not evidence.method.decay:
        name = "descends"
    elif always_falls and evidence.unit == "step" and np.diff(evidence.log.iteration).max() == 1:
        name = "falls"
    elif evidence.is_noisy and _rises_visibly(cost) and (np.diff(cost) < 0).any():
        name = "noisy" if np.median(cost[len(cost) // 2 :]) < cost[0] else "jitters"
    elif cost[-1] < cost[0] and cost.max() == cost[0]:
        name = "falls-overall"
    else:
        name = "under-way"
    return Finding(name, since=evidence.at(0), moment="descends")


def _rises_visibly(cost: Floats) -> bool:
    """Whether a class can see the curve go up somewhere. Large batches leave rises that are thinner than its line."""
    is_logarithmic = 0 < LEAST_RATIO_FOR_LOGS * cost.min() <= cost.max()
    heights = np.log(cost) if is_logarithmic else cost
    return bool((heights - np.minimum.accumulate(heights)).max() > _VISIBLE_RISE * np.ptp(heights))


def _blowing_up(evidence: Evidence, stop: int) -> Iterator[Finding]:
    diagnosis, cost = evidence.diagnosis, evidence.log.cost[: stop + 1]
    has_diverged, peak = diagnosis.behaviour == "diverges", int(cost.argmax())
    has_decay = bool(evidence.method and evidence.method.decay)
    is_rescued = has_decay and not has_diverged and cost[peak] > cost[0] + abs(cost[0])
    if not (peak and (has_diverged or is_rescued or diagnosis.recovers_at)):
        return
    falls = np.flatnonzero(np.diff(cost) <= 0)
    rising = int(falls[-1]) + 1 if len(falls) else 0  # From this row on, the cost only rises.
    if has_diverged and evidence.is_plain and diagnosis.growth and rising < stop and _turns_back(evidence, rising):
        yield Finding("overshoots", since=evidence.at(rising), moment="diverges")
        return
    row = int(np.argmax(cost > cost[0])) - 1
    # Why a log made elsewhere goes up is not known.
    name = "unstable" if evidence.method else "climbs"
    yield Finding(name, since=evidence.at(row), moment="diverges" if has_diverged else "overshoots")
    if is_rescued and cost[-1] < cost[peak] / 2:
        yield Finding("recovers", since=evidence.at(peak), moment="recovers")


def _turns_back(evidence: Evidence, row: int) -> bool:
    """Whether each of the next few steps undoes the one before."""
    moves = np.diff(evidence.log.theta[row : row + 6], axis=0)
    return not (swings.agreement(moves) >= 0).any()


def _swinging(evidence: Evidence, stop: int) -> Iterator[Finding]:
    diagnosis, turns = evidence.diagnosis, _turns(evidence, stop)
    overshoots_less = evidence.is_plain and diagnosis.behaviour == "zigzags" and (diagnosis.growth or 1) < 1
    if overshoots_less:
        yield Finding("zigzags" if _has_valley(evidence) else "zigzags-bowl", since=evidence.at(0), moment="zigzags")
    elif len(turns):
        first = 0 if turns[0] <= _FIRST_ROWS else turns[0] - 1
        yield Finding("swings", since=evidence.at(first), moment="zigzags")
    calm = evidence.at(_calm_from(turns, stop))
    if len(turns) and 2 * calm < evidence.at(stop):
        yield Finding("settles", since=calm, moment="settles")


def _turns(evidence: Evidence, stop: int) -> Indices:
    """The rows at which the path swings back on its way. The turns that batches cause are noise, not overshoots."""
    if evidence.is_noisy or evidence.diagnosis.behaviour in ("crawls", "converges"):
        return np.empty(0, dtype=np.intp)
    theta, cost = evidence.log.theta[: stop + 1], evidence.log.cost[: stop + 1]
    if evidence.model and evidence.model.network:  # Some of its many weights always turn, so only the cost can tell.
        return swings.turns(cost[:, None])
    return swings.overshoots(theta, cost)


def _calm_from(turns: Indices, stop: int) -> int:
    """The row after the last swing, or `stop` if they go on."""
    if swings.still_swinging(turns, stop + 1):
        return stop
    return int(turns[-1]) + 1 if len(turns) else 0


def _has_valley(evidence: Evidence) -> bool:
    if evidence.objective and (quadratic := evidence.objective.quadratic):
        return bool(quadratic.curvatures[0] >= _VALLEY * quadratic.curvatures[-1])
    return (evidence.diagnosis.condition or 0) >= _VALLEY


def _slowing(evidence: Evidence, stop: int) -> Iterator[Finding]:
    """Why the steps have become small while the minimum is still far off."""
    log, method, diagnosis = evidence.log, evidence.method, evidence.diagnosis
    if method is None or diagnosis.target is None or diagnosis.verdict == "diverged" or stop < 3:
        return
    iteration = log.iteration[: stop + 1] - log.iteration[0]
    steps = length(np.diff(log.theta[: stop + 1], axis=0)) / np.diff(iteration)
    decayed = 1 + method.decay * iteration[:-1]
    # Nothing is said of small steps until the swings are over.
    is_early = (np.arange(stop) >= _calm_from(_turns(evidence, stop), stop)) & (2 * iteration[:-1] < iteration[-1])
    slowed = np.flatnonzero(is_early & (decayed >= DECAYED) & (DECAYED * _largest_ahead(steps) <= steps.max()))
    if len(slowed):
        yield Finding("slows", since=evidence.at(slowed[0]), moment="slows")
    elif evidence.is_plain:
        slopes = steps * decayed
        # In a round bowl the slope shrinks only as fast as the distance does.
        curvatures = slopes / diagnosis.target.distance(log.theta[:stop])
        is_gentle = _GENTLE * _largest_ahead(slopes) <= slopes.max()
        is_flat = _VALLEY * curvatures <= np.maximum.accumulate(curvatures)
        if len(rows := np.flatnonzero(is_early & is_gentle & is_flat)):
            name = "valley" if _has_valley(evidence) else "plateau"
            yield Finding(name, since=evidence.at(rows[0]), moment="crawls")


def _largest_ahead(values: Floats) -> Floats:
    """For each value, the largest from there on."""
    return np.maximum.accumulate(values[::-1])[::-1]


def _levelling(evidence: Evidence) -> Iterator[Finding]:
    """With no minimum to measure by, the point from which little of the run's own fall is left."""
    cost, iteration = evidence.log.cost, evidence.log.iteration - evidence.log.iteration[0]
    if evidence.diagnosis.behaviour != "unknown" or cost[-1] >= cost[0]:
        return
    row = int(np.flatnonzero(cost > cost[-1] + 0.1 * (cost[0] - cost[-1]))[-1]) + 1
    if row >= _FIRST_ROWS and 2 * iteration[row] < iteration[-1]:
        yield Finding("levels-off", since=evidence.at(row), moment="levels-off")


def _visiting(evidence: Evidence) -> Iterator[Finding]:
    arrived, left = evidence.diagnosis.arrived_at, evidence.diagnosis.left_at
    if arrived is not None and left is not None:
        yield Finding("arrives", {"count": arrived}, arrived, "arrives", reveals_optimum=True)
        name = "leaves-noisy" if evidence.is_noisy else "leaves"
        yield Finding(name, {"count": left}, left, "leaves", reveals_optimum=True)
