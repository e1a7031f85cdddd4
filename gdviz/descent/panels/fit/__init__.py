"""The data with the current model, in whichever picture its inputs and classes allow."""

from collections.abc import Callable, Sequence

from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.fit.boundary import boundary
from gdviz.descent.panels.fit.classes import class_corners, class_curves
from gdviz.descent.panels.fit.common import best_theta, drawn_rows, grouping_of
from gdviz.descent.panels.fit.curve import curve, inputs_along
from gdviz.descent.panels.fit.groups import level_lines
from gdviz.descent.panels.fit.key import chances, key, race_notes, regions
from gdviz.descent.panels.fit.plane import plane
from gdviz.descent.panels.fit.predicted import predicted
from gdviz.descent.panels.opening import LINE, OPTIMUM, RESIDUALS
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import variables
from gdviz.descent.panels.tangent import tangent
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.cell import Cell, Show, together
from gdviz.draw.style.look import Look
from gdviz.film.things import Things


def fit(runs: Runs, cell: Cell) -> Show:
    if runs.first.model is None:
        return tangent(runs, cell)
    picture = _picture(runs.whole)
    shades = chances if picture is boundary else regions
    cell, show_key = key(runs, cell, None if picture is class_corners else shades)
    return together([show_key, picture(runs, cell)])


def _picture(runs: Runs) -> Callable[[Runs, Cell], Show]:
    model, inputs = runs.model, {each.run.model.x_names for each in runs.tracks if each.run.model}
    has_many_classes = len(model.classes or ()) > 2
    if len({names[0] for names in inputs}) == 1 and all(inputs_along(each) for each in runs.tracks):
        return class_curves if has_many_classes else curve
    if grouping_of(runs):
        return level_lines
    if len(inputs) == 1 and len(model.x_names) == 2:
        if model.classes:
            return boundary
        if not runs.is_race:
            return plane
    return class_corners if has_many_classes else predicted


def _groups(runs: Runs) -> list[tuple[Track, ...]]:
    """Runs that fit different models get a plot each. So do those whose picture has room for only one."""
    if runs.first.model is None or not runs.is_race:
        return [runs.tracks]
    models = [each.run.model for each in runs.tracks if each.run.model]
    shapes = {(model.term_names, model.objective.size, model.objective.strength) for model in models}
    if _picture(runs) in (class_curves, class_corners) or runs.has_plot_each(by_rule=len(shapes) > 1):
        return [(track,) for track in runs.tracks]
    return [runs.tracks]


def _footnotes(runs: Runs, look: Look) -> list[str]:
    if runs.first.model is None:
        return []
    notes = [*drawn_rows(runs).notes(look), *race_notes(runs, look)]
    return [*notes, look.say("fit.corners")] if _picture(runs) is class_corners else notes


def _parts(runs: Runs) -> tuple[str, ...]:
    if runs.first.model is None:
        return (OPTIMUM,)
    groups, parts = _groups(runs), []
    if len(groups) == 1 and _picture(runs) in (curve, level_lines, boundary, plane) and best_theta(runs) is not None:
        parts.append(OPTIMUM)
    if len(groups[0]) == 1:
        parts.append(RESIDUALS)
    return tuple(parts)


def _things(runs: Runs, look: Look) -> list[Things]:
    model, rows = runs.first.model, runs.first.setup.row_names
    if model is None or rows is None:
        return []
    if _picture(runs) not in (curve, boundary, class_curves):
        return [rows.things]
    return [variables(model, look), rows.things]


def _lacks(runs: Sequence[Run]) -> str | None:
    if runs[0].model is None and not (runs[0].function and min(run.log.theta.shape[1] for run in runs) == 1):
        return "`data`, or a `function` of x alone (`contour` shows the others)"
    if len({(run.model.y_name, run.model.classes) for run in runs if run.model}) > 1:
        return "every run to have the same `y` and `loss`"
    return None


PANEL = DescentPanel(
    name="fit",
    description="the data with the current model",
    rank=10,
    draw=fit,
    lacks=_lacks,
    footnotes=_footnotes,
    opening=(LINE, RESIDUALS),
    groups=_groups,
    shares_axes=lambda runs: _picture(runs) is not class_corners,
    parts=_parts,
    things=_things,
    height=2.05,
)
