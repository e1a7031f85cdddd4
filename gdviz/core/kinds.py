"""A kind of value: how it is read from what people type, and its JSON Schema. General kinds, and ways to build more."""

import math
import operator
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from gdviz.core import limits
from gdviz.core.messages import did_you_mean, shown

Schema = dict[str, Any]

SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Bare(str):
    """Text typed without quotes. Its key decides whether it is a number, a switch or text."""


class Misread(ValueError):
    """Faults inside a list or a mapping. Each has the steps that lead to it, so that its own line can be named."""

    def __init__(self, faults: list[tuple[tuple[str | int, ...], str]]) -> None:
        super().__init__(faults[0][1])
        self.faults = faults


@dataclass(frozen=True, eq=False)
class Kind:
    """`read` returns the resolved value, or raises ValueError with the likely fix."""

    read: Callable[[Any], Any]
    schema: Callable[[], Schema]

    def allows(self, json_type: str) -> bool:
        """Whether its schema has this type at any depth, such as "number" or "integer"."""
        return f"'type': '{json_type}'" in str(self.schema())

    def then(self, finish: Callable[[Any], Any]) -> "Kind":
        return Kind(lambda value: finish(self.read(value)), self.schema)


def _text(value: Any) -> str:
    if isinstance(value, list | tuple | dict):
        raise ValueError(f"expected text, found {shown(value)}. Put text with brackets, braces or a colon in quotes.")
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f"expected text, found {shown(value)}.")
    if len(text := str(value)) > limits.TEXT_LENGTH:
        raise ValueError(f"longer than the limit of {limits.TEXT_LENGTH:,} characters.")
    # A tab before these letters was typed as \theta, \times and so on, in a Python string that is not raw.
    if control := re.search(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]|\t(?=heta|imes|ext|au|ilde)", text):
        raise ValueError(f"holds the control character {shown(control[0])}. In Python, write TeX in a raw string.")
    return text


def _switch(value: Any) -> bool:
    if (word := str(value).strip().casefold()) not in SWITCHES:
        raise ValueError(f"expected true or false, found {shown(value)}.")
    return SWITCHES[word]


def _number(value: Any) -> float:
    text = str(value).strip().replace("−", "-")
    if re.fullmatch(r"[-+]?[\d.]*,[\d,]+([eE][-+]?\d+)?", text):
        raise ValueError(
            f"{shown(value)} has a comma. Write a decimal comma as a point (0.03), and thousands with no mark (1000)."
        )
    try:
        number = float(text)
    except ValueError:
        raise ValueError(f"expected a number, found {shown(value)}.{_list_advice(value, text)}") from None
    if not math.isfinite(number):
        raise ValueError(f"expected a finite number, found {shown(value)}.")
    return number


def _list_advice(value: Any, text: str) -> str:
    """What to tell someone who seems to have typed several numbers where one was expected."""
    parts = re.split(r"[\s;]+", text)
    if len(parts) > 1 and all(re.fullmatch(r"[-+]?(?!0\d)[\d.]+([eE][-+]?\d+)?", part) for part in parts):
        example = [*parts[:6], "..."] if len(parts) > 6 else parts
        return f" In a list, put a comma between the numbers: [{', '.join(example)}]."
    if isinstance(value, str) and "," in value:
        return " A list goes in brackets: [1, 2]."
    return ""


def _whole(value: Any) -> int:
    if isinstance(value, str) and re.fullmatch(r"\d{1,3}([., ]\d{3})+", value):
        raise ValueError(f"write {shown(value)} with no thousands mark: {re.sub(r'[., ]', '', value)}.")
    if not (number := _number(value)).is_integer():
        raise ValueError(f"expected a whole number, found {shown(value)}.")
    return int(value) if str(value).isdecimal() else int(number)


class _Bound(NamedTuple):
    schema_key: str
    wording: str
    holds: Callable[[float, float], bool]


_BOUNDS = {
    "least": _Bound("minimum", "at least", operator.ge),
    "above": _Bound("exclusiveMinimum", "more than", operator.gt),
    "most": _Bound("maximum", "at most", operator.le),
    "below": _Bound("exclusiveMaximum", "less than", operator.lt),
}


def number(whole: bool = False, **bounds: float) -> Kind:
    """A number within `least`, `above`, `most` and `below`."""

    def read(value: Any) -> float:
        result = _whole(value) if whole else _number(value)
        if not all(_BOUNDS[name].holds(result, bound) for name, bound in bounds.items()):
            allowed = " and ".join(f"{_BOUNDS[name].wording} {bound:,}" for name, bound in bounds.items())
            raise ValueError(f"must be {allowed}, not {shown(value)}.")
        return result

    limited = {_BOUNDS[name].schema_key: bound for name, bound in bounds.items()}
    return Kind(read, lambda: {"type": "integer" if whole else "number", **limited})


def choice(options: Collection[str] | Callable[[], Iterable[str]]) -> Kind:
    """One of some words, in any letter case. They are looked up only when a value is read, so a registry will do."""

    def names() -> list[str]:
        return list(options() if callable(options) else options)

    def read(value: Any) -> str:
        word = re.sub(r"[ _]", "-", value.strip().casefold()) if isinstance(value, str) else None
        if word and not callable(options) and word in options:  # A registry can tell this without loading all it has.
            return word
        for name in names():
            if name.casefold() == word:
                return name
        listed = ", ".join(name if name[0].isalnum() else f"'{name}'" for name in names())
        if not word:
            raise ValueError(f"found {shown(value)}, but expected one of: {listed}.")
        raise ValueError(f"{shown(value)} is not one of: {listed}.{did_you_mean(word, names())}")

    return Kind(read, lambda: {"enum": names()})


