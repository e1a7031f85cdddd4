"""The topics of a lecture on PCA, from the geometry to the interpretation. The findings decide which are kept."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gdviz.config.starter import ClipKeys, Draft, FallsFlat
from gdviz.pca.sim import findings
from gdviz.pca.sim.influence import influence
from gdviz.pca.sim.lines import best_lines
from gdviz.pca.sim.selection import telling_variables
from gdviz.pca.study import PcaStudy

_GEOMETRY = ("rotation", "regression", "cloud", "steps")
_VISIBLE_TURN = 5  # degrees
_LOOSE = 0.8  # At this correlation, a standardised pair's regression line is visibly flatter than PC1.
_MOST_ROWS_FOR_AN_OUTLIER = 2000
_MOST_VARIABLES_READ = 30
_MOST_GROUPS_RINGED, _FEWEST_IN_A_RING = 5, 8
_APART = 0.2  # The share of the plane's variance that lies between groups which can be seen apart.
_A_SUMMARY = 0.4  # The share of the variance that PC1 needs to stand for the table.


@dataclass(frozen=True)
class Trial:
    draft: Draft
    whole: PcaStudy

    @cached_property
    def pair(self) -> PcaStudy:
        return self.whole.subset(2)

    def clip(self, view: str, **keys: object) -> ClipKeys:
        """A view that these data are known to allow."""
        clip: ClipKeys = {"name": view, "view": view, **keys}
        if view in _GEOMETRY and len(self.whole.members) > _MOST_GROUPS_RINGED:
            clip["group"] = False  # so many colours would hide the lines and the projected points
        self.draft.study(clip)
        return clip

    def require(self, holds: object, reason: str, **values: float) -> None:
        if not holds:
            raise FallsFlat(self.draft.say(reason, **values))

    def require_variables(self, count: int) -> None:
        self.require(self.whole.pca.components >= count, "few-variables", count=count)

    def require_few_variables(self) -> None:
        self.require(len(self.whole.variables) <= _MOST_VARIABLES_READ, "many-variables")

    def require_settled(self) -> None:
        self.require(findings.rival(self.whole.pca, 0) is None, "unsettled")


def opening(trial: Trial) -> ClipKeys:
    draft, study = trial.draft, trial.whole
    rows, variables = map(draft.phrases.numbers.count, (study.rows, len(study.variables)))
    text = draft.say("question", rows=rows, variables=variables)
    return {"name": "title", "scene": "card", "title": draft.say("title"), "text": text}


def _has_a_long_axis(study: PcaStudy) -> bool:
    correlation = np.atleast_2d(np.corrcoef(study.values.T))[0, 1:]
    return not findings.strongest(correlation).is_weak


def direction(trial: Trial) -> list[ClipKeys]:
    trial.require(_has_a_long_axis(trial.pair), "round")
    script = [trial.draft.question("rotation"), {"at": "project", "show": ["optimum"]}]
    return [trial.draft.card("direction"), trial.clip("rotation", hide=["optimum"], script=script)]


def regression(trial: Trial) -> list[ClipKeys]:
    trial.require(_has_a_long_axis(trial.pair), "round")
    if (gap := _gap_between_lines(trial.pair)) >= _VISIBLE_TURN:
        return [trial.clip("regression")]
    # The usual pair is often too close for its lines to part.
    looser = [trial.whole.variables[index] for index in telling_variables(trial.whole.pca, 2, _LOOSE)]
    clip = trial.clip("regression", variables=[trial.draft.column(name) for name in looser])
    pair = trial.draft.study(clip).subset(2)
    if _has_a_long_axis(pair) and _gap_between_lines(pair) >= _VISIBLE_TURN:
        return [clip]
    raise FallsFlat(trial.draft.say("regression-flat", degrees=round(gap, 1)))


def _gap_between_lines(pair: PcaStudy) -> float:
    vertical, _, perpendicular = best_lines(pair.pca)
    return math.degrees(abs(vertical.angle - perpendicular.angle))


def cloud(trial: Trial) -> list[ClipKeys]:
    trial.require_variables(3)
    trial.require(findings.rival(trial.whole.subset(3).pca, 2) is None, "cloud-flat")
    return [trial.clip("cloud")]


def steps(trial: Trial) -> list[ClipKeys]:
    return [trial.draft.card("steps"), trial.clip("steps")]


def scaling(trial: Trial) -> list[ClipKeys]:
    study = trial.whole
    trial.require(study.settings.standardize, "scaling-off")
    trial.require_settled()
    trial.require(findings.scaling(study.solved(False), study.pca).effect == "turns", "scaling-flat")
    return [trial.clip("scaling", script=[trial.draft.question("scaling")])]


def scree(trial: Trial) -> list[ClipKeys]:
    trial.require_variables(3)
    return [trial.draft.card("scree"), trial.clip("scree")]


def projection(trial: Trial) -> list[ClipKeys]:
    keys = {"ellipses": True} if _has_groups_apart(trial.whole) else {}
    clip = trial.clip("projection", **keys)
    if findings.meaning(trial.whole.pca, 0).kind != "unsettled":
        # The question comes before the caption that answers it, which is the last unless something is added later.
        has_more = keys or trial.whole.settings.supplementary
        clip["script"] = [trial.draft.question("projection", "meaning" if has_more else "end")]
    return [trial.draft.card("projection"), clip]


def _has_groups_apart(study: PcaStudy) -> bool:
    groups, scores = list(study.members.values()), study.pca.scores[:, :2]
    between = sum(len(rows) * np.sum(scores[rows].mean(axis=0) ** 2) for rows in groups)
    are_few = 0 < len(groups) <= _MOST_GROUPS_RINGED and min(map(len, groups)) >= _FEWEST_IN_A_RING
    return bool(are_few and between >= _APART * np.sum(scores**2))


def correlation(trial: Trial) -> list[ClipKeys]:
    trial.require_variables(3)
    trial.require_few_variables()
    trial.require(_has_a_long_axis(trial.pair), "round")
    return [trial.clip("correlation")]


def contributions(trial: Trial) -> list[ClipKeys]:
    trial.require_variables(4)
    trial.require_few_variables()
    trial.require_settled()
    return [trial.clip("contributions")]


def ranking(trial: Trial) -> list[ClipKeys]:
    study = trial.whole
    trial.require(study.labels, "ranking-unnamed")
    trial.require_settled()
    share = float(study.pca.proportion[0])
    trial.require(share >= _A_SUMMARY, "ranking-flat", percent=round(100 * share))
    return [trial.clip("ranking")]


def outlier(trial: Trial) -> list[ClipKeys]:
    study = trial.whole
    trial.require(study.rows <= _MOST_ROWS_FOR_AN_OUTLIER, "outlier-many")
    trial.require_few_variables()
    trial.require_settled()
    most = float(influence(study.pca, study.values).degrees[0])
    trial.require(most >= _VISIBLE_TURN, "outlier-flat", degrees=math.ceil(10 * most) / 10)
    return [trial.clip("outlier")]


def reconstruction(trial: Trial) -> list[ClipKeys]:
    trial.require_variables(3)
    pictures = [trial.clip("pictures")] if trial.whole.sample.pixels else []
    return [*pictures, trial.clip("reconstruction")]
