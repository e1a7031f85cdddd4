"""Small pictures in the contour's corners: a map that keeps the viewer's place, and what the last shot hides."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np

from gdviz.descent.panels.contour.level_sets import LevelSets
from gdviz.descent.panels.contour.notes import Notes
from gdviz.descent.panels.contour.rings import Rings
from gdviz.descent.panels.contour.route import Route
from gdviz.descent.panels.landscape import Landscape, ranges, star
from gdviz.descent.panels.opening import OPTIMUM
from gdviz.draw.canvas.box import Box, Window
from gdviz.draw.canvas.cell import fade
from gdviz.draw.canvas.geometry import border
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.timeline import Moment

ShowFaded = Callable[[Moment, float], None]
"""Shows an inset at a moment, with an opacity."""

_MARGIN, _CLEARANCE = 10, 24
_SMALLEST_FRAME = 7  # points; the camera's frame on the map stays visible however far it moves in


def free_corner(plot: Plot, share: float, shots: Sequence[Notes]) -> Box | None:
    """A box of that share of the plot, which covers no path in any of these shots. It is reserved in them."""
    room = plot.box.padded(-_MARGIN)
    side = share * np.sqrt(room.width * room.height)
    marks = np.vstack([notes.marks for notes in shots])
    taken = [box for notes in shots for box in notes.boxes]
    lefts, bottoms = (room.left, room.right - side), (room.top - side, room.bottom)
    for box in (Box(left, bottom, left + side, bottom + side) for bottom in bottoms for left in lefts):
        wider = box.padded(_CLEARANCE)
        covers = ((wider[:2] < marks) & (marks < wider[2:])).all(axis=1).any()
        if room.holds(box.padded(-0.01)) and not covers and not any(map(box.overlaps, taken)):
            for notes in shots:
                notes.reserve(box)
            return box
    return None


def _inset(plot: Plot, box: Box, window: Window, landscape: Landscape, levels: LevelSets) -> Plot:
    inset = Plot(plot.cell.within(box), *window, bare=True)
    rings = Rings(inset, levels, [levels.heights(inset, from_start=True)], width=1.1)
    rings.show(0, landscape.held())
    edge = inset.line(border(*window), plot.theme.muted, 2, zorder=8, clip_on=False)
    inset.frame += [*rings.artists, edge]
    return inset


def overview(plot: Plot, box: Box, window: Window, landscape: Landscape, levels: LevelSets) -> ShowFaded:
    """The opening shot, with a frame around what the plot shows now."""
    inset = _inset(plot, box, window, landscape, levels)
    goal, frame = star(inset, landscape.goals, 17), inset.line((), plot.theme.text, 2.6, zorder=7.5)

    def show(moment: Moment, opacity: float) -> None:
        low, high = plot.corners
        half = np.maximum(high - low, _SMALLEST_FRAME / inset.scale) / 2
        trace(frame, (low + high) / 2 + half * border((-1, 1), (-1, 1)))
        fade(opacity, *inset.frame, frame)
        fade(opacity * moment.visible(OPTIMUM), goal)

    return show


def first_steps(
    plot: Plot, box: Box, window: Window, landscape: Landscape, levels: LevelSets, route: Route, last_row: int
) -> ShowFaded:
    """The close-up again, so that the last frame still shows how the run began."""
    inset = _inset(plot, box, window, landscape, levels)
    color = route.track.color
    inset.frame += [
        inset.line(route.points[route.rows <= last_row], color, 3, zorder=4),
        inset.dots(route.iterates[: last_row + 1], color, 9, rim=False, zorder=5),
    ]
    notes = Notes(inset, landscape, [route], last_row)
    notes.in_corner(plot.look.say("landscape.first-steps", count=route.track.run.log.iteration[last_row]))

    def show(moment: Moment, opacity: float) -> None:
        fade(opacity, *inset.frame)
        notes.show(moment, opacity)

    return show


def true_shape(plot: Plot, box: Box, landscape: Landscape, levels: LevelSets) -> ShowFaded:
    """What the plot shows now, with equal scales. It makes plain how thin a valley with fat rings really is."""
    low, high = plot.corners
    centre, half = (low + high) / 2, (high - low).max() / 2
    xlim, ylim = ranges(centre - half, centre + half)
    inset = _inset(plot, box, (xlim, ylim), landscape, levels)
    notes = Notes(inset, landscape, [])
    notes.in_corner(plot.look.say("landscape.true-shape"))
    goal = star(inset, landscape.goals, 22)

    def show(moment: Moment, opacity: float) -> None:
        fade(opacity, *inset.frame)
        fade(opacity * moment.visible(OPTIMUM), goal)
        notes.show(moment, opacity)

    return show
