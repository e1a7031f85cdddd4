"""The key above a picture of a fit. It explains only the marks that this run has, and counts the wrong answers."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gdviz.descent.panels.fit.common import (
    Grouping,
    class_colors,
    class_look,
    group_look,
    grouping_of,
    misses_shown,
    names_classes_in_place,
    row_looks,
    wrong_rows,
)
from gdviz.descent.panels.fit.crowd import GLOW, row_dots
from gdviz.descent.panels.fit.pointing import rings
from gdviz.descent.panels.fit.shading import CHANCES, FLAT, TINTS
from gdviz.descent.panels.opening import LINE, brought_in
from gdviz.descent.panels.runs import Runs
from gdviz.descent.sim.objectives.rows import Rows
from gdviz.descent.study.wording import accuracy_text
from gdviz.draw.canvas.box import Point
from gdviz.draw.canvas.cell import Cell, Show, fade, still, together
from gdviz.draw.canvas.geometry import rectangle
from gdviz.draw.canvas.multiples import heading_box
from gdviz.draw.canvas.plot import Plot, paper
from gdviz.draw.style.abridge import abridged
from gdviz.draw.style.look import SMALL, Look
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_MARK, _SWATCH, _GAP, _LINE = 36, 24, 22, 44
_TO_MARK, _TO_TEXT = (_MARK / 2 - 2, 0), (_MARK + 2, 0)
_MOST_CLASSES, _LONGEST_CLASS = 10, 18


class Entry(NamedTuple):
    width: float
    draw: Callable[[Plot, Point], Show]
    """Makes the entry's artists on paper, from the middle of its left edge."""


Shades = Callable[[Runs, Look], Entry]
"""Explains the background of a classifier's picture."""


def key(runs: Runs, cell: Cell, shades: Shades | None) -> tuple[Cell, Show]:
    """Draw the key at the top of the cell, and return what is left of the cell."""
    entries = _entries(runs, cell.look, shades)
    if not entries:
        return cell, still
    box = cell.box._replace(left=heading_box(cell).left) if runs.part_of else cell.box
    sheet, left, top, shows = paper(cell), box.left, box.top, []
    for entry in entries:
        if left > box.left and left + entry.width > box.right:
            left, top = box.left, top - _LINE
        if entry.width <= box.width:
            shows.append(entry.draw(sheet, (left, top - _LINE / 2 + 4)))
            left += entry.width + _GAP
    return cell.within(cell.box._replace(top=top - _LINE)), together(shows)


def race_notes(runs: Runs, look: Look) -> list[str]:
    """A race's plots have no room for a key, so its small print explains the marks."""
    if not runs.is_race or runs.first.model is None:
        return []
    return [look.say("fit.hollow")] if any(each.run.model and each.run.model.held_out for each in runs.tracks) else []


def _entries(runs: Runs, look: Look, shades: Shades | None) -> list[Entry]:
    model, entries = runs.model, []
    fitted, held_out = model.objective.fitted, model.objective.held_out
    if runs.is_race:
        if not model.classes or len(runs.tracks) > 1:
            return []
        if held_out:
            return [_tally(runs, look, fitted, "fit.misses", ""), _tally(runs, look, held_out, "fit.test-misses", "")]
        return [_tally(runs, look, fitted, "fit.accuracy", "")]
    if grouping := grouping_of(runs):
        entries += _levels(grouping, look)
    if held_out:
        counts = look.say("fit.fitted", count=len(fitted)), look.say("fit.held-out", count=len(held_out))
        if model.classes:
            entries.append(_tally(runs, look, fitted, "fit.wrong", counts[0]))
            entries.append(_tally(runs, look, held_out, "fit.held-out-accuracy", counts[1]))
        else:
            color = look.theme.text if grouping else look.theme.data  # The first level has the data's colour.
            entries += [_dot(look, counts[0], color), _dot(look, counts[1], color, True)]
    elif model.classes:
        entries.append(_tally(runs, look, fitted, "fit.wrong", ""))
    if runs.first.batch(0) is not None:
        entries.append(_dot(look, look.say("fit.batch"), look.theme.tint(look.theme.others[0], GLOW), size=30))
    if model.classes and shades:
        entries.append(shades(runs, look))
        if not names_classes_in_place(runs):
            entries += _classes(runs, look)
    return entries


def _dot(look: Look, text: str, color: str, is_hollow: bool = False, size: float = 18, marker: str = "o") -> Entry:
    def draw(sheet: Plot, at: Point) -> Show:
        row_dots(sheet, np.add(at, _TO_MARK), color, size, marker, is_hollow)
        sheet.label(at, text, _TO_TEXT, size=SMALL, va="center")
        return still

    return Entry(_MARK + look.width(text, SMALL), draw)


