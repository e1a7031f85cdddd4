"""The part of a table that a PCA runs on: its variables, its complete rows, and their labels and groups."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from gdviz.config.data_settings import Column
from gdviz.core import limits
from gdviz.core.arrays import Floats, Indices
from gdviz.core.errors import InputError
from gdviz.pca.settings import PcaSettings
from gdviz.pca.supplementary import Supplementary, check_varies, find_rows, set_aside
from gdviz.pca.views import VIEWS
from gdviz.tables import DataSet, Features, Table, listed

NO_GROUP = "?"
_WIDEST = 1e140  # the square of a wider spread, summed over the rows, could overflow


@dataclass(frozen=True, eq=False)
class PictureShape:
    """How the variables make up a picture."""

    width: int
    height: int
    is_variable: NDArray[np.bool_]
    """For each pixel. A constant one is no variable of a standardised PCA."""
    constants: Floats
    """For each pixel, the value that it has if it is constant."""

    def pictures(self, rows: Floats, are_weights: bool = False) -> Floats:
        """(k, variables) values as (k, height, width) pictures. A constant pixel has no weight."""
        whole = np.zeros((len(rows), len(self.constants)))
        if not are_weights:
            whole[:] = self.constants
        whole[:, self.is_variable] = rows
        return whole.reshape(-1, self.height, self.width)


@dataclass(frozen=True, eq=False)
class Sample:
    variables: tuple[str, ...]
    values: Floats  # (rows, variables), in the table's units
    row_numbers: Indices  # of the complete rows in the table, from 1
    rows_dropped: int
    rows_skipped: int
    """Rows of totals."""
    label: str | None
    labels: tuple[str, ...] | None
    group: str | None
    groups: tuple[str, ...] | None
    identifiers: tuple[str, ...]
    """Numeric columns that were left out as row numbers or IDs."""
    constants: tuple[str, ...]
    """Columns that were left out because they are constant, and so cannot be standardised."""
    supplementary: Supplementary
    pixels: PictureShape | None


def sample_of(table: Table, settings: PcaSettings, defaults: DataSet) -> Sample:
    label = _optional_column(table, settings.label, defaults.label, "label")
    group = _optional_column(table, settings.group, defaults.group, "group")
    features = Features(settings.features, table)
    extra_columns = find_all(features, settings.supplementary.get("columns", ()), "supplementary")
    extra_rows = find_rows(table, label, settings.supplementary.get("rows", ()))
    offered = [name for name in defaults.columns or table.numeric if name not in (label, group)]
    variables, identifiers = _variables(table, features, settings, offered, extra_columns)
    _check_count(variables, identifiers)
    _check_pixels(settings.picture_size, variables)

    values = _numbers(table, features, variables, "columns")
    extra_values = set_aside(extra_rows, values, variables)
    fitted = np.delete(np.arange(table.rows), list(extra_rows))
    complete = np.intersect1d(fitted, np.flatnonzero(np.isfinite(values).all(axis=1)), assume_unique=True)
    _check_rows(values[fitted], len(complete), variables)
    values = values[complete]
    is_constant = _are_constant(values)
    values[:, is_constant] = values[0, is_constant]
    is_kept = _kept_columns(settings, variables, is_constant, has_all_rows=len(complete) == table.rows)
    constants = tuple(compress(variables, ~is_kept))
    pixels = PictureShape(*settings.picture_size, is_kept, values[0].copy()) if settings.picture_size else None
    variables, values = tuple(compress(variables, is_kept)), values[:, is_kept]
    values.flags.writeable = False
    _check_sizes(values, variables)
    beside = _numbers(table, features, extra_columns, "supplementary")[complete]
    for name, column in zip(extra_columns, beside.T, strict=True):
        check_varies(name, column)
    extra_numbers, extra_labels = tuple(row + 1 for row in extra_rows), tuple(extra_rows.values())
    return Sample(
        variables=variables,
        values=values,
        row_numbers=complete + 1,
        rows_dropped=len(fitted) - len(complete),
        rows_skipped=table.rows_skipped,
        label=label,
        labels=_texts(table, label, complete, missing=""),
        group=group,
        groups=_groups(table, group, complete),
        identifiers=identifiers,
        constants=constants,
        supplementary=Supplementary(extra_numbers, extra_labels, extra_values[:, is_kept], extra_columns, beside),
        pixels=pixels,
    )


def _kept_columns(
    settings: PcaSettings, variables: Sequence[str], is_constant: NDArray[np.bool_], has_all_rows: bool
) -> NDArray[np.bool_]:
    """A constant cannot be standardised. It is left out, or refused if the config asks for it by name."""
    standardizes = settings.standardize or VIEWS[settings.view].always_standardizes
    is_named = settings.columns is not None and settings.picture_size is None
    constants = tuple(compress(variables, is_constant))
    if constants and (len(variables) - len(constants) < 2 or (standardizes and is_named)):
        where = "" if has_all_rows else " in the complete rows"
        raise _fault_of(constants, f"is constant{where}, so it has no variance to analyse. Leave it out of")
    return ~is_constant if standardizes else np.ones_like(is_constant)


def _groups(table: Table, column: str | None, rows: Indices) -> tuple[str, ...] | None:
    """A row with no group stays in: how the points are coloured must not change the numbers."""
    groups = _texts(table, column, rows, missing=NO_GROUP)
    if groups and len(set(groups)) > limits.GROUPS:
        raise InputError(
            f"Column {column!r} has {len(set(groups)):,} different values, and at most {limits.GROUPS} groups can be "
            "told apart. To name each row, use `label`.",
            "group",
        )
    return groups


def _variables(
    table: Table, features: Features, settings: PcaSettings, offered: Sequence[str], extra: Sequence[str]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The columns to fit, and those that were passed over as row numbers or IDs."""
    # A feature that only leads to another is no variable of its own.
    steps = {part for formula in features.formulas.values() for part in formula.variables}
    made = [name for name in features.formulas if name not in steps and name not in extra]
    if settings.columns is not None:
        named = [name for name in find_all(features, settings.columns, "columns") if name not in extra]
        if features.formulas.keys().isdisjoint(named):  # `columns` makes no choice among the features
            named += made
        return tuple(named), ()
    replaced = {*features.needs(made), *extra}
    offered, passed_over = [name for name in offered if name not in replaced], set(table.identifiers)
    identifiers = tuple(name for name in offered if name in passed_over)
    return (*(name for name in offered if name not in passed_over), *made), identifiers


