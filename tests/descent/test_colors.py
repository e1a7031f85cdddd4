"""The colours of the data, the model and the optimum are not lent to anything else."""

import pytest
from matplotlib.lines import Line2D

import gdviz
from gdviz.draw.canvas.label import Label
from gdviz.draw.style.themes import THEMES

THEME = THEMES["dark"]  # whose first two series are exactly the data's and the model's colours


def colors(scene, **keys):
    """Those of the last frame's lines and still markers."""
    return [line.get_color() for line in gdviz.clip(scene, theme="dark", **keys).figure().findobj(Line2D)]


@pytest.mark.parametrize("panel", ["traces", "work"])
def test_a_panel_without_data_does_not_use_their_color(panel):
    keys = {"data": "houses", "x": ["size", "age"], "optimizer": "normal-equation"}
    assert THEME.data not in colors("descent", panels=panel, **keys)


@pytest.mark.parametrize(
    "keys",
    [
        {"data": "houses"},
        {"data": "exams", "x": ["hours", "attendance"], "loss": "logistic", "scale": "standard"},
        {"function": "x^2"},
    ],
)
def test_the_runs_of_a_race_have_colors_of_their_own(keys):
    drawn = colors("race", alpha=[0.01, 0.02], panels="fit", **keys)
    assert set(THEME.others[:2]) <= set(drawn)
    assert THEME.model not in drawn


@pytest.mark.parametrize(
    ("keys", "groups"),
    [
        ({"x": ["Petal.Length", "Species"], "y": "Sepal.Length"}, [None, None, 1, 2]),
        ({"x": "Petal.Length", "y": "Species", "loss": "softmax"}, [0, 0, 1, 1, 2, 2]),
    ],
)
def test_a_parameter_has_no_color_but_that_of_its_own_group(keys, groups):
    keys = {**keys, "scale": "standard", "alpha": 0.3, "iterations": 5, "panels": ["fit", "traces"]}
    figure = gdviz.clip("descent", "iris", theme="dark", **keys).figure()
    species = [line.get_color() for line in figure.axes[1].lines if line.zorder in (2, 5)][-3:]
    names = [label.color for label in figure.findobj(Label) if "theta" in label.text and "scaled" not in label.text]
    assert len(set(species)) == 3
    assert names[-len(groups) :] == [THEME.text if group is None else species[group] for group in groups]


def test_the_rules_of_a_scree_plot_are_neither_the_model_nor_the_optimum():
    figure = gdviz.clip("pca", "wine", view="scree", theme="dark").figure()
    used = {label.color for label in figure.findobj(Label)} - {THEME.text, THEME.muted}
    assert len(used) == 3
    assert not used & {THEME.data, THEME.model, THEME.optimum}
