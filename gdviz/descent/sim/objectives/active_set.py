"""The minimum of a smooth convex cost plus Σ tⱼ|θⱼ|, with its zeros exact.

While no parameter changes sign the whole cost is smooth, so Newton's method applies to those that are not zero. One
that reaches zero is held there, and one at zero is let go when its slope is steeper than its tⱼ.
"""

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats
from gdviz.descent.sim.objectives.newton import Search, shortened
from gdviz.descent.sim.objectives.objective import Objective

_MOST_WORK = 2e10  # Multiplications. Past this the minimum is left unknown.
_LEAST_CURVATURE = 1e-14


@np.errstate(all="ignore")
def active_set(objective: Objective, thresholds: Floats, guess: Floats) -> Search:
    theta, size, is_free = guess.copy(), objective.size, thresholds == 0
    signs = np.sign(theta)
    negligible = 1e-17 * abs(float(objective.cost(0 * theta)))
    rounds = min(100 + 30 * size, max(30, int(_MOST_WORK / (size**2 * (size + objective.rows_per_cost)))))
    for _ in range(rounds):
        is_moving = is_free | (signs != 0)

        def slope(point: Floats, pull: Floats = thresholds * signs) -> Floats:
            return objective.smooth_gradient(point) + pull

        step = _newton_step(objective.hessian(theta), slope(theta), is_moving)
        is_settled = step @ slope(theta) <= max(negligible, 1e-15 * float(objective.cost(theta)))
        # How much of the step each parameter can take before it crosses zero.
        room = np.where(~is_free & (step * signs > 0), theta / step, np.inf)
        share = min(float(room.min()), 1.0)
        if not is_settled and not objective.cost(theta - share * step) <= objective.cost(theta):
            theta = theta - shortened(slope, theta, share * step)
            continue
        theta = theta - share * step
        if share < 1:
            theta[room.argmin()] = signs[room.argmin()] = 0
        if is_settled:
            pressure = np.where(is_moving, 0, np.abs(objective.smooth_gradient(theta)) / thresholds)
            if pressure.max() <= 1 + 1e-8:
                return Search(theta, is_minimum=True)
            signs[pressure.argmax()] = -np.sign(objective.smooth_gradient(theta)[pressure.argmax()])
    return Search(theta)


def _newton_step(hessian: Floats | None, slope: Floats, is_moving: NDArray[np.bool_]) -> Floats:
    assert hessian is not None
    hessian = hessian[np.ix_(is_moving, is_moving)]
    # Each parameter is measured in its own units, so that a feature in small units does not look flat.
    units = np.sqrt(np.where(np.diag(hessian) > 0, np.diag(hessian), 1.0))
    curvatures, axes = np.linalg.eigh(hessian / np.outer(units, units))
    step = np.zeros(len(slope))
    step[is_moving] = axes @ (axes.T @ (slope[is_moving] / units) / np.maximum(curvatures, _LEAST_CURVATURE)) / units
    return step
