"""`gdviz init`: a commented config to start from. Each subject's `Starter` chooses what goes in it."""

import json
import os
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gdviz import config
from gdviz.config.faults import Faults
from gdviz.config.load import read_overrides
from gdviz.config.starter import STARTERS, ClipKeys, Draft, Outline, Starter
from gdviz.config.writing import inline, item
from gdviz.core.errors import InputError
from gdviz.core.files import read_input
from gdviz.draw.style.phrases import Phrases, languages
from gdviz.publish.api.clip import clips
from gdviz.tables import BUILTIN, Table, builtin_table, listed, read_table

SCHEMA = "gdviz.schema.json"
COMMENT_COLUMN = 40
READING = ("sheet", "header", "separator", "decimal", "encoding", "totals", "missing", "dates")
_COMMENT_WIDTH, _LISTED_COLUMNS = 110, 60

SCHEMA_LINK = f"# yaml-language-server: $schema=./{SCHEMA}\n"
OPENING = "# `gdviz preview` on this file shows the clips as you edit, and `gdviz render` writes them.\n\n"

COMMENTS = {
    "data": "a built-in name, or a path relative to this file",
    "formats": "also gif, webm, png, svg, pdf, frames",
    "theme": "or dark, beige",
    "language": "en, pt or es",
}

# The way from a sweep to a lecture.
_GROWING = """
# For a whole lecture, take out the `{swept}` and `name` lines, and list the clips. The keys above are their defaults.
# lecture: My lecture
# author: My name
# clips:
#   - {{scene: card, title: My lecture, text: My name}}"""


@dataclass(frozen=True)
class Written:
    path: Path
    findings: list[str]
    """What was read, and what was chosen."""


def init(
    data: str | os.PathLike[str] | None = None,
    scene: str | None = None,
    output: str | os.PathLike[str] = "lecture.yaml",
    *,
    full: bool = False,
    language: str | None = None,
    overrides: Sequence[str] = (),
    **keys: Any,
) -> Written:
    """Write a config that renders as it stands, and the JSON Schema beside it. Nothing is overwritten.

    With `full` it is a whole lecture, of the topics that these data can teach. `keys`, and `overrides` in the form
    "KEY=VALUE", go into the config: the columns to use, how to read an ambiguous table, a theme.
    """
    path, starter = _new_path(output, data), _starter(scene)
    faults = Faults()
    keys = {key: value for key, value in {**keys, **read_overrides(overrides, faults)}.items() if value is not None}
    faults.raise_any()
    if fixed := keys.keys() & {"scene", "data", "clips"}:
        raise InputError(f"init chooses `{fixed.pop()}` itself, from DATA and --scene.")
    language = str(keys.pop("language", language or "en")).lower()
    if language not in languages():
        raise InputError(f"There is no language {language!r}. There are: {', '.join(languages())}.")
    if data is None and starter.example and not full and not keys:
        text, findings = OPENING + starter.example.replace("{language}", language), [starter.example_finding]
    else:
        text, findings = _for_table(starter, os.fspath(data or starter.data), path, full, language, keys)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _create(path, SCHEMA_LINK + text)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another name with -o.") from error
    with suppress(FileExistsError):
        _create(path.with_name(SCHEMA), schema())
    return Written(path, findings)


def schema() -> str:
    """The JSON Schema of a config, which gives editors completion."""
    return json.dumps(config.json_schema(), indent=1) + "\n"


def _new_path(output: str | os.PathLike[str], data: str | os.PathLike[str] | None) -> Path:
    path = Path(output)
    if path.name and not path.suffix:  # or rendering its folder would pass it over
        path = path.with_suffix(".yaml")
    if data and Path(data).suffix.lower() in (".yaml", ".yml"):
        raise InputError(f"init takes a table to read, and {data} is a config's name. To write it, use -o {data}.")
    if os.path.lexists(path):
        raise InputError(f"{path} exists already. Choose another name with -o.")
    return path


def _starter(scene: str | None) -> Starter:
    name = scene.lower() if scene else next(iter(STARTERS))
    if name not in STARTERS:
        raise InputError(f"init cannot start a config of the scene {scene!r}. Choose from: {', '.join(STARTERS)}.")
    return STARTERS[name]


def _create(path: Path, text: str) -> None:
    file = path.open("x", encoding="utf-8")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()
        raise


