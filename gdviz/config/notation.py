"""Reads the key `notation`. One lecture may have several scenes, so each accepts the symbols of all."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gdviz.config.registries import SCENES
from gdviz.config.texts import checked_formula
from gdviz.core.kinds import WORD, Kind, Misread, named
from gdviz.core.messages import did_you_mean, shown
from gdviz.draw.style.notation import greek_name

_NUMBERED = re.compile(r"(\D+?)_?(\d{1,4})")
_TYPED = named(WORD.then(lambda tex: checked_formula(tex.strip("$"))), "{J: L, h: f}")


def _read(value: Any) -> dict[str, str]:
    names = list(dict.fromkeys(name for scene in SCENES.values() for name in scene.settings.symbol_names))
    symbols: dict[str, str] = {}
    for typed, tex in _TYPED.read(value).items():
        if not (name := _symbol_meant(typed, names)):
            listed = ", ".join(names).replace("_*", "_0 and so on")
            raise Misread([((typed,), f"{shown(typed)} is not one of: {listed}.{did_you_mean(typed, names)}")])
        symbols[name] = tex
    return symbols


def _symbol_meant(typed: str, names: Sequence[str]) -> str | None:
    """Letter case counts only between two of the names, such as m and M."""
    spellings = {name.casefold(): name for name in reversed(names)} | {name: name for name in names}
    name, index = re.sub(r"[Α-ω]", lambda letter: greek_name(letter[0]), typed.strip().lstrip("\\")), ""
    if numbered := _NUMBERED.fullmatch(name):
        name, index = f"{numbered[1]}_*", str(int(numbered[2]))
    elif "*" in name:
        return None
    found = spellings.get(name) or spellings.get(name.casefold())
    return found and found.replace("*", index)


NOTATION = Kind(_read, _TYPED.schema)


def replacements(notation: Mapping[str, str]) -> dict[str, str]:
    """The author's TeX under ours, as `Notation.symbols` has it. A name of several letters is a Greek one."""
    return {name if len(name) == 1 else f"\\{name}": tex for name, tex in notation.items()}
