"""Principal components, with the divisors and signs of the program that a lecturer's slides came from."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Floats, Indices

TIE = 1e-9  # loadings, or eigenvalues relative to their size, that are this close count as equal
_NOISE = 1e-13  # a standard deviation this far below the first is rounding error


def _first(loadings: Floats) -> float:
    return float(loadings[np.abs(loadings) > TIE][0])


def _largest(loadings: Floats) -> float:
    return float(loadings[np.abs(loadings) > np.abs(loadings).max() - TIE][0])


def overall_weight(loadings: Floats) -> float:
    """Positive if the component rises with its variables on the whole. Where the weights cancel, the first decides."""
    return float(loadings.sum()) if abs(loadings.sum()) > TIE else _first(loadings)


@dataclass(frozen=True)
class Convention:
    description: str
    scale_ddof: int
    """Standardising divides by the standard deviation with divisor n − scale_ddof."""
    ddof: int
    """Variances and eigenvalues have the divisor n − ddof."""
    positive: Callable[[Floats], float] | None
    """What is made positive in each component's loadings. None keeps the signs that LAPACK's SVD of X gives."""


CONVENTIONS = {
    "princomp": Convention("R's princomp", 0, 0, _first),
    "prcomp": Convention("R's prcomp", 1, 1, None),
    "sklearn": Convention("scikit-learn's PCA", 0, 1, _largest),
    "factominer": Convention("FactoMineR's PCA", 0, 0, overall_weight),
}


@dataclass(frozen=True, eq=False)
class Pca:
    """n rows, p variables and c = min(p, n − 1) components, which is all that n centred rows can span."""

    centre: Floats  # (p,)
    scale: Floats  # (p,), ones unless standardised
    data: Floats  # (n, p), centred and scaled: X in the formulas
    eigenvalues: Floats  # (c,), falling
    loadings: Floats  # (p, c): M in the formulas
    divisor: int
    standardized: bool

    def __post_init__(self) -> None:
        for array in (self.centre, self.scale, self.data, self.eigenvalues, self.loadings):
            _read_only(array)

    @property
    def components(self) -> int:
        return len(self.eigenvalues)

    @property
    def total(self) -> float:
        """The sum of the variables' variances, and of the eigenvalues."""
        return float(self.eigenvalues.sum())

    @property
    def sdev(self) -> Floats:
        return np.sqrt(self.eigenvalues)

    @property
    def proportion(self) -> Floats:
        return self.eigenvalues / self.total

    @property
    def cumulative(self) -> Floats:
        running = np.cumsum(self.eigenvalues)
        return running / float(running[-1])

    @cached_property
    def scores(self) -> Floats:
        """Z = XM, (n, c). A component with no variance scores exactly zero, so that no axis magnifies rounding."""
        return _read_only(np.where(self.eigenvalues > 0, self.data @ self.loadings, 0.0))

    @cached_property
    def covariance(self) -> Floats:
        """Of `data`, (p, p): Σ in the formulas. It is huge for a wide table, so ask it only of a few variables."""
        return _read_only(self.data.T @ self.data / self.divisor)

    @cached_property
    def spread(self) -> Floats:
        """The standard deviation of each column of `data`."""
        return _read_only(np.sqrt(np.einsum("ij,ij->j", self.data, self.data) / self.divisor))

    @property
    def _nonzero_spread(self) -> Floats:
        """A divisor that gives a constant variable no correlation with anything."""
        return np.where(self.spread > 0, self.spread, np.inf)

    def correlation(self, variables: Indices | list[int]) -> Floats:
        """The square matrix of correlations between these variables."""
        standard = self.data[:, variables] / self._nonzero_spread[variables]
        return np.clip(standard.T @ standard / self.divisor, -1, 1)

    @property
    def r(self) -> float:
        """The correlation between the first two variables, for a PCA that has only those."""
        return float(self.correlation([0, 1])[0, 1])

    @cached_property
    def variable_correlations(self) -> Floats:
        """Between each variable and each component, (p, c): the arrows of the correlation circle."""
        return _read_only(np.clip(self.loadings * self.sdev / self._nonzero_spread[:, None], -1, 1))

    @property
    def contributions(self) -> Floats:
        """Each variable's share of each component, (p, c). A component with no variance has none to share."""
        return np.where(self.eigenvalues > 0, self.loadings**2, 0.0)

    @property
    def cos2(self) -> Floats:
        """The share of each variable's variance that each component holds, (p, c)."""
        return self.variable_correlations**2

    @property
    def row_contributions(self) -> Floats:
        """Each row's share of each component's variance, (n, c)."""
        return _shares(self.scores**2, axis=0)

    @property
    def row_cos2(self) -> Floats:
        """The share of each row's squared distance from the centre that lies along each component, (n, c)."""
        return _shares(self.scores**2, axis=1)

    def rebuilt(self, rows: Indices | list[int], k: int, variables: list[int] | slice = slice(None)) -> Floats:
        """These rows in the table's units, as far as the first k components restore them."""
        restored = self.scores[rows, :k] @ self.loadings[variables, :k].T
        return self.centre[variables] + self.scale[variables] * restored

    def error(self, k: int) -> float:
        """The variance that is lost when only the first k components are kept."""
        return float(self.eigenvalues[k:].sum())

    def is_tied(self, index: int) -> bool:
        """Whether component `index`, from 0, shares its eigenvalue, so that its direction is a matter of choice."""
        return any(index in group for group in _ties(self.eigenvalues))


