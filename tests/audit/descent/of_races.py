"""The checks of what is said about a race. Each takes a `Race` and a phrase."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from gdviz.draw.style.markup import plain
from tests.audit.descent.audit import NEUTRAL, check, is_cost, is_near
from tests.audit.descent.of_models import answers, is_answer
from tests.audit.descent.of_runs import condition
from tests.audit.descent.reference import batches

# These name a run after one of its own keys.
NEUTRAL += ["race.batch", "race.all-rows", "race.degree", "race.decay", "race.from", "race.hidden", "race.intercept"]
NEUTRAL += ["race.no-*", "race.loss-*"]


@dataclass
class Race:
    runs: list
    names: list
    key: str
    """The one key in which its runs differ."""

    def named(self, said, role="run"):
        """Runs with the same settings have the same name, and any of them will do."""
        return self.runs[self.names.index(plain(said[role]))]

    @property
    def counts_rows(self):
        return len({run.batch_size for run in self.runs}) > 1

    @property
    def alive(self):
        return [run for run in self.runs if not is_lost(run)]


def is_lost(run):
    """Whether it plainly blows up, or stops early. A run that only might is left in."""
    if run.is_quadratic and run.alpha and not (run.decay or run.is_noisy):
        edge = {"gd": 2, "momentum": 3.8, "nesterov": 3.8 / 2.8}.get(run.optimizer, np.inf)
        if run.alpha * run.curvatures[0] > edge:
            return True
    return run.cost[-1] > run.cost[0] or (run.table is None and run.steps < run.keys.get("iterations", 20))


def effort(run, iteration, said):
    return run.rows_seen(iteration) if said.key.endswith("rows") else iteration


def arrival(run):
    """When a run first gets there. Momentum swings through a minimum, so for it only staying counts."""
    if run.optimizer == "normal-equation" or run.best is None:
        return None
    if run.is_noisy or run.optimizer in ("adagrad", "rmsprop", "adam"):
        return run.first_visit
    if np.array_equal(run.theta[0], run.best):
        return 0
    away = np.flatnonzero(~(run.shortfalls < 0.01))
    return None if away[-1] == len(run.theta) - 1 else int(run.iteration[away[-1] + 1])


TOPICS = {"method": "optimizer", "batch": "batch_size", "penalty": "lambda"}
TOPICS |= {key: key for key in ("alpha", "scale", "degree", "start", "loss", "x", "hidden", "momentum", "decay")}


@check(*(f"race.title-{topic}" for topic in TOPICS))
def title_is_what_differs(race, said):
    topic = said.key.removeprefix("race.title-")
    assert TOPICS[topic] == race.key


@check("race.start", "race.start-solved", "race.start-rows")
def counts_the_runs(race, said):
    assert said["count"] == len(race.runs)
    assert said.key.endswith("rows") == race.counts_rows
    assert said.key.endswith("solved") == all(run.optimizer == "normal-equation" for run in race.runs)


@check("race.blows-up")
def blows_up(race, said):
    run = race.named(said)
    assert run.cost[run.row(step_of(race, run, said))] > run.cost[0] and run.keys.get("alpha") not in (
        None,
        "good",
        "slow",
    )


def step_of(race, run, said):
    """The iteration of a run that is on screen as a caption appears. Of two events at one step, one is not shown."""
    if not said.moments:
        return run.steps
    if not race.counts_rows:
        return said.moments[0].step
    seen = np.cumsum([len(rows) for rows in islice(batches(run.problem.rows, run.batch_size, 0), run.steps)])
    return np.searchsorted(seen, said.moments[0].step, side="right")


@check(*(f"race.{name}{unit}" for name in ("arrives", "wins", "tie", "only") for unit in ("", "-rows")))
def is_first(race, said):
    run, kind = race.named(said), said.key.removeprefix("race.").removesuffix("-rows")
    assert said.key.endswith("rows") == race.counts_rows
    assert_comparable(race)
    at = arrival(run)
    assert at is not None and said["count"] == effort(run, at, said) and step_of(race, run, said) >= at
    assert said.values.get("at", at) == at
    others = [effort(each, arrival(each), said) for each in race.alive if each is not run and arrival(each) is not None]
    if kind == "only":
        assert not others
    elif kind == "tie":
        assert min(others) == said["count"]
    else:
        assert min(others, default=np.inf) > said["count"]
    if kind == "wins":
        other = race.named(said, "other")
        assert said["later"] == min(others) == effort(other, arrival(other), said)


@check("race.rounder")
def wins_by_the_shape_of_its_bowl(race, said):
    run, other = race.named(said), race.named(said, "other")
    assert (
        race.key == "scale" and is_near(said["condition"], condition(run)) and is_near(said["worse"], condition(other))
    )
    assert condition(other) > 2.99 * condition(run)
    steepest = other.curvatures[0] if other.is_quadratic else np.linalg.eigvalsh(other.problem.hessian(other.best))[-1]
    for alpha in np.linspace(0.1, 1.998, 8) / steepest:  # No stable rate gets the other run there as soon.
        theta = other.leap(arrival(run), alpha) if other.is_quadratic else other.again(arrival(run), alpha=alpha)[-1:]
        assert other.shortfall(theta)[0] > 0.01


def assert_comparable(race):
    lowest = [run.problem.cost(run.best) for run in race.alive]
    assert all(is_cost(cost, lowest[0], race.runs[0]) for cost in lowest)
    assert race.runs[0].table or np.ptp([run.best for run in race.alive], axis=0).max() < 1e-6


@check("race.leaves", "race.does-not-stay", "race.stays-later", "race.no-clear-winner")
def goes_away_again(race, said):
    run = race.named(said)
    assert (run.shortfalls[run.row(arrival(run)) :] > 0.00999).any()
    if said.key == "race.no-clear-winner":
        other = race.named(said, "other")
        assert said["first"] == arrival(run) and said["rival"] < said["count"]
        assert (other.shortfalls[other.row(said["rival"]) :] < 0.01001).all()
    if said.key in ("race.stays-later", "race.no-clear-winner"):
        assert run.is_away(said["count"] - 1) and (run.shortfalls[run.row(said["count"]) :] < 0.01001).all()
    if said.key == "race.leaves":
        assert (
            run.is_there(said["count"] - 1) and run.is_away(said["count"]) and step_of(race, run, said) >= said["count"]
        )


@check("race.solved", "race.solved-alone")
def is_beside_a_solution(race, said):
    assert race.named(said).optimizer == "normal-equation"
    arrivals = [at for run in race.alive if (at := arrival(run)) is not None]
    assert min(arrivals, default=None) == said.values.get("count")


@check(*(f"race.{name}{tie}" for name in ("nobody", "lowest", "apart") for tie in ("", "-tie")))
def has_the_lowest_cost(race, said):
    run = race.named(said)
    assert all(run.cost[-1] <= each.cost[-1] + 1e-9 * abs(each.cost[-1]) for each in race.alive)
    assert "other" not in said.values or is_near(race.named(said, "other").cost[-1], run.cost[-1], 0.002)
    assert not said.key.startswith("race.nobody") or all(arrival(each) is None for each in race.alive)
    assert not said.key.startswith("race.apart") or len(run.problem.minima) > 1


@check("race.own-minima", "race.trapped")
def minima_differ(race, said):
    if said.key == "race.own-minima":
        depths = [run.problem.cost(run.best) for run in race.alive]
        assert np.ptp([run.best for run in race.alive], axis=0).max() > 0.1 and np.ptp(depths) < 1e-6
        return
    run, other = race.named(said), race.named(said, "other")
    assert run.is_there(run.steps) and other.cost[-1] < run.problem.cost(run.best)
    assert is_near(said["cost"], run.cost[-1]) and is_near(said["lower"], min(each.cost[-1] for each in race.alive))


@check("race.unlike")
def costs_are_unlike(race, said):
    assert race.key in ("loss", "y")


@check("race.fits-best", "race.untested")
def models_differ_and_none_is_tested(race, said):
    assert race.key in ("degree", "lambda", "hidden", "x") or (race.key == "scale" and race.runs[0].problem.strength)
    assert not race.runs[0].test_rows
    if "run" in said.values:
        assert fit_cost(race.named(said)) <= min(map(fit_cost, race.alive), default=np.inf)


def fit_cost(run):
    return run.problem.fit_cost(run.theta[-1])


def held_out_cost(run):
    return run.problem.test_cost(run.theta[-1])


@check("race.test-wins", "race.test-tie", "race.overfits")
def ranks_by_test_cost(race, said):
    run = race.named(said)
    assert is_cost(said["cost"], held_out_cost(run), run)
    measure = fit_cost if said.key == "race.overfits" else held_out_cost
    assert all(measure(run) <= measure(each) or is_cost(measure(run), measure(each), run) for each in race.alive)
    assert "other" not in said.values or is_near(held_out_cost(race.named(said, "other")), said["cost"], 0.03)


@check("race.test-unfinished")
def winner_has_not_converged(race, said):
    assert race.named(said).optimizer != "normal-equation" and arrival(race.named(said)) is None


@check("race.test-close")
def lead_is_within_chance(race, said):
    def losses(run):
        rows = zip(run.problem.test_x, run.problem.test_y, strict=True)
        return np.array([run.problem.mean_loss(run.theta[-1], x[None], y[None]) for x, y in rows])

    gaps = losses(race.named(said, "other")) - losses(race.named(said))
    assert len(gaps) < 2 or 0 < gaps.mean() < 2.01 * gaps.std(ddof=1) / np.sqrt(len(gaps))


@check("race.all-diverge", "race.all-stop")
def none_survives(race, said):
    for run in race.runs:
        assert is_lost(run) or run.steps < 200
        if said.key == "race.all-diverge":
            paths = (run.again(200, alpha=run.alpha / 10**power) for power in range(1, 30, 2))
            assert any(run.problem.cost(path[-1]) < run.cost[0] for path in paths)


@check("race.predicts", "race.predicts-class")
def range_holds_the_answers(race, said):
    for name in ("low", "high"):
        assert any(is_answer(run, said, name, answers(run, run.theta[-1]).max()) for run in race.runs)


@check("race.converged", "race.rows", "race.then-left", "race.at-local", "race.at-own", "race.jumped")
def some_run_arrived(race, said):
    """The table's words do not name their run."""
    efforts = [effort(run, at, said) for run in race.runs if (at := arrival(run)) is not None]
    if said.key == "race.jumped":
        assert any(run.optimizer == "normal-equation" for run in race.runs)
    else:
        assert said["count"] in efforts if "count" in said.values else efforts


@check("race.unfinished", "race.diverged", "race.stopped", "race.test-cost")
def some_run_ended_so(race, said):
    if said.key == "race.test-cost":
        assert any(is_cost(said["cost"], held_out_cost(run), run) for run in race.runs)
    else:
        assert any(arrival(run) is None for run in race.runs)


@check("race.cut-short")
def some_run_is_shown_that_far(race, said):
    ends = [run.rows_seen(run.steps) if race.counts_rows else run.steps for run in race.runs]
    assert said["count"] in ends or any(map(is_lost, race.runs))
