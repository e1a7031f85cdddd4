"""The pictures of overfitting, penalties, batches and many parameters, checked against the numbers that they draw."""

import numpy as np
import pytest
from matplotlib.collections import PathCollection
from matplotlib.transforms import Bbox

import gdviz
from gdviz.descent.panels.contour.penalty import outline
from gdviz.descent.panels.landscape import landscape_of
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.scenes.pace import iteration_axis
from gdviz.draw.canvas.dots import Dots
from gdviz.draw.canvas.label import Label
from gdviz.draw.canvas.mesh import Mesh
from gdviz.draw.style.markup import plain
from gdviz.draw.style.themes import THEMES

TWO = {"x": ["size", "age"], "scale": "standard"}


def texts(figure):
    return [plain(label.text) for label in figure.findobj(Label) if label.shows]


def panels(clip):
    return [name for name, _ in clip.film._stage._cell.panels]


def stars(ax):
    return np.vstack([dots.points for dots in ax.findobj(Dots) if dots.marker == "*" and dots.get_visible()])


def log_file(folder, **columns):
    rows = (",".join(map(str, row)) for row in zip(*columns.values(), strict=True))
    (folder / "run.csv").write_text("\n".join([",".join(columns), *rows]))
    return folder / "run.csv"


def test_the_best_place_to_stop_is_the_lowest_test_cost(tmp_path):
    epochs = np.arange(30)
    tests = 1 / (1 + epochs) + 0.002 * epochs**2 / 3 + 0.2
    clip = gdviz.clip("descent", log=log_file(tmp_path, epoch=epochs, loss=1 / (1 + epochs), val_loss=tests))
    assert panels(clip) == ["cost"]
    assert {f"best stop: {tests.argmin()}", "test", "training"} <= set(texts(clip.figure()))
    assert not any("best stop" in text for text in texts(clip.figure(0)))


def test_a_race_over_degree_draws_each_test_cost_at_its_degree():
    clip = gdviz.clip(
        "race", "sine", scale="standard", optimizer="normal-equation", degree=[1, 3, 5], test=0.4, panels="validation"
    )
    ax = clip.figure().axes[0]
    degrees, heights = max(ax.lines, key=lambda line: line.get_linewidth()).get_data()
    costs = [run["test_cost"] for run in clip.summary()["runs"]]
    assert list(degrees) == [1, 3, 5]
    assert list(heights) in (pytest.approx(costs), pytest.approx(np.log10(costs).tolist()))


@pytest.mark.parametrize(("penalty", "order"), [("ridge", 2), ("lasso", 1)])
def test_the_rings_touch_the_circle_or_the_diamond_at_the_minimum(penalty, order):
    run = gdviz.clip("descent", "houses", penalty=penalty, lambda_=150, **TWO).study
    track = Track(run, "#000000")
    landscape = landscape_of(Runs(run.settings, (track,), iteration_axis([track])), (track,), as_rings=True)
    points, best = outline(landscape), run.diagnosis.minimum
    assert np.linalg.norm(points, order, axis=1) == pytest.approx(np.linalg.norm(best[1:], order), rel=1e-6)
    residuals = best[0] + points @ run.objective.design[:, 1:].T - run.objective.y
    assert points[(residuals**2).mean(axis=1).argmin()] == pytest.approx(best[1:], abs=0.02 * abs(best[1]))


def test_the_weights_paths_are_the_ridge_solutions():
    clip = gdviz.clip("descent", "houses", lambda_=50, panels="weights", **TWO)
    design, y = clip.study.objective.design, clip.study.objective.y
    x, first_weight = next(line for line in clip.figure().axes[0].lines if line.get_linewidth() == 4).get_data()
    solved = [np.linalg.solve(design.T @ design + np.diag([0, 1, 1]) * 10**-each, design.T @ y)[1] for each in x]
    assert first_weight == pytest.approx(solved)


def test_a_race_over_batch_sizes_counts_rows():
    clip = gdviz.clip("race", "houses", scale="standard", alpha=0.1, iterations=40, runs=[{}, {"batch_size": 5}])
    assert clip.readouts() == {"rows seen": str(40 * clip.summary()["rows"])}


def test_a_batchs_arrow_points_along_the_step_that_follows():
    clip = gdviz.clip("descent", "houses", scale="standard", alpha=0.1, batch_size=2, pace="linear", panels="contour")
    ax = clip.figure(0).axes[0]
    arrow = next(line for line in ax.lines if line.get_color() == THEMES["light"].others[0]).get_xydata()
    drawn, step = arrow[1] - arrow[0], clip.log.theta[1] - clip.log.theta[0]
    assert drawn / np.hypot(*drawn) == pytest.approx(step / np.hypot(*step))


def test_the_plane_gives_the_share_of_the_path_that_it_holds():
    clip = gdviz.clip("descent", "houses", x=["size", "age", "floors"], scale="minmax", iterations=80, panels="plane")
    variances = np.linalg.eigvalsh(np.cov(clip.log.theta.T))
    figure = clip.figure()
    (said,) = (text for text in texts(figure) if text.startswith("this plane holds"))
    assert float(said.split()[3].rstrip("%")) == pytest.approx(100 * variances[-2:].sum() / variances.sum(), abs=0.1)
    assert len(figure.findobj(PathCollection)[0].get_paths()) >= 4


