"""A model of one number and one category: a line or a curve for each level, through that level's rows."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.fit.common import (
    best_line,
    best_theta,
    drawn_rows,
    group_look,
    grouping_of,
    reading,
    scorer,
)
from gdviz.descent.panels.fit.crowd import Crowd
from gdviz.descent.panels.fit.curve import CURVE_POINTS, misses_along, plot_along
from gdviz.descent.panels.fit.off_plot import out_of_sight
from gdviz.descent.panels.opening import LINE, brought_in
from gdviz.descent.panels.runs import Runs
from gdviz.draw.canvas.cell import Cell, Show, fade, together
from gdviz.draw.canvas.geometry import segments
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import trace
from gdviz.draw.timeline import Moment


@np.errstate(all="ignore")
def level_lines(runs: Runs, cell: Cell) -> Show:
    grouping, sample, track = grouping_of(runs), drawn_rows(runs), runs.tracks[0]
    assert grouping is not None
    column, codes = grouping.column, grouping.codes
    plot = plot_along(runs, cell, column)
    x = np.linspace(*plot.xlim, CURVE_POINTS)
    along = np.eye(codes.shape[1])[column]
    score = scorer(track, np.vstack([code + np.outer(x, along) for code in codes]))

    def curves(theta: Floats) -> Floats:
        """The points of each level's curve."""
        return np.dstack(np.broadcast_arrays(x, score(theta).reshape(len(codes), -1)))

    looks, placer = [group_look(level, plot.theme) for level in range(len(codes))], Namer(plot)
    placer.avoid_line(segments(curves(track.thetas[-1])))
    levels = (sample.inputs @ codes.T).argmax(axis=1)  # The baseline has no 1, and comes first.
    crowd = Crowd(sample, plot, placer, np.column_stack([sample.inputs[:, column], sample.y]), looks, levels)
    shows = [crowd.show, misses_along(runs, sample, plot, crowd, column)]
    shows.append(out_of_sight(runs, plot, placer, lambda theta: curves(theta)[..., 1].ravel()))
    for _, prediction in runs.predictions:
        y = np.clip(prediction.value, *plot.ylim)
        shows.append(reading(runs, track, plot, placer, prediction.inputs[column], y))
    if (theta := best_theta(runs)) is not None:
        best = curves(theta)
        shows.append(best_line(plot, placer, segments(best), anchors=best[:, -15:15:-15].reshape(-1, 2)))
    lines = [plot.line((), color, 6, zorder=5) for color, _ in looks]

    def show(moment: Moment) -> None:
        for line, points in zip(lines, curves(track.theta(moment)), strict=True):
            trace(line, points)
        fade(brought_in(moment, LINE), *lines)

    return together([*shows, show])
