"""Correlations among the variables, then with the components over "columns", then among those over "rows"."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.draw.canvas.cell import Cell, Panel, Show, beside, fade, named, together
from gdviz.draw.canvas.geometry import blend, segments
from gdviz.draw.canvas.plot import Plot, paper
from gdviz.draw.canvas.scales import Tick, spaced
from gdviz.draw.style.look import LABEL, SMALL
from gdviz.draw.style.markup import words
from gdviz.draw.timeline import Moment
from gdviz.film.things import Things
from gdviz.pca.drawing.aside import is_cramped
from gdviz.pca.drawing.correlation_circle import correlation_circle
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.marks import with_arrows
from gdviz.pca.drawing.motion import presence, relay

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_HEADER, _KEY = 46, 50
_FEW = 6  # with no more variables than this, a name may take two lines
_INDEX_WIDTH = 46
_CELL_WIDTHS = 190, 280  # with room to spare, a cell is as wide as its heading, within these


def variables_shown(display: Display) -> Indices:
    """All of them, or those that have arrows in the circle."""
    return np.sort(with_arrows(display, display.pca.variable_correlations[:, display.pair]))


def matrices(display: Display) -> Floats:
    """The three matrices. What has no variance has no correlations, and its cells are NaN."""
    shown, pca = variables_shown(display), display.pca
    real, varies = min(display.rank, len(shown)), pca.spread[shown] > 0
    stages = np.full((3, len(shown), len(shown)), np.nan)
    stages[0][np.ix_(varies, varies)] = np.corrcoef(pca.data[:, shown[varies]].T)
    stages[1, varies, :real] = pca.variable_correlations[shown[varies], :real]
    stages[2, :real, :real] = np.corrcoef(pca.scores[:, :real].T).round(6)
    return stages


def correlations(display: Display) -> Panel:
    """The matrix has the frame to itself, and makes way for the circle. In a cramped frame the two take turns."""

    def side_by_side(opacity: Callable[[Moment], float]) -> Panel:
        matrix, circle = _matrix(display, opacity), correlation_circle(display, opacity)
        return beside((1, named("matrix", matrix)), (1.25, named("circle", circle)))

    def panel(cell: Cell) -> Show:
        takes_turns = is_cramped(cell)
        if not takes_turns and Things("panel", 2, ("matrix", "circle")).highlighted(display.settings):
            # Pointing at one panel dims the other's place, so each keeps to its own from the start.
            return side_by_side(lambda moment: 1)(cell)

        def alone(moment: Moment) -> float:
            returned = moment.eased("rows", 0.1, 0.2) if takes_turns else 0
            return 1 - moment.eased("circle", 0, 0.1) + returned

        def shared(moment: Moment) -> float:
            gone = moment.eased("rows", 0, 0.1) if takes_turns else 0
            return moment.eased("circle", 0.1, 0.25) - gone

        later = correlation_circle(display, shared) if takes_turns else side_by_side(shared)
        return together([_matrix(display, alone)(cell), later(cell)])

    return panel


class _Grid:
    """Where a matrix's cells lie, and the text in and around them."""

    def __init__(self, cell: Cell, display: Display, texts: list[str], count: int) -> None:
        self.cell, self.display = cell, display
        self.lines = 2 if count <= _FEW else 1
        corner = cell.width(display.say("component"), SMALL) if count > _FEW else 0
        pieces = texts if self.lines == 1 else [word for text in texts for word in words(text)]
        needed = max(corner + 1, cell.widest(pieces) + 50)
        self.room = min(max(needed, min(cell.widest(texts) + 48, 0.27 * cell.box.width)), 0.42 * cell.box.width)
        box = cell.box.inset(left=self.room + 12, top=_HEADER, bottom=_KEY)
        width = min(box.width, count * float(np.clip(cell.widest(texts) + 16, *_CELL_WIDTHS)))
        across, up = (box.width - width) / 2, max(box.height - 1.15 * width, 0) / 2
        self.box = box = box.inset(across, up, across, up)
        self.width, self.height = box.width / count, box.height / count
        self.xs = np.linspace(box.left, box.right, count + 1).tolist()
        self.ys = np.linspace(box.top, box.bottom, count + 1).tolist()

    def fit_as_heads(self, texts: list[str]) -> bool:
        return self.cell.widest(texts) + 8 <= self.width

    def heads(self, texts: list[str], kind: str) -> list[Artist]:
        """Where names are too wide to head the columns, numbers stand for them."""
        cell, corner, y = self.cell, "", self.box.top + 10
        if not self.fit_as_heads(texts):
            texts, corner = [str(number) for number in range(1, len(texts) + 1)], self.display.say(kind)
        ticks = [Tick(x + self.width / 2, text) for x, text in zip(self.xs, texts, strict=False)]
        at, muted = (self.box.left - 12, y), self.display.theme.muted
        return [
            cell.label(at, corner, self.room, size=SMALL, color=muted, ha="right", va="bottom"),
            *(
                cell.label((x, y), text, size=SMALL, ha="center", va="bottom")
                for x, text in spaced(ticks, float, lambda text: cell.width(text, SMALL) + 6)
            ),
        ]

    def sides(self, texts: list[str], numbered: bool) -> dict[int, list[Artist]]:
        """By row, its name and the number that heads its column."""
        labels: dict[int, list[Artist]] = {}
        x, indent = self.box.left - 12, _INDEX_WIDTH if numbered else 0
        label = partial(self.cell.label, size=SMALL, ha="right", va="center")
        ticks = [Tick(y - self.height / 2, str(row + 1)) for row, y in enumerate(self.ys[: len(texts)])]
        for y, number in spaced(ticks, float, lambda _: SMALL):
            row = int(number) - 1
            labels[row] = [
                label((x - indent, y), texts[row], self.room - indent, self.lines),
                label((x, y), number if numbered else "", color=self.display.theme.muted),
            ]
        return labels

    def entries(self, values: Floats) -> dict[tuple[int, ...], Artist]:
        """The numbers in full if they fit, or else without spare zeros. In smaller cells still, none."""
        known = {place: float(value) for place, value in np.ndenumerate(values) if np.isfinite(value)}
        for written in (self.display.correlation, self._compact):
            widest = self.cell.widest(map(written, known.values()))
            if widest + 8 <= self.width and self.height >= SMALL + 2:
                break
        else:
            return {}
        theme = self.display.theme
        return {
            (row, column): self.cell.label(
                (self.xs[column] + self.width / 2, self.ys[row] - self.height / 2),
                written(value),
                size=LABEL if self.width > widest + 40 and self.height > 50 else SMALL,
                color=theme.background if abs(value) > 0.75 else theme.text,
                ha="center",
                va="center",
            )
            for (row, column), value in known.items()
        }

    def _compact(self, r: float) -> str:
        """Only a decimal point can do without its leading zero: nobody writes ",89"."""
        return self.display.correlation(r).removesuffix(f"{self.display.numbers.decimal}00").replace("0.", ".")


