"""The rows as dots: by class, hollow where they are held out, lit in the current batch, and ringed where wrong."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.panels.fit.common import misses_shown, model_shown
from gdviz.descent.panels.fit.pointing import PointedRows, rings
from gdviz.descent.panels.fit.sample import Sample
from gdviz.descent.panels.opening import LINE, brought_in
from gdviz.descent.panels.runs import Runs
from gdviz.draw.canvas.cell import fade
from gdviz.draw.canvas.crowds import dot_size
from gdviz.draw.canvas.geometry import ties
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from gdviz.draw.canvas.dots import Dots
    from gdviz.draw.canvas.stroke import Stroke

GLOW = 0.55
"""How strong the disc behind a row of the current batch is."""
_ROOMY_PLOT = 620  # points; dots shrink in a plot that is smaller than this both ways
_FAINTEST = 0.45
_LANE, _LANE_GAP = 0.24, 0.05
LANE_MARGIN = _LANE + 2 * _LANE_GAP
"""How far a plot of probabilities must reach past 0 and 1 to hold the lanes."""
_GOLDEN = 0.618034  # its multiples spread evenly, however many there are


def lanes(sample: Sample) -> Floats:
    """Heights for the rows of two classes. They would hide each other at 0 and 1, so they spread just outside."""
    spread = _LANE_GAP + _LANE * (np.arange(len(sample)) * _GOLDEN % 1)
    return np.where(sample.y, 1 + spread, -spread)


def size_of(count: int, plot: Plot) -> float:
    room = min(max(plot.box.width, plot.box.height) / _ROOMY_PLOT, 1) ** 0.7
    return max(dot_size(count) * room, 7)


def row_dots(
    plot: Plot, points: Floats, color: str, size: float, marker: str, is_hollow: bool, has_rim: bool = True
) -> Dots:
    zorder = 2.95 if is_hollow else 3
    return plot.dots(points, color, size, marker, rim=has_rim and size > 9, hollow=is_hollow, zorder=zorder)


def _is_packed(places: Floats, size: float) -> bool:
    """Whether most dots nearly cover another, as along a time series. Their pale rims would then blot them out."""
    gaps = np.linalg.norm(places[:, None] - places, axis=2)
    return bool(((gaps > 0) & (gaps < size / 4)).any(axis=1).mean() > 0.5)


class Crowd:
    """The dots of a sample. `points` are their places, or for dots that move, the places at which they end."""

    def __init__(
        self,
        sample: Sample,
        plot: Plot,
        placer: Namer,
        points: Floats,
        looks: Sequence[tuple[str, str]],
        groups: Indices | None = None,
    ) -> None:
        """`looks` has a colour and a marker for each of the rows' `groups`, or else their classes, or one for all."""
        self._sample, self.points = sample, points
        # Held-out rows step back as they outnumber the fitted ones, which are what the model answers to.
        fitted = int((~sample.is_held_out).sum())
        self.size, small = (size_of(count, plot) + 2 * (len(looks) > 1) for count in (fitted, len(sample)))
        self.weights = {False: (self.size, 1.0), True: (small, float(np.clip(2 * fitted / len(sample), _FAINTEST, 1)))}
        """The size of a row's marks and the strength of their colour, by whether it is held out."""
        if groups is None:
            groups = sample.y.astype(np.intp) if len(looks) > 1 else np.zeros(len(sample), np.intp)
        has_rims = not _is_packed(plot.points(points), self.size)
        self._groups: list[tuple[Dots, Indices]] = []
        is_pointed = np.isin(np.arange(len(sample)), [row.place for row in sample.pointed])

        def dots_of(places: Indices) -> Dots:
            (color, marker), is_held_out = looks[groups[places[0]]], sample.is_held_out[places[0]]
            size, strength = self.weights[is_held_out]
            return row_dots(plot, points[places], plot.theme.tint(color, strength), size, marker, is_held_out, has_rims)

        kinds = 2 * groups + sample.is_held_out
        for kind in np.unique(kinds[~is_pointed]):
            places = np.flatnonzero((kinds == kind) & ~is_pointed)
            self._groups.append((dots_of(places), places))
        self._pointed_dots = {row.place: dots_of(np.array([row.place])) for row in sample.pointed}
        placer.avoid(points)
        self._pointed = PointedRows(plot, placer, sample.pointed, points, self.size)

    def show(self, moment: Moment, points: Floats | None = None, opacity: float = 1.0) -> None:
        """A crowd that moves is given its `points` at every moment, and one that stands still at none."""
        is_still = points is None
        points = self.points if points is None else points
        for dots, places in self._groups:
            dots.is_stamped = is_still
            dots.move(points[places])
            fade(opacity * moment.opacity("row"), dots)
        for row in self._sample.pointed:
            dots = self._pointed_dots[row.place]
            dots.move(points[row.place])
            fade(opacity * moment.opacity("row", row.table_row), dots)
        self._pointed.show(moment, points, opacity)


