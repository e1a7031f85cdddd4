"""What people type that YAML reads as something else, and what to tell them."""

import re

from ruamel.yaml.error import MarkedYAMLError, YAMLError

from gdviz.config.cues import Cue
from gdviz.config.keys import TOP_ONLY, is_text, keys_called

USE_A_POINT = "Write decimals with a point (0.03), not a decimal comma."
SINGLE_QUOTES = "Use single quotes ('...') or none."
NEEDS_A_DASH = "Each item of a list starts with a dash."

_OPENS_A_LIST = re.compile(r"[ -]*(clips|runs|script): *(#|$)")
_BLANK = re.compile(r" *(#|$)")
_ODD_SPACE = "\u00a0\u2007\u202f"
_INDENT = re.compile(rf"^[ \t{_ODD_SPACE}]+", re.MULTILINE)
_GAP = re.compile(rf"(?<=[:,\-])[ \t{_ODD_SPACE}]+|(?<![ \t{_ODD_SPACE}])[ \t{_ODD_SPACE}]+(?=#|$)", re.MULTILINE)
_NEW_LINE_TEX = re.compile(r"\\n(u|abla|e|eq|eg|ot|otin|i|leq|geq|mid|earrow|warrow)")
_TO_SPACES = str.maketrans(_ODD_SPACE, " " * len(_ODD_SPACE))


def plain_spaces(text: str) -> str:
    """Text pasted from a page or a slide has no-break spaces and tabs where YAML needs spaces."""
    text = re.sub(r"\r\n?", "\n", text)
    text = _GAP.sub(lambda gap: " " * len(gap[0]), text)
    return _INDENT.sub(lambda indent: indent[0].translate(_TO_SPACES), text)


def lost_backslash(typed: str, key: str) -> str | None:
    r"""In double quotes, \theta is a tab and \nu a new line. A \n outside mathematics is meant."""
    if key.casefold() == "separator":
        return None
    for escape in re.finditer(r"\\(.)[A-Za-z]*", typed):
        in_maths = _NEW_LINE_TEX.fullmatch(escape[0]) and typed.count("$", 0, escape.start()) % 2
        if escape[1] in "0abtvfreNLP_" or in_maths:
            return f"in double quotes, the backslash of {escape[0]} makes a control character. {SINGLE_QUOTES}"
    return None


def split_numbers(typed: str, key: str) -> str | None:
    """`[0,03, 0,01]` is four numbers to YAML. `[0,0]` and `[1,2,3]` are meant as they stand."""
    pairs = re.findall(r"(?<![\w.])(\d+),(\d+)(?![\d.])", typed)
    if not pairs:
        return None
    declared = keys_called(key)
    if declared and not any(each.kind.allows("number") for each in declared):
        return None
    leading_zero = any(len(after) > 1 and after.startswith("0") for _, after in pairs)
    if any(each.is_swept for each in declared) or leading_zero or re.search(r",\s|;", typed):
        before, after = pairs[0]
        return (
            f"{before},{after} reads as two numbers. Write {before}.{after} with a point, not a decimal comma, "
            "and put a space after each comma of a list."
        )
    return None


def cut_short(key: str, value: str | None, rest: str) -> str | None:
    """A # after a space starts a comment, which swallows a colour or the end of `Lecture #3`."""
    if value is None and (color := re.match(r" *: +(#(?:[0-9a-fA-F]{3}){1,2})\b", rest)):
        return f"without quotes, {color[1]} is a comment. Write '{color[1]}' in quotes."
    if (tail := re.match(r"(?: *:)? +(#\d\S*)", rest)) and is_text(key):
        return f"without quotes, {tail[1]} starts a comment. Put the whole text in quotes, or a space after the #."
    return None


def syntax_faults(error: YAMLError, text: str) -> list[tuple[int, str]]:
    """The likely cause of a parser's error, as lines (from 0) and messages."""
    lines = text.split("\n")
    if not isinstance(error, MarkedYAMLError):
        line = text.count("\n", 0, getattr(error, "position", 0))
        return [(line, "This line holds a control character. Save the config as plain text.")]
    problem, context = str(error.problem), str(error.context)
    marks = [min(mark.line, len(lines) - 1) for mark in (error.problem_mark, error.context_mark) if mark]
    if re.match(r" *\t", lines[marks[0]]):
        tabbed = [number for number, line in enumerate(lines) if re.match(r" *\t", line)]
        return [(number, "This line is indented with a tab. Use spaces.") for number in tabbed]
    if "escape" in problem:
        return [(marks[0], f"In double quotes, a backslash starts an escape. {SINGLE_QUOTES}")]
    # The parser notices an open quote or bracket, or a missing colon, only on a later line.
    late = any(word in context for word in ("quoted scalar", "flow", "simple key"))
    above = [number for number in range(marks[0]) if not _BLANK.match(lines[number])]
    suspects = [marks[-1]] if late else [marks[0], *above[-1:]]
    for number in suspects:
        if fix := mistyped_key(lines[number]):
            return [(number, fix)]
        for pattern, fix in _LINE_FIXES:
            if re.search(pattern, lines[number][:300]):
                return [(number, fix)]
    if not late and (dashless := _lacks_a_dash(lines, [*above, marks[0]])) is not None:
        return [(dashless, f"{NEEDS_A_DASH} Write '- {lines[dashless].strip()[:60]}', in line with the other dashes.")]
    fix = "Close the quote or bracket that opens here." if late else "Line up the keys of one clip, with spaces."
    return [(suspects[0], f"This is not valid YAML ({problem}). {fix}")]


