"""Cutting and fitting finished MP4 files."""

from pathlib import Path

from gdviz.film.formats import ffmpeg
from gdviz.film.formats.h264 import H264
from gdviz.film.formats.video import AAC, MP4
from gdviz.film.formats.yuv import TAGS
from gdviz.publish.export.deck import Slide


def _convert(source: Path, arguments: list[str], path: Path) -> Path:
    ffmpeg.run(["-i", ffmpeg.file_argument(source), *arguments, ffmpeg.file_argument(path)])
    return path


def cut(slide: Slide, first: int, last: int, path: Path) -> Path:
    """The frames from `first` to `last`, both included, with their sound."""
    start, end = first / slide.fps, (last + 1) / slide.fps
    picture = ["-vf", f"trim=start_frame={first}:end_frame={last + 1},setpts=PTS-STARTPTS,{TAGS}", "-r", str(slide.fps)]
    sound = ["-af", f"atrim={start:.6f}:{end:.6f},asetpts=PTS-STARTPTS", *AAC] if slide.has_sound else []
    return _convert(slide.files["mp4"], [*picture, *H264, *sound, *MP4], path)


def first_frame(video: Path, path: Path) -> Path:
    exact = ["-sws_flags", "accurate_rnd+full_chroma_int"]  # or white turns grey
    return _convert(video, ["-frames:v", "1", *exact, "-update", "1", "-f", "image2"], path)


def sound_alone(video: Path, path: Path) -> Path:
    """The AAC packets as they are, each with an ADTS header."""
    return _convert(video, ["-vn", "-c:a", "copy", "-f", "adts"], path)


def fit(slide: Slide, size: tuple[int, int], fps: float, frames: int, path: Path) -> Path:
    """The picture alone, centred on its own background, and encoded as a clip of that size and rate would be."""
    width, height = slide.fitted(*size)
    filters = [
        "tpad=stop=-1:stop_mode=clone",  # so that rounding never leaves it a frame short
        f"fps={fps}",
        f"scale={width}:{height}:flags=lanczos",
        f"pad={size[0]}:{size[1]}:-1:-1:{slide.colors['background']}",
        "setsar=0",
        TAGS,
    ]
    return _convert(slide.files["mp4"], ["-an", "-vf", ",".join(filters), "-frames:v", str(frames), *H264, *MP4], path)
