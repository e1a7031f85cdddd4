"""A column's cells as numbers, dates or texts. A cell that cannot be read, or is in doubt, is named with its place."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.core.errors import InputError
from gdviz.tables.cells import Kind, is_missing, is_number, kind_of, quoted, shown
from gdviz.tables.column import Column, WrittenColumn
from gdviz.tables.dates import (
    are_numbers_like_dates,
    date_of,
    days_may_be_years,
    is_cut_short,
    is_date,
    years_may_be_days,
)
from gdviz.tables.decimals import is_in_doubt, mark_of_file, shown_mark

_MARK_NAMES = {".": "point", ",": "comma"}
_CORRECT_IT = "Correct the cell, or leave it empty if the value is missing."
_USE_THE_WORKBOOK = "A CSV file keeps only what a cell shows, so give `data` the workbook itself, or write"
_CODES = [99, 99.9, 99.99, 888, 999, 999.9, 999.99, 8888, 9998, 9999, 9999.9, 9999.99, 99999, 999999, 9999999]
_MISSING_CODES = frozenset([*_CODES, *(-code for code in _CODES), -9, -9.9, -9.99, -88])


@dataclass(frozen=True, eq=False)
class CellReader:
    """Reads the columns of one table, as the keys `decimal`, `missing` and `dates` say."""

    source: str
    columns: dict[str, Column]
    row_numbers: Indices
    separator: str | None
    decimal: str | None
    missing: tuple[str, ...] | None
    date_order: str | bool | None

    def texts(self, name: str) -> list[str | None]:
        self._check_saved(name)
        cells = list(self.columns[name].cells())
        gaps = {cell for cell in set(cells) if is_missing(shown(cell), usual_words=self.missing is None)}
        return [None if cell in gaps else shown(cell) for cell in cells]

    def missing_words(self, names: Iterable[str]) -> list[str]:
        """The usual words for a missing value, such as NA, that count as one in these columns."""
        cells = {shown(cell) for name in names for cell in set(self.columns[name].cells())}
        return sorted(cell for cell in cells if is_missing(cell, self.missing is None) and not is_missing(cell, False))

    def holds_dates(self, name: str) -> bool:
        column = self.columns[name]
        if self.date_order is False:
            return False
        if column.is_numeric:
            # No number is written 01.2021. Without such a zero, it takes `dates` to make months of them.
            texts = self._numbers_like_dates(name)
            return bool(texts) and (bool(self.date_order) or any(text.startswith("0") for text in texts))
        texts = [cell for cell in column.first_cells() if not is_missing(cell)][:20]
        return 2 * sum(map(is_date, texts)) > len(texts)

    def dates(self, name: str) -> tuple[list[datetime | None], str]:
        """The dates, and the order of day, month and year that reads them all."""
        texts = self.texts(name)
        first = next(index for index, text in enumerate(texts) if text)
        self.check_shown_in_full(name)
        if not self.date_order and years_may_be_days(list(filter(None, texts))):
            raise InputError(
                f"{self._place(name, first)} could end in a year or in a day. "
                f"If it is a year, set `dates: dmy`. If not, the year is lost. {_USE_THE_WORKBOOK} the dates in full.",
                key="dates",
            )
        orders = [self.date_order] if isinstance(self.date_order, str) else ["dmy", "mdy"]
        readings = {order: {text: date_of(text, order) for text in set(texts) if text} for order in orders}
        order = min(orders, key=lambda order: list(readings[order].values()).count(None))
        dates = readings[order]
        for index, text in enumerate(texts):
            if text and not dates[text]:
                raise InputError(f"{self._place(name, index)} is not a date like the others. {_CORRECT_IT}")
        if not self.date_order and days_may_be_years(dates):
            raise InputError(
                f"{self._place(name, first)} could have the year first or last. Set `dates: ymd` or `dates: {order}`.",
                key="dates",
            )
        for other in readings.values():
            if other != dates and all(other.values()):
                index = next(index for index, text in enumerate(texts) if text and other[text] != dates[text])
                raise InputError(
                    f"{self._place(name, index)} could have the day or the month first, and no other cell settles it. "
                    "Set `dates: dmy` or `dates: mdy`.",
                    key="dates",
                )
        return [dates[text] if text else None for text in texts], order

    def numbers(self, name: str) -> Floats:
        self._check_saved(name)
        column = self.columns[name]
        mark = self.decimal or shown_mark(column) or (self._mark_of_file if is_in_doubt(column) else ".")
        values = column.values(mark or ".", usual_words=self.missing is None)
        if (faults := np.flatnonzero(np.isinf(values))).size:
            self.check_shown_in_full(name)
            raise self._not_a_number(name, faults, mark or ".")
        if isinstance(column, WrittenColumn):
            self._check_one_unit(name, column, values)
            if mark is None:
                index = column.first_with({shape for shape, form, _ in column.forms if form.in_doubt})
                raise InputError(
                    f"{self._place(name, index)} could have a decimal mark or a thousands mark, and nothing else in "
                    'the file settles it. Set `decimal: "."` or `decimal: ","` to the mark that comes before decimals.',
                    key="decimal",
                )
        if self._numbers_like_dates(name):
            index = int(np.isnan(values).argmin())
            if self.holds_dates(name):
                raise InputError(f"{self._place(name, index)} is a date, and only `x` takes dates.")
            raise InputError(
                f"{self._place(name, index)} could be a date or a number, like all the column. "
                "Set `dates: dmy` to read dates, or `dates: false` to read numbers.",
                key="dates",
            )
        if self.missing is None:
            self._check_no_codes(name, values)
            return values
        return np.where(np.isin(values, [float(code) for code in self.missing if _is_float(code)]), np.nan, values)

    def check_shown_in_full(self, name: str) -> None:
        """Refuse 3-Jan and 1/2, which the workbook holds as a whole date and a number, and which are no categories."""
        cells = self.columns[name].first_cells()
        texts = {cell for cell in cells if kind_of(cell) is Kind.TEXT and not is_date(cell)}
        if texts and all(map(is_cut_short, texts)) and self.date_order is not False:
            raise InputError(
                f"{self._place(name, min(map(cells.index, texts)))} is part of a date, or a fraction. "
                f"{_USE_THE_WORKBOOK} dates in full and fractions as decimals. `dates: false` reads them as words.",
                key="dates",
            )

    @cached_property
    def _mark_of_file(self) -> str | None:
        return mark_of_file(list(self.columns.values()), self.separator)

    def _numbers_like_dates(self, name: str) -> Sequence[str]:
        column = self.columns[name]
        first = column.first_cells(1)[0]
        if self.date_order is False or not (is_missing(first) or are_numbers_like_dates([first], least=1)):
            return ()
        texts = [cell for cell in column.first_cells() if not is_missing(cell)]
        # Three different days of the year rule out measurements near 1.2, which can all look like 1.1987.
        least = 1 if any(text.startswith("0") for text in texts) else 3
        return texts if are_numbers_like_dates(texts, least) else ()

    def _check_saved(self, name: str) -> None:
        if (index := self.columns[name].first_unsaved) is not None:
            raise InputError(
                f"{self.source}, row {self.row_numbers[index]}, column {quoted(name)} has a formula whose value is not "
                "stored in the file. Open the workbook in a spreadsheet program, recalculate it and save it.",
                key="data",
            )

    def _not_a_number(self, name: str, faults: Indices, mark: str) -> InputError:
        cell = self.columns[name].cell(int(faults[0]))
        fault, advice = f"{self._place(name, int(faults[0]))} is not a number", _CORRECT_IT
        if is_number(cell) and "e" not in cell.lower():
            reason = "`decimal` says" if self.decimal else "the rest of the column has"
            fault += f" with a decimal {_MARK_NAMES[mark]}, which is what {reason}"
        elif not self.columns[name].is_numeric:
            advice = "Only `x` takes dates and categories."
        elif kind_of(cell) is not Kind.NUMBER and cell.isprintable() and len(cell) < 30:
            advice = f"Correct the cell, or if the value is missing, set {self._missing_with([shown(cell)])}."
        others = f" The column has {faults.size - 1:,} more like it." if faults.size > 1 else ""
        return InputError(f"{fault}.{others} {advice}")

    def _check_one_unit(self, name: str, column: WrittenColumn, values: Floats) -> None:
        """Signs are dropped, which is only sound if all cells are on one scale: not $ and €, nor 15% and 0.15."""
        counts: Counter[str] = Counter()
        for _, form, count in column.forms:
            counts[form.unit] += count
        has_fractions = False
        if "%" in counts and "" in counts:
            bare = np.abs(values[["%" not in cell for cell in column.cells()]])
            has_fractions = bool(((bare > 0) & (bare < 1)).any() and not (bare > 1).any())
        units = [unit for unit, _ in counts.most_common() if unit or has_fractions]
        if len(units) > 1:
            odd = column.first_with({shape for shape, form, _ in column.forms if form.unit == units[1]})
            usual = f"in {units[0]}" if units[0] else "plain numbers"
            raise InputError(f"{self._place(name, odd)} differs from the other cells, which are {usual}. Use one unit.")

    def _check_no_codes(self, name: str, values: Floats) -> None:
        """Ask about a value such as −999 that is far outside the others, or is the only large negative one."""
        if _MISSING_CODES.isdisjoint((np.fmin.reduce(values), np.fmax.reduce(values))):
            return
        is_code = np.isin(values, list(_MISSING_CODES))
        if len(others := values[~is_code & ~np.isnan(values)]) < 3:
            return
        low, high = others.min(), others.max()
        far = 3 * (high - low) * (len(others) + 1) / (len(others) - 1)  # A few values understate their range.
        codes = np.unique(values[is_code]).tolist()
        if codes := [c for c in codes if max(low - c, c - high) > far or c <= -99 < 0 <= low]:
            raise InputError(
                f"{self._place(name, int(np.isin(values, codes).argmax()))} may be a code for a missing value, since "
                f"the others run from {low:g} to {high:g}. Set {self._missing_with([f'{c:.10g}' for c in codes])} to "
                f"drop it, or {self._missing_with([])} to keep it.",
                key="missing",
            )

    def _missing_with(self, added: Sequence[str]) -> str:
        """The key `missing` as it must be typed. It replaces the usual words, so it lists those that the table has."""
        values = [*added, *(self.missing_words(self.columns) if self.missing is None else self.missing)]
        typed = [value if _is_float(value) else json.dumps(value, ensure_ascii=False) for value in values]
        return f"`missing: [{', '.join(typed)}]`"

    def _place(self, name: str, index: int) -> str:
        cell = self.columns[name].cell(index)
        return f"{self.source}, row {self.row_numbers[index]}, column {quoted(name)}: {quoted(cell)}"


def _is_float(text: str) -> bool:
    return re.fullmatch(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?", text, re.ASCII) is not None
