"""What each column of a log made elsewhere holds: the clock, a loss, a parameter, or something of no use here."""

import re
from collections.abc import Sequence
from itertools import pairwise, permutations

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.core.errors import InputError
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.tables import Table, listed

_CLOCKS = ("iteration", "iter", "step", "global_step", "epoch")
_TRAINING = ("cost", "loss", "j", "train_loss", "training_loss", "loss_train", "train_cost", "train_mse", "mse")
_TESTING = ("test_cost", "val_loss", "valid_loss", "validation_loss", "loss_val", "eval_loss", "val_mse", "test_loss")
_THETA = re.compile(r"(?:theta|θ)_?(\d{1,6})")
_BIAS = re.compile(r"(?:.*_)?(?:bias|intercept)|b")
_WEIGHT = re.compile(r"(?:.*_)?(?:w|weights?|slope|beta|β|coef|param)_?(\d{0,6})")
_METRIC = re.compile(
    r"(?:^|_)(?:loss|cost|val|valid|validation|test|train|acc|accuracy|auc|f1|precision|recall|error|r2|r?mse|mae|lr"
    r"|rate|alpha|momentum|grad|gradient|norm|time|seconds|epoch|step|batch|iter|iteration|j)(?:_|$)"
)
_MOST_PERMUTED = 5


def _word(name: str) -> str:
    """`Train/Loss` and `train_loss` are the same word, and so are `theta[0]` and `theta_0`."""
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")


class LogColumns:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._names = {_word(name): name for name in table.names}
        self.clock = self._first(_CLOCKS)
        self.counts_epochs = self.clock is not None and _word(self.clock) == "epoch"
        self.has_epochs = "epoch" in self._names
        self.test_cost = self._first([word + ending for word in _TESTING for ending in ("", "_epoch")])
        # Lightning can log a loss both by step and by epoch. The second is the one to compare with a validation loss.
        by_epoch = self._first([f"{word}_epoch" for word in _TRAINING])
        has_curve = self.test_cost and by_epoch and np.isfinite(table.numbers(by_epoch)).sum() > 1
        endings = ("", "_epoch", "_step") if has_curve else ("", "_step", "_epoch")
        self.cost = self._first([word + ending for word in _TRAINING for ending in endings])

    def _first(self, words: Sequence[str]) -> str | None:
        return next((self._names[word] for word in words if word in self._names), None)

    @property
    def others(self) -> list[str]:
        """The numeric columns that are not plainly a clock or a metric."""
        named = {name for name, header in zip(self.table.names, self.table.headers, strict=True) if header}
        return [name for name in self.table.numeric if name in named and not _METRIC.search(_word(name))]

    def numbered_parameters(self) -> list[str]:
        """The columns whose names give their order: theta_0, theta_1, ..., or x and y."""
        found = [(int(match[1]), name) for word, name in self._names.items() if (match := _THETA.fullmatch(word))]
        found.sort()
        for (before, _), (after, _) in pairwise(found):
            if after > before + 1:
                raise InputError(f"the column theta_{before + 1} is missing.")
        return [name for _, name in found] or [self._names[word] for word in ("theta", "x", "y") if word in self._names]

    def named_parameters(self, objective: Objective | None) -> list[str]:
        """The parameters under other names, in θ's order. With nothing to fit, the file's order will do."""
        others = self.others
        telling = [name for name in others if _BIAS.fullmatch(_word(name)) or _WEIGHT.fullmatch(_word(name))]
        if objective is None:
            return [name for name in others if name in telling or len(_word(name)) == 1]
        names = telling if len(telling) == objective.size else others
        if len(names) > objective.size:
            raise InputError(f"the model has {objective.size} parameters. {_asking(names)}", "parameters")
        if len(names) < max(objective.size, 2):
            return names
        order = self._order_by_cost(names, objective)
        if not order and objective.rows:  # Only a model has a bias and weights.
            order = _order_by_name(names)
        if not order:
            raise InputError(f"the order of its parameters is in doubt. {_asking(names)}", "parameters")
        return order

    def _order_by_cost(self, names: list[str], objective: Objective) -> list[str] | None:
        """The one order in which the parameters give the logged loss, up to a factor such as the ½."""
        if self.cost is None or len(names) > _MOST_PERMUTED:
            return None
        values = np.column_stack([self.table.numbers(name) for name in (*names, self.cost)])
        values = values[np.isfinite(values).all(axis=1)][:20]
        fitting = []
        for order in permutations(range(len(names))):
            computed, logged = objective.cost(values[:, order]), values[:, -1]
            # A training loop often logs the loss from before its update beside the parameters from after it.
            if len(values) > 3 and (factor_between(logged, computed) or factor_between(logged[1:], computed[:-1])):
                fitting.append([names[index] for index in order])
        return fitting[0] if len(fitting) == 1 else None


def _order_by_name(names: list[str]) -> list[str] | None:
    """A bias, if there is one, and then the weights by their numbers."""
    biases = [name for name in names if _BIAS.fullmatch(_word(name))]
    weights = {match[1]: name for name in names if (match := _WEIGHT.fullmatch(_word(name)))}
    if len(biases) > 1 or len(biases) + len(weights) != len(names) or ("" in weights and len(weights) > 1):
        return None
    return biases + [weights[number] for number in sorted(weights, key=lambda number: int(number or 0))]


def _asking(names: list[str]) -> str:
    return f"List their columns in `parameters`, in θ's order, with the intercept first. There are: {listed(names)}."


def factor_between(logged: Floats, computed: Floats) -> float | None:
    """The factor by which a logged loss is the computed cost, if one factor holds throughout."""
    factor = float(logged[0] / computed[0])
    return factor if 0 < factor < np.inf and agree(logged / factor, computed, 1e-3) else None


def agree(logged: Floats, computed: Floats, tolerance: float) -> bool:
    close = np.isclose(logged, computed, rtol=tolerance, atol=1e-3 * tolerance * abs(computed[0]))
    return bool(np.all(close | ~np.isfinite(computed)))
