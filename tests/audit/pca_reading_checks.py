"""Checks of ranking, scree, scaling, correlation, reconstruction and ascent."""

import re

import numpy as np
import pytest

from .pca_phrases import assert_are_the_main_ones, check, heaviest_side, index_of, is_shown_as, listed


def weights_cancel(ref):
    """Whether the heavier sign has under 67.5% of the weight. In a tie, the weights are the clip's own."""
    weights = ref.pca.weights[:, 0] if ref.pca.is_clear(0, 1e-6) else np.array(ref.clip.summary()["loadings"])[:, 0]
    lighter, heavier = sorted([weights[weights > 0].sum(), -weights[weights < 0].sum()])
    return heavier < 0.675 * (heavier + lighter)


def index_weights(ref):
    """PC1 with the sum of its weights positive. Under `flip`, or if they cancel, it has the sign that is reported."""
    if ref.case.keys["flip"] or weights_cancel(ref):
        return np.array(ref.clip.summary()["loadings"])[:, 0]
    return ref.pca.weights[:, 0] * np.sign(ref.pca.weights[:, 0].sum())


@check("pca-ranking.either_way", "pca-ranking.sort_either_way")
def the_direction_is_a_convention(ref, said):
    assert weights_cancel(ref)


@check("pca-ranking.reversed")
def reversed_sign(ref, said):
    assert np.array(ref.clip.summary()["loadings"])[:, 0].sum() < 1e-6


def group_means(ref, scores):
    return {int(team[1:]): scores[ref.case.teams == team].mean() for team in set(ref.case.teams)}


@check("pca-ranking.rows", "pca-ranking.groups", "pca-ranking.rows_at_ends", "pca-ranking.groups_at_ends")
def ends_of_the_ranking(ref, said):
    assert weights_cancel(ref) == said.key.endswith("at_ends")
    if not ref.pca.is_clear(0, 1e-6):
        return
    scores = ref.pca.x @ index_weights(ref)
    places = group_means(ref, scores) if "groups" in said.key else dict(enumerate(scores))
    for end, sign in (("first", 1), ("last", -1)):
        named, count = listed(re.sub(r"row (\d+)", lambda found: f"w{int(found[1]) - 1}", said[end]))
        best = max(sign * score for score in places.values())
        behind = {name: (best - sign * score) / np.ptp(scores) for name, score in places.items()}
        assert all(behind[name] < 0.011 for name in named)
        assert sum(gap < 0.009 for gap in behind.values()) <= count


@check("pca-ranking.level")
def no_group_stands_out(ref, said):
    scores = ref.pca.x @ ref.pca.weights[:, 0]
    assert not ref.pca.is_clear(0, 1e-6) or np.ptp(list(group_means(ref, scores).values())) < 0.021 * np.ptp(scores)


@check("pca-ranking.fragile", "pca-scaling.tied")
def the_first_has_a_rival(ref, said):
    assert not (ref.pca.scaled(True) if ref.view == "scaling" else ref.pca).is_clear(0, 0.06)


@check("pca-ranking.all_high", "pca-ranking.all_low", "pca-ranking.all_high_but", "pca-ranking.all_low_but")
def a_high_score_means_all(ref, said):
    r = ref.pca.correlations_with(ref.pca.x @ index_weights(ref))
    assert (np.delete(r, listed(said.values.get("minor", ""))[0]) * (1 if "high" in said.key else -1) > 0).all()
    assert "high" in said.key or ref.case.keys["flip"]


@check("pca-ranking.high", "pca-ranking.low", "pca-ranking.high_and_low")
def a_high_score_means_some(ref, said):
    weights, main = index_weights(ref), []
    sides = {said.key.partition(".")[2]: said["names"]} if "names" in said.values else said.values
    for side, text in sides.items():
        main += list(variables := heaviest_side(weights, text))
        assert (ref.pca.correlations_with(ref.pca.x @ weights)[variables] * (1 if side == "high" else -1) > 0).all()
    assert_are_the_main_ones(weights, main)


def kept_by_rules(ref):
    eigenvalues, mean = ref.pca.eigenvalues, ref.pca.total / len(ref.pca.names)
    short = np.cumsum(ref.pca.shares) < ref.case.keys["threshold"] - 1e-8
    return int((eigenvalues > mean * (1 + 1e-8)).sum()), int(short.sum()) + 1


@check("pca-scree.kaiser")
def kaisers_line(ref, said):
    assert said["mean"] == pytest.approx(np.diag(ref.pca.covariance).mean())


@check("pca-scree.kaiser_keeps", "pca-scree.kaiser_barely", "pca-scree.kaiser_line")
def kaiser_keeps(ref, said):
    assert said["count"] == kept_by_rules(ref)[0]
    if "component" in said.values:
        assert ref.pca.shares[index_of(said["component"])] == pytest.approx(1 / len(ref.pca.names), rel=0.06)


@check("pca-scree.cumulative_keeps", "pca-scree.cumulative_line")
def threshold_keeps(ref, said):
    assert said["count"] == kept_by_rules(ref)[1]
    assert "share" not in said.values or is_shown_as(said["share"], ref.pca.shares[: said["count"]].sum())


