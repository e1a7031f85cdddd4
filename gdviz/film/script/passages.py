"""What is said, hidden and pointed at from one mark of a story to the next. Nothing is timed yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from gdviz.draw.timeline import Thing
from gdviz.film.script.marks import Mark
from gdviz.film.story import Live


@dataclass
class Passage:
    """A stretch of the clip with one caption. It may span none of the story, and the picture then stands still."""

    mark: Mark
    name: str
    """Where its cue is, or else the latest moment."""
    caption: str
    hidden: frozenset[str]
    pointed: frozenset[Thing]
    end: float = 0.0
    """In the story's seconds, like the time of its mark."""
    live: Live | None = None
    """The caption at each moment, if it holds values that change."""
    speech: str = ""
    """The markup that a voice speaks at its start."""
    take: str = ""
    """The name under which a recording of it is saved. Empty where there is nothing new to say."""
    audio: str | None = None
    """The recording that plays in place of the voice, as a name in `Inputs.files`."""
    least: float = 0.0
    """The seconds that it needs to be read, besides its pause."""
    pause: float = 0.0
    ask: str = ""
    is_key: bool = False
    is_stop: bool = False
    """Whether its words are about the picture as it stands, which therefore waits until they have been read."""
    cue: int | None = None
    """The number of the cue that opens it."""

    @property
    def span(self) -> float:
        return self.end - self.mark.time


def closed(passages: Sequence[Passage], length: float) -> list[Passage]:
    """End each passage where the next begins, and drop those that take no time and bring nothing new."""
    for passage, following in pairwise(passages):
        passage.end = following.mark.time
    passages[-1].end = length
    kept = [passages[0]]
    for passage in passages[1:]:
        opens_the_end = passage.name == "end" and kept[-1].name != "end"
        if passage.span > 0 or passage.take or passage.cue or opens_the_end:
            kept.append(passage)
    for index, passage in enumerate(kept):
        if not passage.is_stop:
            passage.least -= _seconds_still_shown(passage.caption, kept[index + 1 :])
    return kept


def _seconds_still_shown(caption: str, later: Sequence[Passage]) -> float:
    """A caption that goes on into the next passages can be read there too."""
    return sum(passage.span for passage in takewhile(lambda passage: passage.caption == caption, later))
