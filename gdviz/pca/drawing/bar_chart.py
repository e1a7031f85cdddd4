"""Axes and numbers for a bar at each count of components."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell, fade
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.scales import Tick
from gdviz.draw.canvas.text import text_height
from gdviz.draw.style.look import SMALL

if TYPE_CHECKING:
    from gdviz.draw.canvas.label import Label

THICKNESS = 0.7
_FROM_TOP, _FROM_LINES = 7, 4  # of a number


def bar_plot(cell: Cell, counts: Sequence[int], top: float, xlabel: str, ylabel: str, shares: bool = False) -> Plot:
    """Room for a bar at 1, 2, 3 and so on. `counts` are their names."""
    numbers, most = cell.look.numbers, max(cell.box.width - 130, 120) / 48
    step = next((step for step in (1, 2, 5, 10, 20, 50, 100) if len(counts) / step < most), 500)
    ticks = [Tick(place, numbers.count(n)) for place, n in enumerate(counts, 1) if n % step == 0 or place == 1]
    percents = [Tick(share, numbers.percent(share)) for share in (0, 1, 0.5, 0.25, 0.75)] if shares else None
    return Plot(cell, (0.4, len(counts) + 0.6), (0, top), xlabel, ylabel, xticks=ticks, yticks=percents, grid="y")


def _value(plot: Plot, top: tuple[int, float], text: str, lines: Sequence[Floats]) -> Label:
    """A number over a bar's `top`. Where a line is in the way, it goes inside the bar, or a little up or aside.

    Failing that it is left blank, because further off it would read as the line's value.
    """
    (place, height), wide, tall = top, plot.cell.width(text, SMALL), text_height(SMALL)
    inside = -tall - np.arange(_FROM_TOP, height * plot.scale[1] - tall, 2)
    rises = np.array([_FROM_TOP, *inside, *np.arange(_FROM_TOP, tall, 2)])
    write = partial(plot.label, top, size=SMALL, ha="center", va="bottom", halo=True)
    # The lines fall to the right, so that is the side with room.
    for shift in (0, max(THICKNESS * plot.scale[0] - wide, 0) / 2):
        across = place + (shift + np.linspace(-1, 1, 40) * (wide / 2 + _FROM_LINES)) / plot.scale[0]
        crossings = (np.ravel([np.interp(across, *line.T) for line in lines]) - height) * plot.scale[1]
        for rise in rises:
            if np.all(abs(crossings - rise - tall / 2) > tall / 2 + _FROM_LINES):
                return write(text, (shift, rise))
    return write("")


def bar_values(plot: Plot, heights: Floats, text: Callable[[float], str], lines: Sequence[Floats] = ()) -> list[Label]:
    """A number for each bar, clear of the `lines`, or none if they would crowd each other."""
    texts = [text(height) for height in heights[:12]]
    if len(heights) > len(texts) or plot.cell.widest(texts) + 8 > plot.scale[0]:
        return []
    return [_value(plot, top, each, lines) for top, each in zip(enumerate(heights, 1), texts, strict=True)]


def reveal(values: Sequence[Label], grown: Floats, opacity: float = 1) -> None:
    """Each number comes in over the last tenth of its bar's growth."""
    for label, share in zip(values, grown, strict=False):
        fade(opacity * min(share * 10 - 9, 1), label)
