"""The outlines of a contour plot's rings, for whatever window the plot shows.

A ring goes by its height above `floor`. Heights are listed from the highest down, which is the order of painting.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.descent.panels.landscape import Landscape
from gdviz.draw.canvas.geometry import grid, outermost, rectangle
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.style.look import Look

if TYPE_CHECKING:
    from matplotlib.path import Path

_MOST_RINGS, _FEWEST_RINGS, _POINTS_PER_RING = 8, 4, 62
_CLOSEST_RINGS = 6  # points; any closer and their lines would wash the valley out
_MOST_CROWDING = 2.0
_HULL_DIRECTIONS = 360
_NOTCHES = 300  # along the whole way that a parameter travels
_ROWS_FOR_LIVE_SLICES, _ROWS_FOR_STILL_SLICES = 200, 2000


def _ranks(plot: Plot) -> Floats:
    """A number for each ring, down to 1 for the innermost. A small plot has fewer."""
    count = np.clip(min(plot.box.width, plot.box.height) // _POINTS_PER_RING, _FEWEST_RINGS, _MOST_RINGS)
    return np.arange(count, 0, -1)


class Ellipses:
    """The rings of a quadratic cost. They are exact, however thin the valley is."""

    def __init__(self, landscape: Landscape) -> None:
        objective, curvature, minimum = landscape.objective, landscape.curvature, landscape.run.diagnosis.minimum
        assert objective and objective.quadratic and curvature is not None and minimum is not None
        if landscape.without_penalty:
            minimum = objective.quadratic.best
        self.landscape, self._curvature, self._minimum = landscape, curvature, minimum
        # Moving the other parameters slides the rings and does not change their shape.
        unit = 1 / np.sqrt(np.where(np.diag(curvature) > 0, np.diag(curvature), 1.0))
        inverse = unit[:, None] * np.linalg.pinv(curvature * np.outer(unit, unit), 1e-13) * unit
        self._slide = -inverse @ landscape.directions @ objective.quadratic.hessian
        self.centres = self._centre(landscape.held())[None]
        self.floor = float(landscape.costs(self.centres[0], landscape.held()))

    def _centre(self, held: Floats) -> Floats:
        landscape = self.landscape
        return landscape.flat(self._minimum) + self._slide @ (held - landscape.rest(self._minimum))

    def _on_screen(self, plot: Plot) -> tuple[Floats, float, float]:
        """The ellipses' long and short axes as columns, their width over their length, and the steepest curvature."""
        matrix = self._curvature / np.outer(plot.scale, plot.scale)
        gentlest, steepest = np.linalg.eigvalsh(matrix).tolist()
        steepest = steepest or 1.0
        # A circle has no axes of its own. Rounding keeps the last bits of the data from choosing them.
        leaning = np.round(np.array([2 * matrix[0, 1], matrix[0, 0] - matrix[1, 1]]) / steepest, 12) + 0.0
        tilt = np.arctan2(*leaning) / 2
        axes = np.array([(np.sin(tilt), np.cos(tilt)), (-np.cos(tilt), np.sin(tilt))])
        return axes, float(np.sqrt(max(gentlest / steepest, 1e-24))), steepest

    def heights(self, plot: Plot, from_start: bool = False) -> Floats:
        """The second ring passes through the highest point of the paths in view, or else through the start."""
        landscape, ranks = self.landscape, _ranks(plot)
        axes, thinness, steepest = self._on_screen(plot)
        centre = self._centre(landscape.held())

        def radii_at(points: Floats) -> Floats:
            """Half the width on screen of the ring through each point."""
            return np.asarray(np.hypot(*(((points - centre) * plot.scale) @ axes * (thinness, 1)).T))

        corner = radii_at(rectangle(plot.xlim, plot.ylim)).max()
        paths = landscape.flat(np.vstack([each.thetas for each in landscape.ringed]))
        top = radii_at(paths[plot.holds(paths)]).max(initial=0)
        highest = radii_at(paths[:1])[0] if from_start else top
        highest = np.clip(highest or corner, corner / 6, corner)
        # A run that climbs above its start gets more rings at the same spacing, so that it has walls to climb.
        steps = len(ranks) - 1
        ranks = np.arange(np.clip(np.ceil(steps * top / highest), len(ranks), 2 * steps), 0, -1)
        shares = ranks / steps
        if plot.holds(centre):
            # Rings crowd towards the minimum just enough for the innermost to close inside the window.
            closing = 0.14 * min(plot.box.width, plot.box.height) * thinness
            crowding = np.clip(np.log(highest / closing) / np.log(steps), 1, _MOST_CROWDING)
            radii = highest * shares**crowding
        else:
            lowest = min(radii_at(grid(plot.xlim, plot.ylim, 2, 200).reshape(-1, 2)).min(), 0.9 * highest)
            radii = np.sqrt(lowest**2 + (highest**2 - lowest**2) * shares**2)
        return np.asarray(np.maximum(radii, _CLOSEST_RINGS * ranks) ** 2 * steepest / 2)

    def key(self, plot: Plot, held: Floats) -> tuple[float, ...]:
        """Equal for as long as the rings look the same: their centre on screen, to a quarter of a point."""
        return tuple((plot.points(self._centre(held)).clip(-1e7, 1e7) * 4).round() / 4)

    def paths(self, plot: Plot, heights: Floats, held: Floats) -> list[Path]:
        """Only the part of each ellipse that is near the window gets corners."""
        from matplotlib.path import Path

        axes, thinness, steepest = self._on_screen(plot)
        centre = np.array(self.key(plot, held)) if self.landscape.slides else plot.points(self._centre(held))
        seen = (rectangle(plot.box.xlim, plot.box.ylim) - centre) @ axes
        low, high = seen.min(axis=0) - 20, seen.max(axis=0) + 20
        radii = np.sqrt(2 * heights / steepest)[:, None]
        lengths = radii / thinness
        start, end = np.clip(low[0], -lengths, lengths), np.clip(high[0], -lengths, lengths)
        along = start + (end - start) * (1 - np.cos(np.linspace(0, np.pi, 49))) / 2
        across = radii * np.sqrt((1 - (along / lengths) ** 2).clip(0))
        rings = np.stack([np.hstack([along, along[:, ::-1]]), np.hstack([across, -across[:, ::-1]])], axis=-1)
        return [Path(ring) for ring in plot.data_at(rings.clip(low, high) @ axes.T + centre)]


