"""What a batch tells its caller when it is done."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gdviz.core.errors import GdvizError, InputError
from gdviz.publish.batch.folder import OutputFolder


@dataclass(frozen=True)
class Outcome:
    name: str
    folder: Path
    status: Literal["rendered", "cached", "failed"]
    files: tuple[Path, ...] = ()
    error: GdvizError | None = None


@dataclass(frozen=True)
class Report:
    folders: list[OutputFolder]
    """One for each config."""
    outcomes: list[Outcome]
    """One for each clip, in the configs' order."""
    errors: list[GdvizError]
    """Failures that belong to no clip."""
    course_page: Path | None = None
    """The page that lists the lectures, when a folder of configs was rendered."""

    def raise_for_failures(self) -> None:
        failed: dict[str, list[str]] = {}  # a full disk fails many clips with one message
        for outcome in self.outcomes:
            if outcome.error:
                failed.setdefault(str(outcome.error), []).append(str(outcome.folder / outcome.name))
        if errors := [*(outcome.error for outcome in self.outcomes if outcome.error), *self.errors]:
            lines = [f"{', '.join(clips)} failed: {message}" for message, clips in failed.items()]
            kind = InputError if all(isinstance(error, InputError) for error in errors) else GdvizError
            raise kind("\n".join([*lines, *map(str, self.errors)]))
