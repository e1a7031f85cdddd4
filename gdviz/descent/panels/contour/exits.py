"""Where a run is while it is out of view: an arrowhead on that side of the plot, and the value that it has gone to."""

from collections.abc import Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.contour.notes import Notes
from gdviz.descent.panels.contour.route import Route
from gdviz.descent.panels.landscape import Landscape
from gdviz.draw.canvas.cell import Show, fade, still
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.timeline import Moment

Side = tuple[int, bool]
"""An axis, and whether it is the upper end of it."""

_MARKERS: dict[Side, str] = {(0, False): "<", (0, True): ">", (1, False): "v", (1, True): "^"}
_INSET = 17
_ALONG_EDGE = (0, -60, 60, -120, 120, -200, 200)  # how far a value may move to be clear of the path
_SPARE_DIGITS = "00"  # room for a value that is longer than the last


def _towards(plot: Plot, point: Floats) -> tuple[Side, Floats]:
    """The side on which a point lies as seen from the middle of the plot, and a place just inside that edge."""
    low, high = plot.corners
    centre, half = (low + high) / 2, (high - low) / 2
    offset = (point - centre) / half
    axis = int(abs(offset).argmax())
    edge = centre + half * offset / abs(offset[axis])
    return (axis, bool(offset[axis] > 0)), edge.clip(low + _INSET / plot.scale, high - _INSET / plot.scale)


def exits(plot: Plot, notes: Notes, landscape: Landscape, route: Route, symbols: Sequence[str]) -> Show:
    """It is made on the last shot's window, since the camera keeps the run in view until then."""
    track = route.track
    outside = np.flatnonzero(~plot.holds(route.iterates)).tolist()
    if not outside:
        return still

    def text(point: Floats, axis: int) -> str:
        return f"{symbols[axis]} = {plot.look.numbers.short(point[axis], 2)}"

    last_by_side = {}
    if len(landscape.tracks) == 1:  # Several runs' values would crowd the edges.
        last_by_side = {_towards(plot, point)[0]: point for point in route.iterates[outside]}
    arrows = {side: plot.dots((), track.color, 26, marker, zorder=6) for side, marker in _MARKERS.items()}
    labels = {}
    for side, point in last_by_side.items():
        wide = text(point, side[0]) + _SPARE_DIGITS
        along_edge = np.outer(_ALONG_EDGE, np.eye(2)[1 - side[0]]) / plot.scale
        if label := notes.placer.label(
            _towards(plot, point)[1] + along_edge, wide, 18, color=track.color, bold=True, halo=True
        ):
            notes.boxes.append(label.box)
            labels[side] = label

    def show(moment: Moment) -> None:
        head = route.head(moment, landscape.flat(track.theta(moment)))
        iterate = landscape.flat(track.run.log.theta[track.row(moment)])
        side, place = (None, ()) if plot.holds(head) else _towards(plot, head)
        is_iterate_there = not plot.holds(iterate) and _towards(plot, iterate)[0] == side
        for each, arrow in arrows.items():
            arrow.move(place if each == side else ())
        for each, label in labels.items():
            label.change(text(iterate, each[0]) if each == side and is_iterate_there else "")
        fade(track.opacity(moment), *arrows.values(), *labels.values())

    return show
