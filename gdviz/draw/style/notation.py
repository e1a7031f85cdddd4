"""The author's symbols in place of ours.

Only gdviz's own text passes through here: phrases before their values go in, and formulas made with `Look.math`. So
the author's words and the data's names are never touched.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from gdviz.draw.style.markup import math, rewritten

_SYMBOL = re.compile(
    r"\\(?:text[a-z]*|mathrm|mathbb|mathcal|operatorname\*?|begin|end)\s*\{[^{}]*\}"  # words, which hold no symbols
    r"|(?<![A-Za-z_^}])\{[a-z_]\w+\}"  # a phrase's placeholder
    r"|(?P<script>[_^]\s*)?(?P<name>\\[A-Za-z]+|[A-Za-z])(?:_(?P<index>\{[^{}]*\}|\\[A-Za-z]+|\w))?"
)
_GREEK_IN_WORDS = re.compile(r"(?<![^\W\d])([α-ω])([₀-₉ⱼ]*)(?![^\W\d])")
_FROM_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉ⱼ", "0123456789j")


def greek_name(letter: str) -> str:
    """As TeX spells it, without the backslash."""
    name = unicodedata.name(letter, letter).split()[-1].lower().replace("lamda", "lambda")
    return name.capitalize() if letter.isupper() else name


@dataclass(frozen=True)
class Notation:
    symbols: Mapping[str, str] = field(default_factory=dict)
    r"""The TeX to write for each of ours: `J`, `\alpha`, `\theta_0`.

    `\theta_*` stands for θ with any other index, and `_\theta` for θ as an index.
    """

    def formula(self, tex: str) -> str:
        return _SYMBOL.sub(self._replacement, tex) if self.symbols else tex

    def markup(self, text: str) -> str:
        """Symbols are replaced in formulas, and Greek letters among words too."""
        if not self.symbols:
            return text
        return rewritten(text, self.formula, lambda words: _GREEK_IN_WORDS.sub(self._greek, words))

    def _greek(self, found: re.Match[str]) -> str:
        ours = "\\" + greek_name(found[1])
        if found[2]:
            ours += f"_{{{found[2].translate(_FROM_SUBSCRIPTS)}}}"
        theirs = self.formula(ours)
        return found[0] if theirs == ours else math(theirs)

    def _replacement(self, found: re.Match[str]) -> str:
        script, name, index = found["script"] or "", found["name"], (found["index"] or "").strip("{}")
        if not name:
            return found[0]
        theirs = self._indexed(name, index) if index else self.symbols.get(name, name)
        if theirs == (f"{name}_{{{index}}}" if index else name):
            return found[0]
        if script:
            return f"{script}{{{theirs}}}"
        if "^" in theirs and found.string.startswith("^", found.end()):
            return f"{{{theirs}}}"
        # Spaces keep a command from running into the letters on either side.
        before = " " * found.string[: found.start()][-1:].isalpha()
        after = " " * found.string[found.end() :][:1].isalpha()
        return before + theirs + after

    def _indexed(self, name: str, index: str) -> str:
        if whole := self.symbols.get(f"{name}_{index}"):
            return whole
        base = self.symbols.get(f"{name}_*") or self.symbols.get(name, name)
        if "_" in base and f"_{index}" in self.symbols:
            return base  # such as f_{w,b} for h_θ, which already names its parameters
        if "_" in base:
            base = f"{{{base}}}"
        return f"{base}_{{{self.symbols.get(f'_{index}') or self.formula(index)}}}"
