"""Rates by intent, with enough iterations to show the outcome.

Least squares has formulas for some. The others come from a small, deterministic search over trial runs.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from gdviz.arrays import Floats
from gdviz.sim import swings
from gdviz.sim.descent import Method
from gdviz.sim.diagnosis import diagnose
from gdviz.sim.forecast import affordable, arrival
from gdviz.sim.functions import Function
from gdviz.sim.least_squares import LeastSquares
from gdviz.sim.log import Log
from gdviz.sim.logistic import Logistic
from gdviz.sim.objective import Objective
from gdviz.sim.target import downhill_of, length, target_of

ITERATIONS = 200  # as in the lecture


@dataclass(frozen=True)
class Choice:
    alpha: float
    iterations: int
    met: bool = True
    """False when no rate that was tried behaves as asked: Adagrad, for one, hardly ever diverges."""


@np.errstate(all="ignore")
def choose_rate(intent: str, objective: Objective, method: Method, start: Floats, iterations: int | None) -> Choice:
    """The rate at which `method` is slow, good, zigzags or diverges. Its own alpha is ignored."""
    search = _Search(objective.sample if isinstance(objective, Logistic) else objective, method, start, iterations)
    return {"slow": search.slow, "good": search.good, "zigzag": search.zigzag, "diverge": search.diverge}[intent]()


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")


def _round_count(steps: float) -> int:
    """The next round number, and at least 20."""
    unit = 10 ** int(math.log10(max(steps, 20)))
    return next(int(m * unit) for m in (1, 1.5, 2, 3, 4, 5, 6, 8, 10) if m * unit >= max(steps, 20))


class _Search:
    def __init__(self, objective: Objective, method: Method, start: Floats, iterations: int | None) -> None:
        self.objective, self.method, self.start, self.given = objective, method, start, iterations
        self.target = downhill_of(objective, start)
        self.limit = method.limit(objective)
        self.most = affordable(objective, method)
        self.shown = iterations or ITERATIONS
        self.horizon = min(max(self.shown, 20), self.most)
        self.smooth = method.optimizer.plain and not method.stochastic(objective)

    def slow(self) -> Choice:
        alpha = _rounded(self.good().alpha / 10)
        for _ in range(12):
            log = self._try(alpha, self.horizon)
            if not self.target or self.target.distance(log.theta[-1]) > 0.2 * self.target.distance(self.start):
                break
            alpha = _rounded(alpha / 3)
        return Choice(_rounded(alpha * min(1, self.horizon / self.shown)), self.shown)

    def good(self) -> Choice:
        if isinstance(self.objective, LeastSquares) and self.limit and self.smooth:
            # Under 1/λmax nothing overshoots. On round contours that rate would arrive in one step, too fast to watch.
            alpha = _rounded(min(0.47 * self.limit, 0.3 / self.objective.curvatures[-1]))
            return Choice(alpha, self._enough(alpha))
        if isinstance(self.objective, Function) and not self.target:
            return self._across_window(self.objective)
        return self._best_of_ladder()

    def zigzag(self) -> Choice:
        if self.limit and self.smooth:
            alpha = _rounded(0.9 * self.limit)
            return Choice(alpha, self._enough(alpha))
        good, count = self.good().alpha, {}
        for rung in range(45):
            alpha = _rounded(good * 1.15**rung)
            log = self._try(alpha, self.horizon)
            diagnosis = diagnose(
                log, self.objective, self._at(alpha), stopped=log.steps < self.horizon, look_ahead=False
            )
            if diagnosis.verdict == "diverged":
                break
            # Swings that die away are the lesson. Ones that last come second.
            turns = len(swings.turns(log.theta))
            count[alpha] = min(turns, 1 if diagnosis.behaviour == "oscillates" else 8)
            if count[alpha] == 8:
                break
        alpha = max(count, key=count.__getitem__, default=good)
        return Choice(alpha, self._enough(alpha), met=any(count.values()))

    def diverge(self) -> Choice:
        if self.limit:
            return Choice(_rounded(1.1 * self.limit), self.shown)
        good = self.good().alpha
        for factor in [*1.3 ** np.arange(1, 14), *10 ** np.arange(2, 8.5, 0.5)]:
            alpha = _rounded(good * factor)
            log = self._try(alpha, min(self.shown, self.most))
            stopped = log.steps < min(self.shown, self.most)
            if log.cost[-1] - log.cost[0] > 2 * abs(log.cost[0]) and (
                diagnose(log, self.objective, self._at(alpha), stopped=stopped).behaviour == "diverges"
            ):
                return Choice(alpha, self.shown)
        return Choice(_rounded(100 * good), self.shown, met=False)

    def _at(self, alpha: float) -> Method:
        return replace(self.method, alpha=alpha)

    def _try(self, alpha: float, iterations: int) -> Log:
        return self._at(alpha).run(self.objective, self.start, iterations)

    def _enough(self, alpha: float) -> int:
        if self.given or not self.target:
            return self.shown
        needed = arrival(self.objective, self._at(alpha), self._try(alpha, 0), self.target)
        if needed is None or needed > self.most:
            return ITERATIONS
        return min(_round_count(1.25 * needed), self.most)

    def _natural_rate(self) -> float:
        """The scale of a sensible rate: 1/curvature, or, where steps do not grow with the slope, the way to go."""
        objective = self.objective
        end = self.target.point if self.target else objective.newton[0] if isinstance(objective, Logistic) else None
        if end is None and isinstance(objective, Function):
            end = self.start + np.ptp(objective.window, axis=1) / 2
        reach = 1.0 if end is None else float(np.abs(end - self.start).max()) or 1.0
        if self.method.optimizer.edge is None:
            return reach / 10
        places = [self.start, self.target.point] if self.target else [self.start]
        hessians = [
            objective.hessian(place) for place in ([0 * self.start] if isinstance(objective, Logistic) else places)
        ]
        stiffness = [float(np.linalg.norm(hessian, 2)) for hessian in hessians if np.isfinite(hessian).all()]
        return 1 / (max([*stiffness, float(length(objective.gradient(self.start))) / reach]) or 1.0)

    def _across_window(self, function: Function) -> Choice:
        """With no minimum to reach, a gentle rate, for as long as the path stays in the picture."""
        share = {0: 0.2, 1: 0.1 if self.method.optimizer.edge else 0.3, 2: 0.2}[self.method.optimizer.slots]
        alpha = float(f"{share * self._natural_rate():.1g}")
        theta, (low, high) = self._try(alpha, 1000).theta, np.transpose(function.window)
        outside = np.flatnonzero(((theta < low) | (theta > high)).any(axis=1))
        return Choice(alpha, self.given or (max(int(outside[0]), 5) if len(outside) else ITERATIONS))

    def _best_of_ladder(self) -> Choice:
        """Try every rung briefly, and the most promising ones for longer until one converges."""
        natural = self._natural_rate()
        lowest = natural / (2000 if self.method.stochastic(self.objective) else 200)
        decade = math.floor(math.log10(lowest))
        rungs = [float(f"{digit}e{power}") for power in range(decade, decade + 7) for digit in (1, 2, 5)]
        rates = [alpha for alpha in rungs if lowest <= alpha <= 20 * natural]
        longest = max(self.horizon, ITERATIONS) if self.given else self.most if self.target else ITERATIONS
        for steps, kept in ((ITERATIONS, 6), (2000, 2), (longest, 1)):
            steps = min(steps, longest)
            scores = {alpha: self._score(self._try(alpha, steps), steps) for alpha in rates}
            rates = sorted(rates, key=scores.__getitem__)[:kept]
            _, needed, _ = scores[rates[0]]
            if steps == longest or (needed < math.inf and not self.given):
                break
        if self.given or needed == math.inf:
            return Choice(rates[0], self.shown)
        return Choice(rates[0], min(_round_count(1.25 * needed), steps))

    def _score(self, log: Log, steps: int) -> tuple[int, float, float]:
        """Lower is better: how rough the run is, when it converges, and how low it ends."""
        if log.steps < steps:
            return 2, math.inf, math.inf
        rises = np.diff(log.cost).max() if self.smooth else log.cost[steps // 10 :].max() - log.cost[0]
        rough = rises > 1e-9 * np.abs(log.cost[[0, -1]]).max() or (self.smooth and len(swings.turns(log.theta)) > 0)
        target = self.target and target_of(self.objective, log)
        arrived = target.converged_at(log) if target else None
        # Arriving at the very end may be luck, and arriving at once leaves nothing to watch.
        needed = math.inf if arrived is None or arrived > 0.8 * steps else arrived if arrived >= 8 else 40 - arrived
        return int(rough), needed, float(log.cost[-steps // 4 :].mean())
