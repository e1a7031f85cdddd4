"""A landscape as rings, with the runs' paths on it, seen through a camera's shots."""

from collections.abc import Sequence

import numpy as np

from gdviz.descent.panels.contour import insets
from gdviz.descent.panels.contour.exits import exits
from gdviz.descent.panels.contour.level_sets import LevelSets, level_sets
from gdviz.descent.panels.contour.notes import Notes
from gdviz.descent.panels.contour.rings import Rings
from gdviz.descent.panels.contour.route import Route
from gdviz.descent.panels.contour.shots import Shot, at_rest, camera_place, has_left
from gdviz.descent.panels.landscape import Landscape, star
from gdviz.descent.panels.opening import POINT, brought_in, optimum_shown
from gdviz.descent.panels.trail import Trail
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell, Show, fade, still
from gdviz.draw.canvas.moving import MovingPlot
from gdviz.draw.timeline import Moment

_ROOMY = 330  # points; a plot with a shorter side has no insets and fewer words
_TINY = 190  # points; words would cover the path
_MAP_SHARE, _ASIDE_SHARES = 0.22, (0.4, 0.34)
_MISLEADING_STRETCH = 30
_PALE = 0.3  # the rings' strength until the opening comes to them


class Picture:
    """`names` are the axes' names, and `symbols` their short forms. Add to `notes` and `shows`, then call `finish`."""

    def __init__(
        self,
        cell: Cell,
        landscape: Landscape,
        shots: Sequence[Shot],
        names: Sequence[str],
        symbols: Sequence[str],
        equal: bool,
    ) -> None:
        self._landscape, self._shots, self._symbols = landscape, shots, symbols
        has_cost = landscape.run.objective is not None
        windows = [shot.window for shot in shots]
        grid = "" if has_cost or len(shots) > 1 else "xy"
        self.plot = plot = MovingPlot(cell, windows, names[0], names[1], grid=grid, equal=equal)
        self._levels = level_sets(landscape) if has_cost else None
        self._shorter_side = min(plot.box.width, plot.box.height)
        self._is_roomy = self._shorter_side >= _ROOMY
        self.shows: list[Show] = []

        iterations = landscape.run.log.iteration
        self._last_rows = [int(iterations.searchsorted(shot.iteration)) for shot in shots[1:]]
        self._steps_shot = next((index for index, shot in enumerate(shots) if shot.is_close), len(shots) - 1)
        plot.go_to(self._steps_shot)
        tracks = landscape.tracks
        self.routes = [Route(plot, track, landscape.flat(track.thetas)) for track in tracks]
        head = 28 if len(tracks) == 1 and self._is_roomy else 23
        stops = 60 // len(tracks)
        if self._steps_shot < len(shots) - 1:  # later dots would be apart in the close-up, and one blot from afar
            stops = self._last_rows[self._steps_shot] + 1
        self._trails = [Trail(plot, each.track, each.points, head, stops, rows=each.rows) for each in self.routes]

        self.notes: list[Notes] = []
        for index, last_row in enumerate([*self._last_rows, None]):
            plot.go_to(index)
            self.notes.append(Notes(plot, landscape, self.routes, last_row))

    def finish(self, are_numbered: bool = True) -> Show:
        """Write on each shot, and return the function that shows the whole picture."""
        plot, landscape, count = self.plot, self._landscape, len(self._shots)
        plot.go_to(count - 1)
        self.shows += self._insets()
        self.shows += [exits(plot, self.notes[-1], landscape, route, self._symbols) for route in self.routes]
        heights = []
        for index, notes in enumerate(self.notes):
            plot.go_to(index)
            self._write(notes, index, are_numbered)
            if self._levels:
                is_opening_shot = index == 0 and count > 1
                heights.append(self._levels.heights(plot, from_start=is_opening_shot or not self._is_roomy))
                if not (landscape.slides or landscape.without_penalty or plot.cell.shared_axes):
                    notes.values(self._levels, heights[-1])
        rings = self._levels and Rings(plot, self._levels, heights)
        minima = landscape.goals
        if function := landscape.run.function:
            minima = np.vstack([minima, landscape.flat(function.minima)])
        stars = star(plot, minima)

        def show(moment: Moment) -> None:
            place, entered = camera_place(moment, count), brought_in(moment, POINT)
            plot.go_to(place)
            if rings:
                rings.show(place, landscape.held(moment), min(_PALE + 2 * entered, 1))
            fade(optimum_shown(moment), stars)
            for route, trail in zip(self.routes, self._trails, strict=True):
                trail.show(moment, route.head(moment, landscape.flat(route.track.theta(moment))))
            for index, notes in enumerate(self.notes):
                notes.show(moment, at_rest(moment, index, count))
            for each in self.shows:
                each(moment)

        return show

    def boxes(self, moment: Moment) -> list[Box]:
        """What the labels and insets take at this moment, which moving labels must keep clear of."""
        place = camera_place(moment, len(self._shots))
        return [box for notes in self.notes[int(place) : int(np.ceil(place)) + 1] for box in notes.boxes]

    def _write(self, notes: Notes, index: int, are_numbered: bool) -> None:
        routes, is_last = self.routes, index == len(self.notes) - 1
        is_alone = len(routes) == 1
        # Without these two notes the picture would mislead, so they get their room first.
        if self._is_roomy and index >= self._steps_shot and any(route.is_bowed for route in routes):
            notes.in_corner(self.plot.look.say("landscape.bowed"))
        if self._levels and not self.plot.cell.shared_axes:
            notes.stretch(self._symbols)
        # After a close-up, the first steps have been counted already, and from afar they are one stroke.
        if index <= self._steps_shot:
            first_new = self._last_rows[index - 1] + 1 if index else 1
            for route in routes:
                notes.steps(route, first_new if are_numbered and is_alone and self._is_roomy else np.inf)
        if is_alone and is_last:
            notes.way_to_go(routes[0])
        if not is_alone:
            for route in routes:
                notes.name(route)
        if self._is_roomy or (self._shorter_side >= _TINY and not self.plot.cell.shared_axes):
            notes.minima()
            notes.start(routes[0], is_opening=index == 0 and not routes[0].track.label)

    def _insets(self) -> list[Show]:
        if self._levels is None or self._landscape.slides or not self._is_roomy:
            return []
        return [self._aside(self._levels), self._map(self._levels)]  # The first has the first choice of a corner.

    def _aside(self, levels: LevelSets) -> Show:
        """What the last shot's window hides: the first steps after a close-up, or else the shape of a thin valley."""
        plot, landscape, count = self.plot, self._landscape, len(self._shots)
        has_close_up = count == 3
        if not has_close_up and max(plot.scale) / min(plot.scale) <= _MISLEADING_STRETCH:
            return still
        corners = (insets.free_corner(plot, share, self.notes[-1:]) for share in _ASIDE_SHARES)
        if (box := next(filter(None, corners), None)) is None:
            return still
        if has_close_up:
            show = insets.first_steps(plot, box, plot.windows[1], landscape, levels, self.routes[0], self._last_rows[1])
        else:
            show = insets.true_shape(plot, box, landscape, levels)
        return lambda moment: show(moment, at_rest(moment, count - 1, count))

    def _map(self, levels: LevelSets) -> Show:
        """It is there in the shots that move in on the opening one, or in all but the last if that has no room."""
        plot, count = self.plot, len(self._shots)
        sizes = np.diff(plot.windows).reshape(count, 2)
        closer = [index for index in range(1, count) if (sizes[index] < sizes[0] / 2).any()]
        for mapped in (closer, closer[:-1]):
            if mapped and (box := insets.free_corner(plot, _MAP_SHARE, [self.notes[index] for index in mapped])):
                break
        else:
            return still
        show = insets.overview(plot, box, plot.windows[0], self._landscape, levels)
        return lambda moment: show(moment, has_left(moment, 0, count) - has_left(moment, mapped[-1], count))
