"""Rows with no group, supplementary rows in every view, and names that must not mislead."""

import numpy as np
import pytest
from sklearn.decomposition import PCA

import gdviz
from gdviz.draw.style.markup import plain
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.supplementary import in_biplot
from gdviz.pca.views.projection.ellipses import GroupEllipses
from gdviz.pca.wording import in_words


def table(groups):
    """Three variables that rise with the row's number."""
    values = np.arange(len(groups))[:, None] + np.random.default_rng(0).normal(size=(len(groups), 3))
    return dict(zip("abc", values.T.tolist(), strict=True)) | {"team": groups}


def clip(data="usarrests", **keys):
    return gdviz.clip(scene="pca", data=data, **keys)


def captions(of):
    return {beat.name: plain(beat.caption or "") for beat in of.film.story.timeline.beats}


def display_of(of):
    return Display(of.study, of.film.look)


def test_rows_with_no_group_come_last_and_are_no_group():
    data = table(["x"] * 8 + ["y"] * 7 + ["z"] * 4 + [None] * 6)
    ringed = clip(data, group="team", ellipses=True, language="pt")
    display = display_of(ringed)
    assert [group.name for group in display.groups] == ["x", "y", "z", "sem grupo"]
    assert " de 15 observações" in captions(ringed)["end"]
    assert GroupEllipses(display, display.scores[:, :2]).note() == "sem elipse para 1 grupo com menos de 5 observações"
    assert "by team: z. Lowest: x." in captions(clip(data, group="team", view="ranking"))["end"]


def test_a_starter_colours_by_a_column_with_a_few_gaps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = table(["x", "y"] * 10 + [""])
    rows = [data, *zip(*data.values(), strict=True)]
    (tmp_path / "t.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    gdviz.init("t.csv", scene="pca")
    assert "group: team" in (tmp_path / "lecture.yaml").read_text()


@pytest.mark.parametrize("flip", [[], [1]])
def test_a_ranking_gives_supplementary_rows_their_places(flip):
    whole, names = clip().study, ["Florida", "Ohio"]
    extra = [whole.labels.index(name) for name in names]
    fitted = np.delete(whole.values, extra, axis=0)
    standard = (whole.values - fitted.mean(axis=0)) / fitted.std(axis=0)
    weights = PCA(1).fit(np.delete(standard, extra, axis=0)).components_[0]
    scores = standard @ weights * np.sign(weights.sum()) * (-1 if flip else 1)
    first, second = (1 + np.count_nonzero(np.delete(scores, extra) > scores[row]) for row in extra)
    said = captions(clip(view="ranking", supplementary={"rows": names}, flip=flip))["end"]
    assert said == f"In the order of the 48 rows, we would put Florida in place {first} and Ohio in place {second}."


@pytest.mark.parametrize("view", ["outlier", "scaling", "rotation"])
def test_any_view_leaves_supplementary_rows_out(view):
    assert clip(view=view, supplementary={"rows": ["Alaska"]}).study.rows == 49


def test_a_far_supplementary_row_does_not_squeeze_the_others():
    data = table(["x"] * 12)
    data["a"][0] = 1000
    display = display_of(clip(data, supplementary={"rows": [1, 6]}))
    (rows,), (far, near) = in_biplot(display, np.ones(2), 1), display.study.supplementary_scores[:, :2]
    assert rows.points[0] == pytest.approx(far / np.hypot(*far) * 1.6 * np.hypot(*display.scores[:, :2].T).max())
    assert rows.points[1] == pytest.approx(near)
    assert rows.name(0) == f"row 1, off the plot at ({far[0]:.0f}, {far[1]:.0f})".replace("-", "−")
    assert rows.name(1) == "row 6"


def test_axes_say_that_they_are_not_in_the_tables_units():
    assert display_of(clip()).axes_as_fitted(0, 1) == ("Murder, in SD", "Assault, in SD")
    assert display_of(clip(standardize=False)).axes_as_fitted(0, 1) == ("Murder − mean", "Assault − mean")


def test_a_square_frame_shows_the_circle_in_place_of_the_contributions():
    square = clip(view="contributions", size="1080x1080")
    shown = {}
    for time in square.film.key_times():
        with_text = square.film.figure_at(time).findobj(lambda artist: isinstance(getattr(artist, "text", 0), str))
        shown[time] = {artist.text for artist in with_text if artist.get_visible()}
    has_table = [any(text.startswith("dashed") for text in texts) for texts in shown.values()]
    has_circle = ["PC1 (62.0%)" in texts for texts in shown.values()]
    assert has_table == [True, True, True, False, True]
    assert has_circle == [not each for each in has_table]


@pytest.mark.parametrize(("last", "word"), [("ingresos", "e"), ("Índice", "e"), ("hijos", "e"), ("hierro", "y")])
def test_spanish_and_follows_the_next_sound(last, word):
    assert in_words(clip(language="es").film.look.phrases, ["edad", last]) == f"edad {word} {last}"


@pytest.mark.parametrize("view", ["projection", "rotation", "steps", "regression", "correlation", "reconstruction"])
def test_an_opening_caption_joins_spanish_names_by_their_sound_too(view):
    table = {"índice": [1, 2, 4, 8, 9], "ingresos": [2, 1, 5, 6, 9]}
    opening = gdviz.clip("pca", table, view=view, language="es").film.script.passages[0].caption
    assert "índice e ingresos" in opening or "ingresos e índice" in opening
