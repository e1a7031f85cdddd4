"""Three variables in a room, over the beats "orbit", "plane", "fall" and "face"."""

from itertools import product

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.camera import camera
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import blend, segments
from gdviz.draw.canvas.plot import paper, trace
from gdviz.draw.style.abridge import abridged
from gdviz.draw.style.look import SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.cloud import Cloud
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.labelling import Labeller
from gdviz.pca.drawing.marks import Ties, VariableArrows, plane
from gdviz.pca.drawing.motion import presence, turn

_SLANT = 0.42  # the cosine between the plane's normal and the line of sight at which both plane and fall show well
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
_ELEVATIONS = (14, 20, 26)
_NEAREST_WALL = 18  # degrees


def _viewpoint(loadings: Floats) -> tuple[float, float, float]:
    """The first and last azimuth, and the elevation. The orbit stays in one quadrant, so the same walls stay behind."""

    def fault(view: tuple[float, float, float]) -> float:
        right, up, toward = camera(*view[1:])
        still_to_turn = 2 - right @ loadings[:, 0] - up @ loadings[:, 1]
        off_slant = abs(abs(toward @ loadings[:, 2]) - _SLANT)
        first_lies_across = abs(right @ loadings[:, 0])
        return float(off_slant + 0.12 * still_to_turn - 0.4 * first_lies_across)

    ends = [(90 - _NEAREST_WALL, end) for end in (_NEAREST_WALL, 26, 34)]
    ends += [(90 - start, 90 - end) for start, end in ends]
    views = [(base + start, base + end, up) for base in range(0, 360, 90) for start, end in ends for up in _ELEVATIONS]
    return min(views, key=fault)


def _lattice(origin: Floats, along: Floats, across: Floats, count: int) -> Floats:
    """The (2(count + 1), 2, 3) rules of a parallelogram."""
    shares = np.linspace(0, 1, count + 1)[:, None, None]
    rules = [origin + shares * a + np.outer([0, 1], b) for a, b in ((along, across), (across, along))]
    return np.concatenate(rules)


