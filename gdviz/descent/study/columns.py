"""Choosing and computing the columns that a regression uses."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from itertools import pairwise

import numpy as np

from gdviz.config.study import Coding
from gdviz.core import limits
from gdviz.core.arrays import Floats
from gdviz.core.caseless import caseless
from gdviz.core.errors import InputError
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.losses import LOSSES
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.study.classes import classes_of, held_out_rows
from gdviz.tables import Category, DataSet, Features, Predictor, Table, listed, predictor


class Columns:
    """The x and y of a clip. An x is a column of the table, or a feature made from columns and earlier features."""

    def __init__(self, settings: DescentSettings, table: Table, defaults: DataSet | None) -> None:
        self.settings, self.table = settings, table
        self.loss = settings.tuned(LOSSES[settings.loss])
        self.features = Features(settings.features, table)
        self.formulas = self.features.formulas

        x, y = self._named()
        if not any(name in self.formulas for name in x):  # an `x` that names features is the whole list
            x += [name for name in self.formulas if name != y]
        if defaults:
            usual_y = (self.loss.most_classes and defaults.group) or defaults.y
            if not y and usual_y not in self.features.sources(x):
                y = usual_y
            x = x or [name for name in (defaults.x, defaults.second_x) if name and name != y]
        self.x, self.y = self._completed(x, y)
        if settings.hidden and "loss" not in settings.given and self._y_is_text:
            self.loss = LOSSES[_loss_for(self._count_classes(self.y))]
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
        has_classes = self.loss.most_classes > 0
        texts = table.texts(self.y) if has_classes and self._y_is_text else None
        wanted = self.x if texts else (*self.x, self.y)
        sources = [self._read(name) for name in self.features.sources(wanted)]
        complete = np.logical_and.reduce([~np.isnan(source.values) for source in sources], initial=True)
        if texts:
            complete = complete & np.array([text is not None for text in texts])
        if not np.any(complete):
            raise InputError(f"No row has a value in all of: {listed((*self.x, self.y))}.", "data")
        self.used = np.flatnonzero(np.broadcast_to(complete, table.rows))
        self.predictors = {source.name: source.take(complete) for source in sources}
        values = self._computed({name: source.values for name, source in self.predictors.items()}, wanted)
        y = np.array(texts, dtype=object)[complete] if texts else values[self.y]
        classes = None
        if has_classes:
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

    def _named(self) -> tuple[list[str], str | None]:
        """The columns of `x` and `y`. One fault names all that are unknown."""
        asked = [(column, "x") for column in self.settings.x or ()]
        if self.settings.y is not None:
            asked.append((self.settings.y, "y"))
        found, faults = [], []
        for column, key in asked:
            try:
                found.append(self.features.find(column, key))
            except InputError as fault:
                faults.append((fault, column, key))
        if faults:
            (first, *_), *others = faults
            also = "".join(f" Also check {str(column)!r} in `{key}`." for _, column, key in others[:12])
            raise InputError(f"{first}{also}", first.key)
        if self.settings.y is None:
            return found, None
        return found[:-1], found[-1]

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
        count = self._count_classes(self.y)
        if not 2 <= count <= min(limits.GROUPS, max(self.table.rows // 3, 2)):
            return ""
        how_many = "two" if count == 2 else count
        return f" To model its {how_many} classes, set `loss: {_loss_for(count)}`."

    def _completed(self, x: list[str], y: str | None) -> tuple[tuple[str, ...], str]:
        """Fill in x and y where the table leaves no choice. Of just two columns, x is the first."""
        table = self.table
        if not (x and y):
            taken = self.features.sources([*x, y] if y else x)
            numeric = set(table.numeric)
            usable = [name for name in table.names if name in numeric or (not y and self._holds_classes(name))]
            free = [name for name in usable if name not in taken]
            wanted = (not x) + (not y)
            if len(free) > wanted:
                free = [name for name in free if name not in table.identifiers]
            if len(free) < wanted and not x:
                free = [*(name for name in table.dated if name not in taken), *free]
            if len(free) != wanted:
                keys = " and ".join(f"`{key}`" for key, value in (("x", x), ("y", y)) if not value)
                raise InputError(
                    f"Say which columns to use with {keys}. There are: {listed(table.names)}.", "y" if x else "x"
                )
            free.sort(key=self._holds_classes)
            x, y = x or free[:1], y or free[-1]
        if y in x:
            raise InputError(f"{y!r} is both `x` and `y`. Choose another column for one of them.", "x")
        return tuple(x), y

    def _holds_classes(self, name: str) -> bool:
        return self.loss.most_classes > 0 and 2 <= self._count_classes(name) <= self.loss.most_classes

    def _count_classes(self, name: str) -> int:
        return len({caseless(text) for text in set(self.table.texts(name)) if text})


def _loss_for(classes: int) -> str:
    """The loss that suits a y with this many different values."""
    if classes == 2:
        return "logistic"
    if 2 < classes <= limits.GROUPS:
        return "softmax"
    return "squared"
