"""The cost of fitting a table, composed of a hypothesis, a loss, a penalty and rows.

J(θ) = (1/m) Σᵢ loss(score of row i, yᵢ) + (λ/m) Σⱼ penalty(θⱼ). A batch takes the mean loss over its own rows and keeps
the whole penalty, so that its gradient is right on average.
"""

from functools import cached_property

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.sim.losses import Loss
from gdviz.descent.sim.objectives.active_set import active_set
from gdviz.descent.sim.objectives.factors import Factors, without
from gdviz.descent.sim.objectives.hypothesis import Hypothesis, linear_hessian
from gdviz.descent.sim.objectives.newton import Search, is_convex, newton
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.sim.objectives.quadratic import Quadratic
from gdviz.descent.sim.objectives.rows import Rows, evenly_spread
from gdviz.descent.sim.penalties import Penalty

GRID = 4096  # More thetas than this in one call are a picture's grid.
SAMPLE_ROWS = 2000
BLOCK_VALUES = 100_000


class Problem(Objective):
    def __init__(
        self,
        hypothesis: Hypothesis,
        loss: Loss,
        fitted: Rows,
        penalty: Penalty | None = None,
        strength: float = 0.0,
        held_out: Rows | None = None,
    ) -> None:
        """`strength` is λ/m."""
        super().__init__(hypothesis.size)
        self.hypothesis, self.loss, self.fitted, self.held_out = hypothesis, loss, fitted, held_out
        self.penalty = penalty if strength else None
        self.strength = strength
        self.design, self.y, self.rows = fitted.design, fitted.y, len(fitted)
        self.has_corners = bool(self.penalty and self.penalty.shrink)
        self._strengths = strength * hypothesis.is_weight
        self._on_squares, self._on_sizes = (self.penalty and self.penalty.parts) or (0.0, 0.0)
        """How much of the penalty is on the weights' squares, and how much on their absolute values."""
        self._guess = np.zeros(self.size)
        self.held_out_in_basis: Rows | None = None
        """The held-out rows as centred powers, if `factors` were computed from those to avoid rounding errors."""

    def cost(self, theta: Floats) -> Floats:
        """Exact, except for a grid of more than GRID thetas on more than SAMPLE_ROWS rows, which uses `sample`."""
        with np.errstate(over="ignore", invalid="ignore"):
            if np.size(theta) > GRID * self.size and self.sample is not self:
                return self._sampled_cost(theta)
            return self.fit_cost(theta) + self.penalty_cost(theta)

    def fit_cost(self, theta: Floats) -> Floats:
        """The cost without the penalty."""
        return self.squares.cost(theta) if self.squares else self.mean_loss(theta, self.fitted)

    def penalty_cost(self, theta: Floats) -> Floats:
        if self.penalty is None:
            return np.zeros(np.shape(theta)[:-1])
        return self.penalty.value(theta) @ self._strengths

    @np.errstate(over="ignore", invalid="ignore")
    def mean_loss(self, theta: Floats, rows: Rows) -> Floats:
        """(..., n) -> (...). The thetas go a block at a time, to bound the memory."""
        thetas = np.reshape(theta, (-1, self.size))
        means, block = np.empty(len(thetas)), max(1, BLOCK_VALUES // len(rows))
        for at in range(0, len(thetas), block):
            scores = self.hypothesis.scores(thetas[at : at + block], rows.design)
            means[at : at + block] = self.loss.values(scores, rows.y).mean(axis=1)
        return means.reshape(np.shape(theta)[:-1])

    def gradient(self, theta: Floats, rows: Indices | None = None) -> Floats:
        gradient = self._fit_gradient(theta, rows)
        if self.penalty is None:
            return gradient
        return gradient + self._strengths * self.penalty.slope(theta)

    def smooth_gradient(self, theta: Floats, rows: Indices | None = None) -> Floats:
        return self._fit_gradient(theta, rows) if self.has_corners else self.gradient(theta, rows)

    def _fit_gradient(self, theta: Floats, rows: Indices | None) -> Floats:
        if rows is None and self.squares:
            return self.squares.gradient(theta)
        design, y = self.design, self.y
        if rows is not None:
            design, y = design[rows], y[rows]
        scores, backward = self.hypothesis.forward(theta, design)
        return backward(self.loss.slopes(scores, y)) / len(y)

    def shrink(self, theta: Floats, rate: Floats | float) -> Floats:
        if self.penalty and self.penalty.shrink:
            return self.penalty.shrink(theta, rate * self._strengths)
        return theta

    def hessian(self, theta: Floats) -> Floats | None:
        if not self._is_solvable:
            return None
        if self.squares:
            fit = self.squares.hessian
        else:
            fit = linear_hessian(self.design, self.loss.curvatures(self.hypothesis.scores(theta, self.design), self.y))
        return np.asarray(fit + np.diag(self._on_squares * self._strengths))

    def measures(self, theta: Floats) -> dict[str, Floats]:
        if self.held_out is None:
            return {}
        if self.held_out_in_basis and self.squares:
            return {"test_cost": self.mean_loss(self.factors.in_basis(theta), self.held_out_in_basis)}
        if self._held_out_squares:
            return {"test_cost": self._held_out_squares.cost(theta)}
        return {"test_cost": self.mean_loss(theta, self.held_out)}

    def predictions(self, theta: Floats, rows: Indices | None = None) -> Floats:
        return self.loss.response(self.hypothesis.scores(theta, self.design if rows is None else self.design[rows]))

    @cached_property
    def y_range(self) -> float:
        return 1.0 if self.loss.most_classes else float(np.ptp(self.y))

    def subset(self, rows: Indices) -> "Problem":
        return Problem(self.hypothesis, self.loss, self.fitted.take(rows), self.penalty, self.strength)

    def with_strength(self, strength: float, guess: Floats | None = None) -> "Problem":
        """The same problem under another λ/m. `guess` is where the search for its minimum may begin."""
        other = Problem(self.hypothesis, self.loss, self.fitted, self.penalty, strength, self.held_out)
        other.factors, other.squares, other.is_convex = self.factors, self.squares, self.is_convex
        if guess is not None:
            other._guess = guess
        return other

    @cached_property
    def start(self) -> Floats:
        return self.hypothesis.start()

    @cached_property
    def factors(self) -> Factors:
        return Factors(self.design, self.y)

    @cached_property
    def squares(self) -> Quadratic | None:
        """The exact form of the cost without the penalty, if that is a quadratic."""
        return Quadratic(self.factors, self.rows) if self.hypothesis.is_linear and self.loss.is_squared else None

    @cached_property
    def _held_out_squares(self) -> Quadratic | None:
        if self.held_out is None or self.squares is None or not self.held_out.design.any():
            return None
        return Quadratic(Factors(self.held_out.design, self.held_out.y), len(self.held_out))

    @cached_property
    def quadratic(self) -> Quadratic | None:
        if self.squares is None or self.penalty is None:
            return self.squares
        if self._on_sizes or not self._is_solvable:
            return None
        return Quadratic(self._ridged, self.rows)

    @property
    def _is_solvable(self) -> bool:
        """Whether there is a method for its exact minimum, provided that the loss is convex."""
        return self.hypothesis.is_linear and (self.penalty is None or self.penalty.parts is not None)

    @cached_property
    def _ridged(self) -> Factors:
        """The design with one more row for each weight, which is how a penalty on squares enters least squares."""
        if not self._on_squares:
            return self.factors
        terms = self.design.shape[1]
        extra = np.diag(np.sqrt(self.rows * self._on_squares * self._strengths[:terms]))
        leftover = np.sqrt(self.factors.leftover)
        design = np.vstack([self.factors.a, extra, np.zeros(terms)])
        return Factors(design, np.r_[self.factors.b, np.zeros(terms), leftover])

    @cached_property
    def rows_per_cost(self) -> int:
        return 0 if self.squares else self.rows

    @cached_property
    def is_convex(self) -> bool:
        return self._is_solvable and (self.loss.is_squared or is_convex(self.loss, self.y, self.hypothesis.outputs))

    @cached_property
    def flat(self) -> Floats:
        outputs, terms = self.hypothesis.outputs, self.design.shape[1]
        if not self.hypothesis.is_linear:
            return np.empty((0, self.size))
        unseen = np.empty((0, terms)) if self.penalty else self.factors.flat
        if outputs == 1:
            return unseen
        # Adding the same number to the score of every class changes no probability.
        free = np.eye(terms)[self._strengths[:terms] == 0]
        alike, *contrasts = np.linalg.svd(np.ones((1, outputs)))[2]
        return np.vstack([np.kron(alike, free), np.kron(contrasts, unseen)])

    @cached_property
    def _search(self) -> Search | None:
        if self.quadratic or not self.is_convex:
            return None
        squares, corners = self._on_squares * self._strengths, self._on_sizes * self._strengths
        if corners.any():
            search = active_set(self, corners, self._guess)
        elif self._ridged.is_whitening_sound:
            search = newton(self.loss, self.fitted, self.hypothesis.outputs, self._ridged, squares)
        else:
            return None
        return search._replace(point=without(self.flat, search.point))

    @cached_property
    def minima(self) -> Floats:
        if self.quadratic:
            return self.quadratic.best[None]
        if self._search and self._search.is_minimum:
            return self._search.point[None]
        return np.empty((0, self.size))

    @cached_property
    def separable(self) -> bool:
        return bool(self.loss.falls_for_ever and not self.penalty and self._search and self._search.has_run_off)

    @cached_property
    def landmark(self) -> Floats | None:
        return self._search.point if self._search else None

    @cached_property
    def stiffest(self) -> Floats | None:
        if not self._is_solvable:
            return None
        # A classifier's cost curves most where it is undecided, and any other where the residuals are smallest.
        return np.zeros(self.size) if self.loss.most_classes else self.factors.best

    @cached_property
    def sample(self) -> "Problem":
        """At most SAMPLE_ROWS rows, evenly spread through each class from the lowest score to the highest."""
        if self.rows_per_cost <= SAMPLE_ROWS:
            return self
        theta = self.start if self.landmark is None else self.landmark
        scores = self.hypothesis.scores(theta, self.design).reshape(self.rows, -1)
        order = np.lexsort((scores[:, 0], self.y))
        return self.subset(evenly_spread(order, SAMPLE_ROWS))

    def _sampled_cost(self, theta: Floats) -> Floats:
        """The sample's cost, tilted so that its height and slope at the minimum are the whole table's."""
        costs = self.sample.cost(theta)
        if not len(self.minima):
            return costs
        best = self.minima[0]
        tilt = (theta - best) @ (self.sample.gradient(best) - self.gradient(best))
        return np.asarray(costs + (self.cost(best) - self.sample.cost(best)) - tilt)
