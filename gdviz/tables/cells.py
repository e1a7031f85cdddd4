"""What one cell can say: a number in some style, a missing value or text."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache

STORED_POINT = "⎖"
"""The point of a number that arrived as a number. It has no written style, so it is never in doubt."""

SPACES = " \u00a0\u202f\u2009"
GROUP_MARKS = SPACES + "'’"
MINUS_SIGNS = "−–‐‑"
PADDING = SPACES + "\t\r\n\x00\x1a\u3000\u200b\u200e\u200f\ufeff"

UNSAVED_FORMULA = "#UNSAVED!"
"""Stands for a formula whose value the workbook does not hold."""

_USUAL_MISSING = re.compile(r"NA|na|<NA>|NaT|-?(?:NaN|nan|NAN)|(?i:n/a|n\.a\.|null)|\?|--?|[−–—:]|\.\.?")
# In any language: #DIV/0!, #NAME?, #¡VALOR!, #N/A, #NV, Err:502
_SPREADSHEET_ERROR = re.compile(r"#[¡¿]?[^\W\d_][\w/ ]*[!?]|#N/[ADB]|#NV|#BEZUG|#GETTING_DATA|Err:\d{3}")
_UNIT = r"[A-Z]{0,3}\$|[€£¥₹₩₽₺₪฿¢%‰]|USD|EUR|BRL|GBP|CHF|JPY|MXN|ARS|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč"
_SIGN = f"[-+{MINUS_SIGNS}]"
_NUMBER = re.compile(
    rf"[{PADDING}]*+(?P<open>\()?(?P<sign>{_SIGN})?(?:(?P<before>{_UNIT})[{SPACES}]*+(?P<inner>{_SIGN}|\()?)?[{SPACES}]?"
    rf"(?P<digits>[.,]?[09](?:[09.,{STORED_POINT}]|[{GROUP_MARKS}](?=[09]))*+)(?P<exponent>[eE]{_SIGN}?[09]+)?"
    rf"(?:[{SPACES}]*(?P<after>{_UNIT}))?(?P<close>\))?[{PADDING}]*"
)
# The accounting formats of spreadsheets write zero as a dash, and save it so in CSV.
_ZERO_WITH_CURRENCY = re.compile(rf"(?:{_UNIT})[{SPACES}]*-|-[{SPACES}]*(?:{_UNIT})")
_ZERO_WITHOUT_CURRENCY = re.compile(" ?-   ")
_DIGITS = {
    point: re.compile(
        rf"[09]*(?:[{point}{STORED_POINT}]9*)?"
        rf"|9{{1,3}}(?P<mark>[{other}{GROUP_MARKS}])(?:(?:999(?P=mark))*|(?:99(?P=mark))*)[09]99(?:[{point}]9*)?"
    )
    for point, other in (".,", ",.")
}
_LEADING_ZERO = re.compile(rb"0(?<![\d.,]0)(?=\d{0,2}[.,])")
_TO_SHAPE = bytes.maketrans(b"0123456789\x01", b"99999999990")


class Kind(IntEnum):
    BLANK = 0
    MISSING = 1
    NUMBER = 2
    TEXT = 3


@dataclass(frozen=True)
class NumberForm:
    """What all numbers of one shape have in common."""

    unit: str
    decimals: frozenset[str]
    """The decimal marks with which it is a number."""
    in_doubt: bool
    """Whether its value depends on the decimal mark, as that of 1.200 does."""


def shape_of(text: str) -> str:
    """The text with each digit as 9, except the leading zero that shows 0.123 to be no thousands.

    A million cells have a handful of shapes, so each shape is examined only once.
    """
    return _LEADING_ZERO.sub(b"\x01", text.encode(errors="replace")).translate(_TO_SHAPE).decode()


@lru_cache(maxsize=4096)
def form_of(shape: str) -> NumberForm | None:
    match = _NUMBER.fullmatch(shape)
    if not match or (match["before"] and match["after"]):
        return None
    signs = [sign for sign in match.group("open", "sign", "inner") if sign]
    decimals = frozenset(point for point, pattern in _DIGITS.items() if pattern.fullmatch(match["digits"]))
    marks = set(match["digits"]) & {".", ","}
    if match["exponent"] and marks:
        decimals &= marks
    if not decimals or len(signs) > 1 or ("(" in signs) != bool(match["close"]):
        return None
    return NumberForm(
        unit=match["before"] or match["after"] or "",
        decimals=decimals,
        in_doubt=len(decimals) == 2 and bool(marks),
    )


@lru_cache(maxsize=4096)
def kind_of_shape(shape: str) -> Kind:
    bare = shape.strip(PADDING)
    if form_of(shape) or _ZERO_WITH_CURRENCY.fullmatch(bare):
        return Kind.NUMBER
    if not bare:
        return Kind.BLANK
    return Kind.MISSING if is_missing(bare) else Kind.TEXT


def kind_of(cell: str) -> Kind:
    return kind_of_shape(shape_of(cell))


def is_number(cell: str) -> bool:
    return kind_of(cell) is Kind.NUMBER


def is_missing(bare: str, usual_words: bool = True) -> bool:
    """A blank or a spreadsheet's error always is. Words such as NA are, unless the user lists others."""
    return not bare or bool(_SPREADSHEET_ERROR.fullmatch(bare) or (usual_words and _USUAL_MISSING.fullmatch(bare)))


def accounting_zeros(shapes: Collection[str]) -> set[str]:
    """Those of a column's shapes that are a dash for zero. A bare dash must be padded as those formats pad it."""
    zeros = {shape for shape in shapes if _ZERO_WITH_CURRENCY.fullmatch(shape.strip(PADDING))}
    dashes = set(filter(_ZERO_WITHOUT_CURRENCY.fullmatch, shapes))
    if dashes and all(shape.endswith(("9 ", ")")) for shape in shapes if form_of(shape)):
        return zeros | dashes
    return zeros


def shown(cell: str) -> str:
    return cell.strip(PADDING).replace(STORED_POINT, ".")


def for_float(lines: str, decimal: str, units: Iterable[str]) -> str:
    """Lines that are known to be numbers with this decimal mark, rewritten as `float` reads them."""
    dropped = [*units, "," if decimal == "." else ".", *GROUP_MARKS, *PADDING.replace("\n", ""), ")"]
    for new, olds in (("", dropped), (".", decimal + STORED_POINT), ("-", MINUS_SIGNS + "(")):
        for old in olds:
            if old in lines:
                lines = lines.replace(old, new)
    return lines


def as_cell(value: object) -> str:
    """A workbook's or a program's value as the text of a cell."""
    if isinstance(value, float):
        return float.__repr__(value).removesuffix(".0").replace(".", STORED_POINT)
    if isinstance(value, bool):
        return str(value).upper()  # as the sheet shows it, and saves it in CSV
    return "" if value is None else str(value)


def as_percentage(value: object) -> str:
    """The 0.12 that a workbook stores as the 12% that it shows, and saves in CSV."""
    return as_cell(float(Decimal(repr(value)).scaleb(2))) + "%"


def quoted(text: str) -> str:
    """A user's text for a message: short, and with no control characters for the terminal to obey."""
    text = shown(text)
    return repr(text if len(text) <= 60 else text[:59] + "…")
