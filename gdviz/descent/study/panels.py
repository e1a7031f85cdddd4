"""Whether the panels that a clip asks for can show its runs. Found here, so that no fault waits for drawing."""

from collections.abc import Sequence

from gdviz.core.errors import InputError
from gdviz.descent.panels import PANELS
from gdviz.descent.settings import DescentSettings
from gdviz.descent.study.run import Run, first_subscript


def check_panels(settings: DescentSettings, runs: Sequence[Run]) -> None:
    names = dict.fromkeys(name for column in settings.panels or () for name in column)
    if faults := [f"the `{name}` panel needs {need}" for name in names if (need := PANELS[name].lacks(runs))]:
        raise InputError(f"Change `panels` for the clip {settings.name!r}: {'; '.join(faults)}.", "panels")
    if settings.pair and (not names or any(PANELS[name].uses_pair for name in names)):
        for run in runs:
            first = first_subscript(run)
            last = first + run.log.theta.shape[1] - 1
            if not all(first <= index <= last for index in settings.pair):
                has = f"parameters {first} to {last}" if last > first else "only one parameter"
                raise InputError(f"`pair` takes two parameters, and this clip has {has}.", "pair")
