"""Each line as one point on the cost."""

import numpy as np
from matplotlib.artist import Artist

from gdviz.core.arrays import Floats
from gdviz.descent.panels.landscape import star
from gdviz.descent.scenes.cost.course import POINT, SHAPE, Course, beat_of
from gdviz.descent.scenes.cost.shapes import CostShape, GlassBowl, Parabola
from gdviz.draw.canvas.cell import Cell, fade
from gdviz.draw.canvas.geometry import ties
from gdviz.draw.canvas.label import Label
from gdviz.draw.canvas.naming import SOLID, Namer, Wish
from gdviz.draw.canvas.plot import trace
from gdviz.draw.canvas.text import Style
from gdviz.draw.timeline import Moment

DOT = 26
_NAME_REACHES = (22, 45, 75, 110, 150)


class PointsPicture:
    def __init__(self, course: Course, cell: Cell) -> None:
        tries, theme = course.tries, cell.look.theme
        self._course, self.cell, self._filled = course, cell, -1.0
        self._shape: CostShape = Parabola(tries, cell) if tries.thetas.shape[1] == 1 else GlassBowl(tries, cell)
        self.plot = plot = self._shape.plot
        self.places = places = self._shape.place(tries.thetas, tries.costs)
        floor = self._shape.place(tries.thetas, 0 * tries.costs)
        *names, best_name = self._names(floor)

        def stem(index: int, color: str) -> list[Artist]:
            line = plot.line([places[index], floor[index]], theme.tint(color, 0.6), 2.5, zorder=1.5)
            return [line, plot.dots(floor[index], theme.tint(color, 0.6), 10, rim=False, zorder=1.5, clip=False)]

        self._best = [star(plot, places[-1], 46), *stem(-1, theme.optimum), *best_name]
        self._tried = [
            (plot.dots(places[index], size=DOT, zorder=5, clip=False), stem(index, theme.model), name)
            for index, name in enumerate(names)
        ]
        self._further = plot.dots((), theme.model, 11 if len(places) > 30 else 16, zorder=4, clip=False)
        self._trail = plot.line((), theme.tint(theme.model, 0.4), 2, zorder=1.4)
        self._head = plot.dots((), theme.model, DOT, zorder=6, clip=False)
        self._stem = plot.line((), theme.model, 2.5, zorder=1.6)

    def _names(self, floor: Floats) -> list[list[Artist]]:
        """A name for each tried line's point and for the minimum. They keep off the shape where there is room."""
        course, places, look = self._course, self.places, self.plot.look
        namer, marked = Namer(self.plot), [*range(course.count), len(places) - 1]
        namer.avoid(places, SOLID)
        namer.avoid_line(self._shape.outline(), 0.04)
        namer.avoid_line(ties(places[marked], floor[marked]), 0.05)
        costs = enumerate(course.tries.costs[: course.count].tolist(), 1)
        texts = [look.say("cost.line-cost", number=number, cost=cost) for number, cost in costs]
        colors = [look.theme.model] * course.count + [look.theme.optimum]
        wishes = []
        for index, text, color in zip(marked, [*texts, look.say("descent.minimum")], colors, strict=True):
            rivals = places[[other for other in marked if other != index]]
            style: Style = {"color": color, "bold": True}
            wishes.append(Wish(text, places[index], rivals, _NAME_REACHES, style, most_lines=1))
        spots = namer.arrange(wishes)
        return [namer.write(spot, wish.style) if spot else [] for spot, wish in zip(spots, wishes, strict=True)]

    def show(self, moment: Moment, falling: Label) -> None:
        """Names make way for the `falling` number."""
        course, place = self._course, self._course.place(moment)
        fade(moment.eased(beat_of(POINT, 0), 0.25, 0.6), *self._shape.scaffold)
        if (filled := moment.eased(SHAPE)) != self._filled:
            self._filled = filled
            self._shape.show(filled)
        for index, (dot, stem, name) in enumerate(self._tried):
            opacity = moment.opacity("line", index)
            fade(opacity * (moment.progress(beat_of(POINT, index)) == 1), dot)
            opacity *= moment.eased(beat_of(POINT, index), 0.8, 1)
            labels = [part for part in name if isinstance(part, Label)]
            is_covered = falling.shows and any(label.box.overlaps(falling.box) for label in labels)
            fade(opacity, *stem)
            fade(0 if is_covered else opacity, *name)
        self._further.move(self.places[course.count : min(int(place) + 1, len(self.places) - 1)])
        if isinstance(self._shape, GlassBowl):  # points in space need a thread to show the shape that they lie on
            trace(self._trail, self._further.points)
            fade(1 - filled, self._trail)
        theta, best = course.theta(moment), course.best_shown(moment)
        cost = float(course.tries.model.objective.cost(theta))
        head = self._shape.place(np.array([theta, theta]), np.array([cost, 0]))
        self._head.move(head[0])
        trace(self._stem, head)
        fade((place > course.count - 1) * (1 - best), self._head, self._stem)
        fade(best, *self._best)
