"""The one artist that draws text."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgb
from matplotlib.transforms import Affine2D

from gdviz.draw.canvas import typeset
from gdviz.draw.canvas.box import Box, Point
from gdviz.draw.canvas.painting import pixels_per_point
from gdviz.draw.canvas.text import Across, Upright
from gdviz.draw.style.look import LABEL, Look

_HALO_OPACITY = 0.6  # an opaque one swallows thin letters on a tinted picture
_SHARE_LEFT = {"left": 0.0, "center": 0.5, "right": 1.0}


class Label(Artist):
    """Markup at a point of the frame. Emphasis is bold and in the model's colour.

    `turned` reads upwards. `halo` rings the letters with the background, for text that lies on a picture.
    """

    def __init__(
        self,
        look: Look,
        at: Point,
        text: str,
        *,
        size: float = LABEL,
        color: str | None = None,
        bold: bool = False,
        ha: Across = "left",
        va: Upright = "baseline",
        turned: bool = False,
        halo: bool = False,
        zorder: float = 10,
    ) -> None:
        super().__init__()
        self.look, self.at, self.text, self.size, self.bold = look, at, text, size, bold
        self.color = color or look.theme.text
        self.ha, self.va, self.turned, self.halo = ha, va, turned, halo
        self.zorder = zorder

    def change(
        self, text: str | None = None, *, at: Point | None = None, color: str | None = None, size: float | None = None
    ) -> None:
        new = (self.text if text is None else text, at or self.at, color or self.color, size or self.size)
        if new != (self.text, self.at, self.color, self.size):
            self.text, self.at, self.color, self.size = new
            self.stale = True

    @property
    def shows(self) -> bool:
        return bool(self.text) and self.get_visible() and self.get_alpha() != 0

    @property
    def box(self) -> Box:
        (x, y), box = self.at, self._level_box()
        if self.turned:
            return Box(x - box.top, y + box.left, x - box.bottom, y + box.right)
        return Box(x + box.left, y + box.bottom, x + box.right, y + box.top)

    def _level_box(self) -> Box:
        width = typeset.width(self.text, self.size, self.look.font, self.bold)
        baselines, depth = typeset.baselines(self.text, self.look.font, self.bold)
        left, top = -width * _SHARE_LEFT[self.ha], self._top(baselines, depth)
        return Box(left, top - self.size * depth, left + width, top)

    def _top(self, baselines: list[float], depth: float) -> float:
        """How far the text's top lies above its anchor."""
        height, first = self.size * depth, self.size * baselines[0]
        return {"top": 0.0, "center": height / 2 - 0.04 * self.size, "baseline": first, "bottom": height}[self.va]

    def draw(self, renderer: RendererBase) -> None:
        if not self.shows:
            return
        theme, alpha, scale = self.look.theme, self.get_alpha() or 1.0, pixels_per_point(renderer)
        context = renderer.new_gc()
        context.set_snap(False)
        if self.halo:
            context.set_foreground(theme.background)
        baselines, depth = typeset.baselines(self.text, self.look.font, self.bold)
        top, (across, up) = self._top(baselines, depth), self.at
        for text, baseline in zip(self.text.split("\n"), baselines, strict=True):
            line = typeset.line(text, self.look.font, self.bold)
            x, y, size = -line.width * self.size * _SHARE_LEFT[self.ha], top - baseline * self.size, self.size
            if self.turned:
                rows = [(0, -size * scale, (across - y) * scale), (size * scale, 0, (up + x) * scale)]
            else:
                rows = [(size * scale, 0, (across + x) * scale), (0, size * scale, (up + y) * scale)]
            transform = Affine2D(np.array([*rows, (0, 0, 1)], float))
            for path, color in ((line.plain, self.color), (line.strong, theme.model)):
                if len(path):
                    if self.halo:
                        context.set_alpha(alpha * _HALO_OPACITY)
                        context.set_linewidth(size / 6)
                        renderer.draw_path(context, path, transform, None)
                    context.set_alpha(alpha)
                    context.set_linewidth(0)
                    renderer.draw_path(context, path, transform, (*to_rgb(color), alpha))
        context.restore()
