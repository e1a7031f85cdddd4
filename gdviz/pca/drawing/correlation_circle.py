"""Each variable as an arrow of its correlations with two components. The arrows grow over "circle"."""

from collections.abc import Callable, Sequence

import numpy as np

from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import circle, segments
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.scales import Tick
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.marks import VariableArrows, with_arrows
from gdviz.pca.drawing.motion import presence
from gdviz.pca.drawing.overlay import Overlay
from gdviz.pca.drawing.supplementary import in_circle


class CorrelationCircle:
    """The axes, the rim and the overlays. The caller draws the arrows to `tips`, and has the `labeller` name them."""

    def __init__(self, cell: Cell, display: Display, overlays: Sequence[Overlay], margin: float = 1) -> None:
        """A `margin` below 1 gives the names less room, and the circle more."""
        theme, every_tip = display.theme, display.pca.variable_correlations[:, display.pair]
        self.variables = with_arrows(display, every_tip)
        self.tips = every_tip[self.variables]
        ticks = [Tick(value, display.numbers.count(value)) for value in (-1, 0, 1)]
        x, y = (display.axis(index) for index in display.pair)
        # Names need room on the side where the arrows are.
        reaches = np.vstack([self.tips, *(overlay.points for overlay in overlays)])[:, 0]
        left, right = reaches.min(), reaches.max()
        room = margin * (0.8 if left < -0.4 and right > 0.4 else 1.2)
        if left < 0:
            left -= room
        if right > 0:
            right += room
        across = min(left, -1.08), max(right, 1.08)
        self.plot = plot = Plot(cell, across, (-1.14, 1.14), x, y, xticks=ticks, yticks=ticks, equal=True, grid="")
        cross = plot.line(segments([[(-1, 0), (1, 0)], [(0, -1), (0, 1)]]), theme.grid, 1.8, zorder=1)
        self._frame = [*plot.scaffold, cross, plot.line(circle(), theme.tint(theme.muted, 0.6), 2.5, zorder=1)]
        self.labeller = Labeller(plot, display, tips=self.tips)
        self.labeller.avoid_line(circle(), 0.02)
        self._overlays = [overlay.draw(plot, self.labeller) for overlay in overlays]

    def show(self, moment: Moment, opacity: float = 1) -> None:
        fade(opacity, *self._frame)
        for show_overlay in self._overlays:
            show_overlay(moment, opacity)


def correlation_circle(display: Display, opacity: Callable[[Moment], float]) -> Panel:
    def panel(cell: Cell) -> Show:
        drawn, color = CorrelationCircle(cell, display, in_circle(display)), display.theme.model
        arrows = VariableArrows(drawn.plot, display, drawn.variables, color)
        labeller = drawn.labeller.name_all(variables=drawn.variables, color=color)

        def show(moment: Moment) -> None:
            arrows.show(moment, drawn.tips * moment.eased("circle", 0.25, 0.8), opacity=opacity(moment))
            labeller.show(moment, opacity(moment) * presence(moment, "circle", None))
            drawn.show(moment, opacity(moment))

        return show

    return panel
