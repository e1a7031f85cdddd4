"""Findings give the verdicts, the moments' names and the printout. tests/audit checks that what they say is true."""

import numpy as np
import pytest

import gdviz
from gdviz.descent.sim.target import Target
from gdviz.draw.style.markup import plain


def moments(clip):
    return {beat.name: plain(beat.caption) for beat in clip.film.story.timeline.beats if beat.caption}


@pytest.fixture
def case(shared_data):
    return lambda name: next(iter(gdviz.load(shared_data.parent / "cases" / "descent" / f"{name}.yaml")))


@pytest.mark.parametrize(
    ("name", "title", "ending"),
    [
        ("within-one-percent", "RMSprop", "Does not stay. It reached the minimum at step 189"),
        ("kink", "", "Not at the minimum after 200 steps"),
        ("decay", "", "because α has decayed"),
        ("noise-advice", "", "Standardise the features"),
        ("batch-race", "rows", "Fastest: mini-batch, there after 2716 rows"),
        ("rmsprop-race", "Optimisers", "at step 189. Next is plain descent, at step 783. But RMSprop does not stay"),
        ("two-losses", "Losses", "No winner"),
        ("two-degrees", "degrees", "No winner"),
        ("overfit", "degrees", "only unseen rows can rank models"),
        ("two-starts", "start", "Trapped: from 2, in a local minimum"),
    ],
)
def test_the_cases_end_on_the_right_lesson(case, name, title, ending):
    clip = case(name)
    assert title in plain(clip.film.story.title) and ending in moments(clip)["end"]


@pytest.mark.parametrize("offset", [0, 1000, 1e6])
def test_an_offset_cannot_buy_the_verdict(offset):
    x = np.arange(1.0, 11)
    y = offset - x / 20 + np.sin(3 * x) / 50
    summary = gdviz.clip("descent", x=x, y=y).summary()
    assert summary["verdict"] == "converged"
    assert summary["coefficients"][1] == pytest.approx(np.polyfit(x, y, 1)[0], rel=0.01)


def test_a_flat_best_fit_is_measured_against_the_range_of_y():
    summary = gdviz.clip("descent", x=[1, 2, 3, 4], y=[5, 7, 7, 5]).summary()
    assert summary["verdict"] == "converged" and summary["coefficients"] == pytest.approx([6, 0], abs=0.02)


def test_many_rows_and_steps_give_the_same_gaps_as_few(monkeypatch):
    run = gdviz.clip("descent", "houses", x=["size", "age"], scale="minmax", iterations=3000).study
    target, theta = run.diagnosis.target, run.log.theta[200:]
    exact = target.gap(theta)
    monkeypatch.setattr("gdviz.descent.sim.target._PREDICTIONS_AT_ONCE", 2000)
    assert Target(run.objective, target.point, target.cost).gap(theta) == pytest.approx(exact, rel=0.02, abs=1e-12)


@pytest.mark.parametrize("keys", [{"batch_size": 10, "alpha": 0.05}, {"optimizer": "rmsprop", "alpha": 1}])
def test_an_arrival_does_not_depend_on_the_length_of_the_run(keys):
    runs = [gdviz.clip("descent", "houses", scale="standard", iterations=n, **keys).summary() for n in (300, 2000)]
    assert runs[0]["arrived_at"] == runs[1]["arrived_at"] < 300 and runs[1]["left_at"] > runs[1]["arrived_at"]


def test_momentum_that_swings_through_the_minimum_has_not_arrived():
    summary = gdviz.clip("descent", function="x^2", start=[1], optimizer="momentum", alpha=0.05).summary()
    assert summary["arrived_at"] == summary["converged_at"] > 50 and summary["left_at"] is None


@pytest.mark.parametrize("optimizer", ["adam", "adagrad", "rmsprop"])
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e9, 1e-9), (1e-9, 1e9), (1e12, 1), (1, 1e-12)])
def test_good_and_slow_never_diverge(optimizer, x_unit, y_unit):
    x = np.arange(1.0, 9)
    for clip in gdviz.clips(
        "descent", x=x * x_unit, y=np.sin(x) * y_unit, optimizer=optimizer, alpha=["good", "slow"], iterations=50
    ):
        assert clip.study.diagnosis.verdict != "diverged"


