"""The checks of what is said about a fitted model, and in a worked step."""

import numpy as np

from tests.audit.descent.audit import NEUTRAL, check, is_cost, is_near
from tests.audit.descent.reference import Fit


def is_share(said, name, share):
    return abs(said.number(name) - share) < 0.00501 and (said.number(name) == 1) == (share == 1)


@check("caption.classifies")
def accuracy_is_right(run, said):
    fit = run.problem
    assert said["count"] == run.steps and is_share(said, "accuracy", fit.accuracy(run.theta[-1], fit.x, fit.y))
    assert is_share(said, "chance_accuracy", max(np.mean(fit.y == kind) for kind in set(fit.y)))


@check("caption.explains")
def share_of_the_variance_is_right(run, said):
    assert said["count"] == run.steps and is_share(
        said, "share", 1 - 2 * run.problem.fit_cost(run.theta[-1]) / run.problem.y.var()
    )


@check("caption.tested-classes")
def accuracy_on_held_out_rows_is_right(run, said):
    fit, theta = run.problem, run.theta[-1]
    assert said["count"] == len(fit.test_y) and is_share(said, "accuracy", fit.accuracy(theta, fit.test_x, fit.test_y))
    assert is_share(said, "chance_accuracy", max(np.mean(fit.test_y == kind) for kind in set(fit.test_y)))


@check("caption.tested", "caption.tested-lucky", "caption.overfitted")
def both_costs_are_right(run, said):
    fit, theta = run.problem, run.theta[-1]
    assert said["count"] == len(fit.test_y)
    assert is_cost(said["train"], fit.fit_cost(theta), run) and is_cost(said["test"], fit.test_cost(theta), run)
    assert said.key != "caption.overfitted" or said["test"] > 1.9 * said["train"]
    assert said.key != "caption.tested-lucky" or said["test"] < said["train"]


@check("caption.overfits", "caption.stop-early")
def test_cost_was_lowest_then(run, said):
    fit, best, now = run.problem, run.row(said["step"]), run.row(said.moments[0].step)
    test = fit.test_cost(run.theta)
    assert is_near(test[best], test.min(), 1e-9) and best < now and test[now:].min() > 1.04 * test[best]
    assert fit.fit_cost(run.theta[run.row(said.moments[1].step)]) < fit.fit_cost(run.theta[best])
    if said.key == "caption.stop-early":
        assert is_near(said["best"], test[best]) and is_near(said["last"], test[-1])


@check("caption.interpolates")
def fits_anything(run, said):
    assert said["count"] == run.problem.rows == run.problem.rank and said["parameters"] == run.problem.size


@check("caption.zeros")
def zeros_are_exact(run, said):
    weights = run.theta[-1][run.problem.is_weight]
    assert run.problem.is_lasso and (said["count"], said["of"]) == ((weights == 0).sum(), len(weights))


@check("caption.shrunk", "caption.shrunk-sum")
def weights_are_smaller(run, said):
    free, order = Fit(run.table, run.keys | {"lambda": 0}, run.test_rows), 1 if said.key.endswith("sum") else 2
    assert is_near(said["held"], np.linalg.norm(run.theta[-1][free.is_weight], order)) and said["held"] < said["free"]
    assert free.rank == free.x.shape[1]
    best = free.best.reshape(free.outputs, -1)
    best = best - best.mean(axis=0) * (free.outputs > 1)
    assert is_near(said["free"], np.linalg.norm(best.ravel()[free.is_weight], order))


def answers(run, theta):
    return run.problem.predict(theta, run.problem.design(np.array([run.keys["predict"]])))[0, 0]


def is_answer(run, said, name, value):
    if run.problem.loss == "squared":
        return is_near(said.number(name), value) or abs(said.number(name) - value) < 1e-9 * abs(run.problem.y).max()
    return abs(said.number(name) - value) < 0.0101


@check("caption.predicts", "caption.predicts-class", "caption.predicts-likeliest", "caption.best-predicts")
def prediction_is_right(run, said):
    last = answers(run, run.theta[-1])
    values = answers(run, run.best) if said.key == "caption.best-predicts" else last
    if said.moments:
        assert is_answer(run, said, "value", values[last.argmax()])
        assert said.key == "caption.best-predicts" or said.moments[0].step == run.steps
    assert said.key != "caption.predicts-likeliest" or said["name"].endswith(str(last.argmax()))


@check("caption.predicts-nothing")
def has_no_answer(run, said):
    assert run.cost[-1] > run.cost[0] or run.alpha * run.curvatures[0] > 1


@check("caption.extrapolates")
def is_beyond_the_data(run, said):
    assert any(
        not x.min() <= asked <= x.max() for asked, x in zip(run.keys["predict"], run.problem.inputs.T, strict=True)
    )


# The other phrases of a worked step say how the sums are done. tests/descent/test_step.py checks the sums.
NEUTRAL += [f"step.{name}" for name in ("mean", "title*", "loop*", "vector*", "matrix*", "any_*", "design*", "update*")]
NEUTRAL += [
    f"step.{name}" for name in ("before", "after", "new_theta", "decay", "scaled*", "classes", "example", "compare")
]
NEUTRAL += [f"step.{name}" for name in ("start", "residual", "square", "*loss", "*cost", "products", "*gradient")]
NEUTRAL += [f"step.{name}" for name in ("ones", "sigmoid", "transpose", "slope", "normal", "gram", "moments")]
NEUTRAL += [f"step.{name}" for name in ("momentum", "nesterov", "adagrad", "rmsprop", "adam")]


@check("step.strength", "step.ridge_diagonal", "step.ridge_whole_diagonal", "step.ridge_at_zero", "step.held_out")
def penalty_and_test_are_as_set(run, said):
    if said.key == "step.ridge_at_zero":
        assert not run.theta[0][run.problem.is_weight].any()
    else:
        wanted = len(run.problem.test_y) if said.key == "step.held_out" else run.keys["lambda"]
        assert any(is_near(said.number(name), wanted) for name in said.values)


@check("step.sizes", "step.data", "step.batch", "step.batch_size")
def sizes_are_right(run, said):
    assert said.number("rows") == (run.batch_size if "batch" in said.key else run.problem.rows)


@check("step.rate", "step.first_of", "step.point", "step.prediction")
def step_numbers_are_right(run, said):
    assert "alpha" not in said.values or is_near(said.number("alpha"), run.alpha)
    assert "steps" not in said.values or said.number("steps") == run.steps
    assert "cost" not in said.values or is_cost(said.number("cost"), run.cost[0], run)
    assert "value" not in said.values or is_answer(run, said, "value", answers(run, run.theta[1])[0])


@check("step.falls", "step.rises", "step.just_rises", "step.batch_rises", "step.same", "step.flat", "step.agree")
def effect_is_right(run, said):
    before, after = run.cost[:2]
    if said.key == "step.falls":
        assert after < before
    elif said.key.endswith("rises"):
        assert after > before and said.key.endswith("batch_rises") == run.is_noisy
    elif said.key != "step.agree":
        assert is_near(after, before, 1e-3)
    if said.key == "step.rises":
        assert any(run.problem.cost(run.again(1, alpha=run.alpha / 4**power)[1]) < before for power in range(1, 30))


@check("step.solved", "step.invert", "step.singular", "step.minimum_norm")
def normal_equation_is_right(run, said):
    fit = run.problem
    assert (said.key in ("step.singular", "step.minimum_norm")) == (fit.rank < fit.size)
    assert "cost" not in said.values or is_cost(said.number("cost"), fit.cost(run.best), run)
    assert "rank" not in said.values or said["rank"] == fit.rank
