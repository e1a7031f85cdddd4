"""The numbers of a `pca` clip."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from gdviz.config.inputs import Inputs
from gdviz.config.source import builtin_of, table_of
from gdviz.config.study import Coding, Study
from gdviz.core.arrays import Floats, Indices
from gdviz.core.errors import InputError
from gdviz.pca.report import report
from gdviz.pca.sample import NO_GROUP, Sample, find_all, sample_of
from gdviz.pca.settings import PcaSettings
from gdviz.pca.sim.components import Pca, pca
from gdviz.pca.sim.selection import Keep, keep, telling_variables
from gdviz.pca.sim.supplementary import correlations_of, scores_of
from gdviz.pca.views import VIEWS
from gdviz.tables import DataSet, Features, Table, listed, write_csv


@dataclass(frozen=True, eq=False)
class PcaStudy(Study):
    settings: PcaSettings
    sample: Sample
    units: Mapping[str, str]
    notes: tuple[str, ...]
    chosen: tuple[str, ...] = ()
    """The columns that `settings.variables` names."""

    @cached_property
    def pca(self) -> Pca:
        return self.solved(self.settings.standardize)

    def solved(self, standardize: bool) -> Pca:
        """The PCA with or without standardising, in the clip's convention and flips."""
        flip = [number for number in self.settings.flip if number <= len(self.variables)]
        return pca(self.values, standardize, self.settings.convention, flip)

    @cached_property
    def keep(self) -> Keep:
        return keep(self.pca, self.settings.threshold, self.settings.seed)

    @property
    def values(self) -> Floats:
        return self.sample.values

    @property
    def variables(self) -> tuple[str, ...]:
        return self.sample.variables

    @property
    def labels(self) -> tuple[str, ...] | None:
        return self.sample.labels

    @property
    def groups(self) -> tuple[str, ...] | None:
        return self.sample.groups

    @cached_property
    def members(self) -> dict[str, Indices]:
        """Each group's rows. Those whose group is missing have nothing in common, and are left out."""
        groups = np.array(self.groups or ())
        return {name: np.flatnonzero(groups == name) for name in dict.fromkeys(self.groups or ()) if name != NO_GROUP}

    @property
    def rows(self) -> int:
        return len(self.values)

    @property
    def rows_dropped(self) -> int:
        return self.sample.rows_dropped

    @property
    def row_names(self) -> list[str]:
        """Each row's label, or else its position in the table."""
        numbers = self.sample.row_numbers.tolist()
        return [label or str(number) for label, number in zip(self.labels or [""] * self.rows, numbers, strict=True)]

    @property
    def component_names(self) -> list[str]:
        return [f"PC{number}" for number in range(1, self.pca.components + 1)]

    @cached_property
    def supplementary_scores(self) -> Floats:
        return scores_of(self.pca, self.sample.supplementary.rows)

    @cached_property
    def supplementary_correlations(self) -> Floats:
        return correlations_of(self.pca, self.sample.supplementary.columns)

    def subset(self, count: int) -> "PcaStudy":
        """The PCA, on the same rows, of the `count` variables that the config names, or else of the most telling."""
        if len(self.chosen) == count:
            columns = [self.variables.index(name) for name in self.chosen]
        elif count < len(self.variables):
            columns = telling_variables(self.pca, count)
        else:
            return self
        values = self.values[:, columns]
        values.flags.writeable = False
        variables = tuple(self.variables[column] for column in columns)
        extra = replace(self.sample.supplementary, rows=self.sample.supplementary.rows[:, columns])
        sample = replace(self.sample, variables=variables, values=values, supplementary=extra, pixels=None)
        return replace(self, sample=sample, chosen=())

    def summary(self) -> dict[str, Any]:
        extra = self.sample.supplementary
        return {
            "name": self.settings.name,
            "scene": self.settings.scene,
            "rows": self.rows,
            "rows_dropped": self.rows_dropped,
            "rows_skipped": self.sample.rows_skipped,
            "variables": list(self.variables),
            "labels": None if self.labels is None else list(self.labels),
            "sdev": self.pca.sdev.tolist(),
            "proportion": self.pca.proportion.tolist(),
            "loadings": self.pca.loadings.tolist(),
            "scores": self.pca.scores.tolist(),
            "correlations": self.pca.variable_correlations.tolist(),
            "contributions": (100 * self.pca.contributions).tolist(),
            "cos2": self.pca.cos2.tolist(),
            "row_contributions": (100 * self.pca.row_contributions).tolist(),
            "row_cos2": self.pca.row_cos2.tolist(),
            "supplementary": {
                "rows": dict(zip(extra.labels, self.supplementary_scores.tolist(), strict=True)),
                "columns": dict(zip(extra.names, self.supplementary_correlations.tolist(), strict=True)),
            },
            "keep": {"kaiser": self.keep.kaiser, "cumulative": self.keep.cumulative, "parallel": self.keep.parallel},
        }

    def coding(self) -> Coding:
        return Coding(self.units)

    def row_tables(self) -> tuple[str, ...]:
        return (".scores.csv",)

    def report(self) -> str:
        return report(self)

    def tables(self) -> dict[str, str]:
        """The text of each CSV file, by the ending of its name."""
        sample, components = self.sample, self.component_names
        rows = sample.labels or sample.row_numbers.tolist()
        return {
            ".scores.csv": _csv([sample.label or "row", *components], rows, self.pca.scores),
            ".loadings.csv": _csv(["variable", *components], self.variables, self.pca.loadings),
        }


