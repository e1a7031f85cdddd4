"""The data rebuilt from more and more components."""

from itertools import pairwise

import numpy as np

from gdviz.draw.canvas.cell import beside, named
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Readout, Story
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.gallery_story import gallery_story
from gdviz.pca.drawing.stops import adding, once_there, stops_of
from gdviz.pca.drawing.story import pca_story
from gdviz.pca.settings import PcaSettings
from gdviz.pca.sim import findings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.reconstruction.panels import error_left, rebuilt

_SHARES = {"most": 0.8, "nearly-all": 0.95}


def _variables(display: Display) -> list[int]:
    """Those that the config names or points at, or else the closest to PC1 and to PC2, which change the most."""
    study = display.study
    if study.chosen:
        return [study.variables.index(name) for name in study.chosen]
    with_first, with_second = study.pca.variable_correlations[:, :2].T
    pointed = display.pointed_variables
    if len(pointed) >= 2:
        return pointed[:2]
    first = pointed[0] if pointed else findings.strongest(with_first).holders[0]
    others = [index for index in np.flatnonzero(study.pca.spread).tolist() if index != first]
    return [first, others[findings.strongest(with_second[others]).holders[0]]]


def story(study: PcaStudy, look: Look) -> Story:
    if study.sample.pixels and not study.chosen:
        return gallery_story(study, look)
    display, pca = Display(study, look), study.pca
    say, (x, y), stops = display.say, _variables(display), stops_of(display, _SHARES, display.rank)
    errors = {count: display.share(pca.error(count) / pca.total) for _, count in stops}

    beats = [
        Beat("start", 0, say("start", names=display.naming(x, y))),
        Beat(stops[0].motion, 1.6, say("to_mean"), rest=0.2),
        Beat(stops[0].name, 0, say("none"), key=True),
    ]
    for before, stop in pairwise(stops):
        count, added = stop.components, adding(display, before, stop)
        beats.append(Beat(stop.motion, 1.6, added, rest=0.2))
        if count == display.rank:
            beats.append(Beat(stop.name, 0, say("all" if count == len(study.variables) else "enough", count=count)))
        else:
            result = say("some", count=count, share=errors[count])
            beats.append(Beat(stop.name, 0, result, key=True, gives_away=("residuals",), instead=added))

    used, error = once_there(stops, {count: look.numbers.count(count) for count in errors}), once_there(stops, errors)
    return pca_story(
        display,
        study,
        beside((1.3, named("cloud", rebuilt(display, (x, y), stops))), (1, named("error", error_left(display, stops)))),
        beats,
        [Readout(look.say("pca.components"), used), Readout(say("error"), error, look.theme.optimum, ("residuals",))],
        parts=("residuals",),
        values={"components": used, "error": error},
    )


VIEW = View(
    name="reconstruction",
    description="the data rebuilt from more and more components",
    rank=45,
    story=story,
    keys=(PcaSettings.variables, PcaSettings.pixels),
    variables_shown=2,
)
