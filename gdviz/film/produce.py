"""One clip's files, in every format that it asks for."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from gdviz.config.registries import FORMATS
from gdviz.config.study import Inputs, Study
from gdviz.core.arrays import Pixels
from gdviz.film.film import Film
from gdviz.film.formats.footage import Size
from gdviz.film.formats.video import level_notes
from gdviz.film.render.patch import Patch

_MOST_PALETTE_FRAMES = 6


@dataclass(frozen=True)
class Produced:
    files: dict[str, str]
    about: dict[str, Any]
    notes: tuple[str, ...]


class _Take:
    """A film at one format's size and frame rate: the `Footage` that formats are given."""

    def __init__(self, film: Film, kind: str, tick: Callable[[], None], cores: int) -> None:
        self._film, self._tick, self._cores = film, tick, cores
        self.size: Size = film.settings.size or FORMATS[kind].size or film.size
        self.fps: float = film.settings.fps or FORMATS[kind].fps or film.fps
        self.duration, self.audio, self.save_vectors = film.duration, film.audio, film.save_vectors
        self.frames = 0 if FORMATS[kind].is_still else film.clock(self.fps).frames

    def patches(self) -> Generator[Patch, None, None]:
        return self._film.patches(self.size, self.fps, self._tick, cores=self._cores)

    def encoded(self, encode: Callable[[int, Patch], bytes]) -> Generator[bytes, None, None]:
        return self._film.encoded(encode, self.size, self.fps, self._tick, cores=self._cores)

    def frame(self, seconds: float) -> Pixels:
        return self._film.frame(seconds, self.size)

    def telling_times(self) -> list[float]:
        keys = self._film.key_times()[::-1]
        return [0.0, self.duration / 3, *keys[:: len(keys) // _MOST_PALETTE_FRAMES + 1]]


def rehearse(study: Study, inputs: Inputs) -> None:
    """Lay a clip out without drawing it, to find what is wrong with its font, logo, recording or formulas."""
    Film(study, inputs).figure_at(0)


def produce(
    study: Study,
    inputs: Inputs,
    folder: Path,
    progress: Callable[[int, int], None] | None = None,
    cores: int = 1,
    formats: Sequence[str] = (),
) -> Produced:
    """Write NAME.mp4 and the rest, or only these `formats`, into `folder`.

    `progress` hears of the frames done and their total.
    """
    film, done = Film(study, inputs), count(1)

    def tick() -> None:
        if progress:
            progress(next(done), total)

    takes = {kind: _Take(film, kind, tick, cores) for kind in formats or study.settings.formats}
    total = sum(take.frames for take in takes.values())
    files = {kind: f"{study.settings.name}.{kind}" for kind in takes}
    for kind, take in takes.items():
        FORMATS[kind].write(take, folder / files[kind])
    notes = list(film.notes)
    if "mp4" in takes:
        notes += level_notes(takes["mp4"].size, takes["mp4"].fps)
    return Produced(files, film.describe(), tuple(notes))
