"""One update worked through with numbers, in each form asked for; or the normal equation."""

from gdviz.config.registries import Scene
from gdviz.core.components import deferred
from gdviz.descent.settings import StepSettings
from gdviz.descent.study.step import step_study

SCENE = Scene(
    name="step",
    description="one update worked through with numbers",
    rank=30,
    usual_seconds=60,
    settings=StepSettings,
    study=step_study,
    story=deferred("gdviz.descent.scenes.step.story", "story"),
    without=("label", "panels"),
)
