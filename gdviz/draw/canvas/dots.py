"""Markers that move smoothly. matplotlib's own jump from pixel to pixel."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_rgba_array
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.painting import draw_copies, filling, pixels_per_point

_SIZE_FOR_EQUAL_WEIGHT = {"s": 0.88, "D": 0.85, "^": 1.15, "v": 1.15, "P": 1.15, "X": 1.15, "p": 1.1}


@cache
def _shape(marker: str, corners: int, scale: float) -> Path:
    if marker == "o":
        # A polygon fills faster than curves, and at these sizes it looks the same.
        return Path.unit_regular_polygon(corners).transformed(Affine2D().scale(0.505 * scale))
    style = MarkerStyle(marker)
    return style.get_path().transformed(
        style.get_transform() + Affine2D().scale(scale * _SIZE_FOR_EQUAL_WEIGHT.get(marker, 1))
    )


@lru_cache(256)
def _scaling(factor: float) -> Affine2D:
    return Affine2D().scale(factor)


class Dots(Artist):
    """`size` is a diameter in points. A `rim` of that colour parts each dot from what lies below it."""

    def __init__(
        self,
        points: ArrayLike,
        color: str | Sequence[str],
        size: float,
        marker: str,
        rim: str | Sequence[str] | None,
        zorder: float,
        rim_width: float | None = None,
    ) -> None:
        super().__init__()
        self.points = np.array(points, float).reshape(-1, 2)
        self.size, self.zorder = size, zorder
        self.marker: str | list[str] = marker
        self._colors = to_rgba_array(color)
        self._rim = None if rim is None else to_rgba_array(rim)
        self._rim_width = rim_width or 0.07 * size + 0.8
        self.is_stamped = False
        """For dots that are all alike and never move. They then sit on whole pixels, and draw four times as fast."""

    def move(self, points: ArrayLike) -> None:
        moved = np.array(points, float).reshape(-1, 2)
        if moved.tobytes() != self.points.tobytes():
            self.points, self.stale = moved, True

    def restyle(self, colors: Floats, marker: str | list[str]) -> None:
        """An RGBA colour for each dot, and one marker for all or one for each."""
        if marker != self.marker or not np.array_equal(colors, self._colors):
            self._colors, self.marker, self.stale = colors, marker, True

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible() or self.get_alpha() == 0 or not len(self.points):
            return
        context = filling(renderer, self)
        if self.is_stamped:
            self._stamp(renderer, context)
        else:
            self._fill(renderer, context)
        context.restore()

    def _fill(self, renderer: RendererBase, context: GraphicsContextBase) -> None:
        scales, places, colors = [1.0], self.points, self._colors
        if self._rim is not None:
            # Each rim is a larger dot drawn just before its own, which is quicker than a stroke.
            scales = [1 + 2 * self._rim_width / self.size, 1.0]
            places = places.repeat(2, axis=0)
            colors = np.empty((2 * max(len(self._rim), len(colors)), 4))
            colors[::2], colors[1::2] = self._rim, self._colors
            colors[::2, 3] = colors[1::2, 3]
        if (alpha := self.get_alpha()) is not None:
            colors = colors * (1, 1, 1, alpha)
        corners = 16 if self.size < 20 else 32
        markers = self.marker if len(set(self.marker)) > 1 else self.marker[:1]  # Dots that are alike need one shape.
        shapes = [_shape(marker, corners, scale) for marker in markers for scale in scales]
        scaling = _scaling(self.size * pixels_per_point(renderer))
        draw_copies(renderer, context, shapes, scaling, places, self.get_transform().get_affine(), colors)

    def _stamp(self, renderer: RendererBase, context: GraphicsContextBase) -> None:
        opacity, diameter = (1, 1, 1, self.get_alpha() or 1), self.size
        if self._rim is not None:
            context.set_foreground(tuple(self._rim[0] * opacity), isRGBA=True)
            context.set_linewidth(self._rim_width)
            diameter += self._rim_width
        scaling = _scaling(diameter * pixels_per_point(renderer))
        to_pixels, color = self.get_transform().get_affine(), tuple(self._colors[0] * opacity)
        renderer.draw_markers(context, _shape(self.marker[0], 32, 1.0), scaling, Path(self.points), to_pixels, color)
