"""From the bytes of a user's file to a table.

The readers are imported only once there is a file to read, since a cached render and a built-in table need none.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from gdviz.core import limits
from gdviz.core.caseless import caseless
from gdviz.core.decoding import SEPARATORS, encoding_of, separator_of
from gdviz.core.errors import InputError
from gdviz.tables.bounds import check_limit
from gdviz.tables.cells import quoted
from gdviz.tables.table import ENCODING_ADVICE, Table

if TYPE_CHECKING:
    from gdviz.tables.grid import Grid, Origin

# The content decides, since many a file named .xls is really text.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_TRIAL_BYTES = 20_000
_DOCUMENT_STARTS = (b"<!doctype", b"<html", b"<?xml", b"<table", b"<stata_dta>", b"%pdf")


def read_table(
    content: bytes,
    name: str,
    *,
    sheet: str | int | None = None,
    header: bool | int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    totals: bool | None = None,
    missing: Sequence[str] | None = None,
    dates: str | bool | None = None,
    wanted: Sequence[str] = (),
) -> Table:
    """The table in a text file or a workbook. `name` is for messages; `header` is true, false or a row from 1.

    The names among the `wanted` columns settle which sheet or table is meant, and which row is its header.
    """
    from gdviz.tables.delimited import NO_TABLE, read_text
    from gdviz.tables.layout import find_table

    check_limit(name, len(content), limits.FILE_BYTES, "bytes")
    first_row = 1 if isinstance(header, bool | None) else header
    if not 1 <= first_row <= limits.ROWS:
        raise InputError("`header` is true, false, or the number of the header's row, counted from 1.", key="header")
    if decimal not in (None, ".", ","):
        raise InputError('`decimal` is "." or ",".', key="decimal")
    if separator and not (separator := separator_of(separator)):
        raise InputError(f"`separator` is one character or its name ({', '.join(SEPARATORS.values())}).", "separator")
    find = partial(find_table, header=header, decimal=decimal, totals=totals, wanted=wanted)
    if content.startswith(_WORKBOOK_STARTS):
        return _read_workbook(content, name, sheet, first_row, find, wanted).with_missing_and_dates(missing, dates)
    if content[:100].lstrip().lower().startswith(_DOCUMENT_STARTS):
        raise InputError(f"{name} {NO_TABLE}", key="data")
    content = content.removesuffix(b"\x1a")  # the end-of-file mark of old programs
    codec = encoding or encoding_of(content) or "utf_8"  # if none fits, reading it reports the fault

    def read(part: bytes, separator: str | None) -> Table:
        return find(*read_text(part, name, separator, codec, first_row))

    table = read(content, separator).with_missing_and_dates(missing, dates)
    if (names := [each for each in wanted if not each.isdecimal()]) and not any(map(table.has, names)):
        start = content if len(content) < _TRIAL_BYTES else content[:_TRIAL_BYTES].rpartition(b"\n")[0]
        table = _advised_of_separator(table, partial(read, start), names)
    return _warned_of_encoding(table) if codec == "cp1252" and not encoding else table


def _advised_of_separator(table: Table, read: Callable[[str], Table], names: Sequence[str]) -> Table:
    """For a table that has none of these columns: name the separator with which it would, if there is one."""
    for mark, word in SEPARATORS.items():
        with suppress(InputError):
            if mark != table.separator and any(map(read(mark).has, names)):
                return replace(table, advice=f"The cells were split wrongly. Set `separator: {word}`.")
    return table


def _warned_of_encoding(table: Table) -> Table:
    """Three accented letters or signs in a row, which Western words do not have, are reported with every clip."""
    names = " ".join(table.headers)
    warnings = [ENCODING_ADVICE] if re.search(r"[^\x00-\x7f]{3}", names) else []
    return replace(table, may_be_garbled=not names.isascii(), omissions=(*table.omissions, *warnings))


def _read_workbook(
    content: bytes,
    name: str,
    sheet: str | int | None,
    first_row: int,
    find: Callable[[Grid, Origin], Table],
    wanted: Sequence[str],
) -> Table:
    from gdviz.tables.grid import Origin
    from gdviz.tables.workbook import Workbook

    book = Workbook(content, name)
    tables: dict[str, Table] = {}
    faults = [InputError(f"{name} has no sheet with data.", key="data")]
    for title in book.visible if sheet is None else [book.find(sheet)]:
        grid = book.grid(title, first_row)
        source = f"{name} (sheet {quoted(title)})" if len(book.sheets) > 1 else name
        try:
            tables[title] = find(grid, Origin(source, (f"Read the sheet {quoted(title)}.",)))
        except InputError as fault:
            is_candidate = all(map(str.isdecimal, wanted)) or any(row.mentions(wanted) for row in grid.head)
            is_question = fault.key == "totals" or (fault.key == "header" and first_row == 1)
            if is_candidate and is_question and sheet is None and len(book.visible) > 1:
                # There is a table here, so taking another sheet's instead would be a guess.
                raise InputError(f"{fault} If the table is on another sheet, set `sheet`.", fault.key) from fault
            faults.append(fault)
    if not tables:
        raise faults[-1]
    return _choose_sheet(tables, name, wanted)


def _choose_sheet(tables: dict[str, Table], name: str, wanted: Sequence[str]) -> Table:
    """The sheet with the wanted columns, or else the first with a table of numbers, unless another is like it."""

    def worth(title: str) -> tuple[int, bool, int]:
        table = tables[title]
        return sum(map(table.has, wanted)), table.rows > 2, min(len(table.numeric), 2)

    best = max(tables, key=worth)
    chosen = tables[best]
    names = set(map(caseless, chosen.numeric))
    alike = [
        title
        for title, table in tables.items()
        if worth(title) == worth(best) and len(names & set(map(caseless, table.numeric))) > 1
    ]
    if len({tables[title].digest() for title in alike}) > 1:
        listed = ", ".join(map(quoted, alike))
        advice = f"Set `sheet` to one, as in `sheet: {quoted(best)}`."
        raise InputError(f"{name} has the same columns on the sheets {listed}. {advice}", key="sheet")
    if others := ", ".join(quoted(title) for title in tables if title != best):
        advice = f"Set `sheet` to read another sheet: {others}."
        return replace(chosen, layout_notes=(*chosen.layout_notes, advice), advice=f"{chosen.advice} {advice}".strip())
    return chosen
