"""The topics about other models. Each is judged on held-out rows, or by what its run is found to show."""

import math
from functools import lru_cache

import numpy as np

from gdviz.config.starter import ClipKeys, FallsFlat
from gdviz.descent.sim.findings.ending import largest_share
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.sim.rounding import rounded
from gdviz.descent.starter.columns import class_columns
from gdviz.descent.starter.task import Task, class_tasks, model_of
from gdviz.descent.study.race import Race

_HELD_OUT = 0.3
_FEWEST_ROWS = 20  # to hold some out
_CLEAR_GAIN = 0.85  # A better model's test cost is at most this share of the other's.
_USEFUL = 0.95  # An input is worth adding if it leaves at most this share of the variance that was left.
_MOST_INPUTS_SHOWN = 4
_MOST_ROWS_TO_OVERFIT = 600
_TRIED_WITH_A_LINE = ((30, 9), (20, 9), (30, 12), (20, 12), (15, 9), (15, 6))  # rows fitted, and degree
_TRIED_WITH_CLASSES = ((40, 6), (25, 6))
_MOST_ROWS_TO_TRAIN = 5000
_FEWEST_ROWS_TO_TRAIN = 60


def _fits(task: Task, name: str, test: float = _HELD_OUT, **keys: object) -> ClipKeys:
    """A race that is about the fits, and not about the way there."""
    if task.rows < _FEWEST_ROWS:
        raise FallsFlat(task.draft.say("few-rows", rows=task.rows))
    clip = {"name": name, "scene": "race", **keys, "test": test, "panels": ["fit"]}
    if task.has_classes:
        iterations = 200 if task.rows > _MOST_ROWS_TO_TRAIN else 1000
        return clip | {"optimizer": "adam", "alpha": 0.1, "iterations": iterations}
    return clip | {"optimizer": "normal-equation", "hide": ["residuals"]}


def _test_costs(race: Race) -> list[float]:
    return [run.evidence.test_cost or math.inf for run in race.runs]


def _cost_of_guessing(model: Model) -> float:
    """The test cost of the best answer that ignores the inputs. A winner that costs more has learnt nothing."""
    assert model.held_out is not None
    if not model.classes:
        return float(model.held_out.y.var()) / 2
    shares = np.unique(model.held_out.y, return_counts=True)[1] / len(model.held_out.y)
    return float(-shares @ np.log(shares))


def _gains(race: Race) -> bool:
    """Whether the second run is clearly better on unseen rows than the first, and the clip will say so."""
    simple, rich = _test_costs(race)
    return rich <= _CLEAR_GAIN * simple and [finding.name for finding in race.findings.ending] == ["test-wins"]


def _shows_overfitting(race: Race) -> bool:
    return any(finding.name == "overfits" for finding in race.findings.ending)


def features(task: Task) -> list[ClipKeys]:
    draft, choices = task.draft, _richer_inputs(task)
    if not choices and len(task.inputs) <= len(task.x):
        raise FallsFlat(draft.say("features-none"))
    for x in choices:
        simple, rich = _test_costs(task.race(_fits(task, "trial", runs=[{}, {"x": task.typed(x)}])))
        clip: ClipKeys = {"name": "features", "title": draft.say("features"), "x": task.typed(x)}
        if rich <= _CLEAR_GAIN * simple and (run := task.run(clip)).diagnosis.verdict == "converged":
            if model_of(run).rows == task.rows:  # Costs on different rows cannot be compared.
                clip["script"] = [{"at": "end", "text": draft.say("features-gain", before=task.good.log.cost[-1])}]
            return [task.wording(len(x)).card("features"), clip]
    raise FallsFlat(draft.say("features-flat"))


def _richer_inputs(task: Task) -> list[list[str]]:
    """x with the measurements that add to it, and then x with a category, which gives each level a line."""
    x, left = list(task.x), task.left
    for name, then_left in list(task.inputs.items())[len(x) : _MOST_INPUTS_SHOWN]:
        if then_left > _USEFUL * left:
            break
        x, left = [*x, name], then_left
    choices = [x] if len(x) > len(task.x) else []
    if not task.has_classes and task.rows >= _FEWEST_ROWS:
        categories = [name for name in class_columns(task.draft.table) if name not in (*task.x, task.y)]
        choices += [[*task.x, name] for name in categories[:_MOST_INPUTS_SHOWN]]
    return choices


def curve(task: Task) -> list[ClipKeys]:
    for degree in (3,) if task.has_classes else (2, 3, 5):
        clip = _fits(task, "curve", degree=[1, degree])
        if _gains(task.race(clip)):
            return [task.wording(degree).card("curve"), clip]
    raise FallsFlat(task.draft.say("curve-flat"))


