"""What follows from the key `notation` for the symbols of a descent that the author did not name."""

import re
from collections.abc import Mapping
from typing import TypeVar

from gdviz.config.notation import replacements

PARAMETER = re.compile(r"theta_(\d+)")
_Value = TypeVar("_Value")
# If the author takes a letter that has another job in our clips, that job gets the first free one of these.
_SPARES = {
    "m": ("n", "N", "M"),
    "n": ("p", "k", "q"),
    "b": ("B", "s", "q"),
    "e": ("r", r"\delta", "u"),
    "d": ("v", "u", "s"),
    "g": (r"\sigma", "s", r"\phi"),
    "z": ("s", "u", "t"),
    "h": ("f", r"\hat{y}", "F"),
    "J": ("L", "C", "E"),
    r"\alpha": (r"\eta", r"\gamma", r"\tau"),
    r"\lambda": (r"\gamma", r"\kappa", r"\tau"),
    r"\mu": (r"\gamma", r"\nu", r"\kappa"),
    r"\ell": ("L", "c", "l"),
}


def symbols_of(notation: Mapping[str, str], indices: range) -> dict[str, str]:
    """The `Notation.symbols` of a model that has θⱼ for each j of `indices`."""
    symbols = replacements(notation)
    symbols |= _parameters(notation, indices)
    taken = set(symbols.values())
    for ours, spares in _SPARES.items():
        if ours in taken and ours not in symbols:
            symbols[ours] = next((spare for spare in spares if spare not in taken), ours)
            taken.add(symbols[ours])
    return symbols


def _parameters(notation: Mapping[str, str], indices: range) -> dict[str, str]:
    """With `theta_0: b` and `theta_1: w`, θ is (b, w), and a longer model goes on b, w₁, w₂."""
    first, second = notation.get("theta_0"), notation.get("theta_1")
    if "theta" in notation or second is None:
        return {r"_\theta": notation.get("theta", r"\theta")}
    stem = re.sub(r"_(1|\{1\})$", "", second)
    symbols = {r"\theta_*": stem}
    if all(f"theta_{index}" in notation for index in indices if index):
        parts = [notation.get(f"theta_{index}", rf"{stem}_0") for index in indices]
    else:
        parts = [first, stem] if first and 0 in indices else [stem]
        if stem == second and "theta_2" not in notation:
            symbols[r"\theta_1"] = f"{stem}_1"
    if all(re.fullmatch(re.escape(stem) + r"(_\{?\d+\}?)?", part) for part in parts):
        return symbols | {r"\theta": stem, r"_\theta": stem}
    return symbols | {r"\theta": f"({', '.join(parts)})", r"_\theta": ",".join(parts)}


def with_own_names(values: Mapping[str, _Value], notation: Mapping[str, str]) -> dict[str, _Value]:
    """A clip's live values, in which a renamed parameter also answers to the author's name for it, as in `{w}`."""
    indices = [int(found[1]) for name in values if (found := PARAMETER.fullmatch(name))]
    symbols = symbols_of(notation, range(min(indices, default=0), max(indices, default=-1) + 1))
    own = {}
    for index in indices:
        name = re.sub(r"[\\{}]", "", symbols.get(rf"\theta_{index}", ""))
        for prefix in ("", "new_"):
            if name.isidentifier() and (live := values.get(f"{prefix}theta_{index}")):
                own[prefix + name] = live
    return {**values, **{name: live for name, live in own.items() if name not in values}}


def function_symbols_of(notation: Mapping[str, str], letters: tuple[str, ...]) -> dict[str, str]:
    """A function has no model and no rows. Its parameters are its own letters, of which x and y can be renamed."""
    symbols = replacements({name: tex for name, tex in notation.items() if name in ("theta", "J", "alpha", "x", "y")})
    if "theta" not in notation and "theta_1" in notation:
        symbols[r"\theta"] = f"({', '.join(symbols.get(letter, letter) for letter in letters)})"
    return symbols
