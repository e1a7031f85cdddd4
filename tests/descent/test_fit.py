"""The pictures of a fit show what the model does."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gdviz
from gdviz.descent.panels.fit.classes import corners_of, places_among
from gdviz.draw.canvas.area import Area
from gdviz.draw.canvas.dots import Dots
from gdviz.draw.canvas.label import Label
from gdviz.draw.style.markup import plain

EXAMS = {"data": "exams", "x": ["hours", "attendance"], "y": "result", "loss": "logistic", "scale": "standard"}
IRIS = {"data": "iris", "y": "Species", "loss": "softmax", "scale": "standard", "alpha": 1, "iterations": 40}


def fit_of(**keys):
    return gdviz.clip(**{"scene": "descent", "panels": ["fit"], **keys})


def texts(figure):
    return [plain(label.text) for label in figure.artists if isinstance(label, Label) and label.shows]


def shown(figure, kind):
    """The visible artists of that kind in the plot, which comes after its key."""
    return [each for each in figure.axes[-1].get_children() if isinstance(each, kind) and each.get_visible()]


def ringed(figure, is_held_out=False):
    """The centres of the rings of wrong answers."""
    (line,) = [line for line in figure.axes[-1].lines if line.zorder == (2.97 if is_held_out else 3.5)]
    return line.get_xydata().reshape(-1, 22, 2)[:, :20].mean(axis=1)


def test_the_data_come_first_then_the_line_then_its_residuals():
    film = fit_of(data="houses", alpha=0.01).film
    timeline, stage, drawn = film.story.timeline, film._stage, []
    for end in timeline.ends[:3]:
        stage.show(timeline.at(end))
        lines = [line for line in stage.figure.axes[-1].lines if line.get_visible() and len(line.get_xdata())]
        drawn.append((any(line.zorder == 5 for line in lines), any(len(line.get_xdata()) == 300 for line in lines)))
    assert drawn == [(False, False), (True, False), (True, True)]


@pytest.mark.parametrize("keys", [EXAMS, {**IRIS, "x": [1, 2]}], ids=["two classes", "three classes"])
def test_wrong_rows_are_ringed_and_counted_and_the_shading_is_the_probability(keys):
    clip = fit_of(**keys)
    figure, model, summary = clip.figure(), clip.study.model, clip.summary()

    def chances(inputs):
        scores = np.column_stack([np.ones(len(inputs)), inputs]) @ np.atleast_2d(summary["coefficients"]).T
        weights = np.exp(scores if scores.shape[1] > 1 else scores * (0, 1))
        return weights / weights.sum(axis=1, keepdims=True)

    is_wrong = chances(model.inputs).argmax(axis=1) != model.y
    assert is_wrong.any() and ringed(figure) == pytest.approx(model.inputs[is_wrong])
    assert f"{is_wrong.sum()} wrong, accuracy {summary['accuracy']:.0%}" in texts(figure)

    low, high = model.inputs.min(axis=0), model.inputs.max(axis=0)
    places = np.random.default_rng(0).uniform(low, high, (300, 2))
    areas = np.reshape(shown(figure, Area), (-1, 3))
    for bands, chance in zip(areas, chances(places).T, strict=True):
        for depth, level in enumerate((0.7, 0.9), 1):
            is_clear = abs(chance - level) > 0.01
            is_inside = np.zeros(300, bool)
            for band in bands[depth:]:
                is_inside |= band.path.contains_points(places) if band.path else False
            assert (is_inside == (chance > level))[is_clear].all()


def test_a_race_counts_the_rings_of_the_fitted_rows_and_of_the_held_out_ones():
    figure = fit_of(**EXAMS, scene="race", degree=[1, 2], test=0.85, alpha=1, iterations=10).figure()
    fitted, held_out = len(ringed(figure)), len(ringed(figure, is_held_out=True))
    assert fitted != held_out
    assert [text for text in texts(figure) if "wrong" in text][-2:] == [f"{fitted} wrong", f"test: {held_out} wrong"]


def test_a_class_is_named_inside_its_own_region():
    rng = np.random.default_rng(0)
    x = np.vstack([rng.normal(0, 1, (60, 2)), [(-6, 5), (-6, -5)]])  # The last two are far from the rest, and misfits.
    y = np.append(np.where(x[:60, 0] + rng.normal(0, 0.3, 60) > 0, "east", "west"), ["east", "east"])
    clip = fit_of(data={"a": x[:, 0], "b": x[:, 1], "y": y}, x=["a", "b"], y="y", loss="logistic", alpha=0.3)
    figure = clip.figure()
    for name, side in (("east", -1), ("west", 1)):
        (label,) = [each for each in figure.findobj(Label) if each.text == name]
        at = figure.axes[-1].transData.inverted().transform(np.multiply(label.box.centre, figure.dpi / 72))
        assert side * (np.append(1, at) @ clip.summary()["coefficients"]) > 0


def test_a_few_fitted_rows_are_all_drawn_and_stand_out():
    figure = fit_of(x=np.arange(1000.0), y=np.arange(1000) % 7, test=0.97, optimizer="normal-equation").figure()
    fitted, held_out = (dots for dots in shown(figure, Dots) if len(dots.points))
    assert (len(fitted.points), len(held_out.points)) == (30, 370)
    assert fitted.size > 1.5 * held_out.size and held_out._rim.sum() > fitted._colors.sum()


def test_many_rows_of_two_classes_spread_out_over_bands_that_the_key_names():
    x = np.arange(300) % 10
    data = {"x": x, "y": np.where(x + np.arange(300) % 7 > 7, "ill", "well")}
    clip = fit_of(data=data, x="x", y="y", loss="logistic", scale="standard", alpha=1, iterations=30)
    figure, rings = clip.figure(), round(300 * (1 - clip.summary()["accuracy"]))
    assert len(np.unique(ringed(figure).round(6), axis=0)) == rings > 20
    assert {"predicts:", "ill", "well"} <= set(texts(figure))
    intercept, slope = clip.summary()["coefficients"]
    for band, side in zip(shown(figure, Area), (-1, 1), strict=True):
        assert all(band.path.contains_point((at, 0.5)) == (side * (intercept + slope * at) > 0) for at in range(1, 9))


@pytest.mark.parametrize(("slope", "is_noted"), [(8, True), (2, False)])
def test_a_line_that_only_clips_a_corner_is_pointed_to(slope, is_noted):
    clip = fit_of(x=np.arange(9.0), y=np.arange(9.0), start=[0, slope], alpha=0.01, ylim=[0, 8])
    assert ("↑ the model runs above this plot" in texts(clip.figure(clip.film.key_times()[0]))) == is_noted


def test_held_out_rows_are_hollow():
    clip = fit_of(data="houses", test=0.2, scale="standard")
    figure, summary = clip.figure(), clip.summary()
    (hollow,) = [dots for dots in shown(figure, Dots) if len(dots.points) and (dots._colors == 1).all()]
    sizes = gdviz.clip(scene="descent", data="houses").study.model.inputs[:, 0]
    assert hollow.points[:, 0].tolist() == sizes[np.array(summary["test_rows"]) - 1].tolist()
    assert {"80 fitted", "20 held out"} <= set(texts(figure))


def test_the_lit_batch_is_the_one_that_makes_the_step():
    clip = fit_of(data="houses", batch_size=5, alpha=0.001, iterations=8, test=0.2)
    stage, timeline, theta = clip.film._stage, clip.film.story.timeline, clip.study.log.theta
    stage.show(next(moment for moment in timeline.sweep(200) if 3 < moment.step < 4))
    x, y = next(dots for dots in shown(stage.figure, Dots) if dots.zorder == 2.6).points.T
    misses = theta[3] @ [np.ones(5), x] - y
    assert theta[4] == pytest.approx(theta[3] - 0.001 * np.array([misses.mean(), (misses * x).mean()]))


def towns():
    x = np.arange(3000.0)
    return {"town": [f"Town {number}" for number in range(1, 3001)], "x": x, "y": np.where(x == 1, np.nan, 2 * x)}


@pytest.mark.parametrize("typed", ["town 1234", "row 1234", 1234])
def test_a_highlighted_row_is_drawn_and_named_even_outside_the_sample(typed):
    figure = fit_of(data=towns(), x="x", y="y", scale="standard", highlight=[typed]).figure()
    assert "Town 1234" in texts(figure)
    bright = [dots.points.tolist() for dots in shown(figure, Dots) if len(dots.points) and dots.get_alpha() is None]
    assert bright == [[[1233, 2466]]]


def test_a_highlighted_row_that_was_left_out_is_refused():
    with pytest.raises(gdviz.GdvizError, match="left out"):
        fit_of(data=towns(), x="x", y="y", highlight=["Town 2"]).summary()


def test_a_value_that_many_rows_share_points_at_them_all_with_one_name():
    figure = fit_of(data="iris", x=1, y=3, scale="standard", highlight=["setosa"]).figure()
    assert texts(figure).count("setosa") == 1
    assert sum(line.zorder == 6.5 and line.get_visible() for line in figure.axes[-1].lines) == 50


def test_dates_on_a_planes_floor_read_as_dates():
    data = {"day": [f"2021-{month:02}-01" for month in range(1, 13)], "z": np.arange(12) % 5, "y": np.arange(12) ** 2}
    figure = fit_of(data=data, x=["day", "z"], y="y", scale="standard").figure()
    assert any(text.endswith("\nJan 2021 to Dec 2021") for text in texts(figure))


@given(st.lists(st.floats(0.01, 1), min_size=3, max_size=10, unique=True))
def test_a_row_lies_in_the_sector_of_its_likeliest_class(weights):
    chances, corners = np.array([weights]) / sum(weights), corners_of(len(weights))
    nearness = corners @ places_among(chances, corners)[0]
    assert nearness[chances.argmax()] == pytest.approx(nearness.max())
    if len(weights) == 3:
        assert places_among(chances, corners) == pytest.approx(chances @ corners)


def test_each_units_curve_is_its_output():
    clip = gdviz.clip(scene="descent", data="sine", hidden=[3], panels=["units"], alpha=0.1, iterations=20)
    x, layer = clip.study.model.inputs[:, 0], np.reshape(clip.summary()["theta"][:6], (3, 2))
    for axes, (bias, weight) in zip(clip.figure().axes, layer, strict=True):
        across, up = axes.lines[-1].get_xydata().T
        assert up == pytest.approx(np.tanh(bias + weight * (across - x.mean()) / x.std()))


def test_the_units_panel_needs_a_network():
    with pytest.raises(gdviz.GdvizError, match="needs a network"):
        gdviz.clip(scene="descent", data="houses", panels=["units"]).summary()


BRIEF = {"alpha": 0.3, "iterations": 30}
PICTURES = {
    "softmax-curves": {**IRIS, "x": [3], "test": 0.3},
    "softmax-corners": {**IRIS, "x": [1, 2, 3, 4], "batch_size": 10, "highlight": ["row 60"]},
    "softmax-race": {**IRIS, "scene": "race", "x": [1, 2, 3], "alpha": [0.1, 1]},
    "deep-network": {"data": "moons", "hidden": [10, 5], "activation": "relu", "test": 0.2, **BRIEF},
    "wide-network": {"data": "houses", "x": ["size", "age", "depth"], "y": "price", "hidden": [3], **BRIEF},
    "runaway": {**EXAMS, "degree": 3, "scale": "none", "alpha": 1e6, "iterations": 30},
}


@pytest.mark.parametrize(("language", "size"), [("en", "1920x1080"), ("es", "1080x1920")])
@pytest.mark.parametrize("picture", PICTURES)
def test_text_can_be_read(picture, language, size, text_faults):
    clip = gdviz.clip(**{"scene": "descent", **PICTURES[picture]}, language=language, size=size)
    assert text_faults(clip.film, sweep=4) == []


def test_a_classifier_that_has_not_moved_is_undecided_and_not_wrong():
    film = fit_of(**EXAMS).film
    film._stage.show(film.story.timeline.at(film.story.timeline.ends[2]))
    assert "undecided" in texts(film._stage.figure)
    assert len(ringed(film._stage.figure)) == 0


def test_a_races_small_plots_show_each_fit_on_the_same_axes():
    clip = gdviz.clip("race", "sine", degree=[1, 3], optimizer="normal-equation", predict=9, panels=["fit"])
    plots = [axes for axes in clip.figure().axes if any(line.zorder == 5 for line in axes.lines)]
    assert plots[0].viewLim.bounds == plots[1].viewLim.bounds
    model = clip.study.runs[0].model
    for degree, axes in zip((1, 3), plots, strict=True):
        across, up = next(line for line in axes.lines if line.zorder == 5).get_xydata().T
        assert up == pytest.approx(np.polyval(np.polyfit(model.inputs[:, 0], model.y, degree), across))


@pytest.mark.parametrize("keys", [{"x": ["x", "kind"]}, {"x": ["kind", "x"], "intercept": False}])
def test_a_number_and_a_category_get_a_line_for_each_level(keys):
    x, kind, lifts = np.arange(12.0), ["a", "b", "c"] * 4, np.array([1, 5, 3])
    data = {"x": x, "kind": kind, "y": 2 * x + np.tile(lifts, 4)}
    figure = fit_of(data=data, y="y", optimizer="normal-equation", predict={"x": 4, "kind": "b"}, **keys).figure()
    lines = [line.get_xydata() for line in figure.axes[-1].lines if line.zorder == 5]
    assert np.array([np.polyfit(*line.T, 1) for line in lines]) == pytest.approx(np.column_stack([[2] * 3, lifts]))
    groups = [dots.points[:, 0].tolist() for dots in shown(figure, Dots) if dots.zorder == 3]
    assert groups == [x[level::3].tolist() for level in range(3)]
    assert {"kind:", "a", "b", "c", "13"} <= set(texts(figure)) and any("[kind = b]" in each for each in texts(figure))


@pytest.mark.parametrize("x", ["a", ["a", "b", "c"]])
def test_a_model_that_is_off_the_plot_is_pointed_to(x):
    a, b, c = np.random.default_rng(0).normal(size=(3, 30))
    clip = fit_of(data={"a": a, "b": b, "c": c, "y": 1000 + a}, x=x, y="y", scale="standard")
    first, last = (texts(clip.figure(time)) for time in np.take(clip.film.key_times(), [0, -1]))
    assert "↓ the model runs below this plot" in first and not any("this plot" in text for text in last)


@pytest.mark.parametrize("noise, has_rims", [(0, False), (100, True)])
def test_packed_dots_have_no_rims_to_blot_each_other_out(noise, has_rims):
    x = np.arange(400.0)
    y = x + noise * np.random.default_rng(0).normal(size=400)
    figure = fit_of(x=x, y=y, iterations=2, panels=["fit", "cost"]).figure()
    dots = max(figure.findobj(Dots), key=lambda each: len(each.points))
    assert (dots._rim is not None) == has_rims


@pytest.mark.parametrize(
    "keys, name",
    [
        ({}, "score θᵀx"),
        ({"notation": {"theta_0": "b", "theta_1": "w"}}, "score wᵀx + b"),
        ({"notation": {"theta_0": "b", "theta_1": "w"}, "intercept": False}, "score wᵀx"),
        ({"notation": {f"theta_{index}": letter for index, letter in enumerate("abcd")}}, "the model's score"),
    ],
)
def test_the_score_is_written_as_the_author_would(keys, name):
    rows = dict(zip("pqr", np.random.default_rng(0).normal(size=(3, 20)), strict=True), ill=["yes", "no"] * 10)
    said = texts(fit_of(data=rows, x=list("pqr"), y="ill", loss="logistic", alpha=1, iterations=2, **keys).figure())
    assert name in said
    assert "probability of ill = yes" in said


def test_the_key_has_no_ring_while_no_row_is_wrong():
    clip = fit_of(**EXAMS, alpha=1, iterations=2)
    rings = [
        sum(line.get_visible() for line in clip.figure(at).axes[0].lines) for at in (clip.film.key_times()[0], None)
    ]
    assert rings == [0, 1]


def test_the_name_of_the_best_fit_moves_off_a_crowd():
    x = np.linspace(2, 4, 200)
    y = 4 * x + np.tile([-2.5, -1.2, 0, 1.2, 2.5], 40)
    figure = fit_of(data={"x": x, "y": y}, x="x", y="y", alpha=0.1, iterations=2).figure()
    (box,) = [label.box for label in figure.findobj(Label) if label.text == "best fit"]
    rows = figure.axes[-1].transData.transform(np.column_stack([x, y])) * 72 / figure.dpi
    assert not ((box[:2] < rows) & (rows < box[2:])).all(axis=1).any()


def test_the_fit_s_limits_and_labels_leave_the_cost_of_one_parameter_alone():
    keys = {"xlim": [0, 30], "xlabel": "Area", "intercept": False, "alpha": 0.01, "iterations": 2}
    figure = fit_of(data="houses", panels=["fit", "contour"], **keys).figure()
    assert [ax.get_xlim() == (0, 30) for ax in figure.axes] == [True, False]
    assert texts(figure).count("Area") == 1


def test_a_worked_step_points_to_a_line_that_is_off_its_sketch():
    clip = gdviz.clip("step", x=np.arange(9.0), y=1000 + np.arange(9.0), scale="standard", forms=["loop"])
    said = [" ".join(text.split()) for time in clip.film.key_times()[:3] for text in texts(clip.figure(time))]
    assert "↓ the model runs below this plot" in said


def test_a_race_of_solved_fits_opens_on_the_data_alone():
    clip = fit_of(scene="race", data="sine", degree=[1, 3], optimizer="normal-equation")

    def models(figure):
        return [line for ax in figure.axes for line in ax.lines if line.zorder == 5 and line.get_visible()]

    assert (len(models(clip.figure(0))), len(models(clip.figure()))) == (0, 2)


@pytest.mark.parametrize("letters", range(30, 50, 4))
def test_small_plots_stay_level_under_a_long_name(letters):
    name = ("floor area " * 5)[:letters]
    figure = fit_of(scene="race", data="sine", degree=[1, 3, 5], optimizer="normal-equation", xlabel=name).figure()
    assert len({round(ax.bbox.y0) for ax in figure.axes if ax.lines}) == 1
