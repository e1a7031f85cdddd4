"""From configs to the clips that need work, collecting every fault on the way."""

from __future__ import annotations

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from gdviz.config import Config, load_config
from gdviz.config.clip_names import folded_file_name
from gdviz.config.frame import DEFAULT_SIZE, shrunk
from gdviz.config.settings import Settings
from gdviz.core.errors import InputError
from gdviz.publish.batch.faults import InputErrors
from gdviz.publish.batch.finding import Found
from gdviz.publish.batch.job import Job

if TYPE_CHECKING:
    from gdviz.publish.batch.folder import OutputFolder

DRAFT_SIDE = 640
DRAFT_FPS = 10


@dataclass(frozen=True)
class Selection:
    """A config, the clips wanted of it, and where they go."""

    config: Config
    clips: list[Settings]
    folder: OutputFolder
    job: type[Job] = Job
    """What is done for each clip. An export may have work of its own."""


def load_configs(found: Sequence[Found], overrides: Sequence[str], faults: InputErrors) -> list[tuple[Config, Path]]:
    """Each config, with the place of its output folder inside DIR."""
    configs = []
    for file, place in found:
        with faults.catching():
            configs.append((load_config(file, overrides=list(overrides)), place))
    return configs


def select(
    configs: Sequence[tuple[Config, Path]], output: Path, only: Sequence[str], draft: bool, faults: InputErrors
) -> list[Selection]:
    """What is wanted of each config. One in which `only` names no clip is selected with none."""
    from gdviz.publish.batch.folder import OutputFolder  # `simulate` may need none

    inputs = frozenset(path for config, _ in configs for path in _inputs(config))
    with faults.catching():
        if not faults.messages:  # otherwise the name may be in a config that did not load
            check_names(only, [settings for config, _ in configs for settings in config.clips])
    found: dict[str, Selection] = {}
    for config, place in configs:
        with faults.catching():
            _check_spelling(config)
        folder = OutputFolder(output / f"{place}{'.draft' if draft else ''}", config.path, inputs)
        if draft:
            config = replace(config, clips=tuple(map(_draft, config.clips)))
        selection = Selection(config, choose(only, config.clips), folder)
        # Letter case does not tell folders apart on macOS or Windows.
        other = found.setdefault(folded_file_name(str(folder.path)), selection)
        if other is not selection:
            faults.messages.append(
                f"{other.config.path} and {config.path} would both render into {folder.path}. "
                "Rename one, or name a folder that holds both."
            )
    return list(found.values())


def _check_spelling(config: Config) -> None:
    """Refuse a name that the disk's encoding cannot hold, or that is not valid Unicode for the manifest.

    The first happens under an old locale, and the second to a file from an old archive.
    """
    try:
        for name in (config.path.name, *(settings.name for settings in config.clips)):
            os.fsencode(name)
            name.encode()
    except UnicodeEncodeError as error:
        encoding = sys.getfilesystemencoding()
        advice = "Rename it." if encoding == "utf-8" else "Rename it, or set PYTHONUTF8=1."
        raise InputError(f"{config.path}: {error.object!r} is not a file name in {encoding}. {advice}") from None


def choose(only: Sequence[str], clips: Sequence[Settings]) -> list[Settings]:
    """The clips that `--only` names, outright or by a wildcard. Without it, all of them."""
    if not only:
        return list(clips)
    return [clip for clip in clips if clip.name in only or any(fnmatchcase(clip.name, pattern) for pattern in only)]


def check_names(only: Sequence[str], clips: Sequence[Settings]) -> None:
    if unknown := [pattern for pattern in only if not choose([pattern], clips)]:
        names = ", ".join(dict.fromkeys(clip.name for clip in clips))
        raise InputError(f"No clip is called {' or '.join(map(repr, unknown))}. The clips are: {names}.")


def _inputs(config: Config) -> set[Path]:
    named = {path for settings in config.clips for path in settings.paths(config.path.parent).values()}
    return {path.resolve() for path in (config.path, *named)}


def _draft(settings: Settings) -> Settings:
    full = settings.size or DEFAULT_SIZE
    size = shrunk(full, DRAFT_SIDE / max(full))
    return settings.changed(size=size, fps=min(settings.fps or DRAFT_FPS, DRAFT_FPS))
