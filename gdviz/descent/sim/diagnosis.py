"""The measurements of a run from which its findings follow: where it was heading, and whether it got there."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.sim import swings
from gdviz.descent.sim.forecast import arrival, recovery
from gdviz.descent.sim.log import Log, last_part, last_two_quarters
from gdviz.descent.sim.method import Method
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.sim.target import Target, length, target_of

Verdict = Literal["converged", "unfinished", "diverged"]

Behaviour = Literal[
    "converges",
    "zigzags",
    "crawls",
    "diverges",
    "oscillates",
    "noisy",
    "saddle",
    "unbounded",
    "separable",
    "undefined",
    "at-minimum",
    "unknown",
]

# How far a cost ends above its start, in units of the start's excess over the minimum.
_RISEN, _BLOWN_UP = 1e-9, 100.0


@dataclass(frozen=True, eq=False)
class Diagnosis:
    verdict: Verdict
    behaviour: Behaviour
    """A run that zig-zags or is noisy may or may not have converged."""
    target: Target | None
    alpha_limit: float | None
    """2/λmax, for plain full-batch least squares at a constant rate."""
    condition: float | None
    """λmax/λmin of the Hessian at the minimum; None where a direction is flat."""
    growth: float | None
    """The ratio of each overshoot to the one before: above 1 in a run that diverges."""
    zigzag_until: int | None
    """None both when there is no zig-zag and when it lasts to the end."""
    arrived_at: int | None
    """When it first got there, which does not depend on how long it went on."""
    left_at: int | None
    """When it first went away again."""
    converged_at: int | None
    """From when it stayed there to the end."""
    remaining: int | None
    """About how many more steps it needs: 0 once converged, None if never or not known."""
    recovers_at: int | None
    """For a run that ends above its start, when its decaying rate will have brought it back."""

    @property
    def minimum(self) -> Floats | None:
        return self.target.point if self.target else None

    @property
    def best_cost(self) -> float | None:
        return self.target.cost if self.target else None

    @property
    def is_local(self) -> bool:
        """Whether the cost is known to go lower than the minimum that the run heads for."""
        return self.target is not None and self.target.is_local


class _Visit(NamedTuple):
    """As in `Diagnosis`."""

    arrived_at: int | None = None
    left_at: int | None = None
    converged_at: int | None = None


class _Outlook(NamedTuple):
    """As in `Diagnosis`."""

    has_diverged: bool
    remaining: int | None = None
    recovers_at: int | None = None


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def diagnose(
    log: Log, objective: Objective | None, method: Method | None, *, stopped: bool = False, look_ahead: bool = True
) -> Diagnosis:
    """`method` is None when it is not known how the log was made. `stopped`: it ended before an unusable number."""
    return _Examination(log, objective, method, stopped, look_ahead).diagnosis()


class _Examination:
    def __init__(
        self, log: Log, objective: Objective | None, method: Method | None, stopped: bool, look_ahead: bool
    ) -> None:
        self.log, self.objective, self.method = log, objective, method
        self.stopped, self.look_ahead = stopped, look_ahead
        self.target = target_of(objective, log) if objective else None
        self.limit = method.limit(objective) if method and objective else None
        self.is_unstable = bool(method and self.limit is not None and method.alpha > self.limit)
        self.is_noisy = bool(method and objective and method.stochastic(objective))
        # Batches and adaptive steps keep a run on the move even at the minimum. Any other run only swings through it.
        self.is_restless = method is None or self.is_noisy or method.optimizer.is_adaptive
        self.alpha_limit = self.limit if method and method.optimizer.plain else None
        self.overshoot = 2 * method.alpha / self.alpha_limit - 1 if method and self.alpha_limit else None
        """How far past the minimum each step lands in the steepest direction, as a share of the way. It may be < 0."""

    def diagnosis(self) -> Diagnosis:
        log, visit, turns = self.log, self._visit(), self._turns()
        outlook = self._outlook(visit)
        behaviour = self._behaviour(visit, outlook, has_turns=len(turns) > 0)
        verdict: Verdict = "unfinished" if visit.converged_at is None else "converged"
        zigzag_until = None
        if behaviour == "zigzags" and len(turns) and not swings.still_swinging(turns, len(log.cost)):
            zigzag_until = int(log.iteration[turns[-1] + 1])
        return Diagnosis(
            verdict="diverged" if outlook.has_diverged else verdict,
            behaviour=behaviour,
            target=self.target,
            alpha_limit=self.alpha_limit,
            condition=_condition(self.target) if self.target else None,
            growth=_growth(log, behaviour, self.overshoot),
            zigzag_until=zigzag_until,
            arrived_at=visit.arrived_at,
            left_at=visit.left_at,
            converged_at=visit.converged_at,
            remaining=outlook.remaining,
            recovers_at=outlook.recovers_at,
        )

    def _visit(self) -> _Visit:
        log, target = self.log, self.target
        if target is None or self.is_unstable or self.stopped:
            return _Visit()
        converged_at = target.converged_at(log)
        arrived_at, left_at = target.first_visit(log) if self.is_restless else (None, None)
        if arrived_at is None:
            converged_at = converged_at and self._exact_arrival(target, converged_at)
            return _Visit(converged_at, None, converged_at)
        # A run that its batches carry in and out has not converged just because its last steps happen to be in.
        if self.is_noisy and left_at is not None and not any(stay.stop == len(log.cost) for stay in target.stays(log)):
            converged_at = None
        return _Visit(arrived_at, left_at, converged_at)

    def _exact_arrival(self, target: Target, logged: int) -> int:
        """A very long run's log skips steps. For plain least squares, a formula tells at which of them it arrived."""
        log = self.log
        before = int(log.iteration[log.iteration < logged].max(initial=log.iteration[0]))
        if logged - before <= 1 or not (self.method and self.alpha_limit):
            return logged
        exact = int(log.iteration[0]) + (arrival(target.objective, self.method, log, target) or 0)
        return exact if before < exact <= logged else logged

    def _outlook(self, visit: _Visit) -> _Outlook:
        """Where there is a stability limit, it decides.

        Elsewhere a run has diverged if it ends far worse than it began, or ends worse and is not seen to recover.
        """
        log, objective, method, target = self.log, self.objective, self.method, self.target
        if self.is_unstable or self.stopped:
            return _Outlook(has_diverged=True)
        if visit.converged_at is not None:
            return _Outlook(has_diverged=False, remaining=0)
        rise = 0.0
        if self.limit is None:
            rise = _rise(log, target, jitters=self.is_restless and bool(objective and objective.rows))
        has_risen, recovers_at, remaining = rise > _RISEN, None, None
        if self.look_ahead and objective and method:
            if method.decay and has_risen:
                recovers_at = recovery(objective, method, log)
            if target and (rise <= _BLOWN_UP or recovers_at is not None):
                remaining = _steps_to_go(log, method, target)
        return _Outlook(has_risen and remaining is None and recovers_at is None, remaining, recovers_at)

    def _turns(self) -> Indices:
        if self.overshoot is not None and self.overshoot <= 0:  # At so low a rate, any turn is only a bend.
            return np.empty(0, dtype=np.intp)
        return swings.overshoots(self.log.theta, self.log.cost)

    def _behaviour(self, visit: _Visit, outlook: _Outlook, has_turns: bool) -> Behaviour:
        log, has_converged = self.log, visit.converged_at is not None
        if self.stopped and not self.is_unstable:
            return _why_stopped(log, self.method)
        if outlook.has_diverged:
            return "diverges"
        if self.objective is None:
            return "zigzags" if has_turns else "unknown"
        if self.target is None:
            return _without_minimum(self.objective, log)
        if visit.converged_at == log.iteration[0]:
            return "at-minimum"
        if self.is_noisy:
            return "converges" if has_converged and not has_turns else "noisy"
        if outlook.remaining is None and swings.undamped(log.theta) and not _is_gaining(log, self.target):
            return "oscillates"
        will_turn = log.steps <= swings.FEWEST and (self.overshoot or 0) > 0.5  # It is too short to show its turns.
        if has_turns or will_turn:
            return "zigzags"
        return "converges" if has_converged else "crawls"


