"""A sheet or a text file as cells, before anything is known of where its table is."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, islice, zip_longest

import numpy as np

from gdviz.core.arrays import Indices
from gdviz.core.caseless import caseless
from gdviz.tables.bounds import check_extent
from gdviz.tables.cells import PADDING, Kind, kind_of_shape, shape_of, shown
from gdviz.tables.column import BLOCK_ROWS, WrittenColumn, pack

YEARS = range(1800, 2200)
_RULED = "-=+:|_" + PADDING
_SAMPLE_ROWS = 1000
_SAMPLE_CELLS = 50_000
_PROSE = re.compile(r"(?:[#*%†]|//).*|.*(?::(?: .*)?|=.*)|(?:sources?|fontes?|fuentes?|quelle|not[ea]s?)\b.*", re.I)


@dataclass(frozen=True)
class Row:
    index: int
    """Among the rows that are not empty."""
    number: int
    """In the file, from 1."""
    cells: Sequence[str]
    after_gap: bool

    @cached_property
    def _positions(self) -> dict[Kind, frozenset[int]]:
        kinds = np.frombuffer(bytes(map(kind_of_shape, shape_of(pack(self.cells)).split("\n"))), np.uint8)
        return {kind: frozenset(np.flatnonzero(kinds == kind.value).tolist()) for kind in Kind}

    @property
    def numbers(self) -> frozenset[int]:
        return self._positions[Kind.NUMBER]

    @property
    def texts(self) -> frozenset[int]:
        return self._positions[Kind.TEXT]

    @cached_property
    def filled(self) -> frozenset[int]:
        return self.numbers | self.texts | self._positions[Kind.MISSING]

    @property
    def distinct(self) -> set[str]:
        return {self.cell(at) for at in self.filled}

    @property
    def width(self) -> int:
        return max(self.filled) + 1

    @property
    def label(self) -> str:
        """The first cell, if that is text."""
        first = min(self.filled)
        return self.cell(first) if first in self.texts else ""

    @property
    def is_prose(self) -> bool:
        """Whether it starts like a comment, a setting or a footnote."""
        return _PROSE.fullmatch(self.label[:200]) is not None

    @property
    def has_years(self) -> bool:
        """Whether all its numbers are."""
        return all(re.fullmatch(r"\d{4}", self.cell(at)) and int(self.cell(at)) in YEARS for at in self.numbers)

    def holds(self, name: str) -> bool:
        return caseless(name) in map(caseless, self.distinct)

    def mentions(self, columns: Sequence[str]) -> bool:
        """Whether it holds one of the names. A number that could be a column's position is no name."""
        positions = set(map(str, range(1, len(self.cells) + 1)))
        return not set(map(caseless, self.distinct)).isdisjoint(set(map(caseless, columns)) - positions)

    def cell(self, position: int) -> str:
        return shown(self.cells[position]) if position < len(self.cells) else ""


@dataclass(frozen=True)
class Body:
    """What the rows of data look like."""

    numeric: frozenset[int]
    """The positions that hold numbers."""
    width: int

    @classmethod
    def of(cls, rows: Sequence[Row]) -> "Body":
        counts = Counter(row.numbers for row in rows if row.numbers)
        if not counts:
            return cls(frozenset(), max(row.width for row in rows))
        # Settings have one number each, and there may be more of them than rows of data.
        numeric = max(counts, key=lambda at: (len(at) > 1 and counts[at] > 1, len(at) * counts[at]))
        return cls(numeric, Counter(row.width for row in rows if row.numbers == numeric).most_common(1)[0][0])

    def is_complete(self, row: Row) -> bool:
        return self.numeric <= row.numbers

    def has_numbers(self, row: Row) -> bool:
        return bool(self.numeric & row.numbers)

    def has_words(self, row: Row) -> bool:
        """Whether it has text where numbers belong."""
        return bool(self.numeric & row.texts)

    def has_only_words(self, row: Row) -> bool:
        return self.has_words(row) and not self.has_numbers(row)

    def lacks_one_name(self, row: Row) -> bool:
        """R's write.table gives no header to the row names."""
        return 2 <= len(row.cells) == len(row.texts) == self.width - 1

    def could_be_header(self, row: Row) -> bool:
        if self.has_numbers(row):
            return False
        named = len(self.numeric & row.filled) + (0 in self.numeric - row.filled)  # the corner may be empty
        if len(row.filled) == 1 and self.width > 1:  # a title, unless it is beside an empty corner
            return self.width == 2 and row.texts == {1} and self.has_words(row)
        return self.lacks_one_name(row) or (self.has_words(row) and 2 * named >= len(self.numeric))


@dataclass(frozen=True)
class Grid:
    """All rows that are not empty, as columns. The first and last are also kept as rows, to find the table's edges."""

    columns: list[WrittenColumn]
    row_numbers: Indices
    lengths: Indices
    head: list[Row]
    tail: list[Row]


@dataclass(frozen=True)
class Origin:
    """Where a grid came from, as far as that bears on finding its table."""

    source: str
    notes: tuple[str, ...] = ()
    separator: str | None = None
    quotes_first_cell: bool = False
    """Whether the header and every row start with a quote, as R writes them."""

    @property
    def is_aligned(self) -> bool:
        """In aligned text, a row that lacks a cell does not show which."""
        return self.separator == " "


def gather(rows: Iterable[Sequence[str]], source: str, first_row: int = 1) -> Grid:
    stream = islice(rows, first_row - 1, None)
    blocks: list[list[str]] = []
    numbers, lengths = [np.empty(0, np.intp)], [np.empty(0, np.intp)]
    head: list[Sequence[str]] = []
    tail: list[Sequence[str]] = []
    count = width = 0
    while batch := list(islice(stream, BLOCK_ROWS)):
        filled = list(map(_is_filled, batch))
        numbers.append(first_row + np.flatnonzero(filled))
        first_row += len(batch)
        if batch := list(compress(batch, filled)):
            lengths.append(np.fromiter(map(len, batch), np.intp))
            count, width = count + len(batch), max(width, int(lengths[-1].max()))
            check_extent(source, count, width)
            blocks.append([pack(cells) for cells in zip_longest(*batch, fillvalue="")])
            head += batch[: _SAMPLE_ROWS - len(head)]
            tail = (tail + batch)[-_SAMPLE_ROWS:]
    row_numbers = np.concatenate(numbers)

    def as_rows(sample: list[Sequence[str]], start: int) -> list[Row]:
        return [
            Row(at, int(row_numbers[at]), cells, at > 0 and bool(row_numbers[at] - row_numbers[at - 1] > 1))
            for at, cells in enumerate(sample, start)
        ]

    columns = [
        WrittenColumn(tuple(block[at] if at < len(block) else "\n" * block[0].count("\n") for block in blocks))
        for at in range(width)
    ]
    head = head[: max(50, _SAMPLE_CELLS // max(width, 1))]
    return Grid(columns, row_numbers, np.concatenate(lengths), as_rows(head, 0), as_rows(tail, count - len(tail)))


def _is_filled(row: Sequence[str]) -> bool:
    """A ruled line, or a row of nothing but dashes, is as empty as a blank one."""
    text = "".join(row)
    return text[-1:].isalnum() or bool(text.strip(_RULED))
