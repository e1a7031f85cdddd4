"""A user's text as text in each of the languages that targets are written in."""

import html
import re
import unicodedata

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# Marks that mean something anywhere, those that do when doubled or inside a word, and those that open a list.
_MARKDOWN = re.compile(r"""[&<>*_`\[\]{}\\$#~^|@"']|:(?! )|([-+=.?])\1+|^\(?\w*[-+=:.)!%](?=\s|$)|^[^\w\s]""")
# Within an HTML tag, knitr still runs `r code`, and Quarto and remark still fill in {{ templates }}.
_ATTRIBUTE = re.compile(r"""[&<>"`{}\[\]\\$]""")
_MARP_DIRECTIVE = re.compile(
    r"(?:theme|style|headingDivider|lang|size|math|title|description|author|keywords|url|image|marp|paginate|header"
    r"""|footer|class|color|transition|background[A-Z]\w+)(?=["']?\s*:)"""
)
_JOINER = "\u2060"  # invisible

_LATEX = {
    **{mark: f"\\{mark}" for mark in "&%#_${}"},
    **{mark: f"{{{mark}}}" for mark in "[]"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\textquotedbl{}",
    "`": r"\textasciigrave{}",
    "\n": "\\endgraf ",
    "\t": " ",
}
_MATH_NAMES = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon varphi chi "
    "psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega nabla partial approx leq geq neq infty to gets sum "
    "surd in | prime"
)
_LATEX_MATH = {
    "−": "-",
    **{
        symbol: f"\\{name}"
        for symbol, name in zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ∇∂≈≤≥≠∞→←∑√∈‖′", _MATH_NAMES.split(), strict=True)
    },
}
_LATEX_KNOWS = re.compile(r"(?![ĦħĸĿŀŉŦŧ])[ -~¡-ž–—‘’“”…•€]")  # with T1 fonts


def printable(text: str) -> str:
    """Without the characters that XML and TeX refuse."""
    return _CONTROLS.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def _entities(found: re.Match[str]) -> str:
    named = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
    return "".join(mark if mark.isalnum() else named.get(mark, f"&#{ord(mark)};") for mark in found[0])


def markdown(text: str) -> str:
    """On one line. The dialects differ on what a backslash escapes, but all of them read entities."""
    return "<br>".join(_MARKDOWN.sub(_entities, one_line(line)) for line in text.splitlines())


def attribute(text: str) -> str:
    """For a double-quoted attribute of an HTML tag within Markdown."""
    return _ATTRIBUTE.sub(_entities, one_line(text))


def marp_comment(text: str) -> str:
    """Marp's notes are comments, which have no escapes, and in which `color: red` is a command."""
    text = re.sub(r"--(?=!?>)", rf"\g<0>{_JOINER}", printable(text))
    return _MARP_DIRECTIVE.sub(rf"\g<0>{_JOINER}", text)


def webvtt(text: str) -> str:
    return html.escape(one_line(text), quote=False)


def ass(text: str) -> str:
    r"""For ffmpeg's subtitle encoder, to which `\N` is a new line and `{\b1}` a style. It knows no escapes."""
    return re.sub(r"\\(?=[nNh])|\{(?=\\)", rf"\g<0>{_JOINER}", one_line(text))


def ffmetadata(text: str) -> str:
    # ffmpeg takes a final backslash, even an escaped one, to join the next line.
    escaped = re.sub(r"[=;#\\]", r"\\\g<0>", one_line(text))
    return f"{escaped} " if escaped.endswith("\\") else escaped


def latex(text: str) -> str:
    escaped = "".join(map(_latex_character, unicodedata.normalize("NFC", printable(text))))
    return re.sub(r"([-,'])(?=\1)", r"\1{}", escaped)  # pairs that would become a dash or a quotation mark


def _latex_character(character: str) -> str:
    if character in _LATEX:
        return _LATEX[character]
    if character in _LATEX_MATH:
        return rf"\ensuremath{{{_LATEX_MATH[character]}}}"
    if _LATEX_KNOWS.match(character):
        return character
    kind, simpler = unicodedata.decomposition(character), unicodedata.normalize("NFKC", character)
    if simpler != character:
        command = ""
        if "<sub>" in kind:
            command = r"\textsubscript"
        elif "<super>" in kind:
            command = r"\textsuperscript"
        return f"{command}{{{latex(simpler)}}}"
    # XeLaTeX and LuaLaTeX take any character, while pdfLaTeX would stop at this one.
    return rf"\ifdefined\Umathchar {character}\else ?\fi{{}}"
