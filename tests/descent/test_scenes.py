"""What a descent's clip says and shows is true of its run."""

import numpy as np
import pytest
from matplotlib.collections import PathCollection

import gdviz
from gdviz.core.errors import InputError
from gdviz.draw.canvas.dots import Dots
from gdviz.draw.canvas.label import Label
from gdviz.draw.style.markup import plain


def captions(clip):
    return [cue["text"] for cue in clip.film.describe()["captions"]]


def texts(figure):
    return [plain(label.text) for label in figure.findobj(Label) if label.shows]


@pytest.mark.parametrize(
    ("keys", "leads"),
    [
        ({"alpha": 0.03}, ["Start", "Overshoots", "Diverges"]),
        ({"alpha": 0.02}, ["Start", "Zig-zags", "Crawls", "Still crawling"]),
        ({"alpha": 0.01}, ["Start", "Descends", "Crawls", "Still crawling"]),
        ({"alpha": 0.0001}, ["Start", "Descends", "Still crawling"]),
        ({"scale": "standard"}, ["Start", "Descends", "Converges"]),
        ({"optimizer": "normal-equation"}, ["No steps", "Solved in one jump"]),
    ],
)
def test_captions_tell_the_runs_story(keys, leads):
    assert [text.partition(".")[0] for text in captions(gdviz.clip("descent", "houses", **keys))] == leads


def test_the_quoted_limit_is_stable_and_belongs_to_plain_descent_only():
    clip = gdviz.clip("descent", "houses", alpha=0.03)
    limit = float(captions(clip)[-1].split()[-1].rstrip("."))
    assert 0.99 * clip.summary()["alpha_limit"] < limit <= clip.summary()["alpha_limit"]
    assert "below" not in captions(gdviz.clip("descent", "houses", alpha=0.3, optimizer="momentum"))[-1]


def test_a_local_minimum_is_called_one():
    clip = gdviz.clip("descent", function="x^4 - 3*x^2 + x", start=[2.2], alpha=0.02)
    assert "local minimum" in captions(clip)[-1]


def test_readouts_belong_to_real_iterates_and_the_first_steps_get_time():
    clip = gdviz.clip("descent", "houses", alpha=0.02)
    shown = [clip.readouts(frame / 30) for frame in range(round(clip.film.duration * 30))]
    iterations = [int(each["iteration"]) for each in shown]
    assert iterations == sorted(iterations)
    assert (iterations[0], iterations[-1]) == (0, 200)
    assert [float(each["cost J"]) for each in shown] == pytest.approx(clip.log.cost[iterations], abs=0.005)
    assert sum(1 <= iteration <= 10 for iteration in iterations) > 60


def test_linear_pace_gives_each_iterate_its_frame():
    clip = gdviz.clip("descent", "houses", alpha=0.02, iterations=299, pace="linear", hold=0, duration=10)
    assert [int(clip.readouts(frame / 30)["iteration"]) for frame in range(300)] == list(range(300))


def test_the_line_and_the_head_are_the_last_iterate():
    clip = gdviz.clip("descent", "houses", alpha=0.01)
    fit, _, contour, *_ = clip.figure().axes
    x, y = max(fit.lines, key=lambda line: line.get_linewidth()).get_data()
    assert y == pytest.approx(clip.log.theta[-1] @ [np.ones(2), x])
    assert any(np.array_equal(dots.points, clip.log.theta[-1:]) for dots in contour.findobj(Dots))


def test_rings_are_level_curves_of_the_slice_through_the_current_theta():
    clip = gdviz.clip("descent", "houses", x=["size", "age"], scale="minmax", iterations=3, alpha=1, panels=["contour"])
    (rings,) = clip.figure().findobj(PathCollection)
    innermost = rings.get_paths()[-1].vertices
    costs = clip.study.objective.cost(np.column_stack([np.full(len(innermost), clip.log.theta[-1, 0]), innermost]))
    assert np.ptp(costs) < 0.002 * costs.mean()
    assert "θ₀ held at its current value" in texts(clip.figure())


