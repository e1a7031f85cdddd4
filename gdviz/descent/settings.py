"""The keys of the scenes of gradient descent. Optimisers, losses and panels add keys of their own."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from gdviz.config.data_settings import Column, DataSettings
from gdviz.config.settings import RESOLVED, Members, Problems, text_key
from gdviz.config.study import Study
from gdviz.config.values import COLUMN, COLUMNS, INPUT
from gdviz.core import limits
from gdviz.core.formula import letters_of
from gdviz.core.key import Key, one_file
from gdviz.core.kinds import (
    DIFFERENT,
    NUMBER,
    RANGE,
    SWITCH,
    WORD,
    Kind,
    choice,
    either,
    named,
    number,
    require,
    several,
    two,
    words,
)
from gdviz.descent.notation import function_symbols_of, symbols_of
from gdviz.descent.panels import PANELS
from gdviz.descent.sim.functions import FUNCTIONS
from gdviz.descent.sim.losses import LOSSES
from gdviz.descent.sim.objectives.network import ACTIVATIONS
from gdviz.descent.sim.optimizers import OPTIMIZERS
from gdviz.descent.sim.penalties import PENALTIES, Penalty
from gdviz.descent.sim.tunable import Tunable

Part = TypeVar("Part", bound=Tunable)
Range = tuple[float, float]
Intent = Literal["slow", "good", "zigzag", "diverge"]
Form = Literal["loop", "vector", "matrix"]

_FORMS: tuple[Form, ...] = ("loop", "vector", "matrix")
_ALPHA = either(
    number(above=0), choice(("slow", "good", "zigzag", "diverge")), lambda value: str(value).replace("-", "").isalpha()
)
_LAYERS = several(number(whole=True, least=1, most=limits.UNITS), empty=True).then(
    require(lambda layers: len(layers) <= limits.LAYERS, f"a network can have {limits.LAYERS} hidden layers at most.")
)
_STACKS = several(several(choice(PANELS)))


def _panels(value: Any) -> tuple[tuple[str, ...], ...]:
    columns: tuple[tuple[str, ...], ...] = _STACKS.read(value.split(",") if isinstance(value, str) else value)
    names = [name for column in columns for name in column]
    if len(set(names)) < len(names):
        raise ValueError("a panel is named twice. Keep one.")
    return columns


class DescentSettings(DataSettings):
    symbol_names = ("theta", "theta_*", "h", "J", "alpha", "m", "x", "y", "lambda")

    panels: Key[tuple[tuple[str, ...], ...] | None] = Key(
        Kind(_panels, _STACKS.schema),
        "The panels to show. With a nested list, each item is a column and each inner list a stack: "
        "`[fit, [contour, cost]]`.",
        after="notes",
        components=PANELS,
        is_shared=True,
        naming="value",
    )
    x: Key[tuple[Column, ...] | None] = Key(
        COLUMNS, "The input column, or a list of them.", role="table", naming="value"
    )
    y: Key[Column | None] = Key(COLUMN, "The column to predict.", synonyms=("target",), role="table", naming="value")
    function: Key[str | None] = Key(
        WORD.then(lambda text: text.casefold() if text.isalpha() else text),
        "In place of `data`: a function's name, or a formula in one or two letters, taken in alphabetical order.",
        components=FUNCTIONS,
        is_shared=True,
        role="other source",
        naming="head",
    )
    log: Key[str | None] = Key(
        WORD,
        "A CSV log of a run made elsewhere: alone, or with `data` or `function`.",
        files=one_file,
        role="source",
        naming="head",
    )
    parameters: Key[tuple[Column, ...] | None] = Key(
        several(COLUMN, distinct=True, empty=True),
        "The columns of `log` that hold θ, in order, with the intercept first: `[b, w]`.",
        naming=None,
    )
    alpha: Key[float | Intent | None] = Key(
        _ALPHA,
        "The learning rate, as a number or by intent. A good one unless set.",
        synonyms=("lr", "learning_rate", "rate", "eta"),
        is_swept=True,
    )
    iterations: Key[int | None] = Key(
        number(whole=True, least=1, most=limits.ITERATIONS),
        "The number of updates. 200 unless set, or enough to show the outcome when gdviz picks `alpha`.",
        synonyms=("steps", "max_iter", "n_iter"),
    )
    epochs: Key[float | None] = Key(
        number(above=0, most=limits.ITERATIONS), "In place of `iterations`: passes over the rows.", role="model"
    )
    start: Key[tuple[float, ...] | None] = Key(
        several(NUMBER),
        "The first θ, in the space that the descent runs in. Zeros for a linear model, random for a network, and "
        "a telling point for a function.",
        synonyms=("theta",),
    )
    intercept: Key[bool] = Key(SWITCH, "Whether the model has θ₀.", True, role="model")
    scale: Key[Literal["none", "minmax", "standard"]] = Key(
        choice(("none", "minmax", "standard")),
        "Feature scaling. `standard` divides by σ with divisor m. Without an intercept, scaling does not shift.",
        "none",
        role="model",
    )
    degree: Key[int] = Key(
        number(whole=True, least=1, most=50), "The degree of the polynomial.", 1, is_swept=True, role="model"
    )
    features: Key[Mapping[str, str]] = Key(
        named(WORD, "{area: frontage * depth}"),
        "New columns made by formulas: `{area: frontage * depth}`. All are added to `x`, unless `x` names some.",
        {},
        role="table",
    )
    loss: Key[str] = Key(
        choice(LOSSES),
        "The cost. `squared` is J = (1/2m) Σ(h(x) − y)².",
        "squared",
        components=LOSSES,
        role="model",
        naming="value",
    )
    penalty: Key[str | None] = Key(
        choice(PENALTIES),
        "Adds to J (λ/2m) Σθⱼ² for `ridge`, or (λ/m) Σ|θⱼ| for `lasso`. The intercept is left out.",
        synonyms=("regularization", "regularisation", "regularizer"),
        components=PENALTIES,
        role="model",
        naming="value",
    )
    lambda_: Key[float | None] = Key(
        number(least=0, most=1e100),
        "The penalty's strength λ. 1 unless set. Alone, it means `penalty: ridge`.",
        name="lambda",
        synonyms=("weight_decay", "l1", "l2"),
        is_swept=True,
        role="model",
    )
    hidden: Key[tuple[int, ...]] = Key(
        _LAYERS,
        "The number of units in each hidden layer of a network: `[4]`. Unless they are set, `scale` is then "
        "`standard`, and `loss` suits `y`.",
        (),
        synonyms=("layers", "units", "neurons", "hidden_layer_sizes"),
        role="model",
    )
    activation: Key[str] = Key(choice(ACTIVATIONS), "The hidden units' function.", "tanh", role="model", naming="value")
    test: Key[float] = Key(
        number(least=0, below=1),
        "The share of the rows that is held out of the fit and the scaling, drawn from `seed`.",
        0.0,
        synonyms=("test_size", "validation", "validation_split", "holdout", "split"),
        role="model",
    )
    optimizer: Key[str] = Key(
        choice(OPTIMIZERS), "The update rule.", "gd", components=OPTIMIZERS, is_swept=True, naming="value"
    )
    batch_size: Key[int | None] = Key(
        number(whole=True, least=1), "Rows per update. All of them unless set.", is_swept=True, role="model"
    )
    decay: Key[float] = Key(number(least=0), "The rate at iteration k is alpha / (1 + decay·k).", 0.0, is_swept=True)
    predict: Key[tuple[float | str, ...] | dict[str, float | str] | None] = Key(
        either(several(INPUT), named(INPUT, "{size: 16.5}"), lambda value: isinstance(value, dict)),
        "An input to predict for, in the data's units: a number, date or category per `x` column, in order or by name.",
        role="table",
    )
    label = text_key("The run's name on screen. In a run, `name` means the same.")
    pair: Key[tuple[int, int] | None] = Key(
        two(number(whole=True, least=0), "[0, 1]").then(DIFFERENT),
        "The indices j of the two θⱼ that the contour shows.",
    )
    window: Key[tuple[Range, Range] | None] = Key(
        two(RANGE, "[[-2, 2], [-1, 3]]"), "The contour's two ranges: `[[-2, 2], [-1, 3]]`."
    )
    camera: Key[Literal["auto", "fixed"]] = Key(
        choice(("auto", "fixed")),
        "Whether the contour's window follows the action. It is `fixed` with a `window` or with `pace: linear`.",
        "auto",
    )
    arrow: Key[bool] = Key(SWITCH, "Draws the gradient's arrow on the contour.", False)
    orbit: Key[bool] = Key(SWITCH, "Turns the surface as the clip plays.", False)
    xlabel = text_key("The fit panel's horizontal label.")
    ylabel = text_key("The fit panel's vertical label.")
    xlim: Key[Range | None] = Key(RANGE, "The fit panel's horizontal range.")
    ylim: Key[Range | None] = Key(RANGE, "The fit panel's vertical range.")

    def made_columns(self) -> tuple[str, ...]:
        return tuple(name for each in (self, *self.members) for name in each.value("features"))

    def symbols(self, study: Study) -> Mapping[str, str]:
        if not self.notation:
            return {}
        if self.function:
            return function_symbols_of(self.notation, letters_of(self.function))
        summary, first = study.summary(), int(not self.intercept)
        count = max(len(run.get("theta") or (0, 1)) for run in summary.get("runs", [summary]))
        return symbols_of(self.notation, range(first, first + count))

    def tuned(self, component: Part) -> Part:
        """An optimiser or a loss, with this clip's values for its keys."""
        return component.tuned(**{key.name: self[key] for key in component.keys})

    def penalised(self) -> tuple[Penalty | None, float]:
        """The penalty and its λ. Either key brings the other's default."""
        if self.penalty is None and self.lambda_ is None:
            return None, 0.0
        return PENALTIES[self.penalty or "ridge"], 1.0 if self.lambda_ is None else self.lambda_

    def conflicts(self) -> Problems:
        is_solved = not OPTIMIZERS[self.optimizer].iterative
        if is_solved and self.function:
            yield "optimizer", "the normal equation needs 'data'. Choose another optimizer for a 'function'."
        if is_solved and not LOSSES[self.loss].is_squared:
            yield "optimizer", "the normal equation solves only 'loss: squared'. Choose another optimizer."
        penalty, strength = self.penalised()
        if is_solved and penalty and strength and (penalty.parts is None or penalty.parts[1]):
            yield "optimizer", f"the normal equation cannot solve 'penalty: {penalty.name}'. Choose another optimizer."
        if is_solved and self.hidden:
            yield "optimizer", "the normal equation cannot train a network. Choose another optimizer."
        if self.parameters is not None and self.log is None and not self.members:
            yield "parameters", "it names columns of a 'log', and this clip has none. Remove it."
        if self.hidden and not self.intercept:
            yield "intercept", "every unit of a network has a bias. Remove 'intercept'."
        if self.epochs is not None and self.iterations is not None:
            yield "epochs", "it stands in place of 'iterations'. Keep one of them."


class StepSettings(DescentSettings):
    forms: Key[tuple[Form, ...]] = Key(
        words(choice(_FORMS)), "The forms in which the update is worked.", _FORMS, naming="value"
    )

    def conflicts(self) -> Problems:
        yield from super().conflicts()
        for key, is_used in (("hidden", self.hidden), ("loss", LOSSES[self.loss].scores_each_class)):
            if is_used:
                yield key, "a step is worked through only for a linear model with one output. Use 'scene: descent'."
        penalty, strength = self.penalised()
        if penalty and strength and penalty.name != "ridge":
            yield "penalty", f"a step is worked through only with ridge. For {penalty.name}, use 'scene: descent'."


class RaceSettings(DescentSettings):
    arrange: Key[Literal["overlay", "grid"] | None] = Key(
        choice(("overlay", "grid")),
        "The runs in one plot, or in one each. Unless set, paths that coincide and models that differ get one each.",
        is_shared=True,
    )
    runs: Members[DescentSettings] = Members(
        RESOLVED,
        "The runs to draw together, each as overrides of the race's keys.",
        (),
        naming=None,
        scene="descent",
        noun="run",
        example="- alpha: 0.01",
        most=limits.RUNS,
    )
