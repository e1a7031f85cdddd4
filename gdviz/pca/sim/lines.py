"""Three least-squares lines through the centre of a cloud of two variables. They differ in what they call distance."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.pca.sim.components import Pca

Distance = Literal["vertical", "horizontal", "perpendicular"]
_ROUNDING = 1e-12  # a correlation this small is none


@dataclass(frozen=True)
class Line:
    distance: Distance
    angle: float
    """In radians, from −π/2 to π/2."""


def best_lines(pca: Pca) -> tuple[Line, Line, Line]:
    """The regression of y on x, that of x on y, and PC1."""
    (xx, xy), (_, yy) = pca.covariance.tolist()
    if abs(xy) <= _ROUNDING * np.sqrt(xx * yy):
        xy = 0.0
    side = -1 if xy < 0 else 1
    return (
        Line("vertical", float(np.arctan2(xy, xx))),
        Line("horizontal", side * float(np.arctan2(yy, abs(xy)))),
        Line("perpendicular", side * float(np.arctan2(*np.abs(pca.loadings[::-1, 0])))),
    )


def feet(points: Floats, line: Line) -> Floats:
    """Where each point's residual meets the line."""
    direction = np.array([np.cos(line.angle), np.sin(line.angle)])
    if line.distance == "perpendicular":
        return np.outer(points @ direction, direction)
    kept = 1 if line.distance == "horizontal" else 0  # the coordinate that the residual does not change
    return np.outer(points[:, kept] / direction[kept], direction)


def mean_square(pca: Pca, line: Line) -> float:
    """The mean squared residual, with the same divisor as the variances."""
    normal = np.array([-np.sin(line.angle), np.cos(line.angle)])
    stretch = {"vertical": normal[1], "horizontal": normal[0], "perpendicular": 1}[line.distance]
    across = pca.eigenvalues @ (normal @ pca.loadings) ** 2
    return float(across / stretch**2) if across > 1e-24 * pca.total else 0.0
