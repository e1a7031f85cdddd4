"""How the rows of the data are written on a page. The tables and the matrices both use it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.scenes.step.drawing.page import ACROSS, DOWN, Block, Entry, Page, Step
from gdviz.descent.scenes.step.pointing import Pointing
from gdviz.descent.scenes.step.writer import Shown, Writer, abridged_indices, entries
from gdviz.descent.sim.losses import Loss
from gdviz.descent.study.step import FirstUpdate
from gdviz.draw.style.abridge import abridged
from gdviz.draw.style.small_letters import SUPERSCRIPTS
from gdviz.draw.timeline import Thing

EACH = "^{(i)}"
"""The superscript of example i. Its brackets tell it from a power."""

_SCALINGS = {
    "standard": (r"\dfrac{x_j - \mu_j}{\sigma_j}", r"\dfrac{x_j}{\sigma_j}"),
    "minmax": (r"\dfrac{x_j - \min(x_j)}{\max(x_j) - \min(x_j)}", r"\dfrac{x_j}{\max(x_j) - \min(x_j)}"),
}


@dataclass(frozen=True)
class ExampleWriter(Writer):
    """A writer for a run on data, which also has examples to write."""

    work: FirstUpdate

    @cached_property
    def pointing(self) -> Pointing:
        return Pointing(self.run, self.look)

    @cached_property
    def rows(self) -> Shown:
        """The examples on show. Highlighted ones come in place of the others, as far as there is room."""
        count = len(self.work.y)
        shown, chosen = abridged_indices(count, self.detail.rows), [0]
        wanted = np.flatnonzero(np.isin(self.work.rows, self.pointing.highlighted)).tolist()
        if set(wanted) <= set(shown):
            return shown
        for row in wanted:
            if len(more := _with_ellipses(sorted({*chosen, row}), count)) <= self.detail.rows + 1:
                shown, chosen = more, [*chosen, row]
        return shown

    @property
    def is_batch(self) -> bool:
        return len(self.work.y) < self.work.model.rows

    @property
    def loss(self) -> Loss:
        return self.work.model.loss

    @property
    def link(self) -> str:
        return self.loss.writing.link

    def residual_step(self, caption: str, formula: str) -> Step:
        """The step that brings in e. The caption and formula given are for a loss whose slope is the residual."""
        if self.loss.slope_is_residual:
            return Step("residual", self.say(caption), formula, key=True)
        score = "z" if self.link else "h"
        return Step("residual", self.say("any_slope"), self.math(rf"e = \partial\ell\ /\ \partial {score}"), key=True)

    def about_residuals(self, caption: str, **values: str) -> str:
        """A caption that speaks of residuals. For a loss whose slope is something else, its twin speaks of e."""
        return self.say(caption if self.loss.slope_is_residual else f"any_{caption}", **values)

    def cost_caption(self) -> str:
        if self.work.has_penalty:
            return self.say("fit_cost")
        return self.say("batch_cost" if self.is_batch else "cost")

    @property
    def m(self) -> str:
        """The symbol of the number of examples that the update sees."""
        return "b" if self.is_batch else "m"

    @property
    def cost(self) -> str:
        """A batch's cost is not the run's."""
        return "J_b" if self.is_batch else "J"

    @property
    def fit_cost(self) -> str:
        """The symbol of the mean loss, which is the whole cost unless there is a penalty."""
        return "J_0" if self.work.has_penalty else self.cost

    @property
    def divisor(self) -> str:
        return f"2{self.m}" if self.loss.is_squared else self.m

    def count(self) -> str:
        return self.look.numbers.count(len(self.work.y))

    def values(self, values: Floats, color: str | None = None, at: float | Sequence[float] = 0) -> list[Entry]:
        """A column that has a number for each example."""
        return self._by_example(entries(self.column(values, self.rows), color, at))

    def targets(self) -> list[Entry]:
        return _of_variable(self.values(self.work.y, self.look.theme.data), self.pointing.variable(None))

    def design(self) -> list[list[Entry]]:
        """X, column by column. The ones are not data, so they lack its colour."""
        columns = []
        for index, texts in zip(self.parameters, self.grid(self.work.design, self.rows, self.column), strict=True):
            if index is None:  # the ellipsis for the columns that are left out
                columns.append(self._by_example(entries(texts, self.look.theme.data)))
            elif (source := self.work.model.terms[index].column) is None:  # the ones
                columns.append(self._by_example(entries(texts)))
            else:
                column = self._by_example(entries(texts, self.look.theme.data))
                columns.append(_of_variable(column, self.pointing.variable(source)))
        return columns

    def indices(self) -> list[Entry]:
        texts = [DOWN if row is None else self._row_name(int(self.work.rows[row])) for row in self.rows]
        return [Entry(self.math("i"), self.look.theme.muted), *self._by_example(entries(texts, self.look.theme.muted))]

    def _row_name(self, row: int) -> str:
        name = self.pointing.name(row) if row in self.pointing.highlighted else ""
        return f"{name}  {self.look.numbers.count(row + 1)}".strip()

    def _by_example(self, column: list[Entry]) -> list[Entry]:
        """Each entry belongs to its example, and to no variable in particular."""
        return [
            entry if row is None else entry._replace(about=(self.pointing.row(self.work.rows[row]), ("variable", None)))
            for entry, row in zip(column, self.rows, strict=True)
        ]

    def features(self, superscript: str) -> dict[int | None, list[Entry]]:
        """The columns of X other than the ones, by parameter, each under its symbol."""
        return {
            index: [Entry(ACROSS if index is None else self.math(f"x{self.subscript(index)}{superscript}")), *column]
            for index, column in zip(self.parameters, self.design(), strict=True)
            if not self._is_intercept(index)
        }

    def hypothesis(self, head: str = r"h_\theta(x)") -> str:
        def term(index: int | None) -> str:
            if index is None:
                return r"\cdots"
            if self._is_intercept(index):
                return rf"\theta{self.subscript(index)}"
            return rf"\theta{self.subscript(index)}x{self.subscript(index)}"

        total = " + ".join(map(term, self.parameters))
        return self.math(f"{head} = g({total})" if self.link else f"{head} = {total}")

    def _is_intercept(self, index: int | None) -> bool:
        return index == 0 and self.work.model.intercept

    def weighted(self, factors: Sequence[str]) -> str:
        """The hypothesis with θ's numbers, each before its factor."""
        thetas = self.each(self.work.theta, self.parameters)
        terms = []
        for index, theta, factor in zip(self.parameters, thetas, factors, strict=True):
            if index is None:
                terms.append(ACROSS)
            elif self._is_intercept(index):
                terms.append(theta)
            else:
                terms.append(f"{theta} {factor}")
        total = " + ".join(terms).replace("+ −", "− ")
        return f"{self.math('g')}({total})" if self.link else total

    def opening(self) -> Page:
        """The table under its columns' names. If the features are scaled, they change in place."""
        model, muted = self.work.model, self.look.theme.muted
        caption = self.say("batch" if self.is_batch else "data", rows=self.count(), count=len(self.work.y))
        steps = [Step("start", caption, self.hypothesis(), 0.6, key=True)]
        if model.scale != "none":
            formula = self.math("x_j := " + _SCALINGS[model.scale][not model.intercept])
            steps.append(Step("scaling", self.say("scaled"), formula, key=True))
        if self.run.alpha is not None:
            start = self.weighted([self.math(f"x{self.subscript(index or 0)}") for index in self.parameters])
            steps.append(Step("model", self.say("start"), self.math(r"h_\theta(x)") + f" = {start}", key=True))
        columns = [[Entry(""), *self.indices()]]
        columns += [self._named_feature(index, column) for index, column in self.features(EACH).items()]
        columns.append([Entry(self._name(model.y_name), muted), Entry(self.math(f"y{EACH}")), *self.targets()])
        return Page("", steps, [Block(list(zip(*columns, strict=True)), rules=[2])])

    def _named_feature(self, index: int | None, column: list[Entry]) -> list[Entry]:
        if index is None:
            return [Entry(""), *column]
        model, (head, *cells) = self.work.model, column
        term = model.terms[index]
        assert term.column is not None
        name = self._name(model.x_names[term.column])
        if term.power > 1:
            name += str(term.power).translate(SUPERSCRIPTS)
        if model.scale != "none":
            raw = self.column(model.inputs[self.work.rows, term.column] ** term.power, self.rows)
            cells = [entry._replace(earlier=((1.2, text),)) for entry, text in zip(cells, raw, strict=True)]
        return [Entry(name, self.look.theme.muted), head, *cells]

    def _name(self, column: str) -> str:
        return abridged(" ".join(self.look.name(column).split()), 4 * (self.detail.digits + self.detail.spare))


def _with_ellipses(rows: list[int], count: int) -> Shown:
    """These rows, with None for each run of those left out."""
    shown: list[int | None] = []
    for row, following in zip(rows, [*rows[1:], count], strict=True):
        shown.append(row)
        if following > row + 1:
            shown.append(None)
    return shown


def _of_variable(column: list[Entry], variable: Thing) -> list[Entry]:
    return [entry._replace(about=(*entry.about[:1], variable)) for entry in column]
