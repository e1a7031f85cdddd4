"""What the pictures of a fit share."""

import numpy as np

from gdviz.arrays import Floats, Indices
from gdviz.canvas.box import Range
from gdviz.canvas.cell import Show, fade
from gdviz.canvas.crowds import sample
from gdviz.canvas.placing import Placer
from gdviz.canvas.plot import DASHED, Plot, trace
from gdviz.canvas.scales import span
from gdviz.panels.descent.names import predicted_text
from gdviz.panels.descent.runs import Runner, Runs
from gdviz.render.timeline import Moment
from gdviz.sim.objectives.model import Model
from gdviz.style.look import Look
from gdviz.style.markup import authored

MOST_POINTS = 400
MOST_RESIDUALS = 120
FAR = 1e100


def model_of(runs: Runs) -> Model:
    assert runs.first.model is not None
    return runs.first.model


def drawn_rows(model: Model, runs: Runs, most: int = MOST_POINTS) -> Indices:
    return sample(model.rows, most, runs.settings.seed)


def axis_name(given: str | None, column: str, look: Look) -> str:
    return look.name(column, units=True) if given is None else authored(given)


def reaching(values: Floats, others: Floats, share: float, margin: float = 0.06) -> Range:
    """A range for `values` that also holds those `others` which lie within `share` of its length."""
    low, high = span(values, 0)
    near = others[(low - share * (high - low) <= others) & (others <= high + share * (high - low))]
    return span(np.concatenate([values, near]), margin)


def reading(runs: Runs, runner: Runner, plot: Plot, placer: Placer, route: Floats) -> Show:
    """A prediction, read off along `route`: from the x axis to the model, then across to the y axis."""
    prediction = runner.run.prediction
    assert prediction is not None
    placer.avoid_line(route, 1)
    text = "" if runs.is_race else predicted_text(runner.run, prediction.value, plot.look)  # a race's table has them
    label = placer.label(route[1], text, 24, toward=(-1, 1), size=43, bold=True, halo=True)
    color = runner.color if runs.is_race else plot.theme.text
    guide = plot.line((), color, 3, linestyle=DASHED, zorder=5.5)
    dot = plot.dots(route[1], color, 24, "D", zorder=6)

    def show(moment: Moment) -> None:
        up, across = moment.eased("predict", 0, 0.5), moment.eased("predict", 0.5, 1)
        legs = [route[0], route[0] + up * (route[1] - route[0]), route[1] + across * (route[2] - route[1])]
        trace(guide, legs[: (up > 0) * (2 + (across > 0))])
        fade(across, dot, *filter(None, [label]))

    return show
