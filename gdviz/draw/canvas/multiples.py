"""Small plots in a grid, each under a heading."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell
from gdviz.draw.canvas.plot_frame import room_below

HEADING = 44
"""The height to keep for a heading at the top of each cell."""

_AXIS_ACROSS, _AXIS_DOWN = 117, 96  # what a plot gives to the names and ticks on its left, and below it
_GAP_ACROSS, _GAP_DOWN = 38, 18
_WIDEST, _TALLEST = 1.7, 1.2  # a plot's long side over its short one, past which more length adds nothing


def multiples(cell: Cell, count: int, share_axes: bool) -> Sequence[Cell]:
    """Cells in reading order, in the number of columns that makes their plots largest.

    Where the plots share their axes, only those on the left and at the bottom name them, and get the room for it.
    """

    def plot_size(columns: int) -> tuple[float, float]:
        rows = ceil(count / columns)
        width = cell.box.width - _GAP_ACROSS * (columns - 1) - _AXIS_ACROSS * (1 if share_axes else columns)
        height = cell.box.height - _GAP_DOWN * (rows - 1) - _AXIS_DOWN * (1 if share_axes else rows)
        return width / columns, height / rows - HEADING

    def merit(columns: int) -> float:
        width, height = plot_size(columns)
        return max(min(width, _WIDEST * height), 0) * min(height, _TALLEST * width)

    columns = max(range(1, count + 1), key=merit)
    (width, height), cells = plot_size(columns), []
    left, top = cell.box.left, cell.box.top
    for index in range(count):
        shared = ""
        if share_axes and index % columns:
            shared += "y"
        if share_axes and index + columns < count:
            shared += "x"
        right = left + width + _AXIS_ACROSS * ("y" not in shared)
        bottom = top - HEADING - height - min(room_below(height), _AXIS_DOWN) * ("x" not in shared)
        box, name_width = Box(left, bottom, right, top), width if share_axes and columns > 1 else None
        cells.append(replace(cell, box=box, shared_axes=shared, name_width=name_width))
        left = right + _GAP_ACROSS
        if (index + 1) % columns == 0:
            left, top = cell.box.left, top - HEADING - height - _GAP_DOWN - _AXIS_DOWN * (not share_axes)
    return cells


def heading_box(cell: Cell) -> Box:
    """The strip above a cell's plot."""
    return cell.box.inset(left=_AXIS_ACROSS * ("y" not in cell.shared_axes), bottom=cell.box.height - HEADING)
