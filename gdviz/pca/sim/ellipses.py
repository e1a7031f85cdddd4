"""The ellipse of a group of points: that which holds 95% of a normal distribution with their mean and covariance."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats

LEVEL = 0.95
FEWEST = 5  # points: the ellipse of fewer is mostly chance, and often dwarfs the others
_SQUARED_RADIUS = -2 * np.log(1 - LEVEL)  # that quantile of χ² with two degrees of freedom
_FLAT = 1e-12  # a variance this far below the other is rounding error


@dataclass(frozen=True, eq=False)
class Ellipse:
    centre: Floats  # (2,)
    axes: Floats  # (2, 2): each row is half an axis
    inside: int
    """How many of the points it holds."""


def ellipse_of(points: Floats) -> Ellipse:
    """It needs `FEWEST` points. If they lie on one line, or at one place, the ellipse is as flat as they are."""
    centre = points.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(points.T))
    is_flat = variances <= _FLAT * variances.max()
    distances = (((points - centre) @ directions) ** 2 / np.where(is_flat, np.inf, variances)).sum(axis=1)
    axes = directions.T * np.sqrt(_SQUARED_RADIUS * np.where(is_flat, 0, variances))[:, None]
    return Ellipse(centre, axes, int(np.count_nonzero(distances <= _SQUARED_RADIUS)))
