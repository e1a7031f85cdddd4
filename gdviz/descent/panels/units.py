"""What each hidden unit of a network sees: its output over the inputs or, where they are many, the weights on them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, prod
from typing import NamedTuple

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels import DescentPanel
from gdviz.descent.panels.fit.common import drawn_rows, finite, row_looks
from gdviz.descent.panels.fit.shading import contours
from gdviz.descent.panels.opening import LINE, brought_in
from gdviz.descent.panels.runs import Runs
from gdviz.descent.sim.objectives.network import Network
from gdviz.descent.study.run import Run
from gdviz.draw.canvas.box import Box, Range
from gdviz.draw.canvas.cell import Cell, Show, fade
from gdviz.draw.canvas.geometry import bars, border, grid
from gdviz.draw.canvas.plot import Plot, trace
from gdviz.draw.canvas.scales import span
from gdviz.draw.style.look import SMALL, Look
from gdviz.draw.timeline import Moment

_MOST_UNITS = 12
_GRID, _CURVE_POINTS = 18, 90
# The shares of a unit's range at which its shading deepens. Many small tiles have fewer, which is quicker to draw.
_LEVELS, _LEVELS_OF_MANY, _MANY = (0.1, 0.5, 0.9), (0.25, 0.75), 6
_DEEPEST = 0.4
_NAME_ROOM, _GAP = 42, 16
_WIDEST_TILE = 2.3  # its width over its height
_WIDEST_WEIGHT = "   × −00.0"

Tile = Callable[[Floats, float], None]
"""Shows one unit's values, at an opacity."""


class Unit(NamedTuple):
    layer: int
    place: int


def _network(runs: Runs) -> Network:
    network = runs.model.network
    assert network is not None
    return network


def _shown_units(runs: Runs) -> list[Unit]:
    """All of them if they are few. Else as many from each layer: those that the next layer weighs most in the end."""
    network, shown = _network(runs), []
    most = _MOST_UNITS if sum(network.hidden) <= _MOST_UNITS else _MOST_UNITS // len(network.hidden)
    for layer, following in enumerate(network.layers(runs.tracks[0].thetas[-1])[1:]):
        strongest = np.argsort(-abs(following[:, 1:]).sum(axis=0), kind="stable")[:most]
        shown += [Unit(layer, place) for place in sorted(strongest.tolist())]
    return shown


def _tile_boxes(box: Box, count: int) -> list[Box]:
    """In reading order, each with room above it for its name, in the number of columns that makes them largest."""

    def size(columns: int) -> tuple[float, float]:
        rows = ceil(count / columns)
        width, height = (box.width - _GAP * (columns - 1)) / columns, max(box.height / rows - _NAME_ROOM, 1)
        return min(width, _WIDEST_TILE * height), min(height, width)

    columns = max(range(1, count + 1), key=lambda columns: prod(size(columns)))
    (width, height), boxes = size(columns), []
    for row, column in (divmod(index, columns) for index in range(count)):
        left, top = box.left + column * (width + _GAP), box.top - row * (height + _NAME_ROOM) - _NAME_ROOM
        boxes.append(Box(left, top - height, left + width, top))
    return boxes


def units(runs: Runs, cell: Cell) -> Show:
    model, network, track, look = runs.model, _network(runs), runs.tracks[0], cell.look
    shown, inputs = _shown_units(runs), len(model.x_names)
    text = look.say({1: "units.curves", 2: "units.maps"}.get(inputs, "units.weights"))
    if len(network.hidden) > 1:
        text = look.say("units.by-layer", text=text)
    title = cell.label((cell.box.left, cell.box.top), text, cell.box.width, 2, size=SMALL, va="top")
    cells = [cell.within(box) for box in _tile_boxes(cell.box._replace(top=title.box.bottom - 6), len(shown))]
    if inputs > 2:
        values_at, tiles = _weights(runs, shown, cells)
    else:
        values_at, tiles = _outputs(runs, shown, cells)
    weighted = _name_tiles(runs, shown, cells)

    @np.errstate(all="ignore")
    def show(moment: Moment) -> None:
        values, opacity = [finite(each) for each in values_at(track.theta(moment))], brought_in(moment, LINE)
        for unit, tile in zip(shown, tiles, strict=True):
            tile(values[unit.layer][:, unit.place], opacity)
        weighted(network.layers(track.run.log.theta[track.row(moment)])[-1][0, 1:], opacity)

    return show


def _name_tiles(runs: Runs, shown: list[Unit], cells: list[Cell]) -> Tile:
    """Number each tile. Where there is one output, a unit of the last layer also shows its weight in that output."""
    network, look = _network(runs), cells[0].look
    is_deep, weighted = len(network.hidden) > 1, []
    for unit, cell in zip(shown, cells, strict=True):
        name = f"{unit.layer + 1}·{unit.place + 1}" if is_deep else str(unit.place + 1)
        if cell.width(f"{look.say('units.unit', number=name)}{_WIDEST_WEIGHT}", SMALL) <= cell.box.width:
            name = look.say("units.unit", number=name)
        label = cell.label((cell.box.left, cell.box.top + 2), name, size=SMALL, color=look.theme.muted, va="bottom")
        has_room = cell.width(name + _WIDEST_WEIGHT, SMALL) <= cell.box.width
        if has_room and network.outputs == 1 and unit.layer == len(network.hidden) - 1:
            at, color = (label.box.right + 14, cell.box.top + 2), runs.tracks[0].color
            weighted.append((unit.place, cell.label(at, "", size=SMALL, color=color, va="bottom")))

    def show(weights: Floats, opacity: float) -> None:
        for place, label in weighted:
            weight = float(weights[place])
            label.change(f"× {look.numbers.fixed(weight, 1)}" if abs(weight) < 99.9 else "")
            fade(opacity, label)

    return show


