"""What a race shows. Runs are ranked only by something that means the same for all of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from gdviz.descent.sim.findings.finding import Evidence, Finding
from gdviz.descent.sim.findings.remedies import safe_rate
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.sim.target import is_deeper, length

Measure = Literal["steps", "rows", "cost", "test_cost"]
"""What ranks the runs: the steps or the rows that each needs to arrive, or the cost or test cost at which it ends."""

_MOST_BLOW_UPS = 2
_ROUNDER = 3  # A bowl is plainly rounder if its condition number is this many times smaller.
_SAME_COST, _SAME_TEST_COST = 0.001, 0.02  # Costs that differ by a smaller share than this are a tie.
_WORSE = 1.2  # The closest fit has overfitted if its test cost is this many times the best.


@dataclass(frozen=True)
class RaceFindings:
    ranked_by: Measure | None
    """None where no ranking would mean anything."""
    standing: tuple[int, ...]
    """The runs' indices, best first, or in their given order if they are not ranked. Those that diverged are last."""
    events: tuple[Finding, ...]
    """Each begins at an iteration of the run that it speaks of."""
    ending: tuple[Finding, ...]
    """The result, and anything that qualifies it."""


@np.errstate(all="ignore")
def find_in_race(runs: Sequence[Evidence]) -> RaceFindings:
    events = list(_blow_ups(runs))[:_MOST_BLOW_UPS]
    alive = [index for index, run in enumerate(runs) if run.diagnosis.verdict != "diverged"]
    measure, order, ending = _judged(runs, alive)
    if measure in ("steps", "rows") and (first := _first_to_arrive(runs, order)) is not None:
        events += _visits(runs, first, measure)
    lost = (index for index in range(len(runs)) if index not in alive)
    return RaceFindings(measure, (*order, *lost), tuple(events), tuple(ending))


def counts_rows(runs: Sequence[Evidence]) -> bool:
    """Whether a step of one run sees more rows than a step of another, so that steps are no fair clock."""
    if not all(run.method and run.model for run in runs):
        return False
    return len({rows_seen(run, 1) for run in runs}) > 1 and any(run.is_noisy for run in runs)


def rows_seen(run: Evidence, iteration: int) -> int:
    assert run.method is not None and run.objective is not None
    return int(run.method.batches(run.objective.rows).rows_seen(np.array(iteration)))


def _judged(runs: Sequence[Evidence], alive: list[int]) -> tuple[Measure | None, list[int], list[Finding]]:
    models = [model for index in alive if (model := runs[index].model)]
    if not alive:
        is_the_rate = all(run.diagnosis.behaviour == "diverges" and safe_rate(run) for run in runs)
        return None, [], [Finding("all-diverge" if is_the_rate else "all-stop")]
    if not all(_has_same_task(models[0], model) for model in models):
        return None, alive, [Finding("unlike")]
    is_one_model = len(set(map(_kind, models))) <= 1
    has_minima = all(runs[index].diagnosis.target for index in alive)
    if all(runs[index].test_cost is not None for index in alive) and not (is_one_model and has_minima):
        return _by_test_cost(runs, alive)
    if not is_one_model:
        return None, alive, [_closest_fit(runs, alive)]
    if not has_minima:
        order = sorted(alive, key=lambda index: runs[index].log.cost[-1])
        return "cost", order, [_lowest("lowest", runs, order)]
    if not models and len(alive) > 1 and not _have_one_minimum([runs[index] for index in alive]):
        return _by_depth(runs, alive)
    return _by_arrival(runs, alive)


def _has_same_task(one: Model, other: Model) -> bool:
    """Whether their costs measure the same thing on the same rows."""
    if (one.loss.name, one.loss.tuning, one.y_name) != (other.loss.name, other.loss.tuning, other.y_name):
        return False
    return np.array_equal(one.y, other.y)


def _kind(model: Model) -> tuple[object, ...]:
    """What decides a model's best fit. Scaling does not, unless a penalty measures the scaled weights."""
    problem, network = model.objective, model.network
    # Two runs may give one name to different features, so the values count and the names do not.
    inputs = frozenset(column.tobytes() for column in model.inputs.T)
    penalty = problem.penalty and (problem.penalty.name, problem.strength, model.scale)
    return inputs, len(model.terms), model.intercept, penalty, network and (network.hidden, network.activation.name)


def _fit_cost(run: Evidence) -> float:
    return float(run.model.objective.fit_cost(run.log.theta[-1]) if run.model else run.log.cost[-1])


def _is_tie(one: float, other: float, share: float) -> bool:
    return abs(one - other) <= share * max(abs(one), abs(other))


