"""A model of one input: a line, a polynomial, a sigmoid or a network's curve through the points."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.errors import InputError
from gdviz.core.formula import Formula
from gdviz.descent.panels.fit.common import (
    best_line,
    best_theta,
    class_colors,
    drawn_rows,
    model_lines,
    probability_plot,
    reaching,
    reading,
    row_looks,
    scorer,
    wrong_rows,
)
from gdviz.descent.panels.fit.crowd import LANE_MARGIN, Crowd, Misses, lanes
from gdviz.descent.panels.fit.off_plot import out_of_sight
from gdviz.descent.panels.fit.pointing import pointed_axes
from gdviz.descent.panels.fit.sample import Sample
from gdviz.descent.panels.fit.shading import Shading
from gdviz.descent.panels.handles import offer_rows
from gdviz.descent.panels.opening import LINE, brought_in
from gdviz.descent.panels.runs import Runs, Track
from gdviz.draw.canvas.box import Range
from gdviz.draw.canvas.calendar import date_ticks
from gdviz.draw.canvas.cell import Cell, Show, fade, together
from gdviz.draw.canvas.geometry import grid, segments
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.timeline import Moment

_GHOSTS, _GHOST_SPACING = 6, 40
CURVE_POINTS = 200
_COINCIDING = 6  # points between two lines that look like one
_MOST_IN_LINE = 100  # rows of two classes that can be told apart at 0 and 1


def _has_lanes(runs: Runs, sample: Sample) -> bool:
    return len(runs.model.classes or ()) == 2 and len(sample) > _MOST_IN_LINE and not runs.settings.ylim


def inputs_along(track: Track) -> Callable[[Floats], Floats] | None:
    """All of a model's inputs from its first, if the others are features made from that one."""
    first, *others = track.model.x_names
    try:
        formulas = [Formula(track.run.settings.features[name], [first]) for name in others]
    except (KeyError, InputError):
        return None
    return lambda x: np.column_stack([x, *(np.broadcast_to(each.value({first: x}), x.shape) for each in formulas)])


def scores_across(track: Track, xlim: Range) -> tuple[Floats, Callable[[Floats], Floats]]:
    """Enough values of x to draw the run's model over that range, and from theta, its scores at them."""
    model, along = track.model, inputs_along(track)
    assert along is not None
    is_straight = model.is_plain_linear and len(model.x_names) == model.degree == 1 and not model.classes
    x = np.linspace(*xlim, 2 if is_straight else CURVE_POINTS)
    return x, scorer(track, along(x))


def _curve_of(track: Track, xlim: Range) -> Callable[[Floats], Floats]:
    """The points of the model's curve, from theta."""
    (x, score), response = scores_across(track, xlim), track.model.loss.response
    return lambda theta: np.column_stack([x, response(score(theta))])


def plot_along(runs: Runs, cell: Cell, column: int = 0) -> Plot:
    """The plot of y, or of a probability, against one of the model's inputs. The small plots of a race all agree."""
    runs = runs.whole
    sample = drawn_rows(runs)
    model, settings, look = runs.model, runs.settings, cell.look
    xs = np.append(sample.inputs[:, column], [prediction.inputs[column] for _, prediction in runs.predictions])
    # A line's intercept is worth some room. A curve that bends says nothing of use so far from its rows.
    bends = any(each.model.objective.size > 2 for each in runs.framing)
    xlim = settings.xlim or reaching(xs, np.zeros(1), 0 if bends else 0.3)
    xlim = (0.0, xlim[1]) if xlim[0] < 0 < xs.min() and not settings.xlim else xlim
    xlabel = look.axis(settings.xlabel, model.x_names[column])
    xticks = date_ticks(model.x_names[column], xlim, look)
    if _has_lanes(runs, sample):
        return probability_plot(runs, cell, xlim, xlabel, xticks, LANE_MARGIN)
    if model.classes:
        return probability_plot(runs, cell, xlim, xlabel, xticks)
    ys = np.append(sample.y, [prediction.value for _, prediction in runs.predictions])
    # The starting line is in view if that leaves the data a fair share of the height.
    low, high = reaching(ys, model.predict(runs.first.log.theta[0], sample.inputs), 1.0)
    if any(each.is_runaway for each in (*runs.tracks, *runs.peers)):
        high += 0.12 * (high - low)  # room for the note that the model is above the plot
    ylim = settings.ylim or (low, high)
    return Plot(cell, xlim, ylim, xlabel, look.axis(settings.ylabel, model.y_name), xticks=xticks)


