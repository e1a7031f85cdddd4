import json

import numpy as np
import pytest

import gdviz
from gdviz.cards.scene import CardSettings
from gdviz.config.source import table_of
from gdviz.config.study import Inputs, study
from gdviz.core.errors import InputError
from gdviz.descent.settings import DescentSettings, RaceSettings, StepSettings
from gdviz.descent.study.sweep import sweep_of

LINE = "size,price\n1,3\n2,5\n3,7\n4,9\n"
PLOTS = "frontage,depth,price\n1,2,5\n2,2,9\n3,1,7\n2,4,17\n"


def run(text=None, **keys):
    if text is None:
        return study(DescentSettings(scene="descent", **keys), Inputs())
    content = text.encode() if isinstance(text, str) else text
    return study(DescentSettings(scene="descent", data="t.csv", **keys), Inputs({"t.csv": content}))


@pytest.fixture(scope="module")
def published(shared_data):
    folder = shared_data / "published"
    return json.loads((folder / "expected.json").read_text()), lambda case: (folder / case["file"]).read_bytes()


def test_ng_exercise_1(published):
    expected, read = published
    case = expected["ng_exercise_1"]
    done = run(read(case), alpha=case["alpha"], iterations=case["iterations"])
    assert done.summary()["theta"] == pytest.approx(case["theta"], abs=5e-5)
    assert done.log.cost[0] == pytest.approx(case["J_at_0_0"], abs=5e-3)
    assert done.objective.cost(np.array([-1.0, 2.0])) == pytest.approx(case["J_at_minus1_2"], abs=5e-3)
    assert done.diagnosis.verdict == "unfinished"


@pytest.mark.parametrize(
    "keys",
    [{"optimizer": "normal-equation"}, {"scale": "standard", "alpha": 0.3}, {"scale": "minmax", "iterations": 9000}],
)
def test_ng_houses(published, keys):
    expected, read = published
    case = expected["ng_houses"]
    summary = run(read(case), x=(1, 2), y=3, predict=(1650, 3), **keys).summary()
    assert summary["coefficients"] == pytest.approx(case["theta"], rel=1e-8)
    assert summary["prediction"] == pytest.approx(case["price_1650sqft_3br"], rel=1e-8)


def test_ng_logistic(published):
    expected, read = published
    case = expected["ng_exercise_2"]
    keys = {"x": (1, 2), "y": 3, "loss": "logistic", "predict": (45, 85)}
    objective = run(read(case), alpha=0.001, **keys).objective
    for theta, at in ((np.zeros(3), "0"), (np.array(case["test_theta"]), "test")):
        assert objective.cost(theta) == pytest.approx(case[f"J_at_{at}"], abs=5e-4)
        assert objective.gradient(theta) == pytest.approx(case[f"gradient_at_{at}"], abs=5e-4)
    summary = run(read(case), scale="standard", alpha=5.0, iterations=1500, **keys).summary()
    assert summary["coefficients"] == pytest.approx(case["theta"], abs=5e-4)
    assert summary["best_coefficients"] == pytest.approx(case["theta"], abs=5e-4)
    assert summary["best_cost"] == pytest.approx(case["J_min"], abs=5e-4)
    assert summary["prediction"] == pytest.approx(case["probability_45_85"], abs=case["probability_tolerance"])
    assert (summary["accuracy"], summary["verdict"]) == (case["accuracy"], "converged")


@pytest.mark.parametrize("scale", ["none", "minmax", "standard"])
@pytest.mark.parametrize("name", ["Norris", "Pontius", "Longley", "Filip", "Wampler1", "NoInt1"])
def test_nist_to_seven_digits(published, name, scale):
    expected, read = published
    case = expected["nist"]["sets"][name]
    x = tuple(f"x{j}" for j in range(1, 7)) if name == "Longley" else ("x",)
    keys = {"degree": case["degree"], "intercept": case["intercept"], "scale": scale}
    summary = run(read(case), x=x, y="y", optimizer="normal-equation", **keys).summary()
    np.testing.assert_allclose(summary["coefficients"], case["coefficients"], rtol=1e-7)
    assert (summary["iterations"], summary["verdict"], summary["alpha"]) == (1, "converged", None)


def test_the_lectures_five_rates_teach_different_things():
    rates = (0.03, 0.02, 0.01, 0.001, 0.0001)
    middle = run(data="houses", alpha=0.01, sweep={"alpha": rates})
    runs = sweep_of(middle)
    assert [each.alpha for each in runs] == list(rates)
    assert [each.diagnosis.behaviour for each in runs] == ["diverges", "zigzags", "crawls", "crawls", "crawls"]
    assert [each.summary()["verdict"] for each in runs] == ["diverged", *["unfinished"] * 4]
    assert {each.log.steps for each in runs} == {200}


