"""The names that a script uses, looked up in one story.

A name that this story lacks is only noted, since the same lines may serve a whole sweep or lecture. The caller, which
knows the other clips, decides whether it is a fault.
"""

from collections.abc import Collection, Sequence

from gdviz.config.cues import spelled
from gdviz.core.messages import did_you_mean, shown
from gdviz.draw.timeline import Thing
from gdviz.film.story import Story
from gdviz.tables import listed

Reference = tuple[str, str]
"""The key that holds a name, and the name."""

_MOST_LISTED = 8
_MOST_SEARCHED = 5_000  # names, for a near miss


class References:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._faults: dict[Reference, str | None] = {}
        self.panels: list[Reference] = []
        """The names that can only be panels. Those are known once the story is laid out."""

    def note(self, key: str, name: str, fault: str | None) -> None:
        self._faults[key, name] = fault

    def parts(self, key: str, names: Sequence[str]) -> frozenset[str]:
        parts = self._story.parts
        there = f"The parts are: {', '.join(parts)}." if parts else "This clip has no parts to hide."
        for name in names:
            fault = f"there is no part {shown(name)}.{did_you_mean(name, parts)} {there}"
            self.note(key, name, None if name in parts else fault)
        return frozenset(names).intersection(parts)

    def things(self, key: str, names: Sequence[str]) -> frozenset[Thing]:
        found: set[Thing] = set()
        for name in names:
            things = next((things for things in self._story.things if things.find(name)), None)
            if things:
                found |= {(things.kind, None), *((things.kind, index) for index in things.find(name))}
                self.note(key, name, None)
            else:
                found.add(("panel", _panel_name(name)))
                self.panels.append((key, name))
        return frozenset(found)

    def faults(self, panels: Collection[str]) -> dict[Reference, str | None]:
        """For each name, why it does not fit this story, or None if it does."""
        faults = dict(self._faults)
        for key, name in self.panels:
            faults[key, name] = None if _panel_name(name) in panels else self._nothing_called(name, panels)
        return faults

    def _nothing_called(self, name: str, panels: Collection[str]) -> str:
        known, lists = list(panels), []
        for things in self._story.things:
            known += things.names[:_MOST_SEARCHED]
            names = listed(things.names, _MOST_LISTED) or f"1 to {things.count}"
            lists.append(f"The {things.kind}s are: {names}.")
        if panels:
            lists.append(f"The panels are: {', '.join(panels)}.")
        there = " ".join(lists) or "This clip has nothing to point at."
        return f"nothing is called {shown(name)}.{did_you_mean(name, known)} {there}"


def _panel_name(typed: str) -> str:
    return spelled(typed).removeprefix("panel-")
