"""The cost over two parameters, with each run's path."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.contour.arrows import ARROWS, arrows, pulls_of
from gdviz.descent.panels.contour.level_sets import sample_notes
from gdviz.descent.panels.contour.penalty import touching
from gdviz.descent.panels.contour.picture import Picture
from gdviz.descent.panels.contour.shots import has_equal_scales, move_name, plan
from gdviz.descent.panels.handles import offer_start
from gdviz.descent.panels.landscape import axis_names, held_notes, landscape_of, optimum_if_known, pair_of, window
from gdviz.descent.panels.opening import POINT
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import symbol
from gdviz.descent.panels.tangent import tangent
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.cell import Cell, Show
from gdviz.draw.canvas.geometry import evenly
from gdviz.draw.style.look import Look

_NEAR = 0.02  # of the window, within which two paths look like one
_HIDDEN_SHARE = 0.7  # of a path, which must lie that near to another for it to count as hidden


def contour(runs: Runs, cell: Cell) -> Show:
    run, look = runs.first, cell.look
    pair = pair_of(runs, run)
    if len(pair) == 1:
        return tangent(runs, cell)
    landscape = landscape_of(runs, runs.tracks, as_rings=True)
    names, symbols = axis_names(runs, run, look), [symbol(run, index, look) for index in pair]
    picture = Picture(cell, landscape, plan(runs, landscape), names, symbols, has_equal_scales(runs, landscape))
    offer_start(runs, picture.plot, landscape)
    if landscape.without_penalty:
        picture.shows.append(touching(picture, landscape))
    elif runs.compares_spaces and run.diagnosis.condition:
        picture.notes[-1].in_corner(look.say("descent.condition", value=look.numbers.short(run.diagnosis.condition)))
    most_pulls = 0
    for route in picture.routes:
        if pulls := pulls_of(runs, route.track):
            picture.shows.append(arrows(picture, landscape, route, pulls, are_named=not runs.is_race))
            most_pulls = max(most_pulls, len(pulls))
    return picture.finish(are_numbered=most_pulls < 2)


def _moves(runs: Runs) -> dict[str, int]:
    if runs.is_race or len(pair_of(runs, runs.first)) == 1:
        return {}
    shots = plan(runs, landscape_of(runs, runs.tracks, as_rings=True))
    return {move_name(index): shot.iteration for index, shot in enumerate(shots) if index}


def _groups(runs: Runs) -> list[tuple[Track, ...]]:
    """Runs that descend different costs never share a plot."""
    if runs.has_plot_each(by_rule=any(_hide_each_other(runs, space) for space in runs.spaces)):
        return [(track,) for track in runs.tracks]
    return runs.spaces


def _hide_each_other(runs: Runs, tracks: tuple[Track, ...]) -> bool:
    """Whether most of one path lies along another. Paths on a curve of one parameter show by their steps."""
    landscape = landscape_of(runs, tracks)
    if len(tracks) == 1 or len(landscape.directions) == 1:
        return False
    low, high = np.array(window(runs, landscape)).T
    places = (((landscape.flat(each.thetas) - low) / (high - low)).clip(-1, 2) for each in tracks)
    for one, other in combinations([evenly(path, 160) for path in places], 2):
        is_near = np.linalg.norm(one[:, None] - other, axis=-1) < _NEAR
        if max(is_near.any(axis=0).mean(), is_near.any(axis=1).mean()) > _HIDDEN_SHARE:
            return True
    return False


def _parts(runs: Runs) -> tuple[str, ...]:
    has_arrows = len(pair_of(runs, runs.first)) == 2 and pulls_of(runs, runs.tracks[0])
    return optimum_if_known(runs) + ((ARROWS,) if has_arrows else ())


def _footnotes(runs: Runs, look: Look) -> list[str]:
    landscape = landscape_of(runs, runs.spaces[0], as_rings=True)
    notes = [*held_notes(runs, look, as_rings=True), *sample_notes(landscape, look)]
    if landscape.without_penalty:
        notes.append(look.say("landscape.rings-without-penalty"))
    return notes


def _lacks(runs: Sequence[Run]) -> str | None:
    if runs[0].objective is None and min(run.log.theta.shape[1] for run in runs) < 2:
        return "two parameters, or the `data` or `function` that the log ran on"
    return None


PANEL = DescentPanel(
    name="contour",
    description="the cost over two parameters, with the path",
    rank=20,
    draw=contour,
    lacks=_lacks,
    footnotes=_footnotes,
    opening=(POINT,),
    pauses=_moves,
    parts=_parts,
    groups=_groups,
    uses_pair=True,
    shares_axes=lambda runs: len(runs.spaces) == 1,
    width=1.1,
    height=2.2,
)