def test_a_step_is_one_update():
    settings = StepSettings(scene="step", data="t.csv", start=(-40, 0.25), alpha=1e-7)
    done = study(settings, Inputs({"t.csv": b"size,price\n2104,460\n1416,232\n1534,315\n852,178\n"}))
    assert done.model.predict(done.log.theta[0], done.model.inputs).tolist() == [486, 314, 343.5, 173]
    errors = np.array([26, 82, 28.5, -5])
    expected = [-40 - 1e-7 * errors.mean(), 0.25 - 1e-7 * (errors * [2104, 1416, 1534, 852]).mean()]
    np.testing.assert_allclose(done.log.theta, [[-40, 0.25], expected], rtol=1e-12)


@pytest.mark.parametrize(
    "keys",
    [
        {"data": "houses", "alpha": 1e300},
        {"data": "houses", "alpha": 10.0, "scale": "minmax", "degree": 6, "predict": (1e300,)},
        {"data": "exams", "loss": "logistic", "alpha": 1e299, "predict": (3,)},
        {"function": "beale", "alpha": 1.0},
    ],
)
def test_divergence_is_strict_json(keys):
    done = run(**keys)
    assert json.loads(json.dumps(done.summary(), allow_nan=False))["verdict"] == "diverged"
    assert "diverged" in done.report() and "nan" not in done.report() + done.tables()[".log.csv"]


@pytest.mark.parametrize(
    ("text", "keys", "x", "y"),
    [
        (LINE, {}, ("size",), "price"),
        (LINE, {"y": " SIZE"}, ("price",), "size"),
        (LINE, {"x": (2,)}, ("price",), "size"),
        ("id,name,a,b\n1,p,3,1\n2,q,5,4\n3,r,4,4\n", {}, ("a",), "b"),
        ("ok,hours\nno,1\nyes,2\nno,3\nyes,4.5\n", {"loss": "logistic"}, ("hours",), "ok"),
        (PLOTS, {"features": {"area": "frontage * depth"}}, ("area",), "price"),
        (PLOTS, {"features": {"area": "frontage * depth"}, "x": ("depth",)}, ("depth", "area"), "price"),
        (PLOTS, {"features": {"a": "depth^2"}, "x": ("A", 1), "y": 3}, ("a", "frontage"), "price"),
        (PLOTS, {"features": {"cost": "log(price)"}, "x": (1,), "y": "cost"}, ("frontage",), "cost"),
        (None, {"data": "houses", "x": ("age",)}, ("age",), "price"),
    ],
)
def test_choice_of_columns(text, keys, x, y):
    model = run(text, alpha=0.001, **keys).model
    assert (model.x_names, model.y_name) == (x, y)


@pytest.mark.parametrize("predict", [(12,), {"area": 12}, {"Frontage": 3, "depth": 4}])
def test_prediction_through_a_feature(predict):
    done = run(PLOTS, features={"area": "frontage * depth"}, scale="standard", predict=predict, iterations=200)
    assert (done.prediction.value, done.prediction.best) == pytest.approx((25, 25))


def test_only_rows_that_lack_a_used_value_are_dropped():
    done = run("a,b,c\n1,3,\n2,,1\n3,7,1\nNA,1,1\n4,9,1\n", x=("a",), y="b", optimizer="normal-equation")
    summary = done.summary()
    assert (summary["rows"], summary["rows_dropped"]) == (3, 2) and "2 of 5" in done.notes[-1]
    assert summary["coefficients"] == pytest.approx([1, 2])


def test_collinear_features_are_noted_and_descent_agrees():
    done = run(LINE, x=("size",), features={"twice": "2 * size"}, iterations=5000)
    assert "minimum norm" in done.notes[-1]
    for key in ("coefficients", "best_coefficients"):
        assert done.summary()[key] == pytest.approx([1, 0.4, 0.8])


def test_text_classes_ignore_case_and_separable_data_is_explained():
    done = run("x,y\n1,No\n2,no\n3,YES\n4,Yes\n5,\n", loss="logistic")
    summary = done.summary()
    assert (done.model.classes, done.model.y.tolist()) == (("No", "YES"), [0, 0, 1, 1])
    assert (summary["behaviour"], summary["accuracy"], summary["best_coefficients"]) == ("separable", 1, None)


