"""Rows that are pictures. The `reconstruction` view tells the same story of them, so it is in drawing/."""

from gdviz.core.errors import InputError
from gdviz.pca.drawing.gallery_story import gallery_story
from gdviz.pca.settings import PcaSettings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View


def check(study: PcaStudy) -> None:
    if study.sample.pixels is None:
        raise InputError("The pictures view needs `pixels`, such as `pixels: 8x8`. Or try `data: digits`.", "view")


VIEW = View(
    name="pictures",
    description="rows that are pictures, rebuilt from their components",
    rank=47,
    story=gallery_story,
    components_needed=1,
    keys=(PcaSettings.pixels,),
    check=check,
)
