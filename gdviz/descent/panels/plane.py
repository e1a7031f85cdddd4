"""A run with many parameters, on the plane of its own path's first two principal components.

The rings are the true cost in that plane. The path is only its shadow there, so the axes say how much of it they hold.
"""

from collections.abc import Sequence

from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.contour.level_sets import sample_notes
from gdviz.descent.panels.contour.picture import Picture
from gdviz.descent.panels.contour.shots import Shot
from gdviz.descent.panels.landscape import Landscape, optimum_if_known, whole_window
from gdviz.descent.panels.opening import POINT
from gdviz.descent.panels.runs import Runs
from gdviz.descent.sim.plane import Plane, path_plane
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.cell import Cell, Show
from gdviz.draw.style.look import Look


def _landscape(runs: Runs) -> tuple[Landscape, Plane]:
    track = runs.tracks[0]
    found = path_plane(track.run.log, track.last)
    return Landscape((track,), found.axes, found.centre), found


def plane(runs: Runs, cell: Cell) -> Show:
    (landscape, found), look = _landscape(runs), cell.look
    symbols = [look.say("landscape.component", number=number) for number in (1, 2)]
    names = [
        f"{symbol} ({look.numbers.percent(share, 1)})" for symbol, share in zip(symbols, found.shares, strict=True)
    ]
    xlim, ylim = whole_window(landscape)
    picture = Picture(cell, landscape, [Shot((xlim, ylim), 0)], names, symbols, equal=False)
    # Rounded down, so that a plane which misses part of the path never claims all of it.
    share = look.numbers.percent(int(found.share * 1000 + 1e-6) / 1000, 1)
    picture.notes[0].in_corner(look.say("landscape.share", share=share))
    return picture.finish()


def _lacks(runs: Sequence[Run]) -> str | None:
    return None if min(run.log.theta.shape[1] for run in runs) >= 2 else "two parameters or more"


def _footnotes(runs: Runs, look: Look) -> list[str]:
    return sample_notes(_landscape(runs)[0], look)


PANEL = DescentPanel(
    name="plane",
    description="the path on the plane of its own first two principal components",
    rank=25,
    draw=plane,
    lacks=_lacks,
    parts=optimum_if_known,
    footnotes=_footnotes,
    opening=(POINT,),
    groups=lambda runs: [(track,) for track in runs.tracks],
    shares_axes=lambda runs: False,
    width=1.1,
    height=2.2,
)
