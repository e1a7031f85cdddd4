"""Reading an input within its limit, and writing a file whole or not at all."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gdviz import limits
from gdviz.errors import InputError

PARTIAL = ".gdviz-partial"
FRAMES = "frame-[0-9]*.png"


def read_input(path: Path, key: str | None = None) -> bytes:
    """The bytes of a user's file. `key` is the config key that names it."""
    try:
        if path.stat().st_size > limits.FILE_BYTES:
            raise InputError(f"{path} is larger than the limit of {limits.FILE_BYTES // 1_000_000} MB.", key)
        if not path.is_file():  # a pipe or a device might never end
            raise InputError(f"{path} is not a file.", key)
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.", key) from error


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


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a hidden name beside `path`. What is written there replaces `path`, if the block ends without error."""
    partial = _partial_beside(path)
    try:
        yield partial
        if partial.is_dir() and path.is_dir():
            _replace_frames(partial, path)
        else:
            partial.replace(path)
    finally:
        remove(partial)


def write_whole(path: Path, content: bytes) -> None:
    with whole(path) as partial:
        partial.write_bytes(content)


def _partial_beside(path: Path) -> Path:
    return path.with_name(f".{os.urandom(6).hex()}{PARTIAL}")


def _replace_frames(new: Path, path: Path) -> None:
    """Swap one folder of numbered frames for another, keeping whatever else the user put in it."""
    shutil.copytree(path, new, symlinks=True, ignore=shutil.ignore_patterns(FRAMES), dirs_exist_ok=True)
    old = path.replace(_partial_beside(path))
    new.replace(path)
    remove(old)
