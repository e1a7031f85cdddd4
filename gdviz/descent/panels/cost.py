"""The cost against the iteration, with the test cost where rows are held out."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.curves import AXES_HEIGHT, CostScale, Curve, cost_scale, over_iterations
from gdviz.descent.panels.landscape import optimum_if_known, star
from gdviz.descent.panels.opening import OPTIMUM, POINT, optimum_shown
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import cost_name, minimum_name
from gdviz.descent.sim.findings.lessons import best_stop
from gdviz.draw.canvas.box import Range
from gdviz.draw.canvas.cell import Cell, Show, fade, still, together
from gdviz.draw.canvas.placing import Placer
from gdviz.draw.canvas.plot import DASHED, Plot
from gdviz.draw.style.look import Look

_HEAD, _NAME_HEIGHT = 19, 48
_ROUNDING = 1e-12
_SAME_LEVEL = 3  # points; minima that are nearer than this share a line


def held_out_costs(track: Track) -> Floats | None:
    """The test cost at each row of the log, with NaN where it was not measured."""
    costs = track.run.log.measures.get("test_cost")
    return costs if costs is not None and np.isfinite(costs[: track.last + 1]).any() else None


def _costs_in_view(runs: Runs) -> Floats:
    """A run that diverges sets the scale only if all do."""
    steady = [each for each in runs.framing if not each.is_runaway]
    shown = [*steady, *(each for each in runs.peers if not each.is_runaway)] if steady else runs.framing
    costs = [each.run.log.cost[each.rows] for each in shown]
    costs += [tests[each.rows] for each in shown if (tests := held_out_costs(each)) is not None]
    bests = [best for each in runs.framing if (best := each.run.diagnosis.best_cost) is not None]
    # A minimum that is zero but for rounding would stretch a logarithmic axis over many empty decades.
    bests = [best if abs(best) > _ROUNDING * abs(costs[0][0]) else 0.0 for best in bests]
    values = np.concatenate([*costs, bests])
    if 0 < len(steady) < len(runs.framing):
        highest = np.nanmax(values)
        return np.append(values, highest + 3 * abs(highest))  # room to see a runaway leave
    return values


def cost(runs: Runs, cell: Cell) -> Show:
    scale = cost_scale(_costs_in_view(runs), cost_name(runs.first, cell.look), cell)
    plot = over_iterations(runs, cell, _with_room_for_a_name(runs, scale, cell), scale.name, scale.ticks)
    training = [Curve(runs, plot, each, scale.height(each.run.log.cost), _HEAD) for each in runs.tracks]
    test_color = None if runs.is_race else plot.theme.others[0]
    tests = [
        Curve(runs, plot, each, scale.height(costs), _HEAD * (not runs.is_race), test_color, dashed=runs.is_race)
        for each in runs.tracks
        if (costs := held_out_costs(each)) is not None
    ]
    placer = Placer(plot)
    for curve in (*training, *tests):
        placer.avoid_line(curve.points, 1)
    shows: list[Show] = [curve.show for curve in (*training, *tests)]
    if tests and runs.is_race:
        corners = [(x, y) for y in plot.ylim[::-1] for x in plot.xlim[::-1]]
        placer.label(corners, plot.look.say("landscape.test-dashed"), 10, color=plot.theme.muted, halo=True)
    elif tests:
        shows.append(_best_stop(runs, plot, placer, scale))
        shows.append(_name(runs, plot, placer, tests[0], "landscape.test", plot.theme.others[0]))
        shows.append(_name(runs, plot, placer, training[0], "landscape.training", runs.tracks[0].color))
    return together([*shows, _minima(runs, plot, placer, scale)])


def _with_room_for_a_name(runs: Runs, scale: CostScale, cell: Cell) -> Range:
    """The name of the minimum goes under its line, where no cost can come."""
    low, high = scale.limits
    bests = [best for each in runs.framing if (best := each.run.diagnosis.best_cost) is not None]
    if not bests or (level := float(scale.height(np.array(min(bests))))) < low:
        return low, high
    above = max(cell.box.height - AXES_HEIGHT - _NAME_HEIGHT, _NAME_HEIGHT)
    return min(low, level - (high - level) * _NAME_HEIGHT / above), high


def _name(runs: Runs, plot: Plot, placer: Placer, curve: Curve, phrase: str, color: str) -> Show:
    """A curve's name appears when the curve gets there, which is early if there is room."""
    x = np.array([0.25, 0.35, 0.15, 0.45, 0.55, 0.65, 0.8, 0.95])
    anchors = np.column_stack([x, np.interp(x, *curve.points.T)])
    label = placer.label(anchors, plot.look.say(phrase), 8, color=color, bold=True, halo=True)
    if label is None:
        return still
    reached = plot.data_at(np.array(label.box[:2]))[0]
    return lambda moment: fade(float(runs.axis.place(moment.step)) > max(reached, 0), label)


