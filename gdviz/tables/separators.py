"""What separates the cells of a text file, judged from a sample of its lines."""

import re
from collections.abc import Sequence
from statistics import mode

from gdviz.core.decoding import SEPARATORS
from gdviz.tables.cells import is_number

_QUOTED = re.compile(r'"[^"]*"')
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_FIRST_CHARACTERS = 2000  # of a line
_JUDGED_LINES = 100


def data_lines(sample: Sequence[str]) -> list[str]:
    """The lines most likely to be data, and not titles, settings or notes. Best are those with no words."""
    with_digits = [line for line in sample if re.search(r"\d", line) and not line.startswith("#")]
    wordless = [line for line in with_digits if not _TWO_LETTERS.search(line)]
    is_enough = len(wordless) > 2 and wordless[-1] in with_digits[len(with_digits) // 3 :]
    lines = wordless if is_enough else with_digits or list(sample)
    return lines[len(lines) // 4 :]


def header_line(sample: Sequence[str]) -> str:
    """The last line of words above the numbers, if there is one and it is no setting."""
    top = sample[: len(sample) // 2 + 1]
    pieces = {line: re.split(r"[\s,]", _unquoted(line[:_FIRST_CHARACTERS])) for line in top}
    wordy = [line for line in top if not any(map(is_number, pieces[line]))]
    return wordy[-1] if wordy and ": " not in wordy[-1] else ""


def detect_separator(sample: Sequence[str]) -> str:
    """Of the marks that most rows have, the one that leaves the most digits in cells that are numbers."""
    header = _unquoted(header_line(sample))
    rows = [_unquoted(line) for line in data_lines(sample)[-_JUDGED_LINES:]]
    lines = [header, *rows] if header else rows
    # Tabs that were typed by hand line the columns up, as spaces do, and so do not stand for empty cells.
    if len({line.count("\t") for line in lines}) > 1 and any(_are_even(lines, cell) for cell in (r"\S+", r"[^\t]+")):
        return " "
    marks = [mark for mark in SEPARATORS if 2 * sum(mark in row.strip(" ") for row in rows) > len(rows)]
    if any(mark != " " and header.count(mark) == usual_count(sample, mark) for mark in marks):
        marks = [mark for mark in marks if mark != " "]  # spaces are found inside cells too

    def digits_set_apart(mark: str) -> int:
        cells = (cell.strip() for row in rows for cell in row[:_FIRST_CHARACTERS].split(mark))
        return sum(sum(map(str.isdigit, cell)) for cell in cells if is_number(cell) and not cell.endswith(","))

    return max(marks, key=digits_set_apart, default=",")


def _are_even(lines: Sequence[str], cell: str) -> bool:
    return len({len(re.findall(cell, line.strip())) for line in lines}) == 1


def _unquoted(line: str) -> str:
    """With a stand-in for each quoted cell, so that the marks inside do not count."""
    return _QUOTED.sub(lambda cell: "(0)" if is_number(cell[0][1:-1]) else "q", line)


def usual_count(sample: Sequence[str], mark: str) -> int:
    return mode([_QUOTED.sub("", line).count(mark) for line in data_lines(sample)] or [0])
