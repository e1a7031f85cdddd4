"""Contributions, cos², supplementary rows and columns, made columns, pixels and wide tables."""

import json
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdviz
from gdviz.core.errors import GdvizError
from gdviz.draw.style.markup import plain
from gdviz.pca.handout import pca_tables

TABLE = {
    "who": ["Ann", "Bo", "bo", "Cy", "Cy", "Di", "Ed"],
    "a": [1, 2, 4, 8, 9, 3, 7],
    "b": [2, 1, 5, 6, 9, 4, 4],
    "c": [5, 3, 1, 2, 8, 8, None],
}


def pca(data=TABLE, **keys):
    return gdviz.clip(scene="pca", data=data, **keys)


@pytest.fixture(scope="module")
def published(shared_data):
    return json.loads((shared_data / "published" / "r-4.5.json").read_text())


@pytest.mark.parametrize(
    "supplementary",
    [{"rows": [40, 41], "columns": ["Rank", "Points"]}, {"rows": ["Uldal", "Casarsa"], "columns": [12, 13]}],
)
def test_every_figure_of_factominer(shared_data, published, supplementary):
    data = shared_data / "published" / "decathlon.csv"
    result = pca(data, label="athlete", group="Competition", convention="factominer", supplementary=supplementary)
    result = result.summary()
    rows, variables = result["labels"], result["variables"]
    ours = {
        "row_scores": dict(zip(rows, result["scores"], strict=True)),
        "row_contributions": dict(zip(rows, result["row_contributions"], strict=True)),
        "row_cos2": dict(zip(rows, result["row_cos2"], strict=True)),
        "variable_coordinates": dict(zip(variables, result["correlations"], strict=True)),
        "variable_contributions": dict(zip(variables, result["contributions"], strict=True)),
        "variable_cos2": dict(zip(variables, result["cos2"], strict=True)),
        "supplementary_rows": result["supplementary"]["rows"],
        "supplementary_columns": result["supplementary"]["columns"],
    }
    assert_allclose(np.square(result["sdev"]), published["eigenvalues"], atol=1e-8)
    assert (result["rows"], result["rows_dropped"]) == (39, 0)
    for key, figures in ours.items():
        assert figures.keys() == published[key].keys()
        assert_allclose([figures[name][:3] for name in published[key]], list(published[key].values()), atol=1e-8)


@pytest.mark.parametrize("data", ["usarrests", "iris"])
def test_the_rotations_of_prcomp(published, data):
    ours, theirs = pca(data, convention="prcomp").summary()["loadings"], published[f"prcomp_rotation_{data}"]
    # The signs are LAPACK's, and may differ between machines.
    assert_allclose(ours * np.sign(np.multiply(ours, theirs).sum(axis=0)), theirs, atol=1e-8)


@pytest.mark.parametrize("convention", ["princomp", "prcomp", "sklearn"])
@pytest.mark.parametrize("standardize", [True, False])
def test_a_supplementary_copy_lands_on_its_original(convention, standardize):
    table = {name: [*column[:6], column[0]] for name, column in TABLE.items()}
    keys = {"features": {"copy": "3 * a + 1"}, "supplementary": {"rows": 7, "columns": "copy"}, "flip": 2}
    result = pca(table, convention=convention, standardize=standardize, **keys).summary()
    assert result["variables"] == ["a", "b", "c"]
    assert_allclose(result["supplementary"]["rows"]["7"], result["scores"][0])
    assert_allclose(np.square(result["supplementary"]["columns"]["copy"]), result["cos2"][0])
    for key, axis, total in (
        ("contributions", 0, 100),
        ("row_contributions", 0, 100),
        ("cos2", 1, 1),
        ("row_cos2", 1, 1),
    ):
        assert_allclose(np.sum(result[key], axis=axis), total)


