"""Which of a config's defaults, a clip's own keys and the `--set` options reach one clip."""

from gdviz.config.keys import MERGED, MODEL_KEYS, SOURCES, TABLE_KEYS, scene_keys
from gdviz.config.tree import Keys

_NEED_DATA = {"data", *TABLE_KEYS, *MODEL_KEYS}


def merge(scene: str, defaults: Keys, own: Keys, overrides: Keys) -> Keys:
    has_source = any(source in defaults for source in SOURCES)
    defaults, own, overrides = (
        layer.only(key for key in layer if key in scene_keys(scene)) for layer in (defaults, own, overrides)
    )
    if any(own.get(source) for source in SOURCES):
        # Column keys with no top-level source can only be meant for the clips' own tables.
        keeps_columns = own.get("data") and not has_source
        defaults = defaults.without({*SOURCES} if keeps_columns else {*SOURCES, *TABLE_KEYS})
    if own.get("function") and not overrides.get("data"):
        defaults, overrides = defaults.without(_NEED_DATA), overrides.without(_NEED_DATA)
    typed = _overlay(defaults, own)
    if overrides.get("function"):
        typed = typed.without(_NEED_DATA)
    elif overrides.get("data"):
        typed = typed.without({"function"})
    keys = _overlay(typed, overrides)
    keys.place = own.place
    return keys.only(key for key in keys if keys[key] is not None)  # An empty value takes a default away.


def _overlay(under: Keys, over: Keys) -> Keys:
    keys = under.only(under)
    keys.take(over, over)
    for key in MERGED:
        if isinstance(under.get(key), Keys) and isinstance(over.get(key), Keys):
            keys[key] = _overlay(under[key], over[key])
    return keys
