"""The numbers and the pictures of the views that interpret a PCA. tests/audit checks their captions."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA

import gdviz
from gdviz.core.errors import GdvizError
from gdviz.draw.canvas.label import Label
from gdviz.draw.canvas.raster import Raster
from gdviz.draw.style.markup import plain
from gdviz.pca.drawing.display import Display
from gdviz.pca.sim import influence
from gdviz.pca.sim.components import pca
from gdviz.pca.sim.ellipses import ellipse_of
from gdviz.pca.sim.lines import best_lines, feet, mean_square
from gdviz.pca.views.outlier.removal import removal_of


def clip(data="usarrests", **keys):
    return gdviz.clip(scene="pca", data=data, **keys)


def captions(of):
    return {beat.name: plain(beat.caption or "") for beat in of.film.story.timeline.beats}


def cloud(rows, columns):
    draw = np.random.default_rng(rows).normal
    return draw(size=(rows, 1)) * draw(size=columns) + draw(size=(rows, columns))


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("shape", [(20, 4), (7, 30)])
@pytest.mark.parametrize("far", [0, 1e9])
def test_influence_is_that_of_doing_the_pca_again(shape, standardize, far):
    values = cloud(*shape)
    values[3, 1] += far

    def first(rows):
        return PCA(1).fit(rows / (rows.std(axis=0) if standardize else 1)).components_[0]

    found = influence.influence(pca(values, standardize), values)
    cosines = [abs(first(values) @ first(np.delete(values, row, axis=0))) for row in found.rows]
    assert_allclose(np.cos(np.radians(found.degrees)), cosines, atol=1e-7)
    assert sorted(found.rows) == list(range(shape[0]))


def test_a_large_table_tries_some_rows_and_says_so(monkeypatch):
    monkeypatch.setattr(influence, "_MOST_TRIED", 15)
    values = cloud(600, 3)
    values[417] = (40, -40, 25)
    said = captions(clip(values, view="outlier", standardize=False))
    assert "row 418" in said["remove"]
    assert said["end"].startswith("Of the 15 likeliest rows")


def test_a_variable_that_one_row_alone_varies_gets_no_weight_without_it():
    values = np.column_stack([cloud(12, 2), np.eye(12)[4]])
    rest = influence.without(pca(values), values, 4)
    assert rest.loadings[2, 0] == 0
    assert_allclose(rest.eigenvalues[:2], pca(np.delete(values, 4, axis=0)[:, :2]).eigenvalues)


def test_the_swing_is_drawn_at_its_true_size_for_the_highlighted_row():
    shown = clip(view="outlier", highlight=["Texas"])
    removal = removal_of(shown.study, Display(shown.study, shown.film.look).row_things)
    assert shown.study.labels[removal.row] == "Texas"
    assert abs(np.degrees(removal.turn)) == pytest.approx(removal.degrees)
    assert_allclose(removal.plane.T @ removal.plane, np.eye(2), atol=1e-9)


@pytest.mark.parametrize("slope", [2, -0.3])
def test_each_line_has_the_least_of_its_own_residuals(slope):
    x, noise = np.random.default_rng(1).normal(size=(2, 30))
    result = pca(np.column_stack([x, slope * x + noise]), standardize=False)
    for line, fixed in zip(best_lines(result), ([0], [1], []), strict=True):
        residuals = result.data - feet(result.data, line)
        assert_allclose(residuals[:, fixed], 0, atol=1e-12)
        assert (residuals**2).sum(axis=1).mean() == pytest.approx(least := mean_square(result, line))
        assert all(mean_square(result, replace(line, angle=line.angle + by)) > least for by in (-1e-3, 1e-3))


def test_an_ellipse_holds_95_percent_of_a_normal_group():
    points = np.random.default_rng(0).normal(size=(20_000, 2)) @ [[3, 1], [0, 0.5]] + 7
    ellipse = ellipse_of(points)
    within_the_drawn_rim = np.linalg.norm((points - ellipse.centre) @ np.linalg.inv(ellipse.axes), axis=1) <= 1
    assert ellipse.inside == within_the_drawn_rim.sum() == pytest.approx(19_000, abs=100)


@pytest.mark.parametrize("view", ["pictures", "reconstruction"])
def test_the_rebuilt_digits_are_those_of_scikit_learn(view):
    rasters = [artist for artist in clip("digits", view=view).figure().artists if isinstance(artist, Raster)]
    lowest = [raster for raster in rasters if raster.box.bottom == min(each.box.bottom for each in rasters)]
    data = load_digits().data
    model = PCA(0.95).fit(data)
    expected = model.inverse_transform(model.transform(data[: len(lowest)])).clip(0, 16) * 255 / 16
    assert_allclose([raster.pixels[..., 0].ravel() for raster in lowest], expected, atol=0.51)


def test_a_picture_is_drawn_upright_with_its_width_first():
    values = np.random.default_rng(0).random((9, 6))
    values[0] = [1, 1, 1, 0, 0, 1]
    shown = clip(values, view="pictures", pixels="3x2", size="640x360", highlight=["row 1"])
    rasters = [artist for artist in shown.figure().artists if isinstance(artist, Raster)]
    box = next(each.box for each in rasters if set(each.pixels.ravel()) == {0, 255})
    frame = shown.frame()
    rows = (360 - np.interp([0.25, 0.75], (0, 1), (box.top, box.bottom)) / 3).astype(int)
    columns = (np.interp([0.17, 0.5, 0.83], (0, 1), box.xlim) / 3).astype(int)
    assert frame[np.ix_(rows, columns)][..., 0].tolist() == [[255, 255, 255], [0, 0, 255]]


@pytest.mark.parametrize("view", ["projection", "correlation", "contributions"])
def test_supplementary_marks_come_after_the_axes_and_can_be_hidden(view):
    keys = {"view": view, "supplementary": {"rows": "Alaska", "columns": "Rape"}, "size": "640x360"}
    shown = clip(**keys)
    timeline, color = shown.film.story.timeline, list(bytes.fromhex(shown.film.look.theme.optimum[1:]))

    def has_marks(frame):
        return (np.abs(frame[..., :3].astype(int) - color).max(axis=2) < 25).any()

    first = next(moment["time"] for moment in shown.film.describe()["moments"])
    assert "extra-columns" in [beat.name for beat in timeline.beats]
    assert has_marks(shown.frame())
    assert not has_marks(shown.frame(first))
    assert not has_marks(clip(**keys, hide=["supplementary"]).frame())
    assert (clip(**keys, highlight=["Rape"]).frame() != shown.frame()).any() or view != "projection"


def test_a_group_of_two_has_no_ellipse():
    table = dict(zip("ab", cloud(9, 2).T, strict=True)) | {"team": list("xxxxxxxyy")}
    shown = clip(table, group="team", ellipses=True)
    assert "no ellipse for 1 group" in shown.film.story.footnote
    assert "of 7 rows" in captions(shown)["end"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"ellipses": True}, "Name the groups' column"),
        ({"ellipses": True, "data": "iris", "view": "ranking"}, "does nothing in view ranking"),
        ({"view": "pictures"}, "needs `pixels`"),
        ({"view": "outlier", "data": {"a": [1, 1, 1, 5], "b": [2, 2, 2, 9]}}, "still vary"),
    ],
)
def test_refusals(keys, message):
    with pytest.raises(GdvizError, match=message):
        clip(**keys).summary()


def contest():
    """Two times and two distances, whose weights cancel. Ada is the best, and Zoe the worst."""
    skill, noise = np.array([4, *np.linspace(1, -1, 18), -4]), np.random.default_rng(0).normal(size=(6, 20))
    events = dict(
        zip(("sprint", "mile", "jump", "throw"), np.outer([-1, -1, 1, 1], skill) + noise[:4] / 3, strict=True)
    )
    return events | {"points": skill + noise[4], "age": noise[5], "who": ["Ada", *"bcdefghijklmnopqrs", "Zoe"]}


def ranked_contest(**keys):
    """The last caption, and all the text of the last frame."""
    ranked = clip(contest(), view="ranking", label="who", columns=["sprint", "mile", "jump", "throw"], **keys)
    return captions(ranked)["end"], " ".join(plain(label.text) for label in ranked.figure().findobj(Label))


@pytest.mark.parametrize(
    ("keys", "first", "last"),
    [({}, "Zoe", "Ada"), ({"flip": [1]}, "Ada", "Zoe"), ({"supplementary": {"columns": ["age"]}}, "Zoe", "Ada")],
)
def test_a_ranking_whose_weights_cancel_has_two_ends_and_no_top(keys, first, last):
    caption, shown = ranked_contest(**keys)
    assert caption.startswith(f"At one end: {first}. At the other: {last}.")
    assert "direction is a convention" in shown


@pytest.mark.parametrize("convention", ["princomp", "prcomp", "sklearn", "factominer"])
def test_a_ranking_whose_weights_cancel_rises_with_a_supplementary_column(convention):
    caption, shown = ranked_contest(supplementary={"columns": ["age", "points"]}, convention=convention)
    *events, points, _, _ = contest().values()
    scores = PCA(1).fit_transform(np.transpose(events) / np.std(events, axis=1))[:, 0]
    assert caption.startswith("Highest: Ada. Lowest: Zoe.")
    assert f"rises with points (r = {abs(np.corrcoef(scores, points)[0, 1]):.2f})" in shown


def test_a_flip_outranks_a_supplementary_column():
    caption, shown = ranked_contest(supplementary={"columns": ["points"]}, flip=[1])
    assert caption.startswith("Highest: Ada.")
    assert "rises with" not in shown


def test_a_supplementary_column_between_two_components_gets_both_correlations():
    values = cloud(40, 4)
    table = dict(zip("abcd", values.T, strict=True))
    scores = clip(table).study.pca.scores
    table["mix"] = scores[:, :2] / scores[:, :2].std(axis=0) @ (0.6, -0.8)
    said = captions(clip(table, supplementary={"columns": ["mix"]}))["end"]
    assert said == "The variable mix is correlated with both: r = 0.60 with PC1, and r = −0.80 with PC2."


def test_a_starter_says_why_it_makes_a_column_supplementary(tmp_path):
    values, path = cloud(40, 4), tmp_path / "table.csv"
    np.savetxt(path, np.column_stack([values, values @ (1, -2, 3, 1)]), delimiter=",", header="a,b,c,d,e", comments="")
    chosen = gdviz.init(path, "pca", tmp_path / "chosen.yaml", full=True).path.read_text(encoding="utf-8")
    assert "# The column e is supplementary: the others predict it almost exactly" in chosen
    given = gdviz.init(path, "pca", tmp_path / "given.yaml", full=True, supplementary={"columns": ["a"]})
    assert "is supplementary" not in given.path.read_text(encoding="utf-8")
