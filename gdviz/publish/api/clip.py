"""One clip: its numbers, its frames and its files."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from gdviz.config import Config, build_settings
from gdviz.config.frame import DEFAULT_SIZE, shrunk
from gdviz.config.registries import FORMATS
from gdviz.config.settings import Settings
from gdviz.core.errors import InputError
from gdviz.core.files import copy_as_new, scratch, whole, would_destroy, write_whole
from gdviz.publish.batch.cache import JobMaker
from gdviz.publish.batch.faults import InputErrors
from gdviz.publish.batch.job import Job
from gdviz.publish.batch.scripts import ScriptCheck
from gdviz.tables import table_from

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.typing import NDArray

    from gdviz.config.cues import Cue
    from gdviz.config.study import Study
    from gdviz.film.film import Film
    from gdviz.tables import Table

INLINE_WIDTH = 1280


def clip(scene: str, data: Any = None, **keys: Any) -> Clip:
    """Build a clip from a config's keys.

    `data` may also be a data frame, a 2-D array or a mapping of columns. Without it, `x` and `y` may be arrays.
    """
    built = clips(scene, data, **keys)
    if len(built) > 1:
        raise InputError(f"These keys give {len(built)} clips, one for each item of a list. Use gdviz.clips.")
    return built[0]


def clips(scene: str, data: Any = None, **keys: Any) -> list[Clip]:
    """Like `clip`, where a list, such as `alpha=[0.03, 0.01]`, gives one clip each."""
    if data is None and not isinstance(keys.get("y"), str | int | None):
        data = _columns(keys.get("x"), keys["y"])
        *keys["x"], keys["y"] = data
    table = None if isinstance(data, str | PathLike | None) else table_from(data)
    keys = {"scene": scene, "data": data if table is None else None, **keys}
    built = build_settings(keys, has_table=table is not None)
    jobs = JobMaker()
    scripts = ScriptCheck(built, lambda settings: replace(jobs.job(settings, Path.cwd()), table=table))
    return [Clip(settings, table=table, jobs=jobs, scripts=scripts) for settings in built]


def _columns(x: Any, y: Any) -> dict[str, Any]:
    """Arrays as named columns, with y last. A data frame or a series keeps its names."""
    inputs = np.atleast_1d(x)
    if np.ndim(y) != 1 or inputs.ndim > 2 or len(inputs) != len(y):
        raise InputError(f"x and y need one row for each point, but their shapes are {np.shape(x)} and {np.shape(y)}.")
    if inputs.ndim == 1:
        columns = {str(getattr(x, "name", None) or "x"): inputs}
    else:
        names = getattr(x, "columns", [f"x{j + 1}" for j in range(inputs.shape[1])])
        columns = dict(zip(map(str, names), inputs.T, strict=True))
    target = str(getattr(y, "name", None) or "y")
    return {**columns, f"{target} (y)" if target in columns else target: np.asarray(y)}


class Clip:
    """One animation. Make it with `gdviz.clip`, or take it from `gdviz.load`. Nothing is computed until asked for."""

    def __init__(
        self,
        settings: Settings,
        *,
        table: Table | None = None,
        config: Config | None = None,
        jobs: JobMaker | None = None,
        scripts: ScriptCheck | None = None,
    ) -> None:
        self.settings = settings
        self._table, self._config, self._jobs = table, config, jobs or JobMaker()
        self._scripts = scripts
        self._base = config.path.parent if config else Path.cwd()

    def __repr__(self) -> str:
        return f"<Clip {self.name}: {self.settings.scene}>"

    @property
    def name(self) -> str:
        return self.settings.name

    @property
    def paths(self) -> list[Path]:
        """The files that this clip reads."""
        return list(self.settings.paths(self._base).values())

    @cached_property
    def study(self) -> Study:
        """The numbers: a descent's study has `.log`, a race's `.runs`, and a PCA's `.pca`."""
        with self._located():
            return self._job.study()

    @cached_property
    def film(self) -> Film:
        """The pictures, with their `.duration`, `.size` and `.fps`."""
        from gdviz.film.film import Film

        self.check_script()
        study = self.study
        with self._located():
            return Film(study, self._job.spoken(study).inputs)

    def check_script(self) -> None:
        """Raise an InputError for what is wrong with `script`, `highlight` and `hide`. Nothing is spoken or drawn."""
        faults, study = InputErrors(), self.study
        if self._scripts:
            with self._located():
                self._scripts.check(self._job, study, faults)
        faults.raise_any()

    def script(self) -> list[Cue]:
        """The computed script: a cue for each moment, with `at` and `text`. Edit it, and give it as `script=`."""
        from gdviz.film.screenplay import Screenplay

        with self._located():
            job = replace(self._job, settings=self.settings.changed(script=()))
            return Screenplay(job.study(), job.inputs).script.computed()

    @property
    def log(self) -> Any:
        """The study's log, if it has just one: for a descent, theta and the cost at every iteration."""
        log = getattr(self.study, "log", None)
        if log is None:
            raise InputError(f"A {self.settings.scene} clip has no single log. Its numbers are in `.study`.")
        return log

    def summary(self) -> dict[str, Any]:
        """What `gdviz simulate --json` prints for this clip."""
        return self.study.summary()

    def figure(self, seconds: float | None = None) -> Figure:
        """The frame at that time, or the last one, as a matplotlib figure that is the caller's to change."""
        return self.film.figure_at(self._time(seconds))

    def frame(self, seconds: float | None = None, size: tuple[int, int] | None = None) -> NDArray[np.uint8]:
        """The frame at that time, or the last one, as RGBA pixels."""
        return self.film.frame(self._time(seconds), size)

    def readouts(self, seconds: float | None = None) -> dict[str, str]:
        """The numbers on screen at that time, by their labels."""
        return self.film.readouts(self._time(seconds))

    def save(self, path: str | PathLike[str]) -> Path:
        """Write one file, whole or not at all. Its ending chooses the format; `.csv` is the log."""
        path = Path(path)
        kind = path.suffix.lower().lstrip(".")
        if any(would_destroy(path, source) for source in self.paths):
            raise InputError(f"{path} would overwrite an input of the clip.")
        if kind not in (*FORMATS, "csv"):
            raise InputError(f"The name {path.name!r} must end in one of: .{', .'.join(FORMATS)}, .csv.")
        if kind in FORMATS and (problem := FORMATS[kind].too_fast(self.settings.fps)):
            raise InputError(f"Lower `fps`: {problem}", "fps")
        path.parent.mkdir(parents=True, exist_ok=True)
        if kind == "csv":
            tables = self.study.tables()
            if len(tables) != 1:
                raise InputError(f"This clip has {len(tables)} tables, not one. They are in `.study.tables()`.")
            write_whole(path, next(iter(tables.values())).encode())
        else:
            with self._produced(kind) as (file, _), whole(path) as partial:
                copy_as_new(file, partial)
        return path

    def _repr_html_(self) -> str:
        """Jupyter shows this: the clip as a video that is part of the notebook."""
        from base64 import b64encode
        from html import escape

        size = self.settings.size or DEFAULT_SIZE
        settings = self.settings.changed(size=shrunk(size, INLINE_WIDTH / size[0]))
        small = Clip(settings, table=self._table, config=self._config, jobs=self._jobs, scripts=self._scripts)
        with small._produced("mp4") as (file, about):
            video = b64encode(file.read_bytes()).decode()
        return (
            f'<video src="data:video/mp4;base64,{video}" aria-label="{escape(about["alt"])}" '
            'style="max-width: 100%" controls autoplay loop muted playsinline></video>'
        )

    @cached_property
    def _job(self) -> Job:
        return replace(self._jobs.job(self.settings, self._base), table=self._table)

    @contextmanager
    def _produced(self, kind: str) -> Iterator[tuple[Path, dict[str, Any]]]:
        """This clip's file in one format, in a folder that is then removed."""
        from gdviz.film.produce import produce

        self.check_script()
        with scratch() as staging:
            with self._located():
                result = produce(self.study, self._job.spoken(self.study).inputs, staging, formats=[kind])
            for note in result.notes:
                warnings.warn(f"{self.name}: {note}", stacklevel=4)
            yield staging / result.files[kind], result.about

    @contextmanager
    def _located(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if self._config is None:
                raise
            raise InputError(self._config.locate(self.settings, error), error.key) from None

    def _time(self, seconds: float | None) -> float:
        return self.film.duration if seconds is None else min(max(seconds, 0), self.film.duration)
