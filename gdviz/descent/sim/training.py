"""A rate and a length for a fit whose minimum is not known, such as a network's. Trial runs compete on their cost."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.sim.log import Log
from gdviz.descent.sim.method import Method
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.sim.rounding import round_rates, rounded

_SHORTEST, _LONGEST = 200, 5000  # steps
_MOST_WORK = 4e8  # Rows times parameters times steps, in the longest trial.
_MOST_WORK_SHOWN = 2e9  # In the run itself, which has all the rows.
_NEARLY_ALL = 0.99  # Of the fall in the cost.
_LENGTHS = (100, 150, 200, 300, 400, 500, 600, 800, 1000, 1500, 2000, 3000, 4000, _LONGEST)


@np.errstate(all="ignore")
def learning_plan(
    objective: Objective, method: Method, start: Floats, iterations: int | None, is_slow: bool = False
) -> tuple[float, int]:
    """A good rate and the steps that hold nearly all of its fall in the cost, or a slow one that gets a third of it."""
    alpha, cost = _best_trial(objective.sample, method, start, iterations)
    fallen = cost[0] - np.minimum.accumulate(cost)
    if is_slow:
        steps = iterations or _SHORTEST
        share = max(int(np.argmax(fallen >= fallen[-1] / 3)), 1) / steps
        return rounded(alpha * min(share, 0.1), 1), steps
    needed = np.argmax(fallen >= _NEARLY_ALL * fallen[-1])
    affordable = [steps for steps in _LENGTHS if steps <= max(_MOST_WORK_SHOWN / method.work(objective), _SHORTEST)]
    return alpha, iterations or next((steps for steps in affordable if steps >= needed), affordable[-1])


def _best_trial(trial: Objective, method: Method, start: Floats, iterations: int | None) -> tuple[float, Floats]:
    """The rate whose cost falls furthest without jumping about, and that cost at each step."""
    longest = max(int(min(_MOST_WORK / (trial.rows * trial.size), iterations or _LONGEST, _LONGEST)), _SHORTEST)
    lengths = [longest // 25, longest // 5, longest]
    rates = _ladder(trial, method, start)
    runs = {alpha: replace(method, alpha=alpha).stages(trial, start, lengths) for alpha in rates}
    for steps, kept in zip(lengths, (4, 2, 1), strict=True):
        logs = {alpha: next(runs[alpha]) for alpha in rates}
        marks = {alpha: _badness(log, steps, method.stochastic(trial)) for alpha, log in logs.items()}
        # A rate that is smooth so far may jump later, so the gentler one below the favourite always goes on.
        ranked = sorted(rates, key=marks.__getitem__)
        gentler = [alpha for alpha in rates if alpha < ranked[0]][-1:]
        preferred = list(dict.fromkeys([ranked[0], *gentler, *ranked]))
        rates = sorted(preferred[:kept])
    return rates[0], logs[rates[0]].cost


def _ladder(objective: Objective, method: Method, start: Floats) -> list[float]:
    """The rates 1, 2, 5, 10, ... around a natural one."""
    natural = 0.03
    if gain := method.optimizer.steady_gain:
        natural = 1 / (_stiffness(objective, start) * gain**0.5)
    return round_rates(natural / 100, 10 * natural)


def _stiffness(objective: Objective, theta: Floats) -> float:
    """About the largest curvature at theta, by the power method on differences of the gradient."""
    slope, direction, size = objective.smooth_gradient(theta), np.ones(len(theta)) / np.sqrt(len(theta)), 1.0
    for _ in range(10):
        change = (objective.smooth_gradient(theta + 1e-4 * direction) - slope) / 1e-4
        if not 0 < np.linalg.norm(change) < np.inf:
            break
        size = float(np.linalg.norm(change))
        direction = change / size
    return size


def _badness(log: Log, steps: int, is_noisy: bool) -> tuple[bool, float]:
    """Lower is better: whether the cost jumps, and then how low it ends."""
    if log.steps < steps:
        return True, np.inf
    fall = log.cost[0] - log.cost.min()
    rebound = (log.cost - np.minimum.accumulate(log.cost)).max()
    return bool(rebound > (0.5 if is_noisy else 0.02) * fall), float(log.cost[-steps // 5 :].mean())
