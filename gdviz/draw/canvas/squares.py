"""Many see-through squares that move and grow."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.painting import draw_copies, filling, pixels_per_point
from gdviz.draw.canvas.plot import Plot

_UNIT_SQUARE = Path([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5), (-0.5, -0.5)], closed=True)
_ORIGIN = np.zeros((1, 2))


class Squares(Artist):
    """They are measured in points of the frame, so they are square whatever the scales of the plot they lie on."""

    def __init__(self, plot: Plot, color: str, fill: float, edge: float, zorder: float, width: float = 1.6) -> None:
        """`fill` and `edge` are opacities."""
        super().__init__()
        self.zorder, self._width = zorder, width
        self._fill, self._edge = (np.array([(*to_rgb(color), opacity)]) for opacity in (fill, edge))
        self.squares: Floats = np.empty((0, 3))
        plot.ax.add_artist(self)

    def move(self, squares: Floats) -> None:
        """A row for each square: the x and y of its centre, and its side."""
        squares = squares[squares[:, 2] > 0]
        if not np.array_equal(squares, self.squares):
            self.squares, self.stale = squares, True

    def draw(self, renderer: RendererBase) -> None:
        if not (self.get_visible() and len(self.squares)):
            return
        x, y, side = self.squares.T * pixels_per_point(renderer)
        matrices = np.zeros((len(side), 3, 3))
        matrices[:, 0, 0] = matrices[:, 1, 1] = side
        matrices[:, :, 2] = np.column_stack([x, y, np.ones(len(side))])
        fill, edge = (color * (1, 1, 1, self.get_alpha() or 1) for color in (self._fill, self._edge))
        context, same, shapes = filling(renderer, self), IdentityTransform(), [_UNIT_SQUARE] * len(side)
        draw_copies(
            renderer, context, shapes, same, _ORIGIN, same, fill, matrices=matrices, edges=edge, edge_width=self._width
        )
        context.restore()
