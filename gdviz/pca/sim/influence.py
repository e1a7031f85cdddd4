"""How far PC1 turns when one row is left out, and the PCA is done again from the start."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.pca.sim.components import Pca, pca

_WORK = 1.5e10  # multiplications spent on trying rows
_FEWEST_TRIED, _MOST_TRIED = 12, 20_000
_CANCELLED = 1e-6  # a row that leaves less than this share of a variable's variance is not subtracted from it


@dataclass(frozen=True, eq=False)
class Influence:
    rows: Indices
    """Those that were tried, the most influential first. They are all the rows, unless the table is large."""
    degrees: Floats


def without(whole: Pca, values: Floats, row: int, convention: str = "princomp") -> Pca:
    """The PCA of the other rows. A variable that only this row varied gets no weight."""
    return pca(np.delete(values, row, axis=0), whole.standardized, convention)


def degrees_between(one: Floats, other: Floats) -> float:
    """The angle between two lines with these unit directions, from 0 to 90."""
    along = float(one @ other)
    return float(np.degrees(np.arctan2(np.linalg.norm(other - along * one), abs(along))))


def influence(whole: Pca, values: Floats, wanted: Sequence[int] = ()) -> Influence:
    """The `wanted` rows are always tried.

    A whole PCA for each row would be slow. So the row is subtracted from the variables' sums of products, or, for a
    table wider than it is long, struck out of the rows' products with each other.
    """
    data, (count, variables) = whole.data, whole.data.shape
    squares, share = np.einsum("ij,ij->j", data, data), count / (count - 1)
    products = data.T @ data if variables <= count else None
    rows, degrees = np.union1d(_likeliest(whole), np.array(wanted, np.intp)), []
    for row in rows.tolist():
        left = squares - share * data[row] ** 2
        if (left < _CANCELLED * squares).any():
            first = without(whole, values, row).loadings[:, 0]
        else:
            weights = 1 / np.sqrt(left) if whole.standardized else np.ones(variables)
            if products is None:
                first = _first_by_rows(data * weights, row)
            else:
                rest = products - share * np.outer(data[row], data[row])
                first = np.linalg.eigh(rest * np.outer(weights, weights))[1][:, -1]
        degrees.append(degrees_between(whole.loadings[:, 0], first))
    # Of rows that turn it equally, as with two standardised variables, the farthest from the centre comes first.
    order = np.lexsort((-np.linalg.norm(data[rows], axis=1).round(9), -np.round(degrees, 6)))
    return Influence(rows[order], np.array(degrees)[order])


def _first_by_rows(data: Floats, row: int) -> Floats:
    """PC1 of the other rows, from their products with each other."""
    products = np.delete(np.delete(data @ data.T, row, axis=0), row, axis=1)
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    first: Floats = np.insert(np.linalg.eigh(products)[1][:, -1], row, 0) @ data
    return first / np.linalg.norm(first)


def _likeliest(whole: Pca) -> Indices:
    """As many rows as there is time for: those that pull hardest on PC1 to first order (Critchley, 1985)."""
    small, large = sorted(whole.data.shape)
    cost = 25 * small**3 + (small**2 * large if len(whole.data) < large else 0)
    tried = int(np.clip(_WORK / cost, _FEWEST_TRIED, _MOST_TRIED))
    first, gaps = whole.scores[:, 0], whole.eigenvalues[0] * (1 + 1e-9) - whole.eigenvalues[1:]
    pull = np.abs(first) * np.linalg.norm(whole.scores[:, 1:] / gaps, axis=1)
    # A row far out along PC1 itself may be all that holds PC1 there, which the first order misses.
    ranks = [np.argsort(np.argsort(-measure)) for measure in (pull, np.abs(first))]
    return np.argsort(np.minimum(*ranks), kind="stable")[:tried]
