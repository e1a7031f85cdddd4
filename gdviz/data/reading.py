import csv

from gdviz.data.table import Table


def read_table(
    content: bytes,
    name: str,
    *,
    sheet: str | int | None = None,
    header: bool | int | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Table:
    rows = [row for row in csv.reader(content.decode(encoding or "utf-8-sig").splitlines()) if row]
    has_header = not rows[0][0].lstrip("-.")[:1].isdigit()
    names = rows.pop(0) if has_header else [f"column {i + 1}" for i in range(len(rows[0]))]
    return Table({n.strip(): [row[i].strip() for row in rows] for i, n in enumerate(names)}, has_header)