def _by_test_cost(runs: Sequence[Evidence], alive: list[int]) -> tuple[Measure, list[int], list[Finding]]:
    costs = {index: runs[index].test_cost or 0.0 for index in alive}
    order = sorted(alive, key=costs.__getitem__)
    best, closest = order[0], min(alive, key=lambda index: _fit_cost(runs[index]))
    if len(order) > 1 and _is_tie(costs[best], costs[order[1]], _SAME_TEST_COST):
        ending = [Finding("test-tie", {"cost": costs[best]}, runs={"run": best, "other": order[1]})]
    else:
        ending = [Finding("test-wins", {"cost": costs[best]}, runs={"run": best})]
    is_closer = not _is_tie(_fit_cost(runs[closest]), _fit_cost(runs[best]), _SAME_COST)
    if runs[best].diagnosis.target and runs[best].diagnosis.arrived_at is None:
        ending.append(Finding("test-unfinished", runs={"run": best}))
    elif is_closer and costs[closest] > _WORSE * costs[best]:
        ending.append(Finding("overfits", {"cost": costs[closest]}, runs={"run": closest}))
    elif ending[0].name == "test-wins" and len(order) > 1 and _may_be_chance(runs[best], runs[order[1]]):
        ending.append(Finding("test-close", runs={"run": best, "other": order[1]}))
    return "test_cost", order, ending


def _may_be_chance(best: Evidence, second: Evidence) -> bool:
    """Whether the gap between two test costs is under two standard errors of their row-by-row difference."""
    losses = [
        model.loss.values(model.score(run.log.theta[-1], model.held_out.inputs), model.held_out.y)
        for run in (best, second)
        if (model := run.model) and model.held_out
    ]
    if len(losses) < 2:
        return False
    gaps = losses[1] - losses[0]
    return len(gaps) < 2 or bool(gaps.mean() < 2 * gaps.std(ddof=1) / np.sqrt(len(gaps)))


def _closest_fit(runs: Sequence[Evidence], alive: list[int]) -> Finding:
    best, second = sorted(alive, key=lambda index: _fit_cost(runs[index]))[:2]
    if _is_tie(_fit_cost(runs[best]), _fit_cost(runs[second]), _SAME_COST):
        return Finding("untested")
    return Finding("fits-best", runs={"run": best})


def _lowest(name: str, runs: Sequence[Evidence], order: list[int]) -> Finding:
    costs = [float(runs[index].log.cost[-1]) for index in order[:2]]
    if len(costs) > 1 and _is_tie(costs[0], costs[1], _SAME_COST):
        return Finding(name + "-tie", runs={"run": order[0], "other": order[1]})
    return Finding(name, runs={"run": order[0]})


def _have_one_minimum(runs: Sequence[Evidence]) -> bool:
    points = np.array([run.diagnosis.minimum for run in runs])
    way = max(float(length(run.log.theta[0] - point)) for run, point in zip(runs, points, strict=True))
    return bool(length(points - points[0]).max() <= 1e-3 * way)


def _by_depth(runs: Sequence[Evidence], alive: list[int]) -> tuple[Measure | None, list[int], list[Finding]]:
    """Runs that head for different minima of a function."""
    depths = {index: runs[index].diagnosis.best_cost or 0.0 for index in alive}
    lowest = min(depths.values())
    higher = [index for index in alive if is_deeper(lowest, than=depths[index])]
    if not higher:
        return None, alive, [Finding("own-minima", reveals_optimum=True)]
    order = sorted(alive, key=lambda index: runs[index].log.cost[-1])
    best = order[0]
    trapped = [index for index in higher if runs[index].diagnosis.verdict == "converged"]
    trapped = [index for index in trapped if best not in higher and runs[best].log.cost[-1] < depths[index]]
    if not trapped:
        return "cost", order, [_lowest("apart", runs, order)]
    numbers = {"cost": runs[trapped[0]].log.cost[-1], "lower": runs[best].log.cost[-1]}
    return "cost", order, [Finding("trapped", numbers, runs={"run": trapped[0], "other": best}, reveals_optimum=True)]


def _effort(run: Evidence, measure: Measure) -> int | None:
    """The steps or the rows that it needed to arrive, if it did."""
    at = run.diagnosis.arrived_at
    return rows_seen(run, at) if at is not None and measure == "rows" else at


def _by_arrival(runs: Sequence[Evidence], alive: list[int]) -> tuple[Measure, list[int], list[Finding]]:
    measure: Measure = "rows" if counts_rows(runs) else "steps"

    def rank(index: int) -> tuple[bool, float, float]:
        run, effort = runs[index], _effort(runs[index], measure)
        return not run.is_solved, np.inf if effort is None else effort, run.log.cost[-1]

    order = sorted(alive, key=rank)
    first = order[0]
    if runs[first].diagnosis.arrived_at is None:
        return measure, order, [_lowest("nobody", runs, order)]
    second = order[1] if len(order) > 1 else first
    ending = _qualified(_win(runs, order, measure), runs, first, second, measure)
    if _wins_by_scaling(runs[first], runs[second]):
        shapes = {"condition": runs[first].diagnosis.condition or 0, "worse": runs[second].diagnosis.condition or 0}
        ending.append(Finding("rounder", shapes, runs={"run": first, "other": second}))
    return measure, order, [replace(finding, reveals_optimum=True) for finding in ending]


