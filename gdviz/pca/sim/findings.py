"""Facts about a PCA, each with the numbers that prove it. Captions and the printout say nothing beyond these.

A winner is named only where it is clear. Where several come close, a finding holds them all.
"""

from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.pca.sim.components import TIE, Pca

NEAR_TIE = 0.05  # sizes within this share of the larger one have no clear order
_CLOSE_CORRELATIONS = 0.01
_CLOSE_SCORES = 0.01  # as a share of their range
WEAK_CORRELATION = 0.3  # the usual rule of thumb: with no correlation above this, there is little to summarise
_MOST = 0.8  # the share of a component's squared weights that its main variables hold
_ENOUGH = 2 / 3  # the same, where the next variables are all minor
_ALIKE, _ALWAYS_MAIN, _MINOR = 0.8, 0.6, 0.5  # weights as shares of the largest
_FEW = 3  # variables, which a sentence can list
_DOMINANT = 0.5  # a variable's share of the variance, and of PC1's squared weights
_SAME_DIRECTION = 0.98  # the cosine between two first components that tell the same story

_CANCELLING = 0.35  # the weights' sum as a share of their sizes' sum; two equal weights against one fall just short
_GUIDING = 0.7  # the correlation at which a column shares half of its variance with a component


def leaders(values: Floats, margin: float) -> tuple[int, ...]:
    """The index of the largest value and of each within `margin` of it, largest first."""
    order = _falling(values)
    return tuple(order[values[order] >= values.max() - margin].tolist())


def _falling(values: Floats) -> Indices:
    """Indices from the largest value down. Rounding puts equal values in the table's order on every machine."""
    return np.argsort(-(values / (np.abs(values).max() or 1)).round(9), kind="stable")


def rival(pca: Pca, index: int) -> int | None:
    """A neighbouring component with nearly the same variance. A slight change to the data could swap or mix the two."""
    for other in (index - 1, index + 1):
        if 0 <= other < pca.components and are_close(pca, index, other):
            return other
    return None


def are_close(pca: Pca, one: int, other: int) -> bool:
    """Whether two components have the same variance, or nearly."""
    smaller, larger = sorted(pca.eigenvalues[[one, other]])
    return bool(smaller >= (1 - NEAR_TIE) * larger)


@dataclass(frozen=True)
class Meaning:
    """What a component is.

    - `empty`: it has no variance.
    - `unsettled`: it has a `rival`, so its weights are not worth reading.
    - `alike`: all variables, but for the few in `minor`, have nearly the same weight.
    - `together`: all variables have weights of one sign, and no few of them stand out.
    - `mostly`: the main variables have weights of one sign.
    - `widest`: unscaled, it is mostly one variable, which has most of all the variance.
    - `contrast`: the main variables have weights of both signs.
    """

    kind: Literal["empty", "unsettled", "alike", "together", "mostly", "widest", "contrast"]
    rising: tuple[int, ...] = ()
    """The main variables with positive weights, heaviest first."""
    falling: tuple[int, ...] = ()
    minor: tuple[int, ...] = ()
    rival: int | None = None


def meaning(pca: Pca, index: int) -> Meaning:
    if not pca.eigenvalues[index]:
        return Meaning("empty")
    if (other := rival(pca, index)) is not None:
        return Meaning("unsettled", rival=other)
    found = pattern_of(pca.loadings[:, index])
    first, *others = found.rising + found.falling
    if not others and pca.spread[first] ** 2 > _DOMINANT * pca.total and not pca.standardized:
        return replace(found, kind="widest")
    if found.kind == "mostly" and _following(pca, index, np.array([first, *others])) < _GUIDING:
        return _with_counterweights(pca, index)
    return found


def _following(pca: Pca, index: int, variables: Indices) -> float:
    """The correlation of a component with the part of it that these variables make up."""
    weights = pca.loadings[variables, index]
    variance = pca.eigenvalues @ (weights @ pca.loadings[variables]) ** 2
    return float(np.sqrt(pca.eigenvalues[index] / variance) * (weights @ weights))


def _with_counterweights(pca: Pca, index: int) -> Meaning:
    """Small weights matter where they cancel what the variables share, as in a shape that is left once size is gone."""
    weights = pca.loadings[:, index]
    order = _falling(np.abs(weights))
    counts = range(1, len(order) + 1)
    needed = order[bisect_left(counts, True, key=lambda count: _following(pca, index, order[:count]) >= _GUIDING)]
    return _made_of(weights, order[np.abs(weights[order]) >= abs(weights[needed]) * (1 - 2 * NEAR_TIE)])


