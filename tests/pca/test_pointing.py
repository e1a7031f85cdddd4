"""What `highlight` and `hide` do to a PCA's pictures and words."""

import re

import numpy as np
import pytest

import gdviz
from gdviz.draw.canvas.dots import Dots
from gdviz.draw.canvas.label import Label
from gdviz.draw.style.markup import plain

DRAW_ROWS = ["projection", "rotation", "steps", "cloud", "ranking", "scaling", "reconstruction", "ascent"]


def texts(figure):
    return [plain(label.text) for label in figure.findobj(Label) if label.shows]


def in_points(artist, data):
    return artist.get_transform().transform(data) * 72 / artist.figure.dpi


@pytest.mark.parametrize("view", DRAW_ROWS)
def test_a_highlighted_row_is_drawn_ringed_and_named_throughout_even_in_a_sample(view):
    draw = np.random.default_rng(0).normal
    values = draw(size=(2000, 3)) @ draw(size=(3, 3))
    table = dict(zip("abc", values.T, strict=True)) | {"who": [f"n{row}" for row in range(2000)]}
    film = gdviz.clip(scene="pca", data=table, label="who", view=view, highlight=["n1234"]).film
    stage = film._stage
    for seconds in np.linspace(0, film.duration, 14):
        stage.show(film.clock().moment(seconds))
        (name,) = [label for label in stage.figure.findobj(Label) if label.shows and label.text == "n1234"]
        ring = next(line for ax in stage.figure.axes for line in ax.lines if line.zorder == 7)
        centre = in_points(ring, ring.get_xydata()[:-1]).mean(axis=0)
        clouds = [dots for dots in ring.axes.findobj(Dots) if dots.get_visible() and len(dots.points) == 300]
        bright = np.vstack(
            [in_points(dots, dots.points)[dots._colors[:, 3] == 1] for dots in clouds if len(dots._colors) > 1]
        )
        assert len(bright) <= 2
        assert np.hypot(*(bright - centre).T).min() < 0.01
        assert np.hypot(*(centre - centre.clip(name.box[:2], name.box[2:]))) < 170


def test_a_highlighted_variable_has_an_arrow_and_a_bar_even_among_many():
    draw = np.random.default_rng(0).normal
    values = draw(size=(40, 2)) @ draw(size=(2, 40))
    table = {f"v{index}": column for index, column in enumerate(values.T)} | {"quiet": draw(size=40)}
    assert "quiet" not in texts(gdviz.clip(scene="pca", data=table).figure())
    assert texts(gdviz.clip(scene="pca", data=table, highlight=["quiet"]).figure()).count("quiet") == 2


@pytest.mark.parametrize(
    ("view", "part", "secret"),
    [
        ("projection", "arrows", r"0\.58|−0\.87|mostly"),
        ("projection", "names", "Florida"),
        ("ranking", "names", "Florida"),
        ("ranking", "weights", r"0\.58|high Assault|mostly"),
        ("rotation", "optimum", "PC1|PC2"),
        ("cloud", "optimum", r"94\.2|5\.8|PC1"),
        ("steps", "ellipse", r"0\.80"),
        ("steps", "arrows", r"1\.8|0\.71"),
        ("scree", "kaiser", "Kaiser's rule keeps 1|Kaiser: keep|disagree"),
        ("scaling", "weights", r"0\.58|dominates"),
        ("correlation", "arrows", r"0\.92|mostly"),
        ("reconstruction", "residuals", r"38\.0|13\.2"),
        ("ascent", "optimum", "λ₁|This is PC1"),
    ],
)
def test_no_text_gives_a_hidden_part_away(view, part, secret):
    def is_told(**keys):
        film = gdviz.clip(scene="pca", data="usarrests", view=view, **keys).film
        for seconds in np.linspace(0, film.duration, 40):
            film._stage.show(film.clock().moment(seconds))
            if re.search(secret, " ".join(texts(film._stage.figure))):
                return True
        return False

    assert is_told()
    assert not is_told(hide=[part])


@pytest.mark.parametrize("name", ["Nevada", "Maine"])
def test_a_highlighted_row_at_an_end_of_a_ranking_is_named_once_in_its_own_place(name):
    def labels(**keys):
        figure = gdviz.clip(scene="pca", data="usarrests", view="ranking", **keys).figure()
        return [label for label in figure.findobj(Label) if label.shows and label.text == name]

    (usual,), (pointed,) = labels(), labels(highlight=[name])
    assert pointed.box.width > usual.box.width
    assert pointed.box.centre == pytest.approx(usual.box.centre, abs=5)


@pytest.mark.parametrize(("rule", "earlier"), [("kaiser", 0), ("cumulative", 1), ("parallel", 2)])
def test_a_question_at_a_rules_result_comes_before_its_count(rule, earlier):
    clip = gdviz.clip(scene="pca", data="usarrests", view="scree", script=[{"at": f"{rule}-keeps", "ask": "How many?"}])
    asked = next(moment["time"] for moment in clip.film.describe()["moments"] if moment.get("ask"))
    labels = [label for label in clip.figure(asked).findobj(Label) if label.shows]
    shown = [plain(label.text) for label in labels if (label.get_alpha() or 1) > 0.001]
    assert "How many?" in shown
    assert sum(": keep" in text for text in shown) == earlier
    assert shown.count("–") == 3 - earlier
