"""Arrows from the head of a path: the way downhill, and what else decides the next step."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.contour.picture import Picture
from gdviz.descent.panels.contour.route import Route
from gdviz.descent.panels.landscape import Landscape
from gdviz.descent.panels.opening import POINT, brought_in
from gdviz.descent.panels.runs import Runs, Track
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Show, fade
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.canvas.plot import trace
from gdviz.draw.canvas.text import Style
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment

ARROWS = "arrows"
"""The name under which a script hides them."""

_LENGTH, _SHORTEST, _SHORTEST_NAMED = 130, 14, 30  # points
_LABEL_GAP, _FADING_GAP = 8, 10


class Pull(NamedTuple):
    phrase: str
    at: Callable[[Moment], Floats]
    """A vector of parameters, in units of the gradient."""
    is_restless: bool = False
    """Whether it swings about so much that a name at its tip could not be read."""


def pulls_of(runs: Runs, track: Track) -> list[Pull]:
    """The gradient comes first. In a race, only `arrow` asks for it, and it is the only one."""
    run = track.run
    objective, method, log = run.objective, run.method, run.log
    if objective is None:
        return []
    downhill = Pull("landscape.gradient", lambda moment: -objective.gradient(track.theta(moment)))
    if method is None or runs.is_race or track.last < 2:
        return [downhill] if runs.settings.arrow else []
    momentum = method.optimizer.tuning.get("momentum", 0)

    def carried(moment: Moment) -> Floats:
        """What is left of the last step, which the next one adds to its gradient."""
        row, share = divmod(track.place(moment), 1)
        neighbours = np.clip([row - 1, row, row + 1], 0, track.last).astype(int)
        step_in, step_out = np.diff(log.theta[neighbours], axis=0)
        return np.asarray(momentum * blend(step_in, step_out, share) / method.alpha)

    def batch(moment: Moment) -> Floats:
        """The gradient of the rows that decide the step under way."""
        step = min(int(moment.step), int(log.iteration[track.last]) - 1)
        return -objective.gradient(track.theta(moment), run.batch(step))

    if method.stochastic(objective):
        return [downhill._replace(phrase="landscape.all-rows", is_restless=True), Pull("landscape.batch", batch, True)]
    if momentum:
        return [downhill, Pull("landscape.velocity", carried)]
    return [downhill] if runs.settings.arrow else []


def arrows(picture: Picture, landscape: Landscape, route: Route, pulls: list[Pull], are_named: bool) -> Show:
    """Directions are exact. Lengths keep their order but are evened out, so that a small pull can still be seen."""
    plot, track, theme = picture.plot, route.track, picture.plot.theme
    assert track.run.objective is not None
    steepest = float(np.hypot(*landscape.flat(track.run.objective.gradient(track.thetas[0])))) or 1.0
    colors = (theme.text, theme.others[0])[: len(pulls)]
    lines = [plot.line((), color, 5, zorder=5.5) for color in colors]
    style: Style = {"size": SMALL, "bold": True, "ha": "center", "va": "center", "halo": True}
    labels = [plot.cell.label((0, 0), "", **style) for _ in pulls]
    for pull, color, label in zip(pulls, colors, labels, strict=True):
        if are_named and not pull.is_restless:
            label.change(plot.look.say(pull.phrase), color=color)

    def shown(moment: Moment) -> float:
        return brought_in(moment, POINT) * moment.visible(ARROWS)

    if len(pulls) > 1:  # A name at an arrow's tip fades near other text, so two arrows have a key as well.
        entries = [(f"→ {plot.look.say(pull.phrase)}", color) for pull, color in zip(pulls, colors, strict=True)]
        for index, notes in enumerate(picture.notes):
            plot.go_to(index)
            notes.key(entries, shown)

    @np.errstate(all="ignore")
    def show(moment: Moment) -> None:
        head = route.head(moment, landscape.flat(track.theta(moment)))
        vectors = landscape.flat(np.array([pull.at(moment) for pull in pulls]))
        longest = _LENGTH * min((np.hypot(*vectors.T).max() / steepest) ** 0.2, 1.2)
        on_screen = vectors * plot.scale
        lengths = np.hypot(*on_screen.T)
        on_screen *= (longest * np.sqrt(lengths / lengths.max()) / lengths)[:, None]
        opacity = shown(moment) * track.opacity(moment) * bool(plot.holds(head))
        taken = picture.boxes(moment)
        for vector, line, label in zip(np.nan_to_num(on_screen), lines, labels, strict=True):
            length = float(np.hypot(*vector))
            is_drawn = opacity > 0 and length > _SHORTEST and longest > 2 * _SHORTEST
            trace(line, plot.arrow(head, head + vector / plot.scale) if is_drawn else ())
            fade(opacity, line)
            if not is_drawn:
                fade(0, label)
                continue
            half = np.array([label.box.width, label.box.height]) / 2
            beyond = (1.5 * vector / length).clip(-1, 1) * (half + _LABEL_GAP)
            centre = (plot.points(head) + vector + beyond).clip(plot.box[:2] + half, plot.box[2:] - half)
            label.change(at=tuple(centre))
            room = min((_gap(label.box, box) for box in taken), default=np.inf)
            fade(opacity * min(room / _FADING_GAP, (length - _SHORTEST) / (_SHORTEST_NAMED - _SHORTEST), 1), label)
            taken.append(label.box)

    return show


def _gap(one: Box, other: Box) -> float:
    return max(one.left - other.right, other.left - one.right, one.bottom - other.top, other.bottom - one.top)
