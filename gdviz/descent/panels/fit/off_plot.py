"""Where a model is, while most of it is off the plot: at the start on data far from zero, or as it diverges."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.fit.common import model_shown
from gdviz.descent.panels.runs import Runs
from gdviz.draw.canvas.cell import Show, fade
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.text import LEADING
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from gdviz.draw.canvas.label import Label

_EARLY_STEPS = 10  # If the model is off the plot in one of these, other labels leave room for the note on that.
_NARROWEST = 280  # points; a narrower plot has no room for a note
_MOSTLY = 0.75  # of the model's heights


class OffPlotNotes:
    """One note at the top of a plot and one at its foot. `heights` are the model's, across the plot."""

    def __init__(self, plot: Plot) -> None:
        self._ylim, middle, look = plot.ylim, float(np.mean(plot.xlim)), plot.look

        def note(y: float, text: str, rise: float) -> Label:
            text, size = plot.cell.fit(text, plot.box.width, SMALL, 2, bold=True)
            rise += np.sign(rise) * size * LEADING * text.count("\n") / 2
            return plot.label((middle, y), text, (0, rise), size=size, bold=True, ha="center", va="center", halo=True)

        self._above = note(plot.ylim[1], "↑ " + look.say("fit.above"), -22)
        self._below = note(plot.ylim[0], "↓ " + look.say("fit.below"), 24)
        self._has_room = plot.box.width > _NARROWEST

    def needed(self, heights: Floats) -> Label | None:
        # These are the quartiles, which `np.quantile` would take ten times as long to find.
        lower, upper = np.interp((1 - _MOSTLY, _MOSTLY), np.linspace(0, 1, len(heights)), np.sort(heights))
        if lower > self._ylim[1]:
            return self._above
        return self._below if upper < self._ylim[0] else None

    def show(self, heights: Floats, opacity: float) -> None:
        needed = self.needed(heights)
        for label in (self._above, self._below):
            fade(self._has_room * opacity * (label is needed), label)


def out_of_sight(runs: Runs, plot: Plot, placer: Namer, heights_at: Callable[[Floats], Floats]) -> Show:
    """The notes for a plot of one run. `heights_at` takes theta."""
    (track,), notes = runs.tracks, OffPlotNotes(plot)
    for needed in filter(None, {notes.needed(heights_at(theta)) for theta in track.thetas[:_EARLY_STEPS]}):
        placer.reserve(needed.box)

    def show(moment: Moment) -> None:
        notes.show(heights_at(track.theta(moment)), model_shown(runs, track, moment))

    return show
