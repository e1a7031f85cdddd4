"""The data with the current model, in whichever picture its number of inputs allows."""

from gdviz.canvas.cell import Cell, Show
from gdviz.panels.descent.fit.boundary import boundary
from gdviz.panels.descent.fit.curve import curve, inputs_along
from gdviz.panels.descent.fit.plane import plane
from gdviz.panels.descent.fit.predicted import predicted
from gdviz.panels.descent.runs import Runs
from gdviz.panels.descent.tangent import tangent


def fit(runs: Runs, cell: Cell) -> Show:
    models = [each.run.model for each in runs.runners if each.run.model]
    if not models:
        return tangent(runs, runs.runners, cell)
    model = models[0]
    if all(
        inputs_along(each.run) and m.x_names[0] == model.x_names[0]
        for each, m in zip(runs.runners, models, strict=True)
    ):
        return curve(runs, cell)
    if all(each.x_names == model.x_names for each in models) and len(model.x_names) == 2:
        if model.classes:
            return boundary(runs, cell)
        if not runs.is_race:
            return plane(runs, cell)
    return predicted(runs, cell)
