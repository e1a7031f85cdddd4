"""The contour's camera, measured on screen: the bowl closes, a zig-zag can be counted, and the ending holds it all."""

from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from matplotlib.collections import PathCollection

import gdviz
from gdviz.descent.panels.contour.shots import move_name
from gdviz.draw.canvas.dots import Dots
from gdviz.draw.canvas.label import Label
from gdviz.draw.canvas.moving import between
from gdviz.draw.style.markup import plain

RATES = [0.03, 0.02, 0.01, 0.001, 0.0001]


@cache
def sweep():
    return dict(zip(RATES, gdviz.clips("descent", "houses", alpha=RATES), strict=True))


def table(seed):
    """A line through noise, at a scale and an offset that no shipped data set has."""
    random = np.random.default_rng(seed)
    x = 10.0 ** random.uniform(-2, 4) * (random.uniform(0.5, 4) + random.normal(size=60))
    return {"x": x, "y": 10.0 ** random.uniform(-1, 3) * (3 + random.normal() * x / x.std() + random.normal(size=60))}


def contours(figure):
    """The contour plots, and then their insets."""
    return [ax for ax in figure.axes if ax.findobj(PathCollection)]


def texts(figure):
    return [plain(label.text) for label in figure.findobj(Label) if label.shows]


def moves(clip):
    return [beat.name for beat in clip.film.story.timeline.beats if beat.name.startswith("camera")]


def seconds(clip, beat, share=0.0):
    timeline = clip.film.story.timeline
    index = [each.name for each in timeline.beats].index(beat)
    return clip.film.clock().seconds(timeline.starts[index] + share * timeline.beats[index].length)


def is_inside(ax, points):
    left, right, bottom, top = ax.axis()
    return bool(((points > (left, bottom)) & (points < (right, top))).all())


def closed_rings(ax):
    return sum(is_inside(ax, path.vertices) for path in ax.findobj(PathCollection)[0].get_paths())


@pytest.mark.parametrize("alpha", RATES)
def test_every_rate_opens_on_the_same_closed_bowl(alpha):
    opening, other = (contours(sweep()[rate].figure(0))[0] for rate in (alpha, 0.02))
    assert closed_rings(opening) >= 6
    assert opening.axis() == other.axis()


@pytest.mark.parametrize("seed", range(4))
def test_rings_close_in_the_opening_shot_of_other_tables(seed):
    assert closed_rings(contours(gdviz.clip("descent", table(seed), panels="contour").figure(0))[0]) >= 5


def test_rates_that_do_not_diverge_end_on_one_window_that_holds_the_path_and_the_minimum():
    endings = {alpha: contours(sweep()[alpha].figure())[0] for alpha in (0.02, 0.0001)}
    assert len({ax.axis() for ax in endings.values()}) == 1
    for alpha, ax in endings.items():
        assert is_inside(ax, np.vstack([sweep()[alpha].log.theta, sweep()[alpha].summary()["minimum"]]))


@pytest.mark.parametrize("data", ["houses", table(0), table(1)], ids=["houses", "table-0", "table-1"])
def test_a_zigzags_first_steps_are_apart_and_numbered(data):
    clip = gdviz.clip("descent", data, alpha="zigzag")
    figure = clip.figure(seconds(clip, move_name(2)))
    on_screen = contours(figure)[0].transData.transform(clip.log.theta[:5])
    assert min(np.hypot(*(a - b)) for a, b in combinations(on_screen, 2)) > 30
    assert {"1", "2", "3", "4"} <= {label.text for label in figure.findobj(Label) if label.shows and label.halo}


def test_steps_on_one_line_bow_apart():
    clip = gdviz.clip("descent", "houses", scale="standard", alpha=1.8, panels="contour")
    ax = contours(clip.figure())[0]
    line = ax.transData.transform(np.vstack([line.get_xydata()[:-1] for line in ax.lines if line.get_zorder() == 4]))
    middles = line[10:80:20]
    assert min(np.hypot(*(a - b)) for a, b in pairwise(middles)) > 40


def test_a_diverging_run_is_seen_to_climb_closed_rings():
    clip = sweep()[0.03]
    figure, last = clip.figure(), int(clip.readouts()["iteration"])
    assert 5 <= last <= 12
    assert is_inside(contours(figure)[0], clip.log.theta[: last + 1])
    assert closed_rings(contours(figure)[0]) >= 2
    assert {str(last - 1), str(last)} <= {label.text for label in figure.findobj(Label) if label.shows and label.halo}


