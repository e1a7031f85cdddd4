"""A classifier of two inputs: the rows by class, the regions that it gives to the classes, and their moving borders."""

from collections.abc import Callable
from copy import copy

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.fit.common import (
    best_line,
    best_theta,
    class_colors,
    drawn_rows,
    model_lines,
    names_classes_in_place,
    reading,
    row_looks,
    scorer,
    wrong_rows,
)
from gdviz.descent.panels.fit.crowd import Crowd, Misses
from gdviz.descent.panels.fit.pointing import pointed_axes
from gdviz.descent.panels.fit.sample import Sample
from gdviz.descent.panels.fit.shading import TINTS, Shading, borders
from gdviz.descent.panels.handles import offer_rows
from gdviz.descent.panels.opening import LINE, brought_in
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import class_name
from gdviz.draw.canvas.calendar import date_ticks
from gdviz.draw.canvas.cell import Cell, Show, together
from gdviz.draw.canvas.geometry import grid
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.scales import span
from gdviz.draw.style.look import LABEL, SMALL
from gdviz.draw.timeline import Moment

_GRID_SPACING = 16  # points between the places at which a bent border is looked for
_MOST_ANCHORS = 12


def boundary(runs: Runs, cell: Cell) -> Show:
    sample = drawn_rows(runs)
    model = runs.model
    plot = _plot(runs.whole, cell)
    placer = Namer(plot)
    outlines = [_outline(track, plot) for track in runs.tracks]
    placer.avoid_line(outlines[0](runs.tracks[0].thetas[-1]), 1)
    offer_rows(runs, plot, sample, sample.inputs, model.x_names)
    crowd = Crowd(sample, plot, placer, sample.inputs, row_looks(runs, plot.theme))
    shows = [crowd.show, model_lines(runs, plot, outlines, 6), pointed_axes(plot, 0, 1)]
    shows += [reading(runs, track, plot, placer, *prediction.inputs) for track, prediction in runs.predictions]
    if names_classes_in_place(runs):
        _name_classes(runs, sample, plot, placer)
    if (theta := best_theta(runs)) is not None and np.isfinite(best := outlines[0](theta)).any():
        anchors = np.linspace(best[0], best[1], _MOST_ANCHORS) if len(best) == 2 else best[np.isfinite(best[:, 0])][::5]
        shows.append(best_line(plot, placer, best, anchors))
    if len(runs.tracks) == 1 and model.classes:
        shows.append(_answers(runs, sample, plot, crowd))
    return together(shows)


def _plot(runs: Runs, cell: Cell) -> Plot:
    sample = drawn_rows(runs)
    model, settings, look = runs.model, runs.settings, cell.look
    held = np.vstack([sample.inputs, *(prediction.inputs for _, prediction in runs.predictions)])
    across, up = model.x_names
    xlim, ylim = settings.xlim or span(held[:, 0], 0.1), settings.ylim or span(held[:, 1], 0.12)
    names = look.axis(settings.xlabel, across), look.axis(settings.ylabel, up)
    xticks, yticks = date_ticks(across, xlim, look), date_ticks(up, ylim, look)
    return Plot(cell, xlim, ylim, *names, xticks=xticks, yticks=yticks, grid="")


def _places(track: Track, plot: Plot) -> Floats:
    """A grid over the plot that is fine enough for this model. A straight border needs only the corners."""
    if track.model.is_plain_linear and track.model.degree == 1:
        return grid(plot.xlim, plot.ylim, 2, 2)
    across, up = (max(int(length / _GRID_SPACING), 30) for length in (plot.box.width, plot.box.height))
    return grid(plot.xlim, plot.ylim, across, up)


def _outline(track: Track, plot: Plot) -> Callable[[Floats], Floats]:
    places = _places(track, plot)
    score = scorer(track, places.reshape(-1, 2))
    return lambda theta: borders(places, score(theta))


def _name_classes(runs: Runs, sample: Sample, plot: Plot, placer: Namer) -> None:
    """Each name goes beside the rows of its class that lie furthest from the other classes, in its own region."""
    model, look, track = runs.model, plot.look, runs.tracks[0]
    ground = grid(plot.xlim, plot.ylim, 30, 30).reshape(-1, 2)
    scores = scorer(track, ground)(track.thetas[-1])
    for value, color in enumerate(class_colors(runs, plot.theme)):
        members, others = sample.inputs[sample.y == value], sample.inputs[sample.y != value]
        if not (len(members) and len(others)):
            continue
        gaps = np.linalg.norm((members[:, None] - others) * plot.scale, axis=2).min(axis=1)
        away = (members.mean(axis=0) - others.mean(axis=0)) * plot.scale
        largest = SMALL if runs.is_race else LABEL
        text, size = plot.cell.fit(class_name(model, value, look), plot.box.width / 2, largest, bold=True)
        anchors = members[np.argsort(-gaps)[:_MOST_ANCHORS]]
        own = copy(placer)  # It shares the labels placed so far, but what it avoids is for this name alone.
        own.avoid(ground[wrong_rows(scores, np.full(len(ground), value))], 2)
        own.label(anchors, text, 14, toward=away, size=size, color=color, bold=True, halo=True)


def _answers(runs: Runs, sample: Sample, plot: Plot, crowd: Crowd) -> Show:
    """The shading, and the rings of the rows that the model gets wrong."""
    track = runs.tracks[0]
    places = _places(track, plot)
    shading, misses = Shading(plot, places, class_colors(runs, plot.theme), TINTS), Misses(runs, sample, plot, crowd)
    score_places, score_rows = scorer(track, places.reshape(-1, 2)), scorer(track, sample.inputs)

    def show(moment: Moment) -> None:
        theta = track.theta(moment)
        shading.show(score_places(theta), brought_in(moment, LINE))
        misses.show(moment, sample.inputs, is_wrong=wrong_rows(score_rows(theta), sample.y))

    return show
