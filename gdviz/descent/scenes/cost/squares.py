"""The data, with the line on trial and a square on each of its residuals."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.fit.crowd import Crowd
from gdviz.descent.panels.fit.pointing import pointed_axes
from gdviz.descent.panels.fit.sample import Sample
from gdviz.descent.scenes.cost.course import LINE, MORE, RESIDUALS, SQUARES, Course, beat_of
from gdviz.descent.scenes.cost.study import CostSettings
from gdviz.draw.canvas.box import Range
from gdviz.draw.canvas.calendar import date_ticks
from gdviz.draw.canvas.cell import Cell, fade
from gdviz.draw.canvas.geometry import ties
from gdviz.draw.canvas.naming import Namer
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.canvas.scales import span
from gdviz.draw.canvas.squares import Squares
from gdviz.draw.style.themes import mix
from gdviz.draw.timeline import Moment

_AXES_WIDTH, _AXES_HEIGHT = 190, 100  # about what names and ticks take from a cell
_FEW_ROWS = 40
_LONGEST_SIDE = 4000  # points; a square that is larger than the frame need not be true


def _limits(course: Course, sample: Sample, settings: CostSettings, cell: Cell) -> tuple[Range, Range]:
    """They hold the rows and every square of the lines that are tried one by one."""
    model, x = course.tries.model, sample.inputs[:, 0]
    xlim = settings.xlim or span(x if model.intercept else np.append(x, 0), 0.08)
    heights = model.predict(course.tries.tried, sample.inputs)
    low, high = span(np.append(heights, sample.y if model.intercept else [*sample.y, 0]), 0.06)
    # Each square must fit on the roomier side of its row. If one does not, a taller range makes them all smaller.
    room = np.maximum(x - xlim[0], xlim[1] - x) / (xlim[1] - xlim[0]) * max(cell.box.width - _AXES_WIDTH, 1)
    needed = float((abs(heights - sample.y) / room).max() * (cell.box.height - _AXES_HEIGHT))
    spare = max(needed - (high - low), 0) / 2
    return xlim, settings.ylim or (low - spare, high + spare)


class SquaresPicture:
    def __init__(self, course: Course, sample: Sample, settings: CostSettings, cell: Cell) -> None:
        model, look, theme = course.tries.model, cell.look, cell.look.theme
        self._course, self._sample = course, sample
        xlim, ylim = _limits(course, sample, settings, cell)
        names = look.axis(settings.xlabel, model.x_names[0]), look.axis(settings.ylabel, model.y_name)
        self.plot = plot = Plot(cell, xlim, ylim, *names, xticks=date_ticks(model.x_names[0], xlim, look), grid="")
        self._points = np.column_stack([sample.inputs[:, 0], sample.y])
        self._sides = self._sides_for(1), self._sides_for(-1)

        placer = Namer(plot)
        lines = [self._line(theta) for theta in (*course.tries.tried, course.tries.bowl.best)]
        for line in lines:
            placer.avoid_line(line, 1)
        self._crowd = Crowd(sample, plot, placer, self._points, [(theme.data, "o")])
        self._pointed_axes = pointed_axes(plot, 0, 1)
        self._best_name = placer.beside_line(
            _along(lines.pop()), look.say("fit.best"), 10, color=theme.optimum, bold=True
        )
        self._left_behind = [
            (
                plot.line(line, theme.tint(theme.model, 0.45), 3, zorder=1),
                placer.beside_line(_along(line), look.say("cost.line", number=number), 6),
            )
            for number, line in enumerate(lines, 1)
        ]
        self.fill = float(np.clip(0.9 / max(map(self._depth, course.tries.tried)), 0.04, 0.22))
        """The opacity of a square, which is lower where more of them overlap."""
        is_sparse = len(sample) <= _FEW_ROWS
        self._squares = Squares(plot, theme.model, self.fill, 0.6 if is_sparse else 0.45, zorder=1.2)
        self._pointed_squares = [Squares(plot, theme.model, 0.3, 1, zorder=2, width=3.5) for _ in sample.pointed]
        self._residuals = plot.line((), theme.model, 3.2 if is_sparse else 1.6, zorder=1.8, solid_capstyle="butt")
        self._current = plot.line((), theme.model, 7, zorder=2.9)

    def _line(self, theta: Floats) -> Floats:
        x = np.array(self.plot.xlim)
        return np.column_stack([x, self._course.tries.model.predict(theta, x)])

    def _misses(self, theta: Floats) -> Floats:
        """How far above each row the line is, in points."""
        misses = (self._course.tries.model.predict(theta, self._sample.inputs) - self._sample.y) * self.plot.scale[1]
        return np.asarray(misses.clip(-_LONGEST_SIDE, _LONGEST_SIDE))

    def _depth(self, theta: Floats) -> int:
        """How many squares overlap at the middle of one of them, at most."""
        squares = self.squares(theta)
        gaps = abs(squares[:, None, :2] - squares[:, :2]).max(axis=2)
        return int((gaps <= squares[:, 2] / 2).sum(axis=1).max())

    def _sides_for(self, sign: int) -> Floats:
        """For each row, whether its square opens to the right (1) or the left (−1) while its miss has this sign.

        It opens away from the best line unless it would leave the plot. A side changes only with the miss's sign, when
        the square has no size, so no square ever jumps.
        """
        tries, box, x = self._course.tries, self.plot.box, self.plot.points(self._points)[:, 0]
        largest = (sign * self._misses(tries.tried)).max(axis=0)
        away = sign * (np.sign(tries.bowl.best[-1]) or 1)
        room = box.right - x if away > 0 else x - box.left
        return np.where((largest <= room) | (room > box.width / 2), away, -away)

    def squares(self, theta: Floats, grown: float = 1.0) -> Floats:
        """The centre and the side of each row's square, in points of the frame. It grows from the row."""
        misses, (x, y) = self._misses(theta), self.plot.points(self._points).T
        sides = grown * abs(misses)
        return np.column_stack([x + np.where(misses > 0, *self._sides) * sides / 2, y + grown * misses / 2, sides])

    def show(self, moment: Moment) -> None:
        course, theme, theta = self._course, self.plot.theme, self._course.theta(moment)
        self._crowd.show(moment)
        self._pointed_axes(moment)
        best = course.best_shown(moment)
        trace(self._current, self._line(theta))
        if self._current.get_color() != (color := mix(theme.model, theme.optimum, best)):
            self._current.set_color(color)
        fade(moment.eased(beat_of(LINE, 0)), self._current)
        fade(best, *self._best_name)
        for index, (line, name) in enumerate(self._left_behind):
            opacity = moment.opacity("line", index)
            following = beat_of(LINE, index + 1) if index + 1 < course.count else MORE
            fade(opacity * (moment.progress(following) > 0), line)
            fade(opacity * moment.eased(beat_of(LINE, index), 0.6, 1), *name)

        reach = course.grown(moment, RESIDUALS) * moment.visible(RESIDUALS)
        feet = self._points + np.outer(reach * self._misses(theta) / self.plot.scale[1], (0, 1))
        trace(self._residuals, ties(self._points, feet) if reach else ())
        squares = self.squares(theta, course.grown(moment, SQUARES))
        self._squares.move(squares)
        fade(moment.opacity("row"), self._residuals)
        fade(moment.opacity("row") * moment.visible(SQUARES), self._squares)
        for row, square in zip(self._sample.pointed, self._pointed_squares, strict=True):
            square.move(squares[[row.place]])
            fade(moment.emphasis("row", row.table_row) * moment.visible(SQUARES), square)


def _along(line: Floats) -> Floats:
    """Places for a line's name, from its right end."""
    return np.linspace(line[1], line[0], 24)[1:-1]