@lru_cache(maxsize=1)
def _overfitted(task: Task) -> ClipKeys | None:
    """The mildest race of degrees in which the closest fit loses on unseen rows."""
    if task.rows > _MOST_ROWS_TO_OVERFIT:
        return None
    # A curve that overfits many rows does so only at their edges, so most rows are held out.
    for fitted, degree in _TRIED_WITH_CLASSES if task.has_classes else _TRIED_WITH_A_LINE:
        test = max(round(1 - fitted / task.rows, 2), _HELD_OUT)
        if task.rows * (1 - test) < 1.4 * (degree * len(task.x) + 1):
            continue
        clip = _fits(task, "overfitting", test, degree=[1, 3, degree])
        race = task.race(clip)
        *milder, wild = _test_costs(race)
        # With too few different values of x, many curves fit equally well, and the one drawn would be arbitrary.
        is_telling = wild > 2 * min(milder) and not model_of(race.runs[-1]).collinear
        if _shows_overfitting(race) and is_telling and min(milder) < _cost_of_guessing(model_of(race.runs[0])):
            return clip
    return None


def overfitting(task: Task) -> list[ClipKeys]:
    draft = task.draft
    if (clip := _overfitted(task)) is None:
        raise FallsFlat(draft.say("overfitting-many" if task.rows > _MOST_ROWS_TO_OVERFIT else "overfitting-flat"))
    card = draft.card("overfitting", rows=model_of(task.race(clip).runs[0]).rows)
    return [card, clip | {"script": [draft.question("overfitting")]}]


def ridge(task: Task) -> list[ClipKeys]:
    """The overfitted model again: with no penalty, with the one that does best on unseen rows, and with too much."""
    if overfitted := _overfitted(task):
        clip: ClipKeys = overfitted | {"name": "ridge", "degree": overfitted["degree"][-1]}
        strengths = [0.1, 1, 10] if task.has_classes else [0.01, 0.1, 1, 10]
        costs = _test_costs(task.race(clip | {"lambda": strengths}))
        best = strengths[costs.index(min(costs))]
        clip["lambda"] = [0, best, max(100 * best, 100)]
        race = task.race(clip)
        if race.standing[0] == 1 and _shows_overfitting(race):
            return [task.wording(clip["degree"]).card("ridge"), clip]
    raise FallsFlat(task.draft.say("ridge-flat"))


def lasso(task: Task) -> list[ClipKeys]:
    """A penalty that drops some inputs, keeps several, and costs little of the fit."""
    draft, x = task.draft, list(task.inputs)
    if len(x) < 4 or task.rows < _FEWEST_ROWS or task.loss == "softmax":
        raise FallsFlat(draft.say("lasso-few"))
    clip: ClipKeys = {"name": "lasso", "title": draft.say("lasso"), "x": task.typed(x), "penalty": "lasso"}
    model = model_of(task.run(clip | {"lambda": 0, "iterations": 1, "alpha": 0.001}))
    problem = model.objective
    # From this strength on, every weight is zero.
    strongest = problem.rows * float(abs(problem.gradient(problem.start)[1:]).max())
    without_inputs = float(problem.fit_cost(problem.start)) if task.has_classes else float(model.y.var()) / 2
    for share in (0.2, 0.1, 0.05):
        clip["lambda"] = rounded(share * strongest, 1)
        run = task.run(clip)
        kept = int((run.log.theta[-1, 1:] != 0).sum())
        is_useful = problem.fit_cost(run.log.theta[-1]) < _CLEAR_GAIN * without_inputs
        if run.diagnosis.verdict == "converged" and 2 <= kept < len(x) and is_useful:
            return [task.wording(len(x)).card("lasso"), clip]
    raise FallsFlat(draft.say("lasso-flat"))


def network(task: Task) -> list[ClipKeys]:
    draft = task.draft
    if not _FEWEST_ROWS_TO_TRAIN <= task.rows <= _MOST_ROWS_TO_TRAIN:
        size = "few" if task.rows < _FEWEST_ROWS_TO_TRAIN else "many"
        raise FallsFlat(draft.say(f"network-{size}", rows=draft.phrases.numbers.count(task.rows)))
    clip = {"name": "network", "title": draft.say("network"), "hidden": [4], "test": _HELD_OUT}
    clip |= {"optimizer": "adam", "iterations": 1000}
    line = _test_costs(task.race(_fits(task, "trial", degree=[1])))[0]
    run = task.run(clip)
    is_sound = run.diagnosis.verdict != "diverged" and all(
        finding.name not in ("stop-early", "overfitted") for finding in run.findings.lessons
    )
    if not is_sound or (run.evidence.test_cost or math.inf) > _CLEAR_GAIN * line:
        raise FallsFlat(draft.say("network-flat"))
    script = [{"at": "test", "text": draft.say("network-gain", before=line)}]
    return [draft.card("network"), clip | {"script": script}]


def classes(task: Task) -> list[ClipKeys]:
    """A classifier that gets right at least a quarter of what guessing the largest class gets wrong."""
    draft = task.draft
    for other in class_tasks(draft)[:3]:
        clip = {"name": "classes", "title": draft.say(f"title-{other.loss}"), **other.keys}
        del clip["scale"]
        if other.rows >= _FEWEST_ROWS_TO_TRAIN:  # so that the clip ends on its accuracy
            clip["test"] = _HELD_OUT
        model = other.model
        wrong = 1 - (model.accuracy(other.good.log.theta[-1]) or 0)
        if wrong <= 0.75 * (1 - largest_share(model.y)):
            return [other.wording().card(f"cost-{other.loss}") | {"name": "classes-card"}, clip]
    raise FallsFlat(draft.say("classes-flat"))