def test_rows_are_found_by_exact_label_first_and_keep_different_names():
    rows = pca(label="who", columns=["a", "b"], supplementary={"rows": ["bo", "ann", 4, 5]}).summary()
    assert list(rows["supplementary"]["rows"]) == ["bo", "Ann", "Cy (4)", "Cy (5)"]
    assert rows["labels"] == ["Bo", "Di", "Ed"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"supplementary": {"rows": "Ann"}}, "set `label`"),
        ({"label": "who", "supplementary": {"rows": "Anne"}}, "Did you mean"),
        ({"label": "who", "supplementary": {"rows": "Cy"}}, "names the rows 4, 5"),
        ({"label": "who", "supplementary": {"rows": ["Ann", 1]}}, "row 1 twice"),
        ({"supplementary": {"rows": 8}}, "from 1 to 7"),
        ({"supplementary": {"rows": 7}}, "lacks c"),
        ({"supplementary": {"columns": "who"}}, "make it the `group`"),
        ({"supplementary": {"columns": ["a", "b"]}}, "at least two numeric columns"),
        ({"supplementary": {"columns": "k"}, "features": {"k": "0 * a"}}, "does not vary"),
        ({"features": {"k": "log(a - 1)"}}, "no finite value where a = 1"),
        ({"features": {"A": "b"}}, "already a column"),
        ({"pixels": "1x2", "view": "reconstruction"}, "takes 2 columns, and there are 3"),
        ({"pixels": "8", "view": "reconstruction"}, "such as 8x8"),
        ({"pixels": "1x3", "view": "scree"}, "does nothing in view scree"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(GdvizError, match=message):
        pca(**keys).summary()


@pytest.mark.parametrize(
    ("columns", "variables"),
    [(None, ["a", "b", "slow"]), (["a", "c"], ["a", "c", "slow"]), (["log_c", "b"], ["log_c", "b"])],
)
def test_features_take_the_place_of_their_columns(columns, variables):
    result = pca(features={"log_c": "log(c)", "slow": "-log_c"}, columns=columns).summary()
    values = {name: np.array(TABLE[name][:6], float) for name in "abc"}
    values |= {"log_c": np.log(values["c"]), "slow": -np.log(values["c"])}
    assert (result["variables"], result["rows_dropped"]) == (variables, 1)
    expected = np.linalg.eigvalsh(np.corrcoef([values[name] for name in variables]))[::-1]
    assert_allclose(np.square(result["sdev"]), expected)


def test_digits_are_unscaled_unless_asked():
    plain_result, scaled = pca("digits").summary(), pca("digits", standardize=True).summary()
    assert (len(plain_result["variables"]), len(scaled["variables"])) == (64, 61)
    assert plain_result["proportion"][:2] == pytest.approx([0.14890594, 0.13618771])  # as in scikit-learn's manual


def test_the_printout_has_rows_and_the_handout_has_none():
    clip = pca("usarrests", supplementary={"rows": "Texas", "columns": "UrbanPop"})
    report = clip.study.report()
    assert all(word in report for word in ("PC1 contrib %", "cos2", "Texas", "Supplementary columns", "Rows (top 5"))
    tables = pca_tables(clip.study, clip.film.look)
    corners = [plain(table[0][0]) for table in tables]
    assert corners[1:] == ["Weights (loadings)", "Contributions (%)", "cos²", "Supplementary: correlations"]
    assert sum(float(row[1]) for row in tables[2][1:]) == pytest.approx(100, abs=0.02)
    assert not any(label in str(tables) for label in ("Texas", *clip.study.labels))


def test_a_wide_table_needs_no_square_of_its_variables():
    values = np.random.default_rng(0).normal(size=(8, 5000))
    study = pca({f"g{index}": column for index, column in enumerate(values.T)}, totals=False).study
    tracemalloc.start()
    report, pair = study.report(), study.subset(2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6  # the square would take 200 MB
    assert len(report) < 4000
    assert len(pair.variables) == 2
    standard = (values - values.mean(axis=0)) / values.std(axis=0)
    assert_allclose(study.pca.eigenvalues, np.linalg.eigvalsh(standard @ standard.T / 8)[:0:-1])


def test_a_name_that_ends_in_a_full_stop_gets_no_second_one():
    table = {"Temp.": [10, 40, 20, 90], "Vol.": [1.0, 1.2, 1.5, 1.1]}
    captions = pca(table, standardize=False).film.script.captions()
    assert any(plain(caption).endswith("PC2 is mostly Vol.") for caption in captions)
