"""An export from start to end: render what is missing, build the target's files, and put them in place."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gdviz.api.lecture import Lecture, StrPath, load
from gdviz.batch import plan
from gdviz.batch.folder import NotOurs, OutputFolder
from gdviz.batch.outcome import Progress
from gdviz.batch.run import Batch
from gdviz.config import Config
from gdviz.errors import InputError
from gdviz.export.deck import Deck, Target, slides
from gdviz.files import scratch
from gdviz.registry import TARGETS


def export_to(
    lecture: Lecture | StrPath,
    target: str,
    output: StrPath = "renders",
    *,
    pause: bool = False,
    single_file: bool = False,
    force: bool = False,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> list[Path]:
    """Write a deck, slides to paste or a video beside a config's clips, as `gdviz export` does.

    Returns what was written; the first is the file to open. An export that has been edited raises InputError, unless
    `force` is set. `pause` and `single_file` are the options of the same names.
    """
    chosen = _target(target, [name for name, is_on in (("pause", pause), ("single_file", single_file)) if is_on])
    config = (lecture if isinstance(lecture, Lecture) else load(lecture)).config
    folder = _render(config, chosen.formats, Path(output), force, jobs, progress or Progress())
    with scratch() as room:
        deck = Deck(config, slides(config, folder), target, room, pause, single_file)
        return folder.write(chosen.write(deck), force)


def _render(
    config: Config, formats: Sequence[str], output: Path, force: bool, jobs: int | None, progress: Progress
) -> OutputFolder:
    """Formats are no part of a clip's cache key, so the extra ones leave a later `render` nothing to do."""
    clips = [
        clip.model_copy(update={"formats": tuple(dict.fromkeys([*clip.formats, *formats]))}) for clip in config.clips
    ]
    faults = plan.Faults()
    [work] = plan.targets([(replace(config, clips=tuple(clips)), Path(config.path.stem))], output, (), False, faults)
    report = Batch([work], faults, False, progress).run(jobs, None)
    # A forced batch draws everything again, so it is kept for the clips that have a stranger's file in their way.
    if force and any(isinstance(outcome.error, NotOurs) for outcome in report.outcomes):
        failed = [clip for clip, outcome in zip(work.clips, report.outcomes, strict=True) if outcome.error]
        report = Batch([replace(work, clips=failed)], faults, True, progress).run(jobs, None)
    report.raise_for_failures()
    return work.folder


def _target(name: str, options: Sequence[str]) -> Target:
    if name not in TARGETS:
        raise InputError(f"There is no target called {name!r}. The targets are: {', '.join(TARGETS)}.")
    target: Target = TARGETS[name].load()
    for option in options:
        if option not in target.options:
            able = " and ".join(other for other, entry in TARGETS.items() if option in entry.load().options)
            raise InputError(f"--{option.replace('_', '-')} works with {able}, and not with {name}.")
    return target