def _matrix(display: Display, opacity: Callable[[Moment], float]) -> Panel:
    from matplotlib.collections import QuadMesh
    from matplotlib.colors import to_rgba

    def panel(cell: Cell) -> Show:
        theme, stages, shown = display.theme, matrices(display), variables_shown(display).tolist()
        variables = [display.names[index] for index in shown]
        components = [display.component(index) for index in range(min(display.rank, len(shown)))]
        grid = _Grid(cell, display, variables + components, len(shown))
        plot, box = paper(cell), grid.box
        mesh = QuadMesh(np.stack(np.meshgrid(grid.xs, grid.ys), axis=-1), antialiased=False, linewidth=0)
        plot.ax.add_artist(mesh)
        gaps = [[(x, box.bottom), (x, box.top)] for x in grid.xs] + [[(box.left, y), (box.right, y)] for y in grid.ys]
        rules = plot.line(segments(gaps), theme.background, 3, zorder=3, solid_capstyle="butt")
        key = _color_key(plot, display, box.right, box.bottom - _KEY + 16)
        heads = [grid.heads(variables, "variable"), grid.heads(components, "component")]
        variable_names = grid.sides(variables, numbered=not grid.fit_as_heads(variables))
        component_names = [label for labels in grid.sides(components, False).values() for label in labels]
        entries, levels = [grid.entries(values) for values in stages], np.nan_to_num(stages)
        neutral, positive, negative = (
            np.array(to_rgba(color)) for color in (theme.tint(theme.muted, 0.07), *_hues(display))
        )

        def show(moment: Moment) -> None:
            whole, by_row = opacity(moment), np.array([moment.opacity("variable", index) for index in shown])
            # A cell stays bright while the variable of its row or of its column is pointed at.
            brightness = np.ones(levels.shape)
            brightness[0], brightness[1] = np.maximum.outer(by_row, by_row), by_row[:, None]
            brightness[1] *= moment.visible("arrows")  # the middle matrix holds the arrows' coordinates
            first, second, third = levels * brightness
            values = blend(blend(first, second, moment.eased("columns")), third, moment.eased("rows")).reshape(-1, 1)
            colors = (neutral + np.abs(values) * (np.where(values > 0, positive, negative) - neutral)).clip(0, 1)
            colors[:, 3] = whole
            if not np.array_equal(colors, mesh.get_facecolor()):
                mesh.set_facecolor(colors)
            fade(float(whole > 0), rules)
            fade(whole, *key)
            relay(moment, ["columns"], heads, whole)
            for row, labels in variable_names.items():
                fade(whole * presence(moment, None, "rows") * by_row[row], *labels)
            fade(whole * presence(moment, "rows", None), *component_names)
            for stage, beats in enumerate([(None, "columns"), ("columns", "rows"), ("rows", None)]):
                opacities = (whole * presence(moment, *beats) * brightness[stage]).tolist()
                for (row, column), label in entries[stage].items():
                    fade(opacities[row][column], label)

        return show

    return panel


def _hues(display: Display) -> tuple[str, str]:
    """For positive and for negative correlations."""
    _, _, pink, *_ = display.theme.others
    return display.theme.data, pink


def _color_key(plot: Plot, display: Display, right: float, y: float) -> list[Artist]:
    artists: list[Artist] = []
    for color, text in zip(_hues(display), ("+1", "−1"), strict=True):
        label = plot.label((right, y), text, size=SMALL, color=display.theme.muted, ha="right", va="center")
        artists += [label, plot.dots((label.box.left - 22, y), color, 28, "s", rim=False)]
        right = label.box.left - 70
    return artists
