"""Render configs/gallery.yaml into renders/gallery/, and write docs/gallery.md from the config's own text."""

import re
import textwrap
from pathlib import Path

import gdviz

ROOT = Path(__file__).parent.parent
CONFIG = ROOT / "configs" / "gallery.yaml"
INTRODUCTION = """\
# Gallery

Each clip was made by the YAML above it, which is a whole config as it stands. They come from
[configs/gallery.yaml](../configs/gallery.yaml), as small GIFs; the default is a 1080p MP4 at 30 frames a second.
`houses` and `exams` are synthetic, and [the other data sets keep their credits](data.md).

For whole lectures, see `regression-lecture.yaml`, `optimizers.yaml`, `pca-lecture.yaml` and, in Portuguese,
`aula-regressao.yaml` and `aula-acp.yaml` in [configs/](../configs).
"""


def page():
    sections = [INTRODUCTION]
    entries = re.findall(r"^  # (.+)\n  - name: (.+)\n((?:    .+\n)+)", CONFIG.read_text(encoding="utf-8"), re.M)
    for about, name, keys in entries:
        sections.append(
            f"{about}\n\n```yaml\n{textwrap.dedent(keys)}```\n\n![{about}](../renders/gallery/{name}.gif)\n"
        )
    return "\n---\n\n".join(sections)


if __name__ == "__main__":
    for clip in gdviz.load(CONFIG):
        clip.save(ROOT / "renders" / "gallery" / f"{clip.name}.gif")
    (ROOT / "docs" / "gallery.md").write_text(page(), encoding="utf-8")
