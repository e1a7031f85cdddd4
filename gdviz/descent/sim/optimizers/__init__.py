"""Update rules, with PyTorch's conventions and defaults. A module here declares each one.

A rule turns a gradient g into a direction d, and the descent then does θ := θ − αd.
An optimiser called NAME needs the phrases `optimizer.NAME`, `optimizer.short-NAME` and `caption.start-NAME`. If it has
a `first_direction`, it also needs `step.NAME`, which may use its keys as placeholders.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.components import Registry
from gdviz.core.key import Key
from gdviz.core.kinds import number
from gdviz.descent.sim.tunable import Tunable

State = tuple[Floats, ...]

EPSILON: Key[float | None] = Key(
    number(above=0), "The ε of Adagrad, RMSprop and Adam. PyTorch's if unset.", name="epsilon"
)


class NoState(NamedTuple):
    """The state of a rule that remembers nothing."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Optimizer(Tunable):
    rule: Callable[..., tuple[Floats, State]] | None
    """(gradient, state, step, **keys) -> (direction, next state). None for a method that solves in one step."""
    state: Any = NoState
    """A NamedTuple of what the rule remembers. Each field is a vector like θ, and starts at zero."""
    stability: Callable[..., float] | None = None
    """(**keys) -> the largest αλ at which a quadratic is stable. Only a rule that is linear in the gradient has one."""
    gain: Callable[..., Floats | float] | None = None
    """(state, step, **keys) -> the factor by which it lengthens a steady gradient. Proximal steps need it."""
    first_direction: str | None = None
    """The rule as TeX on the first update, when its state is still zero. G stands for the gradient."""
    plain: bool = False
    """Whether the direction is the gradient itself."""

    def init(self, theta: Floats) -> State:
        state: State = self.state(*(np.zeros_like(theta) for _ in self.state._fields))
        return state

    def update(self, gradient: Floats, state: State, step: int) -> tuple[Floats, State]:
        """The direction of step number `step`, counted from 1, and the state after it."""
        assert self.rule is not None
        return self.rule(gradient, state, step, **self.tuning)

    @property
    def iterative(self) -> bool:
        return self.rule is not None

    @property
    def is_adaptive(self) -> bool:
        """Whether it sets the length of its own steps, so that they need not shrink with the gradient."""
        return self.iterative and self.stability is None

    @property
    def edge(self) -> float | None:
        """The largest stable αλ on a quadratic, or None for a rule that adapts its steps."""
        return self.stability(**self.tuning) if self.stability else None

    @property
    def steady_gain(self) -> float | None:
        """How many times faster than plain descent a linear rule ends up going along a gentle slope."""
        if self.gain is None or self.stability is None:
            return None
        return float(self.gain(self.init(np.zeros(1)), 10**18, **self.tuning))


def root(squares: Floats, epsilon: float | None, default: float) -> Floats:
    """√s + ε. It is never zero, so that a parameter whose gradient is zero stays where it is."""
    if epsilon is None:
        epsilon = default
    return np.sqrt(squares) + max(epsilon, 1e-300)


OPTIMIZERS = Registry(Optimizer, "Optimizers", "descent/sim/optimizers/*")
