"""Finding places for names among marks that they could be taken to name.

A `Namer` is a `Placer` that also places several names together, and makes sure that none seems to name another mark.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.geometry import circle
from gdviz.draw.canvas.placing import Placer, cheapest_first, overlap, unit
from gdviz.draw.canvas.text import Style
from gdviz.draw.style.look import SMALL

if TYPE_CHECKING:
    from matplotlib.artist import Artist

SOLID = 0.15
"""A mark that costs this much to cover is one that a name should never lie on."""
LONE = 4 * SOLID
"""One that costs this much stands alone, so that a leader through it would seem to end there."""
_DIRECTIONS = circle(24)[:-1]
_TOUCHING = 12  # from the middle of a mark to a name
_NEARER = 8  # how much nearer its own mark a name must be than any other
_AS_READ = np.array([0.6, 1])  # a mark in line with a name seems nearer than one above or below it
_APART = 20  # how far from other marks a name must be, if only a leader tells whose it is
_APART_FROM_PEERS = 80  # within this, a name that is nearer a peer than its own mark starts to read as the peer's
_AROUND_PEER = 24  # A leader that passes this near a peer, as through an arrow's head, seems to start there.
_WITHOUT_LEADER = 20
_LINE_REACHES, _MOST_ANCHORS = (18, 40, 70, 120), 12
_UNCOVERING = 0.99  # the most that a place can cost and still cover no row
_FROM_EDGE = 3
_BETWEEN_NAMES = np.array([18, 6])  # across and up
_ALONG_LEADER = np.linspace(0.12, 0.97, 10)[:, None]
_WIDEST, _LEAST_WRAPPED = 320, 150
_ROUNDS, _MOST_PLACES = 10, 90
_GOOD_ENOUGH = 0.3  # The search stops once no name pays this much more than its first choice would cost.
# What a place costs. Lying 160 points from its mark costs 1.
_LESS_CLEAR, _WRAPPED, _CROSSING, _MISLEADING, _BEHIND, _NO_PLACE = 2.0, 0.15, 2.5, 8.0, 16.0, 20.0


class Clarity(IntEnum):
    PLAIN = 0
    """It covers nothing, and is nearer its own mark than any other."""
    LED = 1
    """It covers nothing and stands apart from other marks, and a leader shows whose it is."""
    CROWDED = 2
    """There was no better place."""


@dataclass(frozen=True)
class Wish:
    """A name that wants a place at one of the `reaches` from one of the `anchors`, which are points of the data."""

    text: str
    anchors: Floats
    rivals: Floats
    """The points that it does not name."""
    reaches: Sequence[float]
    style: Style
    toward: Floats | None = None
    """The side to prefer, or else left or right."""
    worst: Clarity = Clarity.CROWDED
    """The least clear place that it accepts. If there is none as clear, the name is left out."""
    most_lines: int = 2
    importance: float = 1
    """Multiplies the costs of its places, so that it wins when names compete for one."""
    peers: ArrayLike = ()
    """The rivals that have names like it, such as the other arrows' tips. Even a led name keeps well away from them."""
    tail: Floats | None = None
    """Where the arrows start, if it names their tips. Behind that point, it would seem to name the opposite way."""


class Spot(NamedTuple):
    text: str
    """With its line breaks."""
    box: Box
    anchor: Floats
    """The point of the frame that it names."""
    clarity: Clarity


class _Places(NamedTuple):
    """Every place that one name could take, judged without regard to the other new names."""

    texts: NDArray[np.str_]
    boxes: Floats  # (n, 4)
    anchors: Floats  # (n, 2)
    leaders: Floats  # (n, points along it, 2)
    clarity: NDArray[np.int_]
    cost: Floats


def gaps(boxes: Floats, points: Floats) -> Floats:
    """The distance from each of (n, 4) boxes to each of (m, 2) points."""
    # Single precision is ample for points of the frame, and twice as quick.
    edges, places = boxes.astype(np.float32), np.ascontiguousarray(points.T, np.float32)
    x, y = (np.maximum(edges[:, [k]] - places[k], places[k] - edges[:, [k + 2]]).clip(0) for k in (0, 1))
    distance: Floats = np.sqrt(x * x + y * y)
    return distance


def _pass_through(leaders: Floats, boxes: Floats, within: float) -> NDArray[np.bool_]:
    """Whether each leader comes this near any of the boxes."""
    near = np.any(gaps(boxes, leaders.reshape(-1, 2)) < within, axis=0)
    return np.asarray(near.reshape(leaders.shape[:2]).any(axis=1))


