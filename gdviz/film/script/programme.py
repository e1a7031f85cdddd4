"""A script's passages in time. The story keeps its own pace, and stands still wherever a passage needs longer."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from gdviz.draw.timeline import Moment, Timeline, ease
from gdviz.film.script.passages import Passage

_FADE_SECONDS = 0.4

T = TypeVar("T")


def unspoken_seconds(passage: Passage) -> float:
    """What a passage takes at reading pace, without its pause."""
    return max(passage.span, passage.least)


class Programme:
    """Within a passage the picture waits for the pause, then moves, then waits for the words to finish.

    `stretch` slows or hurries everything but the pauses and the speech.
    `spoken` has the seconds that each passage's sound needs.
    """

    def __init__(
        self, timeline: Timeline, passages: Sequence[Passage], spoken: Sequence[float], stretch: float = 1.0
    ) -> None:
        self.passages, self.loops = passages, timeline.loops
        self._timeline, self._stretch = timeline, stretch
        lengths = [
            passage.pause + max(stretch * unspoken_seconds(passage), seconds)
            for passage, seconds in zip(passages, spoken, strict=True)
        ]
        self.ends = list(accumulate(lengths))
        self.starts = [0.0, *self.ends[:-1]]
        self.length = self.ends[-1]

    def at(self, time: float) -> Moment:
        index = bisect_left(self.ends, time) if time < self.length else len(self.passages) - 1
        return self.within(index, time)

    def within(self, index: int, time: float) -> Moment:
        """The moment of one passage. Passages that take no time share theirs with a neighbour."""
        passage, elapsed = self.passages[index], max(time - self.starts[index], 0.0)
        if time >= self.ends[index]:
            story_time, share = passage.end, 1.0
        else:
            moved = max(elapsed - passage.pause, 0.0) / self._stretch
            story_time = min(passage.mark.time + moved, passage.end)
            share = ease(elapsed / _FADE_SECONDS)
        moment = passage.mark.moment(self._timeline, story_time)
        before = self.passages[max(index - 1, 0)]
        return replace(
            moment,
            caption=passage.live(moment) if passage.live else passage.caption,
            hidden=_blended(before.hidden, passage.hidden, share),
            pointed=_blended(before.pointed, passage.pointed, share),
        )


def _blended(before: Collection[T], after: Collection[T], share: float) -> Mapping[T, float]:
    """How far each thing has faded in, from 0 to 1, part of the way from one set to another."""
    amounts = dict.fromkeys(before, 1 - share)
    for thing in after:
        amounts[thing] = 1.0 if thing in before else share
    return {thing: amount for thing, amount in amounts.items() if amount}
