"""Progress as plain lines on standard error, one for each note and each finished clip."""

from time import monotonic
from typing import TYPE_CHECKING

import click

from gdviz.publish.batch.progress import Progress

if TYPE_CHECKING:
    from gdviz.publish.batch.outcome import Outcome


class Lines(Progress):
    def __init__(self) -> None:
        self._said: set[str] = set()
        self._done = self._clips = 0
        self._began = monotonic()

    def say(self, text: str) -> None:
        click.echo(text, err=True)

    def note(self, text: str, clip: str | None = None) -> None:
        if text not in self._said:  # clips that share their data share its notes
            self._said.add(text)
            self.say(f"Note ({clip}): {text}" if clip else f"Note: {text}")

    def warn(self, text: str) -> None:
        self.note(text)

    def start(self, clips: int) -> None:
        self._clips, self._began = clips, monotonic()

    def finished(self, outcome: "Outcome") -> None:
        self._done += 1
        left = (monotonic() - self._began) * (self._clips / self._done - 1)
        estimate = f" (about {left // 60:.0f}:{int(left % 60):02} left)" if left >= 1 else ""
        self.say(f"[{self._done}/{self._clips}] {outcome.status} {outcome.folder / outcome.name}{estimate}")
