"""Rows that have more or fewer cells than the header: R's row names, wrong separators, and cells that slid."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

import numpy as np

from gdviz.core.errors import InputError
from gdviz.tables.cells import Kind, form_of, is_number, kind_of, quoted, shape_of
from gdviz.tables.column import Mask, WrittenColumn
from gdviz.tables.grid import Body, Grid, Origin, Row
from gdviz.tables.summary_labels import is_summary_label

_ROWS_PER_KEPT_ROW = 5  # at most, in a table that was filtered and then sorted
_PIECE = re.compile(r"[^\s,;|~≈<>≤≥]+")
_MEND_SEPARATED = "Put quotes around a cell that contains the separator, or add a name that the header lacks."
_MEND_ALIGNED = "Put quotes around each cell that contains a space and write NA in each gap, or save the table as CSV."
_OR_MISREAD = "If the row is no part of the table, delete it. If the file was misread, set `separator` or `header`."


def has_row_names(header: Row | None, below: Sequence[Row], body: Body, origin: Origin, decimal: str | None) -> bool:
    """Whether the header is one cell short because the rows start with their names, as R's write.table has it."""
    data = [row for row in below if body.is_complete(row)]
    names = [row.cell(0) for row in data]
    is_one_short = header and len(header.cells) == header.width == body.width - 1
    is_even = origin.is_aligned or all(len(row.cells) >= body.width for row in below)
    if not (is_one_short and is_even and 0 < len(names) == len(set(names))):
        return False
    if origin.quotes_first_cell:
        return True
    if 0 in body.numeric and not _are_row_numbers(names):
        return False
    if origin.separator == "," and decimal != "." and (number := _split_number(data, body)):
        raise InputError(
            f"{origin.source}, row {data[0].number} has {body.width} cells where the header has {body.width - 1}: "
            f"{quoted(','.join(data[0].cells))}. If {number} is one number, save the table with semicolons between "
            'cells, or put quotes around such numbers. If the first column just has no header, set `decimal: "."`.',
            key="decimal",
        )
    return True


def _are_row_numbers(cells: Sequence[str]) -> bool:
    """They rise, unless the table was sorted by some column."""
    numbers = [int(cell) for cell in cells if re.fullmatch(r"\d{1,9}", cell)]
    is_plausible = numbers == sorted(numbers) or max(numbers) <= _ROWS_PER_KEPT_ROW * len(cells)
    return len(numbers) == len(cells) and is_plausible


def _split_number(data: Sequence[Row], body: Body) -> str | None:
    """An example of two neighbouring cells that could be one number in every row, cut in two at its comma."""
    has_points = any("." in row.cell(at) for row in data for at in row.numbers)
    for at in sorted(body.numeric - {0}, reverse=True):
        joined = [f"{row.cell(at - 1)},{row.cell(at)}" for row in data]
        if all(form and ("." in form.decimals or not has_points) for form in map(form_of, map(shape_of, joined))):
            return joined[0]
    return None


def misfit_of(header: Row | None, below: Sequence[Row], body: Body, origin: Origin, shift: int) -> str:
    """Why a row of aligned text is no header. Any sentence splits into words, so it must have one for each column."""
    row = next(filter(body.is_complete, below), None)
    if not origin.is_aligned or not header or not row or len(header.cells) + shift == len(row.cells):
        return ""
    return f"Row {header.number} has {len(header.cells)} names for {len(row.cells)} columns. {_MEND_ALIGNED}"


def check_lengths(
    grid: Grid, columns: Sequence[WrittenColumn], keep: Mask, header: Row | None, shift: int, body: Body, origin: Origin
) -> None:
    """Refuse a row whose cells may have slid into the wrong columns."""
    lengths = grid.lengths[keep]
    expected = int(np.bincount(lengths).argmax())
    if header:  # its empty cells at the end count only as far as the rows have them too
        expected = min(max(expected, header.width + shift), len(header.cells) + shift)
    faulty = (lengths < expected) & (origin.is_aligned)
    # A word after the last number is a remark in the margin.
    harmless = {Kind.BLANK, Kind.TEXT} if expected - 1 in body.numeric and not origin.is_aligned else {Kind.BLANK}
    for column in columns[expected:]:
        if not column.is_empty:
            faulty |= [bool(cell) and kind_of(cell) not in harmless for cell in column.cells()]
    if faulty.any():
        index = int(faulty.argmax())
        line = str(origin.separator).join(column.cell(index) for column in columns[: lengths[index]])
        raise InputError(
            f"{origin.source}, row {grid.row_numbers[keep][index]} has {lengths[index]} cells where "
            f"{'the header has' if header else 'most rows have'} {expected}: {quoted(line)}. "
            f"{_MEND_ALIGNED if origin.is_aligned else _MEND_SEPARATED} {_OR_MISREAD}",
            key="separator",
        )


def check_mistyped(rows: Iterable[Row], body: Body, source: str) -> None:
    """Of rows that are skipped or short, refuse one that holds all that a row should, as `1;2` and `~1,~2` do."""
    # In this pattern 9 is a number and w is a word. A decimal comma cuts a number in two, and a name has many words.
    runs = [(is_numeric, len(list(run))) for is_numeric, run in groupby(range(body.width), body.numeric.__contains__)]
    usual = "".join(f"9{{{count},{2 * count}}}" if is_numeric else f"w{{{count},}}" for is_numeric, count in runs)
    for row in rows:
        if len(body.numeric) < 2 or body.is_complete(row) or row.is_prose or is_summary_label(row.label):
            continue
        line = " ".join(map(row.cell, sorted(row.filled)))
        if re.fullmatch(usual, "".join("9" if is_number(piece) else "w" for piece in _PIECE.findall(line))):
            raise InputError(
                f"{source}, row {row.number} ({quoted(line)}) looks like data, but is not written like the other rows. "
                "Write it as they are, or delete it if it is no part of the table.",
                key="data",
            )
