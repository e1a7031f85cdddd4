"""A race's training and test costs side by side, against the key in which its runs differ. The test costs make a U."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.cost import held_out_costs
from gdviz.descent.panels.curves import cost_scale
from gdviz.descent.panels.opening import OPTIMUM
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import cost_name
from gdviz.descent.panels.weights import strength_of
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.placing import Placer
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.canvas.scales import Tick, span
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Moment

_HIGHEST = 10  # times the best test cost; a wilder one leaves the plot, so that it does not flatten the U


def _axis(tracks: Sequence[Track], look: Look) -> tuple[str, Floats, list[str]]:
    """The axis's name, each run's place on it, and its tick. Runs that differ in another way stand in their order."""
    degrees = [each.run.settings.degree for each in tracks]
    if len(set(degrees)) == len(tracks):
        return look.say("landscape.degree"), np.array(degrees, float), list(map(look.numbers.count, degrees))
    strengths = [strength_of(each.run) for each in tracks]
    if len(set(strengths)) == len(tracks):
        ranks = np.argsort(np.argsort(strengths)).astype(float)
        return look.markup("λ"), ranks, [look.numbers.short(each, 2) for each in strengths]
    return "", np.arange(len(tracks), dtype=float), [each.tag for each in tracks]


def _costs(track: Track) -> Floats:
    """The training and the test cost at the track's rows. Neither has the penalty in it, so that they compare."""
    log, model, tests = track.run.log, track.run.model, held_out_costs(track)
    assert tests is not None
    known = np.flatnonzero(np.isfinite(tests))
    training = log.cost[track.rows] - (model.objective.penalty_cost(track.thetas) if model else 0)
    return np.array([training, np.interp(track.rows, known, tests[known])])


def validation(runs: Runs, cell: Cell) -> Show:
    look, theme = cell.look, cell.look.theme
    tracks = [each for each in runs.tracks if not each.is_runaway] or list(runs.tracks)
    name, places, texts = _axis(tracks, look)
    order, costs = np.argsort(places), [_costs(each) for each in tracks]
    finals = np.array([each[:, -1] for each in costs])
    ceiling = max(_HIGHEST * finals[:, 1].min(), 1.5 * finals[:, 0].max())
    scale = cost_scale(finals.ravel().clip(max=ceiling), cost_name(runs.first, look), cell)
    ticks = [Tick(*tick) for tick in zip(places.tolist(), texts, strict=True)]
    plot = Plot(cell, span(places, 0.08), scale.limits, name, scale.name, xticks=ticks, yticks=scale.ticks, grid="y")
    lines = [plot.line((), theme.tint(theme.muted, 0.7), 3.5), plot.line((), theme.text, 4.5)]
    small = plot.dots((), theme.muted, 13, zorder=4.5)
    marks = [plot.dots((), each.color, 24, each.marker, zorder=5) for each in tracks]

    placer, ends = Placer(plot), [np.column_stack([places, scale.height(each)])[order] for each in finals.T]
    for end in ends:
        placer.avoid_line(end, 1)
        placer.avoid(end, 3)
    lowest = ends[1][ends[1][:, 1].argmin()]
    label = partial(placer.label, bold=True, halo=True)
    best = label(lowest, look.say("landscape.best"), 32, toward=(0, 1), color=theme.optimum)
    winner = [plot.dots(lowest, theme.optimum, 40, zorder=4.8), best]
    names = [
        label(ends[0][::-1], look.say("landscape.training"), 18, toward=(0, -1), color=theme.muted),
        label(ends[1][::-1], look.say("landscape.test"), 18, toward=(0, 1), color=theme.text),
    ]

    def show(moment: Moment) -> None:
        now = [
            [np.interp(each.place(moment), each.rows, row) for row in scale.height(own)]
            for each, own in zip(tracks, costs, strict=True)
        ]
        training, test = (np.column_stack([places, heights]) for heights in np.transpose(now))
        trace(lines[0], training[order])
        trace(lines[1], test[order])
        small.move(training)
        for track, mark, point in zip(tracks, marks, test, strict=True):
            mark.move(point)
            fade(track.opacity(moment), mark)
        fade(bool(plot.holds(training).any()), *names)
        fade(moment.visible(OPTIMUM) * all(each.row(moment) == each.last for each in tracks), *winner)

    return show


def has_tests(runs: Sequence[Run]) -> bool:
    return len(runs) > 1 and all(np.isfinite(run.log.measures.get("test_cost", np.nan)).any() for run in runs)


PANEL = DescentPanel(
    name="validation",
    description="a race's training and test costs, run by run",
    rank=44,
    draw=validation,
    lacks=lambda runs: None if has_tests(runs) else "a race whose runs hold rows out with `test`",
    parts=lambda runs: (OPTIMUM,),
)
