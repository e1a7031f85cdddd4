"""The checked keys of one clip, after defaults are merged and lists are expanded. Each scene extends `Settings`."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, TypeVar, cast

from gdviz.config import cues, values, voices
from gdviz.config.registries import FORMATS, SCENES
from gdviz.config.texts import MARKUP
from gdviz.core.key import Key, one_file
from gdviz.core.kinds import TEXT, WORD, Kind, choice, group, number, or_false, words
from gdviz.draw.style.phrases import languages
from gdviz.draw.style.themes import THEMES

if TYPE_CHECKING:
    from gdviz.config.study import Study

T = TypeVar("T")
Problems = Iterator[tuple[str, str]]
"""Faults in a clip's keys, each as the key to blame and a message."""

COLORS = {
    "background": "The page.",
    "text": "Titles, captions and numbers.",
    "muted": "Axes and secondary text.",
    "data": "The data points.",
    "model": "The fitted model and its path.",
    "optimum": "The best fit and the minimum.",
}


def text_key(description: str, **traits: Any) -> Key[str | None]:
    """A key that holds the author's words."""
    kind = MARKUP if traits.get("is_drawn", True) else TEXT
    return Key(kind, description, is_text=True, naming=traits.pop("naming", None), **traits)


def _font_file(font: str) -> dict[str, str]:
    return one_file(font) if font.casefold().endswith((".ttf", ".otf", ".ttc")) else {}


@dataclass(eq=False, kw_only=True)
class Members(Key[tuple[T, ...]]):
    """A key that lists things to draw together. Each member is typed as overrides, and resolved to whole settings."""

    scene: str
    """The scene whose keys a member has."""
    noun: str
    example: str
    most: int

    def of_member(self, key: str, number: int) -> str:
        """How messages name one member's own key."""
        return f"{key} of {self.noun} {number}"


RESOLVED = Kind(lambda members: members, dict)
"""The kind of a `Members` key, whose members have each been read by the time that it is."""


