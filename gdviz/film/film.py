"""A study as pictures: any frame on demand, or all of them in turn."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from gdviz.config.frame import DEFAULT_FPS, DEFAULT_SIZE
from gdviz.config.study import Inputs, Study
from gdviz.core import limits
from gdviz.core.arrays import Pixels
from gdviz.core.errors import InputError
from gdviz.core.messages import shown
from gdviz.draw.canvas import typeset
from gdviz.draw.canvas.handles import Handle
from gdviz.draw.canvas.label import Label
from gdviz.draw.canvas.pictures import read_picture
from gdviz.draw.style.markup import authored, plain
from gdviz.draw.timeline import Moment
from gdviz.film.about import about
from gdviz.film.clock import Clock
from gdviz.film.formats.footage import Size
from gdviz.film.rc import default_rc
from gdviz.film.render.cached import CachedRenderer
from gdviz.film.render.patch import Patch
from gdviz.film.render.turns import Frame, in_turns
from gdviz.film.screenplay import Screenplay
from gdviz.film.sound.narration import Narration
from gdviz.film.stage import Branding, Stage
from gdviz.film.timing import Timing

_NO_CHANGE = Patch(np.empty((0, 2), np.intp), np.empty((0, 16), np.uint8))
_LOGO_PIXELS = 1024
# Longer turns waste less on jumping ahead, but share out a move of the camera less evenly.
_PIXELS_IN_A_TURN, _LONGEST_TURN = 32_000_000, 50


class Film:
    """Not safe to share between threads."""

    def __init__(self, study: Study, inputs: Inputs) -> None:
        self.settings = settings = study.settings
        self.size: Size = settings.size or DEFAULT_SIZE
        self.fps: float = settings.fps or DEFAULT_FPS
        play = Screenplay(study, inputs)
        self.look, self.story, self.script = play.look, play.story, play.script
        logo = read_picture(inputs.files[settings.logo], "logo", _LOGO_PIXELS) if settings.logo else None
        self._branding = Branding(authored(settings.credit or ""), logo)
        self._recording = inputs.files[settings.audio] if settings.audio else None
        self._narration = Narration(play, inputs)
        self.has_sound = bool(self._recording) or self._narration.has_sound
        self._timing = Timing(play, self._narration, self._recording)
        self.duration, self.hold = self._timing.duration, self._timing.hold
        self._clocks: dict[float, Clock] = {}
        self._renderer: tuple[Size, CachedRenderer] | None = None
        if self.clock().frames > limits.FRAMES:
            raise InputError(
                f"the clip would have more than {limits.FRAMES:,} frames", "audio" if self._recording else "fps"
            )

    def clock(self, fps: float | None = None) -> Clock:
        fps = fps or self.fps
        if fps not in self._clocks:
            self._clocks[fps] = Clock(self._timing.programme, self.duration, self.hold, fps)
        return self._clocks[fps]

    @cached_property
    def audio(self) -> bytes | None:
        """The clip's sound as a file: its own `audio`, or else its narration."""
        if not self._narration.has_sound:
            return self._recording
        clock = self.clock()
        return self._narration.track([clock.seconds(start) for start in clock.programme.starts], self.duration)

    @cached_property
    def _stage(self) -> Stage:
        with default_rc():
            return self._new_stage()

    def _new_stage(self, captioned: bool = True) -> Stage:
        captions = self.script.captions() if captioned else ()
        return Stage(self.story, self.look, self.size, self._branding, captions, self.settings.is_compared)

    @property
    def panels(self) -> list[str]:
        """The names of the panels that `highlight` can point at."""
        return self._stage.panels

    def _draw(self, moment: Moment, renderer: CachedRenderer) -> Patch:
        self._stage.show(moment)
        return renderer.update()

    def _start(self, size: Size) -> CachedRenderer:
        self._stage.resize(size)
        self._renderer = (size, CachedRenderer(self._stage.figure))
        return self._renderer[1]

    def frame(self, seconds: float, size: Size | None = None) -> Pixels:
        """RGBA pixels, at the clip's size or another of the same shape."""
        size = size or self.size
        if size[0] % 2 or size[1] % 2 or abs(size[0] - size[1] * self.size[0] / self.size[1]) > 0.02 * size[0]:
            raise InputError("a frame's sides must be even, and in the clip's proportions of {}x{}".format(*self.size))
        with default_rc():
            renderer = self._renderer[1] if self._renderer and self._renderer[0] == size else self._start(size)
            self._stage.show(self.clock().moment(seconds))
            renderer.refresh()
        return renderer.frame.copy()

    def patches(
        self, size: Size, fps: float, tick: Callable[[], None], frames: Sequence[int] | None = None, cores: int = 1
    ) -> Generator[Patch, None, None]:
        """Every frame in turn, or those with these numbers, each as its difference from the one before.

        With more than one core, this process is forked.
        """
        return self.encoded(lambda _, patch: patch, size, fps, tick, frames, cores)

    def encoded(
        self,
        encode: Callable[[int, Patch], Frame],
        size: Size,
        fps: float,
        tick: Callable[[], None],
        frames: Sequence[int] | None = None,
        cores: int = 1,
    ) -> Generator[Frame, None, None]:
        """Like `patches`, but each goes through `encode`, with its position, on the core that draws it."""
        clock, on_show = self.clock(fps), None
        numbers = frames or range(clock.frames)

        def go_to(index: int) -> Frame:
            nonlocal on_show
            before, on_show = on_show, clock.moment(numbers[index] / fps)
            return encode(index, _NO_CHANGE if on_show == before else self._draw(on_show, renderer))

        def draw(turn: range) -> Iterator[Frame]:
            if turn.start:
                go_to(turn.start - 1)  # another core may have drawn the frames before these
            return map(go_to, turn)

        stretch = min(max(_PIXELS_IN_A_TURN // (size[0] * size[1]), 1), _LONGEST_TURN)
        with default_rc():
            renderer = self._start(size)
            with closing(in_turns(draw, len(numbers), stretch, cores)) as drawn:
                for frame in drawn:
                    yield frame
                    tick()

    def figure_at(self, seconds: float, captioned: bool = True) -> Figure:
        """A new figure, which the caller may change, draw or save."""
        with default_rc():
            stage = self._new_stage(captioned)
            stage.show(self.clock().moment(seconds))
        return stage.figure

    def save_vectors(self, path: Path, kind: str) -> None:
        figure = self.figure_at(self.duration)
        metadata = {"Title": plain(self.story.title), "Date" if kind == "svg" else "CreationDate": None}
        with default_rc():
            figure.savefig(path, format=kind, metadata=metadata)

    def readouts(self, seconds: float) -> dict[str, str]:
        moment = self.clock().moment(seconds)
        return {plain(readout.label): plain(readout.shown(moment)) for readout in self.story.readouts}

    def handles(self, seconds: float) -> list[Handle]:
        """What can be dragged in that frame. They hold until another frame is asked for."""
        with default_rc():
            return self._stage.handles(self.clock().moment(seconds))

    def key_times(self) -> list[float]:
        """The frames on which a deck waits: the end of each key beat, of each cue, and of the clip."""
        return [time for time, _ in self.clock().stops()]

    def describe(self) -> dict[str, Any]:
        """The manifest's `about`."""
        return about(self)

    def prompts(self) -> list[dict[str, Any]]:
        """What a lecturer can record, in order: each take's `name`, `text`, `start`, `end` and present `audio`."""
        clock = self.clock()
        programme = clock.programme
        return [
            {
                "name": passage.take,
                "text": plain(passage.speech or passage.caption),
                "start": clock.seconds(start),
                "end": clock.seconds(end),
                "audio": passage.audio,
            }
            for passage, start, end in zip(programme.passages, programme.starts, programme.ends, strict=True)
            if passage.take
        ]

    @property
    def notes(self) -> tuple[str, ...]:
        texts = [label.text for label in self._stage.figure.artists if isinstance(label, Label)]
        notes = [*self._timing.notes, *self._narration.notes]
        for text in self._stage.cut_captions:
            notes.append(f"the caption {shown(plain(text))} is too long to show whole; split it between two cues")
        if missing := typeset.missing("".join([*texts, *self.script.captions()]), self.look.font):
            letters = " ".join(sorted(missing))
            notes.append(f"no installed font has {letters}, so boxes are drawn; set `font` to one that does")
        return tuple(notes)
