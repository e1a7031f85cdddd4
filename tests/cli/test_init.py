import json
from pathlib import Path

import jsonschema
import numpy as np
import pytest
from ruamel.yaml import YAML

import gdviz


def summaries(config="lecture.yaml"):
    return [clip.summary() for clip in gdviz.load(config)]


def table(header, *columns, path="data.csv"):
    rows = (",".join(map(str, row)) for row in zip(*columns, strict=True))
    Path(path).write_text("\n".join([header, *rows]).lstrip() + "\n", encoding="utf-8")
    return path


def test_the_starter_has_the_five_rates_and_a_run_that_arrives(command):
    command("init")
    clips = summaries()
    assert [clip["alpha"] for clip in clips[:5]] == [0.03, 0.02, 0.01, 0.001, 0.0001]
    assert [clip["verdict"] for clip in clips] == ["diverged", *["unfinished"] * 4, "converged"]


@pytest.mark.parametrize("arguments", [[], ["--scene", "pca"], ["exams"], ["wine"], ["penguins", "--scene", "pca"]])
def test_a_starter_renders_and_meets_the_schema_that_it_links(command, arguments):
    command("init", *arguments, "-o", "week 1/talk.yaml")
    config = Path("week 1/talk.yaml")
    text = config.read_text(encoding="utf-8")
    schema = json.loads((config.parent / text.splitlines()[0].partition("$schema=")[2]).read_bytes())
    assert schema == json.loads(command("schema").stdout)
    jsonschema.validate(YAML(typ="safe").load(text), schema)
    assert gdviz.load(config, ["size=320x180"])[-1].frame().shape == (180, 320, 4)


def test_nothing_is_overwritten(command):
    for name in ("lecture.yaml", "gdviz.schema.json"):
        Path(name).write_text("mine")
    assert "exists" in command("init", status=2).stderr
    command("init", "-o", "other.yaml")
    assert Path("lecture.yaml").read_text() == Path("gdviz.schema.json").read_text() == "mine"


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (1e9, 1e-7), (1e-8, 1e12)])
def test_columns_and_rates_suit_the_data_at_any_scale(command, x_unit, y_unit):
    noise, x, error = np.random.default_rng(0).normal(size=(3, 30))
    x, y = (50 + x) * x_unit, (7 + 2 * x + error / 2) * y_unit
    data = table("id,area,noise,constant,price", range(1, 31), x, noise, [4] * 30, y)
    said = command("init", data, "-o", "configs/fit.yaml").stdout
    assert "30 rows" in said
    assert "x = area; y = price" in said
    clips = summaries("configs/fit.yaml")
    assert [clip["verdict"] for clip in clips] == ["converged", "unfinished", "converged", "diverged"]
    assert clips[0]["best_coefficients"] == pytest.approx(np.polyfit(x, y, 1)[::-1], rel=1e-6)


@pytest.mark.parametrize("header", ["", "null,true", "R$ #1: a,it's {alpha}", "2,1", r"a\theta,[b]", '"a\nb",área'])
def test_any_header_survives_the_trip_through_yaml(command, header):
    data = table(header, [1.5, 2.5, 4.5, 3.5], [4.0, 6.0, 10.0, 8.0], path="my data #1.csv")
    command("init", data, *(["--header", 1] if header else []))
    assert summaries()[0]["best_coefficients"] == pytest.approx([1, 2])


def test_a_pca_starter_groups_the_rows_and_keeps_names_off_the_slide(command):
    marks = np.random.default_rng(1).integers(100, size=(3, 12))
    data = table(
        "id,student,class,maths,art,music", range(1, 13), [f"Ana {c}" for c in "abcdefghijkl"], "AB" * 6, *marks
    )
    command("init", data, "--scene", "pca")
    clip = gdviz.load("lecture.yaml")[0]
    assert (clip.summary()["variables"], clip.settings.group) == (["maths", "art", "music"], "class")
    assert "Ana" not in json.dumps(clip.summary())