def test_each_run_has_its_own_minimum():
    clip = gdviz.clip("race", function="x^4 - 3*x^2 + x", alpha=0.02, runs=[{"start": 2}, {"start": -2.2}])
    figure = clip.figure()
    assert sorted(stars(figure.axes[0])[:, 0]) == pytest.approx(sorted(np.roots([4, 0, -6, 1]))[::2], abs=1e-4)
    assert texts(figure).count("minimum") == 2  # on the curve, and on the cost


def test_far_best_values_do_not_flatten_the_traces():
    clip = gdviz.clip("descent", "sine", scale="minmax", degree=9, iterations=50, panels="traces")
    assert abs(np.array(clip.summary()["minimum"])).max() > 100 * abs(clip.log.theta).max()
    assert np.ptp(clip.figure().axes[0].get_ylim()) < 10 * np.ptp(clip.log.theta)
    assert "off the scale" in clip.film.story.footnote


def test_the_surface_is_a_bowl_with_a_level_rim():
    ax = gdviz.clip("descent", "houses", scale="standard", panels="surface").figure().axes[0]
    rings = ax.findobj(Mesh)[0].corners
    assert rings[:, 0] == pytest.approx(rings[:, -1])
    assert (np.diff(rings[:, :-1, 1].mean(axis=1)) > 0).all()


def test_the_surface_hides_the_path_on_its_near_wall():
    runs = [{"start": [-20, 7]}, {"start": [62, 7]}, {"start": [21, 48]}, {"start": [21, -34]}]
    ax = gdviz.clip("race", "houses", scale="standard", alpha=0.1, runs=runs, panels="surface").figure().axes[0]
    hidden = [np.isnan(line.get_xdata()).mean() for line in ax.lines if line.get_linewidth() == 5]
    assert hidden[0] == 0
    assert max(hidden) > 0.2


@pytest.mark.parametrize(
    ("scene", "keys", "expected"),
    [
        ("descent", {"degree": 5, "scale": "standard", "test": 0.3}, ["fit", "cost"]),
        ("descent", {"scale": "standard", "alpha": 0.3}, ["fit", "contour", "cost"]),
        ("descent", {"scale": "standard", "alpha": 1.8}, ["fit", "cost", "contour"]),
        ("descent", {**TWO, "penalty": "lasso"}, ["weights", "cost", "contour"]),
        ("race", {"degree": [1, 3], "scale": "standard", "test": 0.3}, ["fit", "validation", "table"]),
        ("race", {"degree": 5, "scale": "standard", "lambda": [0.1, 10]}, ["fit", "weights", "table"]),
        ("race", {"runs": [{"scale": "none"}, {"scale": "standard"}]}, ["contour"]),
    ],
)
def test_the_default_panels_show_what_the_keys_are_about(scene, keys, expected):
    assert panels(gdviz.clip(scene, "houses", iterations=20, **keys)) == expected


def test_the_last_tick_of_a_long_run_keeps_clear_of_the_one_before(tmp_path, text_faults):
    steps = np.unique(np.geomspace(1, 10**7, 60).round().astype(int))
    for size in ("1920x1080", "1080x1080"):
        clip = gdviz.clip("descent", log=log_file(tmp_path, iteration=steps, loss=1 / np.log1p(steps)), size=size)
        assert text_faults(clip.film, sweep=1) == []


def test_weights_that_swing_within_bounds_are_traced_to_the_end():
    x = np.random.default_rng(1).normal(size=(2, 60))
    table = {"a": x[0], "b": x[1], "y": (x[0] + np.sin(40 * x[1]) * 2 > 0).astype(float)}
    clip = gdviz.clip("descent", table, x=["a", "b"], y="y", loss="logistic", alpha="diverge", panels="traces")
    low, high = clip.figure().axes[0].get_ylim()
    assert clip.summary()["verdict"] == "diverged"
    assert low < clip.study.log.theta.min() and clip.study.log.theta.max() < high


def test_a_prediction_at_the_top_keeps_off_its_guide():
    x = np.linspace(0, 10, 1000)
    clip = gdviz.clip("descent", x=x, y=x + np.sin(50 * x), scale="standard", predict=9.85, ylim=[0, 10.6])
    figure = clip.figure()
    (guide,) = (line for ax in figure.axes for line in ax.lines if list(line.get_xdata())[:2] == [9.85, 9.85])
    assert not crosses(figure, guide, f"{clip.summary()['prediction']:.3g}")


def test_the_best_stop_covers_no_curve_in_a_small_plot():
    keys = {"degree": 12, "test": 0.8, "iterations": 3000, "optimizer": "adam", "alpha": 0.3, "language": "pt"}
    figure = gdviz.clip("descent", "sine", scale="standard", panels=["fit", "cost", "traces"], **keys).figure()
    (text,) = (text for text in texts(figure) if "parada:" in text and text.startswith("melhor"))
    (costs,) = (ax for ax in figure.axes if any(list(line.get_ydata()) == list(ax.get_ylim()) for line in ax.lines))
    assert not any(crosses(figure, line, text) for line in costs.lines if len(line.get_xdata()) > 1)


def crosses(figure, line, text):
    """Whether a line runs through the label with that text, whose box is in points."""
    (label,) = (label for label in figure.findobj(Label) if plain(label.text) == text)
    box = Bbox.from_extents(*np.array(label.box) * figure.dpi / 72)
    return line.get_path().transformed(line.get_transform()).intersects_bbox(box, filled=False)
