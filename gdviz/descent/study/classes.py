"""A column as classes, and the rows that are held out for testing."""

import numpy as np

from gdviz.core import limits
from gdviz.core.arrays import Floats, Indices
from gdviz.core.caseless import caseless
from gdviz.core.errors import InputError
from gdviz.descent.sim.losses import Loss
from gdviz.descent.sim.objectives.rows import evenly_spread
from gdviz.tables import Table, listed


def classes_of(y: Floats, name: str, loss: Loss) -> tuple[Floats, tuple[str, ...]]:
    """y as 0, 1, ... and their labels, in order of size or of the alphabet. So of two, 1 is yes, pass or true."""
    if y.dtype == object:
        # Of the spellings of a class, such as Yes and yes, the first in the table is shown.
        spelling = {caseless(text): text for text in reversed(dict.fromkeys(y.tolist()))}
        numbers = {key: number for number, key in enumerate(sorted(spelling))}
        labels, codes = [spelling[key] for key in numbers], np.array([numbers[caseless(text)] for text in y.tolist()])
    else:
        values, codes = np.unique(y, return_inverse=True)
        labels = [f"{value:.15g}" for value in values.tolist()]
    if not 2 <= len(labels) <= loss.most_classes:
        wanted = f"from 2 to {loss.most_classes}" if loss.scores_each_class else "two"
        advice = ""
        if loss.most_classes < len(labels) <= limits.GROUPS:
            advice = " For more, set `loss: softmax`."
        elif len(labels) > limits.GROUPS and y.dtype != object:
            advice = " To predict a quantity, remove `loss`."
        found = f"{name!r} has {len(labels):,}: {listed(labels)}"
        raise InputError(f"`loss: {loss.name}` needs {wanted} classes, and {found}.{advice}", "y")
    return codes.astype(float), tuple(labels)


def count_classes(table: Table, name: str) -> int:
    return len({caseless(text) for text in set(table.texts(name)) if text})


def loss_for(classes: int) -> str:
    """The loss that suits a y with this many different values."""
    if classes == 2:
        return "logistic"
    return "softmax" if 2 < classes <= limits.GROUPS else "squared"


def held_out_rows(y: Floats, classes: tuple[str, ...] | None, share: float, seed: int) -> Indices:
    """A random `share` of the rows, rounded to the nearest row. Each class gives about that share of its own."""
    count = int(share * len(y) + 0.5)
    if not 0 < count < len(y):
        left = "no row to test on" if count == 0 else "no row to fit"
        raise InputError(f"Of {len(y):,} rows, `test: {share:g}` leaves {left}. Change it or remove it.", "test")
    order = np.random.default_rng([seed, 1]).permutation(len(y))
    if classes is None:
        return np.sort(order[:count])
    by_class = order[np.argsort(y[order], kind="stable")]
    rows = np.sort(evenly_spread(by_class, count))
    if len(lost := np.setdiff1d(y, np.delete(y, rows))):
        raise InputError(f"`test: {share:g}` leaves no row of the class {classes[int(lost[0])]!r} to fit.", "test")
    return rows
