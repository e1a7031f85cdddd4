"""What a lecturer can point at, and how the names in `highlight` find it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from gdviz.config.settings import Settings
from gdviz.core.caseless import caseless


@dataclass(frozen=True)
class Things:
    """All of one kind in a story, such as its rows. Panels know each by its index.

    An author writes its name (`Texas`), or the kind and then its name or its position from 1 (`row 43`).
    """

    kind: str
    count: int
    names: Sequence[str] = ()
    """By index, as the data or the config spells them. Rows without labels have none."""
    aliases: Mapping[str, int] = field(default_factory=dict)
    """Other names, each with its index: for example, the label that the picture shows."""

    def find(self, typed: str) -> list[int]:
        """The indices of everything that answers to this name."""
        whole = caseless(typed)
        bare = whole.removeprefix(self.kind + " ")
        if found := self._by_name.get(whole) or self._by_name.get(bare):
            return found
        if bare.isdecimal() and 1 <= int(bare) <= self.count:
            return [int(bare) - 1]
        return []

    def highlighted(self, settings: Settings) -> list[int]:
        """Those that the clip points at sooner or later. A story draws them even where it draws only a sample."""
        return sorted({index for name in settings.ever_highlighted() for index in self.find(name)})

    @cached_property
    def _by_name(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for index, name in enumerate(self.names):
            found.setdefault(caseless(name), []).append(index)
        return {caseless(name): [index] for name, index in self.aliases.items()} | found
