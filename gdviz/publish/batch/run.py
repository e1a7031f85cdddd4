"""A batch: check everything, render what is missing, and put each clip in its place as soon as it is done."""

from __future__ import annotations

import shutil
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import TYPE_CHECKING, Literal

from gdviz.config import Config
from gdviz.config.frame import DEFAULT_FPS, DEFAULT_SIZE
from gdviz.config.registries import FORMATS, SCENES
from gdviz.config.settings import Settings
from gdviz.config.takes import latest_takes, takes_folder
from gdviz.core.errors import GdvizError, InputError
from gdviz.core.files import scratch
from gdviz.publish.batch import executor
from gdviz.publish.batch.cache import JobMaker
from gdviz.publish.batch.executor import Executor
from gdviz.publish.batch.faults import InputErrors
from gdviz.publish.batch.folder import NotOurs
from gdviz.publish.batch.job import Job, Result, WorkerLost, explained
from gdviz.publish.batch.manifest import NAME as MANIFEST
from gdviz.publish.batch.manifest import ClipEntry
from gdviz.publish.batch.outcome import Outcome, Report
from gdviz.publish.batch.page import PAGE, is_published, prepare_page, publish
from gdviz.publish.batch.plan import Selection
from gdviz.publish.batch.progress import Progress
from gdviz.publish.batch.receipt import Seen
from gdviz.publish.batch.scripts import ScriptCheck

if TYPE_CHECKING:
    from gdviz.config.study import Study
    from gdviz.film.sound.voice import Studio

# So many studies are kept from the check until their clips are drawn. The rest are made again, to keep memory flat.
KEPT_STUDIES = 8
ATTEMPTS = 2


@dataclass
class _Task:
    """One clip on its way through the batch."""

    selection: Selection
    settings: Settings
    outcome: Outcome | None = None
    study: Study | None = None
    key: str = ""
    staging: Path | None = None
    attempts: int = 0
    cores: int = 1
    last_seconds: float | None = None
    """How long the clip lasted when it was last rendered."""
    speech: Callable[[], dict[str, bytes]] | None = None
    """Waits for the voice to have spoken the clip's sentences."""

    @cached_property
    def effort(self) -> float:
        """Roughly how many pixels it takes to draw. Its real length is known only once a worker has laid it out."""
        settings = self.settings
        seconds = settings.duration or self.last_seconds or SCENES[settings.scene].usual_seconds
        pixels = 0.0
        for kind in (FORMATS[name] for name in settings.formats):
            width, height = settings.size or kind.size or DEFAULT_SIZE
            frames = 1 if kind.is_still else seconds * (settings.fps or kind.fps or DEFAULT_FPS)
            pixels += width * height * frames
        return pixels

    def done(self, entry: ClipEntry, status: Literal["rendered", "cached"]) -> Outcome:
        folder = self.selection.folder.path
        files = tuple(folder / file.name for file in entry.files.values())
        return Outcome(self.settings.name, folder, status, files)

    def failed(self, cause: Exception) -> Outcome:
        error = explained(cause)
        if isinstance(error, InputError) and not isinstance(error, NotOurs):
            error = InputError(self.selection.config.locate(self.settings, error))
        return Outcome(self.settings.name, self.selection.folder.path, "failed", error=error)

    def clear(self) -> None:
        if self.staging:
            shutil.rmtree(self.staging, ignore_errors=True)
        self.staging = self.study = None


def render_selections(
    selections: Sequence[Selection],
    faults: InputErrors,
    force: bool,
    jobs: int | None,
    scheduler: str | None,
    progress: Progress,
) -> Report:
    """Run a batch, and say which exports it has left behind."""
    report = Batch(selections, faults, force, progress).run(jobs, scheduler)
    for folder in report.folders:
        for name, export in folder.manifest().stale_exports().items():
            progress.note(
                f"{folder.path / name} is stale: its clips have changed. Export it again with --to {export.target}."
            )
    return report


def depends_on(selections: Sequence[Selection], report: Report) -> Seen:
    """All that decides whether a run which gave this report has work to do again. A config counts as it was read."""
    clips = [(selection.config.path, clip) for selection in selections for clip in selection.config.clips]
    files = {path for config, clip in clips for path in clip.paths(config.parent).values()}
    files |= {selection.folder.path / name for selection in selections for name in (MANIFEST, PAGE)}
    files |= {file for outcome in report.outcomes for file in outcome.files}
    if report.course_page:
        files.add(report.course_page)
    folders = {takes_folder(config, clip.name) for config, clip in clips}
    folders |= {(folder.path / name).parent for folder in report.folders for name in folder.manifest().written}
    seen = Seen.of(files, folders)
    seen.files |= {selection.config.path: selection.config.sha256 for selection in selections}
    return seen


