"""The rows fall onto PC1 over "project", and line up in order over "sort"."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.canvas.naming import SOLID
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.scales import Tick, whole_ticks
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller, row_names_opacity
from gdviz.pca.drawing.marks import Ties, plane
from gdviz.pca.drawing.motion import presence, relay
from gdviz.pca.drawing.overlay import Overlay

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_LINE = 42
_MOST_NAMED = 8  # at each end


def names_rows(display: Display) -> bool:
    """Rows without labels go by their numbers, unless there are groups to compare instead."""
    return display.study.labels is not None or len(display.study.members) < 2


def _ranked_plot(cell: Cell, display: Display, overlays: Sequence[Overlay]) -> Plot:
    """With the median in the middle, the upper left and lower right quarters are empty, and take the names."""
    index, count = display.pca.scores[:, 0], display.study.rows
    median = float(np.median(index))
    shown = np.concatenate([index, *(overlay.points[:, 0] for overlay in overlays)])
    reach, spare = 1.07 * np.abs(shown - median).max(), max(0.5, 0.04 * count) + 0.5 * len(overlays)
    ticks = whole_ticks((1, count), display.numbers)
    ticks = [Tick(-rank, display.numbers.count(rank)) for rank in (1, count, *(tick.value for tick in ticks))]
    limits = (median - reach, median + reach), (-count - spare, spare - 1)
    return Plot(cell, *limits, display.axis(0), display.say("rank"), yticks=ticks, grid="x")


def _name_the_ends(plot: Plot, display: Display, labeller: Labeller, ranked: Floats) -> dict[int, list[Artist]]:
    """Two lists in order, of the first rows and of the last. By row, its name and the leader to it."""
    theme, count, order = display.theme, len(ranked), np.argsort(-ranked[:, 1])
    at_each_end = min(int(plot.box.height / 2 / _LINE) - 1, _MOST_NAMED, (count + 1) // 2)
    pitch, room = max(_LINE, plot.scale[1]), plot.box.width / 2 - 40
    artists: dict[int, list[Artist]] = {}
    for side, rows in ((-1, order[:at_each_end]), (1, order[::-1][: min(at_each_end, count - at_each_end)])):
        for place, row in enumerate(rows.tolist()):
            x, y = plot.box.centre[0] + side * 26, plot.point(ranked[rows[0]])[1] + side * place * pitch
            text = display.row_name(row)
            label = plot.cell.label((x, y), text, room, size=SMALL, ha="left" if side > 0 else "right", va="center")
            leader = [plot.data_at(np.array([x - side * 10, y])), ranked[row]]
            labeller.reserve(label.box)
            labeller.avoid_line(leader, SOLID)
            labeller.point_at_name(row, np.array([x + side * plot.cell.width(text, SMALL, True) / 2, y]))
            artists[row] = [label, plot.line(leader, theme.tint(theme.muted, 0.5), 1.6, zorder=2)]
            if row not in display.rows:
                artists[row].append(plot.dots(ranked[row], theme.muted, display.dot, zorder=3))
    return artists


def ranking(display: Display, overlays: Sequence[Overlay]) -> Panel:
    def panel(cell: Cell) -> Show:
        index, has_second = display.pca.scores[:, 0], display.pca.components > 1
        scores = display.scores[:, :2] if has_second else display.scores * (1, 0)
        first = plane(cell, scores, [display.axis(0), display.axis(1) if has_second else ""])
        opening = Labeller(first, display, scores)
        opening.avoid_line(first.level(0), 0.1)
        opening.name_all(10)
        on_the_line = Labeller(first, display, scores * (1, 0))
        on_the_line.avoid_line(first.level(0), SOLID)
        on_the_line.name_all(2)

        plot = _ranked_plot(cell, display, overlays)
        ranks = 1.0 + np.argsort(np.argsort(-index, kind="stable"))
        ranked = np.column_stack([index, -ranks])  # so that the first is at the top
        closing = Labeller(plot, display, ranked[display.rows])
        lists = _name_the_ends(plot, display, closing, ranked) if names_rows(display) else {}
        show_overlays = [overlay.draw(plot, closing) for overlay in overlays]
        closing.name_all()

        spread, lined = (plot.data_at(first.points(points)) for points in (scores, scores * (1, 0)))
        axis = first.line(first.level(0), display.theme.model, 4)
        strokes, cloud = Ties(plot, display), Cloud(plot, display, [opening, on_the_line, closing])

        def show(moment: Moment) -> None:
            fallen = blend(spread, lined, moment.eased("project", 0.2, 1))
            unsorted, in_order = presence(moment, None, "sort"), presence(moment, "sort", None)
            cloud.show(moment, blend(fallen, ranked[display.rows], moment.eased("sort", 0.1, 0.9)))
            strokes.show(moment, spread, fallen, moment.eased("project", 0, 0.2) * unsorted)
            fade(moment.eased("weigh") * unsorted, axis)
            relay(moment, ["sort"], [first.scaffold, plot.scaffold])
            opening.show(moment, presence(moment, None, "project"))
            on_the_line.show(moment, presence(moment, "project", "sort"))
            closing.show(moment, in_order)
            for row, artists in lists.items():
                fade(in_order * row_names_opacity(moment) * (1 - moment.emphasis("row", row)), *artists)
            for show_overlay in show_overlays:
                show_overlay(moment, in_order)

        return show

    return panel