@pytest.mark.parametrize(
    "keys",
    [{"scale": "standard", "alpha": 0.3}, {"camera": "fixed"}, {"window": [[-1, 9], [-2, 5]]}, {"pace": "linear"}],
)
def test_the_camera_stays_still(keys):
    assert moves(gdviz.clip("descent", "houses", **{"alpha": 0.02, **keys})) == []


def test_the_run_waits_while_the_camera_moves():
    for clip in sweep().values():
        assert 1 <= len(moves(clip)) <= 2
        for name in moves(clip):
            assert len({clip.film.clock().moment(seconds(clip, name, share)).step for share in (0.01, 0.99)}) == 1


def test_a_move_zooms_by_equal_ratios():
    start, end = ((-60, 70), (-5, 9)), ((0, 0.5), (-1, 4))
    windows = np.array([between(start, end, share) for share in np.linspace(0, 1, 6)])
    assert windows[[0, -1]] == pytest.approx(np.array([start, end]))
    assert np.ptp(np.diff(np.log(np.diff(windows)), axis=0), axis=0) == pytest.approx(0, abs=1e-9)


def test_a_rings_value_is_the_cost_where_it_is_written():
    clip = sweep()[0.02]
    figure = clip.figure(seconds(clip, move_name(1)))
    (label,) = (label for label in figure.findobj(Label) if label.shows and plain(label.text).startswith("J = "))
    theta = contours(figure)[0].transData.inverted().transform(label.at)
    assert clip.study.objective.cost(theta) == pytest.approx(float(plain(label.text)[4:]), rel=0.01)


def test_stretched_and_scaled_axes_say_so():
    ax = contours(sweep()[0.02].figure(0))[0]
    stretch = ax.bbox.height / ax.viewLim.height / (ax.bbox.width / ax.viewLim.width)
    figure = sweep()[0.02].figure(seconds(sweep()[0.02], move_name(1)))
    assert f"θ₁ axis stretched {stretch:.1f}×" in texts(figure)
    scaled = texts(gdviz.clip("descent", "houses", scale="standard").figure())
    assert "slope θ₁, scaled" in scaled
    assert not any("stretched" in text for text in scaled)


def test_the_marker_is_on_the_side_where_the_point_is():
    clip = gdviz.clip("descent", function="x^4 + (y - x^2)^2", start=[1.5, 0], alpha=0.2, panels="contour")
    ax = contours(clip.figure())[0]
    (marker,) = (dots for dots in ax.findobj(Dots) if dots.marker in "<>^v" and len(dots.points))
    assert clip.log.theta[int(clip.readouts()["iteration"]), 0] < ax.axis()[0]
    assert marker.marker == "<"


def test_the_point_comes_after_the_line_and_its_residuals():
    clip = sweep()[0.01]
    assert [beat.name for beat in clip.film.story.timeline.beats[:4]] == ["start", "line", "residuals", "point"]
    assert "this line" not in texts(clip.figure(seconds(clip, "point")))
    assert "this line" in texts(clip.figure(seconds(clip, "point", 0.99)))


def test_momentum_names_its_two_arrows():
    clip = gdviz.clip("descent", function="ravine", optimizer="momentum", panels="contour")
    assert any({"velocity", "−gradient"} <= set(texts(clip.figure(at))) for at in (4.5, 5, 5.5))


@pytest.mark.parametrize(
    ("keys", "plots"),
    [
        ({"data": "houses", "scale": "standard", "alpha": [0.01, 0.3, 1.8]}, 3),
        ({"data": "houses", "scale": "standard", "alpha": [0.01, 0.3, 1.8], "arrange": "overlay"}, 1),
        ({"function": "bowl", "runs": [{"start": [1, 1]}, {"start": [-1, 1]}]}, 1),
        ({"function": "bowl", "runs": [{"start": [1, 1]}, {"start": [-1, 1]}], "arrange": "grid"}, 2),
    ],
)
def test_paths_that_coincide_get_a_plot_each_on_one_window(keys, plots):
    axes = contours(gdviz.clip("race", **keys).figure())
    assert len(axes) == plots
    assert np.ptp([ax.axis() for ax in axes], axis=0) == pytest.approx(0, abs=0.02 * axes[0].viewLim.width)


def ring_values(clip):
    labels = [label for label in clip.figure().findobj(Label) if label.shows and plain(label.text).startswith("J = ")]
    return [label.at for label in labels]


