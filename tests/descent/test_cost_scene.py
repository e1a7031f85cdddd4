import numpy as np
import pytest

import gdviz
from gdviz.draw.canvas.label import Label
from gdviz.draw.canvas.squares import Squares
from gdviz.draw.style.markup import plain

# The best line is y = 1 + x. It misses by 0, 1, −2 and 1, so J = 6/8.
FOUR = {"data": {"x": [0, 1, 2, 3], "y": [1, 1, 5, 3]}, "x": "x", "y": "y", "scene": "cost"}


def texts_at(clip, seconds=None):
    figure = clip.figure(seconds)
    return [plain(label.text) for label in figure.artists if isinstance(label, Label) and label.shows]


def test_the_numbers_are_those_worked_by_hand():
    clip = gdviz.clip(**FOUR, lines=[[0, 0], [0, 1], [0, 3], [1, 1]])
    summary = clip.summary()
    assert [line["cost"] for line in summary["lines"]] == pytest.approx([36 / 8, 10 / 8, 42 / 8, 6 / 8])
    assert [line["change"] for line in summary["lines"]] == ["first", "lower", "higher", "lower"]
    assert [line["is_best"] for line in summary["lines"]] == [False, False, False, True]
    assert (summary["best_coefficients"], summary["best_cost"]) == (pytest.approx([1, 1]), pytest.approx(0.75))
    assert "line 2       y = 0 + 1 x; cost 1.25" in clip.study.report()
    assert "it was line 4" in clip.film.describe()["captions"][-1]["text"]


def test_the_usual_lines_have_round_numbers_and_one_is_better_and_one_worse():
    lines = gdviz.clip(scene="cost", data="houses").summary()["lines"]
    assert [line["change"] for line in lines] == ["first", "lower", "higher"]
    assert all(round(value, 1) == value for line in lines for value in line["theta"])


def test_the_moments_have_the_same_names_whatever_the_data():
    names = [
        [cue["at"] for cue in gdviz.clip(**keys).film.script.computed()]
        for keys in (FOUR, {**FOUR, "data": {"x": [1, 2], "y": [9, 4]}})
    ]
    first = ["start", "line-1", "residuals-1", "squares-1", "number-1", "point-1"]
    later = [f"{stage}-{number}" for number in (2, 3) for stage in ("line", "squares", "point")]
    assert names == [[*first, *later, "more-lines", "all-lines", "end"]] * 2


@pytest.mark.parametrize("size", ["1920x1080", "1080x1920"])
def test_the_squares_of_tried_lines_stay_whole_beside_an_outlier(size):
    x = np.arange(21.0)
    clip = gdviz.clip(scene="cost", data={"x": x, "y": x + 400 * (x == 10)}, x="x", y="y", size=size)
    stage, timeline = clip.film._stage, clip.film.story.timeline
    axes = stage.figure.axes[0]
    left, bottom, right, top = axes.get_position().extents * np.tile(stage.figure.get_size_inches() * 72, 2)
    for beat, end in zip(timeline.beats, timeline.ends, strict=True):
        if beat.name.startswith("squares"):
            stage.show(timeline.at(end))
            across, up, side = next(each for each in axes.get_children() if isinstance(each, Squares)).squares.T
            assert side.max() > 200
            assert left <= (across - side / 2).min() and (across + side / 2).max() <= right
            assert bottom <= (up - side / 2).min() and (up + side / 2).max() <= top


def test_a_hidden_optimum_is_given_away_by_nothing():
    told = " ".join(texts_at(gdviz.clip(**FOUR)))
    assert all(text in told for text in ("0.75", "h(x) = 1 + 1 x", "minimum", "best fit"))
    kept = texts_at(gdviz.clip(**FOUR, hide=["optimum"]))
    assert not {"0.75", "h(x) = 1 + 1 x", "minimum", "best fit"} & set(kept)
    assert "Which line costs least?" in kept


def test_a_cue_at_a_number_falls_on_that_line():
    clip = gdviz.clip(**FOUR, lines=[[0, 0], [0, 1]], script=[{"at": 2, "text": "Slope {theta_1} costs {cost}"}])
    assert "Slope 1 costs 1.25" in [caption["text"] for caption in clip.film.describe()["captions"]]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"lines": [1, 2]}, "For slopes alone, set `intercept: false`"),
        ({"lines": [[1, 2]], "intercept": False}, "only a slope"),
        ({"lines": [[0, 1e200]]}, "too large to draw"),
        ({"lines": [[0, 1]] * 9}, "at most 8"),
        ({"x": ["size", "age"]}, "one input"),
        ({"degree": 2}, "straight lines"),
        ({"loss": "logistic"}, "draws squares"),
        ({"alpha": 0.1}, "alpha"),
        ({"data": {"x": [2, 2, 2], "y": [1, 2, 3]}}, "the same in every row"),
    ],
)
def test_what_it_cannot_show_is_refused(keys, message):
    with pytest.raises(gdviz.GdvizError, match=message):
        gdviz.clip(**{"scene": "cost", "data": "houses", **keys}).summary()


YEARS = {"year": np.arange(1950.0, 2020), "total": 1e9 + 3e7 * np.arange(70) + 1e8 * np.sin(np.arange(70))}


@pytest.mark.parametrize(
    "keys",
    [
        {"data": "houses", "language": "pt", "size": "1080x1920", "highlight": ["row 5"]},
        {"data": "houses", "language": "es", "size": "1080x1080", "intercept": False},
        {"data": YEARS, "x": "year", "y": "total"},
        {"data": "houses", "lines": [[5, 2], [5, 2], [5, 2.01], [0, 0], [6, 2], [-40, 9], [9, 1], [9, 1.5]]},
    ],
    ids=["portrait", "square", "years", "crowded"],
)
def test_text_can_be_read(keys, text_faults):
    assert text_faults(gdviz.clip(scene="cost", **keys).film, sweep=30, may_cut=False) == []


def test_the_bowl_s_axes_say_when_they_are_not_in_the_equation_s_units():
    for scale, count in (("none", 0), ("standard", 2)):
        assert sum(", scaled" in text for text in texts_at(gdviz.clip(**FOUR, scale=scale))) == count
