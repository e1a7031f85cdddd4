"""Ranges and ticks."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gdviz.draw.canvas.box import Range
from gdviz.draw.style.numbers import Numbers


class Tick(NamedTuple):
    value: float
    text: str


def span(values: ArrayLike, margin: float = 0.06) -> Range:
    """A range that holds the finite values, with a share of its length to spare on each side."""
    array = np.asarray(values, float)
    finite = array[np.isfinite(array)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    if high - low <= 1e-13 * abs(high):
        return low - (abs(low) / 2 or 1), high + (abs(high) / 2 or 1)
    return low - margin * (high - low), high + margin * (high - low)


def even_ticks(limits: Range, count: int, numbers: Numbers) -> list[Tick]:
    """At most about `count` round values."""
    from matplotlib.ticker import MaxNLocator

    low, high = sorted(limits)
    slack = 1e-9 * (high - low)
    locator = MaxNLocator(max(count, 2), steps=[1, 2, 5, 10], min_n_ticks=2)
    values = [float(value) for value in locator.tick_values(low, high) if low - slack <= value <= high + slack]
    return [Tick(*tick) for tick in zip(values, numbers.ticks(values), strict=True)]


def whole_ticks(limits: Range, numbers: Numbers) -> list[Tick]:
    """A few round values, for an axis that counts."""
    return [Tick(value, numbers.count(value)) for value, _ in even_ticks(limits, 5, numbers) if value % 1 == 0]


def power_ticks(exponents: Range, count: int, numbers: Numbers) -> list[Tick]:
    """Powers of ten, for an axis that holds logarithms. One alone gives no scale, so twos and fives then follow it."""
    low, high = int(np.ceil(exponents[0])), int(np.floor(exponents[1]))
    places: list[float] = list(range(low, high + 1, max(math.ceil((high - low + 1) / max(count, 2)), 1)))
    if len(places) < 2:
        between = [power + math.log10(lead) for lead in (2, 5) for power in range(low - 1, high + 1)]
        places += [place for place in between if exponents[0] <= place <= exponents[1]]
    is_plain = low >= -2 and high <= 3

    def text(exponent: float) -> str:
        return (
            numbers.short(10.0**exponent) if is_plain or exponent in (0, 1) else numbers.scientific(10.0**exponent, 1)
        )

    return [Tick(place, text(place)) for place in places]


def spaced(ticks: Sequence[Tick], place: Callable[[float], float], room: Callable[[str], float]) -> list[Tick]:
    """The ticks that fit, each needing `room` around its `place`. Earlier ones win."""
    kept: list[Tick] = []
    for tick in ticks:
        if all(abs(place(tick.value) - place(old.value)) >= (room(tick.text) + room(old.text)) / 2 for old in kept):
            kept.append(tick)
    return kept
