"""A text file as rows of cells."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import mode

from gdviz.core import limits
from gdviz.core.decoding import ENCODINGS, SEPARATORS
from gdviz.core.errors import InputError
from gdviz.tables.aligned import split_aligned
from gdviz.tables.bounds import check_extent, check_limit
from gdviz.tables.cells import is_number, quoted
from gdviz.tables.grid import Grid, Origin, gather
from gdviz.tables.separators import data_lines, detect_separator, header_line, usual_count

NO_TABLE = "is not a text table or a workbook. Save its table as CSV or xlsx."
_HAS_CONTENT = re.compile(r"[^\s|:+=_─-╿-]").search  # and so is no blank or ruled line
_FRAME = re.compile(r"[─-╿]|(?<!\S)\|(?!\S)")  # what Stata, DuckDB and others draw around a printed table
_SCALE_FACTOR = re.compile(r"\s*1\.0e[+-]\d+ \*\s*")  # MATLAB prints it above numbers that it has divided by it
_BATCH_ROWS = 256
_SAMPLE_LINES = 1000
_SAMPLE_CHARACTERS = 200_000


def read_text(content: bytes, source: str, separator: str | None, encoding: str, first_row: int) -> tuple[Grid, Origin]:
    line_count = max(content.count(b"\n"), content.count(b"\r"))
    check_extent(source, line_count, 1)
    _check_line_lengths(content, source)
    encoding_name = ENCODINGS.get(encoding, encoding)
    try:
        sample = _sample(islice(_lines(content, encoding), first_row - 1, None))
        if 2 * sum("\x00" in line for line in sample) > len(sample):
            raise UnicodeError
        if factor := next(filter(_SCALE_FACTOR.fullmatch, sample), None):
            message = f"{source} has numbers that were divided by {quoted(factor)} and rounded to be shown."
            raise InputError(f"{message} Save them in full, with MATLAB's `writematrix`.", key="data")
        separator = separator or detect_separator(sample)
        width = len(sample[-1].split()) if sample and separator == " " else usual_count(sample, separator) + 1
        check_extent(source, line_count, width)
        rows: Iterable[Sequence[str]]
        if separator == " ":
            lines = _lines(content, encoding)
            if any(map(_FRAME.search, sample)):
                lines, sample = map(_unframed, lines), list(map(_unframed, sample))
            rows = split_aligned(lines, sample)
        else:
            rows = chain.from_iterable(_split(lambda: _lines(content, encoding), separator, source, width - 1))
        grid = gather(rows, source, first_row)
    except UnicodeError as error:
        if 0 in content and content[2:10].count(0) != 4:  # in UTF-16, every other byte is zero
            raise InputError(f"{source} {NO_TABLE}", key="data") from error
        message = (
            f"{source} is not {encoding_name} text. Set `encoding` to the one it has, such as cp1250 or utf-16-le."
        )
        raise InputError(message, key="encoding") from error
    except LookupError as error:
        message = f"{quoted(encoding)} is not a text encoding. Try utf-8, cp1252, cp1250, mac-roman or shift-jis."
        raise InputError(message, key="encoding") from error
    separated_by = f"{SEPARATORS[separator]}s" if separator in SEPARATORS else quoted(separator)
    return grid, Origin(
        source,
        notes=(f"Read as {encoding_name} text, separated by {separated_by}.",),
        separator=separator,
        quotes_first_cell=all(line.startswith('"') for line in (header_line(sample) or '"', *data_lines(sample))),
    )


def _check_line_lengths(content: bytes, source: str) -> None:
    start = 0
    while (stop := start + limits.LINE_BYTES + 1) <= len(content):
        last_break = max(content.rfind(b"\n", start, stop), content.rfind(b"\r", start, stop))
        if last_break < 0:
            check_limit(source, stop - start, limits.LINE_BYTES, "bytes in a line")
        start = last_break + 1


def _lines(content: bytes, encoding: str) -> Iterator[str]:
    """Decoded as they are read, with any line end as a newline."""
    is_utf8 = codecs.lookup(encoding).name == "utf-8"
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig" if is_utf8 else encoding)


def _unframed(line: str) -> str:
    return _FRAME.sub(" ", line)


def _sample(lines: Iterable[str]) -> list[str]:
    sample, size = [], 0
    for line in islice(filter(_HAS_CONTENT, lines), _SAMPLE_LINES):
        sample.append(line.rstrip("\n"))
        size += len(line)
        if size > _SAMPLE_CHARACTERS:
            break
    return sample


def _split(lines: Callable[[], Iterator[str]], separator: str, source: str, per_row: int) -> Iterator[list[list[str]]]:
    """Rows, in batches."""
    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    runs_on = 'a quote (") opens a cell that runs on into the next rows. Close or remove it.'
    rows = lines_read = 0
    try:
        while batch := list(islice(reader, _BATCH_ROWS)):
            if reader.line_num - lines_read != len(batch):
                # The lines of long cells may outnumber the rows, and then the sample made the rows seem narrower.
                per_row = max(per_row, mode(map(len, batch)) - 1)
                for number, row in enumerate(batch, rows + 1):
                    if any("\n" in cell and _holds_rows(cell, separator, per_row) for cell in row):
                        raise InputError(f"{source}, row {number}: {runs_on}", key="data")
            rows, lines_read = rows + len(batch), reader.line_num
            yield batch
    except csv.Error as error:  # a cell is past csv's limit, either by itself or because a quote never closes
        line = next(islice(lines(), reader.line_num - 1, None))
        check_limit(f"{source}, line {reader.line_num},", len(line), csv.field_size_limit(), "characters in a cell")
        raise InputError(f"{source}, above line {reader.line_num + 1}: {runs_on}", key="data") from error


def _holds_rows(cell: str, separator: str, per_row: int) -> bool:
    """Whether a cell of several lines is really rows, swallowed by a stray quote."""
    pieces = cell.replace("\n", separator).split(separator)
    lines = sum(1 for line in cell.split("\n") if line)
    is_dense = cell.count(separator) >= per_row * max(1, (lines - 1) / 2)  # prose has far fewer separators in a line
    return is_dense and sum(map(is_number, pieces)) >= min(2, per_row)
