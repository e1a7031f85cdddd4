"""Beamer frames that play through the animate package, and in pdfpc."""

import re
import shutil
from dataclasses import dataclass
from math import ceil
from pathlib import Path

from gdviz.export.deck import Deck, Files, Slide, Target
from gdviz.export.template import fill
from gdviz.files import digest

_MOST_FPS = 10  # each frame is a whole picture in the PDF, and viewers do not keep up with more
_SAFE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")


@dataclass(frozen=True)
class _Media:
    video: str
    frames: str
    every: int
    first: int
    """Chosen so that the clip's last frame is among those shown."""


def write(deck: Deck) -> Files:
    copies: dict[str, Path] = {}
    clips = []
    for slide in deck.slides:
        every = ceil(slide.fps / _MOST_FPS)
        stem = _safe(slide.settings.name)
        media = _Media(f"{stem}.mp4", f"{stem}.frames", every, (slide.frames - 1) % every)
        if stem != slide.settings.name:
            copies |= _copy(slide, media, deck.scratch)
        clips.append((slide, media))
    # Tagged, since NAME.tex builds NAME.pdf, which would replace the handout.
    return {deck.name(".tex", tagged=True): fill("beamer.tex", deck=deck, clips=clips), **copies}


def _safe(name: str) -> str:
    """No escape gets every name past both TeX and a PDF viewer, so an unusual one is used through a copy."""
    if _SAFE_NAME.fullmatch(name):
        return name
    return "-".join([*re.findall(r"[A-Za-z0-9]+", name[:40]), digest(name.encode())[:8]])


def _copy(slide: Slide, media: _Media, scratch: Path) -> dict[str, Path]:
    shutil.copyfile(slide.files["mp4"], scratch / media.video)
    (scratch / media.frames).mkdir()
    for index in range(media.first, slide.frames, media.every):
        shutil.copy(slide.files["frames"] / f"frame-{index}.png", scratch / media.frames)
    return {name: scratch / name for name in (media.video, media.frames)}


BEAMER = Target(write, ("mp4", "frames"))
