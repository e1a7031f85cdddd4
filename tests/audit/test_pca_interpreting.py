"""Every claim of the views that interpret a PCA, and of supplementary marks and ellipses, against plain numpy."""

from types import SimpleNamespace

import numpy as np
import pytest

import gdviz

from . import pca_phrases
from .harness import Audit, heard
from .pca_phrases import index_of, is_shown_as, listed
from .pca_reference import Components
from .test_pca import case_of

QUICK = 14
NEUTRAL = {
    "pca-contributions": "title cos2 ring bars guess shade signs name_them",
    "pca-outlier": "title turned across up up_two all without influence remove guess others",
    "pca-regression": "title on predicting error_* start measure_* turn guess compare",
    "pca-pictures": "title basis original rebuilt mean_name stored to_mean mean components",
    "pca-supplementary": "guess beyond",
    "pca-ellipses": "draw guess",
}
AUDIT = Audit("pca", [f"{section}.{name}" for section, names in NEUTRAL.items() for name in names.split()])
check = AUDIT.check


def extended(case, with_rows):
    """The case's table with two supplementary columns, and perhaps two supplementary rows at its end."""
    values, draw = case.pca.values, case.draw
    first = case.pca.x @ case.pca.weights[:, 0]
    extra = np.column_stack([first / first.std() * draw.choice([0, 0.7, 4]), first * 0]) + draw.normal(
        size=(len(values), 2)
    )
    table = case.table | {f"w{90 + at}": [*column, *[0.0] * case.incomplete] for at, column in enumerate(extra.T)}
    asked = {"columns": ["w90", "w91"][: draw.integers(1, 3)]}
    if with_rows:
        count = len(table["v0"])
        table = {
            name: [*column, "w80", "w81"] if name == "who" else [*column, *draw.normal(size=2)]
            for name, column in table.items()
        }
        asked["rows"] = [count + 1, count + 2]
    return table, asked, extra[:, : len(asked["columns"])]


def test_claims(seed):
    case, faults = case_of(seed), []
    names, rows = case.pca.names, len(case.pca.values)
    pair = [3, 2] if len(names) > 2 and case.draw.random() < 0.3 else [1, 2]
    clips = {
        "contributions": {"components": pair},
        "projection": {"components": pair},
        "outlier": {"highlight": ["row 2"]} if case.draw.random() < 0.3 else {},
        "regression": {"variables": case.draw.choice(names, 2, replace=False).tolist()},
        "pictures": {"pixels": f"{len(names)}x1"},
    }
    for view, keys in clips.items():
        table, ref = case.table, SimpleNamespace(case=case, view=view, pair=pair, keys=keys)
        if "components" in keys:
            table, keys["supplementary"], ref.extra = extended(case, view == "projection")
        if view == "projection" and "group" in case.keys and np.unique(case.teams, return_counts=True)[1].max() >= 5:
            keys["ellipses"] = True
        ref.pca = case.pca.of(*keys.get("variables", names))
        ref.clip = gdviz.clip(scene="pca", data=table, view=view, **case.keys, **keys)
        if view == "outlier":
            ref.rests = [
                Components(np.delete(ref.pca.values, row, 0), names, ref.pca.standardize, "princomp")
                for row in range(rows)
            ]
            ref.turns = np.array([degrees(ref.pca.weights[:, 0], rest.weights[:, 0]) for rest in ref.rests])
        phrases = heard(ref.clip)
        faults += [f"{view}: {fault}" for audit in (AUDIT, pca_phrases.AUDIT) for fault in audit.faults(ref, phrases)]
    assert not faults, case.keys


def test_every_phrase_that_asserts_something_has_a_check():
    assert [key for key in AUDIT.unaccounted() if key.partition(".")[0] in NEUTRAL] == []
    assert AUDIT.stale() == []


RESULTS = {
    "pca-contributions.all_well pca-contributions.all_half pca-contributions.poorly": "shade",
    "pca-outlier.turns pca-outlier.slight pca-outlier.tied_after pca-outlier.tied_before": "swing",
    "pca-outlier.none_matters pca-outlier.several_matter pca-outlier.another_matters pca-outlier.most": "others",
    "pca-regression.best_axis": "to-first-axis",
    "pca-regression.between pca-regression.alike pca-regression.follows pca-regression.tied": "compare",
    "pca-supplementary.repeats pca-supplementary.mirrors": "extra-columns",
    "pca-supplementary.correlates pca-supplementary.both pca-supplementary.weak": "extra-columns",
    "pca-ellipses.covers": "ellipses",
}
MOTION_BEFORE = {key: beat for keys, beat in RESULTS.items() for key in keys.split()}


@check(*MOTION_BEFORE)
def a_result_waits_for_its_motion(ref, said):
    assert said.moments[0].progress(MOTION_BEFORE[said.key]) == 1


@check("pca-contributions.start", "pca-contributions.line")
def even_share(ref, said):
    assert said["count"] == len(ref.pca.names)
    assert said.number("share") == pytest.approx(1 / said["count"], rel=0.005)


