"""Getting frames through a pipe. Done the plain way, that takes half as long as encoding them."""

import ctypes
import sys
from contextlib import suppress
from functools import cache
from typing import IO

import numpy as np

_MOST_BYTES = 2**20  # the largest pipe that Linux gives an ordinary user


class Pipe:
    """Writes to an unbuffered pipe. On Linux it lends the pipe its memory, in place of copying it there.

    Lent memory must not change until the reader has taken it, so keep this object until the reader has ended.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._spare = memoryview(bytearray())

    def write(self, content: bytes | memoryview) -> None:
        """Once this returns, the caller may change the content."""
        content = memoryview(content)
        pipeful = self._grow(len(content))
        if not 0 < pipeful <= len(content) // 2:
            self._copy(content)
            return
        # The last pipeful stays in the pipe when this returns, so it goes from a spare buffer. What is lent before it
        # is at least a pipeful too, and pushes out what the spare buffer held last time.
        self._lend(content[:-pipeful])
        if len(self._spare) != pipeful:
            self._spare = memoryview(bytearray(pipeful))
        self._spare[:] = content[-pipeful:]
        self._lend(self._spare)

    def _grow(self, content_size: int) -> int:
        """A larger pipe wakes its reader less often. Returns the bytes that it holds, or 0 where none can be lent."""
        if sys.platform != "linux":
            return 0
        import fcntl

        size = fcntl.fcntl(self._file, fcntl.F_GETPIPE_SZ)
        with suppress(OSError):
            while size < _MOST_BYTES and 4 * size <= content_size:
                size = fcntl.fcntl(self._file, fcntl.F_SETPIPE_SZ, 2 * size)
        return size

    def _lend(self, content: memoryview) -> None:
        while content:
            stretch = (ctypes.c_size_t * 2)(np.frombuffer(content, np.uint8).ctypes.data, len(content))
            taken = _system().vmsplice(self._file.fileno(), stretch, ctypes.c_size_t(1), 0)
            if taken <= 0:  # The system forbids it, or the reader has gone, which copying will report.
                break
            content = content[taken:]
        self._copy(content)

    def _copy(self, content: memoryview) -> None:
        while content:
            content = content[self._file.write(content) :]


@cache
def _system() -> ctypes.CDLL:
    return ctypes.CDLL(None)
