"""Clips' names, and the `{key}` placeholders in names, titles and notes."""

import re
import sys
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from pathlib import PureWindowsPath

from gdviz.config.faults import did_you_mean, shown
from gdviz.config.keys import SOURCES, scene_keys
from gdviz.config.models import Settings

NAME_BYTES = 200  # File systems take 255, and extensions and temporary names need the rest.
DEFAULT_NAME_LENGTH = 80
TEMPLATES = ("name", "title", "notes")

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WINDOWS_REFUSES = re.compile(r'[<>:"|?*]|[. ]$|^(con|prn|aux|nul|com[1-9¹²³]|lpt[1-9¹²³]) *(\.|$)', re.IGNORECASE)
# Changing how a clip is delivered, or what is said about it, should not rename it.
_UNNAMED = {
    *(Settings.model_fields.keys() - {"theme", "language", "panels"}),
    *(*SOURCES, "header", "separator", "decimal", "encoding", "labels", "xlabel", "ylabel", "text", "runs", "view"),
}
_SELF_EXPLAINING = {"theme", "language", "panels", "optimizer", "loss", "convention", "x", "y", "forms", "view"}


def spelled(value: object, between: str = ", ", decimal: str = ".") -> str:
    """A value as a person would write it: 0.00001, never 1e-05."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return format(Decimal(repr(value)).normalize(), "f").replace(".", decimal)
    if isinstance(value, tuple | dict):
        return between.join(spelled(item, between, decimal) for item in value)
    return str(value)


def _value(settings: Settings, key: str, between: str, decimal: str = ".") -> str | None:
    value = getattr(settings, key)
    if key in ("alpha", "optimizer") and (runs := getattr(settings, "runs", ())):
        value = tuple(dict.fromkeys(getattr(run, key) for run in runs if getattr(run, key))) or None
    if value is None:
        return None
    if key in settings.files():
        return PureWindowsPath(value).stem
    return spelled(value, "x" if key == "size" else between, decimal)


def _is_tex(match: re.Match[str]) -> bool:
    r"""`\hat{y}` and `$x^{degree}$` are TeX, though y and degree are keys; `$\alpha = {alpha}$` is a placeholder."""
    text, start = match.string, match.start()
    in_maths = text.count("$", 0, start) % 2 == 1 and text.find("$", start) > 0
    if in_maths and (len(match[1]) == 1 or text[start - 1] in "}_^"):
        return True
    return re.search(r"\\[A-Za-z]+$", text[max(start - 30, 0) : start]) is not None


def filled(settings: Settings, key: str) -> str:
    """The text of `name`, `title` or `notes` with its placeholders filled. Raises ValueError."""
    keys = [each for each in scene_keys(settings.scene) if each not in (*TEMPLATES, "runs", "colors")]

    def fill(match: re.Match[str]) -> str:
        if key != "name" and (match[1] not in keys or _is_tex(match)):
            return match[0]
        if match[1] not in keys:
            raise ValueError(f"{match[0]} is not a key of scene {settings.scene}.{did_you_mean(match[1], keys)}")
        if (value := _value(settings, match[1], "_" if key == "name" else ", ")) is None:
            raise ValueError(f"{match[0]} has no value. Set '{match[1]}', or remove the placeholder.")
        return value

    return _PLACEHOLDER.sub(fill, getattr(settings, key))


def _slug(text: str) -> str:
    return re.sub(r"(?:[^\w.]|\.(?!\d))+", "-", unicodedata.normalize("NFC", text).lower()).strip("-.")


def default_name(settings: Settings, own: Iterable[str], swept: Iterable[str]) -> str:
    """Made from the clip's own entry and its place in lists, so that other clips do not change it."""
    own, telling = list(own), list(swept)
    if settings.title and _slug(settings.title) and ("title" in own or settings.scene == "card"):
        parts = [settings.title]
    else:
        about = (_value(settings, key, "_") for key in (*SOURCES, "view", "text") if hasattr(settings, key))
        parts = [settings.scene, *(part[:40] for part in about if part)]
        telling = [key for key in scene_keys(settings.scene) if key in own and key not in (*_UNNAMED, *swept)] + [
            key for key in swept if key != "view"
        ]
    head, tail = _slug(" ".join(parts)), ""
    for key in telling:
        if (value := _value(settings, key, "_")) is not None:
            prefix = "" if key in _SELF_EXPLAINING else key if value[:1].isdigit() else f"{key}-"
            tail += "-" + _slug(prefix + value)
    tail = _cut(tail[::-1], DEFAULT_NAME_LENGTH)[::-1]
    name = _cut(head, DEFAULT_NAME_LENGTH).rstrip("-.") + tail
    return f"clip-{name}" if _WINDOWS_REFUSES.search(name) else name


def _cut(text: str, size: int) -> str:
    return text.encode()[:size].decode(errors="ignore")


def name_problem(name: str, windows: bool = sys.platform == "win32") -> str | None:
    if re.search(r"[/\\]", name) or not name.strip("."):
        return (
            f"{shown(name)} would leave the output folder. Use a name without slashes, and choose the folder with -o."
        )
    if any(unicodedata.category(char) in ("Cc", "Zl", "Zp") for char in name):
        return f"{shown(name)} holds a control character. Remove it."
    if len(name.encode()) > NAME_BYTES:
        return f"{shown(name)} is too long for a file name: the limit is {NAME_BYTES} bytes."
    if windows and _WINDOWS_REFUSES.search(name):
        return f'Windows cannot hold {shown(name)}. Avoid < > : " | ? *, a final dot, and devices such as CON.'
    return None


def folded(name: str) -> str:
    """Names that fold alike are one file on Windows and macOS."""
    return unicodedata.normalize("NFD", name).casefold()
