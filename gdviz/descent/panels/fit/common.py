"""What the pictures of a fit share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.core.arrays import Floats
from gdviz.descent.panels.fit.sample import Sample, sample_of
from gdviz.descent.panels.opening import LINE, OPTIMUM, POINT, RESIDUALS, brought_in
from gdviz.descent.panels.runs import Runs, Track, is_solved
from gdviz.descent.panels.symbols import class_name, predicted_text
from gdviz.draw.canvas.box import Range
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import DASHED, Plot, trace
from gdviz.draw.canvas.scales import Tick, span
from gdviz.draw.style.look import BODY
from gdviz.draw.style.themes import MARKERS, Theme
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_FAR = 1e100
_MOST_NAMED_IN_PLACE = 3
_MOST_THICK_LINES = 6
_MOST_LEVELS = 7  # as many as there are colours
_CLASS_HUES = (1, 2, 0, 3, 4, 5)  # The theme's other colours, with those least like the data's first.


def drawn_rows(runs: Runs) -> Sample:
    return sample_of(runs.first.setup, runs.settings)


def finite(values: Floats) -> Floats:
    """A runaway's values, cut down to what can be drawn."""
    return np.asarray(np.fmin(np.fmax(values, -_FAR), _FAR))


def scorer(track: Track, inputs: Floats) -> Callable[[Floats], Floats]:
    """From theta, the run's scores for these inputs."""
    scores = track.model.scorer(inputs)

    @np.errstate(all="ignore")
    def score(theta: Floats) -> Floats:
        return finite(scores(theta))

    return score


def wrong_rows(scores: Floats, y: Floats) -> NDArray[np.bool_]:
    """Whether a classifier gives each row another class than its own. At θ = 0 it has given none yet."""
    given = scores >= 0 if scores.ndim == 1 else scores.argmax(axis=1)
    return np.asarray((given != y) & scores.any())


def class_look(runs: Runs, value: int, theme: Theme) -> tuple[str, str]:
    """A class's colour and marker. Where several runs share a plot, the colours are theirs."""
    is_crowded = len(runs.tracks) > 1
    if len(runs.model.classes or ()) == 2:
        return [(theme.muted, "s"), (theme.text if is_crowded else theme.data, "o")][value]
    color, marker = group_look(value, theme)
    return theme.muted if is_crowded else color, marker


def group_look(index: int, theme: Theme) -> tuple[str, str]:
    """The colour and the marker of one among several groups of rows."""
    colors = (theme.data, *(theme.others[hue % len(theme.others)] for hue in _CLASS_HUES))
    return colors[index % len(colors)], MARKERS[index % len(MARKERS)]


class Grouping(NamedTuple):
    """The inputs of a model of one number and one category."""

    column: int
    """Which input is the number."""
    category: str
    levels: tuple[str, ...]
    codes: Floats
    """For each level, the inputs of a row whose number is zero."""


def grouping_of(runs: Runs) -> Grouping | None:
    """None unless each level can have a line of its own in one plot."""
    model, indicators = runs.model, runs.first.coding().indicators
    numbers = [index for index, name in enumerate(model.x_names) if name not in indicators]
    categories = {category for category, _ in indicators.values()}
    if runs.is_race or model.classes or len(numbers) != 1 or len(categories) != 1 or len(indicators) > _MOST_LEVELS:
        return None
    codes = np.array([[name == own for name in model.x_names] for own in indicators], float)
    return Grouping(numbers[0], categories.pop(), tuple(level for _, level in indicators.values()), codes)


def row_looks(runs: Runs, theme: Theme) -> list[tuple[str, str]]:
    """The colour and the marker of each class, or the one pair of all the rows."""
    if classes := runs.model.classes:
        return [class_look(runs, value, theme) for value in range(len(classes))]
    return [(theme.data, "o")]


def class_colors(runs: Runs, theme: Theme) -> list[str]:
    return [color for color, _ in row_looks(runs, theme)]


def parameter_colors(runs: Runs, theme: Theme) -> list[str] | None:
    """Where colours already stand for runs, classes or levels, a parameter has only its own class's or level's."""
    model, plain = runs.first.model, [theme.text] * max(each.thetas.shape[1] for each in runs.tracks)
    if runs.is_race:
        return plain
    if model and len(model.classes or ()) > 2:
        return plain if model.network else [color for color in class_colors(runs, theme) for _ in model.terms]
    if model and (grouping := grouping_of(runs)):
        own = {code.argmax(): group_look(level, theme)[0] for level, code in enumerate(grouping.codes) if code.any()}
        return plain if model.network else [own.get(term.column, theme.text) for term in model.terms]
    return None


def names_classes_in_place(runs: Runs) -> bool:
    """Beyond a few classes, a name beside some rows could be taken for another class's, so a key has the names."""
    return runs.is_race or len(runs.model.classes or ()) <= _MOST_NAMED_IN_PLACE


