"""Finding the sweeps among a config's clips."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import prod
from typing import Any

from gdviz.config.settings import Settings


@dataclass(frozen=True)
class Sweep:
    """The clips that the lists of one entry of a config gave."""

    stops: dict[str, list[Any]]
    """By key, the values of each list that has a choice. Numbers rise, and words stay as they were typed."""
    clips: Sequence[Settings]

    def position(self, clip: Settings) -> list[int]:
        """Where each slider stands for that clip."""
        return [values.index(clip.value(key)) for key, values in self.stops.items()]


def sweeps_of(clips: Sequence[Settings]) -> Iterator[Sweep]:
    """The clips of one entry follow each other, with one for each combination of its lists."""
    start = 0
    while start < len(clips):
        # In a clip with members, such as a race, the lists gave its members and not more clips.
        lists = {} if clips[start].members else clips[start].sweep
        count = prod(map(len, lists.values()))
        if stops := {key: _in_order(values) for key, values in lists.items() if len(set(values)) > 1}:
            yield Sweep(stops, clips[start : start + count])
        start += count


def _in_order(values: Sequence[Any]) -> list[Any]:
    distinct = list(dict.fromkeys(values))
    return distinct if any(isinstance(value, str) for value in values) else sorted(distinct)