def shading_along(runs: Runs, plot: Plot) -> Show:
    """A classifier's regions, which with one input are upright bands."""
    track = runs.tracks[0]
    x, score = scores_across(track, plot.xlim)
    shading = Shading(plot, grid(plot.xlim, plot.ylim, len(x), 2), class_colors(runs, plot.theme))
    return lambda moment: shading.show(np.concatenate([score(track.theta(moment))] * 2), brought_in(moment, LINE))


@np.errstate(all="ignore")
def curve(runs: Runs, cell: Cell) -> Show:
    sample = drawn_rows(runs)
    model, plot = runs.model, plot_along(runs, cell)
    curves, placer = [_curve_of(track, plot.xlim) for track in runs.tracks], Namer(plot)
    for track, curve_at in zip(runs.tracks, curves, strict=True):
        placer.avoid_line(curve_at(track.thetas[-1]))
    points = np.column_stack([sample.inputs[:, 0], lanes(sample) if _has_lanes(runs, sample) else sample.y])
    offer_rows(runs, plot, sample, points, [model.x_names[0], None if model.classes else model.y_name])
    crowd = Crowd(sample, plot, placer, points, row_looks(runs, plot.theme))
    shows = [crowd.show, model_lines(runs, plot, curves), pointed_axes(plot, 0, len(model.x_names))]
    for track, prediction in runs.predictions:
        x, y = prediction.inputs[0], np.clip(prediction.value, *plot.ylim)
        shows.append(reading(runs, track, plot, placer, x, y))
    if len(runs.tracks) == 1:
        shows.append(out_of_sight(runs, plot, placer, lambda theta: curves[0](theta)[:, 1]))
    if (theta := best_theta(runs)) is not None:
        best = curves[0](theta)
        x = np.interp(np.linspace(0.92, 0.08, 12), (0, 1), plot.xlim)
        anchors = np.column_stack([x, np.interp(x, *best.T)])
        side = _free_side(runs.tracks[0], curves[0], anchors[0], plot)
        shows.append(best_line(plot, placer, best, anchors, side))
    if len(runs.tracks) == 1:
        shows.append(misses_along(runs, sample, plot, crowd))
        if model.classes:
            shows.append(shading_along(runs, plot))
        elif not runs.is_race and model.objective.size <= 2:
            shows.append(_ghosts(runs.tracks[0], plot, curves[0]))
    return together(shows)


def _free_side(track: Track, curve_at: Callable[[Floats], Floats], anchor: Floats, plot: Plot) -> tuple[int, int]:
    """Above or below a point of the best fit: away from where the run ends or, if it ends there, from its start."""
    start, end = (np.interp(anchor[0], *curve_at(theta).T) - anchor[1] for theta in track.thetas[[0, -1]])
    gap = end if abs(end) * plot.scale[1] > _COINCIDING else start
    return (0, 1) if gap <= 0 else (0, -1)


def misses_along(runs: Runs, sample: Sample, plot: Plot, crowd: Crowd, column: int = 0) -> Show:
    model, track, x = runs.model, runs.tracks[0], sample.inputs[:, column]
    misses, score = Misses(runs, sample, plot, crowd), scorer(track, sample.inputs)
    has_residuals = not _has_lanes(runs, sample)  # A row's height in a lane means nothing.

    def show(moment: Moment) -> None:
        scores = score(track.theta(moment))
        feet = np.column_stack([x, model.loss.response(scores).clip(*plot.ylim)]) if has_residuals else None
        misses.show(moment, crowd.points, feet, wrong_rows(scores, sample.y) if model.classes else None)

    return show


def _ghosts(track: Track, plot: Plot, curve_at: Callable[[Floats], Floats]) -> Show:
    """The lines of the first few iterates, left behind faintly. Curves that bend would only make a tangle."""
    past = np.array([curve_at(theta) for theta in track.thetas[:_GHOSTS]])
    apart = [0]
    for index in range(1, len(past)):
        if np.nanmax(abs(past[index] - past[apart[-1]])[:, 1]) * plot.scale[1] > _GHOST_SPACING:
            apart.append(index)
    ghosts = plot.line((), plot.theme.tint(plot.theme.model, 0.22), 3, zorder=1)

    def show(moment: Moment) -> None:
        trace(ghosts, segments(past[[index for index in apart if index <= track.row(moment)]]))
        fade(brought_in(moment, LINE), ghosts)

    return show
