"""A descent opens on the data alone, and then brings in one thing at a time. These are the names of those things."""

from gdviz.draw.timeline import Moment

LINE = "line"
"""The starting model appears among the data."""
RESIDUALS = "residuals"
"""Its misses grow from the rows."""
POINT = "point"
"""The same model appears as a point on the pictures of the cost."""

OPENING = (LINE, RESIDUALS, POINT)

OPTIMUM = "optimum"
"""The minimum and the best fit, which a script can hide. They come in with the point."""


def brought_in(moment: Moment, beat: str) -> float:
    """How far a thing has appeared, from 0 to 1. In a clip without that beat, it is there from the first frame."""
    return moment.eased(beat) if beat in moment.timeline else 1.0


def optimum_shown(moment: Moment) -> float:
    """The opacity of a minimum's marks."""
    return brought_in(moment, POINT) * moment.visible(OPTIMUM)
