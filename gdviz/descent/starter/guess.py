"""Which column a starter predicts, unless the user says."""

import re
from collections.abc import Iterator
from itertools import combinations

from gdviz.config.starter import Draft
from gdviz.descent.starter import columns
from gdviz.descent.starter.task import Task, class_tasks, task_for
from gdviz.tables import Table
from gdviz.tables.measurements import correlation, grouping, measurements, two_valued
from gdviz.tables.names import unaccented

WEAK = 0.95  # A model that leaves more than this share of y's variance shows nothing.
_VISIBLE = 0.85  # A trend can be seen if it leaves at most this share.
_CLEARLY_BETTER = 0.15  # as a share of the variance

# What tables in English, Portuguese and Spanish call their result, without accents. An earlier line is a surer sign.
_RESULT_WORDS = [
    set(line.split())
    for line in (
        "outcome result resultado response resposta respuesta alvo",
        "survived sobreviveu sobrevivio diagnosis diagnostico default churn admitted passed aprovado aprobado",
        "sales vendas ventas",
        "price preco precio rent aluguel alquiler salary salario wage earnings yield",
    )
]
_TRAITS = {"sex", "sexo", "gender", "genero", "male", "female"}  # These describe a row, and are nobody's result.


def main_task(draft: Draft) -> Task:
    """The user's columns, or a built-in table's usual ones, or the likeliest."""
    x, y, builtin = draft.chosen("x"), draft.chosen("y"), draft.builtin
    if y:
        return Task(draft, x, y[0]) if x else task_for(draft, y[0])
    if x:
        others = [name for name in columns.inputs(draft.table, x[0]) if name not in x]
        return Task(draft, x, (others or x)[-1])
    if builtin and builtin.x and builtin.y:
        return Task(draft, [name for name in (builtin.x, builtin.second_x) if name], builtin.y)
    return _with_one_measurement(draft) or next(_likely_tasks(draft))


def _with_one_measurement(draft: Draft) -> Task | None:
    """It follows a date, or tells a last column's two classes apart, or differs between groups."""
    table = draft.table
    numeric = [name for name in table.numeric if name not in table.identifiers]
    if len(numeric) == 1 and table.dated:
        return Task(draft, table.dated[:1], numeric[0])
    if len(table.numeric) == 1 and (group := grouping(table)):
        if group == table.names[-1] and two_valued(table, group):
            return Task(draft, table.numeric, group)
        return Task(draft, [group], table.numeric[0])
    return None


def _likely_tasks(draft: Draft) -> Iterator[Task]:
    """The likeliest first. A name says most. Failing that, tables tend to end on their result, or else open with it."""
    table, classes = draft.table, class_tasks(draft)
    candidates = list(dict.fromkeys([*reversed(list(measurements(table))), *columns.class_columns(table)]))
    words = {name: _words(name) for name in candidates}
    is_in_space = ["z"] in words.values() and ["x"] in words.values()  # Then y is only a coordinate.
    for name in candidates:
        if words[name] == ["target"] or (words[name] == ["y"] and not is_in_space):
            yield task_for(draft, name)
    for signs in _RESULT_WORDS:
        named = sorted((name for name in candidates if signs & set(words[name])), key=lambda name: len(words[name]))
        yield from (task for name in named[:3] if (task := task_for(draft, name)).left <= WEAK)
    yield from (task for task in classes if _is_closing_verdict(table, task.y))

    graded = columns.finely_graded(table) or list(measurements(table))
    last, first = task_for(draft, graded[-1]), task_for(draft, graded[0])
    ends = [first, last] if first.left < last.left - _CLEARLY_BETTER else [last, first]
    yield from (task for task in ends if task.left <= _VISIBLE)
    if (closest := _closest_pair(draft, graded[-columns.MOST_TRIED :])) and closest.left <= _VISIBLE:
        yield closest
    yield from classes
    yield ends[0]


def _closest_pair(draft: Draft, names: list[str]) -> Task | None:
    values = measurements(draft.table)
    pair = max(combinations(names, 2), key=lambda pair: correlation(values[pair[0]], values[pair[1]]), default=None)
    return pair and Task(draft, pair[:1], pair[1])


def _is_closing_verdict(table: Table, name: str) -> bool:
    """Whether it is the last column, has two classes, and is not just the last of several such flags."""
    if name != table.names[-1] or not two_valued(table, name) or _TRAITS & set(_words(name)):
        return False
    return not two_valued(table, table.names[-2])


def _words(name: str) -> list[str]:
    """`SalePrice`, `sale_price` and `Sale price ($)` have the same words."""
    return re.findall(r"[^\W_]+", unaccented(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))
