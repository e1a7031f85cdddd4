"""What can be dragged in a descent's pictures: the start, and the rows of the data."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.descent.panels.landscape import Landscape
from gdviz.descent.panels.runs import Runs, is_solved
from gdviz.draw.canvas.handles import Change, Handle, rounded
from gdviz.draw.canvas.plot import Plot

if TYPE_CHECKING:
    from gdviz.descent.panels.fit.sample import Sample


def offer_start(runs: Runs, plot: Plot, landscape: Landscape) -> None:
    """On the curve of a single parameter, the start slides along it. In a race, it moves the start of every run."""
    run = landscape.run
    if run.settings.log is not None or is_solved(run) or len(runs.whole.spaces) > 1:
        return
    start, count = run.log.theta[0], len(landscape.directions)

    def moved(point: Floats) -> Change:
        shown = np.array([rounded(point[axis], 1 / plot.scale[axis]) for axis in range(count)])
        return Change({"start": (landscape.rest(start) + shown @ landscape.directions).tolist()})

    def handles() -> Iterator[Handle]:
        at = landscape.flat(start) if count == 2 else np.array([start[0], run.log.cost[0]])
        yield Handle("start", plot, at, moved, {"window": [plot.xlim, plot.ylim]})

    plot.cell.handles.append(handles)


def offer_rows(runs: Runs, plot: Plot, sample: Sample, points: Floats, columns: Sequence[str | None]) -> None:
    """`columns` are what the plot has across and up. A row moves only along those that are plain numbers."""
    run = runs.first
    model, names = run.model, run.setup.row_names
    if model is None or names is None or run.settings.log is not None:
        return
    free = {axis: column for axis, column in enumerate(columns) if column and column in run.setup.numeric}
    steady = {"xlim": plot.xlim, "ylim": plot.ylim}

    def moved(row: int, point: Floats) -> Change:
        return Change(cells={(row, name): rounded(point[axis], 1 / plot.scale[axis]) for axis, name in free.items()})

    def handles() -> Iterator[Handle]:
        positions = np.concatenate([part.positions for part in (model, model.held_out) if part])
        for row, point in zip(names.used[positions[sample.index]].tolist(), points, strict=True):
            if free and plot.holds(point):
                yield Handle(f"row {row + 1}", plot, point, partial(moved, row), steady, is_one_of_many=True)

    plot.cell.handles.append(handles)
