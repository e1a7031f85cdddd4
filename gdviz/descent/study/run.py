"""One descent: what it ran on, its log, and what to say about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from gdviz.config.inputs import Inputs
from gdviz.config.study import Coding, Study
from gdviz.core.arrays import Floats, Indices
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.batches import Batches
from gdviz.descent.sim.diagnosis import Diagnosis, diagnose
from gdviz.descent.sim.findings import Findings, find
from gdviz.descent.sim.findings.finding import Evidence
from gdviz.descent.sim.log import Log
from gdviz.descent.sim.method import Method
from gdviz.descent.sim.objectives.function import Function
from gdviz.descent.sim.objectives.model import Model
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.study.log_file import write_log
from gdviz.descent.study.report import describe, findings_as_json, json_ready
from gdviz.descent.study.row_names import RowNames


@dataclass(frozen=True, eq=False)
class Setup:
    """What a run minimises, and what came with it. Every rate of a sweep shares one, and a lone log's is empty."""

    model: Model | None = None
    function: Function | None = None
    new_input: Floats | None = None
    asked: Mapping[str, float | str | datetime] = field(default_factory=dict)
    """`new_input` as the table would have it, with its dates and categories."""
    notes: tuple[str, ...] = ()
    coding: Coding = field(default_factory=Coding)
    rows_skipped: int = 0
    """Rows of totals."""
    row_names: RowNames | None = None
    runs: int = 1
    """How many runs the clip has. They share its limits on time and memory."""
    parameter_names: tuple[str, ...] = ()
    """What a log made elsewhere calls the parameters, if not θ."""
    clock: str = "iteration"
    """What the log counts: "iteration" or "epoch"."""
    numeric: tuple[str, ...] = ()
    """The table's columns that hold plain numbers."""
    inputs: Inputs = field(default_factory=Inputs)
    """What it was made from, so that the other runs of a sweep can be made too."""

    @property
    def objective(self) -> Objective | None:
        return self.model.objective if self.model else self.function


@dataclass(frozen=True, eq=False)
class Prediction:
    inputs: Floats
    """One value per x column, in the data's units."""
    value: float
    """By the last iterate. For a classifier, the probability of the class `about`."""
    best: float | None
    """By the optimum."""
    about: int = 1
    """An index into the model's classes: the second of two, or the likeliest where each has a score."""


