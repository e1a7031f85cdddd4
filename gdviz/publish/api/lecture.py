"""A config file and its clips."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from gdviz.config import Config, load_config
from gdviz.config.cues import Cue
from gdviz.core.files import StrPath
from gdviz.publish.api.clip import Clip
from gdviz.publish.batch import plan
from gdviz.publish.batch.cache import JobMaker
from gdviz.publish.batch.faults import InputErrors
from gdviz.publish.batch.finding import find_configs
from gdviz.publish.batch.job import split_tables
from gdviz.publish.batch.progress import Progress
from gdviz.publish.batch.scripts import ScriptCheck

if TYPE_CHECKING:
    from gdviz.publish.batch.folder import OutputFolder


def load(path: StrPath, overrides: Sequence[str] = ()) -> Lecture:
    """Read and check a config. Each override is `KEY=VALUE`, as for `--set`."""
    return Lecture(load_config(Path(path), overrides=list(overrides)))


def load_all(path: StrPath, overrides: Sequence[str] = (), progress: Progress | None = None) -> list[Lecture]:
    """Every config under a folder, or one config. One InputError names the faults of them all."""
    faults = InputErrors()
    found = find_configs([Path(path)], faults, (progress or Progress()).note)
    configs = plan.load_configs(found, overrides, faults)
    faults.raise_any()
    return [Lecture(config, place) for config, place in configs]


class Lecture:
    """A config's clips: iterate over them, or take one by its name or position."""

    def __init__(self, config: Config, place: Path | None = None) -> None:
        self.config = config
        self.place = place or Path(config.path.stem)
        """Its output folder inside DIR. That mirrors its place in a course."""
        self._jobs = JobMaker()
        self._scripts = ScriptCheck.of_config(config, self._jobs)

    @property
    def names(self) -> list[str]:
        return [settings.name for settings in self.config.clips]

    def __repr__(self) -> str:
        return f"<Lecture {self.config.path}: {', '.join(self.names)}>"

    def __len__(self) -> int:
        return len(self.config.clips)

    def __iter__(self) -> Iterator[Clip]:
        return (self[index] for index in range(len(self)))

    def __getitem__(self, which: int | str) -> Clip:
        if isinstance(which, str):
            if which not in self.names:
                raise KeyError(f"No clip is called {which!r}. The clips are: {', '.join(self.names)}.")
            which = self.names.index(which)
        return Clip(self.config.clips[which], config=self.config, jobs=self._jobs, scripts=self._scripts)

    def simulate(self, only: Sequence[str] = ()) -> list[Clip]:
        """The clips, with their numbers worked out. One InputError names the faults of them all."""
        return simulate_all([self], only)[self]

    def script(self, only: Sequence[str] = ()) -> dict[str, list[Cue]]:
        """What `gdviz script` prints: by name, each clip's computed script."""
        plan.check_names(only, self.config.clips)
        return {clip.name: self[clip.name].script() for clip in plan.choose(only, self.config.clips)}

    def write_logs(
        self, clips: Iterable[Clip], output: StrPath = "renders", force: bool = False, progress: Progress | None = None
    ) -> list[Path]:
        """Write these clips' tables where `render` would. Those that hold rows go in the presenter's folder."""
        folder = self._select(output, (), False, InputErrors())[0].folder
        published: dict[str, bytes] = {}
        withheld: dict[str, bytes] = {}
        for clip in clips:
            public, private = split_tables(clip.study)
            published |= {clip.name + ending: content for ending, content in public.items()}
            withheld |= {clip.name + ending: content for ending, content in private.items()}
        written = []
        for destination, files in ((folder, published), (folder.presenter, withheld)):
            if files:
                written += destination.write(files, force, on_edited=(progress or Progress()).warn)
        return written

    def render(
        self,
        output: StrPath = "renders",
        *,
        only: Sequence[str] = (),
        draft: bool = False,
        force: bool = False,
        jobs: int | None = 1,
        scheduler: str | None = None,
        progress: Progress | None = None,
    ) -> OutputFolder:
        """Render what is missing, and return the folder, with its `.path` and `.manifest()`.

        If a clip fails, this raises once the others are done. The options are those of `render_all`.
        """
        from gdviz.publish.batch.run import render_selections

        faults = InputErrors()
        selections = self._select(output, only, draft, faults)
        report = render_selections(selections, faults, force, jobs, scheduler, progress or Progress())
        report.raise_for_failures()
        return report.folders[0]

    def _select(self, output: StrPath, only: Sequence[str], draft: bool, faults: InputErrors) -> list[plan.Selection]:
        return plan.select([(self.config, self.place)], Path(output), only, draft, faults)


def simulate_all(lectures: Sequence[Lecture], only: Sequence[str] = ()) -> dict[Lecture, list[Clip]]:
    """The clips of each lecture, with their numbers worked out. One InputError names the faults of them all."""
    plan.check_names(only, [settings for lecture in lectures for settings in lecture.config.clips])
    faults, clips = InputErrors(), {}
    for lecture in lectures:
        clips[lecture] = [lecture[settings.name] for settings in plan.choose(only, lecture.config.clips)]
        for clip in clips[lecture]:
            with faults.catching():
                _ = clip.study
                clip.check_script()
    faults.raise_any()
    return clips
