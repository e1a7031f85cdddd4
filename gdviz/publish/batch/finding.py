"""The configs that the paths on a command line stand for."""

import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from gdviz.core.errors import InputError
from gdviz.core.files import read_input
from gdviz.publish.batch.faults import InputErrors

_YAML_NAME = re.compile(r"(?i)[^.].*\.ya?ml")
_CONFIG_KEY = re.compile(rb"(?i)\b(scene|clips)\W*:")


class Found(NamedTuple):
    file: Path
    place: Path
    """Its output folder inside DIR."""


def find_configs(paths: Sequence[Path], faults: InputErrors, note: Callable[[str], None]) -> list[Found]:
    found: dict[Path, Found] = {}  # by resolved path, so that a config that is named twice counts once
    for path in paths:
        with faults.catching():
            for each in _configs_in(path, note) if path.is_dir() else [Found(path, Path(path.stem))]:
                found.setdefault(each.file.resolve(), each)
    return list(found.values())


def _configs_in(folder: Path, note: Callable[[str], None]) -> list[Found]:
    found = []
    for parent, subfolders, names in os.walk(folder):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith("."))
        for name in filter(_YAML_NAME.fullmatch, sorted(names)):
            file = Path(parent, name)
            # A course's folder has other YAML too, such as _quarto.yml. Dropping zero bytes makes UTF-16 searchable.
            if _CONFIG_KEY.search(read_input(file).replace(b"\0", b"")):
                found.append(Found(file, file.relative_to(folder).with_suffix("")))
            else:
                note(f"{file} has no `scene` and no `clips`, so it was skipped.")
    if not found:
        raise InputError(f"There is no config (.yaml or .yml) in {folder}. `gdviz init` writes one.")
    return found
