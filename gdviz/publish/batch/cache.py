"""What decides whether a clip must be rendered again: its settings, its inputs' bytes, and gdviz itself."""

import hashlib
import json
import os
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from gdviz.config.settings import Settings
from gdviz.core.components import PACKAGE, plugin_paths
from gdviz.core.files import digest, read_input
from gdviz.publish.batch.job import Job
from gdviz.version import __version__


@cache
def build() -> str:
    """The version, and a digest of the files of gdviz and its plugins, because an edited checkout keeps its version."""
    total = hashlib.sha256()
    for path in (PACKAGE, *plugin_paths()):
        for folder, name in _files_under(path):
            # Every render reads these hundreds of files, and making a Path of each would double the time.
            with open(f"{folder}/{name}", "rb", buffering=0) as file:  # noqa: PTH123
                total.update(name.encode() + file.read())
    return f"{__version__}+{total.hexdigest()[:12]}"


def _files_under(path: Path) -> Iterator[tuple[str, str]]:
    """Each file's folder and name, in the same order on every machine."""
    if path.is_file():
        yield str(path.parent), path.name
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
        yield from ((folder, name) for name in sorted(names) if not name.startswith("."))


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
