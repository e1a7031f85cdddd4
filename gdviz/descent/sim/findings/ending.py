"""How a run begins, and the one finding that says how it ends."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.sim.findings.course import DECAYED
from gdviz.descent.sim.findings.finding import Evidence, Finding
from gdviz.descent.sim.forecast import arrival
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.sim.rounding import rounded, rounded_down

_HOPELESS = 1_000_000  # steps
_FIRST_ROWS = 10  # of a log, which is about as many as a clip shows of a run that diverges


def opening(evidence: Evidence) -> Finding:
    method, model = evidence.method, evidence.model
    if method is None:
        return Finding("start-logged", moment="start")
    if evidence.is_solved:
        if model and model.objective.penalty:
            return Finding("solve-ridge", moment="start")
        return Finding("solve-collinear" if evidence.is_collinear else "solve", moment="start")
    if evidence.is_noisy:
        return Finding("start-batches", {"count": method.batch_size or 0}, moment="start")
    if method.optimizer.plain and evidence.objective and method.is_proximal(evidence.objective):
        return Finding("start-proximal", moment="start")
    return Finding(f"start-{method.optimizer.name}", moment="start")


def ending(evidence: Evidence, advice: Finding | None) -> Finding:
    """The `advice` is a change that helped, which proves what held the run back."""
    diagnosis = evidence.diagnosis
    if diagnosis.verdict == "diverged":
        found = _diverged(evidence)
    elif diagnosis.recovers_at is not None:
        found = Finding("rescued", {"count": diagnosis.recovers_at})
    elif diagnosis.target is None:
        found = _without_minimum(evidence)
    elif diagnosis.arrived_at is not None:
        found = replace(_arrived(evidence, diagnosis.arrived_at, advice), reveals_optimum=True)
    else:
        found = replace(_short_of_it(evidence, advice), reveals_optimum=True)
    return replace(found, since=found.since or evidence.at(-1))


def progress(evidence: Evidence) -> Finding:
    """The least that can be said, which is true of any run."""
    first, last = evidence.log.cost[[0, -1]].tolist()
    name = "ended" if evidence.method else "ended-log"
    return Finding(name, {evidence.unit: evidence.at(-1), "first": first, "last": last}, evidence.at(-1))


def _diverged(evidence: Evidence) -> Finding:
    diagnosis, cost = evidence.diagnosis, evidence.log.cost
    if diagnosis.behaviour != "diverges":
        return _without_minimum(evidence)
    if diagnosis.alpha_limit and diagnosis.growth:
        return Finding("diverged-limit", {"growth": diagnosis.growth, "limit": rounded_down(diagnosis.alpha_limit)})
    if evidence.method and _has_leapt(cost):
        return Finding("leapt")
    if cost[-1] > cost[0]:
        return Finding("diverged" if evidence.method else "diverged-log")
    if evidence.method and evidence.objective and (limit := evidence.method.limit(evidence.objective)):
        return Finding("will-diverge", {"limit": rounded_down(limit)})
    return progress(evidence)


def _has_leapt(cost: Floats) -> bool:
    """Whether the first step did harm that is never undone. A classifier's cost then creeps down, and does not grow."""
    falls = np.diff(cost[1:_FIRST_ROWS]) < 0
    return bool(len(falls) > 0 and falls.all() and cost[1:].min() > cost[0])


def _without_minimum(evidence: Evidence) -> Finding:
    behaviour, model = evidence.diagnosis.behaviour, evidence.model
    if behaviour == "separable" and model:
        landmark = model.objective.landmark
        if model.accuracy(evidence.log.theta[-1]) == 1:
            return Finding("separable")
        is_complete = landmark is not None and model.accuracy(landmark) == 1
        return Finding("separable-later" if is_complete else "separable-partly")
    if behaviour in ("saddle", "unbounded", "undefined") and evidence.method:
        return Finding(behaviour)
    if model and model.classes:
        return classification(evidence, model)
    if model and model.loss.is_squared and (share := explained(model, evidence.log.theta[-1])) > 0:
        return Finding("explains", {"count": evidence.at(-1), "share": share})
    return progress(evidence)


def classification(evidence: Evidence, model: Model) -> Finding:
    """An accuracy means little without that of always guessing the largest class."""
    accuracy, end = model.accuracy(evidence.log.theta[-1]) or 0.0, evidence.at(-1)
    return Finding("classifies", {"count": end, "accuracy": accuracy, "chance_accuracy": largest_share(model.y)}, end)


def explained(model: Model, theta: Floats) -> float:
    """The share of the cost of a model without inputs that θ has removed. For least squares this is R²."""
    if model.classes:
        shares = np.unique(model.y, return_counts=True)[1] / model.rows
        without_inputs = float(-shares @ np.log(shares))
    else:
        without_inputs = float(model.loss.values(np.full(model.rows, model.y.mean()), model.y).mean())
    return 1 - float(model.objective.fit_cost(theta)) / without_inputs if without_inputs else 0.0


def largest_share(classes: Floats) -> float:
    return float(np.bincount(classes.astype(np.intp)).max() / len(classes))


def _arrived(evidence: Evidence, at: int, advice: Finding | None) -> Finding:
    diagnosis = evidence.diagnosis
    if evidence.is_solved:
        return Finding("solved-collinear" if evidence.is_collinear else "solved")
    if diagnosis.behaviour == "at-minimum":
        return Finding("at-minimum")
    if diagnosis.converged_at is None:
        return Finding("hovers" if evidence.is_noisy else "strays", {"count": at})
    if diagnosis.is_local:
        name = "converged-local"
    elif diagnosis.left_at is not None:
        return Finding("returned", {"count": diagnosis.converged_at, "first": at}, diagnosis.converged_at)
    elif advice:
        name = "converged-slowly"
    elif evidence.is_collinear:
        name = "converged-collinear"
    else:
        name = "converged" if evidence.model else "converged-point"
    return Finding(name, {"count": diagnosis.converged_at}, diagnosis.converged_at)


def _short_of_it(evidence: Evidence, advice: Finding | None) -> Finding:
    diagnosis, method, steps = evidence.diagnosis, evidence.method, evidence.log.steps
    helped = advice.name if advice else None
    remaining = diagnosis.remaining
    if diagnosis.behaviour == "oscillates":
        return Finding("oscillates")
    if method and helped == "try-constant" and 1 + method.decay * steps >= DECAYED:
        return Finding("decayed", {"alpha": rounded(method.alpha / (1 + method.decay * steps))})
    if evidence.is_noisy and helped in ("try-decay", "try-smaller"):
        return Finding("wanders")
    if _is_too_thin(evidence):
        return Finding("too-thin")
    if remaining is None:
        return Finding("unfinished", {"count": steps})
    about = int(rounded(remaining))
    is_calm = diagnosis.behaviour == "crawls" or diagnosis.zigzag_until is not None
    return Finding("crawling" if is_calm and about > max(steps, 50) else "nearly", {"count": about})


def _is_too_thin(evidence: Evidence) -> bool:
    """Whether even a rate just under the limit, which is the fastest along the valley, would be hopeless."""
    diagnosis, method, objective = evidence.diagnosis, evidence.method, evidence.objective
    if not (method and objective and diagnosis.target and diagnosis.alpha_limit):
        return False
    needed = arrival(objective, replace(method, alpha=0.9999 * diagnosis.alpha_limit), evidence.log, diagnosis.target)
    return needed is None or needed > _HOPELESS