def space(display: Display) -> Panel:
    def panel(cell: Cell) -> Show:
        theme, data, loadings, flat = display.theme, display.data, display.pca.loadings, display.scores[:, :2]
        feet = flat @ loadings[:, :2].T
        tips = loadings[:, :2] * 0.7 * np.hypot(*flat.T).max()
        last = plane(cell, np.vstack([flat, 1.12 * tips]), [display.axis(0), display.axis(1)])
        arrows = VariableArrows(last, display, np.arange(3), display.accent)
        closing = Labeller(last, display, flat, tips).name_all(14, np.arange(3))

        # The room is a box around the data, of which the three far walls are drawn.
        first_azimuth, last_azimuth, elevation = _viewpoint(loadings)
        cameras = [camera(azimuth, elevation) for azimuth in np.linspace(first_azimuth, last_azimuth, 5)]
        half = np.maximum(np.ptp(data, axis=0), 0.3 * np.ptp(data, axis=0).max()) * 0.53
        middle = (data.min(axis=0) + data.max(axis=0)) / 2
        outward = np.sign(cameras[0][2]) * half
        back, edges = middle - outward, np.diag(2 * outward)
        walls = np.concatenate([_lattice(back, edges[i], edges[j], 4) for i, j in ((0, 1), (0, 2), (1, 2))])
        # The variables run along the floor's two front edges, and up the edge on the left.
        leftmost = int(edges[1] @ cameras[0][0] < 0)
        starts = back + np.array([edges[1], edges[0], edges[leftmost]])
        rails = np.stack([starts, starts + edges], axis=1)
        rails = np.where((outward < 0)[:, None, None], rails[:, ::-1], rails)

        # The plane is a ruled rectangle around the rows' feet.
        low, high = flat.min(axis=0), flat.max(axis=0)
        sides = np.diag(np.maximum(high - low, 0.25 * (high - low).max()) * 1.06) @ loadings[:, :2].T
        corner = loadings[:, :2] @ (low + high) / 2 - sides.sum(axis=0) / 2
        rules, outline = _lattice(corner, sides[0], sides[1], 6), corner + _SQUARE @ sides

        # One zoom fits the room from every side of the orbit.
        plot = paper(cell)
        room = middle + np.array(list(product((-1, 1), repeat=3))) * half
        seen = np.vstack([*((room - middle) @ view[:2].T for view in cameras), (outline - middle) @ cameras[-1][:2].T])
        free = cell.box.inset(left=44, bottom=40, right=10, top=4)
        zoom = min(np.array([free.width, free.height]) / np.ptp(seen, axis=0))
        centre = free.centre - zoom * (seen.min(axis=0) + seen.max(axis=0)) / 2
        facing = turn(cameras[-1][:2].T, loadings[:, :2])

        wall_lines = plot.line((), theme.tint(theme.muted, 0.25), 1.6, zorder=1, solid_capstyle="butt")
        rail_lines = plot.line((), theme.muted, 2.5, zorder=1.5)
        surface, surface_lines = plot.shape(theme.tint(theme.model, 0.4), 3), plot.line((), width=1.6, zorder=3)
        strokes = Ties(plot, display, 1, zorder=4)
        is_behind = display.scores[:, 2] * (cameras[-1][2] @ loadings[:, 2]) < 0
        is_left = [leftmost == 1, leftmost == 0]
        rail_names = [
            cell.label((0, 0), name, cell.box.width * 0.27, 2, size=SMALL, ha="right" if left else "left", va="top")
            for name, left in zip(display.names, is_left, strict=False)
        ]
        upright = abridged(display.names[2], int(cell.box.height / 26))
        rail_names.append(cell.label((0, 0), upright, size=SMALL, ha="center", va="bottom", turned=True))
        offsets = [*((-12 if left else 12, -14) for left in is_left), (-16, 0)]

        def at_the_start(points: Floats) -> Floats:
            return np.asarray((points - middle) @ cameras[0][:2].T * zoom + centre)

        opening = Labeller(plot, display, at_the_start(data))

        def name_rails(places: Floats) -> None:
            for label, (x, y) in zip(rail_names, (places + offsets).tolist(), strict=True):
                label.change(at=(x, y))
                # A long name slides inwards rather than leave the cell.
                inwards = max(cell.box.left - label.box.left, 0) - max(label.box.right - cell.box.right, 0)
                label.change(at=(x + inwards, y))

        name_rails(at_the_start(rails.mean(axis=1)))
        for label in rail_names:
            opening.reserve(label.box)
        # Rows behind the plane are drawn under it, which is what shows the depth.
        behind = Cloud(plot, display, zorder=2, follows=False)
        in_front = Cloud(plot, display, [opening.name_all(), closing], zorder=5)

        def show(moment: Moment) -> None:
            # While the plane is hidden, nothing falls onto it or turns to it.
            found = moment.visible("optimum")
            faced, fallen = found * moment.eased("face", 0.05, 0.8), found * moment.eased("fall")
            azimuth = first_azimuth + (last_azimuth - first_azimuth) * moment.eased("orbit")
            view = facing(faced) if faced else camera(azimuth, elevation)[:2].T
            # The camera backs off as it turns, to keep the plane's corners in the picture.
            view = view * (zoom + (last.scale[0] - zoom) * faced) * (1 - 0.8 * faced * (1 - faced))
            shift = blend(centre, last.points((0, 0)), faced) - middle @ view * (1 - faced)

            points = blend(data, feet, fallen) @ view + shift
            under = is_behind & (moment.progress("plane") > 0) & (fallen < 1)
            behind.show(moment, points, float(under.any()), drawn=under)
            in_front.show(moment, points, drawn=~under)
            reach = moment.eased("plane", 0.5, 1)
            strokes.show(moment, points, blend(points, feet @ view + shift, reach), found)
            surface.move(outline @ view + shift)
            trace(surface_lines, segments(rules @ view + shift))
            trace(wall_lines, segments(walls @ view + shift))
            trace(rail_lines, plot.arrow(rails[:, 0] @ view + shift, rails[:, 1] @ view + shift))
            name_rails(rails.mean(axis=1) @ view + shift)

            solid = found * moment.eased("plane", 0, 0.5) * (1 - moment.eased("face", 0.65, 0.85))
            fade(0.4 * solid, surface)
            fade(0.5 * solid, surface_lines)
            fade(1 - found * moment.eased("face", 0, 0.25), wall_lines, rail_lines)
            for variable, name in enumerate(rail_names):
                fade((1 - found * moment.eased("face", 0, 0.08)) * moment.opacity("variable", variable), name)
            opening.show(moment, 1 - moment.eased("orbit", 0, 0.08))
            arrived = found * presence(moment, "face", None)
            fade(arrived, *last.scaffold)
            arrows.show(moment, tips, opacity=arrived)
            closing.show(moment, arrived)

        return show

    return panel


def edge_on(display: Display) -> Panel:
    """The same fall, seen along the plane."""

    def panel(cell: Cell) -> Show:
        theme, side = display.theme, display.scores[:, [0, 2]]
        spare = max(cell.box.height - cell.box.width * 0.95, 0) / 2
        box = cell.box.inset(top=spare, bottom=spare)
        heading = cell.label((box.left, box.top), display.say("edge"), box.width, color=theme.muted, va="top")
        plot = plane(cell.within(box.inset(top=50)), side, [display.component(0), display.axis(2)])
        line = plot.line(plot.level(0), theme.model, 4, zorder=3)
        strokes = Ties(plot, display)
        cloud = Cloud(plot, display, follows=False)

        def show(moment: Moment) -> None:
            shown = moment.eased("plane", 0, 0.5) * moment.visible("optimum")
            cloud.show(moment, side * (1, 1 - moment.eased("fall")), shown)
            strokes.show(moment, side, side * (1, 0), shown * moment.eased("plane", 0.5, 1))
            fade(shown, line, heading, *plot.scaffold)

        return show

    return panel