@check("pca-contributions.even")
def even(ref, said):
    shares = ref.pca.weights[:, index_of(said["component"])] ** 2
    assert shares == pytest.approx(1 / len(shares), rel=0.2501)


@check("pca-contributions.above")
def above(ref, said):
    shares, (named, count) = ref.pca.weights[:, index_of(said["component"])] ** 2, listed(said["names"])
    past = np.flatnonzero(shares > 1.000001 / len(shares))
    assert set(named) <= set(past)
    assert count == said["count"] == len(past)
    assert is_shown_as(said["share"], shares[past].sum())


def cos2_of(ref):
    """By regression on the two components, as the share of each variable that they reproduce."""
    scores = ref.pca.x @ ref.pca.weights[:, np.subtract(ref.pair, 1)]
    scores = scores[:, scores.std(axis=0) > 1e-7 * ref.pca.total**0.5]
    return ((scores @ np.linalg.lstsq(scores, ref.pca.x)[0]) ** 2).sum(axis=0) / (ref.pca.x**2).sum(axis=0)


def has_one_plane(ref):
    """Whether the two components are more than a choice among ties. If not, gdviz's choice is as good as ours."""
    return all(ref.pca.is_clear(number - 1, 1e-6) or ref.pca.shares[number - 1] < 1e-14 for number in ref.pair)


@check("pca-contributions.all_well", "pca-contributions.all_half")
def all_shown(ref, said):
    if has_one_plane(ref):
        assert cos2_of(ref).min() >= (0.7 if said.key.endswith("well") else 0.5) - 1e-9
        assert is_shown_as(said["least"], cos2_of(ref).min())


@check("pca-contributions.poorly")
def poorly(ref, said):
    if has_one_plane(ref):
        poor, (named, count) = np.flatnonzero(cos2_of(ref) < 0.5), listed(said["names"])
        assert set(named) <= set(poor)
        assert count == len(poor)


def degrees(one, other):
    return np.degrees(np.arccos(min(abs(one @ other), 1)))


def row_of(said):
    name = said["name"]
    return int(name[1:]) if name.startswith("w") else int(name.removeprefix("row ")) - 1


def is_angle(text, value):
    return is_shown_as(text.removesuffix("°"), value)


def has_directions(ref):
    """In an exact tie, any direction is PC1."""
    return all(each.is_clear(0, 1e-6) for each in (ref.pca, *ref.rests))


@check("pca-outlier.start")
def all_rows(ref, said):
    assert said.number("rows") == len(ref.pca.values)
    assert is_shown_as(said["share"], ref.pca.shares[0])


@check("pca-outlier.swing", "pca-outlier.swing_scaled")
def anew(ref, said):
    assert ref.pca.standardize == said.key.endswith("scaled")


@check("pca-outlier.turns", "pca-outlier.slight", "pca-outlier.tied_after", "pca-outlier.tied_before")
def turn(ref, said):
    row = ref.removed = row_of(said)
    if has_directions(ref):
        assert is_angle(said["angle"], ref.turns[row])
        assert row == 1 if ref.keys else ref.turns[row] >= ref.turns.max() - 1e-4
    if said.key.endswith("slight"):
        assert ref.turns[row] < 5
    if "tied" in said.key:
        assert not (ref.rests[row] if said.key.endswith("after") else ref.pca).is_clear(0, 0.051)


@check("pca-outlier.share")
def share_of_the_rest(ref, said):
    assert is_shown_as(said["before"], ref.pca.shares[0])
    assert is_shown_as(said["after"], ref.rests[ref.removed].shares[0])


@check(
    *(f"pca-outlier.{name}" for name in ("none_matters", "several_matter", "another_matters", "most", "of_those_tried"))
)
def largest_turn(ref, said):
    if has_directions(ref):
        second, first = np.sort(ref.turns)[-2:]
        assert is_angle(said["angle"], first)
        assert (first < 5) == said.key.endswith("none_matters")
        if "name" in said.values:
            assert row_of(said) == ref.turns.argmax()
            assert second < 0.96 * first
            assert (row_of(said) == ref.removed) == said.key.endswith("most")
        assert "next" not in said.values or is_angle(said["next"], second)
        assert not said.key.endswith("several_matter") or second > 0.94 * first


@check("pca-outlier.diagonal")
def diagonal(ref, said):
    assert ref.pca.standardize
    assert len(ref.pca.names) == 2
    for text, each in ((said["before"], ref.pca), (said["after"], ref.rests[ref.removed])):
        assert is_shown_as(text, each.correlations[0, 1]) or abs(each.correlations[0, 1]) < 1e-9


@check("pca-regression.stretched")
def stretched(ref, said):
    assert ref.pca.variance_shares.max() > 0.9


def angles_of(ref):
    """Of the regression of y on x, that of x on y, and PC1, in degrees from the x axis."""
    x, y = ref.pca.x.T
    on_x, on_y = abs(np.polyfit(x, y, 1)[0]), abs(np.polyfit(y, x, 1)[0])
    return np.degrees([np.arctan(on_x), np.arctan2(1, on_y), np.arctan2(*abs(ref.pca.weights[::-1, 0]))])