def test_a_run_that_its_decay_will_rescue_has_not_diverged():
    keys = {"scale": "standard", "alpha": 3, "iterations": 20}
    assert gdviz.clip("descent", "houses", decay=0.01, **keys).summary()["verdict"] == "unfinished"
    assert gdviz.clip("descent", "houses", decay=1e-6, **keys).summary()["verdict"] == "diverged"


@pytest.mark.parametrize("seed", range(6))
def test_the_default_rate_of_a_logistic_regression_does_not_leap_past_the_optimum(seed):
    random = np.random.default_rng(seed)
    x = random.normal(size=60)
    clip = gdviz.clip("descent", x=x, y=(3 * x + random.logistic(size=60) > 0) * 1, loss="logistic", scale="standard")
    assert np.abs(clip.log.theta[:, 1]).max() < 1.03 * abs(clip.study.diagnosis.minimum[1])


def test_the_default_rate_of_a_logistic_regression_leaves_steps_to_watch():
    clip = gdviz.clip("descent", "exams", x=["hours", "attendance"], loss="logistic", scale="standard")
    assert np.linalg.norm(clip.log.theta[1]) < np.linalg.norm(clip.study.diagnosis.minimum) / 2


def test_a_minimum_that_was_not_found_is_not_said_to_be_absent():
    clip = gdviz.clip("descent", function="10*abs(y - x^2) + (1 - x)^2", start=[-1, 2], alpha=0.002)
    assert clip.summary()["behaviour"] != "unbounded" and "No minimum" not in moments(clip)["end"]


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ({"alpha": 0.03}, "start diverges end"),
        ({"alpha": 0.02}, "start zigzags crawls end"),
        ({"scale": "standard", "predict": [9]}, "start descends arrives end predict"),
        ({"scale": "standard", "alpha": 0.1, "decay": 1}, "start descends slows end"),
        ({"scale": "standard", "batch_size": 10, "alpha": 0.05}, "start descends arrives leaves end"),
        ({"optimizer": "normal-equation", "scale": "standard", "lambda": 50, "test": 0.3}, "start end penalty test"),
    ],
)
def test_moments_are_named_after_what_happens(keys, names):
    assert [name for name in moments(gdviz.clip("descent", "houses", **keys)) if name != "returns"] == names.split()


def test_the_printout_and_the_json_have_the_captions_findings():
    clip = gdviz.clip("descent", "houses", alpha=0.02)
    *_, ending, advice = clip.summary()["findings"]
    assert (ending["name"], advice["name"]) == ("crawling", "try-scaling")
    assert moments(clip)["end"] == f"{ending['text']} {advice['text']}"
    assert ending["text"] in clip.study.report() and advice["text"] in clip.study.report()


def test_no_caption_gives_a_hidden_optimum_away():
    film = gdviz.clip("descent", "houses", scale="standard", hide=["optimum"]).film
    assert not [cue for cue in film.describe()["captions"] if "best fit" in cue["text"]]


@pytest.mark.parametrize(
    ("keys", "ranked_by", "title", "names"),
    [
        ({"alpha": [0.01, 0.1]}, "steps", "Which learning rate wins?", ["α = 0.01", "α = 0.1"]),
        ({"batch_size": [10, 100], "alpha": 0.1}, "rows", "How many rows per step?", ["batch of 10", "all rows"]),
        ({"degree": [1, 3]}, None, "Polynomials of different degrees", ["degree 1", "degree 3"]),
        ({"degree": [1, 3], "test": 0.3}, "test_cost", "Polynomials of different degrees", ["degree 1", "degree 3"]),
        ({"lambda": [1, 100]}, None, "What a penalty does", ["λ = 1", "λ = 100"]),
        ({"runs": [{"momentum": 0.5}, {"optimizer": "momentum"}]}, "steps", "Optimisers compared", None),
    ],
)
def test_a_race_is_about_what_differs(keys, ranked_by, title, names):
    clip = gdviz.clip("race", "houses", scale="standard", **keys)
    story = clip.film.story
    assert (clip.summary()["ranked_by"], plain(story.title)) == (ranked_by, title)
    (runs,) = (things for things in story.things if things.kind == "run")
    assert list(runs.names) == (names or ["plain descent", "momentum"])


def test_where_batches_differ_the_runs_see_equally_many_rows():
    runs = gdviz.clip("race", "houses", scale="standard", batch_size=[10, 100], alpha=0.1).summary()["runs"]
    assert runs[0]["rows_seen"] == runs[1]["rows_seen"]


