"""Supplementary rows, as hollow diamonds, and supplementary columns, as dashed arrows."""

from dataclasses import dataclass

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import fade
from gdviz.draw.canvas.geometry import ties
from gdviz.draw.canvas.plot import DASHED, Plot, trace
from gdviz.draw.timeline import Beat, Moment
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.motion import presence
from gdviz.pca.drawing.overlay import Overlay, ShowOverlay
from gdviz.pca.sim import findings

PART = "supplementary"
_ROWS, _COLUMNS = "extra-rows", "extra-columns"
_MOST_NAMED = 10
_DIAMOND = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 0)], float)
_RADIUS, _ARRIVING_RADIUS = 14, 60
_REPEATS = 0.95  # the correlation at which a column says much the same as a component
_FARTHEST = 1.6  # a supplementary row, as a multiple of the farthest fitted row's distance
_LONGEST = 1.25  # a dashed arrow in a biplot, as a multiple of the longest variable's


def _named(points: Floats, pointed: list[int]) -> list[int]:
    """Those pointed at, and the farthest from the origin."""
    return list(dict.fromkeys([*pointed, *np.argsort(-np.hypot(*points.T), kind="stable")[:_MOST_NAMED].tolist()]))


@dataclass(frozen=True)
class SupplementaryRows:
    display: Display
    scores: Floats
    """Each row's one or two coordinates on the components."""
    fitted: Floats
    """The same of the fitted rows."""
    parts = (PART,)

    @property
    def points(self) -> Floats:
        return self.scores / self._excess[:, None]

    @property
    def _excess(self) -> Floats:
        """The factor by which each row is pulled in, so that a far one does not squeeze the others into a dot."""
        reach = _FARTHEST * np.linalg.norm(self.fitted, axis=1).max() or 1  # Components with no variance score zero.
        excess: Floats = np.linalg.norm(self.scores, axis=1) / reach
        return excess.clip(min=1)

    def name(self, index: int) -> str:
        """A row that is drawn nearer than it is says where it lies."""
        name, numbers = self.display.extra_row_names[index], self.display.numbers
        if self._excess[index] == 1:
            return name
        place = numbers.listed(map(numbers.short, self.scores[index].tolist()))
        return self.display.look.say("pca-supplementary.beyond", name=name, place=place)

    def beats(self) -> list[Beat]:
        names = self.display.listed(self.display.extra_row_names)
        caption = self.display.look.say("pca-supplementary.rows", names=names, count=len(self.points))
        guess = self.display.look.say("pca-supplementary.guess", names=names)
        return [Beat(_ROWS, 1.6, caption, key=True, gives_away=self.parts, instead=guess)]

    def draw(self, plot: Plot, labeller: Labeller) -> ShowOverlay:
        display, color = self.display, self.display.theme.optimum
        diamonds = [plot.line((), color, 4, zorder=6) for _ in self.points]
        labeller.add_marks(self.points)
        pointed = [index for index in display.extra_things.highlighted(display.settings) if index < len(self.points)]
        names = {
            index: labeller.also_name(self.points[index], self.name(index), color=color, bold=True)
            for index in _named(self.points, pointed)
        }

        def show(moment: Moment, opacity: float) -> None:
            arrived = moment.eased(_ROWS, 0, 0.8)
            outline = _DIAMOND * (_ARRIVING_RADIUS + (_RADIUS - _ARRIVING_RADIUS) * arrived) / plot.scale
            for index, diamond in enumerate(diamonds):
                own = opacity * moment.visible(PART) * moment.opacity(PART, index)
                trace(diamond, self.points[index] + outline * (1 + 0.5 * moment.emphasis(PART, index)))
                fade(own * arrived, diamond)
                fade(own * presence(moment, _ROWS, None), *names.get(index, ()))

        return show


