"""The rows and variables of a worked step that `highlight` can name."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdviz.core.arrays import Indices
from gdviz.descent.panels.symbols import variables
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.study.row_names import RowNames
from gdviz.descent.study.run import Run
from gdviz.draw.style.abridge import abridged
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Thing
from gdviz.film.things import Things

_LONGEST_NAME = 14


@dataclass(frozen=True, eq=False)
class Pointing:
    """A `row` here is an index among the model's fitted rows. The script counts the rows of the whole table."""

    run: Run
    look: Look

    @property
    def things(self) -> list[Things]:
        return [variables(self._model, self.look), self._row_names.things]

    @cached_property
    def highlighted(self) -> list[int]:
        """The rows that the script points at, sooner or later."""
        wanted = self._row_names.things.highlighted(self.run.settings)
        return np.flatnonzero(np.isin(self._in_table, wanted)).tolist()

    def row(self, row: int) -> tuple[str, int]:
        return "row", int(self._in_table[row])

    def variable(self, column: int | None) -> Thing:
        """An x by its column, or y for None."""
        return "variable", len(self._model.x_names) if column is None else column

    def name(self, row: int) -> str:
        """Empty if the rows have no names."""
        names = self._row_names.things.names
        return abridged(self.look.name(names[self._in_table[row]]), _LONGEST_NAME) if names else ""

    @property
    def _model(self) -> Model:
        assert self.run.model is not None
        return self.run.model

    @property
    def _row_names(self) -> RowNames:
        assert self.run.setup.row_names is not None
        return self.run.setup.row_names

    @cached_property
    def _in_table(self) -> Indices:
        return self._row_names.used[self._model.positions]
