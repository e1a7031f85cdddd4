"""Pages of tables and matrices, written in a step at a time.

Times count a page's steps: 1.5 is half way through the motion of its second step.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf
from typing import NamedTuple

from matplotlib.artist import Artist

from gdviz.canvas.box import Box
from gdviz.canvas.cell import Cell, Show, fade
from gdviz.canvas.label import Label
from gdviz.canvas.plot import Plot, segments
from gdviz.render.timeline import Moment, ease
from gdviz.style.look import SMALL

DOWN, ACROSS, DIAGONAL = "⋮", "⋯", "⋱"
# What leaves is gone before anything comes, so text never lies on text.
OUT, IN = 0.1, 0.14
_SIZES = (58, 54, 50, 46, 43, 40, 37, 35, SMALL)
_WORTH_A_BREAK = 15  # how much larger the type must be, to pay for a second line
_FORMULA_SIZE, _FORMULA_ROOM = 48, 140
_ROW, _NAME, _BRACKET, _BETWEEN = 1.36, 1.4, 0.45, 0.4  # in ems


class Ink(NamedTuple):
    text: str
    color: str | None = None
    at: float = 0
    earlier: tuple[tuple[float, str], ...] = ()
    """The texts that come before `text`, each with the time when it gives way."""
    spills: bool = False
    """Whether it may run into the empty cells on its left."""


class Glow(NamedTuple):
    """A band behind a row or a column."""

    at: float
    until: float
    row: int | None = None
    column: int | None = None


@dataclass(frozen=True)
class Block:
    """A table, a matrix, or a sign between matrices."""

    rows: Sequence[Sequence[Ink]]
    name: str = ""
    """A block with a name is a matrix: it has brackets, and the name above them."""
    power: str = ""
    rules: Sequence[int] = ()
    """The rows that have a line above them."""
    glows: Sequence[Glow] = ()
    breaks: bool = False
    """Whether a new line may start here."""


class Step(NamedTuple):
    caption: str
    formula: str = ""
    seconds: float = 1.8
    key: bool = False


class Page(NamedTuple):
    section: str
    steps: Sequence[Step]
    blocks: Sequence[Block]


class _Layout(NamedTuple):
    size: float
    boxes: list[Box]
    fits: bool


def beat_name(page: int, step: int) -> str:
    return f"page {page} step {step}"


def worksheet(cell: Cell, versions: Iterable[Sequence[Page]]) -> Show:
    """The first version that fits. All have the same steps, and each has less detail than the one before."""
    for pages in versions:
        layouts = [_lay_out(cell, page) for page in pages]
        if all(layout.fits for layout in layouts):
            break
    pen = _Pen(cell)
    for page, layout in zip(pages, layouts, strict=True):
        pen.page(page, layout, is_last=page is pages[-1])
    beats = [beat_name(index, step) for index, page in enumerate(pages) for step in range(len(page.steps))]

    def show(moment: Moment) -> None:
        now = max(sum(map(moment.progress, beats)), OUT + IN)  # the first page is there from the start
        for (at, until), artists in pen.spans.items():
            fade(min(ease((now - at - OUT) / IN), ease((until + OUT - now) / OUT)), *artists)
        for label, texts in pen.changing:
            label.change(next(text for until, text in texts if now < until + OUT))

    return show


def _gap(size: float) -> float:
    """Between columns. It closes up faster than the type shrinks."""
    return 22 + 1.3 * (size - SMALL)


def _widths(cell: Cell, block: Block, size: float) -> list[float]:
    def width(ink: Ink) -> float:
        return 0 if ink.spills else max(cell.width(text, size) for _, text in (*ink.earlier, (0, ink.text)))

    return [max(map(width, column)) for column in zip(*block.rows, strict=True)]


def _width(cell: Cell, block: Block, size: float) -> float:
    widths = _widths(cell, block, size)
    inner = sum(widths) + _gap(size) * (len(widths) - 1) + 2 * _BRACKET * size * bool(block.name or block.rules)
    return max(inner, cell.width(block.name, size)) + cell.width(block.power, size)


def _formula(cell: Cell, text: str) -> tuple[str, float]:
    fitted = cell.fit(text, cell.box.width, _FORMULA_SIZE)
    return fitted if fitted.size >= 40 else cell.fit(text, cell.box.width, 40, 2)


def _lay_out(cell: Cell, page: Page) -> _Layout:
    """The largest type at which the blocks fit, on one line if they can."""
    room = cell.box.inset(top=_FORMULA_ROOM)
    is_whole = not any(_formula(cell, step.formula)[0].endswith("…") for step in page.steps)
    breaks = [index for index, block in enumerate(page.blocks) if block.breaks]
    tries = [(size, cut) for size in _SIZES for cut in (0, *breaks[::-1])]
    for size, cut in sorted(tries, key=lambda pair: _WORTH_A_BREAK * bool(pair[1]) - pair[0]):
        lines = [line for line in (page.blocks[:cut], page.blocks[cut:]) if line]
        boxes = _arranged(cell, lines, size, room)
        if all(room.holds(box) for box in boxes):
            return _Layout(size, boxes, is_whole)
    return _Layout(size, boxes, False)


def _arranged(cell: Cell, lines: Sequence[Sequence[Block]], size: float, room: Box) -> list[Box]:
    bodies = [max(len(block.rows) for block in line) * _ROW * size for line in lines]
    heads = [size * max(_NAME if block.name else _BETWEEN * bool(block.rules) for block in line) for line in lines]
    height = sum(bodies) + sum(heads) + _BETWEEN * size * (len(lines) - 1)
    top, boxes = room.top - 0.4 * (room.height - height), []
    if height > room.height:
        top = room.top
    for line, body, head in zip(lines, bodies, heads, strict=True):
        widths = [_width(cell, block, size) for block in line]
        left = room.centre[0] - (sum(widths) + _BETWEEN * size * (len(line) - 1)) / 2
        for block, width in zip(line, widths, strict=True):
            middle, half = top - head - body / 2, len(block.rows) * _ROW * size / 2
            boxes.append(Box(left, middle - half, left + width, middle + half))
            left += width + _BETWEEN * size
        top -= head + body + _BETWEEN * size
    return boxes


class _Pen:
    """Makes the artists, and notes when each is on show."""

    def __init__(self, cell: Cell) -> None:
        self.cell, self.theme = cell, cell.look.theme
        self.paper = Plot(cell, cell.box[0::2], cell.box[1::2], bare=True)
        self.spans: dict[tuple[float, float], list[Artist]] = {}
        self.changing: list[tuple[Label, list[tuple[float, str]]]] = []
        self.start = self.end = 0.0

    def _timed(self, artist: Artist, at: float, until: float = inf) -> None:
        self.spans.setdefault((self.start + at, min(self.start + until, self.end)), []).append(artist)

    def page(self, page: Page, layout: _Layout, is_last: bool) -> None:
        self.start, self.end = self.end, inf if is_last else self.end + len(page.steps)
        place = (self.cell.box.centre[0], self.cell.box.top - _FORMULA_ROOM / 2 + 8)
        starts = [index for index, step in enumerate(page.steps) if step.formula]
        for at, until in zip(starts, [*starts[1:], inf], strict=False):
            text, size = _formula(self.cell, page.steps[at].formula)
            self._timed(self.cell.label(place, text, size=size, ha="center", va="center"), at, until)
        for block, box in zip(page.blocks, layout.boxes, strict=True):
            self._block(block, box, layout.size)

    def _block(self, block: Block, box: Box, size: float) -> None:
        cell, gap = self.cell, _gap(size)
        box = box.inset(right=cell.width(block.power, size))
        widths = _widths(cell, block, size)
        left = box.centre[0] - (sum(widths) + gap * (len(widths) - 1)) / 2
        rights = [left + end - gap for end in accumulate(width + gap for width in widths)]
        rows = box.rows([1] * len(block.rows), 0)
        for index, (inks, row) in enumerate(zip(block.rows, rows, strict=True)):
            is_heading = bool(block.rules) and index < block.rules[0]
            middle = row.centre[1] + 0.2 * size * is_heading  # subscripts need to clear the rule
            for ink, above, right in zip(inks, block.rows[index - 1], rights, strict=True):
                inset = (cell.width(above.text, size) - cell.width(DOWN, size)) / 2 if ink.text == DOWN else 0
                self._ink(ink, right - inset, middle, size)
        at = min(ink.at for inks in block.rows for ink in inks if ink.text)
        for index in block.rules:
            ends = [(box.left, rows[index].top), (box.right, rows[index].top)]
            self._timed(self.paper.line(ends, self.theme.muted, 2, clip_on=False), at)
        if block.name:
            self._brackets(block, box, size, at)
        margin = min(gap / 2, 0.3 * size)
        for glow in block.glows:
            band = box.inset(left=8, right=8) if glow.row is None else rows[glow.row].inset(left=8, right=8)
            if glow.column is not None:
                right = rights[glow.column]
                foot = rows[block.rules[-1]].top if block.rules else band.bottom
                band = Box(right - widths[glow.column] - margin, foot, right + margin, band.top)
            ends = [(band.left, band.centre[1]), (band.right, band.centre[1])]
            color = self.theme.tint(self.theme.muted, 0.17)
            line = self.paper.line(ends, color, band.height - 6, solid_capstyle="butt", zorder=1, clip_on=False)
            self._timed(line, glow.at, glow.until)

    def _ink(self, ink: Ink, right: float, middle: float, size: float) -> None:
        if ink.text:
            label = self.cell.label((right, middle), ink.text, size=size, ha="right", va="center")
            label.change(color=ink.color)
            self._timed(label, ink.at)
            if ink.earlier:
                texts = [(self.start + until, text) for until, text in (*ink.earlier, (inf, ink.text))]
                self.changing.append((label, texts))

    def _brackets(self, block: Block, box: Box, size: float, at: float) -> None:
        sides = ((box.left, 0.22 * size), (box.right, -0.22 * size))
        strokes = [[(x + lip, box.top), (x, box.top), (x, box.bottom), (x + lip, box.bottom)] for x, lip in sides]
        self._timed(self.paper.line(segments(strokes), self.theme.text, size / 18, clip_on=False), at)
        above = (box.centre[0], box.top + 0.2 * size)
        self._timed(self.cell.label(above, block.name, size=size, ha="center", va="bottom"), at)
        if block.power:
            self._timed(self.cell.label((box.right + 5, box.top), block.power, size=size, va="center"), at)