@dataclass(frozen=True)
class SupplementaryColumns:
    display: Display
    points: Floats
    """The arrows' tips."""
    parts = (PART,)

    def beats(self) -> list[Beat]:
        say, names = self.display.look.say, self.display.listed(self.display.extra_column_names)
        caption = say("pca-supplementary.columns", names=names, count=len(self.points))
        guess = say("pca-supplementary.guess", names=names)
        return [
            Beat(_COLUMNS, 1.8, caption, gives_away=self.parts, instead=guess),
            Beat("extra-correlation", 0, self._strongest(), key=True, gives_away=self.parts, instead=guess),
        ]

    def _strongest(self) -> str:
        display, say, pair = self.display, self.display.look.say, self.display.pair
        correlations = display.study.supplementary_correlations[:, pair]
        found, (first, second) = findings.strongest(correlations.ravel()), map(display.component, pair)
        if found.is_weak:
            names, r = display.listed(display.extra_column_names), display.correlation(abs(found.r))
            return say("pca-supplementary.weak", names=names, count=len(self.points), first=first, second=second, r=r)
        column, axis = divmod(found.holders[0], 2)
        name = display.extra_column_names[column]
        if np.abs(correlations[column]).min() >= findings.WEAK_CORRELATION:
            r_first, r_second = map(display.correlation, correlations[column].tolist())
            return say("pca-supplementary.both", name=name, first=first, second=second, r1=r_first, r2=r_second)
        key = "pca-supplementary.correlates"
        if abs(found.r) >= _REPEATS:
            key = "pca-supplementary.repeats" if found.r > 0 else "pca-supplementary.mirrors"
        return say(key, name=name, component=display.component(pair[axis]), r=display.correlation(found.r))

    def draw(self, plot: Plot, labeller: Labeller) -> ShowOverlay:
        display, color, tips = self.display, self.display.theme.optimum, self.points
        first = len(display.extra_row_names)  # the columns' place among the things to point at
        shafts = [plot.line((), color, 5, zorder=5.5, linestyle=DASHED) for _ in tips]
        heads = [plot.line((), color, 5, zorder=5.5) for _ in tips]
        # A name behind the origin would seem to say that its arrow points the other way.
        labeller.add_marks(tips, ties(-2 * tips, tips))
        pointed = [index - first for index in display.extra_things.highlighted(display.settings) if index >= first]
        names = {
            index: labeller.also_name(tips[index], display.extra_column_names[index], color=color, bold=True)
            for index in _named(tips, pointed)
        }

        def show(moment: Moment, opacity: float) -> None:
            grown = moment.eased(_COLUMNS, 0, 0.8)
            for index, tip in enumerate(tips * grown):
                own = opacity * moment.visible(PART) * moment.opacity(PART, first + index) * (grown > 0)
                arrow = plot.arrow((0, 0), tip)
                trace(shafts[index], arrow[:2])
                trace(heads[index], arrow[3:])
                fade(own, shafts[index], heads[index])
                fade(own * presence(moment, _COLUMNS, None), *names.get(index, ()))

        return show


def in_circle(display: Display) -> list[Overlay]:
    tips = display.study.supplementary_correlations[:, display.pair]
    return [SupplementaryColumns(display, tips)] if len(tips) else []


def in_biplot(display: Display, divisors: Floats, magnification: float) -> list[Overlay]:
    """Rows are scores ÷ `divisors`. A column gets the loadings of an average variable with its correlations."""
    study, pca, pair = display.study, display.pca, display.pair
    overlays: list[Overlay] = []
    if display.extra_row_names:
        scores, fitted = study.supplementary_scores[:, pair] / divisors, pca.scores[:, pair] / divisors
        overlays.append(SupplementaryRows(display, scores, fitted))
    if display.extra_column_names:
        deviations = np.where(pca.sdev[pair] > 0, pca.sdev[pair], np.inf)
        average_spread = np.sqrt(pca.total / len(pca.loadings))
        tips = study.supplementary_correlations[:, pair] * average_spread / deviations * divisors
        longest = _LONGEST * np.hypot(*(pca.loadings[:, pair] * divisors).T).max()
        tips /= max(np.hypot(*tips.T).max() / longest, 1)
        overlays.append(SupplementaryColumns(display, tips * magnification))
    return overlays
