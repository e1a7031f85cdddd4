"""The keys that say which table a clip reads, and how. Scenes that work on data extend `DataSettings`."""

from collections.abc import Mapping
from typing import Any, Literal, Self, cast

from gdviz.config import values
from gdviz.config.notation import NOTATION
from gdviz.config.registries import SCENES
from gdviz.config.settings import Members, Problems, Settings
from gdviz.config.texts import MARKUP
from gdviz.core.key import Key, one_file
from gdviz.core.kinds import SWITCH, WORD, Kind, choice, named, or_false, several
from gdviz.tables import BUILTIN

Column = str | int


def needs_data(source: str) -> str:
    return f"applies to 'data', and this clip has a '{source}'. Remove it."


def _data_file(data: str) -> dict[str, str]:
    return {} if data in BUILTIN else one_file(data)


def _table_key(kind: Kind, description: str, **traits: Any) -> Key[Any]:
    return Key(kind, description, role="table", naming=traits.pop("naming", None), **traits)


class DataSettings(Settings):
    """The keys of every scene that reads a table."""

    data: Key[str | None] = Key(
        values.DATA,
        "A built-in data set, or a table's path relative to the config.",
        synonyms=("file", "csv", "dataset", "path"),
        files=_data_file,
        role="source",
        naming="head",
    )
    sheet: Key[str | int | None] = _table_key(
        values.COLUMN, "A workbook's sheet, by name or by position from 1.", naming="key and value"
    )
    header: Key[bool | int | None] = _table_key(values.HEADER, "Whether the table has a header, or its row from 1.")
    separator: Key[str | None] = _table_key(
        values.SEPARATOR, "The character between cells, in quotes, or `tab` or `space`.", synonyms=("delimiter", "sep")
    )
    decimal: Key[Literal[".", ","] | None] = _table_key(choice((".", ",")), "The table's decimal mark, in quotes.")
    encoding: Key[str | None] = _table_key(
        values.ENCODING, "The table's encoding, if not UTF-8, UTF-16 or Windows-1252."
    )
    totals: Key[bool | None] = _table_key(
        SWITCH, "Whether the table has rows of totals or means. `false` keeps every row.", naming="key and value"
    )
    missing: Key[tuple[str, ...] | None] = _table_key(
        several(WORD, empty=True),
        "The values that mean missing, in place of the usual ones such as `NA`. A blank always does.",
    )
    dates: Key[str | Literal[False] | None] = _table_key(
        or_false(choice(("dmy", "mdy", "ymd")), "false"),
        "The order of day, month and year in the table's dates, or `false` if it has none.",
    )
    labels: Key[Mapping[str, str]] = _table_key(
        named(MARKUP, "{size: Area}"),
        "The text shown for a column, a group or a row.",
        default={},
        is_merged=True,
        is_text=True,
    )
    notation: Key[Mapping[str, str]] = Key(
        NOTATION,
        "Your symbols in place of ours, as TeX: `{J: L, h: f}`. See [Notation](config.md#notation).",
        {},
        is_merged=True,
        is_shared=True,
        naming=None,
    )

    @property
    def excused_labels(self) -> tuple[str, ...]:
        """The shared `labels` that may be meant for another clip."""
        return cast(tuple[str, ...], self.given.get("excused_labels", ()))

    def with_excused_labels(self, names: tuple[str, ...]) -> Self:
        changes: dict[str, Any] = {"excused_labels": names}
        for name, key in self.declared().items():
            if isinstance(key, Members):
                changes[name] = tuple(member.changed(excused_labels=names) for member in self[key])
        return self.changed(**changes)

    def made_columns(self) -> tuple[str, ...]:
        """The names of the columns that the clip adds to its table."""
        return ()

    @classmethod
    def missing_keys(cls, scene: str, typed: Mapping[str, Any], has_table: bool) -> Problems:
        declared = [key for name, key in cls.declared().items() if name not in SCENES[scene].without]
        sources, has_data = [key.name for key in declared if key.is_source], has_table or "data" in typed
        members = [member.given for key in declared if isinstance(key, Members) for member in typed[key.name]]
        if not has_data and not all(any(source in keys for source in sources) for keys in members or [typed]):
            others = "".join(f", or '{source}'" for source in sources[1:])
            yield "data", f"missing. Add 'data:' with a file or one of {', '.join(BUILTIN)}{others}."
        for source in (key.name for key in declared if key.role == "other source" and key.name in typed):
            if has_data:
                yield source, f"a clip works on 'data' or on a '{source}', not on both. Remove one."
            else:
                yield from (
                    (key.name, needs_data(source)) for key in declared if key.role == "table" and key.name in typed
                )
