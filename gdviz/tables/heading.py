"""The top of a table: where titles and settings end, which row names the columns, and where the data starts.

The header is a row of words just above the numbers. Without one, the first row of numbers may be the header itself.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, takewhile

from gdviz.core.errors import InputError
from gdviz.tables.cells import quoted
from gdviz.tables.grid import Body, Row
from gdviz.tables.numeric_header import FirstRow

_UNIT_WORD = (
    r"[kMGcdmµμunph]?(?:m|g|s|L|l|V|A|W|J|N|Pa|Hz|Ω|[Oo]hms?|mol|bar|eV|Wh|T|F|K|C|B)|[°º] ?[CF]?|%|[A-Z]{0,2}\$|[€£]"
    r"|(?i:min|h|hrs?|sec|ft|sq|sqft|in|lbs?|mi|mpg|mph|rpm|ppm|psi|db|ha|deg|rad|usd|eur|brl|k?cal|years?|yrs?|days?"
    r"|hours?|seconds?|minutes?|met(?:er|re|ro)s?|feet|dollars?|euros?|reais|anos|años|dias|horas|percent|units?|x?\d+)"
)
_UNIT = re.compile(rf"[(\[].*[)\]]|(?:(?:{_UNIT_WORD})(?:\^?-?\d|[²³])?(?:[/·*. ]|$))+")
_LONGEST_UNIT = 30
_MOST_HEADER_ROWS = 10


@dataclass(frozen=True)
class Heading:
    start: int
    """The index of the first row of data."""
    header: Row | None = None
    units: Row | None = None
    others: Sequence[Row] = ()
    """Further rows of names, in a header that takes several."""


def find_heading(
    rows: Sequence[Row], body: Body, header: bool | int | None, source: str, wanted: Sequence[str]
) -> Heading:
    """When `header` is a row's number, `rows` start at that row. `wanted` are the names that a clip asks for."""
    if not isinstance(header, bool | None):
        return _headed_by(rows[0], rows, body)
    if not body.numeric:
        first = next(row for row in rows if row.width == body.width)
        return Heading(first.index) if header is False else Heading(first.index + 1, first)
    top = _top_of_data(rows, body)
    data = list(dropwhile(lambda row: not body.has_numbers(row), rows[top:]))
    first = data[0]
    if header is False:
        return Heading(first.index)
    stack = _rows_of_names(rows[:top], body)
    words = max(stack, key=lambda row: _merit(row, body, wanted), default=None)
    if words is None:
        # One small number proves nothing, since `x: 0` may be meant as a position.
        is_asked_for = first.mentions(wanted) and (first.has_years or all(map(first.holds, wanted)))
        answer = header or is_asked_for or FirstRow(data).is_header(body)
    elif len(words.distinct) < len(body.numeric) or first.after_gap:
        answer = FirstRow(data).is_header(body)
    else:  # under a name for each column, only years can be a second row of names, as under GDP and Debt
        answer = first.has_years and len(first.numbers) > 1 and len(data) > 3 and FirstRow(data).is_far
    if answer:
        return _headed_by(first, data, body, stack[:1])
    if answer is None and not header and not (words and words.mentions(wanted)):
        cells = ", ".join(quoted(first.cell(at)) for at in sorted(first.filled)[:5])
        raise InputError(
            f"{source}, row {first.number} ({cells}) could be the header or the first row of data. "
            f"Set `header: {first.number}` or `header: {words.number if words else 'false'}`.",
            key="header",
        )
    if not words:
        return Heading(first.index)
    words = next(row for row in rows if row.cells == words.cells)  # Joined files repeat it.
    return _headed_by(words, rows, body, [row for row in stack if row.index < words.index])


def _top_of_data(rows: Sequence[Row], body: Body) -> int:
    """From the first complete row, up through those that only lack a value or have a stray word."""
    top = next(at for at, row in enumerate(rows) if body.is_complete(row))
    # A setting such as "Gain, 10" can look complete. Such rows have labels, and the first header comes after them.
    header = next((at for at, row in enumerate(rows[: len(rows) // 2]) if body.could_be_header(row)), 0)
    if header > top and all(row.label for row in rows[top:header]) and any(map(body.is_complete, rows[header:])):
        return header + 1 + _top_of_data(rows[header + 1 :], body)
    while top > 0 and _is_flawed_data(rows, top - 1, body):
        top -= 1
    return top


def _is_flawed_data(rows: Sequence[Row], at: int, body: Body) -> bool:
    """Whether an incomplete row just above the data belongs to it, and is no header, title or setting."""
    row, has_gap_below = rows[at], rows[at + 1].after_gap
    if not body.has_numbers(row):
        return not body.has_words(row) and not body.lacks_one_name(row)
    if at > 0 and body.could_be_header(rows[at - 1]) and len(row.cells) >= body.width and not has_gap_below:
        return True
    stands_off = row.width < body.width or (has_gap_below and not row.has_years)
    return not row.is_prose and not (row.label and body.has_words(row) and stands_off)


def _rows_of_names(above: Sequence[Row], body: Body) -> list[Row]:
    """The rows that could be the header, from the data upwards. A remark or a lone unit may come between."""
    upwards = above[::-1][:_MOST_HEADER_ROWS]
    if upwards and not body.could_be_header(upwards[0]) and not body.has_numbers(upwards[0]):
        upwards = upwards[1:]
    return list(takewhile(body.could_be_header, upwards))


def _merit(row: Row, body: Body, wanted: Sequence[str]) -> tuple[bool, bool, bool, bool]:
    """A header has the wanted names, is no comment or row of units, and gives each column a name of its own."""
    is_other = row.is_prose or (_has_units(row) and not row.after_gap)
    names = [row.cell(at) for at in body.numeric & row.filled]
    is_full = len(names) == len(body.numeric) or body.lacks_one_name(row)
    return row.mentions(wanted), not is_other, is_full, len(set(names)) == len(names)


def _headed_by(header: Row, rows: Sequence[Row], body: Body, above: Sequence[Row] = ()) -> Heading:
    """The rows of words or of column numbers right below the header belong to it, and one may give the units."""

    def goes_on(row: Row) -> bool:
        # pandas writes the name of the first column below the header's empty corner.
        names_the_corner = row.texts == row.filled and max(row.filled) < min(header.filled)
        return body.has_only_words(row) or names_the_corner or _numbers_the_columns(row, body)

    below = list(takewhile(goes_on, (row for row in rows if row.index > header.index)))
    units = next(filter(_has_units, below), None)
    return Heading(header.index + len(below) + 1, header, units, others=[*below, *above])


def _numbers_the_columns(row: Row, body: Body) -> bool:
    """As official tables do, with (1), (2), (3), or with a 1 in the column of names."""
    cells = [row.cell(at) for at in sorted(row.numbers)]
    is_count = len(cells) > 1 and [cell.strip("()") for cell in cells] == [str(at + 1) for at in range(len(cells))]
    return is_count and ("(" in cells[0] or (min(row.numbers) < min(body.numeric, default=0) and not row.texts))


def _has_units(row: Row) -> bool:
    units = [at for at in row.texts if len(row.cell(at)) < _LONGEST_UNIT and _UNIT.fullmatch(row.cell(at))]
    return 2 * len(units) > len(row.texts)
