"""Collecting the faults in a user's input, so that they are reported together."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gdviz.core.errors import InputError

if TYPE_CHECKING:
    from gdviz.config import Config, Settings


class InputErrors:
    def __init__(self) -> None:
        self.messages: list[str] = []

    @contextmanager
    def catching(self, config: Config | None = None, settings: Settings | None = None) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.messages.append(config.locate(settings, error) if config and settings else str(error))

    def raise_any(self) -> None:
        if self.messages:
            raise InputError("\n".join(dict.fromkeys(self.messages)))
