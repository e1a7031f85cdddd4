"""Several runs on shared axes and one clock.

Its story and its tables are imported on first use, because `simulate` needs neither.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gdviz.config.registries import NumberTable, Scene
from gdviz.descent.settings import RaceSettings
from gdviz.descent.study.race import race_study

if TYPE_CHECKING:
    from gdviz.descent.study.race import Race
    from gdviz.draw.style.look import Look
    from gdviz.film.story import Story


def _story(race: Race, look: Look) -> Story:
    from gdviz.descent.scenes.race_story import story

    return story(race, look)


def _tables(race: Race, look: Look) -> list[NumberTable]:
    from gdviz.descent.handout import race_tables

    return race_tables(race, look)


SCENE = Scene(
    name="race",
    description="several runs on shared axes and one clock",
    rank=20,
    usual_seconds=25,
    settings=RaceSettings,
    study=race_study,
    tables=_tables,
    story=_story,
    without=("label",),
)
