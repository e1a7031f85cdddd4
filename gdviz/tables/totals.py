"""Rows that sum up other rows: totals, means and the like.

A row is left out only when its label and its arithmetic agree. A label alone is no proof, since Total is a company,
Max a student and "average" a rating. Nor is arithmetic alone, since a dose can be the sum of the smaller ones. With
only one of the two, a row is kept, or if it still looks like a summary, the user is asked.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import islice, takewhile

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.core.errors import InputError
from gdviz.tables.arithmetic import is_near_mean, share_agreeing, sums_up, towers
from gdviz.tables.cells import quoted
from gdviz.tables.column import WrittenColumn
from gdviz.tables.decimals import rough_values
from gdviz.tables.summary_labels import Label, find_labels

_ENOUGH = 20  # columns, or rows with one label, to judge the rest by
_MOST_STATISTICS = 10  # rows of them below a table
_NESTED = "looks like the total of a table that has unlabelled subtotals too. Delete all those rows"
_UNPROVED = "is labelled {}, but its numbers do not bear that out"
_LEAVE_OUT = "Set `totals: true` to leave it out as a summary"


def summary_rows(
    columns: Sequence[WrittenColumn], row_numbers: Indices, source: str, decimal: str | None, totals: bool | None
) -> list[int]:
    """The rows to leave out. With `totals: true`, those in doubt go too, or else the labelled ones at the end."""
    numeric = list(islice((column for column in columns if column.is_numeric), _ENOUGH))
    if totals is False or len(row_numbers) < 3 or not numeric:
        return []
    labels = find_labels(columns, len(row_numbers))
    if not labels and not _could_end_in_a_sum(numeric, decimal):
        return []
    values, last = rough_values(numeric, decimal), len(row_numbers) - 1
    if last - 1 in labels and np.isnan(values[-2]).all() and sums_up(values[-1], values[:-2], is_apart=True):
        labels.setdefault(last, labels[last - 1])  # the label stands above its numbers
    search = _Search(values, labels, columns[0], row_numbers)
    faults = [(at, _NESTED) for at in (0, last) if search.is_counted_again(at)]
    faults += [(at, f"{doubt}. {_LEAVE_OUT}") for at, doubt in sorted(search.found.items()) if doubt and not totals]
    for at, text in faults:
        raise InputError(f"{source}, row {row_numbers[at]} {text}, or set `totals: false` to keep every row.", "totals")
    return sorted(search.found) or [at for at in labels if totals and at >= search.closing]


class _Search:
    """`found` holds the rows that are or may be summaries, each with what is in doubt about it, if anything."""

    def __init__(self, values: Floats, labels: dict[int, Label], first: WrittenColumn, row_numbers: Indices) -> None:
        self.values, self.labels, self.last = values, labels, len(values) - 1
        self.unlabelled = np.delete(values, list(labels), axis=0)
        self.closing = 1 + next((at for at in range(self.last, -1, -1) if at not in labels), -1)
        """The first of the labelled rows that end the table."""
        nameless = [at for at, cell in enumerate(first.cells()) if not cell.strip()]
        self.nameless = nameless if 3 * len(nameless) <= len(values) else []
        gaps = (np.flatnonzero(np.diff(row_numbers) > 1) + 1).tolist()
        self.after_gap = gaps if len(gaps) == 1 and gaps[0] > self.last - _MOST_STATISTICS else []
        self.apart = {*self.nameless, *np.isnan(values).argmax(axis=0).tolist(), *self.after_gap} - {0}
        """The rows that have no name, are the first to lack some value, or follow the only gap, near the end."""
        self.found: dict[int, str] = {}
        self._find_labelled()
        for at in self._unlabelled_sums():
            self.found.setdefault(at, "has the sums or means of other rows, but no label that says so")
        # Below a labelled total, data may go on. Below the last mean, a few rows may be statistics of any name.
        means = [at for at in self.found if at not in labels or labels[at].is_mean]
        if means and self.last - max(means) < min(max(means), _MOST_STATISTICS):
            for at in range(max(means), self.last + 1):
                self.found.setdefault(at, "comes below the table's sums or means, and may be another statistic")

    def _find_labelled(self) -> None:
        """The rows that share a label are judged together, since "average" may be one rating of several."""
        rows_of = defaultdict(list)
        for at, label in self.labels.items():
            rows_of[label.text].append(at)
        for text, alike in rows_of.items():
            sample, is_category = alike[:_ENOUGH], len(alike) > 1 and not self.labels[alike[0]].is_sum
            if _most(map(self._adds_up, sample)) or (not is_category and _most(map(self._stands_out, sample))):
                for at in alike:
                    self.found[at] = "" if self._adds_up(at) else _UNPROVED.format(quoted(text))

    def _adds_up(self, at: int) -> bool:
        """Whether the row holds what its label says, of the rows just above it, those just below, or all of them."""
        label, row, is_closing = self.labels[at], self.values[at], at >= self.closing
        if np.isnan(row).all():
            return is_closing and label.is_bare  # it has no number to lose
        groups = self._beside(at, self.labels)
        if at == 0 or is_closing or (label.is_sum and len(self.labels) < _ENOUGH):
            groups += [self.unlabelled, self._others(at)]
        fewest = 1 if label.is_sum or label.is_subtotal else 2  # A subtotal's group may be one row.
        if any(share_agreeing(row, group, label.statistic, fewest) == 1 for group in groups):
            return True
        # Nobody adds up the years or the IDs, so most columns will do, unless the label could be a name: Total Recall.
        most = max(share_agreeing(row, group, np.sum if label.is_sum else label.statistic, 3) for group in groups)
        return label.is_bare and (most > 0.5 or (most == 0.5 and label.is_sum and is_closing))

    def _stands_out(self, at: int) -> bool:
        """Whether a labelled row that does not add up may be a summary all the same, out of date or weighted."""
        label, row, is_at_edge = self.labels[at], self.values[at], at in (0, self.last)
        if label.is_no_name or (at >= self.closing and (at in self.apart or at - 1 in self.found)):
            return True
        high = towers(row, self.unlabelled)
        if label.is_sum and (_most(high) or (is_at_edge and label.is_bare and high.any())):
            return True
        deviations = 0.5 if label.is_sum or label.is_bare else 0.25  # "above average" must be nearer
        return is_at_edge and (label.is_sum or label.is_mean) and is_near_mean(row, self._others(at), deviations)

    def _unlabelled_sums(self) -> list[int]:
        """Sums may stand below each group with no name, or above or below the table with a name such as World."""
        ends = {0, max(self.closing - 1, 0), *self.after_gap}
        if np.allclose(self.values[-2] / (self.last - 1), self.values[-1], rtol=0.01):  # sums, and then means
            ends.add(self.last - 1)
        rows = [at for at in ends if sums_up(self.values[at], self._others(at), at in self.apart)]
        fences, sample = set(self.nameless), self.nameless[:_ENOUGH]
        if _most(sums_up(self.values[at], self._beside(at, fences)[0], is_apart=True) for at in sample):
            rows += self.nameless
        return rows

    def is_counted_again(self, at: int) -> bool:
        """Whether the others add up to twice or three times this row, as regions and their states do to a country."""
        row, others = self.values[at], self._others(at)
        if self.found.get(at) == "" or (len(row) == 1 and at not in self.found):  # one column agrees too easily
            return False
        return _most(towers(row, others)) and any(sums_up(times * row, others) for times in (2, 3))

    def _beside(self, at: int, fences: Container[int]) -> list[Floats]:
        """The nearest group of rows above, and the nearest below. The `fences` are the rows between groups."""
        groups = []
        for way in (range(at, -1, -1), range(at, self.last + 1)):
            start = next((step for step, row in enumerate(way[:_ENOUGH]) if row not in fences), 0)
            groups.append(self.values[list(takewhile(lambda row: row not in fences, way[start:]))])
        return groups

    def _others(self, at: int) -> Floats:
        """The rows of data above this one, or for the first row, those below."""
        stop = at or self.closing or len(self.values)
        return np.delete(self.values[:stop], [row for row in {at, *self.found} if row < stop], axis=0)


def _could_end_in_a_sum(columns: Sequence[WrittenColumn], decimal: str | None) -> bool:
    """A sum of thousands of rows towers over the first ones, which shows without reading them all."""
    first, last = (rough_values([WrittenColumn((c.blocks[at],)) for c in columns], decimal) for at in (0, -1))
    return len(columns[0].blocks) < _ENOUGH or bool(towers(last[-1], 4 * first).any())


def _most(answers: Iterable[bool]) -> bool:
    answers = list(answers)
    return 2 * sum(answers) > len(answers)
