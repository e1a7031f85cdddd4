"""Several runs on shared axes and one clock."""

from gdviz.config.registries import Scene
from gdviz.core.components import deferred
from gdviz.descent.settings import RaceSettings
from gdviz.descent.study.race import race_study

SCENE = Scene(
    name="race",
    description="several runs on shared axes and one clock",
    rank=20,
    usual_seconds=25,
    settings=RaceSettings,
    study=race_study,
    tables=deferred("gdviz.descent.handout", "race_tables"),
    story=deferred("gdviz.descent.scenes.race_story", "story"),
    without=("label",),
)
