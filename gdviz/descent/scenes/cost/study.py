"""The numbers of the `cost` scene: a few lines, and what each costs."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gdviz.config.inputs import Inputs
from gdviz.config.settings import Problems
from gdviz.config.study import Coding, Study
from gdviz.core.arrays import Floats
from gdviz.core.errors import InputError
from gdviz.core.key import Key
from gdviz.core.kinds import NUMBER, require, several
from gdviz.descent.scenes.cost.tries import Tries
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.objectives.model import LARGEST, Model
from gdviz.descent.study.report import json_ready, labelled, weighted_sum
from gdviz.descent.study.run import Setup
from gdviz.descent.study.single import setup_of
from gdviz.tables import listed

MOST_LINES = 8
_INSTEAD = "or use `scene: descent`"


class CostSettings(DescentSettings):
    lines: Key[tuple[tuple[float, ...], ...] | None] = Key(
        several(several(NUMBER)).then(
            require(lambda lines: len(lines) <= MOST_LINES, f"at most {MOST_LINES} lines can be tried one by one.")
        ),
        "The θ to try, like `start`: `[[0, 1], [5, 2]]`, or slopes alone with `intercept: false`. Three unless set.",
        role="table",
        naming=None,
    )

    def conflicts(self) -> Problems:
        if self.loss != "squared":
            yield "loss", f"the cost scene draws squares, which only 'loss: squared' has. Set that, {_INSTEAD}."
        if self.degree != 1:
            yield "degree", f"the cost scene tries straight lines. Set 'degree: 1', {_INSTEAD}."


@dataclass(frozen=True, eq=False)
class CostStudy(Study):
    settings: CostSettings
    setup: Setup
    tries: Tries
    notes: tuple[str, ...]

    def coding(self) -> Coding:
        return self.setup.coding

    def summary(self) -> dict[str, Any]:
        tries, model = self.tries, self.tries.model
        lines = [
            {"theta": theta, "coefficients": model.coefficients(theta), **vars(result)}
            for theta, result in zip(tries.tried, tries.results, strict=True)
        ]
        return json_ready(
            {
                "name": self.settings.name,
                "scene": self.settings.scene,
                "rows": model.rows,
                "rows_dropped": model.rows_dropped,
                "rows_skipped": self.setup.rows_skipped,
                "x": model.x_names,
                "y": model.y_name,
                "terms": model.term_names,
                "scale": model.scale,
                "lines": lines,
                "minimum": tries.bowl.best,
                "best_coefficients": model.coefficients(tries.bowl.best),
                "best_cost": tries.costs[-1],
            }
        )

    def report(self) -> str:
        tries, model = self.tries, self.tries.model

        def described(theta: Floats, cost: float) -> str:
            line = weighted_sum(model.coefficients(theta).tolist(), model.term_names, self.coding())
            return f"{model.y_name} = {line}; cost {cost:.6g}"

        lines = {"data": f"{model.y_name} from {model.x_names[0]}; {model.rows:,} rows"}
        for number, (theta, result) in enumerate(zip(tries.tried, tries.results, strict=True), 1):
            lines[f"line {number}"] = described(theta, result.cost)
        lines["best fit"] = described(tries.bowl.best, tries.costs[-1])
        cheapest = int(tries.costs[: len(tries.tried)].argmin()) + 1
        heading = f"{self.settings.name}: of the lines tried, line {cheapest} costs least"
        return labelled(heading, lines.items())


def cost_study(settings: CostSettings, inputs: Inputs) -> CostStudy:
    setup = setup_of(settings, inputs)
    model = setup.model
    assert model is not None
    if len(model.x_names) > 1:
        raise InputError(
            f"The cost scene tries lines of one input, and this clip has {len(model.x_names):,}: "
            f"{listed(model.x_names)}. Choose one column of numbers or dates for `x`, {_INSTEAD}.",
            "x",
        )
    if model.collinear:
        raise InputError(f"{model.x_names[0]!r} is the same in every row, so no line is best. Choose another `x`.", "x")
    tries = Tries(model, _given_lines(settings, model))
    if not tries.reach < LARGEST:
        raise InputError("One of `lines` is so far from the data that its cost is too large to draw.", "lines")
    return CostStudy(settings, setup, tries, setup.notes)


def _given_lines(settings: CostSettings, model: Model) -> Floats | None:
    if settings.lines is None:
        return None
    for number, line in enumerate(settings.lines, 1):
        if len(line) != len(model.terms):
            if model.intercept:
                need = "an intercept and a slope, as in `lines: [[0, 1], [5, 2]]`"
                advice = " For slopes alone, set `intercept: false`." if len(line) == 1 else ""
            else:
                need, advice = "only a slope, as in `lines: [0.5, 1, 2]`", " This clip has `intercept: false`."
            raise InputError(f"Each line needs {need}, and line {number} is {list(line)}.{advice}", "lines")
    return np.array(settings.lines, float)
