"""The cloud in which PC1 swings, and a bar for each of the rows that turn it most."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import blend, circle, rectangle, segments
from gdviz.draw.canvas.plot import DASHED, Plot, paper, trace
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import RING, Labeller
from gdviz.pca.drawing.marks import plane, through_origin
from gdviz.pca.drawing.motion import heading, presence
from gdviz.pca.views.outlier.removal import Removal

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_CROSS = [[(-8, -8), (8, 8)], [(-8, 8), (8, -8)]]
_ARC = 150  # its radius
_LINE, _HEADER, _MOST_BARS = 62, 96, 9
_LEAST_SCALE = 10  # degrees: slight turns get short bars


def swung(moment: Moment) -> float:
    """How far PC1 has swung. It waits while the answer is hidden."""
    return moment.eased("swing") * moment.visible("optimum")


def angle_text(display: Display, degrees: float) -> str:
    return f"<{display.numbers.fixed(0.1, 1)}°" if degrees < 0.05 else f"{display.numbers.fixed(degrees, 1)}°"


def name_of(display: Display, row: int) -> str:
    """A row that shares its label with others also has its number."""
    labels, name = display.study.labels, display.row_name(row)
    if labels and labels[row] and labels.count(labels[row]) > 1:
        return f"{name} ({display.study.sample.row_numbers[row]})"
    return name


def swinging_axes(display: Display, removal: Removal) -> Panel:
    def panel(cell: Cell) -> Show:
        say, theme, turn = display.say, display.theme, removal.turn
        before, after = (places[display.rows] for places in removal.places)
        is_other = display.rows != removal.row
        spot, has_two_variables = before[~is_other][0], len(display.names) == 2
        axis_names = [say("across"), say("up_two" if has_two_variables else "up")]
        plot = plane(cell, np.vstack([before, after]), axis_names, 0.12)
        old = plot.line(through_origin(plot, heading(0)), theme.muted, 3, zorder=2, linestyle=DASHED)
        first, arc = plot.line((), display.accent, 6, zorder=3), plot.line((), display.accent, 3, zorder=3)
        # With more variables, PC2 does not lie in this plane.
        second = plot.line((), theme.tint(display.accent, 0.5), 3, zorder=2.8)
        ring = plot.line(spot + RING * circle(32) / plot.scale, theme.optimum, 4, zorder=7)
        cross = plot.line(spot + segments(_CROSS) / plot.scale, theme.optimum, 4, zorder=7)
        stills = [
            _Still(plot, display, removal.row, before, [("all", 0, display.accent)]),
            _Still(plot, display, removal.row, after, [("without", turn, display.accent), ("all", 0, theme.muted)]),
        ]
        cloud = Cloud(plot, display, [still.labeller for still in stills])

        def show(moment: Moment) -> None:
            share, is_gone = swung(moment), moment.progress("remove") > 0.6
            cloud.show(moment, blend(before, after, share), drawn=is_other | (not is_gone))
            fade(moment.eased("remove", 0, 0.3), ring)
            fade(is_gone, cross)
            trace(first, through_origin(plot, heading(turn * share)))
            trace(second, through_origin(plot, heading(turn * share + np.pi / 2)) if has_two_variables else ())
            trace(arc, heading(np.linspace(0, turn * share, 24)).T * _ARC / plot.scale if share else ())
            fade(share > 0, old)
            shown = moment.visible("optimum")
            stills[0].show(moment, 1 - shown * (1 - presence(moment, None, "swing")))
            stills[1].show(moment, shown * presence(moment, "swing", None))

        return show

    return panel


class _Still:
    """The names before the swing, or after it. Each of the `lines` is a phrase, an angle and a colour."""

    def __init__(
        self, plot: Plot, display: Display, row: int, points: Floats, lines: Sequence[tuple[str, float, str]]
    ) -> None:
        self.labeller = labeller = Labeller(plot, display, points, unnamed=[row])
        spot = points[display.rows == row]
        labeller.add_marks(spot)
        self._row_name: list[Artist] = []
        if row not in display.pointed_rows:  # or the cloud names it
            self._row_name = labeller.also_name(spot[0], name_of(display, row), color=display.theme.optimum, bold=True)
        for _, angle, _ in lines:
            labeller.avoid_line(through_origin(plot, heading(angle)), 0.3)
        self._line_names: list[Artist] = []
        for phrase, angle, color in lines:
            along = np.outer(np.linspace(1, -1, 60), through_origin(plot, heading(angle))[1])
            self._line_names += labeller.beside(along[plot.holds(along)], display.say(phrase), color=color, bold=True)
        labeller.name_all(6)

    def show(self, moment: Moment, opacity: float) -> None:
        self.labeller.show(moment, opacity)
        fade(opacity * moment.eased("remove", 0, 0.3), *self._row_name)
        fade(opacity, *self._line_names)


def influential_rows(display: Display, removal: Removal) -> Panel:
    def panel(cell: Cell) -> Show:
        box, theme, plot, found = cell.box, display.theme, paper(cell), removal.influence
        count = int(np.clip((box.height - _HEADER) // _LINE, 2, _MOST_BARS))
        own = found.rows.tolist().index(removal.row)
        places = list(range(min(count, len(found.rows))))
        places[-1] = max(places[-1], own)  # the removed row always has a bar
        rows, degrees = found.rows[places].tolist(), found.degrees[places]
        texts, angles = [name_of(display, row) for row in rows], [angle_text(display, each) for each in degrees]
        room = min(cell.widest(texts, bold=True) + 1, box.width * 0.7)
        zero = box.left + room + 14
        lengths = degrees / max(degrees[0], _LEAST_SCALE) * (box.right - zero - cell.widest(angles) - 12)
        title = cell.label((box.left, box.top - 20), display.say("influence"), box.width, bold=True, va="top")
        lines = []
        for index, row in enumerate(rows):
            y, is_own = box.top - _HEADER - _LINE * (index + 0.5), row == removal.row
            color = theme.optimum if is_own else theme.text
            name = cell.label(
                (zero - 14, y), texts[index], room, size=SMALL, color=color, bold=is_own, ha="right", va="center"
            )
            number = cell.label(
                (zero + lengths[index] + 10, y), angles[index], size=SMALL, color=theme.muted, va="center"
            )
            lines.append((y, name, plot.shape(color if is_own else theme.tint(theme.muted, 0.55)), number))

        def show(moment: Moment) -> None:
            shown = moment.visible("optimum")
            fade(moment.eased("swing", 0, 0.1), title)
            for row, length, (y, name, bar, number) in zip(rows, lengths, lines, strict=True):
                beat = "swing" if row == removal.row else "others"
                bar.move(rectangle((zero, zero + length * moment.eased(beat)), (y - 18, y + 18)))
                fade(shown * moment.eased(beat, 0, 0.1), name, bar)
                fade(shown * presence(moment, beat, None), number)

        return show

    return panel
