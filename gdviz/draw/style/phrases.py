"""The catalogue of everything that a clip says: in each package's `phrases` folder, a TOML file for each language."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from typing import Any

from gdviz.core.components import PACKAGE, plugin_paths
from gdviz.draw.style.markup import FORMULA, authored
from gdviz.draw.style.notation import Notation
from gdviz.draw.style.numbers import Numbers


def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in PACKAGE.glob("draw/phrases/*.toml")))


@cache
def catalogue(language: str) -> dict[str, dict[str, Any]]:
    sections: dict[str, dict[str, Any]] = {}
    paths = sorted(PACKAGE.glob(f"*/phrases/**/{language}.toml"))
    for plugin in plugin_paths():
        # A plugin speaks English wherever it lacks the clip's language.
        paths += [path for name in ("en", language) for path in sorted(plugin.glob(f"phrases/**/{name}.toml"))]
    for path in paths:
        for name, phrases in tomllib.loads(path.read_text(encoding="utf-8")).items():
            sections.setdefault(name, {}).update(phrases)
    return sections


class Phrases:
    def __init__(self, language: str, notation: Notation | None = None) -> None:
        self.language, self.notation = language, notation or Notation()
        self._sections = catalogue(language)
        self.numbers = Numbers(**self._sections["numbers"])

    def say(self, key: str, **values: str | float) -> str:
        """The phrase `section.name` as markup. Texts go in as they are; a `count` of 1 picks the singular."""
        return self._filled(self.notation.markup(authored(self._phrase(key, values))), values)

    def typed(self, key: str, **values: str | float) -> str:
        """The phrase as an author would type it in a config, with its dollars and stars."""
        phrase = FORMULA.sub(lambda found: self.notation.formula(found[0]), self._phrase(key, values))
        return self._filled(phrase, values)

    def _phrase(self, key: str, values: Mapping[str, str | float]) -> str:
        section, name = key.split(".")
        phrase = self._sections[section][name]
        if isinstance(phrase, dict):
            phrase = phrase["one" if values["count"] == 1 else "other"]
        return str(phrase)

    def _filled(self, phrase: str, values: Mapping[str, str | float]) -> str:
        def fill(found: re.Match[str]) -> str:
            name, full_stop = found.groups()
            value = values.get(name, f"{{{name}}}")
            text = value if isinstance(value, str) else self.numbers.short(value)
            return text if text.endswith(".") else text + full_stop  # a name such as "Temp." brings its own

        return re.sub(r"\{(\w+)\}(\.?)", fill, phrase)

    def section(self, name: str) -> Mapping[str, Any]:
        return self._sections[name]

    def builtin(self, data: str | None, text: str) -> str:
        """How a built-in data set's column, group or row is named in this language."""
        return str(self._sections.get(f"data-{data}", {}).get(text, text))
