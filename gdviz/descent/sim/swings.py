"""Zig-zag as a viewer sees it: a parameter that turns back by a visible part of its range."""

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.sim.log import last_two_quarters

VISIBLE = 0.02  # of a parameter's range
FEWEST = 3  # One or two turns are only a bend in the path.
_ROUNDING = 1e-9


def turns(theta: Floats) -> Indices:
    """The rows at which the most restless parameter visibly turns back. Empty when the path does not zig-zag."""
    ranges = [float(np.ptp(column)) for column in theta.T]
    rounding = 1e-10 * max(ranges, default=0)
    found = [_turns(column, span) for column, span in zip(theta.T, ranges, strict=True) if span > rounding]
    return max((rows for rows in found if len(rows) >= FEWEST), key=len, default=np.empty(0, dtype=np.intp))


def overshoots(theta: Floats, cost: Floats) -> Indices:
    """The turns, unless the path only winds gently downhill. An overshoot climbs, or is taken back by the next step."""
    moves = np.diff(theta, axis=0)
    climbs = np.diff(cost) > _ROUNDING * np.abs(cost[1:])
    is_taken_back = agreement(moves) < -((_ROUNDING * np.abs(moves).max(initial=0)) ** 2)
    return turns(theta) if climbs.any() or is_taken_back.any() else np.empty(0, dtype=np.intp)


def agreement(moves: Floats) -> Floats:
    """The dot product of each move with the one before. It is negative where a move takes some of that one back."""
    return np.asarray(np.einsum("ij,ij->i", moves[1:], moves[:-1]))


def _turns(values: Floats, span: float) -> Indices:
    rising = np.diff(values) > 0
    extremes = np.flatnonzero(rising[1:] != rising[:-1]) + 1
    swings = np.abs(np.diff(values[np.r_[0, extremes, len(values) - 1]]))
    return extremes[np.minimum(swings[:-1], swings[1:]) > VISIBLE * span]


def still_swinging(rows: Indices, count: int) -> bool:
    """Whether the turns go on to the end of a path of `count` rows."""
    return len(rows) > 0 and bool(count - 1 - rows[-1] <= 2 * np.diff(rows[-FEWEST:]).max())


def undamped(theta: Floats) -> bool:
    """Whether the path swings as widely in its last quarter as in the quarter before."""
    earlier, later = last_two_quarters(theta)
    if len(theta) < 16 or not len(turns(later)):
        return False
    before, last = (np.abs(np.diff(part, 2, axis=0)).max() for part in (earlier, later))
    return bool(last >= 0.98 * before and last > 1e-3 * np.ptp(theta, axis=0).max())