@pytest.mark.parametrize("keys", [{"data": "houses", "alpha": 0.02}, {"data": "houses", "alpha": 0.03}])
def test_our_own_log_gives_the_same_picture(tmp_path, keys):
    own = gdviz.clip("descent", size="480x270", **keys)
    (tmp_path / "run.csv").write_text(own.study.tables()[".log.csv"])
    logged = gdviz.clip("descent", size="480x270", log=tmp_path / "run.csv", **keys)
    assert logged.film.duration == own.film.duration
    for seconds in (3, own.film.duration):
        assert np.array_equal(logged.frame(seconds), own.frame(seconds))


def test_a_log_alone_shows_only_the_iterations_that_it_has(tmp_path):
    (tmp_path / "run.csv").write_text("iteration,theta_0,theta_1,cost\n0,0,0,9\n10,1,2,4\n20,1.5,2.2,3\n")
    clip = gdviz.clip("descent", log=tmp_path / "run.csv", size="480x270")
    assert {clip.readouts(seconds)["iteration"] for seconds in np.arange(0, 20, 0.1)} == {"0", "10", "20"}
    assert "minimum" not in texts(clip.figure())


def test_a_race_ends_on_its_standing():
    clip = gdviz.clip("race", "houses", alpha=[0.03, 0.001, 0.02], iterations=1500, arrange="overlay")
    table = [label for label in clip.figure().findobj(Label) if label.text.startswith("α") and not label.halo]
    assert [label.text for label in sorted(table, key=lambda label: -label.at[1])] == [
        "α = 0.02",
        "α = 0.001",
        "α = 0.03",
    ]
    assert str(clip.summary()["runs"][2]["converged_at"]) in captions(clip)[-1]


def test_scaling_is_compared_on_equal_axes_with_condition_numbers():
    clip = gdviz.clip("race", "houses", runs=[{"scale": "none"}, {"scale": "standard"}])
    figure = clip.figure()
    for ax in figure.axes[:2]:
        assert ax.bbox.width / ax.viewLim.width == pytest.approx(ax.bbox.height / ax.viewLim.height)
    assert "condition number 1" in texts(figure)
    assert sum(ax.bbox.width * ax.bbox.height for ax in figure.axes) > 0.4 * 1920 * 1080


def test_labels_and_limits_can_be_set():
    figure = gdviz.clip("descent", "houses", xlabel="Área", xlim=[0, 40], window=[[-1, 9], [-2, 5]]).figure()
    assert "Área" in texts(figure)
    assert figure.axes[0].get_xlim() == (0, 40)
    assert figure.axes[2].axis() == (-1, 9, -2, 5)


def test_a_panel_that_cannot_apply_says_why():
    with pytest.raises(InputError, match="needs `data`"):
        gdviz.clip("descent", function="bowl", panels=["fit"]).frame()


def table(rows):
    a, b, c, noise = np.random.default_rng(0).normal(size=(4, rows))
    return {"a": a, "b": b, "c": c, "y": a + b + noise, "kind": (a + noise > 0).astype(int)}


@pytest.mark.parametrize("x", [["a"], ["a", "b"], ["a", "b", "c"]])
@pytest.mark.parametrize("rows", [150, 1000])
def test_every_drawn_row_has_its_residual(rows, x):
    clip = gdviz.clip("descent", table(rows), x=x, y="y", panels=["fit"])
    thin = [line for line in clip.figure().axes[0].lines if line.get_zorder() == 1.8]
    drawn = sum(np.isnan(line.get_xdata()).sum() for line in thin)
    assert drawn == min(rows, 400)
    assert (f"{drawn} of {rows} rows drawn" in clip.film.story.footnote) == (drawn < rows)


def test_the_footnote_says_when_contours_come_from_a_sample():
    def footnote(rows, x):
        return gdviz.clip("descent", table(rows), x=x, y="kind", loss="logistic", panels="contour").film.story.footnote

    assert footnote(500, ["a", "b"]).endswith("contours estimated from 167 of 500 rows")
    assert "estimated" not in footnote(150, ["a", "b"]) + footnote(500, ["a"])


