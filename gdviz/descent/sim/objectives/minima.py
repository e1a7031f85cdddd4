"""The local minima of a function of one or two variables, found numerically and then checked."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats

_ROUNDS = 150
_STEPS = 0.5 ** np.arange(0, 48, 1.5)  # The shares of each direction that are tried.
_NEARBY = 1e-3  # Points closer than this are one.
_ROUNDING = 1e-13
_GONE = 1e12  # A point this far out has run off.
_CREASE_WIDTHS = (1.0, 1e-4, 1e-10)  # in units of _NEARBY


class Landscape(Protocol):
    """A function whose cost and derivatives all take many points at once."""

    def cost(self, theta: Floats) -> Floats: ...
    def gradient(self, theta: Floats) -> Floats: ...
    def hessian(self, theta: Floats) -> Floats: ...


@np.errstate(all="ignore")
def settle(function: Landscape, starts: Floats) -> Floats:
    """Where each of `starts` comes to rest when moved downhill. That may be a saddle, or no special point at all."""
    points = np.array(starts, dtype=float)
    moving = np.arange(len(points))
    for _ in range(_ROUNDS):
        here = points[moving]
        steps = np.concatenate(_STEPS[:, None, None, None] * _directions(function, here), axis=1)
        trials = here[:, None] + steps
        costs = function.cost(trials)
        costs[~(np.isfinite(costs) & np.isfinite(trials).all(axis=-1))] = np.inf
        better = costs.min(axis=1) < function.cost(here)
        moving = moving[better]
        points[moving] = trials[better, costs.argmin(axis=1)[better]]
        # On a floor as flat as that of x^4, every round gains a little for ever.
        step, way = (np.abs(points[moving] - before).max(axis=1) for before in (here[better], starts[moving]))
        moving = moving[(np.abs(points[moving]).max(axis=1) < _GONE) & (step > _ROUNDING * way)]
        if not len(moving):
            break
    return points


def _directions(function: Landscape, points: Floats) -> Floats:
    """Newton's step turned downhill, steepest descent, each axis alone, and the way along the crease of an abs."""
    slope = function.gradient(points)
    curvature, axes = np.linalg.eigh(np.nan_to_num(function.hessian(points), posinf=0, neginf=0))
    floor = 1e-12 * np.abs(curvature).max(axis=1, keepdims=True)
    along = np.einsum("kij,ki->kj", axes, slope) / np.maximum(np.abs(curvature), floor)
    newton = np.einsum("kij,kj->ki", axes, along)
    # Short steps, so that a point stays in its own hollow. Inside one, Newton's step shows how narrow it is.
    reach = np.where(curvature[:, :1] > floor, np.minimum(np.linalg.norm(newton, axis=1, keepdims=True), 0.25), 0.25)
    steepest = reach * slope / np.linalg.norm(slope, axis=1, keepdims=True)
    by_axis = (reach * np.sign(slope))[:, None] * np.eye(points.shape[1])
    creases = reach * _along_creases(function, points, steepest / reach)
    return -np.concatenate([np.stack([newton, steepest, *creases], axis=1), by_axis], axis=1)


def _along_creases(function: Landscape, points: Floats, uphill: Floats) -> Floats:
    """For each width, a unit vector that climbs on both sides of a crease: the shortest mixture of their slopes."""
    sideways = uphill[:, ::-1] * [1, -1][: points.shape[1]]
    across = uphill + 0.1 * sideways  # On the crease itself, `uphill` may run along it.
    nudges = np.multiply.outer(_CREASE_WIDTHS, _reach(points) * across)
    here, near, far, there = function.gradient(points + np.multiply.outer([1, 0.5, -0.5, -1], nudges))
    change = there - here
    share = np.clip(-(here * change).sum(axis=-1) / (change * change).sum(axis=-1), 0, 1)
    mixture = here + share[..., None] * change
    # Smooth ground has no crease: there the slope changes half as much over half the width.
    mixture[np.linalg.norm(far - near, axis=-1) < 0.9 * np.linalg.norm(change, axis=-1)] = np.nan
    return np.asarray(mixture / np.linalg.norm(mixture, axis=-1, keepdims=True))


@np.errstate(all="ignore")
def check(function: Landscape, points: Floats, used: list[int]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Whether each point is a local minimum, and whether it is a lone one rather than part of a level valley floor.

    The Hessian cannot tell x^4 from x^3 at 0, so the test is direct: the ground rises both ways along each of the
    `used` axes, which rules out plateaus, and nothing released nearby rolls any lower, which rules out saddles.
    """
    size = points.shape[1]
    reach = _reach(points)[:, None]
    axes = np.concatenate([np.eye(size)[used], -np.eye(size)[used]])
    rises = ((function.gradient(points[:, None] + reach * axes) * axes).sum(axis=-1) > 0).all(axis=1)

    angles = 0.3 + np.arange(8) * np.pi / 4
    ring = np.column_stack([np.cos(angles), np.sin(angles)])[:, :size]
    released = points[:, None] + reach * ring
    rested = released.copy()
    if rises.any():
        rested[rises] = settle(function, released[rises].reshape(-1, size)).reshape(-1, *ring.shape)
    cost, around = function.cost(points)[:, None], function.cost(released)
    slack = _ROUNDING * np.abs(cost) + 1e-9 * np.abs(around - cost).max(axis=1, keepdims=True)
    came_back = (np.abs(rested - points[:, None]) < reach / 4).all(axis=2)
    # The search is less exact on a crease, so a point that comes back may rest a little lower.
    slack = slack + 1e-3 * came_back * np.abs(around - cost).min(axis=1, keepdims=True)
    lowest = (function.cost(rested) >= cost - slack).all(axis=1)
    return rises & lowest, came_back.all(axis=1)


def distinct(points: Floats) -> Floats:
    """`points` without those that repeat an earlier one."""
    same = (np.abs(points[:, None] - points) < _reach(points)).all(axis=-1)
    kept: Floats = points[~np.tril(same, -1).any(axis=1)]
    return kept


def _reach(points: Floats) -> Floats:
    return _NEARBY * np.maximum(1, np.abs(points) / 100)
