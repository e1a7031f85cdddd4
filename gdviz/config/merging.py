"""Which of a config's defaults, a clip's own keys and the `--set` options reach one clip."""

from gdviz.config.keys import clip_key, scene_keys
from gdviz.config.tree import Keys


def merge(scene: str, defaults: Keys, own: Keys, overrides: Keys) -> Keys:
    declared = scene_keys(scene)

    def having(*roles: str) -> set[str]:
        return {name for name, key in declared.items() if key.role in roles}

    sources, in_place_of_data = having("source", "other source"), having("other source")
    need_data = {"data", *having("table", "model")}
    top_has_source = any(key and key.is_source for key in map(clip_key, defaults))
    defaults, own, overrides = (
        layer.only(name for name in layer if name in declared) for layer in (defaults, own, overrides)
    )
    if _sets_any(own, sources):
        # Column keys with no top-level source can only be meant for the clips' own tables.
        keeps_columns = own.get("data") and not top_has_source
        defaults = defaults.without(sources if keeps_columns else sources | having("table"))
    if _sets_any(own, in_place_of_data) and not overrides.get("data"):
        defaults, overrides = defaults.without(need_data), overrides.without(need_data)
    merged = {name for name, key in declared.items() if key.is_merged}
    typed = _overlay(defaults, own, merged)
    if _sets_any(overrides, in_place_of_data):
        typed = typed.without(need_data)
    elif overrides.get("data"):
        typed = typed.without(in_place_of_data)
    keys = _overlay(typed, overrides, merged)
    keys.place = own.place
    return keys.only(key for key in keys if keys[key] is not None)  # An empty value takes a default away.


def _sets_any(keys: Keys, names: set[str]) -> bool:
    return any(keys.get(name) for name in names)


def _overlay(under: Keys, over: Keys, merged: set[str]) -> Keys:
    keys = under.only(under)
    keys.take(over, over)
    for key in merged:
        if isinstance(under.get(key), Keys) and isinstance(over.get(key), Keys):
            keys[key] = _overlay(under[key], over[key], set())
    return keys
