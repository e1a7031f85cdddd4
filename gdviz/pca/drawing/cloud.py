"""The rows as dots, in their groups' looks. A row that the lecturer points at is ringed and named wherever it goes."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import fade
from gdviz.draw.canvas.geometry import blend, circle
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import CROWD, Display
from gdviz.pca.drawing.handles import row_handles
from gdviz.pca.drawing.labelling import RING, Labeller


class Cloud:
    """A `strength` below 1 makes the dots pale. With `follows` off, no row gets a ring or a name.

    `stills` are the labellers of the pictures at which the cloud rests. Between those, a name glides with its row.
    """

    def __init__(
        self,
        plot: Plot,
        display: Display,
        stills: Sequence[Labeller] = (),
        *,
        strength: float = 1,
        zorder: float = 4,
        follows: bool = True,
    ) -> None:
        from matplotlib.colors import to_rgba_array

        self._display, theme, count = display, display.theme, len(display.rows)
        self._membership = np.zeros(count, int)
        for index, group in enumerate(display.groups):
            self._membership[group.members] = index
        # Tables often list one group after another, and the last would be painted over the rest.
        self._order = np.random.default_rng(0).permutation(count) if len(display.groups) > 1 else np.arange(count)
        self._markers = [display.groups[index].marker for index in self._membership[self._order]]
        self._colors = to_rgba_array([theme.tint(group.color, strength) for group in display.groups])[self._membership]
        self._ungrouped = to_rgba_array(theme.tint(theme.data, strength))
        self._dots = plot.dots((), size=display.dot, rim=strength == 1 and count <= CROWD, zorder=zorder)
        self._shown: Floats | None = None
        plot.cell.handles.append(lambda: row_handles(plot, display, self._shown))
        followed = display.pointed_rows if follows else {}
        self._followers = {place: _Follower(plot, display, row, stills) for row, place in followed.items()}

    def show(self, moment: Moment, points: Floats, opacity: float = 1, drawn: NDArray[np.bool_] | None = None) -> None:
        """`drawn` is False for each row that another cloud draws just now."""
        grouped = moment.visible("groups")
        colors = blend(self._ungrouped, self._colors, grouped)
        colors[:, 3] = self._opacities(moment)
        if drawn is not None:
            colors[~drawn, 3] = 0
        self._dots.move(points[self._order])
        self._dots.restyle(colors[self._order], self._markers if grouped > 0.5 else "o")
        fade(opacity, self._dots)
        self._shown = points if opacity > 0 else None
        for place, follower in self._followers.items():
            follower.show(moment, points[place], opacity)

    def _opacities(self, moment: Moment) -> Floats:
        by_group = np.array([moment.opacity("group", index) for index in range(len(self._display.groups))])
        # Where both a group and a row are pointed at, each stands out.
        chosen = np.array([moment.emphasis("group", index) for index in range(len(by_group))])
        opacities = np.maximum(np.minimum(by_group, moment.opacity("row")), chosen)[self._membership]
        for row, place in self._display.pointed_rows.items():
            opacities[place] = max(opacities[place], moment.emphasis("row", row))
        return np.asarray(opacities)


class _Follower:
    """One row's ring and name."""

    def __init__(self, plot: Plot, display: Display, row: int, stills: Sequence[Labeller]) -> None:
        self._plot, self._row, color = plot, row, display.theme.text
        self._ring = plot.line((), color, 3.5, zorder=7, clip_on=False)
        self._leader = plot.line((), color, 2, zorder=7, clip_on=False)
        self._name = plot.cell.label(
            (0, 0), display.row_name(row), size=SMALL, bold=True, ha="center", va="center", halo=True, zorder=11
        )
        self._half = np.array([self._name.box.width, self._name.box.height]) / 2
        self._stops = [still.pointed[row] for still in stills if row in still.pointed]

    def _offset(self, point: Floats) -> Floats:
        """From the row to the middle of its name: as in the nearest still pictures, and clear of the ring."""
        clear = self._half + RING + 2
        if not self._stops:
            return np.array([0, clear[1]])
        places, offsets = np.array(self._stops).transpose(1, 0, 2)
        nearness = 1 / (((places - point) ** 2).sum(axis=1) + 1e-6)
        offset = nearness @ offsets / nearness.sum() + (0, 1e-6)
        return np.asarray(offset / min(np.abs(offset / clear).max(), 1))

    def show(self, moment: Moment, data: Floats, opacity: float) -> None:
        plot, point, box = self._plot, self._plot.points(data), self._plot.cell.box
        centre = (point + self._offset(point)).clip(box[:2] + self._half, box[2:] - self._half)
        away = point.clip(centre - self._half, centre + self._half) - point
        reach = float(np.hypot(*away))
        self._name.change(at=(float(centre[0]), float(centre[1])))
        trace(self._ring, plot.data_at(point + RING * circle(32)))
        trace(self._leader, plot.data_at(point + np.outer([RING / reach, 1], away)) if reach > RING + 10 else ())
        fade(opacity * moment.emphasis("row", self._row), self._ring, self._leader, self._name)
