"""Painting the rings: bands that deepen towards the minimum, with a line between each two."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.contour.level_sets import LevelSets
from gdviz.draw.canvas.geometry import rectangle
from gdviz.draw.canvas.plot import Plot

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_OUTSIDE, _PALEST, _DEEPEST, _LINE = 0.05, 0.12, 0.52, 0.75  # strengths of the data's colour


class Rings:
    """`heights` has the rings of each shot. A ring keeps its cost, so in a move one set fades into the next."""

    def __init__(self, plot: Plot, levels: LevelSets, heights: Sequence[Floats], width: float = 1.7) -> None:
        from matplotlib.collections import PathCollection
        from matplotlib.colors import to_rgb

        self._plot, self._levels, self._heights = plot, levels, heights
        self._paper, self._ink = np.array(to_rgb(plot.theme.background)), np.array(to_rgb(plot.theme.data))
        ground = plot.shape(plot.theme.tint(plot.theme.data, _OUTSIDE), zorder=0)
        ground.set_transform(plot.ax.transAxes)
        ground.move(rectangle((0, 1), (0, 1)))
        self._bands = PathCollection([], linewidths=width, zorder=0.1, joinstyle="round")
        self._bands.set_snap(False)
        plot.ax.add_collection(self._bands, autolim=False)
        self.artists: list[Artist] = [ground, self._bands]
        self._slides = levels.landscape.slides
        self._shown: object = None

    def show(self, place: float, held: Floats, strength: float = 1.0) -> None:
        """`place` is the index of the camera's shot, fractional in a move. A `strength` below 1 is paler."""
        state = (place, strength, self._slides and self._levels.key(self._plot, held))
        if state == self._shown:
            return
        self._shown, index = state, int(place)
        sets = self._heights[index : index + 1 + (place > index)]
        weights = (1 - (place - index), place - index)[: len(sets)]
        heights = np.unique(np.concatenate(sets))[::-1]
        depths = sum(weight * _depths(heights, own) for own, weight in zip(sets, weights, strict=True))
        lines = sum(weight * np.isin(heights, own) for own, weight in zip(sets, weights, strict=True))
        self._bands.set_paths(self._levels.paths(self._plot, heights, held))
        self._bands.set_facecolor(self._tints(_OUTSIDE + (np.asarray(depths) - _OUTSIDE) * strength).tolist())
        edges = np.column_stack([self._tints(np.full(len(heights), _LINE)), lines * strength])
        self._bands.set_edgecolor(edges.tolist())

    def _tints(self, strengths: Floats) -> Floats:
        return np.asarray(self._paper + np.outer(strengths, self._ink - self._paper))


def _depths(heights: Floats, rings: Floats) -> Floats:
    """The strength of the band that lies just below each height, in a picture that has these rings."""
    inside = (heights[:, None] <= rings).sum(axis=1)
    return np.asarray(np.append(_OUTSIDE, np.linspace(_PALEST, _DEEPEST, len(rings)))[inside])
