"""A race's table: each run's cost as it goes, and the final order."""

from functools import partial

from gdviz.descent.panels.opening import OPTIMUM
from gdviz.descent.panels.runs import Runs, Track, typical_cost
from gdviz.descent.panels.symbols import cost_name, predicted_text
from gdviz.descent.sim.findings.race import rows_seen
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.plot import paper
from gdviz.draw.style.look import LABEL, SMALL, Look
from gdviz.draw.timeline import Moment

ROW = 44
_NAME_LEFT = 78
_NEARLY_ALL = 0.95  # On a clock of rows, runs of one length end up to a batch apart.


def _result_and_end(track: Track, runs: Runs, look: Look) -> str:
    """A run that is shown for less than the whole race says where on the clock its numbers stopped."""
    outcome, end = _result(track, runs, look), int(track.times[track.last])
    if end >= _NEARLY_ALL * runs.axis.last or track.run.evidence.is_solved:
        return outcome
    return look.say("race.cut-short", outcome=outcome, count=end).strip()


def _result(track: Track, runs: Runs, look: Look) -> str:
    run, diagnosis = track.run, track.run.diagnosis
    if diagnosis.verdict == "diverged":
        return look.say("race.diverged" if diagnosis.behaviour == "diverges" else "race.stopped")
    if runs.ranked_by == "test_cost":
        return look.say("race.test-cost", cost=run.evidence.test_cost or 0.0)
    if run.evidence.is_solved:
        return look.say("race.jumped")
    if diagnosis.arrived_at is None:
        return look.say("race.unfinished") if diagnosis.target else ""
    if runs.ranked_by not in ("steps", "rows"):
        return look.say("race.at-local" if diagnosis.is_local else "race.at-own")
    if runs.ranked_by == "rows":
        return look.say("race.rows", count=rows_seen(run.evidence, diagnosis.arrived_at))
    effort = look.say("race.converged", count=diagnosis.arrived_at)
    return effort if diagnosis.converged_at is not None else look.say("race.then-left", effort=effort)


def _is_decided(track: Track, runs: Runs, moment: Moment) -> bool:
    """Whether all that its outcome says has happened. Whether a run has arrived would give a hidden optimum away."""
    diagnosis, row = track.run.diagnosis, track.row(moment)
    if moment.visible(OPTIMUM) < 1 and diagnosis.target and runs.ranked_by != "test_cost" and not track.is_runaway:
        return False
    decided_at = None
    if diagnosis.converged_at is not None and runs.ranked_by != "test_cost":
        decided_at = diagnosis.arrived_at or 0
    elif runs.ranked_by in ("steps", "rows") and not track.is_runaway:
        decided_at = diagnosis.arrived_at if runs.ranked_by == "rows" else diagnosis.left_at
    return row == track.last if decided_at is None else bool(track.run.log.iteration[row] >= decided_at)


def heading(runs: Runs, group: tuple[Track, ...], cell: Cell, with_results: bool) -> Show:
    """The names of the runs in a small plot, and for a run alone perhaps its outcome, once that is decided."""
    look, box, track = cell.look, cell.box, group[0]
    result = _result_and_end(track, runs, look) if with_results else ""
    if cell.width(track.tag, SMALL, bold=True) + cell.width(result, SMALL) + 24 > box.width:
        result = ""
    room = box.width - cell.width(result, SMALL) - 24 * bool(result)
    text = look.numbers.listed(each.label for each in group)
    if cell.width(text, SMALL, bold=True) > room:
        text = look.numbers.listed(each.tag for each in group)
    color = track.color if len(group) == 1 else look.theme.text
    name = cell.label((box.left, box.top), text, room, size=LABEL, bold=True, color=color, va="top")
    outcome = cell.label((box.right, box.top - 3), result, size=SMALL, ha="right", va="top")

    def show(moment: Moment) -> None:
        opacity = max(each.opacity(moment) for each in group)
        fade(opacity, name)
        fade(opacity * _is_decided(track, runs, moment), outcome)

    return show


def standing(runs: Runs, order: tuple[int, ...], cell: Cell) -> Show:
    """It needs a beat named "end", in which the rows fade out and come back in `order`.

    Where there are predictions, they replace the outcomes in a beat named "predict".
    """
    look, box = cell.look, cell.box
    lines = min(len(runs.tracks), int(box.height / (SMALL + 2)) - 1)
    count = lines if lines == len(runs.tracks) else lines - 1  # the last line then counts those left out
    row = min(ROW, box.height / (lines + 1))
    tracks = [runs.tracks[index] for index in sorted(order[:count])]
    places = [order.index(index) for index in sorted(order[:count])]
    show_cost = look.numbers.steady(typical_cost(runs), 4, no_false_zero=True)
    answers = {each: predicted_text(each.run, answer.value, look) for each, answer in runs.predictions}
    cost_width = cell.widest(show_cost(each.run.log.cost[end]) for each in tracks for end in (0, each.last))
    # Where there is no room for the costs, there is no need to say where they stopped.
    for describe in (_result_and_end, _result):
        outcomes = predicted = [look.say("race.result"), *(describe(track, runs, look) for track in tracks)]
        if answers:
            predicted = [look.say("race.prediction"), *(answers.get(each, "–") for each in tracks)]
        cost_right = box.right - cell.widest([*outcomes, *predicted]) - 30
        name_room, names = cost_right - box.left - _NAME_LEFT, [each.label for each in tracks]
        if cell.widest(names, bold=True) > name_room:
            names = [each.tag for each in tracks]
        has_costs = describe is _result_and_end and cell.widest(names, bold=True) + cost_width + 20 <= name_room
        if has_costs:
            break

    plot, muted = paper(cell), partial(cell.label, size=SMALL, color=look.theme.muted)
    plot.line([(box.left, box.top - row + 3), (box.right, box.top - row + 3)], look.theme.grid, 2)
    muted((cost_right, box.top), cost_name(runs.first, look) if has_costs else "", ha="right", va="top")
    heading, left = muted((box.right, box.top), "", ha="right", va="top"), box.left + _NAME_LEFT
    if count < len(runs.tracks):
        muted((left, box.top - row * (1.5 + count)), look.say("race.more", count=len(order) - count), va="center")
    rows = [
        (
            plot.dots((), track.color, 20, track.marker, rim=False),
            muted((box.left + 32, 0), look.numbers.count(place + 1) if runs.ranked_by else "", ha="right", va="center"),
            cell.label((left, 0), name, name_room, size=SMALL, color=track.color, bold=True, va="center"),
            cell.label((cost_right, 0), "", size=SMALL, ha="right", va="center"),
            cell.label((box.right, 0), "", size=SMALL, ha="right", va="center"),
        )
        for track, place, name in zip(tracks, places, names, strict=True)
    ]

    def show(moment: Moment) -> None:
        progress = moment.progress("end")
        is_final, opacity = progress >= 0.5, abs(2 * progress - 1)
        title, *results = predicted if answers and moment.progress("predict") > 0.5 else outcomes
        heading.change(title)
        for index, (track, (dot, rank, name, cost, outcome)) in enumerate(zip(tracks, rows, strict=True)):
            y = box.top - row * (1.5 + (places[index] if is_final else index))
            dot.move([(box.left + 54, y)])
            for label in (rank, name, cost, outcome):
                label.change(at=(label.at[0], y))
            cost.change(show_cost(track.run.log.cost[track.row(moment)]) if has_costs else "")
            outcome.change(results[index])
            own = opacity * track.opacity(moment)
            fade(own, dot, name, cost)
            fade(own * is_final, rank)
            fade(own * _is_decided(track, runs, moment), outcome)

    return show
