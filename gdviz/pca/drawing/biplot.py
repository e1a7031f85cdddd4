"""The rows and the variables' arrows on one plane through the data, turning to another."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.draw.canvas.cell import Cell, Panel, Show
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.canvas.plot import trace
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.marks import VariableArrows, chart, plane, with_arrows
from gdviz.pca.drawing.motion import presence, relay, turn
from gdviz.pca.drawing.overlay import Overlay

_ARROW_REACH = 0.8  # of the way to the farthest point
_FLATTEST = 0.36  # the height that arrows may take above or below a flat cloud, as a share of its width
_LEAST_START = 0.3  # of the end's size: a smaller start gets a window of its own
_ROOM_FOR_NAMES = 1.12  # how much wider the window is, for the names of the rows at its ends
_LOPSIDED = 4  # the ratio of two variables' ranges past which one scale for both would show a line


@dataclass(frozen=True)
class Pose:
    """One way to look at the data. The points are `(data * spread) @ directions / divisors`."""

    directions: Floats  # (p, 2)
    names: tuple[str, str]
    spread: Floats  # (p,)
    divisors: Floats = field(default_factory=lambda: np.ones(2))
    has_arrows: bool = True

    def points(self, data: Floats) -> Floats:
        return (data * self.spread) @ self.directions / self.divisors

    def magnification(self, data: Floats) -> float:
        """A round factor at which the arrows neither swamp the points nor vanish."""
        points, loadings = self.points(data), self.directions * self.divisors
        factor = _ARROW_REACH * np.hypot(*points.T).max() / np.hypot(*loadings.T).max()
        height = max(np.abs(points[:, 1]).max(), _FLATTEST * np.ptp(points[:, 0]))
        return float(f"{min(factor, height / np.abs(loadings[:, 1]).max()):.2g}") or 1.0

    def tips(self, data: Floats) -> Floats:
        if not self.has_arrows:
            return np.zeros_like(self.directions)
        return self.directions * self.divisors * self.magnification(data)

    def is_lopsided(self, data: Floats) -> bool:
        """Whether each axis needs a scale of its own. Arrows need equal scales, to keep their angles."""
        narrow, wide = np.sort(np.ptp(self.points(data), axis=0))
        return not self.has_arrows and bool(wide > _LOPSIDED * narrow)


def arrows_of(display: Display, start: Pose, end: Pose) -> Indices:
    """The same variables have arrows throughout, and the longest at the start is among them."""
    chosen = with_arrows(display, end.tips(display.data)).tolist()
    if start.has_arrows:
        chosen.append(int(np.hypot(*start.tips(display.data).T).argmax()))
    return np.array(list(dict.fromkeys(chosen)))


def _share_a_scale(start: Pose, end: Pose, data: Floats, windows: Sequence[Floats]) -> bool:
    """In the same units, the start is drawn on the end's scale, so that the points are seen to spread out."""
    has_same_units = np.array_equal(start.spread, end.spread) and np.array_equal(start.divisors, end.divisors)
    start_size, end_size = (np.ptp(window, axis=0).max() for window in windows)
    return bool(has_same_units and not start.is_lopsided(data) and start_size > _LEAST_START * end_size)


def biplot(
    display: Display, start: Pose, end: Pose, arrows_beat: str | None = None, overlays: Sequence[Overlay] = ()
) -> Panel:
    """The plane moves over "turn". With an `arrows_beat`, the arrows wait for it. `overlays` lie on the end."""

    def panel(cell: Cell) -> Show:
        data, theme, poses, chosen = display.data, display.theme, (start, end), arrows_of(display, start, end)
        tips = [pose.tips(data)[chosen] for pose in poses]
        windows = [np.vstack([pose.points(data), 1.1 * ends]) for pose, ends in zip(poses, tips, strict=True)]
        windows[1] = np.vstack([windows[1], *(overlay.points for overlay in overlays)])
        if display.study.labels:
            windows = [window * (_ROOM_FOR_NAMES, 1) for window in windows]
        has_one_scale = _share_a_scale(start, end, data, windows)
        if has_one_scale:
            windows[0] = np.vstack(windows)
        plots, stills = [], []
        for pose, ends, window in zip(poses, tips, windows, strict=True):
            make_axes = chart if pose.is_lopsided(data) else plane
            plot = make_axes(cell, window, pose.names)
            labeller = Labeller(plot, display, pose.points(data), ends if pose.has_arrows else None)
            laid_over = [overlay.draw(plot, labeller) for overlay in overlays if pose is end]
            most_rows = 28 if pose is end else 10
            stills.append(labeller.name_all(most_rows, chosen if pose.has_arrows else None))
            plots.append(plot)

        cross = plot.line((), theme.tint(theme.muted, 0.45), 1.8, zorder=1)
        arrows = VariableArrows(plot, display, chosen, display.accent)
        cloud, directions = Cloud(plot, display, stills), turn(start.directions, end.directions)
        # Each pose has its own axes. The motion between them is worked out in points on the frame.
        origins = [each.points((0, 0)) for each in plots]
        zooms = [
            each.scale / pose.divisors * np.linalg.norm(pose.spread) for each, pose in zip(plots, poses, strict=True)
        ]
        reaches = [ends * each.scale for each, ends in zip(plots, tips, strict=True)]
        extents = [np.abs(pose.points(data)).max(axis=0) * each.scale for each, pose in zip(plots, poses, strict=True)]

        def show(moment: Moment) -> None:
            share = moment.eased("turn", 0.1, 0.9)
            spread = start.spread ** (1 - share) * end.spread**share
            flat = (data * (spread / np.linalg.norm(spread))) @ directions(share) * blend(zooms[0], zooms[1], share)
            if not has_one_scale and 0 < share < 1:
                # Between two scales the points could swell far beyond either picture, so the view backs off.
                flat /= np.maximum(np.abs(flat).max(axis=0) / (np.maximum(*extents) + 1e-9), 1)
            origin = plot.data_at(blend(origins[0], origins[1], share))
            cloud.show(moment, origin + flat / plot.scale)
            trace(cross, plot.cross(*origin))
            grown = moment.eased(arrows_beat, 0, 0.8) if arrows_beat else 1.0
            arrows.show(moment, blend(reaches[0], reaches[1], share) * grown / plot.scale, origin)
            relay(moment, ["turn"], [each.scaffold for each in plots])
            stills[0].show(moment, presence(moment, None, "turn"))
            stills[1].show(moment, presence(moment, "turn", None), presence(moment, arrows_beat, None))
            for show_overlay in laid_over:
                show_overlay(moment, 1)

        return show

    return panel
