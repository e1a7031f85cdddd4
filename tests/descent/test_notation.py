import re

import pytest

import gdviz
from gdviz.config.registries import SCENES
from gdviz.core.errors import InputError
from gdviz.descent.notation import symbols_of
from gdviz.draw.canvas.label import Label
from gdviz.draw.style.markup import plain
from gdviz.draw.style.notation import Notation
from gdviz.draw.style.phrases import Phrases, catalogue, languages

COURSE = {"theta_0": "b", "theta_1": "w", "h": "f", "J": "L", "alpha": r"\eta", "m": "N", "x": "u", "y": "t"}
# A letter on its own. The word "y" is Spanish, so that one is looked for in formulas alone.
OURS = re.compile(r"[θα]|(?<![A-Za-zÀ-ÿ'’])[hJmx](?![A-Za-zÀ-ÿ])")
OURS_IN_FORMULAS = re.compile(r"\x02[^\x03]*(?<![A-Za-z])y(?![A-Za-z])")
MANY = {"x": ["size", "bedrooms", "age"], "y": "price", "scale": "standard"}
CLIPS = {
    "descent": ("descent", {"data": "houses", "alpha": 0.1, "panels": ["fit", "contour", "cost", "surface"]}),
    "many": ("descent", {"data": "houses", **MANY}),
    "logistic": ("descent", {"data": "exams", "loss": "logistic"}),
    "solved": ("descent", {"data": "houses", "optimizer": "normal-equation"}),
    "penalised": ("descent", {"data": "houses", "degree": 2, "scale": "standard", "lambda_": 3, "test": 0.3}),
    "step with ridge": ("step", {"data": "houses", "lambda_": 3, "forms": "loop"}),
    "function": ("descent", {"function": "bowl"}),
    "race": ("race", {"data": "houses", "alpha": [0.001, 0.1]}),
    "step": ("step", {"data": "houses", "scale": "minmax", "optimizer": "momentum"}),
    "step of many": ("step", {"data": "houses", "optimizer": "normal-equation", **MANY}),
    "step of a batch": ("step", {"data": "exams", "loss": "logistic", "batch_size": 4}),
    "step on a function": ("step", {"function": "bowl"}),
}
OTHER_SCENES = [name for name, scene in SCENES.items() if "notation" in scene.settings.declared()]
CLIPS |= {name: (name, {"data": "houses"}) for name in OTHER_SCENES if name not in CLIPS}


def texts_of(clip):
    """All that is drawn, and all that describes it."""
    film = clip.film
    texts = {film.describe()["alt"], *film.story.timeline.captions}
    for moment in film.story.timeline.sweep(3):
        film._stage.show(moment)
        texts |= {label.text for label in film._stage.figure.findobj(Label)}
    return texts


def unreplaced(texts):
    return [plain(text) for text in texts if OURS.search(plain(text)) or OURS_IN_FORMULAS.search(text)]


@pytest.mark.parametrize(("scene", "keys"), CLIPS.values(), ids=CLIPS)
def test_no_replaced_symbol_is_left_in_a_clip(scene, keys):
    assert unreplaced(texts_of(gdviz.clip(scene, notation=COURSE, **keys))) == []


@pytest.mark.parametrize("language", languages())
def test_no_replaced_symbol_is_left_in_a_phrase(language, root):
    phrases = Phrases(language, Notation(symbols_of(COURSE, range(2))))
    files = (root / "gdviz" / "descent").glob("phrases/**/en.toml")
    sections = {name for file in files for name in re.findall(r"^\[([\w-]+)\]", file.read_text(), re.MULTILINE)}
    said = [phrases.say(f"{section}.{name}", count=2) for section in sections for name in catalogue(language)[section]]
    assert unreplaced(re.sub(r"(?<![\w^])\{[a-z_]+\}", "", text) for text in said) == []


@pytest.mark.parametrize(
    ("notation", "count", "ours", "theirs"),
    [
        ({"theta_0": "b", "theta_1": "w"}, 2, r"h_\theta(x)=\theta_0+\theta_{1}x", "h_{b,w}(x)=b+w x"),
        ({"theta_0": "b", "theta_1": "w"}, 3, r"\theta_0,\theta_1,\theta_2,\theta", "b,w_1,w_{2},(b, w)"),
        ({"theta_0": r"\beta_0", "theta_1": r"\beta_1"}, 3, r"X\theta,\theta_2", r"X \beta,\beta_{2}"),
        ({"theta": "w", "theta_0": "b"}, 2, r"\theta_0,\theta_1,\theta_j", "b,w_{1},w_{j}"),
        ({"h": "f_{w,b}"}, 2, r"h_\theta(x)", "f_{w,b}(x)"),
        ({"x": "y", "y": "x"}, 2, r"x_j^{(i)}-y", "y_{j}^{(i)}-x"),
        ({"m": "n"}, 2, r"\frac{1}{2m}\sum^m n\mathrm{mean}\max", r"\frac{1}{2n}\sum^{n} p\mathrm{mean}\max"),
        ({"theta_0": "b", "theta_1": "m"}, 2, "m,n,J_b", "n,p,J_{B}"),
    ],
)
def test_symbols_are_replaced_all_at_once_and_never_clash(notation, count, ours, theirs):
    assert Notation(symbols_of(notation, range(count))).formula(ours).replace(" ", "") == theirs.replace(" ", "")


def test_the_authors_words_and_the_datas_names_are_left_alone():
    data = {"α": [1, 2, 3], "J": [2, 4, 7]}
    texts = texts_of(gdviz.clip("descent", data, x="α", y="J", title=r"θ and $\theta_0$", notation=COURSE))
    assert {"α", "J", "θ and θ₀"} <= set(map(plain, texts))


def test_an_unknown_symbol_is_refused():
    with pytest.raises(InputError, match="Did you mean 'alpha'"):
        gdviz.clip("descent", "houses", notation={"alfa": "r"})


@pytest.mark.parametrize(
    ("formula", "minimum", "shown"),
    [
        ("(w - 3)^2 + 2*(b + 1)^2", [-1, 3], "f(b, w) = (w − 3)² + 2(b + 1)²"),
        ("(t - 2e-1)^2 + e", [0.2], "f(t) = (t − 2e−1)² + e"),
        ("(β - 1)^2 + exp(m)^2 - 2*m", [0, 1], "f(m, β) = (β − 1)² + exp(m)² − 2m"),
    ],
)
def test_a_function_may_use_any_two_letters(formula, minimum, shown):
    clip = gdviz.clip("descent", function=formula, notation={"m": "n"})
    assert clip.study.summary()["minimum"] == pytest.approx(minimum, abs=1e-6)
    assert any(shown in plain(text) for text in texts_of(clip))


def test_a_third_letter_is_refused():
    with pytest.raises(InputError, match="a, w, x"):
        gdviz.clip("descent", function="a*x^2 + w").study.summary()
