"""The table that a clip names."""

from collections.abc import Iterable
from functools import lru_cache

from gdviz.config.data_settings import Column, DataSettings
from gdviz.config.inputs import Inputs
from gdviz.config.labels import check_labels
from gdviz.core.errors import InputError
from gdviz.tables import BUILTIN, DataSet, Table, builtin_table, read_table

# The clips of a sweep share one file, so it is read once. The cache tells arguments apart by their type too, because
# `header: true` and `header: 1` are equal in Python.
_read = lru_cache(maxsize=2, typed=True)(read_table)


def table_of(settings: DataSettings, inputs: Inputs, columns: Iterable[Column | None] = ()) -> Table:
    """`columns` are those that the clip asks for."""
    table = _table(settings, inputs, columns)
    check_labels(settings, table)
    return table.with_numbers(inputs.cells) if inputs.cells else table


def _table(settings: DataSettings, inputs: Inputs, columns: Iterable[Column | None]) -> Table:
    if inputs.table is not None:
        return inputs.table.with_missing_and_dates(settings.missing, settings.dates)
    if settings.data is None:
        raise InputError("This clip needs `data`: a built-in name, or a file.", "data")
    if settings.data not in inputs.files:
        return builtin_table(settings.data).with_missing_and_dates(settings.missing, settings.dates)
    return _read(
        inputs.files[settings.data],
        settings.data,
        sheet=settings.sheet,
        header=settings.header,
        separator=settings.separator,
        decimal=settings.decimal,
        encoding=settings.encoding,
        totals=settings.totals,
        missing=settings.missing,
        dates=settings.dates,
        wanted=tuple(str(column).strip() for column in columns if column is not None),
    )


def builtin_of(settings: DataSettings, inputs: Inputs) -> DataSet | None:
    """The built-in data set that `table_of` reads, if it reads one."""
    if inputs.table is not None or settings.data is None or settings.data in inputs.files:
        return None
    return BUILTIN.get(settings.data)
