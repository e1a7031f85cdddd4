"""Named columns, whatever they were read from."""

import difflib
import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from itertools import product

from gdviz.core.arrays import Floats, Indices
from gdviz.core.caseless import caseless
from gdviz.core.errors import InputError
from gdviz.tables.cells import quoted
from gdviz.tables.column import Column
from gdviz.tables.identifiers import identifiers_among
from gdviz.tables.names import listed, unaccented, unique_names
from gdviz.tables.values import CellReader

_LISTED_COLUMNS = 40
ENCODING_ADVICE = "If the names are garbled, set `encoding` to the file's own, such as cp1250, cp1251, cp932 or cp949."


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Columns are parsed when first used, so a fault in one that no clip uses is no fault."""

    source: str
    headers: Sequence[str]
    """As written, and empty for a column that has none."""
    columns: Sequence[Column]
    row_numbers: Indices
    """Where each row is in the file, from 1."""
    has_header: bool = True
    column_units: Sequence[str] = ()
    other_headers: Sequence[Sequence[str]] = ()
    """The other rows of a header that takes several. A column answers to those names too."""
    layout_notes: tuple[str, ...] = ()
    omissions: tuple[str, ...] = ()
    """Which rows were skipped and why, and whatever else the author of a clip must know."""
    rows_skipped: int = 0
    """How many were skipped as totals."""
    advice: str = ""
    """What else to try when a column is not found."""
    may_be_garbled: bool = False
    """Whether it has accents and was read as Windows-1252, which text in any other old encoding passes for."""
    separator: str | None = None
    decimal: str | None = None
    missing: tuple[str, ...] | None = None
    """The values that mean "missing", in place of the usual words."""
    date_order: str | bool | None = None
    """Such as "dmy", or False if no column holds dates."""
    _parsed: dict[str, Floats] = field(default_factory=dict, init=False)

    def __repr__(self) -> str:
        return f"<Table {self.source}: {self.rows} rows of {', '.join(self.names)}>"

    def with_missing_and_dates(self, missing: Sequence[str] | None, dates: str | bool | None) -> "Table":
        """The table, read with the keys `missing` and `dates`."""
        if missing is None and dates is None:
            return self
        columns = [column.blanked(missing or ()) for column in self.columns]
        return replace(self, columns=columns, missing=None if missing is None else tuple(missing), date_order=dates)

    def with_numbers(self, cells: Mapping[tuple[int, str], float]) -> "Table":
        """A copy in which `numbers` gives these values, by row index and column."""
        changed = replace(self)
        for (row, name), value in cells.items():
            if name not in self.numeric or not 0 <= row < self.rows:
                raise InputError(f"{self.source} has no number in row {row + 1} of {quoted(name)}.")
            if name not in changed._parsed:
                changed._parsed[name] = self.numbers(name).copy()
            changed._parsed[name][row] = value
        return changed

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(unique_names(self.headers))

    @cached_property
    def units(self) -> Mapping[str, str]:
        return {name: unit for name, unit in zip(self.names, self.column_units, strict=False) if unit}

    @cached_property
    def numeric(self) -> tuple[str, ...]:
        """Columns that are mostly numbers. One with a stray word is among them, so that using it reports the word."""
        return tuple(name for name, column in self._by_name.items() if column.is_numeric and name not in self.dated)

    @cached_property
    def dated(self) -> tuple[str, ...]:
        """Columns that are mostly dates."""
        return tuple(name for name in self.names if self._reader.holds_dates(name))

    @cached_property
    def identifiers(self) -> tuple[str, ...]:
        """Row numbers, row names and IDs."""
        return tuple(self.names[at] for at in identifiers_among(self.headers, self.columns))

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What was read and what was skipped, in sentences."""
        forms = [form for name in self.numeric for _, form, _ in self._by_name[name].forms]
        notes = [*self.layout_notes, *self.omissions]
        if self.may_be_garbled and ENCODING_ADVICE not in notes:
            notes.append(ENCODING_ADVICE)
        if any(form.decimals == {","} for form in forms):
            notes.append("Numbers have a decimal comma.")
        if units := sorted({form.unit for form in forms} - {""}):
            notes.append(f"Numbers are read as written, without their {' or '.join(units)}.")
        return tuple(notes)

    def find(self, column: str | int, key: str) -> str:
        """The name of the column that a user means by a name or a position. `key` is blamed if there is none."""
        asked = str(column).strip()
        if asked in self._by_name:
            return asked
        uncommented = [header.lstrip("#%") for header in self.headers]
        with_units = [f"{header} ({unit})" for header, unit in zip(self.headers, self.column_units, strict=False)]
        all_spellings = (self.names, self.headers, uncommented, with_units, *self.other_headers)
        for fold, spellings in product((caseless, unaccented), all_spellings):
            wanted = fold(asked)
            found = [name for name, s in zip(self.names, spellings, strict=False) if s and fold(s) == wanted]
            if len(found) == 1:
                return found[0]
            if found:
                options = " or ".join(map(quoted, found))
                raise InputError(f"In {self.source}, {quoted(asked)} could be {options}. Give its position.", key)
        if asked.isdecimal() and len(asked) < 10 and 1 <= int(asked) <= len(self.names):
            return self.names[int(asked) - 1]
        raise InputError(self._no_such_column(asked), key)

    def has(self, name: str) -> bool:
        return caseless(name) in map(caseless, self.headers)

    def numbers(self, name: str) -> Floats:
        """The column's values, with NaN for missing ones. The array is shared, and so read-only."""
        if name not in self._parsed:
            self._parsed[name] = self._reader.numbers(name)
        self._parsed[name].flags.writeable = False
        return self._parsed[name]

    def dates(self, name: str) -> tuple[list[datetime | None], str]:
        """The values of a column in `dated`, and the order of day, month and year in which it is written."""
        return self._reader.dates(name)

    def texts(self, name: str) -> list[str | None]:
        return self._reader.texts(name)

    def categories(self, name: str) -> list[str | None]:
        """The texts of a column that is to be coded, unless they are numbers or dates that cannot be read."""
        self._reader.check_shown_in_full(name)
        return self.texts(name)

    def missing_words(self, names: Iterable[str]) -> list[str]:
        """The usual words for a missing value, such as NA, that count as one in these columns."""
        return self._reader.missing_words(names)

    def digest(self) -> str:
        """Equal for tables with the same names, units and cells."""
        about = (self.names, self.has_header, self.units, self.other_headers, self.separator, self.decimal)
        digest = hashlib.sha256(repr((*about, self.missing, self.date_order)).encode())
        for column in self.columns:
            digest.update(type(column).__name__.encode() + hashlib.sha256(column.content()).digest())
        return digest.hexdigest()

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return dict(zip(self.names, self.columns, strict=True))

    @cached_property
    def _reader(self) -> CellReader:
        keys = (self.separator, self.decimal, self.missing, self.date_order)
        return CellReader(self.source, self._by_name, self.row_numbers, *keys)

    def _no_such_column(self, asked: str) -> str:
        by_caseless = {caseless(name): name for name in self.names}
        close = difflib.get_close_matches(caseless(asked), by_caseless, n=1) if self.has_header else []
        close = close or [name for name in by_caseless if asked and name.startswith(caseless(asked) + " ")]
        lost_letters = {letter for letter in caseless(asked) if not letter.isascii()} - set("".join(by_caseless))
        sentences = [
            f"{self.source} has no column {quoted(asked)}.",
            f"Did you mean {quoted(by_caseless[close[0]])}?" if close else "",
            f"Its columns are {listed([quoted(name) for name in self.names], _LISTED_COLUMNS)}.",
            self.advice,
            ENCODING_ADVICE if self.may_be_garbled and (lost_letters or ENCODING_ADVICE in self.omissions) else "",
        ]
        return " ".join(filter(None, sentences))
