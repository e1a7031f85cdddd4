"""Rates and lengths as a lecturer would type them."""

import math
from functools import cache


def rounded(value: float, digits: int = 2) -> float:
    """To this many significant digits."""
    return float(f"{value:.{digits}g}")


def rounded_down(value: float) -> float:
    """To three significant digits, so that a limit is never overstated."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 2)
    return math.floor(value / unit * (1 + 1e-12)) * unit


def round_rates(lowest: float, highest: float) -> list[float]:
    """The rates 1, 2, 5, 10, 20, ... at every power of ten that lie between these two."""
    return [alpha for alpha in _all_round_rates() if lowest <= alpha <= highest]


@cache
def _all_round_rates() -> list[float]:
    return [float(f"{digit}e{power}") for power in range(-323, 308) for digit in (1, 2, 5)]


def round_count(steps: float) -> int:
    """The next round number, and at least 20."""
    steps = max(steps, 20)
    unit = 10 ** int(math.log10(steps))
    return next(int(times * unit) for times in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if times * unit >= steps)
