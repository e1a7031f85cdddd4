"""A model of two inputs: a plane, or a bent sheet, among the points in 3-D."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.fit.common import best_theta, drawn_rows, reaching, row_looks, scorer, showing_best
from gdviz.descent.panels.fit.crowd import Crowd, Misses
from gdviz.descent.panels.opening import LINE, brought_in
from gdviz.descent.panels.runs import Runs
from gdviz.draw.canvas.camera import camera
from gdviz.draw.canvas.cell import Cell, Show, fade, together
from gdviz.draw.canvas.cube import AZIMUTH, Cube, range_text
from gdviz.draw.canvas.geometry import grid, segments
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import DASHED, trace
from gdviz.draw.canvas.scales import span
from gdviz.draw.style.look import BODY, SMALL
from gdviz.draw.timeline import Moment

_AZIMUTHS = (AZIMUTH, -122, -32, -148, 58, 122)  # in order of preference
_ELEVATION = 24
_SHEET_OPACITY = 0.13


@np.errstate(all="ignore")
def plane(runs: Runs, cell: Cell) -> Show:
    sample = drawn_rows(runs)
    model, track, look, theme = runs.model, runs.tracks[0], cell.look, cell.look.theme
    prediction, settings = runs.first.prediction, runs.settings
    points = np.column_stack([sample.inputs, sample.y])
    held = np.vstack([points, [*prediction.inputs, prediction.value]]) if prediction else points
    limits = [settings.xlim or span(held[:, 0], 0), span(held[:, 1], 0)]
    minimum = best_theta(runs)
    goal = track.framed_theta if minimum is None else minimum
    corners = grid(limits[0], limits[1], 2, 2).reshape(-1, 2)
    ends = [model.predict(track.thetas[0], points[:, :2]), model.predict(goal, corners)]
    limits.append(settings.ylim or reaching(held[:, 2], np.concatenate(ends), 1.0, 0))
    names = [look.axis(settings.xlabel, model.x_names[0]), look.name(model.x_names[1], units=True)]
    names.append(f"{look.axis(settings.ylabel, model.y_name)}, {range_text(limits[2], look)}")
    cube = Cube(cell, limits, names, height=1.7, elevation=_ELEVATION, columns=model.x_names)
    plot, count = cube.plot, 5 if model.is_plain_linear and model.degree == 1 else 17
    floor = grid(limits[0], limits[1], count, count)
    score_floor, score_rows = scorer(track, floor.reshape(-1, 2)), scorer(track, sample.inputs)
    low, high = span(limits[2], 50)

    def sheet(theta: Floats) -> Floats:
        return cube.flat(np.dstack([floor, score_floor(theta).clip(low, high).reshape(count, count)]))

    def rim(mesh: Floats) -> Floats:
        return np.vstack([mesh[0], mesh[:, -1], mesh[-1, ::-1], mesh[::-1, 0]])

    # Of the corners to look from, take the one that sees most of the final sheet's face.
    final = cube.unit(np.dstack([floor, score_floor(goal).reshape(count, count)]))
    normal = np.cross(final[0, -1] - final[-1, 0], final[-1, -1] - final[0, 0])
    cube.turn(max(_AZIMUTHS, key=lambda turn: np.round(abs(camera(turn, _ELEVATION)[2] @ normal), 1)))

    seen = cube.flat(points)
    crowd = Crowd(sample, plot, Namer(plot), seen, row_looks(runs, plot.theme))
    misses = Misses(runs, sample, plot, crowd)
    shows: list[Show] = [crowd.show]
    if minimum is not None:
        best = plot.line(rim(sheet(minimum)), theme.optimum, 3, linestyle=DASHED, zorder=2.5)
        at = (cell.box.left, cell.box.top - 42)
        label = cell.label(at, look.say("fit.best-dashed"), size=SMALL, color=theme.optimum, va="top", halo=True)
        shows.append(showing_best(best, label))
    fill = plot.shape(theme.model, 0.8, opacity=_SHEET_OPACITY)
    wires = plot.line((), theme.tint(theme.model, 0.55), 1.8, zorder=1.5)
    edge = plot.line((), theme.model, 5, zorder=2.8)
    if prediction:
        shows.append(_prediction(cube, np.append(prediction.inputs, prediction.value), floor=limits[2][0]))

    @np.errstate(all="ignore")
    def show(moment: Moment) -> None:
        theta = track.theta(moment)
        mesh, every = sheet(theta), count // 4
        outline = rim(mesh)
        fill.move(outline)
        trace(edge, outline)
        trace(wires, segments(np.vstack([mesh[every:-1:every], mesh.transpose(1, 0, 2)[every:-1:every]])))
        feet = cube.flat(np.column_stack([points[:, :2], score_rows(theta).clip(low, high)]))
        misses.show(moment, seen, feet)
        fade(brought_in(moment, LINE), edge, wires)
        fill.set_alpha(_SHEET_OPACITY * brought_in(moment, LINE))

    return together([*shows, show])


def _prediction(cube: Cube, point: Floats, floor: float) -> Show:
    """A dashed line rises from the inputs on the floor to the predicted value."""
    plot, color, top = cube.plot, cube.plot.theme.text, cube.flat(point)
    marks = [
        plot.line([cube.flat([*point[:2], floor]), top], color, 3, linestyle=DASHED, zorder=5.5),
        plot.dots(top, color, 24, "D", zorder=6),
        plot.label(top, plot.look.numbers.short(point[2]), (-20, 20), size=BODY, bold=True, ha="right", halo=True),
    ]
    return lambda moment: fade(moment.eased("predict"), *marks)
