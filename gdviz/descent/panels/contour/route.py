"""The line that a run's steps draw. Steps that would hide each other bow apart, so that they can be counted."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.runs import Track
from gdviz.draw.canvas.geometry import interpolated
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.timeline import Moment

_MOST_BOWED, _PIECES = 16, 20
_TELLING_TURNS = 4  # Steps are bowed only if this many of the first turns are all sharp.
_SHARPEST_TURN = 0.1  # radians between a step and the way back, below which the two look like one stroke
_BULGE = 0.13  # as a share of a step's length


class Route:
    """`iterates` are the track's rows in the plot's data. The bows are made for the window that the plot is on."""

    def __init__(self, plot: Plot, track: Track, iterates: Floats) -> None:
        self.track, self.iterates = track, iterates
        # Steps on screen are complex numbers here, so that dividing two gives the turn between them.
        steps = np.diff(iterates[: _MOST_BOWED + 1] * plot.scale, axis=0).clip(-1e7, 1e7) @ (1, 1j)
        with np.errstate(all="ignore"):
            turns = abs(np.angle(-steps[1:] / steps[:-1]))
        # One sharp turn among wider ones still reads as a zig-zag, and straight steps are truer.
        is_retraced = len(turns) > 0 and (turns[:_TELLING_TURNS] < _SHARPEST_TURN).all()
        is_painted_over = track.is_runaway and len(iterates) > _MOST_BOWED + 1  # by its later, straight steps
        count = 0
        if is_retraced and not is_painted_over:
            count = int(np.flatnonzero(turns < _SHARPEST_TURN)[-1]) + 2
        is_in_view = plot.holds(iterates[: count + 1])
        leftwards = 1j * _BULGE * steps[:count] * (is_in_view[:-1] & is_in_view[1:])
        self._bulges = np.column_stack([leftwards.real, leftwards.imag]) / plot.scale
        self.is_bowed = bool(self._bulges.any())
        self.rows: Floats = np.union1d(track.rows, np.arange(count * _PIECES) / _PIECES)
        self.points = self.at(self.rows)

    def at(self, rows: Floats) -> Floats:
        """The route's points at fractional rows."""
        return interpolated(self.iterates, self.track.rows, rows) + self._bows(rows)

    def head(self, moment: Moment, straight: Floats) -> Floats:
        """Where the run is drawn, given where it would be on a straight step."""
        place = self.track.place(moment)
        return straight + self._bows(np.array([place]))[0] if place < len(self._bulges) else straight

    def _bows(self, rows: Floats) -> Floats:
        step, share = np.divmod(rows, 1)
        bulges = np.vstack([self._bulges, (0, 0)])[step.astype(int).clip(max=len(self._bulges))]
        return np.asarray(bulges * (4 * share * (1 - share))[:, None])
