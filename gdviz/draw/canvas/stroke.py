"""A line that is quick to move."""

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.lines import Line2D
from matplotlib.path import Path

from gdviz.core.arrays import Floats

_STROKES_IN_A_PART = 56


class Stroke(Line2D):
    """A plain solid line skips the masks, units and caches that take most of a `Line2D`'s time."""

    def move(self, points: Floats) -> None:
        """What `set_data` does, without its checks. The same points again cost nothing."""
        x, y = points.T
        old_x, old_y = map(np.asarray, self.get_data())
        if len(x) != len(old_x) or x.tobytes() != old_x.tobytes() or y.tobytes() != old_y.tobytes():
            self._xorig, self._yorig = x.copy(), y.copy()
            self._invalidx = self._invalidy = self.stale = True

    def draw(self, renderer: RendererBase) -> None:
        if self.get_linestyle() != "-" or self.get_marker() != "None":
            super().draw(renderer)
            return
        points = np.array(self.get_data(), float).T
        if not (self.get_visible() and self.get_linewidth() and len(points)):
            return
        context = renderer.new_gc()
        context.set_foreground(self.get_color())
        if (alpha := self.get_alpha()) is not None:
            context.set_alpha(alpha)
        context.set_linewidth(self.get_linewidth())
        context.set_snap(self.get_snap())
        if self.get_solid_capstyle() != "butt":
            context.set_capstyle(self.get_solid_capstyle())
        if self.get_clip_on():
            context.set_clip_rectangle(self.get_clip_box())
        transform = self.get_transform().get_affine()
        # Parts would darken where they overlap, unless the line is opaque.
        for part in _in_parts(points) if context.get_rgb()[3] == 1 else [points]:
            renderer.draw_path(context, Path(part), transform)
        context.restore()


def _in_parts(points: Floats) -> list[Floats]:
    """A line that is broken into hundreds of strokes draws in half the time if it is cut up at some of its breaks."""
    if len(points) < 6 * _STROKES_IN_A_PART:
        return [points]
    return np.split(points, np.flatnonzero(np.isnan(points[:, 0]))[_STROKES_IN_A_PART::_STROKES_IN_A_PART])
