"""The record of a run."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from gdviz.core.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class Log:
    """One row per recorded iterate, the start included. θ and the cost are finite, and the arrays are read-only.

    A row is not always an iteration: a log made elsewhere may skip some, and so does a very long run.
    """

    iteration: Indices  # (k,), rising
    theta: Floats  # (k, n)
    measures: Mapping[str, Floats]
    """By name, a number for each row: always `cost`, and where they apply, `test_cost` and `rows_seen`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "iteration", _frozen(self.iteration, np.intp))
        object.__setattr__(self, "theta", _frozen(self.theta, np.float64))
        object.__setattr__(self, "measures", {name: _frozen(each, np.float64) for name, each in self.measures.items()})

    @property
    def cost(self) -> Floats:
        return self.measures["cost"]

    @property
    def steps(self) -> int:
        """The iterations done."""
        return int(self.iteration[-1] - self.iteration[0])


def last_part(values: Floats, parts: int) -> Floats:
    """The last of this many equal parts, and at least one row."""
    return values[-max(len(values) // parts, 1) :]


def last_two_quarters(values: Floats) -> tuple[Floats, Floats]:
    quarter = len(values) // 4
    return values[-2 * quarter : -quarter], values[-quarter:]


def _frozen(values: ArrayLike, dtype: DTypeLike) -> NDArray[np.generic]:
    # One memory layout, so that a log read back from a file gives the same sums to the last bit.
    view = np.ascontiguousarray(values, dtype=dtype).view()
    view.flags.writeable = False
    return view
