"""The points of lines and outlines. A line is broken at NaN."""

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats, Indices
from gdviz.draw.canvas.box import Box, Range

_BARB_LENGTH, _BARB_ANGLE = 20, 0.45
_LONGEST_BARB = 0.45  # as a share of a short arrow


def segments(ends: ArrayLike) -> Floats:
    """(n, k, 2) separate strokes as the points of one line, which draws much faster than a collection."""
    strokes = np.asarray(ends, float)
    return np.concatenate([strokes, np.full((len(strokes), 1, 2), np.nan)], axis=1).reshape(-1, 2)


def ties(starts: ArrayLike, ends: ArrayLike) -> Floats:
    """A stroke from each start to its end. One start may serve all."""
    strokes = np.full((np.shape(ends)[0], 3, 2), np.nan)
    strokes[:, 0], strokes[:, 1] = starts, ends
    return strokes.reshape(-1, 2)


def arrows(tail: ArrayLike, tip: ArrayLike, scale: Floats) -> Floats:
    """An arrow from each tail to its tip. `scale` is the points to a unit on each axis, which shapes the barbs."""
    tails, tips = np.broadcast_arrays(np.reshape(tail, (-1, 2)), np.reshape(tip, (-1, 2)))
    back = ((tails - tips) * scale) @ (1, 1j)  # as complex numbers, which turn when multiplied
    back *= np.minimum(_BARB_LENGTH / np.maximum(abs(back), 1e-9), _LONGEST_BARB)
    turned = [back * np.exp(1j * angle) for angle in (_BARB_ANGLE, -_BARB_ANGLE)]
    barbs = [tips + np.stack([z.real, z.imag], 1) / scale for z in turned]
    gap = np.full(tips.shape, np.nan)
    return np.stack([tails, tips, gap, barbs[0], tips, barbs[1], gap], axis=1).reshape(-1, 2)


def brackets(box: Box, lip: float) -> Floats:
    """A matrix's square brackets, along the sides of the box."""
    sides = ((box.left, lip), (box.right, -lip))
    return segments([[(x + turn, box.top), (x, box.top), (x, box.bottom), (x + turn, box.bottom)] for x, turn in sides])


def rectangle(xlim: Range, ylim: Range) -> Floats:
    (left, right), (bottom, top) = xlim, ylim
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)], float)


def border(xlim: Range, ylim: Range) -> Floats:
    """The line around a rectangle, which ends where it starts."""
    return rectangle(xlim, ylim)[[0, 1, 2, 3, 0]]


def circle(corners: int = 120) -> Floats:
    angles = np.linspace(0, 2 * np.pi, corners + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def outermost(points: Floats, directions: int) -> Indices:
    """Which of the points is furthest in each of so many directions. In turn they go once round the convex hull."""
    return np.asarray((circle(directions) @ points.T).argmax(axis=1))


def bars(places: ArrayLike, lengths: ArrayLike, thickness: float) -> Floats:
    """The outline of upright bars that stand on zero, as one shape."""
    across = np.asarray(places, float)[:, None] + np.array([-0.5, -0.5, 0.5, 0.5]) * thickness
    return np.column_stack([across.ravel(), np.outer(np.asarray(lengths, float), [0, 1, 1, 0]).ravel()])


def grid(xlim: Range, ylim: Range, across: int, up: int) -> Floats:
    """(up, across, 2) evenly spaced points."""
    return np.stack(np.meshgrid(np.linspace(*xlim, across), np.linspace(*ylim, up)), axis=-1)


def blend(start: Floats, end: Floats, share: float) -> Floats:
    return start * (1 - share) + end * share


def travelled(points: Floats) -> Floats:
    """The distance along a path to each of its points."""
    return np.concatenate([[0], np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()])


def interpolated(points: Floats, known: ArrayLike, wanted: ArrayLike) -> Floats:
    """Points between those of a path, where `known` numbers its own points and `wanted` may be fractional."""
    return np.column_stack([np.interp(np.asarray(wanted), np.asarray(known), axis) for axis in points.T])


def evenly(points: Floats, count: int) -> Floats:
    """That many points at equal distances along a path."""
    along = travelled(points)
    return interpolated(points, along, np.linspace(0, along[-1], count))
