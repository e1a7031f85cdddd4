"""Runs as panels see them: where each is at a moment, and how much of it is worth drawing."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.findings.race import Measure
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.study.run import Prediction, Run
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Moment

# A run that diverges is shown at most until its cost has changed by this many times its first value.
_BLOWN_UP, _PLAINLY_GONE = 100, 10
_FEWEST_OVERSHOOTS, _HANDFUL = 5, 9
_EVERY_ROW_UNTIL, _LATER_ROWS = 300, 400
_MOST_PLOTS = 9  # more would be too small to read, unless the config asks for them
HUGE = 1e150  # values are clipped here, so that their squares are still finite


@dataclass(frozen=True, eq=False)
class Track:
    """A run as the panels draw it: with its colour and name, and only as many rows as are worth showing."""

    run: Run
    color: str
    marker: str = "o"
    label: str = ""
    tag: str = ""
    """A shorter label, for where room is tight."""
    index: int = 0
    """Its place among the runs of a race."""
    counts_rows: bool = False
    """Whether the clock counts rows seen and not iterations, as it does where the runs' batches differ."""
    told_at: int = 0
    """The last iteration at which a race's caption speaks of the run, which is shown at least that far."""

    @cached_property
    def times(self) -> Indices:
        """What the clock reads at each row of the log."""
        log = self.run.log
        return log.measures["rows_seen"].astype(np.intp) if self.counts_rows else log.iteration

    def time_of(self, iteration: int) -> int:
        return int(self.times[self.run.log.iteration.searchsorted(iteration)]) if self.counts_rows else iteration

    @property
    def model(self) -> Model:
        """For the panels that need data, and so are never given a run without a model."""
        assert self.run.model is not None
        return self.run.model

    @property
    def is_runaway(self) -> bool:
        return self.run.diagnosis.verdict == "diverged" or self.run.diagnosis.behaviour == "unbounded"

    @cached_property
    def last(self) -> int:
        """The last row of the log that is shown."""
        costs = self.run.log.cost
        end = len(costs) - 1
        if not self.is_runaway or self.run.settings.pace != "auto":
            return end

        def first_row_past(times: float) -> int:
            gone = np.flatnonzero(abs(costs - costs[0]) / times > (abs(costs[0]) or 1.0))
            return int(gone[0]) if len(gone) else end

        row = first_row_past(_PLAINLY_GONE)
        falls = self.run.diagnosis.behaviour == "unbounded"
        if not falls:  # A handful of overshoots can be counted. More are shown only until the cost has risen for good.
            risen = int(np.flatnonzero(costs <= costs[0]).max(initial=0)) + 1
            told = int(self.run.log.iteration.searchsorted(self.told_at))
            row = max(min(row, risen), min(first_row_past(_BLOWN_UP), _HANDFUL), told)
        # An odd step overshoots to the far side of the data, where the line is still in view.
        row = min(max(row // 2 * 2 + 1, _FEWEST_OVERSHOOTS), end)
        # A classifier's cost can swing back below its start, where a caption of divergence would be false.
        return row if falls or costs[row] > costs[0] else end

    @cached_property
    def rows(self) -> Indices:
        """The rows that trails are drawn through: all the early ones, then ever fewer."""
        early = np.arange(min(self.last, _EVERY_ROW_UNTIL) + 1)
        later = np.geomspace(max(early[-1], 1), max(self.last, 1), _LATER_ROWS).round().astype(np.intp)
        return np.concatenate([early, later[(np.diff(later, prepend=early[-1]) > 0) & (later <= self.last)]])

    @cached_property
    def thetas(self) -> Floats:
        return self.run.log.theta[self.rows].clip(-HUGE, HUGE)

    @property
    def framed_theta(self) -> Floats:
        """The θ whose model a picture must have room for: the last, or the first if the run leaves every plot."""
        return np.asarray(self.thetas[0 if self.is_runaway else -1])

    def row(self, moment: Moment) -> int:
        """The latest real iterate."""
        return min(max(bisect_right(self.times.data, moment.step) - 1, 0), self.last)

    def place(self, moment: Moment) -> float:
        """The row on show, with a fraction between two iterates."""
        row, times = self.row(moment), self.times
        if row == self.last:
            return row
        return row + float(max(moment.step - times[row], 0) / (times[row + 1] - times[row]))

    def opacity(self, moment: Moment) -> float:
        """1, or less while a script points at another run."""
        return moment.opacity("run", self.index)

    def between(self, values: Floats, moment: Moment) -> Floats:
        """A column of the log, moved smoothly from one iterate to the next."""
        row = self.row(moment)
        if row == self.last:
            return np.asarray(values[row], float)
        share = self.place(moment) - row
        return np.asarray(blend(values[row], values[row + 1], share))

    def theta(self, moment: Moment) -> Floats:
        return self.between(self.run.log.theta, moment).clip(-HUGE, HUGE)


@dataclass(frozen=True)
class IterationAxis:
    """Spreads iterations over 0 to 1, evenly up to about `knee` and logarithmically after it.

    The clock and the iteration axis share it, so the head of the cost curve moves at a steady speed.
    """

    first: int
    last: int
    knee: float

    @property
    def stretch(self) -> float:
        """How much of the axis is logarithmic: near 0 for an even axis, and 1 more for each factor of e."""
        return float(np.log1p(max(self.last - self.first, 1) / self.knee))

    def place(self, iteration: Floats | Indices | float) -> Floats:
        return np.asarray(np.log1p((iteration - self.first) / self.knee) / self.stretch)

    def iteration(self, place: float) -> float:
        return self.first + self.knee * float(np.expm1(place * self.stretch))


@dataclass(frozen=True, eq=False)
class Runs:
    """What a panel is given: the one run of a descent, or all those of a race."""

    settings: DescentSettings
    tracks: tuple[Track, ...]
    axis: IterationAxis
    peers: tuple[Track, ...] = ()
    """The clips of a sweep, whose paths the axes hold too, so that the clips can be compared.

    Where a race gives its runs a plot each, they are the runs in the other plots.
    """
    compares_spaces: bool = False
    """Whether other plots beside this one show runs that descend another cost."""
    ranked_by: Measure | None = None
    """What orders a race's runs, if anything does."""
    part_of: "Runs | None" = None
    """The whole race, if these are the runs of one of its small plots."""

    @property
    def whole(self) -> "Runs":
        return self.part_of or self

    @property
    def framing(self) -> tuple[Track, ...]:
        """The tracks that set the axes. Where the clips of a sweep take turns in one picture, each has them all."""
        return self.peers if self.settings.is_compared and self.peers and not self.is_race else self.tracks

    def like_first(self, tracks: tuple[Track, ...]) -> tuple[Track, ...]:
        """Those with as many parameters as the first run, so that their θ can share its axes."""
        return tuple(each for each in tracks if each.run.log.theta.shape[1] == self.first.log.theta.shape[1])

    @property
    def first(self) -> Run:
        return self.tracks[0].run

    @property
    def model(self) -> Model:
        return self.tracks[0].model

    @property
    def is_race(self) -> bool:
        return self.settings.scene == "race"

    @property
    def predictions(self) -> list[tuple[Track, Prediction]]:
        """A race leaves out those of its runaways, which would swamp the rest."""
        tracks = [each for each in self.tracks if not (self.is_race and each.is_runaway)]
        return [(each, each.run.prediction) for each in tracks if each.run.prediction]

    def clock_name(self, look: Look) -> str:
        return look.say("landscape.rows-seen" if self.tracks[0].counts_rows else f"descent.{self.first.setup.clock}")

    def has_plot_each(self, by_rule: bool) -> bool:
        """Whether a race gives each run its own plot. The key `arrange` decides, and else the panel's rule."""
        arrange = getattr(self.settings, "arrange", "overlay")
        if arrange is None:
            return by_rule and len(self.tracks) <= _MOST_PLOTS
        return arrange == "grid"

    def only(self, group: tuple[Track, ...]) -> "Runs":
        """These runs alone, for a plot of their own that can be compared with the others' plots."""
        space = next(space for space in self.spaces if group[0] in space)
        peers = tuple(each for each in space if each not in group)
        return replace(self, tracks=group, peers=peers, compares_spaces=len(self.spaces) > 1, part_of=self)

    @cached_property
    def spaces(self) -> list[tuple[Track, ...]]:
        """The tracks, grouped by the cost that they descend."""
        groups: dict[object, list[Track]] = {}
        for track in self.tracks:
            model, key = track.run.model, None
            if model:
                task = (model.term_names, model.y_name, model.loss.name, model.classes, model.rows)
                key = (*task, model.scale, model.objective.penalty, model.objective.strength)
            groups.setdefault((key, track.run.log.theta.shape[1]), []).append(track)
        return [tuple(group) for group in groups.values()]


def is_solved(run: Run) -> bool:
    """Whether it jumps to the minimum, as the normal equation does."""
    return run.method is not None and not run.method.optimizer.iterative


def typical_cost(runs: Runs) -> float:
    """The size of cost that readouts give their digits to."""
    costs = [abs(each.run.log.cost[0 if each.is_runaway else each.last]) for each in runs.tracks]
    return float(max(min(costs), abs(runs.first.log.cost[0]) / 1000))
