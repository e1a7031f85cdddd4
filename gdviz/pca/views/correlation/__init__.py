"""The variables' correlation matrix becomes the components' diagonal one."""

import numpy as np

from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Story
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import pca_story
from gdviz.pca.drawing.supplementary import in_circle
from gdviz.pca.settings import PcaSettings
from gdviz.pca.sim import findings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.correlation.matrix import correlations, matrices, variables_shown


def _overlap(display: Display) -> tuple[str, bool]:
    """The caption of the variables' matrix, and whether all their correlations are weak."""
    shown = variables_shown(display)
    rows, columns = np.triu_indices(len(shown), 1)
    found = findings.strongest(np.nan_to_num(matrices(display)[0][rows, columns]))
    size = display.correlation(abs(found.r))
    if len(shown) < len(display.names):
        return display.say("among_some", r=size), False
    if found.is_weak:
        return display.say("weak", r=size), True
    if not found.is_clear:
        return display.say("several", r=size), False
    x, y = (shown[side[found.holders[0]]] for side in (rows, columns))
    return display.say("start", names=display.naming(x, y), r=display.correlation(found.r)), False


def _closest(display: Display) -> str:
    if findings.rival(display.pca, 0) is not None:
        return display.meaning(0)
    found = findings.strongest(display.pca.variable_correlations[:, 0])
    names = display.listed(display.names[index] for index in found.holders)
    if found.is_clear:
        return display.say("closest", name=names, r=display.correlation(found.r))
    return display.say("equally_close", names=names, r=display.correlation(abs(found.r)))


def story(study: PcaStudy, look: Look) -> Story:
    display = Display(study, look)
    say, count, shown = display.say, len(display.names), len(variables_shown(display))
    (opening, is_weak), (first, second) = _overlap(display), map(display.component, display.pair)
    circle = say("circle", first=first, second=second)
    overlays = in_circle(display)
    beats = [
        Beat("start", 0, opening, rest=4, key=True),
        Beat("columns", 2.2, say("columns")),
        Beat("closest", 0, _closest(display), key=True, gives_away=("arrows",), instead=say("columns")),
        Beat("circle", 2.4, circle),
        Beat("meaning", 0, display.meanings(display.pair), key=True, gives_away=("arrows",), instead=circle),
        *(beat for overlay in overlays for beat in overlay.beats()),
        Beat("rows", 2.2, say("rows")),
        Beat("end", 0, say("little_gain" if is_weak else "uncorrelated")),
    ]
    notes = [say("some", shown=shown, count=count)] if shown < count else []
    return pca_story(
        display,
        study,
        correlations(display),
        beats,
        notes=notes,
        parts=("arrows",),
        draws_rows=False,
        overlays=overlays,
    )


VIEW = View(
    name="correlation",
    description="the correlation matrix becomes diagonal",
    rank=40,
    story=story,
    keys=(PcaSettings.components,),
)
