"""A run's summary as strict JSON values, and as lines to read."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from gdviz.config.study import Coding
from gdviz.descent.sim.findings.finding import Finding
from gdviz.descent.sim.rounding import rounded
from gdviz.descent.study.wording import printed

_INDENT = 15  # the column in which a line's text begins
_MOST_NUMBERS = 24


def json_ready(values: Mapping[str, Any]) -> dict[str, Any]:
    """Plain Python values, with None in place of a number that JSON cannot hold."""
    return {key: _plain(value) for key, value in values.items()}


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return json_ready(value)
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def findings_as_json(findings: Sequence[Finding], names: Sequence[str] = ()) -> list[dict[str, Any]]:
    """Findings as JSON. `names` are those of a race's runs."""
    return [
        json_ready(
            {"name": each.name, "moment": each.moment, "numbers": dict(each.numbers), "text": printed(each, names)}
        )
        for each in findings
    ]


def labelled(heading: str, lines: Iterable[tuple[str, object]]) -> str:
    """A heading over labelled lines. One whose text is None, False or empty is left out."""
    return "\n".join([heading, *(f"  {label}".ljust(_INDENT) + str(text) for label, text in lines if text)])


def describe(run: Mapping[str, Any], coding: Coding, conclusions: Sequence[Finding]) -> str:
    """A run's `numbers` as lines to read."""
    lines = {
        "data": run["x"] and _data(run, coding),
        "classes": run["classes"] and ", ".join(f"{k} is {name}" for k, name in enumerate(run["classes"])),
        "network": run["hidden"] and f"{' + '.join(map(str, run['hidden']))} hidden units, {run['activation']}",
        "penalty": run["penalty"] and f"{run['penalty']}, lambda {_number(run['lambda'])}",
        "function": run["function"],
        "run": _method(run),
        "theta": _numbers(run["theta"]),
        "fit": _equation(run, run["coefficients"], coding),
        "best fit": _equation(run, run["best_coefficients"], coding),
        "minimum": run["function"] and run["minimum"] and _numbers(run["minimum"]),
        "cost": _beside_best(run["cost"], run["best_cost"]),
        "test cost": run["test_cost"] is not None and _number(run["test_cost"]),
        "accuracy": run["classes"] and _accuracy(run),
        "prediction": run["prediction"] is not None and _prediction(run),
        "stable": run["alpha_limit"] and f"for alpha under {_number(run['alpha_limit'])}",
        "condition": run["condition"] and _number(run["condition"]),
        "arrived": run["left_at"] and f"at iteration {run['arrived_at']:,}, and left at {run['left_at']:,}",
        "converged": not _is_solved(run) and run["converged_at"] and f"from iteration {run['converged_at']:,}",
        "to converge": run["remaining"] and f"about {int(rounded(run['remaining'])):,} more",
    }
    findings = [("finding", printed(finding)) for finding in conclusions]
    return labelled(f"{run['name']}: {run['verdict']}", [*lines.items(), *findings])


def _is_solved(run: Mapping[str, Any]) -> bool:
    return run["optimizer"] is not None and run["alpha"] is None


def _method(run: Mapping[str, Any]) -> str:
    if _is_solved(run):
        return str(run["optimizer"])
    steps = "1 iteration" if run["iterations"] == 1 else f"{run['iterations']:,} iterations"
    rate = run["alpha"] and f"alpha {_number(run['alpha'])}"
    return ", ".join(filter(None, [run["optimizer"] or "from a log", rate, steps]))


def _data(run: Mapping[str, Any], coding: Coding) -> str:
    """A category is named once, however many columns of 0 and 1 it became."""
    columns = dict.fromkeys(coding.indicators[name][0] if name in coding.indicators else name for name in run["x"])
    return f"{run['y']} from {', '.join(columns)}; {run['rows']:,} rows"


def _number(value: float | None) -> str:
    return "too large" if value is None else f"{value:.6g}"


def _numbers(values: Sequence[float | None]) -> str:
    more = f", and {len(values) - _MOST_NUMBERS:,} more" if len(values) > _MOST_NUMBERS else ""
    return ", ".join(map(_number, values[:_MOST_NUMBERS])) + more


def _beside_best(value: float, best: float | None) -> str:
    if best is None:
        return _number(value)
    return f"{_number(value)} ({_number(best)} at the minimum)"


def _accuracy(run: Mapping[str, Any]) -> str:
    if run["test_accuracy"] is None:
        return f"{run['accuracy']:.1%}"
    return f"{run['accuracy']:.1%} on the fitted rows, {run['test_accuracy']:.1%} on the held-out rows"


def _prediction(run: Mapping[str, Any]) -> str:
    text = _beside_best(run["prediction"], run["best_prediction"])
    return f"{text}, the probability of {run['prediction_class']}" if run["classes"] else text


def _equation(run: Mapping[str, Any], coefficients: Sequence[Any] | None, coding: Coding) -> str | None:
    if coefficients is None:
        return None
    if isinstance(coefficients[0], list):  # Each class has a score, and gets a line.
        sides = {f"score of {name}": own for name, own in zip(run["classes"], coefficients, strict=True)}
    elif run["classes"]:
        sides = {f"log-odds of {run['classes'][1]}": coefficients}
    else:
        sides = {run["y"]: coefficients}
    lines = (f"{left} = {weighted_sum(right, run['terms'], coding)}" for left, right in sides.items())
    return ("\n" + " " * _INDENT).join(lines)


def weighted_sum(coefficients: Sequence[float | None], terms: Sequence[str], coding: Coding) -> str:
    """Such as "3 - 0.5 [wall = brick] + 2 (time (ms))^2"."""
    products = (_number(value) + _factor(term, terms, coding) for value, term in zip(coefficients, terms, strict=True))
    first, *others = products
    return first + "".join(f" - {each[1:]}" if each.startswith("-") else f" + {each}" for each in others)


def _factor(term: str, terms: Sequence[str], coding: Coding) -> str:
    if term == "1":
        return ""
    if term in coding.indicators:
        category, level = coding.indicators[term]
        return f" [{category} = {level}]"
    column, _, power = term.rpartition("^")
    if column in terms and not re.fullmatch(r"[\w.]+", column):  # The power is of the whole name, not its last word.
        return f" ({column})^{power}"
    return f" {term}"
