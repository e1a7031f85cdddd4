"""From a clip's settings and inputs to its numbers. Nothing here draws."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from gdviz.config.inputs import Inputs
from gdviz.config.registries import SCENES
from gdviz.config.settings import Settings

__all__ = ["Coding", "Inputs", "Study", "study"]


class Coding(NamedTuple):
    """What the numbers in a clip's columns stand for."""

    units: Mapping[str, str | datetime] = {}
    """By column: its unit, or the date from which it counts days."""
    indicators: Mapping[str, tuple[str, str]] = {}
    """By column of 0 and 1: the category and the level that it marks."""


class Study(ABC):
    """A clip's numbers."""

    settings: Settings
    notes: tuple[str, ...]
    """What the user should know, such as rows that were dropped."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The clip's object in `simulate --json`. It holds no NaN or infinity."""

    @abstractmethod
    def report(self) -> str:
        """The same, as lines to read."""

    def tables(self) -> dict[str, str]:
        """CSV text, by the ending of its file's name."""
        return {}

    def row_tables(self) -> tuple[str, ...]:
        """The endings of the tables that have a line for each of the user's rows. These are never published."""
        return ()

    def table_labels(self) -> dict[str, str]:
        """By ending, what a page's link calls a table."""
        return {}

    def coding(self) -> Coding:
        return Coding()


def study(settings: Settings, inputs: Inputs) -> Study:
    return SCENES[settings.scene].study(settings, inputs)