def test_the_values_on_a_round_bowl_do_not_depend_on_rounding():
    rows = table(0)
    orders = [np.random.default_rng(seed).permutation(60) for seed in range(4)]
    tables = [{name: column[order] for name, column in rows.items()} for order in orders]
    keys = {"x": "x", "y": "y", "scale": "standard", "alpha": 0.3, "iterations": 20, "panels": ["contour"]}
    first, *others = (ring_values(gdviz.clip("descent", each, **keys)) for each in tables)
    assert len(first) == 1
    np.testing.assert_allclose(others, [first] * 3, atol=1e-3)


def test_on_a_straight_path_each_number_is_beside_its_step_on_alternate_sides():
    clip = gdviz.clip("descent", "houses", scale="standard", alpha=0.3, iterations=20)
    figure = clip.figure()
    steps = contours(figure)[0].transData.transform(clip.log.theta) * 72 / figure.dpi
    numbers = [label for label in figure.findobj(Label) if label.shows and label.halo and label.text.isdecimal()]
    assert len(numbers) >= 2
    for label in numbers:
        step = int(label.text)
        assert np.hypot(*(steps - label.box.centre).T).argmin() == step
        assert (label.box.centre[1] > steps[step, 1]) == (step % 2 == 1)


def test_a_slow_divergence_shows_a_handful_of_steps_from_close_by():
    x = np.linspace(2, 4, 20)
    clip = gdviz.clip("descent", {"x": x, "y": 4 * x + np.sin(9 * x)}, x="x", y="y", alpha=0.21)
    assert clip.summary()["verdict"] == "diverged"
    figure = clip.figure()
    assert {*"123456789"} <= {label.text for label in figure.findobj(Label) if label.shows and label.halo}
    ax = contours(figure)[0]
    assert is_inside(ax, clip.log.theta[:10])
    assert np.ptp(clip.log.theta[:10, 0]) > np.ptp(ax.get_xlim()) / 2


@pytest.mark.parametrize("alpha", [2.005, 2.1])
def test_a_bare_divergence_shows_a_handful_of_arcs_with_the_minimum_s_name_clear_of_them(alpha):
    clip = gdviz.clip("descent", "houses", scale="standard", alpha=alpha, panels=["contour"])
    timeline = clip.film.story.timeline
    assert "diverges" in timeline and timeline.at(timeline.ends[-1]).step == 9
    figure = clip.figure()
    (name,) = [label for label in figure.findobj(Label) if label.shows and label.text == "minimum"]
    ax = contours(figure)[0]
    arcs = np.vstack([line.get_xydata() for line in ax.lines if line.zorder == 3.5])
    points = ax.transData.transform(arcs) * 72 / figure.dpi
    assert len(points) > 100 and not ((points > name.box[:2]) & (points < name.box[2:])).all(axis=1).any()


def test_a_race_shows_a_bare_divergence_until_it_has_told_of_it():
    clip = gdviz.clip("race", "houses", scale="standard", alpha=[2.01, 2.02])
    assert "diverges-2" in clip.film.story.timeline


def test_a_race_s_small_plots_of_one_cost_have_the_same_rings():
    figure = gdviz.clip("race", "houses", alpha=[0.001, 0.02, 0.0245], iterations=60, arrange="grid").figure()
    first, *others = (ax.findobj(PathCollection)[0].get_facecolor() for ax in contours(figure))
    assert len(others) == 2
    assert all(np.array_equal(first, each) for each in others)


def test_a_classifier_that_swings_shows_a_few_steps_and_says_that_an_axis_is_stretched():
    rows = {"x": np.linspace(20, 45, 30), "y": np.tile([0, 0, 1], 10) | (np.arange(30) > 24)}
    clip = gdviz.clip("descent", rows, x="x", y="y", loss="logistic", alpha=0.1)
    assert clip.film.story.timeline.at(np.inf).step == 9
    assert any("stretched" in text for text in texts(clip.figure()))


def test_a_thin_convex_valley_has_no_islands_and_its_run_lies_at_its_true_cost():
    random = np.random.default_rng(0)
    a, b = random.normal((3.5, 36), (0.3, 5), (60, 2)).T
    y = (4 * (a - 3.5) + 0.2 * (b - 36) + random.logistic(size=60) > 0).astype(int)
    keys = {"x": ["a", "b"], "y": "y", "loss": "logistic", "iterations": 50, "panels": ["contour"]}
    clip = gdviz.clip("race", {"a": a, "b": b, "y": y}, runs=[{"scale": "none"}, {"scale": "standard"}], **keys)
    rings = [path for ax in clip.figure().axes for each in ax.collections for path in each.get_paths()]
    assert rings and all(ring.codes is None or (ring.codes == ring.MOVETO).sum() == 1 for ring in rings)
    assert "held at its current value" in clip.film.story.footnote
