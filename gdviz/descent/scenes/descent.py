"""One run: the fit, the cost's landscape and the cost's curve.

Its story and its tables are imported on first use, because `simulate` needs neither.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gdviz.config.registries import NumberTable, Scene
from gdviz.descent.settings import DescentSettings
from gdviz.descent.study.single import descent_study

if TYPE_CHECKING:
    from gdviz.descent.study.run import Run
    from gdviz.draw.style.look import Look
    from gdviz.film.story import Story


def _story(run: Run, look: Look) -> Story:
    from gdviz.descent.scenes.run_story import story

    return story(run, look)


def _tables(run: Run, look: Look) -> list[NumberTable]:
    from gdviz.descent.handout import run_tables

    return run_tables(run, look)


SCENE = Scene(
    name="descent",
    description="one run: the fit, the cost contour and the cost curve",
    rank=10,
    settings=DescentSettings,
    study=descent_study,
    tables=_tables,
    story=_story,
    without=("label",),
)
