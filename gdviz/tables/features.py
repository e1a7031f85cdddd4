"""Columns that a clip makes by formulas, from the table's columns and from each other."""

from collections.abc import Mapping, Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.caseless import caseless
from gdviz.core.errors import InputError
from gdviz.core.formula import Formula
from gdviz.tables.table import Table


class Features:
    """`texts` is the key `features`. A formula may use the features before it."""

    def __init__(self, texts: Mapping[str, str], table: Table) -> None:
        self._table = table
        self.formulas: dict[str, Formula] = {}
        taken = set(map(caseless, table.names)) if texts else set()
        for name, text in texts.items():
            if caseless(name) in taken:
                raise InputError(f"There is already a column called {name!r}. Give the feature a new name.", "features")
            try:
                self.formulas[name] = Formula(text, (*table.names, *self.formulas), key="features")
            except InputError as fault:
                raise InputError(f"{fault} {table.advice}".strip(), "features") from None
            taken.add(caseless(name))
        self._spellings = {caseless(name): name for name in self.formulas}

    def find(self, column: str | int, key: str) -> str:
        """The feature or the table's column that a user means. `key` is blamed if there is none."""
        return self._spellings.get(caseless(str(column))) or self._table.find(column, key)

    def needs(self, names: Sequence[str], known: Sequence[str] = ()) -> list[str]:
        """`names` and all that they are made from, less what is known."""
        given = set(known)
        needed = dict.fromkeys(name for name in names if name not in given)
        for name, formula in reversed(self.formulas.items()):
            if name in needed:
                needed.update(dict.fromkeys(part for part in formula.variables if part not in given))
        return list(needed)

    def sources(self, names: Sequence[str], known: Sequence[str] = ()) -> list[str]:
        """The table's own columns among those needs."""
        return [name for name in self.needs(names, known) if name not in self.formulas]

    def computed(self, values: Mapping[str, Floats], names: Sequence[str], key: str = "features") -> dict[str, Floats]:
        """`values` with the features that `names` need. A feature is missing wherever one of its columns is."""
        values, needed = dict(values), self.needs(names, known=tuple(values))
        for name, formula in self.formulas.items():
            if name in needed:
                result = formula.value(values)
                is_missing = np.logical_or.reduce([np.isnan(values[part]) for part in formula.variables], initial=False)
                if len(bad := np.flatnonzero(~np.isfinite(result) & ~is_missing)):
                    where = ", ".join(f"{part} = {values[part][bad[0]]:g}" for part in formula.variables)
                    raise InputError(f"The feature {name} = {formula.text} has no finite value where {where}.", key)
                values[name] = np.where(is_missing, np.nan, result)
        return values
