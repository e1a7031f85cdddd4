"""How numbers go onto a page: which rows and columns, how many digits, and the lecture's symbols."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.opening import OPTIMUM
from gdviz.descent.panels.symbols import theta_parts
from gdviz.descent.scenes.step.drawing.page import ACROSS, DIAGONAL, DOWN, OUT, Band, Block, Entry
from gdviz.descent.sim.optimizers import Optimizer
from gdviz.descent.study.run import Run, first_subscript
from gdviz.draw.style.look import Look
from gdviz.draw.style.numbers import magnitude

Shown = Sequence[int | None]
"""The indices on show. None stands for those left out."""

T = r"^\mathrm{T}"

_FINER = 6  # digits that may be added to show a small change
_LAST_ROW = 0.62  # the share of a step at which the last row appears, as the step goes down the rows


class Detail(NamedTuple):
    """The most that a page writes. An ellipsis counts as a row or a column."""

    rows: int
    columns: int
    digits: int
    spare: int
    """Extra digits that a number may take if they make it exact. A number outside a column always takes one."""


def abridged_indices(count: int, most: int) -> Shown:
    """All, or the first few and the last."""
    if count <= most:
        return range(count)
    return [*range(most - 2), None, count - 1] if most > 2 else [0, None]


def result_part(run: Run) -> str:
    """The name by which a script hides the new θ and its cost."""
    return OPTIMUM if run.alpha is None else "result"


def in_turn(step: int, count: int) -> list[float]:
    """The times of things that follow one another within a step."""
    return [step + _LAST_ROW * index / max(count - 1, 3) for index in range(count)]


@dataclass(frozen=True)
class Writer:
    """Turns a run's numbers and symbols into text, at one level of detail."""

    run: Run
    look: Look
    detail: Detail

    def say(self, key: str, **values: str | float) -> str:
        return self.look.say(f"step.{key}", **values)

    def math(self, tex: str) -> str:
        return self.look.math(tex)

    def for_each_parameter(self, tex: str) -> str:
        """A formula in θⱼ. Where the author gives θ₀ a letter of its own, as in w and b, it is written for both."""
        if r"\theta_0" not in self.look.phrases.notation.symbols or first_subscript(self.run):
            return self.math(tex)
        others = "_1" if len(self.parameters) == self.run.log.theta.shape[1] == 2 else "_j"
        return ",     ".join(self.math(tex.replace("_j", index)) for index in ("_0", others))

    @property
    def theta_column(self) -> str:
        """θ in a product. Where the author's θ is a list such as (b, w), it is stood upright."""
        if len(theta_parts(self.look)) == 1 or len(self.parameters) != 2 or None in self.parameters:
            return r"\theta"
        parts = self.run.function.variables if self.run.function else [rf"\theta{self.subscript(j)}" for j in (0, 1)]
        return rf"\begin{{bmatrix}} {parts[0]} \\ {parts[1]} \end{{bmatrix}}"

    @property
    def optimizer(self) -> Optimizer:
        assert self.run.method is not None
        return self.run.method.optimizer

    @property
    def cost(self) -> str:
        """The symbol of the cost whose gradient the update follows."""
        return "J"

    @property
    def result(self) -> str:
        return result_part(self.run)

    def results(self, texts: Sequence[str], at: float | Sequence[float], color: str | None = None) -> list[Entry]:
        """Entries that a script can hold back until the class has worked them out."""
        return [entry._replace(part=self.result) for entry in entries(texts, color or self.look.theme.model, at)]

    def matrix(self, name: str, *columns: Sequence[Entry], bands: Sequence[Band] = (), power: str = "") -> Block:
        return Block(list(zip(*columns, strict=True)), self.math(name), power, bands=bands)

    def transposed(self, name: str, *columns: Sequence[Entry], bands: Sequence[Band] = ()) -> Block:
        turned = {DOWN: ACROSS, ACROSS: DOWN}
        rows = [[entry._replace(text=turned.get(entry.text, entry.text)) for entry in column] for column in columns]
        return Block(rows, self.math(name), bands=bands)

    @property
    def parameters(self) -> Shown:
        return abridged_indices(self.run.log.theta.shape[1], self.detail.columns)

    def subscript(self, index: int) -> str:
        return f"_{{{index + first_subscript(self.run)}}}"

    def number(self, value: float, digits: int | None = None) -> str:
        value = float(f"{value:.12g}")  # so that two forms' sums, which differ in their last bit, round alike
        numbers, usual = self.look.numbers, self.detail.digits
        if value and not 1e-4 <= abs(value) < 1e7:
            return numbers.scientific(value, digits or min(usual, 3), trim=True)
        most = usual + self.detail.spare
        digits = digits or min(usual + 1, most)
        return numbers.short(value, max(digits, most) if value == float(f"{value:.{most}g}") else digits)

    def factor(self, text: str) -> str:
        """A number as it is written after another sign: in brackets, if it is negative."""
        return f"({text})" if text.startswith("−") else text

    def change(self, before: float, after: float) -> tuple[str, str]:
        """The two numbers, with enough digits to tell them apart."""
        digits = None
        if before and after != before:
            needed = magnitude(before) - magnitude(after - before) + 2
            if needed > self.detail.digits:
                digits = min(needed, self.detail.digits + _FINER)
        return self.number(before, digits), self.number(after, digits)

    def each(self, values: Floats, shown: Shown) -> list[str]:
        """Numbers of unrelated sizes, each with its own decimal places."""
        return [DOWN if index is None else self.number(values[index]) for index in shown]

    def column(self, values: Floats, shown: Shown) -> list[str]:
        """Numbers of one kind. They share their decimal places, unless that would round one of them away."""
        seen = [float(f"{values[index]:.12g}") for index in shown if index is not None]
        largest = max(map(abs, seen))
        if not 1e-3 <= largest < 1e7:
            return self.each(values, shown)
        most = max(self.detail.digits - 1 - magnitude(largest), 0)
        exact = (n for n in range(most + self.detail.spare + 1) if all(round(value, n) == value for value in seen))
        places = next(exact, most)

        def text(value: float) -> str:
            is_lost = 1e-12 * largest < abs(value) < 0.99 * 10.0**-places
            return self.number(value, 2) if is_lost else self.look.numbers.fixed(value, places)

        return [DOWN if index is None else text(values[index]) for index in shown]

    def grid(self, values: Floats, rows: Shown, write: Callable[[Floats, Shown], list[str]]) -> list[list[str]]:
        """The texts of a matrix that has a column for each parameter, column by column."""
        gap = [DIAGONAL if row is None else ACROSS for row in rows]
        return [gap if index is None else write(values[:, index], rows) for index in self.parameters]


def entries(texts: Sequence[str], color: str | None = None, at: float | Sequence[float] = 0) -> list[Entry]:
    times = np.broadcast_to(at, len(texts)).tolist()
    return [Entry(text, color, time) for text, time in zip(texts, times, strict=True)]


def sign(text: str, at: float = 0) -> Block:
    return Block([[Entry(text, at=at)]], breaks=text in ("=", "→"))


def bands_down(times: Sequence[float], until: float, first_row: int = 0) -> list[Band]:
    """A band that goes down the rows, and has gone by `until`."""
    ends = [*times[1:], until - OUT]
    return [Band(at, end, first_row + row) for row, (at, end) in enumerate(zip(times, ends, strict=False))]
