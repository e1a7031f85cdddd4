"""Markup to outlines.

Text is drawn as filled paths, so it moves smoothly and has the same width at every resolution. Outlines are kept for
each run of letters and for each digit, so a changing number is never shaped again.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import get_font
from matplotlib.path import Path
from matplotlib.textpath import text_to_path

from gdviz.draw.canvas import fonts
from gdviz.draw.canvas.mathematics import formula
from gdviz.draw.canvas.outline import Outline, outline_of
from gdviz.draw.canvas.text import ASCENT, DESCENT, LEADING
from gdviz.draw.style.markup import Span, broken_at_signs, characters, each_whole, spans, words

_EM = text_to_path.FONT_SCALE
_DIGITS = frozenset("0123456789")
_RUNS = re.compile(r"[0-9]|[^0-9]+")
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f\u200b\ufeff]")
# In ems. Indices stay within these, so only fractions, sums and matrices make a line taller.
_USUAL_TOP, _USUAL_DEPTH = 1.1, 0.52
_LONGEST_LINE = 300  # characters, which is more than any frame holds


class Line(NamedTuple):
    """Lengths are in ems. `above` and `below` are the room that it takes on each side of its baseline."""

    plain: Path
    strong: Path
    width: float
    above: float
    below: float


@lru_cache(4096)
def _letters(text: str, files: tuple[str, ...], guide: str = "") -> Outline:
    """`guide` is a letter that is set on each side and not drawn. It gives mixed scripts their direction."""
    found = [fonts.file_with(character, files) for character in text]
    text = "".join(character if file else "□" for character, file in zip(text, found, strict=True))
    needed = tuple(dict.fromkeys([*files, *filter(None, found)]))
    # Shaping gives positions but no total width, so a bar on each side measures it.
    glyphs, outlines = _shaped(f"{guide}|{text}|{guide}", needed)
    edge = len(guide) + 1
    start = _shaped(f"{guide}||{guide}", needed)[0][edge][1]
    pieces = [(outlines[name][0] + (x - start, y), outlines[name][1]) for name, x, y, _ in glyphs[edge:-edge]]
    return outline_of(pieces, glyphs[-edge][1] - start, 1 / _EM)


@lru_cache(16)
def _shaped(text: str, files: tuple[str, ...]) -> tuple[list[Any], dict[str, Any]]:
    """Each glyph's name and place, and the outlines by name."""
    font = get_font(files)
    font.set_size(_EM, 72)
    return text_to_path.get_glyphs_with_font(font, text)[:2]


