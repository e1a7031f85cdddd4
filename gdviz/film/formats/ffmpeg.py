"""Running the ffmpeg that imageio-ffmpeg ships."""

import os
import re
import shutil
import subprocess
import tempfile
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from gdviz.core.arrays import Pixels
from gdviz.core.errors import GdvizError, InputError
from gdviz.core.files import scratch
from gdviz.film.formats.footage import Size
from gdviz.film.formats.pipe import Pipe
from gdviz.film.render.patch import Patch

# Playlists are left out: they would make ffmpeg open other files.
_AUDIO_CONTAINERS = "wav,w64,mp3,mov,ogg,flac,aac,matroska,aiff,asf,caf,amr"
NO_SOUND = "the audio file holds no sound that can be read; WAV, MP3, M4A, Ogg and FLAC work"
_MOST_BYTES_WAITING, _LEAST_WEIGHT = 24_000_000, 100_000
# With these, Linux's C library keeps a frame's memory for the next frame, and does not ask the system for it anew.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": "33000000", "MALLOC_TRIM_THRESHOLD_": "500000000"}


def file_argument(path: Path) -> str:
    """A name that ffmpeg cannot take for an option or a protocol."""
    return f"file:{path.absolute()}"


def program() -> str:
    """Where ffmpeg is: the one that IMAGEIO_FFMPEG_EXE names, or else imageio-ffmpeg's own."""
    import imageio_ffmpeg

    advice = "Install ffmpeg and set IMAGEIO_FFMPEG_EXE to its path, or reinstall imageio-ffmpeg."
    try:
        path: str = imageio_ffmpeg.get_ffmpeg_exe()
    except RuntimeError:
        raise GdvizError(f"ffmpeg, which writes the videos, was not found. {advice}") from None
    if not shutil.which(path):
        raise GdvizError(f"ffmpeg, which writes the videos, is not a program at {path}. {advice}")
    return path


@contextmanager
def running(arguments: Sequence[str]) -> Iterator[Callable[[bytes | memoryview], None]]:
    """The function that feeds ffmpeg. Leaving the block waits for it. If it fails, its own message is raised."""
    command = [program(), "-y", "-hide_banner", "-nostats", "-v", "error", *arguments]
    with (
        tempfile.TemporaryFile() as messages,  # a pipe that nobody drains would hang it
        subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=messages,
            bufsize=0,
            env=_KEEP_MEMORY | os.environ,
        ) as job,
    ):
        assert job.stdin
        pipe = Pipe(job.stdin)

        def failure() -> GdvizError:
            status = job.wait()
            messages.seek(0)
            return GdvizError(f"ffmpeg failed (status {status}): {messages.read().decode(errors='replace').strip()}")

        def feed(content: bytes | memoryview) -> None:
            try:
                pipe.write(content)
            except OSError:  # it has given up
                raise failure() from None

        try:
            yield feed
            job.stdin.close()
            if job.wait():
                raise failure()
        except BaseException:
            job.kill()
            raise


def run(arguments: Sequence[str]) -> None:
    """For work that only reads and writes files."""
    with running(arguments):
        pass


def raw_input(size: Size, fps: float, pixel_format: str) -> list[str]:
    """The arguments that make the frames fed to ffmpeg one of its inputs."""
    shape = ["-pix_fmt", pixel_format, "-s", "{}x{}".format(*size), "-r", str(fps)]
    return ["-f", "rawvideo", *shape, "-probesize", "32", "-i", "-"]


def encode(arguments: Sequence[str], patches: Generator[Patch, None, None], apply: Callable[[Patch], Pixels]) -> None:
    """Feed ffmpeg the raw frame that `apply` makes of each patch."""
    with running(arguments) as feed:
        in_background(lambda patch: feed(apply(patch).data), patches)


def in_background(write: Callable[[Patch], None], patches: Generator[Patch, None, None]) -> None:
    """Write each patch in turn in a thread, while the next ones are drawn."""
    writer = ThreadPoolExecutor(1)
    waiting: deque[tuple[Future[None], int]] = deque()
    weight = 0
    try:
        for patch in patches:
            waiting.append((writer.submit(write, patch), patch.pixels.nbytes + _LEAST_WEIGHT))
            weight += waiting[-1][1]
            while len(waiting) > 1 and (weight > _MOST_BYTES_WAITING or waiting[0][0].done()):
                job, its_weight = waiting.popleft()
                job.result()
                weight -= its_weight
        for job, _ in waiting:
            job.result()
    finally:
        # After a failure, the traceback would otherwise keep the drawing, and its matplotlib settings, suspended.
        patches.close()
        writer.shutdown(cancel_futures=True)


@contextmanager
def audio_input(content: bytes) -> Iterator[list[str]]:
    """The arguments that make a recording one of ffmpeg's inputs."""
    with scratch() as folder:
        path = folder / "audio"
        path.write_bytes(content)
        yield ["-format_whitelist", _AUDIO_CONTAINERS, "-i", file_argument(path)]


def audio_seconds(content: bytes) -> float:
    """Found by decoding, since headers only estimate it."""
    with audio_input(content) as source:
        command = [program(), "-nostdin", "-v", "error", "-progress", "-", *source]
        result = subprocess.run([*command, "-map", "0:a:0", "-f", "null", "-"], capture_output=True, check=False)
    times = re.findall(rb"out_time_us=(\d+)", result.stdout)
    if result.returncode or not times or not int(times[-1]):
        raise InputError(NO_SOUND, "audio")
    return int(times[-1]) / 1e6
