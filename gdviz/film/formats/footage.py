"""What a format may ask of a clip."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Protocol

from gdviz.core.arrays import Pixels
from gdviz.film.render.patch import Patch

Size = tuple[int, int]


class Footage(Protocol):
    @property
    def size(self) -> Size: ...

    @property
    def fps(self) -> float: ...

    @property
    def duration(self) -> float: ...

    @property
    def frames(self) -> int: ...

    @property
    def audio(self) -> bytes | None: ...

    def patches(self) -> Generator[Patch, None, None]:
        """Each frame in turn, as its difference from the one before. The first is whole."""

    def encoded(self, encode: Callable[[int, Patch], bytes]) -> Generator[bytes, None, None]:
        """What `encode` makes of each frame's number and patch, on whichever core draws it.

        Each core has its own copy of `encode`. That also gets the patch which skips the frames of the other cores.
        """

    def frame(self, seconds: float) -> Pixels:
        """RGBA pixels."""

    def telling_times(self) -> list[float]:
        """A few moments that between them show every colour."""

    def save_vectors(self, path: Path, kind: str) -> None:
        """The final frame as "svg" or "pdf"."""
