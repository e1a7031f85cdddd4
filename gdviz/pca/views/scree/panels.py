"""Bars by component: the eigenvalues, and their running share.

They follow "bars" and "sum", then the rules "kaiser", "cumulative" and "parallel", and the "end".
A rule's own beat draws its line, and the next, such as "kaiser-keeps", shows what it keeps.
"""

from collections.abc import Callable

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import bars, ties
from gdviz.draw.canvas.naming import SOLID
from gdviz.draw.canvas.plot import DASHED, Plot, trace
from gdviz.draw.timeline import Moment, ease
from gdviz.pca.drawing.bar_chart import THICKNESS, bar_plot, bar_values, reveal
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller

RULES = ("kaiser", "cumulative", "parallel")
_USUAL_MOST = 20


def rule_colors(display: Display) -> dict[str, str]:
    purple, gold, _, teal, *_ = display.theme.others
    return dict(zip(RULES, (gold, teal, purple), strict=True))


def components_shown(display: Display) -> int:
    """A long tail is left off, but never a component that a rule keeps."""
    kept = max(getattr(display.study.keep, rule) for rule in RULES)
    return int(min(display.pca.components, max(_USUAL_MOST, kept + 2)))


class _Bars:
    """Bars that grow one after another. While a rule is on, those that it drops turn pale."""

    def __init__(
        self, plot: Plot, display: Display, heights: Floats, text: Callable[[float], str], lines: list[Floats]
    ) -> None:
        """Numbers and names keep off the rules' `lines`."""
        self._keep, self._heights, self._places = display.study.keep, heights, np.arange(1, len(heights) + 1)
        theme = plot.theme
        self._pale, self._solid = plot.shape(theme.tint(theme.data, 0.2)), plot.shape(theme.tint(theme.data, 0.62))
        self._pointed = {
            index: plot.shape(theme.data, 2.5)
            for index in display.component_things(len(heights)).highlighted(display.settings)
        }
        self._values = bar_values(plot, heights, text, lines)
        self.labeller = Labeller(plot, display)
        self.labeller.avoid_line(bars(self._places, heights, THICKNESS), SOLID)
        for line in lines:
            self.labeller.avoid_line(line)
        for label in self._values:
            self.labeller.reserve(label.box)

    def show(self, moment: Moment, beat: str, verdict: int) -> None:
        count = len(self._places)
        grown = np.array([ease(moment.progress(beat) * 2 - index / max(count - 1, 1)) for index in range(count)])
        kept = float(count)
        for rule in RULES:
            kept += (getattr(self._keep, rule) - kept) * moment.eased(f"{rule}-keeps") * moment.visible(rule)
        kept += (verdict - kept) * moment.eased("end") * min(map(moment.visible, RULES))
        outline = bars(self._places, self._heights * grown, THICKNESS)
        self._pale.move(outline)
        self._solid.move(np.minimum(outline, (kept + 0.5, np.inf)))
        fade(moment.opacity("component"), self._pale, self._solid)
        for index, bar in self._pointed.items():
            bar.move(outline[4 * index : 4 * index + 4])
            fade(moment.emphasis("component", index), bar)
        reveal(self._values, grown)


def _rule(plot: Plot, display: Display, labeller: Labeller, rule: str, curve: Floats, nudge: float = 0) -> Show:
    """The rule's line, and a cut after the last component that it keeps."""
    color, kept = rule_colors(display)[rule], getattr(display.study.keep, rule)
    line = plot.line((), color, 4, linestyle=DASHED, zorder=3)
    x = kept + 0.5 + nudge / plot.scale[0]
    top = np.array([x, np.interp(x, *curve.T)])
    marks = [plot.line(ties([top], [(x, 0)]), color, 5, zorder=3), plot.dots(top, color, 20, clip=False)]
    key = f"{rule}_line" if plot.box.width > 500 else f"by_{rule}"
    text = display.say(key, count=kept, percent=100 * display.study.keep.threshold)
    along = np.linspace(plot.xlim[1], plot.xlim[0], 14)
    labels = labeller.clear_of_marks(np.column_stack([along, np.interp(along, *curve.T)]), text, color=color, bold=True)

    def show(moment: Moment) -> None:
        end = curve[0, 0] + np.ptp(curve[:, 0]) * moment.eased(rule)
        trace(line, [*curve[curve[:, 0] < end], (end, np.interp(end, *curve.T))])
        fade(moment.visible(rule), line)
        fade(moment.visible(rule) * moment.eased(f"{rule}-keeps"), *labels, *marks)

    return show


def eigenvalues(display: Display) -> Panel:
    def panel(cell: Cell) -> Show:
        keep, say, count = display.study.keep, display.say, components_shown(display)
        values, noise, places = display.pca.eigenvalues[:count], keep.parallel_curve[:count], range(1, count + 1)
        top = 1.16 * max(values[0], noise[0])
        plot = bar_plot(cell, places, top, say("component"), say("eigenvalue"))
        text = display.numbers.steady(float(values[0]))
        level = plot.level(keep.kaiser_line)
        curve = np.column_stack([[0.5, *places, count + 0.5], [noise[0], *noise, noise[-1]]])
        lines, zero = [level, curve], text(0)
        columns = _Bars(plot, display, values, lambda each: "≈0" if each and text(each) == zero else text(each), lines)
        apart = 6 if keep.kaiser == keep.parallel else 0
        rules = [
            _rule(plot, display, columns.labeller, "kaiser", level, -apart),
            _rule(plot, display, columns.labeller, "parallel", curve, apart),
        ]

        def show(moment: Moment) -> None:
            columns.show(moment, "bars", max(keep.kaiser, keep.parallel))
            for rule in rules:
                rule(moment)

        return show

    return panel


def cumulative(display: Display) -> Panel:
    def panel(cell: Cell) -> Show:
        say, count, threshold = display.say, components_shown(display), display.study.keep.threshold
        plot = bar_plot(cell, range(1, count + 1), 1.16, say("kept"), say("share"), shares=True)
        level = plot.level(threshold)
        columns = _Bars(plot, display, display.pca.cumulative[:count], display.share, [level])
        rule = _rule(plot, display, columns.labeller, "cumulative", level)

        def show(moment: Moment) -> None:
            columns.show(moment, "sum", display.study.keep.cumulative)
            rule(moment)

        return show

    return panel
