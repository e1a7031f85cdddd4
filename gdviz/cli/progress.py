"""Progress on standard error: bars on a terminal, plain lines in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from gdviz.cli.lines import Lines
from gdviz.publish.batch.progress import Progress


@contextmanager
def showing_progress() -> Iterator[Progress]:
    if sys.stderr.isatty():
        from gdviz.cli.bars import Bars

        with Bars() as bars:
            yield bars
    else:
        yield Lines()
