"""What decides whether a clip must be rendered again: its settings, its inputs' bytes, and gdviz itself."""

import json
from functools import lru_cache
from pathlib import Path

from gdviz.config.settings import Settings
from gdviz.core.files import digest, read_input
from gdviz.publish.batch.build import build
from gdviz.publish.batch.job import Job


class JobMaker:
    """Makes jobs and their cache keys during one run. Clips that share a file read and hash it once."""

    def __init__(self) -> None:
        self._read = lru_cache(maxsize=4)(read_input)
        self._digest = lru_cache(maxsize=4)(digest)

    def job(self, settings: Settings, base: Path) -> Job:
        typed = settings.files()
        return Job(settings, {typed[key]: self._read(path, key) for key, path in settings.paths(base).items()})

    def key(self, job: Job) -> str:
        settings = job.settings.as_dict(only_drawn=True)
        inputs = {name: self._digest(content) for name, content in job.files.items()}
        return digest(json.dumps([build(), settings, inputs]).encode())
