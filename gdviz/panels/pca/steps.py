"""The algorithm on two variables, over the beats in `STEPS`. A "mirror" beat may follow "rotate"."""

import numpy as np
from matplotlib.artist import Artist

from gdviz.arrays import Floats
from gdviz.canvas.box import Box
from gdviz.canvas.cell import Cell, Panel, Show, fade
from gdviz.canvas.plot import Plot, segments, trace
from gdviz.panels.pca.marks import Arrows, Cloud, Shape, Ties, chart, circle, plane, scaffold, sheet
from gdviz.panels.pca.motion import blend, presence, relay, spin, unplotted
from gdviz.panels.pca.names import Names
from gdviz.panels.pca.subject import Subject
from gdviz.render.timeline import Moment
from gdviz.style.look import LABEL, SMALL
from gdviz.style.markup import math

STEPS = ("centre", "scale", "covariance", "eigenvectors", "rotate", "drop")
_ELLIPSE = 2  # standard deviations
_FARTHEST_ZERO = 5  # in ranges of the data: any farther, and a window that held zero would shrink the cloud to a dot


def is_mirrored(subject: Subject) -> bool:
    return bool(np.linalg.det(subject.pca.loadings) < 0)


def algorithm(subject: Subject) -> Panel:
    def panel(cell: Cell) -> Show:
        pca, theme, data, scores = subject.pca, subject.theme, subject.data, subject.scores
        raw, centred = subject.study.values[subject.rows], data * pca.scale
        units = [subject.measured(0), subject.measured(1)]
        shows_zero = bool(np.all(np.abs(pca.centre) < _FARTHEST_ZERO * np.ptp(raw, axis=0)))
        first = chart(cell, np.vstack([raw, centred if shows_zero else raw - 0.4 * np.ptp(raw, axis=0)]), units)
        second = first if shows_zero else chart(cell, centred, units)

        axes = _ELLIPSE * pca.loadings.T * pca.sdev[:, None]
        ellipse = circle() @ axes
        everything = np.vstack([data, scores, ellipse, ellipse @ pca.loadings])
        plot = plane(cell, np.vstack([everything, -everything]), subject.axis_names, 0.05)
        turned_names = [
            cell.label(old.at, subject.axis(index), room, ha="center", va=old.va, turned=old.turned)
            for index, (old, room) in enumerate([(plot.xlabel, plot.box.width), (plot.ylabel, plot.box.height + 30)])
        ]
        # The mean rides along as one more point.
        stops = [
            unplotted(plot, each.points(np.vstack([points, mean])))
            for each, points, mean in ((first, raw, pca.centre), (second, centred, (0, 0)), (plot, data, (0, 0)))
        ]
        zero = unplotted(plot, second.points((0, 0)))
        cross = plot.line((), theme.tint(theme.muted, 0.55), 2, zorder=1)
        fill, outline = Shape(plot, theme.model, 1), plot.line((), theme.model, 3, zorder=4.5)
        strokes = Ties(plot, subject)
        cloud, arrows = Cloud(plot, subject, data), Arrows(plot, theme.text, 5)
        mean_dot = plot.dots((), theme.model, 30, "P", zorder=6)

        names = Names(first, subject, raw)
        opening = [*names.beside(pca.centre, subject.look.say("pca-steps.mean"), color=theme.model, bold=True)]
        opening += names.groups()
        names = Names(plot, subject, data)
        vector_names = names.arrows(axes, [math(r"\phi_1"), math(r"\phi_2")], theme.text)
        middle = names.groups()
        closing = Names(plot, subject, scores * (1, 0)).groups()
        angle, mirrors = float(np.arctan2(*pca.loadings[::-1, 0])), is_mirrored(subject)

        def show(moment: Moment) -> None:
            centring, scaling = moment.eased("centre", 0.1, 0.9), moment.eased("scale", 0.1, 0.9)
            rotation = spin(angle * moment.eased("rotate", 0.1, 0.9))
            if mirrors:
                rotation[:, 1] *= np.cos(np.pi * moment.eased("mirror"))
            points = blend(blend(stops[0], stops[1], centring), stops[2], scaling) @ rotation
            dropped = moment.eased("drop", 0.1, 0.9)
            flat = np.array([1, 1 - dropped])
            cloud.move(points[:-1] * flat)
            mean_dot.move(points[-1])
            strokes.move(points[:-1], points[:-1] * flat)
            x, y = zero * (1 - scaling)
            trace(cross, segments([[(x, edge) for edge in plot.ylim], [(edge, y) for edge in plot.xlim]]))
            ring = ellipse @ rotation * moment.eased("covariance")
            fill.move(ring if moment.progress("covariance") else ring[:1])
            trace(outline, ring if moment.progress("covariance") else ())
            arrows.move(axes @ rotation * moment.eased("eigenvectors", 0, 0.8))

            staying = presence(moment, None, "drop")
            fade(staying, outline, arrows.line)
            fade(0.1 * staying, fill)
            fade(1 - moment.eased("covariance"), mean_dot)
            fade(1 if shows_zero else presence(moment, "centre", None), cross)
            if shows_zero:
                relay(moment, ["scale"], [scaffold(first), plot.frame])
            else:
                relay(moment, ["centre", "scale"], [scaffold(first), scaffold(second), plot.frame])
            fade(presence(moment, None, "centre"), *opening)
            fade(presence(moment, "scale", "rotate"), plot.xlabel, plot.ylabel, *middle)
            fade(presence(moment, "eigenvectors", "rotate"), *vector_names)
            fade(presence(moment, "mirror" if mirrors else "rotate", None), *turned_names)
            fade(presence(moment, "drop", None), *closing)

        return show

    return panel


