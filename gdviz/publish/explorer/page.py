"""The explorer's page, with all that its script shows worked out beforehand."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gdviz.config.placeholders import written_out
from gdviz.publish.explorer.footage import FOLDER, STILL, VIDEO
from gdviz.publish.explorer.sweeps import Sweep, sweeps_of
from gdviz.publish.export.deck import Deck, Files, Slide
from gdviz.publish.export.template import embedded, fill
from gdviz.publish.player import PLAYER
from gdviz.publish.player.sliders import marks_along

_WORDS = ("play", "pause", "time", "fullscreen", "missing")

Position = tuple[int, ...]
"""The index at which each slider stands."""


def write(deck: Deck) -> Files:
    slides = {slide.settings.name: slide for slide in deck.slides}
    address = embedded if deck.single_file else _linked
    page = fill(
        "explorer.html",
        deck=deck,
        sweeps=[_sweep(sweep, slides, address) for sweep in sweeps_of(deck.config.clips)],
        words={name: deck.say(f"player.{name}") for name in _WORDS},
        player={name: (PLAYER / f"player.{name}").read_text(encoding="utf-8") for name in ("css", "js")},
    )
    return {f"{deck.config.path.stem}.explorer.html": page}


def _linked(path: Path) -> str:
    return quote(f"{FOLDER}/{path.name}")


def _sweep(sweep: Sweep, slides: Mapping[str, Slide], address: Callable[[Path], str]) -> dict[str, Any]:
    grid = {tuple(sweep.position(clip)): slides[clip.name] for clip in sweep.clips}
    first = slides[sweep.clips[0].name]
    sliders = []
    for axis, (key, values) in enumerate(sweep.stops.items()):
        # A track depends on where the other sliders stand, so there is one for each such position.
        lines: dict[Position, list[Slide]] = {}
        for position in sorted(grid):
            lines.setdefault(_without(position, axis), []).append(grid[position])
        sliders.append(
            {
                "key": key,
                "label": first.about["explorer"]["labels"][key],
                "values": [written_out(value) for value in values],
                "tracks": {_name(rest): _track(key, values, line) for rest, line in lines.items()},
            }
        )
    return {
        "sliders": sliders,
        "clips": {_name(position): _clip(slide, address) for position, slide in grid.items()},
        "opening": _opening(grid),
        "size": first.size,
        "colors": first.colors,
        "language": first.settings.language,
    }


def _without(position: Position, axis: int) -> Position:
    return position[:axis] + position[axis + 1 :]


def _name(position: Position) -> str:
    return ",".join(map(str, position))


def _opening(grid: Mapping[Position, Slide]) -> Position:
    """The page opens on the middle one of the clips that end well, or else of them all."""
    good = [at for at, slide in grid.items() if (slide.about["explorer"]["ending"] or {}).get("tone") == "good"]
    positions = sorted(good or grid)
    return positions[len(positions) // 2]


def _clip(slide: Slide, address: Callable[[Path], str]) -> dict[str, Any]:
    return {
        **{name: slide.about["explorer"][name] for name in ("values", "ending", "verdict", "duration", "moments")},
        "video": address(slide.files[VIDEO]),
        "still": address(slide.files[STILL]),
        "alt": slide.alt,
    }


def _track(key: str, values: Sequence[Any], line: Sequence[Slide]) -> dict[str, Any]:
    """The marks along a slider, and its zones: the stretches over which the clips end the same way."""
    abouts, last = [slide.about["explorer"] for slide in line], len(line) - 1
    marks = marks_along(values, abouts[0]["marks"].get(key, {}))

    def border(index: int) -> float:
        """Where a zone that begins at this stop starts: at a mark since the stop before, or else halfway there."""
        if index == 0:
            return 0.0
        if index > last:
            return 1.0
        known = (mark["at"] for mark in marks if index - 1 <= mark["at"] * last <= index)
        return float(next(known, round((index - 0.5) / last, 4)))

    zones, zone_texts = [], []
    for ending, group in groupby(range(len(line)), key=lambda index: abouts[index]["ending"]):
        indices = list(group)
        if ending:
            zones.append({**ending, "from": border(indices[0]), "to": border(indices[-1] + 1)})
            ends = dict.fromkeys(abouts[index]["values"][key] for index in (indices[0], indices[-1]))
            zone_texts.append(f"{' – '.join(ends)}: {ending['text']}")
    return {"zones": zones, "marks": marks, "description": "; ".join([*zone_texts, *(mark["text"] for mark in marks)])}
