"""A run's first update, with every number on the way to it."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from gdviz.config.inputs import Inputs
from gdviz.core.arrays import Floats, Indices
from gdviz.core.errors import InputError
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.study.report import describe
from gdviz.descent.study.run import Run
from gdviz.descent.study.single import run_from

_ROUNDING = 1e-13


class WorkedStep(Run):
    """A run of which one update is shown. It is not meant to reach the minimum, so nothing is said of how it ends."""

    def summary(self) -> dict[str, Any]:
        return self.numbers() | {"findings": []}

    def report(self) -> str:
        numbers = self.numbers() | {"verdict": "a worked step", "remaining": None, "converged_at": None}
        return describe(numbers, self.coding(), [])


def step_study(settings: DescentSettings, inputs: Inputs) -> Run:
    """A descent whose first update can be worked through."""
    run = run_from(settings, inputs)
    if run.objective is None:
        raise InputError("A log alone has no sums to work through. Add the `data` or `function` it ran on.", "log")
    if settings.log is not None and (run.method is None or np.diff(run.log.iteration[:2]).tolist() != [1]):
        raise InputError(
            "The log's first update cannot be worked through: it needs two iterations in a row, and the `alpha` and "
            "`optimizer` that made them. Set those, or use `scene: descent`.",
            "log",
        )
    if not run.log.steps:
        raise InputError("The first update lands where the cost is too large or undefined. Lower `alpha`.", "alpha")
    return WorkedStep(*(getattr(run, field.name) for field in fields(run)))


def without_rounding(total: Floats, size: Floats) -> Floats:
    """The total, or zero where it is only the rounding error that is left when terms of this size cancel."""
    return np.where(np.abs(total) <= _ROUNDING * size, 0.0, total)


def product(left: Floats, right: Floats) -> Floats:
    return without_rounding(left @ right, np.abs(left) @ np.abs(right))


def direction(run: Run, gradient: Floats) -> Floats:
    """What the optimiser makes of the first gradient."""
    assert run.method is not None
    optimizer = run.method.optimizer
    return optimizer.update(gradient, optimizer.init(gradient), 1)[0]


def updated(run: Run, gradient: Floats) -> Floats:
    assert run.alpha is not None
    theta: Floats = run.log.theta[0]
    return without_rounding(theta - run.alpha * direction(run, gradient), np.abs(theta))


def costs(run: Run) -> Floats:
    """The cost before and after the update. That of a perfect fit is given as zero, not as its rounding error."""
    size = _ROUNDING * np.mean(run.model.y**2) if run.model and run.model.loss.is_squared else 0.0
    return without_rounding(run.log.cost[:2], np.asarray(size))


def is_too_long(run: Run) -> bool:
    """Whether a shorter first step the same way would lower the cost. At a corner of the cost, none may."""
    assert run.objective is not None
    start, end = run.log.theta[:2]
    shorter = start + np.geomspace(0.5, 1e-15, 50)[:, None] * (end - start)
    return bool((run.objective.cost(shorter) < run.log.cost[0]).any())


@dataclass(frozen=True, eq=False)
class FirstUpdate:
    """The examples that the update sees, which are all of them or the first batch, and the sums over them."""

    model: Model
    theta: Floats
    rows: Indices
    design: Floats
    y: Floats

    @classmethod
    def of(cls, run: Run) -> "FirstUpdate":
        model, theta, batch = run.model, run.log.theta[0], run.batch(int(run.log.iteration[0]))
        assert model is not None
        design, y = model.objective.design, model.y
        if batch is None:
            return cls(model, theta, np.arange(model.rows), design, y)
        rows = np.sort(batch)
        return cls(model, theta, rows, design[rows], y[rows])

    @cached_property
    def score(self) -> Floats:
        return product(self.design, self.theta)

    @cached_property
    def h(self) -> Floats:
        return self.model.loss.response(self.score)

    @cached_property
    def residuals(self) -> Floats:
        """The slope of each example's loss. For the usual losses that is h − y."""
        if self.model.loss.slope_is_residual:
            return without_rounding(self.h - self.y, np.abs(self.y))
        return self.model.loss.slopes(self.score, self.y)

    @cached_property
    def losses(self) -> Floats:
        """Each example's term of the cost. Squares are halved only once they are summed, as in a lecture."""
        return self.residuals**2 if self.model.loss.is_squared else self.model.loss.values(self.score, self.y)

    @property
    def cost(self) -> float:
        """Without the penalty."""
        return float(self.losses.mean()) / (2 if self.model.loss.is_squared else 1)

    @cached_property
    def products(self) -> Floats:
        """Each example's term of each partial derivative, (m, n)."""
        return self.residuals[:, None] * self.design

    @property
    def has_penalty(self) -> bool:
        return self.model.objective.penalty is not None

    @property
    def lambda_(self) -> float:
        return self.model.objective.strength * self.model.rows

    @cached_property
    def strengths(self) -> Floats:
        """λ/m for each weight, and zero for the intercept."""
        problem = self.model.objective
        return np.asarray(problem.strength * problem.hypothesis.is_weight, dtype=float)

    @property
    def penalty_cost(self) -> float:
        return float(self.model.objective.penalty_cost(self.theta))

    def gradient(self, form: str) -> Floats:
        return self.fit_gradient(form) + self.strengths * self.theta

    def fit_gradient(self, form: str) -> Floats:
        """The gradient without the penalty. Each form does its own sums, so their agreement is not assumed."""
        if form == "loop":
            gradient = running_totals(self.products)[-1] / len(self.y)
        elif form == "vector":
            gradient = np.array([np.mean(self.residuals * column) for column in self.design.T])
        else:
            gradient = self.design.T @ self.residuals / len(self.y)
        return without_rounding(gradient, np.abs(self.products).mean(axis=0))


def running_totals(terms: Floats) -> Floats:
    """A loop's total after each row."""
    return without_rounding(np.cumsum(terms, axis=0), np.cumsum(np.abs(terms), axis=0))
