"""Rates by intent, with enough iterations to show the outcome.

Least squares has formulas for some. The others come from a small, deterministic search over trial runs.
"""

import math
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.sim import swings
from gdviz.descent.sim.diagnosis import Diagnosis, diagnose
from gdviz.descent.sim.forecast import affordable, arrival, doubling, is_out_of_reach
from gdviz.descent.sim.log import Log
from gdviz.descent.sim.method import Method
from gdviz.descent.sim.objectives.objective import Objective, Window
from gdviz.descent.sim.rounding import round_count, round_rates, rounded
from gdviz.descent.sim.target import downhill_of, length, nearest

ITERATIONS = 200  # A run's length, where nothing else decides it.
CALM_SHARE = 0.47  # Below half of the stable limit no step overshoots. The rest is left for rounding the rate.
_WATCHABLE = 10  # A run that arrives in fewer steps than this is over too soon to watch.
_ENOUGH_TURNS = 8  # for a zig-zag


@dataclass(frozen=True)
class Choice:
    alpha: float
    iterations: int
    met: bool = True
    """False when no rate that was tried behaves as asked: Adagrad, for one, hardly ever diverges."""


@np.errstate(all="ignore")
def choose_rate(intent: str, objective: Objective, method: Method, start: Floats, iterations: int | None) -> Choice:
    """The rate at which `method` is slow, good, zigzags or diverges. Its own alpha is ignored."""
    search = _Search(objective.sample, method, start, iterations)
    choice = {"slow": search.slow, "good": search.good, "zigzag": search.zigzag, "diverge": search.diverge}[intent]()
    return search.made_stable(choice) if intent in ("slow", "good") else choice


def _past(arrival: int) -> int:
    """A length for a run that shows its arrival and a little more."""
    return round_count(1.25 * arrival)


def _ending_in(stay: range) -> int:
    return min(_past(stay.start), stay.stop - 1)


def _swings(log: Log) -> int:
    return len(swings.overshoots(log.theta, log.cost))


class _Trial(NamedTuple):
    """A rate's marks, in the order of their weight, so that sorting puts the best first."""

    roughness: int
    """0 if it is calm, 1 if it jumps or swings, 2 if it overflows."""
    arrival: float
    late_cost: float
    alpha: float
    iterations: int


