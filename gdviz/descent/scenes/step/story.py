"""The pages of a worked step, in their order and with their timing."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import zip_longest

from gdviz.descent.scenes.step import matrices, tables, update, words
from gdviz.descent.scenes.step.drawing.page import Page
from gdviz.descent.scenes.step.drawing.sketch import rows_drawn, sketch
from gdviz.descent.scenes.step.drawing.worksheet import worksheet
from gdviz.descent.scenes.step.examples import ExampleWriter
from gdviz.descent.scenes.step.normal_equation import normal_equation
from gdviz.descent.scenes.step.penalty import penalty
from gdviz.descent.scenes.step.pointing import Pointing
from gdviz.descent.scenes.step.writer import Detail, Writer, result_part
from gdviz.descent.settings import StepSettings
from gdviz.descent.study.run import Run
from gdviz.descent.study.step import FirstUpdate
from gdviz.draw.canvas.cell import Cell, Show, named, together
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat, Timeline
from gdviz.film.story import Story, joined, synthetic_note

FORMS: dict[str, Callable[[ExampleWriter], list[Page]]] = {
    "loop": tables.loop,
    "vector": tables.vector,
    "matrix": matrices.matrices,
}
# From the most to the least. The worksheet takes the first that fits.
_DETAILS = [
    *(Detail(5, columns, 4, 2) for columns in (5, 4, 3)),
    *(Detail(rows, columns, 4, 0) for rows, columns in ((5, 3), (4, 3), (4, 2), (3, 2))),
    *(Detail(3, 2, digits, 0) for digits in (3, 2)),
]
_SKETCH_SHARE, _GAP = 0.33, 50
_PAUSE = 1.3  # seconds to take in a page before it turns
_REPEAT, _BREATH = 1.2, 0.4  # seconds


def story(run: Run, look: Look) -> Story:
    work = FirstUpdate.of(run) if run.model else None
    pages = _pages(run, work, look, _DETAILS[0])
    beats = list(_beats(pages))
    pointing = Pointing(run, look)
    width, height = run.settings.size or (16, 9)
    has_sketch = work is not None and len(work.model.x_names) == 1 and max(width / height, height / width) > 1.6

    def worksheet_panel(cell: Cell) -> Show:
        return worksheet(cell, (pages if each == _DETAILS[0] else _pages(run, work, look, each) for each in _DETAILS))

    def panel(cell: Cell) -> Show:
        if not (work and has_sketch):
            return named("worksheet", worksheet_panel)(cell)
        divide = cell.box.columns if width > height else cell.box.rows
        main, aside = divide([1 - _SKETCH_SHARE, _SKETCH_SHARE], _GAP)
        residuals = next((beat.name for beat in beats if beat.name.endswith("-residual")), "end")
        fit = named("fit", lambda cell: sketch(cell, work, pointing, residuals))
        return together([named("worksheet", worksheet_panel)(cell.within(main)), fit(cell.within(aside))])

    settings, result = run.settings, result_part(run)
    is_held_back = result in settings.hide or any(result in cue.get("hide", ()) for cue in settings.script)
    notes = [words.footnote(run, look, may_give_result=not is_held_back)]
    if not (work and has_sketch):
        notes.append(synthetic_note(look))  # a sketch says so on its axes
    elif (drawn := len(rows_drawn(work, pointing)[0])) < work.model.rows:
        count = look.numbers.count
        notes.append(look.say("common.sample", shown=count(drawn), rows=count(work.model.rows)))
    return Story(
        words.title(run, work, look),
        panel,
        Timeline(beats),
        words.subtitle(run, work, look, pages),
        footnote=joined(*notes),
        values=words.values(run, look),
        parts=(result,),
        things=pointing.things if work else (),
    )


def _beats(pages: list[Page]) -> Iterator[Beat]:
    """A caption that has been read before gets no time to be read again. Nor does one that stays for the next step."""
    read = set()
    for page in pages:
        for step, following in zip_longest(page.steps, page.steps[1:]):
            is_repeat = bool(step.caption) and step.caption in read
            read.add(step.caption)
            seconds = min(step.seconds, _REPEAT) if is_repeat else step.seconds
            beat = Beat(page.beat_of(step), seconds, step.caption or None, key=step.key, gives_away=step.gives_away)
            rest = beat.length - seconds
            if is_repeat or (following and not following.caption):
                rest = _BREATH
            if not following:
                rest = max(rest, _PAUSE)
            if beat.name == "end":  # Only now does the clip show iteration 1.
                beat = replace(beat, step=lambda _: 1.0)
            yield replace(beat, rest=rest)


def _pages(run: Run, work: FirstUpdate | None, look: Look, detail: Detail) -> list[Page]:
    assert isinstance(run.settings, StepSettings) and run.objective is not None
    if work is None:
        return _function_pages(Writer(run, look, detail))
    writer = ExampleWriter(run, look, detail, work)
    pages = [writer.opening()]
    if run.alpha is None:
        return pages + normal_equation(writer)
    gradients = {str(form): work.gradient(form) for form in run.settings.forms}
    for index, (form, gradient) in enumerate(gradients.items()):
        pages += FORMS[form](writer)
        if work.has_penalty:
            pages.append(penalty(writer, form))
        if index == 0:
            pages += update.own_direction(writer, form, gradient)
        pages.append(update.update(writer, form, gradient))
    if len(gradients) > 1:
        pages.append(update.agreement(writer, gradients))
    return [*pages, update.summary(writer, gradient)]


def _function_pages(writer: Writer) -> list[Page]:
    assert writer.run.objective is not None
    gradient = writer.run.objective.gradient(writer.run.log.theta[0])
    return [
        update.function_gradient(writer, gradient),
        *update.own_direction(writer, "", gradient),
        update.update(writer, "", gradient),
        update.summary(writer, gradient),
    ]
