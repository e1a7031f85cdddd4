"""What the pictures share: the cloud of rows, names beside things, the variables' arrows and filled shapes."""

from collections.abc import Sequence
from typing import Unpack

import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from gdviz.arrays import Floats, Indices
from gdviz.canvas.cell import Cell, Panel, Show, beside
from gdviz.canvas.label import Label, Style
from gdviz.canvas.placing import Placer
from gdviz.canvas.plot import Plot, segments, trace
from gdviz.canvas.scales import span
from gdviz.panels.pca.subject import Subject
from gdviz.style.look import SMALL

CROWD = 100  # rows
MOST_ARROWS = 14
_ARROWS_IN_A_CROWD = 8
_MOST_TIES = 201
_SHORTEST_NAMED = 0.05  # as a share of the longest arrow
# Places for an arrow's name, in points from its tip: onwards, and to the side.
_OFF_THE_TIP = np.array([0, 24, 20 + 36j, 20 - 36j, 60, 50 + 76j, 50 - 76j, 104, 90 + 120j, 90 - 120j])
_POINT_COST = 0.1  # of a label that covers one point
_ROOM_FOR_AN_ASIDE = 1400


def with_aside(main: Panel, aside: Panel, weight: float = 0.6) -> Panel:
    """The aside helps but is not needed, so a squarish frame goes without."""

    def panel(cell: Cell) -> Show:
        is_cramped = cell.box.width < _ROOM_FOR_AN_ASIDE and cell.box.height <= 1.1 * cell.box.width
        return (main if is_cramped else beside((1, main), (weight, aside)))(cell)

    return panel


def plane(cell: Cell, points: Floats, names: Sequence[str], margin: float = 0.08) -> Plot:
    """Axes with equal scales around the points."""
    reach = margin * np.ptp(points, axis=0).max() * 0.7
    (left, bottom), (right, top) = points.min(axis=0) - reach, points.max(axis=0) + reach
    return Plot(cell, (left, right), (bottom, top), names[0], names[1], equal=True)


def chart(cell: Cell, points: Floats, names: Sequence[str]) -> Plot:
    """Axes around the points, each with its own scale."""
    return Plot(cell, span(points[:, 0], 0.08), span(points[:, 1], 0.08), names[0], names[1])


def sheet(cell: Cell) -> Plot:
    """A plot whose data are points of the frame."""
    return Plot(cell, cell.box[0::2], cell.box[1::2], bare=True)


def scaffold(plot: Plot) -> list[Artist]:
    return [*plot.frame, plot.xlabel, plot.ylabel]


def ties(starts: ArrayLike, ends: ArrayLike) -> Floats:
    return segments(np.stack(np.broadcast_arrays(starts, ends), axis=1))


def through_origin(plot: Plot, direction: Floats) -> Floats:
    return np.outer([-1.0, 1.0], direction) * float(np.hypot(*np.abs([plot.xlim, plot.ylim]).max(axis=1)))


def circle(corners: int = 120) -> Floats:
    angles = np.linspace(0, 2 * np.pi, corners + 1)
    return np.column_stack([np.cos(angles), np.sin(angles)])


class Shape(Polygon):
    def __init__(self, plot: Plot, color: str, zorder: float = 2) -> None:
        super().__init__(np.zeros((1, 2)), closed=False, facecolor=color, linewidth=0, snap=False, zorder=zorder)
        self.set_joinstyle("round")
        plot.ax.add_artist(self)

    def move(self, corners: Floats) -> None:
        if not np.array_equal(corners, self.get_xy()):
            self.set_xy(corners)


def bars(places: ArrayLike, lengths: ArrayLike, thickness: float) -> Floats:
    """The outline of upright bars that stand on zero, as one shape."""
    across = np.asarray(places, float)[:, None] + np.array([-0.5, -0.5, 0.5, 0.5]) * thickness
    return np.column_stack([across.ravel(), np.outer(np.asarray(lengths, float), [0, 1, 1, 0]).ravel()])


class Cloud:
    """The rows, in their groups' colours and markers. A `strength` below 1 makes them pale."""

    def __init__(self, plot: Plot, subject: Subject, points: Floats, strength: float = 1, zorder: float = 4) -> None:
        self._groups = subject.groups
        self.artists = [
            plot.dots(
                points[group.members],
                subject.theme.tint(group.color, strength),
                subject.dot,
                group.marker,
                rim=strength == 1 and len(points) <= CROWD,
                zorder=zorder,
            )
            for group in self._groups
        ]

    def move(self, points: Floats) -> None:
        for group, dots in zip(self._groups, self.artists, strict=True):
            dots.move(points[group.members])