def test_a_race_with_its_optimum_hidden_keeps_talking_and_names_no_winner():
    film = gdviz.clip("race", "houses", scale="standard", alpha=[0.1, 0.3], hide=["optimum"]).film
    captions = film.describe()["captions"]
    assert [cue["text"].partition(".")[0] for cue in captions] == ["2 runs, one clock", "The clock stops"]
    assert captions[0]["end"] == captions[1]["start"]


def test_a_network_that_misses_its_own_rows_is_not_called_overfitted():
    for seed in range(8):
        summary = gdviz.clip("descent", "sine", hidden=[4], test=0.8, alpha=0.01, iterations=20, seed=seed).summary()
        assert not {"overfits", "overfitted", "stop-early"} & {finding["name"] for finding in summary["findings"]}


def noisy_line(**keys):
    x = np.linspace(0, 1, 200)
    return gdviz.clip("descent", x=x, y=3 + 2 * x + np.sin(90 * x), scale="standard", **keys)


def test_only_noise_that_can_be_seen_is_called_noise():
    smooth, rough = noisy_line(batch_size=50, alpha=0.05), noisy_line(batch_size=1, alpha=0.3, iterations=100)
    assert smooth.study.findings.course[0].name != "noisy" and rough.study.findings.course[0].name == "noisy"


def test_a_run_that_hovers_has_not_converged():
    runs = [
        noisy_line(batch_size=size, alpha=0.1, iterations=steps).study
        for size in (20, 50, 100)
        for steps in range(150, 160)
    ]
    outcomes = {(run.diagnosis.verdict, run.findings.ending.name) for run in runs}
    assert ("unfinished", "hovers") in outcomes and ("converged", "hovers") not in outcomes


@pytest.mark.parametrize(("rate", "is_explained"), [("good", True), (1e-9, False)])
def test_scaling_gets_the_credit_only_if_no_rate_would_do(rate, is_explained):
    x = np.linspace(-1, 1, 20) * 2 if rate != "good" else np.linspace(5, 9, 20)
    runs = [{"scale": "none", "alpha": rate}, {"scale": "standard"}]
    race = gdviz.clip("race", {"x": x, "y": 1 + x + np.sin(9 * x)}, runs=runs)
    assert ("rounder" in moments(race)["end"]) == is_explained


def test_a_worked_step_gets_no_verdict():
    clip = gdviz.clip("step", "houses")
    report = clip.study.report()
    assert "a worked step" in report and "finding" not in report and not clip.summary()["findings"]


def test_a_run_that_arrives_first_and_settles_second_is_no_clear_winner():
    outcomes = set()
    for rate in np.geomspace(0.2, 0.9, 12):
        runs = [{"optimizer": "adam", "alpha": 2}, {"optimizer": "gd", "alpha": float(rate)}]
        race = gdviz.clip("race", function="x^2 + y^2 / 20", start=[3, 4], iterations=300, runs=runs).study
        first, second = (race.runs[index].diagnosis for index in race.standing)
        said = [
            (finding.name, finding.numbers) for finding in race.findings.ending if finding.name not in ("wins", "tie")
        ]
        steps = {"first": first.arrived_at, "count": first.converged_at, "rival": second.converged_at}
        is_later = first.converged_at > (second.converged_at or 300)
        assert said == [("no-clear-winner", steps)] * is_later
        outcomes.add(is_later)
    assert outcomes == {True, False}


def test_the_rate_that_would_go_downhill_never_climbs():
    keys = {"x": "hours", "y": "result", "loss": "logistic", "scale": "standard"}
    advice = gdviz.clip("descent", "exams", alpha=3000, **keys).study.findings.advice
    cost = gdviz.clip("descent", "exams", alpha=advice.numbers["alpha"], **keys).log.cost
    assert advice.name == "try-safe" and np.diff(cost).max() < 1e-9


@pytest.mark.parametrize(("x", "word"), [(["hours", "attendance"], "leapt"), ("hours", "diverged")])
def test_a_cost_that_falls_after_one_leap_is_not_said_to_diverge(x, word):
    study = gdviz.clip(
        "descent", "exams", x=x, y="result", loss="logistic", scale="standard", alpha=1000, iterations=8
    ).study
    assert (np.diff(study.log.cost[1:]) < 0).all() == (word == "leapt")
    assert study.findings.ending.name == word
