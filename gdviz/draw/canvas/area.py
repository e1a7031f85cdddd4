"""The part of a plot in which some quantity lies between two levels."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from gdviz.draw.canvas.painting import filling

if TYPE_CHECKING:
    from contourpy import ContourGenerator


class Area(Artist):
    """A fill that may have holes and several pieces. It is quicker to change than matplotlib's patches."""

    def __init__(self, color: str, zorder: float, opacity: float) -> None:
        super().__init__()
        self.zorder, self._color, self._opacity = zorder, to_rgb(color), opacity
        self.path: Path | None = None

    def fill(self, contours: ContourGenerator, low: float, high: float = np.inf) -> None:
        """`contours` must have the fill type ChunkCombinedCode."""
        filled: Any = contours.filled(low, high)
        (points,), (codes,) = filled
        if points is not None or self.path is not None:
            self.path = None if points is None else Path(points, codes)
            self.stale = True

    def draw(self, renderer: RendererBase) -> None:
        if self.path is None or not self.get_visible():
            return
        context = filling(renderer, self)
        color = (*self._color, self._opacity * (self.get_alpha() or 1))
        renderer.draw_path(context, self.path, self.get_transform().get_affine(), color)
        context.restore()
