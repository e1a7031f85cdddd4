"""The tables that a handout prints under a descent and a race. They are made from the numbers of `simulate --json`."""

from collections.abc import Mapping
from typing import Any

from gdviz.config.registries import NumberTable
from gdviz.descent.scenes import race_words
from gdviz.descent.study.race import Race
from gdviz.descent.study.run import Run
from gdviz.draw.style.look import Look

_MOST_TERMS = 12


def run_tables(study: Run, look: Look) -> list[NumberTable]:
    """Where the run ended, beside the minimum if that is known and the lecturer has not hidden it."""
    run = study.numbers()
    heading = look.say("race.jumped") if study.evidence.is_solved else look.say("handout.after", count=study.log.steps)
    names, reached, best = _parameters(run, look)
    rows = [
        ["", heading, look.say("handout.at-minimum")],
        *([name, _shown(now, look), _shown(aim, look)] for name, now, aim in zip(names, reached, best, strict=True)),
    ]
    if len(names) > _MOST_TERMS:
        rows[_MOST_TERMS + 1 :] = [["…", "", ""]]
    cost = look.say("descent.value" if run["function"] else "descent.cost")
    rows.append([cost, _shown(run["cost"], look), _shown(run["best_cost"], look)])
    if run["best_cost"] is None or "optimum" in study.settings.hide:
        rows = [row[:2] for row in rows]
    return [rows]


def race_tables(study: Race, look: Look) -> list[NumberTable]:
    cost = look.say("descent.value" if study.runs[0].function else "descent.cost")
    rows = [["", look.say("handout.rate"), look.say("handout.iterations"), cost, look.say("handout.arrival")]]
    for run, (_, name) in zip(study.runs, race_words.names(study, look), strict=True):
        steps, arrival = (None, None) if run.evidence.is_solved else (run.log.steps, run.diagnosis.converged_at)
        rows.append([name, *(_shown(value, look) for value in (run.alpha, steps, run.log.cost[-1], arrival))])
    return [rows]


def _parameters(run: Mapping[str, Any], look: Look) -> tuple[list[str], list[Any], list[Any]]:
    """A fit's coefficients in the data's own units: their names, as reached, and at the minimum."""
    terms, reached = run["terms"] or [], run["coefficients"] or []
    if not reached or len(terms) != len(reached) or isinstance(reached[0], list):
        return [], [], []
    names = [
        look.say("descent.intercept") if term == "1" else look.say("handout.coefficient", term=look.name(term))
        for term in terms
    ]
    return names, reached, run["best_coefficients"] or [None] * len(terms)


def _shown(value: float | None, look: Look) -> str:
    return "–" if value is None else look.numbers.short(value, 4)