def pca(values: Floats, standardize: bool = True, convention: str = "princomp", flip: Iterable[int] = ()) -> Pca:
    """`values` is (n, p) and finite. A constant column stays at zero. `flip` numbers components from 1."""
    rules, (rows, variables) = CONVENTIONS[convention], values.shape
    centre = values.mean(axis=0)
    data = values - centre
    # The mean of large values is rounded, and a second pass removes what that left behind.
    data -= data.mean(axis=0)
    scale = data.std(axis=0, ddof=rules.scale_ddof) if standardize else np.ones(variables)
    is_constant = np.ptp(values, axis=0) == 0
    scale[is_constant] = 1
    data /= scale
    data[:, is_constant] = 0

    # Decomposing X rather than Σ keeps the small components, whose digits squaring would lose.
    divisor, count = rows - rules.ddof, min(variables, rows - 1)
    _, singular_values, directions = np.linalg.svd(data, full_matrices=False)
    sdev = singular_values / np.sqrt(divisor)
    eigenvalues = np.where(sdev > _NOISE * sdev[0], sdev**2, 0.0)[:count]
    loadings = directions[:count].T.copy()
    for group in _ties(eigenvalues):
        loadings[:, group] = _nearest_to_the_variables(loadings[:, group])
    signs = np.ones(count)
    if rules.positive:
        signs = np.sign([rules.positive(column) for column in loadings.T])
    signs[[number - 1 for number in set(flip)]] *= -1
    return Pca(centre, scale, data, eigenvalues, loadings * signs, divisor, standardize)


def _ties(eigenvalues: Floats) -> list[list[int]]:
    """The runs of two or more equal eigenvalues."""
    drops = np.flatnonzero(eigenvalues[1:] < eigenvalues[:-1] * (1 - TIE)) + 1
    return [run.tolist() for run in np.split(np.arange(len(eigenvalues)), drops) if len(run) > 1]


def _nearest_to_the_variables(basis: Floats) -> Floats:
    """Any basis of a tied subspace is right. This one depends on the order of the columns, not on rounding."""
    weights = np.sqrt(np.arange(len(basis)))[:, None]
    turned: Floats = basis @ np.linalg.eigh(basis.T @ (weights * basis))[1]
    return turned


def _shares(parts: Floats, axis: int) -> Floats:
    totals = parts.sum(axis=axis, keepdims=True)
    shares: Floats = parts / np.where(totals > 0, totals, np.inf)
    return shares


def _read_only(array: Floats) -> Floats:
    array.flags.writeable = False
    return array