def find_all(features: Features, columns: Sequence[Column], key: str) -> tuple[str, ...]:
    names = tuple(features.find(column, key) for column in columns)
    for name, count in Counter(names).items():
        if count > 1:
            raise InputError(f"`{key}` has the column {name!r} twice.", key)
    return names


def _optional_column(table: Table, column: Column | None, default: str | None, key: str) -> str | None:
    if column is False:
        return None
    return default if column is None else table.find(column, key)


def _numbers(table: Table, features: Features, names: Sequence[str], key: str) -> Floats:
    """(rows, names), with NaN for missing values."""
    sources = {}
    for name in features.sources(names):
        try:
            sources[name] = table.numbers(name)
        except InputError as fault:
            is_category = key == "supplementary" and name not in table.numeric
            advice = " To show its categories, make it the `group`, with `ellipses: true`." if is_category else ""
            raise InputError(f"{fault}{advice}", fault.key or (key if name in names else "features")) from None
    columns = features.computed(sources, names)
    values = np.empty((table.rows, len(names)))
    for index, name in enumerate(names):
        values[:, index] = columns[name]
    return values


def _texts(table: Table, name: str | None, rows: Indices, missing: str) -> tuple[str, ...] | None:
    if name is None:
        return None
    texts = table.texts(name)
    return tuple(texts[row] or missing for row in rows.tolist())


def _check_count(variables: Sequence[str], identifiers: Sequence[str]) -> None:
    if len(variables) < 2:
        found = f"only one column, {variables[0]!r}" if variables else "none"
        advice = f" Left out as row numbers or IDs, unless `columns` names them: {listed(identifiers)}."
        raise InputError(
            f"A PCA needs at least two numeric columns, and there is {found}.{advice if identifiers else ''}", "columns"
        )


def _check_pixels(size: tuple[int, int] | None, variables: Sequence[str]) -> None:
    if size and (needed := size[0] * size[1]) != len(variables):
        advice = " Name any other column in `label` or `group`, or the pixels in `columns`."
        raise InputError(
            f"A picture of {size[0]}x{size[1]} takes {needed:,} columns, and there are {len(variables):,}, from "
            f"{variables[0]!r} to {variables[-1]!r}.{advice if len(variables) > needed else ''}",
            "pixels",
        )


def _check_rows(values: Floats, complete: int, variables: Sequence[str]) -> None:
    if complete >= 2:
        return
    found = "only one row" if complete else "no row"
    if complete == len(values):
        raise InputError(f"A PCA needs at least two rows, and the table has {found}.", "data")
    missing = (~np.isfinite(values)).sum(axis=0)
    raise InputError(
        f"A PCA needs at least two complete rows, and {found} of {len(values):,} is complete. Column "
        f"{variables[missing.argmax()]!r} lacks {missing.max():,} of its values: leave it out of `columns`.",
        "columns",
    )


def _size_and_half_range(values: Floats) -> tuple[Floats, Floats]:
    low, high = values.min(axis=0), values.max(axis=0)
    return np.maximum(-low, high), high / 2 - low / 2


def _are_constant(values: Floats) -> NDArray[np.bool_]:
    """Values that differ only by rounding, as 0.1 + 0.2 and 0.3 do, count as equal. Standardising would magnify it."""
    size, half_range = _size_and_half_range(values)
    return half_range <= 2 * np.spacing(size)


def _check_sizes(values: Floats, variables: Sequence[str]) -> None:
    size, half_range = _size_and_half_range(values)
    for faulty, extreme in ((size > _WIDEST, "large"), ((half_range > 0) & (half_range < 1 / _WIDEST), "small")):
        if names := tuple(compress(variables, faulty)):
            raise _fault_of(names, f"is too {extreme} to square. Rescale it, or leave it out of")


def _fault_of(names: Sequence[str], problem: str) -> InputError:
    others = f" The same goes for {listed([repr(name) for name in names[1:]])}." if names[1:] else ""
    return InputError(f"Column {names[0]!r} {problem} `columns`.{others}", "columns")
