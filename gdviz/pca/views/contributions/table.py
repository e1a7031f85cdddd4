"""A bar for each variable's contribution to each of two components, against the line of an even share."""

from collections.abc import Callable

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import rectangle
from gdviz.draw.canvas.plot import DASHED, Plot, paper
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.motion import presence
from gdviz.pca.drawing.variable_rows import VariableRows, rows_that_fit
from gdviz.pca.sim.components import TIE
from gdviz.pca.sim.selection import top_contributors
from gdviz.pca.views.contributions.circle import cos2_text, quality_of, shade

BEATS = ("first", "second")
"""Over which each component's bars grow."""
_HEADER, _FOOTER, _TALLEST_ROW = 54, 48, 110
_SIGN, _QUALITY = 30, 100  # the widths of those columns
_NUMBERED = 200  # the width that a column needs to have numbers beside its bars
_NAMES = 0.36  # their share of the width, at most


def even_share(display: Display) -> str:
    return f"{display.numbers.short(100 / len(display.names))}%"


def _variables(display: Display, lines: int) -> list[int]:
    """As many as fit: those pointed at and the largest contributors, in the order of the first component."""
    shares = display.pca.contributions[:, display.pair]
    count = lines if len(shares) <= lines else lines - 1
    shown = list(dict.fromkeys([*display.pointed_variables, *top_contributors(shares, count)]))[:count]
    return sorted(shown, key=lambda variable: (-round(shares[variable, 0], 12), variable))


def contribution_table(display: Display, opacity: Callable[[Moment], float]) -> Panel:
    def panel(cell: Cell) -> Show:
        box, plot = cell.box.inset(top=_HEADER, bottom=_FOOTER), paper(cell)
        shown = _variables(display, rows_that_fit(box))
        rows = VariableRows(cell.within(box), display, shown, box.width * _NAMES, _TALLEST_ROW)
        places = rows.body.inset(left=10, right=_QUALITY).columns([1, 1], 8)
        columns = [_bars(plot, place, display, axis, shown, rows.heights) for axis, place in enumerate(places)]
        even = display.say("line", count=len(display.names), share=even_share(display))
        note = cell.label(
            (box.left, rows.bottom - 12), even, box.width, size=SMALL, color=display.theme.muted, va="top"
        )
        heading = cell.label((box.right, rows.body.top + 14), display.say("cos2"), bold=True, ha="right", va="bottom")
        qualities = [
            cell.label(
                (box.right, y),
                cos2_text(display, cos2),
                size=SMALL,
                color=shade(display, cos2),
                ha="right",
                va="center",
            )
            for cos2, y in zip(quality_of(display)[shown], rows.heights, strict=True)
        ]

        def show(moment: Moment) -> None:
            whole = opacity(moment)
            arrived = whole * presence(moment, "shade", None) * moment.visible("arrows")
            rows.show(moment, whole)
            fade(whole, note)
            fade(arrived, heading)
            for variable, quality in zip(shown, qualities, strict=True):
                fade(arrived * moment.opacity("variable", variable), quality)
            for column in columns:
                column(moment, whole)

        return show

    return panel


def _bars(
    plot: Plot, place: Box, display: Display, axis: int, shown: list[int], heights: Floats
) -> Callable[[Moment, float], None]:
    """One component's column. Both have one scale, and bars that pass the line are darker."""
    cell, theme, index, beat = plot.cell, plot.theme, display.pair[axis], BEATS[axis]
    both, even = display.pca.contributions[shown][:, display.pair], 1 / len(display.names)
    texts = [[display.share(share) for share in column] for column in both.T]
    if place.width < _NUMBERED:
        texts = [[""] * len(shown)] * 2
    zero, thickness = place.left + _SIGN, min(0.32 * place.height / len(shown), 22)
    scale = max(place.right - zero - cell.widest(texts[0] + texts[1]) - 8, 10) / max(both.max(), even)
    shares, weights, line = both[:, axis], display.pca.loadings[shown, index], zero + even * scale
    frame = [
        cell.label((zero, place.top + 14), display.component(index), bold=True, va="bottom"),
        plot.line([(zero, place.top), (zero, place.bottom)], theme.muted, 1.8, zorder=3),
        plot.line([(line, place.top), (line, place.bottom)], theme.text, 2.5, zorder=3, linestyle=DASHED),
    ]
    rows = []
    for share, weight, text, y in zip(shares, weights, texts[axis], heights, strict=True):
        sign, color = ("+", theme.model) if weight > 0 else ("−", theme.data)
        if share <= TIE:
            sign = ""
        strength, ink = (0.9, theme.text) if share > even * (1 - TIE) else (0.35, theme.muted)
        at = (max(zero + share * scale, line) + 8, y)
        rows.append(
            (
                plot.shape(theme.tint(theme.muted, strength)),
                plot.shape(theme.tint(color, strength), 2.5),
                cell.label(at, text, size=SMALL, color=ink, va="center"),
                cell.label((zero - _SIGN / 2, y), sign, size=SMALL, color=color, bold=True, ha="center", va="center"),
            )
        )

    def show(moment: Moment, whole: float) -> None:
        fade(whole, *frame)
        grown, signed = moment.eased(beat, 0, 0.8), moment.eased("signs")
        for variable, share, y, (bar, signed_bar, value, sign) in zip(shown, shares, heights, rows, strict=True):
            opacity = whole * moment.visible("weights") * moment.opacity("variable", variable)
            corners = rectangle((zero, zero + share * scale * grown), (y - thickness, y + thickness))
            bar.move(corners)
            signed_bar.move(corners)
            fade(opacity * (signed < 1), bar)
            fade(opacity * signed, signed_bar, sign)
            fade(opacity * presence(moment, beat, None), value)

    return show
