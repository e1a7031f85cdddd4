"""A penalty on the contour: the plain cost's rings grow until they touch a circle (ridge) or a diamond (lasso)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.contour.level_sets import level_sets
from gdviz.descent.panels.landscape import Landscape
from gdviz.descent.panels.opening import optimum_shown
from gdviz.draw.canvas.cell import Show, fade
from gdviz.draw.canvas.geometry import circle

if TYPE_CHECKING:
    from gdviz.descent.panels.contour.picture import Picture

_FURTHEST = 1e3  # times the minimum's distance from zero; along an intercept, which is free, the outline has no end


def outline(landscape: Landscape) -> Floats:
    """The points whose penalty equals that of the minimum, found along rays from zero."""
    model, goal, held = landscape.tracks[0].model, landscape.goals[0], landscape.held()

    def penalty(points: Floats) -> Floats:
        return model.objective.penalty_cost(held + points @ landscape.directions)

    rays = circle(240) * _FURTHEST * np.hypot(*goal)
    near, far = np.zeros((len(rays), 1)), np.ones((len(rays), 1))
    for _ in range(40):
        middle = (near + far) / 2
        is_inside = penalty(rays * middle)[:, None] <= penalty(goal)
        near, far = np.where(is_inside, middle, near), np.where(is_inside, far, middle)
    return np.asarray(rays * near)


def landmarks(landscape: Landscape) -> Floats:
    """What the window must hold besides the path: the outline where it is closed, and the centre of the rings."""
    points, reach = outline(landscape), 2 * np.hypot(*landscape.goals[0])
    distances = np.hypot(*points.T)
    closed = points if distances.max() <= reach else points[distances <= 1.001 * distances.min()]
    return np.vstack([closed, level_sets(landscape).centres])


def touching(picture: Picture, landscape: Landscape) -> Show:
    """The outline, the ring that touches it, and the best fit that there would be without a penalty."""
    plot, notes, model = picture.plot, picture.notes[-1], landscape.tracks[0].model
    assert model.objective.penalty is not None
    look, theme, points, held = plot.look, plot.theme, outline(landscape), landscape.held()
    levels = level_sets(landscape)
    region = plot.shape(theme.optimum, zorder=1, opacity=0.2)
    region.move(points)
    height = landscape.costs(landscape.goals[:1], held) - levels.floor
    (ring,) = levels.paths(plot, height.clip(0), held)
    marks = [
        region,
        plot.line(points, theme.optimum, 3.5, zorder=1.2),
        plot.line(ring.vertices, theme.data, 3.5, zorder=1.1),
        plot.line(plot.cross(0, 0), theme.muted, 1.4, zorder=0.9),
        plot.dots(levels.centres, theme.data, 18, "X", zorder=3),
    ]

    inside = points[plot.holds(points)]
    notes.placer.avoid_line(inside)
    notes.placer.avoid(levels.centres, 5)
    for centre in levels.centres:
        notes.add(notes.placer.label(centre, look.say("landscape.no-penalty"), 16, halo=True), optimum_shown)
    distances = np.hypot(*((inside - landscape.goals[0]) * plot.scale).T)
    anchors = inside[np.argsort(-distances.round(3), kind="stable")][::12]
    if len(anchors):
        name = notes.placer.label(anchors, model.objective.penalty.name, 9, color=theme.optimum, halo=True)
        notes.add(name, optimum_shown)
    return lambda moment: fade(optimum_shown(moment), *marks)
