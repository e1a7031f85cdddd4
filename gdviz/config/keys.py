"""Which keys may be typed where."""

import re
from collections.abc import Collection
from functools import cache

from gdviz.config.faults import Faults, did_you_mean, shown
from gdviz.config.models import MODELS, Colors, DataSettings, DescentSettings, Settings
from gdviz.config.tree import Keys

TOP_ONLY = {
    "clips": "The clips, each a set of keys. The other top-level keys are their defaults.",
    "lecture": "The title of the exported deck or video.",
    "author": "The author of the exported deck or video.",
}
SOURCES = ("data", "function", "log")
# The keys that mean something only for one table.
TABLE_KEYS = {
    *("x", "y", "features", "predict", "columns", "label", "group", "variables"),
    *(DataSettings.model_fields.keys() - Settings.model_fields.keys() - {"data"}),
}
# The keys of a model fitted to data, which a `function` does not have.
MODEL_KEYS = ("intercept", "scale", "degree", "loss", "batch_size")
# Mappings that add to their default, name by name.
MERGED = ("colors", "labels")
# A list for one of these gives a clip each, or in a race a run each.
SWEPT = ("view", "optimizer", "alpha")
RUN_KEYS = (
    "name",
    *(key for key in DescentSettings.model_fields if key not in (*DataSettings.model_fields, "function", "sweep")),
)

# Other tools' words, which are too far from ours for a spelling match.
_SYNONYMS = {
    **dict.fromkeys(("lr", "learning_rate", "rate", "eta"), "alpha"),
    **dict.fromkeys(("epochs", "steps", "max_iter", "n_iter"), "iterations"),
    **dict.fromkeys(("file", "csv", "dataset", "path"), "data"),
    **dict.fromkeys(("resolution", "width", "height"), "size"),
    "delimiter": "separator",
    "sep": "separator",
    "target": "y",
    "theta": "start",
    "output": "name",
}


@cache
def scene_keys(scene: str) -> tuple[str, ...]:
    model = MODELS[scene]
    untyped = {"sweep"}
    if issubclass(model, DescentSettings):
        untyped.add("label")
    if scene not in ("descent", "race"):
        untyped.add("panels")
    return tuple(key for key in model.model_fields if key not in untyped)


@cache
def clip_keys() -> tuple[str, ...]:
    return tuple(dict.fromkeys(key for scene in MODELS for key in scene_keys(scene)))


def known(typed: Keys, allowed: Collection[str], owner: str, faults: Faults) -> Keys:
    """The keys of `typed` that are `allowed`, in their own spelling. The others are faults."""
    keys = Keys(typed.place)
    for word, value in typed.items():
        key, place = re.sub(r"[ -]", "_", word.strip().casefold()), typed.places[word]
        if key not in allowed:
            faults.add(place, None, f"{shown(word)} is not a key of {owner}.{_advice(key, allowed)}")
        elif key in keys:
            faults.add(place, None, f"'{key}' is given twice, in two spellings. Keep one.")
        else:
            keys.put(key, value, place)
    return keys


def _advice(key: str, allowed: Collection[str]) -> str:
    if set(allowed) == set(Colors.model_fields):
        return f"{did_you_mean(key, allowed)} The keys are: {', '.join(allowed)}."
    if key in TOP_ONLY:
        return " It belongs at the top level of the config."
    if allowed == RUN_KEYS and key in scene_keys("race"):
        return " All runs share it: set it on the race."
    if key == "panels":
        return " Only a descent or a race has a choice of panels. A PCA has 'view', and a step has 'forms'."
    if scenes := [scene for scene in MODELS if key in scene_keys(scene)]:
        return f" It belongs to scene {' or '.join(scenes)}."
    if key in Colors.model_fields and "colors" in allowed:
        return " It goes under 'colors:', indented."
    if _SYNONYMS.get(key) in allowed:
        return f" Did you mean '{_SYNONYMS[key]}'?"
    if ":" in key:
        return " Put a space after the colon."
    return did_you_mean(key, allowed) or " Remove it, or see the config reference for the keys."