def _classes(runs: Runs, look: Look) -> list[Entry]:
    """The first classes with their marks, and a count of any others."""
    model, looks = runs.model, row_looks(runs, look.theme)
    entries = []
    for value, (color, marker) in enumerate(looks[:_MOST_CLASSES]):
        name = abridged(look.name((model.classes or ())[value]), _LONGEST_CLASS)
        entries.append(_dot(look, name, color, marker=marker))
    if len(looks) > _MOST_CLASSES:
        more = look.say("fit.more-classes", count=len(looks) - _MOST_CLASSES)
        entries.append(_dot(look, more, look.theme.background))
    return entries


def _levels(grouping: Grouping, look: Look) -> list[Entry]:
    """The category's name, then each level with its mark."""
    heading = abridged(look.name(grouping.category), _LONGEST_CLASS) + ":"

    def draw(sheet: Plot, at: Point) -> Show:
        sheet.label(at, heading, size=SMALL, color=look.theme.muted, va="center")
        return still

    entries = [Entry(look.width(heading, SMALL), draw)]
    for index, level in enumerate(grouping.levels):
        color, marker = group_look(index, look.theme)
        entries.append(_dot(look, abridged(look.name(level), _LONGEST_CLASS), color, marker=marker))
    return entries


def _tally(runs: Runs, look: Look, rows: Rows, phrase: str, before: str) -> Entry:
    """How many of the rows the latest real iterate gets wrong. Until there are mistakes to show, it says `before`."""
    model, track, theme = runs.model, runs.tracks[0], look.theme
    is_held_out = rows is model.objective.held_out
    undecided = "" if is_held_out else look.say("fit.undecided")  # Once is enough.

    def text(wrong: int) -> str:
        return look.say(phrase, count=wrong, accuracy=accuracy_text((len(rows) - wrong) / len(rows), look.numbers))

    @lru_cache(maxsize=1)
    @np.errstate(all="ignore")
    def text_at(row: int) -> str:
        """Empty while the model has given no row a class."""
        scores = model.objective.hypothesis.scores(track.run.log.theta[row], rows.design)
        if not scores.any():
            return ""
        return text(int(wrong_rows(scores, rows.y).sum()))

    def draw(sheet: Plot, at: Point) -> Show:
        centre = np.add([at], _TO_MARK)
        label = sheet.label(at, "", _TO_TEXT, size=SMALL, va="center")
        dot = row_dots(sheet, centre, theme.text, 16, "o", is_held_out)
        ring = sheet.line(rings(sheet, centre, 27), theme.model, 2.6)

        def show(moment: Moment) -> None:
            shown, tally = misses_shown(moment), text_at(track.row(moment))
            label.change((tally or before or undecided) if shown > 0.5 else before)
            fade(shown * bool(tally), ring)
            fade(1 if before else shown * bool(label.text), dot)

        return show

    counts = (0, 1, len(rows) // 2, len(rows) * 9 // 10, len(rows))
    return Entry(_MARK + max(look.width(each, SMALL) for each in (before, undecided, *map(text, counts))), draw)


def chances(runs: Runs, look: Look) -> Entry:
    """The three shades of a map, each with the probabilities that it stands for."""
    theme = look.theme
    color = class_look(runs, 1, theme)[0] if len(runs.model.classes or ()) == 2 else theme.muted
    likely, sure = map(look.numbers.percent, CHANCES)
    texts = f"<{likely}", f">{likely}", f">{sure}"
    return _swatches(look, "fit.how-sure", zip([theme.tint(color, tint) for tint in TINTS], texts, strict=True))


def regions(runs: Runs, look: Look) -> Entry:
    """The class that each upright band predicts. Many classes are listed with their marks instead."""
    if not names_classes_in_place(runs):
        return _swatches(look, "fit.bands", ())
    names = [abridged(look.name(name), _LONGEST_CLASS) for name in runs.model.classes or ()]
    shades = [look.theme.tint(color, FLAT) for color in class_colors(runs, look.theme)]
    return _swatches(look, "fit.predicts", zip(shades, names, strict=True))


def _swatches(look: Look, phrase: str, shades: Iterable[tuple[str, str]]) -> Entry:
    """A heading, then each colour with its text."""
    heading, placed = look.say(phrase), []
    width = look.width(heading, SMALL)
    for color, text in shades:
        placed.append((width + 14, color, text))
        width += 14 + _SWATCH + 7 + look.width(text, SMALL)

    def draw(sheet: Plot, at: Point) -> Show:
        (left, middle), muted = at, look.theme.muted
        artists: list[Artist] = [sheet.label(at, heading, size=SMALL, color=muted, va="center")]
        for offset, color, text in placed:
            swatch = sheet.shape(color)
            swatch.move(rectangle((left + offset, left + offset + _SWATCH), (middle - 15, middle + 15)))
            artists += [swatch, sheet.label(at, text, (offset + _SWATCH + 7, 0), size=SMALL, va="center")]
        return lambda moment: fade(brought_in(moment, LINE), *artists)

    return Entry(width, draw)
