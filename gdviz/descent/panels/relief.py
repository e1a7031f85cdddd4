"""The shape of the surface panel: a landscape's costs as heights from 0 to 1, and a mesh over them."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.landscape import Landscape, ranges, window
from gdviz.descent.panels.runs import Runs
from gdviz.draw.canvas.geometry import circle, grid

_CELLS, _RINGS, _SPOKES, _SURVEY = 36, 14, 56, 96
_RIM = 1.3  # The rim is this many times as far above the minimum as the highest point of a path.
_STEPS_UP_THE_WALL = 3  # of a run that diverges
_TROUGH = 0.6  # A bowl is a trough if the two parameters correlate this strongly around its rim.
_STEEP = 12  # walls this many times the median height would flatten all the rest
_NUDGE = 0.001  # the share of the window over which a slope is measured
_REACHES = np.geomspace(0.02, 60, 48)  # along a spoke, as shares of where a quadratic would have its rim


class Relief:
    """A convex cost with a round enough minimum is a bowl with a level rim. Any other covers a rectangle."""

    def __init__(self, runs: Runs, landscape: Landscape) -> None:
        self.landscape, self._held = landscape, landscape.held()
        floor = None if runs.settings.window else self._bowl()
        self.is_bowl = floor is not None
        if floor is None:
            self.window = window(runs, landscape)
            floor = grid(self.window[0], self.window[1], _CELLS + 1, _CELLS + 1)
        else:
            self.window = ranges(floor.min(axis=(0, 1)), floor.max(axis=(0, 1)))
        costs = np.ma.masked_invalid(self._costs(floor)).compressed()
        self._lowest = float(self._costs(landscape.goals).min(initial=costs.min()))
        self._median, self._highest = np.median(costs) - self._lowest, costs.max() - self._lowest
        self.is_steep = not self.is_bowl and bool(self._highest > _STEEP * self._median > 0)
        """Whether the heights are logarithmic."""
        self.mesh = np.dstack([floor, np.nan_to_num(self._heights(floor), nan=1).clip(0, 1)])
        """(rows, columns, 3). A bowl's rows are rings, from the minimum out to the rim."""
        self._survey = self.lifted(grid(self.window[0], self.window[1], _SURVEY, _SURVEY))[..., 2]

    @property
    def is_trough(self) -> bool:
        """Whether it is a bowl that is much longer than it is wide."""
        return self.is_bowl and abs(np.corrcoef(self.mesh[-1, :, :2].T)[0, 1]) > _TROUGH

    def _costs(self, points: Floats) -> Floats:
        return self.landscape.costs(points, self._held)

    def _heights(self, points: Floats) -> Floats:
        excess = (self._costs(points) - self._lowest).clip(0)
        if self.is_steep:
            return np.asarray(np.log1p(4 * excess / self._median) / np.log1p(4 * self._highest / self._median))
        return np.asarray(excess / (self._highest or 1))

    def _bowl(self) -> Floats | None:
        """The floor under a bowl: spokes from the minimum, each as long as it takes to climb to the rim."""
        landscape, objective = self.landscape, self.landscape.run.objective
        if objective is None or not landscape.is_round or not (objective.is_convex or landscape.run.function is None):
            return None
        assert landscape.curvature is not None
        centre = landscape.goals[0]
        seen = [each.thetas[: _STEPS_UP_THE_WALL + 1 if each.is_runaway else None] for each in landscape.tracks]
        rim = _RIM * (self._costs(landscape.flat(np.vstack(seen))).max() - self._costs(centre))
        spokes = np.sqrt(2 * rim) * circle(_SPOKES) @ np.linalg.inv(np.linalg.cholesky(landscape.curvature))
        excess = self._costs(centre + spokes[:, None] * _REACHES[:, None]) - self._costs(centre)
        climbs = np.sqrt(excess.clip(0) / rim)
        if not (climbs[:, -1] >= 1).all():
            return None
        reaches = [np.interp(np.linspace(0, 1, _RINGS + 1), [0, *climb], [0, *_REACHES]) for climb in climbs]
        return np.asarray(centre + np.transpose(reaches)[..., None] * spokes)

    def lifted(self, points: Floats) -> Floats:
        """Points with their heights. These are NaN where there is no surface, which breaks a line there."""
        low, high = np.array(self.window).T
        heights = self._heights(points.clip(low, high))
        is_on = ((low <= points) & (points <= high)).all(axis=-1) & (heights <= 1 + 1e-3)
        return np.concatenate([points, np.where(is_on, heights, np.nan)[..., None]], axis=-1)

    def slopes(self, points: Floats) -> Floats:
        """How fast the height rises along x and along y, at points of the surface."""
        steps = _NUDGE * np.diff(self.window).ravel()
        beside = self._heights(points[:, None, :2] + np.diag(steps))
        return np.asarray((beside - points[:, 2:]) / steps)

    def rough_heights(self, x: Floats, y: Floats) -> Floats:
        """The heights at the nearest points of a grid, which is quick however dear the cost is."""
        (left, right), (near, far) = self.window
        across, along = (x - left) / (right - left), (y - near) / (far - near)
        is_on = (across >= 0) & (across <= 1) & (along >= 0) & (along <= 1)
        column, row = ((share[is_on] * (_SURVEY - 1)).round().astype(int) for share in (across, along))
        heights = np.full(x.shape, np.nan)
        heights[is_on] = self._survey[row, column]
        return heights
