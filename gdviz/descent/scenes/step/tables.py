"""The loop and the vectorised form fill the same two tables: one row by row, the other column by column."""

from collections.abc import Sequence

from gdviz.core.arrays import Floats
from gdviz.descent.scenes.step.drawing.page import ACROSS, DIAGONAL, Band, Block, Entry, Page, Step
from gdviz.descent.scenes.step.examples import EACH, ExampleWriter
from gdviz.descent.scenes.step.writer import bands_down, entries, in_turn
from gdviz.descent.study.step import running_totals

_SWEEP = 3.6  # seconds


def loop(writer: ExampleWriter) -> list[Page]:
    return [_loop_cost(writer), _loop_gradient(writer)]


def vector(writer: ExampleWriter) -> list[Page]:
    return [_vector_cost(writer), _vector_gradient(writer)]


def _loop_cost(writer: ExampleWriter) -> Page:
    """The first example is worked in full, and then the others follow quickly."""
    work, say, math = writer.work, writer.say, writer.math
    first, writing = f"^{{({work.rows[0] + 1})}}", writer.loss.writing
    h, y, e, loss = (writer.column(each, writer.rows)[0] for each in (work.h, work.y, work.residuals, work.losses))
    substituted = writer.weighted([f"· {writer.factor(column[0].text)}" for column in writer.design()])
    residual = math(rf"e{first} = h_\theta(x{first}) - y{first}") + f" = {h} − {writer.factor(y)} = {e}"
    if writer.loss.is_squared:
        term, summand, caption = f"(e{EACH})^2", rf"(h_\theta(x{EACH}) - y{EACH})^2", say("square")
        worked = math(f"(e{first})^2") + f" = {writer.factor(e)}² = {loss}"
    else:
        term, summand, caption = rf"\ell{EACH}", rf"\ell{EACH}", say(writing.caption)
        formula = writing.for_target(work.y[0]) if writing.for_target else rf"\ell(h, y{first})"
        worked = math(rf"\ell{first} = {formula}") + f" = {loss}"
    cost = math(rf"{writer.fit_cost} = \dfrac{{1}}{{{writer.divisor}}} \sum_i {summand}")
    steps = [
        Step("prediction", say("loop_predict"), math(rf"h_\theta(x{first})") + f" = {substituted} = {h}"),
        writer.residual_step("residual", residual)._replace(key=False),
        Step("loss", caption, worked, key=True),
    ]
    if others := len(writer.rows) - 1:
        steps.append(Step("rest", say("loop_rest", rows=writer.count()), cost, _SWEEP))
    steps.append(Step("cost", writer.cost_caption(), "" if others else cost, key=True))
    later, end = in_turn(3, others), len(steps) - 1
    times = [[step + 0.2, *later] for step in range(3)]
    return Page("loop", steps, [_cost_table(writer, EACH, term, times, end, bands_down([0, *later], end, 1))])


def _loop_gradient(writer: ExampleWriter) -> Page:
    mean = rf"\dfrac{{1}}{{{writer.m}}} \sum_i e{EACH}\,x_j{EACH}"
    caption = writer.about_residuals("loop_products" if writer.work.model.intercept else "products")
    steps = [
        Step("products", caption, _derivative(writer, mean), 1.2),
        Step("sums", writer.say("loop_sums", rows=writer.count()), seconds=_SWEEP),
        Step("gradient", writer.say("gradient"), key=True),
    ]
    turns = in_turn(1, len(writer.rows))
    table = _gradient_table(writer, "loop", EACH, [turns] * len(writer.parameters), bands_down(turns, 2, 1))
    return Page("loop", steps, [table])


def _vector_cost(writer: ExampleWriter) -> Page:
    say, math = writer.say, writer.math
    if writer.loss.is_squared:
        term, losses, mean = "e^2", "e^2 = e * e", _mean(writer, "e^2") + r"\ /\ 2"
    else:
        term, losses, mean = r"\ell", writer.loss.writing.formula, _mean(writer, r"\ell")
    steps = [
        Step("prediction", say("vector_predict"), writer.hypothesis("h")),
        writer.residual_step("vector_residuals", math("e = h - y")),
        Step("loss", say("vector_losses"), math(losses)),
        Step("cost", writer.cost_caption(), math(f"{writer.fit_cost} = {mean}"), key=True),
    ]
    # Counted from the right, these are the columns of h, e and the loss.
    bands = [Band(step + 0.3, step + 1, column=column) for step, column in enumerate((-4, -2, -1))]
    times = [[step + 0.3] * len(writer.rows) for step in range(3)]
    return Page("vector", steps, [_cost_table(writer, "", term, times, 3, bands)])


