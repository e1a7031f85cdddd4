"""The algorithm on two variables, over the beats in `STEPS`. A "mirror" beat may follow "rotate"."""

import numpy as np

from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import blend, circle, ties
from gdviz.draw.canvas.naming import SOLID
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.marks import Arrows, Ties, chart, plane, show_axis_names
from gdviz.pca.drawing.motion import presence, spin

STEPS = ("centre", "scale", "covariance", "eigenvectors", "rotate", "drop")
_ELLIPSE = 2  # standard deviations
_FARTHEST_ZERO = 5  # in ranges of the data: any farther, and a window that held zero would shrink the cloud to a dot


def is_mirrored(display: Display) -> bool:
    return bool(np.linalg.det(display.pca.loadings) < 0)


def algorithm(display: Display) -> Panel:
    def panel(cell: Cell) -> Show:
        pca, theme, data, scores = display.pca, display.theme, display.data, display.scores
        raw, centred = display.study.values[display.rows], data * pca.scale
        units = [display.axis_in_units(0), display.axis_in_units(1)]
        shows_zero = bool(np.all(np.abs(pca.centre) < _FARTHEST_ZERO * np.ptp(raw, axis=0)))
        first = chart(cell, np.vstack([raw, centred if shows_zero else raw - 0.4 * np.ptp(raw, axis=0)]), units)
        second = first if shows_zero else chart(cell, centred, units)

        axes = _ELLIPSE * pca.loadings.T * pca.sdev[:, None]
        ellipse = circle() @ axes
        everything = np.vstack([data, scores, ellipse, ellipse @ pca.loadings])
        plot = plane(cell, np.vstack([everything, -everything]), display.axes_as_fitted(0, 1), 0.05)
        turned_names = [
            cell.label(old.at, display.axis(index), room, ha="center", va=old.va, turned=old.turned)
            for index, (old, room) in enumerate([(plot.xlabel, plot.box.width), (plot.ylabel, plot.box.height + 30)])
        ]
        # The mean rides along as one more point.
        stops = [
            plot.data_at(each.points(np.vstack([points, mean])))
            for each, points, mean in ((first, raw, pca.centre), (second, centred, (0, 0)), (plot, data, (0, 0)))
        ]
        zero = plot.data_at(second.points((0, 0)))
        cross = plot.line((), theme.tint(theme.muted, 0.55), 2, zorder=1)
        fill, outline = plot.shape(theme.model, 1), plot.line((), theme.model, 3, zorder=4.5)
        strokes = Ties(plot, display)
        arrows, mean_dot = Arrows(plot, theme.text, 5), plot.dots((), theme.model, 30, "P", zorder=6)

        opening = Labeller(first, display, raw)
        mean_name = opening.beside(pca.centre, display.say("mean"), color=theme.model, bold=True)
        middle = Labeller(plot, display, data, axes)
        vector_names = [
            artist
            for index in range(min(display.rank, 2))
            for artist in middle.at_tips([index], display.look.math(rf"\phi_{index + 1}"), bold=True)
        ]
        closing = Labeller(plot, display, scores * (1, 0))
        closing.avoid_line(ties(scores, scores * (1, 0)), SOLID)
        cloud = Cloud(plot, display, [still.name_all() for still in (opening, middle, closing)])
        angle, mirrors = float(np.arctan2(*pca.loadings[::-1, 0])), is_mirrored(display)
        # Each set of axes, with the beats on which it comes and goes.
        windows: list[tuple[Plot, str | None, str | None]] = [(first, None, "scale"), (plot, "scale", None)]
        if not shows_zero:
            windows[:1] = [(first, None, "centre"), (second, "centre", "scale")]

        def show(moment: Moment) -> None:
            centring, scaling = moment.eased("centre", 0.1, 0.9), moment.eased("scale", 0.1, 0.9)
            rotation = spin(angle * moment.eased("rotate", 0.1, 0.9))
            if mirrors:
                rotation[:, 1] *= np.cos(np.pi * moment.eased("mirror"))
            points = blend(blend(stops[0], stops[1], centring), stops[2], scaling) @ rotation
            dropped = moment.eased("drop", 0.1, 0.9)
            flat = np.array([1, 1 - dropped])
            cloud.show(moment, points[:-1] * flat)
            mean_dot.move(points[-1])
            strokes.show(moment, points[:-1], points[:-1] * flat)
            trace(cross, plot.cross(*zero * (1 - scaling)))
            ring = ellipse @ rotation * moment.eased("covariance")
            has_begun = moment.progress("covariance") > 0
            fill.move(ring if has_begun else ring[:1])
            trace(outline, ring if has_begun else ())
            arrows.move(axes @ rotation * moment.eased("eigenvectors", 0, 0.8))

            staying = presence(moment, None, "drop")
            fade(staying * moment.visible("arrows"), arrows.line)
            fade(staying * moment.visible("ellipse"), outline)
            fade(0.1 * staying * moment.visible("ellipse"), fill)
            fade(1 - moment.eased("covariance"), mean_dot)
            fade(1 if shows_zero else presence(moment, "centre", None), cross)
            for each, enters, leaves in windows:
                fade(presence(moment, enters, leaves), *each.frame)
                show_axis_names(moment, each, opacity=presence(moment, enters, leaves or "rotate"))
            fade(presence(moment, None, "centre"), *mean_name)
            opening.show(moment, presence(moment, None, "centre"))
            middle.show(moment, presence(moment, "scale", "rotate"))
            fade(presence(moment, "eigenvectors", "rotate") * moment.visible("arrows"), *vector_names)
            fade(presence(moment, "mirror" if mirrors else "rotate", None), *turned_names)
            closing.show(moment, presence(moment, "drop", None))

        return show

    return panel
