"""A panel's share of the frame, and the ways to divide it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Unpack

from gdviz.draw.canvas.box import Box, Point
from gdviz.draw.canvas.text import Style
from gdviz.draw.style.look import LABEL, SMALL, Look
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from gdviz.draw.canvas.handles import Offer
    from gdviz.draw.canvas.label import Label
    from gdviz.draw.canvas.typeset import Fitted

Show = Callable[[Moment], None]
"""Sets artists from the moment alone. It may not rely on what was shown before."""
Panel = Callable[["Cell"], Show]
"""Makes its artists once, inside the cell."""

GAP_ACROSS, GAP_DOWN = 56, 26
_WIDE = 1400


@dataclass(frozen=True)
class Cell:
    figure: Figure
    look: Look
    box: Box
    panels: list[tuple[str, Box]] = field(default_factory=list, compare=False)
    """Where the frame's named panels are. All its cells share this list."""
    handles: list[Offer] = field(default_factory=list, compare=False)
    """What the frame's panels offer to be dragged. All its cells share this list too."""
    shared_axes: str = ""
    """Those of "x" and "y" whose names and ticks a neighbour in a grid shows, so that a plot here leaves them out."""
    name_width: float | None = None
    """The width at which the name of an x axis wraps, if not the cell's. Plots side by side must wrap alike."""

    @property
    def is_wide(self) -> bool:
        """Whether it spans most of a landscape frame."""
        return self.box.width >= _WIDE

    @property
    def is_tall(self) -> bool:
        return self.box.height > 1.1 * self.box.width

    def within(self, box: Box) -> Cell:
        return replace(self, box=box)

    def side_by_side(self, weights: list[float]) -> list[Cell]:
        """Its parts from left to right, or in a tall cell from the top down."""
        boxes = self.box.rows(weights, GAP_DOWN) if self.is_tall else self.box.columns(weights, GAP_ACROSS)
        return [self.within(box) for box in boxes]

    def named(self, name: str) -> Cell:
        """Note that `highlight` can point at this cell. The stage dims the others, so its panel does nothing."""
        self.panels.append((name, self.box))
        return self

    def axes(self) -> Axes:
        """A bare Axes that fills the cell."""
        from gdviz.draw.canvas.axes import BareAxes

        across, up = self.figure.get_size_inches() * 72
        box = self.box
        place = (box.left / across, box.bottom / up, box.width / across, box.height / up)
        return self.figure.add_axes(BareAxes(self.figure, place))

    def width(self, text: str, size: float = LABEL, bold: bool = False) -> float:
        return self.look.width(text, size, bold)

    def widest(self, texts: Iterable[str], size: float = SMALL, bold: bool = False) -> float:
        return max((self.width(text, size, bold) for text in texts), default=0)

    def fit(self, text: str, room: float, size: float = LABEL, lines: int = 1, bold: bool = False) -> Fitted:
        """The text wrapped, shrunk and, as a last resort, cut to fit."""
        from gdviz.draw.canvas import typeset

        return typeset.fit(text, room, size, min(size, SMALL), lines, self.look.font, bold)

    def label(self, at: Point, text: str, room: float | None = None, lines: int = 1, **style: Unpack[Style]) -> Label:
        """Text at a point of the frame, fitted into `room` points if that is given."""
        from gdviz.draw.canvas.label import Label

        if room is not None:
            text, style["size"] = self.fit(text, room, style.get("size", LABEL), lines, style.get("bold", False))
        label = Label(self.look, at, text, **style)
        self.figure.add_artist(label)
        return label


def fade(opacity: float, *artists: Artist | None) -> None:
    """Bring artists in or out. At full opacity they keep their own colours' transparency.

    None stands for a label that found no place.
    """
    alpha = None if opacity >= 1 else max(float(opacity), 0.0)
    for artist in artists:
        if artist is not None and artist.get_alpha() != alpha:
            artist.set_alpha(alpha)
            artist.set_visible(bool(opacity > 0))


def together(shows: Iterable[Show]) -> Show:
    every = list(shows)

    def show(moment: Moment) -> None:
        for each in every:
            each(moment)

    return show


def named(name: str, panel: Panel) -> Panel:
    """A panel that `highlight` can point at."""
    return lambda cell: panel(cell.named(name))


def stacked(*parts: tuple[float, Panel]) -> Panel:
    """Panels one above another, each with its weight."""
    return _divided(parts, lambda cell, weights: cell.box.rows(weights, GAP_DOWN))


def beside(*parts: tuple[float, Panel]) -> Panel:
    """Panels side by side, each with its weight. In a tall cell they are stacked."""
    return _divided(parts, lambda cell, weights: [part.box for part in cell.side_by_side(weights)])


def _divided(parts: tuple[tuple[float, Panel], ...], divide: Callable[[Cell, list[float]], list[Box]]) -> Panel:
    def panel(cell: Cell) -> Show:
        boxes = divide(cell, [weight for weight, _ in parts])
        return together(part(cell.within(box)) for (_, part), box in zip(parts, boxes, strict=True))

    return panel


def still(moment: Moment) -> None:
    """The `Show` of a panel in which nothing moves."""
