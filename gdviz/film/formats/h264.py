"""H.264 in which a still picture is encoded once.

x264 takes nearly as long over a repeated frame as over a new one, and half of a lecture's frames are repeats. Slides
need a constant frame rate, so they cannot be left out. x264 therefore gets only the frames that differ, and each repeat
is filled in afterwards with a ready-made frame that says "nothing has changed".
"""

import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

import numpy as np

from gdviz.film.formats import ffmpeg
from gdviz.film.formats.footage import Size
from gdviz.film.formats.yuv import TAGS, Yuv420, yuv_input
from gdviz.film.render.patch import Patch

GROUP = 300
"""The frames from one key frame to the next. Each group is encoded by itself."""
# A ready-made frame fits anywhere because the quantiser is constant, and a frame refers only to the one before it.
H264 = ["-c:v", "libx264", "-preset", "ultrafast", "-qp", "24", "-bf", "0", "-g", str(GROUP)]

_MOST_THREADS = 16
_START_CODE = b"\0\0\1"
_KIND_BITS, _PREDICTED = 0x1F, 1  # in the first byte after a start code
_NUMBERS, _NUMBER_SHIFT = 16, 5  # x264 counts frames in four bits, which lie in the next two bytes


class Stream:
    """Turns `frames` patches into a raw H.264 stream, which goes to `deliver` group by group."""

    def __init__(self, size: Size, fps: float, frames: int, folder: Path, deliver: Callable[[bytes], None]) -> None:
        self._size, self._frames_left, self._deliver = size, frames, deliver
        self._encoded = folder / "group.h264"
        # Drawing keeps the other half of the cores busy, and threads that have to wait only add work.
        threads = ["-threads", str(min((os.cpu_count() or 1) // 2 or 1, _MOST_THREADS))]
        output = ["-vf", TAGS, *H264, *threads, "-f", "h264", ffmpeg.file_argument(self._encoded)]
        self._arguments = [*yuv_input(size, fps), *output]
        self._picture = Yuv420(size)
        self._encoder = ExitStack()
        self._feed = self._start_encoder()
        self._is_new: list[bool] = []

    def add(self, patch: Patch) -> None:
        is_new = not self._is_new or len(patch.pairs) > 0
        if is_new:
            self._feed(self._picture.apply(patch).data)
        self._is_new.append(is_new)
        self._frames_left -= 1
        if len(self._is_new) == GROUP or not self._frames_left:
            self._deliver(self._finish_group())
            if self._frames_left:
                self._feed, self._is_new = self._start_encoder(), []

    def __enter__(self) -> "Stream":
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: object) -> None:
        self._encoder.__exit__(kind, error, None)

    def _start_encoder(self) -> Callable[[memoryview], None]:
        return self._encoder.enter_context(ffmpeg.running(self._arguments))

    def _finish_encoder(self) -> tuple[bytes, list[bytes]]:
        """The headers with the key frame, and then each later frame."""
        self._encoder.close()
        units = self._encoded.read_bytes().split(_START_CODE)[1:]
        later = [unit for unit in units if unit[0] & _KIND_BITS == _PREDICTED]
        return _as_frame(*units[: len(units) - len(later)]), later

    def _finish_group(self) -> bytes:
        opening, later = self._finish_encoder()
        encoded = iter(later)
        frames = [next(encoded) if is_new else self._repeat for is_new in self._is_new[1:]]
        return opening + b"".join(_as_frame(_numbered(frame, number)) for number, frame in enumerate(frames, 1))

    @cached_property
    def _repeat(self) -> bytes:
        """What x264 itself writes for the second of two plain grey frames."""
        grey = np.full(self._size[0] * self._size[1] * 3 // 2, 128, np.uint8)
        feed = self._start_encoder()
        feed(grey.data)
        feed(grey.data)
        return self._finish_encoder()[1][0]


def _numbered(frame: bytes, number: int) -> bytes:
    """A decoder takes a gap in the frames' numbers for a loss."""
    header = int.from_bytes(frame[1:3]) & ~((_NUMBERS - 1) << _NUMBER_SHIFT)
    return frame[:1] + (header | number % _NUMBERS << _NUMBER_SHIFT).to_bytes(2) + frame[3:]


def _as_frame(*units: bytes) -> bytes:
    """A frame opens with a zero, which makes its first start code the long one. A zero at its end is the next one's."""
    return b"\0" + b"".join(_START_CODE + unit for unit in units).rstrip(b"\0")
