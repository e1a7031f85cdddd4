"""A model of a table: from its columns to the problem that a descent runs on, and from θ back to predictions."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.core.errors import InputError
from gdviz.descent.sim.losses import Loss
from gdviz.descent.sim.losses.squared import SQUARED
from gdviz.descent.sim.objectives.hypothesis import Linear
from gdviz.descent.sim.objectives.network import ACTIVATIONS, Network
from gdviz.descent.sim.objectives.problem import Problem
from gdviz.descent.sim.objectives.rows import Rows
from gdviz.descent.sim.objectives.terms import CentredPowers, powers, scaling, terms_of
from gdviz.descent.sim.penalties import Penalty

LARGEST = 1e140  # Its square, summed over the rows, is still a number.


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The rows that take no part in the fit or the scaling."""

    inputs: Floats
    y: Floats
    positions: Indices
    """Their places among the rows used, from 0."""


class Model:
    """`inputs`, `y` and `rows` are those of the fitted rows alone."""

    def __init__(
        self,
        x_names: tuple[str, ...],
        y_name: str,
        inputs: Floats,
        y: Floats,
        *,
        intercept: bool = True,
        degree: int = 1,
        scale: str = "none",
        loss: Loss = SQUARED,
        classes: tuple[str, ...] | None = None,
        penalty: Penalty | None = None,
        lambda_: float = 0.0,
        hidden: tuple[int, ...] = (),
        activation: str = "tanh",
        seed: int = 0,
        test_rows: Indices | None = None,
        rows_dropped: int = 0,
        indicators: Collection[str] = (),
    ) -> None:
        self.x_names, self.y_name, self.rows_used, self.rows_dropped = x_names, y_name, len(y), rows_dropped
        self.intercept, self.degree, self.scale, self.loss = intercept, degree, scale, loss
        self.classes = classes
        """The labels of y = 0, 1, ... It is None when y is a quantity."""
        self.positions: Indices = np.arange(len(y))
        """The places of the fitted rows among the rows used, from 0."""
        self.held_out = None if test_rows is None else HeldOut(inputs[test_rows], y[test_rows], test_rows)
        if test_rows is not None:
            self.positions = np.delete(self.positions, test_rows)
            inputs, y = inputs[self.positions], y[self.positions]
        self.inputs, self.y, self.rows = inputs, y, len(y)
        self.terms = terms_of(x_names, intercept, degree, indicators)

        design = powers(self.terms, inputs)
        self._check_sizes(design)
        self.shift, self.spread = scaling(design, scale, intercept)
        """A column of the design is (term − shift) / spread."""
        design -= self.shift
        design /= self.spread
        if not design.any():
            raise InputError("Every x is zero and there is no intercept, so there is nothing to fit.", "x")

        outputs = len(classes) if classes and loss.scores_each_class else 1
        self.network = self._network(hidden, activation, outputs, seed) if hidden else None
        self.objective = Problem(
            self.network or Linear(len(self.terms), intercept, outputs),
            loss,
            Rows(design, y),
            penalty,
            lambda_ / self.rows,
            Rows(self.design(self.held_out.inputs), self.held_out.y) if self.held_out else None,
        )
        self._centred: CentredPowers | None = None
        if degree > 1 and not hidden and self.objective.factors.is_blurred:
            self._centre_powers()

    def _check_sizes(self, design: Floats) -> None:
        for name, values in zip((*self.term_names, self.y_name), (*design.T, self.y), strict=True):
            size = np.abs(values).max()
            if not (size == 0 or 1 / LARGEST <= size < LARGEST):
                key = "degree" if self.degree > 1 and name != self.y_name else "data"
                raise InputError(f"The values of {name!r} are too {'small' if size < 1 else 'large'} to square.", key)

    def _network(self, hidden: tuple[int, ...], activation: str, outputs: int, seed: int) -> Network:
        shift, spread = 0.0, 1.0
        if self.scale != "none" and self.classes is None:  # Units that give about ±1 could not reach a house's price.
            shift, spread = float(self.y.mean()), float(self.y.std()) or 1.0
        return Network(len(self.terms) - 1, hidden, ACTIVATIONS[activation], outputs, seed, shift, spread)

    def _centre_powers(self) -> None:
        """Factorise the design again by way of centred powers, where rounding has blurred the plain ones."""
        centred, problem = CentredPowers(self.terms, self.inputs, self.shift, self.spread), self.objective
        if rebased := problem.factors.rebased(centred.design(self.inputs), self.y, centred.change):
            problem.factors, self._centred = rebased, centred
            if self.held_out and problem.penalty is None:
                problem.held_out_in_basis = Rows(centred.design(self.held_out.inputs), self.held_out.y)

    @property
    def term_names(self) -> tuple[str, ...]:
        return tuple(term.name for term in self.terms)

    @property
    def is_plain_linear(self) -> bool:
        """Whether θ has one parameter for each term."""
        return self.network is None and self.objective.hypothesis.outputs == 1

    @property
    def parameter_names(self) -> tuple[str, ...]:
        """What each parameter multiplies. A network's have no names of their own."""
        if self.network:
            return tuple(f"theta_{index}" for index in range(self.objective.size))
        if self.is_plain_linear:
            return self.term_names
        return tuple(f"{label}: {name}" for label in self.classes or () for name in self.term_names)

    @property
    def rank(self) -> int:
        return self.objective.factors.rank

    @property
    def collinear(self) -> bool:
        """Whether some terms repeat others, so that many θ fit equally well. A penalty on squares picks one."""
        is_decided = self.objective.penalty is not None and not self.objective.has_corners
        return self.network is None and not is_decided and self.rank < len(self.terms)

    def design(self, inputs: Floats) -> Floats:
        """(m, d) in the data's units -> (m, terms) in the descent's space."""
        return (powers(self.terms, self._as_rows(inputs)) - self.shift) / self.spread

    def scorer(self, inputs: Floats) -> Callable[[Floats], Floats]:
        """From θ to the scores of these inputs, for use with many thetas."""
        problem = self.objective
        if self._centred and problem.quadratic and problem.penalty is None:
            centred = self._centred.design(self._as_rows(inputs))
            return lambda theta: problem.factors.in_basis(theta) @ centred.T
        design = self.design(inputs)
        return lambda theta: problem.hypothesis.scores(theta, design)

    @np.errstate(over="ignore", invalid="ignore")
    def score(self, theta: Floats, inputs: Floats) -> Floats:
        """(m,), or (m, classes) where each class has a score. With two classes, the boundary is where this is zero."""
        return self.scorer(inputs)(theta)

    @np.errstate(over="ignore", invalid="ignore")
    def predict(self, theta: Floats, inputs: Floats) -> Floats:
        """h(x): a value of y, the probability of the second class, or the probability of each class."""
        return self.loss.response(self.score(theta, inputs))

    def classify(self, theta: Floats, inputs: Floats) -> Indices:
        """The index in `classes` of each input's likeliest class."""
        scores = self.score(theta, inputs)
        return np.asarray(scores.argmax(axis=-1) if self.loss.scores_each_class else scores >= 0, dtype=np.intp)

    def accuracy(self, theta: Floats, rows: HeldOut | None = None) -> float | None:
        """The share of the fitted rows, or of `rows`, that get their own class."""
        among = rows or self
        return float(np.mean(self.classify(theta, among.inputs) == among.y)) if self.classes else None

    @np.errstate(over="ignore", invalid="ignore")
    def coefficients(self, theta: Floats) -> Floats:
        """A linear model in the data's units: (..., terms), or (..., classes, terms) where each class has a score."""
        assert self.network is None, "A network has no coefficients."
        if not self.is_plain_linear:
            theta = theta.reshape(*theta.shape[:-1], -1, len(self.terms))
        coefficients = theta / self.spread
        if self.intercept:
            coefficients[..., 0] -= coefficients @ self.shift
        return coefficients

    def _as_rows(self, inputs: Floats) -> Floats:
        return np.reshape(np.asarray(inputs, dtype=float), (-1, len(self.x_names)))
