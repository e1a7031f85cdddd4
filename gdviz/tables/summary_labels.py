"""The words that label a total, a mean or the like, and the rows that have them."""

import re
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike

from gdviz.core.arrays import Floats
from gdviz.tables.arithmetic import Statistic, sum_or_mean
from gdviz.tables.column import WrittenColumn

_SUM = (
    r"(?:sub[- ]?)?tota(?:l|ls|le|les|is|ux|al)|(?:ins)?gesamt\w*|sums?|s[ou]ma|somat[oó]rio|s[ou]mme|(?<= )result"
    r"|points possible"  # the first row of a gradebook
)
_MEAN = r"means?|averages?|avg|m[eé]dias?|promedio|moyenne|mittelwert|durchschnitt|x̄|ȳ"
_SPREAD = r"sd|dp|σ|sem?|var|vari[aâ]n[cz]\w+|st(?:an)?d(?:ard)?\W*(?:dev|err)?\w*|desvi\w+\W\w+|erro\Wpadr[aã]o"
_STATISTICS: dict[str, Statistic] = {
    rf"{_SUM}|all(?: \w+s)?|overall|geral|σ|∑": sum_or_mean,
    _MEAN: np.mean,
    r"median[ae]?|q[13]": lambda v: np.percentile(v, [25, 50, 75]),
    r"m[aá]x(?:imum|im[oa])?|highest|maior": np.max,
    r"m[ií]n(?:imum|im[oa])?|lowest|menor": np.min,
    r"range|amplitude|iqr": lambda v: [np.ptp(v), np.ptp(np.percentile(v, [25, 75]))],
    r"count|contagem|cuenta|n": len,
    _SPREAD: lambda v: [v.std(), v.std(ddof=1), v.var(), v.var(ddof=1), v.std(ddof=1) / len(v) ** 0.5],
}
_UNCHECKED = "mod[ae]|cv|slope|intercept|correlation|r²"
_ANY = "|".join([*_STATISTICS, _UNCHECKED])
_BARE = re.compile(rf"\W*(?:grand |overall )?(?:{_ANY})(?: ge(?:ne)?ral|\.[ps])?\W*(?:\(.*\)\W*)?")
_SUM_OR_MEAN = re.compile(rf"\b(?:{_SUM}|{_MEAN})(?!\w)")
_OVERALL = re.compile(rf"grand (?:{_ANY})|(?:{_ANY})\.? ge(?:ne)?ral")
_NO_NAMES = ("mean", "x̄", "ȳ", "points possible")
_LONGEST_LABEL = 60
_LAST_ROWS = 20


class Label:
    def __init__(self, text: str, is_subtotal: bool = False) -> None:
        self.text, self.is_subtotal = text, is_subtotal
        self.named = [words for words in _STATISTICS if re.search(rf"(?<!\w)(?:{words})(?!\w)", text)]
        self.is_bare = bool(_BARE.fullmatch(text))
        """Whether it is a statistic and nothing else: "SD (n-1)" is, and "North total" is not."""
        self.is_sum, self.is_mean = (bool(re.search(rf"\b(?:{words})(?!\w)", text)) for words in (_SUM, _MEAN))
        self.is_no_name = is_subtotal or text in _NO_NAMES or (self.is_sum and text.startswith(("sub", "grand")))
        """Whether nobody and nothing is called that."""

    def statistic(self, column: Floats) -> ArrayLike:
        """The values that a row with this label could hold for the column."""
        return np.hstack([[], *(_STATISTICS[words](column) for words in self.named)])


def is_summary_label(text: str) -> bool:
    return len(text) < _LONGEST_LABEL and bool(_SUM_OR_MEAN.search(text.lower()) or _BARE.fullmatch(text.lower()))


def find_labels(columns: Sequence[WrittenColumn], count: int) -> dict[int, Label]:
    """By row. A sum or a mean may stand anywhere. Max or SD counts only beside a mean, or at the table's end."""
    found: dict[int, Label] = {}
    for before, column in enumerate(columns):
        if column.is_empty and any(other.is_numeric for other in columns[:before]):
            break  # what follows is in the margin
        for place, block in column.located():
            lowered = block.lower()
            if lowered.islower() and (place.stop > count - _LAST_ROWS or _SUM_OR_MEAN.search(lowered)):
                cells = [cell.strip() for cell in lowered.split("\n")]
                known = {cell: Label(cell) for cell in set(cells) if is_summary_label(cell)}
                for at, label in enumerate(map(known.get, cells), place.start):
                    if label and (at not in found or label.is_sum or label.is_mean):
                        found[at] = label
    ordinary = set()  # such as the "n" of a column of y and n
    for _, run in groupby(range(count if found else 0), key=found.__contains__):
        rows = [at for at in run if at in found]
        if count - 1 not in rows and not any(found[at].is_mean for at in rows):
            ordinary |= {found[at].text for at in rows if not found[at].is_sum}
    found = {at: label for at, label in found.items() if label.text not in ordinary}
    # Excel's Subtotal ends a table with "Grand Max" or the like. Only then is "North Max" more than a name.
    if (last := found.get(count - 1)) and not last.is_sum and _OVERALL.fullmatch(last.text):
        names = next(column for column in columns if column.cell(count - 1).strip().lower() == last.text)
        subtotal = re.compile(rf"\b(?:{'|'.join(last.named)})\b", re.IGNORECASE)
        found |= {at: Label(cell.lower(), True) for at, cell in enumerate(names.cells()) if subtotal.search(cell)}
    return dict(sorted(found.items()))
