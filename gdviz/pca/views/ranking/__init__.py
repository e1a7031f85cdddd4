"""The rows line up along PC1, an index made from all the variables."""

from dataclasses import replace

import numpy as np

from gdviz.core.arrays import Floats, Indices
from gdviz.draw.canvas.cell import named
from gdviz.draw.style.look import Look
from gdviz.draw.timeline import Beat
from gdviz.film.story import Readout, Story
from gdviz.pca.drawing.display import Display
from gdviz.pca.drawing.overlay import followed_by
from gdviz.pca.drawing.story import pca_story, stated_after
from gdviz.pca.drawing.supplementary import SupplementaryRows
from gdviz.pca.drawing.weights import Column, with_weights
from gdviz.pca.sim import findings
from gdviz.pca.study import PcaStudy
from gdviz.pca.views import View
from gdviz.pca.views.ranking.panel import names_rows, ranking
from gdviz.pca.wording import one_caption, sides_in_words

_LITTLE = 0.5  # of the variance


class _Newcomers(SupplementaryRows):
    """Supplementary rows, each just above the row whose place it would take."""

    @property
    def places(self) -> Indices:
        """Each one's rank among the fitted rows, from 1."""
        return 1 + np.searchsorted(np.sort(-self.fitted[:, 0]), -self.scores[:, 0])

    @property
    def points(self) -> Floats:
        return np.column_stack([super().points, 0.5 - self.places])

    def beats(self) -> list[Beat]:
        say, count, (arrival,) = self.display.say, self.display.numbers.count, super().beats()
        places = self.display.listed(
            say("place", name=name, place=count(place))
            for name, place in zip(self.display.extra_row_names, self.places.tolist(), strict=True)
        )
        result = say("places", places=places, rows=count(self.display.study.rows))
        return [replace(arrival, key=False), replace(arrival, name="places", seconds=0, caption=result)]


def _as_an_index(study: PcaStudy, direction: findings.Direction | None) -> PcaStudy:
    """The study with PC1 running in its direction, whatever the convention. A `flip` of PC1 is obeyed as typed."""
    if 1 in study.settings.flip or direction is None or not direction.is_backwards:
        return study
    return replace(study, settings=study.settings.changed(flip=(1, *study.settings.flip)))


def _why_this_way(display: Display, study: PcaStudy, direction: findings.Direction | None) -> str:
    """The small print on PC1's sign. `study` has the sign that the clip's convention and flips give."""
    if direction is None:
        return display.say("either_way")
    if direction.column is not None and 1 not in study.settings.flip:
        r = display.correlation(display.study.supplementary_correlations[direction.column, 0])
        return display.say("guided", name=display.extra_column_names[direction.column], r=r)
    return "" if display.study is study else display.say("reversed")


def _who_is_at_the_ends(display: Display, has_a_top: bool) -> str:
    """The rows, or the groups where only they have names."""
    study, scores = display.study, display.pca.scores[:, 0]
    key, name_of, spread = "rows", display.row_name, float(np.ptp(scores))
    if not names_rows(display):
        names = [name for name in display.group_things.names if name in study.members]
        scores = np.array([scores[study.members[name]].mean() for name in names])
        key, name_of = "groups", lambda row: display.groups[row].name
    found = findings.ends(scores, spread)
    if found is None:
        return display.say("level")
    first, last = (display.listed(map(name_of, end), letters=30) for end in (found.top, found.bottom))
    key = key if has_a_top else f"{key}_at_ends"
    return display.say(key, first=first, last=last, column=display.short_name(study.sample.group or ""))


def _what_a_high_score_means(display: Display) -> str:
    found = findings.meaning(display.pca, 0)
    if found.kind == "unsettled":
        return display.say("fragile")
    if found.kind in ("alike", "together"):
        key = "all_high" if found.rising else "all_low"
        if found.minor:
            return display.say(f"{key}_but", minor=display.listed(display.names[index] for index in found.minor))
        return display.say(key)
    high, low = sides_in_words(display.look.phrases, found, display.names)
    if found.kind == "contrast":
        return display.say("high_and_low", high=high, low=low)
    return display.say("high" if high else "low", names=high or low)


def story(study: PcaStudy, look: Look) -> Story:
    direction = findings.direction(study.pca.loadings[:, 0], study.supplementary_correlations[:, 0])
    display = Display(_as_an_index(study, direction), look)
    say, pca = display.say, display.pca
    weights, share = pca.loadings[:, 0], display.share(pca.proportion[0])
    verdict = one_caption(_who_is_at_the_ends(display, direction is not None), _what_a_high_score_means(display))
    names = ("names",) if names_rows(display) else ()
    newcomers = display.study.supplementary_scores[:, :1]
    overlays = [_Newcomers(display, newcomers, pca.scores[:, :1])] if len(newcomers) else []
    beats = [
        Beat("start", 0, say("start", count=len(weights))),
        Beat("weigh", 1.6, say("weigh")),
        Beat("weights", 0, display.meaning(0), key=True, gives_away=("weights",), instead=say("weigh")),
        Beat("project", 2.4, say("project"), rest=0.2),
        Beat("index", 0, say("little" if pca.proportion[0] < _LITTLE else "index", share=share), key=True),
        Beat("sort", 3, say("sort" if direction else "sort_either_way"), rest=0.2),
        Beat("end", 0, verdict, gives_away=("weights", *(names or ("groups",))), instead=say("sorted")),
    ]
    column = Column((say("weight"),) * 2, (0 * weights, weights), display.coefficient, display.accent)
    return pca_story(
        display,
        study,
        with_weights(named("ranking", ranking(display, overlays)), display, [column], "weigh"),
        followed_by(beats, overlays, "order"),
        [Readout(say("kept"), stated_after("project", share), look.theme.model)],
        [_why_this_way(display, study, direction)],
        parts=("weights", "residuals", *names),
        overlays=overlays,
    )


VIEW = View(name="ranking", description="the rows line up along PC1", rank=25, story=story, components_needed=1)
