"""One run: the fit, the cost's landscape and the cost's curve."""

from gdviz.config.registries import Scene
from gdviz.core.components import deferred
from gdviz.descent.settings import DescentSettings
from gdviz.descent.study.single import descent_study

SCENE = Scene(
    name="descent",
    description="one run: the fit, the cost contour and the cost curve",
    rank=10,
    settings=DescentSettings,
    study=descent_study,
    tables=deferred("gdviz.descent.handout", "run_tables"),
    story=deferred("gdviz.descent.scenes.run_story", "story"),
    without=("label",),
)
