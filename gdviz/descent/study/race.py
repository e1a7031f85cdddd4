"""The numbers of a `race`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PureWindowsPath
from textwrap import indent
from typing import Any

from gdviz.config.inputs import Inputs
from gdviz.config.study import Coding, Study
from gdviz.core.errors import InputError
from gdviz.descent.settings import DescentSettings, RaceSettings
from gdviz.descent.sim.findings.ending import ending
from gdviz.descent.sim.findings.race import RaceFindings, counts_rows, find_in_race, rows_seen
from gdviz.descent.sim.forecast import affordable
from gdviz.descent.study.differences import differences
from gdviz.descent.study.log_file import write_log
from gdviz.descent.study.panels import check_panels
from gdviz.descent.study.report import describe, findings_as_json
from gdviz.descent.study.run import Run
from gdviz.descent.study.single import run_from, run_of
from gdviz.descent.study.wording import printed

_ORDERS = {
    "steps": "by the steps that each needs to arrive",
    "rows": "by the rows that each sees before it arrives",
    "cost": "lowest cost first",
    "test_cost": "lowest test cost first",
    None: "not ranked",
}


@dataclass(frozen=True, eq=False)
class Race(Study):
    settings: RaceSettings
    runs: tuple[Run, ...]
    notes: tuple[str, ...]

    @cached_property
    def findings(self) -> RaceFindings:
        return find_in_race([run.evidence for run in self.runs])

    @cached_property
    def differences(self) -> dict[str, list[Any]]:
        return differences(self.runs)

    @property
    def standing(self) -> tuple[int, ...]:
        """Indices into `runs`, best first if they can be ranked."""
        return self.findings.standing

    def coding(self) -> Coding:
        codings = [run.coding() for run in self.runs]
        return Coding(
            {column: unit for each in codings for column, unit in each.units.items()},
            {column: level for each in codings for column, level in each.indicators.items()},
        )

    def summary(self) -> dict[str, Any]:
        runs = [run.numbers() | {"name": name} for run, name in zip(self.runs, self._names(), strict=True)]
        return {
            "name": self.settings.name,
            "scene": self.settings.scene,
            "rows": runs[0]["rows"],
            "rows_dropped": runs[0]["rows_dropped"],
            "runs": runs,
            "standing": [runs[index]["name"] for index in self.standing],
            "ranked_by": self.findings.ranked_by,
            "findings": findings_as_json([*self.findings.events, *self.findings.ending], self._names()),
        }

    def report(self) -> str:
        runs, findings = self.summary()["runs"], self.findings
        lines = [f"{self.settings.name}: a race, {_ORDERS[findings.ranked_by]}"]
        lines.append("  " + " ".join(printed(finding, self._names()) for finding in findings.ending))
        for place, index in enumerate(self.standing, 1):
            mark = f"{place}." if findings.ranked_by else "-"
            text = describe(runs[index], self.coding(), [ending(self.runs[index].evidence, None)])
            lines.append(indent(f"{mark} {text}", "  "))
        return "\n".join(lines)

    def tables(self) -> dict[str, str]:
        return {f".{number}.log.csv": write_log(run.log) for number, run in enumerate(self.runs, 1)}

    def table_labels(self) -> dict[str, str]:
        return {f".{number}.log.csv": name for number, name in enumerate(self._names(), 1)}

    def _names(self) -> list[str]:
        """A run's label, or else the keys in which the runs differ."""
        names = []
        for index, run in enumerate(self.runs):
            own = {key: values[index] for key, values in self.differences.items() if values[index] is not None}
            keys = ", ".join(f"{key} {_typed(value)}" for key, value in own.items())
            names.append(run.settings.label or keys or f"run {index + 1}")
        return names


def _typed(value: Any) -> str:
    is_words = isinstance(value, tuple) and all(isinstance(each, str) for each in value)
    return " + ".join(value) if is_words else str(value)


def race_study(settings: RaceSettings, inputs: Inputs) -> Race:
    if not settings.runs:
        raise InputError("A race needs `runs`: a list with the keys in which each run differs.", "runs")
    runs = [run_from(each, inputs, len(settings.runs)) for each in _labelled(settings.runs)]
    if runs[0].objective is None and len({run.log.theta.shape[1] for run in runs}) > 1:
        counts = ", ".join(f"{run.settings.log} has {run.log.theta.shape[1]}" for run in runs)
        raise InputError(f"The logs of a race need the same number of parameters: {counts}.", "runs")
    check_panels(settings, runs)
    notes = tuple(dict.fromkeys(note for run in runs for note in run.notes))
    return Race(settings, tuple(map(_lengthened, runs, _common_lengths(runs))), notes)


def _labelled(runs: Sequence[DescentSettings]) -> Sequence[DescentSettings]:
    """Different logs go by their files' names, and by their folders' if need be. A whole path stays off the slide."""
    if len({run.log for run in runs}) == 1:
        return runs
    paths = {run.log: PureWindowsPath(run.log) for run in runs if run.log}
    names = {log: path.stem for log, path in paths.items()}
    # Lightning's logs are all NAME/version_0/metrics.csv, so it can take several folders to tell them apart.
    for depth in range(2, 5):
        if len(set(names.values())) < len(names):
            names = {log: "/".join(path.relative_to(path.anchor).parts[-depth:]) for log, path in paths.items()}
    return [run.changed(label=names[run.log].replace("$", r"\$")) if run.log and not run.label else run for run in runs]


def _open_ended(run: Run) -> bool:
    """Whether the config leaves its length to gdviz."""
    return run.settings.iterations is None and run.settings.epochs is None and run.settings.log is None


def _common_lengths(runs: Sequence[Run]) -> list[int]:
    """For each run, the steps that take it as far on the race's clock as the longest whose length was left open."""
    free = [run for run in runs if _open_ended(run)]
    if not counts_rows([run.evidence for run in runs]):
        return [max((run.log.steps for run in free), default=0)] * len(runs)
    rows = max((rows_seen(run.evidence, run.log.steps) for run in free), default=0)
    batchings = [run.method.batches(run.objective.rows) for run in runs if run.method and run.objective]
    return [math.ceil(rows / batches.rows * batches.per_epoch) for batches in batchings]


def _lengthened(run: Run, length: int) -> Run:
    """A run whose length was left to gdviz lasts as long as the longest, so that none stops for no reason."""
    settings, method, objective = run.settings, run.method, run.objective
    if not (_open_ended(run) and method and objective and run.alpha):
        return run
    steps = min(length, affordable(objective, method))
    if run.stopped or steps <= run.log.steps:
        return run
    # Only `slow` depends on the length: it has to stay unfinished.
    alpha = "slow" if settings.alpha == "slow" else run.alpha
    longer = run_of(settings.changed(iterations=steps, alpha=alpha), run.setup)
    if longer.diagnosis.behaviour == "diverges" and settings.alpha in (None, "good"):
        longer = run_of(settings.changed(iterations=steps), run.setup)
    return replace(longer, settings=settings, notes=run.notes)
