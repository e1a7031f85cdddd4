"""The key above a picture of a fit. It explains only the marks that this run has, and counts the wrong answers."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gdviz.descent.panels.fit.common import (
    Grouping,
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
from gdviz.descent.panels.fit.shading import CHANCES, TINTS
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

_MARK, _SWATCH, _GAP, _LINE = 36, 24, 22, 44
_TO_MARK, _TO_TEXT = (_MARK / 2 - 2, 0), (_MARK + 2, 0)
_MOST_CLASSES, _LONGEST_CLASS = 10, 18


class Entry(NamedTuple):
    width: float
    draw: Callable[[Plot, Point], Show]
    """Makes the entry's artists on paper, from the middle of its left edge."""


def key(runs: Runs, cell: Cell, is_shaded: bool) -> tuple[Cell, Show]:
    """Draw the key at the top of the cell, and return what is left of the cell. `is_shaded` pictures have regions."""
    entries = _entries(runs, cell.look, is_shaded)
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


def _entries(runs: Runs, look: Look, is_shaded: bool) -> list[Entry]:
    model, entries = runs.model, []
    fitted, held_out = model.objective.fitted, model.objective.held_out
    if runs.is_race:
        return [_tally(runs, look, fitted, "fit.accuracy", "")] if model.classes and len(runs.tracks) == 1 else []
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
    if is_shaded:
        entries.append(_chances(runs, look))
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
    is_held_out, undecided = rows is model.objective.held_out, look.say("fit.undecided")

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
            fade(1 if before else shown, dot)

        return show

    counts = (0, 1, len(rows) // 2, len(rows) * 9 // 10, len(rows))
    return Entry(_MARK + max(look.width(each, SMALL) for each in (before, undecided, *map(text, counts))), draw)


def _chances(runs: Runs, look: Look) -> Entry:
    """The three shades, with the probability at which each gives way to the next."""
    theme = look.theme
    color = class_look(runs, 1, theme)[0] if len(runs.model.classes or ()) == 2 else theme.muted
    texts = [look.say("fit.sure"), *map(look.numbers.percent, CHANCES)]
    widths = [look.width(text, SMALL) + _SWATCH + 14 for text in texts]

    def draw(sheet: Plot, at: Point) -> Show:
        (left, middle), artists = at, []
        for text, tint, width in zip(texts, TINTS, widths, strict=True):
            swatch = sheet.shape(theme.tint(color, tint))
            swatch.move(rectangle((left + width - _SWATCH - 7, left + width - 7), (middle - 15, middle + 15)))
            artists += [swatch, sheet.label((left, middle), text, size=SMALL, color=theme.muted, va="center")]
            left += width
        return lambda moment: fade(brought_in(moment, LINE), *artists)

    return Entry(sum(widths), draw)
