"""What a cost is: a few lines are tried, their squared residuals become one number each, and more lines fill in J."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gdviz.config.data_settings import DataSettings
from gdviz.config.registries import NumberTable, Scene
from gdviz.core.arrays import Floats
from gdviz.descent.notation import with_own_names
from gdviz.descent.panels.fit.sample import sample_of
from gdviz.descent.panels.opening import OPTIMUM
from gdviz.descent.panels.symbols import variables
from gdviz.descent.scenes.cost.course import END, LINE, MORE, NUMBER, POINT, RESIDUALS, SHAPE, SQUARES, Course, beat_of
from gdviz.descent.scenes.cost.study import CostSettings, CostStudy, cost_study
from gdviz.descent.scenes.cost.tries import Tries
from gdviz.draw.canvas.cell import Cell, Show, together
from gdviz.draw.style.look import Look
from gdviz.draw.style.numbers import magnitude
from gdviz.draw.timeline import Beat, Moment, Timeline, ease
from gdviz.film.story import Live, Readout, Story, joined
from gdviz.film.things import Things

_MOST_SQUARES = 120
_OWN_KEYS = "lines x y intercept scale degree loss xlabel ylabel xlim ylim notation"
_SECONDS_PER_FURTHER_LINE, _LONGEST_SWEEP = 0.36, 8


def story(study: CostStudy, look: Look) -> Story:
    settings, tries, model, course = study.settings, study.tries, study.tries.model, Course(study.tries)
    # The largest squares make up most of a cost, so a sample always has the rows that the best line misses most.
    worst = np.argsort(-abs(model.predict(tries.bowl.best, model.inputs) - model.y))[:3]
    sample = sample_of(study.setup, settings, _MOST_SQUARES, also=worst.tolist())

    def panel(cell: Cell) -> Show:
        from gdviz.descent.scenes.cost.gathering import Gathering
        from gdviz.descent.scenes.cost.points import PointsPicture
        from gdviz.descent.scenes.cost.squares import SquaresPicture

        left, right = cell.side_by_side([1.1, 1])
        data = SquaresPicture(course, sample, settings, left.named("fit"))
        cost = PointsPicture(course, right.named("cost"))
        return together([data.show, Gathering(course, data, cost, cell).show])

    values = _values(course, look)

    def cost_so_far(moment: Moment) -> str:
        return values["cost"](moment) if course.is_costed(moment) else "?"

    assert study.setup.row_names is not None
    scaled = look.say("cost.scaled") if model.scale != "none" else ""
    return Story(
        look.say("cost.title"),
        panel,
        Timeline(list(_beats(tries, look))),
        _subtitle(course, look),
        [Readout(look.say("descent.cost"), cost_so_far, look.theme.model)],
        joined(*sample.notes(look), scaled),
        hold=3.5,
        values=with_own_names(values, settings.notation),
        parts=(OPTIMUM, RESIDUALS, SQUARES),
        things=[variables(model, look), study.setup.row_names.things, Things("line", course.count)],
    )


def _moving(start: float, end: float, progress: float) -> float:
    return start + (end - start) * ease(progress)


def _beats(tries: Tries, look: Look) -> Iterator[Beat]:
    say, model, count, best_cost = look.say, tries.model, len(tries.tried), float(tries.costs[-1])
    yield Beat("start", 0, say("cost.start"), key=True, step=lambda _: 0)
    for index, finding in enumerate(tries.results):
        name, step, cost = partial(beat_of, index=index), partial(_moving, index, index + 1), finding.cost
        if index == 0:
            yield Beat(name(LINE), 0.8, say("cost.first-line"), key=True, step=step)
            yield Beat(name(RESIDUALS), 1.2, say("cost.residuals"), key=True)
            yield Beat(name(SQUARES), 1.8, say("cost.squares"), rest=1.6, key=True)
            yield Beat(name(NUMBER), 2.6, say("cost.number", area=2 * cost, cost=cost), rest=2, key=True)
            yield Beat(name(POINT), 1.6, say("cost.first" if model.intercept else "cost.first-slope"), rest=2, key=True)
            continue
        yield Beat(name(LINE), 1.2, say("cost.next-line"), rest=0, step=step)
        yield Beat(name(RESIDUALS), 0.4, rest=0)
        yield Beat(name(SQUARES), 0.9, say("cost.next-squares"), rest=0.6, key=True)
        yield Beat(name(NUMBER), 1.5, rest=0.3)
        caption = say(f"cost.{finding.change}", before=tries.results[index - 1].cost, cost=cost)
        yield Beat(name(POINT), 1.1, caption, rest=1.8, key=True)

    last = len(tries.thetas)
    seconds = min(_SECONDS_PER_FURTHER_LINE * (last - 1 - count), _LONGEST_SWEEP)
    yield Beat(MORE, seconds, say("cost.more"), step=partial(_moving, count, last - 1))
    yield Beat(SHAPE, 2, say("cost.bowl" if model.intercept else "cost.parabola"), rest=1.8, key=True)
    found = [number for number, finding in enumerate(tries.results, 1) if finding.is_best]
    if found:
        caption = say("cost.was-best", number=found[0], cost=best_cost)
    else:
        caption = say("cost.best" if model.intercept else "cost.best-slope", cost=best_cost)
    step = partial(_moving, last - 1, last)
    yield Beat(END, 1.6, caption, rest=0, step=step, gives_away=(OPTIMUM,), instead=say("cost.guess"))


def _digits(value: float, typical: float) -> int:
    """Enough to tell lines apart whose values differ by about `typical`, and at least three."""
    return min(max(3, magnitude(value) - magnitude(typical) + 3), 10)


def _subtitle(course: Course, look: Look) -> Live:
    """The line on show, in the data's units."""
    tries, x, start = course.tries, look.math("x"), look.math("h(x)") + " = "
    coefficients = tries.model.coefficients(tries.thetas)
    # An intercept far from the data needs many digits, or the line as written would miss the rows.
    inputs = tries.model.inputs
    precision = [tries.reach, tries.reach / float(abs(inputs).max())][-coefficients.shape[1] :]

    def text(line: Floats) -> str:
        *intercept, slope = line.tolist()
        number = look.numbers.short(abs(slope), _digits(slope, precision[-1]))
        if not intercept:
            return f"{start}{'−' * (slope < 0)}{number} {x}"
        height = look.numbers.short(intercept[0], _digits(intercept[0], precision[0]))
        return f"{start}{height} {'−' if slope < 0 else '+'} {number} {x}"

    rounding = 1e-12 * np.array(precision)
    texts = [text(line) for line in np.where(abs(coefficients) < rounding, 0.0, coefficients)]
    general = look.math(r"h(x) = \theta_0 + \theta_1 x" if tries.model.intercept else r"h(x) = \theta_1 x")
    return lambda moment: texts[course.index(moment)] if moment.step else general


