"""A small picture, magnified so that each of its pixels is a sharp square."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Bbox

from gdviz.core.arrays import Pixels
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.painting import pixels_per_point


class Raster(Artist):
    """It fills a box of the frame, and is many times quicker than matplotlib's images."""

    def __init__(self, box: Box) -> None:
        super().__init__()
        self.box, self.zorder = box, 3
        self.pixels: Pixels = np.zeros((1, 1, 3), np.uint8)

    def change(self, pixels: Pixels) -> None:
        """(height, width, 3), from the top down."""
        if not np.array_equal(pixels, self.pixels):
            self.pixels, self.stale = pixels, True

    def draw(self, renderer: RendererBase) -> None:
        if not self.get_visible():
            return
        left, bottom, right, top = (round(edge * pixels_per_point(renderer)) for edge in self.box)
        alpha, (rows, columns) = self.get_alpha(), self.pixels.shape[:2]
        opacity = np.full((rows, columns), 255 if alpha is None else round(255 * alpha), np.uint8)
        whole = np.dstack([self.pixels, opacity]).view(np.uint32)[::-1, :, 0]
        for axis, length in enumerate((top - bottom, right - left)):
            size = max(round(length * renderer.get_image_magnification()), 1)
            whole = whole.take(((np.arange(size) + 0.5) * whole.shape[axis] / size).astype(int), axis)
        context = renderer.new_gc()
        # The cached renderer takes a picture to touch all that its clip box allows.
        context.set_clip_rectangle(Bbox.from_extents(left - 1, bottom - 1, right + 1, top + 1))
        renderer.draw_image(context, left, bottom, whole[..., None].view(np.uint8))
        context.restore()
