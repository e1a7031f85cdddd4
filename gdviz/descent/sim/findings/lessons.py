"""What a fitted model shows besides its descent: how it does on held-out rows, and what its penalty has done."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gdviz.descent.sim.findings.ending import classification, explained, largest_share
from gdviz.descent.sim.findings.finding import Evidence, Finding
from gdviz.descent.sim.log import last_part
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.sim.objectives.problem import Problem

_RISE = 1.1  # A test cost has risen once it is this many times its lowest.
_GAP = 1.2  # It is worse than the training cost once it is this many times that.
_FALL = 0.95  # A training cost has fallen once it is this share of what it was.
_WIDE_GAP = 2  # A model may have overfitted if its test cost is this many times its training cost.
_ROWS_PER_PARAMETER = 10  # With more, a wide gap is likelier to come from an odd row than from overfitting.


def overfitting(evidence: Evidence) -> Iterator[Finding]:
    """From the iteration at which the test cost is plainly on its way up, if it is."""
    if (best := best_stop(evidence)) is None:
        return
    test = evidence.log.measures["test_cost"]
    low = np.flatnonzero(test <= (1 + _RISE) / 2 * test[best])
    since, arrived = evidence.at(min(low[-1] + 1, len(test) - 1)), evidence.diagnosis.arrived_at
    if arrived is None or since < arrived:
        yield Finding("overfits", {evidence.unit: evidence.at(best)}, since, "overfits")


def best_stop(evidence: Evidence) -> int | None:
    """The row with the lowest test cost, if the run then got better on its own rows and worse on the others."""
    log, model = evidence.log, evidence.model
    if evidence.test_cost is None or evidence.diagnosis.verdict == "diverged" or evidence.is_solved:
        return None
    test = log.measures["test_cost"]
    best, late = int(np.nanargmin(test)), last_part(test[np.isfinite(test)], 10).min()
    before, after = log.cost[[best, -1]] if model is None else model.objective.fit_cost(log.theta[[best, -1]])
    is_flexible = model is None or _is_flexible(model)
    has_risen = late > _RISE * test[best] and late > _GAP * after
    # A swing or a batch can pass a low test cost by chance, so the run must have been low for a while.
    at = log.iteration - log.iteration[0]
    was_low = np.nanmax(test[abs(at - at[best]) <= at[best] / 4]) < late
    return best if best and is_flexible and has_risen and was_low and after < _FALL * before else None


def _is_flexible(model: Model) -> bool:
    return model.objective.size > 3 and _ROWS_PER_PARAMETER * model.objective.size > model.objective.rows


def lessons(evidence: Evidence) -> Iterator[Finding]:
    if evidence.diagnosis.verdict == "diverged":
        return
    if model := evidence.model:
        ends_on_accuracy = evidence.diagnosis.behaviour == "unknown"
        if model.loss.scores_each_class and not ends_on_accuracy and not model.held_out:
            yield replace(classification(evidence, model), moment="accuracy")
        yield from _of_the_weights(evidence, model)
    end, last = evidence.at(-1), evidence.test_cost
    if last is None:
        yield from _interpolation(evidence)
    elif (best := best_stop(evidence)) is not None:
        numbers = {evidence.unit: evidence.at(best), "best": evidence.log.measures["test_cost"][best], "last": last}
        yield Finding("stop-early", numbers, end, "test")
    elif model is None:
        yield Finding("tested-log", {"train": evidence.log.cost[-1], "test": last}, end, "test")
    else:
        yield from _on_held_out_rows(evidence, model, last)


def _interpolation(evidence: Evidence) -> Iterator[Finding]:
    model = evidence.model
    if model is None or model.objective.penalty or evidence.diagnosis.verdict != "converged":
        return
    if model.rank == model.rows > 2:
        numbers = {"count": model.rows, "parameters": model.objective.size}
        yield Finding("interpolates", numbers, evidence.at(-1), "interpolates")


def _on_held_out_rows(evidence: Evidence, model: Model, test: float) -> Iterator[Finding]:
    if model.held_out is None:  # The test cost is a log's own, on rows that we do not have.
        return
    theta, end = evidence.log.theta[-1], evidence.at(-1)
    train = float(model.objective.fit_cost(theta))
    is_overfit = test > _WIDE_GAP * train and test > 1e-9 * evidence.log.cost[0] and _is_flexible(model)
    # A model that misses its own rows too has not overfitted.
    is_overfit = is_overfit and explained(model, theta) > 0.5
    count = len(model.held_out.y)
    if model.classes and not is_overfit:
        accuracy = model.accuracy(theta, model.held_out) or 0.0
        numbers = {"count": count, "accuracy": accuracy, "chance_accuracy": largest_share(model.held_out.y)}
        yield Finding("tested-classes", numbers, end, "test")
        return
    if is_overfit:
        name = "overfitted"
    elif _GAP * test < train:
        name = "tested-lucky"
    else:
        name = "tested"
    yield Finding(name, {"count": count, "train": train, "test": test}, end, "test")


def _of_the_weights(evidence: Evidence, model: Model) -> Iterator[Finding]:
    problem, end = model.objective, evidence.at(-1)
    if problem.penalty is None:
        return
    is_weight = problem.hypothesis.is_weight
    weights = evidence.log.theta[-1][is_weight]
    if problem.has_corners and (zeros := int(np.sum(weights == 0))):
        yield Finding("zeros", {"count": zeros, "of": len(weights)}, end, "penalty")
        return
    # With fewer independent rows than terms, there is no one fit without the penalty to compare with.
    if evidence.diagnosis.verdict != "converged" or model.rank < len(model.terms):
        return
    free = Problem(problem.hypothesis, problem.loss, problem.fitted).minima
    order = 1 if problem.has_corners else 2
    if len(free):
        held, loose = (float(np.linalg.norm(each, order)) for each in (weights, free[0][is_weight]))
        # A run is only within 1% of its minimum, so a smaller difference proves nothing.
        if held < 0.95 * loose:
            name = "shrunk-sum" if problem.has_corners else "shrunk"
            yield Finding(name, {"held": held, "free": loose}, end, "penalty", reveals_optimum=True)
