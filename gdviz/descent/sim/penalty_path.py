"""How the best weights shrink as the penalty grows."""

from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.sim.objectives.problem import Problem


class PenaltyPath(NamedTuple):
    lambdas: Floats  # (k,), rising
    thetas: Floats  # (k, n): the minimum at each


def penalty_path(problem: Problem, count: int = 60) -> PenaltyPath | None:
    """From a penalty too weak to matter to one that leaves next to nothing, and through the problem's own.

    It is None without a penalty, and where the minima are not known.
    """
    if problem.penalty is None or not len(problem.minima):
        return None
    weakest, strongest = _telling_strengths(problem)
    own = problem.strength
    strengths = np.union1d(np.geomspace(min(weakest, own / 10), max(strongest, 2 * own), count), [own])
    found: dict[float, Floats] = {}
    guess = None
    for strength in strengths[::-1].tolist():  # Each minimum is a good guess for the next.
        if len(minima := problem.with_strength(strength, guess).minima):
            found[strength] = guess = minima[0]
    return PenaltyPath(problem.rows * np.array(list(found))[::-1], np.array(list(found.values()))[::-1])


def _telling_strengths(problem: Problem) -> tuple[float, float]:
    """The range of λ/m over which the best weights change."""
    is_weight = problem.hypothesis.is_weight
    if problem.has_corners:
        # Every weight is zero once the strength passes the steepest slope at the model that has none.
        empty = problem.with_strength(1e100).landmark
        assert empty is not None
        steepest = float(np.abs(problem.smooth_gradient(empty)[is_weight]).max(initial=0)) or problem.strength
        return steepest / 1e3, 1.2 * steepest
    features = problem.sample.design[:, is_weight[: problem.design.shape[1]]]
    if not is_weight[0]:  # The intercept takes up the features' means.
        features = features - features.mean(axis=0)
    # Ridge halves a direction's weight where its strength equals the cost's curvature in that direction.
    curvatures = np.linalg.svd(features, compute_uv=False) ** 2 / len(features)
    most = float(curvatures.max(initial=0)) or problem.strength
    return max(float(curvatures.min(initial=most)) / 100, most / 1e7), 100 * most
