import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdviz.descent.sim import swings
from gdviz.descent.sim.diagnosis import diagnose
from gdviz.descent.sim.method import Method
from gdviz.descent.sim.objectives.function import function_objective
from gdviz.descent.sim.optimizers import OPTIMIZERS
from gdviz.descent.sim.rates import choose_rate
from tests.descent.sim.problems import least_squares, logistic

ITERATIVE = [name for name, optimizer in OPTIMIZERS.items() if optimizer.iterative]


def line(unit=1.0, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(4, 16, 30)
    return least_squares(np.column_stack([np.ones(30), x * unit]), 5 + 2 * x + random.normal(size=30))


def two_classes():
    random = np.random.default_rng(0)
    design = np.column_stack([np.ones(80), random.normal(size=(80, 2))])
    return logistic(design, (design.sum(axis=1) + random.logistic(size=80) > 0).astype(float))


def limit_of(objective):
    return 2 / np.linalg.eigvalsh(objective.design.T @ objective.design / objective.rows)[-1]


def diagnosed(objective, alpha, iterations=200, optimizer="gd", start=None, **options):
    if isinstance(objective, str):
        objective = function_objective(objective, start)
    start = getattr(objective, "start", np.zeros(objective.size)) if start is None else np.array(start, dtype=float)
    method = Method(OPTIMIZERS[optimizer], alpha, **options)
    log = method.run(objective, start, iterations)
    return diagnose(log, objective, method, stopped=log.steps < iterations)


def outcome(diagnosis):
    return diagnosis.verdict, diagnosis.behaviour


@pytest.mark.parametrize(
    ("share", "iterations", "expected"),
    [
        (1.25, 200, ("diverged", "diverges")),
        (1.0001, 1, ("diverged", "diverges")),
        (0.85, 200, ("unfinished", "zigzags")),
        (0.85, 1, ("unfinished", "zigzags")),
        (0.4, 200, ("unfinished", "crawls")),
        (1e-9, 200, ("unfinished", "crawls")),
        (0.4, 20_000, ("converged", "converges")),
    ],
)
def test_outcomes_on_a_line(share, iterations, expected):
    diagnosis = diagnosed(line(), share * limit_of(line()), iterations)
    assert outcome(diagnosis) == expected
    assert diagnosis.alpha_limit == pytest.approx(limit_of(line()))
    assert diagnosis.condition == pytest.approx(np.linalg.cond(line().design) ** 2)
    assert diagnosis.growth == (pytest.approx(2 * share - 1) if share > 0.5 else None)


def test_the_zigzag_ends_when_it_is_a_fiftieth_of_its_size():
    assert diagnosed(line(), 0.85 * limit_of(line())).zigzag_until in range(10, 14)  # 0.7¹¹ = 0.02
    assert diagnosed(line(), 0.999 * limit_of(line())).zigzag_until is None


@given(st.floats(0.05, 0.999), st.integers(0, 99), st.sampled_from(["gd", "momentum", "nesterov"]))
def test_remaining_is_what_a_longer_run_takes(share, seed, optimizer):
    objective = line(0.3, seed)
    alpha = share * limit_of(objective) / (1 if optimizer == "gd" else 20)
    needed = 10 + diagnosed(objective, alpha, 10, optimizer).remaining
    assert diagnosed(objective, alpha, needed - 1, optimizer).verdict == "unfinished"
    assert diagnosed(objective, alpha, 2 * needed, optimizer).converged_at == needed


def test_remaining_for_slow_momentum_and_for_a_function():
    for case, alpha, optimizer in ((line(), 2e-5, "momentum"), ("ravine", 0.002, "gd")):
        needed = 200 + diagnosed(case, alpha, 200, optimizer).remaining
        assert diagnosed(case, alpha, 2 * needed, optimizer).converged_at == pytest.approx(needed, rel=0.01)


def test_a_flat_cost_is_not_convergence():
    objective = line(unit=100)
    log = Method(OPTIMIZERS["gd"], limit_of(objective) / 2).run(objective, np.zeros(2), 200)
    assert log.cost[-1] == pytest.approx(log.cost[100], rel=1e-4)
    assert diagnose(log, objective, None).verdict == "unfinished"


@pytest.mark.parametrize(
    "options", [{"optimizer": "momentum"}, {"optimizer": "adam"}, {"batch_size": 5}, {"decay": 0.1}]
)
def test_the_limit_is_claimed_only_for_plain_descent(options):
    diagnosis = diagnosed(line(), 0.001, **options)
    assert diagnosis.alpha_limit is None and diagnosis.verdict == "unfinished"


def test_momentum_and_decay_survive_a_rate_above_the_plain_limit():
    alpha = 1.3 * limit_of(line())
    assert diagnosed(line(), alpha, 2000, "momentum").verdict == "converged"
    assert diagnosed(line(), alpha, decay=0.2).verdict == "unfinished"


@pytest.mark.parametrize(
    ("function", "start", "alpha", "expected"),
    [
        ("saddle", (1, 0), 0.1, ("unfinished", "saddle")),
        ("saddle", (0, 0), 0.1, ("unfinished", "saddle")),
        ("saddle", (1, 0.01), 0.1, ("unfinished", "unbounded")),
        ("x^2 + y^4 - y^2", (1, 0), 0.1, ("unfinished", "saddle")),
        ("x^2 + y^4 - y^2", (1, 0.1), 0.1, ("converged", "converges")),
        ("x^3", (1,), 0.1, ("unfinished", "saddle")),
        ("x^3", (-1,), 0.1, ("diverged", "unbounded")),
        ("x + y", (0, 0), 0.1, ("unfinished", "unbounded")),
        ("bowl", (1, 1), 1.0, ("unfinished", "oscillates")),
        ("bowl", (1, 1), 1.01, ("diverged", "diverges")),
        ("bowl", (0, 0), 0.1, ("converged", "at-minimum")),
        ("(x + y)^2", (1, 2), 0.1, ("converged", "converges")),
        ("rosenbrock", (-1.2, 1), 0.01, ("diverged", "diverges")),
        ("rosenbrock", (-1.2, 1), 0.0005, ("unfinished", "crawls")),
        ("x - log(x)", (3,), 6.0, ("diverged", "undefined")),
        ("abs(x)", (1,), 0.3, ("unfinished", "oscillates")),
    ],
)
def test_outcomes_on_functions(function, start, alpha, expected):
    assert outcome(diagnosed(function, alpha, start=start)) == expected


def test_the_minimum_is_the_one_reached():
    np.testing.assert_allclose(diagnosed("himmelblau", 0.01, start=(-1, 1)).minimum, [-2.805118, 3.131312], atol=1e-6)
    np.testing.assert_allclose(diagnosed("cos(x)", 0.1, start=(100,)).minimum, [31 * np.pi])


def test_growth_on_a_function_is_measured():
    assert diagnosed("bowl", 1.1).growth == pytest.approx(1.2)


@pytest.mark.parametrize("optimizer", ["gd", "adam"])
def test_any_of_many_equal_minima_counts(optimizer):
    x = np.linspace(-1, 1, 9)
    objective = least_squares(np.column_stack([np.ones(9), x, 2 * x]), 1 + x)
    diagnosis = diagnosed(objective, 0.1, 300, optimizer, start=(0, 5, 0))
    assert (diagnosis.verdict, diagnosis.condition) == ("converged", None)


def test_batches_are_noisy_and_separable_classes_never_converge():
    assert outcome(diagnosed(line(), 0.005, batch_size=1)) == ("unfinished", "noisy")
    split = logistic(np.array([[1.0, -1], [1, 1]]), np.array([0.0, 1]))
    assert outcome(diagnosed(split, 1e6)) == ("unfinished", "separable")


def intended(intent, objective, optimizer="gd", iterations=None):
    start = getattr(objective, "start", np.zeros(objective.size))
    choice = choose_rate(intent, objective, Method(OPTIMIZERS[optimizer], 0.0), start, iterations)
    assert float(f"{choice.alpha:.2g}") == choice.alpha
    return choice, diagnosed(objective, choice.alpha, choice.iterations, optimizer)


@given(st.integers(-7, 7), st.integers(0, 99))
def test_intents_hold_at_any_scale(exponent, seed):
    objective = line(10.0**exponent, seed)
    assert outcome(intended("slow", objective)[1]) == ("unfinished", "crawls")
    assert intended("diverge", objective)[1].verdict == "diverged"
    assert 0.8 < intended("zigzag", objective)[0].alpha / limit_of(objective) < 0.96
    good = intended("good", objective)[1]
    assert outcome(good) == ("converged", "converges") or (good.behaviour == "crawls" and good.remaining > 900_000)


@pytest.mark.parametrize("optimizer", ITERATIVE)
@pytest.mark.parametrize(
    "make", [line, two_classes, lambda: function_objective("ravine")], ids=["line", "logistic", "ravine"]
)
def test_intents_hold_for_every_optimizer(make, optimizer):
    objective = make()
    assert intended("good", objective, optimizer)[1].verdict == "converged"
    assert intended("slow", objective, optimizer)[1].verdict == "unfinished"
    assert intended("zigzag", objective, optimizer)[1].behaviour == "zigzags"
    choice, diagnosis = intended("diverge", objective, optimizer)
    # These two shrink their own steps after an overshoot.
    assert diagnosis.verdict == "diverged" or (optimizer in ("adagrad", "rmsprop") and not choice.met)


@pytest.mark.parametrize("make", [line, two_classes])
def test_given_iterations_are_kept_and_slow_stays_slow(make):
    choice, diagnosis = intended("slow", make(), iterations=5000)
    assert (choice.iterations, diagnosis.verdict) == (5000, "unfinished")


def test_a_path_that_winds_gently_downhill_does_not_overshoot():
    time = np.linspace(0, 12, 400)
    winding = np.column_stack([3 * time, np.sin(time)])
    assert len(swings.turns(winding)) == 4 and not len(swings.overshoots(winding, 20 - time))
    assert len(swings.overshoots(winding, 20 - time + 2 * np.sin(time))) == 4


@given(st.integers(0, 10_000))
def test_a_run_has_arrived_exactly_where_all_three_distances_are_small(seed):
    """One far row makes the predictions, which are not looked at near the minimum, the last of the three to arrive."""
    random = np.random.default_rng(seed)
    x = np.r_[random.normal(size=20), 30]
    design, y = np.column_stack([np.ones(21), x]), 100 + 0.1 * x + random.normal(size=21)
    problem, best = least_squares(design, y), np.linalg.lstsq(design, y)[0]
    log = Method(OPTIMIZERS["gd"], 0.02).run(problem, np.zeros(2), 900)
    misses = (log.theta - best) @ design.T
    distance, excess = np.linalg.norm(log.theta - best, axis=1), (misses**2).sum(axis=1)
    is_near = (distance < 0.01 * distance[0]) & (excess < 0.01 * excess[0])
    is_alike = np.abs(misses).max(axis=1) < 0.01 * np.ptp(design @ best)
    assert list(diagnose(log, problem, None).target.reached(log)) == list(is_near & is_alike)
