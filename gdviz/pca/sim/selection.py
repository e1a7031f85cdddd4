"""What to keep of a PCA: how many components, and which variables for a picture with room for a few."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.pca.sim.components import TIE, Pca

PERCENTILE = 95
_WORK = 3e8  # multiplications spent on parallel analysis
_DUPLICATE = 0.98  # a pair more correlated than this looks like a line, not a cloud
_FEW_VALUES = 8
_CLEAR = 0.3  # the weakest correlation that gives a cloud a long axis
_FAR = 4  # standard deviations
_MOST_COMPARED = 500  # variables
_LONG_ENOUGH = 0.4  # as a share of the longest arrow along an axis


@dataclass(frozen=True, eq=False)
class Keep:
    """The number of components that each rule keeps, which can be none, and the line that it draws."""

    kaiser: int
    cumulative: int
    parallel: int
    kaiser_line: float
    threshold: float
    parallel_curve: Floats  # (c,)


def keep(pca: Pca, threshold: float = 0.8, seed: int = 0) -> Keep:
    """Kaiser (1960) keeps eigenvalues above the mean; Horn (1965) keeps them while they beat those of noise."""
    mean = pca.total / len(pca.loadings)
    curve = _noise_eigenvalues(len(pca.data), tuple(pca.spread), pca.components, seed)
    return Keep(
        kaiser=int((pca.eigenvalues > mean * (1 + TIE)).sum()),
        cumulative=int((pca.cumulative < threshold - TIE).sum()) + 1,
        parallel=int(np.cumprod(pca.eigenvalues > curve * (1 + TIE)).sum()),
        kaiser_line=mean,
        threshold=threshold,
        parallel_curve=curve,
    )


@lru_cache(maxsize=8)  # the clips of a lecture share their table
def _noise_eigenvalues(rows: int, spreads: tuple[float, ...], count: int, seed: int) -> Floats:
    """A high percentile of each eigenvalue, over tables of this shape with independent normal columns.

    The triangle of such a table's QR decomposition can be drawn directly (Bartlett, 1933), at no cost per row.
    """
    random = np.random.default_rng(seed)
    spread, diagonal = np.array(spreads), np.arange(count)
    is_upper = np.triu(np.ones((count, len(spread)), bool))
    samples = []
    for _ in range(int(np.clip(_WORK / (count * count * len(spread)), 10, 1000))):
        triangle = np.where(is_upper, random.standard_normal(is_upper.shape), 0.0)
        triangle[diagonal, diagonal] = np.sqrt(random.chisquare(rows - 1 - diagonal))
        triangle *= spread / np.linalg.norm(triangle, axis=0)
        samples.append(np.linalg.eigvalsh(triangle @ triangle.T)[::-1])
    curve: Floats = np.percentile(samples, PERCENTILE, axis=0).clip(min=0)
    curve.flags.writeable = False
    return curve


def telling_variables(pca: Pca, count: int, closest: float = _DUPLICATE) -> list[int]:
    """The columns of the most correlated pair, which shows a clear first component, then those that add the most.

    A pair that correlates by more than `closest` is passed over for any other with a long axis.
    """
    candidates = _candidates(pca)
    correlation = pca.correlation(candidates)
    # Columns with a handful of values draw as stripes, so they come last, and only constant ones come after them.
    columns = pca.data.T[candidates]
    is_striped = np.array([len(np.unique(column)) < min(_FEW_VALUES, len(column)) for column in columns])
    penalty = np.where(is_striped, 1, 0) + np.where(pca.spread[candidates] == 0, 3, 0)
    strength = np.abs(correlation).round(9)
    # One far row shrinks the rest of the cloud to a dot, so a variable counts for the area that the rest fills.
    reach = np.abs(columns).max(axis=1) / np.where(pca.spread > 0, pca.spread, 1)[candidates]
    filled = (_FAR / reach.clip(min=_FAR)) ** 2
    worth = np.where(strength > closest, 0, np.minimum.outer(filled, filled)).round(9)
    appeal = np.minimum(strength, _CLEAR + (strength - _CLEAR).clip(min=0) * worth) - penalty - penalty[:, None]
    appeal[np.tril_indices_from(appeal)] = -np.inf
    chosen = [int(index) for index in np.unravel_index(appeal.argmax(), appeal.shape)]
    while len(chosen) < count:
        # The next variable is the one that best explains what the chosen ones leave of all the others.
        known = correlation[chosen]
        unexplained = correlation - known.T @ np.linalg.pinv(known[:, chosen], rcond=TIE) @ known
        gain = (unexplained**2).sum(axis=0) / np.maximum(np.diag(unexplained), TIE)
        gain = (gain * filled).round(9) - len(gain) * penalty
        gain[chosen] = -np.inf
        chosen.append(int(gain.argmax()))
    return sorted(candidates[chosen].tolist())


def _candidates(pca: Pca) -> Indices:
    """The variables whose every pair is compared. Of a wide table, those that the first components hold best."""
    held = (pca.variable_correlations[:, :3] ** 2).sum(axis=1)
    return np.sort(np.argsort(-held.round(9), kind="stable")[:_MOST_COMPARED])


def top_contributors(shares: Floats, count: int) -> list[int]:
    """Of (items, components) shares: the largest in each component, then the next largest in each, and so on."""
    ranked = np.argsort(-shares.round(12), axis=0, kind="stable")[:count]
    return list(dict.fromkeys(ranked.ravel().tolist()))[:count]


def telling_arrows(tips: Floats, count: int, wanted: Sequence[int] = ()) -> list[int]:
    """Of the (p, 2) tips: the `wanted`, those that reach farthest each way along each axis, then the least alike."""
    chosen = list(wanted)
    for along in (tips[:, 0], -tips[:, 0], tips[:, 1], -tips[:, 1]):
        farthest = int(along.round(12).argmax())
        if along[farthest] > _LONG_ENOUGH * np.abs(along).max() and farthest not in chosen:
            chosen.append(farthest)
    lengths = np.hypot(*tips.T)
    while len(chosen) < count:
        apart = np.linalg.norm(tips[:, None] - tips[chosen], axis=2).min(axis=1, initial=np.inf)
        appeal = apart * lengths**2
        appeal[chosen] = -1
        chosen.append(int((appeal / (appeal.max() or 1)).round(9).argmax()))
    return chosen