class Misses:
    """What one run makes of the rows: its residuals or its wrong answers, and the batch that it is learning from."""

    def __init__(self, runs: Runs, sample: Sample, plot: Plot, crowd: Crowd) -> None:
        (track,), size = runs.tracks, crowd.size
        self._runs, self._track, self._sample, self._plot, self._size = runs, track, sample, plot, size
        theme, color = plot.theme, track.color
        # A batch has the colour of its gradient's arrow, unless that colour is another run's.
        lit = color if runs.is_race else theme.others[0]
        self._residuals = plot.line((), theme.tint(color, 0.45), 1.8, zorder=1.8, solid_capstyle="butt")
        self._stressed = plot.line((), color, 4, zorder=2.7, solid_capstyle="butt")
        self._lit = plot.line((), lit, 4, zorder=2.7, solid_capstyle="butt")
        self._lit_rings = plot.line((), lit, 4, zorder=5.2)
        self._wrong: list[tuple[NDArray[np.bool_], float, Stroke]] = []
        for is_held_out in np.unique(sample.is_held_out):
            dot, strength = crowd.weights[is_held_out]
            line = plot.line((), theme.tint(theme.model, strength), dot / 6.5, zorder=2.97 if is_held_out else 3.5)
            self._wrong.append((sample.is_held_out == is_held_out, 1.4 * dot + 3, line))
        self._glow = plot.dots((), theme.tint(lit, GLOW), size + 16, rim=False, zorder=2.6)

    def show(
        self, moment: Moment, points: Floats, feet: Floats | None = None, is_wrong: NDArray[np.bool_] | None = None
    ) -> None:
        """`feet` are the model's own places for the rows, to which their residuals reach."""
        shown, is_lit = misses_shown(moment), self._in_batch(moment)
        self._glow.move(points[is_lit])
        trace(self._lit_rings, rings(self._plot, points[is_lit], self._size + 16))
        fade(brought_in(moment, LINE) * moment.opacity("row"), self._glow, self._lit_rings)
        if feet is not None:
            pointed = [row.place for row in self._sample.pointed if moment.emphasis("row", row.table_row) > 0.5]
            ends = points + shown * (feet - points)
            everyone = np.argsort(points[:, 0])  # In this order they draw quickest.
            for line, rows in ((self._residuals, everyone), (self._lit, is_lit), (self._stressed, pointed)):
                trace(line, ties(points[rows], ends[rows]) if shown else ())
            fade(model_shown(self._runs, self._track, moment) * moment.opacity("row"), self._residuals, self._lit)
        if is_wrong is not None:
            for is_own, diameter, line in self._wrong:
                trace(line, rings(self._plot, points[is_wrong & is_own], diameter))
                fade(shown * moment.opacity("row"), line)

    def _in_batch(self, moment: Moment) -> NDArray[np.bool_]:
        """The rows behind the step that is under way. After the last step there are none."""
        run = self._track.run
        is_running = self._track.row(moment) < self._track.last
        batch = run.batch(int(moment.step)) if is_running else None
        if batch is None:
            return np.zeros(len(self._sample), bool)
        return np.isin(self._sample.index, batch)
