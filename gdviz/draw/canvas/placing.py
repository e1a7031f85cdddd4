"""Finding room for labels, once for a clip, so that they never overlap or shift.

A `Placer` knows what is on a plot, and puts one label at a time right beside its mark. `Namer`, in naming.py, builds on
it for names that may move further off and take a leader.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.core.arrays import Floats, Indices
from gdviz.draw.canvas.box import Box, Range
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.text import Style, text_height
from gdviz.draw.style.look import SMALL

if TYPE_CHECKING:
    from gdviz.draw.canvas.label import Label

# Right, left, above and below come before the diagonals.
_SIDES = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)], float)
_FROM_EDGE, _FROM_LABELS, _FROM_MARKS = 4, 4, 8
_SECOND_RING = 18  # how much further out the second-best places lie
# What a place costs, where covering a mark usually costs 1.
_LATER_SIDE, _LAST_ANCHOR, _WRONG_SIDE, _FURTHER_OUT = 0.01, 0.2, 0.3, 0.3
_STROKE_SPACING = 12
_MOST_STROKE_POINTS = 4000


class Placer:
    """Labels keep clear of each other and of reserved boxes, and cover as few marks as they can."""

    def __init__(self, plot: Plot) -> None:
        self._plot = plot
        self._boxes: list[Box] = []
        self._marks: Floats = np.empty((0, 3))  # x and y in points, and the cost of covering each

    def reserve(self, box: Box) -> None:
        self._boxes.append(box)

    def avoid(self, data: ArrayLike, cost: float = 1.0) -> None:
        """Points of the data that are better left uncovered."""
        self._add(self._plot.points(np.reshape(data, (-1, 2))), cost)

    def avoid_line(self, data: ArrayLike, cost: float = 0.5) -> None:
        """A line through points of the data, broken at NaN."""
        points = self._plot.points(np.reshape(data, (-1, 2)))
        strokes = np.stack([points[:-1], points[1:]], axis=1)
        strokes = strokes[np.isfinite(strokes).all(axis=(1, 2))]
        lengths = np.hypot(*(strokes[:, 1] - strokes[:, 0]).T).clip(1e-9, 1e5)
        ends = np.cumsum(lengths)
        if len(ends):
            along = np.linspace(0, ends[-1], min(int(ends[-1] / _STROKE_SPACING) + 2, _MOST_STROKE_POINTS))
            index = np.searchsorted(ends, along).clip(max=len(ends) - 1)
            share = ((ends[index] - along) / lengths[index])[:, None]
            self._add(strokes[index, 0] * share + strokes[index, 1] * (1 - share), cost)

    def _add(self, points: Floats, cost: float) -> None:
        self._marks = np.vstack([self._marks, np.column_stack([points, np.full(len(points), cost)])])

    def label(
        self,
        anchors: ArrayLike,
        text: str,
        gap: float = 16,
        tolerance: float = np.inf,
        toward: ArrayLike | None = None,
        **style: Unpack[Style],
    ) -> Label | None:
        """Put text next to one of the anchors, which are points of the data, best first.

        `toward` is the side to prefer. Where every place costs more than `tolerance`, there is no label.
        """
        half = self._half_size(text, style)
        points = self._plot.points(np.reshape(anchors, (-1, 2)))
        units = _SIDES / np.hypot(*_SIDES.T)[:, None]
        offsets = np.vstack([_SIDES * half + units * reach for reach in (gap, gap + _SECOND_RING)])
        centres = (points[:, None] + offsets).reshape(-1, 2)
        by_side = np.arange(len(_SIDES)) * _LATER_SIDE
        if toward is not None:
            by_side = _WRONG_SIDE * (1 - units @ unit(toward))
        by_anchor = np.linspace(0, _LAST_ANCHOR, len(points))
        cost = np.add.outer(by_anchor, np.concatenate([by_side, by_side + _FURTHER_OUT])).ravel()
        across, up = (abs(self._marks[:, k] - centres[:, [k]]) < half[k] + _FROM_MARKS for k in (0, 1))
        cost += (across & up) @ self._marks[:, 2]
        boxes = np.hstack([centres - half, centres + half])
        allowed = np.flatnonzero(self._are_free(boxes, _FROM_EDGE, _FROM_LABELS) & (cost <= tolerance))
        if not len(allowed):
            return None
        best = allowed[cheapest_first(cost[allowed])[0]]
        return self._put(Box(*boxes[best]), text, style)

    def _half_size(self, text: str, style: Style) -> Floats:
        size = style.get("size", SMALL)
        width = self._plot.cell.width(text, size, style.get("bold", False))
        return np.array([width / 2, text_height(size, text.count("\n") + 1) / 2])

    def _are_free(self, boxes: Floats, from_edge: float, from_labels: ArrayLike) -> NDArray[np.bool_]:
        """Whether each of (n, 4) boxes is inside the plot and clear of the earlier labels."""
        room = self._plot.box.padded(-from_edge)
        is_inside = (boxes[:, :2] >= room[:2]).all(axis=1) & (boxes[:, 2:] <= room[2:]).all(axis=1)
        return np.asarray(is_inside & ~overlap(boxes, np.reshape(self._boxes, (-1, 4)), from_labels))

    def _put(self, box: Box, text: str, style: Style) -> Label:
        self.reserve(box)
        placed: Style = {"size": SMALL, **style, "ha": "center", "va": "top"}
        return self._plot.cell.label((float(box.centre[0]), float(box.top)), text, **placed)


def overlap(boxes: Floats, others: Floats, gap: ArrayLike) -> NDArray[np.bool_]:
    """Whether each box comes nearer than `gap` to any of the others. The gap may differ across and up."""
    is_before = boxes[:, None, 2:] + np.asarray(gap) <= others[:, :2]
    is_after = others[:, 2:] + np.asarray(gap) <= boxes[:, None, :2]
    return np.asarray(~np.any(is_before | is_after, axis=2).all(axis=1))


def cheapest_first(costs: Floats) -> Indices:
    """Costs that differ only by rounding keep their order, so that a tie goes the same way on every machine."""
    return np.argsort(costs.round(6), kind="stable")


def unit(direction: ArrayLike) -> Floats:
    vector = np.asarray(direction, float)
    return np.asarray(vector / (np.hypot(*vector) or 1.0))


def spread(wanted: Floats, spacing: float, limits: Range) -> Floats:
    """Positions near the wanted ones and in their order, at least `spacing` apart."""
    order = np.argsort(wanted, kind="stable")
    steps = spacing * np.arange(len(wanted))
    slack = wanted[order] - steps
    middle = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return np.asarray((middle.clip(limits[0], limits[1] - steps[-1]) + steps)[np.argsort(order)])
