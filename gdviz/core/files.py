"""Reading an input within its limit, writing a file whole or not at all, and room for work in progress."""

import hashlib
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import gettempdir, mkdtemp

from gdviz.core import limits
from gdviz.core.errors import GdvizError, InputError

StrPath = str | os.PathLike[str]

PARTIAL = ".gdviz-partial"
FRAMES = "frame-[0-9]*.png"
CACHE_VARIABLE = "GDVIZ_CACHE"
_PAUSES = (0, 0.05, 0.2, 0.75)  # seconds to wait before each try at a file that Windows finds in use
_MARK, _LOCK = ".locked", ".lock"
_CLOSE_IT = "If another program has it open, close it there and try again."


def read_input(path: Path, key: str | None = None) -> bytes:
    """The bytes of a user's file. `key` is the config key that names it."""
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{path} is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB.", key)
        if not path.is_file():  # a pipe or a device might never end
            raise InputError(f"{path} is not a file.", key)
        return path.read_bytes()
    except OSError as error:
        advice = f" {_CLOSE_IT}" if isinstance(error, PermissionError) else ""
        raise InputError(f"Cannot read {path}: {error.strerror}.{advice}", key) from error


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_at(path: Path) -> str | None:
    """The SHA-256 of a file, or of the pictures in a folder of frames. None if nothing is there."""
    if path.is_dir():
        return digest(repr([(frame.name, digest_at(frame)) for frame in sorted(path.glob(FRAMES))]).encode())
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def would_destroy(output: Path, source: Path) -> bool:
    """Whether replacing `output` would destroy `source`. Paths cannot tell, where a disk ignores letter case."""
    source = source.resolve()
    return output.exists() and any(place.exists() and output.samefile(place) for place in (source, *source.parents))


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def copy_as_new(source: Path, destination: Path) -> None:
    """Copy a file, or a folder of files, so that it gets the group and permissions of anything new in that place.

    A move would keep those of the temporary folder, which colleagues who share the destination may not read.
    """
    if source.is_dir():
        destination.mkdir()
        for inner in source.iterdir():
            copy_as_new(inner, destination / inner.name)
    else:
        shutil.copyfile(source, destination)


def move_aside(path: Path) -> Path:
    """Rename fit.mp4 to fit.edited.mp4, or to fit.edited-2.mp4 if that is taken, and return the new path."""
    for number in count(1):
        tag = "edited" if number == 1 else f"edited-{number}"
        aside = path.with_name(f"{path.stem}.{tag}{path.suffix}")
        if not os.path.lexists(aside):
            break
    _rename(path, aside, path)
    return aside


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a hidden name beside `path`. What is written there replaces `path`, if the block ends without error."""
    partial = _partial_beside(path)
    try:
        yield partial
        if partial.is_dir() and path.is_dir():
            _replace_frames(partial, path)
        else:
            _rename(partial, path, path)
    finally:
        remove(partial)


def write_whole(path: Path, content: bytes) -> None:
    with whole(path) as partial:
        partial.write_bytes(content)


def cache_folder() -> Path:
    """Where gdviz keeps, for this user, what only saves time."""
    from platformdirs import user_cache_path

    return Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("gdviz"))


def save_in_cache(path: Path, content: bytes) -> None:
    """A cache that cannot be written only costs time, so a failure is ignored."""
    with suppress(OSError, GdvizError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content)


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder. It is locked while in use, so that the next run can tell and clear what a killed one left."""
    from filelock import FileLock

    for mark in Path(gettempdir()).glob(f"gdviz-*{PARTIAL}/{_MARK}"):
        with suppress(OSError):  # it is in use, or somebody else's
            if not mark.parent.is_symlink():
                with FileLock(mark.with_name(_LOCK), timeout=0):
                    pass
                clear_scratch(mark.parent)
    folder = Path(mkdtemp(PARTIAL, "gdviz-"))
    try:
        with FileLock(folder / _LOCK):
            (folder / _MARK).touch()
            yield folder
    finally:
        for pause in _PAUSES:
            time.sleep(pause)
            with suppress(OSError):
                clear_scratch(folder)
            if not folder.exists():
                break


def clear_scratch(folder: Path) -> None:
    """Windows refuses to delete an open file. The mark goes last, so that a later run still finds what is left."""
    for path in sorted(folder.iterdir(), key=lambda path: path.name == _MARK):
        remove(path)
    folder.rmdir()


def _rename(old: Path, new: Path, shown: Path) -> None:
    """Windows refuses while either is open: for a moment in a virus scanner, or for good in PowerPoint."""
    for pause in _PAUSES:
        time.sleep(pause)
        try:
            old.replace(new)
            return
        except PermissionError as error:
            reason = error.strerror
    raise GdvizError(f"Cannot replace {shown}: {reason}. {_CLOSE_IT}")


def _partial_beside(path: Path) -> Path:
    return path.with_name(f".{os.urandom(6).hex()}{PARTIAL}")


def _replace_frames(new: Path, path: Path) -> None:
    """Swap one folder of numbered frames for another, keeping whatever else the user put in it."""
    shutil.copytree(path, new, symlinks=True, ignore=shutil.ignore_patterns(FRAMES), dirs_exist_ok=True)
    _rename(path, old := _partial_beside(path), path)
    try:
        _rename(new, path, path)
    except BaseException:
        if not path.exists():
            old.replace(path)
        raise
    remove(old)