def _steps_to_go(log: Log, method: Method, target: Target) -> int | None:
    end = arrival(target.objective, method, log, target)
    return None if end is None else max(end - log.steps, 1)


def _rise(log: Log, target: Target | None, jitters: bool) -> float:
    """How far above its start the cost ends and mostly stays, in units of the start's excess cost."""
    late = min(log.cost[-1], np.median(last_part(log.cost, 4))) - log.cost[0]
    if target and target.holds_at(log, 0):  # A run that starts at the minimum rises by mere jitter.
        return float(late / max(abs(log.cost[0]), 1.0) - 1)
    if jitters and late < log.cost[0] / 2:  # So does one on data that leave a fit little to gain.
        return 0.0
    return float(late / (abs(log.cost[0] - (target.cost if target else 0.0)) or 1.0))


def _is_gaining(log: Log, target: Target) -> bool:
    """Whether the last quarter of a run is plainly nearer the minimum's cost than the quarter before."""
    before, last = (part.mean() - target.cost for part in last_two_quarters(log.cost))
    return bool(last < 0.98 * before)


def _why_stopped(log: Log, method: Method | None) -> Behaviour:
    """A run that stops while its numbers are still modest has left the cost's domain, and has not overflowed."""
    if method is None and log.cost[-1] > log.cost[0]:
        return "diverges"
    is_modest = log.theta.size and np.abs(log.theta).max() < 1e6 * (1 + np.abs(log.theta[0]).max())
    if is_modest and np.abs(log.cost).max() < 1e20:
        return "undefined"
    return "unbounded" if log.cost[-1] < log.cost[0] else "diverges"


