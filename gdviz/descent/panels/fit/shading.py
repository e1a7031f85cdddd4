"""A classifier over a plot: the region of each class, shaded deeper where it is surer, and the borders between them."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import fade
from gdviz.draw.canvas.plot import Plot

if TYPE_CHECKING:
    from contourpy import ContourGenerator

CHANCES = (0.7, 0.9)
"""The probabilities at which the shading deepens."""
TINTS = (0.06, 0.135, 0.22)
"""Where a class is the likeliest, and past each of the chances."""
FLAT = TINTS[-1]
"""The one shade of a region in a plot whose curves already show the probability."""
_LOG_ODDS = [float(np.log(chance / (1 - chance))) for chance in CHANCES]
_OVERLAP = 0.2
_TIE = 1e-9  # a class must lead by more than this, so that an undecided model has no regions


def contours(places: Floats, values: Floats) -> ContourGenerator:
    """What traces the levels of finite `values` over a grid of `places`, (up, across, 2)."""
    import contourpy

    heights = values.reshape(places.shape[:2])
    x, y = places.transpose(2, 0, 1)
    return contourpy.SerialContourGenerator(
        x,
        y,
        heights,
        None,  # type: ignore[arg-type]  # No mask. This skips the checks of `contour_generator`, which are slow.
        corner_mask=False,
        line_type=contourpy.LineType.ChunkCombinedNan,
        fill_type=contourpy.FillType.ChunkCombinedCode,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    )


def level_line(generator: ContourGenerator, level: float) -> Floats:
    points = generator.lines(level)[0][0]
    return np.empty((0, 2)) if points is None else np.asarray(points, float)


def _leads(scores: Floats) -> Floats:
    """By how much each class's score is above the best of the others, (classes, places)."""
    ranked = np.sort(scores, axis=1)
    by_class = scores.T
    return np.asarray(by_class - np.where(by_class == ranked[:, -1], ranked[:, -2], ranked[:, -1]))


def borders(places: Floats, scores: Floats) -> Floats:
    """The line on which the model is undecided. Two classes share one score, and more have one each."""
    if scores.ndim == 1:
        return level_line(contours(places, scores), 0)
    # The last class's border is made of the others' borders.
    lines = [level_line(contours(places, lead), _TIE) for lead in _leads(scores)[:-1]]
    return np.vstack([part for line in lines for part in (line, np.full((1, 2), np.nan))])


class Shading:
    def __init__(self, plot: Plot, places: Floats, colors: Sequence[str], tints: Sequence[float] = (FLAT,)) -> None:
        """`places` is a grid that covers the plot, and `colors` has one for each class."""
        self._places, self._scores = places, np.empty(0)
        self._bands = [[plot.area(plot.theme.tint(color, tint), zorder=0.2) for tint in tints] for color in colors]

    @np.errstate(all="ignore")
    def show(self, scores: Floats, opacity: float) -> None:
        """`scores` are the model's at the grid's places."""
        fade(opacity, *(band for bands in self._bands for band in bands))
        if np.array_equal(scores, self._scores):
            return
        self._scores = scores
        if scores.ndim == 1:
            leads = log_odds = np.stack([-scores, scores])
        else:
            leads, weights = _leads(scores), np.exp(scores.T - scores.max(axis=1))
            log_odds = (np.log(weights) - np.log(weights.sum(axis=0) - weights)).clip(-30, 30)
        for bands, lead, odds in zip(self._bands, leads, log_odds, strict=True):
            region = contours(self._places, lead)
            if len(bands) == 1:
                bands[0].fill(region, _TIE, np.inf)
                continue
            sureness = region if log_odds is leads else contours(self._places, odds)
            # Each band ends a little way under the next, which is quicker than painting them all over each other.
            # With several rivals, a class needs a longer lead to be as sure.
            bands[0].fill(region, _TIE, _LOG_ODDS[0] + np.log(len(leads) - 1) + _OVERLAP)
            for band, (low, high) in zip(bands[1:], pairwise([*_LOG_ODDS, np.inf]), strict=True):
                band.fill(sureness, low, high + _OVERLAP)
