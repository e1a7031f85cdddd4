"""A table of bars beside the main picture, with a row for each variable. It is the panel `weights`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade, named, together
from gdviz.draw.canvas.geometry import bars, blend
from gdviz.draw.canvas.plot import Plot, paper
from gdviz.draw.canvas.text import Style
from gdviz.draw.style.look import SMALL
from gdviz.draw.style.markup import words
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.aside import with_aside
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.motion import presence
from gdviz.pca.drawing.variable_rows import VariableRows, rows_that_fit

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_HEADER, _TALLEST_ROW, _COLUMN = 84, 104, 184
_TWO_LINES, _WRAPPED_NAME = 7, 230  # with no more variables than this, a name may wrap to this width
_OF_MANY = 12  # the rows of a table that cannot show all the variables
_SHARES = 0.28, 0.44  # the least and the most of the frame's width that it takes
_HEADING: Style = {"size": SMALL, "bold": True, "ha": "center", "va": "bottom"}


@dataclass(frozen=True)
class Column:
    headings: tuple[str, str]
    values: tuple[Floats, Floats]
    """Before the change and after it, as the headings are."""
    text: Callable[[float], str]
    color: str
    gives_away: tuple[str, ...] = ("weights",)
    """The parts that its bars and numbers are hidden with."""


def with_weights(
    main: Panel, display: Display, columns: Sequence[Column], beat: str, arrows: Iterable[int] = ()
) -> Panel:
    """The bars change over `beat`. The table takes only the width that it needs.

    Where not all the variables fit, it prefers those that have `arrows` in the main picture.
    """
    wanted = _most_wanted(display, columns, list(arrows))

    def panel(cell: Cell) -> Show:
        names = [display.names[index] for index in _those_that_fit(wanted, len(display.names), 16)]
        widest = cell.widest(names)
        if len(names) <= _TWO_LINES and not cell.is_tall:
            widest_word = cell.widest(word for name in names for word in words(name))
            widest = min(widest, max(_WRAPPED_NAME, 0.7 * widest, widest_word))
        share = float(np.clip((widest + 44 + _COLUMN * len(columns)) / cell.box.width, *_SHARES))
        table = named("weights", _table(display, columns, beat, wanted))
        return with_aside(main, table, 0.55 if cell.is_tall else share / (1 - share))(cell)

    return panel


def _most_wanted(display: Display, columns: Sequence[Column], arrows: list[int]) -> list[int]:
    """Those pointed at, the longest bar of each sign in each column, those with arrows, and the next longest."""
    states = np.array([column.values[state] for state in (1, 0) for column in columns])
    longest = [
        int(side.round(9).argmax())
        for state in states
        for side in (state, -state)
        if side.max() > 0.4 * np.abs(state).max()
    ]
    rest = np.argsort(-np.abs(states).max(axis=0).round(9), kind="stable")[:_OF_MANY].tolist()
    return list(dict.fromkeys([*display.pointed_variables, *longest, *arrows, *rest]))


def _those_that_fit(wanted: list[int], count: int, lines: int) -> list[int]:
    """In the table's order. If some are left out, one of the lines counts them."""
    return list(range(count)) if count <= lines else sorted(wanted[: min(lines - 1, _OF_MANY)])


def _table(display: Display, columns: Sequence[Column], beat: str, wanted: list[int]) -> Panel:
    def panel(cell: Cell) -> Show:
        box = cell.box.inset(top=_HEADER)
        shown = _those_that_fit(wanted, len(display.names), rows_that_fit(box))
        rows = VariableRows(
            cell.within(box), display, shown, box.width - 14 - (_COLUMN - 4) * len(columns), _TALLEST_ROW
        )
        plot, places = paper(cell), rows.body.inset(left=14).columns([1] * len(columns), 8)
        shows = [_bars(plot, place, column, shown, beat) for column, place in zip(columns, places, strict=True)]
        return together([rows.show, *shows])

    return panel


def _bars(plot: Plot, place: Box, column: Column, variables: list[int], beat: str) -> Show:
    """One column: its heading, and a bar and a number for each variable."""
    cell, theme, pitch = plot.cell, plot.theme, place.height / len(variables)
    heights, values = place.top - pitch * (np.arange(len(variables)) + 0.5), np.array(column.values)[:, variables]
    # A number stands across the zero from its bar, so bars of one sign leave more room for themselves.
    zero = place.centre[0] if values.min() < 0 else place.left + min(112, place.width * 0.62)
    plot.line([(zero, place.top), (zero, place.bottom)], theme.muted, 1.8, zorder=3)
    lengths = values * (place.right - zero) / np.abs(values).max()
    at = (place.centre[0], place.top + 10)
    headings = [cell.label(at, text, place.width - 16, 2, **_HEADING) for text in dict.fromkeys(column.headings)]
    shapes = [plot.shape(theme.tint(column.color, 0.8)) for _ in variables]

    def number(text: str, y: float) -> Artist:
        if text.startswith("−"):
            return cell.label((zero + 10, y), text, size=SMALL, color=theme.muted, va="center")
        return cell.label((zero - 10, y), text, size=SMALL, color=theme.muted, ha="right", va="center")

    numbers = [
        [number(column.text(value) if state.any() else "", y) for value, y in zip(state, heights, strict=True)]
        for state in values
    ]

    def show(moment: Moment) -> None:
        states = presence(moment, None, beat), presence(moment, beat, None)
        visible = min((moment.visible(part) for part in column.gives_away), default=1)
        now = blend(lengths[0], lengths[1], moment.eased(beat, 0.1, 0.9))
        if len(headings) > 1:
            for opacity, heading in zip(states, headings, strict=True):
                fade(opacity, heading)
        for row, variable in enumerate(variables):
            opacity = visible * moment.opacity("variable", variable)
            shapes[row].move(bars([heights[row]], [now[row]], min(0.62 * pitch, 46))[:, ::-1] + (zero, 0))
            fade(opacity, shapes[row])
            for state, labels in zip(states, numbers, strict=True):
                fade(opacity * state, labels[row])

    return show
