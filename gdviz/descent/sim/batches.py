"""Mini-batches. Every epoch is a fresh shuffle of the rows, and its last batch may be short."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from gdviz.core.arrays import Floats, Indices


class Batches:
    def __init__(self, rows: int, size: int | None, seed: int) -> None:
        self.rows, self.size, self.seed = rows, min(size or rows, rows), seed
        self.per_epoch = math.ceil(rows / self.size)
        self._latest: tuple[int, Indices] | None = None

    @cached_property
    def _random(self) -> "np.random.Generator":
        return np.random.default_rng(self.seed)

    @cached_property
    def _states(self) -> list[Any]:
        """The generator's state at the start of each epoch so far, so that going back shuffles only once."""
        return [self._random.bit_generator.state]

    def __iter__(self) -> Iterator[Indices]:
        random = np.random.default_rng(self.seed)
        while True:
            order = random.permutation(self.rows)
            yield from (order[at : at + self.size] for at in range(0, self.rows, self.size))

    def at(self, step: int) -> Indices:
        """The rows that the update from iteration `step` uses."""
        epoch, place = divmod(step, self.per_epoch)
        if self._latest is None or self._latest[0] != epoch:
            for each in range(min(epoch, len(self._states) - 1), epoch + 1):
                self._random.bit_generator.state = self._states[each]
                self._latest = each, self._random.permutation(self.rows)
                if each + 1 == len(self._states):
                    self._states.append(self._random.bit_generator.state)
        assert self._latest is not None
        return self._latest[1][place * self.size : (place + 1) * self.size]

    def rows_seen(self, steps: Indices) -> Floats:
        epochs, places = np.divmod(steps, self.per_epoch)
        return np.asarray(epochs * float(self.rows) + places * self.size)
