"""What a scene hands over to be staged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gdviz.canvas.cell import Panel
from gdviz.render.timeline import Moment, Timeline

Live = Callable[[Moment], str]
"""Markup that follows the moment. Keep changing numbers outside formulas, which are slow to typeset."""


@dataclass(frozen=True)
class Readout:
    label: str
    value: Live
    color: str | None = None


@dataclass(frozen=True)
class Story:
    title: str
    panel: Panel
    timeline: Timeline
    subtitle: str | Live = ""
    readouts: Sequence[Readout] = ()
    footnote: str = ""
    """Small print about the data, such as that only a sample is drawn."""
    hold: float = 3.0
    has_header: bool = True
    """A card sets its own title."""
