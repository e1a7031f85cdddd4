"""From a clip's keys to a method and a number of steps, or to a refusal if the run would take too long."""

import math
from dataclasses import replace
from typing import NamedTuple

from gdviz.core import limits
from gdviz.core.arrays import Floats
from gdviz.core.errors import InputError
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.method import Method
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.sim.optimizers import OPTIMIZERS
from gdviz.descent.sim.rates import ITERATIONS, choose_rate
from gdviz.descent.sim.training import learning_plan


class Plan(NamedTuple):
    method: Method
    iterations: int
    notes: tuple[str, ...] = ()


def plan_of(settings: DescentSettings, objective: Objective, start: Floats, runs: int = 1) -> Plan:
    """`runs` is the number of runs in the clip, which share the limit on work."""
    optimizer = settings.tuned(OPTIMIZERS[settings.optimizer])
    if not optimizer.iterative:
        if objective.quadratic is None:
            raise InputError(
                "The normal equation solves only least squares on `data`. Use another optimizer.", "optimizer"
            )
        return Plan(Method(optimizer, 0.0), 1)
    if settings.batch_size is not None and not objective.rows:
        raise InputError("A function has no rows to draw batches from. Remove `batch_size`.", "batch_size")

    method = Method(optimizer, 0.0, settings.decay, settings.batch_size, settings.seed)
    most = min(limits.ITERATIONS, max(int(limits.WORK / runs / method.work(objective)), ITERATIONS))
    given = _given_length(settings, method, objective, most)
    notes: tuple[str, ...] = ()
    intent = settings.alpha or "good"
    if isinstance(intent, float):
        alpha, iterations = intent, ITERATIONS
    elif intent in ("good", "slow") and objective.rows and not objective.is_convex:
        alpha, iterations = learning_plan(objective, method, start, given, is_slow=intent == "slow")
    else:
        choice = choose_rate(intent, objective, method, start, given)
        alpha, iterations = choice.alpha, choice.iterations
        if not choice.met:
            notes = (f"No rate was found that makes {settings.optimizer} {settings.alpha} here. Using {alpha:g}.",)
    if settings.scene == "step":
        iterations = 1
    return Plan(replace(method, alpha=alpha), given or min(iterations, most), notes)


def _given_length(settings: DescentSettings, method: Method, objective: Objective, most: int) -> int | None:
    key, steps, per_unit = "iterations", settings.iterations, 1
    if settings.epochs is not None:
        key, per_unit = "epochs", method.batches(objective.rows).per_epoch
        steps = math.ceil(round(settings.epochs * per_unit, 6)) or 1  # Rounded first, since 1.1 × 10 is just over 11.
    if steps is not None and steps > most:
        allowed = f"{most // per_unit:,}" if most >= per_unit else f"{most / per_unit:.1g}"
        raise InputError(
            f"{steps:,} steps of this run would take too long. Here `{key}` can be {allowed} at most.", key
        )
    return steps
