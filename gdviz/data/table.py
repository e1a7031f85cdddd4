import hashlib
from collections.abc import Mapping

import numpy as np

from gdviz.arrays import Floats
from gdviz.errors import InputError


class Table:
    def __init__(self, columns: Mapping[str, list[str]], has_header: bool = True) -> None:
        self._columns = columns
        self.names = tuple(columns)
        self.rows = len(columns[self.names[0]])
        self.has_header = has_header
        self.notes: tuple[str, ...] = ()
        self.units: Mapping[str, str] = {}
        self.identifiers: tuple[str, ...] = ()
        self.numeric = tuple(n for n in self.names if any(c.lstrip("-.")[:1].isdigit() for c in columns[n]))

    def find(self, column: str | int, key: str) -> str:
        for name in self.names:
            if name.casefold() == str(column).strip().casefold():
                return name
        if str(column).isdigit() and 1 <= int(column) <= len(self.names):
            return self.names[int(column) - 1]
        raise InputError(f"There is no column {column!r}. The columns are: {', '.join(self.names)}.", key)

    def numbers(self, name: str) -> Floats:
        try:
            return np.array([float(cell or "nan") for cell in self.texts(name)])
        except ValueError as error:
            raise InputError(f"Column {name!r}: {error}") from error

    def texts(self, name: str) -> list[str | None]:
        return [None if cell in ("", "NA", "nan") else cell for cell in self._columns[name]]

    def digest(self) -> str:
        return hashlib.sha256(repr(self._columns).encode()).hexdigest()
