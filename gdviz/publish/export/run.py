"""An export from start to end: render what is missing, build the target's files, and put them in place."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gdviz.config import Config
from gdviz.core.errors import InputError
from gdviz.core.files import StrPath, scratch
from gdviz.publish.api.lecture import Lecture
from gdviz.publish.batch import plan
from gdviz.publish.batch.cache import JobMaker
from gdviz.publish.batch.faults import InputErrors
from gdviz.publish.batch.finding import find_configs
from gdviz.publish.batch.folder import NotOurs, OutputFolder
from gdviz.publish.batch.manifest import ExportEntry
from gdviz.publish.batch.progress import Progress
from gdviz.publish.batch.run import Batch
from gdviz.publish.export.deck import Deck, Pictures, Slide, slides
from gdviz.publish.export.targets import TARGETS, ExportTarget


def export_to(
    lecture: Lecture | StrPath,
    target: str,
    output: StrPath = "renders",
    *,
    overrides: Sequence[str] = (),
    draft: bool = False,
    pause: bool = False,
    single_file: bool = False,
    force: bool = False,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> list[Path]:
    """Write a deck, slides to paste or a video beside a config's clips, as `gdviz export` does.

    A folder gives one export for each config under it. Returns what was written; the first is the file to open.
    That is the students' copy. If there are speaker notes, the path of a presenter's copy with them comes last.
    An export that has been edited raises InputError once the others are written, unless `force` is set.
    """
    switches = {"pause": pause, "single_file": single_file}
    chosen = _target(target.casefold(), [name for name, is_on in switches.items() if is_on])
    faults, progress = InputErrors(), progress or Progress()
    if not isinstance(lecture, Lecture):
        configs = plan.load_configs(find_configs([Path(lecture)], faults, progress.note), overrides, faults)
    elif overrides:
        raise InputError("A loaded lecture takes its overrides from gdviz.load.")
    else:
        configs = [(lecture.config, lecture.place)]
    configs = [(_with_formats(config, chosen.formats), place) for config, place in configs]
    selections = plan.select(configs, Path(output), (), draft, faults)
    pairs = _with_footage(chosen, selections, faults, progress)
    _render([footage for _, footage in pairs], faults, force, jobs, progress)
    written = []
    for selection, footage in pairs:
        config, folder = replace(footage.config, clips=tuple(footage.clips)), selection.folder
        with faults.catching(), scratch() as room:
            shown = slides(config, footage.folder)
            deck = Deck(config, shown, chosen.name, room, Pictures(folder, room), pause, single_file)
            written += _write_students_copy(chosen, deck, selection, force)
            if chosen.takes_notes and any(map(_notes, deck.slides)):
                written.append(_write_presenters_copy(chosen, deck, folder.presenter, force))
                progress.note(f"The speaker notes are only in the presenter's copy, {written[-1]}.")
    faults.raise_any()
    return written


def _with_footage(
    target: ExportTarget, selections: list[plan.Selection], faults: InputErrors, progress: Progress
) -> list[tuple[plan.Selection, plan.Selection]]:
    """Each selection with what must be rendered for it. A target may refuse some of a course's configs, but not all."""
    pairs, refusals = [], []
    for selection in selections:
        with faults.catching():
            selection.folder.manifest()  # so that another config's folder is refused before anything goes inside it
        try:
            pairs.append((selection, target.footage(selection) if target.footage else selection))
        except InputError as error:
            refusals.append(str(error))
    if pairs:
        for refusal in refusals:
            progress.note(refusal)
    else:
        faults.messages += refusals
    return pairs


def _write_students_copy(target: ExportTarget, deck: Deck, selection: plan.Selection, force: bool) -> list[Path]:
    files, folder = target.write(deck), selection.folder
    clips = {slide.settings.name: slide.key for slide in deck.slides}
    if target.footage:  # `render` knows only the config's own clips, so their keys say when the export is stale
        jobs, base = JobMaker(), selection.config.path.parent
        clips = {clip.name: jobs.key(jobs.job(clip, base)) for clip in selection.clips}
    with folder.editing() as manifest:
        folder.install(manifest, {**files, **deck.pictures.new}, force)
        manifest.exports[next(iter(files))] = ExportEntry(target=deck.target, clips=clips)
        manifest.pictures |= deck.pictures.keys
    return [folder.path / name for name in files]


def _write_presenters_copy(target: ExportTarget, deck: Deck, folder: OutputFolder, force: bool) -> Path:
    """The export with its notes, and every file that it plays, so that the folder can be carried to class alone."""
    files = dict(target.write(replace(deck, slides=[replace(slide, notes=_notes(slide)) for slide in deck.slides])))
    if not (target.embeds_clips or deck.single_file):
        files |= {slide.files[kind].name: slide.files[kind] for slide in deck.slides for kind in target.formats}
    with folder.editing() as manifest:
        folder.install(manifest, files, force)
    return folder.path / next(iter(files))


def _notes(slide: Slide) -> str:
    return (slide.settings.notes or "").strip()


def _with_formats(config: Config, formats: Sequence[str]) -> Config:
    """The config with these formats added to each clip. They are no part of its cache key, so it stays up to date."""
    clips = (clip.changed(formats=tuple(dict.fromkeys([*clip.formats, *formats]))) for clip in config.clips)
    return replace(config, clips=tuple(clips))


def _render(
    selections: list[plan.Selection], faults: InputErrors, force: bool, jobs: int | None, progress: Progress
) -> None:
    report = Batch(selections, faults, False, progress).run(jobs, None)
    # `--force` must not draw every clip again. So only those that found someone else's file in their way are forced.
    if force and any(isinstance(outcome.error, NotOurs) for outcome in report.outcomes):
        failed = {(outcome.folder, outcome.name) for outcome in report.outcomes if outcome.error}
        again = [
            replace(each, clips=[clip for clip in each.clips if (each.folder.path, clip.name) in failed])
            for each in selections
        ]
        report = Batch(again, faults, True, progress).run(jobs, None)
    report.raise_for_failures()


def _target(name: str, options: Sequence[str]) -> ExportTarget:
    if name not in TARGETS:
        raise InputError(f"There is no target called {name!r}. The targets are: {', '.join(TARGETS)}.")
    target = TARGETS[name]
    for option in options:
        if option not in target.options:
            able = " and ".join(other.name for other in TARGETS.values() if option in other.options)
            raise InputError(f"--{option.replace('_', '-')} works with {able}, and not with {name}.")
    return target
