"""The plot that panels draw on, with the marks that it offers. Its layout and its options are in plot_frame.py."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell
from gdviz.draw.canvas.geometry import arrows, segments
from gdviz.draw.canvas.plot_frame import PlotFrame

if TYPE_CHECKING:
    from gdviz.draw.canvas.area import Area
    from gdviz.draw.canvas.dots import Dots
    from gdviz.draw.canvas.shape import Shape
    from gdviz.draw.canvas.stroke import Stroke

DASHED = (0, (3.5, 2.5))
_HOLLOW_EDGE = 2.1


class Plot(PlotFrame):
    """Each method adds a mark in the data's coordinates, or gives the points of one."""

    def shape(self, color: str, zorder: float = 2, opacity: float = 1.0) -> Shape:
        """A filled polygon, which gets its corners from `move`."""
        from gdviz.draw.canvas.shape import Shape

        shape = Shape(color, opacity, zorder)
        self.ax.add_artist(shape)
        return shape

    def area(self, color: str, zorder: float, opacity: float = 1.0) -> Area:
        """A fill between contours, which gets its outline from `fill`."""
        from gdviz.draw.canvas.area import Area

        area = Area(color, zorder, opacity)
        self._add(area)
        return area

    def scatter(self, data: ArrayLike, color: str, size: float, marker: str = "o", zorder: float = 3) -> Stroke:
        """Markers that stay where they are. They redraw several times faster than `dots`."""
        look: dict[str, Any] = {"marker": marker, "markersize": size + 1.5, "markeredgewidth": 1.5 if size > 9 else 0}
        return self.line(data, color, linestyle="none", markeredgecolor=self.theme.background, zorder=zorder, **look)

    def dots(
        self,
        data: ArrayLike = (),
        color: str | Sequence[str] | None = None,
        size: float = 15,
        marker: str = "o",
        *,
        rim: bool = True,
        hollow: bool = False,
        zorder: float = 4,
        clip: bool = True,
    ) -> Dots:
        """Markers that move."""
        from gdviz.draw.canvas.dots import Dots

        color, background = color or self.theme.model, self.theme.background
        if hollow:
            dots = Dots(data, background, size - 2 * _HOLLOW_EDGE, marker, color, zorder, _HOLLOW_EDGE + 0.5)
        else:
            dots = Dots(data, color, size, marker, background if rim else None, zorder)
        self._add(dots)
        dots.set_clip_on(clip)
        return dots

    def level(self, y: float) -> Floats:
        """The points of a line right across the plot."""
        return np.array([(x, y) for x in self.xlim])

    def cross(self, x: float, y: float) -> Floats:
        """The points of an upright and a level line, from edge to edge, that meet there."""
        return segments([[(x, edge) for edge in self.ylim], [(edge, y) for edge in self.xlim]])

    def arrow(self, tail: ArrayLike, tip: ArrayLike) -> Floats:
        """The points of a line that draws an arrow, or several."""
        return arrows(tail, tip, self.scale)


def trace(line: Stroke, data: ArrayLike) -> None:
    """Give a line new points. The same points again cost nothing."""
    line.move(np.asarray(data, float).reshape(-1, 2))


def paper(cell: Cell) -> Plot:
    """A bare plot whose data are points of the frame, for tables and rules."""
    return Plot(replace(cell, shared_axes=""), cell.box.xlim, cell.box.ylim, bare=True)
