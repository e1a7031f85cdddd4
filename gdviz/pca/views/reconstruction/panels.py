"""A cloud that is rebuilt from stop to stop, and a bar for the error that each count of components leaves."""

from collections.abc import Sequence

import numpy as np

from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import bars
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.bar_chart import THICKNESS, bar_plot, bar_values, reveal
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.marks import Ties, chart, show_axis_names
from gdviz.pca.drawing.stops import Stop, through_stops

_MOST_BARS = 20  # with more components, only the stops have bars


def rebuilt(display: Display, variables: Sequence[int], stops: Sequence[Stop]) -> Panel:
    """Two of the variables, in the table's units. At the first stop every row goes to the mean."""

    def panel(cell: Cell) -> Show:
        pca, shown = display.pca, list(variables)
        true = display.study.values[display.rows][:, shown]
        versions = [pca.rebuilt(display.rows, stop.components, shown) for stop in stops]
        plot = chart(cell, np.vstack([true, *versions]), [display.axis_in_units(index) for index in shown])
        originals = Cloud(plot, display, strength=0.33, zorder=1.8, follows=False)
        strokes = Ties(plot, display)
        labeller = Labeller(plot, display, true).name_all()
        cloud = Cloud(plot, display, [labeller])

        def show(moment: Moment) -> None:
            points = through_stops(moment, true, stops, versions)
            originals.show(moment, true)
            cloud.show(moment, points)
            strokes.show(moment, true, points)
            labeller.show(moment)
            show_axis_names(moment, plot, shown)

        return show

    return panel


def error_left(display: Display, stops: Sequence[Stop]) -> Panel:
    def panel(cell: Cell) -> Show:
        say, theme = display.say, display.theme
        at_stops = [stop.components for stop in stops]
        counts = range(at_stops[-1] + 1) if at_stops[-1] <= _MOST_BARS else at_stops
        errors = np.array([display.pca.error(n) for n in counts]) / display.pca.total
        places = np.arange(len(counts)) + 1
        plot = bar_plot(cell, counts, 1.12, say("used"), say("axis"), shares=True)
        past, current = plot.shape(theme.tint(theme.optimum, 0.35)), plot.shape(theme.optimum, 3)
        values = bar_values(plot, errors, display.share)
        strides = np.diff([counts.index(count) for count in at_stops], prepend=-1)

        def show(moment: Moment) -> None:
            reached = strides @ [moment.eased(stop.motion) for stop in stops]  # how many bars, with a fraction
            grown = np.clip(reached - places + 1, 0, 1)
            # Each bar starts as high as the one before, and falls.
            heights = np.where(grown > 0, np.append(0, errors[:-1]) * (1 - grown) + errors * grown, 0)
            latest = max(int(np.count_nonzero(grown)) - 1, 0)
            past.move(bars(places, heights, THICKNESS))
            current.move(bars([places[latest]], [heights[latest]], THICKNESS))
            reveal(values, grown, moment.visible("residuals"))
            fade(moment.visible("residuals"), past, current)

        return show

    return panel
