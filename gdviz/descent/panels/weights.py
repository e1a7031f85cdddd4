"""The best weights against the penalty's strength, with each run's own weights on their way there."""

from collections.abc import Sequence

import numpy as np

from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.fit.common import parameter_colors
from gdviz.descent.panels.opening import POINT, brought_in
from gdviz.descent.panels.parameter_key import ParameterKey
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.sim.penalty_path import penalty_path
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.plot import DASHED, Plot
from gdviz.draw.canvas.scales import power_ticks, span
from gdviz.draw.timeline import Moment

_DECADES_WEAKER = 1.2  # than the weakest run; beyond that, wild weights would flatten the rest
_DECADES_STRONGER = 2.5


def strength_of(run: Run) -> float:
    """Its λ, which is 0 without a penalty."""
    return run.settings.penalised()[1] if run.model else 0.0


def _on_one_path(runs: Runs) -> list[Track]:
    """The penalised runs that differ from the first of them in λ at most, weakest first."""
    penalised = [each for each in runs.tracks if strength_of(each.run)]

    kinds = [(each.model.term_names, each.model.scale, each.model.objective.penalty) for each in penalised]
    alike = [each for each, kind in zip(penalised, kinds, strict=True) if kind == kinds[0]]
    return sorted(alike, key=lambda each: strength_of(each.run))


def weights(runs: Runs, cell: Cell) -> Show:
    tracks, look, theme = _on_one_path(runs), cell.look, cell.look.theme
    run, objective = tracks[-1].run, tracks[-1].model.objective
    owns = np.log10([strength_of(each.run) for each in tracks])
    path = penalty_path(objective)
    assert path is not None
    exponents = np.log10(path.lambdas)
    in_view = np.log10([strength for each in runs.framing if (strength := strength_of(each.run))])
    is_shown = (in_view.min() - _DECADES_WEAKER <= exponents) & (exponents <= in_view.max() + _DECADES_STRONGER)
    # λ falls towards the right, so that the curves are furthest apart where their names are.
    x, thetas = -exponents[is_shown], path.thetas[is_shown]
    is_weight = objective.hypothesis.is_weight
    key = ParameterKey(cell, run, np.where(is_weight, abs(thetas).max(axis=0), -1), parameter_colors(runs, theme))
    xlim = (x.min(), x.max())
    ticks = [tick._replace(value=-tick.value) for tick in power_ticks((-xlim[1], -xlim[0]), 6, look.numbers)]
    ylim = span(np.append(thetas[:, is_weight], 0), 0.1)
    plot = Plot(key.room, xlim, ylim, look.say("landscape.strength"), key.axis_name, xticks=ticks, grid="y")
    key.write(plot, thetas[0])
    plot.line(plot.level(0), theme.muted, 1.8, zorder=1)
    for index in np.setdiff1d(np.flatnonzero(is_weight), key.chosen):
        plot.line(np.column_stack([x, thetas[:, index]]), theme.tint(theme.muted, 0.4), 2, zorder=1.6)
    for index, color in zip(key.chosen, key.colors, strict=True):
        plot.line(np.column_stack([x, thetas[:, index]]), color, 2.5 if runs.is_race else 4, zorder=2)
    rules = [
        plot.line([(-own, y) for y in ylim], each.color, 2.5, linestyle=DASHED, zorder=1.7)
        for each, own in zip(tracks, owns, strict=True)
    ]
    dots = [plot.dots((), each.color if runs.is_race else key.colors, 18, each.marker, zorder=5) for each in tracks]

    def show(moment: Moment) -> None:
        for track, own, rule, marks in zip(tracks, owns, rules, dots, strict=True):
            marks.move([(-own, value) for value in track.theta(moment)[key.chosen]])
            fade(brought_in(moment, POINT) * track.opacity(moment), rule, marks)

    return show


def has_path(runs: Sequence[Run]) -> bool:
    first = next((run for run in runs if strength_of(run)), None)
    return first is not None and first.objective is not None and len(first.objective.minima) > 0


PANEL = DescentPanel(
    name="weights",
    description="the best weights as the penalty grows",
    rank=42,
    draw=weights,
    lacks=lambda runs: None if has_path(runs) else "a `penalty`, on a model whose minimum is known",
    opening=(POINT,),
)
