"""One config's output folder. Everything that gdviz puts there goes through this class."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import DecodeError, ValidationError, json

from gdviz.core.errors import GdvizError, InputError
from gdviz.core.files import (
    PARTIAL,
    copy_as_new,
    digest,
    digest_at,
    move_aside,
    remove,
    whole,
    would_destroy,
    write_whole,
)
from gdviz.publish.batch.manifest import NAME, OPENING, ClipEntry, File, Manifest

if TYPE_CHECKING:
    from gdviz.config.settings import Settings
    from gdviz.publish.batch.job import Result

LOCK = ".gdviz-lock"
LOCK_SECONDS = 120

Sources = Mapping[str, bytes | Path]
"""Files to put in a folder, by name: the content of each, or the path to take it from."""


class NotOurs(InputError):
    """A file is in the way that gdviz did not write, or that the user has edited since."""


@dataclass(frozen=True)
class OutputFolder:
    path: Path
    config: Path
    inputs: frozenset[Path] = frozenset()
    """Resolved paths that no output may replace, even when forced."""

    @property
    def presenter(self) -> OutputFolder:
        """The folder for what must not be published with this one: speaker notes, and tables of the user's rows.

        It lies beside the config, which holds the notes already. A neighbour of this folder might be on a web server.
        """
        here = self.path.resolve()
        for home in (self.config.parent, Path(), self.path.parent):
            if os.access(home, os.W_OK) and not home.resolve().is_relative_to(here):
                break
        return OutputFolder(home / f"{self.path.name}.presenter", self.config, self.inputs)

    def manifest(self) -> Manifest:
        """The manifest as it is on disk, or an empty one. A folder that belongs to something else is refused."""
        blank = Manifest(config=self.config.name, owner=self.owner())
        try:
            content = (self.path / NAME).read_bytes()
            manifest = json.decode(content, type=Manifest)
        except FileNotFoundError:
            return blank
        except OSError as error:
            raise InputError(f"Cannot render into {self.path}: {error.strerror}. Choose a folder with -o.") from error
        except (DecodeError, UnicodeDecodeError) as error:
            if not isinstance(error, ValidationError) and OPENING.startswith(content[: len(OPENING)]):
                return blank  # gdviz began to write it, but it was cut short
            raise InputError(
                f"{self.path / NAME} was not written by this version of gdviz. Move it, or choose a folder with -o."
            ) from error
        if not set(manifest.owner) & set(blank.owner):
            raise InputError(
                f"{self.path} belongs to another config, called {manifest.config}, and not to {self.config}. "
                "Choose a folder with -o, rename the config, or delete that folder. "
                "Configs of one name stay apart if you give gdviz a folder that holds them all."
            )
        return manifest

    def holds(self, entry: ClipEntry, kind: str) -> bool:
        """Whether the clip's file of this kind is here, as it was rendered."""
        file = entry.files.get(kind)
        return file is not None and digest_at(self.path / file.name) == file.sha256

    def holds_inputs(self) -> bool:
        here = self.path.resolve()
        return any(source.parent == here for source in self.inputs)

    def spare_inputs(self, names: Iterable[str]) -> None:
        """Refuse outputs with these names if one of them would replace an input."""
        for name in names:
            if any(would_destroy(self.path / name, source) for source in self.inputs):
                raise InputError(
                    f"The output {self.path / name} would overwrite an input. "
                    "Give the clip another name, or choose a folder with -o.",
                    "name",
                )

    def is_intact(self, manifest: Manifest, name: str) -> bool:
        """Whether a file is here just as gdviz wrote it."""
        return digest_at(self.path / name) in manifest.written.get(name, ())

    def store(
        self, settings: Settings, key: str, result: Result, staging: Path, force: bool, warn: Callable[[str], None]
    ) -> ClipEntry:
        """Put a finished clip in, and record it in the manifest."""
        sources = {name: staging / name for name in result.files.values()}
        with self.editing() as manifest:
            self.install(manifest, sources, force, on_edited=warn)
            files = {
                kind: File(name=name, sha256=manifest.written[name][0], label=result.labels.get(kind))
                for kind, name in result.files.items()
            }
            entry = ClipEntry(name=settings.name, scene=settings.scene, key=key, files=files, about=result.about)
            manifest.record(entry)
        return entry

    def write(self, files: Sources, force: bool = False, on_edited: Callable[[str], None] | None = None) -> list[Path]:
        """Put files in, each given as its content or as a file to move. A name may include subfolders.

        If one of them is not ours, or the user has edited it, this raises NotOurs and writes none, unless forced.
        Given `on_edited`, an edited file is moved aside instead, and that function is told where.
        """
        with self.editing() as manifest:
            self.install(manifest, files, force, on_edited)
        for name, source in files.items():
            if isinstance(source, Path) and source.resolve() != (self.path / name).resolve():
                remove(source)
        return [self.path / name for name in files]

    @contextmanager
    def editing(self) -> Iterator[Manifest]:
        """Hold the folder's lock, and save the changes made to its manifest."""
        from filelock import SoftFileLock, Timeout

        self.path.mkdir(parents=True, exist_ok=True)
        try:
            # A soft lock leaves no file behind, and works on a network drive.
            with SoftFileLock(self.path / LOCK, timeout=LOCK_SECONDS):
                for leftover in self.path.glob(f".*{PARTIAL}"):  # left by a run that was killed while writing
                    remove(leftover)
                manifest = self.manifest()
                yield manifest
                self._save(manifest)
        except Timeout as error:
            raise GdvizError(
                f"{self.path} is locked. If no other gdviz is running, delete {error.lock_file}."
            ) from error

    def install(
        self, manifest: Manifest, files: Sources, force: bool, on_edited: Callable[[str], None] | None = None
    ) -> None:
        """Like `write`, for a caller that is `editing` already. Files are copied, and one that is in place stays."""
        files = {name: source for name, source in files.items() if source != self.path / name}
        self.spare_inputs(files)
        digests = {name: _digest_of(source) for name, source in files.items()}
        edited = []
        for name, source in files.items():
            path, ours = self.path / name, manifest.written.get(name, [])
            if path.exists() and path.is_dir() != (isinstance(source, Path) and source.is_dir()):
                raise NotOurs(f"{path} is in the way of an output with that name. Move it, or rename the clip.")
            if digest_at(path) in (None, digests[name], *ours):
                continue  # nothing would be lost
            if ours and on_edited:
                edited.append(path)
            elif not force:
                reason = "has been edited since gdviz wrote it" if ours else "was not written by gdviz"
                raise NotOurs(f"{path} {reason}, so it was kept. Move it, or replace it with --force.")
        # Every file is written in full under a hidden name. They get their own names when this block ends.
        with ExitStack() as renames:
            for name, source in files.items():
                (self.path / name).parent.mkdir(parents=True, exist_ok=True)
                partial = renames.enter_context(whole(self.path / name))
                if isinstance(source, bytes):
                    partial.write_bytes(source)
                else:
                    copy_as_new(source, partial)
                manifest.written[name] = [*manifest.written.get(name, ()), digests[name]]
            self._save(manifest)  # before the renames, so that a run killed among them still knows its own files
            for path in edited:
                assert on_edited
                on_edited(f"{path} had changed since gdviz wrote it, so it was moved to {move_aside(path)}.")
        written = manifest.written | {name: [sha256] for name, sha256 in digests.items()}
        manifest.written = dict(sorted(written.items()))  # sorted, so that it does not matter which clip ends first

    def _save(self, manifest: Manifest) -> None:
        write_whole(self.path / NAME, manifest.to_bytes())

    def owner(self) -> list[str]:
        """Digests of the config's path, relative to this folder and absolute, by which the folder knows its config.

        The first survives moving the two together, and the second survives moving the folder alone.
        """
        config, here = self.config.resolve(), self.path.resolve()
        relative = os.path.relpath(config, here) if config.drive == here.drive else config
        return [digest(os.fsencode(Path(location).as_posix()))[:12] for location in (relative, config)]


def _digest_of(source: bytes | Path) -> str:
    return digest(source) if isinstance(source, bytes) else str(digest_at(source))
