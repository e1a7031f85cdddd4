"""What a starter's model predicts, and from what."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gdviz.config.starter import ClipKeys, Draft
from gdviz.core.arrays import Floats
from gdviz.descent.notation import symbols_of
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.starter import columns
from gdviz.descent.study.race import Race
from gdviz.descent.study.run import Run
from gdviz.draw.style.notation import Notation
from gdviz.draw.style.phrases import Phrases
from gdviz.tables import predictor
from gdviz.tables.measurements import sampled, two_valued

MOST_INPUTS = 8
_CLEAR_CLASSES = 0.9  # The most of the classes' variance that two inputs may leave.


@dataclass(frozen=True, eq=False)
class Task:
    draft: Draft
    x: Sequence[str]
    y: str

    @cached_property
    def has_classes(self) -> bool:
        table = self.draft.table
        return self.y not in table.numeric or two_valued(table, self.y)

    @cached_property
    def target(self) -> Floats:
        return columns.targets(self.draft.table, self.y, self.has_classes)

    @property
    def loss(self) -> str:
        if not self.has_classes:
            return "squared"
        return "logistic" if self.target.shape[1] == 2 else "softmax"

    @property
    def keys(self) -> ClipKeys:
        loss = {"loss": self.loss} if self.has_classes else {}
        return {"x": self.typed(self.x), "y": self.draft.column(self.y), **loss, "scale": "standard"}

    @cached_property
    def inputs(self) -> dict[str, float]:
        """x and then the inputs that add most to it, each with the share of y's variance that is left by then."""
        table = self.draft.table
        if len(table.numeric) + len(table.dated) < 2:
            return {}
        dates = {name: sampled(predictor(table, name).values) for name in self.x if name in table.dated}
        if not set(self.x) <= (free := dates | columns.inputs(table, self.y)).keys():
            return {}
        return columns.best_inputs(free, self.target, MOST_INPUTS, self.x)

    @property
    def left(self) -> float:
        """The share of y's variance that x leaves. All of it, if x holds no measurement that adds anything."""
        return min((self.inputs.get(name, 1.0) for name in self.x), default=1.0)

    @cached_property
    def good(self) -> Run:
        """The run at a good rate."""
        return self.run({})

    @property
    def model(self) -> Model:
        return model_of(self.good)

    @property
    def rows(self) -> int:
        return self.model.rows

    def wording(self, inputs: int | None = None) -> Draft:
        """The draft, speaking in the user's notation of a model with this many inputs, or with the task's own."""
        indices = range(1 + (inputs or len(self.model.x_names)))
        notation = Notation(symbols_of(self.good.settings.notation, indices))
        return replace(self.draft, phrases=Phrases(self.draft.phrases.language, notation))

    def typed(self, names: Sequence[str]) -> object:
        typed = [self.draft.column(name) for name in names]
        return typed if len(typed) > 1 else typed[0]

    def run(self, clip: ClipKeys) -> Run:
        run: Run = self._configured.study(clip)
        return run

    def race(self, clip: ClipKeys) -> Race:
        race: Race = self._configured.study(clip)
        return race

    @property
    def _configured(self) -> Draft:
        return self.draft.with_defaults({**self.keys, **self.draft.defaults})


def model_of(run: Run) -> Model:
    assert run.model is not None
    return run.model


def task_for(draft: Draft, y: str) -> Task:
    """A line has one input. Classes get two, so that their boundary can be drawn."""
    task, free = Task(draft, (), y), columns.inputs(draft.table, y)
    best = columns.best_inputs(free, task.target, 2 if task.has_classes else 1)
    return Task(draft, [name for name in free if name in best] or list(free)[:1], y)


def class_tasks(draft: Draft) -> list[Task]:
    """The columns of classes that the measurements say something about, the clearest first."""
    if len(draft.table.numeric) < 2:
        return []
    tasks = [task_for(draft, name) for name in columns.class_columns(draft.table)]
    return sorted((task for task in tasks if task.left < _CLEAR_CLASSES), key=lambda task: task.left)
