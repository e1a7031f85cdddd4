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
from gdviz.tables.arithmetic import Statistic, agreement, is_near_mean, share, sums_up, towers
from gdviz.tables.cells import quoted
from gdviz.tables.column import Mask, WrittenColumn
from gdviz.tables.decimals import rough_values
from gdviz.tables.summary_labels import Label, find_labels

_ENOUGH = 20  # columns, or rows with one label, to judge the rest by
_MOST_STATISTICS = 10  # rows of them below a table
_NO_LABEL = "has the sums or means of other rows, but no label that says so"


def summary_rows(
    columns: Sequence[WrittenColumn], row_numbers: Indices, source: str, decimal: str | None, totals: bool | None
) -> Mask:
    """The rows to leave out. With `totals: true`, those in doubt go too, or else the labelled ones at the end."""
    places = np.arange(len(row_numbers))
    numeric = list(islice((column for column in columns if column.is_numeric), _ENOUGH))
    if totals is False or len(places) < 3 or not numeric:
        return np.zeros(len(places), bool)
    labels = find_labels(columns, len(places))
    if not labels and not _could_end_in_a_sum(numeric, decimal):
        return np.zeros(len(places), bool)
    search = _Search(rough_values(numeric, decimal), labels, columns[0], row_numbers)
    keep_all = "or set `totals: false` to keep every row."
    for at in filter(search.is_counted_again, (0, len(places) - 1)):
        fault = "looks like the total of a table that has unlabelled subtotals too. Delete all those rows"
        raise InputError(f"{source}, row {row_numbers[at]} {fault}, {keep_all}", key="totals")
    for at, doubt in sorted(search.found.items()):
        if doubt and not totals:
            advice = f"Set `totals: true` to leave it out as a summary, {keep_all}"
            raise InputError(f"{source}, row {row_numbers[at]} {doubt}. {advice}", key="totals")
    return places >= search.closing if totals and not search.found else np.isin(places, list(search.found))


class _Search:
    """`found` holds the rows that are or may be summaries, each with what is in doubt about it, if anything."""

    def __init__(self, values: Floats, labels: dict[int, Label], first: WrittenColumn, row_numbers: Indices) -> None:
        self.values, self.labels, self.last = values, labels, len(values) - 1
        self.unlabelled = np.delete(values, list(labels), axis=0)
        self.largest = np.fmax.reduce(abs(self.unlabelled), axis=0, initial=np.nan, keepdims=True)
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
        self._find_unlabelled()
        self._find_further_statistics()

    def _find_labelled(self) -> None:
        """The rows that share a label are judged together, since "average" may be one rating of several."""
        rows_of = defaultdict(list)
        for at, label in self.labels.items():
            rows_of[label.text].append(at)
        for text, alike in rows_of.items():
            doubt = f"is labelled {quoted(text)}, but its numbers do not bear that out"
            sample, is_category = alike[:_ENOUGH], len(alike) > 1 and not self.labels[alike[0]].is_sum
            if _most(map(self._adds_up, sample)) or (not is_category and _most(map(self._stands_out, sample))):
                for at in alike:
                    self.found[at] = "" if self._adds_up(at) else doubt

    def _adds_up(self, at: int) -> bool:
        """Whether the row holds what its label says, of the rows just above it, those just below, or all of them."""
        label, row, is_closing = self.labels[at], self.values[at], at >= self.closing
        if np.isnan(row).all():
            return is_closing and label.is_bare  # it has no number to lose
        groups = self._beside(at, self.labels)
        if at == 0 or is_closing or (label.is_sum and len(self.labels) < _ENOUGH):
            groups += [self.unlabelled, self._others(at)]

        def agreeing(statistic: Statistic, fewest: int) -> float:
            return max(share(agreement(row, group, statistic, fewest), row) for group in groups)

        fewest = 1 if label.is_sum or label.is_subtotal else 2  # A subtotal's group may be one row.
        if agreeing(label.statistic, fewest) == 1:
            return True
        # Nobody adds up the years or the IDs, so most columns will do, unless the label could be a name: Total Recall.
        most = agreeing(np.sum if label.is_sum else label.statistic, fewest=3)
        return label.is_bare and (most > 0.5 or (most == 0.5 and label.is_sum and is_closing))

    def _stands_out(self, at: int) -> bool:
        """Whether a labelled row that does not add up may be a summary all the same, out of date or weighted."""
        label, row, is_at_edge = self.labels[at], self.values[at], at in (0, self.last)
        is_set_off = label.is_no_name or at in self.apart or at - 1 in self.found
        if label.is_subtotal or (at >= self.closing and is_set_off):
            return True
        high = towers(row, self.largest)
        if label.is_sum and (label.is_no_name or _most(high) or (is_at_edge and label.is_bare and high.any())):
            return True
        deviations = 0.5 if label.is_sum or label.is_bare else 0.25  # "above average" must be nearer
        return is_at_edge and (label.is_sum or label.is_mean) and is_near_mean(row, self._others(at), deviations)

    def _find_unlabelled(self) -> None:
        """Sums may stand below each group with no name, or above or below the table with a name such as World."""
        values, fences = self.values, set(self.nameless)
        rows = []
        if _most(sums_up(values[at], self._beside(at, fences)[0], is_apart=True) for at in self.nameless[:_ENOUGH]):
            rows += self.nameless
        are_sums_and_means = np.allclose(values[-2] / (len(values) - 2), values[-1], rtol=0.01)
        if are_sums_and_means and sums_up(values[-2], values[:-2]):
            rows.append(self.last - 1)
        ends = {0, max(self.closing - 1, 0), *self.after_gap}
        rows += [at for at in ends if sums_up(values[at], self._others(at), at in self.apart)]
        self.found = dict.fromkeys(rows, _NO_LABEL) | self.found

    def _find_further_statistics(self) -> None:
        """A few rows below the last mean may be statistics of any name. Below a labelled total, data may go on."""
        means = [at for at in self.found if at not in self.labels or self.labels[at].is_mean]
        if means and 0 not in self.found and self.last - max(means) < min(max(means), _MOST_STATISTICS):
            doubt = "comes below the table's sums or means, and may be another statistic"
            self.found = dict.fromkeys(range(max(means), self.last + 1), doubt) | self.found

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
