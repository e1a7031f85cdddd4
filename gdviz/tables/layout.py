"""Finding the table in a grid of cells: one set of rules for text files and workbooks alike.

In order: `edges` picks one table of several, `heading` finds its header, `edges` trims the notes, `totals` leaves out
the summaries, and `lengths` refuses a row whose cells have slid.
"""

from collections.abc import Sequence

import numpy as np

from gdviz.core.arrays import Indices
from gdviz.core.errors import InputError
from gdviz.tables.cells import Kind, kind_of
from gdviz.tables.column import Mask
from gdviz.tables.edges import interruptions, one_table, without_notes
from gdviz.tables.grid import Body, Grid, Origin, Row
from gdviz.tables.heading import Heading, find_heading
from gdviz.tables.lengths import check_lengths, check_mistyped, has_row_names, misfit_of
from gdviz.tables.names import tidy
from gdviz.tables.table import Table
from gdviz.tables.totals import summary_rows


def find_table(
    grid: Grid,
    origin: Origin,
    header: bool | int | None,
    decimal: str | None,
    totals: bool | None,
    wanted: Sequence[str],
) -> Table:
    source, is_row_number = origin.source, not isinstance(header, bool | None)
    if is_row_number and (not grid.head or grid.head[0].number != header):
        raise InputError(f"Row {header} of {source} is empty, so it cannot be the header.", key="header")
    if not grid.head:
        raise InputError(f"{source} is empty.", key="data")
    head, tail = one_table(grid, source, wanted, take_first=is_row_number)
    body = Body.of(head)
    heading = find_heading(head, body, header, source, wanted)
    below = [row for row in head if row.index >= heading.start and body.has_numbers(row) and not row.is_prose]
    shift = int(has_row_names(heading.header, below, body, origin, decimal))
    if misfit := misfit_of(heading.header, below, body, origin, shift):
        if header:
            raise InputError(f"{source}: {misfit}", key="header")
        heading = Heading(heading.start)

    keep, skipped = _rows_of_data(grid, heading, tail, body)
    top = heading.header.index + 1 if heading.header else heading.start - 1
    odd = (row for row in (*head, *tail) if row.index >= top and (not keep[row.index] or len(row.cells) < body.width))
    check_mistyped(odd, body, source)
    columns = [column.take(keep) for column in grid.columns]
    summaries = summary_rows(columns, grid.row_numbers[keep], source, decimal, totals)
    skipped["of totals"] = grid.row_numbers[keep][summaries]
    if summaries:
        keep[np.flatnonzero(keep)[summaries]] = False
        columns = [column.take(keep) for column in grid.columns]
    if not keep.any():
        raise InputError(f"{source} has no rows of data.", key="data")
    if origin.separator is not None:
        check_lengths(grid, columns, keep, heading.header, shift, body, origin)

    def cells_of(row: Row | None) -> list[str]:
        return [tidy(row.cell(at - shift)) if row and at >= shift else "" for at in range(len(columns))]

    headers = cells_of(heading.header)
    used = [at for at, column in enumerate(columns) if headers[at] or not column.is_empty]
    units, *others = ([cells[at] for at in used] for cells in map(cells_of, [heading.units, *heading.others]))
    in_order = sorted((int(rows[0]), _omission(reason, rows)) for reason, rows in skipped.items() if len(rows))
    omissions = [sentence for _, sentence in in_order]
    if totals and not summaries:
        omissions.append("`totals` is true, but no row looks like a total or a mean, so all were kept.")
    roles = {"names the columns": heading.header, "gives the units": heading.units}
    notes = [f"Row {row.number} {role}." for role, row in roles.items() if row]
    if used[-1] >= len(used):
        notes.append("Empty columns are left out, and do not count as positions.")
    advice = ""
    if not heading.header and header is None:
        first = grid.row_numbers[keep][0]
        advice = misfit or f"Row {first} was read as data. If it names the columns, set `header: {first}`."
        omissions.append(f"No header was found. {advice} If there is none, `header: false` says so.")
        advice = f"No header was found, so give columns by position. {advice}"
    return Table(
        source,
        [headers[at] for at in used],
        [columns[at] for at in used],
        grid.row_numbers[keep],
        has_header=heading.header is not None,
        column_units=[_bare_unit(unit) for unit in units] if heading.units else (),
        other_headers=others,
        layout_notes=(*origin.notes, *notes),
        omissions=tuple(omissions),
        rows_skipped=len(summaries),
        advice=advice,
        separator=origin.separator,
        decimal=decimal,
    )


def _rows_of_data(grid: Grid, heading: Heading, tail: Sequence[Row], body: Body) -> tuple[Mask, dict[str, Indices]]:
    """Which of the grid's rows they are, and the numbers of the others by why they are skipped."""
    last_rows = without_notes([row for row in tail if row.index >= heading.start], body)
    stop = last_rows[-1].index + 1 if last_rows else 0
    keep = np.zeros(len(grid.row_numbers), bool)
    keep[heading.start : stop] = True
    interrupting = keep & interruptions(grid, heading.header, body)
    named = [row.index for row in (heading.header, heading.units) if row]
    return keep & ~interrupting, {
        "above the table": np.delete(grid.row_numbers[: heading.start], named),
        "of comments or repeated headers": grid.row_numbers[interrupting],
        "below the table": grid.row_numbers[stop:],
    }


def _bare_unit(cell: str) -> str:
    bare = cell[1:-1].strip() if cell[:1] + cell[-1:] in ("()", "[]") else cell
    return bare if kind_of(bare) in (Kind.TEXT, Kind.NUMBER) else ""


def _omission(reason: str, rows: Indices) -> str:
    if len(rows) == 1:
        return f"Skipped 1 row {reason} (row {rows[0]})."
    return f"Skipped {len(rows):,} rows {reason} (from row {rows[0]} to row {rows[-1]})."
