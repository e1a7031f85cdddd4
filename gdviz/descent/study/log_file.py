"""A log as CSV."""

from gdviz.descent.sim.log import Log

_WRITTEN_ROWS = 10_000


def write_log(log: Log) -> str:
    from msgspec import json  # `simulate` writes no log unless asked

    measures = {name: values for name, values in log.measures.items() if name != "rows_seen"}
    header = ["iteration", *(f"theta_{j}" for j in range(log.theta.shape[1])), *measures]
    parts = [",".join(header)]
    for at in range(0, len(log.cost), _WRITTEN_ROWS):
        columns = [each[at : at + _WRITTEN_ROWS].tolist() for each in (log.iteration, *log.theta.T, *measures.values())]
        # msgspec writes the shortest digits that read back exactly, as `repr` does, in a fraction of the time.
        # Its [[1,2],[3,null]] becomes CSV by losing the brackets and the nulls.
        as_json = json.encode(list(zip(*columns, strict=True)))
        parts.append(as_json[2:-2].replace(b"],[", b"\n").replace(b"null", b"").decode())
    return "\n".join([*parts, ""])