class Batch:
    """Renders what is missing of some selections. `faults` holds those found so far, to be reported with its own."""

    def __init__(self, selections: Sequence[Selection], faults: InputErrors, force: bool, progress: Progress) -> None:
        self._faults, self._force, self._progress = faults, force, progress
        self._selections = [selection for selection in selections if selection.clips]
        self._jobs = JobMaker()
        self._studio: Studio | None = None

    def run(self, jobs: int | None, scheduler: str | None) -> Report:
        tasks = [task for selection in self._selections for task in self._tasks(selection)]
        missing = [task for task in tasks if not task.outcome]
        errors: list[GdvizError] = []
        with ExitStack() as stack:
            has_work = missing and not self._faults.messages
            if has_work:
                # Clips are made outside the output folder, so that not even a killed run leaves half a video there.
                room = stack.enter_context(scratch())
                # Workers start first, and import their libraries while the data are checked.
                workers = stack.enter_context(closing(executor.start(len(missing), jobs, scheduler, room)))
            if has_work and any(task.settings.voice for task in missing):
                from gdviz.film.sound.voice import Studio

                self._studio = stack.enter_context(closing(Studio()))
            self._check(missing)
            self._progress.start(len(missing))
            stack.callback(lambda: errors.extend(self._publish(tasks)))  # even after Ctrl-C
            if has_work:
                # A long clip that started last would keep the other cores waiting. But speech comes in order.
                if workers.slots > 1 and not self._studio:
                    missing.sort(key=lambda task: task.effort, reverse=True)
                self._render(deque(missing), workers, room, min(jobs or executor.cores(), executor.cores()))
        outcomes = [task.outcome for task in tasks if task.outcome]
        return Report([selection.folder for selection in self._selections], outcomes, errors)

    def report_if_up_to_date(self) -> Report | None:
        """What `run` would report, if it would neither write nor remark on anything."""
        tasks = [task for selection in self._selections for task in self._tasks(selection)]
        outcomes = [task.outcome for task in tasks if task.outcome]
        if self._faults.messages or len(outcomes) < len(tasks):
            return None
        for selection in self._selections:
            config, folder, keys = selection.config, selection.folder, self._keys(selection, tasks)
            manifest = folder.manifest()
            is_whole = len(manifest.clips) == len(keys) and not manifest.stale_exports()
            has_new_takes = any(latest_takes(config.path, clip.name) != clip.takes for clip in config.clips)
            if has_new_takes or not (is_whole and is_published(folder, manifest, config, keys)):
                return None
        return Report([selection.folder for selection in self._selections], outcomes, [])

    def _job(self, task: _Task) -> Job:
        """Read the inputs. The key is always that of the bytes that get drawn, even if a file is saved mid-run."""
        job = self._jobs.job(task.settings, task.selection.config.path.parent)
        task.key = self._jobs.key(job)
        return task.selection.job(job.settings, job.files)

    def _tasks(self, selection: Selection) -> list[_Task]:
        tasks, manifest = [], None
        with self._faults.catching():
            manifest = selection.folder.manifest()
        for settings in selection.clips:
            with self._faults.catching(selection.config, settings):
                task = _Task(selection, settings)
                self._job(task)
                if manifest and (entry := manifest.entry(settings.name)):
                    task.last_seconds = entry.about.get("duration")
                    if not self._force:
                        self._reuse(task, entry)
                tasks.append(task)
        return tasks

    def _reuse(self, task: _Task, entry: ClipEntry) -> None:
        """Mark a clip that is up to date as done. One that only lacks some formats is left to render just those."""
        if entry.key != task.key:
            return
        folder = task.selection.folder
        tables = [kind for kind in entry.files if kind not in FORMATS]
        if not all(folder.holds(entry, kind) for kind in tables):
            return
        if lacking := tuple(kind for kind in task.settings.formats if not folder.holds(entry, kind)):
            task.settings = task.settings.changed(formats=lacking)
        else:
            task.outcome = task.done(entry, "cached")

    def _check(self, tasks: Sequence[_Task]) -> None:
        """Run every simulation, so that a fault in the last clip's data shows before the first is drawn."""
        rehearsed: set[tuple[object, ...]] = set()
        scripts = {each.config.path: ScriptCheck.of_config(each.config, self._jobs) for each in self._selections}
        for index, task in enumerate(tasks):
            settings, folder = task.settings, task.selection.folder
            with self._faults.catching(task.selection.config, settings):
                folder.spare_inputs(f"{settings.name}.{kind}" for kind in settings.formats)
                job = self._job(task)
                study = job.study()
                # Laying out finds faults in texts and fonts. It is slow, so clips that share them are laid out once.
                # A lone clip needs no rehearsal, as it meets those faults before it writes anything.
                layout = (task.selection.config.path, *job.layout_inputs)
                if len(tasks) > 1 and job.layout_inputs and layout not in rehearsed:
                    rehearsed.add(layout)
                    job.rehearse(study)
                if folder.holds_inputs():  # asked first, because making a long log's text takes a while
                    folder.spare_inputs(settings.name + ending for ending in study.tables())
                scripts[task.selection.config.path].check(job, study, self._faults)
                if self._studio and settings.voice and not self._faults.messages:
                    task.speech = job.order_speech(study, self._studio)
                if index < KEPT_STUDIES:
                    task.study = study
                self._tell(task, study.notes)
        self._faults.raise_any()

    def _render(self, waiting: deque[_Task], workers: Executor, room: Path, cores: int) -> None:
        running: dict[Future[Result], _Task] = {}
        while waiting or running:
            while waiting and len(running) < workers.slots:
                task = waiting.popleft()
                # A clip gets its share of the cores, so that a long one does not end up running alone.
                share = task.effort / sum(each.effort for each in (task, *running.values(), *waiting))
                task.cores = max(round(cores * share), 1)
                running[self._submit(task, workers, room)] = task
            # The timeout lets Ctrl-C through on Windows, and lets a cluster that has grown take more.
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                task = running.pop(future)
                try:
                    task.outcome = self._store(task, future.result())
                except Exception as error:
                    if isinstance(error, WorkerLost) and task.attempts < ATTEMPTS:
                        self._tell(task, [f"{error} Trying again."])
                        waiting.append(task)
                    else:
                        task.outcome = task.failed(error)
                task.clear()
                if task.outcome:
                    self._progress.finished(task.outcome)

    def _submit(self, task: _Task, workers: Executor, room: Path) -> Future[Result]:
        task.attempts += 1

        def on_frames(done: int, total: int) -> None:
            self._progress.frames(task.selection.folder.path / task.settings.name, done, total)
            if done == total:
                prepare_page()  # while the encoder finishes

        try:
            task.staging = Path(mkdtemp(dir=room))
            job = replace(self._job(task), cores=task.cores)
            if task.speech:
                job = job.with_speech(task.speech())
            return workers.submit(job, task.staging, on_frames, task.study)
        except (OSError, GdvizError) as error:
            refused: Future[Result] = Future()
            refused.set_exception(error)
            return refused

    def _store(self, task: _Task, result: Result) -> Outcome:
        assert task.staging
        self._tell(task, result.notes)
        folder = task.selection.folder
        entry = folder.store(task.settings, task.key, result, task.staging, self._force, self._progress.warn)
        return task.done(entry, "rendered")

    def _publish(self, tasks: Sequence[_Task]) -> list[GdvizError]:
        errors = []
        for selection in self._selections:
            try:
                keys = self._keys(selection, tasks)
                publish(selection.folder, selection.config, keys, self._force, self._progress.note)
            except (GdvizError, OSError) as error:
                errors.append(GdvizError(f"{selection.folder.path / PAGE} was not written: {explained(error)}"))
        return errors

    def _keys(self, selection: Selection, tasks: Sequence[_Task]) -> dict[str, str]:
        """By name, the cache key of every clip in the config."""
        known = {task.settings.name: task.key for task in tasks if task.selection is selection}
        config = selection.config
        return {clip.name: known.get(clip.name) or self._key(clip, config) for clip in config.clips}

    def _key(self, settings: Settings, config: Config) -> str:
        """The cache key of a clip that was not asked for. If its inputs cannot be read, no render matches it."""
        with suppress(InputError):
            return self._jobs.key(self._jobs.job(settings, config.path.parent))
        return ""

    def _tell(self, task: _Task, notes: Sequence[str]) -> None:
        config = f"{task.selection.config.path}, " if len(self._selections) > 1 else ""
        for note in notes:
            self._progress.note(note, config + task.settings.name)