@check("pca-regression.best_regression", "pca-regression.best_inverse")
def regression(ref, said):
    known, predicted = ref.pca.x[:, ref.pca.at(said["of"], said["to"])].T
    slope = np.polyfit(known, predicted, 1)[0]
    drawn = np.inf if said["slope"] == "∞" else said.number("slope")
    assert (drawn if said["of"] == ref.pca.names[0] else 1 / drawn) == pytest.approx(slope, rel=0.006, abs=1e-9)
    if said["of"] == ref.pca.names[1]:
        assert said.number("coefficient") == pytest.approx(slope, rel=0.006, abs=1e-9)


@check("pca-regression.best_axis")
def first_axis(ref, said):
    across, up = ref.pca.weights[:, 0]
    assert said.number("slope") == pytest.approx(up / across, rel=0.006)


@check("pca-regression.between")
def between(ref, said):
    on_x, on_y, first = angles_of(ref)
    assert on_x < first < on_y


@check("pca-regression.alike", "pca-regression.tied")
def by_correlation(ref, said):
    assert is_shown_as(said["r"], ref.pca.correlations[0, 1]) or abs(ref.pca.correlations[0, 1]) < 1e-9
    if said.key.endswith("alike"):
        assert np.ptp(angles_of(ref)) < 2.001
        assert abs(ref.pca.correlations[0, 1]) > 0.9
    else:
        assert np.ptp(angles_of(ref)[:2]) > 80
        assert not ref.pca.is_clear(0, 0.051)


@check("pca-regression.follows")
def follows(ref, said):
    wide, narrow = ref.pca.at(said["wide"], said["narrow"])
    angles = angles_of(ref)
    assert ref.pca.variance_shares[wide] > 0.5
    assert abs(angles[2] - angles[wide]) < min(9, abs(angles[2] - angles[narrow]) / 8)


@check("pca-pictures.start")
def picture_size(ref, said):
    assert said["width"] * said["height"] == said["pixels"] == len(ref.pca.names)


@check("pca-pictures.some")
def kept(ref, said):
    ref.count = said["count"]
    assert said["pixels"] == len(ref.pca.names)
    assert is_shown_as(said["share"], 1 - ref.pca.error(said["count"]))


@check("pca-pictures.saving", "pca-pictures.no_saving")
def stored(ref, said):
    weights = ref.pca.weights[:, : ref.count]
    assert said.number("stored") == weights.size + (ref.pca.x @ weights).size + len(ref.pca.names)
    assert said.number("original") == ref.pca.values.size
    assert (said.number("stored") < said.number("original")) == said.key.endswith(".saving")


@check("pca-supplementary.note", "pca-supplementary.rows", "pca-supplementary.columns")
def not_fitted(ref, said):
    assert ref.clip.summary()["sdev"] == pytest.approx(ref.pca.eigenvalues**0.5, abs=1e-7 * ref.pca.total**0.5)
    if "count" in said.values:
        assert said["count"] == len(ref.keys["supplementary"][said.key.partition(".")[2]])


@check(*(f"pca-supplementary.{name}" for name in ("repeats", "mirrors", "correlates", "both", "weak")))
def correlation(ref, said):
    # Signs, and directions within a tie, are the clip's own.
    scores = np.array(ref.clip.summary()["scores"])
    r = {
        (f"w{90 + at}", number - 1): np.corrcoef(column, scores[:, number - 1])[0, 1]
        if scores[:, number - 1].any()
        else 0
        for at, column in enumerate(ref.extra.T)
        for number in ref.pair
    }
    largest = max(map(abs, r.values()))
    if said.key.endswith("weak"):
        assert largest < 0.3
        assert is_shown_as(said["r"], largest)
    elif said.key.endswith("both"):
        for component, text in ((said["first"], said["r1"]), (said["second"], said["r2"])):
            assert is_shown_as(text, own := r[said["name"], index_of(component)])
            assert abs(own) >= 0.3
    else:
        assert min(abs(r[said["name"], number - 1]) for number in ref.pair) < 0.3
        assert is_shown_as(said["r"], own := r[said["name"], index_of(said["component"])])
        assert {"repeats": own >= 0.95, "mirrors": own <= -0.95, "correlates": abs(own) >= 0.3}[
            said.key.partition(".")[2]
        ]


@check("pca-ellipses.covers", "pca-ellipses.too_small")
def coverage(ref, said):
    scores = np.array(ref.clip.summary()["scores"])[:, np.subtract(ref.pair, 1)]
    groups = [scores[ref.case.teams == team] for team in set(ref.case.teams)]
    centred = [points - points.mean(axis=0) for points in groups if len(points) >= 5]
    if said.key.endswith("too_small"):
        assert said["count"] == len(groups) - len(centred)
        return
    distances = np.concatenate(
        [((each @ np.linalg.pinv(np.cov(each.T), 1e-12)) * each).sum(axis=1) for each in centred]
    )
    assert said["level"] == "95%"
    assert (said.number("inside"), said.number("rows")) == ((distances <= 5.991465).sum(), len(distances))  # χ²(2)
