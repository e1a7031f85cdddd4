"""Whether a first row with numbers in it names the columns, as years, doses and the 0, 1, 2 of pandas do.

Numbers that are names stand in order, follow a pattern, and are unlike the values below them. Only years, and pandas'
count beside an empty corner, are taken for names without asking. Each answer is True, False, or None for real doubt.
"""

import re
from collections.abc import Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.tables.column import WrittenColumn
from gdviz.tables.decimals import rough_values
from gdviz.tables.grid import YEARS, Body, Row

_COMPARED_COLUMNS = 30
_ROUND = re.compile(r"\d5?0*")


class FirstRow:
    """The first of some rows, compared with the others."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.row, self.below = rows[0], rows[1:]
        places = sorted(self.row.numbers)[:_COMPARED_COLUMNS]
        written = [[row.cell(at) for row in rows if at in row.numbers] for at in places]
        self.columns = [np.nan_to_num(rough_values([WrittenColumn.of(cells)])[:, 0]) for cells in written]
        self.names = np.array([column[0] for column in self.columns])
        self.steps = set(np.diff(self.names))
        self.is_ordered = set(np.sign([*self.steps])) in ({1}, {-1})
        self.is_far = 2 * sum(_distance(column) > 3 for column in self.columns) > len(places)
        has_mark = np.array([[bool(re.search("[.,]", row.cell(at))) for at in places] for row in rows])
        self.decimals = {0} if has_mark[0].any() or not self.below else set(has_mark[1:].mean(axis=0))
        """Under a row of whole numbers, the share of each column's cells that have decimals."""
        self.lacks_decimals = min(self.decimals) >= 0.5

    def is_header(self, body: Body) -> bool | None:
        words = [at for at in body.numeric & self.row.texts if sum(at in row.texts for row in self.below) < 2]
        if words and (self.row.has_years or len(words) > len(body.numeric & self.row.numbers)):
            return bool(self.below)
        if words:
            return None
        if not self.below or len(set(self.names)) < len(self.names):
            return False
        return self._years_are_names() if self.row.has_years else self._numbers_are_names()

    def _years_are_names(self) -> bool | None:
        if any(len(column) > 1 and all(np.isin(column, YEARS)) for column in self.columns):
            return None if self.is_ordered and self._is_odd() else False
        is_run = self.is_ordered and max(map(abs, self.steps)) <= (10 if len(self.row.filled) > 2 else 1)
        return True if is_run or self.is_far or self.lacks_decimals else None

    def _numbers_are_names(self) -> bool | None:
        is_count = self.names[0] in (0, 1) and self.steps == {1}
        is_several = len(self.names) > 2  # any two numbers are in order and evenly spaced
        if is_count and 0 not in self.row.filled and all(0 in row.filled for row in self.below):
            return True
        if any(map(_is_series, self.columns)):  # the row may be the first of some times or row numbers
            return None if is_count and is_several and (len(self.names) > 3 or self._is_odd()) else False
        is_even = is_count or (is_several and len(self.steps) == 1)
        if is_even and len(self.row.filled) > 3:
            return None
        is_round = all(_ROUND.fullmatch(f"{name:g}") for name in self.names)
        is_regular = is_even or (is_round and (is_several or 10 <= self.names[0] < self.names[-1]))
        is_unlike = (self.is_far and len(self.below) > 2) or (is_several and (is_count or self.lacks_decimals))
        return None if self.is_ordered and (is_unlike or (is_regular and self._is_odd())) else False

    def _is_odd(self) -> bool:
        """Whether any cell is unlike its column. A word is if it stands alone over recurring ones, as "sex" does."""
        words = ((self.row.cell(at), [row.cell(at) for row in self.below]) for at in self.row.texts)
        is_alone = any(word not in others and 2 * len(set(others)) <= len(others) for word, others in words)
        long = [column for column in self.columns if len(column) > 4 and not _is_series(column)]
        is_outside = any(_distance(column) > 1 or 10 * abs(column[0]) < min(column[1:]) for column in long)
        return is_alone or is_outside or self.is_far or self.lacks_decimals or self.decimals == {0, 1}


def _distance(column: Floats) -> float:
    """From the first value to the nearest other, in ranges of the others."""
    return float(abs(column[1:] - column[0]).min() / (np.ptp(column[1:]) or 1)) if len(column) > 1 else 0


def _is_series(column: Floats) -> bool:
    steps = np.diff(column)
    return len(steps) > 1 and bool(0 < 0.9 * steps.max() < steps.min())