def checklist(subject: Subject) -> Panel:
    """The steps with their formulas, and under them the numbers of the one in hand."""

    def panel(cell: Cell) -> Show:
        pca, theme, say = subject.pca, subject.theme, subject.look.say
        listing, below = cell.box.rows([3.1, 1], 16)
        plot, rows = sheet(cell), listing.rows([1] * len(STEPS), 0)
        band, lines = Shape(plot, theme.tint(theme.model, 0.14)), []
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
        size = subject.numbers.steady(float(pca.eigenvalues[0]))
        means = np.array([[subject.numbers.short(value, 4)] for value in pca.centre])
        spreads = np.array([[subject.numbers.short(value)] for value in pca.scale * pca.spread])
        sigma, lambdas = (np.vectorize(size)(matrix) for matrix in (pca.covariance, np.diag(pca.eigenvalues)))
        vectors = np.vectorize(subject.numbers.fixed)(pca.loadings, 2)
        shown = [(r"\bar{x}", means), ("s", spreads), (r"\Sigma", sigma), ("M", vectors), (r"\Lambda", lambdas)]
        matrices = [_matrix(plot, below, symbol, entries.tolist()) for symbol, entries in shown]
        corners: Floats = np.array(rows[0])[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2)

        def show(moment: Moment) -> None:
            begun = [moment.eased(step, 0, 0.25) for step in STEPS]
            band.move(corners - (0, rows[0].height * sum(begun[1:])))
            fade(begun[0], band)
            for share, line in zip(begun, lines, strict=True):
                fade(0.35 + 0.65 * share, *line)
            for index, matrix in enumerate(matrices):
                gone = moment.eased(STEPS[index + 1], 0, 0.15) if index + 1 < len(matrices) else 0
                fade(moment.eased(STEPS[index], 0.15, 0.4) * (1 - gone), *matrix)

        return show

    return panel


def _matrix(plot: Plot, box: Box, symbol: str, entries: list[list[str]]) -> list[Artist]:
    cell, (x, y) = plot.cell, box.centre
    widest = max(cell.width(text, 1) for row in entries for text in row)
    size = float(np.clip((box.width - 190) / len(entries[0]) / widest, SMALL, LABEL + 4))
    pitch, half = widest * size + 30, size * 1.4
    left, right = (x + 44 + side * pitch * len(entries[0]) / 2 for side in (-1, 1))
    brackets = [
        [(edge + lip, y + half), (edge, y + half), (edge, y - half), (edge + lip, y - half)]
        for edge, lip in ((left, 10), (right, -10))
    ]
    artists: list[Artist] = [
        plot.line(segments(brackets), plot.theme.text, 2.5, clip_on=False),
        cell.label((left - 14, y), f"{math(symbol)} =", size=size, ha="right", va="center"),
    ]
    for row, height in zip(entries, (y + half / 2, y - half / 2), strict=True):
        for column, text in enumerate(row, 1):
            artists.append(cell.label((left + pitch * column - 15, height), text, size=size, ha="right", va="center"))
    return artists
