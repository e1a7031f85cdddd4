"""Reads the key `notation`. One lecture may have descents and PCAs, so every scene accepts the symbols of all."""

import re
from collections.abc import Mapping
from typing import Any

from gdviz.config.texts import checked_formula
from gdviz.core.kinds import WORD, Kind, Misread, named
from gdviz.core.messages import did_you_mean, shown

PARAMETER = re.compile(r"theta_?(\d{1,4})")
_NAMES = ("theta", "h", "J", "alpha", "m", "x", "y", "lambda", "phi", "Sigma", "Lambda", "M", "Z", "z")
_GREEK = str.maketrans({"θ": "theta", "α": "alpha", "λ": "lambda", "φ": "phi", "Σ": "Sigma", "Λ": "Lambda"})
_TYPED = named(WORD.then(lambda tex: checked_formula(tex.strip("$"))), "{theta_0: b, theta_1: w}")


def _read(value: Any) -> dict[str, str]:
    symbols: dict[str, str] = {}
    # Letter case counts only between two of our names, such as m and M.
    spellings = {name.casefold(): name for name in _NAMES} | {name: name for name in _NAMES}
    for typed, tex in _TYPED.read(value).items():
        name = typed.strip().lstrip("\\").translate(_GREEK)
        if parameter := PARAMETER.fullmatch(name.casefold()):
            name = f"theta_{int(parameter[1])}"
        elif not (name := spellings.get(name) or spellings.get(name.casefold(), "")):
            message = f"{shown(typed)} is not one of: {', '.join(_NAMES)}, theta_0, theta_1..."
            raise Misread([((typed,), message + did_you_mean(typed, _NAMES))])
        symbols[name] = tex
    return symbols


NOTATION = Kind(_read, _TYPED.schema)


def replacements(notation: Mapping[str, str]) -> dict[str, str]:
    """The author's TeX under ours, as `Notation.symbols` has it. A name of several letters is a Greek one."""
    return {name if len(name) == 1 else f"\\{name}": tex for name, tex in notation.items()}
