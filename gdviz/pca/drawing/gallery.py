"""Three lines of pictures: the mean and the components, some rows, and those rows rebuilt."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats, Pixels
from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade, named, together
from gdviz.draw.canvas.geometry import rectangle
from gdviz.draw.canvas.plot import paper
from gdviz.draw.style.look import SMALL, TITLE
from gdviz.draw.style.markup import words
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.stops import Stop, through_stops
from gdviz.pca.sample import PictureShape

if TYPE_CHECKING:
    from gdviz.draw.canvas.label import Label
    from gdviz.draw.canvas.raster import Raster

MOST_COLUMNS = 8
_GAP, _NAME, _PARTING = 22, 46, 14
_LEAST_LINE = 110  # the height that a line's heading needs


def rows_shown(display: Display, count: int) -> list[int]:
    """Those pointed at, then the first of each group, then rows from all through the table."""
    groups, rows = display.study.groups or (), display.study.rows
    one_of_each = [groups.index(name) for name in display.group_things.names]
    spread = np.linspace(0, rows - 1, count).astype(int).tolist()
    return list(dict.fromkeys([*display.pointed_rows, *one_of_each, *spread, *range(min(rows, count))]))[:count]


def gallery(display: Display, shape: PictureShape, stops: Sequence[Stop]) -> Panel:
    def panel(cell: Cell) -> Show:
        pictures = _Gallery(cell, display, shape, stops)
        above, below = cell.box._replace(bottom=pictures.border), cell.box._replace(top=pictures.border)
        basis, rows = named("components", pictures.basis), named("rows", pictures.rows)
        return together([basis(cell.within(above)), rows(cell.within(below))])

    return panel


class _Gallery:
    """Lays out the three lines. `basis` and `rows` are the panels that fill them."""

    def __init__(self, cell: Cell, display: Display, shape: PictureShape, stops: Sequence[Stop]) -> None:
        self._cell, self._display, self._shape, self._stops = cell, display, shape, stops
        box, values, aspect = cell.box, display.study.values, shape.width / shape.height
        titles = [display.look.say(f"pca-pictures.{name}") for name in ("basis", "original", "rebuilt")]
        room = cell.widest((word for title in titles for word in words(title)), bold=True) + 2
        width, tallest = box.width - room - _GAP, (box.height - 2 * _NAME - _PARTING - _GAP) / 3
        count = int(np.clip(round(width / (tallest * aspect + _GAP)), 3, MOST_COLUMNS))
        self._pitch = width / count
        height = min(tallest, (self._pitch - _GAP) / aspect)
        line = min(max(height, _LEAST_LINE), tallest)
        tops = box.top - (tallest - line) * 1.5 - np.cumsum([_NAME, line + _PARTING + _NAME, line + _GAP])
        centres, half = box.right - width + self._pitch * (np.arange(count) + 0.5), height * aspect / 2
        self._lines = [[Box(x - half, y - height, x + half, y) for x in centres] for y in tops]
        self._titles = [
            cell.label((box.left, y), title, room, 2, size=SMALL, bold=True, va="top")
            for title, y in zip(titles, tops, strict=True)
        ]
        self.border = tops[1] + _NAME + _PARTING / 2
        extremes = shape.pictures(np.array([values.min(axis=0), values.max(axis=0)]))
        self._greys = float(extremes.min()), float(extremes.max())

    def _raster(self, box: Box, pixels: Pixels) -> Raster:
        from gdviz.draw.canvas.raster import Raster

        raster = Raster(box)
        raster.change(pixels)
        self._cell.figure.add_artist(raster)
        return raster

    def _name(self, box: Box, text: str) -> Label:
        at = (box.centre[0], box.top + 8)
        return self._cell.label(at, text, self._pitch - 6, size=SMALL, ha="center", va="bottom")

    def _grey(self, pictures: Floats) -> Pixels:
        """The table's lowest value is black and its highest white, in every theme."""
        return np.interp(pictures, self._greys, (0, 255)).round().astype(np.uint8)[..., None].repeat(3, axis=-1)

    def _signed(self, weights: Floats) -> Pixels:
        theme, reach = self._display.theme, np.abs(weights).max()
        colors = np.array([list(bytes.fromhex(color[1:])) for color in (theme.data, theme.background, theme.model)])
        channels = [np.interp(weights, (-reach, 0, reach), channel) for channel in colors.T]
        return np.dstack(channels).round().astype(np.uint8)

    def basis(self, cell: Cell) -> Show:
        """The mean and the first components. One that is in use has a dark outline."""
        display, stops, title, (first, *others) = self._display, self._stops, self._titles[0], self._lines[0]
        pca, theme, plot = display.pca, display.theme, paper(cell)
        mean = self._raster(first, self._grey(self._shape.pictures(pca.centre[None])[0]))
        mean_name = self._name(first, display.look.say("pca-pictures.mean_name"))
        signs = [
            cell.label((title.box.left + 44 * at, title.box.bottom - 2), sign, color=color, bold=True, va="top")
            for at, (sign, color) in enumerate([("+", theme.model), ("−", theme.data)])
        ]
        count = min(len(others), stops[-1].components)
        # A unit of score moves each pixel by its loading, in the pixel's own scale.
        pictures = self._shape.pictures(pca.loadings.T[:count] * pca.scale, are_weights=True)
        have_shares = cell.widest(map(display.axis, range(count))) < self._pitch - 6
        components = []
        for index, (box, picture) in enumerate(zip(others, pictures, strict=False)):
            outline = rectangle(box.padded(3).xlim, box.padded(3).ylim)[[0, 1, 2, 3, 0]]
            name = self._name(box, display.axis(index) if have_shares else display.component(index))
            outlines = plot.line(outline, theme.grid, 2), plot.line(outline, theme.text, 4, zorder=3)
            components.append((self._raster(box, self._signed(picture)), name, *outlines))
        added_over = [next(stop.motion for stop in stops if stop.components > index) for index in range(count)]

        def show(moment: Moment) -> None:
            fade(moment.eased(stops[0].motion), title, mean, mean_name)
            fade(moment.eased("components", 0, 0.3), *signs)
            for index, (raster, name, outline, in_use) in enumerate(components):
                start = 0.7 * index / count
                opacity = moment.eased("components", start, start + 0.3) * moment.opacity("component", index)
                fade(opacity * moment.visible("weights"), raster)
                fade(opacity, name, outline)
                fade(opacity * moment.eased(added_over[index], 0, 0.3), in_use)

        return show

    def rows(self, cell: Cell) -> Show:
        display, stops, pca = self._display, self._stops, self._display.pca
        rows = rows_shown(display, len(self._lines[1]))
        originals = self._grey(self._shape.pictures(display.study.values[rows]))
        versions = [self._shape.pictures(pca.rebuilt(rows, stop.components)) for stop in stops]
        columns = []
        for row, pixels, above, below in zip(rows, originals, *self._lines[1:], strict=False):
            cover = cell.label(above.centre, "?", size=TITLE, color=display.theme.muted, ha="center", va="center")
            name = self._name(above, _row_name(display, row))
            columns.append((name, cover, self._raster(above, pixels), self._raster(below, pixels)))

        def show(moment: Moment) -> None:
            pictures = through_stops(moment, versions[0], stops[1:], versions[1:])
            entered, uncovered = moment.eased(stops[0].motion), moment.visible("originals")
            fade(entered, self._titles[2])
            for row, pixels, (name, cover, original, rebuilt) in zip(rows, self._grey(pictures), columns, strict=True):
                rebuilt.change(pixels)
                fade(1 - 2 * uncovered, cover)
                fade(moment.opacity("row", row) * uncovered, name, original)
                fade(moment.opacity("row", row) * entered, rebuilt)

        return show


def _row_name(display: Display, row: int) -> str:
    """Without a label, a row goes by its group, unless the lecturer points at it by its number."""
    study = display.study
    if study.groups and not study.labels and row not in display.pointed_rows:
        return display.short_name(study.groups[row])
    return display.row_name(row)
