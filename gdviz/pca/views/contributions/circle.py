"""The correlation circle, shaded by cos². That is an arrow's squared length, so the shades are rings."""

import itertools
from collections.abc import Callable, Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import circle, ties
from gdviz.draw.style.look import SMALL
from gdviz.draw.style.themes import mix
from gdviz.draw.timeline import Moment, ease
from gdviz.pca.drawing.correlation_circle import CorrelationCircle
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.overlay import Overlay

_EDGES = (0.25, 0.5, 0.75, 1)  # of the rings, as cos²
_DEEPEST = 0.2  # the tint of the outer ring
_MOST_DOTS = 600  # for the variables that have no arrow
_KEY_PLACES = 32  # around a ring, for its number
_KEY_CLEARANCE = 40  # Any nearer a name, the ring's number reads as that variable's.


def quality_of(display: Display) -> Floats:
    """Each variable's cos² on the plane."""
    cos2: Floats = display.pca.cos2[:, display.pair].sum(axis=1)
    return cos2.clip(max=1)


def cos2_text(display: Display, cos2: float) -> str:
    """With two decimals. It says 1.00 only when that is so."""
    return f">{display.numbers.fixed(0.99, 2)}" if 0.995 <= cos2 < 1 - 1e-12 else display.coefficient(cos2)


def shade(display: Display, cos2: float) -> str:
    return mix(display.theme.muted, display.theme.model, ease(1.25 * float(cos2)))


def shaded_circle(display: Display, overlays: Sequence[Overlay], opacity: Callable[[Moment], float]) -> Panel:
    def panel(cell: Cell) -> Show:
        theme, drawn, cos2 = display.theme, CorrelationCircle(cell, display, overlays, 0.6), quality_of(display)
        plot, labeller, rings = drawn.plot, drawn.labeller, []
        for inner, outer in itertools.pairwise(_EDGES):
            rings.append(plot.shape(theme.tint(theme.model, _DEEPEST * inner / _EDGES[-2]), 0.4))
            rings[-1].move(np.vstack([circle(72) * np.sqrt(outer), circle(72)[::-1] * np.sqrt(inner)]))
        rest = np.setdiff1d(np.flatnonzero(display.pca.spread), drawn.variables)
        dotted = display.pca.variable_correlations[rest[:: len(rest) // _MOST_DOTS + 1]][:, display.pair]
        dots = plot.scatter(dotted, theme.muted, 6, zorder=2)
        arrows = [
            [plot.line(plot.arrow((0, 0), tip), color, 5, zorder=5) for color in (theme.muted, shade(display, own))]
            for tip, own in zip(drawn.tips, cos2[drawn.variables], strict=True)
        ]
        labeller.avoid(dotted, 0.02)
        labeller.name_all(variables=drawn.variables, color=theme.text)
        labeller.keep_away(_KEY_CLEARANCE)
        labeller.avoid_line(circle(), 1)  # On the rim, the number would read as the rim's.
        labeller.avoid_line(ties((0, 0), drawn.tips), 1)
        anchors = np.roll(circle(_KEY_PLACES)[:-1], _KEY_PLACES // 4, axis=0) * np.sqrt(0.5)
        half = display.say("ring", value=display.numbers.short(0.5))
        marks = labeller.beside_line(anchors, half, gap=2, color=theme.muted, size=SMALL)
        if marks:
            marks.append(plot.line(circle() * np.sqrt(0.5), theme.tint(theme.muted, 0.6), 1.8, zorder=1))

        def show(moment: Moment) -> None:
            shaded, visible = moment.eased("shade"), opacity(moment) * moment.visible("arrows")
            # The rings come in within a few frames, because a large area is slow to draw.
            fade(opacity(moment) * moment.eased("shade", 0, 0.15), *rings, *marks)
            for variable, (plain, coloured) in zip(drawn.variables.tolist(), arrows, strict=True):
                fade(visible * moment.opacity("variable", variable) * (shaded < 1), plain)
                fade(visible * moment.opacity("variable", variable) * shaded, coloured)
            fade(visible * moment.opacity("variable"), dots)
            labeller.show(moment, opacity(moment))
            drawn.show(moment, opacity(moment))

        return show

    return panel