def _without_minimum(objective: Objective, log: Log) -> Behaviour:
    """That no minimum was found does not show that there is none, so each answer but "unknown" has its own test."""
    if objective.separable:
        return "separable"
    if objective.rows:  # A fit to data is bounded below.
        return "unknown"
    if _is_at_saddle(objective, log):
        return "saddle"
    return "unbounded" if _keeps_falling(objective, log) else "unknown"


def _is_at_saddle(objective: Objective, log: Log) -> bool:
    """Whether the run ends beside a flat point from which the ground falls away."""
    end = log.theta[-1]
    hessian, slope = objective.hessian(end), objective.gradient(end)
    if hessian is None or not (np.isfinite(hessian).all() and np.isfinite(slope).all()):
        return False
    # Newton's step is the way to the nearest flat point, whatever its kind.
    step, way = np.asarray(np.linalg.lstsq(hessian, slope)[0], dtype=float), length(end - log.theta[0])
    if length(hessian @ step - slope) > 1e-6 * length(slope) or length(step) > 0.02 * way:
        return False
    axes = np.linalg.eigh(hessian)[1].T
    around = end - step + 0.1 * (way or 1.0) * np.vstack([axes, -axes])
    flat_cost = objective.cost(end - step)
    return bool((objective.cost(around) < flat_cost - 1e-9 * abs(flat_cost - log.cost[0])).any())


def _keeps_falling(objective: Objective, log: Log) -> bool:
    """Whether the cost falls along the run's last heading, for a billion times as far as the last step went."""
    if len(log.cost) < 2 or log.cost[-1] >= log.cost[0]:
        return False
    heading = log.theta[-1] - log.theta[-2]
    # Straight on leads up the side of a valley, so each axis that the run mostly follows is tried too.
    for way in (heading, *np.diag(heading)):
        costs = objective.cost(log.theta[-1] + np.r_[0, np.geomspace(1, 1e9, 60)][:, None] * way)
        costs = costs[np.isfinite(costs)]
        if len(costs) > 1 and costs[-1] < costs[0] and (np.diff(costs) <= 0).all():
            return True
    return False


def _condition(target: Target) -> float | None:
    objective = target.objective
    if objective.quadratic:
        curvatures = objective.quadratic.curvatures
        ratio = curvatures[0] / curvatures[-1]
        has_flat_direction = len(curvatures) != objective.size or not np.isfinite(ratio)
        return None if has_flat_direction else float(ratio)
    hessian = objective.hessian(target.point)
    if hessian is None or not np.isfinite(hessian).all():
        return None
    low, high = np.linalg.eigvalsh(hessian)[[0, -1]]
    return float(high / low) if low > 1e-14 * high > 0 else None


def _growth(log: Log, behaviour: str, overshoot: float | None) -> float | None:
    if overshoot is not None:
        return overshoot if 0 < overshoot < np.inf else None
    if behaviour != "diverges" or np.any(np.diff(log.iteration) != 1):
        return None
    steps = length(np.diff(log.theta[:30], axis=0))
    ratios = steps[1:] / steps[:-1]
    ratios = ratios[np.isfinite(ratios)][-8:]
    # Only a steady ratio is worth quoting.
    if len(ratios) and ratios.min() > 1 and ratios.min() > 0.8 * ratios.max():
        return float(np.median(ratios))
    return None
