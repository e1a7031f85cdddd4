"""Reads a config file, or Python keywords, into clips."""

import glob
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gdviz.config import checks
from gdviz.config.clips import Resolver
from gdviz.config.faults import Faults, Place
from gdviz.config.keys import clip_key, is_text, known_to_any_scene, load_scene_of, scene_keys
from gdviz.config.reader import NULLS, read_yaml
from gdviz.config.settings import Settings
from gdviz.config.takes import latest_takes
from gdviz.config.texts import MARKUP
from gdviz.config.tree import Keys, from_python
from gdviz.core import limits
from gdviz.core.decoding import encoding_of
from gdviz.core.errors import InputError
from gdviz.core.files import digest
from gdviz.core.kinds import Bare, own_spelling
from gdviz.core.messages import shown

_START = "A config starts with lines such as 'scene: ...' and 'data: ...'; 'gdviz init' writes one."


@dataclass(frozen=True)
class Config:
    path: Path
    clips: tuple[Settings, ...]
    lecture: str | None = None
    author: str | None = None
    sha256: str = field(default="", repr=False, compare=False)
    """Of the file as it was read, since it may have been saved again."""
    _typed: Mapping[str, Keys] = field(default_factory=dict, repr=False, compare=False)

    def locate(self, settings: Settings, error: InputError) -> str:
        """The error's message, after the file and the line of its key in that clip."""
        return self.place(settings, error.key).prefix(str(error))

    def typed(self, settings: Settings, key: str) -> Any:
        """A key of that clip as it was typed, with its placeholders still in it."""
        return self._typed[settings.name][key]

    def place(self, settings: Settings, key: str | None) -> Place:
        """A key that was not typed is placed at the clip's source, and no key at the clip."""
        keys = self._typed.get(settings.name, Keys(Place(str(self.path))))
        sources = [name for name, each in scene_keys(settings.scene).items() if each.is_source]
        blamed = (key, *sources) if key else ()
        return next((keys.places[name] for name in blamed if name in keys.places), keys.place)


def load_config(path: Path | str, overrides: Sequence[str] = ()) -> Config:
    """Read and check a config. Each override is "KEY=VALUE", and beats both top-level and clip keys."""
    path, faults = Path(path), Faults()
    content = _content(path)
    top = read_yaml(_text(content, path), str(path), faults)
    if not isinstance(top, Keys) or not top:
        found = f"Expected keys, each with a colon and a space after it, but found {shown(top)}."
        faults.add(Place(str(path), 1), None, f"{found if top else 'The config is empty.'} {_START}")
        raise faults.error()
    load_scene_of(top)
    forced = read_overrides(overrides, faults)
    resolver = Resolver(forced, faults)
    clips = resolver.clips(top)
    # The clips of one list share their files, so each is looked for once.
    for clip in {(clip.keys.place, *clip.settings.files().values()): clip for clip in clips}.values():
        resolver.report(clip.keys, checks.missing_files(clip.settings, path.parent))
    lecture, author = (_heading(key, top, forced, faults) for key in ("lecture", "author"))
    faults.raise_any()
    typed = {clip.settings.name: clip.keys for clip in clips}
    settings = tuple(_with_takes(clip.settings, path) for clip in clips)
    return Config(path, settings, lecture, author, digest(content), typed)


def _with_takes(settings: Settings, config: Path) -> Settings:
    takes = latest_takes(config, settings.name)
    return settings.changed(takes=takes) if takes else settings


def build_settings(keys: Mapping[str, Any], has_table: bool = False) -> tuple[Settings, ...]:
    """The clips that Python keywords describe. With `has_table`, the caller supplies the data."""
    faults = Faults()
    given = from_python({key: value for key, value in keys.items() if value is not None})
    clips = Resolver(Keys(Place()), faults, has_table).clips(given)
    faults.raise_any()
    return tuple(clip.settings for clip in clips)


def _content(path: Path) -> bytes:
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        raise InputError(f"{path}: this is a table, not a config. Give it to `gdviz init`, which writes one for it.")
    if path.is_dir():
        raise InputError(f"{path}: this is a folder. Name one config in it.")
    try:
        with path.open("rb") as file:
            raw = file.read(limits.CONFIG_BYTES + 1)
    except OSError as error:
        # Windows hides endings, and Notepad adds its own.
        meant = next(path.parent.glob(f"{glob.escape(path.stem)}.y*ml*"), path)
        advice = f" Did you mean {meant}?" if meant != path else ""
        raise InputError(f"{path}: cannot read this config: {error.strerror}.{advice}") from None
    if len(raw) > limits.CONFIG_BYTES:
        raise InputError(f"{path}: larger than the limit of {limits.CONFIG_BYTES:,} bytes for a config.")
    return raw


def _text(content: bytes, path: Path) -> str:
    if (encoding := encoding_of(content)) is None:
        raise InputError(f"{path}: this is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return content.decode(encoding).removeprefix("\ufeff")


def read_overrides(options: Sequence[str], faults: Faults) -> Keys:
    typed = Keys(Place("--set"))
    for option in options:
        target, equals, text = (part.strip() for part in option.partition("="))
        key, _, inner = target.partition(".")  # as in colors.model=red
        is_mapping = bool((declared := clip_key(own_spelling(key))) and declared.is_merged)
        if not is_mapping:
            key, inner = target, ""
        place = Place(f"--set {shown(option)}")
        if not key or not equals:
            faults.add(place, None, "expected KEY=VALUE, such as theme=dark.")
            continue
        # Only lists, mappings and quoted text go through YAML, so that # and a colon need no second pair of quotes.
        is_collection = text.startswith(("[", "{")) and (is_mapping or not is_text(key))
        if is_collection or text.startswith(("'", '"')):
            value = read_yaml(text, place.source, faults, key)
        elif text in NULLS:
            value = None
        else:
            value = Bare(text)
        if inner:
            outer = typed[key] if isinstance(typed.get(key), Keys) else Keys(place)
            outer.put(inner, value, place)
            value = outer
        typed.put(key, value, place)
    return known_to_any_scene(typed, "a clip", faults, ("lecture", "author"))


def _heading(key: str, top: Keys, forced: Keys, faults: Faults) -> str | None:
    for keys in (forced, top):
        for word, value in keys.items():
            if word.casefold() == key:
                try:
                    return None if value is None else str(MARKUP.read(value))
                except ValueError as error:
                    faults.add(keys.places[word], key, str(error))
    return None
