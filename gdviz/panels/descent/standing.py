"""A race's table: each run's cost as it goes, and the final order."""

from gdviz.canvas.cell import Cell, Show, fade
from gdviz.canvas.plot import Plot
from gdviz.panels.descent.runs import Runner, Runs, cost_name
from gdviz.render.timeline import Moment
from gdviz.style.look import SMALL, Look

ROW = 44


def _outcome(runner: Runner, look: Look) -> str:
    diagnosis = runner.run.diagnosis
    if diagnosis.converged_at is None:
        return look.say(f"race.{diagnosis.verdict}")
    return look.say("race.converged", count=diagnosis.converged_at)


def standing(runs: Runs, order: tuple[int, ...], cell: Cell) -> Show:
    """It needs a beat named "standing", in which the rows fade out and come back in `order`."""
    look, box = cell.look, cell.box
    count = min(len(runs.runners), int(box.height / (SMALL + 2)) - 1)
    row = min(ROW, box.height / (count + 1))
    runners = [runs.runners[index] for index in sorted(order[:count])]
    places = [order.index(index) for index in sorted(order[:count])]
    show_cost = look.numbers.steady(typical_cost(runs), 4)
    outcomes = [_outcome(runner, look) for runner in runners]
    cost_width = max(cell.width(show_cost(each.run.log.cost[end]), SMALL) for each in runners for end in (0, each.last))
    cost_right = box.right - max(cell.width(text, SMALL) for text in [*outcomes, look.say("race.result")]) - 30
    name_width = max(cell.width(each.label, SMALL, bold=True) for each in runners)
    has_costs = cost_right - cost_width - box.left >= name_width + 96
    name_room = (cost_right - cost_width - 20 if has_costs else cost_right) - box.left - 76

    plot = Plot(cell, box[0::2], box[1::2], bare=True)
    plot.line([(box.left, box.top - row + 3), (box.right, box.top - row + 3)], look.theme.grid, 2)
    for right, heading in ((cost_right, cost_name(runs.first, look) * has_costs), (box.right, look.say("race.result"))):
        cell.label((right, box.top), heading, size=SMALL, color=look.theme.muted, ha="right", va="top")
    rows = [
        (
            plot.dots((), runner.color, 20, runner.marker, rim=False),
            cell.label((box.left, 0), look.numbers.count(place + 1), size=SMALL, color=look.theme.muted, va="center"),
            cell.label(
                (box.left + 76, 0), runner.label, name_room, size=SMALL, color=runner.color, bold=True, va="center"
            ),
            cell.label((cost_right, 0), "", size=SMALL, ha="right", va="center"),
            cell.label((box.right, 0), outcome, size=SMALL, ha="right", va="center"),
        )
        for runner, place, outcome in zip(runners, places, outcomes, strict=True)
    ]

    def show(moment: Moment) -> None:
        progress = moment.progress("standing")
        is_final, opacity = progress >= 0.5, abs(2 * progress - 1)
        for index, (runner, (dot, rank, name, cost, outcome)) in enumerate(zip(runners, rows, strict=True)):
            y = box.top - row * (1.5 + (places[index] if is_final else index))
            dot.move([(box.left + 50, y)])
            for label in (rank, name, cost, outcome):
                label.change(at=(label.at[0], y))
            cost.change(show_cost(runner.run.log.cost[runner.row(moment)]) * has_costs)
            arrival = runner.run.diagnosis.converged_at
            is_decided = runner.row(moment) == runner.last if arrival is None else moment.step >= arrival
            fade(opacity, dot, name, cost)
            fade(opacity * is_final, rank)
            fade(opacity * is_decided, outcome)

    return show


def typical_cost(runs: Runs) -> float:
    """The size of cost that readouts give their digits to."""
    costs = [abs(each.run.log.cost[0 if each.is_runaway else each.last]) for each in runs.runners]
    return float(max(min(costs), abs(runs.first.log.cost[0]) / 1000))
