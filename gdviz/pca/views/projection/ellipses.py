"""Each group's centre and ellipse. They come from all its rows, also where only a sample is drawn."""

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import fade
from gdviz.draw.canvas.geometry import circle
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.timeline import Beat, Moment
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.overlay import ShowOverlay
from gdviz.pca.sim.ellipses import FEWEST, LEVEL, ellipse_of

_RIM = circle(72)
_CENTRE = 28


class GroupEllipses:
    parts: tuple[str, ...] = ("ellipses",)

    def __init__(self, display: Display, scores: Floats) -> None:
        """`scores` has the place of every row."""
        self._display, groups = display, display.study.members
        members = [scores[groups[name]] for name in display.group_things.names if name in groups]
        self._centres = np.array([points.mean(axis=0) for points in members])
        self._ellipses = {index: ellipse_of(points) for index, points in enumerate(members) if len(points) >= FEWEST}
        self._rows = sum(len(members[index]) for index in self._ellipses)
        self._rims = {index: each.centre + _RIM @ each.axes for index, each in self._ellipses.items()}
        self.points = np.vstack([self._centres, *self._rims.values()])

    def note(self) -> str:
        without = len(self._centres) - len(self._ellipses)
        return self._display.look.say("pca-ellipses.too_small", count=without, fewest=FEWEST) if without else ""

    def beats(self) -> list[Beat]:
        say, numbers = self._display.look.say, self._display.numbers
        inside = sum(each.inside for each in self._ellipses.values())
        counts = {"inside": numbers.count(inside), "rows": numbers.count(self._rows)}
        covers = say("pca-ellipses.covers", level=numbers.percent(LEVEL), **counts)
        hidden, guess = (*self.parts, "groups"), say("pca-ellipses.guess")
        return [
            Beat("ellipses", 2, say("pca-ellipses.draw"), gives_away=hidden, instead=guess),
            Beat("coverage", 0, covers, key=True, gives_away=hidden, instead=guess),
        ]

    def draw(self, plot: Plot, labeller: Labeller) -> ShowOverlay:
        groups, theme = self._display.groups, self._display.theme
        rims = {index: plot.line((), groups[index].color, 3.5, zorder=4.5) for index in self._rims}
        centres = [
            [
                plot.dots(centre, theme.text, _CENTRE + 9, group.marker, zorder=4.8),
                plot.dots(centre, group.color, _CENTRE, group.marker, rim=False, zorder=4.8),
            ]
            for centre, group in zip(self._centres, groups, strict=False)  # rows with no group come last
        ]
        labeller.avoid((self._centres[:, None] + circle(8) * _CENTRE / 2 / plot.scale).reshape(-1, 2))
        for rim in self._rims.values():
            labeller.avoid_line(rim, 0.04)

        def show(moment: Moment, opacity: float) -> None:
            grown = moment.eased("ellipses", 0.25, 1)
            opacity *= moment.visible("ellipses") * moment.visible("groups")
            for index, marks in enumerate(centres):
                fade(opacity * moment.eased("ellipses", 0, 0.25) * moment.opacity("group", index), *marks)
            for index, line in rims.items():
                trace(line, self._centres[index] + (self._rims[index] - self._centres[index]) * grown)
                fade(opacity * (grown > 0) * moment.opacity("group", index), line)

        return show
