"""Whether a first row with numbers in it names the columns, as years, doses and the 0, 1, 2 of pandas do.

Years over other values do, and so does pandas' count beside an empty corner. Other numbers in order score points for
following a pattern and for being unlike the values below them. With two points, the user is asked.
"""

import re
from collections.abc import Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.tables.column import WrittenColumn
from gdviz.tables.decimals import rough_values
from gdviz.tables.grid import YEARS, Body, Row

_COMPARED_COLUMNS = 30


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
        self.is_count = self.names[0] in (0, 1) and self.steps == {1}
        self.is_round = all(re.fullmatch(r"\d5?0*", f"{name:g}") for name in self.names)
        self.is_far = 2 * sum(_distance(column) > 3 for column in self.columns) > len(places)
        has_mark = np.array([[bool(re.search("[.,]", row.cell(at))) for at in places] for row in rows])
        self.decimals = {0} if has_mark[0].any() or not self.below else set(has_mark[1:].mean(axis=0))
        """Under a row of whole numbers, the share of each column's cells that have decimals."""
        self.lacks_decimals = min(self.decimals) >= 0.5

    def is_header(self, body: Body) -> bool | None:
        """None when that is in real doubt."""
        if not self.below:
            return False
        if words := [at for at in body.numeric & self.row.texts if sum(at in row.texts for row in self.below) < 2]:
            return True if self.row.has_years or len(words) > len(body.numeric & self.row.numbers) else None
        if self.row.has_years and len(set(self.names)) == len(self.names):
            return self._years_are_names()
        if self.is_count and 0 not in self.row.filled and all(0 in row.filled for row in self.below):
            return True
        # A row that starts an even series of times or row numbers is more likely to be data.
        points = self._pattern() + self._oddness() - any(map(_is_series, self.columns))
        return None if self.is_ordered and points >= 2 else False

    def _years_are_names(self) -> bool | None:
        if any(len(column) > 1 and all(np.isin(column, YEARS)) for column in self.columns):
            return None if self.is_ordered and self._oddness() else False
        is_pair = len(self.row.filled) == 2 and any(self.names % 10)  # Two prices are more often close than three.
        is_run = self.is_ordered and max(map(abs, self.steps)) <= (1 if is_pair else 10)
        return True if is_run or self.is_far or self.lacks_decimals else None

    def _pattern(self) -> int:
        """A point for round numbers, and more for an even run the longer it is. Any two numbers are evenly spaced."""
        if self.is_count:
            return len(self.names) - 1
        if len(self.names) == 2:
            return int(10 <= self.names[0] < self.names[1] and self.is_round)
        return len(self.row.filled) - 2 if len(self.steps) == 1 else int(self.is_round)

    def _oddness(self) -> int:
        """Two points if the whole row is unlike those below, and one if some cell is."""
        if (self.is_far and len(self.below) > 2) or (self.lacks_decimals and len(self.names) > 2):
            return 2
        # A word is odd if it stands alone over recurring ones, as "sex" does over male and female.
        words = ((self.row.cell(at), [row.cell(at) for row in self.below]) for at in self.row.texts)
        is_alone = any(word not in others and 2 * len(set(others)) <= len(others) for word, others in words)
        long = [column for column in self.columns if len(column) > 4 and not _is_series(column)]
        is_outside = any(_distance(column) > 1 or 10 * abs(column[0]) < min(column[1:]) for column in long)
        return int(is_alone or is_outside or self.is_far or self.lacks_decimals or self.decimals == {0, 1})


def _distance(column: Floats) -> float:
    """From the first value to the nearest other, in ranges of the others."""
    return float(abs(column[1:] - column[0]).min() / (np.ptp(column[1:]) or 1)) if len(column) > 1 else 0


def _is_series(column: Floats) -> bool:
    steps = np.diff(column)
    return len(steps) > 1 and bool(0 < 0.9 * steps.max() < steps.min())
