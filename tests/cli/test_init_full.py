"""`gdviz init --full`, on synthetic tables that are made to teach one topic and not another."""

import csv
import json
import re
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from ruamel.yaml import YAML

import gdviz
from gdviz.draw.style.markup import plain, spans


def table(**columns):
    with Path("data.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [columns, *zip(*(np.asarray(each).tolist() for each in columns.values()), strict=True)]
        )
    return "data.csv"


def lecture_of(data, **keys):
    return gdviz.load(gdviz.init(data, full=True, **keys).path)


def comments():
    return " ".join(re.findall(r"(?m)^  # (.*)", Path("lecture.yaml").read_text(encoding="utf-8")))


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(("scene", "language"), [("descent", "pt"), ("pca", "es")])
def test_a_lecture_runs_as_it_stands_and_says_how_to_go_on(command, scene, language):
    said = command("init", "--full", "--scene", scene, "--language", language, "--set", "author=Ana: 1").stdout
    assert "gdviz export lecture.yaml --to video --set voice=true" in said
    text = Path("lecture.yaml").read_text(encoding="utf-8")
    jsonschema.validate(YAML(typ="safe").load(text), json.loads(Path("gdviz.schema.json").read_bytes()))
    lecture = gdviz.load("lecture.yaml")
    assert len(lecture.simulate()) > 12  # which also finds a cue that has no moment
    assert len(text.splitlines()) < 200
    assert (lecture.config.author, lecture.names[0], lecture.names[-1]) == ("Ana: 1", "title", "recap")
    assert {clip.settings.language for clip in lecture} == {language}
    assert not re.search(r"\b(the|and|left out)\b", text.partition("clips:")[2])


def test_a_straight_trend_teaches_no_curve_and_the_comment_says_why():
    x, other, noise = normal(3, 80)
    names = lecture_of(table(x=x, other=other, y=2 * x + noise)).names
    assert {"cost", "step", "good-rate", "large-rate", "rates"} <= set(names)
    assert not {"curve", "network", "features", "scaling", "batches", "classes"} & set(names)
    assert "A curve: left out. No polynomial that was tried clearly beats" in comments()
    assert "With 80 rows, a step on all of them is already cheap." in comments()


def test_each_topic_that_is_kept_shows_its_lesson():
    x, useful, idle, spare, noise = normal(5, 200)
    y = 4 * x + 2 * x**2 + 2.5 * useful + noise / 2
    lecture = lecture_of(table(size=50 + 5 * x, useful=useful, idle=idle, spare=spare, y=y))
    summaries = {clip.name: clip.summary() for clip in lecture}
    assert summaries["features"]["x"] == ["size", "useful"]
    with_one_column = np.var(y - np.polyval(np.polyfit(x, y, 1), x)) / 2
    assert f"ended at {with_one_column:.3g}." in lecture["features"].settings.script[0]["text"]
    assert summaries["large-rate"]["verdict"] == "diverged"
    winners = {name: summaries[name]["standing"][0] for name in ("scaling", "curve")}
    assert winners == {"scaling": "scale standard", "curve": "degree 2"}
    *milder, wild = summaries["overfitting"]["runs"]
    assert all(wild["cost"] < run["cost"] and wild["test_cost"] > run["test_cost"] for run in milder[1:])
    assert sum(weight != 0 for weight in summaries["lasso"]["theta"][1:]) == 2


def test_many_rows_teach_batches_and_not_overfitting():
    x, noise = normal(2, 6000)
    lecture = lecture_of(table(x=x, y=3 + 2 * x + noise / 4))
    small, whole = lecture["batches"].summary()["runs"]
    assert small["arrived_at"] * 8 < whole["arrived_at"] * 6000 / 2
    assert not {"overfitting", "ridge", "network"} & set(lecture.names)


def test_unrelated_columns_get_a_warning():
    findings = gdviz.init(table(a=[1, 2, 3, 4, 5, 6.5], b=[2, 7, 4, 4.5, 7, 2]), full=True).findings
    assert any("explains under 5%" in line for line in findings)


