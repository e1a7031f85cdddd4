"""Gradient ascent on the unit circle. The step appears over "gradient" and "back"; the moment's step does the rest."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import blend, circle
from gdviz.draw.canvas.plot import DASHED, Plot, trace
from gdviz.draw.canvas.scales import whole_ticks
from gdviz.draw.style.look import BODY, SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.marks import Arrows, plane, show_axis_names, through_origin
from gdviz.pca.drawing.motion import heading
from gdviz.pca.drawing.sweep import Sweep, angle_plot
from gdviz.pca.sim.ascent import ascend

_MOST_MARKS = 150


class Climb:
    """The ascent, with φ as an angle on the unit circle. `marks` are the steps that leave a dot."""

    def __init__(self, display: Display) -> None:
        self.display, self.ascent, self.sweep = display, ascend(display.pca), Sweep(display)
        self.steps = np.arange(len(self.ascent.variance))
        # As complex numbers, φ divided by PC1 has the angle between the two.
        from_best = np.angle(self.ascent.log.theta @ (1, 1j) / complex(*self.ascent.target))
        self.angles = self.sweep.best + from_best
        self.marks = self.steps[:: len(self.steps) // _MOST_MARKS + 1]

    def angle(self, moment: Moment) -> float:
        return float(np.interp(moment.step, self.steps, self.angles))

    def passed(self, moment: Moment) -> Floats:
        return self.angles[self.marks[self.marks <= moment.step]]

    def stepped(self, phi: Floats) -> Floats:
        """φ + α·2Σφ, before it is brought back to length 1."""
        return phi + 2 * self.ascent.alpha * phi @ self.display.pca.covariance


def unit_circle(climb: Climb) -> Panel:
    def panel(cell: Cell) -> Show:
        display = climb.display
        theme, say, target = display.theme, display.say, climb.ascent.target
        path = heading(climb.angles[climb.marks]).T
        names = [say("weight", name=name) for name in display.names]
        plot = plane(cell, np.vstack([circle(), 1.2 * path, climb.stepped(path)]), names, 0.05)
        # The cloud is there for its shape alone, shrunk to fit the circle.
        points = display.data / np.hypot(*display.data.T).max() * 0.97
        plot.line(circle(), theme.muted, 2.5, zorder=2)
        goal = plot.line(through_origin(plot, target), theme.optimum, 3, linestyle=DASHED, zorder=2)
        trail = plot.dots((), theme.model, 13)
        back = plot.line((), theme.text, 2.5, linestyle=(0, (1.5, 2)), zorder=4)
        step, arrow = Arrows(plot, theme.text), Arrows(plot, theme.model, 6)

        labeller = Labeller(plot, display, points, climb.stepped(path[:1]))
        labeller.avoid(path, 3)
        labeller.avoid_line(circle())
        labeller.avoid_line([0 * path[0], path[0], climb.stepped(path[0])])
        symbol = plot.label(
            (0, 0), display.look.math(r"\phi"), size=BODY + 4, color=theme.model, ha="center", va="center", halo=True
        )

        def symbol_at(angle: float) -> tuple[float, float]:
            side = np.sign(climb.angles[0] - climb.sweep.best) or 1
            return plot.point(0.62 * heading(angle) + heading(angle + side * np.pi / 2) * 30 / plot.scale)

        for angle in np.linspace(climb.angles[0], climb.angles[-1], 10):
            symbol.change(at=symbol_at(angle))
            labeller.reserve(symbol.box)
        step_name = labeller.at_tips([0], say("step"), size=BODY - 4)
        labeller.avoid_line(through_origin(plot, target))
        anchors = np.outer([-1.15, -1.25, -1.05, 1.3, -0.8], target)
        goal_name = labeller.beside(anchors, display.component(0), color=theme.optimum, bold=True)
        cloud = Cloud(plot, display, [labeller.name_all()], strength=0.4, zorder=1)

        def show(moment: Moment) -> None:
            phi = heading(climb.angle(moment))
            out = climb.stepped(phi)
            cloud.show(moment, points)
            labeller.show(moment)
            show_axis_names(moment, plot)
            arrow.move(phi)
            symbol.change(at=symbol_at(climb.angle(moment)))
            step.move((out - phi) * moment.eased("gradient"), phi)
            trace(back, [out, blend(out, out / np.hypot(*out), moment.eased("back"))])
            landed = [climb.angles[1]] if moment.progress("back") == 1 else []
            trail.move(heading(np.append(climb.passed(moment), landed)).T)
            fade(moment.eased("gradient", 0.6, 1) * (1 - moment.eased("repeat", 0, 0.1)), *step_name)
            fade(moment.eased("end") * moment.visible("optimum"), goal, *goal_name)

        return show

    return panel


def hill(climb: Climb) -> Panel:
    def panel(cell: Cell) -> Show:
        display, sweep = climb.display, climb.sweep
        theme, say = display.theme, display.say
        plot = angle_plot(cell, sweep, 1.12 * display.pca.eigenvalues[0], say("angle"), say("variance"))

        def on_hill(angles: Floats) -> Floats:
            return np.column_stack([angles, sweep.kept(angles)])

        outline = plot.line(on_hill(sweep.angles), theme.tint(theme.muted, 0.7), 3)
        trail, dot = plot.dots((), theme.model, 13, clip=False), plot.dots((), theme.model, 24, clip=False)

        def show(moment: Moment) -> None:
            fade(moment.visible("optimum"), outline)
            trail.move(on_hill(climb.passed(moment)))
            dot.move(on_hill(np.array([climb.angle(moment)])))

        return show

    return panel


def progress(climb: Climb) -> Panel:
    def panel(cell: Cell) -> Show:
        display, variance, last = climb.display, climb.ascent.variance, int(climb.steps[-1])
        theme, say, top = display.theme, display.say, float(display.pca.eigenvalues[0])
        plot = Plot(
            cell,
            (0, last),
            (0, 1.12 * top),
            say("iteration"),
            say("variance"),
            xticks=whole_ticks((0, last), display.numbers),
            grid="y",
        )
        ceiling = plot.line(plot.level(top), theme.optimum, 3, linestyle=DASHED)
        text = say("eigenvalue", value=top)
        name = plot.label((last, top), text, (-16, -16), size=SMALL, color=theme.optimum, ha="right", va="top")
        line, dot = plot.line((), theme.model, 5, zorder=3), plot.dots((), theme.model, 22, clip=False)

        def show(moment: Moment) -> None:
            steps = np.append(climb.marks[climb.marks < moment.step], moment.step)
            curve = np.column_stack([steps, np.interp(steps, climb.steps, variance)])
            trace(line, curve)
            dot.move(curve[-1])
            fade(moment.visible("optimum"), ceiling, name)

        return show

    return panel
