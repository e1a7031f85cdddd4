"""The checks of what is said about one run. Each takes a `Descent` and a phrase."""

import numpy as np

from tests.audit.descent.audit import check, is_cost, is_near

OPTIMIZERS = ("gd", "momentum", "nesterov", "adagrad", "rmsprop", "adam")


def shown(run, said):
    """The rows of the log that are on screen with a caption."""
    first, last = (run.row(moment.step) for moment in said.moments)
    return slice(first, last + 1)


def moves(run, rows):
    return np.diff(run.theta[rows], axis=0)


def turns_back(steps):
    steps = steps / abs(steps).max(axis=1, keepdims=True)
    return (steps[1:] * steps[:-1]).sum(axis=1) < 0


def slopes(run, rows):
    thetas = run.theta[rows]
    return np.array([np.linalg.norm(run.problem.gradient(each)) for each in thetas[:: len(thetas) // 100 + 1]])


def is_plain(run):
    return run.optimizer == "gd" and not run.is_noisy and not run.problem.is_lasso


def condition(run):
    if run.is_quadratic:
        return run.curvatures[0] / run.curvatures[-1]
    if run.table is None:
        hessian = [
            (run.problem.gradient(run.best + nudge) - run.problem.gradient(run.best))
            for nudge in 1e-6 * np.eye(len(run.best))
        ]
        return np.linalg.cond(hessian)
    curvatures = np.linalg.eigvalsh(run.problem.hessian(run.best))
    return curvatures[-1] / curvatures[curvatures > 1e-15 * curvatures[-1]][0]


def limit(run):
    assert run.is_quadratic and not run.is_noisy and not run.decay
    return {"gd": 2, "momentum": 3.8, "nesterov": 3.8 / 2.8}[run.optimizer] / run.curvatures[0]


@check(*(f"caption.start-{name}" for name in (*OPTIMIZERS, "batches", "proximal")))
def steps_are_made_that_way(run, said):
    kind = said.key.removeprefix("caption.start-")
    assert kind == (
        "batches" if run.is_noisy else "proximal" if run.optimizer == "gd" and not is_plain(run) else run.optimizer
    )
    assert kind != "batches" or said["count"] == run.batch_size
    # An adaptive rule blows a gradient that is only rounding up to a whole step, so those parameters are left out.
    first = abs(run.problem.gradient(run.theta[0]))
    is_real = first > 1e-9 * first.max()
    if run.steps and first.max() > 1e-12 * np.sqrt(abs(run.cost[0])):
        np.testing.assert_allclose(
            run.theta[1][is_real], run.again(1)[1][is_real], rtol=1e-4, atol=1e-7 * abs(run.theta[1]).max()
        )


@check("descent.title", "descent.title-decay")
def title_has_the_rate(run, said):
    assert is_near(said.number("alpha"), run.alpha) and said.key.endswith("decay") == bool(run.decay)


@check("caption.solve", "caption.solve-ridge", "caption.solve-collinear", "caption.solved", "caption.solved-collinear")
def is_solved(run, said):
    problem = run.problem
    assert run.optimizer == "normal-equation" and is_cost(run.cost[-1], problem.cost(run.best), run)
    assert ("collinear" in said.key) == (problem.rank < problem.size and not problem.strength)
    assert said.key.startswith("caption.solved") or ("ridge" in said.key) == bool(problem.strength)
    if said.key == "caption.solved-collinear":
        assert is_near(np.linalg.norm(run.theta[-1]), problem.distance(0 * run.theta[:1], run.best)[0])


@check("caption.descends", "caption.falls")
def falls_at_every_step(run, said):
    cost = run.cost[shown(run, said)]
    assert (np.diff(cost) <= 1e-9 * abs(run.cost[0])).all() and cost[-1] <= cost[0]
    assert said.key == "caption.falls" or (is_plain(run) and not run.decay)


@check("caption.falls-overall")
def falls_on_the_whole(run, said):
    cost = run.cost[shown(run, said)]
    assert cost[-1] <= cost[0] and cost.max() <= cost[0] + 1e-9 * abs(cost[0])


@check("caption.noisy", "caption.jitters")
def is_noisy(run, said):
    cost = run.cost[shown(run, said)]
    axes = [cost, np.log(cost)] if cost.min() > 0 else [cost]
    assert run.is_noisy and any((up - np.minimum.accumulate(up)).max() > 0.02 * np.ptp(up) for up in axes)
    assert np.median(cost[len(cost) // 2 :]) < cost[0] if said.key == "caption.noisy" else (np.diff(cost) < 0).any()


@check("caption.zigzags", "caption.zigzags-bowl")
def overshoots_ever_less(run, said):
    assert is_plain(run) and limit(run) / 2 < run.alpha < limit(run)
    assert said.key.endswith("bowl") or condition(run) > 9.9


@check("caption.swings")
def swings(run, said):
    rows = shown(run, said)
    steps = moves(run, slice(rows.start, rows.stop + 1))
    assert (steps[1:] * steps[:-1] < 0).any()
    assert (np.diff(run.cost) > 0).any() or turns_back(moves(run, slice(None))).any()


@check("caption.settles")
def swings_have_died(run, said):
    rows = shown(run, said)
    watched = run.cost[:, None] if run.keys.get("hidden") else run.theta
    assert wiggles(watched[: rows.start + 2], watched[: rows.stop], 0.01) >= 2
    assert wiggles(watched[rows], watched[: rows.stop], 0.1) < 3


def wiggles(theta, whole, share):
    """The most times that a parameter turns back by that share of its range."""
    counts = [0]
    for values, span in zip(theta.T, np.ptp(whole, axis=0), strict=True):
        rises = np.diff(values) > 0
        legs = abs(np.diff(values[np.r_[0, np.flatnonzero(rises[1:] != rises[:-1]) + 1, -1]]))
        if span > 1e-9 * np.ptp(whole, axis=0).max():
            counts.append(int((np.minimum(legs[1:], legs[:-1]) > share * span).sum()))
    return max(counts)


@check("caption.valley", "caption.plateau")
def ground_is_flat(run, said):
    rows = shown(run, said)
    steepest = slopes(run, slice(0, min(rows.start, 99) + 1)).max()
    assert is_plain(run) and slopes(run, slice(rows.start, rows.stop - 1)).max() < steepest / 10
    assert run.is_away(run.iteration[rows.start])
    assert said.key == "caption.plateau" or condition(run) > 9.9


@check("caption.slows")
def rate_has_decayed(run, said):
    rows = shown(run, said)
    assert 1 + run.decay * run.iteration[rows.start] >= 5 - 1e-9
    assert np.linalg.norm(moves(run, rows), axis=1).max() < np.linalg.norm(moves(run, slice(None)), axis=1).max() / 4


@check("caption.overshoots")
def lands_higher_each_time(run, said):
    rows = shown(run, said)
    assert (np.diff(run.cost[rows]) > -1e-9 * abs(run.cost[0])).all() and turns_back(moves(run, rows)[:5]).all()


@check("caption.unstable", "caption.climbs")
def goes_uphill(run, said):
    assert run.cost[shown(run, said)].max() > run.cost[0] - 1e-12 * abs(run.cost[0])


@check("caption.recovers")
def comes_back_down(run, said):
    cost = run.cost[shown(run, said)]
    assert run.decay and cost[-1] < cost[0] and cost[0] > run.cost[0]


@check("caption.arrives", "caption.hovers", "caption.strays", "caption.returned")
def first_arrives_then(run, said):
    at = said["first" if said.key == "caption.returned" else "count"]
    assert run.first_visit == at and said.moments[0].step >= at
    assert (run.shortfalls[run.row(at) :] > 0.00999).any()
    if said.key == "caption.hovers":  # It has been away lately, so it cannot be said to have converged.
        assert run.is_noisy and (run.shortfalls[-101:] > 0.00999).any()
    assert said.key != "caption.strays" or run.is_away(run.steps)


@check("caption.leaves", "caption.leaves-noisy")
def leaves(run, said):
    at = said["count"]
    assert run.is_there(at - 1) and run.is_away(at) and said.moments[0].step >= at
    assert said.key.endswith("noisy") == run.is_noisy


@check(*(f"caption.converged{kind}" for kind in ("", "-point", "-local", "-collinear", "-slowly")), "caption.returned")
def stays_from_then(run, said):
    at, problem = said["count"], run.problem
    assert run.shortfalls[run.row(at) :].max() < 0.01001 and run.is_away(at - 1) and said.moments[0].step >= at
    if run.table is None:
        assert said.key.endswith("local") == (problem.cost(problem.minima).min() < problem.cost(run.best) - 1e-6)
    assert not said.key.endswith("collinear") or problem.rank < problem.x.shape[1]


@check("caption.at-minimum")
def starts_there(run, said):
    assert np.allclose(run.theta[0], run.best, atol=1e-9 * (1 + abs(run.theta).max()))


@check(*(f"caption.{name}" for name in ("unfinished", "crawling", "nearly", "too-thin", "decayed", "wanders")))
def is_not_there(run, said):
    assert run.best is not None and run.is_away(run.steps)
    assert said.key != "caption.unfinished" or said["count"] == run.steps


@check("caption.crawling", "caption.nearly")
def needs_that_many_more(run, said):
    late, early = run.steps + int(1.08 * said["count"]) + 1, run.steps + int(0.92 * said["count"]) - 1
    if run.is_quadratic and is_plain(run) and not run.decay:
        before = max(run.shortfall(run.leap(early + more, run.alpha))[0] for more in (0, 1))
        assert run.shortfall(run.leap(late, run.alpha))[0] < 0.01001 and before > 0.00999
    elif late < 6000 and run.optimizer not in ("rmsprop", "adam"):  # Rounding decides where those two go late on.
        path = run.again(late)
        assert run.shortfall(path[max(early, 0) :], run.problem.best_near(path[-1])).min() < 0.01001


@check("caption.too-thin")
def no_rate_is_enough(run, said):
    for share in (0.5, 0.9, 0.9999):
        assert run.shortfall(run.leap(10**6, share * limit(run)))[0] > 0.00999


@check("caption.wanders")
def noise_is_the_cause(run, said):
    assert run.is_noisy and (np.diff(run.cost[len(run.cost) // 2 :]) > 0).any()


@check("caption.oscillates")
def keeps_swinging(run, said):
    late = run.theta[-max(len(run.theta) // 4, 4) :]
    assert wiggles(late, late, 0.01) >= 2 and run.is_away(run.steps)


@check("caption.diverged", "caption.diverged-limit", "caption.will-diverge")
def diverges(run, said):
    assert run.keys.get("alpha", "good") not in ("good", "slow")
    if said.key == "caption.diverged":
        assert run.cost[run.row(said.moments[0].step)] > run.cost[0]
    else:
        assert 0.99 * limit(run) <= said["limit"] <= limit(run) * (1 + 1e-9) < run.alpha
    if said.key == "caption.diverged-limit":
        assert is_near(said.number("growth"), run.alpha * run.curvatures[0] - 1) and said.number("growth") > 1
    if run.decay and is_plain(run) and run.is_quadratic:
        assert not run.problem.cost(run.again(run.steps + 3000)[-1]) < run.cost[0]


@check("caption.leapt")
def leaps_and_creeps_back(run, said):
    assert (np.diff(run.cost[1:10]) < 0).all() and min(run.cost[1:]) > run.cost[0]


@check("caption.rescued")
def decay_rescues_it(run, said):
    assert run.decay and run.cost[-1] > run.cost[0] and said["count"] > run.steps
    if run.is_quadratic and run.optimizer in OPTIMIZERS[:3]:  # Any other wild run depends on its rounding.
        assert run.problem.cost(run.again(said["count"])[-1]) < run.cost[0]


@check("caption.saddle")
def is_at_a_saddle(run, said):
    end, problem = run.theta[-1], run.problem
    assert np.linalg.norm(problem.gradient(end)) <= 0.05 * np.linalg.norm(problem.gradient(run.theta[0]))
    assert problem.cost(end + np.random.default_rng(0).normal(0, 0.3, (200, len(end)))).min() < run.cost[-1] - 0.01


@check("caption.unbounded")
def has_no_minimum(run, said):
    assert len(run.problem.minima) == 0 and run.cost[-1] < run.cost[0]


@check("caption.undefined")
def next_step_has_no_value(run, said):
    theta = run.again(run.steps + 1)[-1]
    assert not (np.isfinite(run.problem.cost(theta)) and np.isfinite(run.problem.gradient(theta)).all())


@check("caption.separable", "caption.separable-partly", "caption.separable-later")
def classes_can_be_split(run, said):
    problem = run.problem
    probabilities = problem.predict(problem.newton, problem.x)
    assert not problem.strength and np.minimum(probabilities, 1 - probabilities).min() < 1e-9
    assert said.key.endswith("partly") == (problem.accuracy(problem.newton, problem.x, problem.y) < 1)
    assert (said.key == "caption.separable") == (problem.accuracy(run.theta[-1], problem.x, problem.y) == 1)


@check("caption.levels-off")
def most_of_the_fall_is_done(run, said):
    rows = shown(run, said)
    assert (run.cost[0] - run.cost[rows]).min() > 0.899 * (run.cost[0] - run.cost[-1]) > 0
    assert 2 * run.iteration[rows.start] < run.steps


@check("caption.tested-log")
def tells_the_last_test_cost(run, said):
    assert (said["train"], said["test"]) == (run.cost[-1], run.test_cost)


@check("caption.ended", "caption.ended-log")
def tells_the_costs(run, said):
    assert said["step"] == run.steps
    assert is_cost(said["first"], run.cost[0], run) and is_cost(said["last"], run.cost[-1], run)


@check("caption.diverged-log")
def ends_higher(run, said):
    assert run.cost[-1] > run.cost[0]


ENDINGS = {
    "diverges": lambda run: run.cost[-1] > run.cost[0] or run.table is None or run.alpha > limit(run),
    "overfits": lambda run: run.problem.test_cost(run.theta[-1]) > 1.19 * run.problem.fit_cost(run.theta[-1]),
    "solved": lambda run: run.optimizer == "normal-equation",
    "converges": lambda run: run.is_there(run.steps) or np.allclose(run.theta[0], run.best),
    "zigzags": lambda run: wiggles(run.theta, run.theta, 0.01) >= 2 or run.alpha > limit(run) / 2,
    "oscillates": lambda run: wiggles(run.theta[len(run.theta) // 2 :], run.theta[len(run.theta) // 2 :], 0.01) >= 2,
    "noisy": lambda run: run.is_noisy,
    "saddle": lambda run: run.table is None,
    "unbounded": lambda run: run.best is None if run.table is None else run.problem.loss != "squared",
    "unknown": lambda run: not run.is_quadratic,
    "unfinished": lambda run: run.is_away(run.steps),
}


@check(*(f"ending.{name}" for name in ENDINGS))
def one_word_for_it_is_fair(run, said):
    """An explorer's badge."""
    assert ENDINGS[said.key.removeprefix("ending.")](run)


@check("ending.limit")
def marks_the_limit(run, said):
    assert is_near(said["value"], limit(run))
