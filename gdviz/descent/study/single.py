"""The numbers of a `descent` or a `step`."""

from dataclasses import replace

import numpy as np

from gdviz.config.inputs import Inputs
from gdviz.config.source import builtin_of, table_of
from gdviz.core.arrays import Floats
from gdviz.core.errors import InputError
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.log import Log
from gdviz.descent.sim.objectives.function import function_objective
from gdviz.descent.sim.objectives.objective import Objective
from gdviz.descent.study.columns import Columns
from gdviz.descent.study.log_reader import LogReader
from gdviz.descent.study.panels import check_panels
from gdviz.descent.study.plan import plan_of
from gdviz.descent.study.row_names import row_names
from gdviz.descent.study.run import Run, Setup
from gdviz.tables import listed

REPLAYED = 5000  # steps of a log that are compared with the config's own


def descent_study(settings: DescentSettings, inputs: Inputs) -> Run:
    run = run_from(settings, inputs)
    check_panels(settings, [run])
    return run


def run_from(settings: DescentSettings, inputs: Inputs, runs: int = 1) -> Run:
    """`runs` is the number of runs in the clip."""
    setup = replace(setup_of(settings, inputs), runs=runs, inputs=inputs)
    if setup.model and setup.model.network:  # A network has defaults of its own.
        settings = settings.changed(loss=setup.model.loss.name, scale=setup.model.scale)
    if settings.log is not None:
        return _logged(settings, setup, inputs.files[settings.log])
    return run_of(settings, setup)


def setup_of(settings: DescentSettings, inputs: Inputs) -> Setup:
    if settings.function is not None:
        return Setup(function=function_objective(settings.function, settings.start))
    if settings.log is not None and settings.data is None and inputs.table is None:
        return Setup()
    table = table_of(settings, inputs, (*(settings.x or ()), settings.y))
    columns = Columns(settings, table, builtin_of(settings, inputs))
    model, notes = columns.model(), [*table.omissions, *columns.notes()]
    if model.rows_dropped:
        notes.append(f"Left out {model.rows_dropped:,} of {table.rows:,} rows, which lack a value that the model uses.")
    if model.collinear and not model.objective.penalty:
        notes.append(
            f"The features are collinear (rank {model.rank} of {len(model.terms)}), so many thetas fit equally well. "
            "The best coefficients are those of minimum norm."
        )
    new_input, asked = (None, {}) if settings.predict is None else columns.new_input(settings.predict)
    return Setup(
        model=model,
        new_input=new_input,
        asked=asked,
        notes=tuple(notes),
        coding=columns.coding(),
        rows_skipped=table.rows_skipped,
        numeric=table.numeric,
        row_names=row_names(settings, table, columns.used),
    )


def run_of(settings: DescentSettings, setup: Setup) -> Run:
    objective = setup.objective
    assert objective is not None
    start = _start(settings, setup)
    method, iterations, notes = plan_of(settings, objective, start, setup.runs)
    log = method.run(objective, start, iterations, runs=setup.runs)
    alpha = method.alpha if method.optimizer.iterative else None
    return Run(settings, setup, log, alpha, method, log.steps < iterations, setup.notes + notes)


def _start(settings: DescentSettings, setup: Setup) -> Floats:
    if setup.function:
        return setup.function.start
    assert setup.model is not None
    names = setup.model.parameter_names
    if settings.start is None:
        return setup.model.objective.start
    if len(settings.start) != len(names):
        terms = listed(["the intercept" if name == "1" else name for name in names])
        raise InputError(f"`start` needs {len(names)} values ({terms}), and it has {len(settings.start)}.", "start")
    return np.array(settings.start, dtype=float)


def _logged(settings: DescentSettings, setup: Setup, content: bytes) -> Run:
    """A run made elsewhere."""
    assert settings.log is not None
    decimal = None if setup.model else settings.decimal  # With `data`, the key is about the data.
    reader = LogReader(content, settings.log, setup.objective, decimal, settings.parameters)
    log, notes = reader.log, reader.notes
    if setup.objective and not log.theta.shape[1]:
        setup, notes = Setup(), (*notes, "The log has no parameters, so the clip shows only its losses.")
    elif settings.function is not None and not np.array_equal(_start(settings, setup), log.theta[0]):
        setup = Setup(function=function_objective(settings.function, log.theta[0].tolist()))  # To frame that start.
    setup = replace(setup, parameter_names=reader.parameter_names, clock=reader.clock)
    alpha = settings.alpha if isinstance(settings.alpha, float) else None
    run = Run(settings, setup, log, alpha, None, reader.overflowed, setup.notes + notes)
    return _explained(run, setup.objective) if setup.objective else run


def _explained(run: Run, objective: Objective) -> Run:
    """A logged run with the config's method, if that takes the same steps."""
    settings, log = run.settings, run.log
    method, iterations, notes = plan_of(settings, objective, log.theta[0])
    replay = method.run(objective, log.theta[0], min(log.steps + 1, REPLAYED))
    if _same_steps(log, replay):
        return replace(
            run,
            log=method.measured(objective, log),
            alpha=method.alpha if method.optimizer.iterative else None,
            method=method,
            stopped=run.stopped or replay.steps == log.steps < min(iterations, REPLAYED),
            notes=run.notes + notes,
        )
    if run.alpha is None:
        return run
    note = f"The log's steps are not those of {settings.optimizer} with alpha {run.alpha:g} on this cost."
    return replace(run, notes=(*run.notes, note))


def _same_steps(log: Log, replay: Log) -> bool:
    """Equal to single precision, which is what PyTorch logs by default."""
    _, rows, replayed = np.intersect1d(log.iteration - log.iteration[0], replay.iteration, return_indices=True)
    theta = log.theta[rows]
    scale = np.maximum.accumulate(np.abs(theta), axis=0)
    is_close = np.abs(theta - replay.theta[replayed]) <= 1e-4 * scale
    return len(rows) >= min(2, len(log.cost)) and bool(is_close.all())
