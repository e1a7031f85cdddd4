"""What separates the cells of a text file, judged from a sample of its lines."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from gdviz.data.cells import is_number
from gdviz.errors import InputError

SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
_QUOTED = re.compile(r'"[^"]*"')
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_TWO_NUMBERS = re.compile(r"\d[^\d.][^\d]*+\d")


def named_separator(given: str) -> str:
    by_name = {name: mark for mark, name in SEPARATORS.items()} | {"\\t": "\t", "pipe": "|", "whitespace": " "}
    mark = by_name.get(given.lower().removesuffix("s"), given)
    if len(mark) != 1 or mark in '"\r\n':
        raise InputError(f"`separator` is one character or its name ({', '.join(SEPARATORS.values())}).", "separator")
    return mark


def data_lines(sample: Sequence[str]) -> list[str]:
    """The lines most likely to be data, and not titles, settings or notes."""
    with_digits = [line for line in sample if re.search(r"\d", line) and not line.startswith("#")]
    wordless = [line for line in with_digits if not _TWO_LETTERS.search(line)]
    if len(wordless) > 2 and wordless[-1] in with_digits[len(with_digits) // 3 :]:
        lines = wordless
    else:
        lines = [line for line in with_digits if _TWO_NUMBERS.search(line)]
        lines = lines if len(lines) > 2 else with_digits or list(sample)
    return lines[len(lines) // 4 :]


def detect_separator(sample: Sequence[str], source: str) -> str:
    """CleverCSV chooses among the marks that most rows have, other than those that are parts of numbers or words."""
    data = [
        _QUOTED.sub(lambda cell: "(0)" if is_number(cell[0][1:-1]) else "q", line).strip(" ")
        for line in data_lines(sample)[-100:]
    ]
    marks = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in data) > len(data)]
    marks = [mark for mark in marks if _sets_numbers_apart(data, mark)] or marks
    if "," in marks and any(_commas_are_in_numbers(data, mark) for mark in marks if mark not in ", "):
        marks.remove(",")
    if " " in marks and len(marks) > 1 and not (marks == [",", " "] and _commas_are_in_numbers(data, " ")):
        marks.remove(" ")
    if marks == [",", " "]:
        return _comma_or_space(sample, data, source)
    if len(marks) < 2:
        return marks[0] if marks else ","

    import clevercsv

    text = "\n".join(line[:2000] for line in sample[:100]).replace("\x00", "")
    dialect = clevercsv.Detector().detect(text, delimiters=marks)
    if dialect is None or dialect.delimiter not in marks:
        raise _in_doubt(marks, source)
    return dialect.delimiter


def _comma_or_space(sample: Sequence[str], data: Sequence[str], source: str) -> str:
    """For rows such as `1,5 2,5` and `Plot 1,25`. A header has as many commas as they do only if commas separate."""
    above = [_QUOTED.sub("q", line) for line in sample[: len(sample) // 2 + 1] if not re.search(r"\d,\d", line)]
    if not above or above[-1].count(",") != usual_count(sample, ","):
        return " "
    if len(above[-1].split()) == len(data[len(data) // 2].split()):
        raise _in_doubt(", ", source)
    return ","


def _in_doubt(marks: Iterable[str], source: str) -> InputError:
    options = " or ".join(SEPARATORS[mark] for mark in marks)
    return InputError(
        f"It is unclear what separates the columns of {source}. Set `separator` to {options}.", "separator"
    )


def _sets_numbers_apart(lines: Sequence[str], separator: str) -> bool:
    return 2 * sum(any(map(is_number, line.split(separator, 200))) for line in lines) > len(lines)


def _commas_are_in_numbers(lines: Sequence[str], separator: str) -> bool:
    cells = [cell for line in lines for cell in line.split(separator)[:50] if "," in cell]
    return sum(map(is_number, cells)) > (0.8 if separator == " " else 0.3) * len(cells)


def usual_count(sample: Sequence[str], mark: str) -> int:
    counts = Counter(_QUOTED.sub("", line).count(mark) for line in data_lines(sample))
    return max(counts, key=counts.__getitem__, default=0)


def has_runs_of_tabs(sample: Sequence[str]) -> bool:
    """Whether runs of tabs line the columns up, and so do not stand for empty cells."""
    rows = [line.split("\t") for line in sample if "\t" in line.strip()]
    filled = {sum(bool(cell.strip()) for cell in row) for row in rows}
    inner_tabs = {line.strip().count("\t") for line in sample} - {0}
    return len(filled) == 1 and len(inner_tabs) > 1 and len(set(map(len, rows))) > 1
