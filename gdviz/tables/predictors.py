"""A column as the input of a model: numbers as they are, dates as days, and categories as R's `lm` codes them."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

import numpy as np

from gdviz.core import limits
from gdviz.core.arrays import Floats
from gdviz.core.caseless import caseless
from gdviz.core.errors import InputError
from gdviz.tables.cells import quoted
from gdviz.tables.column import Mask
from gdviz.tables.dates import date_of
from gdviz.tables.names import listed, unaccented
from gdviz.tables.table import Table

_WITH_UNIT = re.compile(r"[-+]?[\d.,]+ ?(\D+)")
_DAY = timedelta(days=1)
# R sorts as Unicode does: signs in this order, then digits, then letters, with ø and the like among the plain ones.
_SIGNS = " _-,;:!?.'\"()[]{}@*/&#%^+<=>|~$"
_SORTS_AS = {ord(sign): chr(rank) for rank, sign in enumerate(_SIGNS)}
_SORTS_AS |= str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "–": _SORTS_AS[ord("-")]})


@dataclass(frozen=True, eq=False)
class Predictor:
    """A column of numbers. The other kinds of column are its subclasses."""

    name: str
    values: Floats
    """One number for each row, and NaN where it is missing."""

    def take(self, rows: Mask) -> Self:
        return replace(self, values=self.values[rows])

    def columns(self, values: Floats, every_level: bool = False) -> dict[str, Floats]:
        """The model's columns for these values, by name."""
        return {self.name: values}

    def value_of(self, typed: float | str) -> float:
        """The number for a value of `predict`."""
        try:
            value = float(str(typed).removesuffix("%"))
        except ValueError:
            value = np.nan
        if not np.isfinite(value):
            raise self._refusal("a number", typed)
        return value

    def shown(self, value: float) -> float | str | datetime:
        """What a number stands for."""
        return value

    def units(self) -> dict[str, str | datetime]:
        """By the model's column, what an axis says of its numbers: a text, or the date from which days count."""
        return {}

    def indicators(self) -> dict[str, tuple[str, str]]:
        """By the name of its column of 0 and 1, each level with its category. The baseline is there too."""
        return {}

    def notes(self) -> list[str]:
        return []

    def _refusal(self, needed: str, typed: float | str) -> InputError:
        return InputError(f"For {quoted(self.name)}, `predict` needs {needed}, not {quoted(str(typed))}.", "predict")


@dataclass(frozen=True, eq=False)
class Days(Predictor):
    """Dates, as days since the earliest."""

    origin: datetime
    order: str

    def value_of(self, typed: float | str) -> float:
        if isinstance(typed, str) and (date := date_of(typed, self.order)):
            return (date - self.origin) / _DAY
        if isinstance(typed, str) or typed % 1 or abs(typed) > 100_000:  # 11.2020 is no number of days
            raise self._refusal(f"a date such as {self.origin.date()}, or a whole number of days since then", typed)
        return typed

    def shown(self, value: float) -> datetime:
        return self.origin + value * _DAY

    def units(self) -> dict[str, str | datetime]:
        return {self.name: self.origin}

    def notes(self) -> list[str]:
        return [f"{quoted(self.name)} is counted in days since {str(self.origin).removesuffix(' 00:00:00')}."]


@dataclass(frozen=True, eq=False)
class Category(Predictor):
    """Words, as their places among the sorted `levels`. The first is the baseline, and each other gets a column."""

    levels: tuple[str, ...]

    def take(self, rows: Mask) -> Self:
        """As in R, a level that none of these rows has is dropped."""
        used, places = np.unique(self.values[rows], return_inverse=True)
        if len(used) < 2:
            raise InputError(f"{quoted(self.name)} is the same in every complete row, so it explains nothing.", "x")
        return replace(self, values=places.astype(float), levels=tuple(self.levels[int(place)] for place in used))

    def columns(self, values: Floats, every_level: bool = False) -> dict[str, Floats]:
        coded = {name: (values == place).astype(float) for place, name in enumerate(self.indicators())}
        return dict(list(coded.items())[0 if every_level else 1 :])

    def value_of(self, typed: float | str) -> float:
        spelled = caseless(typed if isinstance(typed, str) else f"{typed:g}")
        levels = [caseless(level) for level in self.levels]
        if spelled in levels:
            return levels.index(spelled)
        if len(levels) == 2 and spelled in ("0", "1"):
            return float(spelled)
        raise self._refusal(f"one of {listed([quoted(level) for level in self.levels])}", spelled)

    def shown(self, value: float) -> str:
        return self.levels[int(value)]

    def units(self) -> dict[str, str | datetime]:
        baseline, second, *others = self.levels
        return {} if others else {self.name + second: f"0 = {baseline}, 1 = {second}"}

    def indicators(self) -> dict[str, tuple[str, str]]:
        return {self.name + level: (self.name, level) for level in self.levels}

    def notes(self) -> list[str]:
        return [f"{quoted(self.name)} is coded 0 or 1 for each of its values, as in R: {listed(self.levels)}."]


def _alphabetically(level: str) -> tuple[str, str]:
    """Accents only break a tie, so that the order never depends on that of the rows."""
    return unaccented(level).translate(_SORTS_AS), caseless(level)


def predictor(table: Table, name: str) -> Predictor:
    if name in table.dated:
        dates, order = table.dates(name)
        origin = min(filter(None, dates))
        return Days(name, np.array([(date - origin) / _DAY if date else np.nan for date in dates]), origin, order)
    if name in table.numeric or not any(texts := table.categories(name)):
        return Predictor(name, table.numbers(name))
    # Yes and yes are one level, spelled as most rows spell it.
    counts = Counter(filter(None, texts))
    spelling = {caseless(text): text for text, _ in reversed(counts.most_common())}
    levels = sorted(spelling.values(), key=_alphabetically)
    units = {match[1] if (match := _WITH_UNIT.fullmatch(level)) else None for level in levels}
    if len(levels) > 3 and len(units) == 1 and None not in units:
        raise InputError(
            f"In {table.source}, {quoted(name)} has a unit in its cells, as in {quoted(levels[0])}. "
            "Move the unit to the header, to leave numbers."
        )
    if len(levels) > min(limits.GROUPS, max(2, 0.7 * counts.total())):
        raise InputError(
            f"In {table.source}, {quoted(name)} is neither numbers, dates nor a few categories: it has "
            f"{len(levels):,} different texts, such as {quoted(next(iter(counts)))}. Choose another column."
        )
    places = {text: levels.index(spelling[caseless(text)]) for text in counts}
    return Category(name, np.array([places[text] if text else np.nan for text in texts], float), tuple(levels))
