"""The steps of the algorithm in words, formulas and numbers, beside their picture."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from gdviz.draw.canvas.box import Box
from gdviz.draw.canvas.cell import Cell, Panel, Show, fade
from gdviz.draw.canvas.geometry import brackets, rectangle
from gdviz.draw.canvas.plot import Plot, paper
from gdviz.draw.style.look import LABEL, SMALL
from gdviz.draw.timeline import Moment
from gdviz.pca.drawing.display import Display
from gdviz.pca.views.steps.algorithm import STEPS

if TYPE_CHECKING:
    from matplotlib.artist import Artist

_PARTS = {"covariance": "ellipse", "eigenvectors": "arrows", "rotate": "arrows"}  # what their numbers give away


def checklist(display: Display) -> Panel:
    """The steps with their formulas, and under them the numbers of the one in hand."""

    def panel(cell: Cell) -> Show:
        pca, theme, say = display.pca, display.theme, display.look.say
        listing, below = cell.box.rows([3.1, 1], 16)
        plot, rows = paper(cell), listing.rows([1] * len(STEPS), 0)
        band, lines = plot.shape(theme.tint(theme.model, 0.14)), []
        for number, (step, row) in enumerate(zip(STEPS, rows, strict=True), 1):
            key, y = "unscaled" if step == "scale" and not pca.standardized else step, row.centre[1]
            formula = cell.label((row.right - 18, y), say(f"pca-formulas.{key}"), ha="right", va="center")
            room = formula.box.left - row.left - 80
            lines.append(
                [
                    formula,
                    cell.label((row.left + 18, y), str(number), bold=True, color=theme.model, va="center"),
                    cell.label((row.left + 58, y), say(f"pca-checklist.{key}"), room, va="center"),
                ]
            )
        means = np.array([[display.numbers.short(value, 4)] for value in pca.centre])
        spreads = np.array([[display.numbers.short(value)] for value in pca.scale * pca.spread])
        sigma = np.vectorize(_covariance_format(display))(pca.covariance)
        lambdas = np.vectorize(display.numbers.short)(np.diag(pca.eigenvalues))
        vectors = np.vectorize(display.coefficient)(pca.loadings)
        shown = [(r"\bar{x}", means), ("s", spreads), (r"\Sigma", sigma), ("M", vectors), (r"\Lambda", lambdas)]
        matrices = [_matrix(plot, below, symbol, entries.tolist()) for symbol, entries in shown]
        corners = rectangle(rows[0].xlim, rows[0].ylim)

        def show(moment: Moment) -> None:
            begun = [moment.eased(step, 0, 0.25) for step in STEPS]
            band.move(corners - (0, rows[0].height * sum(begun[1:])))
            fade(begun[0], band)
            for share, line in zip(begun, lines, strict=True):
                fade(0.35 + 0.65 * share, *line)
            for index, matrix in enumerate(matrices):
                gone = moment.eased(STEPS[index + 1], 0, 0.15) if index + 1 < len(matrices) else 0
                visible = moment.visible(_PARTS[STEPS[index]]) if STEPS[index] in _PARTS else 1
                fade(moment.eased(STEPS[index], 0.15, 0.4) * (1 - gone) * visible, *matrix)

        return show

    return panel


def _covariance_format(display: Display) -> Callable[[float], str]:
    """Enough digits to show that a strong correlation is not a perfect one."""
    first, second = display.pca.eigenvalues.tolist()
    digits = int(np.clip(np.ceil(np.log10(first / second)) + 1, 3, 6)) if second else 3
    return display.numbers.steady(first, digits)


def _matrix(plot: Plot, box: Box, symbol: str, entries: list[list[str]]) -> list[Artist]:
    cell, (x, y) = plot.cell, box.centre
    widest = max(cell.width(text, 1) for row in entries for text in row)
    size = float(np.clip((box.width - 190) / len(entries[0]) / widest, SMALL, LABEL + 4))
    pitch, half = widest * size + 30, size * 1.4
    left, right = (x + 44 + side * pitch * len(entries[0]) / 2 for side in (-1, 1))
    artists: list[Artist] = [
        plot.line(brackets(Box(left, y - half, right, y + half), 10), plot.theme.text, 2.5, clip_on=False),
        cell.label((left - 14, y), f"{cell.look.math(symbol)} =", size=size, ha="right", va="center"),
    ]
    for row, height in zip(entries, (y + half / 2, y - half / 2), strict=True):
        for column, text in enumerate(row, 1):
            artists.append(cell.label((left + pitch * column - 15, height), text, size=size, ha="right", va="center"))
    return artists
