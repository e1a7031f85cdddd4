"""A clip's look, from its settings and files."""

from gdviz.config.study import Inputs, Study
from gdviz.core.caseless import caseless
from gdviz.draw.style.look import Look
from gdviz.draw.style.markup import authored
from gdviz.draw.style.notation import Notation
from gdviz.draw.style.phrases import Phrases
from gdviz.draw.style.themes import THEMES
from gdviz.tables import BUILTIN


def look_of(study: Study, inputs: Inputs) -> Look:
    settings = study.settings
    theme = THEMES[settings.theme].recolored(**settings.colors)
    data, labels = getattr(settings, "data", None), getattr(settings, "labels", {})
    coding = study.coding()
    return Look(
        theme,
        Phrases(settings.language, Notation(settings.symbols(study))),
        inputs.files.get(settings.font or "", settings.font),
        data if data in BUILTIN else None,
        {caseless(column): authored(text) for column, text in labels.items()},
        coding.units,
        coding.indicators,
    )