class Ties:
    """A stroke from each row to where it is projected: what is lost. In a dense crowd, from every second row."""

    def __init__(self, plot: Plot, subject: Subject, strength: float = 0.7, zorder: float = 2) -> None:
        color = subject.theme.tint(subject.theme.optimum, strength)
        self.line = plot.line((), color, subject.dot / 8, zorder=zorder, solid_capstyle="butt")

    def move(self, starts: Floats, ends: Floats) -> None:
        every = np.s_[:: len(starts) // _MOST_TIES + 1]
        trace(self.line, () if np.array_equal(starts, ends) else ties(starts[every], ends[every]))


class Names(Placer):
    """The labels of one still picture, each with a thin line to what it names. The first to ask gets the best place."""

    def __init__(self, plot: Plot, subject: Subject, points: Floats | None = None) -> None:
        super().__init__(plot)
        self._subject = subject
        self._points = np.empty((0, 2)) if points is None else points
        self.avoid(self._points, _POINT_COST)

    def beside(
        self, anchors: ArrayLike, text: str, toward: ArrayLike | None = None, **style: Unpack[Style]
    ) -> list[Artist]:
        style["halo"] = True
        label = self.label(anchors, text, toward=toward, **style)
        return [label] if label else []

    def _led(self, label: Label | None, point: Floats, color: str, clearance: float) -> list[Artist]:
        if label is None:
            return []
        plot, box = self._plot, label.box.padded(3)
        start = plot.points(point)
        way = np.clip(start, box[:2], box[2:]) - start
        length = float(np.hypot(*way))
        if length < clearance:
            return [label]
        leader = np.array([point, point + way / plot.scale])
        self.avoid_line(leader, 2 * _POINT_COST)
        return [label, plot.line(leader, plot.theme.tint(color, 0.75), 1.8, zorder=2.5)]

    def tip(self, tip: Floats, text: str, color: str) -> list[Artist]:
        """Name an arrow from the origin: at its tip if there is room, or else a little way off."""
        plot = self._plot
        out = complex(*(tip * plot.scale)) or 1 + 0j
        steps = _OFF_THE_TIP * out / abs(out)
        steps = np.column_stack([steps.real, steps.imag])
        # The line to the name should not run through another name.
        ways = plot.points(tip) + steps[:, None] * np.linspace(0.2, 1.3, 8)[:, None]
        is_open = np.ones(len(steps), bool)
        for box in self._boxes:
            is_open[1:] &= ~((ways[1:] > box[:2]) & (ways[1:] < box[2:])).all(axis=2).any(axis=1)
        anchors, text = tip + steps[is_open] / plot.scale, plot.cell.fit(text, 270, SMALL, 2, bold=True).text
        label = self.label(anchors, text, 12, toward=(out.real, out.imag), color=color, bold=True, halo=True)
        return self._led(label, tip, color, 22)

    def groups(self) -> list[Artist]:
        artists = []
        for group in self._subject.groups:
            if group.name:
                points = self._points[group.members]
                distance = np.hypot(*((points - np.median(points, axis=0)) * self._plot.scale).T)
                core = points[np.argsort(distance)[: len(points) * 19 // 20 + 1]]
                edge = core[((core * self._plot.scale) @ circle(12).T).argmax(axis=0)]
                core = np.vstack([core[:: len(core) // 12 + 1], edge])
                label = self.label(core, group.name, 20, color=group.color, bold=True, halo=True)
                if label:
                    nearest = core[np.hypot(*(self._plot.points(core) - label.box.centre).T).argmin()]
                    # Colours repeat among many groups, so then each name points at a member.
                    artists += self._led(label, nearest, group.color, 0 if len(self._subject.groups) > 5 else np.inf)
        return artists

    def rows(self, most: int) -> list[Artist]:
        """Name the most extreme rows, as far as there is room."""
        subject, artists, color = self._subject, [], self._plot.theme.muted
        if subject.study.labels is None:
            return []
        most = most if len(self._points) <= CROWD else most // 2
        for index in np.argsort(-np.hypot(*(self._points / (self._points.std(axis=0) + 1e-300) ** 0.5).T))[:most]:
            point, name = self._points[index], subject.row_name(subject.rows[index])
            # A name that began or ended right next to another point would be read as that point's.
            marks, others = self._marks, np.delete(self._points, index, axis=0)
            for side in (-1, 1):
                self.avoid(others + (side * 18, 0) / self._plot.scale, _POINT_COST)
            gaps = (subject.dot / 2 + gap for gap in (11, 32))
            tries = (self.label(point, name, gap, 0.9 * _POINT_COST, color=color, halo=True) for gap in gaps)
            label, self._marks = next(filter(None, tries), None), marks
            artists += self._led(label, point, color, 0)
        return artists


def longest(tips: Floats) -> Indices:
    """The variables that get an arrow, longest first."""
    order = np.argsort(-np.hypot(*tips.T).round(12), kind="stable")
    return order if len(order) <= MOST_ARROWS else order[:_ARROWS_IN_A_CROWD]


class Arrows:
    """Arrows from the origin."""

    def __init__(self, plot: Plot, color: str, width: float = 4.5) -> None:
        self._plot, self._color = plot, color
        self.line = plot.line((), color, width, zorder=5)

    def move(self, tips: Floats, origin: ArrayLike = (0, 0)) -> None:
        trace(self.line, self._plot.arrow(origin, tips + np.asarray(origin)) if tips.any() else ())

    def named(self, names: Names, tips: Floats, texts: Sequence[str]) -> list[Artist]:
        names.avoid_line(ties((0, 0), tips), 3 * _POINT_COST)
        lengths = np.hypot(*tips.T)
        visible = np.flatnonzero(lengths >= _SHORTEST_NAMED * lengths.max()).tolist()
        return [artist for index in visible for artist in names.tip(tips[index], texts[index], self._color)]