@check("pca-scree.parallel_keeps", "pca-scree.parallel_line")
def parallel_keeps(ref, said):
    """Both sides simulate, so the count need only lie between those of a strict and of a lenient line."""
    pca, noise = ref.pca, np.random.default_rng(0).normal(size=(120, *ref.pca.x.shape))
    noise -= noise.mean(axis=1, keepdims=True)
    noise *= np.sqrt(np.diag(pca.covariance)) / np.linalg.norm(noise, axis=1, keepdims=True)
    variances = np.linalg.svd(noise, compute_uv=False)[:, : len(pca.eigenvalues)] ** 2
    lines = variances.max(axis=0) * (1 + 1e-6), np.percentile(variances, 80, axis=0) * (1 - 1e-6)
    least, most = (np.cumprod(pca.eigenvalues > line).sum() for line in lines)
    assert least <= said["count"] <= most


@check("pca-scree.agree", "pca-scree.differ")
def the_rules_together(ref, said):
    counts = {*kept_by_rules(ref), ref.clip.summary()["keep"]["parallel"]}
    assert (said["least"], said["count"]) == (min(counts), max(counts))
    assert (len(counts) == 1) == said.key.endswith("agree")


@check("pca-scree.first_only")
def first_only(ref, said):
    assert said["shown"] < said["count"] == len(ref.pca.eigenvalues)


@check("pca-scaling.start", "pca-scaling.dominates")
def the_widest(ref, said):
    shares = ref.pca.scaled(False).variance_shares
    (own,) = shares[ref.pca.at(said["name"])]
    assert is_shown_as(said["share"], own)
    assert np.sort(shares)[-2] < 0.96 * own


@check("pca-scaling.alike", "pca-scaling.opposite", "pca-scaling.changed", "pca-scaling.other")
def what_scaling_does(ref, said):
    raw, scaled = ref.pca.scaled(False), ref.pca.scaled(True)
    assert scaled.is_clear(0)
    if raw.is_clear(0, 1e-6):
        before, after = np.abs(raw.weights[:, 0]), np.abs(scaled.weights[:, 0])
        is_alike = abs(raw.weights[:, 0] @ scaled.weights[:, 0]) > 0.98
        assert is_alike == said.key.endswith(("alike", "opposite"))
        if "name" in said.values:
            (at,) = ref.pca.at(said["name"])
            stated = [abs(float(said[key].replace("−", "-").lstrip("≈"))) for key in ("before", "after")]
            assert stated == pytest.approx([before[at], after[at]], abs=0.0051)


def pair_sizes(ref):
    return np.sort(np.abs(ref.pca.correlations[np.triu_indices(len(ref.pca.names), 1)]))[::-1]


@check("pca-correlation.start")
def the_closest_pair(ref, said):
    r = ref.pca.correlations[tuple(ref.pca.at(*said["names"].split(" and ")))]
    assert is_shown_as(said["r"], r)
    assert (pair_sizes(ref) > abs(r) - 0.009).sum() == 1


@check("pca-correlation.start", "pca-correlation.several", "pca-correlation.weak", "pca-correlation.little_gain")
def the_strongest_correlation(ref, said):
    assert "r" not in said.values or is_shown_as(said["r"].replace("<", ">").replace("−", ""), pair_sizes(ref)[0])
    assert (pair_sizes(ref)[0] < 0.3) == said.key.endswith(("weak", "little_gain"))


@check("pca-correlation.among_some")
def some_pair_reaches(ref, said):
    assert any(is_shown_as(said["r"], size) for size in pair_sizes(ref))


@check("pca-correlation.closest", "pca-correlation.equally_close")
def closest_to_the_first(ref, said):
    sizes = np.abs(ref.pca.correlations_with(ref.pca.x @ ref.pca.weights[:, 0]))
    named, count = listed(said.values.get("name") or said["names"])
    assert ref.pca.is_clear(0)
    assert is_shown_as(said["r"].replace("<", ">").replace("−", ""), sizes.max())
    assert (sizes[named] > sizes.max() - 0.011).all()
    assert (sizes > sizes.max() - 0.009).sum() <= count


@check("pca-reconstruction.some")
def error_left(ref, said):
    assert is_shown_as(said["share"], ref.pca.error(said["count"])) or ref.pca.error(said["count"]) < 1e-11
    assert said.moments[0].progress(f"to-{said.moments[0].beat}") == 1


@check("pca-reconstruction.all", "pca-reconstruction.enough")
def nothing_left(ref, said):
    assert ref.pca.error(said["count"]) < 1e-12
    assert (said["count"] == len(ref.pca.names)) == said.key.endswith("all")


@check("pca-ascent.climb")
def there_is_a_hill(ref, said):
    assert ref.pca.eigenvalues[0] > ref.pca.eigenvalues[1] * (1 + 1e-10)


@check("pca-ascent.top", "pca-ascent.eigenvalue")
def the_top(ref, said):
    assert said["value"] == pytest.approx(ref.pca.eigenvalues[0])


@check("pca-ascent.unfinished")
def the_hill_is_almost_flat(ref, said):
    assert ref.pca.eigenvalues[1] > 0.99 * ref.pca.eigenvalues[0]
