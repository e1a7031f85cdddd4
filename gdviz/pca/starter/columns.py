"""Which columns of a table go into a starter's PCA."""

import numpy as np

from gdviz.config.starter import ClipKeys, Draft
from gdviz.core.errors import InputError
from gdviz.tables import Table
from gdviz.tables.measurements import MOST_GROUPS, grouping, measurements, two_valued

_MOST_LISTED = 12  # More columns than this are not listed if the PCA would take the same ones by itself.
_FEWEST_GRADED = _FEWEST_IN_A_BLOCK = 3
_EXPLAINED, _BY_ONE_ALONE = 0.99, 0.95  # shares of a column's variance
_MOST_MISSING = 0.2  # of a column's values
_MOST_CHECKED = 100  # columns, from the last


def usual_columns(draft: Draft) -> ClipKeys:
    """The user's choices, or else every measurement, coloured by a column of groups. Built-in sets have their own."""
    given = {key: draft.given[key] for key in ("columns", "supplementary", "group", "label") if key in draft.given}
    if draft.builtin:
        return given
    keys: ClipKeys = {}
    if not given.keys() & {"columns", "supplementary"}:
        taken = [draft.given.get("group"), draft.given.get("label")]
        names = [name for name in measurements(draft.table) if name not in taken]
        keys["columns"] = [draft.column(name) for name in _well_filled(draft.table, names)]
    if group := grouping(draft.table):
        keys["group"] = draft.column(group)
    return keys | given


def _well_filled(table: Table, names: list[str]) -> list[str]:
    """A row with any gap is dropped, so one patchy column could cost much of the table, or a whole group."""
    filled = [name for name in names if np.isnan(measurements(table)[name]).mean() <= _MOST_MISSING]
    return filled if len(filled) >= max(_FEWEST_GRADED, len(names) / 2) else names


def patchy_columns(draft: Draft, keys: ClipKeys) -> list[str]:
    """Those that `usual_columns` has left out for their gaps."""
    if draft.builtin or "columns" in draft.given or "columns" not in keys:
        return []
    names = list(measurements(draft.table))
    filled = set(_well_filled(draft.table, names))
    return [name for name in names if name not in filled and draft.column(name) not in keys["columns"]]


def lecture_columns(draft: Draft) -> ClipKeys:
    """As `usual_columns`, less the codes and the two-valued, which split a cloud into slabs. One can be its groups."""
    keys, table = usual_columns(draft), draft.table
    if draft.builtin or draft.given.keys() & {"columns", "supplementary"}:
        return keys
    usual = set(keys["columns"])
    names = [name for name in measurements(table) if draft.column(name) in usual]
    flags = [name for name in names[-_MOST_CHECKED:] if two_valued(table, name) or _numbers_blocks(table, name)]
    if flags and len(names) - len(flags) >= _FEWEST_GRADED:
        names = [name for name in names if name not in flags]
        keys["columns"] = [draft.column(name) for name in names]
        keys.setdefault("group", draft.column(flags[-1]))
    if _follows_from_the_others(table, names):
        keys["supplementary"] = {"columns": [draft.column(names.pop())]}
        keys["columns"] = [draft.column(name) for name in names]
    unlisted = {key: value for key, value in keys.items() if key != "columns"}
    if len(names) > _MOST_LISTED and _variables(draft, unlisted) == names:
        return unlisted
    return keys


def _numbers_blocks(table: Table, name: str) -> bool:
    """Whether it goes 1, 1, 1, 2, 2, 2 down the table, as the code of a site or a class does."""
    values = measurements(table)[name]
    codes, counts = np.unique(values, return_counts=True)
    are_few = len(codes) <= MOST_GROUPS and counts.min() >= _FEWEST_IN_A_BLOCK
    return bool(are_few and values[0] in (0, 1) and np.isin(np.diff(values), (0, 1)).all())


def _follows_from_the_others(table: Table, names: list[str]) -> bool:
    """Whether the others together predict the last column, as they do a total. Fitting it would count them twice."""
    if not _FEWEST_GRADED < len(names) <= table.rows // 3:
        return False
    values = np.column_stack([measurements(table)[name] for name in names])
    values = values[np.isfinite(values).all(axis=1)]
    if len(values) < 3 * len(names) or not np.ptp(values, axis=0).all():
        return False
    correlations = np.atleast_2d(np.corrcoef(values.T))
    with_last = correlations[-1, :-1]
    explained = with_last @ np.linalg.lstsq(correlations[:-1, :-1], with_last, rcond=None)[0]
    return bool(explained > _EXPLAINED and np.max(with_last**2) < _BY_ONE_ALONE)


def _variables(draft: Draft, keys: ClipKeys) -> list[str]:
    try:
        return list(draft.study(keys).variables)
    except InputError:  # in a column that the list leaves out
        return []


def label_column(draft: Draft, keys: ClipKeys) -> str | None:
    """The column of text that best tells the rows apart. It may hold people's names, so it is only suggested."""
    table = draft.table
    valued = {*table.numeric, *table.dated}
    texts = [name for name in table.names if name not in valued and draft.column(name) != keys.get("group")]
    counts = {name: len(set(table.texts(name))) for name in texts}
    naming = [name for name, count in counts.items() if 2 * count > table.rows]
    return None if draft.builtin else max(naming, key=counts.__getitem__, default=None)