def _win(runs: Sequence[Evidence], order: list[int], measure: Measure) -> Finding:
    """How the first run, which arrived, compares with the next."""
    first = order[0]
    if runs[first].is_solved:
        descent = _first_to_arrive(runs, order)
        if descent is None:
            return Finding("solved-alone", runs={"run": first})
        numbers = {"count": runs[descent].diagnosis.arrived_at or 0}
        return Finding("solved", numbers, runs={"run": first, "other": descent})
    unit = "-rows" if measure == "rows" else ""
    count = _effort(runs[first], measure) or 0
    later = _effort(runs[order[1]], measure) if len(order) > 1 else None
    if later is None:
        return Finding("only" + unit, {"count": count}, runs={"run": first})
    pair = {"run": first, "other": order[1]}
    if later == count:
        return Finding("tie" + unit, {"count": count}, runs=pair)
    return Finding("wins" + unit, {"count": count, "later": later}, runs=pair)


def _qualified(win: Finding, runs: Sequence[Evidence], first: int, second: int, measure: Measure) -> list[Finding]:
    """The win, or what is left of it if the first to arrive leaves, and is not back for good before the second is."""
    winner, rival_at = runs[first].diagnosis, runs[second].diagnosis.converged_at
    back_at = winner.converged_at
    if winner.left_at is None:
        return [win]
    if back_at is None:
        return [win, Finding("does-not-stay", runs={"run": first})]
    if not rival_at or back_at <= rival_at:
        return [win]
    if measure == "rows":
        return [win, Finding("stays-later", {"count": back_at}, runs={"run": first})]
    numbers = {"first": winner.arrived_at or 0, "count": back_at, "rival": rival_at}
    return [Finding("no-clear-winner", numbers, runs={"run": first, "other": second})]


def _wins_by_scaling(winner: Evidence, loser: Evidence) -> bool:
    """Whether the shape of the bowl explains the win, so that no choice of rate would have saved the loser."""
    won, lost = winner.diagnosis, loser.diagnosis
    if not (winner.model and loser.model and loser.method and winner.model.scale != loser.model.scale):
        return False
    limit = _limit_at_minimum(loser)
    if not (limit and _limit_at_minimum(winner) and won.condition and lost.condition and won.arrived_at):
        return False
    share_of_limit = loser.method.alpha / limit
    # Above this share of the limit, it is the overshooting that holds a run back, and not the flat floor.
    is_held_by_floor = share_of_limit <= lost.condition / (lost.condition + 1)
    needed = lost.arrived_at or loser.log.steps + (lost.remaining or 0)
    loses_at_any_rate = needed * share_of_limit > 1.5 * won.arrived_at
    return is_held_by_floor and loses_at_any_rate and lost.condition >= _ROUNDER * won.condition


def _limit_at_minimum(run: Evidence) -> float | None:
    """The largest constant rate at which a plain descent can come to rest. None for any other run."""
    if not (run.is_plain and run.method and run.objective and run.diagnosis.target) or run.method.decay:
        return None
    if run.diagnosis.alpha_limit:
        return run.diagnosis.alpha_limit
    hessian = run.objective.hessian(run.diagnosis.target.point) if run.diagnosis.condition else None
    return None if hessian is None else 2 / float(np.linalg.eigvalsh(hessian)[-1])


def _first_to_arrive(runs: Sequence[Evidence], order: list[int]) -> int | None:
    """Of the runs that take steps."""
    return next((i for i in order if not runs[i].is_solved and runs[i].diagnosis.arrived_at is not None), None)


def _visits(runs: Sequence[Evidence], index: int, measure: Measure) -> Iterator[Finding]:
    diagnosis, effort = runs[index].diagnosis, _effort(runs[index], measure)
    is_alone = [_effort(run, measure) for run in runs].count(effort) == 1
    if diagnosis.arrived_at and is_alone and not any(run.is_solved for run in runs):
        name = "arrives-rows" if measure == "rows" else "arrives"
        numbers = {"count": effort or 0, "at": diagnosis.arrived_at}
        yield Finding(name, numbers, diagnosis.arrived_at, "arrives", {"run": index}, reveals_optimum=True)
        if diagnosis.left_at is not None and not runs[index].is_noisy:
            numbers = {"count": diagnosis.left_at}
            yield Finding("leaves", numbers, diagnosis.left_at, "leaves", {"run": index}, reveals_optimum=True)


def _blow_ups(runs: Sequence[Evidence]) -> Iterator[Finding]:
    """Each from the step at which its cost is plainly above the start."""
    found = []
    for index, run in enumerate(runs):
        cost = run.log.cost
        above = np.flatnonzero(cost > cost[0] + abs(cost[0]))
        if run.diagnosis.behaviour == "diverges" and len(above):
            found.append((run.at(above[0]), index))
    for number, (since, index) in enumerate(sorted(found), 1):
        yield Finding("blows-up", {}, since, "diverges" if number == 1 else f"diverges-{number}", {"run": index})
