"""A user's table or a built-in one, as named columns."""

from gdviz.data.builtin import BUILTIN, DataSet, builtin_table
from gdviz.data.memory import table_from
from gdviz.data.names import listed
from gdviz.data.reading import read_table
from gdviz.data.table import Table
from gdviz.data.writing import write_csv

__all__ = ["BUILTIN", "DataSet", "Table", "builtin_table", "listed", "read_table", "table_from", "write_csv"]