def test_a_last_column_of_two_classes_makes_a_lecture_on_logistic_regression():
    first, second, luck = normal(3, 18)
    lecture = lecture_of(table(a=first, b=first + second, result=np.where(first + luck > 0, "pass", "fail")))
    assert (lecture.config.lecture, lecture["good-rate"].summary()["y"]) == ("Logistic regression", "result")
    assert "cost" not in lecture.names


def test_the_column_to_predict_can_be_chosen(command):
    a, b, c = normal(3, 15)
    command("init", table(a=a, b=a + b / 3, c=c, d=c + b / 9), "--full", "--set", "y=B", "--set", "theme=dark")
    clip = gdviz.load("lecture.yaml")["good-rate"]
    assert (clip.summary()["x"], clip.summary()["y"], clip.settings.theme) == (["a"], "b", "dark")
    assert "no column 'e'" in command("init", "data.csv", "--set", "y=e", "-o", "other", status=2).stderr


@pytest.mark.parametrize("names", [("$a$ #1: {cost}", "**it's** R$"), (r"\theta", "null"), ("a\nb", "- [x], 'y'")])
def test_a_columns_name_stays_text_on_the_title_card(names):
    x, noise = normal(2, 12)
    lecture = lecture_of(table(**dict(zip(names, (x, x + noise / 3), strict=True))), header=1)
    lecture.simulate()
    question = lecture["title"].film.story.text[0]
    assert not any(span.math or span.strong for span in spans(question))
    assert all(" ".join(name.split()) in plain(question).replace("∗", "*") for name in names)


def test_a_round_cloud_has_no_best_direction():
    a, b, c = np.linalg.qr(normal(60, 3) - normal(60, 3).mean(axis=0))[0].T
    names = lecture_of(table(a=a, b=b, c=c), scene="pca").names
    assert not {"rotation", "regression", "cloud", "scaling", "outlier"} & set(names)
    assert "the cloud has no long axis" in comments()


def test_a_pca_lecture_finds_the_outlier_and_the_total_and_names_rows_only_if_asked():
    common, *own = normal(5, 30)
    marks = np.array(own) + 1.5 * common
    marks[0, 7] = 25
    columns = dict(zip("abcd", marks, strict=True))
    data = table(student=[f"Ana {number}x" for number in range(30)], **columns, total=marks.sum(axis=0) + 100)
    lecture = lecture_of(data, scene="pca")
    summary = lecture["outlier"].summary()
    assert (summary["variables"], summary["labels"]) == (list("abcd"), None)
    assert list(lecture["projection"].summary()["supplementary"]["columns"]) == ["total"]
    assert "--set label=COLUMN" in comments()
    assert "ranking" in lecture_of(data, scene="pca", label="student", output="named").names