def either(usual: Kind, other: Kind, when: Callable[[Any], bool]) -> Kind:
    """`other` reads the values that `when` picks out, so that a fault gets one message, not one per alternative."""
    return Kind(
        lambda value: (other if when(value) else usual).read(value),
        lambda: {"anyOf": [usual.schema(), other.schema()]},
    )


def is_list(value: Any) -> bool:
    return isinstance(value, list | tuple)


def _read_each(parts: Iterable[tuple[str | int, Kind, Any]]) -> list[Any]:
    """Reads the parts of a list or a mapping, and reports the faults of all together."""
    values: list[Any] = []
    faults: list[tuple[tuple[str | int, ...], str]] = []
    for step, kind, typed in parts:
        try:
            values.append(kind.read(typed))
        except Misread as error:
            faults += [((step, *steps), message) for steps, message in error.faults]
        except ValueError as error:
            faults.append(((step,), str(error)))
    if faults:
        raise Misread(faults)
    return values


def several(item: Kind, distinct: bool = False, empty: bool = False) -> Kind:
    """A list, or one item without its brackets."""

    def read(value: Any) -> tuple[Any, ...]:
        typed = value if is_list(value) else [value]
        items = tuple(_read_each((index, item, each) for index, each in enumerate(typed)))
        if not items and not empty:
            raise ValueError("the list is empty. Give a value, or remove the key.")
        if distinct and len(set(items)) < len(items):
            raise ValueError("the list names the same thing twice. Keep one.")
        return items

    return Kind(read, lambda: {"anyOf": [item.schema(), {"type": "array", "items": item.schema()}]})


def words(item: Kind) -> Kind:
    """Several choices, which may also be typed as `mp4, gif`."""
    listed = several(item).then(lambda items: tuple(dict.fromkeys(items)))
    return Kind(lambda value: listed.read(value.split(",") if isinstance(value, str) else value), listed.schema)


def two(item: Kind, example: str) -> Kind:
    def read(value: Any) -> tuple[Any, ...]:
        if not is_list(value) or len(value) != 2:
            raise ValueError(f"expected a list of two, such as {example}.")
        return tuple(item.read(each) for each in value)

    return Kind(read, lambda: {"type": "array", "items": item.schema(), "minItems": 2, "maxItems": 2})


def named(item: Kind, example: str) -> Kind:
    def read(value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValueError(f"expected names with values, such as {example}.")
        for name, each in value.items():
            if each is None:
                raise ValueError(f"{shown(name)} has no value. Write a colon and a space after it, as in {example}.")
        values = _read_each((name, item, each) for name, each in value.items())
        return dict(zip(map(_text, value), values, strict=True))

    return Kind(read, lambda: {"type": "object", "additionalProperties": item.schema()})


def own_spelling(word: str) -> str:
    """A key as gdviz spells it. Python's keywords take a final underscore, as in `lambda_`."""
    return re.sub(r"[ -]", "_", word.strip().casefold()).removesuffix("_")


def group(kinds: Mapping[str, Kind], owner: str, example: str) -> Kind:
    """A mapping with fixed keys, each of them optional. It gives a dict of those that have a value."""

    def unknown_key(word: str) -> Kind:
        def refuse(value: Any) -> None:
            hint = did_you_mean(word, kinds)
            raise ValueError(f"{shown(word)} is not a key of {owner}.{hint} The keys are: {', '.join(kinds)}.")

        return Kind(refuse, dict)

    def read(value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise ValueError(f"expected keys with values, such as {example}, found {shown(value)}.")
        given = [word for word in value if value[word] is not None or own_spelling(word) not in kinds]
        values = _read_each((word, kinds.get(own_spelling(word)) or unknown_key(word), value[word]) for word in given)
        return dict(zip(map(own_spelling, given), values, strict=True))

    def schema() -> Schema:
        properties = {name: kind.schema() for name, kind in kinds.items()}
        return {"type": "object", "properties": properties, "additionalProperties": False}

    return Kind(read, schema)


def require(holds: Callable[[Any], bool], message: str) -> Callable[[Any], Any]:
    def check(value: Any) -> Any:
        if not holds(value):
            raise ValueError(message)
        return value

    return check


def or_false(usual: Kind, *spellings: str) -> Kind:
    off = Kind(lambda _: False, lambda: {"const": False})
    return either(usual, off, lambda value: value is False or (isinstance(value, Bare) and value.lower() in spellings))


# YAML tools read `title: 2024` as a number, so the schema lets text be one.
TEXT = Kind(_text, lambda: {"type": ["string", "number"]})
WORD = TEXT.then(str.strip).then(require(bool, "is empty. Give a value, or remove the key."))
SWITCH = Kind(_switch, lambda: {"type": "boolean"})
NUMBER = number()
FRACTION = number(least=0, below=1)
RANGE = two(NUMBER, "[0, 10]").then(require(lambda ends: ends[0] < ends[1], "a range goes from low to high."))
DIFFERENT = require(lambda pair: pair[0] != pair[1], "the two must differ.")