def _values(course: Course, look: Look) -> dict[str, Live]:
    tries, short = course.tries, look.numbers.short

    def following(numbers: Floats) -> Live:
        def live(moment: Moment) -> str:
            return short(float(numbers[course.index(moment)]))

        return live

    values = {"cost": following(tries.costs), "best_cost": lambda _: short(float(tries.costs[-1]))}
    values["line"] = following(np.arange(1, len(tries.costs) + 1, dtype=float))
    first = int(not tries.model.intercept)
    return values | {f"theta_{index}": following(column) for index, column in enumerate(tries.thetas.T, first)}


def _tables(study: CostStudy, look: Look) -> list[NumberTable]:
    """For a handout: each line tried, and the best one unless the lecturer has hidden it."""
    tries, first = study.tries, int(not study.tries.model.intercept)
    names = {index: look.say("cost.line", number=index + 1) for index in range(len(tries.tried))}
    if OPTIMUM not in study.settings.hide:
        names[-1] = look.say("fit.best")
    symbols = [look.math(rf"\theta_{{{index}}}") for index in range(first, 2)]
    rows = [["", *symbols, look.say("descent.cost")]]
    for index, name in names.items():
        rows.append([name, *(look.numbers.short(value, 6) for value in (*tries.thetas[index], tries.costs[index]))])
    return [rows]


SCENE = Scene(
    name="cost",
    description="what a cost is: squared residuals, their mean, and the bowl that they make",
    rank=40,
    usual_seconds=50,
    settings=CostSettings,
    study=cost_study,
    story=story,
    tables=_tables,
    without=tuple(CostSettings.declared().keys() - DataSettings.declared().keys() - set(_OWN_KEYS.split())),
)
