"""Principal components. Each view is a module that chooses panels, beats and captions."""

from gdviz.registry import VIEWS
from gdviz.scenes.story import Story
from gdviz.studies import Study
from gdviz.studies.pca.study import PcaStudy
from gdviz.style.look import Look


def story(study: Study, look: Look) -> Story:
    assert isinstance(study, PcaStudy)
    told: Story = VIEWS[study.settings.view].load()(study, look)
    return told
