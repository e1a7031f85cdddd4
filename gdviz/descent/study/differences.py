"""The keys in which the runs of a race really differ. Its title and the runs' names come from them."""

from collections.abc import Sequence
from typing import Any

from gdviz.descent.sim.optimizers import OPTIMIZERS
from gdviz.descent.study.run import Run

ALL_ROWS = "all"
# The keys that a name leads with. Any other follows them.
_LEADING = ("optimizer", "alpha", "scale", "degree", "batch_size", "decay", "momentum", "start")
# These seldom are what a race is about, so they are named only if nothing else tells the runs apart.
_INCIDENTAL = ("iterations", "epochs", "seed", "predict")


def differences(runs: Sequence[Run]) -> dict[str, list[Any]]:
    """By key, each run's value. It is None for a run on which that key has no effect."""
    declared = runs[0].settings.declared()
    given = {name for run in runs for name in run.settings.given if name in declared and not declared[name].is_text}
    names = [*_LEADING, *(name for name in declared if name in given and name not in (*_LEADING, "log"))]
    found = {name: [_value(run, name) for run in runs] for name in names}
    found = {name: values for name, values in found.items() if _differ(name, values)}
    telling = {name: values for name, values in found.items() if name not in _INCIDENTAL}
    descriptions = {repr([values[index] for values in telling.values()]) for index in range(len(runs))}
    return telling if len(descriptions) == len(runs) else found


def _is_tuning(name: str) -> bool:
    return any(key.name == name for optimizer in OPTIMIZERS.values() for key in optimizer.keys)


def _value(run: Run, name: str) -> Any:
    method = run.method
    if _is_tuning(name):
        return method.optimizer.tuning.get(name) if method else None
    if name == "optimizer" and method is None:  # A log does not say how it was made.
        return None
    if name == "batch_size" and not run.evidence.is_noisy:
        return ALL_ROWS
    return run.settings.value(name)


def _differ(name: str, values: Sequence[Any]) -> bool:
    """That one optimiser has a key which another lacks is no further difference between them."""
    if _is_tuning(name) or name == "optimizer":
        values = [value for value in values if value is not None]
    return len(set(map(repr, values))) > 1