def mistyped_key(line: str) -> str | None:
    """The fix for a line that starts with one of our keys, but has a slip in the dash before it or the colon after."""
    found = re.match(r" *(-?)( *)(\w+)( *[:;=]? *)(.*)", line[:300])
    if not found or not (keys_called(found[3]) or found[3] in (*TOP_ONLY, *Cue.__annotations__)):
        return None
    dash, gap, key, mark, value = found.groups()
    meant = f"'{dash and '- '}{key}: {value.strip()[:60]}'"
    if dash and not gap:
        return f"Put a space after the dash: {meant}."
    if ";" in mark:
        return f"Write {meant}, with a colon in place of the semicolon."
    if mark.isspace() and value and ":" not in value:
        return f"This line needs a colon after its key: {meant}."
    return None


def _lacks_a_dash(lines: list[str], numbers: list[int]) -> int | None:
    """Of the lines that hold something, up to the one at fault, the one that should open an item of a list."""
    indents = [len(lines[number]) - len(lines[number].lstrip()) for number in numbers]
    is_item = [lines[number].lstrip().startswith("- ") for number in numbers]
    # The list's first item has lost its dash, and the parser fails at the second.
    if is_item[-1]:
        for index in reversed(range(len(numbers) - 1)):
            if indents[index] <= indents[-1] and is_item[index]:
                break
            if indents[index] <= indents[-1] and lines[numbers[index]].rstrip().endswith(":"):
                return None if is_item[index + 1] else numbers[index + 1]
        return None
    # A later item has lost its dash, and stands where the dash should be. The parser fails on it or on the next line.
    for index in range(max(len(numbers) - 2, 0), len(numbers)):
        outer = [each for each in range(index) if indents[each] <= indents[index]]
        if outer and is_item[outer[-1]] and indents[outer[-1]] == indents[index] and not is_item[index]:
            return numbers[index]
    # The first item has lost its dash, and also stands where the dash should be.
    if len(numbers) > 2 and _OPENS_A_LIST.match(lines[numbers[-3]]) and not is_item[-2] and indents[-1] > indents[-2]:
        return numbers[-2]
    return None


def unreadable_lines(text: str) -> list[tuple[int, str]]:
    """The likely cause when the parser fails without naming a place, as lines (from 0) and messages."""
    fixes = {
        r"^%YAML": "This version of YAML cannot be read. Remove the line.",
        r"\\U(?!000|0010)[0-9a-fA-F]{8}": f"This escape is past the last character of Unicode. {SINGLE_QUOTES}",
    }
    lines = enumerate(text.split("\n"))
    found = [(number, fix) for number, line in lines for pattern, fix in fixes.items() if re.search(pattern, line)]
    return found or [(0, "This is not valid YAML.")]


_KEY = r"^[ -]*\w+ *"
_LINE_FIXES = [
    (r"^ *```", "Remove the lines of backticks: they are Markdown, not YAML."),
    (r"[{,] *\w+: +#[0-9a-fA-F]{3}", "Without quotes, a colour is a comment. Write it in quotes, as '#ffebcf'."),
    (_KEY + r":[^\s]", "Put a space after the colon."),
    (_KEY + r"=", "Write 'key: value', with a colon in place of the equals sign."),
    (_KEY + r": +[^\s'\"\[{#][^#]*:( |$)", "Text with a colon in it needs quotes: 'Part 1: the cost'."),
    (_KEY + r": +([,@`%*>|]|\{\w+\} *[^\s#]|\[[^\[\]]*\] *[^\s#])", "Put this value in single quotes."),
    (_KEY + r": +'[^']*'\w", "Inside single quotes, write an apostrophe twice: 'Kaiser''s rule'."),
    (r"^ *\w+( +[^:]*)?$", "This line needs a colon after its key: 'key: value'."),
]
