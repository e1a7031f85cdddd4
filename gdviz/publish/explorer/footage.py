"""An explorer's own pictures: for each clip a small silent video that only a browser need play, and its last frame.

They go through a batch like any render, so they are checked, cached and made in parallel, in a folder of their own.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import count, pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gdviz.config.frame import shrunk
from gdviz.config.keys import clip_keys
from gdviz.config.settings import Settings
from gdviz.core.errors import InputError
from gdviz.draw.style.markup import plain
from gdviz.publish.batch import process
from gdviz.publish.batch.job import Job, OnFrames, Result
from gdviz.publish.batch.plan import Selection
from gdviz.publish.explorer.sweeps import sweeps_of
from gdviz.publish.player.sliders import key_label, value_text

if TYPE_CHECKING:
    from gdviz.config.study import Study
    from gdviz.film.film import Film

FOLDER = "explorer"
VIDEO, STILL = "mp4", "webp"
_VIDEO_SIDE, _STILL_SIDE, _FPS = 960, 1440, 12
_H264 = ["-c:v", "libx264", "-preset", "ultrafast", "-coder", "cabac", "-deblock", "0:0", "-qp", "27", "-threads", "1"]


def footage(selection: Selection) -> Selection:
    """The clips of the config's sweeps, silent and on shared axes."""
    # The other clips stay in the config, since a cue that they share need only fit one of them.
    config = replace(selection.config, clips=tuple(map(_compared, selection.config.clips)))
    clips = [clip for sweep in sweeps_of(config.clips) for clip in sweep.clips]
    if not clips:
        swept = [name for name, key in clip_keys().items() if key.is_swept]
        raise InputError(
            f"{config.path}: an explorer needs a list or a range to slide through, and no clip has one. Add one, such "
            f"as {{from: 0.001, to: 0.1, count: 20}}, to one of: {', '.join(swept)}. In a clip of several runs, a list "
            "gives runs and not clips."
        )
    folder = replace(selection.folder, path=selection.folder.path / FOLDER)
    return Selection(config, clips, folder, ExplorerJob)


def _compared(clip: Settings) -> Settings:
    return clip.silenced().changed(is_compared=True, formats=(VIDEO,))


@dataclass(frozen=True)
class ExplorerJob(Job):
    def run(self, staging: Path, on_frames: OnFrames | None = None, study: Study | None = None) -> Result:
        process.prepare_to_draw()
        from PIL import Image

        from gdviz.film.film import Film

        film = Film(study or self.study(), self.inputs)
        files = {kind: f"{self.settings.name}.{kind}" for kind in (VIDEO, STILL)}
        fps = min(film.fps, _FPS)
        frames = _frames(film, fps)
        _write_video(film, fps, frames, staging / files[VIDEO], on_frames or (lambda done, total: None))
        last_frame = film.frame(film.duration, shrunk(film.size, _STILL_SIDE / max(film.size)))
        Image.fromarray(last_frame).convert("RGB").save(staging / files[STILL], quality=80, method=0)
        return Result(files, film.describe() | {"explorer": _about(film, frames[0] / fps)}, film.notes)


def _frames(film: Film, fps: float) -> list[int]:
    """The numbers of the frames to draw. One that repeats the frame before is left out.

    So is all that comes before the first iteration, which is the same for every value, unless a script speaks there.
    """
    clock = film.clock(fps)
    moments = [clock.moment(index / fps) for index in range(clock.frames)]
    moving = next((index for index, moment in enumerate(moments) if moment.step != moments[0].step), 0)
    first = 0 if film.settings.script else max(moving - 1, 0)
    changed = (index for index in range(first + 1, clock.frames) if moments[index] != moments[index - 1])
    return sorted({first, *changed, clock.frames - 1})


def _write_video(film: Film, fps: float, frames: list[int], path: Path, on_frames: OnFrames) -> None:
    """Each frame lasts until the next, so the frame rate varies."""
    from gdviz.film.formats import ffmpeg, video, yuv

    size, done = shrunk(film.size, _VIDEO_SIDE / max(film.size)), count(1)
    # ffmpeg numbers the frames that it gets as N. Each gap delays all the frames from there on.
    gaps = []
    for number, (before, frame) in enumerate(pairwise(frames), 1):
        if left_out := frame - before - 1:
            gaps.append(f"+gte(N,{number})*{left_out}")
    timing = ["-vf", f"setpts='N{''.join(gaps)}',{yuv.TAGS}", "-fps_mode", "passthrough"]
    patches = film.patches(size, fps, lambda: on_frames(next(done), len(frames)), frames)
    output = [*timing, *_H264, *video.MP4, ffmpeg.file_argument(path)]
    ffmpeg.encode([*yuv.yuv_input(size, fps), *output], patches, yuv.Yuv420(size).apply)


def _about(film: Film, skipped: float) -> dict[str, Any]:
    """What the page says of the clip, in its language and notation. The video lacks the first `skipped` seconds."""
    look, story, clock = film.look, film.story, film.clock()
    passages = clock.programme.passages
    end = next(index for index, passage in enumerate(passages) if passage.name == "end")
    moments = [clock.programme.within(index, time) for index, time in enumerate(clock.programme.ends)]
    dials = {key: story.dials[key] for key in film.settings.sweep if key in story.dials}
    return {
        "labels": {key: key_label(key, look) for key in film.settings.sweep},
        "values": {key: value_text(film.settings.value(key), look) for key in film.settings.sweep},
        "marks": {key: {plain(text): at for text, at in dial.marks.items()} for key, dial in dials.items()},
        "ending": story.ending and {"text": plain(story.ending.text), "tone": story.ending.tone},
        "verdict": " ".join(dict.fromkeys(plain(moment.caption) for moment in moments[end:] if moment.caption)),
        "duration": round(film.duration - skipped, 3),
        "moments": [round(time - skipped, 3) for time in film.key_times()[:-1] if time > skipped],
    }
