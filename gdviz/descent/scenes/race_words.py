"""What a race says: its title, the names of its runs, and its findings as beats."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gdviz.descent.panels.opening import OPTIMUM
from gdviz.descent.panels.runs import Runs
from gdviz.descent.scenes import words
from gdviz.descent.scenes.pace import Phase, run_beats
from gdviz.descent.sim.findings.finding import Finding
from gdviz.descent.study.differences import ALL_ROWS
from gdviz.descent.study.race import Race
from gdviz.descent.study.run import Run
from gdviz.descent.study.wording import worded
from gdviz.draw.style.look import Look
from gdviz.draw.style.markup import authored
from gdviz.draw.timeline import Beat

# What a race is about when its runs differ in this key. The rate only follows suit, so it comes last.
_TOPICS = {
    "optimizer": "method",
    "loss": "loss",
    "scale": "scale",
    "degree": "degree",
    "x": "x",
    "hidden": "hidden",
    "penalty": "penalty",
    "lambda": "penalty",
    "batch_size": "batch",
    "momentum": "momentum",
    "decay": "decay",
    "start": "start",
    "alpha": "alpha",
}
_MOST_NUMBERS = 3


def title(race: Race, look: Look) -> str:
    topics = {_TOPICS.get(name, "other") for name in race.differences}
    if len(topics) > 1:  # The rates differ only to suit the other difference.
        topics.discard("alpha")
    if len(topics) != 1:
        return look.say("race.title-other")
    return look.say(f"race.title-{topics.pop()}")


def subtitle(race: Race, look: Look) -> str:
    """What all the runs have in common."""
    first = race.runs[0]
    if first.function:
        return words.function_text(first, look)
    models = [run.model for run in race.runs if run.model]
    if len({(model.y_name, model.x_names) for model in models}) == 1:
        x = ", ".join(map(look.name, models[0].x_names))
        return look.say("race.fitting", y=look.name(models[0].y_name), x=x)
    if len({model.y_name for model in models}) == 1:
        return look.say("race.fitting-y", y=look.name(models[0].y_name))
    return ""


def names(race: Race, look: Look) -> list[tuple[str, str]]:
    """Each run's label, and a shorter one for where room is tight."""
    keys = sorted(race.differences, key=lambda name: [*_TOPICS, name].index(name))
    keys = [name for name in keys if name != "alpha"]
    traits = [
        [_trait(name, value, run, look) for value, run in zip(race.differences[name], race.runs, strict=True)]
        for name in keys
    ]
    # Rates that gdviz chose are shown too, since they decide who wins.
    if len({run.alpha for run in race.runs} - {None}) > 1:
        traits.append([_symbol("α", run.alpha, look) if run.alpha else "" for run in race.runs])
    labels = [
        authored(run.settings.label or "") or ", ".join(filter(None, own)) or look.say("race.run", number=index + 1)
        for index, (run, *own) in enumerate(zip(race.runs, *traits, strict=True))
    ]
    leading = traits[0] if traits else labels
    is_telling = len(set(leading) - {""}) == len(labels) and not any(run.settings.label for run in race.runs)
    return list(zip(labels, leading if is_telling else labels, strict=True))


def _symbol(symbol: str, value: float, look: Look) -> str:
    return f"{look.markup(symbol)} = {look.numbers.exact(value)}"


def _trait(key: str, value: Any, run: Run, look: Look) -> str:
    """How one run has a key in which the runs differ."""
    say, model = look.say, run.model
    if key == "batch_size":
        return say("race.all-rows") if value == ALL_ROWS else say("race.batch", count=value)
    if key == "start" and (theta := run.log.theta[0]).size:
        more = ["…"] if theta.size > _MOST_NUMBERS else []
        point = look.numbers.listed([*map(look.numbers.short, theta[:_MOST_NUMBERS]), *more])
        return say("race.from", start=point if theta.size == 1 else f"({point})")
    if key == "y" and model:
        return look.name(model.y_name)
    if key in ("x", "features") and model:
        return " + ".join(map(look.name, model.x_names))
    if value in (None, ()):
        return say(f"race.no-{key}") if key in ("hidden", "penalty") else ""
    match key:
        case "optimizer":
            return say(f"optimizer.short-{value}")
        case "scale":
            return say(f"scale.{value}")
        case "degree":
            return say("race.degree", degree=value)
        case "decay" if value:
            return say("race.decay", decay=value)
        case "decay":
            return say("race.no-decay")
        case "momentum":
            return _symbol("μ", value, look)
        case "lambda":
            return _symbol("λ", value, look)
        case "intercept":
            return say("race.intercept" if value else "race.no-intercept")
        case "hidden":
            return say("race.hidden", count=sum(value), units=" + ".join(map(str, value)))
        case "loss" if value in ("squared", "logistic"):
            return say(f"race.loss-{value}")
    if isinstance(value, str):
        return value
    return f"{key} = {_plainly(value, look)}"


def _plainly(value: Any, look: Look) -> str:
    if isinstance(value, dict):
        value = tuple(value.values())
    if isinstance(value, tuple):
        return look.numbers.listed(_plainly(each, look) for each in value)
    return look.numbers.exact(value) if isinstance(value, int | float) else str(value)


def beats(race: Race, runs: Runs, look: Look) -> list[Beat]:
    labels, is_linear = [track.tag for track in runs.tracks], race.settings.pace == "linear"
    ending = race.findings.ending
    result = " ".join(worded(finding, look, labels) for finding in ending)
    end = Beat("end", 0 if is_linear else 0.8, result, rest=0)
    if any(finding.reveals_optimum for finding in ending):
        end = replace(end, gives_away=(OPTIMUM,), instead=look.say("race.over"))
    kind = "-rows" if runs.tracks[0].counts_rows else ""
    if all(run.evidence.is_solved for run in race.runs):
        kind = "-solved"
    opening = look.say("race.start" + kind, count=len(labels))
    found = run_beats(runs.axis, opening, _phases(race.findings.events, runs, opening, look), is_linear)
    if not runs.predictions:
        return [*found, end]
    return [*found, replace(end, rest=None, key=True), Beat("predict", 1.6, words.predictions(runs, look), rest=0)]


def _phases(events: Sequence[Finding], runs: Runs, opening: str, look: Look) -> list[Phase]:
    """The opening caption stays until the first event."""
    labels = [track.tag for track in runs.tracks]

    def time_of(event: Finding) -> int:
        return runs.tracks[event.runs["run"]].time_of(event.since)

    events = sorted(events, key=time_of)
    ends = [*map(time_of, events), runs.axis.last]
    phases = [Phase("run", ends[0], None)]
    for event, until in zip(events, ends[1:], strict=True):
        gives_away = words.given_away(event)
        phases.append(Phase(event.moment, until, worded(event, look, labels), gives_away, opening, opens_on_event=True))
    return phases
