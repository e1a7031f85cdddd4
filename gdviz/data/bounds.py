"""Refusing a table that is too large, before the work of reading it."""

from gdviz import limits
from gdviz.errors import InputError

LINE_BYTES = 1_000_000
CELLS = 100_000_000
SHEET_CELLS = 20_000_000  # the reader of workbooks holds every cell of a sheet's rectangle, empty or not
UNPACKED_BYTES = 2 * limits.FILE_BYTES


def check_limit(source: str, amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise InputError(f"{source} is too large: it is past the limit of {limit:,} {what}.", key="data")


def check_extent(source: str, rows: int, columns: int) -> None:
    check_limit(source, rows - 1, limits.ROWS, "rows")  # one is the header
    check_limit(source, columns, limits.COLUMNS, "columns")
    check_limit(source, rows * columns, CELLS, "cells")