def pattern_of(weights: Floats) -> Meaning:
    """The meaning of a sum with these weights, whose squares add up to 1."""
    order = _falling(np.abs(weights))
    sizes = np.abs(weights[order]) / np.abs(weights).max()
    signs = partial(_by_sign, weights)

    def is_mixed(variables: Indices) -> bool:
        return all(signs(variables))

    alike, minor = order[sizes >= _ALIKE], order[sizes < _MINOR]
    are_exceptions = len(minor) <= min(2, len(alike) // 4)
    if len(alike) + len(minor) == len(weights) and are_exceptions and not is_mixed(alike):
        return Meaning("alike", *signs(alike), minor=tuple(minor.tolist()))

    # The main variables are the heaviest, down to the one with which they hold most of the squared weights.
    needed = int(np.searchsorted(np.cumsum(weights[order] ** 2), _MOST - TIE))
    # The cut never falls between two variables that are nearly tied with the last one needed.
    main = order[sizes >= min(sizes[needed] * (1 - 2 * NEAR_TIE), _ALWAYS_MAIN)]
    major = order[sizes >= _MINOR]
    if len(major) < len(main) and (weights[major] ** 2).sum() >= _ENOUGH:
        main = major
    if len(main) > _FEW and sizes.min() > TIE and not is_mixed(order):
        return Meaning("together", *signs(order))
    return _made_of(weights, main)


def _by_sign(weights: Floats, variables: Indices) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Those with positive weights, and those with negative ones."""
    return tuple(variables[weights[variables] > 0].tolist()), tuple(variables[weights[variables] < 0].tolist())


def _made_of(weights: Floats, main: Indices) -> Meaning:
    rising, falling = _by_sign(weights, main)
    return Meaning("contrast" if rising and falling else "mostly", rising, falling)


@dataclass(frozen=True)
class Ends:
    """Who is at each end of a ranking. More than one means a tie, or nearly."""

    top: tuple[int, ...]
    bottom: tuple[int, ...]


def ends(scores: Floats, spread: float) -> Ends | None:
    """None where the two ends cannot be told apart. `spread` is the range of the axis that the scores are seen on."""
    top, bottom = (leaders(side * scores, _CLOSE_SCORES * spread) for side in (1, -1))
    return None if set(top) & set(bottom) else Ends(top, bottom)


@dataclass(frozen=True)
class Strongest:
    """The strongest of some correlations."""

    r: float
    holders: tuple[int, ...]
    """The positions of all that come close to it, strongest first."""

    @property
    def is_clear(self) -> bool:
        return len(self.holders) == 1

    @property
    def is_weak(self) -> bool:
        return abs(self.r) < WEAK_CORRELATION


def strongest(correlations: Floats) -> Strongest:
    holders = leaders(np.abs(correlations), _CLOSE_CORRELATIONS)
    return Strongest(float(correlations[holders[0]]), holders)


@dataclass(frozen=True)
class Direction:
    """Which way a component runs as an index."""

    is_backwards: bool
    column: int | None = None
    """The supplementary column that it should rise with. Without one, it should rise with its own variables."""


def direction(weights: Floats, supplementary_correlations: Floats) -> Direction | None:
    """None where the weights nearly cancel and no supplementary column settles it, so that either way is as good."""
    if abs(weights.sum()) >= _CANCELLING * np.abs(weights).sum():
        return Direction(bool(weights.sum() < 0))
    if len(supplementary_correlations) and abs((found := strongest(supplementary_correlations)).r) >= _GUIDING:
        return Direction(found.r < 0, found.holders[0])
    return None


@dataclass(frozen=True)
class Scaling:
    """What standardising does to PC1."""

    widest: int | None
    """The variable with clearly the most variance."""
    dominates: bool
    """Whether that variable has most of the variance, and most of the unscaled PC1."""
    effect: Literal["unsettled", "slight", "turns"]
    """It is `unsettled` where the standardised PC1 has a rival."""


def scaling(unscaled: Pca, standardised: Pca) -> Scaling:
    shares, before, after = unscaled.spread**2 / unscaled.total, unscaled.loadings[:, 0], standardised.loadings[:, 0]
    widest, *others = leaders(shares, NEAR_TIE * shares.max())
    is_slight = abs(float(before @ after)) > _SAME_DIRECTION
    dominates = not (is_slight or others) and bool(min(shares[widest], before[widest] ** 2) > _DOMINANT)
    effect: Literal["unsettled", "slight", "turns"] = "slight" if is_slight else "turns"
    if rival(standardised, 0) is not None:
        effect = "unsettled"
    return Scaling(None if others else widest, dominates, effect)


def borderline(pca: Pca, line: float) -> int | None:
    """The component whose eigenvalue is nearest a rule's line, if it is so near that it could be on either side."""
    nearest = int(np.abs(pca.eigenvalues - line).argmin())
    return nearest if abs(pca.eigenvalues[nearest] - line) <= NEAR_TIE * line else None