@pytest.mark.parametrize(
    ("text", "keys", "key", "words"),
    [
        (PLOTS, {}, "x", "frontage, depth, price"),
        (LINE, {"x": ("size",), "y": "size"}, "x", "both"),
        (LINE, {"start": (1, 2, 3)}, "start", "needs 2 values"),
        (LINE, {"predict": (1, 2)}, "predict", "size"),
        (PLOTS, {"features": {"area": "frontage * depth"}, "predict": {"depth": 1}}, "predict", "frontage"),
        (LINE, {"features": {"l": "log(size - 1)"}}, "features", "size = 1"),
        (LINE, {"features": {"Size": "size^2"}}, "features", "already"),
        (LINE, {"loss": "logistic"}, "y", "two classes"),
        ("x,y\n1,no\n2,yes\n", {"x": ("x",), "y": "y"}, "y", "loss: logistic"),
        ("x,y\n1,\n,2\n", {"x": ("x",), "y": "y"}, "data", "No row"),
    ],
)
def test_mistakes_name_their_key(text, keys, key, words):
    with pytest.raises(InputError, match=words) as caught:
        run(text, **keys)
    assert caught.value.key == key


def test_a_sweep_parses_its_file_once():
    inputs = Inputs({"t.csv": LINE.encode()})
    first, second = (table_of(DescentSettings(scene="descent", data="t.csv", alpha=a), inputs) for a in (0.1, 0.2))
    assert first is second


def race(*runs):
    settings = tuple(DescentSettings(scene="descent", data="houses", **keys) for keys in runs)
    return study(RaceSettings(scene="race", data="houses", runs=settings), Inputs())


def test_a_race_holds_its_runs_and_ranks_them():
    done = race({"alpha": 0.03}, {"alpha": 0.001}, {"alpha": 0.02, "label": "bold"}, {"optimizer": "normal-equation"})
    assert done.standing == (3, 2, 1, 0)
    assert done.summary()["runs"][2] == run(data="houses", alpha=0.02).numbers() | {"name": "bold"}
    assert list(done.tables()) == [f".{number}.log.csv" for number in (1, 2, 3, 4)]
    assert "2. bold: unfinished" in done.report()


def test_runs_of_a_race_share_the_clock_unless_told_otherwise():
    done = race({"alpha": "good"}, {"alpha": "slow"}, {"alpha": 0.001}, {"alpha": 0.001, "iterations": 7})
    good, slow, fixed, short = done.runs
    assert good.log.steps == slow.log.steps == fixed.log.steps > 200 and short.log.steps == 7
    assert (good.diagnosis.verdict, slow.diagnosis.verdict) == ("converged", "unfinished")


def test_a_card_has_no_numbers():
    card = study(CardSettings(scene="card", name="title"), Inputs())
    assert (card.summary(), card.tables()) == ({"name": "title", "scene": "card"}, {})


@pytest.mark.parametrize(
    "keys, advice",
    [
        ({"loss": "logistic"}, "To predict a quantity, remove `loss`"),
        ({"features": {"square": "Weight (kg)^2"}}, "in backticks: `Weight \\(kg\\)`"),
    ],
)
def test_the_advice_for_a_slip_is_one_that_works(keys, advice):
    data = {"Weight (kg)": list(range(40)), "Heart": list(range(40))}
    with pytest.raises(gdviz.InputError, match=advice):
        gdviz.clip("descent", data=data, x=1, y=2, **keys).summary()


def test_the_printout_names_levels_and_powers_clearly():
    rows = [
        (time, wall, 1 + 2 * time + 3 * time**2 - 4 * (wall == "sim")) for time in range(4) for wall in ("não", "sim")
    ]
    text = "Tempo (ms),Isolamento,y\n" + "\n".join(",".join(map(str, row)) for row in rows)
    report = run(text, x=("Tempo (ms)", "Isolamento"), y="y", degree=2, optimizer="normal-equation").report()
    assert "y from Tempo (ms), Isolamento; 8 rows" in report
    assert "y = 1 + 2 Tempo (ms) + 3 (Tempo (ms))^2 - 4 [Isolamento = sim]" in report


def test_features_that_share_only_their_name_make_different_models():
    runs = [{"features": {"z": formula}} for formula in ("size^2", "log(size)")]
    race = gdviz.clip("race", "houses", scale="standard", runs=runs).study
    assert race.findings.ranked_by is None


def test_a_log_that_skips_steps_still_tells_the_exact_arrival(monkeypatch):
    keys = {"alpha": 0.0005, "iterations": 100_000, "data": "houses"}
    whole = run(**keys)
    monkeypatch.setattr("gdviz.core.limits.LOG_VALUES", 1000)
    thinned = run(**keys)
    assert whole.diagnosis.converged_at not in thinned.log.iteration
    assert thinned.diagnosis.converged_at == thinned.diagnosis.arrived_at == whole.diagnosis.converged_at
