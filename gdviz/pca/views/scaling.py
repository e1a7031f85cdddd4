"""The unscaled solution turns into the standardised one."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats
from gdviz.draw.canvas.cell import named
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Readout, Story
from gdviz.pca.drawing.biplot import Pose, arrows_of, biplot
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.story import arrows_note, constant, pca_story, stated_after
from gdviz.pca.drawing.weights import Column, with_weights
from gdviz.pca.sim import findings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View

_VISIBLE_CHANGE = 0.1  # in a weight


def _opening(display: Display, found: findings.Scaling, shares: Floats) -> str:
    if found.widest is None:
        return display.say("no_widest")
    key = "dominates" if found.dominates else "start"
    return display.say(key, name=display.names[found.widest], share=display.share(shares[found.widest]))


def _ending(display: Display, found: findings.Scaling, before: Floats, after: Floats) -> str:
    if found.effect == "unsettled":
        return display.say("tied")
    if found.effect == "slight":
        return display.say("alike" if before @ after > 0 else "opposite")
    widest = found.widest
    if widest is None or abs(before[widest]) - abs(after[widest]) < _VISIBLE_CHANGE:
        return display.say("other")
    weights = {"before": display.coefficient(before[widest]), "after": display.coefficient(after[widest])}
    return display.say("changed", name=display.names[widest], **weights)


def story(study: PcaStudy, look: Look) -> Story:
    unscaled, display = (
        Display(replace(study, settings=study.settings.changed(standardize=standardize)), look, keeps_units=True)
        for standardize in (False, True)
    )
    say, raw, scaled = display.say, unscaled.pca, display.pca
    start = Pose(raw.loadings[:, :2], (unscaled.axis(0), unscaled.axis(1)), scaled.scale)
    end = Pose(scaled.loadings[:, :2], (display.axis(0), display.axis(1)), np.ones(len(scaled.scale)))
    shares = (raw.spread**2 / raw.total, scaled.spread**2 / scaled.total)
    recipes = (raw.loadings[:, 0], scaled.loadings[:, 0])
    found, parts = findings.scaling(raw, scaled), ("arrows", "weights")
    opening = _opening(display, found, shares[0])
    beats = [
        Beat("start", 0, opening, rest=4.5, key=True, gives_away=parts, instead=say("no_widest")),
        Beat("turn", 5, say("turn"), rest=0.2),
        Beat("end", 0, _ending(display, found, *recipes), gives_away=parts, instead=say("done")),
    ]
    columns = [
        Column((say("variance"),) * 2, shares, display.share, look.theme.tint(look.theme.muted, 0.7), gives_away=()),
        Column((say("weight"),) * 2, recipes, display.coefficient, display.accent, gives_away=parts),
    ]
    readouts = [
        Readout(say("unscaled"), constant(display.share(raw.proportion[0])), look.theme.muted),
        Readout(say("standardised"), stated_after("turn", display.share(scaled.proportion[0])), look.theme.model),
    ]
    picture = named("biplot", biplot(display, start, end))
    return pca_story(
        display,
        study,
        with_weights(picture, display, columns, "turn", arrows_of(display, start, end)),
        beats,
        readouts,
        [arrows_note(display)],
        method=say("arrows"),
        parts=(*parts, *display.names_part),
        values={"share_unscaled": readouts[0].value},
        states_scale=False,
    )


VIEW = View(
    name="scaling",
    description="the unscaled solution turns into the standardised one",
    rank=35,
    story=story,
    always_standardizes=True,
)
