"""Costs given as a formula in one or two letters: the named functions, and the user's own."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.core.errors import InputError
from gdviz.core.expression import Program
from gdviz.core.formula import Formula, letters_of
from gdviz.core.messages import nearest
from gdviz.descent.sim.functions import FUNCTIONS, NamedFunction
from gdviz.descent.sim.objectives.minima import check, distinct, settle
from gdviz.descent.sim.objectives.objective import Objective, Window

# Off the axes and the diagonals, where formulas tend to be flat or undefined.
_STARTS = ((-2.2, 1.6), (2.2, 1.6), (2.2, -1.6), (-2.2, -1.6), (0.7, 0.4), (-0.7, -0.4), (12.0, 9.0))
_NEAR_ORIGIN = np.array([[-5.1, -4.9], [4.8, 5.2]])
_MOST_MINIMA_SHOWN = 4


class Function(Objective):
    """A formula as a cost. Its methods take one point (n,) or many (..., n)."""

    window: Window

    def __init__(self, formula: Formula) -> None:
        self.text = formula.text
        self.variables = letters_of(formula.text)
        super().__init__(len(self.variables))
        self._formula = formula
        first = [formula.derivative(variable) for variable in self.variables]
        second = [slope.derivative(variable) for slope in first for variable in self.variables]
        self._cost, self._first, self._second = (
            Program([each.root for each in formulas]) for formulas in ([formula], first, second)
        )
        self._minima_found: dict[bytes, Floats] = {}

    def cost(self, theta: Floats) -> Floats:
        return self._evaluate(self._cost, theta)[..., 0]

    def gradient(self, theta: Floats, rows: Indices | None = None) -> Floats:
        return self._evaluate(self._first, theta)

    def hessian(self, theta: Floats) -> Floats:
        return self._evaluate(self._second, theta).reshape(*np.shape(theta), self.size)

    def minima_from(self, starts: Floats) -> Floats:
        """The true minima that lie downhill of `starts` (k, n). On a level valley floor, only the first start's."""
        # Every rate that is tried asks about the same start.
        if (key := starts.tobytes()) not in self._minima_found:
            self._minima_found[key] = self._search(starts)
        return self._minima_found[key].copy()

    def _search(self, starts: Floats) -> Floats:
        points = distinct(settle(self, starts))
        used = [self.variables.index(name) for name in self._formula.variables]
        is_minimum, is_lone = check(self, points, used)
        is_first = np.arange(len(points)) == 0
        return np.compress(is_minimum & (is_lone | is_first), points, axis=0)

    def is_defined(self, theta: Floats) -> bool:
        return bool(np.isfinite(self.cost(theta)) and np.isfinite(self.gradient(theta)).all())

    @np.errstate(all="ignore")
    def _evaluate(self, program: Program, theta: Floats) -> Floats:
        theta = np.asarray(theta, dtype=float)
        # Transposing hands a lone point over as scalars, whose arithmetic is several times quicker than an array's.
        letters = theta.T
        values = program.run({self.variables[0]: letters[0], self.variables[-1]: letters[-1]})
        if theta.ndim == 1:
            return np.array(values)
        result = np.empty((len(values), *letters.shape[1:]))
        for index, value in enumerate(values):
            result[index] = value
        return result.T


def function_objective(name_or_formula: str, start: Sequence[float] | None = None) -> Function:
    """A built-in function or a formula, with a start, the minima, and a window that shows both."""
    return _objective(name_or_formula, None if start is None else tuple(start))


@lru_cache(maxsize=8)  # the runs of a race share one search for minima
def _objective(name_or_formula: str, start: tuple[float, ...] | None) -> Function:
    text = name_or_formula.strip()
    named = FUNCTIONS.get(text.lower())
    return _named(named, start) if named else _typed(text, start)


def _named(named: NamedFunction, start: Sequence[float] | None) -> Function:
    function = Function(Formula(named.text, "xy"))
    function.start = _checked(function, named.start if start is None else start)
    function.minima = np.array(named.minima, dtype=float).reshape(-1, 2)
    low, high = np.transpose(named.window)
    function.window = named.window
    if not ((low < function.start) & (function.start < high)).all():
        function.window = _window(np.vstack([low, high, function.start]), margin=0.08)
    return function


def _typed(text: str, start: Sequence[float] | None) -> Function:
    function = Function(_formula(text))
    function.start = _telling_start(function) if start is None else _checked(function, start)
    reached = function.minima_from(function.start[None])
    centre = reached[0] if len(reached) else np.zeros(function.size)
    reach = np.abs(function.start - centre).max() or 2.0
    box = np.array([centre - reach, centre + reach])
    starts = np.vstack([function.start, _grid(box), _grid(_NEAR_ORIGIN[:, : function.size])])
    function.minima = function.minima_from(starts)
    # A few minima are the formula's story, as in a double well. Many are a repeating pattern, so one is shown.
    shown = function.minima if len(function.minima) <= _MOST_MINIMA_SHOWN else reached
    spread = np.abs(shown - centre).max(initial=0)
    if reach < spread < 10 * reach:
        box = np.vstack([box, shown - spread / 6, shown + spread / 6])
    function.window = _window(box, margin=0.12)
    return function


def _grid(corners: Floats) -> Floats:
    count = 7 if corners.shape[1] == 2 else 41
    return np.array(list(product(*np.linspace(corners[0], corners[1], count).T)))


def _formula(text: str) -> Formula:
    has_lone_letter = re.search(r"\b[a-z]\b(?<!'s)", text.lower())  # The s of "Beale's" is none.
    if re.fullmatch(r"[A-Za-z' -]{4,40}", text) and not has_lone_letter:
        close = nearest(text, FUNCTIONS)
        advice = f"Did you mean {close}?" if close else f"Use {', '.join(FUNCTIONS)}, or a formula in x and y."
        raise InputError(f"There is no function called {text!r}. {advice}", "function")
    if len(letters := letters_of(text)) > 2:
        raise InputError(
            f"The formula {text!r} has the letters {', '.join(letters)}, and a function takes one or two. "
            "Put numbers in place of the others.",
            "function",
        )
    formula = Formula(text, ("x", "y") if letters == ("x",) else letters, key="function")
    if not formula.variables:
        raise InputError(
            f"The formula {text!r} is a constant: it needs one or two letters, such as x and y.", "function"
        )
    return formula


def _checked(function: Function, start: Sequence[float]) -> Floats:
    if len(start) != function.size:
        count = "two values" if function.size == 2 else "one value"
        wanted = f"{count}, for {' and '.join(function.variables)}"
        raise InputError(f"For {function.text}, `start` needs {wanted}, and it has {len(start)}.", "start")
    point = np.array(start, dtype=float)
    if not function.is_defined(point):
        raise InputError(f"{function.text} has no finite value or slope at {list(start)}. Move `start`.", "start")
    return point


def _telling_start(function: Function) -> Floats:
    """A point on a slope: if possible, one that leads to a minimum from far enough away to watch."""
    points = np.array(_STARTS)[:, : function.size]
    usable: list[Floats] = [point for point in points if function.is_defined(point) and function.gradient(point).any()]
    if not usable:
        raise InputError(f"{function.text} is flat or undefined near the origin. Set `start` on a slope.", "start")
    for point in usable:
        if (np.linalg.norm(function.minima_from(point[None]) - point, axis=1) > 0.5).any():
            return point
    return usable[0]


def _window(points: Floats, margin: float) -> Window:
    pad = margin * np.ptp(points, axis=0)
    return tuple(zip((points.min(axis=0) - pad).tolist(), (points.max(axis=0) + pad).tolist(), strict=True))