def model_shown(runs: Runs, track: Track, moment: Moment) -> float:
    """How far a run's model has appeared. In a race, one that takes no steps has no start that is worth showing."""
    return brought_in(moment, LINE) * (track.place(moment) if runs.is_race and is_solved(track.run) else 1)


def misses_shown(moment: Moment) -> float:
    """How far the residuals, or the rings of wrong answers, have appeared."""
    return brought_in(moment, RESIDUALS) * moment.visible(RESIDUALS)


def best_theta(runs: Runs) -> Floats | None:
    """The best fit, if the plot is to show one: it must be known, and the same for all the plot's runs."""
    if runs.is_race and (runs.part_of or len(runs.spaces) > 1 or runs.ranked_by not in ("steps", "rows")):
        return None
    return runs.first.diagnosis.minimum


def best_line(plot: Plot, namer: Namer, points: Floats, anchors: Floats, toward: ArrayLike | None = None) -> Show:
    """The best fit as a dashed line, with its name near one of the anchors."""
    color = plot.theme.optimum
    line = plot.line(points, color, 3.5, linestyle=DASHED, zorder=2.5)
    namer.avoid_line(points, 1)
    return showing_best(line, *namer.beside_line(anchors, plot.look.say("fit.best"), 10, toward, color=color))


def showing_best(*artists: Artist) -> Show:
    """The best fit comes in last of all, and is the part that a script calls `optimum`."""

    def show(moment: Moment) -> None:
        opacity = min(brought_in(moment, RESIDUALS), brought_in(moment, POINT)) * moment.visible(OPTIMUM)
        fade(opacity, *artists)

    return show


def model_lines(runs: Runs, plot: Plot, outlines: Sequence[Callable[[Floats], Floats]], width: float = 7.5) -> Show:
    """Each run's model as a line. An outline gives that line's points from theta."""
    if runs.is_race:
        width = 4.5 if len(runs.tracks) <= _MOST_THICK_LINES else 2.2
    zorder = 2.9 if runs.model.classes else 5  # a classifier's line must not hide which side a row is on
    lines = [plot.line((), track.color, width, zorder=zorder) for track in runs.tracks]

    def show(moment: Moment) -> None:
        for track, outline, line in zip(runs.tracks, outlines, lines, strict=True):
            trace(line, outline(track.theta(moment)))
            fade(model_shown(runs, track, moment) * track.opacity(moment), line)

    return show


def probability_plot(
    runs: Runs, cell: Cell, xlim: Range, xlabel: str, xticks: list[Tick] | None = None, margin: float = 0.08
) -> Plot:
    look, settings, model = cell.look, runs.settings, runs.model
    ticks = [Tick(chance, look.numbers.short(chance)) for chance in (0, 1, 0.5)]
    name = look.say("fit.probability", name=class_name(model, 1, look))
    ylabel = look.axis(settings.ylabel, name if len(model.classes or ()) == 2 else look.say("fit.sure"))
    return Plot(cell, xlim, settings.ylim or (-margin, 1 + margin), xlabel, ylabel, xticks=xticks, yticks=ticks)


def reaching(values: Floats, others: Floats, share: float, margin: float = 0.06) -> Range:
    """A range for `values` that also holds those `others` which lie within `share` of its length."""
    low, high = span(values, 0)
    near = others[(low - share * (high - low) <= others) & (others <= high + share * (high - low))]
    return span(np.concatenate([values, near]), margin)


def reading(runs: Runs, track: Track, plot: Plot, placer: Namer, x: float, y: float) -> Show:
    """A prediction, read off from the x axis up to that point, then across to the y axis."""
    route = np.array([(x, plot.ylim[0]), (x, y), (plot.xlim[0], y)])
    prediction = track.run.prediction
    assert prediction is not None
    placer.avoid_line(route, 50)  # The guide is drawn over a label, so covering any number of rows is better.
    answer = []
    if not runs.is_race:  # A race has its answers in its table.
        text = predicted_text(track.run, prediction.value, plot.look)
        answer = placer.beside_line(route[1:2], text, 24, toward=(-1, 1), size=BODY, bold=True)
    color = track.color if runs.is_race else plot.theme.text
    guide = plot.line((), color, 3, linestyle=DASHED, zorder=5.5)
    dot = plot.dots(route[1], color, 24, "D", zorder=6)

    def show(moment: Moment) -> None:
        up, across = moment.eased("predict", 0, 0.5), moment.eased("predict", 0.5, 1)
        legs = [route[0], blend(route[0], route[1], up), blend(route[1], route[2], across)]
        if across:
            trace(guide, legs)
        elif up:
            trace(guide, legs[:2])
        else:
            trace(guide, ())
        fade(across, dot, *answer)

    return show
