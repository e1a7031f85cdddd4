"""Advice for a run that has not settled. Each change is tried for as many steps, and advised only if it helps."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gdviz.descent.sim.findings.finding import Evidence, Finding
from gdviz.descent.sim.forecast import affordable, arrival
from gdviz.descent.sim.log import Log, last_part
from gdviz.descent.sim.method import Method
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.sim.objectives.problem import Problem
from gdviz.descent.sim.objectives.rows import Rows
from gdviz.descent.sim.objectives.terms import scaling
from gdviz.descent.sim.rates import CALM_SHARE, choose_rate
from gdviz.descent.sim.rounding import rounded
from gdviz.descent.sim.target import target_of

_BETTER = 3  # A change helps if it leaves this many times less of the cost above the minimum.
_FEWEST_STEPS = 10  # A shorter run is unfinished only because it is short.
_PATIENCE = 20_000  # A change that would still need more steps than this is no help.
_QUICKER = 20  # A run that did converge is told to scale if that takes this many times fewer steps.
_ROUNDER = 10  # Scaling is the cure only if it makes the condition number this many times smaller.


class _Change(NamedTuple):
    advice: Finding
    objective: Objective
    method: Method


_Changes = Callable[[Evidence, Objective, Method], Iterator[_Change]]


def remedy(evidence: Evidence) -> Finding | None:
    """The first change that helps, of those that suit what the run is doing."""
    objective, method, diagnosis, steps = evidence.objective, evidence.method, evidence.diagnosis, evidence.log.steps
    if objective is None or method is None or evidence.is_solved or steps > affordable(objective, method):
        return None
    if diagnosis.behaviour == "diverges":
        return None if diagnosis.alpha_limit else safe_rate(evidence)
    if diagnosis.target is None or diagnosis.verdict == "diverged" or steps < _FEWEST_STEPS:
        return None
    if diagnosis.converged_at is not None and diagnosis.left_at is None:
        return _quicker(evidence, objective, method, diagnosis.converged_at)
    changes = (change for kind in _worth_trying(evidence) for change in kind(evidence, objective, method))
    return next((change.advice for change in changes if _helps(evidence, change)), None)


def _worth_trying(evidence: Evidence) -> list[_Changes]:
    diagnosis = evidence.diagnosis
    if diagnosis.left_at is not None and (evidence.is_noisy or diagnosis.converged_at is None):
        return [_decaying, _smaller]
    if diagnosis.remaining is not None and diagnosis.remaining <= evidence.log.steps:  # It is past half way.
        return []
    if evidence.is_noisy:
        return [_constant, _decaying, _larger, _standardised, _smaller]
    if diagnosis.behaviour == "oscillates":
        return [_smaller, _decaying, _standardised]
    return [_constant, _larger, _smaller, _standardised]


def safe_rate(evidence: Evidence) -> Finding | None:
    """For a run that diverges, a smaller rate at which it ends below its start. Plain descent must never climb."""
    objective, method, log = evidence.objective, evidence.method, evidence.log
    if objective is None or method is None:
        return None
    steps = min(max(log.steps, 200), affordable(objective, method))
    limit = method.limit(objective)
    for times in (3, 10, 1e2, 1e3, 1e4, 1e6, 1e8, 1e12):
        alpha = rounded(min(method.alpha, limit or np.inf) / times)
        trial = replace(method, alpha=alpha).run(objective, log.theta[0], steps)
        climbs = evidence.is_plain and (np.diff(trial.cost) > 1e-9 * abs(trial.cost[0])).any()
        if trial.steps == steps and last_part(trial.cost, 10).max() < trial.cost[0] and not climbs:
            return Finding("try-safe", {"alpha": alpha})
    return None


def _quicker(evidence: Evidence, objective: Objective, method: Method, needed: int) -> Finding | None:
    """A run that took very long has still taught a lesson, if scaling would have spared most of its steps."""
    if needed < _PATIENCE / 2 or method.limit(objective) is None:
        return None
    for change in _standardised(evidence, objective, method, steps=needed // _QUICKER):
        trial = change.method.run(change.objective, evidence.log.theta[0], needed // _QUICKER)
        if (target := target_of(change.objective, trial)) and (at := target.converged_at(trial)):
            return Finding("try-scaling-instead", {**change.advice.numbers, "count": at})
    return None


def _shortfall(log: Log, objective: Objective, best_cost: float) -> float:
    """How far above the minimum a run is towards its end."""
    if objective.quadratic:
        return float(objective.quadratic.excess(last_part(log.theta, 10)).mean())
    return float(last_part(log.cost, 10).mean() - best_cost)


def _helps(evidence: Evidence, change: _Change) -> bool:
    log, diagnosis, objective = evidence.log, evidence.diagnosis, change.objective
    target = diagnosis.target
    assert target is not None
    if objective is target.objective and change.method.limit(objective) and diagnosis.remaining:
        # A formula gives the whole length of both runs, which says more than how far they are by now.
        needed = arrival(objective, change.method, change.method.run(objective, log.theta[0], 0), target)
        return needed is not None and needed < min(_PATIENCE, (log.steps + diagnosis.remaining) / _BETTER)
    trial = change.method.run(objective, log.theta[0], log.steps)
    ours = _shortfall(log, target.objective, target.cost)
    return trial.steps == log.steps and _BETTER * _shortfall(trial, objective, target.cost) < ours


def _constant(evidence: Evidence, objective: Objective, method: Method) -> Iterator[_Change]:
    if method.decay:
        yield _Change(Finding("try-constant"), objective, replace(method, decay=0.0))


def _decaying(evidence: Evidence, objective: Objective, method: Method) -> Iterator[_Change]:
    if not method.decay:
        for times in (10, 3):
            decay = rounded(times / evidence.log.steps, 1)
            yield _Change(Finding("try-decay", {"decay": decay}), objective, replace(method, decay=decay))


def _larger(evidence: Evidence, objective: Objective, method: Method) -> Iterator[_Change]:
    rates = [10 * method.alpha, 4 * method.alpha]
    if limit := evidence.diagnosis.alpha_limit:
        rates = [CALM_SHARE * limit]
    for alpha in map(rounded, rates):
        if alpha > method.alpha:
            yield _Change(Finding("try-larger", {"alpha": alpha}), objective, replace(method, alpha=alpha))


def _smaller(evidence: Evidence, objective: Objective, method: Method) -> Iterator[_Change]:
    if evidence.diagnosis.behaviour != "crawls":
        for alpha in (rounded(method.alpha / 2), rounded(method.alpha / 10)):
            yield _Change(Finding("try-smaller", {"alpha": alpha}), objective, replace(method, alpha=alpha))


def _standardised(evidence: Evidence, objective: Objective, method: Method, steps: int = 0) -> Iterator[_Change]:
    """Scaling changes which rates work, so the advice names one. Under a penalty it would change the best fit too."""
    model = evidence.model
    if model is None or model.scale == "standard" or model.network or model.objective.penalty:
        return
    problem = model.objective
    shift, spread = scaling(problem.design, "standard", model.intercept)
    rounder = Problem(problem.hypothesis, problem.loss, Rows((problem.design - shift) / spread, problem.y))
    if _ROUNDER * _stretch(rounder) < _stretch(problem):
        alpha = choose_rate("good", rounder, method, evidence.log.theta[0], steps or evidence.log.steps).alpha
        yield _Change(Finding("try-scaling", {"alpha": alpha}), rounder, replace(method, alpha=alpha))


def _stretch(problem: Problem) -> float:
    """The condition number of the features, leaving out any direction in which they repeat each other."""
    singular = np.linalg.svd(problem.factors.a, compute_uv=False)
    return float((singular[0] / singular[-1]) ** 2)
