"""The panels that a descent or a race gets unless the config chooses: those that show what its keys are about."""

from gdviz.config.frame import DEFAULT_SIZE
from gdviz.descent.panels import PANELS, contour
from gdviz.descent.panels.runs import Runs, is_solved
from gdviz.descent.panels.validation import has_tests
from gdviz.descent.panels.weights import has_path
from gdviz.descent.scenes.layout import Columns
from gdviz.descent.study.run import Run

_MOST_LANDSCAPES = 3


def for_sweep(runs: Runs) -> Columns:
    """Clips that take turns in one picture get the panels of the largest model among them, if they can."""
    largest = max(runs.framing, key=lambda track: track.run.log.theta.shape[1]).run
    is_path_dull = all(_goes_straight(track.run) for track in (*runs.tracks, *runs.peers))
    columns = _for_descent(largest, is_path_dull)
    if any(PANELS[name].lacks([runs.first]) for column in columns for name in column):
        return _for_descent(runs.first, is_path_dull)
    return columns


def _for_descent(run: Run, is_path_dull: bool) -> Columns:
    settings, model, size = run.settings, run.model, run.log.theta.shape[1]
    if model is None:
        return _without_data(run)
    landscape = "surface" if settings.orbit and size > 1 else "contour"
    is_asked_for = settings.orbit or settings.pair or settings.arrow or settings.window
    if model.network and not is_asked_for:
        return [["fit"], ["units", "cost"]]
    if has_path([run]) and size > 2 and not is_asked_for:
        if size == 3 and model.intercept:  # two weights: the rings meet the circle or the diamond
            return [["fit", "weights"], ["contour"]] if model.degree > 1 else [["weights", "cost"], ["contour"]]
        return [["fit"], ["weights"] if is_solved(run) else ["weights", "cost"]]
    if is_solved(run):
        return [["fit"], ["contour", "work"] if size <= 2 else ["work"]]
    if model.held_out and not is_asked_for:
        return [["fit"], ["cost"]]
    if size <= 2 and not model.classes and (is_asked_for or not is_path_dull):
        return [["fit", "cost"], [landscape]]
    if size <= 2 or is_asked_for:
        return [["fit"], [landscape, "cost"]]
    return [["fit"], ["traces" if model.is_plain_linear else "plane", "cost"]]


def _goes_straight(run: Run) -> bool:
    """Whether it crosses a round bowl without overshooting. The fit then has more to show than the contour."""
    model, method = run.model, run.method
    if model is None or method is None or model.scale != "standard" or model.objective.penalty:
        return False
    limit = method.limit(model.objective)
    return method.optimizer.plain and limit is not None and method.alpha <= limit / 2


def _without_data(run: Run) -> Columns:
    size = run.log.theta.shape[1]
    if size == 0:
        return [["cost"]]
    if run.objective is None and size != 2:
        return [["traces"], ["cost"]]
    if run.settings.orbit and run.objective is not None and size == 2:
        return [["surface"], ["contour", "cost"]]
    return [["contour"], ["cost"]]


def for_race(runs: Runs) -> Columns:
    every = [track.run for track in runs.tracks]
    models = [run.model for run in every if run.model]
    size, has_cost = min(run.log.theta.shape[1] for run in every), runs.first.objective is not None
    if size == 0 or len({(model.y_name, model.classes) for model in models}) > 1:
        return [["cost"]]
    # Scaling changes the landscape and not the best fit. Other differences between the costs change the fit.
    fits = {
        (model.term_names, model.objective.size, model.objective.penalty, model.objective.strength) for model in models
    }
    if len(fits) > 1:
        if has_tests(every):
            return [["fit"], ["validation"]]
        return [["fit"], ["weights" if has_path(every) else "cost"]]
    if runs.predictions or len(runs.spaces) > _MOST_LANDSCAPES or not all(model.is_plain_linear for model in models):
        return [["fit"], ["cost"]]
    if len(runs.spaces) > 1:
        return [["contour"]]
    if (size > 2 and not runs.settings.pair) or (size == 1 and not has_cost):
        return [["fit" if models else "traces"], ["cost"]]
    if runs.settings.orbit and size > 1 and has_cost:
        return [["surface"], ["cost"]]
    width, height = runs.settings.size or DEFAULT_SIZE
    is_square = 0.7 < width / height < 1.4
    if is_square and len(contour.PANEL.groups(runs)) > 1:  # the small plots need all the room
        return [["contour"]]
    return [["contour"], ["cost"]]
