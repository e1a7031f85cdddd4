"""The minimum of a linear model under a convex loss, by Newton's method. It is called a minimum only once checked."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.sim.losses import Loss
from gdviz.descent.sim.objectives.factors import Factors
from gdviz.descent.sim.objectives.hypothesis import Linear, linear_hessian
from gdviz.descent.sim.objectives.rows import Rows

_ROUNDS = 100
_NO_CURVATURE = 1e-14
_SETTLED = 1e-6  # The most that the last step may change a score, in units of y's spread.


class Search(NamedTuple):
    point: Floats
    """Where the search ended."""
    is_minimum: bool = False
    has_run_off: bool = False
    """Whether it found a direction in which the classes split ever more surely."""


@np.errstate(all="ignore")
def is_convex(loss: Loss, y: Floats, outputs: int) -> bool:
    """Whether the slope never falls as a score rises, tried near and far from targets across the range of y."""
    targets = np.quantile(y, np.linspace(0, 1, 9), method="nearest")
    reach = np.geomspace(1e-6, 1e3 * max(float(np.ptp(y)), 1.0), 400)
    offsets = np.r_[-reach[::-1], 0, reach]
    for target in targets:
        scores = np.zeros((len(offsets), outputs))
        scores[:, 0] = offsets if loss.most_classes else offsets + target
        slopes = loss.slopes(scores if outputs > 1 else scores[:, 0], np.full(len(offsets), target))
        slopes = slopes.reshape(len(offsets), -1)[:, 0]
        slopes = slopes[np.isfinite(slopes)]
        if (np.diff(slopes) < -1e-9 * np.abs(slopes[1:])).any():
            return False
    return True


@np.errstate(all="ignore")
def newton(loss: Loss, rows: Rows, outputs: int, factors: Factors, squares: Floats) -> Search:
    """`squares` is the curvature that a penalty adds to each parameter. The search runs on whitened columns."""
    whitening = factors.whitening * np.sqrt(len(rows))
    design, y, basis = rows.design @ whitening, rows.y, np.kron(np.eye(outputs), whitening)
    linear, ridge = Linear(factors.rank, False, outputs), (basis.T * squares) @ basis
    # The loss cannot see a change that all the classes share, so this stands in for its curvature that way.
    shared = np.kron(np.full((outputs, outputs), 1 / outputs), np.eye(factors.rank)) if outputs > 1 else 0.0
    unit = 1.0 if loss.most_classes else float(y.std()) or 1.0

    def slope(point: Floats) -> Floats:
        scores, backward = linear.forward(point, design)
        return backward(loss.slopes(scores, y)) / len(y) + ridge @ point

    def cost(point: Floats) -> float:
        return float(loss.values(linear.scores(point, design), y).mean() + point @ ridge @ point / 2)

    point = np.zeros(linear.size)
    if not loss.most_classes and np.array_equal(loss.response(y), y):
        point = y @ design / len(y)  # When the score is the prediction, least squares is a good first guess.
    for _ in range(_ROUNDS):
        scores = linear.scores(point, design)
        hessian = linear_hessian(design, loss.curvatures(scores, y)) + ridge + shared
        if not np.isfinite(hessian).all():
            break
        curvatures, axes = np.linalg.eigh(hessian)
        is_level = curvatures[0] < _NO_CURVATURE
        if loss.falls_for_ever and not squares.any() and (is_level or _splits(scores, y)):
            return Search(basis @ point, has_run_off=True)
        step = axes @ (axes.T @ slope(point) / np.maximum(curvatures, _NO_CURVATURE))
        if np.abs(linear.scores(step, design)).max() < _SETTLED * unit:
            return Search(basis @ (point - step), is_minimum=not is_level)
        if not cost(point - step) <= cost(point) + 1e-12 * abs(cost(point)):
            step = shortened(slope, point, step)
        point = point - step
    return Search(basis @ point)


def _splits(scores: Floats, y: Floats) -> bool:
    """Whether every row is strictly on the side of its own class."""
    if scores.ndim == 1:
        return bool(np.all(scores * (2 * y - 1) > 0))
    own = np.take_along_axis(scores, y.astype(np.intp)[:, None], axis=1)
    return bool(np.all((scores >= own).sum(axis=1) == 1))


def shortened(slope: Callable[[Floats], Floats], point: Floats, step: Floats) -> Floats:
    """A step that overshoots, cut back to where the cost stops falling."""
    high = 1.0
    while high > 1e-300 and not slope(point - high / 16 * step) @ step > 0:
        high /= 16
    low = high / 16
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if slope(point - middle * step) @ step > 0 else (low, middle)
    return high * step