def _best_stop(runs: Runs, plot: Plot, placer: Placer, scale: CostScale) -> Show:
    """The lowest test cost, if the run goes on to a worse one."""
    track, look = runs.tracks[0], plot.look
    costs, row = track.run.log.measures["test_cost"], best_stop(track.run.evidence)
    if row is None or row > track.last:
        return still
    point = np.array([runs.axis.place(track.times[row]), scale.height(costs[row])])
    upright = np.array([(point[0], y) for y in plot.ylim])
    line = plot.line(upright, plot.theme.optimum, 2.5, linestyle=DASHED, zorder=2)
    placer.avoid_line(upright, 5)
    placer.avoid(point, 5)
    if (best := track.run.diagnosis.best_cost) is not None:  # Its line is drawn later, and lies under the curves.
        placer.avoid_line(plot.level(float(scale.height(np.array(best)))), 1)
    count = look.numbers.count(track.times[row])
    text = look.say("landscape.best-stop", count=count)
    anchors = sorted(np.linspace(upright[0], upright[1], 15).tolist(), key=lambda anchor: abs(anchor[1] - point[1]))
    # The label goes anywhere along the line where it covers no curve. In a small plot only the number may fit.
    label = None
    for wording in (text, text.replace(" ", "\n", 1), count):
        label = label or placer.label(anchors, wording, 14, 0.99, color=plot.theme.optimum, bold=True, halo=True)
    marks = [star(plot, point, 30), line, label]
    return lambda moment: fade(moment.visible(OPTIMUM) * (track.row(moment) > row), *marks)


def _minima(runs: Runs, plot: Plot, placer: Placer, scale: CostScale) -> Show:
    """A dashed line at each run's own minimum. Where the minima differ, each has the colour of its run."""
    levels: dict[float, list[Track]] = {}
    for track in runs.tracks:
        if (best := track.run.diagnosis.best_cost) is None:
            continue
        level = float(scale.height(np.array(best)))
        # A logarithmic axis stops short of a minimum at or near zero.
        if level >= plot.ylim[0]:
            same = (old for old in levels if abs(old - level) * plot.scale[1] < _SAME_LEVEL)
            levels.setdefault(next(same, level), []).append(track)
    marks = []
    for level, (track, *others) in sorted(levels.items(), reverse=True):
        color = track.color if len(levels) > 1 and not others else plot.theme.optimum
        anchors = [(x, level) for x in np.linspace(0, 1, 9)]
        label = placer.label(anchors, minimum_name(track.run, plot.look), 9, 0.29, toward=(0, -1), color=color)
        placer.avoid_line(plot.level(level))
        marks += [plot.line(plot.level(level), color, 3, linestyle=DASHED, zorder=2), label]
    return lambda moment: fade(optimum_shown(moment), *marks)


def _footnotes(runs: Runs, look: Look) -> list[str]:
    """A penalty can lift the training cost above the test cost, even of a run that overfits."""
    models = [each.run.model for each in runs.tracks if each.run.model and each.run.model.held_out]
    return [look.say("landscape.test-unpenalised")] if any(model.objective.strength for model in models) else []


PANEL = DescentPanel(
    name="cost",
    description="the cost against the iteration",
    rank=55,
    draw=cost,
    footnotes=_footnotes,
    opening=(POINT,),
    parts=optimum_if_known,
    width=0.7,
    height=1.08,
)
