"""The numbers of components at which a rebuilding of the data rests."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.timeline import Moment
from gdviz.film.story import Live
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import NOT_YET


class Stop(NamedTuple):
    """A number of components at which the picture rests, and the name of that moment."""

    name: str
    components: int

    @property
    def motion(self) -> str:
        """The beat that leads to it."""
        return f"to-{self.name}"


def stops_of(display: Display, shares: Mapping[str, float], last: int) -> list[Stop]:
    """No component, the first three one by one, enough for each of these shares of the variance, and the `last`."""
    counts = {"mean": 0, "first": 1, "second": 2, "third": 3}
    counts |= {name: enough_for(display, share) for name, share in shares.items()}
    stops: list[Stop] = []
    for name, count in counts.items():
        if count < last and (not stops or count > stops[-1].components):
            stops.append(Stop(name, count))
    return [*stops, Stop("end", last)]


def enough_for(display: Display, share: float) -> int:
    return int(np.searchsorted(display.pca.cumulative, share)) + 1


def adding(display: Display, before: Stop, stop: Stop) -> str:
    """The caption of the motion from one stop to the next."""
    first, last = display.component(before.components), display.component(stop.components - 1)
    count = stop.components - before.components
    return display.look.say("pca.add_two" if count == 2 else "pca.add", count=count, first=first, last=last)


def through_stops(moment: Moment, start: Floats, stops: Sequence[Stop], versions: Sequence[Floats]) -> Floats:
    """The data at this moment, on their way from `start` through the version that each stop has."""
    now = start
    for stop, version in zip(stops, versions, strict=True):
        now = blend(now, version, moment.eased(stop.motion))
    return now


def once_there(stops: Sequence[Stop], texts: Mapping[int, str]) -> Live:
    """The text of the last stop that the picture has reached, by its number of components."""

    def live(moment: Moment) -> str:
        reached = [texts[stop.components] for stop in stops if moment.progress(stop.motion) == 1]
        return reached[-1] if reached else NOT_YET

    return live
