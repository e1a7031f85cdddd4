"""What the pictures share: the cloud of rows, the variables' arrows and filled shapes."""

from collections.abc import Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.patches import Polygon
from numpy.typing import ArrayLike

from gdviz.arrays import Floats, Indices
from gdviz.canvas.cell import Cell, Panel, Show, beside
from gdviz.canvas.plot import Plot, segments, trace
from gdviz.canvas.scales import span
from gdviz.panels.pca.subject import Subject

CROWD = 100  # rows
MOST_ARROWS = 14
_ARROWS_IN_A_CROWD = 8
_ROOM_FOR_AN_ASIDE = 1400


def is_cramped(cell: Cell) -> bool:
    """Whether the cell is too squarish for two panels, side by side or stacked."""
    return cell.box.width < _ROOM_FOR_AN_ASIDE and cell.box.height <= 1.1 * cell.box.width


def with_aside(main: Panel, aside: Panel, weight: float = 0.6) -> Panel:
    """The aside helps but is not needed, so a squarish frame goes without."""

    def panel(cell: Cell) -> Show:
        return (main if is_cramped(cell) else beside((1, main), (weight, aside)))(cell)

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
    """A stroke from each row to where it is projected: what is lost."""

    def __init__(self, plot: Plot, subject: Subject, strength: float = 0.7, zorder: float = 2) -> None:
        color = subject.theme.tint(subject.theme.optimum, strength)
        self.line = plot.line((), color, subject.dot / 8, zorder=zorder, solid_capstyle="butt")

    def move(self, starts: Floats, ends: Floats) -> None:
        trace(self.line, () if np.array_equal(starts, ends) else ties(starts, ends))


def longest(tips: Floats) -> Indices:
    """The variables that get an arrow, longest first."""
    order = np.argsort(-np.hypot(*tips.T).round(12), kind="stable")
    return order if len(order) <= MOST_ARROWS else order[:_ARROWS_IN_A_CROWD]


class Arrows:
    """Arrows from the origin."""

    def __init__(self, plot: Plot, color: str, width: float = 4.5) -> None:
        self._plot = plot
        self.line = plot.line((), color, width, zorder=5)

    def move(self, tips: Floats, origin: ArrayLike = (0, 0)) -> None:
        trace(self.line, self._plot.arrow(origin, tips + np.asarray(origin)) if tips.any() else ())
