"""Each parameter against the iteration, heading for its value at the minimum."""

from collections.abc import Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.curves import Curve, over_iterations
from gdviz.descent.panels.fit.common import parameter_colors
from gdviz.descent.panels.landscape import optimum_if_known
from gdviz.descent.panels.opening import POINT, optimum_shown
from gdviz.descent.panels.parameter_key import ParameterKey
from gdviz.descent.panels.runs import HUGE, Runs, Track
from gdviz.descent.panels.symbols import only_first_space
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.plot import DASHED
from gdviz.draw.canvas.scales import span
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Moment

_STEPS_OF_A_RUNAWAY = 5
_BOUNDED = 3  # A runaway swings within bounds if it stays within this many times the range of its first steps.
_FURTHEST_GOAL = 3  # times the range of the paths; a best value beyond it would flatten them


def _paths(tracks: Sequence[Track]) -> Floats:
    return np.vstack([_in_view(each) for each in tracks])


def _in_view(track: Track) -> Floats:
    """A runaway is framed by its first steps, unless it swings within bounds, as a classifier's weights do."""
    first = track.thetas[:_STEPS_OF_A_RUNAWAY]
    return first if track.is_runaway and np.ptp(track.thetas) > _BOUNDED * np.ptp(first) else track.thetas


def _goals_in_reach(tracks: Sequence[Track]) -> Floats:
    """Each parameter's value at the minimum, or NaN where it is unknown or too far off to be drawn."""
    paths, minimum = _paths(tracks), tracks[0].run.diagnosis.minimum
    if minimum is None:
        return np.full(paths.shape[1], np.nan)
    beyond = np.maximum(paths.min() - minimum, minimum - paths.max())
    return np.where(beyond <= _FURTHEST_GOAL * np.ptp(paths), minimum, np.nan)


def traces(runs: Runs, cell: Cell) -> Show:
    tracks, theme = runs.spaces[0], cell.look.theme
    paths, goals = _paths(tracks), _goals_in_reach(tracks)
    key = ParameterKey(cell, tracks[0].run, np.ptp(paths, axis=0), parameter_colors(runs, theme))
    in_view = [paths[:, key.chosen], goals[key.chosen]]
    if runs.framing is runs.peers:
        in_view = [each.thetas for each in runs.peers if not each.is_runaway] or in_view
    ylim = span(np.concatenate(in_view, axis=None), 0.1)
    plot = over_iterations(runs, key.room, ylim, key.axis_name)
    key.write(plot, tracks[0].thetas[-1])
    lines = [plot.line(plot.level(goal), theme.optimum, 2, linestyle=DASHED, zorder=2) for goal in goals[key.chosen]]
    curves = [
        Curve(runs, plot, each, each.run.log.theta[:, index].clip(-HUGE, HUGE), 17, None if runs.is_race else color)
        for each in tracks
        for index, color in zip(key.chosen, key.colors, strict=True)
    ]

    def show(moment: Moment) -> None:
        fade(optimum_shown(moment), *lines)
        for curve in curves:
            curve.show(moment)

    return show


def _footnotes(runs: Runs, look: Look) -> list[str]:
    notes = only_first_space(runs, look, "race.drawn-traces")
    if runs.first.diagnosis.minimum is not None and np.isnan(_goals_in_reach(runs.spaces[0])).any():
        notes.append(look.say("landscape.goals-off-scale"))
    return notes


def _lacks(runs: Sequence[Run]) -> str | None:
    return None if runs[0].log.theta.shape[1] else "a log with the parameters in it"


PANEL = DescentPanel(
    name="traces",
    description="each parameter against the iteration",
    rank=40,
    draw=traces,
    lacks=_lacks,
    footnotes=_footnotes,
    opening=(POINT,),
    parts=optimum_if_known,
    width=0.85,
    height=1.6,
)
