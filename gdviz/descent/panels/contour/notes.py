"""What is written on one shot of the contour: the start, the minimum, the steps' numbers and the rings' values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.contour.level_sets import LevelSets
from gdviz.descent.panels.contour.route import Route
from gdviz.descent.panels.landscape import Landscape
from gdviz.descent.panels.opening import OPTIMUM, POINT, brought_in, optimum_shown
from gdviz.descent.panels.runs import Track, is_solved
from gdviz.descent.panels.symbols import minimum_name
from gdviz.descent.panels.trail import UNDER_THE_LINE
from gdviz.draw.canvas.box import Box, Point
from gdviz.draw.canvas.cell import fade
from gdviz.draw.canvas.geometry import evenly, rectangle, travelled
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.placing import unit
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.canvas.text import LEADING
from gdviz.draw.style.look import SMALL
from gdviz.draw.style.numbers import magnitude
from gdviz.draw.style.themes import mix
from gdviz.draw.timeline import Moment

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.path import Path

    from gdviz.draw.canvas.label import Label

Opacity = Callable[[Moment], float]

_NUMBERED_STEPS, _ARROWED_STEPS = 5, 12
_SHORTEST_ARROWED, _BETWEEN_NUMBERS = 30, 14  # points
_ARROWHEAD, _ARROWHEAD_BACK = 22, 6
_GRAZING = 2.5  # the most that a place may cost if its label can be left out; a line through it costs more
_STRAIGHT = 0.2  # radians, about, by which a path may turn and still look straight
_NOTICEABLE_STRETCH = 1.5
_POINTS_PER_VALUE, _CLOSEST_VALUED_RINGS = 190, 15
_COMPASS = "→↗↑↖←↙↓↘"


class Notes:
    """Made while the plot is on the shot's window. What is added first gets the best place."""

    def __init__(self, plot: Plot, landscape: Landscape, routes: Sequence[Route], last_row: int | None = None) -> None:
        """A shot that the camera leaves before the end shows the routes only up to `last_row`."""
        self._plot, self._landscape, self._look = plot, landscape, plot.look
        self._last_row = np.inf if last_row is None else last_row
        self._items: list[tuple[Artist, Opacity]] = []
        self._texts: list[tuple[Label, Callable[[Moment], str]]] = []
        self._is_shown = True
        self.boxes: list[Box] = []
        self.placer = Namer(plot)
        lines = [route.points[route.rows <= self._last_row].clip(*_well_beyond(plot)) for route in routes]
        for line in lines:
            self.placer.avoid_line(line)
            self.placer.avoid(line[[0, -1]], 5)
        self.placer.avoid(landscape.goals, 5)
        self.marks = np.vstack([plot.points(landscape.goals), *(evenly(plot.points(line), 150) for line in lines)])
        """Points of the frame that the paths and the minima take."""

    def show(self, moment: Moment, opacity: float) -> None:
        if opacity or self._is_shown:
            self._is_shown = opacity > 0
            for artist, own in self._items:
                fade(opacity * own(moment), artist)
        for label, text in self._texts:
            label.change(text(moment))

    def reserve(self, box: Box) -> None:
        self.placer.reserve(box)
        self.boxes.append(box)

    def add(self, label: Label | None, opacity: Opacity = lambda moment: brought_in(moment, POINT)) -> None:
        if label:
            self._items.append((label, opacity))
            self.boxes.append(label.box)

    def stretch(self, symbols: Sequence[str]) -> None:
        """Rings look rounder than they are on a stretched axis, so the plot says which axis it is."""
        ratio = float(self._plot.scale[1] / self._plot.scale[0])
        times = max(ratio, 1 / ratio)
        if times >= _NOTICEABLE_STRETCH:
            rounded = self._look.numbers.short(round(times, 1 - magnitude(times)), 2)
            self.in_corner(self._look.say("landscape.stretched", name=symbols[ratio > 1], times=rounded))

    def in_corner(self, text: str) -> None:
        theme = self._plot.theme
        text = self._plot.cell.fit(text, self._plot.box.width - 40, SMALL, 2).text
        middles = [(sum(self._plot.xlim) / 2, y) for y in self._plot.ylim]  # for when the corners are taken
        if label := self.placer.label(self._corners() + middles, text, 22, color=mix(theme.muted, theme.text, 0.4)):
            self._add_on_chip(label)

    def _add_on_chip(self, label: Label) -> None:
        """A pale ground under the text keeps the rings from striking it through."""
        plot, box = self._plot, label.box.inset(left=-5, right=-5)
        chip = plot.shape(plot.theme.tint(plot.theme.data, 0.06), zorder=1.4)
        chip.move(plot.data_at(rectangle(box.xlim, box.ylim)))
        self._items.append((chip, lambda moment: brought_in(moment, POINT)))
        self.add(label)

    def key(self, entries: Sequence[tuple[str, str]], opacity: Opacity) -> None:
        """Lines of text in a corner, each in its own colour."""
        block = self.placer.label(self._corners(), "\n".join(text for text, _ in entries), 14, bold=True)
        if block is None:
            return
        box = block.box
        block.remove()
        for line, (text, color) in enumerate(entries):
            at = (box.left, box.top - line * LEADING * SMALL)
            self.add(self._plot.cell.label(at, text, size=SMALL, color=color, bold=True, va="top", halo=True), opacity)

    def _corners(self) -> list[Point]:
        return [(x, y) for y in self._plot.ylim for x in self._plot.xlim[::-1]]

    def minima(self) -> None:
        """Each run's own minimum. One that is out of view gets a pointer from the edge."""
        plot, landscape, named = self._plot, self._landscape, []
        tracks = [each for each in landscape.tracks if each.run.diagnosis.minimum is not None]
        for track, goal in zip(tracks, landscape.goals, strict=True):
            if track.run.diagnosis.is_local in named:
                continue
            named.append(track.run.diagnosis.is_local)
            text, anchors, gap = minimum_name(track.run, self._look), goal[None], 22
            if not plot.holds(goal):
                edge = goal.clip(*plot.corners)
                way = ((goal - edge) * plot.scale) @ (1, 1j)
                pointer = _COMPASS[round(float(np.angle(way)) * 4 / np.pi) % 8]
                text = f"{pointer} {text}" if way.real < 0 else f"{text} {pointer}"
                anchors, gap = edge + np.outer((0, -50, 50), np.flip(goal != edge) / plot.scale), 10
            marks = self.placer.beside_line(anchors, text, gap, (1, 1), color=plot.theme.optimum, bold=True)
            self._items += [(leader, optimum_shown) for leader in marks[1:]]
            self.add(cast("Label", marks[0]) if marks else None, optimum_shown)

    def start(self, route: Route, is_opening: bool) -> None:
        """While the opening brings the point in, its name ties it to the line in the fit panel."""
        run, look = route.track.run, self._look
        is_line = run.model is not None and not run.model.classes and len(run.model.x_names) == run.model.degree == 1
        second = route.iterates[min(1, len(route.iterates) - 1)]
        away = ((route.iterates[0] - second) * self._plot.scale).clip(-1e9, 1e9)
        usual = look.say("descent.start")
        first = look.say("landscape.this-line") if is_line and is_opening else usual
        iteration = run.log.iteration[0]

        def text(moment: Moment) -> str:
            return first if POINT in moment.timeline and moment.step == iteration else usual

        # A later shot may have the start deep in a tangle of steps, and the first has named it already.
        longest, tolerance = max(first, usual, key=len), np.inf if is_opening else _GRAZING
        if label := self.placer.label(route.iterates[0], longest, 20, tolerance, toward=away, halo=True):
            self.add(label)
            self._texts.append((label, text))

    def steps(self, route: Route, numbered_from: float) -> None:
        """An arrowhead on each of the first steps that is long enough, and from that row on, a number."""
        plot, track = self._plot, route.track
        iterates = plot.points(route.iterates[: _ARROWED_STEPS + 2]).clip(-1e7, 1e7)
        most = _ARROWED_STEPS if track.is_runaway else _NUMBERED_STEPS
        for row in range(1, int(min(len(iterates) - 1, _ARROWED_STEPS, self._last_row)) + 1):
            length = np.hypot(*(iterates[row] - iterates[row - 1]))
            if length < _SHORTEST_ARROWED or not plot.holds(route.iterates[row]):
                continue
            self._items.append((self._arrowhead(route, row, length), _once_at(track, row)))
            if numbered_from <= row <= most and not is_solved(track.run):
                self._iteration(route, row, 17, _free_side(iterates, row))

    def _arrowhead(self, route: Route, row: int, length: float) -> Artist:
        plot, size = self._plot, min(_ARROWHEAD, 0.4 * length)
        back, tip = plot.points(route.at(row - np.array([_ARROWHEAD_BACK + size, _ARROWHEAD_BACK]) / length))
        barb = 0.42 * (tip - back)[::-1] * (1, -1)
        shape = plot.shape(route.track.color, zorder=UNDER_THE_LINE)
        shape.move(plot.data_at(np.array([back + barb, tip + (tip - back) / 6, back - barb])))
        return shape

    def _iteration(self, route: Route, row: int, gap: float, toward: Floats) -> None:
        track = route.track
        text = self._look.numbers.count(track.run.log.iteration[row])
        point = route.at(np.array([float(row)]))
        label = self.placer.label(point, text, gap, _GRAZING, toward=toward, color=track.color, bold=True, halo=True)
        self.add(label, _once_at(track, row))
        if label:  # A 2 and a 5 side by side must not read as 25.
            self.placer.reserve(label.box.inset(left=-_BETWEEN_NUMBERS, right=-_BETWEEN_NUMBERS))

    def way_to_go(self, route: Route) -> None:
        """For a run that ends short of its minimum: its last iteration, and a dotted line over the gap."""
        plot, track, goals = self._plot, route.track, self._landscape.goals
        if track.is_runaway or not len(goals) or np.hypot(*((goals[0] - route.iterates[-1]) * plot.scale)) < 60:
            return
        gap, arrived = np.array([route.iterates[-1], goals[0]]), _once_at(track, track.last)
        line = plot.line(gap, track.color, 4, linestyle=(0, (0.01, 2.6)), dash_capstyle="round", zorder=3)
        self._items.append((line, lambda moment: arrived(moment) * moment.visible(OPTIMUM)))
        self.placer.avoid_line(gap)
        if track.last > _ARROWED_STEPS:
            self._iteration(route, track.last, 20, np.array([0, 1]))

    def name(self, route: Route) -> None:
        """A run's name appears beside its path once the run has got that far."""
        plot, track = self._plot, route.track
        seen = np.flatnonzero(plot.holds(route.points))
        if not len(seen):
            return
        along = travelled(plot.points(route.points[seen]))
        shares = [0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2]
        if track.run.diagnosis.verdict != "converged":
            shares.insert(0, 1.0)
        rows = np.interp(along[-1] * np.array(shares), along, route.rows[seen])
        anchors = route.at(rows)
        if label := self.placer.label(anchors, track.tag or track.label, 18, color=track.color, bold=True, halo=True):
            nearest = np.hypot(*(plot.points(anchors) - label.box.centre).T).argmin()
            self.add(label, _once_at(track, rows[nearest]))

    def values(self, levels: LevelSets, heights: Floats) -> None:
        """The costs of a few rings, each written on its ring where nothing else is."""
        plot, costs = self._plot, levels.floor + heights
        if len(heights) < 2:
            return
        paths, gaps = levels.paths(plot, heights, self._landscape.held()), abs(np.gradient(costs))
        rings = [_points_on(plot, path) for path in paths]
        count = int(min(plot.box.width, plot.box.height) // _POINTS_PER_VALUE)
        color, written = mix(plot.theme.data, plot.theme.text, 0.55), 0
        for index in [*range(1, len(heights), 2), *range(0, len(heights), 2)]:
            digits = max(magnitude(costs[index]) - magnitude(gaps[index]) + 1, 3)
            if written == count or digits > 5:
                return
            text = self._look.numbers.short(round(costs[index], digits - 1 - magnitude(costs[index])), digits)
            if not written:
                text = f"{self._look.math('f' if self._landscape.run.function else 'J')} = {text}"
            neighbours = np.vstack([rings[other] for other in (index - 1, index + 1) if 0 <= other < len(rings)])
            if at := self._place_on(rings[index], neighbours, text):
                label = plot.cell.label(at, text, size=SMALL, color=color, ha="center", va="center")
                self.placer.reserve(label.box)
                self._add_on_chip(label)
                written += 1

    def _place_on(self, ring: Floats, neighbours: Floats, text: str) -> Point | None:
        """Clear of the paths and the labels, and far enough from the next rings for it to be plain which is meant."""
        box, half = self._plot.box, np.array([self._plot.cell.width(text, SMALL) / 2 + 12, 24])
        points = ring[((ring - half > box[:2]) & (ring + half < box[2:])).all(axis=1)][::2]
        taken = np.array([*self.boxes, *np.hstack([self.marks, self.marks])])
        clearances = np.maximum(taken[:, :2] - (points + half)[:, None], (points - half)[:, None] - taken[:, 2:])
        room = clearances.max(axis=2).min(axis=1)
        across, up = (points[:, axis, None] - neighbours[:, axis] for axis in (0, 1))
        spacing = np.sqrt((across**2 + up**2).min(axis=1, initial=np.inf))
        merit = room.clip(max=60) + 2 * spacing.clip(max=50) - 0.05 * np.hypot(*(points - box.centre).T)
        is_fit = (room > 10) & (spacing > _CLOSEST_VALUED_RINGS)
        if not is_fit.any():
            return None
        x, y = points[is_fit][merit[is_fit].round(6).argmax()].tolist()
        return x, y


def _free_side(iterates: Floats, row: int) -> Floats:
    """Outside the turn, which neither the step in nor the step out takes. On a straight path the sides take turns."""
    back, ahead = (unit(iterates[other] - iterates[row]) for other in (row - 1, min(row + 1, len(iterates) - 1)))
    if np.hypot(*(back + ahead)) > _STRAIGHT:
        return -(back + ahead)
    return np.array([back[1], -back[0]] if row % 2 else [-back[1], back[0]])


def _points_on(plot: Plot, ring: Path) -> Floats:
    """Points of the frame along a ring, which may have several pieces."""
    corners = plot.points(ring.vertices)
    starts = np.flatnonzero(np.asarray(ring.codes) == ring.MOVETO)[1:]
    pieces = [piece for piece in np.split(corners, starts) if len(piece)]
    spread = [evenly(piece, min(int(travelled(piece)[-1] / 12) + 1, 300)) for piece in pieces]
    return np.vstack([np.empty((0, 2)), *spread])


def _well_beyond(plot: Plot) -> Floats:
    """Bounds that keep a runaway's points from using up the placer's samples far outside the plot."""
    low, high = plot.corners
    return np.array([low - 3 * (high - low), high + 3 * (high - low)])


def _once_at(track: Track, row: float) -> Opacity:
    time = np.interp(row, track.rows, track.times[track.rows])
    return lambda moment: track.opacity(moment) if moment.step >= time else 0.0
