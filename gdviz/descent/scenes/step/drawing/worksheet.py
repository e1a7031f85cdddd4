"""Pages of tables and matrices, written in a step at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from math import inf
from typing import TYPE_CHECKING

from gdviz.descent.scenes.step.drawing.layout import (
    FORMULA_ROOM,
    Placement,
    column_gap,
    column_widths,
    fitted_formula,
    lay_out,
)
from gdviz.descent.scenes.step.drawing.page import DOWN, IN, OUT, Band, Block, Entry, Page
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.geometry import brackets
from gdviz.draw.canvas.plot import paper
from gdviz.draw.timeline import Moment, ease

if TYPE_CHECKING:
    from matplotlib.artist import Artist

    from gdviz.draw.canvas.label import Label


Scripted = Callable[[Moment], float]
"""How opaque the lecturer's script leaves something."""


def worksheet(cell: Cell, versions: Iterable[Sequence[Page]]) -> Show:
    """The first version that fits. All have the same steps, and each has less detail than the one before."""
    for pages in versions:
        layouts = [lay_out(cell, page) for page in pages]
        if all(layout.fits for layout in layouts):
            break
    pen = _Pen(cell)
    for page, layout in zip(pages, layouts, strict=True):
        pen.page(page, layout, is_last=page is pages[-1])
    beats = [page.beat_of(step) for page in pages for step in page.steps]

    def show(moment: Moment) -> None:
        now = max(sum(map(moment.progress, beats)), OUT + IN)  # the first page is there from the start
        for (at, until), drawn in pen.spans.items():
            opacity = min(ease((now - at - OUT) / IN), ease((until + OUT - now) / OUT))
            for artist, scripted in drawn:
                fade(opacity * scripted(moment) if opacity else 0, artist)
        for label, texts in pen.changing:
            label.change(next(text for until, text in texts if now < until + OUT))

    return show


class _Pen:
    """Makes the artists, and notes when each is on show."""

    def __init__(self, cell: Cell) -> None:
        self.cell, self.theme = cell, cell.look.theme
        self.paper = paper(cell)
        self.spans: dict[tuple[float, float], list[tuple[Artist, Scripted]]] = {}
        self.changing: list[tuple[Label, list[tuple[float, str]]]] = []
        self.start = self.end = 0.0

    def _timed(self, artist: Artist, at: float, until: float = inf, scripted: Scripted = lambda _: 1) -> None:
        self.spans.setdefault((self.start + at, min(self.start + until, self.end)), []).append((artist, scripted))

    def page(self, page: Page, layout: Placement, is_last: bool) -> None:
        self.start, self.end = self.end, inf if is_last else self.end + len(page.steps)
        place = (self.cell.box.centre[0], self.cell.box.top - FORMULA_ROOM / 2 + 8)
        starts = [index for index, step in enumerate(page.steps) if step.formula]
        for at, until in zip(starts, [*starts[1:], inf], strict=False):
            text, size = fitted_formula(self.cell, page.steps[at].formula)
            self._timed(self.cell.label(place, text, size=size, ha="center", va="center"), at, until)
        for block, box in zip(page.blocks, layout.boxes, strict=True):
            self._block(block, box, layout.size)

    def _block(self, block: Block, box: Box, size: float) -> None:
        cell, gap = self.cell, column_gap(size)
        box = box.inset(right=cell.width(block.power, size))
        widths = column_widths(cell, block, size)
        left = box.centre[0] - (sum(widths) + gap * (len(widths) - 1)) / 2
        rights = [left + end - gap for end in accumulate(width + gap for width in widths)]
        rows = box.rows([1] * len(block.rows), 0)
        for index, (cells, row) in enumerate(zip(block.rows, rows, strict=True)):
            is_heading = bool(block.rules) and index < block.rules[0]
            middle = row.centre[1] + 0.2 * size * is_heading  # subscripts need to clear the rule
            for entry, above, right in zip(cells, block.rows[index - 1], rights, strict=True):
                inset = (cell.width(above.text, size) - cell.width(DOWN, size)) / 2 if entry.text == DOWN else 0
                self._entry(entry, right - inset, middle, size)
        at = min(entry.at for cells in block.rows for entry in cells if entry.text)
        for index in block.rules:
            ends = [(box.left, rows[index].top), (box.right, rows[index].top)]
            self._timed(self.paper.line(ends, self.theme.muted, 2, clip_on=False), at)
        if block.name:
            self._brackets(block, box, size, at)
        margin = min(gap / 2, 0.3 * size)
        for band in block.bands:
            place = (box if band.row is None else rows[band.row]).inset(left=8, right=8)
            if band.column is not None:
                right, foot = rights[band.column], rows[block.rules[-1]].top if block.rules else place.bottom
                place = Box(right - widths[band.column] - margin, foot, right + margin, place.top)
            self._tint(place, band)

    def _tint(self, place: Box, band: Band) -> None:
        ends = [(place.left, place.centre[1]), (place.right, place.centre[1])]
        color = self.theme.tint(self.theme.muted, 0.17)
        line = self.paper.line(ends, color, place.height - 6, solid_capstyle="butt", zorder=1, clip_on=False)
        self._timed(line, band.at, band.until)

    def _entry(self, entry: Entry, right: float, middle: float, size: float) -> None:
        if not entry.text:
            return
        label = self.cell.label((right, middle), entry.text, size=size, ha="right", va="center")
        label.change(color=entry.color)

        def scripted(moment: Moment) -> float:
            return moment.visible(entry.part) * min((moment.opacity(*thing) for thing in entry.about), default=1)

        self._timed(label, entry.at, scripted=scripted)
        if entry.part and entry.text != DOWN:
            question = self.cell.label((right, middle), "?", size=size, color=label.color, ha="right", va="center")
            self._timed(question, entry.at, scripted=lambda moment: moment.visible(entry.part) == 0)
        if entry.earlier:
            texts = [(self.start + until, text) for until, text in (*entry.earlier, (inf, entry.text))]
            self.changing.append((label, texts))

    def _brackets(self, block: Block, box: Box, size: float, at: float) -> None:
        self._timed(self.paper.line(brackets(box, 0.22 * size), self.theme.text, size / 18, clip_on=False), at)
        above = (box.centre[0], box.top + 0.2 * size)
        self._timed(self.cell.label(above, block.name, size=size, ha="center", va="bottom"), at)
        if block.power:
            self._timed(self.cell.label((box.right + 5, box.top), block.power, size=size, va="center"), at)
