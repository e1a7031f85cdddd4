"""The equation, the readouts and the live values say what they are."""

import re

import numpy as np
import pytest

import gdviz
from gdviz.draw.style.markup import plain


def last_equation(clip):
    story = clip.film.story
    return re.sub(r"\s+", " ", plain(story.subtitle(story.timeline.at(story.timeline.length))))


def test_small_coefficients_keep_their_digits_when_the_best_ones_are_huge():
    x = np.linspace(50, 220, 12)
    clip = gdviz.clip("descent", x=x, y=40 - x / 8 + np.sin(x), scale="standard", degree=9)
    shown = [float(number) for number in re.findall(r"[=+−] ([\d.]+)(?= )", last_equation(clip))]
    assert shown[:3] == pytest.approx(np.abs(clip.summary()["coefficients"][:3]), rel=0.006)


def test_no_coefficient_is_written_as_zero_on_its_way():
    clip = gdviz.clip("descent", "houses", alpha=1e-6, iterations=5000)
    story = clip.film.story
    for moment in story.timeline.sweep(200):
        zeros = re.findall(r"[=+−]\s+0\.?0*(?=\s|$)", plain(story.subtitle(moment)))
        assert len(zeros) == (2 if moment.step < 1 else 0)


def test_rounding_is_written_as_zero():
    clip = gdviz.clip("descent", x=[1, 2, 3.3], y=[2, 4, 6.6], optimizer="normal-equation")
    assert last_equation(clip) == "h(x) = 0.00 + 2.00 x"


def test_between_two_iterates_the_frame_names_both():
    story = gdviz.clip("descent", "houses", scale="standard", alpha=1.8, iterations=10).film.story
    for moment in story.timeline.sweep(60):
        whole = int(moment.step)
        assert story.readouts[0].drawn(moment) == (f"{whole}" if whole == moment.step else f"{whole} → {whole + 1}")


def test_live_values_are_those_of_the_iterate():
    clip = gdviz.clip("descent", "houses", alpha=0.01, decay=0.01)
    story = clip.film.story
    values = {name: live(story.timeline.at(story.timeline.length)) for name, live in story.values.items()}
    wanted = {"iteration": 200, "cost": clip.log.cost[-1], "theta_1": clip.log.theta[-1, 1], "alpha": 0.01 / 3}
    assert {name: float(values[name]) for name in wanted} == pytest.approx(wanted, rel=0.006)
    assert {"iteration", "cost_1", "cost_2"} <= set(gdviz.clip("race", "houses", alpha=[0.01, 0.02]).film.story.values)


@pytest.mark.parametrize("scene", ["descent", "step", "cost"])
def test_a_renamed_parameter_answers_to_its_new_name(scene):
    def last_caption(text):
        keys = {"notation": {"theta_0": "b", "theta_1": "w"}, "script": [{"at": "end", "text": text}]}
        clip = gdviz.clip(scene, "houses", **keys)
        return clip.film.clock().moment(clip.film.key_times()[-1]).caption

    own = last_caption(r"{b} and {w}: $\frac{w}{b}, w = {{w}}$")
    assert own == last_caption(r"{theta_0} and {theta_1}: $\frac{w}{b}, w = {{theta_1}}$") and r"\frac{w}{b}" in own


def test_a_weight_that_the_lasso_drops_is_a_plain_zero():
    clip = gdviz.clip("descent", "houses", x=["size", "age"], scale="standard", penalty="lasso", **{"lambda": 200})
    assert clip.summary()["theta"][2] == 0
    assert re.search(r"\+ 0 age", last_equation(clip), re.IGNORECASE)


def test_the_normal_equation_counts_no_iterations():
    clip = gdviz.clip("race", "houses", optimizer="normal-equation", degree=[1, 2])
    assert not clip.film.story.readouts
    assert "iteration" not in clip.study.report()
