"""The cost as a surface, with the paths on it. It is cut off at one height where it can be, so that it is a bowl."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from gdviz.core.arrays import Floats
from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.landscape import axis_names, held_notes, landscape_of, optimum_if_known, star
from gdviz.descent.panels.opening import POINT, brought_in, optimum_shown
from gdviz.descent.panels.relief import Relief
from gdviz.descent.panels.runs import Runs, Track
from gdviz.descent.panels.symbols import cost_name, only_first_space
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.cube import AZIMUTH, Cube
from gdviz.draw.canvas.geometry import interpolated, travelled
from gdviz.draw.canvas.plot import trace
from gdviz.draw.style.look import Look
from gdviz.draw.style.themes import Theme
from gdviz.draw.timeline import Moment

_HEIGHT, _ELEVATION = 0.95, 49
_ORBIT_DEGREES, _TROUGH_DEGREES = 100, 30  # the floor of a narrow bowl can be seen only along its length
_LIGHT = np.array([-0.62, 0.35, 0.7])  # as the viewer sees it: from the left, from above and from the front
_BANDS = 7
_PIECES_OF_PATH, _MARKED_STEPS = 240, 12
_SIGHT = np.linspace(0.06, 1.5, 28)  # distances along a line of sight at which the surface is looked for
_GRAZE = 0.006  # a line of sight may dip this far into the surface, which is known only on a grid
_BEHIND = 0.35  # the opacity of a mark that the surface hides


def _shaded(places: Floats, view: Floats, theme: Theme) -> Floats:
    """A colour for each cell: deeper towards the bottom, as in the contour, and lit from one side."""
    from matplotlib.colors import to_rgba

    normals = np.cross(places[:-1, 1:] - places[1:, :-1], places[1:, 1:] - places[:-1, :-1])
    normals *= np.sign(normals[..., 2:]) / np.linalg.norm(normals, axis=-1, keepdims=True).clip(1e-12)
    seen = normals @ view.T
    is_underside = seen[..., 2] < 0
    lit = np.where(is_underside, -1, 1) * (seen @ _LIGHT)
    heights = (places[:-1, :-1, 2] + places[1:, 1:, 2]) / 2 / _HEIGHT
    bands = np.floor(np.sqrt(heights.clip(0, 0.999)) * _BANDS) / _BANDS
    strength = np.where(is_underside, 0.8, 0.5 - 0.44 * bands) + 0.3 * (1 - lit.clip(0))
    paper, ink = np.array(to_rgba(theme.background)), np.array(to_rgba(theme.data))
    return np.asarray(paper + (ink - paper) * strength.clip(0, 1)[..., None])


def _is_seen(cube: Cube, relief: Relief, points: Floats, slopes: Floats) -> NDArray[np.bool_]:
    """Whether the line of sight from each point of the surface gets out without passing under the surface."""
    towards_viewer = cube.step(cube.view[2])
    x, y, height = points.T[:, :, None] + np.outer(towards_viewer, _SIGHT)[:, None]
    is_behind = (relief.rough_heights(x, y) > height + _GRAZE).any(axis=1)
    # A wall that faces away hides its own points, which takes exact slopes to tell.
    faces_away = slopes @ towards_viewer[:2] > towards_viewer[2]
    return np.asarray(~(is_behind | faces_away))


def _route(relief: Relief, track: Track) -> tuple[Floats, Floats]:
    """Fractional rows and their points. A step is straight on the floor and bends over the surface, so it is cut up."""
    path = relief.landscape.flat(track.thetas)
    along = travelled((path / np.diff(relief.window).ravel()).clip(-1e6, 1e6))
    along = np.concatenate([[0], np.diff(along).clip(max=3).cumsum()])
    rows = np.union1d(np.interp(np.linspace(0, along[-1], _PIECES_OF_PATH), along, track.rows), track.rows[:60])
    return rows, relief.lifted(interpolated(path, track.rows, rows))


def _best_azimuth(cube: Cube, relief: Relief, points: Floats, turn: float) -> float:
    """Where to start a turn of that many degrees, so that the surface hides as little of a path as it can."""
    slopes = relief.slopes(points)

    def seen(azimuth: float) -> float:
        cube.turn(azimuth)
        is_seen = _is_seen(cube, relief, points, slopes)
        return float(is_seen.mean() + is_seen[-1])

    # The turn ends on a corner, where both axes are named, and that last view counts double because it is the poster.
    corners = AZIMUTH - turn + 90 * np.arange(4)
    if relief.is_trough:  # it lies along a diagonal of the floor, so the turn is centred on one
        corners = -45 - turn / 2 + 90 * np.arange(4)
    scores = [np.mean([seen(corner + share * turn) for share in (0.5, 1, 1)]).round(1) for corner in corners]
    return float(corners[np.argmax(scores)])


@np.errstate(all="ignore")
def surface(runs: Runs, cell: Cell) -> Show:
    from gdviz.draw.canvas.mesh import Mesh

    tracks, look, theme = runs.spaces[0], cell.look, cell.look.theme
    landscape = landscape_of(runs, tracks)
    relief = Relief(runs, landscape)
    names = axis_names(runs, landscape.run, look)
    if cell.widest(names) > 0.38 * cell.box.width:
        names = axis_names(runs, landscape.run, look, in_words=False)
    height = cost_name(landscape.run, look)
    names.append(look.say("descent.logarithmic", name=height) if relief.is_steep else height)
    cube = Cube(cell, [*relief.window, (0, 1)], names, _HEIGHT, _ELEVATION, has_post=not relief.is_bowl)
    plot, places, mesh = cube.plot, cube.unit(relief.mesh), Mesh()
    mesh.set_zorder(1)
    plot.ax.add_artist(mesh)
    rim = plot.line((), theme.tint(theme.data, 0.85), 3, zorder=2)
    routes = [_route(relief, track) for track in tracks]
    sloped_routes = [(points, relief.slopes(points)) for _, points in routes]
    lines = [plot.line((), each.color, 5, zorder=4) for each in tracks]
    stops = [plot.dots((), each.color, 12, each.marker, rim=False, zorder=4.5) for each in tracks]
    heads = [plot.dots((), each.color, 26, each.marker, zorder=6) for each in tracks]
    mark, goals = star(plot, size=34), relief.lifted(landscape.goals[:1])
    degrees = runs.settings.orbit * (_TROUGH_DEGREES if relief.is_trough else _ORBIT_DEGREES)
    first_azimuth, visible_routes = _best_azimuth(cube, relief, routes[0][1], degrees), {}

    def turn(azimuth: float) -> list[Floats]:
        """Returns each route on screen, with NaN where it is hidden."""
        cube.turn(azimuth)
        # Cells are drawn from far to near. A bowl's go outwards, since along a line of sight higher is nearer.
        x_step, y_step = np.where(cube.view[2, :2] >= 0, 1, -1)
        ordered = places if relief.is_bowl else places[::y_step, ::x_step]
        mesh.change(ordered @ cube.view[:2].T, _shaded(ordered, cube.view, theme).reshape(-1, 4))
        trace(rim, places[-1] @ cube.view[:2].T if relief.is_bowl else ())
        mark.move(cube.flat(goals))
        return [
            np.where(_is_seen(cube, relief, points, slopes)[:, None], cube.flat(points), np.nan)
            for points, slopes in sloped_routes
        ]

    def opacity_at(points: Floats) -> float:
        return 1.0 if _is_seen(cube, relief, points, relief.slopes(points)).all() else _BEHIND

    @np.errstate(all="ignore")
    def show(moment: Moment) -> None:
        nonlocal visible_routes
        azimuth = first_azimuth + degrees * moment.time / moment.timeline.length
        if azimuth not in visible_routes:
            visible_routes = {azimuth: turn(azimuth)}
        entered = brought_in(moment, POINT)
        fade(optimum_shown(moment) * opacity_at(goals), mark)
        for index, track in enumerate(tracks):
            rows, place = routes[index][0], track.place(moment)
            passed = visible_routes[azimuth][index][rows <= place]
            tip = relief.lifted(landscape.flat(track.theta(moment))[None])
            tip_opacity = opacity_at(tip)
            trace(lines[index], np.vstack([passed, cube.flat(tip)]) if tip_opacity == 1 else passed)
            marked = passed[np.isin(rows[: len(passed)], np.arange(_MARKED_STEPS))]
            stops[index].move(marked[np.isfinite(marked[:, 0])])
            heads[index].move(cube.flat(tip[np.isfinite(tip[:, 2])]))
            fade(entered * track.opacity(moment), lines[index], stops[index])
            fade(entered * track.opacity(moment) * tip_opacity, heads[index])

    return show


def _lacks(runs: Sequence[Run]) -> str | None:
    if runs[0].objective is None or min(run.log.theta.shape[1] for run in runs) < 2:
        return "`data` or a `function`, with two parameters or more"
    return None


def _footnotes(runs: Runs, look: Look) -> list[str]:
    return [*held_notes(runs, look), *only_first_space(runs, look, "race.drawn-surface")]


PANEL = DescentPanel(
    name="surface",
    description="the cost in 3-D, with the path",
    rank=50,
    draw=surface,
    lacks=_lacks,
    footnotes=_footnotes,
    opening=(POINT,),
    parts=optimum_if_known,
    uses_pair=True,
    width=1.1,
    height=2.2,
)
