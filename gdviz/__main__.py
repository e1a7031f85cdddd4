"""The `gdviz` command."""

import atexit
import os
import signal
import sys
from contextlib import suppress

from gdviz.publish.batch.process import tune


def main() -> None:
    status: list[int] = []
    atexit.register(_leave_quickly, status)  # The first to be registered is the last to run.
    tune()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    from gdviz.cli import cli

    try:
        # On Windows, click would expand the wildcards of --only and the $ and % of --set.
        cli(prog_name="gdviz", windows_expand_args=False)
    except SystemExit as ending:
        if isinstance(ending.code, int):
            status.append(ending.code)
        raise


def _leave_quickly(status: list[int]) -> None:
    """After an orderly end, spare Python the twentieth of a second that it takes to dismantle what was imported."""
    if status:
        with suppress(OSError, ValueError, AttributeError):  # a stream is closed, or missing
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status[0])


if __name__ == "__main__":
    main()
