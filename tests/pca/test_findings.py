"""What captions say of tables that once misled them. tests/audit/test_pca.py checks the same claims at random."""

import re

import numpy as np
import pytest

import gdviz
from gdviz.draw.style.markup import authored, plain
from gdviz.draw.style.phrases import catalogue, languages
from gdviz.pca.sim.components import CONVENTIONS
from gdviz.pca.sim.findings import Meaning, ends, pattern_of


def captions(clip):
    return {beat.name: plain(beat.caption or "") for beat in clip.film.story.timeline.beats}


@pytest.fixture
def case(shared_data):
    return lambda name, *overrides: list(gdviz.load(shared_data.parent / "cases" / "pca" / f"{name}.yaml", overrides))


@pytest.mark.parametrize(
    ("weights", "expected"),
    [
        ([0.452, 0.428, 0.453, 0.451, 0.451], Meaning("alike", rising=(2, 0, 3, 4, 1))),
        ([0.003, -0.3, -0.3, -0.3, -0.3], Meaning("alike", falling=(1, 2, 3, 4), minor=(0,))),
        ([5, 4, 3.5, 3.2, 1], Meaning("together", rising=(0, 1, 2, 3, 4))),
        ([0.42, 0.19, -0.87, -0.17], Meaning("mostly", falling=(2,))),
        ([0.48, 0.57, -0.38, 0.56], Meaning("contrast", rising=(1, 3, 0), falling=(2,))),
    ],
)
def test_what_a_component_is(weights, expected):
    assert pattern_of(np.array(weights) / np.linalg.norm(weights)) == expected


def test_an_end_of_a_ranking_holds_all_who_are_nearly_tied():
    found = ends(np.array([1, 0.995, 0.5, 0]), 1)
    assert (found.top, found.bottom) == ((0, 1), (3,))
    assert ends(np.array([0.1, 0.101]), 1) is None


@pytest.mark.parametrize("convention", CONVENTIONS)
def test_a_ranking_runs_with_its_variables_under_any_convention(case, convention):
    ending = captions(*case("ranking-upside-down", f"convention={convention}"))["end"]
    assert re.match(r"Highest: .*RUBINOW.*Lowest: .*COHEN", ending)
    assert "high values overall, CONT aside" in ending


def test_flipping_pc1_turns_a_ranking_round():
    ending = captions(gdviz.clip(scene="pca", data="usarrests", view="ranking", flip=[1]))["end"]
    assert ending == "Highest: North Dakota. Lowest: Florida. A high score means low Assault, Rape and Murder."


def test_no_winner_is_named_in_a_tie(case):
    ranking, projection, correlation = map(captions, case("near-tie"))
    assert ranking["weights"] == "PC1 is overall size: all the variables weigh alike."
    assert projection["end"].startswith(ranking["weights"])
    assert "about equally" in correlation["closest"]
    assert "a and b are about equally correlated" in captions(*case("exact-tie"))["closest"]


@pytest.mark.parametrize(("r", "shown"), [(0.9952, "0.995"), (-0.99987, "−0.9999"), (0.999999, ">0.9999"), (1, "1.00")])
def test_only_a_perfect_correlation_is_shown_as_one(r, shown):
    a, b = np.array([[1.5, -1.5, 1.5, -1.5], [1.5, 1.5, -1.5, -1.5]])
    clip = gdviz.clip(scene="pca", data={"a": a, "b": r * a + np.sqrt(1 - r * r) * b}, view="steps", totals=False)
    assert captions(clip)["correlation"].endswith(f" is {shown}.")


@pytest.mark.parametrize(
    ("convention", "note"),
    [("princomp", "divide by n"), ("prcomp", "divide by n − 1"), ("sklearn", "variances by n − 1")],
)
def test_the_steps_name_their_divisor(convention, note):
    assert gdviz.clip(scene="pca", data="iris", view="steps", convention=convention).film.story.footnote.endswith(note)


@pytest.mark.parametrize("language", languages())
def test_no_sentence_opens_with_a_name_from_the_table(language):
    sections = [phrases for name, phrases in catalogue(language).items() if name.startswith("pca-")]
    phrases = [phrase for section in sections for phrase in section.values()]
    texts = [
        plain(authored(text))
        for phrase in phrases
        for text in (phrase.values() if isinstance(phrase, dict) else [phrase])
    ]
    opens = re.compile(r"(^|[.?] )\{(x|y|z|name|names|rising|falling|minor|column)\}")
    assert [text for text in texts if text.endswith(".") and opens.search(text)] == []


def sizes_and_a_shape():
    """Five measurements that follow one size. The last also has a part of its own."""
    random = np.random.default_rng(0)
    size, own = random.normal(size=(2, 200))
    columns = {name: size + 0.1 * random.normal(size=200) for name in ("a", "b", "c", "d")}
    return columns | {"rear": size + 0.4 * own}


def test_a_size_with_negative_weights_is_called_reversed():
    for flip in ([], [1]):
        clip = gdviz.clip("pca", sizes_and_a_shape(), flip=flip)
        assert ("overall size, reversed" in captions(clip)["end"]) == (clip.study.pca.loadings[0, 0] < 0)


def test_a_variable_that_hardly_follows_its_component_is_set_against_the_others():
    clip = gdviz.clip("pca", sizes_and_a_shape())
    assert abs(clip.study.pca.loadings[-1, 1]) > 0.88
    assert re.search(r"PC2 is a contrast.*(rear against|against rear)", captions(clip)["end"])
