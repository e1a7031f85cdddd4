"""The rows that a picture of the data draws: all of them or a seeded choice, and always those that are pointed at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gdviz.config.settings import Settings
from gdviz.core.arrays import Floats, Indices
from gdviz.descent.sim.objectives.model import HeldOut, Model
from gdviz.descent.study.run import Setup
from gdviz.draw.canvas.crowds import sample
from gdviz.draw.style.look import Look

MOST_ROWS = 400


class Pointed(NamedTuple):
    """A row that `highlight` names."""

    place: int
    """Its index in the sample."""
    table_row: int
    """Its index in the table, by which a moment knows it."""
    text: str
    """Its name in the table, if it has one."""

    def name(self, look: Look) -> str:
        return look.name(self.text) if self.text else look.say("fit.row", number=look.numbers.count(self.table_row + 1))


@dataclass(frozen=True, eq=False)
class Sample:
    inputs: Floats
    y: Floats
    index: Indices
    """Where each is among the model's fitted rows followed by its held-out ones."""
    is_held_out: NDArray[np.bool_]
    pointed: list[Pointed]
    total: int
    """How many rows there are to choose from."""

    def __len__(self) -> int:
        return len(self.y)

    def notes(self, look: Look) -> list[str]:
        """Small print on the rows that are not drawn, if there are any."""
        return [look.say("common.sample", shown=len(self), rows=self.total)] if len(self) < self.total else []


def sample_of(setup: Setup, settings: Settings, most: int = MOST_ROWS, also: Sequence[int] = ()) -> Sample:
    """`also` are fitted rows that must be in it."""
    model, names = setup.model, setup.row_names
    assert model is not None and names is not None
    parts: list[Model | HeldOut] = [model, model.held_out] if model.held_out else [model]
    table_rows = names.used[np.concatenate([part.positions for part in parts])]
    wanted = np.flatnonzero(np.isin(table_rows, names.things.highlighted(settings)))[:MOST_ROWS]
    # A model that is fitted to a few rows cannot be judged without every one of them.
    few = range(model.rows) if model.rows <= most // 2 else ()
    others = len(few) + sample(len(table_rows) - len(few), most - len(few), settings.seed)
    index = np.union1d(others, np.array([*few, *wanted, *also], np.intp))
    texts = names.things.names
    pointed = [
        Pointed(int(place), int(row), texts[row] if texts else "")
        for place, row in zip(index.searchsorted(wanted), table_rows[wanted], strict=True)
    ]
    inputs, y = np.vstack([part.inputs for part in parts]), np.concatenate([part.y for part in parts])
    return Sample(inputs[index], y[index], index, index >= model.rows, pointed, len(y))