def test_a_wide_table_is_not_listed_column_by_column():
    values = normal(200, 15) + normal(15)
    lecture = lecture_of(table(**{f"gene {number}": row for number, row in enumerate(values)}), scene="pca")
    assert len(lecture["scree"].summary()["variables"]) == 200
    assert "gene 17" not in Path("lecture.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(("option", "listed"), [("--language", "en, es, pt"), ("--scene", "descent, pca")])
def test_an_unknown_choice_lists_those_there_are(command, option, listed):
    assert listed in command("init", option, "xx", status=2).stderr


def test_a_category_is_the_further_feature_where_no_measurement_helps(tmp_path):
    rows = [f"{'ab'[row % 2]},{row / 3},{row / 3 + 6 * (row % 2) + row * 7 % 5 / 5}" for row in range(40)]
    (tmp_path / "gas.csv").write_text("\n".join(["wall,cold,gas", *rows]))
    gdviz.init(tmp_path / "gas.csv", output=tmp_path / "lecture.yaml", full=True, y="gas")
    assert "x: [cold, wall]" in (tmp_path / "lecture.yaml").read_text()


def test_the_cards_follow_the_notation_and_the_model():
    a, b, noise = normal(3, 12)
    data, notation = table(a=a, b=b, y=a + b + noise), {"theta_0": "b", "theta_1": "w", "alpha": r"\eta", "J": "L"}
    lecture = lecture_of(data, notation=notation)
    assert "$h(x) = b + w x$" in lecture["cost-card"].settings.text
    assert r"(b, w) := (b, w) - \eta \nabla L" in lecture["step-card"].settings.text
    assert not re.search(r"\\theta|\\alpha", Path("lecture.yaml").read_text(encoding="utf-8"))
    lecture = lecture_of(data, x=["a", "b"], y="y", scale="none", output="raw")
    assert not re.search("a line|standardised", lecture["cost-card"].settings.text)
    assert "scaling-card" not in lecture.names


def test_a_looser_pair_shows_that_pca_is_not_regression():
    common, *own = normal(6, 200)
    columns = {name: common + own[place] / 3 for place, name in enumerate("abde")}
    lecture = lecture_of(table(**columns, c=common + own[4]), scene="pca")
    assert "c" in lecture["regression"].settings.variables


def test_a_few_values_of_x_fix_no_wild_curve_to_show():
    x = np.repeat([3.0, 5, 10, 15, 20, 25], 7)
    assert "overfitting" not in lecture_of(table(x=x, y=x + 3 * normal(42))).names


def test_a_patchy_column_is_left_out_of_a_pca_rather_than_its_rows():
    common, *own = normal(5, 40)
    columns = dict(zip("abc", np.array(own[:3]) + common, strict=True))
    patchy = [None] * 16 + own[3][16:].tolist()
    summary = lecture_of(table(**columns, vitamin=patchy), scene="pca")["scree"].summary()
    assert (summary["variables"], summary["rows"]) == (list("abc"), 40)
    assert "would cost many rows: [vitamin]" in Path("lecture.yaml").read_text(encoding="utf-8")


def test_a_pca_lecture_has_the_authors_symbols_and_asks_before_it_answers():
    lecture = lecture_of("iris", scene="pca", notation={"phi": "a", "Sigma": "S"})
    assert "$S a = \\lambda a$" in Path("lecture.yaml").read_text(encoding="utf-8")
    captions = [caption["text"] for caption in lecture["projection"].film.describe()["captions"]]
    (asked,) = [place for place, text in enumerate(captions) if text.startswith("What name")]
    assert captions[asked + 1].startswith("PC1 is")


def test_the_code_of_a_site_is_a_group_and_many_groups_stay_out_of_the_geometry():
    common, *own = normal(4, 42)
    columns = dict(zip("abc", np.array(own) + common, strict=True))
    lecture = lecture_of(table(**columns, site=np.repeat(range(1, 8), 6), rating=[1, 3, 2] * 14), scene="pca")
    assert lecture["scree"].summary()["variables"] == [*"abc", "rating"]
    assert (lecture["projection"].settings.group, lecture["steps"].settings.group) == ("site", False)


def test_the_cost_is_shown_in_the_data_s_own_units():
    x, noise = normal(2, 80)
    lecture = lecture_of(table(x=100 + 10 * x, y=2 * x + noise))
    assert (lecture["cost"].settings.scale, lecture["step"].settings.scale) == ("none", "standard")


def test_measurements_are_added_to_a_date():
    other, noise = normal(2, 80)
    days = np.arange(80)
    data = table(
        day=(np.datetime64("2024-01-01") + days.astype("timedelta64[D]")).astype(str),
        other=other,
        y=days / 20 + 2 * other + noise / 4,
    )
    assert lecture_of(data, x="day", y="y")["features"].study.model.x_names[1] == "other"


def test_overfitting_is_left_out_where_no_degree_beats_guessing():
    x, y = normal(2, 80)
    assert "overfitting" not in lecture_of(table(x=x, y=y)).names
