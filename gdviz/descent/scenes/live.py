"""The numbers that follow a descent's clock: the readouts, and the values that a lecturer's text can quote."""

from collections.abc import Callable

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.notation import with_own_names
from gdviz.descent.panels.runs import Runs, Track, typical_cost
from gdviz.descent.panels.symbols import cost_name
from gdviz.descent.study.run import first_subscript
from gdviz.descent.study.wording import accuracy_text
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Moment
from gdviz.film.story import Live, Readout

_VISIBLE_STEP = 0.01  # of the way that a parameter covers in the whole clip


def clock_readouts(runs: Runs, look: Look) -> list[Readout]:
    """The normal equation has no iterations to count."""
    if all(track.run.evidence.is_solved for track in runs.tracks):
        return []
    return [_iteration_readout(runs, look)]


def _iteration_readout(runs: Runs, look: Look) -> Readout:
    """The last real iterate. While a step is visibly under way it reads "3 → 4", since the picture has moved on."""
    if runs.tracks[0].counts_rows:
        return Readout(runs.clock_name(look), lambda moment: look.numbers.count(int(moment.step)))
    reach = {track: np.ptp(track.thetas, axis=0) for track in runs.tracks}

    def next_iterate(moment: Moment) -> str:
        for track in runs.tracks:
            log, row = track.run.log, track.row(moment)
            if row == track.last or moment.step <= log.iteration[row]:
                continue
            if np.any(abs(log.theta[row + 1] - log.theta[row]) > _VISIBLE_STEP * reach[track]):
                return f" → {look.numbers.count(log.iteration[row + 1])}"
        return ""

    return Readout(runs.clock_name(look), _iteration(runs, look), suffix=next_iterate)


def cost_readouts(runs: Runs, look: Look) -> list[Readout]:
    track, typical = runs.tracks[0], typical_cost(runs)
    run, show = track.run, look.numbers.steady(typical, 3 if typical < 10 else 4, no_false_zero=True)
    readouts = [Readout(cost_name(run, look), _live(track, run.log.cost, show), look.theme.model)]
    if "test_cost" in run.log.measures:
        readouts.append(Readout(look.say("descent.test-cost"), _test_cost(track, show)))
    return readouts


def values(runs: Runs, look: Look) -> dict[str, Live]:
    """A race numbers its runs' values from 1, as in `cost_2`."""
    found = {"iteration": _iteration(runs, look)}
    if not runs.is_race:
        found |= _measures(runs.tracks[0], look) | _parameters(runs.tracks[0], look)
        return with_own_names(found, runs.settings.notation)
    for number, track in enumerate(runs.tracks, 1):
        found |= {f"{name}_{number}": live for name, live in _measures(track, look).items()}
    return found


def _iteration(runs: Runs, look: Look) -> Live:
    def latest(moment: Moment) -> str:
        return look.numbers.count(max(each.run.log.iteration[each.row(moment)] for each in runs.tracks))

    return latest


def _test_cost(track: Track, show: Callable[[float], str]) -> Live:
    """The latest that was measured. A log made elsewhere may have it only now and then."""
    costs = track.run.log.measures["test_cost"]
    latest = np.maximum.accumulate(np.where(np.isfinite(costs), np.arange(len(costs)), 0))
    return _live(track, costs[latest], lambda cost: show(cost) if np.isfinite(cost) else "–")


def _live(track: Track, column: Floats, show: Callable[[float], str]) -> Live:
    """`column` has a number for each row of the log."""
    return lambda moment: show(float(column[track.row(moment)]))


def _measures(track: Track, look: Look) -> dict[str, Live]:
    run, numbers = track.run, look.numbers
    log, model, method, best = run.log, run.model, run.method, run.diagnosis.best_cost
    found = {"cost": _live(track, log.cost, numbers.short)}
    if "test_cost" in log.measures:
        found["test_cost"] = _test_cost(track, numbers.short)
    if best is not None:
        found["best_cost"] = lambda _: numbers.short(best)
    if (alpha := run.alpha) is not None:
        decay = method.decay if method else 0.0
        found["alpha"] = _live(track, alpha / (1 + decay * log.iteration), numbers.short)
    if model and model.classes:
        found["accuracy"] = lambda moment: accuracy_text(model.accuracy(log.theta[track.row(moment)]) or 0.0, numbers)
    return found


def _parameters(track: Track, look: Look) -> dict[str, Live]:
    theta, first = track.run.log.theta, first_subscript(track.run)
    return {f"theta_{index}": _live(track, column, look.numbers.short) for index, column in enumerate(theta.T, first)}
