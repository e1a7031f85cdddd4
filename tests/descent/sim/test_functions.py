import math

import numpy as np
import pytest

from gdviz.core.errors import InputError
from gdviz.descent.sim.functions import FUNCTIONS
from gdviz.descent.sim.objectives.function import function_objective

FORMULAS = ["x^4 - 3*x^2 + x", "sin(x)*cos(y)", "y^2", "x - log(x)", "(x - 1000)^2"]


def differences(function, point, step=1e-5):
    return np.array([function(point + move) - function(point - move) for move in step * np.eye(len(point))]) / (
        2 * step
    )


def ordered(points):
    return np.array(sorted(np.round(points, 9).tolist()))


@pytest.mark.parametrize("text", [*FUNCTIONS, *FORMULAS])
def test_derivatives_match_finite_differences(text):
    function = function_objective(text)
    for point in (function.start, function.start + 0.37):
        assert function.gradient(point) == pytest.approx(differences(function.cost, point), rel=1e-6, abs=1e-6)
        assert function.hessian(point) == pytest.approx(differences(function.gradient, point), rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("text", [*FUNCTIONS, *FORMULAS])
def test_the_start_is_on_a_slope_inside_the_window(text):
    function = function_objective(text)
    assert function.gradient(function.start).any()
    assert all(low < value < high for value, (low, high) in zip(function.start, function.window, strict=True))


def test_costs_are_vectorised():
    points = np.random.default_rng(0).normal(size=(3, 4, 2))
    x, y = points[..., 0], points[..., 1]
    function = function_objective(" Rosenbrock")
    assert function.minima.tolist() == [[1, 1]]
    assert function.cost(points) == pytest.approx((1 - x) ** 2 + 100 * (y - x**2) ** 2)
    assert function.hessian(points)[2, 1] == pytest.approx(function.hessian(points[2, 1]))


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_search_finds_the_known_minima_of_the_classics(name):
    known, typed = function_objective(name), function_objective(FUNCTIONS[name].text)
    assert ordered(typed.minima) == pytest.approx(ordered(known.minima), abs=1e-6)
    assert np.abs(known.gradient(known.minima)).max(initial=0) < 1e-10


@pytest.mark.parametrize(
    ("text", "minima"),
    [
        ("(x^2 - 1)^2", [[-1], [1]]),
        ("x^4 + 1", [[0]]),
        ("x^x", [[1 / math.e]]),
        ("(x - 1000)^2", [[1000]]),
        ("abs(x) + abs(y - 1)", [[0, 1]]),
        ("-exp(-x^2 - y^2)", [[0, 0]]),
    ],
)
def test_minima_of_formulas(text, minima):
    assert ordered(function_objective(text).minima) == pytest.approx(np.array(minima), abs=1e-3)


@pytest.mark.parametrize(
    "text",
    ["x", "x^3", "-x^2", "x*y", "x^3 - 3*x*y^2", "(y - x^2)*(y - 2*x^2)", "1 + exp(-x) + y^2", "log(x^2)", "1/x"],
)
def test_saddles_plateaus_and_poles_are_not_minima(text):
    function = function_objective(text)
    assert function.minima.shape == (0, function.size)


def test_a_level_valley_has_the_minimum_below_the_start():
    assert function_objective("(x + y)^2", (3, 1)).minima == pytest.approx(np.array([[1, -1]]), abs=1e-3)


def test_a_far_start_widens_the_window():
    (left, right), (bottom, top) = function_objective("bowl", (30, -9)).window
    assert left < 0 < 30 < right
    assert bottom < -9 < 0 < top


def test_overflow_does_not_warn():
    assert function_objective("rosenbrock").cost(np.array([1e200, 0])) == math.inf


@pytest.mark.parametrize(
    ("text", "start", "key", "advice"),
    [
        ("rosenbrok", None, "function", "Did you mean rosenbrock"),
        ("x + zz", None, "function", "'zz' is not known"),
        ("3", None, "function", "constant"),
        ("x^2", (1, 2), "start", "one value"),
        ("bowl", (1,), "start", "two values"),
        ("log(x)", (-1,), "start", "no finite value"),
        ("sqrt(x - 500)", None, "start", "Set `start`"),
    ],
)
def test_mistakes_name_their_key(text, start, key, advice):
    with pytest.raises(InputError, match=advice) as fault:
        function_objective(text, start)
    assert fault.value.key == key


@pytest.mark.parametrize(
    ("formula", "minima"),
    [
        ("abs(x-y) + 0.1*abs(x+y)", [[0, 0]]),
        ("abs(3*x+y) + 0.3*abs(x-y+2)", [[-0.5, 1.5]]),
        ("abs(x-y) + 0.1*(x+y)", []),
    ],
)
def test_a_crease_is_followed_down_to_its_minimum(formula, minima):
    np.testing.assert_allclose(function_objective(formula, (2, 1)).minima, np.reshape(minima, (-1, 2)), atol=1e-6)
