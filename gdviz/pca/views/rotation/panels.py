"""A line that turns through a cloud of two variables, and the variance that it keeps."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade, still
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.canvas.plot import DASHED, Plot, trace
from gdviz.draw.style.look import LABEL, SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import CROWD, Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.marks import Ties, plane, show_axis_names, through_origin
from gdviz.pca.drawing.motion import heading, presence
from gdviz.pca.drawing.sweep import HALF_TURN, Sweep, angle_plot

_LOWEST_STRIP = 116


class _Feet:
    """Where the rows land on the line. Those of the rows that are pointed at stand out."""

    def __init__(self, plot: Plot, display: Display, size: float, rim: bool) -> None:
        self._places, color = display.pointed_rows, display.theme.model
        self._crowd = plot.dots((), color, size, rim=rim, zorder=5)
        self._pointed = {row: plot.dots((), color, 22, zorder=6) for row in self._places}

    def show(self, moment: Moment, points: Floats, opacity: float, crowd: float = 1) -> None:
        self._crowd.move(points)
        fade(opacity * crowd * moment.opacity("row") * moment.opacity("group"), self._crowd)
        for row, dot in self._pointed.items():
            dot.move(points[self._places[row]])
            fade(opacity * moment.emphasis("row", row), dot)


def turning_line(sweep: Sweep) -> Panel:
    def panel(cell: Cell) -> Show:
        display = sweep.display
        data, theme, (first, second) = display.data, display.theme, display.pca.loadings.T
        # As the line turns, a point's foot runs round the circle that has the point and the origin as a diameter.
        radii = np.hypot(*data.T)[:, None]
        plot = plane(cell, np.vstack([data + radii, data - radii]) / 2, display.axes_as_fitted(0, 1), 0.04)
        strokes = Ties(plot, display)
        line = plot.line((), theme.text, 3.5, zorder=3)
        feet = _Feet(plot, display, display.dot * 0.72, rim=len(data) <= CROWD)
        other = plot.line((), theme.text, 3.5, zorder=3, linestyle=DASHED)
        corner = plot.line(np.array([first, first + second, second]) * 30 / plot.scale, theme.text, 2.5, zorder=6)

        labeller, tags = Labeller(plot, display, data), []
        for index, direction in enumerate((first, second)):
            labeller.avoid_line(through_origin(plot, direction), 0.1)
            limits = np.array([plot.xlim, plot.ylim])[[0, 1], (direction > 0).astype(int)]
            edge = direction * np.min(np.abs(limits) / np.maximum(np.abs(direction), 1e-9))
            anchors = np.outer(np.linspace(0.95, 0.5, 8), edge)
            tags.append(labeller.beside(anchors, display.component(index), size=LABEL, bold=True))
        cloud = Cloud(plot, display, [labeller.name_all()], zorder=1.8 if len(data) > CROWD else 4)

        def show(moment: Moment) -> None:
            direction, dropped = heading(sweep.angle(moment)), sweep.done(moment, "project", 0.3, 1)
            reached = blend(data, np.outer(data @ direction, direction), dropped)
            trace(line, through_origin(plot, direction) * sweep.done(moment, "project", 0, 0.4))
            cloud.show(moment, data)
            labeller.show(moment)
            show_axis_names(moment, plot)
            strokes.show(moment, data, reached, min(dropped * 5, 1))
            feet.show(moment, reached, min(dropped * 5, 1))
            trace(other, through_origin(plot, second) * sweep.done(moment, "across"))
            found = moment.visible("optimum")
            fade(found, other)
            fade(float(sweep.done(moment, "project") > 0), line)
            fade(0 if sweep.loops else found * presence(moment, "settle", None), *tags[0])
            fade(found * sweep.done(moment, "across", 0.6, 1), corner, *tags[1])

        return show

    return panel


def kept_and_lost(sweep: Sweep) -> Panel:
    def panel(cell: Cell) -> Show:
        display = sweep.display
        theme, total, say = display.theme, display.pca.total, display.say
        plot = angle_plot(cell, sweep, total * (1 + 52 / max(cell.box.height - 160, 100)), say("angle"))
        angles = sweep.angles

        def curves(at: Floats) -> list[Floats]:
            return [np.column_stack([at, height]) for height in (sweep.kept(at), total - sweep.kept(at))]

        labeller, colors = Labeller(plot, display), (theme.model, theme.optimum)
        ceiling = plot.level(total)
        plot.line(ceiling, theme.muted, 2.5, linestyle=DASHED)
        total_text = say("total", total=total)
        labeller.reserve(
            plot.label(ceiling[1], total_text, (0, 8), size=SMALL, color=theme.muted, ha="right", va="bottom").box
        )
        ahead = []
        for curve, color in zip(curves(angles), colors, strict=True):
            ahead.append(plot.line(curve, theme.tint(color, 0.3), 2.5, zorder=1))
            labeller.avoid_line(curve)
        labeller.avoid_line(ceiling)
        keys = ("variance", "error") if plot.box.width > 560 else ("kept", "lost")
        middle_first = np.argsort(np.abs(angles - sweep.best), kind="stable")[:48:3]
        names = [
            labeller.beside(curve[middle_first], say(key), color=color)
            for curve, color, key in zip(curves(angles), colors, keys, strict=True)
        ]
        lines = [plot.line((), color, 5.5) for color in colors]
        dots = [plot.dots((), color, 22, clip=sweep.loops) for color in colors]

        def show(moment: Moment) -> None:
            traced = sweep.start + HALF_TURN * sweep.done(moment, "sweep")
            # In a loop, a dot that leaves on the right is already coming in on the left.
            now = sweep.angle(moment) + HALF_TURN * np.array([-1, 0, 1] if sweep.loops else [0])
            for line, curve in zip(lines, curves(np.append(angles[angles < traced], traced)), strict=True):
                trace(line, curve)
            for dot, place in zip(dots, curves(now), strict=True):
                dot.move(place)
            for index, visible in enumerate((1, moment.visible("residuals"))):
                fade(visible * moment.visible("optimum"), ahead[index], lines[index], *names[index])
                fade(visible * sweep.done(moment, "project", 0.7, 1), dots[index])

        return show

    return panel


def along_the_line(sweep: Sweep) -> Panel:
    def panel(cell: Cell) -> Show:
        if cell.box.height < _LOWEST_STRIP:
            return still
        display = sweep.display
        data, reach = display.data, 1.06 * np.hypot(*display.data.T).max()
        inset, name = cell.within(cell.box.inset(left=67)), display.say("along")
        if cell.width(name, SMALL) > inset.box.width:
            name = ""  # the strip is too low for two lines
        plot = Plot(inset, (-reach, reach), (-1, 1), name, yticks=(), grid="")
        feet = _Feet(plot, display, display.dot, rim=False)

        def show(moment: Moment) -> None:
            along = np.outer(data @ heading(sweep.angle(moment)), (1, 0))
            feet.show(moment, along, sweep.done(moment, "project", 0.7, 1), crowd=0.55)

        return show

    return panel
