"""The same three panels in Manim Community, without LaTeX. Needs `manim` and `contourpy`."""

import shutil
import tempfile
from pathlib import Path

import contourpy
import numpy as np
from descent import cost_grid, descend, options
from manim import (
    BLUE,
    GREY,
    RED,
    UP,
    Axes,
    DecimalNumber,
    Dot,
    Scene,
    Text,
    ValueTracker,
    VGroup,
    VMobject,
    linear,
    tempconfig,
)

args = options()


def panel(xs, ys, size, centre):
    ranges = [(v.min(), v.max(), (v.max() - v.min()) / 5) for v in (xs, ys)]
    return Axes(*ranges, *size, tips=False).move_to([*centre, 0])


def place(axes, xs, ys):
    return np.atleast_2d(axes.c2p(np.column_stack([xs, ys])))


class Descent(Scene):
    def construct(self):
        x, y = np.loadtxt(args.data, delimiter=",", skiprows=1, unpack=True)
        thetas, costs = descend(x, y, args.alpha, args.frames)
        t0, t1, cost = cost_grid(x, y, thetas)
        steps, ends = np.arange(args.frames), np.array([x.min(), x.max()])
        fit = panel(x, y, (6, 6), (-3.5, -0.6))
        contour = panel(t0, t1, (6, 3.6), (3.5, 0.6))
        curve = panel(steps, costs, (6, 1.9), (3.5, -2.7))
        rings = contourpy.contour_generator(t0, t1, cost)
        self.add(Text(f"Gradient descent, α = {args.alpha}", font_size=32).to_edge(UP, buff=0.2))
        self.add(fit, contour, curve, VGroup(Dot(p, radius=0.04, color=BLUE) for p in place(fit, x, y)))
        for level in np.geomspace(cost.min(), cost.max(), 20)[1:-1]:
            for ring in rings.lines(level):
                self.add(VMobject(stroke_color=BLUE, stroke_width=1).set_points_as_corners(place(contour, *ring.T)))

        residuals = VMobject(stroke_color=GREY, stroke_width=1)
        line, path, falling = (VMobject(stroke_color=RED) for _ in range(3))
        head = Dot(color=RED)
        numbers = [
            DecimalNumber(0, num_decimal_places=3, mob_class=Text, font_size=28).move_to([-5 + 3 * k, 2.9, 0])
            for k in range(4)
        ]
        clock = ValueTracker(0)

        def show(_):
            i = max(1, round(clock.get_value()))
            a, b = thetas[i]
            line.set_points_as_corners(place(fit, ends, a + b * ends))
            top, foot = place(fit, x, y), place(fit, x, a + b * x)
            residuals.set_points(np.linspace(top, foot, 4, axis=1).reshape(-1, 3))
            path.set_points_as_corners(place(contour, *thetas[: i + 1].T))
            falling.set_points_as_corners(place(curve, steps[: i + 1], costs[: i + 1]))
            head.move_to(contour.c2p(a, b))
            for number, value in zip(numbers, (i, a, b, costs[i]), strict=True):
                number.set_value(value)

        self.add(VGroup(residuals, line, path, falling, head, *numbers).add_updater(show))
        self.play(clock.animate.set_value(args.frames - 1), run_time=args.frames / args.fps, rate_func=linear)


with tempfile.TemporaryDirectory() as folder:
    size = {"pixel_height": args.height, "pixel_width": args.height * 16 // 9, "frame_rate": args.fps}
    quiet = {"media_dir": folder, "disable_caching": True, "progress_bar": "none", "verbosity": "ERROR"}
    with tempconfig(size | quiet):
        scene = Descent()
        scene.render()
        shutil.move(next(Path(folder).rglob("Descent.mp4")), args.out)
