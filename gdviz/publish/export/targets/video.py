"""A config's clips as one MP4, with a title card, chapters and subtitles.

The pictures and the sound are copied as they are, so that an edit to one clip costs little more than that clip.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gdviz.config.registries import SCENES
from gdviz.core.errors import InputError
from gdviz.draw.style.phrases import Phrases
from gdviz.film.formats import ffmpeg
from gdviz.film.formats.video import MP4
from gdviz.publish.batch.cache import JobMaker
from gdviz.publish.export import editing, escape, soundtrack, subtitles
from gdviz.publish.export.deck import Deck, Files, Slide
from gdviz.publish.export.targets import ExportTarget
from gdviz.publish.export.tracks import hide_subtitles

_HOUSE_STYLE = ("theme", "colors", "font", "logo", "credit", "language", "voice")


@dataclass(frozen=True)
class _Chapter:
    """One clip's place in the video. `picture` is its MP4 at the video's size and rate."""

    slide: Slide
    picture: Path
    start: float
    end: float


def write(deck: Deck) -> Files:
    # The video takes the size and rate of most of its running time, which leaves the least to encode again.
    seconds: Counter[tuple[tuple[int, int], float]] = Counter()
    for slide in deck.slides:
        seconds[slide.size, slide.fps] += slide.about["duration"]
    size, fps = seconds.most_common(1)[0][0]
    slides = deck.slides if deck.opens_itself else [_title_card(deck, size, fps), *deck.slides]
    chapters = list(_chapters(slides, size, fps, deck.scratch))
    cues = [cue for chapter in chapters for cue in subtitles.cues(chapter.slide, chapter.start, chapter.end)]
    return {deck.name(".mp4"): _join(deck, chapters, cues), deck.name(".vtt"): subtitles.webvtt(cues).encode()}


def _title_card(deck: Deck, size: tuple[int, int], fps: float) -> Slide:
    config = deck.config
    style = {key: getattr(deck.slides[0].settings, key) for key in _HOUSE_STYLE}
    title = config.lecture or config.path.stem.replace("$", r"\$")
    card = next(scene for scene in SCENES.values() if scene.is_text)
    keys = {"name": "title", "title": title, "text": config.author, "size": size, "fps": fps}
    settings = card.settings(scene=card.name, **keys, **style)
    try:
        result = JobMaker().job(settings, config.path.parent).run(deck.scratch)
    except InputError as error:
        raise InputError(f"{config.path}: in the title card, made from 'lecture' and 'author': {error}") from None
    return Slide(settings, result.about, {"mp4": deck.scratch / result.files["mp4"]}, deck.title, key="")


def _chapters(slides: Sequence[Slide], size: tuple[int, int], fps: float, scratch: Path) -> Iterator[_Chapter]:
    done = 0  # in frames, so that no rounding adds up
    for index, slide in enumerate(slides):
        frames, picture = max(1, round(slide.frames / slide.fps * fps)), slide.files["mp4"]
        if (slide.size, slide.fps) != (size, fps):
            picture = editing.fit(slide, size, fps, frames, scratch / f"{index}.mp4")
        yield _Chapter(slide, picture, done / fps, (done + frames) / fps)
        done += frames


def _playlist(chapters: Sequence[_Chapter]) -> str:
    """The list of files for ffmpeg to join. It gives each length, since the padding of a clip's sound adds to it."""
    lines = ["ffconcat version 1.0"]
    for chapter in chapters:
        quoted = ffmpeg.file_argument(chapter.picture).replace("'", r"'\''")
        microseconds = round(chapter.end * 1e6) - round(chapter.start * 1e6)
        lines += [f"file '{quoted}'", "inpoint 0", f"duration {microseconds}us"]
    return "\n".join(lines)


def _metadata(deck: Deck, chapters: Sequence[_Chapter]) -> str:
    lines = [";FFMETADATA1", f"title={escape.ffmetadata(deck.title)}", f"artist={escape.ffmetadata(deck.author)}"]
    for chapter in chapters:
        times = [f"START={round(chapter.start * 1000)}", f"END={round(chapter.end * 1000)}"]
        lines += ["[CHAPTER]", "TIMEBASE=1/1000", *times, f"title={escape.ffmetadata(chapter.slide.title)}"]
    return "\n".join(lines)


def _join(deck: Deck, chapters: Sequence[_Chapter], cues: Sequence[subtitles.Subtitle]) -> Path:
    def source(kind: str, text: str) -> list[str]:
        """The arguments that give ffmpeg this text as an input in that format."""
        (deck.scratch / kind).write_bytes(f"{text}\n".encode(errors="surrogateescape"))
        return ["-f", kind, "-i", ffmpeg.file_argument(deck.scratch / kind)]

    inputs = ["-safe", "0", "-auto_convert", "0", *source("concat", _playlist(chapters))]
    inputs += source("ffmetadata", _metadata(deck, chapters))
    tracks = ["-map", "0:v", "-c:v", "copy", "-map_metadata", "1", "-map_chapters", "1"]
    language = f"language={Phrases(deck.language).say('export.iso639')}"
    if sounds := {chapter.start: chapter.slide.files["mp4"] for chapter in chapters if chapter.slide.has_sound}:
        inputs += soundtrack.joined(sounds, chapters[-1].end, deck.scratch)
        tracks += ["-map", "2:a", "-c:a", "copy", "-metadata:s:a", language]
    if cues:
        inputs += source("ass", subtitles.ass(cues))
        tracks += ["-map", f"{inputs.count('-i') - 1}:s", "-c:s", "mov_text", "-metadata:s:s", language]
    path = deck.scratch / "lecture.mp4"
    ffmpeg.run([*inputs, *tracks, *MP4, ffmpeg.file_argument(path)])
    hide_subtitles(path)
    return path


VIDEO = ExportTarget(
    name="video", description="one MP4 with a title card, chapters and subtitles", rank=4, write=write, formats=("mp4",)
)
