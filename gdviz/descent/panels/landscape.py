"""What pictures of the cost share: the plane of parameters that they show, and the window onto it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats
from gdviz.descent.panels.opening import OPTIMUM
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import parameter_name, symbol
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.study.run import Run, first_subscript
from gdviz.draw.canvas.box import Range
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from gdviz.draw.canvas.dots import Dots

_THINNEST_BOWL = 0.07  # about the width of its rings over their length
_MARGINS = (0.26, 0.2)  # across and up, as shares of what the window must hold


@dataclass(frozen=True, eq=False)
class Landscape:
    """The cost of some runs over a plane through the space of their parameters, or along a line if there is one."""

    tracks: tuple[Track, ...]
    directions: Floats
    """An orthonormal row for each axis of the picture."""
    through: Floats | None
    """A θ that lies in the plane. With None the plane moves with the first run, whose head is then at its true cost."""
    without_penalty: bool = False
    """Whether it is the cost of the fit alone. The minima are still those with the penalty."""
    neighbours: tuple[Track, ...] = ()
    """The runs in a race's other plots of this same cost, which must all get the same rings."""

    @cached_property
    def objective(self) -> Objective | None:
        model = self.run.model
        return model.objective.with_strength(0) if model and self.without_penalty else self.run.objective

    @property
    def run(self) -> Run:
        return self.tracks[0].run

    @property
    def ringed(self) -> Sequence[Track]:
        """The runs whose paths set the rings. Among neighbours, one that runs away would wash out everyone's rings."""
        everyone = (*self.tracks, *self.neighbours)
        steady = [each for each in everyone if not each.is_runaway]
        return steady if steady and self.neighbours else everyone

    @property
    def slides(self) -> bool:
        """Whether the cost over the plane changes as the clip plays."""
        return self.through is None and self.directions.shape[0] < self.directions.shape[1]

    def flat(self, theta: Floats) -> Floats:
        """Where each θ is in the picture."""
        return theta @ self.directions.T

    def rest(self, theta: Floats) -> Floats:
        """The part of θ that the picture does not show."""
        return theta - self.flat(theta) @ self.directions

    def held(self, moment: Moment | None = None) -> Floats:
        """The `rest` that the plane has at this moment, or else at the end."""
        if moment is not None and self.slides:
            return self.rest(self.tracks[0].theta(moment))
        return self._held_at_the_end

    @cached_property
    def _held_at_the_end(self) -> Floats:
        return self.rest(self.tracks[0].thetas[-1] if self.through is None else self.through)

    def costs(self, points: Floats, held: Floats) -> Floats:
        """The cost at points of the picture."""
        assert self.objective is not None
        return self.objective.cost(held + points @ self.directions)

    @cached_property
    def goals(self) -> Floats:
        """The minimum that each run heads for, where it is known."""
        known = [each.run.diagnosis.minimum for each in self.tracks if each.run.diagnosis.minimum is not None]
        return self.flat(np.reshape(known, (-1, self.directions.shape[1])))

    @cached_property
    def curvature(self) -> Floats | None:
        """The Hessian within the plane, at the first run's minimum."""
        objective, minimum = self.objective, self.run.diagnosis.minimum
        hessian = None if objective is None or minimum is None else objective.hessian(minimum)
        if hessian is None or not np.isfinite(hessian).all():
            return None
        return self.directions @ hessian @ self.directions.T

    @property
    def is_round(self) -> bool:
        """Whether the rings around the minimum look like rings, and not like one line, once each axis fits them."""
        if self.curvature is None or not (np.diag(self.curvature) > 0).all():
            return False
        unit = np.sqrt(np.diag(self.curvature))
        return bool(np.linalg.det(self.curvature / np.outer(unit, unit)) > _THINNEST_BOWL**2)

    @property
    def first_excess(self) -> float:
        """How far above its minimum the first run starts."""
        best = self.run.diagnosis.best_cost
        return 0.0 if best is None else max(float(self.run.log.cost[0]) - best, 0.0)


def pair_of(runs: Runs, run: Run) -> list[int]:
    """Indices into theta. Unless the config chooses, the intercept is left out when there are two slopes."""
    size, first = run.log.theta.shape[1], first_subscript(run)
    if runs.settings.pair is None:
        return [1, 2] if size > 2 and run.model and run.model.intercept else [0, 1][:size]
    return [index - first for index in runs.settings.pair]


def landscape_of(runs: Runs, tracks: tuple[Track, ...], as_rings: bool = False) -> Landscape:
    """The cost over the chosen pair of parameters, with the others held at their best or else their last values.

    Rings can do more: they slide with the other parameters of a run that has them to itself, or leave a penalty
    out so as to meet it.
    """
    run = tracks[0].run
    through = tracks[0].thetas[-1] if run.diagnosis.minimum is None else run.diagnosis.minimum
    directions = np.eye(len(through))[pair_of(runs, run)]
    is_penalised = bool(run.model and run.model.objective.penalty) and run.diagnosis.minimum is not None
    without_penalty = as_rings and is_penalised and len(directions) == 2
    neighbours = runs.peers if runs.is_race else ()
    slides = as_rings and len(tracks) == 1 and not (neighbours or without_penalty)
    return Landscape(tracks, directions, None if slides else through, without_penalty, neighbours)


