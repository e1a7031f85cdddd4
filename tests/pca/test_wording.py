"""The author's symbols, and how variables and components are named on screen."""

import numpy as np
import pytest

import gdviz
from gdviz.draw.canvas.label import Label
from gdviz.draw.style.look import Look
from gdviz.draw.style.markup import plain
from gdviz.draw.style.phrases import Phrases
from gdviz.draw.style.themes import THEMES
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.stops import Stop, adding
from gdviz.pca.sim.findings import Meaning
from gdviz.pca.wording import in_words, sides_in_words


def clip(names, signs=1, **keys):
    draw = np.random.default_rng(0).normal
    values = (draw(size=(30, 1)) + draw(size=(30, len(names))) / 2) * signs
    return gdviz.clip(scene="pca", data=dict(zip(names, values.T, strict=True)), **keys)


def captions(clip):
    return " ".join(caption["text"] for caption in clip.film.describe()["captions"])


def texts(clip):
    """All that the clip draws, sooner or later."""
    return {plain(label.text) for label in clip.figure().findobj(Label)}


@pytest.mark.parametrize("view", ["steps", "ascent"])
def test_notation_replaces_every_symbol(view):
    notation = {"φ": "a", "Sigma": "S", "lambda": "c", "Lambda": "D", "M": "V", "alpha": "r", "theta_1": "w", "m": "N"}
    renamed = clip("ab", view=view, notation=notation)
    shown = " ".join(texts(renamed)) + captions(renamed)
    assert not set(shown) & set("ϕφΣλΛα")
    assert {"steps": "SV = VD", "ascent": "Sa = ca"}[view] in shown


def test_a_standardised_variable_has_no_unit():
    names = ["800 m (s)", "Jump (m)"]
    assert {"Jump (m)", "Jump, in SD", "800 m, in SD"} <= texts(clip(names, view="steps"))
    assert "Jump (m)" in captions(clip(names, view="rotation", standardize=False))
    assert "Leap (m)" in captions(clip(names, view="rotation", labels={"Jump (m)": "Leap (m)"}))


@pytest.mark.parametrize("names", [["Mass (m)", "Mass (f)"], ["GDP (log)", "Rate (2020)"]])
def test_brackets_that_are_no_unit_stay(names):
    assert " and ".join(names) in captions(clip(names, view="rotation"))


def test_the_long_side_of_a_contrast_gets_the_letters_that_the_short_one_leaves():
    names = ["Carbohydrates", "Vitamin C", "Dietary fibre", "Calcium", "Fat"]
    found = Meaning("contrast", rising=(0, 1, 2, 3), falling=(4,))
    assert sides_in_words(Phrases("en"), found, names) == ("Carbohydrates, Vitamin C, Dietary fibre and Calcium", "Fat")


def test_a_reversed_contrast_is_not_said_to_rise_with_its_variables():
    (note,) = [text for text in texts(clip("abcd", [1, -1, -1, -1], view="ranking")) if "reversed" in text]
    assert "positive sum" in note


@pytest.mark.parametrize(
    ("view", "words"), [("rotation", "this pair's"), ("steps", "these two"), ("cloud", "these three")]
)
def test_a_share_of_a_few_variables_says_so_aloud(view, words):
    assert words in captions(clip("abcd", view=view))


def test_two_components_are_no_range():
    rebuilt = clip("abcde", view="reconstruction")
    display = Display(rebuilt.study, Look(THEMES["light"], Phrases("en")))
    assert plain(adding(display, Stop("third", 3), Stop("end", 5))) == "Add PC4 and PC5."
    assert plain(adding(display, Stop("second", 2), Stop("end", 5))) == "Add PC3 to PC5."


def test_a_small_eigenvalue_is_not_written_as_zero():
    a, b, noise = np.random.default_rng(0).normal(size=(3, 30))
    shown = texts(gdviz.clip(scene="pca", data={"a": a, "b": b, "sum": a + b + noise / 50}, view="scree"))
    assert "≈0" in shown
    assert "0.00" not in shown


def test_names_are_counted_only_when_they_do_not_fit():
    assert in_words(Phrases("en"), list("abcdef")) == "a, b, c, d, e and f"
    assert in_words(Phrases("en"), list("abcdefg")) == "a, b, c, d and 3 more"
    assert in_words(Phrases("en"), list("abcdef"), letters=9) == "a, b, c and 3 more"


@pytest.mark.parametrize("size", ["1920x1080", "1080x1080"])
@pytest.mark.parametrize("view", ["ranking", "contributions"])
def test_a_contrast_of_six_events_names_them_all(view, size):
    names = ["100 m con vallas", "200 m", "800 m", "Salto de longitud", "Salto de altura", "Lanzamiento de peso"]
    contrast = clip(names, [1, 1, 1, -1, -1, -1], view=view, language="es", size=size)
    ending = contrast.film.describe()["captions"][-1]["text"]
    assert all(name in ending for name in names)
    assert not contrast.film._stage.cut_captions
