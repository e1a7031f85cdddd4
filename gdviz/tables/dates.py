"""Cells that are dates, in the ways that spreadsheets and people write them."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import pairwise, takewhile

_MONTH_NAMES = (  # in English, Portuguese and Spanish
    "january janeiro enero, february fevereiro febrero, march março marzo, april abril, may maio mayo, "
    "june junho junio, july julho julio, august agosto, september setembro septiembre, october outubro octubre, "
    "november novembro noviembre, december dezembro diciembre"
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES.split(","), 1)
    for name in names.split()
    for length in (3, 4, len(name))
}
# A layout below is spelled with these letters: day, month, its name, a long year, any year, and the marks between.
_PARTS = {
    "D": r"(?P<day>\d\d?)(?:st|nd|rd|th|º)?",
    "M": r"(?P<month>\d\d?)",
    "N": rf"(?P<month>{'|'.join(_MONTHS)})\.?",
    "Y": r"(?P<year>\d{4})",
    "y": r"(?P<year>\d{4}|\d\d)",
    "/": "[-/.]",
    "-": "[-/]",
    ",": ", ",
    "_": r"(?:[-/.,]? ?| de )",
}
_WEEKDAY = (
    r"(?:(?:[a-z]+day|\S+-feira|s.bado|domingo|lunes|martes|mi.rcoles|jueves|viernes"
    r"|mon|tue|wed|thu|fri|sat|sun|seg|ter|qua|qui|sex|s.b|dom|lun|mar|mi.|jue|vie)\.?,? )??"
)
_TIME = r"(?:,? (?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))? ?(?P<half>[ap]m)?)?"
_CLEAR_LAYOUTS = ("Y/M/D", "Y/M", "M/Y", "D_N_y", "N_y", "N_D_Y", "N_D,y", "Y_N")
_LAYOUT_OF_ORDER = {"dmy": "D/M/y", "mdy": "M-D-y", "ymd": "y/M/D"}  # with points, the month never comes first
_LIKE_A_NUMBER = re.compile(r"(?:0?[1-9]|1[0-2])\.(?:19|20)\d\d|(?:19|20)\d\d(?:\.(?:0[1-9]|1[0-2])|[01]\d[0-3]\d)")
_WITHOUT_YEAR = ("D_N", "N_D")
_TWO_NUMBERS = re.compile(r"-?(?:\d+ +)?\d+ */ *\d+|(?:0\d|1[0-2])-[0-3]\d|[0-3]\d-(?:0\d|1[0-2])|\d\d?\.\d\d?\.")


@cache
def _pattern(layout: str) -> re.Pattern[str]:
    return re.compile(_WEEKDAY + "".join(map(_PARTS.__getitem__, layout)) + _TIME, re.ASCII)


def _match(text: str, layouts: Sequence[str]) -> re.Match[str] | None:
    return next(filter(None, (_pattern(layout).fullmatch(text.lower()) for layout in layouts)), None)


def date_of(text: str, order: str) -> datetime | None:
    """`order` is that of day, month and year, where the text leaves it open. A month alone is its first day."""
    try:
        date = datetime.fromisoformat(text)
        return date.astimezone(UTC).replace(tzinfo=None) if date.tzinfo else date
    except (ValueError, OverflowError):
        pass
    if not (match := _match(text, (*_CLEAR_LAYOUTS, _LAYOUT_OF_ORDER[order]))):
        return None
    part = match.groupdict("0")
    year, hour = int(part["year"]), int(part["hour"])
    if len(part["year"]) == 2:
        year += 1900 if year >= 50 else 2000
    if match["half"]:
        hour = hour % 12 + (12 if match["half"] == "pm" else 0)
    try:
        month = _MONTHS.get(part["month"]) or int(part["month"])
        date = datetime(year, month, int(part.get("day", 1)), hour, int(part["minute"]))
        return date + timedelta(seconds=float(part["second"]))
    except (ValueError, OverflowError):
        return None


def is_date(text: str) -> bool:
    return any(map(str.isdigit, text)) and any(date_of(text, order) for order in ("dmy", "mdy"))


def is_cut_short(text: str) -> bool:
    """Whether it is part of a date, as 3-Jan and 12-28 are, or a fraction. Jan-21 is taken for a month and a year."""
    return bool(_match(text, _WITHOUT_YEAR) or _TWO_NUMBERS.fullmatch(text)) and not is_date(text)


def years_may_be_days(texts: Sequence[str]) -> bool:
    """Whether all are like Jan-21, and the number changes more often than the month does, as a day would."""
    days = list(takewhile(bool, (_match(text, ["N_D"]) for text in texts)))
    parts = [day.group("month", "day") for day in days if day and 1 <= int(day["day"]) <= 31]
    new_months = sum(before[0] != after[0] for before, after in pairwise(parts))
    new_numbers = sum(before[1] != after[1] for before, after in pairwise(parts))
    return len(parts) == len(texts) and new_numbers > new_months


def days_may_be_years(dates: Mapping[str, datetime | None]) -> bool:
    """Whether all the texts are like 24-03-15, and lie closer together than these dates if the year comes first."""
    if not all(re.match(r"\d\d-\d\d-\d\d\b", text) for text in dates):
        return False
    usual, other = list(filter(None, dates.values())), list(filter(None, (date_of(text, "ymd") for text in dates)))
    return len(other) == len(usual) and max(other) - min(other) < max(usual) - min(usual)


def are_numbers_like_dates(texts: Sequence[str], least: int) -> bool:
    """Whether all are like 11.2020, 2020.11 or 20201130, and fall on at `least` so many days of the year."""
    if not all(map(_LIKE_A_NUMBER.fullmatch, texts)):
        return False
    dates = [date for text in texts if (date := date_of(text, "dmy"))]
    return len(dates) == len(texts) and len({(date.month, date.day) for date in dates}) >= least