def _for_table(
    starter: Starter, data: str, path: Path, full: bool, language: str, given: ClipKeys
) -> tuple[str, list[str]]:
    """The config's text, and what to tell the user. `given` holds the keys that the user chose."""
    reading = {key: given[key] for key in READING if key in given}
    if data in BUILTIN and not Path(data).is_file():
        table, typed, builtin = builtin_table(data), data, BUILTIN[data]
    else:
        table, typed, builtin = _read(Path(data), starter, reading), _relative(Path(data), path.parent), None
    others = {key: value for key, value in given.items() if key not in (*READING, *starter.column_keys)}
    headings: ClipKeys = {key: others.pop(key) for key in ("lecture", "author") if key in others}
    draft = Draft(table, data, builtin, given, Phrases(language), f"{starter.name}-lecture")
    draft = draft.with_defaults({"scene": starter.name, **others})
    outline = starter.lecture(draft) if full else None
    keys = (outline.defaults if outline else starter.first_clips(draft)) | others
    # Running the numbers now, from the file itself, means that the config is only written if it works.
    notes = clips(starter.name, typed if builtin else Path(data).absolute(), **reading, **keys)[0].study.notes
    findings = _findings(draft, notes, {key: keys[key] for key in starter.column_keys if key in keys})
    keys = {**headings, "scene": starter.name, "data": typed, **reading, **keys}
    advice = [f"# {line}" for line in starter.advice(draft, keys)]
    if outline:
        return _lecture(outline, draft, keys, advice, path), [*findings, *_contents(outline, starter)]
    return _first_config(starter, keys, advice, language), findings


def _first_config(starter: Starter, keys: ClipKeys, advice: list[str], language: str) -> str:
    comments = {**COMMENTS, **starter.comments}
    closing = {"formats": ["mp4"], "theme": "light", "language": language}
    lines = [
        *(_commented(key, value, comments) for key, value in keys.items()),
        *advice,
        *(_commented(key, value, comments) for key, value in closing.items() if key not in keys),
        _GROWING.format(swept=starter.swept),
        *(f"#   - {clip}" for clip in starter.more_clips),
    ]
    return OPENING + "\n".join(lines) + "\n"


def _commented(key: str, value: Any, comments: dict[str, str]) -> str:
    text = f"{key}: {inline(value)}"
    return f"{text:{COMMENT_COLUMN - 2}}  # {comments[key]}" if key in comments else text


def _lecture(outline: Outline, draft: Draft, keys: ClipKeys, advice: list[str], path: Path) -> str:
    name = path.name if path.name.isprintable() else "CONFIG"
    lines = [f"# {line}" for line in draft.phrases.typed("starter.opening", file=inline(name)).splitlines()]
    if outline.warning:
        lines.append(f"# {outline.warning}")
    keys = {"lecture": outline.title, "language": draft.phrases.language, **keys}
    lines += ["", *(f"{key}: {inline(value)}" for key, value in keys.items()), *advice, "", "clips:"]
    for topic in outline.topics:
        comment = topic.heading
        if topic.left_out:
            comment = draft.phrases.typed("starter.left-out", topic=topic.heading, reason=topic.left_out)
        printable = "".join(letter if letter.isprintable() else " " for letter in comment)
        lines += [f"  # {line}" for line in textwrap.wrap(printable, _COMMENT_WIDTH)]
        lines += [*(line for clip in topic.clips for line in item(clip)), ""]
    return "\n".join(lines)


def _contents(outline: Outline, starter: Starter) -> list[str]:
    kept = [topic.heading for topic in outline.topics if topic.clips]
    left_out = [topic.heading for topic in outline.topics if not topic.clips]
    lines = [f"To choose other columns, add --set KEY=COLUMN. The keys are: {', '.join(starter.column_keys)}."]
    if outline.warning:
        lines.append(outline.warning)
    lines.append(f"Topics: {'; '.join(kept)}.")
    if left_out:
        lines.append(f"Left out, for the reasons that the config gives: {'; '.join(left_out)}.")
    return lines


def _findings(draft: Draft, notes: Sequence[str], chosen: ClipKeys) -> list[str]:
    table = draft.table
    valued = {*table.numeric, *table.dated}
    used = [column for value in chosen.values() for column in (value if isinstance(value, list) else [value])]
    passed = [name for name in table.identifiers if name in valued and draft.column(name) not in used]
    kinds = {
        "Numbers": table.numeric,
        "Dates": table.dated,
        "Text": [name for name in table.names if name not in valued],
    }
    lines = [f"Read {table.rows:,} rows and {len(table.names)} columns from {draft.data}."]
    lines += [f"{kind}: {listed(names, _LISTED_COLUMNS)}." for kind, names in kinds.items() if names]
    lines += dict.fromkeys((*table.notes, *notes))
    if passed and not draft.builtin:
        lines.append(f"Passed over as row numbers or IDs: {', '.join(passed)}.")
    if chosen:
        lines.append(f"Chose {'; '.join(f'{key} = {inline(value)}' for key, value in chosen.items())}.")
    return lines


def _read(path: Path, starter: Starter, reading: ClipKeys) -> Table:
    if not path.exists():
        raise InputError(f"There is no file {path}. The built-in data sets are: {', '.join(BUILTIN)}.")
    (checked,) = config.build_settings({"scene": starter.name, "data": str(path.absolute()), **reading})
    return read_table(read_input(path), str(path), **{key: getattr(checked, key) for key in reading})


def _relative(data: Path, folder: Path) -> str:
    data, folder = data.parent.resolve() / data.name, folder.resolve()
    typed = Path(os.path.relpath(data, folder) if data.drive == folder.drive else data).as_posix()
    return f"./{typed}" if typed in BUILTIN or typed.startswith("~") else typed
