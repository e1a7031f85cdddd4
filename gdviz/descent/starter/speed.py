"""The topics about reaching the same fit sooner. Each is kept only if its race shows a clear gain."""

import math

from gdviz.config.starter import ClipKeys, FallsFlat
from gdviz.descent.sim.findings.race import rows_seen
from gdviz.descent.starter.task import Task
from gdviz.descent.study.run import Run

_CLEAR_GAIN = 2  # times fewer steps or rows
_LONGEST_RACE = 2000  # steps
_NARROW_VALLEY, _ENDLESS_VALLEY = 20, 1000  # condition numbers
_FEWEST_ROWS = 100  # for batches


def _steps(run: Run) -> float:
    return math.inf if run.diagnosis.arrived_at is None else run.diagnosis.arrived_at


def _rows(run: Run) -> float:
    return rows_seen(run.evidence, run.diagnosis.arrived_at) if run.diagnosis.arrived_at else math.inf


def _check_arrives(task: Task) -> None:
    if not task.good.diagnosis.arrived_at:
        raise FallsFlat(task.draft.say("no-finish"))


def scaling(task: Task) -> list[ClipKeys]:
    _check_arrives(task)
    draft = task.draft
    if task.model.scale != "standard":
        raise FallsFlat(draft.say("scaling-off"))
    clip: ClipKeys = {"name": "scaling", "scene": "race", "runs": [{"scale": "none"}, {"scale": "standard"}]}
    raw, scaled = task.race(clip | {"iterations": _LONGEST_RACE}).runs
    if not _CLEAR_GAIN * _steps(scaled) < _steps(raw):
        raise FallsFlat(draft.say("scaling-flat"))
    if math.isinf(_steps(raw)):
        clip["iterations"] = _LONGEST_RACE
    return [draft.card("scaling"), clip | {"script": [draft.question("scaling")]}]


def optimizers(task: Task) -> list[ClipKeys]:
    """Momentum gains only in a narrow valley, so this looks for one that is not too long to cross."""
    _check_arrives(task)
    valleys: list[ClipKeys] = [{"scale": "none"}, {"scale": "minmax"}]
    for valley in valleys:
        condition = task.run(valley | {"alpha": 1e-30, "iterations": 1}).diagnosis.condition
        if not _NARROW_VALLEY <= (condition or 0) <= _ENDLESS_VALLEY:
            continue
        clip = {"name": "optimizers", "scene": "race", **valley, "optimizer": ["gd", "momentum", "adam"]}
        clip["arrange"] = "overlay"
        plain, *others = task.race(clip).runs
        if _CLEAR_GAIN * min(map(_steps, others)) <= _steps(plain) < math.inf and max(map(_steps, others)) < math.inf:
            return [task.draft.card("optimizers"), clip]
    raise FallsFlat(task.draft.say("optimizers-flat"))


def batches(task: Task) -> list[ClipKeys]:
    _check_arrives(task)
    draft, rows = task.draft, task.rows
    if rows < _FEWEST_ROWS:
        raise FallsFlat(draft.say("batches-few", rows=rows))
    for size in (8, 16, 32, 128, 512):
        if 5 * size > rows or 1000 * size < rows:
            continue
        # One rate for both, so that only the batch differs. The race ends soon after the full batch arrives.
        keys = {"alpha": task.good.alpha, "epochs": math.ceil(1.5 * _steps(task.good))}
        clip = {"name": "batches", "scene": "race", "batch_size": [size, rows], **keys}
        small, whole = map(_rows, task.race(clip).runs)
        if _CLEAR_GAIN * small <= whole < math.inf:
            return [draft.card("batches"), clip]
    raise FallsFlat(draft.say("batches-flat"))