class _Search:
    def __init__(self, objective: Objective, method: Method, start: Floats, iterations: int | None) -> None:
        self.objective, self.method, self.start = objective, method, start
        self.given = iterations
        """The length that the config sets, if it sets one."""
        self.target = downhill_of(objective, start)
        self.limit = method.limit(objective)
        self.most = affordable(objective, method)
        """The longest trial that there is time for."""
        self.shown = iterations or ITERATIONS
        """The clip's length, unless the search finds a better one."""
        self.horizon = min(max(self.shown, 20), self.most)
        """The length of an ordinary trial."""
        self.is_plain = method.optimizer.plain and not method.stochastic(objective)
        """Whether it is plain descent on all the rows, whose cost falls at every step if the rate is good."""

    def slow(self) -> Choice:
        """A rate that still has a fifth of the way to go at the clip's end."""
        alpha = rounded(self.good().alpha / 10)
        for _ in range(12):
            log = self._try(alpha, self.horizon)
            if not self.target or self.target.distance(log.theta[-1]) > 0.2 * self.target.distance(self.start):
                break
            alpha = rounded(alpha / 3)
        return Choice(rounded(alpha * min(1, self.horizon / self.shown)), self.shown)

    def good(self) -> Choice:
        if self.objective.quadratic and self.limit and self.is_plain:
            # Under 1/λmax nothing overshoots. On round contours that rate would arrive in one step, too fast to watch.
            alpha = rounded(min(CALM_SHARE * self.limit, 0.3 / self.objective.quadratic.curvatures[-1]))
            if 0 < (needed := self._arrival(alpha) or 0) < _WATCHABLE:  # The start lies along a steep direction.
                alpha = rounded(0.9 * alpha * needed / _WATCHABLE)
            return Choice(alpha, self._enough(alpha))
        if self.objective.window and not self.target:
            return self._across_window(self.objective.window)
        return self._best_of_ladder()

    def zigzag(self) -> Choice:
        if self.limit and self.is_plain:
            alpha = rounded(0.9 * self.limit)
            return Choice(alpha, self._enough(alpha))
        good, marks = self.good().alpha, {}
        for rung in range(45):
            alpha = rounded(good * 1.15**rung)
            log = self._try(alpha, self.horizon)
            diagnosis = self._judged(alpha, log, self.horizon)
            if diagnosis.verdict == "diverged":
                break
            # Swings that die away are the lesson. Ones that last come second.
            marks[alpha] = min(_swings(log), 1 if diagnosis.behaviour == "oscillates" else _ENOUGH_TURNS)
            if marks[alpha] == _ENOUGH_TURNS:
                break
        alpha = max(marks, key=marks.__getitem__, default=good)
        iterations = self._enough(alpha)
        if not _swings(self._try(alpha, min(iterations, self.most))):  # The swings begin only after it arrives.
            iterations = self.shown
        return Choice(alpha, iterations, met=any(marks.values()))

    def diverge(self) -> Choice:
        if self.limit:
            return Choice(rounded(1.1 * self.limit), self.shown)
        good, steps = self.good().alpha, min(self.shown, self.most)
        for factor in [*1.3 ** np.arange(1, 14), *10 ** np.arange(2, 8.5, 0.5)]:
            alpha = rounded(good * factor)
            log = self._try(alpha, steps)
            has_tripled = log.cost[-1] - log.cost[0] > 2 * abs(log.cost[0])
            if has_tripled and self._judged(alpha, log, steps, look_ahead=True).behaviour == "diverges":
                return Choice(alpha, self.shown)
        return Choice(rounded(100 * good), self.shown, met=False)

    def made_stable(self, choice: Choice) -> Choice:
        """The same choice, at a lower rate if its whole run would end above its start."""
        if self.limit and choice.alpha < self.limit:
            return choice
        steps = min(choice.iterations, self.most)
        for power in (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128):
            alpha = rounded(choice.alpha / 10.0**power)
            log = self._try(alpha, steps)
            if log.steps == steps and log.cost[-1] <= log.cost[0]:
                break
            if self._judged(alpha, log, steps).behaviour != "diverges":
                break
        return replace(choice, alpha=alpha)

    def _at(self, alpha: float) -> Method:
        return replace(self.method, alpha=alpha)

    def _try(self, alpha: float, iterations: int) -> Log:
        return self._at(alpha).run(self.objective, self.start, iterations)

    def _judged(self, alpha: float, log: Log, steps: int, look_ahead: bool = False) -> Diagnosis:
        return diagnose(log, self.objective, self._at(alpha), stopped=log.steps < steps, look_ahead=look_ahead)

    def _arrival(self, alpha: float) -> int | None:
        return arrival(self.objective, self._at(alpha), self._try(alpha, 0), self.target) if self.target else None

    def _enough(self, alpha: float) -> int:
        """A length that shows the run arrive at this rate, if it does."""
        if self.given or not self.target:
            return self.shown
        needed = self._arrival(alpha)
        if needed is None or needed > self.most:
            return ITERATIONS
        if self.limit and self.is_plain:
            return min(_past(needed), self.most)
        stays = self._stays(self._try(alpha, _past(needed) + 100))
        return _ending_in(stays[0]) if stays else ITERATIONS

    def _natural_rates(self) -> tuple[float, float]:
        """The scale of a sensible rate, low and high: 1/curvature, or for adaptive steps, a tenth of the way to go."""
        objective, start = self.objective, self.start
        if self.target:
            way = np.abs(self.target.point - start)
        elif objective.landmark is not None:
            way = np.abs(objective.landmark - start)
        elif objective.window:
            way = np.ptp(objective.window, axis=1) / 2
        else:
            way = 0 * start
        reach = float(way.max()) or 1.0
        if self.method.optimizer.is_adaptive:
            return float(way[way > 1e-12 * reach].min(initial=reach)) / 10, reach / 10
        places = [start, self.target.point if self.target else start]
        if objective.stiffest is not None:
            places = [objective.stiffest]
        hessians = [each for each in map(objective.hessian, places) if each is not None and np.isfinite(each).all()]
        stiffness = [float(np.linalg.norm(hessian, 2)) for hessian in hessians]
        rate = 1 / (max([*stiffness, float(length(objective.gradient(start))) / reach]) or 1.0)
        return rate, rate

    def _across_window(self, window: Window) -> Choice:
        """With no minimum to reach: a gentle rate, for as long as the path stays in the picture."""
        low, high = np.transpose(window)
        for alpha in reversed(self._ladder(0.002, 0.3)):
            theta = self._try(alpha, ITERATIONS).theta
            outside = np.flatnonzero(((theta < low) | (theta > high)).any(axis=1))
            steps = int(outside[0]) if len(outside) else ITERATIONS
            if steps >= 25:
                break
        return Choice(alpha, self.given or steps)

    def _ladder(self, lowest: float, highest: float) -> list[float]:
        """The rates 1, 2, 5, 10, ... between two multiples of the natural ones."""
        low, high = self._natural_rates()
        return round_rates(lowest * low, highest * high)

    def _best_of_ladder(self) -> Choice:
        """Try every rung briefly, and the most promising ones for longer until one converges."""
        rates = self._ladder(0.0005 if self.method.stochastic(self.objective) else 0.005, 20)
        if self.given:
            longest = max(self.horizon, ITERATIONS)
        elif self.target:
            longest = self.most
        else:
            longest = ITERATIONS
        lengths = doubling(ITERATIONS, longest)
        runs = {alpha: self._at(alpha).stages(self.objective, self.start, lengths) for alpha in rates}
        favourites = []
        survivors = chain((6, 6, 4, 3, 2, 2, 2), repeat(1))
        for steps, kept in zip(lengths, survivors, strict=False):
            logs = {alpha: next(runs[alpha]) for alpha in rates}
            trials = sorted(self._trial(alpha, log, steps) for alpha, log in logs.items())
            best, rates = trials[0], [trial.alpha for trial in trials[:kept]]
            favourites.append(best.alpha)
            if self.given or not self.target:
                continue
            if best.arrival < math.inf:
                return Choice(best.alpha, best.iterations)
            if steps > 2 * ITERATIONS and all(is_out_of_reach(self.target, logs[a], longest) for a in rates[:3]):
                break
        # None arrived, so the rate is the one that did best over the length that will be shown.
        return Choice(favourites[-1 if self.given else 0], self.shown)

    def _trial(self, alpha: float, log: Log, steps: int) -> _Trial:
        if log.steps < steps:
            return _Trial(2, math.inf, math.inf, alpha, steps)
        rough, cost = self._is_rough(log), float(log.cost[-steps // 4 :].mean())
        stays = self._stays(log)
        if self.given:
            stays = [stay for stay in stays if stay.stop > steps]
        if not stays:
            return _Trial(int(rough), math.inf, cost, alpha, steps)
        first = stays[0].start
        if first < _WATCHABLE:  # Arriving at once leaves nothing to watch, so any slower arrival ranks higher.
            first = steps + _WATCHABLE - first
        return _Trial(int(rough), first, cost, alpha, _ending_in(stays[0]))

    def _is_rough(self, log: Log) -> bool:
        """Plain descent must fall calmly at every step. Any other method must only stay below its start."""
        noise = 1e-9 * np.abs(log.cost[[0, -1]]).max()
        if not self.is_plain:
            return bool(log.cost.max() - log.cost[0] > noise)
        if np.diff(log.cost).max() > noise or _swings(log):
            return True
        return self.objective.rows > 0 and self._leaps_past(log)

    def _leaps_past(self, log: Log) -> bool:
        """Whether a step covers most of the way, goes beyond the minimum, or makes the next one come back."""
        moves = np.diff(log.theta[:100], axis=0)
        back = -swings.agreement(moves) / length(moves[:-1])
        if (back > swings.VISIBLE * length(moves).max()).any():
            return True
        # Separable classes have no minimum, so their way is measured to the run's end.
        way = (self.target.point if self.target else log.theta[-1]) - self.start
        if length(moves[0]) > length(way) / 2:  # One leap would leave nothing to watch.
            return True
        if not self.target:
            return False
        return bool(((log.theta - self.target.point) @ way).max() > swings.VISIBLE * (way @ way))

    def _stays(self, log: Log) -> list[range]:
        if not self.target:
            return []
        target = nearest(self.objective, np.vstack([self.target.point, self.objective.minima]), log.theta[-1])
        return target.stays(log) if target else []
