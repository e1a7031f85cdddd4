"""What the lecturer has changed on the page. The page keeps it and sends it with each request, so no file changes."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from gdviz.config import Config, checks, placeholders
from gdviz.config.data_settings import DataSettings
from gdviz.config.keys import members_key, scene_keys
from gdviz.config.settings import Settings
from gdviz.core.errors import InputError
from gdviz.draw.canvas.handles import Change

_Numbers = int | float | list[float | list[float]]


class _Sent(msgspec.Struct):
    """Only numbers can be changed, so a request cannot make a clip read another file."""

    keys: dict[str, _Numbers] = {}
    cells: list[tuple[int, str, float]] = []


def read_change(text: str) -> Change:
    try:
        sent = msgspec.json.decode(text or "{}", type=_Sent)
    except msgspec.DecodeError:
        raise InputError("`change` must hold numbers under `keys` and `cells`.") from None
    return Change(sent.keys, {(row, column): value for row, column, value in sent.cells})


def as_sent(change: Change) -> dict[str, Any]:
    return {"keys": dict(change.keys), "cells": [[*place, value] for place, value in change.cells.items()]}


def as_yaml(change: Change) -> str:
    """Lines to paste into the config. A moved row belongs in the table, so it becomes a comment."""
    lines = [f"{key}: {_spelled(value)}" for key, value in change.keys.items()]
    rows: dict[int, list[str]] = {}
    for (row, column), value in change.cells.items():
        rows.setdefault(row, []).append(f"{json.dumps(column, ensure_ascii=False)} = {_spelled(value)}")
    return "\n".join([*lines, *(f"# row {row + 1}: {', '.join(cells)}" for row, cells in rows.items())])


def _spelled(value: Any) -> str:
    return f"[{', '.join(map(_spelled, value))}]" if isinstance(value, list) else placeholders.written_out(value)


def own_keys(settings: Settings) -> list[str]:
    """The keys that a scene has for its own subject, and not those of every clip or table, such as `fps`."""
    common = DataSettings.declared()
    return [name for name, key in scene_keys(settings.scene).items() if name not in common and not key.files]


def changed(config: Config, settings: Settings, keys: Mapping[str, Any]) -> Settings:
    """The clip as it would be on its own with these keys. It is silent, since speaking would take seconds."""
    values = {}
    for name, typed in keys.items():
        if name not in own_keys(settings):
            raise InputError(f"`{name}` cannot be changed here.")
        try:
            values[name] = settings.declared()[name].kind.read(typed)
        except ValueError as error:
            raise InputError(f"{name}: {error}") from None
    if members := members_key(settings.scene):
        values[members.name] = tuple(member.changed(**values) for member in settings.members)
    result = settings.silenced().changed(**values, sweep={})
    if settings.title is not None:  # Its placeholders were filled with the old values.
        as_typed = result.changed(title=config.typed(settings, "title"))
        result = result.changed(title=placeholders.filled(as_typed, "title"))
    for name, message in checks.conflicts(result):
        raise InputError(f"{name}: {message}")
    return result
