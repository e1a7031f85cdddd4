"""Which decimal mark a column uses: its own cells decide, then the rest of the file."""

import re
from collections.abc import Iterable, Sequence

from gdviz.data.column import Column


def decimal_of(column: Column, table: Iterable[Column], separator: str | None) -> str | None:
    """None when a cell such as 1.200 could be either, and nothing settles it."""
    if own := _shown_by(column):
        return own
    if not any(form.in_doubt for _, form, _ in column.forms):
        return "."
    numeric = [other for other in table if other.is_numeric]
    marks = {mark for other in numeric if other.is_clean and (mark := _shown_by(other))} or _customary(
        numeric, separator
    )
    return marks.pop() if len(marks) == 1 else None


def _shown_by(column: Column) -> str | None:
    """The mark that most cells demand. A cell that demands the other one is then reported as a fault."""
    votes = {mark: sum(count for _, form, count in column.forms if form.decimals == {mark}) for mark in ".,"}
    return max(votes, key=votes.__getitem__) if any(votes.values()) else None


def _customary(columns: Sequence[Column], separator: str | None) -> set[str]:
    """What the currency or the separator implies, when no digits give the mark away."""
    doubtful = [(shape, form.unit) for column in columns for shape, form, _ in column.forms if form.in_doubt]
    marks = {"," for _, unit in doubtful if unit == "R$"}
    marks |= {"." for shape, unit in doubtful if unit in ("$", "US$", "£") and "," in shape}
    if not marks and separator == "," and not any("," in shape for shape, _ in doubtful):
        return set() if any(map(_passes_a_thousand, columns)) else {"."}
    return marks


def _passes_a_thousand(column: Column) -> bool:
    """Whether cells such as 950 stand beside 1.200, as in a comma-separated export of a Brazilian sheet."""
    has_hundreds = any(re.fullmatch(r"\D*999\D*", shape) and "." not in shape for shape, _, _ in column.forms)
    return has_hundreds and any(form.in_doubt for _, form, _ in column.forms)
