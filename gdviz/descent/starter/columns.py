"""Which columns of a table could be a model's inputs or its classes, and which inputs explain most."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.caseless import caseless
from gdviz.tables import Table
from gdviz.tables.measurements import MOST_GROUPS, correlation, has_many_values, measurements, sampled

MOST_TRIED = 40  # columns, from the last
_RESTATED = 0.85  # a correlation
_FINE_GRADES = 10
_SMALLEST_CLASS = 5  # rows
_MOST_CLASS_COLUMNS = 8


def inputs(table: Table, y: str) -> dict[str, Floats]:
    """The measurements that could predict y. One that restates it, or has just two values, is a last resort."""
    columns = {name: values for name, values in measurements(table).items() if name != y}
    columns = {name: values for name, values in columns.items() if not _restates(table, name, y)} or columns
    graded = {name: values for name, values in columns.items() if len(np.unique(values[np.isfinite(values)])) > 2}
    return graded or columns


def _restates(table: Table, name: str, y: str) -> bool:
    """Whether both the name and the values follow y's, as those of `log_wage` follow those of `wage`."""
    columns, (shorter, longer) = measurements(table), sorted(map(caseless, (name, y)), key=len)
    if y not in columns or len(shorter) < 3 or shorter not in longer:
        return False
    return correlation(columns[name], columns[y]) > _RESTATED


def finely_graded(table: Table) -> list[str]:
    """The measurements with enough different values to be more than codes or ratings."""
    fewest = min(_FINE_GRADES, table.rows // 2)
    return [name for name, values in measurements(table).items() if len(np.unique(values)) >= fewest]


def class_columns(table: Table) -> list[str]:
    """Those with a few labels that each recur, or with two numbers. The last comes first, as tables end on a result."""
    numeric, passed_over, found = set(table.numeric), {*table.dated, *table.identifiers}, []
    for name in reversed(table.names[-MOST_TRIED:]):
        if name not in passed_over and not has_many_values(table, name):
            counts = Counter(filter(None, table.texts(name)))
            most = 2 if name in numeric else MOST_GROUPS
            if 2 <= len(counts) <= most and min(counts.values()) >= _SMALLEST_CLASS:
                found.append(name)
    return found[:_MOST_CLASS_COLUMNS]


def targets(table: Table, y: str, has_classes: bool) -> Floats:
    """y as columns of numbers: itself, or a 0 or 1 for each class."""
    if not has_classes:
        return sampled(table.numbers(y))[:, None]
    texts = [text and caseless(text) for text in table.texts(y)]
    places = {text: place for place, text in enumerate(dict.fromkeys(filter(None, texts)))}
    codes = sampled(np.array([places[text] if text else np.nan for text in texts]))[:, None]
    return np.where(np.isnan(codes), np.nan, codes == np.arange(len(places)))


def best_inputs(
    columns: Mapping[str, Floats], target: Floats, count: int, first: Sequence[str] = ()
) -> dict[str, float]:
    """Forward selection: each input that is added, with the share of the target's variance that is then left."""
    names, known = list(columns), np.isfinite(target).all(axis=1)
    left = _centred(target[known])
    free = _centred(np.column_stack(list(columns.values()))[known])
    total, chosen = np.sum(left**2), {}
    for place in range(min(count, len(names))):
        sizes = np.sum(free**2, axis=0)
        is_new = sizes > 1e-6  # not a mix of those already chosen
        if not is_new.any():
            break
        gains = np.sum((free.T @ left) ** 2, axis=1) / np.where(is_new, sizes, np.inf)
        best = int(np.where(is_new, gains, -1).argmax())
        if place < len(first) and first[place] in names and is_new[names.index(first[place])]:
            best = names.index(first[place])
        direction = free[:, best] / np.sqrt(sizes[best])
        left, free = (each - np.outer(direction, direction @ each) for each in (left, free))
        chosen[names[best]] = float(np.sum(left**2) / (total or 1))
    return chosen


def _centred(values: Floats) -> Floats:
    """Columns with mean 0 and length 1, in which a missing value counts as the mean."""
    means = np.nansum(values, axis=0) / np.maximum(np.isfinite(values).sum(axis=0), 1)
    centred = np.nan_to_num(values - means)
    lengths = np.linalg.norm(centred, axis=0)
    scaled: Floats = centred / np.where(lengths > 0, lengths, 1)
    return scaled
