"""How the work of a descent and of the normal equation grows with the number of features."""

import numpy as np

from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.runs import Runs, is_solved
from gdviz.draw.canvas.cell import Cell, Show
from gdviz.draw.canvas.placing import Placer
from gdviz.draw.canvas.plot import DASHED, Plot, trace
from gdviz.draw.canvas.scales import power_ticks, span
from gdviz.draw.timeline import Moment

_STEPS_IF_NONE_RAN = 1000


def work(runs: Runs, cell: Cell) -> Show:
    """Multiplications: 2mn for each of k steps, against mn² to form XᵀX and n³ to invert it."""
    look, theme, model = cell.look, cell.look.theme, runs.model
    solvers = [each for each in runs.tracks if is_solved(each.run)]
    descents = [each for each in runs.tracks if each not in solvers]
    steps = _STEPS_IF_NONE_RAN
    if descents:
        steps = max(descents[0].run.diagnosis.converged_at or descents[0].run.log.steps, 1)
    exponents = np.linspace(0, max(np.ceil(np.log10(steps)) + 2, 4), 100)
    features, rows = 10**exponents, model.rows
    counts = (2.0 * steps * rows * features, rows * features**2 + features**3)
    curves = [np.column_stack([exponents, np.log10(count)]) for count in counts]
    xlim, ylim = (0, exponents[-1]), span([curve[:, 1] for curve in curves])
    xticks, yticks = power_ticks(xlim, 6, look.numbers), power_ticks(ylim, int(cell.box.height / 130), look.numbers)
    xlabel = look.say("work.features", rows=rows)
    plot = Plot(cell, xlim, ylim, xlabel, look.say("work.work"), xticks=xticks, yticks=yticks)

    placer = Placer(plot)
    for curve in curves:
        placer.avoid_line(curve, 2)
    here = np.log10(len(model.terms))
    plot.line([(here, ylim[0]), (here, ylim[1])], theme.muted, 2, linestyle=DASHED)
    placer.avoid_line([(here, ylim[0]), (here, ylim[1])])
    descent_color = descents[0].color if descents else theme.text
    solver_color = solvers[0].color if solvers else theme.optimum
    colors = (descent_color, solver_color)
    names = (look.say("work.descent", count=steps), look.say("work.normal"))
    for curve, name, color, side in zip(curves, names, colors, (-1, 1), strict=True):
        placer.label(curve[[75, 85, 65, 55, 45, 35, 25]], name, 10, toward=(-side, side), color=color, halo=True)
    placer.label((here, ylim[1]), look.say("work.here"), 10, toward=(1, -1), color=theme.muted, halo=True)
    lines = [plot.line((), color, 5) for color in colors]

    def show(moment: Moment) -> None:
        reach = float(runs.axis.place(moment.step)) * xlim[1]
        for line, curve in zip(lines, curves, strict=True):
            trace(line, np.vstack([curve[exponents < reach], (reach, np.interp(reach, *curve.T))]))

    return show


PANEL = DescentPanel(
    name="work",
    description="the work of descent and of the normal equation as features grow",
    rank=60,
    draw=work,
    height=1.4,
    lacks=lambda runs: None if runs[0].model else "`data`",
)
