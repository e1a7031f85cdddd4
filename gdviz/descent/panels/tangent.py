"""The cost of a single parameter: a curve, with the tangent whose slope is the gradient."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.handles import offer_start
from gdviz.descent.panels.landscape import landscape_of, star, window
from gdviz.descent.panels.opening import POINT, brought_in, optimum_shown
from gdviz.descent.panels.runs import HUGE, Runs, Track
from gdviz.descent.panels.symbols import cost_name, minimum_name, parameter_name
from gdviz.descent.panels.trail import Trail
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.placing import Placer
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.canvas.scales import span
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_HALF_TANGENT = 130


def tangent(runs: Runs, cell: Cell) -> Show:
    tracks, run, look, theme = runs.tracks, runs.first, cell.look, cell.look.theme
    objective = run.objective
    assert objective is not None

    def on_curve(theta: Floats) -> Floats:
        return np.concatenate([theta, objective.cost(theta).clip(-HUGE, HUGE)[..., None]], axis=-1)

    # These keys belong to the picture of the data. Only a function has none, so that its curve takes them.
    own = runs.settings
    xlim, ylim, xlabel, ylabel = (None,) * 4 if run.model else (own.xlim, own.ylim, own.xlabel, own.ylabel)
    xlim = xlim or window(runs, landscape_of(runs, tracks))[0]
    curve = on_curve(np.linspace(*xlim, 500)[:, None])
    paths = [
        on_curve(track.thetas)
        for track in (*tracks, *runs.like_first(runs.peers))
        if track in tracks or not track.is_runaway
    ]
    # Steep walls would flatten the part that matters, so the view ends not far above the highest point visited.
    visited = np.concatenate([path[(xlim[0] <= path[:, 0]) & (path[:, 0] <= xlim[1]), 1] for path in paths])
    heights = curve[np.isfinite(curve[:, 1]), 1]
    ylim = ylim or span([*visited, *np.quantile(heights if len(heights) else [0], [0.02, 0.7])], 0.14)
    plot = Plot(
        cell, xlim, ylim, look.axis(xlabel, parameter_name(run, 0, look)), look.axis(ylabel, cost_name(run, look))
    )
    offer_start(runs, plot, landscape_of(runs, tracks))
    plot.line(curve, theme.data, 5, zorder=2)
    paths = paths[: len(tracks)]
    placer = Placer(plot)
    for line in (curve, *paths):
        placer.avoid_line(line)
    optima = _minima(plot, placer, tracks, on_curve)
    for track, path in zip(tracks, paths, strict=True):
        if len(tracks) > 1:
            anchors = path[:4][plot.holds(path[:4])]
            placer.label(anchors, track.tag, 20, color=track.color, bold=True, halo=True)
    start = placer.label(paths[0][0], look.say("descent.start") * (len(tracks) == 1), 20, halo=True)
    trails = [Trail(plot, track, path, 28, stops=60) for track, path in zip(tracks, paths, strict=True)]
    tangents = [plot.line((), theme.text, 3, zorder=3) for _ in tracks]

    @np.errstate(all="ignore")
    def show(moment: Moment) -> None:
        entered = brought_in(moment, POINT)
        fade(optimum_shown(moment), *optima)
        fade(entered, start)
        for track, trail, line in zip(tracks, trails, tangents, strict=True):
            log, row = track.run.log, track.row(moment)
            head = np.append(track.theta(moment), track.between(log.cost, moment))
            trail.show(moment, head)
            # The tangent stays at the iterate whose slope decides the step under way.
            foot = on_curve(log.theta[row])
            along = np.array([1, objective.gradient(log.theta[row])[0]])
            along *= _HALF_TANGENT / np.hypot(*(along * plot.scale))
            trace(line, [foot - along, foot + along] if plot.holds(foot) else ())
            fade(entered * track.opacity(moment), line)

    return show


def _minima(
    plot: Plot, placer: Placer, tracks: tuple[Track, ...], on_curve: Callable[[Floats], Floats]
) -> list[Artist | None]:
    """A star on each run's own minimum, and a name on one minimum of each kind."""
    marks: list[Artist | None] = []
    by_kind = {}
    for track in tracks:
        if (minimum := track.run.diagnosis.minimum) is not None:
            marks.append(star(plot, on_curve(minimum)))
            by_kind[track.run.diagnosis.is_local] = (on_curve(minimum), minimum_name(track.run, plot.look))
    for point, name in by_kind.values():
        marks.append(placer.label(point, name, 22, toward=(0, -1), color=plot.theme.optimum, halo=True))
    return marks
