"""The keys of the `pca` scene. Each view says which of them it reads, and may add keys of its own."""

import re
from collections.abc import Mapping
from typing import Any, Literal, TypeVar, cast

from gdviz.config.data_settings import Column, DataSettings
from gdviz.config.notation import replacements
from gdviz.config.study import Study
from gdviz.config.values import COLUMN, COLUMNS, SHARE
from gdviz.core.key import Key
from gdviz.core.kinds import (
    DIFFERENT,
    SWITCH,
    WORD,
    Kind,
    choice,
    group,
    is_list,
    named,
    number,
    or_false,
    require,
    several,
    two,
)
from gdviz.core.messages import shown
from gdviz.pca.views import VIEWS
from gdviz.tables import BUILTIN

T = TypeVar("T")
_ORDINAL = number(whole=True, least=1)


def _component(value: Any) -> int:
    """A component's number, which R and FactoMineR print as PC2, Comp.2 or Dim.2."""
    return int(_ORDINAL.read(re.sub(r"(?i)^(pc|comp\.?|dim\.?) *", "", value) if isinstance(value, str) else value))


_COMPONENT = Kind(_component, lambda: {"anyOf": [_ORDINAL.schema(), {"type": "string", "pattern": r"^[Pp][Cc]\d+$"}]})


def _pixels(value: Any) -> tuple[int, int]:
    text = "x".join(map(str, value)) if is_list(value) else str(value)
    if not (match := re.fullmatch(r"\s*([1-9]\d{0,4})\s*[xX×]\s*([1-9]\d{0,4})\s*", text)):
        raise ValueError(f"expected a width and a height, such as 8x8, found {shown(value)}.")
    return int(match[1]), int(match[2])


class PcaSettings(DataSettings):
    symbol_names = ("phi", "Sigma", "Lambda", "M", "Z", "z", "lambda", "alpha", "m", "x")

    columns: Key[tuple[Column, ...] | None] = Key(
        COLUMNS,
        "The variables. Unless set, the numeric columns less `label`, `group` and row numbers or IDs.",
        role="table",
    )
    features: Key[Mapping[str, str]] = Key(
        named(WORD, "{log_mass: log(mass)}"),
        "New columns made by formulas: `{log_mass: log(mass)}`. Unless `columns` is set, each takes the place of those "
        "that it is made from. Otherwise all are added to `columns`, unless that names some.",
        {},
        role="table",
    )
    supplementary: Key[Mapping[str, tuple[Column, ...]]] = Key(
        group({"rows": COLUMNS, "columns": COLUMNS}, "supplementary", "{rows: [12, Texas], columns: [total]}"),
        "The `rows` and `columns` that are placed on the axes but not fitted. Rows go by label or by position from 1.",
        {},
        synonyms=("ind.sup", "quanti.sup", "illustrative"),
        role="table",
        naming=None,
    )
    pixels: Key[tuple[int, int] | None] = Key(
        Kind(_pixels, lambda: {"type": "string", "pattern": r"^\d+ *[xX×] *\d+$"}),
        "The width and height of the picture that each row holds, line by line from the top: `8x8`.",
        role="table",
        naming=None,
    )
    label: Key[Column | Literal[False] | None] = Key(
        or_false(COLUMN, "false"),
        "The column that names the rows, or `false`. Your own rows are labelled only when this is set.",
        role="table",
    )
    group: Key[Column | Literal[False] | None] = Key(
        or_false(COLUMN, "false"), "The column that colours the rows, or `false`.", role="table"
    )
    standardize: Key[bool] = Key(
        SWITCH, "Whether each variable is scaled to unit variance. Pixels are not, unless this is set.", True
    )
    view: Key[str] = Key(
        choice(VIEWS),
        "The idea that the clip shows.",
        "projection",
        synonyms=("panels",),
        components=VIEWS,
        is_strict=True,
        is_swept=True,
        naming="head",
    )
    convention: Key[Literal["princomp", "prcomp", "sklearn", "factominer"]] = Key(
        choice(("princomp", "prcomp", "sklearn", "factominer")),
        "Whose divisor and signs to match.",
        "princomp",
        naming="value",
    )
    flip: Key[tuple[int, ...]] = Key(
        several(_COMPONENT, distinct=True, empty=True), "Components to negate, as `2` or `PC2`.", ()
    )
    variables: Key[tuple[Column, ...] | None] = Key(
        COLUMNS.then(require(lambda names: len(names) in (2, 3), "name two or three.")),
        "The two or three variables of a view that needs a subset. The most telling unless set.",
        role="table",
    )
    components: Key[tuple[int, int]] = Key(
        two(_COMPONENT, "[1, 2]").then(DIFFERENT), "The two components to project on.", (1, 2)
    )
    threshold: Key[float] = Key(SHARE, "The cumulative share of the variance to keep: `0.8` or `80%`.", 0.8)

    def __getitem__(self, key: Key[T]) -> T:
        """Pixels share one unit, and standardising would magnify those that are nearly always blank."""
        if key.name == "standardize" and key.name not in self.given:
            return cast(T, self.picture_size is None)
        return super().__getitem__(key)

    @property
    def picture_size(self) -> tuple[int, int] | None:
        """`pixels`, or those of a built-in set that is used whole."""
        builtin = BUILTIN.get(self.data or "")
        is_whole = self.columns is None and not self.features and not self.supplementary.get("columns")
        return self.pixels or (builtin.pixels if builtin and is_whole else None)

    def made_columns(self) -> tuple[str, ...]:
        return tuple(self.features)

    def symbols(self, study: Study) -> Mapping[str, str]:
        return replacements(self.notation)
