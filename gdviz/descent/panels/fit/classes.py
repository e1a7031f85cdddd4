"""Three or more classes, where the inputs are not two and so make no map."""

from math import ceil

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.fit.common import (
    class_colors,
    drawn_rows,
    names_classes_in_place,
    reading,
    row_looks,
    scorer,
    wrong_rows,
)
from gdviz.descent.panels.fit.crowd import Crowd, Misses
from gdviz.descent.panels.fit.curve import plot_along, scores_across, shading_along
from gdviz.descent.panels.fit.pointing import pointed_axes
from gdviz.descent.panels.fit.shading import TINTS
from gdviz.descent.panels.runs import Runs
from gdviz.descent.panels.symbols import class_name
from gdviz.draw.canvas.cell import Cell, Show, together
from gdviz.draw.canvas.geometry import ties
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.style.look import LABEL, SMALL
from gdviz.draw.timeline import Moment

_NAME_ROOM = 48
_MOST_CORNERS_NAMED = 16


def class_curves(runs: Runs, cell: Cell) -> Show:
    """With one input, each class's probability is a curve. Each row rides on the curve of its own class."""
    sample = drawn_rows(runs)
    model, track, plot = runs.model, runs.tracks[0], plot_along(runs, cell)
    response, colors = model.loss.response, class_colors(runs, plot.theme)
    (x, score_curves), score_rows = scores_across(track, plot.xlim), scorer(track, sample.inputs)
    own_class = np.arange(len(sample)), sample.y.astype(np.intp)

    def points_at(scores: Floats) -> Floats:
        return np.column_stack([sample.inputs[:, 0], response(scores)[own_class]])

    placer, final = Namer(plot), response(score_curves(track.thetas[-1])).T
    for chances in final:
        placer.avoid_line(np.column_stack([x, chances]))
    crowd = Crowd(sample, plot, placer, points_at(score_rows(track.thetas[-1])), row_looks(runs, plot.theme))
    shows = [shading_along(runs, plot), pointed_axes(plot, 0, len(model.x_names))]
    shows += [reading(runs, track, plot, placer, each.inputs[0], each.value) for _, each in runs.predictions]
    if names_classes_in_place(runs):
        for value, (color, chances) in enumerate(zip(colors, final, strict=True)):
            text, size = cell.fit(class_name(model, value, cell.look), plot.box.width / 3, LABEL, bold=True)
            highest = np.column_stack([x, chances])[np.argsort(-chances)[:60:5]]
            placer.label(highest, text, 16, size=size, color=color, bold=True, halo=True)
    lines, misses = [plot.line((), color, 4, zorder=2) for color in colors], Misses(runs, sample, plot, crowd)

    def show(moment: Moment) -> None:
        theta = track.theta(moment)
        for line, chances in zip(lines, response(score_curves(theta)).T, strict=True):
            trace(line, np.column_stack([x, chances]))
        scores = score_rows(theta)
        crowd.show(moment, points := points_at(scores))
        misses.show(moment, points, is_wrong=wrong_rows(scores, sample.y))

    return together([show, *shows])


def corners_of(count: int) -> Floats:
    """The corners of a regular polygon around the origin, clockwise from the top."""
    angles = 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.sin(angles), np.cos(angles)])


def places_among(chances: Floats, corners: Floats) -> Floats:
    """Where rows with these probabilities lie: always in the sector of the likeliest class, and further out if surer.

    With three classes this is the corners' mean, weighted by probability. With more, that mean could fall into another
    class's sector, so a row leans towards its second class only if the two sectors touch.
    """
    order = np.argsort(-chances, axis=1, kind="stable")[:, :3]
    (first, second, _), (high, middle, low) = order.T, np.take_along_axis(chances, order, axis=1).T
    touch = np.isin((first - second) % len(corners), (1, len(corners) - 1))
    floor = np.where(touch, low, middle)
    return np.asarray((high - floor)[:, None] * corners[first] + (middle - floor)[:, None] * corners[second])


def class_corners(runs: Runs, cell: Cell) -> Show:
    """With many inputs, each class has a corner. Rows start undecided in the middle, and travel as the model learns."""
    sample = drawn_rows(runs)
    model, track, look = runs.model, runs.tracks[0], cell.look
    colors = class_colors(runs, look.theme)
    corners = corners_of(len(colors))
    names = [
        cell.fit(class_name(model, value, look), cell.box.width * 0.3, SMALL, bold=True).text
        for value in range(len(colors))
    ]
    aside = cell.widest(names, SMALL, bold=True) + 16 if len(colors) > 3 else 16
    room = cell.within(cell.box.inset(aside, _NAME_ROOM, aside, _NAME_ROOM))
    (left, bottom), (right, top) = corners.min(axis=0) - 0.04, corners.max(axis=0) + 0.04
    plot = Plot(room, (left, right), (bottom, top), equal=True, bare=True)
    _draw_sectors(plot, cell, corners, colors, names)
    score, response = scorer(track, sample.inputs), model.loss.response
    final = places_among(response(score(track.thetas[-1])), corners)
    crowd = Crowd(sample, plot, Namer(plot), final, row_looks(runs, plot.theme))
    misses = Misses(runs, sample, plot, crowd)

    def show(moment: Moment) -> None:
        scores = score(track.theta(moment))
        crowd.show(moment, points := places_among(response(scores), corners))
        misses.show(moment, points, is_wrong=wrong_rows(scores, sample.y))

    return show


def _draw_sectors(plot: Plot, cell: Cell, corners: Floats, colors: list[str], names: list[str]) -> None:
    edges = (corners + np.roll(corners, 1, axis=0)) / 2
    for value, (corner, color, name) in enumerate(zip(corners, colors, names, strict=True)):
        sector = np.array([(0, 0), edges[value], corner, edges[(value + 1) % len(corners)]])
        plot.shape(plot.theme.tint(color, TINTS[1]), 0.2).move(sector)
        if value % ceil(len(corners) / _MOST_CORNERS_NAMED) == 0:
            half = np.array([cell.width(name, SMALL, bold=True), SMALL]) / 2
            # A triangle's names go above and below it, which leaves it the cell's whole width.
            outward = np.array([0, np.sign(corner[1])]) if len(corners) == 3 else corner
            x, y = plot.points(corner) + outward * 16 + np.clip(2 * outward, -1, 1) * half
            x = np.clip(x, cell.box.left + half[0], cell.box.right - half[0])
            cell.label((float(x), float(y)), name, size=SMALL, color=color, bold=True, ha="center", va="center")
    plot.line(ties((0, 0), edges), plot.theme.background, 3, zorder=0.5)
