"""The rows of a sheet that are not the table's: other tables, notes below it, and comments inside it."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import numpy as np

from gdviz.core.errors import InputError
from gdviz.tables.cells import Kind, is_number, kind_of, shown
from gdviz.tables.column import Mask
from gdviz.tables.grid import Body, Grid, Row
from gdviz.tables.heading import find_heading
from gdviz.tables.summary_labels import is_summary_label

_WORDS_IN_A_NAME = 3
_FEWEST_RECORDS = 3  # with fewer, a part is settings or statistics, and no table


def one_table(grid: Grid, source: str, wanted: Sequence[str], take_first: bool) -> tuple[Sequence[Row], Sequence[Row]]:
    """The first and the last rows of the part of the grid that holds the table."""
    parts = _parts(grid.head)
    tables = parts[:1] if take_first else [part for part in parts if sum(map(_is_record, part)) >= _FEWEST_RECORDS]
    tables = [part for part in tables if any(row.mentions(wanted) for row in part if not row.numbers)] or tables
    if len(tables) > 1:
        headers = (find_heading(part, Body.of(part), True, source, wanted).header for part in tables[:5])
        choices = " or ".join(f"`header: {row.number}`" for row in headers if row)
        raise InputError(
            f"{source} holds more than one table: another starts at row {tables[1][0].number}. "
            f"Choose one by the row that names its columns: set {choices}.",
            key="header",
        )
    chosen = tables[0] if tables else grid.head
    return chosen, grid.tail if chosen[-1] is grid.head[-1] else chosen


def _is_record(row: Row) -> bool:
    return len(row.numbers) > 1 and not is_summary_label(row.label)


def _parts(rows: Sequence[Row]) -> list[list[Row]]:
    """After rows of numbers, a gap and then a new header with numbers under it start another part."""
    parts: list[list[Row]] = [[]]
    seen: set[tuple[str, ...]] = set()
    for start, stop in pairwise([0, *(row.index for row in rows if row.after_gap), len(rows)]):
        words = list(takewhile(lambda row: not row.numbers, rows[start:stop]))
        headers = {tuple(row.cells) for row in words if len(row.texts) == len(row.filled) > 1 and not row.is_prose}
        if headers - seen and start + len(words) < stop and any(row.numbers for row in parts[-1]):
            parts.append([])
        parts[-1] += rows[start:stop]
        seen |= headers
    return parts


def without_notes(rows: list[Row], body: Body) -> list[Row]:
    """The last rows, less the notes below the table. A row with a stray word stays, to be reported."""
    stop = next((at + 1 for at in reversed(range(len(rows))) if body.is_complete(rows[at])), 0)
    if stop > 1 and len(body.numeric) == 1 and rows[stop - 1].is_prose and not rows[stop - 2].is_prose:
        stop -= 1  # "Source: IBGE, 2020" has a number in the right place
    gaps_are_usual = sum(row.after_gap for row in rows[1:stop]) > 1
    is_apart = False
    for at, row in enumerate(rows[stop:], stop):
        is_apart = is_apart or row.is_prose or (row.after_gap and not gaps_are_usual)
        if not _is_note(row, body, is_apart):
            stop = at + 1
    return rows[:stop]


def _is_note(row: Row, body: Body, is_apart: bool) -> bool:
    """A note starts with words, and stands apart, is a sentence, or has another shape than the table."""
    values = len(body.numeric & row.filled - row.texts)
    label_is_name = min(row.filled) not in body.numeric
    if is_apart and body.has_words(row) and values < 2:
        return True  # such as a numbered footnote
    if not row.label or (label_is_name and values > 1):
        return False
    is_sentence = not values and len(row.label.split()) > (_WORDS_IN_A_NAME if label_is_name else 1)
    width = len(row.cells) if label_is_name or values > 1 else row.width
    return is_apart or is_sentence or (width != body.width and (body.has_words(row) or not values))


def interruptions(grid: Grid, header: Row | None, body: Body) -> Mask:
    """Rows inside the table that are comments, or the header again, as when files were joined."""
    found = np.zeros(len(grid.row_numbers), bool)
    key = min(header.texts) if header and header.texts else 0
    name = header.cell(key) if header and header.texts else "#"
    for number, (rows, block) in enumerate(grid.columns[key].located()):
        holds_header = header is not None and rows.start <= header.index < rows.stop
        if block.count(name) <= holds_header and "#" not in grid.columns[0].blocks[number]:
            continue
        cells = zip(*(column.blocks[number].split("\n") for column in grid.columns), strict=True)
        for index, row in enumerate(cells, rows.start):
            if row[0].startswith("#") and kind_of(row[0]) is Kind.TEXT:
                # A row may be named "#4", and then it has numbers after its name.
                found[index] = 0 in body.numeric or not any(map(is_number, row))
            elif header and name in row[key]:
                found[index] = all(shown(cell) == header.cell(at) for at, cell in enumerate(row))
    return found
