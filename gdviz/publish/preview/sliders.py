"""The preview's sliders: one for each number that shapes the clip in view, with stops too close to tell apart."""

from contextlib import suppress
from typing import Any

import numpy as np

from gdviz.config.settings import Settings
from gdviz.core.key import Key
from gdviz.draw.style.markup import plain
from gdviz.film.dials import Dial
from gdviz.film.film import Film
from gdviz.publish.player.sliders import key_label, marks_along, value_text
from gdviz.publish.preview.changes import own_keys

_STOPS = 301
_EVEN_UP_TO = 60  # whole numbers; a longer range is spaced by ratio
_USUAL_REACH = 100  # times the value, each way, for a key that the story has no dial for


def sliders(film: Film, original: Film) -> list[dict[str, Any]]:
    """`original` is the clip as the config has it. A slider keeps the range that it had there while its value fits."""
    found, before = [], _dials(original)
    for name, dial in _dials(film).items():
        key, usual = film.settings.declared()[name], before.get(name, dial)
        fits = min(usual.low, usual.value) <= dial.value <= max(usual.high, usual.value)
        values = _stops(key, usual if fits else dial)
        if len(values) < 2:
            continue
        found.append(
            {
                "key": name,
                "label": key_label(name, film.look),
                "values": values,
                "texts": [value_text(value, film.look) for value in values],
                "index": int(np.abs(np.subtract(values, dial.value)).argmin()),
                "text": value_text(dial.value, film.look),
                "marks": marks_along(values, {plain(text): at for text, at in dial.marks.items()}),
            }
        )
    return found


def _dials(film: Film) -> dict[str, Dial]:
    settings, dials = film.settings, {}
    for name in own_keys(settings):
        key = settings.declared()[name]
        if dial := film.story.dials.get(name) or _usual_dial(key, settings):
            dials[name] = dial
    return dials


def _usual_dial(key: Key[Any], settings: Settings) -> Dial | None:
    """A range for a number that the clip sets, unless it is a column's position or differs between members."""
    value, *others = (each.given.get(key.name) for each in settings.members or [settings])
    if type(value) not in (int, float) or key.role == "table" or any(other != value for other in others):
        return None
    assert isinstance(value, int | float)
    if not key.kind.allows("number"):
        return Dial(value, 0, max(2 * value, 12))
    is_share = not _accepted(key, [1.5])
    if value <= 0 or is_share:
        return Dial(value, min(2 * value, 0), 1)
    return Dial(value, value / _USUAL_REACH, value * _USUAL_REACH)


def _stops(key: Key[Any], dial: Dial) -> list[float]:
    """Values of three digits, with the present one among them."""
    low, high, is_whole = min(dial.low, dial.value), max(dial.high, dial.value), not key.kind.allows("number")
    if low <= 0 or (is_whole and high <= _EVEN_UP_TO):
        exact = np.linspace(low, high, _STOPS).round(3)
    else:
        exact = np.geomspace(low, high, _STOPS)
    values = {float(f"{value:.3g}") for value in exact}
    inside = {round(value) if is_whole else value for value in values if low <= value <= high}
    return _accepted(key, sorted(inside | {dial.value}))


def _accepted(key: Key[Any], values: list[float]) -> list[float]:
    kept = []
    for value in values:
        with suppress(ValueError):
            kept.append(key.kind.read(value))
    return kept
