"""The rows of a problem, in the space that the descent runs in."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class Rows:
    design: Floats  # (m, terms)
    y: Floats  # (m,)

    def __len__(self) -> int:
        return len(self.y)

    def take(self, indices: Indices) -> "Rows":
        return Rows(self.design[indices], self.y[indices])


def evenly_spread(rows: Indices, count: int) -> Indices:
    """The middle row of each of `count` equal stretches."""
    return rows[((np.arange(count) + 0.5) * len(rows) / count).astype(np.intp)]
