import random
import re

import numpy as np
import pytest

import gdviz
from gdviz.config import build_settings
from gdviz.config.study import Inputs, study
from gdviz.core.errors import InputError
from gdviz.descent.study.step import FirstUpdate, updated
from gdviz.draw.canvas.label import Label
from gdviz.draw.style import phrases
from gdviz.draw.style.markup import plain
from gdviz.film.film import Film
from gdviz.film.render import reference


def table(values):
    names = [f"a rather long name, number {index}".replace(",", "") for index in range(values.shape[1])]
    return "\n".join([",".join(names), *(",".join(map(repr, row)) for row in values.tolist())]).encode()


NOISE = np.random.default_rng(0).normal(size=(40, 13))
TWICE = np.column_stack([NOISE[:, 0].round(1), 2 * NOISE[:, 0].round(1), NOISE[:, 1].round(1)])
INPUTS = Inputs(
    {
        "four.csv": b"size,price\n2104,460\n1416,232\n1534,315\n852,178\n",
        "line.csv": b"x,y\n0.1,0.3\n0.2,0.6\n0.7,2.1\n",
        "huge.csv": table(NOISE * 1e100),
        "tiny.csv": table(NOISE[:, :2] * 1e-20),
        "twice.csv": table(TWICE),
        "run.csv": b"iteration,theta_0,theta_1,cost\n0,1,1,2\n1,0.8,0.8,1.28\n",
    }
)
LECTURE = {"data": "four.csv", "start": [-40, 0.25], "alpha": 1e-7}
MANY = {"data": "houses", "x": ["size", "bedrooms", "floors", "age"], "y": "price", "scale": "standard"}
HUGE = {"data": "huge.csv", "x": list(range(1, 13)), "y": 13}
UPDATES = {
    "lecture": LECTURE,
    "many": MANY | {"optimizer": "momentum", "decay": 0.1, "iterations": 5},
    "huge": HUGE | {"start": [-1.2345] * 13},
    "tiny": {"data": "tiny.csv", "intercept": False, "optimizer": "nesterov"},
    "curve": {"data": "houses", "degree": 3, "scale": "minmax", "optimizer": "rmsprop", "alpha": 0.1},
    "logistic": {"data": "exams", "loss": "logistic", "optimizer": "adam", "batch_size": 7, "start": [-1, 0.3]},
    "ridge": MANY | {"lambda": 30, "start": [1, 2, -3, 4, 5], "test": 0.2},
    "ridge on a batch": {"data": "exams", "loss": "logistic", "lambda": 5, "batch_size": 9, "start": [-1, 0.3]},
    "one row": {"data": "houses", "batch_size": 1, "optimizer": "adagrad", "alpha": 0.1},
}
OTHERS = {
    "function": {"function": "beale"},
    "normal": {"data": "four.csv", "optimizer": "normal-equation"},
    "huge normal": HUGE | {"optimizer": "normal-equation"},
}


def run_of(keys):
    return study(build_settings({"scene": "step", **keys})[0], INPUTS)


def film_of(keys):
    return Film(run_of(keys), INPUTS)


def labels_at(film, times):
    """The text on show at each of the timeline's times."""
    stage = film._stage
    for time in times:
        stage.show(film.story.timeline.at(time))
        yield [artist for artist in stage.figure.artists if isinstance(artist, Label) and artist.shows]


def screens(keys):
    film = film_of(keys)
    return [[plain(label.text) for label in labels] for labels in labels_at(film, film.story.timeline.ends)]


@pytest.mark.parametrize("form", ["loop", "vector", "matrix"])
def test_each_form_shows_the_lectures_numbers(form):
    shown = screens(LECTURE | {"forms": [form]})
    predictions, residuals = {"486.0", "314.0", "343.5", "173.0"}, {"26.0", "82.0", "28.5", "−5.0"}
    # 8237.25 / 8; then 131.5 / 4 and 210,275 / 4; then θ less 1e-7 of each.
    order = [predictions, residuals, {"1029.7"}, {"32.875", "52,569"}, {"−40.0000033", "0.24474"}]
    firsts = [next(index for index, texts in enumerate(shown) if wanted <= set(texts)) for wanted in order]
    assert firsts == sorted(firsts)
    assert firsts[1] < firsts[2] < firsts[3] < firsts[4]


