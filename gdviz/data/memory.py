from typing import Any

from gdviz.data.table import Table


def table_from(data: Any) -> Table:
    if hasattr(data, "keys"):
        return Table({str(name): [str(cell) for cell in data[name]] for name in data})
    return Table({f"column {i + 1}": list(map(str, c)) for i, c in enumerate(zip(*data, strict=True))}, False)