def axis_names(runs: Runs, run: Run, look: Look, in_words: bool = True) -> list[str]:
    """The names of the chosen pair. On scaled features they say so, since the equation is in the data's units."""
    name_of = parameter_name if in_words else symbol
    names = [name_of(run, index, look) for index in pair_of(runs, run)]
    if run.model and run.model.scale != "none":
        return [look.say("landscape.scaled", name=name) for name in names]
    return names


def held_notes(runs: Runs, look: Look, as_rings: bool = False) -> list[str]:
    """A footnote on how the parameters that are not shown are held."""
    notes = []
    for tracks in runs.spaces:
        run, pair = tracks[0].run, pair_of(runs, tracks[0].run)
        others = [index for index in range(run.log.theta.shape[1]) if index not in pair]
        if not others or run.objective is None:
            continue
        symbols = [symbol(run, index, look) for index in others]
        if len(symbols) > 3:
            symbols[1:-1] = ["…"]
        how = "at-end" if run.diagnosis.minimum is None else "at-best"
        if landscape_of(runs, tracks, as_rings).slides:
            how = "now"
        notes.append(look.say(f"descent.held-{how}", names=", ".join(symbols), count=len(others)))
    return list(dict.fromkeys(notes))


def window(runs: Runs, landscape: Landscape) -> list[Range]:
    """The config's window, or else one that holds the whole story."""
    if runs.settings.window:
        return list(runs.settings.window[: len(landscape.directions)])
    function, peers = landscape.run.function, runs.like_first(runs.peers)
    if runs.settings.is_compared and peers and not runs.is_race:
        landscape = replace(landscape, tracks=peers)
    if function is None:
        return whole_window(landscape, peers, runs.is_race)
    points = _landmarks(landscape, peers)
    low, high = landscape.flat(np.array(function.window).T)
    margin = 0.05 * (high - low)
    return ranges(np.minimum(low, points.min(axis=0) - margin), np.maximum(high, points.max(axis=0) + margin))


def whole_window(landscape: Landscape, peers: Sequence[Track] = (), is_race: bool = False) -> list[Range]:
    """A range for each axis that holds the starts, the minimum and the useful part of the paths."""
    points = _landmarks(landscape, peers)
    runaways = [each for each in (*landscape.tracks, *peers) if each.is_runaway]
    is_all = len(runaways) == len(landscape.tracks) + len(peers)
    if is_all or (runaways and is_race):
        # Runs that diverge get room for their first overshoots, but not so much that they dwarf the others.
        count, reach = (4, 5) if is_all else (2, 0.8)
        early = landscape.flat(np.vstack([each.thetas[: count + 1] for each in runaways]))
        room = reach * np.ptp(points, axis=0)
        near = early.clip(points.min(axis=0) - room, points.max(axis=0) + room) if room.all() else early
        points = np.vstack([points, near])
    margin = np.ptp(points, axis=0) * _MARGINS[: points.shape[1]]
    if landscape.curvature is not None:
        # A parameter that hardly moves still gets a range over which the cost changes visibly.
        steepness = np.diag(landscape.curvature)
        to_start_level = np.sqrt(2 * landscape.first_excess / np.where(steepness > 0, steepness, np.inf))
        margin = np.maximum(margin, 0.06 * to_start_level)
    return around(points, margin)


def _landmarks(landscape: Landscape, peers: Sequence[Track]) -> Floats:
    """The starts, the minima, and the paths that do not run away."""
    everyone = (*landscape.tracks, *peers)
    thetas = [each.thetas[:1] if each.is_runaway else each.thetas for each in everyone]
    thetas += [each.run.diagnosis.minimum[None] for each in everyone if each.run.diagnosis.minimum is not None]
    return landscape.flat(np.vstack(thetas))


def around(points: Floats, margin: Floats) -> list[Range]:
    """The ranges that hold the points with a margin. Where the margin is lost in rounding, a wide one stands in."""
    size = abs(points).max(axis=0)
    margin = np.where(margin > 1e-12 * size, margin, np.maximum(size, 1) / 2)
    return ranges(points.min(axis=0) - margin, points.max(axis=0) + margin)


def ranges(low: Floats, high: Floats) -> list[Range]:
    return list(zip(low.tolist(), high.tolist(), strict=True))


def optimum_if_known(runs: Runs) -> tuple[str, ...]:
    """The `parts` of a panel that draws the minimum."""
    return (OPTIMUM,) if any(each.run.diagnosis.minimum is not None for each in runs.tracks) else ()


def star(plot: Plot, minima: ArrayLike = (), size: float = 36) -> Dots:
    """The mark of a minimum."""
    return plot.dots(minima, plot.theme.optimum, size, "*", zorder=7)
