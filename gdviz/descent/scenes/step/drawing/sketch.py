"""The picture beside a worksheet: the data of one x column, and the model before and after the update."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.panels.fit.off_plot import OffPlotNotes
from gdviz.descent.scenes.step.pointing import Pointing
from gdviz.descent.scenes.step.writer import result_part
from gdviz.descent.study.step import FirstUpdate
from gdviz.draw.canvas.calendar import date_ticks
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.crowds import dot_size, sample
from gdviz.draw.canvas.geometry import blend, ties
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.canvas.scales import span
from gdviz.draw.canvas.text import Style
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_MOST_POINTS = 300
_FURTHEST = 2  # how many times the data's range the axis may grow, each way, to hold the model


def rows_drawn(work: FirstUpdate, pointing: Pointing) -> tuple[Indices, Indices]:
    """The rows that get a point, and those that also get a residual because the update sees them."""
    seed, batch = pointing.run.settings.seed, work.rows
    pointed = np.array(pointing.highlighted, dtype=np.intp)
    seen = np.union1d(batch[sample(len(batch), _MOST_POINTS, seed)], np.intersect1d(pointed, batch))
    return np.unique(np.concatenate([sample(work.model.rows, _MOST_POINTS, seed), seen, pointed])), seen


def sketch(cell: Cell, work: FirstUpdate, pointing: Pointing, residuals: str) -> Show:
    """`residuals` names the beat that brings them in."""
    run, model, look, theme, settings = pointing.run, work.model, cell.look, cell.look.theme, pointing.run.settings
    before, after = run.log.theta[:2]
    is_solved = run.alpha is None
    x, y = model.inputs[:, 0], model.y
    drawn, seen = rows_drawn(work, pointing)
    low, high = span(y, 0)
    reach = _FURTHEST * (high - low)
    thetas_shown = [after] if is_solved else [before, after]
    heights = [model.predict(theta, x[drawn]) for theta in thetas_shown]
    ylim = span(np.clip(np.concatenate([y, *heights]), low - reach, high + reach))
    xlabel = look.axis(settings.xlabel, model.x_names[0])
    ylabel = look.axis(settings.ylabel, model.y_name)
    xlim = settings.xlim or span(x)
    plot = Plot(cell, xlim, settings.ylim or ylim, xlabel, ylabel, xticks=date_ticks(model.x_names[0], xlim, look))
    across = np.linspace(*plot.xlim, 120)

    def points(theta: Floats, at: Floats) -> Floats:
        bottom, top = plot.ylim
        far = 1e3 * (top - bottom)
        return np.column_stack([at, np.clip(model.predict(theta, at), bottom - far, top + far)])

    dots = plot.scatter(np.column_stack([x[drawn], y[drawn]]), theme.data, dot_size(len(drawn)))
    ghost = plot.line(points(before, across), theme.tint(theme.model, 0.35), 4, zorder=1.8)
    strength, width = (0.6, 3) if len(seen) < 20 else (0.25, 2)  # Many residuals are drawn faint and thin.
    misses = plot.line((), theme.tint(theme.text, strength), width)
    curve = plot.line((), theme.optimum if is_solved else theme.model, 6, zorder=3.5)
    notes = OffPlotNotes(plot)

    points_of_rows = np.column_stack([x, y])
    rings = {
        row: _ringed(plot, points_of_rows[row], pointing.name(row) or look.say("step.example", number=row + 1))
        for row in pointing.highlighted
    }

    def show(moment: Moment) -> None:
        share = moment.eased("end") * moment.visible(result_part(run))
        theta = after if is_solved else blend(before, after, share)
        trace(curve, points(theta, across))
        trace(misses, ties(points(theta, x[seen]), points_of_rows[seen]))
        fade(moment.opacity("row") * (share if is_solved else moment.eased(residuals, 0, 0.5)), misses)
        opacity = share if is_solved else moment.eased("model", 0, 0.5)
        fade(opacity, curve)
        notes.show(points(theta, across)[:, 1], opacity)
        fade(share > 0 and not is_solved, ghost)
        fade(moment.opacity("row"), dots)
        for row, artists in rings.items():
            fade(moment.emphasis(*pointing.row(row)), *artists)

    return show


def _ringed(plot: Plot, point: Floats, name: str) -> list[Artist]:
    """A row that is pointed at. Its name goes on the side that has more room."""
    theme = plot.look.theme
    ring = plot.line(
        [point], theme.text, marker="o", markersize=30, markerfacecolor="none", markeredgewidth=3, zorder=5
    )
    style: Style = {"size": SMALL, "va": "center", "halo": True}
    if point[0] < sum(plot.xlim) / 2:
        offset, style["ha"] = 26, "left"
    else:
        offset, style["ha"] = -26, "right"
    label = plot.label(point, name, (offset, 0), **style)
    return [plot.scatter([point], theme.data, 14, zorder=5), ring, label]