@pytest.mark.parametrize("classes", [(0, 1), (1, 2), ("fail", "pass")])
def test_unrelated_marks_and_a_class_give_a_classification(command, classes):
    first, second, luck = np.random.default_rng(2).normal(size=(3, 60))
    command("init", table("first,second,result", first, second, np.take(classes, first + second + luck > 0)))
    clip = gdviz.load("lecture.yaml")[0]
    assert (clip.settings.x, clip.settings.loss) == (("first", "second"), "logistic")
    assert clip.summary()["verdict"] == "converged"


def test_a_column_called_y_is_the_one_predicted(command):
    assert "x = x; y = y" in command("init", table("y,x", [4, 9, 5], [2, 5, 3])).stdout


def test_an_ambiguous_table_is_settled_by_an_option(command):
    Path("data.csv").write_text("a\tb\n1,200\t2,400\n3,100\t6,200\n2,500\t5,000\n")
    assert "--decimal" in command("init", "data.csv", status=2).stderr
    assert not Path("lecture.yaml").exists()
    command("init", "data.csv", "--decimal", ",")
    assert gdviz.load("lecture.yaml")[0].settings.decimal == ","


def test_a_table_without_two_measurements_is_refused(command):
    assert "name, mark" in command("init", table("name,mark", "abc", [5, 9, 2]), status=2).stderr


def test_files_saved_by_people_give_a_run_that_converges(command, shared_data):
    folder = shared_data / "saved-by-people"
    for index, entry in enumerate(json.loads((folder / "expected.json").read_bytes())):
        command("init", folder / entry["file"], "-o", f"{index}.yaml")
        assert gdviz.load(f"{index}.yaml")[0].summary()["verdict"] == "converged", entry["file"]


@pytest.mark.parametrize(("scene", "clips"), [("descent", 3), ("pca", 4)])
def test_the_commented_lecture_works_as_the_starter_says(command, scene, clips):
    command("init", "iris", "--scene", scene, "-o", "talk")
    keys, _, rest = Path("talk.yaml").read_text(encoding="utf-8").partition("# For a whole lecture")
    kept = [line for line in keys.splitlines() if not line.startswith(("alpha:", "view:", "name:"))]
    Path("talk.yaml").write_text("\n".join(kept + [line[2:] for line in rest.splitlines()[1:]]), encoding="utf-8")
    assert len(summaries("talk.yaml")) == clips


def test_ids_are_named_as_passed_over_and_units_reach_the_axes(command):
    Path("data.csv").write_text("id,area,rent\n,(m²),(EUR)\n1,30,510\n2,55,800\n3,41,640\n4,80,1150\n5,62,870\n")
    assert "IDs: id." in command("init", "data.csv").stdout
    texts = {getattr(artist, "text", None) for artist in gdviz.load("lecture.yaml")[0].figure().findobj()}
    assert {"area (m²)", "rent (EUR)"} <= texts


@pytest.mark.parametrize(
    ("header", "x", "y"),
    [
        ("Preço (R$),area,rooms,age", "area", "Preço (R$)"),
        ("SalePrice,area,logSalePrice,age", "area", "SalePrice"),
        ("age,x,y,z", "y", "age"),
    ],
)
def test_a_columns_name_tells_the_result_and_what_only_restates_it(command, header, x, y):
    area, noise, other, age = np.random.default_rng(3).normal(size=(4, 40))
    first = 50 + 3 * area + noise
    third = first + other / 9 if "rooms" not in header else other
    assert f"x = {x}; y = " in command("init", table(header, first, area, third, age)).stdout
    assert summaries()[0]["y"] == y


@pytest.mark.parametrize(("last", "y"), [("sex", "weight"), ("cured", "cured")])
def test_a_last_column_of_two_classes_is_predicted_unless_it_describes_the_rows(command, last, y):
    height, noise, luck = np.random.default_rng(4).normal(size=(3, 40))
    command("init", table(f"height,weight,{last}", height, height + noise, np.where(height > luck, "a", "b")))
    assert summaries()[0]["y"] == y


def test_one_measurement_predicts_a_last_column_of_two_classes(command):
    passed = ["no", "no", "yes", "no", "yes", "no", "yes", "yes"]
    command("init", table("hours,passed", [1, 2, 2.5, 3, 4, 5.5, 6, 8], passed))
    assert (summaries()[0]["x"], summaries()[0]["classes"]) == (["hours"], ["no", "yes"])
