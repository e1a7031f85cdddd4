"""The catalogue of everything that a clip says: in each package's `phrases` folder, a TOML file for each language."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from gdviz.core.components import PACKAGE, plugin_paths
from gdviz.draw.style.markup import FORMULA, authored
from gdviz.draw.style.notation import Notation
from gdviz.draw.style.numbers import Numbers


def languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in PACKAGE.glob("draw/phrases/*.toml")))


class Catalogue(Mapping[str, dict[str, Any]]):
    """One language's sections, by name. A clip needs few of them, so a file is parsed only when one of its own is."""

    def __init__(self, language: str) -> None:
        paths = sorted(PACKAGE.glob(f"*/phrases/**/{language}.toml"))
        for plugin in plugin_paths():
            # A plugin speaks English wherever it lacks the clip's language.
            paths += [path for name in ("en", language) for path in sorted(plugin.glob(f"phrases/**/{name}.toml"))]
        self._texts = [path.read_text(encoding="utf-8") for path in paths]
        self._sections: dict[str, dict[str, Any]] = {}

    def __getitem__(self, name: str) -> dict[str, Any]:
        if name not in self._sections:
            # However TOML opens a section, its name is the first word of a line.
            opening = re.compile(rf"\n\W*{re.escape(name)}\b")
            files = [_parsed(text) for text in self._texts if opening.search("\n" + text)]
            self._sections[name] = {key: phrase for file in files for key, phrase in file.get(name, {}).items()}
        if not self._sections[name]:
            raise KeyError(name)
        return self._sections[name]

    def __iter__(self) -> Iterator[str]:
        return iter({name: None for text in self._texts for name, phrases in _parsed(text).items() if phrases})

    def __len__(self) -> int:
        return sum(1 for _ in self)


catalogue = cache(Catalogue)
_parsed = cache(tomllib.loads)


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