def _vector_gradient(writer: ExampleWriter) -> Page:
    steps = [
        Step("products", writer.say("vector_products"), _derivative(writer, _mean(writer, "e * x_j")), 1.2),
        Step("columns", seconds=0.8 * min(writer.work.theta.size, 4)),
        Step("gradient", writer.say("gradient"), key=True),
    ]
    turns = in_turn(1, len(writer.parameters))
    bands = [band._replace(row=None, column=band.row) for band in bands_down(turns, 2, -len(turns))]
    table = _gradient_table(writer, "vector", "", [[turn] * len(writer.rows) for turn in turns], bands)
    return Page("vector", steps, [table])


def _mean(writer: ExampleWriter, terms: str) -> str:
    return rf"\text{{{writer.say('mean')}}}({terms})"


def _derivative(writer: ExampleWriter, value: str) -> str:
    return writer.for_each_parameter(rf"\dfrac{{\partial {writer.fit_cost}}}{{\partial\theta_j}} = {value}")


def _summed(writer: ExampleWriter, head: str, terms: Floats, times: Sequence[float], result: Entry) -> list[Entry]:
    """A column, then its total, which grows as the rows come in, and last what is made of that total."""
    totals, written = running_totals(terms), writer.values(terms, at=times)
    # An ellipsis brings in every row up to the next one on show.
    following = [*writer.rows[1:], len(terms)]
    reached = [(after or 0) - 1 if row is None else row for row, after in zip(writer.rows, following, strict=True)]
    texts = [written[0].text, *(writer.number(totals[row]) for row in reached[1:])]
    earlier = tuple(zip(times[1:], texts, strict=False)) if times[0] < times[-1] else ()
    total = Entry(texts[-1], at=times[0], earlier=earlier)
    return [Entry(writer.math(head), at=int(times[0])), *written, total, result]


def _table(
    writer: ExampleWriter, columns: list[list[Entry]], summed: list[list[Entry]], result: str, bands: Sequence[Band]
) -> Block:
    """The two rows at the foot are named just left of the summed columns."""
    total, last = summed[0][-2:]
    names = [
        Entry(writer.math(r"\Sigma"), at=total.at, spills=True),
        Entry(writer.math(result), at=last.at, spills=True),
    ]
    feet = [[Entry(""), Entry("")]] * (len(columns) - 1) + [names]
    whole = [column + foot for column, foot in zip(columns, feet, strict=True)] + summed
    return Block(list(zip(*whole, strict=True)), rules=[1, len(columns[0])], bands=bands)


def _cost_table(
    writer: ExampleWriter, index: str, term: str, times: Sequence[Sequence[float]], end: float, bands: Sequence[Band]
) -> Block:
    """`index` is the superscript of each heading. `times` has those of the predictions, residuals and losses."""
    work, theme = writer.work, writer.look.theme
    columns = [
        writer.indices(),
        *writer.features(index).values(),
        [Entry(writer.math(rf"h_\theta(x{index})" if index else "h")), *writer.values(work.h, theme.model, times[0])],
        [Entry(writer.math(f"y{index}")), *writer.targets()],
        [Entry(writer.math(f"e{index}"), at=1), *writer.values(work.residuals, at=times[1])],
    ]
    losses = _summed(writer, term, work.losses, times[2], Entry(writer.number(work.cost), theme.model, end))
    return _table(writer, columns, [losses], rf"{writer.fit_cost} = \Sigma\ /\ {writer.divisor}", bands)


def _gradient_table(
    writer: ExampleWriter, form: str, index: str, times: Sequence[Sequence[float]], bands: Sequence[Band]
) -> Block:
    work, gradient = writer.work, writer.work.fit_gradient(form)
    residuals = [Entry(writer.math(f"e{index}")), *writer.values(work.residuals)]
    summed = []
    for parameter, turns in zip(writer.parameters, times, strict=True):
        if parameter is None:
            dots = entries([DIAGONAL if row is None else ACROSS for row in writer.rows], None, turns)
            summed.append([Entry(ACROSS), *dots, Entry(ACROSS, at=turns[0]), Entry(ACROSS, at=2)])
        else:
            head = (rf"e{index}\,x" if index else "e * x") + writer.subscript(parameter) + index
            result = Entry(writer.number(gradient[parameter]), writer.look.theme.model, 2)
            column = _summed(writer, head, work.products[:, parameter], turns, result)
            summed.append([column[0]._replace(at=0), *column[1:]])
    columns = [writer.indices(), *writer.features(index).values(), residuals]
    return _table(writer, columns, summed, rf"\nabla {writer.fit_cost} = \Sigma\ /\ {writer.m}", bands)
