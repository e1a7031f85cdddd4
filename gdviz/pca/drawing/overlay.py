"""What is laid over a picture once its axes are fixed, and the beats that bring it in."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.timeline import Beat, Moment
from gdviz.pca.drawing.labelling import Labeller

ShowOverlay = Callable[[Moment, float], None]
"""Takes the moment and the opacity of the picture below."""


class Overlay(Protocol):
    @property
    def points(self) -> Floats:
        """(k, 2) points that the window must hold."""

    @property
    def parts(self) -> tuple[str, ...]: ...

    def beats(self) -> list[Beat]: ...

    def draw(self, plot: Plot, labeller: Labeller) -> ShowOverlay:
        """Called before the labeller places its names."""


def followed_by(beats: Sequence[Beat], overlays: Sequence[Overlay], name: str) -> list[Beat]:
    """The beats, and then those of the overlays. If there are any, what was the `end` is called `name`."""
    more = [beat for overlay in overlays for beat in overlay.beats()]
    if not more:
        return list(beats)
    last = more[-1]
    # An overlay finds its motion by the beat's name. So a last beat that takes time keeps it, and an `end` follows.
    ending = [last, Beat("end", 0, rest=0)] if last.seconds else [replace(last, name="end")]
    return [*beats[:-1], replace(beats[-1], name=name, key=True), *more[:-1], *ending]