def _guide(pieces: list[Span]) -> str:
    """For a line with any right-to-left letter, a letter that runs the way that the line's first one does."""
    text = "".join(span.text for span in pieces if not span.math)
    ways = [way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL")]
    if set(ways) <= {"L"}:
        return ""
    return "l" if ways[0] == "L" else "א"


@lru_cache(2048)
def line(text: str, font: str | bytes | None, bold: bool) -> Line:
    layers: tuple[list[tuple[Outline, float]], ...] = ([], [])
    pieces, x, top, depth = list(spans(text)), 0.0, 0.0, 0.0
    guide = "" if text.isascii() else _guide(pieces)
    for span in pieces[::-1] if guide == "א" else pieces:
        files, letters = fonts.files_to_try(font, bold or span.strong), _INVISIBLE.sub(" ", span.text)
        if span.math:
            outline = formula(span.text)
            heights = outline.vertices[:, 1]
            top, depth = max(top, heights.max(initial=0)), max(depth, -heights.min(initial=0))
            layers[span.strong].append((outline, x))
            x += outline.advance
            continue
        # Right-to-left text is shaped whole, or its numbers would land on the wrong side.
        for run in [letters] if guide else _RUNS.findall(letters):
            outline = _letters(run, files, guide)
            # Every digit is as wide as a zero, in any font, so that numbers keep still.
            advance = _letters("0", files).advance if run in _DIGITS else outline.advance
            layers[span.strong].append((outline, x + (advance - outline.advance) / 2))
            x += advance
    above = top if top > _USUAL_TOP else ASCENT
    below = depth if depth > _USUAL_DEPTH else DESCENT
    return Line(_joined(layers[False]), _joined(layers[True]), x, float(above), float(below))


def _joined(placed: list[tuple[Outline, float]]) -> Path:
    if not placed:
        return _EMPTY
    vertices = np.concatenate([outline.vertices for outline, _ in placed])
    vertices[:, 0] += np.array([x for _, x in placed]).repeat([len(outline.codes) for outline, _ in placed])
    return Path(vertices, np.concatenate([outline.codes for outline, _ in placed]))


_EMPTY = Path(np.empty((0, 2)))


def missing(text: str, font: str | bytes | None) -> set[str]:
    """The characters that no installed font can draw."""
    letters = _INVISIBLE.sub("", "".join(span.text for span in spans(text) if not span.math))
    return {character for character in letters if not fonts.file_with(character, fonts.files_to_try(font, False))}


def width(text: str, size: float, font: str | bytes | None, bold: bool = False) -> float:
    return size * max(line(part, font, bold).width for part in text.split("\n"))


def baselines(text: str, font: str | bytes | None, bold: bool = False) -> tuple[list[float], float]:
    """In ems down from the top of the text: each line's baseline, and the bottom."""
    found, depth, gap = [], 0.0, LEADING - ASCENT - DESCENT
    for part in text.split("\n"):
        shape = line(part, font, bold)
        found.append(depth + shape.above)
        depth += shape.above + shape.below + gap
    return found, depth - gap


class Fitted(NamedTuple):
    text: str
    size: float


def fit(
    text: str, room: float, size: float, smallest: float, lines: int, font: str | bytes | None, bold: bool = False
) -> Fitted:
    """Wrap text into `lines` of `room` points. If that is not enough, shrink it; only then cut it short."""
    sizes = [*np.arange(size, smallest, -2.0).tolist(), smallest]
    for size in sizes:
        wrapped = _wrap(text, room / size, font, bold)
        if len(wrapped) <= lines and width("\n".join(wrapped), size, font, bold) <= room:
            return Fitted("\n".join(wrapped), size)
    if len(wrapped) > lines:  # The last line takes all that is left, and is then cut short.
        wrapped[lines - 1 :] = [" ".join(wrapped[lines - 1 :])]
    return Fitted("\n".join(_cut(part, room / smallest, font, bold) for part in wrapped), smallest)


def _wrap(text: str, ems: float, font: str | bytes | None, bold: bool) -> list[str]:
    lines = []
    for paragraph in text.split("\n"):
        if len(characters(paragraph)) < _LONGEST_LINE and line(paragraph, font, bold).width <= ems:
            lines.append(paragraph)
            continue
        # Words are measured alone and a little generously, since emphasis may run across several.
        space, used = line(" ", font, bold).width, 0.0
        lines.append("")
        for word in _unbreakable(paragraph, ems, font, bold):
            length = line(word, font, bold).width * 1.015
            if used and used + space + length > ems:
                lines.append("")
                used = 0.0
            if used:
                lines[-1] += f" {word}"
                used += space + length
            else:
                lines[-1] += word
                used = length
    return each_whole(lines)


def _unbreakable(paragraph: str, ems: float, font: str | bytes | None, bold: bool) -> list[str]:
    """The words. A formula is one of them, unless it is wider than a line."""
    found = []
    for word in words(paragraph):
        found += broken_at_signs(word) if line(word, font, bold).width > ems else [word]
    return found


def _cut(text: str, ems: float, font: str | bytes | None, bold: bool) -> str:
    kept = characters(text)[:_LONGEST_LINE]
    while kept and (length := line(text, font, bold).width) > ems:
        kept = kept[: min(len(kept) - 1, int(len(kept) * ems / length) + 2)]
        text = "".join(kept).rstrip() + "…"
    return text
