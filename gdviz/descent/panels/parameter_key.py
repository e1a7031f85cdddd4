"""For a plot with a curve for each parameter: which ones it has room for, their colours, and their names beside it."""

from collections.abc import Sequence

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.curves import AXES_HEIGHT
from gdviz.descent.panels.symbols import parameter_name, symbol
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.cell import Cell
from gdviz.draw.canvas.placing import spread
from gdviz.draw.canvas.plot import Plot
from gdviz.draw.style.look import SMALL

_ROW, _GAP, _STEADY_WIDTH = SMALL * 1.12, 20, 60


class ParameterKey:
    """Where there are too many to name, those with the most `interest` are chosen. A negative one rules it out.

    `colors` has one for each parameter. Without it, the chosen ones all differ.
    """

    def __init__(self, cell: Cell, run: Run, interest: Floats, colors: Sequence[str] | None) -> None:
        look, theme = cell.look, cell.look.theme
        palette, count = (*theme.others, theme.text), int((interest >= 0).sum())
        most = max(min(len(palette), count, int((cell.box.height - AXES_HEIGHT) / _ROW)), 1)
        self.chosen: list[int] = np.sort(np.argsort(-interest, kind="stable")[:most]).tolist()
        self.colors = [colors[index] for index in self.chosen] if colors else palette[:most]
        self._names = [parameter_name(run, index, look) for index in self.chosen]
        # Clips that take turns in one picture leave the same room, whatever their parameters are called.
        is_steady = run.settings.is_compared
        if is_steady or cell.widest(self._names) > cell.box.width * 0.3:
            self._names = [symbol(run, index, look) for index in self.chosen]
        self.room = cell.within(cell.box.inset(right=max(cell.widest(self._names), _STEADY_WIDTH * is_steady) + _GAP))
        """What is left for the plot."""
        phrase = "descent.parameters" if most == count else "descent.some-parameters"
        self.axis_name = look.say(phrase, shown=most, of=count)
        if run.model and run.model.scale != "none":
            self.axis_name = look.say("landscape.scaled-all", name=self.axis_name)

    def write(self, plot: Plot, theta: Floats) -> None:
        """Each name goes at the right edge, as near as it can be to the height of its value in `theta`."""
        wanted = plot.points([(0, value) for value in theta[self.chosen].clip(*plot.ylim)])[:, 1]
        heights = spread(wanted, _ROW, (plot.box.bottom + _ROW / 2, plot.box.top))
        for name, color, y in zip(self._names, self.colors, heights, strict=True):
            plot.cell.label((plot.box.right + _GAP, y), name, size=SMALL, color=color, va="center")
