"""The arguments and options that several commands share."""

import os
from pathlib import Path

import click


def _path(typed: str) -> Path:
    return Path(os.path.expanduser(typed))  # noqa: PTH111 - Windows' shells leave ~ to us, and Path's raises on ~$x


PATH = click.types.FuncParamType(_path)

config = click.argument("config", type=PATH)
output = click.option(
    "-o", "--output", type=PATH, default="renders", metavar="DIR", show_default=True, help="Write into DIR/<config>/."
)
overrides = click.option(
    "--set", "overrides", multiple=True, metavar="KEY=VALUE", help="Change a key for every clip. May be repeated."
)
only = click.option("--only", multiple=True, metavar="NAME", help="Just this clip; * is a wildcard. May be repeated.")
draft = click.option("--draft", is_flag=True, help="Small and quick, into DIR/<config>.draft/.")
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Clips at a time.  [default: one for each core]"
)
scheduler = click.option("--scheduler", metavar="ADDRESS", help="Render on the Dask cluster at this address.")
