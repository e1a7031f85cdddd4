"""Which gdviz this is, exactly. What another one rendered is out of date."""

import hashlib
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from gdviz.core.components import PACKAGE, plugin_paths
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
