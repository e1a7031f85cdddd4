"""What a batch tells its caller while it runs."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gdviz.publish.batch.outcome import Outcome


class Progress:
    """Hears how a batch is going. Override what you want to show. `frames` may be called from another thread."""

    def note(self, text: str, clip: str | None = None) -> None:
        pass

    def warn(self, text: str) -> None:
        """Something that must not pass unseen, such as where an edited file went. By default, a Python warning."""
        warnings.warn(text, stacklevel=2)

    def start(self, clips: int) -> None:
        """The input is sound, and so many clips need rendering."""

    def frames(self, clip: Path, done: int, total: int) -> None:
        """`clip` is the output folder joined with the clip's name."""

    def finished(self, outcome: Outcome) -> None:
        pass
