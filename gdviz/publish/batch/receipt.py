"""What lets a render that has nothing to do say so at once.

Reading a config loads its whole scene, and that takes longer than the rest of such a run. So a run that leaves all in
order writes down every file that it depends on. While those stay the same, so does its report. A receipt names the
user's files, so it is kept in the user's cache and not in the output folder, which gets published.
"""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from gdviz.core import limits
from gdviz.core.files import cache_folder, digest, digest_at, save_in_cache
from gdviz.publish.batch.build import build
from gdviz.publish.batch.finding import Found
from gdviz.publish.batch.outcome import Report

_NAME_DIGITS = 3  # of a digest, so that the cache never holds more than 4,096 receipts


class Seen(Struct):
    """The digests of some files, and of the names in some folders. What is missing has None."""

    files: dict[Path, str | None]
    folders: dict[Path, str | None]

    @classmethod
    def of(cls, files: Iterable[Path], folders: Iterable[Path]) -> "Seen":
        return cls({path: _content(path) for path in files}, {path: _listing(path) for path in folders})


class _Kept(Struct):
    request: str
    seen: Seen
    report: Report


class Receipt:
    """For one request: these configs, with these options."""

    def __init__(self, configs: Sequence[Found], options: Sequence[object]) -> None:
        home = os.path.expanduser("~")  # noqa: PTH111 - a config may name files there, and Path's raises if there is none
        command = repr([Path.cwd(), home, [(each, each.file.resolve()) for each in configs], options])
        self._path = cache_folder() / "receipts" / digest(command.encode())[:_NAME_DIGITS]
        self._request = digest(repr([command, build()]).encode())

    def report(self) -> Report | None:
        """The report that was kept, if nothing has changed since."""
        with suppress(OSError, DecodeError):
            kept = msgpack.decode(self._path.read_bytes(), type=_Kept, dec_hook=lambda _, raw: Path(os.fsdecode(raw)))
            if kept.request == self._request and kept.seen == Seen.of(kept.seen.files, kept.seen.folders):
                return kept.report
        return None

    def keep(self, seen: Seen, report: Report) -> None:
        save_in_cache(self._path, msgpack.encode(_Kept(self._request, seen, report), enc_hook=os.fsencode))


def _content(path: Path) -> str | None:
    """A file past the limit for inputs goes by its size and date, so that it is still refused at once."""
    with suppress(OSError, ValueError):
        status = path.stat()
        return digest_at(path) if status.st_size <= limits.FILE_BYTES else f"{status.st_size} {status.st_mtime_ns}"
    return None


def _listing(folder: Path) -> str | None:
    """With full paths, so that a folder which was moved and linked to counts as changed."""
    with suppress(OSError, ValueError):
        return digest(repr(sorted(folder.resolve().iterdir())).encode())
    return None
