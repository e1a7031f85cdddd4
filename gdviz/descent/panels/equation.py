"""The current model as a line of text, in the data's units."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats
from gdviz.descent.panels.runs import HUGE, Track
from gdviz.descent.panels.symbols import term_name
from gdviz.descent.sim.objectives.model import Model
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Moment

_DIGIT_SPACE = "\u2007"
_MOST_TERMS = 8
_ROUNDING = 1e-14


def equation(track: Track, look: Look, fits: Callable[[str], bool]) -> Callable[[Moment], str]:
    """It has as many terms as `fits` allows, if need be with x₁ for a name. Each number keeps its place."""
    model, log = track.run.model, track.run.log
    if model is None or not model.is_plain_linear:
        return lambda _: ""
    minimum = track.run.diagnosis.minimum
    ends_at_zero = _only_rounding(model, track.thetas[-1] if minimum is None else minimum)

    def coefficients(theta: Floats) -> Floats:
        values = model.coefficients(theta).clip(-HUGE, HUGE)
        return np.where(ends_at_zero & _only_rounding(model, theta), 0.0, values) if ends_at_zero.any() else values

    seen, shown = coefficients(track.thetas), model.terms[:_MOST_TERMS]
    formats = [_format(column, track.is_runaway, look) for column in seen.T[:_MOST_TERMS]]
    spellings = [
        ["" if term.column is None else " " + term_name(model, j, look, in_words) for j, term in enumerate(shown)]
        for in_words in (True, False)
    ]
    room_for_sign = _DIGIT_SPACE if (seen[:, 0] < 0).any() else ""

    def text(row: int, count: int, names: list[str]) -> str:
        first, *others = coefficients(log.theta[row])[:count].tolist()
        digits = formats[0](first)
        padding = _DIGIT_SPACE * digits.count(_DIGIT_SPACE)
        terms = padding + ("−" if first < 0 else room_for_sign) + digits.removeprefix(padding) + names[0]
        for value, show, name in zip(others, formats[1:], names[1:], strict=False):
            is_dropped = value == 0 and model.objective.has_corners  # The lasso's zeros are exact.
            terms += (" − " if value < 0 else " + ") + ("0" if is_dropped else show(value)) + name
        if count < len(model.terms):
            terms += " + …"
        return f"{look.math('h(x)')} = " + (f"{look.math('g')}({terms})" if model.loss.writing.link else terms)

    choices = product(range(len(formats), 1, -1), spellings)
    rows = {0, track.last}
    if model.objective.has_corners:  # The line is longest before any weight is dropped.
        rows.add(int(np.count_nonzero(seen, axis=1).argmax()))
    fitting = (choice for choice in choices if all(fits(text(row, *choice)) for row in rows))
    count, names = next(fitting, (1, spellings[0]))
    at_row = lru_cache(1)(lambda row: text(row, count, names))
    return lambda moment: at_row(track.row(moment))


def _only_rounding(model: Model, theta: Floats) -> NDArray[np.bool_]:
    """The terms that add nothing but rounding to the others, anywhere in the data."""
    largest = abs(model.inputs).max(axis=0)
    reach = [largest[term.column or 0] ** term.power for term in model.terms]
    sizes = abs(model.coefficients(theta).clip(-HUGE, HUGE)) * reach
    return np.asarray(sizes < _ROUNDING * sizes.max(axis=-1, keepdims=True))


def _format(values: Floats, is_runaway: bool, look: Look) -> Callable[[float], str]:
    """How one coefficient's size is written, given the values that it takes. Only zero is written as zero."""
    sizes = abs(values)
    first = sizes[np.argmax(sizes > 0)]
    steady = look.numbers.steady(first if is_runaway else sizes[-1] or sizes.max(), no_false_zero=True)
    # Room for one digit more than at the end keeps the line still, without leaving holes in it.
    width = min(len(steady(sizes.max())), len(steady(first if is_runaway else sizes[-1])) + 1)
    return lambda value: steady(abs(value)).rjust(width, _DIGIT_SPACE)
