"""The words around a worksheet: its title, subtitle and footnote, and the values that a lecturer's text can quote."""

from collections.abc import Sequence

from gdviz.descent.notation import with_own_names
from gdviz.descent.scenes.step.drawing.page import Page
from gdviz.descent.study.run import Run, first_subscript
from gdviz.descent.study.step import FirstUpdate, costs
from gdviz.draw.style.look import Look
from gdviz.draw.style.markup import strong
from gdviz.draw.timeline import Moment
from gdviz.film.story import Live, joined

_WIDE_SEPARATOR = "   ·   "


def title(run: Run, work: FirstUpdate | None, look: Look) -> str:
    assert run.method is not None
    optimizer = run.method.optimizer
    if not optimizer.iterative:
        return look.say("step.title_normal")
    if not optimizer.plain:
        return look.say("step.title_with", method=look.say(f"optimizer.short-{optimizer.name}"))
    if work and len(work.rows) < work.model.rows:
        return look.say("step.title_batch", count=len(work.rows))
    return look.say("step.title")


def subtitle(run: Run, work: FirstUpdate | None, look: Look, pages: Sequence[Page]) -> Live:
    """The sizes and the rate, then the form on show."""
    facts, count = [], look.numbers.count
    if work:
        model = work.model
        facts.append(look.say("step.sizes", rows=count(model.rows), features=count(len(model.terms) - model.intercept)))
        if len(work.rows) < model.rows:
            facts.append(look.say("step.batch_size", rows=count(len(work.rows))))
        if work.has_penalty:
            facts.append(look.say("step.strength", value=look.numbers.exact(work.lambda_)))
    if run.alpha is not None:
        facts.append(look.say("step.rate", alpha=look.numbers.exact(run.alpha)))
    texts: dict[str, str] = {}
    for page in pages:
        form = [strong(look.say(f"step.{page.form}"))] if page.form else []
        texts |= {page.beat_of(step): _WIDE_SEPARATOR.join(facts + form) for step in page.steps}
    return lambda moment: texts[moment.beat]


def footnote(run: Run, look: Look, may_give_result: bool) -> str:
    model, notes, numbers = run.model, [], look.numbers
    if model and model.loss.writing.link:
        notes.append(look.math(f"g(z) = {model.loss.writing.link}"))
    if model and model.classes and model.classes != ("0", "1"):
        zero, one = map(look.name, model.classes)
        notes.append(look.say("step.classes", zero=zero, one=one))
    if model and model.scale != "none":
        notes.append(look.say("step.scaled_space"))
    if model and model.held_out:
        notes.append(look.say("step.held_out", count=len(model.held_out.y)))
    if model and may_give_result and (inputs := run.setup.new_input) is not None:
        value = numbers.short(float(model.predict(run.log.theta[1], inputs)[0]), 4)
        asked = numbers.listed(map(look.value, run.setup.asked.values()))
        notes.append(look.say("step.prediction", value=value, inputs=asked))
    if run.log.steps > 1:
        notes.append(look.say("step.first_of", steps=numbers.count(run.log.steps)))
    if run.method and run.method.decay:
        notes.append(look.say("step.decay"))
    return joined(*notes)


def values(run: Run, look: Look) -> dict[str, Live]:
    """`cost` and `theta_1` are the old ones until the moment `end`. `new_cost` and `new_theta_1` never change."""

    def live(before: float, after: float) -> Live:
        def text(moment: Moment) -> str:
            return look.numbers.short(float(after if moment.step else before))

        return text

    found = {"iteration": live(*run.log.iteration[:2])}
    pairs = {"cost": costs(run)}
    pairs |= {f"theta_{index}": pair for index, pair in enumerate(run.log.theta[:2].T, first_subscript(run))}
    for name, (before, after) in pairs.items():
        found |= {name: live(before, after), f"new_{name}": live(after, after)}
    if run.alpha is not None:
        found["alpha"] = live(run.alpha, run.alpha)
    return with_own_names(found, run.settings.notation)
