"""From squares to a point: copies of the squares become their mean, half of that is the cost, and the cost drops."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.scenes.cost.course import NUMBER, POINT, RESIDUALS, SQUARES, Course, beat_of
from gdviz.descent.scenes.cost.points import DOT, PointsPicture
from gdviz.descent.scenes.cost.squares import SquaresPicture
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.geometry import blend
from gdviz.draw.canvas.plot import paper
from gdviz.draw.canvas.squares import Squares
from gdviz.draw.style.look import BODY, LABEL
from gdviz.draw.timeline import Moment, ease

_STAGGER = 0.3  # the share of the gathering over which the squares set off, one after another
_MET = 0.8  # the share by which they have all arrived
_NUMBER_ROOM = 60
_LOWER_HALF = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5)])
_TERMS = (
    (RESIDUALS, "cost.term-residual", "h(x) - y"),
    (SQUARES, "cost.term-square", "(h(x) - y)^2"),
    (NUMBER, "cost.term-mean", r"\displaystyle J = \frac{1}{2m} \sum (h(x) - y)^2"),
)


class Gathering:
    """It is drawn over both pictures, in points of the frame."""

    def __init__(self, course: Course, data: SquaresPicture, cost: PointsPicture, cell: Cell) -> None:
        self._course, self._data, self._cost = course, data, cost
        sheet, look, theme = paper(cell), cell.look, cell.look.theme
        self._flying = Squares(sheet, theme.model, data.fill / 2, 0.5, zorder=3)
        self._mean = Squares(sheet, theme.tint(theme.model, 0.15), 1, 0, zorder=4)
        self._half = sheet.shape(theme.tint(theme.model, 0.5), zorder=5)
        self._edge = Squares(sheet, theme.model, 0, 1, zorder=6, width=3.5)
        self._dot = sheet.dots((), theme.model, DOT, zorder=7)
        self._number = cell.label((0, 0), "", size=BODY, bold=True, ha="center", va="center", halo=True)
        self._texts = [look.say("cost.equals", cost=finding.cost) for finding in course.tries.results]
        self._widths = [cell.width(text, BODY, bold=True) for text in self._texts]
        self._targets = cost.plot.points(cost.places)
        _, y, side = self._meeting(0)
        self._formula = _formula(cost.cell, taken_above=y - side / 2 - _NUMBER_ROOM)

    def _meeting(self, index: int) -> Floats:
        """The mean square's centre and side. It has the data's scale, and is as nearly above its point as it can be."""
        box = self._cost.cell.box.inset(top=50)
        side = min(np.sqrt(2 * self._course.tries.costs[index]) * self._data.plot.scale[1], box.width, box.height)
        margin = max(side, self._widths[index]) / 2 + 4
        x = np.clip(self._targets[index, 0], box.left + margin, box.right - margin)
        return np.array([x, box.top - side / 2, side])

    def show(self, moment: Moment) -> None:
        index = min(self._course.index(moment), self._course.count - 1)
        gathered, dropped = moment.progress(beat_of(NUMBER, index)), moment.progress(beat_of(POINT, index))
        squares, met = self._data.squares(self._course.tries.thetas[index]), self._meeting(index)
        delays = np.linspace(0, _STAGGER, len(squares))
        shares = np.array([ease((gathered - delay) / (_MET - _STAGGER)) for delay in delays])[:, None]
        self._flying.move((squares * (1 - shares) + met * shares)[(shares[:, 0] > 0) & (shares[:, 0] < 1)])

        # First the square shrinks to a dot, and then the dot falls.
        shrunk, fallen = ease(dropped / 0.4), ease((dropped - 0.3) / 0.7)
        centre, side = blend(met[:2], self._targets[index], fallen), met[2] * (1 - shrunk)
        for artist in (self._mean, self._edge):
            artist.move(np.array([[*centre, side]]))
        self._half.move(centre + _LOWER_HALF * side)
        self._dot.move(centre)
        has_room_inside = met[2] > self._widths[index] + 16
        below = (0 if has_room_inside else met[2] / 2 + 30) * (1 - shrunk) + 40 * shrunk
        self._number.change(self._texts[index], at=(float(met[0]), float(centre[1] - below)))

        halved, visible = ease((gathered - _MET) / (1 - _MET)), moment.visible(SQUARES)
        fade(visible, self._flying)
        fade(visible * ease((gathered - 0.4) / 0.3), self._mean, self._edge)
        fade(visible * halved, self._half)
        fade(shrunk * (dropped < 1), self._dot)
        fade(halved * (1 - ease((dropped - 0.5) / 0.3)), self._number)
        self._formula(moment)
        self._cost.show(moment, self._number)


def _formula(cell: Cell, taken_above: float) -> Show:
    """Until the first point falls there, the cost's cell builds up the cost's formula.

    If it reaches above `taken_above`, all but its last line leave early, to make room for the mean square.
    """
    look, box = cell.look, cell.box
    spacing, rows = min(box.height / 4.6, 160), []
    highest = box.bottom + 70 + 2.9 * spacing
    for index, (stage, phrase, tex) in enumerate(_TERMS):
        x, top = box.centre[0], highest - spacing * index
        name = look.say(phrase)
        words = cell.label((x, top), name, box.width, size=LABEL, color=look.theme.muted, ha="center", va="top")
        size = max(spacing / 3, LABEL)
        symbols = cell.label((x, words.box.bottom - 8), look.math(tex), box.width, size=size, ha="center", va="top")
        leaves_in = NUMBER if highest > taken_above and stage != NUMBER else POINT
        rows.append((beat_of(stage, 0), beat_of(leaves_in, 0), words, symbols))

    def show(moment: Moment) -> None:
        for comes, leaves, *labels in rows:
            fade(moment.eased(comes, 0.4, 1) * (1 - moment.eased(leaves, 0, 0.25)), *labels)

    return show