def _framed(cell: Cell, xlim: Range, ylim: Range) -> Plot:
    plot = Plot(cell, xlim, ylim, bare=True)
    plot.line(border(xlim, ylim), plot.theme.tint(plot.theme.muted, 0.5), 1.8, zorder=1, snap=True, clip_on=False)
    return plot


def _outputs(runs: Runs, shown: list[Unit], cells: list[Cell]) -> tuple[Callable[[Floats], list[Floats]], list[Tile]]:
    """Each unit's output over the range of the data: a curve along one input, or shading over two."""
    model, network, track, theme = runs.model, _network(runs), runs.tracks[0], cells[0].look.theme
    sample = drawn_rows(runs)
    limits = [span(column, 0.08) for column in sample.inputs.T]
    is_map = len(limits) == 2
    places = grid(limits[0], limits[1], _GRID, _GRID) if is_map else np.linspace(*limits[0], _CURVE_POINTS)
    design = model.design(places)
    # tanh and the sigmoid level off at both ends. A ReLU does not, so its range is what it reaches on these data.
    low, high = network.activation.value(np.array([-1e3, 1e3])).tolist()
    ends = network.units(track.framed_theta, design)
    levels = _LEVELS_OF_MANY if len(shown) > _MANY else _LEVELS
    depths = np.arange(1, len(levels) + 1) / len(levels)

    def curve(cell: Cell, top: float) -> Tile:
        plot = _framed(cell, limits[0], span([low, top], 0.12))
        plot.line(plot.level(0), theme.grid, 1.6, zorder=0.5)
        line = plot.line((), track.color, 4)

        def show(values: Floats, opacity: float) -> None:
            trace(line, np.column_stack([places, values.clip(low, 10 * top)]))
            fade(opacity, line)

        return show

    def shaded(cell: Cell, top: float) -> Tile:
        plot = _framed(cell, limits[0], limits[1])
        for value, (color, marker) in enumerate(row_looks(runs, theme)):
            members = sample.inputs[sample.y == value] if model.classes else sample.inputs
            plot.dots(members, theme.tint(color, 0.7), 5, marker, rim=False, zorder=0.5)
        edges = [*(low + share * (top - low) for share in levels), np.inf]
        # The shading lies over the rows and lets them show, so that they need not be drawn again for each frame.
        areas, last = [plot.area(track.color, 2, opacity=_DEEPEST * share) for share in depths], np.empty(0)

        def show(values: Floats, opacity: float) -> None:
            nonlocal last
            fade(opacity, *areas)
            if not np.array_equal(values, last):
                generator, last = contours(places, values), values
                for area, band in zip(areas, pairwise(edges), strict=True):
                    area.fill(generator, *band)

        return show

    tiles = []
    for unit, cell in zip(shown, cells, strict=True):
        top = high if high <= 1 else float(ends[unit.layer][:, unit.place].max()) or 1.0
        tiles.append(shaded(cell, top) if is_map else curve(cell, top))
    return lambda theta: network.units(theta, design), tiles


def _weights(runs: Runs, shown: list[Unit], cells: list[Cell]) -> tuple[Callable[[Floats], list[Floats]], list[Tile]]:
    """A bar for each of a unit's incoming weights. The tiles of a layer share a scale."""
    network, track = _network(runs), runs.tracks[0]

    def weights(theta: Floats) -> list[Floats]:
        return [layer[:, 1:].T for layer in network.layers(theta)]

    ends = weights(track.framed_theta)

    def tile(cell: Cell, count: int, reach: float) -> Tile:
        plot = _framed(cell, (-0.8, count - 0.2), (-1.1 * reach, 1.1 * reach))
        plot.line(plot.level(0), plot.theme.grid, 1.6, zorder=0.5)
        shape = plot.shape(track.color)

        def show(values: Floats, opacity: float) -> None:
            shape.move(bars(np.arange(count), opacity * values.clip(-2 * reach, 2 * reach), 0.75))

        return show

    return weights, [
        tile(cell, len(ends[unit.layer]), float(abs(ends[unit.layer]).max()) or 1.0)
        for unit, cell in zip(shown, cells, strict=True)
    ]


def _footnotes(runs: Runs, look: Look) -> list[str]:
    shown, total = len(_shown_units(runs)), sum(_network(runs).hidden)
    return [look.say("units.strongest", shown=shown, total=total)] if shown < total else []


def _lacks(runs: Sequence[Run]) -> str | None:
    if len(runs) > 1:
        return "a single run, in `scene: descent`"
    return None if runs[0].model and runs[0].model.network else "a network, such as `hidden: [4]`"


PANEL = DescentPanel(
    name="units",
    description="what each hidden unit of a network sees",
    rank=15,
    draw=units,
    lacks=_lacks,
    footnotes=_footnotes,
    opening=(LINE,),
)