def test_the_forms_agree_and_then_one_frame_sums_it_up():
    *_, agreement, last = screens(LECTURE)
    assert agreement.count("−40.0000033") == agreement.count("0.24474") == 3
    x, y = np.array([2104, 1416, 1534, 852]), np.array([460, 232, 315, 178])
    after = np.mean((-40 - 32.875e-7 + (0.25 - 52568.75e-7) * x - y) ** 2) / 2
    assert {"θ := θ − α ∇J", "−40", "0.25", "32.875", "52,569", "0.24474", "1029.7", f"{after:.5g}"} <= set(last)


@pytest.mark.parametrize(
    ("keys", "title"),
    [
        (LECTURE, "One step of gradient descent"),
        (UPDATES["logistic"], "One step with Adam"),
        (LECTURE | {"batch_size": 1}, "One step of stochastic gradient descent"),
    ],
)
def test_the_title_names_the_optimiser(keys, title):
    assert film_of(keys).story.title == title


def test_moments_are_named_after_what_happens():
    def names(keys):
        return [beat.name for beat in film_of(keys).story.timeline.beats if beat.caption]

    assert names(LECTURE) == names({"data": "houses"})
    assert {"start", "loop-cost", "vector-gradient", "matrix-update", "end"} <= set(names(LECTURE))


def test_ridge_is_worked_with_its_own_terms():
    shown = set().union(*screens(LECTURE | {"lambda": 4000, "forms": ["matrix"]}))
    # The penalty adds 4000 / 8 · 0.25² to the cost, and 4000 / 4 · 0.25 to the weight's slope alone.
    assert any(text.endswith("= 1029.7 + 31.25 = 1060.9") for text in shown)
    assert {"32.875", "52,819"} <= shown


def test_the_ridge_normal_equation_is_sklearns():
    from sklearn.linear_model import Ridge

    fit = Ridge(alpha=50_000).fit([[2104], [1416], [1534], [852]], [460, 232, 315, 178])
    wanted = {"4", "9,560,932", f"{fit.coef_[0]:.5f}", f"−{-fit.intercept_:.5g}"}
    assert wanted <= set(screens(OTHERS["normal"] | {"lambda": 50_000})[-1])


def visible_texts(clip, seconds):
    labels = clip.film.figure_at(seconds).findobj(Label)
    return {plain(label.text): label.get_alpha() or 1 for label in labels if label.shows}


def test_a_highlighted_row_is_shown_and_named_and_the_sum_still_has_every_row():
    clip = gdviz.clip("step", "usarrests", x="Assault", y="Murder", forms="loop", highlight="Texas")
    time = next(moment["time"] for moment in clip.film.describe()["moments"] if moment["name"] == "loop-cost")
    texts = visible_texts(clip, time)
    assert texts["Texas  43"] == texts["201"] == texts["Texas"] == 1 > texts["236"]
    assert f"{np.sum(clip.study.model.y**2):.1f}" in texts


def test_a_hidden_result_is_given_away_by_nothing():
    clip = gdviz.clip("step", x=[1, 2], y=[1, 3], alpha=0.1, predict=7, hide="result")
    texts = " ".join(text for time in clip.film.key_times() for text in visible_texts(clip, time))
    assert "?" in texts
    assert not any(secret in texts for secret in ("0.35", "2.65", "falls"))


@pytest.mark.parametrize("keys", UPDATES.values(), ids=UPDATES)
def test_every_form_gives_the_logs_next_theta(keys):
    run = run_of(keys)
    work = FirstUpdate.of(run)
    for form in ("loop", "vector", "matrix"):
        np.testing.assert_allclose(updated(run, work.gradient(form)), run.log.theta[1], rtol=1e-9)
    if "batch_size" not in keys:
        assert work.cost + work.penalty_cost == pytest.approx(run.log.cost[0], rel=1e-9)


def test_the_logistic_cost_is_sklearns():
    from sklearn.metrics import log_loss

    work = FirstUpdate.of(run_of(UPDATES["logistic"]))
    assert work.cost == pytest.approx(log_loss(work.y, work.h, labels=[0, 1]))


def test_a_long_table_shows_a_few_rows_and_sums_them_all():
    keys = {"data": "houses", "forms": ["loop"]}
    total = f"{np.sum(run_of(keys).model.y ** 2):,.0f}"
    texts = next(texts for texts in screens(keys) if total in texts)
    assert {"1", "100", "⋮"} <= set(texts)


def test_many_features_leave_an_ellipsis():
    assert {"⋯", "x₁₂⁽ⁱ⁾"} <= set(screens(HUGE)[0])


