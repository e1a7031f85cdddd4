"""What a descent says: its title, and its findings as beats with captions."""

from dataclasses import replace

from gdviz.descent.panels.opening import OPTIMUM
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import class_name, predicted_text
from gdviz.descent.scenes.pace import Phase, run_beats
from gdviz.descent.sim.findings.ending import progress
from gdviz.descent.sim.findings.finding import Finding
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.study.run import Prediction, Run
from gdviz.descent.study.wording import worded
from gdviz.draw.style.formulas import typeset_function
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat

_MOST_NAMES = 4


def method_name(run: Run, look: Look) -> str:
    settings = run.settings
    if run.method is None:
        return look.say("optimizer.logged")
    if run.method.optimizer.plain and run.objective and run.method.stochastic(run.objective):
        return look.say("optimizer.batches", count=settings.batch_size or 0)
    return look.say(f"optimizer.{settings.optimizer}")


def title(run: Run, look: Look) -> str:
    text, model = method_name(run, look), run.model
    if model and run.method and run.method.optimizer.plain and not run.evidence.is_noisy:
        own = "optimizer.network" if model.network else model.loss.writing.title
        text = look.say(own) if own else text
    if run.alpha is not None:
        key = "descent.title-decay" if run.settings.decay else "descent.title"
        text = look.say(key, method=text, alpha=look.numbers.exact(run.alpha))
    penalty, strength = run.settings.penalised()
    if penalty is None:
        return text
    return look.say("descent.title-penalty", title=text, penalty=penalty.name, strength=look.numbers.exact(strength))


def model_text(model: Model, look: Look) -> str:
    """What a model predicts, and from what. It stands in place of an equation that would not fit on a line."""
    names = [look.name(name) for name in model.x_names[:_MOST_NAMES]]
    if len(model.x_names) > _MOST_NAMES:
        names.append("…")
    fitting = look.say("race.fitting", y=look.name(model.y_name), x=", ".join(names))
    if model.network is None:
        return fitting
    units = " + ".join(map(str, model.network.hidden))
    return look.say("descent.network", fitting=fitting, units=units, activation=model.network.activation.name)


def function_text(run: Run, look: Look) -> str:
    assert run.function is not None
    head = look.math(f"f({', '.join(run.function.variables)})")
    return f"{head} = {typeset_function(run.function.text, look)}"


def beats(runs: Runs, look: Look) -> list[Beat]:
    """The start, a beat for each stage of the run's course, the verdict, and then each further lesson."""
    track = runs.tracks[0]
    run, findings = track.run, track.run.findings
    verdict = " ".join(worded(finding, look) for finding in (findings.ending, findings.advice) if finding)
    closing = [Beat("end", 0, verdict, key=True)]
    if findings.ending.reveals_optimum:
        closing[0] = replace(closing[0], gives_away=(OPTIMUM,), instead=worded(progress(run.evidence), look))
    for lesson in findings.lessons:
        closing.append(Beat(lesson.moment, 0, worded(lesson, look), key=True, gives_away=given_away(lesson)))
    if run.prediction:
        closing.append(_prediction(track, run.prediction, look))
    closing[-1] = replace(closing[-1], rest=0)  # The clip's hold gives time to read the last one.
    phases = _phases(track, verdict, look)
    return [*run_beats(runs.axis, worded(findings.opening, look), phases, run.settings.pace == "linear"), *closing]


def given_away(finding: Finding) -> tuple[str, ...]:
    return (OPTIMUM,) if finding.reveals_optimum else ()


def _phases(track: Track, verdict: str, look: Look) -> list[Phase]:
    findings, diagnosis = track.run.findings, track.run.diagnosis
    end = int(track.run.log.iteration[track.last])
    if not findings.course:
        return [Phase("move", end, None)]
    # Once a run is there for good, nothing is left to see, and the verdict can be read meanwhile.
    rests_at = findings.ending.since if diagnosis.verdict == "converged" else end
    ends = [*(finding.since for finding in findings.course[1:]), rests_at]
    neutral = look.say("caption.under-way")
    phases = []
    for finding, until in zip(findings.course, ends, strict=True):
        caption, is_event = worded(finding, look), finding.moment in ("arrives", "leaves")
        phases.append(Phase(finding.moment, until, caption, given_away(finding), neutral, opens_on_event=is_event))
    name = "arrives" if diagnosis.left_at is None else "returns"
    instead = neutral if phases[-1].gives_away else phases[-1].caption
    return [*phases, Phase(name, end, verdict, (OPTIMUM,), instead or neutral, is_idle=True)]


def _question(track: Track, answer: Prediction, look: Look) -> dict[str, str]:
    model, given = track.model, track.run.setup.asked.items()
    return {
        "inputs": look.numbers.listed(f"{look.name(name)} = {look.value(value)}" for name, value in given),
        "name": class_name(model, answer.about, look) if model.classes else look.name(model.y_name),
    }


def _prediction(track: Track, answer: Prediction, look: Look) -> Beat:
    run, model, question = track.run, track.model, _question(track, answer, look)
    key = "caption.predicts-class" if model.classes else "caption.predicts"
    if model.loss.scores_each_class:
        key = "caption.predicts-likeliest"
    text = look.say(key, value=predicted_text(run, answer.value, look), **question)
    if run.diagnosis.verdict == "diverged":
        text = look.say("caption.predicts-nothing", **question)
    elif ((answer.inputs < model.inputs.min(axis=0)) | (answer.inputs > model.inputs.max(axis=0))).any():
        text += " " + look.say("caption.extrapolates")
    if run.diagnosis.verdict == "converged" or answer.best is None or _is_undecided(track, answer):
        return Beat("predict", 1.6, text)
    best = look.say("caption.best-predicts", value=predicted_text(run, answer.best, look))
    return Beat("predict", 1.6, f"{text} {best}", gives_away=(OPTIMUM,), instead=text)


def _is_undecided(track: Track, answer: Prediction) -> bool:
    """Whether the many best fits of collinear features disagree about the input to predict for."""
    if not (track.run.evidence.is_collinear and track.model.is_plain_linear):
        return False
    terms, flat = track.model.design(answer.inputs)[0], track.model.objective.flat
    return bool((abs(flat @ terms) > 1e-6 * abs(flat) @ abs(terms)).any())


def predictions(runs: Runs, look: Look) -> str:
    """The range of a race's answers, where they answer one question. Its table has each."""
    run, values = runs.predictions[0][0].run, [answer.value for _, answer in runs.predictions]
    question, *others = (_question(track, answer, look) for track, answer in runs.predictions)
    if any(other != question for other in others):
        return look.say("race.predicts-each")
    low, high = (predicted_text(run, value, look) for value in (min(values), max(values)))
    section = "caption" if low == high else "race"
    name = "predicts-class" if run.model and run.model.classes else "predicts"
    return look.say(f"{section}.{name}", value=low, low=low, high=high, **question)
