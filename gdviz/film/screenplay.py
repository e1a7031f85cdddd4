"""A clip before it is timed or drawn: its look, its story, and the lecturer's script laid over that."""

from dataclasses import replace

from gdviz.config.registries import SCENES
from gdviz.config.study import Inputs, Study
from gdviz.draw.style.markup import authored
from gdviz.film.look import look_of
from gdviz.film.script.writer import Script


class Screenplay:
    def __init__(self, study: Study, inputs: Inputs) -> None:
        self.settings = settings = study.settings
        self.look = look_of(study, inputs)
        self.story = SCENES[settings.scene].story(study, self.look)
        if settings.title is not None:
            self.story = replace(self.story, title=authored(settings.title))
        self.script = Script(self.story, settings)
