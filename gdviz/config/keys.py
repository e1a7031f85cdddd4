"""Which keys may be typed where, and what to suggest for one that may not."""

from collections.abc import Collection
from functools import cache
from typing import Any

from gdviz.config import cues
from gdviz.config.data_settings import DataSettings
from gdviz.config.faults import Faults
from gdviz.config.registries import SCENES
from gdviz.config.settings import COLORS, Members, Settings
from gdviz.config.tree import Keys
from gdviz.core.key import Key
from gdviz.core.kinds import own_spelling
from gdviz.core.messages import did_you_mean, shown

TOP_ONLY = {
    "clips": "The clips, each a set of keys. The other top-level keys are their defaults.",
    "lecture": "The title of the exported deck or video.",
    "author": "The author of the exported deck or video.",
}


@cache
def scene_keys(scene: str) -> dict[str, Key[Any]]:
    declared = SCENES[scene].settings.declared()
    return {name: key for name, key in declared.items() if name not in SCENES[scene].without}


@cache
def clip_keys() -> dict[str, Key[Any]]:
    """The keys of all scenes. Where two scenes use one name, this has the first one's key."""
    found: dict[str, Key[Any]] = {}
    for scene in SCENES:
        found |= {name: key for name, key in scene_keys(scene).items() if name not in found}
    return found


def clip_key(name: str) -> Key[Any] | None:
    """Some scene's key with this name. Unlike `clip_keys`, it imports no more scenes than it must."""
    return next((keys[name] for scene in SCENES.search() if name in (keys := scene_keys(scene.name))), None)


def members_key(scene: str) -> Members[Settings] | None:
    return next((key for key in scene_keys(scene).values() if isinstance(key, Members)), None)


@cache
def member_keys(scene: str) -> dict[str, Key[Any]]:
    """The keys that each member of this scene's clips may set for itself. Its `name` stands for its `label`."""
    if (members := members_key(scene)) is None:
        return {}
    declared, common = SCENES[members.scene].settings.declared(), DataSettings.declared()
    return {"name": Settings.name} | {
        name: key for name, key in declared.items() if name not in common and not key.is_shared
    }


def keys_called(word: str) -> list[Key[Any]]:
    """The keys with this name, in any scene. The reader of YAML asks before it knows a clip's scene."""
    name = own_spelling(word)
    return [keys[name] for scene in SCENES if name in (keys := SCENES[scene].settings.declared())]


def is_text(word: str) -> bool:
    return own_spelling(word) in ("lecture", "author", *cues.TEXT_KEYS) or any(key.is_text for key in keys_called(word))


def load_scene_of(typed: Keys) -> None:
    """The scene that these keys name has most of them. With that loaded first, the others may never be needed."""
    if "scene" in typed:
        SCENES.get(str(typed["scene"]))


def known_to_any_scene(typed: Keys, owner: str, faults: Faults, also: Collection[str] = ()) -> Keys:
    """`known` for keys whose scene is not settled. The list of all keys is made only to advise on a wrong one."""
    load_scene_of(typed)
    names = [own_spelling(word) for word in typed]
    if all(name in also or clip_key(name) for name in names):
        return known(typed, names, owner, faults)
    return known(typed, (*clip_keys(), *also), owner, faults)


def known(typed: Keys, allowed: Collection[str], owner: str, faults: Faults, within: str | None = None) -> Keys:
    """The keys of `typed` that are `allowed`, in their own spelling. The others are faults.

    For a member's keys, `within` is the scene of its clip.
    """
    keys = Keys(typed.place)
    for word, value in typed.items():
        key, place = own_spelling(word), typed.places[word]
        if key not in allowed:
            faults.add(place, None, f"{shown(word)} is not a key of {owner}.{_advice(key, allowed, within)}")
        elif key in keys:
            faults.add(place, None, f"'{key}' is given twice, in two spellings. Keep one.")
        else:
            keys.put(key, value, place)
    return keys


def _advice(key: str, allowed: Collection[str], within: str | None) -> str:
    if key in TOP_ONLY:
        return " It belongs at the top level of the config."
    if within and (members := members_key(within)) and key in scene_keys(within):
        return f" All {members.name} share it: set it on the {within}."
    meant = [name for name in allowed if any(key in each.synonyms for each in keys_called(name))]
    hint = f" Did you mean '{meant[0]}'?" if meant else ""
    if scenes := [scene for scene in SCENES if key in scene_keys(scene)]:
        return f" It belongs to scene {' or '.join(scenes)}.{hint}"
    if key in COLORS and "colors" in allowed:
        return " It goes under 'colors:', indented."
    if ":" in key:
        return " Put a space after the colon."
    return hint or did_you_mean(key, allowed) or " Remove it, or see the config reference for the keys."
