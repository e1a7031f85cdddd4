"""A text file as rows of cells."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from gdviz import limits
from gdviz.data.aligned import split_aligned
from gdviz.data.bounds import LINE_BYTES, check_limit
from gdviz.data.cells import is_number, quoted
from gdviz.data.grid import Grid, gather
from gdviz.data.layout import Origin
from gdviz.errors import InputError

_SEPARATORS = {"\t": "tab", ";": "semicolon", "|": "bar", ",": "comma", " ": "space"}
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": "Windows-1252"}
_QUOTED = re.compile(r'"[^"]*"')
_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 200_000


def read_text(
    content: bytes, source: str, separator: str | None, encoding: str | None, first_row: int
) -> tuple[Grid, Origin]:
    _check_size(content, source)
    encoding = encoding or _detect_encoding(content, source)
    try:
        lines = _lines(content, encoding)
        sample = list(islice(lines, first_row - 1, first_row - 1 + _SAMPLE_LINES))
        sample = [line.rstrip("\n") for line in sample if line.strip()]
        sample = sample[: max(20, _SAMPLE_CHARACTERS // max(map(len, sample), default=1))]
        if any("\x00" in line.strip("\x00") for line in sample):
            raise UnicodeError
        separator = _named_separator(separator) if separator else _detect_separator(sample, source)
        rows: Iterable[Sequence[str]]
        if separator == " ":
            rows = split_aligned(_lines(content, encoding), sample, _data_lines(sample))
        else:
            rows = _split(_lines(content, encoding), separator, source, _usual_count(sample, separator))
        is_tab_aligned = separator == "\t" and _is_tab_aligned(sample)
        if is_tab_aligned:
            rows = ([cell for cell in row if cell.strip()] for row in rows)
        grid = gather(rows, source, first_row)
    except UnicodeError as error:
        raise InputError(f"{source} is not {encoding} text. Set `encoding` to the one it has.", "encoding") from error
    except LookupError as error:
        message = f"{quoted(encoding)} is not a text encoding. Try utf-8, cp1252, cp1250, mac-roman or shift-jis."
        raise InputError(message, key="encoding") from error
    separated_by = f"{_SEPARATORS[separator]}s" if separator in _SEPARATORS else quoted(separator)
    return grid, Origin(
        source,
        notes=(f"Read as {_ENCODINGS.get(encoding, encoding)} text, separated by {separated_by}.",),
        separator=separator,
        keeps_empty_cells=separator != " " and not is_tab_aligned,
        quotes_first_cell=all(line.startswith('"') for line in _data_lines(sample)),
    )


def _check_size(content: bytes, source: str) -> None:
    check_limit(source, max(content.count(b"\n"), content.count(b"\r")) - 1, limits.ROWS, "rows")
    for start in range(0, len(content) - LINE_BYTES, LINE_BYTES // 2):
        if all(content.find(end, start, start + LINE_BYTES + 1) < 0 for end in (b"\n", b"\r")):
            check_limit(source, LINE_BYTES + 1, LINE_BYTES, "bytes in a line")


def _detect_encoding(content: bytes, source: str) -> str:
    from charset_normalizer import from_bytes

    # A table is mostly punctuation, which the default threshold takes for a wrong decoding.
    best = from_bytes(content, cp_isolation=list(_ENCODINGS), threshold=100).best()
    if best is None:
        raise InputError(
            f"{source} is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252. If it is text, set `encoding`.",
            key="encoding",
        )
    return best.encoding


def _lines(content: bytes, encoding: str) -> Iterator[str]:
    """Decoded as they are read, with any line end as a newline."""
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig" if is_utf8 else encoding)


def _named_separator(given: str) -> str:
    by_name = {name: mark for mark, name in _SEPARATORS.items()} | {"\\t": "\t", "pipe": "|", "whitespace": " "}
    mark = by_name.get(given.lower().removesuffix("s"), given)
    if len(mark) != 1 or mark in '"\r\n':
        raise InputError(f"`separator` is one character or its name ({', '.join(_SEPARATORS.values())}).", "separator")
    return mark


def _data_lines(sample: Sequence[str]) -> list[str]:
    """The lines most likely to be data: those with digits, less the first few, which may be titles and settings."""
    lines = [line for line in sample if re.search(r"\d", line) and not line.startswith("#")] or list(sample)
    mostly_digits = [line for line in lines if 2 * sum(map(str.isalpha, line[:200])) < len(line[:200].strip())]
    lines = mostly_digits if len(mostly_digits) > 2 and 4 * len(mostly_digits) > len(lines) else lines
    return lines[len(lines) // 4 :]


def _detect_separator(sample: Sequence[str], source: str) -> str:
    """CleverCSV chooses among the marks that most rows have, other than those that are parts of numbers or words."""
    data = [_QUOTED.sub("q", line).strip(" ") for line in _data_lines(sample)[-100:]]
    marks = [mark for mark in _SEPARATORS if 2 * sum(mark in line for line in data) > len(data)]
    if "," in marks and any(_commas_are_in_numbers(data, mark) for mark in marks if mark not in ", "):
        marks.remove(",")
    if " " in marks and len(marks) > 1 and not (marks == [",", " "] and _commas_are_in_numbers(data, " ")):
        marks.remove(" ")
    if marks == [",", " "]:
        # Both 1,5 2,5 and Plot 1,25 come here. A header has commas only if they separate.
        header = next((line for line in reversed(sample[: len(sample) // 2 + 1]) if not re.search(r"\d,\d", line)), "")
        return "," if header.count(",") == _usual_count(sample, ",") else " "
    if len(marks) < 2:
        return marks[0] if marks else ","

    import clevercsv

    dialect = clevercsv.Detector().detect("\n".join(line[:2000] for line in sample[:100]), delimiters=marks)
    if dialect is None or dialect.delimiter not in marks:
        options = " or ".join(f"{_SEPARATORS[mark]}s" for mark in marks)
        raise InputError(f"The columns of {source} could be separated by {options}. Set `separator`.", "separator")
    return dialect.delimiter


def _commas_are_in_numbers(lines: Sequence[str], separator: str) -> bool:
    cells = [cell for line in lines for cell in line.split(separator)[:50] if "," in cell]
    return sum(map(is_number, cells)) > (0.8 if separator == " " else 0.3) * len(cells)


def _usual_count(sample: Sequence[str], mark: str) -> int:
    counts = Counter(_QUOTED.sub("", line).count(mark) for line in _data_lines(sample))
    return max(counts, key=counts.__getitem__, default=0)


def _is_tab_aligned(sample: Sequence[str]) -> bool:
    """Whether runs of tabs line the columns up, and so do not stand for empty cells."""
    rows = [line.split("\t") for line in sample if "\t" in line.strip()]
    filled = {sum(bool(cell.strip()) for cell in row) for row in rows}
    return (
        len(filled) == 1
        and len({line.strip().count("\t") for line in sample} - {0}) > 1
        and len({len(row) for row in rows}) > 1
    )


def _split(lines: Iterable[str], separator: str, source: str, usual_count: int) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 0
    try:
        for row in reader:
            line += 1
            if reader.line_num != line:
                if any(_holds_rows(cell, separator, usual_count) for cell in row):
                    raise csv.Error
                line = reader.line_num
            yield row
    except csv.Error as error:
        message = (
            f'{source}, line {line}: a quote (") opens a cell that runs on into the next rows. Close or remove it.'
        )
        raise InputError(message, key="data") from error


def _holds_rows(cell: str, separator: str, usual_count: int) -> bool:
    """Whether a cell of several lines is really rows, swallowed by a stray quote."""
    pieces = cell.replace("\n", separator).split(separator)
    return "\n" in cell and cell.count(separator) >= usual_count and sum(map(is_number, pieces)) >= min(2, usual_count)