class Namer(Placer):
    def arrange(self, wishes: Sequence[Wish]) -> list[Spot | None]:
        """Places that suit all the names together. Whichever fares worst in one round chooses first in the next."""
        places = [self._places(wish) for wish in wishes]
        order, best, least = list(range(len(wishes))), {}, np.inf
        for _ in range(_ROUNDS):
            chosen, regrets = _choose_in_turn(places, order)
            if sum(regrets.values()) < least:
                best, least = chosen, sum(regrets.values())
            if max(regrets.values(), default=0) < _GOOD_ENOUGH:
                break
            worst = max(order, key=regrets.__getitem__)
            order = [worst, *(index for index in order if index != worst)]
        spots: list[Spot | None] = [None] * len(wishes)
        for index, at in best.items():
            each = places[index]
            box = Box(*each.boxes[at].tolist())
            spots[index] = Spot(str(each.texts[at]), box, each.anchors[at], Clarity(each.clarity[at]))
        return spots

    def write(self, spot: Spot, style: Style) -> list[Artist]:
        """The name, and a thin leader to its mark unless it is right beside it."""
        plot, label = self._plot, self._put(spot.box, spot.text, {**style, "halo": True})
        end = spot.anchor.clip(spot.box[:2], spot.box[2:])
        length = float(np.hypot(*(end - spot.anchor)))
        if length <= _WITHOUT_LEADER and spot.clarity == Clarity.PLAIN:
            return [label]
        leader = plot.data_at(np.array([spot.anchor, end + (spot.anchor - end) * 4 / max(length, 4)]))
        self.avoid_line(leader, SOLID)
        # Dots keep a leader from passing for an arrow or a residual.
        return [label, plot.line(leader, label.color, 2, zorder=2.5, linestyle=(0, (1.5, 1.5)))]

    def clear_of_marks(self, anchors: Floats, text: str, **style: Unpack[Style]) -> list[Artist]:
        """A name for a line through the anchors. It moves off and takes a leader sooner than cover anything."""
        (spot,) = self.arrange([Wish(text, anchors, np.empty((0, 2)), _LINE_REACHES, style, most_lines=1)])
        return self.write(spot, style) if spot else []

    def beside_line(
        self, anchors: Floats, text: str, gap: float, toward: ArrayLike | None = None, **style: Unpack[Style]
    ) -> list[Artist]:
        """Right beside one of the anchors if there is room, which is quick to find, or else `clear_of_marks`."""
        style["halo"] = True
        if label := self.label(anchors, text, gap, _UNCOVERING, toward, **style):
            return [label]
        in_view = anchors[self._plot.holds(anchors)]
        return self.clear_of_marks(in_view[:: len(in_view) // _MOST_ANCHORS + 1], text, **style) if len(in_view) else []

    def _wrappings(self, wish: Wish) -> list[str]:
        """The name on as few lines as it can be, and on more if it is long."""
        cell, size, bold = self._plot.cell, wish.style.get("size", SMALL), wish.style.get("bold", False)
        width = cell.width(wish.text, size, bold)
        if wish.most_lines == 1 or width < _LEAST_WRAPPED:
            return [wish.text]
        wide, narrow = (cell.fit(wish.text, room, size, wish.most_lines, bold).text for room in (_WIDEST, 0.72 * width))
        if wide.endswith("…") and wish.most_lines == 2:
            wide = wish.text
        is_whole = narrow.split() == wish.text.split()
        return [wide, narrow] if is_whole and narrow != wide and width < 2 * _WIDEST else [wide]

    def _places(self, wish: Wish) -> _Places:
        plot, texts = self._plot, self._wrappings(wish)
        own, others = plot.points(np.reshape(wish.anchors, (-1, 2))), plot.points(wish.rivals)
        # There is a place for each wrapping of the text, each anchor, each distance and each direction.
        choices = np.meshgrid(range(len(texts)), range(len(own)), wish.reaches, range(len(_DIRECTIONS)))
        text, anchor, reach, way = (each.ravel() for each in choices)
        halves = np.array([self._half_size(each, wish.style) for each in texts])[text]
        centres = own[anchor] + _DIRECTIONS[way] * reach[:, None] + halves * (_DIRECTIONS[way] * (2.2, 1.5)).clip(-1, 1)
        boxes = np.hstack([centres - halves, centres + halves])

        is_free, taken = self._are_free(boxes, _FROM_EDGE, _BETWEEN_NAMES), np.reshape(self._boxes, (-1, 4))
        text, anchors, ways, boxes = text[is_free], own[anchor[is_free]], _DIRECTIONS[way[is_free]], boxes[is_free]

        # Judge how plainly each place tells which mark the name belongs to.
        toward_box = anchors.clip(boxes[:, :2], boxes[:, 2:]) - anchors
        leaders = anchors[:, None] + toward_box[:, None] * _ALONG_LEADER
        to_own, to_others = np.hypot(*toward_box.T), gaps(boxes, others).min(axis=1, initial=np.inf)
        touched = gaps(boxes, self._marks[:, :2]) < _TOUCHING
        is_clear = ~touched[:, self._marks[:, 2] >= SOLID].any(axis=1) & ~_pass_through(leaders, taken, 2)
        clarity = np.full(len(boxes), Clarity.CROWDED)
        clarity[is_clear & (to_others > _APART) & (to_own > _WITHOUT_LEADER)] = Clarity.LED
        as_read = gaps(boxes * np.tile(_AS_READ, 2), others * _AS_READ).min(axis=1, initial=np.inf)
        seems_nearest_its_own = as_read > np.hypot(*(toward_box * _AS_READ).T) + _NEARER
        clarity[is_clear & seems_nearest_its_own & (to_others > to_own)] = Clarity.PLAIN

        cost = _LESS_CLEAR * clarity**2 + to_own / 160 + touched @ self._marks[:, 2] + _WRAPPED * text
        cost += np.hypot(*(anchors - own[0]).T) / 800
        peers = plot.points(np.reshape(wish.peers, (-1, 2)))
        to_peers = gaps(boxes, peers).min(axis=1, initial=np.inf)
        cost += _MISLEADING * (to_peers < to_own) * (1 - to_peers / _APART_FROM_PEERS).clip(0)
        if wish.tail is not None:
            tail = plot.points(wish.tail)
            cost += _BEHIND * (((boxes[:, :2] + boxes[:, 2:]) / 2 - tail) @ (own.mean(axis=0) - tail) < 0)
        if wish.toward is None:
            cost += 0.06 * np.abs(ways[:, 1])
        else:
            cost += 0.3 * (1 - ways @ unit(wish.toward * plot.scale))
        # Following leaders is slow, so only the cheapest places are charged for the marks that theirs cross.
        kept = cheapest_first(cost)
        kept = kept[clarity[kept] <= wish.worst][:_MOST_PLACES]
        led = kept[clarity[kept] != Clarity.PLAIN]
        cost[led] += _CROSSING * _pass_through(leaders[led, 2:], np.tile(others, 2), 8)
        apart = np.tile(peers[np.hypot(*(peers - own[0]).T) > _AROUND_PEER], 2)
        cost[led] += _MISLEADING * _pass_through(leaders[led], apart, _AROUND_PEER)
        lone = np.tile(self._marks[self._marks[:, 2] >= LONE, :2], 2)
        cost[kept] += _pass_through(leaders[kept, 2:], lone[gaps(lone, own).min(axis=1) > _TOUCHING], 10)
        columns = (np.array(texts)[text], boxes, anchors, leaders, clarity, cost * wish.importance)
        return _Places(*(column[kept] for column in columns))


def _choose_in_turn(places: Sequence[_Places], order: Sequence[int]) -> tuple[dict[int, int], dict[int, float]]:
    """Each name's choice among its places, and how much more that costs than its first choice."""
    chosen, regrets = {}, {}
    boxes, leaders = np.empty((0, 4)), np.empty((0, 2))
    for index in order:
        each = places[index]
        crossings = _pass_through(each.leaders, boxes, 3) | np.any(gaps(each.boxes, leaders) < 3, axis=1)
        cost = np.where(overlap(each.boxes, boxes, _BETWEEN_NAMES) | crossings, np.inf, each.cost)
        cost += _CROSSING * _pass_through(each.leaders, np.tile(leaders, 2), 6)
        if np.isfinite(cost).any():
            chosen[index] = at = int(cheapest_first(cost)[0])
            regrets[index] = float(cost[at] - each.cost.min())
            boxes, leaders = np.vstack([boxes, each.boxes[at]]), np.vstack([leaders, each.leaders[at]])
        else:
            regrets[index] = _NO_PLACE if len(cost) else 0.0
    return chosen, regrets
