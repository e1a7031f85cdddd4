"""One cloud for each line, in which it turns to where its own residuals are least. A square frame has one cloud."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gdviz.draw.canvas.cell import Cell, Panel, Show, beside, fade, named, together
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.canvas.plot import DASHED, Plot, trace
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.aside import is_cramped
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.marks import Ties, chart, plane, show_axis_names, through_origin
from gdviz.pca.drawing.motion import heading, presence
from gdviz.pca.sim.lines import Line, best_lines, feet, mean_square

NAMES = ("y-on-x", "x-on-y", "first-axis")
"""Of the three panels, and of the moments at which their lines are found."""
_HEADER = 96
_OFF = np.radians(30)  # how far from its place a line starts, if the usual start is too near
_LOPSIDED = 5  # the ratio of the two spreads past which one scale for both would show a line


class _Fit(NamedTuple):
    name: str
    titles: tuple[str, ...]
    """The first that fits is shown."""
    best: Line


def slope_text(display: Display, line: Line) -> str:
    """The rise of y for a unit of x, in the axes' units."""
    if abs(line.angle) == np.pi / 2:
        return "∞"
    return display.numbers.short(float(np.tan(line.angle)))


def is_lopsided(display: Display) -> bool:
    return bool(display.pca.spread.max() > _LOPSIDED * display.pca.spread.min())


def three_fits(display: Display, lines: Sequence[Line]) -> Panel:
    x, y = display.names
    titles = [
        (display.say("on", to=y, of=x), display.say("predicting", to=y)),
        (display.say("on", to=x, of=y), display.say("predicting", to=x)),
        (display.component(0),),
    ]
    fits = [_Fit(*each) for each in zip(NAMES, titles, lines, strict=True)]

    def panel(cell: Cell) -> Show:
        if is_cramped(cell):
            shared = _cloud(display, fits, lines[:2])
            for name in NAMES:
                shared = named(name, shared)
            return shared(cell)
        clouds = [_cloud(display, [fit], lines[:2] if fit is fits[-1] else ()) for fit in fits]
        return beside(*((1, named(name, cloud)) for name, cloud in zip(NAMES, clouds, strict=True)))(cell)

    return panel


def _cloud(display: Display, fits: Sequence[_Fit], compared: Sequence[Line]) -> Panel:
    """Each of the `fits` gives way to the next. The `compared` lines come in at the end."""

    def panel(cell: Cell) -> Show:
        points, below = display.data, cell.within(cell.box.inset(top=_HEADER))
        window = np.vstack([points, *(feet(points, line) for line in best_lines(display.pca))])
        make_axes = chart if is_lopsided(display) else plane
        plot = make_axes(below, window, display.axes_as_fitted(0, 1))
        labeller = Labeller(plot, display, points)
        for line in (fits[-1].best, *compared):
            labeller.avoid_line(through_origin(plot, heading(line.angle)), 0.3)
        dashed = [
            plot.line(through_origin(plot, heading(line.angle)), display.theme.muted, 3, zorder=4.5, linestyle=DASHED)
            for line in compared
        ]
        cloud = Cloud(plot, display, [labeller.name_all()])
        leaves = [*(fit.best.distance for fit in fits[1:]), None]
        show_fits = together(_turning(cell, plot, display, *each) for each in zip(fits, leaves, strict=True))

        def show(moment: Moment) -> None:
            cloud.show(moment, points)
            show_fits(moment)
            fade(moment.eased("compare") * moment.visible("optimum"), *dashed)
            labeller.show(moment)
            show_axis_names(moment, plot)

        return show

    return panel


def _on_its_way(plot: Plot, best: Line, share: float) -> Line:
    """The line, part of the way through a turn that looks even on the screen.

    A regression starts as the mean of what it predicts, and PC1 starts horizontal.
    """
    if share == 1:
        return best
    end = float(np.arctan2(*(heading(best.angle) * plot.scale)[::-1]))
    start = np.copysign(np.pi / 2, end) if best.distance == "horizontal" else 0.0
    if abs(end - start) < _OFF / 3:
        start -= np.copysign(_OFF, end)
    direction = heading(start + (end - start) * share) / plot.scale
    return replace(best, angle=float(np.arctan2(*direction[::-1])))


def _turning(cell: Cell, plot: Plot, display: Display, fit: _Fit, leaves: str | None) -> Show:
    """A line, its residuals, and above the plot its name and its error."""
    box, color, best, points = cell.box, display.theme.optimum, fit.best, display.data
    middle = box.centre[0]
    number = display.numbers.steady(mean_square(display.pca, best) or display.pca.total)
    text = next((each for each in fit.titles if cell.widest([each], bold=True) <= box.width), fit.titles[-1])
    title = cell.label((middle, box.top), text, box.width, bold=True, color=display.accent, ha="center", va="top")
    errors = [number(mean_square(display.pca, _on_its_way(plot, best, share))) for share in (0, 1)]
    widest = cell.widest(errors, bold=True)
    measure, size = cell.fit(display.say(f"error_{best.distance}"), box.width - widest - 12, SMALL)
    split, level = middle + (cell.width(measure, size) - widest) / 2, box.top - 78
    words = cell.label((split - 6, level), measure, size=size, color=color, ha="right")
    value = cell.label((split + 6, level), "", size=SMALL, color=color, bold=True)
    line, strokes = plot.line((), display.accent, 5.5, zorder=5), Ties(plot, display, strength=1)

    def show(moment: Moment) -> None:
        now = _on_its_way(plot, best, moment.eased(f"to-{fit.name}") * moment.visible("optimum"))
        stays, grown = presence(moment, None, leaves), moment.eased(best.distance, 0.4, 1)
        trace(line, through_origin(plot, heading(now.angle)))
        strokes.show(moment, points, blend(points, feet(points, now), grown), stays)
        value.change(number(mean_square(display.pca, now)))
        fade(stays * moment.eased(best.distance, 0.2, 0.4), line, title)
        fade(presence(moment, best.distance, leaves) * moment.visible("residuals"), words, value)

    return show
