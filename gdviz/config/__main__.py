"""Writes the reference page: `python -m gdviz.config docs/config.md`."""

import sys
from pathlib import Path

from gdviz.config import reference

Path(sys.argv[1]).write_text(reference(), encoding="utf-8", newline="\n")