def traced_rows(landscape: Landscape) -> Indices | None:
    """The rows that stand for all, where tracing rings over all of them would be too slow."""
    objective = landscape.objective
    most = _ROWS_FOR_LIVE_SLICES if landscape.slides else _ROWS_FOR_STILL_SLICES
    if objective and objective.rows_per_cost and objective.sample.rows >= most:
        rows = objective.sample.rows
        return np.arange(0, rows, rows // most + 1)
    return None


def sample_notes(landscape: Landscape, look: Look) -> list[str]:
    """The footnote for rings that come from some of the rows."""
    model, rows = landscape.run.model, traced_rows(landscape)
    if model is None or rows is None:
        return []
    return [look.say("descent.rings-sample", shown=len(rows), rows=model.rows)]


class Traced:
    """The rings of any other cost, traced on a grid. Each holds a set share of the window."""

    floor = 0.0
    centres: Floats = np.empty((0, 2))
    """Where the rings close in, which only a quadratic knows exactly."""

    def __init__(self, landscape: Landscape) -> None:
        objective = landscape.objective
        assert objective is not None
        self._is_convex = objective.is_convex
        if (rows := traced_rows(landscape)) is not None:
            objective = objective.sample.subset(rows)
        self.landscape, self._objective = landscape, objective
        # The grid is coarser where it is computed for every frame, or where each point is a sum over the rows.
        if landscape.slides:
            self._fineness = 40
        elif objective.rows_per_cost:
            self._fineness = 64
        else:
            self._fineness = 200
        track, minimum = landscape.tracks[0], landscape.run.diagnosis.minimum
        way = np.ptp(track.thetas if minimum is None else np.vstack([track.thetas, minimum]), axis=0)
        self._notch = np.where(way > 0, way / _NOTCHES, 1.0)
        self._surveys: dict[object, tuple[Floats, Floats]] = {}

    def _survey(self, plot: Plot, held: Floats) -> tuple[Floats, Floats]:
        """A grid over the window and the heights on it. The latest is kept, since it is asked for twice."""
        key = (plot.xlim, plot.ylim, held.tobytes())
        if key not in self._surveys:
            # A little larger than the window, so that the grid's border is not drawn as a ring.
            xlim, ylim = ((1.02 * low - 0.02 * high, 1.02 * high - 0.02 * low) for low, high in (plot.xlim, plot.ylim))
            points = grid(xlim, ylim, self._fineness, self._fineness)
            costs = np.ma.masked_invalid(self._objective.cost(held + points @ self.landscape.directions))
            self._surveys = {key: (points, costs - costs.min() if self.landscape.slides else costs)}
        return self._surveys[key]

    def heights(self, plot: Plot, from_start: bool = False) -> Floats:
        ranks, costs = _ranks(plot), np.ma.compressed(self._survey(plot, self.landscape.held())[1])
        if not costs.size or costs.min() == costs.max():
            return np.empty(0)
        crowding = 2.1 if plot.holds(self.landscape.goals).any() else 1
        return np.unique(np.quantile(costs, (ranks / (len(ranks) + 0.7)) ** crowding))[::-1]

    def key(self, plot: Plot, held: Floats) -> tuple[float, ...]:
        return tuple(self._notched(held))

    def _notched(self, held: Floats) -> Floats:
        """The other parameters in small jumps, so that the rings are not traced again for a move that nobody sees."""
        end = self.landscape.held()
        return np.asarray(end + np.round((held - end) / self._notch) * self._notch)

    def paths(self, plot: Plot, heights: Floats, held: Floats) -> list[Path]:
        import contourpy
        from matplotlib.path import Path

        points, costs = self._survey(plot, self._notched(held))
        tracer = contourpy.contour_generator(points[..., 0], points[..., 1], costs, fill_type="ChunkCombinedCode")
        sets: list[Any] = [tracer.filled(-np.inf, height) for height in heights]
        rings = [Path(np.empty((0, 2))) if points is None else Path(points, codes) for (points,), (codes,) in sets]
        return [_hull(ring, plot) for ring in rings] if self._is_convex else rings


def _hull(ring: Path, plot: Plot) -> Path:
    """A valley that is thinner than the grid is traced with dents and islands, and a convex cost has neither."""
    if ring.codes is None:
        return ring
    corners = np.asarray(ring.vertices)[ring.codes != ring.CLOSEPOLY]
    furthest = outermost(plot.points(corners), _HULL_DIRECTIONS)
    return type(ring)(corners[[*dict.fromkeys(furthest.tolist()), furthest[0]]])


LevelSets = Ellipses | Traced


def level_sets(landscape: Landscape) -> LevelSets:
    objective = landscape.objective
    if objective and objective.quadratic and landscape.curvature is not None:
        return Ellipses(landscape)
    return Traced(landscape)
