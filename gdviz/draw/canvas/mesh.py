"""A surface of coloured cells."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import IdentityTransform

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.painting import filling


class Mesh(Artist):
    """Quadrilaterals drawn in the order given, in one call."""

    def __init__(self) -> None:
        super().__init__()
        self.corners: Floats = np.zeros((1, 1, 2))
        self.colors: Floats = np.zeros((0, 4))

    def change(self, corners: Floats, colors: Floats) -> None:
        if not (np.array_equal(corners, self.corners) and np.array_equal(colors, self.colors)):
            self.corners, self.colors, self.stale = corners, colors, True

    def draw(self, renderer: RendererBase) -> None:
        context = filling(renderer, self)
        rows, columns = (count - 1 for count in self.corners.shape[:2])
        to_pixels, no_offsets = self.get_transform().get_affine(), (np.zeros((1, 2)), IdentityTransform())
        antialiased, no_edges = True, np.empty((0, 4))
        draw: Any = renderer.draw_quad_mesh  # Its annotations leave out the arrays that it takes.
        draw(context, to_pixels, columns, rows, self.corners, *no_offsets, self.colors, antialiased, no_edges)
        context.restore()
