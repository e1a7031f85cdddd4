"""From two of the variables to a biplot."""

import numpy as np

from gdviz.core.errors import InputError
from gdviz.core.key import Key
from gdviz.core.kinds import SWITCH, number
from gdviz.draw.canvas.cell import named
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat, Moment
from gdviz.film.story import Readout, Story
from gdviz.pca.drawing.biplot import Pose, arrows_of, biplot
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.motion import turn
from gdviz.pca.drawing.overlay import followed_by
from gdviz.pca.drawing.story import arrows_note, pca_story
from gdviz.pca.drawing.supplementary import in_biplot
from gdviz.pca.drawing.weights import Column, with_weights
from gdviz.pca.settings import PcaSettings
from gdviz.pca.sim.ellipses import FEWEST
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.projection.ellipses import GroupEllipses

BIPLOT = Key(number(whole=True, least=0, most=1), "The `scale` of R's biplot.", 0, name="biplot", after="components")
ELLIPSES = Key(
    SWITCH, "Makes `projection` draw each group's centre and 95% ellipse.", False, name="ellipses", after="group"
)
_LEAST_SHOWN = 0.01  # of the variance, by the two variables that a clip opens on


def _opening_variables(study: PcaStudy) -> list[int]:
    """Those that the config names, or the most telling pair, or the two widest if that pair hardly varies."""
    pair, variances = [study.variables.index(name) for name in study.subset(2).variables], study.pca.spread**2
    if study.chosen or study.pca.standardized or variances[pair].sum() >= _LEAST_SHOWN * study.pca.total:
        return pair
    return [int(index) for index in np.argsort(-variances, kind="stable")[:2]]


def story(study: PcaStudy, look: Look) -> Story:
    # Groups that lie apart on the first two components may be mixed on any others.
    display, pca = Display(study, look, keyed=max(study.settings.components) > 2), study.pca
    say, count = display.say, len(study.variables)
    x, y = _opening_variables(study)
    a, b = pair = display.pair
    along_variables = np.zeros((count, 2))
    along_variables[[x, y], [0, 1]] = 1
    divisors = (pca.sdev[pair] * np.sqrt(study.rows)) ** study.settings[BIPLOT]
    start = Pose(along_variables, display.axes_as_fitted(x, y), np.ones(count), has_arrows=False)
    end = Pose(pca.loadings[:, pair], (display.axis(a), display.axis(b)), np.ones(count), divisors)
    directions = turn(start.directions, end.directions)

    def in_view(turned: float) -> str:
        # The components span all the variance, so this needs no covariance matrix.
        return display.share(float(pca.proportion @ ((pca.loadings.T @ directions(turned)) ** 2).sum(axis=1)))

    def live_share(moment: Moment) -> str:
        return in_view(moment.eased("turn", 0.1, 0.9))

    components = {"first": display.component(a), "second": display.component(b)}
    if count == 2:
        opening, turning, result = "whole", "turn_whole", "result_whole"
    elif sorted(pair) == [0, 1]:
        opening, turning, result = "start", "turn", "result"
    else:
        opening, turning, result = "start", "turn_other", "result_other"
    if start.is_lopsided(display.data):
        turning = "turn_other"  # the axes come to share a scale, so the points are not seen to spread out
    result = say(result, share=in_view(1), **components)
    beats = [
        Beat("start", 0, say(opening, count=count, share=in_view(0), names=display.naming(x, y)), key=True),
        Beat("turn", 4.5, say(turning, **components), rest=0.2),
        Beat("plane", 0, result, key=True),
        Beat("arrows", 1.8, say("arrows"), gives_away=("arrows",), instead=result),
        Beat("end", 0, display.meanings(pair), gives_away=("arrows", "weights"), instead=result),
    ]
    overlays, notes = in_biplot(display, divisors, end.magnification(display.data)), [arrows_note(display)]
    if study.settings[ELLIPSES]:
        ellipses = GroupEllipses(display, pca.scores[:, pair] / divisors)
        overlays, notes = [ellipses, *overlays], [*notes, ellipses.note()]
    columns = [
        Column(
            (say(axis), display.component(component)),
            (start.directions[:, index], end.directions[:, index]),
            display.coefficient,
            display.accent,
            gives_away=("arrows", "weights"),
        )
        for index, (axis, component) in enumerate([("across", a), ("up", b)])
    ]
    picture = named("biplot", biplot(display, start, end, "arrows", overlays))
    return pca_story(
        display,
        study,
        with_weights(picture, display, columns, "turn", arrows_of(display, start, end)),
        followed_by(beats, overlays, "meaning"),
        [Readout(say("in_view"), live_share, look.theme.model)] if count > 2 else [],
        notes,
        method=say(f"scale{study.settings[BIPLOT]}", factor=end.magnification(display.data)),
        parts=("arrows", "weights", *display.names_part),
        overlays=overlays,
        values={"share": live_share},
    )


def check(study: PcaStudy) -> None:
    last = max(study.settings.components)
    if study.settings[BIPLOT] == 1 and not study.pca.eigenvalues[last - 1]:
        raise InputError(f"PC{last} has no variance, so `biplot: 1` cannot scale it to 1. Use `biplot: 0`.", "biplot")
    if study.settings[ELLIPSES]:
        if study.groups is None:
            raise InputError("`ellipses` draws one for each group. Name the groups' column in `group`.", "ellipses")
        if max(map(len, study.members.values()), default=0) < FEWEST:
            raise InputError(f"An ellipse needs at least {FEWEST} rows, and no group has that many.", "ellipses")


VIEW = View(
    name="projection",
    description="from two variables to a biplot",
    rank=5,
    story=story,
    variables_shown=2,
    keys=(PcaSettings.variables, PcaSettings.components, BIPLOT, ELLIPSES),
    check=check,
)
