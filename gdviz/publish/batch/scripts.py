"""Checking a script's names across clips. A name is a fault only if it fits none of the clips that its line reaches."""

from collections.abc import Callable, Iterable, Mapping

from gdviz.config import Config
from gdviz.config.faults import Place
from gdviz.config.settings import Settings
from gdviz.config.study import Study
from gdviz.core.errors import InputError
from gdviz.publish.batch.cache import JobMaker
from gdviz.publish.batch.faults import InputErrors
from gdviz.publish.batch.job import Job

NameFaults = Mapping[tuple[str, str], str | None]
"""By key and name: why that name does not fit a clip, or None if it does."""


class ScriptCheck:
    """The clips that were typed together. Others are simulated only while a name has found no clip that it fits."""

    def __init__(self, clips: Iterable[Settings], job: Callable[[Settings], Job], config: Config | None = None) -> None:
        self._clips, self._job, self._config = list(clips), job, config
        self._by_clip: dict[str, NameFaults] = {}
        self._messages: dict[tuple[Place, str, str], str] = {}

    @classmethod
    def of_config(cls, config: Config, jobs: JobMaker) -> "ScriptCheck":
        return cls(config.clips, lambda settings: jobs.job(settings, config.path.parent), config)

    def check(self, job: Job, study: Study, faults: InputErrors) -> None:
        """Add each name of this clip that fits no clip to `faults`. Any other fault in its script is raised."""
        settings = job.settings
        if not (settings.script or settings.highlight or settings.hide):
            return
        found = self._by_clip[settings.name] = self._by_clip.get(settings.name) or job.script_faults(study)
        for (key, name), fault in found.items():
            place = self._place(settings, key)
            peers = (other for other in self._clips if self._place(other, key) == place)
            if fault and not any(self._fits(peer, key, name) for peer in peers):
                # A line that reaches many clips is reported once, in the words of the first.
                faults.messages.append(self._messages.setdefault((place, key, name), place.prefix(f"{key}: {fault}")))

    def _place(self, settings: Settings, key: str) -> Place:
        return self._config.place(settings, key) if self._config else Place()

    def _fits(self, settings: Settings, key: str, name: str) -> bool:
        if settings.name not in self._by_clip:
            try:
                job = self._job(settings)
                self._by_clip[settings.name] = job.script_faults(job.study())
            except InputError:  # it is reported when that clip's turn comes
                self._by_clip[settings.name] = {}
        return self._by_clip[settings.name].get((key, name), "absent") is None