class Settings:
    """The keys of every scene. Settings never change: `changed` gives a copy."""

    scene: Key[str] = Key(choice(SCENES), "What the clip shows.", naming=None)
    name: Key[str] = Key(
        WORD,
        "The files' name, without an extension. May hold `{key}` placeholders.",
        "clip",
        synonyms=("output",),
        is_text=True,
        naming=None,
    )
    title = text_key("The heading. May hold `$mathematics$` and `{key}` placeholders.")
    caption: Key[str | Literal[False] | None] = Key(
        or_false(MARKUP, "false", "no", "off"),
        "Text in place of the computed captions, or `false` for none. May hold `{cost}` and other placeholders.",
        is_text=True,
        naming=None,
    )
    script: Key[tuple[cues.Cue, ...]] = Key(
        cues.SCRIPT,
        "The lecturer's cues: words, pauses and questions at named moments or iterations. See [Scripts](scripts.md).",
        (),
        synonyms=("cues", "captions"),
        files=cues.recordings,
        naming=None,
    )
    highlight: Key[tuple[str, ...]] = Key(
        cues.THINGS, "Rows, variables, runs or panels to point at. The rest is dimmed.", (), naming=None
    )
    hide: Key[tuple[str, ...]] = Key(
        cues.PARTS, "Parts of the picture, such as `optimum`, to hold back until a cue shows them.", (), naming=None
    )
    notes = text_key("Speaker notes, for exported decks only. May hold `{key}` placeholders.", is_drawn=False)
    theme: Key[str] = Key(choice(THEMES), "The colours and font.", "light", naming="value")
    colors: Key[Mapping[str, str]] = Key(
        group(dict.fromkeys(COLORS, values.COLOR), "colors", "{background: ivory}"),
        "Overrides the theme's colours, each as `'#rrggbb'` or a CSS name.",
        {},
        is_merged=True,
        naming=None,
    )
    font: Key[str | None] = Key(
        WORD, "An installed font family, or a .ttf or .otf file.", files=_font_file, naming=None
    )
    logo: Key[str | None] = Key(WORD, "An image file, drawn in a corner.", files=one_file, naming=None)
    credit = text_key("A line of small text, such as the course or the data's source.")
    language: Key[str] = Key(choice(languages), "The language of text and numbers.", "en", naming="value")
    # Each format is looked up in the cache by itself, so that asking for fewer renders nothing.
    formats: Key[tuple[str, ...]] = Key(
        words(choice(FORMATS)), "The files to write.", ("mp4",), components=FORMATS, is_drawn=False, naming=None
    )
    size: Key[tuple[int, int] | None] = Key(
        values.SIZE,
        "Width by height in pixels, both even. 1920x1080 unless set, and 960x540 for a GIF.",
        synonyms=("resolution", "width", "height"),
        naming=None,
    )
    fps: Key[float | None] = Key(
        number(least=1, most=240),
        "Frames per second. 30 unless set, and 25 for a GIF, which takes at most 50.",
        naming=None,
    )
    duration: Key[float | None] = Key(number(above=0), "The length in seconds, the hold included.", naming=None)
    hold: Key[float | None] = Key(number(least=0), "Seconds on the last frame.", naming=None)
    pace: Key[Literal["auto", "linear"]] = Key(
        choice(("auto", "linear")),
        "`auto` lingers where most changes; `linear` gives every iteration the same time.",
        "auto",
        naming=None,
    )
    audio: Key[str | None] = Key(
        WORD, "A recording to play with the clip, which then lasts as long as it does.", files=one_file, naming=None
    )
    voice: Key[bool | str] = Key(
        voices.VOICE,
        "Speaks the captions: `true`, a Piper voice's name, or an `.onnx` file. See [Voices](voices.md).",
        False,
        synonyms=("narration", "narrate", "speech", "tts", "voiceover"),
        files=voices.voice_files,
        naming=None,
    )
    seed: Key[int] = Key(number(whole=True, least=0), "Seeds everything that is drawn at random.", 0, naming=None)

    symbol_names: ClassVar[tuple[str, ...]] = ()
    """The symbols that `notation` can replace in this scene. `x_*` stands for `x_0`, `x_1` and so on."""

    given: Mapping[str, Any]
    """The keys that were set, by name."""

    def __init__(self, **given: Any) -> None:
        vars(self)["given"] = given

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("Settings do not change. `changed` gives a copy with other values.")

    def __getitem__(self, key: Key[T]) -> T:
        return cast(T, self.given.get(key.name, key.default))

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            """A key that a component declares is an attribute too, for users of the Python API."""
            if "given" in vars(self) and name in self.declared():
                return self.value(name)
            raise AttributeError(name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Settings) and self.as_dict() == other.as_dict()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({dict(self.given)})"

    @classmethod
    @cache
    def declared(cls) -> dict[str, Key[Any]]:
        """The keys of this class and of the components that they choose from, in the reference's order."""
        own = {key.name: key for owner in reversed(cls.__mro__) for key in vars(owner).values() if isinstance(key, Key)}
        keys: list[Key[Any]] = []
        for key in own.values():
            keys.append(key)
            if key.components is None:
                continue
            brought = [each for each in key.components.keys_declared() if each.name not in own]
            # A key that several components share stands with the last of them.
            keys += reversed({each.name: each for each in reversed(brought)}.values())
        for key in [key for key in keys if key.after]:
            keys.remove(key)
            keys.insert([each.name for each in keys].index(str(key.after)) + 1, key)
        return {key.name: key for key in keys}

    def value(self, name: str) -> Any:
        return self[self.declared()[name]]

    def changed(self, **changes: Any) -> Self:
        """A copy with other values, which are not checked."""
        return type(self)(**{**self.given, **changes})

    def silenced(self) -> Self:
        """A copy with no voice and no recording."""
        script = tuple({key: value for key, value in cue.items() if key != "audio"} for cue in self.script)
        return self.changed(voice=False, audio=None, takes={}, script=script)

    def as_dict(self, only_drawn: bool = False) -> dict[str, Any]:
        """Every key with its value or its default, in shapes that JSON can hold."""
        found: dict[str, Any] = {"sweep": self.sweep, "is_compared": self.is_compared}
        for name, key in self.declared().items():
            if isinstance(key, Members):
                found[name] = [member.as_dict(only_drawn) for member in self[key]]
            elif key.is_drawn or not only_drawn:
                found[name] = self[key]
        return found

    @property
    def sweep(self) -> Mapping[str, tuple[Any, ...]]:
        """By key, all the values of each list that this clip came from."""
        return cast(Mapping[str, tuple[Any, ...]], self.given.get("sweep", {}))

    @property
    def is_compared(self) -> bool:
        """Whether the clips of its sweep take turns in one picture, so that all must have the very same axes."""
        return bool(self.given.get("is_compared"))

    @property
    def takes(self) -> Mapping[str, str]:
        """By name, the paths of the lecturer's recorded takes that were found beside the config."""
        return cast(Mapping[str, str], self.given.get("takes", {}))

    @property
    def members(self) -> tuple["Settings", ...]:
        return next((self[key] for key in self.declared().values() if isinstance(key, Members)), ())

    def ever_highlighted(self) -> list[str]:
        """The names, as typed, that the clip or any of its cues points at."""
        return [*self.highlight, *(name for cue in self.script for name in cue.get("highlight", ()))]

    def texts(self) -> list[str]:
        """The author's words that are drawn in the clip."""
        found: list[str] = []
        for key in self.declared().values():
            if key.is_text and key.is_drawn and (value := self[key]):
                found += value.values() if isinstance(value, Mapping) else [str(value)]
        return found

    def symbols(self, study: "Study") -> Mapping[str, str]:
        """The `Notation.symbols` in which the scene's own text is written."""
        return {}

    def files(self) -> dict[str, str]:
        """Every file that the clip reads: its key, and its path as typed."""
        found = {f"take {name}": path for name, path in self.takes.items()}
        for name, key in self.declared().items():
            if key.files and self[key]:
                found |= {f"{name} {part}".strip(): path for part, path in key.files(self[key]).items()}
            elif isinstance(key, Members):
                for position, member in enumerate(self[key], 1):
                    own = member.files().items() - self.changed(**{name: ()}).files().items()
                    found |= {key.of_member(each, position): path for each, path in sorted(own)}
        return found

    def paths(self, folder: Path) -> dict[str, Path]:
        """Where those files are, for a config in `folder`."""
        # Path's own expanduser raises on a name such as ~a.csv.
        return {name: folder / os.path.expanduser(typed) for name, typed in self.files().items()}  # noqa: PTH111

    @classmethod
    def missing_keys(cls, scene: str, typed: Mapping[str, Any], has_table: bool) -> Problems:
        """What a clip lacks. It is judged on what was typed, so that a wrong value is not also called missing."""
        yield from ()

    def conflicts(self) -> Problems:
        """Faults that lie between the keys of this scene."""
        yield from ()