@pytest.mark.parametrize("panel", ["traces", "surface"])
def test_the_footnote_names_the_runs_drawn_when_a_panel_cannot_hold_them_all(panel):
    runs = [{"scale": "standard", "label": "scaled"}, {"scale": "none", "label": "raw"}]
    assert gdviz.clip("race", "houses", runs=runs, panels=panel).film.story.footnote.endswith("only for scaled")
    assert gdviz.clip("race", "houses", alpha=[0.01, 0.02], panels=panel).film.story.footnote == ""


@pytest.mark.parametrize("scene", ["descent", "step"])
@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("0.5*x**2 - 3*x*y + 9*y^2", "0,5x² − 3xy + 9y²"),
        ("x/2*y + x^2 + y^2", "x/2·y + x² + y²"),
        ("x^2^2 + y^2", "x^2² + y²"),
        ("2^x*y^2", "2^x·y²"),
        ("2^x*y + y^2", "2^x·y + y²"),
    ],
)
def test_a_formula_is_printed_so_that_it_means_what_was_typed(scene, typed, shown):
    figure = gdviz.clip(scene, function=typed, start=[1, 1], alpha=0.01, iterations=3, language="pt").figure(0)
    assert any(text.endswith(f"(x, y) = {shown}") for text in texts(figure))


@pytest.mark.parametrize("keys", [{"data": "houses"}, {"function": "x^2"}])
def test_an_axis_label_may_hold_a_formula(keys):
    assert "θ₁ here" in texts(gdviz.clip("descent", xlabel=r"$\theta_1$ here", **keys).figure())


def test_a_runaway_shown_to_its_end_leaves_only_a_few_crossings():
    clip = gdviz.clip("descent", "houses", alpha=0.03, pace="linear", panels=["contour"])
    assert clip.readouts()["iteration"] == "200"
    heights = np.concatenate([line.get_ydata() for line in clip.figure().axes[0].lines if line.get_zorder() == 3.5])
    assert 8 < np.count_nonzero(np.diff(np.sign(heights))) < 20


def stop_captions(clip):
    return [moment["caption"] for moment in clip.film.describe()["moments"]]


def test_a_deck_stops_on_a_zigzag_that_runs_straight_into_the_minimum():
    clip = gdviz.clip("descent", data="houses", scale="standard", alpha="zigzag")
    assert [caption.split(".")[0] for caption in stop_captions(clip)] == ["Start", "Zig-zags", "Converges"]


def test_a_cue_does_not_go_on_quoting_a_value_that_has_changed():
    script = [{"at": 3, "text": "The slope is {theta_1}."}]
    captions = stop_captions(gdviz.clip("descent", data="houses", alpha=0.02, script=script))
    assert sum(caption.startswith("The slope") for caption in captions) == 1


@pytest.mark.parametrize("strength", [0, 5])
def test_a_test_cost_beside_a_penalised_one_is_explained(strength):
    clip = gdviz.clip("descent", data="houses", test=0.3, lambda_=strength, alpha=0.001, iterations=3)
    assert ("includes the penalty" in clip.film.story.footnote) == bool(strength)


def test_a_descent_stops_on_the_very_steps_at_which_it_arrives_and_leaves():
    clip = gdviz.clip("descent", "houses", scale="standard", batch_size=16, alpha=0.2)
    timeline, summary = clip.film.story.timeline, clip.summary()
    stops = {
        beat.name: timeline.at(end).step for beat, end in zip(timeline.beats, timeline.ends, strict=True) if beat.key
    }
    assert (stops["arrives"], stops["leaves"]) == (summary["arrived_at"], summary["left_at"])


def test_a_race_s_table_gives_an_arrival_when_its_caption_does():
    clip = gdviz.clip("race", "houses", scale="standard", batch_size=[16, 100], alpha=0.2, iterations=60, panels="cost")
    said = texts(clip.figure(clip.film.key_times()[1]))
    (result,) = [text for text in said if text.endswith(" rows") and text[0].isdecimal()]
    assert any(text.startswith("First there") and result in text for text in said)
