"""Which columns are a clip's x and y: those that it names, a built-in table's usual ones, or the only ones left."""

from gdviz.core.errors import InputError
from gdviz.descent.settings import DescentSettings
from gdviz.descent.sim.losses import LOSSES
from gdviz.descent.study.classes import count_classes
from gdviz.tables import DataSet, Features, Table, listed


def x_and_y(
    settings: DescentSettings, table: Table, features: Features, usual: DataSet | None
) -> tuple[tuple[str, ...], str]:
    x, y = _named(settings, features)
    most_classes = LOSSES[settings.loss].most_classes
    if not any(name in features.formulas for name in x):  # An `x` that names features is the whole list.
        x += [name for name in features.formulas if name != y]
    if usual:
        usual_y = usual.group if most_classes and usual.group else usual.y
        if not y and usual_y not in features.sources(x):
            y = usual_y
        x = x or [name for name in (usual.x, usual.second_x) if name and name != y]
    if not (x and y):
        x, y = _completed(x, y, table, features, most_classes)
    if y in x:
        raise InputError(f"{y!r} is both `x` and `y`. Choose another column for one of them.", "x")
    return tuple(x), y


def _named(settings: DescentSettings, features: Features) -> tuple[list[str], str | None]:
    """One fault names all the columns that are unknown."""
    asked = [(column, "x") for column in settings.x or ()]
    if settings.y is not None:
        asked.append((settings.y, "y"))
    found, faults = [], []
    for column, key in asked:
        try:
            found.append(features.find(column, key))
        except InputError as fault:
            faults.append((fault, column, key))
    if faults:
        first = faults[0][0]
        also = "".join(f" Also check {str(column)!r} in `{key}`." for _, column, key in faults[1:13])
        raise InputError(f"{first}{also}", first.key)
    if settings.y is None:
        return found, None
    return found[:-1], found[-1]


def _completed(
    x: list[str], y: str | None, table: Table, features: Features, most_classes: int
) -> tuple[list[str], str]:
    """Fill in x and y where the table leaves no choice. Of just two columns, x is the first."""

    def holds_classes(name: str) -> bool:
        return most_classes > 0 and 2 <= count_classes(table, name) <= most_classes

    missing = [f"`{key}`" for key, value in (("x", x), ("y", y)) if not value]
    taken, numeric = features.sources([*x, y] if y else x), set(table.numeric)
    usable = [name for name in table.names if name in numeric or (not y and holds_classes(name))]
    free = [name for name in usable if name not in taken]
    if len(free) > len(missing):
        free = [name for name in free if name not in table.identifiers]
    if len(free) < len(missing) and not x:
        free = [*(name for name in table.dated if name not in taken), *free]
    if len(free) != len(missing):
        message = f"Say which columns to use with {' and '.join(missing)}. There are: {listed(table.names)}."
        raise InputError(message, "y" if x else "x")
    free.sort(key=holds_classes)  # A column of classes goes last, and so becomes y.
    return x or free[:1], y or free[-1]
