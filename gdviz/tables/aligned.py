"""Text whose columns are set apart by spaces, where a name may have spaces in it too."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, zip_longest
from statistics import mode

from gdviz.tables.cells import is_number
from gdviz.tables.separators import data_lines, header_line

# The ways to cut a line into cells. No-break spaces never separate: they group thousands.
_QUOTED = r'"(?:[^"\\]|\\.|"")*+"(?![^ \t\n])'
_WORD = re.compile(rf"{_QUOTED}|(?:-?(?:[A-Z]{{0,2}}\$|£) +(?=-?\d))?[^ \t\n]+(?:(?<=\d) [%€](?!\S))?")
"""Any space separates, but for those in quotes, "R$ 5" and "5 %"."""
_PHRASE = re.compile(r"[^ \t\n]+(?: [^ \t\n]+)*")
"""Only two spaces or more separate."""
_WORD_AND_UNIT = re.compile(r"[^ \t\n]+(?: [(\[][^()\[\]]*[)\]])?")
_NAME_OR_NUMBER = re.compile(r"[^\W\d][^ \t\n]*(?: (?!NA\b|NaN\b)[^\W\d][^ \t\n]*)*|[^ \t\n]+")
"""Words that follow each other are one name."""
Cut = Callable[[str], list[str]]


def split_aligned(lines: Iterable[str], sample: Sequence[str]) -> Iterator[list[str]]:
    """Rows of cells. A line that has the wrong number of cells is cut another way, if one gives the right number."""
    data, header = data_lines(sample) or [""], header_line(sample)
    by_position = partial(_by_position, _margins(sample, header))
    phrases, with_units, names = (partial(_cells, each) for each in (_PHRASE, _WORD_AND_UNIT, _NAME_OR_NUMBER))
    cuts: list[Cut] = [_words, by_position, phrases, names]
    header_lengths = {len(cut(header)) for cut in cuts[:3]}
    # Over row names the header has a gap, which a name of two words would hide.
    if by_position(header or "".join(sample[:1]))[:1] == [""]:
        cuts.insert(0, by_position)
    best = max(cuts, key=lambda cut: _merit(cut, data, header_lengths))
    count = mode(len(best(line)) for line in data)
    for line in lines:
        if len(cells := best(line)) != count:
            if line.startswith(("# ", "% ")) and not any(map(is_number, cells)):
                line = " " + line[1:]  # numpy writes its header as a comment
            ways = (cut(line) for cut in (_words, phrases, with_units, names, by_position))
            cells = next((way for way in ways if len(way) == count and not _joins_cells(way)), cells)
        yield cells


def _merit(cut: Cut, data: Sequence[str], header_lengths: Container[int]) -> tuple[int, bool]:
    """How many rows it makes even. In a tie, whether the header can be cut into as many cells."""
    rows = [cut(line) for line in data]
    count = mode(map(len, rows))
    if cut is not _words and (count < 2 or any(map(_joins_cells, rows))):
        return 0, False
    return sum(len(row) == count for row in rows), count in header_lengths


def _margins(sample: Sequence[str], header: str) -> list[int]:
    """Where the columns end, if the lines are padded to line them up: at the places that are blank in every line."""
    lengths = {len(line) for line in sample if "  " in line and any(map(is_number, line.split()))}
    table = [line for line in sample if lengths and (len(line) in lengths or line == header)]
    ink = "".join("x" if "".join(letters).strip() else " " for letters in zip_longest(*table, fillvalue=" "))
    margins = []
    for left, right in pairwise(slice(*run.span()) for run in re.finditer("x+", ink)):
        # One space may lie inside a cell: "floor area" sticks out over its numbers, and "Plot 1" from under its name.
        names, values = ([line[left].strip(), line[right].strip()] for line in (table[0], table[-1]))
        is_one_name = all(names) and not all(values)
        is_one_value = not is_number(values[0]) and not (names[1] and all(values))
        if right.start - left.stop > 1 or not (is_one_name or is_one_value):
            margins.append((left.stop + right.start) // 2)
    return margins


def _by_position(margins: Sequence[int], line: str) -> list[str]:
    """A line that runs over a margin, such as a title, is cut into words."""
    if not margins or any(line[at : at + 1].strip() for at in margins):
        return _words(line)
    return [line[start:stop].strip() for start, stop in pairwise([0, *margins, len(line)])]


def _words(line: str) -> list[str]:
    return line.split() if line.isascii() and not ('"' in line or "$" in line or "%" in line) else _cells(_WORD, line)


def _cells(pattern: re.Pattern[str], line: str) -> list[str]:
    return [_unquoted(cell) for cell in (_WORD if '"' in line else pattern).findall(line)]


def _joins_cells(cells: Sequence[str]) -> bool:
    """Whether a cell has two numbers in it, or a wide gap."""
    texts = (cell for cell in cells if " " in cell and not is_number(cell))
    return any("  " in text or sum(map(is_number, text.split())) > 1 for text in texts)


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"').replace('\\"', '"') if is_quoted else cell
