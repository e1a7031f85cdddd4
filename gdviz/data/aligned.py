"""Text whose columns are set apart by spaces, where a name may have spaces in it too."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gdviz.data.cells import Kind, is_number, kind_of

# No-break spaces do not separate: they group thousands.
_WORD = re.compile(r'"(?:[^"\\]|\\.|"")*+"(?![^ \t\n])|[^ \t\n]+')
_PHRASE = re.compile(r"[^ \t\n]+(?: [^ \t\n]+)*")
_WORD_AND_UNIT = re.compile(r"[^ \t\n]+(?: [(\[][^()\[\]]*[)\]])?")
_NAME_OR_NUMBER = re.compile(r"[^\W\d][^ \t\n]*(?: (?!NA\b|NaN\b)[^\W\d][^ \t\n]*)*|[^ \t\n]+")
Span = tuple[int, int]


def split_aligned(lines: Iterable[str], sample: Sequence[str], data: Sequence[str]) -> Iterator[list[str]]:
    """Rows of cells. A line that has the wrong number of words is split another way, if one gives the right number."""
    pattern = _pattern_for(sample, data)
    count = _usual_count(pattern, data)
    spans = _column_spans(pattern, [line for line in data if len(pattern.findall(line)) == count])
    for line in lines:
        is_plain = pattern is _WORD and line.isascii() and '"' not in line
        cells = line.split() if is_plain else [_unquoted(cell) for cell in pattern.findall(line)]
        yield cells if len(cells) == count else _refit(line, pattern, count, spans) or cells


def _usual_count(pattern: re.Pattern[str], lines: Sequence[str]) -> int:
    counts = Counter(len(pattern.findall(line)) for line in lines)
    return max(counts, key=counts.__getitem__, default=0)


def _pattern_for(sample: Sequence[str], data: Sequence[str]) -> re.Pattern[str]:
    """Single spaces separate, unless wider gaps, or the change from words to numbers, give more even rows."""

    def evenness(pattern: re.Pattern[str]) -> int:
        count = _usual_count(pattern, data)
        return sum(len(pattern.findall(line)) == count for line in sample) if count > 1 else 0

    if any('"' in line for line in data):
        return _WORD
    phrases = [phrase for line in data for phrase in _PHRASE.findall(line) if " " in phrase]
    joins_numbers = any(sum(map(is_number, phrase.split(" "))) > 1 and not is_number(phrase) for phrase in phrases)
    return max([_WORD, _NAME_OR_NUMBER] if joins_numbers else [_WORD, _PHRASE, _NAME_OR_NUMBER], key=evenness)


def _column_spans(pattern: re.Pattern[str], lines: Sequence[str]) -> list[Span]:
    """The characters that each column occupies, if the columns really are lined up."""
    columns = zip(*([match.span() for match in pattern.finditer(line)] for line in lines), strict=True)
    spans = [(min(start for start, _ in column), max(stop for _, stop in column)) for column in columns]
    is_lined_up = all(spans[at][1] < spans[at + 1][0] for at in range(len(spans) - 1))
    return spans if is_lined_up and any("  " in line for line in lines) else []


def _refit(line: str, pattern: re.Pattern[str], count: int, spans: Sequence[Span]) -> list[str] | None:
    if line.startswith(("#", "%")):  # numpy writes its header as a comment
        line = " " + line[1:]
    for other in (_WORD, _PHRASE, _WORD_AND_UNIT, _NAME_OR_NUMBER):
        cells = [_unquoted(cell) for cell in other.findall(line)]
        if len(cells) == count and (other is _WORD or not any(map(_joins_numbers, cells))):
            return cells if other is _WORD or "  " in line or not _is_sentence(cells) else None
    return _by_position(line, pattern, spans)


def _joins_numbers(cell: str) -> bool:
    return sum(map(is_number, cell.split(" "))) > 1


def _is_sentence(cells: Sequence[str]) -> bool:
    return any(cell.count(" ") > 3 or ":" in cell for cell in cells)


def _by_position(line: str, pattern: re.Pattern[str], spans: Sequence[Span]) -> list[str] | None:
    """A row with blank cells: each of the others goes to the one column that it stands in."""
    cells = [""] * len(spans)
    for match in pattern.finditer(line):
        under = [at for at, (start, stop) in enumerate(spans) if match.start() < stop and start < match.end()]
        if len(under) != 1 or cells[under[0]]:
            return None
        cells[under[0]] = _unquoted(match[0])
    return cells if any(kind_of(cell) is Kind.NUMBER for cell in cells) else None


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"').replace('\\"', '"') if is_quoted else cell
