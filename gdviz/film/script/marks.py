"""The points of a story at which something is said or changes: its moments, its key stops, and cues' iterations."""

from dataclasses import dataclass, field, replace

from gdviz.config.cues import Cue, spelled
from gdviz.core.messages import did_you_mean, shown
from gdviz.draw.timeline import Beat, Moment, Timeline

_HALVINGS = 60  # enough to reach the precision of a float
_JUST_AFTER = 1e-9  # seconds


@dataclass
class Mark:
    name: str
    """A moment's name, or an iteration's number. A story's own key stop has none."""
    time: float
    """In the story's seconds."""
    beat: int
    """The index of the beat that it falls in. It orders marks that share their time."""
    opens: Beat | None = None
    """For a moment, the beat whose words begin here."""
    iteration: int | None = None
    cues: list[tuple[int, Cue]] = field(default_factory=list)
    """Each with its number in the script, from 1."""

    def moment(self, timeline: Timeline, time: float) -> Moment:
        """The story at this mark, or at a later time."""
        if self.iteration is not None and time == self.time:
            return replace(timeline.at(time), step=float(self.iteration))
        if self.opens and self.time > 0:  # the border of two beats would count as the earlier one
            time = max(time, self.time + _JUST_AFTER)
        return timeline.at(time)


class Marks:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.moments = _moments(timeline)
        self._iterations: dict[int, Mark] = {}

    def place(self, number: int, cue: Cue) -> str | None:
        """Put a cue on its mark. If this story has no such moment or iteration, return what to tell the author."""
        at = cue["at"]
        mark = self.moments.get(at) if isinstance(at, str) else self._at_iteration(at)
        if mark is None:
            return self._why_not(at)
        mark.cues.append((number, cue))
        return None

    def in_order(self) -> list[Mark]:
        timeline = self._timeline
        # The last beat needs no mark for its stop, because every clip stops at its end.
        stops = [Mark("", timeline.ends[index], index) for index, beat in enumerate(timeline.beats[:-1]) if beat.key]
        iterations = [self._iterations[iteration] for iteration in sorted(self._iterations)]
        return sorted([*self.moments.values(), *iterations, *stops], key=lambda mark: (mark.beat, mark.time))

    def seconds_to_next_moment(self, mark: Mark) -> float:
        later = (other.time for other in self.moments.values() if other.beat > mark.beat)
        return next(later, self._timeline.length) - mark.time

    def _why_not(self, at: str | int) -> str:
        there = f"The moments are: {', '.join(self.moments)}."
        if run := self._run():
            there += f" The iterations go from {run[0]} to {run[-1]}."
        if isinstance(at, int):
            return f"there is no iteration {at}. {there}"
        return f"there is no moment {shown(at)}.{did_you_mean(at, self.moments)} {there}"

    def _run(self) -> range:
        """The iterations that the story goes through."""
        steps = [beat.step for beat in self._timeline.beats if beat.step]
        if not steps:
            return range(0)
        return range(int(self._timeline.at(0).step), int(round(steps[-1](1.0), 6)) + 1)

    def _at_iteration(self, iteration: int) -> Mark | None:
        run = self._run()
        if iteration not in run:
            return None
        if iteration == run[0]:
            return self.moments["start"]
        if iteration not in self._iterations:
            time, beat = self._arrival(iteration)
            self._iterations[iteration] = Mark(str(iteration), time, beat, iteration=iteration)
        return self._iterations[iteration]

    def _arrival(self, iteration: int) -> tuple[float, int]:
        """When the story reaches an iteration, and in which beat."""
        timeline = self._timeline
        index, step = next(
            (index, beat.step)
            for index, beat in enumerate(timeline.beats)
            if beat.step and round(beat.step(1.0), 6) >= iteration
        )
        if round(step(1.0), 6) == iteration:  # whatever else moves in this beat has then arrived too
            return timeline.ends[index], index
        low, high = 0.0, 1.0
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            if round(step(middle), 6) >= iteration:
                high = middle
            else:
                low = middle
        return timeline.starts[index] + high * timeline.beats[index].seconds, index


def _moments(timeline: Timeline) -> dict[str, Mark]:
    """By name. Every story has `start` and `end`, whatever its beats are called."""
    moments = {"start": Mark("start", 0.0, 0, timeline.beats[0])}
    for index, (beat, start) in enumerate(zip(timeline.beats, timeline.starts, strict=True)):
        if index and (beat.caption or beat.say or beat.name == "end"):
            moments[spelled(beat.name)] = Mark(spelled(beat.name), start, index, beat)
    moments.setdefault("end", Mark("end", timeline.length, len(timeline.beats)))
    return moments
