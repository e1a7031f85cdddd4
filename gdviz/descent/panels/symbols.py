"""What a run's parameters, terms, classes and cost are called."""

from gdviz.descent.panels.runs import Runs
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.study.run import Run, first_subscript
from gdviz.draw.style.abridge import shortened
from gdviz.draw.style.look import Look
from gdviz.draw.style.markup import math
from gdviz.film.things import Things

_LONGEST_NAME = 24
_NOES = ("no", "não", "nao", "false", "falso")


def symbol(run: Run, index: int, look: Look) -> str:
    """A parameter's letter."""
    if run.function:
        return look.math(run.function.variables[index])
    if run.model is None and run.setup.parameter_names:
        return look.name(run.setup.parameter_names[index])
    return look.math(rf"\theta_{{{index + first_subscript(run)}}}")


def theta_parts(look: Look) -> list[str]:
    """The author's TeX for θ: one symbol, or its parts where θ has become a list such as (b, w)."""
    whole = look.phrases.notation.formula(r"\theta")
    return whole[1:-1].split(", ") if whole.startswith("(") else [whole]


def score_name(model: Model, look: Look) -> str:
    """θᵀx counts on x₀ = 1. An author who gives the intercept a letter of its own writes wᵀx + b."""
    parts, x = theta_parts(look), look.phrases.notation.formula("x")
    if not model.is_plain_linear or len(parts) > 1 + model.intercept:
        return look.say("fit.output")
    *intercept, weights = parts
    return look.say("fit.score", formula=math(" + ".join([f"{{{weights}}}^T {x}", *intercept])))


def term_name(model: Model, index: int, look: Look, in_words: bool = True) -> str:
    term = model.terms[index]
    assert term.column is not None
    if len(model.x_names) == 1:
        return look.math("x") + _power(term.power)
    names = shortened([look.name(name) for name in model.x_names], _LONGEST_NAME)
    return (names[term.column] if in_words else look.math(f"x_{{{term.column + 1}}}")) + _power(term.power)


def _power(exponent: int) -> str:
    return math(f"^{{{exponent}}}") if exponent > 1 else ""


def parameter_name(run: Run, index: int, look: Look) -> str:
    model = run.model
    if model is None or not model.is_plain_linear:
        return symbol(run, index, look)
    is_slope = len(model.x_names) == model.degree == 1 and model.terms[index].column is not None
    if model.terms[index].column is None or is_slope:
        return f"{look.say('descent.slope' if is_slope else 'descent.intercept')} {symbol(run, index, look)}"
    letter, term = symbol(run, index, look), term_name(model, index, look)
    return f"{letter}: {term}" if term.endswith((")", "]")) else f"{letter} ({term})"


def minimum_name(run: Run, look: Look) -> str:
    return look.say("descent.local-minimum" if run.diagnosis.is_local else "descent.minimum")


def class_name(model: Model, value: int, look: Look) -> str:
    """A class that says nothing by itself, such as a number, a letter or "yes", is named with its column."""
    assert model.classes is not None
    name = look.name(model.classes[value])
    is_word = len(name) > 1 and any(map(str.isalpha, name))
    is_answer = any(look.name(each).casefold() in _NOES for each in model.classes)
    return name if is_word and not is_answer else f"{look.name(model.y_name)} = {name}"


def predicted_text(run: Run, value: float, look: Look) -> str:
    return look.numbers.percent(value) if run.model and run.model.classes else look.numbers.short(value)


def cost_name(run: Run, look: Look) -> str:
    return look.say("descent.value" if run.function else "descent.cost")


def variables(model: Model, look: Look) -> Things:
    """The inputs and then y, for `highlight` to point at."""
    names = [*model.x_names, model.y_name]
    return Things("variable", len(names), names, {look.name(name): index for index, name in enumerate(names)})


def only_first_space(runs: Runs, look: Look, phrase: str) -> list[str]:
    """The footnote of a panel that has room for one cost's parameters, in a race over several costs."""
    if len(runs.spaces) == 1:
        return []
    return [look.say(phrase, runs=look.numbers.listed(track.label for track in runs.spaces[0]))]
