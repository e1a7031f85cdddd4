"""One clip's work, complete in itself, so that any process on any machine can do it.

The film's modules load matplotlib, which a cached render does not need. So each method imports what it draws with.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdviz.config.inputs import Inputs
from gdviz.config.registries import SCENES
from gdviz.config.settings import Settings
from gdviz.config.study import Study, study
from gdviz.config.voices import voice_files
from gdviz.core.errors import GdvizError
from gdviz.publish.batch import process
from gdviz.tables import Table

if TYPE_CHECKING:
    from gdviz.film.sound.voice import Studio
OnFrames = Callable[[int, int], None]
"""Is told how many frames are done, and how many there are."""


@dataclass(frozen=True)
class Result:
    """What a job hands back. `about` is as in the manifest."""

    files: dict[str, str]
    """The name of each file in the staging folder, by kind: a format, or a table's ending such as `log.csv`."""
    about: dict[str, Any]
    notes: tuple[str, ...]
    labels: dict[str, str] = field(default_factory=dict)
    """What to call a file whose kind does not say it, such as one log of a race."""


@dataclass(frozen=True)
class Job:
    """A clip's settings, with the bytes of each file that they name or a table from the Python API."""

    settings: Settings
    files: Mapping[str, bytes]
    table: Table | None = None
    speech: Mapping[str, bytes] | None = None
    """The sound of each sentence, once the voice has spoken."""
    cores: int = 1
    """How many cores may draw it. The files are the same for any number."""

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.files, self.table, self.speech or {})

    def study(self) -> Study:
        return study(self.settings, self.inputs)

    @property
    def layout_inputs(self) -> tuple[str, ...]:
        """What only laying the clip out can check: a card's text, the font, the logo and the recording."""
        settings = self.settings
        texts = settings.texts() if SCENES[settings.scene].is_text else []
        return tuple(filter(None, [settings.font, settings.logo, settings.audio, *texts]))

    def rehearse(self, study: Study) -> None:
        process.prepare_to_draw()
        from gdviz.film.produce import rehearse

        rehearse(study, self.inputs)

    def script_faults(self, study: Study) -> dict[tuple[str, str], str | None]:
        process.prepare_to_draw()
        from gdviz.film.script_faults import script_faults

        return script_faults(study, self.inputs)

    def order_speech(self, study: Study, studio: Studio) -> Callable[[], dict[str, bytes]]:
        """Have the voice start on this clip's sentences. The function returned waits for them."""
        process.prepare_to_draw()
        from gdviz.film.screenplay import Screenplay
        from gdviz.film.sound.narration import sentences
        from gdviz.film.sound.voice import voice_of

        return studio.order(voice_of(self.settings, self.files), sentences(Screenplay(study, self.inputs)))

    def with_speech(self, speech: Mapping[str, bytes]) -> Job:
        """The job with its sound, and without the voice's own files, which are large."""
        voice = voice_files(self.settings.voice).values()
        return replace(
            self, files={name: file for name, file in self.files.items() if name not in voice}, speech=speech
        )

    def spoken(self, study: Study) -> Job:
        """The job with its sound, spoken here and now if it has none yet."""
        if not self.settings.voice or self.speech is not None:
            return self
        from gdviz.film.sound.voice import Studio

        with closing(Studio()) as studio:
            return self.with_speech(self.order_speech(study, studio)())

    def run(self, staging: Path, on_frames: OnFrames | None = None, study: Study | None = None) -> Result:
        """Write the clip's files into an empty folder. A study that is at hand need not be made again."""
        process.prepare_to_draw()
        from gdviz.film.produce import produce

        study = study or self.study()
        cores = self.cores if process.is_ours else 1  # a caller's process may not be safe to fork
        produced = produce(study, self.spoken(study).inputs, staging, on_frames, cores)
        files = dict(produced.files)
        tables, _ = split_tables(study)
        for ending, content in tables.items():
            name = self.settings.name + ending
            (staging / name).write_bytes(content)
            files[ending.lstrip(".")] = name
        labels = {ending.lstrip("."): label for ending, label in study.table_labels().items()}
        return Result(files, produced.about, tuple(produced.notes), labels)


def split_tables(study: Study) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """A study's tables by their endings: those that may be published, and those that give away the user's rows."""
    public = {ending: text.encode() for ending, text in study.tables().items()}
    private = {ending: public.pop(ending) for ending in study.row_tables()}
    return public, private


def explained(error: BaseException) -> GdvizError:
    """Any failure as one that can be shown to the user and sent between processes."""
    if isinstance(error, GdvizError):
        return error
    if isinstance(error, OSError):
        if error.filename:
            return GdvizError(f"{error.strerror}: {error.filename}")
        return GdvizError(error.strerror or str(error))
    import traceback

    return GdvizError("This is a bug in gdviz.\n" + "".join(traceback.format_exception(error)).rstrip())


class WorkerLost(GdvizError):
    """The process that had the job is gone. The job itself may be sound."""
