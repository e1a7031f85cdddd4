"""The names of columns: making them unique, listing them and matching them."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from gdviz.core.caseless import caseless
from gdviz.tables.cells import shown


def tidy(header: str) -> str:
    return " ".join(shown(header).split())


def unique_names(headers: Sequence[str]) -> list[str]:
    """A column with no header is named by its position, and so are those that share one."""
    names = [header or f"column {position}" for position, header in enumerate(headers, 1)]
    while max((counts := Counter(names)).values(), default=1) > 1:
        names = [name if counts[name] == 1 else f"{name} (column {at})" for at, name in enumerate(names, 1)]
    return names


def listed(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def unaccented(text: str) -> str:
    """In plain letters and digits: "Área m²" is "area m2"."""
    return "".join(c for c in unicodedata.normalize("NFKD", caseless(text)) if not unicodedata.combining(c))
