"""The clips of one loaded config, as they are or as the page has changed them: their frames, and all about them."""

import io
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from PIL import Image

import gdviz
from gdviz.config.frame import shrunk
from gdviz.config.study import Study, study
from gdviz.core.errors import InputError
from gdviz.draw.canvas.handles import Change
from gdviz.film.film import Film
from gdviz.publish.batch.cache import JobMaker
from gdviz.publish.preview.changes import as_sent, as_yaml, changed, read_change
from gdviz.publish.preview.sliders import sliders

WIDTH = 1280
_KEPT = 4  # films; a drag needs the one that it began on, besides the latest


class Frame(NamedTuple):
    jpeg: bytes
    """A JPEG is written several times faster than a PNG."""
    about: dict[str, Any]


class Viewer:
    """Not safe to share between threads. A `change` is JSON as the page sends it, and is empty for none."""

    def __init__(self, lecture: gdviz.Lecture) -> None:
        self.lecture, self._jobs = lecture, JobMaker()
        self.clip = lru_cache(_KEPT)(self._clip)
        self._changed = lru_cache(_KEPT)(self._with_change)

    def describe(self, name: str, change: str) -> dict[str, Any]:
        numbers, film = self._shown(name, change)
        return film.describe() | {
            "report": numbers.report(),
            "notes": list(dict.fromkeys((*numbers.notes, *film.notes))),
            "places": _places(film),
            "sliders": sliders(film, self.clip(name).film),
            "yaml": as_yaml(read_change(change)),
        }

    def frame(self, name: str, change: str, seconds: float, width: float = WIDTH) -> Frame:
        _, film = self._shown(name, change)
        seconds = min(max(seconds, 0), film.duration)
        pixels = film.frame(seconds, shrunk(film.size, max(width, WIDTH / 2) / film.size[0]))
        packed = io.BytesIO()
        image = Image.frombuffer("RGBX", pixels.shape[1::-1], pixels, "raw", "RGBX", 0, 1)
        image.save(packed, "JPEG", quality=95, subsampling=0)
        handles = [[each.name, *each.place, each.is_one_of_many] for each in film.handles(seconds)]
        return Frame(packed.getvalue(), {"readouts": list(film.readouts(seconds).items()), "handles": handles})

    def drag(self, name: str, change: str, seconds: float, handle: str, across: float, down: float) -> dict[str, Any]:
        """The change with that handle moved. While it is `held`, the change also has keys that keep the axes still."""
        _, film = self._shown(name, change)
        for each in film.handles(min(max(seconds, 0), film.duration)):
            if each.name == handle:
                dropped = read_change(change) | each.dragged(across, down)
                return {"held": as_sent(Change(each.steady) | dropped), "dropped": as_sent(dropped)}
        raise InputError(f"This frame has no {handle!r} to move.")

    def _shown(self, name: str, change: str) -> tuple[Study, Film]:
        if change:
            return self._changed(name, change)
        return self.clip(name).study, self.clip(name).film

    def _clip(self, name: str) -> gdviz.Clip:
        if name not in self.lecture.names:
            raise InputError(f"No clip is called {name!r}.")
        return self.lecture[name]

    def _with_change(self, name: str, text: str) -> tuple[Study, Film]:
        config, change = self.lecture.config, read_change(text)
        settings = changed(config, self.clip(name).settings, change.keys)
        inputs = replace(self._jobs.job(settings, config.path.parent).inputs, cells=change.cells)
        numbers = study(settings, inputs)
        return numbers, Film(numbers, inputs)


def _places(film: Film) -> list[dict[str, Any]]:
    """Each moment that a cue can name, with the first frame that is inside it."""
    clock = film.clock()
    times = {"start": 0.0}
    for passage, start in zip(clock.programme.passages, clock.programme.starts, strict=True):
        times.setdefault(passage.name, min(clock.seconds(start) + 1 / film.fps, film.duration))
    return [{"name": name, "time": time} for name, time in times.items()]