def test_the_normal_equation_shows_its_matrices():
    slope, intercept = np.polyfit([2104, 1416, 1534, 852], [460, 232, 315, 178], 1)
    wanted = {"4", "5906", "9,510,932", "1185", "1,931,218", f"{slope:.5f}", f"−{-intercept:.3f}"}
    assert wanted <= set(screens(OTHERS["normal"])[-1])


def test_collinear_features_give_the_minimum_norm_and_say_so():
    last = screens({"data": "twice.csv", "x": [1, 2], "y": 3, "optimizer": "normal-equation"})[-1]
    best = np.linalg.pinv(np.column_stack([np.ones(len(TWICE)), TWICE[:, :2]])) @ TWICE[:, 2]
    assert {f"{value:.5g}".replace("-", "−") for value in best} <= set(last)
    assert any("minimum norm" in text for text in last)


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        (LECTURE, "The cost falls"),
        (LECTURE | {"alpha": 0.01}, "The cost rises"),
        (LECTURE | {"alpha": 1e-30}, "hardly changes"),
        ({"data": "line.csv", "start": [0, 3], "alpha": 0.1}, "Nothing moves"),
        ({"data": "line.csv", "optimizer": "normal-equation"}, "J = 0."),
        ({"function": "bowl", "log": "run.csv", "alpha": 0.1}, "The cost falls"),
    ],
)
def test_the_last_caption_is_true(keys, words):
    assert words in plain(film_of(keys).story.timeline.captions[-1])


@pytest.mark.parametrize(
    ("keys", "key"),
    [
        ({"log": "run.csv"}, "log"),
        ({"function": "bowl", "log": "run.csv", "alpha": 0.3}, "log"),
        (LECTURE | {"alpha": 1e200}, "alpha"),
        (LECTURE | {"penalty": "lasso"}, "penalty"),
        (LECTURE | {"hidden": [2]}, "hidden"),
        ({"data": "iris", "y": "Species", "loss": "softmax"}, "loss"),
    ],
)
def test_an_update_that_cannot_be_worked_is_refused(keys, key):
    with pytest.raises(InputError) as refusal:
        run_of(keys)
    assert refusal.value.key == key


@pytest.fixture
def wordy(monkeypatch):
    """A language with longer words and a decimal comma."""

    def longer(phrase):
        if isinstance(phrase, dict):
            return {key: longer(text) for key, text in phrase.items()}
        return re.sub(r"(?<![\\{\w])[A-Za-z]{4,}", lambda word: word[0] + "m" * (len(word[0]) // 4), phrase)

    english = dict(phrases.catalogue("en"))
    changed = english | {"step": longer(english["step"]), "numbers": {"decimal": ",", "thousands": "."}}
    monkeypatch.setattr(phrases, "catalogue", lambda language: changed)


@pytest.mark.parametrize(
    ("name", "size"),
    [
        *((name, "1080x1080") for name in UPDATES | OTHERS),  # the tightest shape
        *((name, size) for name in ("curve", "normal") for size in ("1920x1080", "1080x1920")),
    ],
)
def test_text_is_readable_inside_the_frame_and_apart(name, size, wordy, text_faults):
    assert text_faults(film_of((UPDATES | OTHERS)[name] | {"size": size}), sweep=0) == []


def test_cached_frames_equal_full_draws_in_any_order():
    film = film_of(LECTURE | {"size": "640x360"})
    times = [*np.linspace(0, film.duration, 30), *film.key_times()[:3]]
    random.Random(0).shuffle(times)
    for index, time in enumerate(times):
        frame = film.frame(time)
        if index % 3 == 0:
            np.testing.assert_array_equal(frame, reference.draw(film.figure_at(time)))


def test_the_footnote_counts_the_rows_that_a_batch_adds_to_the_sketch():
    x, noise = np.random.default_rng(0).normal(size=(2, 2000))
    clip = gdviz.clip("step", x=x, y=x + noise, batch_size=100)
    (points,) = (line for ax in clip.figure().axes for line in ax.lines if line.get_marker() == "o")
    assert len(points.get_xdata()) > 300
    assert f"{len(points.get_xdata())} of 2000 rows drawn" in clip.film.story.footnote


@pytest.mark.parametrize(("language", "word"), [("pt", "média"), ("es", "media")])
def test_the_vectorised_form_takes_its_means_in_the_clips_language(language, word):
    clip = gdviz.clip("step", "houses", alpha=0.01, forms=["vector"], language=language)
    written = " ".join(plain(label.text) for label in clip.figure(clip.film.key_times()[3]).findobj(Label))
    assert f"{word}(" in written and "mean" not in written