@dataclass(frozen=True, eq=False)
class Run(Study):
    settings: DescentSettings
    setup: Setup = field(repr=False)
    log: Log = field(repr=False)
    alpha: float | None
    """None for the normal equation, and for a log made elsewhere unless the config gives it."""
    method: Method | None
    """How the log was made. None for a log that the config's keys do not reproduce."""
    stopped: bool = False
    """Whether it ended early, before a number that would overflow or is undefined."""
    notes: tuple[str, ...] = ()

    @property
    def objective(self) -> Objective | None:
        return self.setup.objective

    @property
    def model(self) -> Model | None:
        return self.setup.model

    @property
    def function(self) -> Function | None:
        return self.setup.function

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return diagnose(self.log, self.objective, self.method, stopped=self.stopped)

    @cached_property
    def evidence(self) -> Evidence:
        unit = "epoch" if self.setup.clock == "epoch" else "step"
        return Evidence(self.log, self.diagnosis, self.objective, self.method, self.model, unit)

    @cached_property
    def findings(self) -> Findings:
        return find(self.evidence)

    @cached_property
    def prediction(self) -> Prediction | None:
        model, inputs = self.model, self.setup.new_input
        if model is None or inputs is None:
            return None
        value, *best = (model.predict(theta, inputs)[0] for theta in (self.log.theta[-1], *model.objective.minima))
        about = 1
        if model.loss.scores_each_class:
            about = int(value.argmax())
            value, best = value[about], [each[about] for each in best]
        return Prediction(inputs, float(value), float(best[0]) if best else None, about)

    def batch(self, step: int) -> Indices | None:
        """The fitted rows that the update from iteration `step` uses. None if it uses all, or that is not known."""
        return self._batches.at(step - int(self.log.iteration[0])) if self._batches else None

    @cached_property
    def _batches(self) -> Batches | None:
        if self.method and self.objective and self.method.stochastic(self.objective):
            return self.method.batches(self.objective.rows)
        return None

    def excess(self, theta: Floats) -> Floats | None:
        """J − J* at each theta, (..., n) -> (...). None when there is no minimum."""
        if self.objective and self.objective.quadratic:
            return self.objective.quadratic.excess(theta)
        best = self.diagnosis.best_cost
        return None if self.objective is None or best is None else self.objective.cost(theta) - best

    def coding(self) -> Coding:
        return self.setup.coding

    def summary(self) -> dict[str, Any]:
        findings = self.findings
        return self.numbers() | {"findings": findings_as_json([*findings.course, *findings.conclusions])}

    def numbers(self) -> dict[str, Any]:
        """The summary without the findings, some of which take trial runs."""
        diagnosis, model, prediction, theta = self.diagnosis, self.model, self.prediction, self.log.theta[-1]
        minima = list(model.objective.minima) if model else []
        return json_ready(
            {
                "name": self.settings.name,
                "scene": self.settings.scene,
                "rows": model and model.rows_used,
                "rows_dropped": model and model.rows_dropped,
                "rows_skipped": model and self.setup.rows_skipped,
                "x": model and model.x_names,
                "y": model and model.y_name,
                "terms": model and model.term_names,
                "scale": model and model.scale,
                "classes": model and model.classes,
                "function": self.function and self.function.text,
                "optimizer": self.settings.optimizer if self.method else None,
                "alpha": self.alpha,
                "iterations": self.log.steps,
                "theta": theta,
                "cost": self.log.cost[-1],
                "verdict": diagnosis.verdict,
                "behaviour": diagnosis.behaviour,
                "arrived_at": diagnosis.arrived_at,
                "left_at": diagnosis.left_at,
                "converged_at": diagnosis.converged_at,
                "remaining": diagnosis.remaining,
                "coefficients": model.coefficients(theta) if model and not model.network else None,
                "best_coefficients": model.coefficients(minima[0]) if model and minima else None,
                "minimum": diagnosis.minimum,
                "best_cost": diagnosis.best_cost,
                "alpha_limit": diagnosis.alpha_limit,
                "condition": diagnosis.condition,
                "collinear": model and model.collinear,
                "separable": model.objective.separable if model and model.classes else None,
                "accuracy": model and model.accuracy(theta),
                "prediction": prediction and prediction.value,
                "best_prediction": prediction and prediction.best,
                **self._model_summary(),
            }
        )

    def _model_summary(self) -> dict[str, Any]:
        model, prediction, (penalty, lambda_) = self.model, self.prediction, self.settings.penalised()
        held_out, network = model and model.held_out, model and model.network
        seen = self.log.measures.get("rows_seen")
        return {
            "loss": model and model.loss.name,
            "penalty": penalty and penalty.name,
            "lambda": penalty and lambda_,
            "hidden": network and network.hidden,
            "activation": network and network.activation.name,
            "rows_seen": None if seen is None else int(seen[-1]),
            "test_rows": held_out and held_out.positions + 1,
            "test_cost": self.evidence.test_cost,
            "test_accuracy": model and held_out and model.accuracy(self.log.theta[-1], held_out),
            "prediction_class": model and prediction and model.classes and model.classes[prediction.about],
        }

    def report(self) -> str:
        return describe(self.numbers(), self.coding(), self.findings.conclusions)

    def tables(self) -> dict[str, str]:
        return {".log.csv": write_log(self.log)}


def first_subscript(run: Run) -> int:
    """θ₀ is always the intercept, so a model without one starts at θ₁."""
    return int(run.model is not None and not run.model.intercept)
