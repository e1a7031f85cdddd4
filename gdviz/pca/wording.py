"""Findings as sentences, for captions and for the printout alike."""

import re
from collections.abc import Sequence

from gdviz.draw.style.markup import plain
from gdviz.draw.style.phrases import Phrases
from gdviz.pca.sim.findings import Meaning

LIST_LETTERS = 64  # for all the names in one sentence
_CONTRAST_LETTERS = 92  # A contrast says little besides its names, so it has room for more if that names them all.
_MOST_LISTED, _MOST_IN_FULL = 4, 6
_LINE_LETTERS, _SMALL_LINE_LETTERS = 102, 110  # at a caption's usual size, and a little smaller
_SOUNDS_LIKE_I = re.compile(r"[ií]|h[ií](?![aeo])", re.IGNORECASE)  # Spanish has "e ingresos", but "y hierro"


def component_name(phrases: Phrases, index: int) -> str:
    return phrases.say("pca.component", number=index + 1)


def one_caption(first: str, second: str) -> str:
    """Two sentences, which get a line each unless both fit on one, or one is too long for a line anyway."""
    lengths = [len(plain(first)), len(plain(second))]
    runs_on = sum(lengths) < _LINE_LETTERS or max(lengths) > _SMALL_LINE_LETTERS
    return f"{first} {second}" if runs_on else f"{first}\n{second}"


def in_full(phrases: Phrases, names: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    *most, last = names
    if not most:
        return last
    key = "pca.and_before_i" if _SOUNDS_LIKE_I.match(plain(last)) else "pca.and"
    return phrases.say(key, most=", ".join(most), last=last)


def _letters(names: Sequence[str]) -> int:
    return sum(len(plain(name)) + 2 for name in names)


def in_words(phrases: Phrases, names: Sequence[str], letters: int = LIST_LETTERS) -> str:
    """Like `in_full`, but names that would pass about that many letters are only counted."""
    if len(names) <= _MOST_IN_FULL and _letters(names) <= letters:
        return in_full(phrases, names)
    count = min(len(names), _MOST_LISTED)
    while count > 1 and _letters(names[:count]) > letters:
        count -= 1
    if count >= len(names) - 1:  # "and 1 more" is hardly shorter than the name
        return in_full(phrases, names)
    return phrases.say("pca.and_more", most=", ".join(names[:count]), count=len(names) - count)


def sides_in_words(phrases: Phrases, found: Meaning, names: Sequence[str]) -> tuple[str, str]:
    """The variables with which a component rises, and those with which it falls. Either may be empty."""
    rising, falling = ([names[variable] for variable in side] for side in (found.rising, found.falling))

    def side(own: list[str], other: list[str]) -> str:
        """If the names do not all fit, it has half the letters, and those that the other side leaves."""
        share = LIST_LETTERS - min(_letters(other), LIST_LETTERS // 2)
        letters = _CONTRAST_LETTERS if _letters(own + other) <= _CONTRAST_LETTERS else share
        return in_words(phrases, own, letters) if own else ""

    return side(rising, falling), side(falling, rising)


def what_it_is(phrases: Phrases, found: Meaning, index: int, names: Sequence[str]) -> str:
    """The sentence that says what component `index`, from 0, is."""
    component, (rising, falling) = component_name(phrases, index), sides_in_words(phrases, found, names)
    if found.rival is not None:
        return phrases.say("pca-meaning.unsettled", component=component, rival=component_name(phrases, found.rival))
    if found.kind in ("alike", "together"):
        # With negative weights the largest rows score lowest, which a class must be told.
        key = ("alike_but" if found.minor else found.kind) + ("" if found.rising else "_reversed")
        minor = in_words(phrases, [names[variable] for variable in found.minor]) if found.minor else ""
        return phrases.say(f"pca-meaning.{key}", component=component, minor=minor)
    if found.kind == "contrast":
        return phrases.say("pca-meaning.contrast", component=component, rising=rising, falling=falling)
    if found.kind == "mostly":
        count = len(found.rising or found.falling)
        return phrases.say("pca-meaning.mostly", component=component, names=rising or falling, count=count)
    return phrases.say(f"pca-meaning.{found.kind}", component=component, name=rising or falling)
