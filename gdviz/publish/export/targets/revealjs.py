"""A reveal.js deck that opens from disk. ../reveal/ holds the parts of reveal.js 6.0.2 that it needs, unchanged."""

from pathlib import Path
from urllib.parse import quote

from gdviz.publish.export.deck import Deck, Files
from gdviz.publish.export.targets import ExportTarget
from gdviz.publish.export.template import embedded, fill

_LIBRARY = Path(__file__).parents[1] / "reveal"


def _linked(path: Path) -> str:
    return quote(f"{_LIBRARY.name}/{path.name}" if path.parent == _LIBRARY else path.name)


def write(deck: Deck) -> Files:
    page = fill(
        "revealjs.html",
        deck=deck,
        words={name: deck.say(f"player.{name}") for name in ("play", "sound", "stale")},
        address=embedded if deck.single_file else _linked,
        library=_LIBRARY,
        licence=(_LIBRARY / "LICENSE").read_text(encoding="utf-8"),
    )
    files: dict[str, bytes | Path] = {deck.name(".html"): page}
    if not deck.single_file:
        files |= {f"{_LIBRARY.name}/{path.name}": path for path in sorted(_LIBRARY.iterdir())}
    return files


REVEALJS = ExportTarget(
    name="revealjs",
    description="a reveal.js deck that opens from disk",
    rank=1,
    write=write,
    formats=("mp4",),
    options=("pause", "single_file"),
    takes_notes=True,
)
