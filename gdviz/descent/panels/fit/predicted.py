"""A model of many inputs: its predictions against the truth, or each row's score on the sigmoid."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.fit.common import (
    class_colors,
    drawn_rows,
    probability_plot,
    reaching,
    row_looks,
    scorer,
    wrong_rows,
)
from gdviz.descent.panels.fit.crowd import LANE_MARGIN, Crowd, Misses, lanes
from gdviz.descent.panels.fit.off_plot import out_of_sight
from gdviz.descent.panels.fit.sample import sample_of
from gdviz.descent.panels.fit.shading import Shading
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import class_name, score_name
from gdviz.draw.canvas.cell import Cell, Show, together
from gdviz.draw.canvas.geometry import grid
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import DASHED, Plot
from gdviz.draw.canvas.scales import span
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment


@np.errstate(all="ignore")
def predicted(runs: Runs, cell: Cell) -> Show:
    theme, model, first = cell.look.theme, runs.model, runs.whole.tracks[0]
    sample = drawn_rows(runs.whole)  # the small plots of a race all take the first run's limits
    score = scorer(first, sample.inputs)
    if model.classes:
        plot = _against_score(runs, cell, score(first.thetas[-1]))
    else:
        plot = _against_truth(runs, cell, sample.y, score(first.thetas[0]))
    placer, diagonal = Namer(plot), np.linspace([plot.xlim[0]] * 2, [plot.xlim[1]] * 2, 14)
    shows = [_cloud(runs, track, plot, placer) for track in runs.tracks]
    if model.classes:
        for value, color in enumerate(class_colors(runs, theme)):
            text, size = cell.fit(class_name(model, value, cell.look), plot.box.width / 3, SMALL, bold=True)
            placer.label((plot.xlim[value], 0.5), text, 10, size=size, color=color, bold=True, halo=True)
    else:
        if len(runs.tracks) == 1:
            shows.append(out_of_sight(runs, plot, placer, scorer(runs.tracks[0], drawn_rows(runs).inputs)))
        plot.line(diagonal, theme.optimum, 3.5, linestyle=DASHED, zorder=2)
        placer.avoid_line(diagonal, 1)
        name = cell.look.say("fit.perfect")
        placer.label(diagonal[-2:0:-1], name, 10, toward=(-1, 1), color=theme.optimum, halo=True)
    return together(shows)


def _against_truth(runs: Runs, cell: Cell, y: Floats, starts: Floats) -> Plot:
    look, settings, name = cell.look, runs.settings, cell.look.name(runs.model.y_name, units=True)
    xlabel = look.axis(settings.xlabel, look.say("fit.actual", name=name))
    ylabel = look.axis(settings.ylabel, look.say("fit.predicted"))
    limits = reaching(y, starts, 1.0)
    return Plot(cell, settings.xlim or limits, settings.ylim or limits, xlabel, ylabel)


def _against_score(runs: Runs, cell: Cell, scores: Floats) -> Plot:
    """The sigmoid and the shading stand still here, and the rows move along them."""
    look, settings, model = cell.look, runs.settings, runs.model
    reach = np.clip(abs(scores).max(), 4, 40)
    xlim = settings.xlim or span([-reach, reach])
    name = score_name(model, look)
    plot = probability_plot(runs, cell, xlim, look.axis(settings.xlabel, name), margin=LANE_MARGIN)
    z, is_alone = np.linspace(*xlim, 160), len(runs.tracks) == 1
    color = runs.tracks[0].color if is_alone else look.theme.muted
    plot.line(np.column_stack([z, model.loss.response(z)]), color, 5, zorder=2)
    if is_alone:
        places = grid(plot.xlim, plot.ylim, 2, 2)
        Shading(plot, places, class_colors(runs, look.theme)).show(places[..., 0].ravel(), 1)
    return plot


def _cloud(runs: Runs, track: Track, plot: Plot, placer: Namer) -> Show:
    """One run's dots. Runs may differ in their inputs, and so in their complete rows."""
    model, is_alone = runs.model, len(runs.tracks) == 1
    sample = sample_of(track.run.setup, runs.settings)
    score, limits = scorer(track, sample.inputs), span(plot.xlim if model.classes else plot.ylim, 0.1)
    heights = lanes(sample)

    def points_at(scores: Floats) -> Floats:
        scores = scores.clip(*limits)
        return np.column_stack([scores, heights] if model.classes else [sample.y, scores])

    looks = row_looks(runs, plot.theme) if is_alone else [(track.color, track.marker)]
    crowd = Crowd(sample, plot, placer, points_at(score(track.thetas[-1])), looks)
    misses = Misses(runs, sample, plot, crowd) if is_alone else None

    def show(moment: Moment) -> None:
        scores = score(track.theta(moment))
        points = points_at(scores)
        crowd.show(moment, points, track.opacity(moment))
        if misses and model.classes:
            misses.show(moment, points, is_wrong=wrong_rows(scores, sample.y))
        elif misses:
            misses.show(moment, points, feet=points[:, [0, 0]])

    return show
