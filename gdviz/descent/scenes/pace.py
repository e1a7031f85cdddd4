"""Pace follows the action: the first steps get time, and the long tail is hurried."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from gdviz.descent.panels.runs import IterationAxis, Track
from gdviz.draw.canvas.geometry import travelled
from gdviz.draw.timeline import Beat, ease

_LEAST_KNEE, _NO_KNEE = 2.5, 1e6
_FEW_STEPS = 15  # in a run this short, every step gets the same time
_SHARE_OF_PATH_SLOWLY = 0.35
_SECONDS_PER_STRETCH, _SHORTEST, _LONGEST = 2.15, 7.0, 15.0
_LONGEST_STEP, _LONGEST_IDLE, _LINEAR_SECONDS = 1.1, 1.2, 10
_EVENT_SECONDS = 0.8
_SHORTEST_PHASE = 2.6  # long enough to read its caption


class Phase(NamedTuple):
    name: str
    until: int
    caption: str | None
    gives_away: tuple[str, ...] = ()
    instead: str = ""
    is_idle: bool = False
    """Nothing is left to see, so it passes quickly."""
    opens_on_event: bool = False
    """Its caption tells what has just happened, so the picture first stands still on that as a key moment."""


def iteration_axis(tracks: Sequence[Track]) -> IterationAxis:
    first = min(int(each.times[0]) for each in tracks)
    # A run that has blown up stops being shown, and does not stop the others.
    last = max(int(each.times[each.last]) for each in tracks)
    if max(each.last for each in tracks) <= _FEW_STEPS:
        return IterationAxis(first, last, _NO_KNEE)
    return IterationAxis(first, last, max(min(map(_knee, tracks)), _LEAST_KNEE))


@np.errstate(all="ignore")
def _knee(track: Track) -> float:
    """How long the clock runs evenly: about twice the time in which the run covers the first third of its way."""
    reach = np.ptp(track.thetas, axis=0)
    moved = travelled(track.thetas / np.where(reach > 0, reach, 1))
    # The cost's fall counts too: a path may creep on long after the picture has stopped changing.
    fallen = np.concatenate([[0], abs(np.diff(track.run.log.cost[track.rows])).cumsum()])
    index = min(each.searchsorted(_SHARE_OF_PATH_SLOWLY * each[-1]) for each in (moved, fallen))
    return 2.0 * float(track.times[track.rows[min(index, len(track.rows) - 1)]] - track.times[0]) - 1.5


def _evenly(start: int, end: int, progress: float) -> float:
    return start + progress * (end - start)


def _step(axis: IterationAxis, start: int, end: int, seconds: float, progress: float) -> float:
    low, high = float(axis.place(start)), float(axis.place(end))
    if progress >= 1 or high == low:
        return end
    exact = max(axis.iteration(low + progress * (high - low)), start)
    whole, part = divmod(exact, 1)
    # A slow step starts and ends at rest, so that it reads as one step. Quick ones run together.
    lasts = seconds * float(axis.place(whole + 1) - axis.place(whole)) / (high - low)
    slowness = min(max((lasts - 0.1) / 0.2, 0), 1)
    return whole + part + (ease(part * 1.2) - part) * slowness


def run_beats(axis: IterationAxis, opening: str, phases: Sequence[Phase], is_linear: bool) -> list[Beat]:
    """A still start with the `opening` caption, then a beat for each phase."""
    steps = axis.last - axis.first
    total = min(float(np.clip(axis.stretch * _SECONDS_PER_STRETCH, _SHORTEST, _LONGEST)), _LONGEST_STEP * max(steps, 2))
    beats = [Beat("start", 0, opening, rest=0 if is_linear else None, key=True, step=lambda _: axis.first)]
    start = axis.first
    for index, phase in enumerate(phases):
        end = min(phase.until, axis.last)
        if end <= start:
            continue
        if is_linear:
            seconds, step = _LINEAR_SECONDS * (end - start) / steps, partial(_evenly, start, end)
        else:
            seconds = total * float(axis.place(end) - axis.place(start))
            seconds = min(seconds, _LONGEST_IDLE) if phase.is_idle else max(seconds, _SHORTEST_PHASE)
            step = partial(_step, axis, start, end, seconds)
        beat = Beat(
            phase.name, seconds, phase.caption, 0, step=step, gives_away=phase.gives_away, instead=phase.instead
        )
        if phase.opens_on_event:
            beats.append(replace(beat, seconds=0, rest=_EVENT_SECONDS, key=True, step=None))
            beat = replace(beat, name=f"after-{phase.name}", caption=None, gives_away=(), instead="")
        # A plain descent that runs straight into the verdict or an event has no lesson of its own to stop on.
        is_cut_short = any(each.is_idle or each.opens_on_event for each in phases[index + 1 : index + 2])
        has_lesson = beat.caption is not None and not (phase.name == "descends" and is_cut_short)
        beats.append(replace(beat, key=has_lesson and end < axis.last))
        start = end
    return beats
