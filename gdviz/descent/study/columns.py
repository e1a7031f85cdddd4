"""From a table's columns to a model: its complete rows, its features, and its categories as 0 and 1."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import pairwise

import numpy as np

from gdviz.config.study import Coding
from gdviz.core import limits
from gdviz.core.arrays import Floats
from gdviz.core.errors import InputError
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.losses import LOSSES
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.study.choice import x_and_y
from gdviz.descent.study.classes import classes_of, count_classes, held_out_rows, loss_for
from gdviz.tables import Category, DataSet, Features, Predictor, Table, listed, predictor


class Columns:
    """The x and y of a clip. An x is a column of the table, or a feature made from columns and earlier features."""

    def __init__(self, settings: DescentSettings, table: Table, defaults: DataSet | None) -> None:
        self.settings, self.table = settings, table
        self.loss = settings.tuned(LOSSES[settings.loss])
        self.features = Features(settings.features, table)
        self.formulas = self.features.formulas
        self.x, self.y = x_and_y(settings, table, self.features, defaults)
        if settings.hidden and "loss" not in settings.given and self._y_is_text:
            self.loss = LOSSES[loss_for(count_classes(table, self.y))]
        self.predictors: dict[str, Predictor] = {}
        """The table's columns that the model reads, on its complete rows. `model` fills this in."""
        self.used = np.empty(0, np.intp)
        """Where those rows are in the table."""

    @property
    def _y_is_text(self) -> bool:
        return self.y in self.table.names and self.y not in self.table.numeric

    def model(self) -> Model:
        settings, table = self.settings, self.table
        self._check_size(len(self.x) * settings.degree)
        values, y = self._complete_rows()
        classes = None
        if self.loss.most_classes:
            y, classes = classes_of(y, self.y, self.loss)
        inputs = self._coded(values)
        self._check_size(len(inputs))
        self._check_parameters(len(inputs), len(classes) if classes and self.loss.scores_each_class else 1)
        penalty, lambda_ = settings.penalised()
        return Model(
            tuple(inputs),
            self.y,
            np.array([np.broadcast_to(column, y.shape) for column in inputs.values()]).T,
            y,
            intercept=settings.intercept,
            degree=settings.degree,
            scale="standard" if settings.hidden and "scale" not in settings.given else settings.scale,
            loss=self.loss,
            classes=classes,
            penalty=penalty,
            lambda_=lambda_,
            hidden=settings.hidden,
            activation=settings.activation,
            seed=settings.seed,
            test_rows=held_out_rows(y, classes, settings.test, settings.seed) if settings.test else None,
            rows_dropped=table.rows - len(y),
            indicators=inputs.keys() - self.x,
        )

    def _complete_rows(self) -> tuple[dict[str, Floats], Floats]:
        """The columns and features by name, and y, on the rows that lack none of them. Classes are still text."""
        texts = self.table.texts(self.y) if self.loss.most_classes and self._y_is_text else None
        wanted = self.x if texts else (*self.x, self.y)
        sources = [self._read(name) for name in self.features.sources(wanted)]
        complete = np.ones(self.table.rows, dtype=bool)
        for source in sources:
            complete &= ~np.isnan(source.values)
        if texts:
            complete &= np.array([text is not None for text in texts])
        if not complete.any():
            raise InputError(f"No row has a value in all of: {listed((*self.x, self.y))}.", "data")
        self.used = np.flatnonzero(complete)
        self.predictors = {source.name: source.take(complete) for source in sources}
        values = self._computed({name: source.values for name, source in self.predictors.items()}, wanted)
        return values, np.array(texts, dtype=object)[complete] if texts else values[self.y]

    def coding(self) -> Coding:
        units = {name: unit for source in self.predictors.values() for name, unit in source.units().items()}
        indicators = {name: level for column in self.x for name, level in self._predictor(column).indicators().items()}
        return Coding({**self.table.units, **units}, indicators)

    def notes(self) -> list[str]:
        return [note for source in self.predictors.values() for note in source.notes()]

    def new_input(
        self, given: Sequence[float | str] | Mapping[str, float | str]
    ) -> tuple[Floats, dict[str, float | str | datetime]]:
        """`predict` as the model's inputs, and as a caption states it. A feature may be given through its columns."""
        if isinstance(given, Mapping):
            typed = {self.features.find(name, "predict"): value for name, value in given.items()}
        elif len(given) == len(self.x):
            typed = dict(zip(self.x, given, strict=True))
        elif len(given) == len(self.features.sources(self.x)) == 1:
            typed = {self.features.sources(self.x)[0]: given[0]}
        else:
            raise InputError(f"`predict` needs one value for each of: {listed(self.x)}.", "predict")
        if missing := self.features.sources(self.x, known=tuple(typed)):
            raise InputError(f"`predict` also needs a value for: {listed(missing)}.", "predict")
        needed = {*self.features.needs(self.x)} & typed.keys()
        values = {name: np.array([self._predictor(name).value_of(typed[name])], float) for name in needed}
        values = self._computed(values, self.x, "predict")
        shown = {name: self._predictor(name).shown(values[name].item()) for name in self.x}
        return np.array([column.item() for column in self._coded(values).values()]), shown

    def _predictor(self, name: str) -> Predictor:
        return self.predictors.get(name) or Predictor(name, np.empty(0))  # a feature is plain numbers

    def _coded(self, values: Mapping[str, Floats]) -> dict[str, Floats]:
        """The model's inputs by name. As in R, the first category stands in for a missing intercept."""
        inputs: dict[str, Floats] = {}
        lacks_constant = not self.settings.intercept
        for source in map(self._predictor, self.x):
            columns = source.columns(values[source.name], every_level=lacks_constant)
            if clash := inputs.keys() & columns.keys():
                raise InputError(f"Two inputs would be called {clash.pop()!r}. Rename one of their columns.", "x")
            inputs |= columns
            lacks_constant = lacks_constant and not isinstance(source, Category)
        return inputs

    def _check_size(self, terms: int) -> None:
        if terms > limits.TERMS or self.table.rows * (terms + 1) > limits.DESIGN_VALUES:
            raise InputError("This model has too many terms. Lower `degree`, or choose fewer columns in `x`.", "degree")

    def _check_parameters(self, inputs: int, outputs: int) -> None:
        hidden = self.settings.hidden
        if not hidden and outputs == 1:
            return
        widths = (inputs * self.settings.degree, *hidden, outputs)
        count = sum((before + 1) * units for before, units in pairwise(widths))
        key, advice = ("hidden", "Use fewer units") if hidden else ("x", "Use fewer classes")
        if count > limits.TERMS:
            message = f"This model has {count:,} parameters, and the limit is {limits.TERMS:,}."
            raise InputError(f"{message} {advice}, or fewer columns in `x`.", key)
        if self.table.rows * (sum(hidden) + outputs**2) > limits.DESIGN_VALUES // 4:
            raise InputError(f"This model is too large for {self.table.rows:,} rows. {advice}, or fewer rows.", key)

    def _computed(self, values: dict[str, Floats], names: Sequence[str], key: str = "features") -> dict[str, Floats]:
        needed = self.features.needs(names, known=tuple(values))
        for name in [name for name in self.formulas if name in needed]:
            for source in map(self._predictor, self.formulas[name].variables):
                if isinstance(source, Category) and len(source.levels) > 2:
                    raise InputError(
                        f"{source.name!r} has more than two categories, so {name} cannot compute with it.", key
                    )
        return self.features.computed(values, names, key)

    def _read(self, name: str) -> Predictor:
        try:
            return Predictor(name, self.table.numbers(name)) if name == self.y else predictor(self.table, name)
        except InputError as error:
            key = error.key or self._key_of(name)
            advice = self._advice_on_classes() if name == self.y and not error.key else ""
            raise InputError(f"{error}{advice}", key) from None

    def _key_of(self, name: str) -> str:
        """The key through which the clip uses this column."""
        if name == self.y:
            return "y"
        return "x" if name in self.x else "features"

    def _advice_on_classes(self) -> str:
        """For a y that cannot be read as numbers, the loss to set if it has few enough values to be classes."""
        count = count_classes(self.table, self.y)
        if not 2 <= count <= min(limits.GROUPS, max(self.table.rows // 3, 2)):
            return ""
        how_many = "two" if count == 2 else count
        return f" To model its {how_many} classes, set `loss: {loss_for(count)}`."