def pca_study(settings: PcaSettings, inputs: Inputs) -> PcaStudy:
    """Raises every fault that a view could find in the settings, so that none turns up halfway through a render."""
    asked = (*(settings.columns or ()), *settings.supplementary.get("columns", ()), settings.label, settings.group)
    table = table_of(settings, inputs, [column for column in asked if column not in settings.features])
    sample = sample_of(table, settings, builtin_of(settings, inputs) or DataSet("", ""))
    chosen = find_all(Features(settings.features, table), settings.variables or (), "variables")
    _check_view(settings, sample, chosen)
    _check_components(settings, sample)
    study = PcaStudy(settings, sample, table.units, (*table.omissions, *_notes(table, sample, settings)), chosen)
    VIEWS[settings.view].check(study)
    return study


def _check_view(settings: PcaSettings, sample: Sample, chosen: tuple[str, ...]) -> None:
    view, needed = settings.view, VIEWS[settings.view].components_needed
    if len(sample.variables) < needed:
        raise InputError(
            f"The {view} view needs {needed} columns, and there are only {listed(sample.variables)}.", "view"
        )
    if len(sample.values) <= needed:
        raise InputError(
            f"The {view} view needs at least {needed + 1} complete rows, and there are {len(sample.values)}.", "view"
        )
    for name in chosen:
        if name not in sample.variables:
            raise InputError(
                f"{name!r} is not among the PCA's columns ({listed(sample.variables)}). Add it to `columns`.",
                "variables",
            )
        if not np.ptp(sample.values[:, sample.variables.index(name)]):
            raise InputError(f"{name!r} is constant, so there is nothing to see along it. Choose another.", "variables")
    shown = VIEWS[view].variables_shown
    if settings.variables is not None and shown and len(chosen) != shown:
        raise InputError(f"The {view} view shows {shown} variables, and `variables` has {len(chosen)}.", "variables")


def _check_components(settings: PcaSettings, sample: Sample) -> None:
    count = min(len(sample.variables), len(sample.values) - 1)
    # The default pair is no fault where there is one component, since a view that needs two says so itself.
    pair = settings.components if settings.components != (1, 2) else ()
    for key, numbers in (("flip", settings.flip), ("components", pair)):
        for number in numbers:
            if number > count:
                raise InputError(f"There is no component {number}: they go from 1 to {count}.", key)


def _notes(table: Table, sample: Sample, settings: PcaSettings) -> list[str]:
    notes = []
    if sample.rows_dropped:
        total = len(sample.values) + sample.rows_dropped
        notes.append(f"Dropped {sample.rows_dropped:,} of {total:,} rows for missing values.")
    if sample.identifiers:
        notes.append(f"Left out as row numbers or IDs, unless `columns` names them: {listed(sample.identifiers)}.")
    if sample.constants:
        notes.append(f"Left out, because a constant cannot be standardised: {listed(sample.constants)}.")
    if settings.columns is None and settings.features:
        features = Features(settings.features, table)
        if replaced := features.sources([name for name in settings.features if name in sample.variables]):
            notes.append(f"Replaced by the features made from them, unless `columns` names them: {listed(replaced)}.")
    extra = sample.supplementary
    if gaps := [name for name, column in zip(extra.names, extra.columns.T, strict=True) if np.isnan(column).any()]:
        notes.append(f"The mean stands in for the missing values of the supplementary {listed(gaps)}.")
    if settings.columns is None and (counters := _counters(sample)):
        notes.append(f"Taken for a variable, but like row numbers: {listed(counters)}. `columns` can leave it out.")
    if ungrouped := (sample.groups or ()).count(NO_GROUP):
        notes.append(f"{sample.group!r} is missing in {ungrouped:,} of the rows, which are drawn grey, in no group.")
        if sample.group and (words := table.missing_words([sample.group])):
            advice = f"If {' or '.join(words)} is a group's name, set `missing: []` to keep it"
            if gaps := table.missing_words(sample.variables):
                advice += f", and leave blank the cells among the numbers that say {' or '.join(gaps)}"
            notes.append(f"{advice}.")
    return notes


def _counters(sample: Sample) -> list[str]:
    """The variables that go up by one with each row of the table."""
    offsets = sample.values - sample.row_numbers[:, None]
    return list(compress(sample.variables, np.ptp(offsets, axis=0) == 0))


def _csv(header: list[str], names: Sequence[object], numbers: Floats) -> str:
    return write_csv(header, ([name, *row.tolist()] for name, row in zip(names, numbers, strict=True)))
