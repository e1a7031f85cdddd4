"""Reading a log made elsewhere: ours, a student's, Keras's CSVLogger or Lightning's metrics.csv."""

import re
from collections.abc import Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.errors import InputError
from gdviz.descent.sim.log import Log
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.sim.recording import usable_rows
from gdviz.descent.study.log_columns import LogColumns, agree, factor_between
from gdviz.tables import listed, read_table

# Naming the missing values keeps the table's reader from asking whether a θ of −99 is one.
_GAPS = ("nan", "NA", "null", "None")
_OVERFLOW = re.compile(rb"[-+]?\b(?:inf|infinity|nan)\b", re.IGNORECASE)  # A fault in data, but a result in a log.
_NOT_RISING = "the iterations must be whole numbers that rise from row to row."


class LogReader:
    """Reads on being made. The results are its attributes."""

    log: Log
    overflowed: bool
    """Whether the run ended because its numbers grew too large."""
    parameter_names: tuple[str, ...] = ()
    """What the log calls the parameters, if not θ."""
    clock = "iteration"

    def __init__(
        self,
        content: bytes,
        name: str,
        objective: Objective | None,
        decimal: str | None = None,
        parameters: Sequence[str | int] | None = None,
    ) -> None:
        content, overflows = _OVERFLOW.subn(b"nan", content)
        self._has_overflow = overflows > 0
        try:
            table = read_table(content, name, header=True, decimal=decimal, totals=False, missing=_GAPS, dates=False)
            self._columns, self.notes = LogColumns(table), table.omissions
            with np.errstate(all="ignore"):
                self._read(self._parameters(objective, parameters), objective)
        except InputError as error:
            key = "parameters" if error.key == "parameters" else "log"
            raise InputError(f"In the log {name}: {error}", key) from None

    def _parameters(self, objective: Objective | None, given: Sequence[str | int] | None) -> list[str]:
        columns = self._columns
        if given is not None:
            names = [columns.table.find(column, "parameters") for column in given]
        elif numbered := columns.numbered_parameters():
            return numbered
        elif names := columns.named_parameters(objective):
            self.notes += (f"The log's parameters are taken to be, in order: {listed(names)}. See `parameters`.",)
        elif columns.others:
            self.notes += (f"Name any of the log's columns {listed(columns.others)} in `parameters` to draw them.",)
        self.parameter_names = tuple(names)
        return names

    def _read(self, parameters: list[str], objective: Objective | None) -> None:
        columns, table = self._columns, self._columns.table
        self._check_columns(len(parameters), objective)
        objective = objective if parameters else None
        gaps = np.full(table.rows, np.nan)
        names = (*parameters, columns.cost, columns.test_cost)
        counts, values = self._by_step(np.column_stack([table.numbers(name) if name else gaps for name in names]))
        theta, cost, test_cost = values[:, :-2], values[:, -2], values[:, -1]
        if objective is not None:
            cost, test_cost = self._in_our_terms(objective, theta, cost, test_cost)

        rows = self._usable_rows(theta, cost)
        counts = counts[:rows]
        if not (np.all((counts >= 0) & (counts < 2**53) & (counts % 1 == 0)) and np.all(np.diff(counts) > 0)):
            raise InputError(_NOT_RISING)
        measures = {"cost": cost[:rows]}
        if np.isfinite(test_cost[:rows]).any():
            measures["test_cost"] = test_cost[:rows]
        if objective is not None:
            measures |= objective.measures(theta[:rows])
        self.log = Log(counts.astype(np.intp), theta[:rows], measures)
        self.overflowed = bool(rows < len(theta) and abs(cost[rows - 1]) > abs(cost[0]))

    def _usable_rows(self, theta: Floats, cost: Floats) -> int:
        """A log may end in gaps, as one that overflows does. A gap with numbers after it is a fault."""
        rows = usable_rows(theta, cost)
        if rows < 1:
            raise InputError("the first row needs a number in every cell.")
        if np.isfinite(theta[rows + 1 :].sum(axis=1) + cost[rows + 1 :]).any():
            raise InputError(f"row {rows + 1} lacks a number.")
        if rows < len(theta):
            self.notes += (f"The log has no usable numbers from row {rows + 1:,} on, so the clip ends there.",)
        return rows

    def _check_columns(self, parameters: int, objective: Objective | None) -> None:
        if parameters and objective and parameters != objective.size:
            raise InputError(
                f"it has {parameters} parameters and the model has {objective.size}. "
                "Check `x`, `degree` and `intercept`, or `function`."
            )
        if self._columns.cost is None and not parameters:
            raise InputError(
                "it needs a column such as `cost`, `loss` or `train_loss`, or parameters such as theta_0 and theta_1. "
                f"Its columns are: {listed(self._columns.table.names)}."
            )
        if self._columns.cost is None and objective is None:
            raise InputError("there is no `cost` column. Add one, or give the `data` or `function` to compute it from.")

    def _by_step(self, values: Floats) -> tuple[Floats, Floats]:
        """The steps, and one row of values for each. The last two columns are the cost and the test cost."""
        columns = self._columns
        if columns.clock is None:
            return np.arange(len(values), dtype=float), values
        counts = columns.table.numbers(columns.clock)
        if columns.counts_epochs:
            self.clock = "epoch"
        has_value = np.isfinite(values)
        if columns.has_epochs and (np.diff(counts[has_value[:, -2]]) <= 0).any():
            return self._counted_again(counts, values)
        is_sparse = values.shape[1] == 2 or columns.test_cost or not has_value.any(axis=1).all()
        if (is_sparse or len(np.unique(counts)) < len(counts)) and has_value[:, :-1].any():
            return self._merged(counts, values)
        return counts, values

    def _counted_again(self, counts: Floats, values: Floats) -> tuple[Floats, Floats]:
        """For a clock that starts again, as when Keras appends a second fit, or that stands still through an epoch."""
        has_cost = np.isfinite(values[:, -2])
        if (np.diff(counts[has_cost]) == 0).any():
            self.clock = "iteration"
        self.notes += (f"The log's {self._columns.clock} does not always rise, so its rows are counted instead.",)
        return self._merged(np.maximum(np.cumsum(has_cost) - 1.0, 0), values)

    def _merged(self, counts: Floats, values: Floats) -> tuple[Floats, Floats]:
        """Lightning gives each thing that it logs a row of its own. These become one row for each step."""
        has_value = np.isfinite(values)
        steps = np.unique(counts[has_value.any(axis=1)])
        merged = np.full((len(steps), values.shape[1]), np.nan)
        for column, has in enumerate(has_value.T):
            if column < values.shape[1] - 1 and not (np.diff(counts[has]) > 0).all():
                raise InputError(_NOT_RISING)
            merged[np.searchsorted(steps, counts[has]), column] = values[has, column]
        logged = np.flatnonzero(has_value[:, :-1].any(axis=0))
        for column in logged.tolist():
            merged[:, column] = self._bridged(steps, merged[:, column])
        first = int(np.isfinite(merged[:, logged]).all(axis=1).argmax())
        # A last row that holds only overflows is kept, because it shows why the run ended.
        if self._has_overflow and counts[-1] > steps[-1] and not has_value[-1].any():
            steps, merged = np.r_[steps, counts[-1]], np.vstack([merged, values[-1]])
        return steps[first:], merged[first:]

    def _bridged(self, steps: Floats, column: Floats) -> Floats:
        """The column with its gaps on the line that joins its entries. The last entry stands, unless it overflowed."""
        has_value = np.isfinite(column)
        after = np.nan if self._has_overflow else None
        return np.interp(steps, steps[has_value], column[has_value], left=np.nan, right=after)

    def _in_our_terms(
        self, objective: Objective, theta: Floats, cost: Floats, test_cost: Floats
    ) -> tuple[Floats, Floats]:
        """J at each logged θ, and the logged test cost in the same units, or not at all if those are not known."""
        computed = np.concatenate([objective.cost(theta[at : at + 1024]) for at in range(0, len(theta), 1024)])
        if self._columns.cost is None:
            return computed, test_cost
        if agree(cost, computed, 1e-9):
            return cost, test_cost
        if agree(cost, computed, 1e-3):
            return computed, test_cost
        self.notes += ("The log's cost is not J at its theta (a loss may lack the ½). The clip shows J.",)
        factor = factor_between(cost, computed)
        if factor is None and self._columns.test_cost:
            self.notes += (f"The log's {self._columns.test_cost} cannot be compared with J, so it is left out.",)
        return computed, test_cost / (factor or np.nan)
