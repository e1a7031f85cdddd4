"""What our artists share when they call the renderer directly, which is much quicker than matplotlib's own artists."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.path import Path
from matplotlib.transforms import Transform

from gdviz.core.arrays import Floats

_NO_COLORS, _NO_MATRICES = np.empty((0, 4)), np.empty((0, 3, 3))


def pixels_per_point(renderer: RendererBase) -> float:
    return cast(float, renderer.points_to_pixels(1.0))


def filling(renderer: RendererBase, artist: Artist) -> GraphicsContextBase:
    """A context that fills without an edge, at fractions of a pixel, inside the artist's plot. Restore it after use."""
    context = renderer.new_gc()
    context.set_snap(False)
    context.set_linewidth(0)
    if artist.get_clip_on():
        context.set_clip_rectangle(artist.get_clip_box())
    return context


def draw_copies(
    renderer: RendererBase,
    context: GraphicsContextBase,
    shapes: Sequence[Path],
    scaling: Transform,
    places: Floats,
    to_pixels: Transform,
    fills: Floats,
    *,
    matrices: Floats = _NO_MATRICES,
    edges: Floats = _NO_COLORS,
    edge_width: float = 0.0,
) -> None:
    """Many shapes in one call. Each goes through its own matrix and `scaling`, and is then moved to its place.

    There are as many copies as shapes or places, whichever are more. The shorter lists repeat.
    """
    dashes, antialiased, urls = [(0, None)], [True], [None]
    draw: Any = renderer.draw_path_collection  # Its annotations leave out the arrays that it takes.
    geometry = (scaling, shapes, matrices, places, to_pixels)
    draw(context, *geometry, fills, edges, [edge_width], dashes, antialiased, urls, "screen", hatchcolors=_NO_COLORS)
