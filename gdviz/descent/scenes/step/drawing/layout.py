"""Where a page's blocks go, and at what size of type."""

from collections.abc import Sequence
from typing import NamedTuple

from gdviz.descent.scenes.step.drawing.page import Block, Entry, Page
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell
from gdviz.draw.style.look import SMALL

_SIZES = (58, 54, 50, 46, 43, 40, 37, 35, SMALL)
_WORTH_A_BREAK = 15  # the blocks take a second line only if that makes the type this many points larger
_FORMULA_SIZE, FORMULA_ROOM = 48, 140
_ROW, _NAME, _BRACKET, _BETWEEN = 1.36, 1.4, 0.45, 0.4  # in ems


class Placement(NamedTuple):
    size: float
    boxes: list[Box]
    fits: bool


def column_gap(size: float) -> float:
    """The space between columns. Where room is short, it closes up faster than the type shrinks."""
    return 22 + 1.3 * (size - SMALL)


def column_widths(cell: Cell, block: Block, size: float) -> list[float]:
    def width(entry: Entry) -> float:
        return 0 if entry.spills else max(cell.width(text, size) for _, text in (*entry.earlier, (0, entry.text)))

    return [max(map(width, column)) for column in zip(*block.rows, strict=True)]


def _width(cell: Cell, block: Block, size: float) -> float:
    widths = column_widths(cell, block, size)
    inner = sum(widths) + column_gap(size) * (len(widths) - 1) + 2 * _BRACKET * size * bool(block.name or block.rules)
    return max(inner, cell.width(block.name, size)) + cell.width(block.power, size)


def fitted_formula(cell: Cell, text: str) -> tuple[str, float]:
    """On one line if it stays large enough there, or else on two."""
    fitted = cell.fit(text, cell.box.width, _FORMULA_SIZE)
    return fitted if fitted.size >= 40 else cell.fit(text, cell.box.width, 40, 2)


def lay_out(cell: Cell, page: Page) -> Placement:
    """The largest type at which the blocks fit, on one line if they can."""
    room = cell.box.inset(top=FORMULA_ROOM)
    is_whole = not any(fitted_formula(cell, step.formula)[0].endswith("…") for step in page.steps)
    breaks = [index for index, block in enumerate(page.blocks) if block.breaks]
    tries = [(size, cut) for size in _SIZES for cut in (0, *breaks[::-1])]
    for size, cut in sorted(tries, key=lambda pair: _WORTH_A_BREAK * bool(pair[1]) - pair[0]):
        lines = [line for line in (page.blocks[:cut], page.blocks[cut:]) if line]
        boxes = _arranged(cell, lines, size, room)
        if all(room.holds(box) for box in boxes):
            return Placement(size, boxes, is_whole)
    return Placement(size, boxes, False)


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
