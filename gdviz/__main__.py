"""The `gdviz` command."""

import gc
import signal

from gdviz.batch.process import tune


def main() -> None:
    tune()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    from gdviz.cli import cli

    try:
        cli(prog_name="gdviz")
    finally:
        gc.freeze()  # spares the interpreter a last walk through everything that was imported


if __name__ == "__main__":
    main()
