"""Rows that sum up other rows, known by their label, by their arithmetic or by both."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np

from gdviz.arrays import Floats
from gdviz.data.cells import shown
from gdviz.data.column import Mask, WrittenColumn
from gdviz.data.decimals import decimal_of
from gdviz.data.grid import Row
from gdviz.data.names import unaccented

_TOTAL_WORD = r"(?:sub[- ]?)?tota(?:l|ls|le|les|is|ux|al)|sum|soma|somatorio|suma|somme|summe|(?:ins)?gesamt\w*|σ|∑"
_TOTAL = re.compile(rf"\W*(?:grand |overall )?(?:{_TOTAL_WORD})(?: ge(?:ne)?ral)?\W*(?:\(.*\)\W*)?")
_MENTIONS_TOTAL = re.compile(rf"\b(?:{_TOTAL_WORD})\b")
_STEMS = ("tota", "sum", "som", "gesamt")
_AVERAGE = re.compile(r"\W*(?:overall |class )?(?:means?|averages?|avg|promedio|moyenne|mittelwert|durchschnitt)\b.*")
_STATISTIC = re.compile(
    r"\W*(?:medias?(?: .*)?|median[ae]?|min\w{0,4}|max\w{0,4}|sd|std\.?(?: ?dev)?|stdev|standard deviation|desvi\w+\W.*"
    r"|dp|varian[cz]\w+|count|n|all|overall|todos|geral)\W*(?:\(.*\)\W*)?"
)
_LONGEST_SUMMARY = 12


def names_a_summary(text: str) -> bool:
    label = unaccented(text[:100])
    return bool(_MENTIONS_TOTAL.search(label) or _AVERAGE.fullmatch(label) or _STATISTIC.fullmatch(label))


class Totals:
    """Finds the summary rows among the rows of data. `last_rows` are the last of those."""

    def __init__(self, columns: Sequence[WrittenColumn], rows: int, last_rows: Sequence[Row], decimal: str | None):
        self.columns = columns
        self.last_rows = last_rows[-min(_LONGEST_SUMMARY, rows) :]
        self.decimal = decimal
        self.found: Mask = np.zeros(rows, bool)
        self.numeric = [at for at, column in enumerate(columns) if column.is_numeric]

    def find(self) -> Mask:
        if len(self.found) > 2 and self.numeric:
            self._mark_labelled()
            self._mark_closing()
        return self.found

    @cached_property
    def _values(self) -> Floats:
        return self._parse([self.columns[at] for at in self.numeric])

    def _parse(self, columns: Sequence[WrittenColumn]) -> Floats:
        values = np.column_stack([c.values(self.decimal or decimal_of(c, columns, None) or ".") for c in columns])
        return np.where(np.abs(values) < 1e150, values, np.nan)

    def _mark_labelled(self) -> None:
        """Totals and subtotals anywhere. Total is also a company and a kind of eclipse, so a label may need proof."""
        labels = {(index, at): label for at, column in enumerate(self.columns) for index, label in _mentions(column)}
        uses = Counter(labels.values())
        previous = -1
        for (index, at), label in sorted(labels.items()):
            is_plain = bool(_TOTAL.fullmatch(label))
            at_edge = index in (0, len(self.found) - 1) and uses[label] == 1
            is_certain = is_plain and (at_edge or label.startswith(("sub", "grand")))
            is_misplaced = at in self.numeric and at == min(a for a, c in enumerate(self.columns) if any(c.blocks))
            if is_certain or is_misplaced or self._adds_up(index, previous, is_unique=uses[label] == 1):
                self.found[index] = True
            previous = index if self.found[index] or is_plain else previous

    def _adds_up(self, index: int, previous: int, *, is_unique: bool) -> bool:
        row, group = self._values[index], self._values[max(previous + 1, index - 10_000) : index]
        if len(group) > 1 and _agree(row, np.nansum(group, axis=0), share=0.5):
            return True
        if not is_unique or not (index >= len(self.found) - _LONGEST_SUMMARY or len(self.found) < 10_000):
            return False
        others = np.delete(self._values, [index, *np.flatnonzero(self.found)], axis=0)
        return _agree(row, np.nansum(others, axis=0), share=0.5)

    def _mark_closing(self) -> None:
        """The block of means, sums and the like that closes a table. All that follows its first row goes too."""
        offset = len(self.found) - len(self.last_rows)
        first = len(self.last_rows)
        while first > 0 and (self.found[offset + first - 1] or self._label(self.last_rows[first - 1])):
            first -= 1
        for at in range(max(first - 1, 0), len(self.last_rows)):
            row, index = self.last_rows[at], offset + at
            if index > 1 and (self._is_statistic(row, index) if at >= first else self._is_bare_sum(row, index)):
                self.found[index:] = True
                return

    def _label(self, row: Row) -> str:
        return next((row.cell(at) for at in sorted(row.texts)[:2] if names_a_summary(row.cell(at))), "")

    def _is_statistic(self, row: Row, index: int) -> bool:
        if self.found[index]:
            return True
        label = self._label(row)
        at = next(at for at in row.texts if row.cell(at) == label)
        if at in self.numeric:
            return at == min(row.filled)
        if sum(shown(cell) == label for cell in self.columns[at].cells()) > 1:
            return False  # a category, such as the "average" between "poor" and "good"
        folded = unaccented(label)
        if _TOTAL.fullmatch(folded) or _AVERAGE.fullmatch(folded) or label.lower().startswith("média"):
            return True
        if row.after_gap and not self.last_rows[0].after_gap and sum(r.after_gap for r in self.last_rows) == 1:
            return True
        # Max may be a student and Media an industry.
        above = self._above(index)
        measures: list[Callable[[Floats], object]] = [
            np.sum,
            np.mean,
            np.median,
            np.min,
            np.max,
            np.std,
            len,
            _sample_sd,
        ]
        known = [column[~np.isnan(column)] for column in above.T]
        return any(
            _agree(self._values[index], np.array([measure(v) if len(v) > 1 else np.nan for v in known]), share=1)
            for measure in measures
        )

    def _is_bare_sum(self, row: Row, index: int) -> bool:
        """A last row with any label or none, whose numbers are the sums of those above."""
        last = self._parse([WrittenColumn((row.cells[at] if at < len(row.cells) else "",)) for at in self.numeric])
        if len(self.found) > 10_000:  # spare a large table the parsing of every column
            sample = self._parse([WrittenColumn(self.columns[at].blocks[:1]) for at in self.numeric])
            if not (np.abs(last[0]) > 2 * np.nan_to_num(np.abs(sample)).max(axis=0)).any():
                return False
        values, above = self._values[index], np.nan_to_num(self._above(index))
        sums, largest = above.sum(axis=0), np.abs(above).max(axis=0, initial=0)
        is_exact = np.isclose(values, sums, rtol=1e-9, atol=0) & (np.abs(sums) > largest)
        is_rounded = np.isclose(values, sums, rtol=2e-3, atol=0) & (np.abs(sums) > 2.5 * largest)
        matches, filled = int((is_exact | is_rounded).sum()), int((~np.isnan(values)).sum())
        stands_out = row.after_gap or len(row.filled) < sum(any(map(str.strip, c.blocks)) for c in self.columns)
        if stands_out:
            return len(above) >= 3 and matches >= 1 and 2 * matches >= filled
        return len(above) >= 4 and matches >= 2 and 2 * matches >= filled

    def _above(self, index: int) -> Floats:
        return self._values[:index][~self.found[:index]]


def _mentions(column: WrittenColumn) -> list[tuple[int, str]]:
    found = []
    for rows, block in column.located():
        lowered = block.lower()
        if any(stem in lowered for stem in _STEMS):
            for index, cell in enumerate(lowered.split("\n"), rows.start):
                if len(cell) < 60 and _MENTIONS_TOTAL.search(label := unaccented(cell)):
                    found.append((index, label))
    return found


def _agree(row: Floats, expected: Floats, share: float) -> bool:
    """Whether at least this share of the row's numbers are as expected, allowing for rounding."""
    given = ~np.isnan(row) & (row != 0)
    return bool(given.any() and np.isclose(row[given], expected[given], rtol=5e-3, atol=0).mean() >= share)


def _sample_sd(values: Floats) -> float:
    return float(values.std(ddof=1))
