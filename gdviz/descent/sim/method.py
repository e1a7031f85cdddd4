"""Running an optimiser on an objective."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import repeat

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.core.errors import InputError
from gdviz.descent.sim.batches import Batches
from gdviz.descent.sim.log import Log
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.sim.optimizers import Optimizer, State
from gdviz.descent.sim.recording import Recorder, recorded_steps

BLOCK = 128  # Steps between checks for overflow.
_LEAP_VALUES = 1_000_000  # The most numbers that one leap works out.
_STEPS_BEFORE_LEAPING = 8 * BLOCK
_STEP_OVERHEAD = 20_000  # What Python spends on any step, counted in multiplications.


@dataclass(frozen=True)
class Method:
    """Everything about a run but its objective, start and length. Step k, from 0, has the rate α / (1 + decay·k)."""

    optimizer: Optimizer
    alpha: float
    decay: float = 0.0
    batch_size: int | None = None
    seed: int = 0

    def stochastic(self, objective: Objective) -> bool:
        return self.batch_size is not None and self.batch_size < objective.rows

    def limit(self, objective: Objective) -> float | None:
        """The largest stable rate. There is one exactly when every step is the same affine map."""
        edge = self.optimizer.edge
        if edge is None or self.decay or self.stochastic(objective) or objective.quadratic is None:
            return None
        return edge / float(objective.quadratic.curvatures[0])

    def batches(self, rows: int) -> Batches:
        return Batches(rows, self.batch_size, self.seed)

    def work(self, objective: Objective) -> float:
        """About how many multiplications one step takes."""
        by_formula = objective.size**2 / 4
        if self.limit(objective) is not None:
            return 10 * objective.size + by_formula
        if rows := self._rows_per_step(objective):
            return _STEP_OVERHEAD + rows * (objective.size + 20)
        return _STEP_OVERHEAD + by_formula

    def _rows_per_step(self, objective: Objective) -> int:
        return self.batches(objective.rows).size if self.stochastic(objective) else objective.rows_per_cost

    def run(
        self,
        objective: Objective,
        start: Floats,
        iterations: int,
        project: Callable[[Floats], Floats] | None = None,
        runs: int = 1,
    ) -> Log:
        """The log stops early only before a number that would overflow or is undefined.

        `project` maps each new iterate back onto a constraint. A clip's `runs` share the room for logs.
        """
        kept = recorded_steps(objective, iterations, self._rows_per_step(objective), runs)
        return self.measured(objective, next(self.stages(objective, start, [iterations], project, kept)))

    def measured(self, objective: Objective, log: Log) -> Log:
        """The log with all that can be measured of a run by this method."""
        measures = {**log.measures, **objective.measures(log.theta)}
        if objective.rows:
            measures["rows_seen"] = self.batches(objective.rows).rows_seen(log.iteration - log.iteration[0])
        return replace(log, measures=measures)

    def stages(
        self,
        objective: Objective,
        start: Floats,
        lengths: Sequence[int],
        project: Callable[[Floats], Floats] | None = None,
        kept: Indices | None = None,
    ) -> Iterator[Log]:
        """One run's θ and cost at each of these rising lengths. Steps are taken only when asked for, and once."""
        start, recorder = np.asarray(start, dtype=float), Recorder(objective, kept)
        with np.errstate(all="ignore"):
            recorder.add(start[None])
        if recorder.has_stopped:
            raise InputError("The cost at the start is too large or undefined. Choose another `start`.", "start")
        blocks = self._blocks(objective, start, lengths[-1], project)
        for length in lengths:
            with np.errstate(all="ignore"):
                while recorder.count <= length and not recorder.has_stopped:
                    if (block := next(blocks, None)) is None:
                        break
                    recorder.add(block)
            yield recorder.log(length)

    def is_proximal(self, objective: Objective) -> bool:
        """Whether each step follows the smooth part of the cost, and then shrinks the weights for the rest."""
        return objective.has_corners and self.optimizer.gain is not None

    def _blocks(
        self, objective: Objective, theta: Floats, iterations: int, project: Callable[[Floats], Floats] | None
    ) -> Iterator[Floats]:
        """The iterates after the start, many at a time."""
        if not self.optimizer.iterative:
            yield objective.minima[:1]
            return
        optimizer, is_proximal = self.optimizer, self.is_proximal(objective)
        gradient = objective.smooth_gradient if is_proximal else objective.gradient
        batches = iter(self.batches(objective.rows)) if self.stochastic(objective) else repeat(None)
        state = self.optimizer.init(theta)
        affine = project is None and self.limit(objective) is not None
        for done in range(0, iterations, BLOCK):
            if affine and done >= _STEPS_BEFORE_LEAPING:
                yield from self._leaps(objective, theta, state, iterations - done)
                return
            block = np.empty((min(BLOCK, iterations - done), len(theta)))
            for k in range(done, done + len(block)):
                rate = self.alpha / (1 + self.decay * k)
                direction, state = optimizer.update(gradient(theta, next(batches)), state, k + 1)
                theta = theta - rate * direction
                if is_proximal and optimizer.gain:
                    # The shrinking must be lengthened as the gradient was, or the run would settle at another λ.
                    theta = objective.shrink(theta, rate * optimizer.gain(state, k + 1, **optimizer.tuning))
                block[k - done] = theta = project(theta) if project else theta
            yield block

    def _leaps(self, objective: Objective, theta: Floats, state: State, iterations: int) -> Iterator[Floats]:
        """The iterates of an affine step, twice as many at each turn.

        With z = (θ, state), d(k) = z(k) − z(0) and the k-step matrix I + E(k):
        d(k + j) = d(k) + d(j) + d(j)E(k), and E(2k) = 2E(k) + E(k)². Leaving I out keeps tiny steps accurate.
        """
        assert objective.quadratic is not None
        size = len(theta)

        def change(gradient: Floats, before: State) -> Floats:
            direction, after = self.optimizer.update(gradient, before, 1)
            return np.hstack([-self.alpha * direction, *(new - old for new, old in zip(after, before, strict=True))])

        units = np.hsplit(np.eye(size * (1 + len(state))), 1 + len(state))
        matrix = change(units[0] @ objective.quadratic.hessian, self.optimizer.state(*units[1:]))
        moved = change(objective.gradient(theta), state)[None]
        yield theta + moved[:, :size]
        while len(moved) < iterations and 2 * moved.size <= _LEAP_VALUES:
            earlier = moved[: iterations - len(moved)]
            later = moved[-1] + (earlier + earlier @ matrix)
            yield theta + later[:, :size]
            moved, matrix = np.vstack([moved, later]), 2 * matrix + matrix @ matrix
        # From here on the leaps keep their length, which bounds the memory.
        latest, so_far = moved[-1], matrix
        for known in range(len(moved), iterations, len(moved)):
            later = latest + (moved + moved @ so_far)
            yield theta + later[: iterations - known, :size]
            latest, so_far = later[-1], so_far + matrix + so_far @ matrix
