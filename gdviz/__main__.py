"""The `gdviz` command."""

import gc

from gdviz.batch.process import tune


def main() -> None:
    tune()
    from gdviz.cli import cli

    try:
        cli(prog_name="gdviz")
    finally:
        gc.freeze()  # spares the interpreter a last walk through everything that was imported


if __name__ == "__main__":
    main()
