"""The terms of a model: powers of the inputs, each scaled on its own."""

from collections.abc import Collection
from dataclasses import dataclass
from math import comb

import numpy as np

from gdviz.core.arrays import Floats


@dataclass(frozen=True)
class Term:
    """What one parameter multiplies: a power of an x column, or 1 for the intercept (column None, power 0)."""

    name: str
    column: int | None
    power: int


def terms_of(names: tuple[str, ...], intercept: bool, degree: int, indicators: Collection[str]) -> tuple[Term, ...]:
    """The intercept, then the powers 1 to `degree` of each x in turn. Powers of a column of 0 and 1 add nothing."""
    terms = [Term("1", None, 0)] if intercept else []
    for column, name in enumerate(names):
        terms.append(Term(name, column, 1))
        if name not in indicators:
            terms += [Term(f"{name}^{power}", column, power) for power in range(2, degree + 1)]
    return tuple(terms)


@np.errstate(over="ignore")
def powers(terms: tuple[Term, ...], inputs: Floats) -> Floats:
    columns = np.ones((len(terms), len(inputs)))
    for index, term in enumerate(terms):
        if term.column is not None:
            columns[index] = inputs[:, term.column] ** term.power
    return columns.T


def scaling(values: Floats, scale: str, intercept: bool) -> tuple[Floats, Floats]:
    """A shift and a spread for each column. Only a model with an intercept can absorb a shift."""
    shift, spread = np.zeros(values.shape[1]), np.ones(values.shape[1])
    if scale == "none":
        return shift, spread
    low, high = values.min(axis=0), values.max(axis=0)
    centre, width = (low, high - low) if scale == "minmax" else (values.mean(axis=0), values.std(axis=0))
    varies = high - low > 1e-15 * np.abs(high)
    if intercept:
        shift[1:] = np.where(varies, centre, low)[1:]
    return shift, np.where(varies, width, 1.0)


class CentredPowers:
    """The same polynomials in terms of u = x − mean.

    The powers of a year are so alike that rounding hides the differences between them. The powers of u are not.
    Without an intercept, the terms here are x, x·u, x·u² and so on.
    """

    def __init__(self, terms: tuple[Term, ...], inputs: Floats, shift: Floats, spread: Floats) -> None:
        self._terms, self._centre = terms, inputs.mean(axis=0)
        self._plain = int(terms[0].column is not None)  # How many factors of each term are x itself.
        self.change: Floats = np.eye(len(terms))
        """The upper triangular T for which the model's design is `design` @ T."""
        for index, term in enumerate(terms):
            if term.column is None:
                continue
            # The binomial theorem writes (u + mean)^degree in the lower powers of u, which are the terms just before.
            degree = term.power - self._plain
            for power in range(degree):
                is_intercept = power == 0 and not self._plain
                row = 0 if is_intercept else index - degree + power
                self.change[row, index] = comb(degree, power) * self._centre[term.column] ** (degree - power)
        self.change[0] -= shift
        self.change /= spread

    def design(self, inputs: Floats) -> Floats:
        columns = np.ones((len(inputs), len(self._terms)))
        for index, term in enumerate(self._terms):
            if term.column is not None:
                x = inputs[:, term.column]
                columns[:, index] = x**self._plain * (x - self._centre[term.column]) ** (term.power - self._plain)
        return columns
