"""Checks of what all views say, and of projection, rotation, steps and cloud."""

import numpy as np
import pytest

import gdviz

from .pca_phrases import assert_are_the_main_ones, check, heaviest_side, index_of, is_shown_as, listed

RESULTS = {
    "pca-projection.result pca-projection.result_other pca-projection.result_whole": "turn",
    "pca-rotation.best pca-rotation.tied pca-rotation.nearly_tied": "settle",
    "pca-rotation.second pca-rotation.nothing_left": "across",
    "pca-steps.correlation": "covariance",
    "pca-steps.eigenvalues pca-steps.tied": "eigenvectors",
    "pca-steps.uncorrelated": "rotate",
    "pca-steps.kept": "drop",
    "pca-cloud.distance pca-cloud.flat": "fall",
    "pca-cloud.faced": "face",
    "pca-ranking.index pca-ranking.little": "project",
    "pca-ranking.rows pca-ranking.groups": "sort",
    "pca-scree.first pca-scree.first_unscaled": "bars",
    "pca-scree.kaiser_keeps pca-scree.kaiser_barely": "kaiser",
    "pca-scree.cumulative_keeps": "cumulative",
    "pca-scree.parallel_keeps pca-scree.agree pca-scree.differ": "parallel",
    "pca-scaling.changed pca-scaling.alike pca-scaling.opposite pca-scaling.other pca-scaling.tied": "turn",
    "pca-correlation.closest pca-correlation.equally_close": "columns",
    "pca-correlation.uncorrelated pca-correlation.little_gain": "rows",
    "pca-reconstruction.all pca-reconstruction.enough": "to-end",
    "pca-ascent.top pca-ascent.unfinished": "climb",
}
MOTION_BEFORE = {key: beat for keys, beat in RESULTS.items() for key in keys.split()}


@check(*MOTION_BEFORE)
def a_result_waits_for_its_motion(ref, said):
    assert not said.moments or said.moments[0].progress(MOTION_BEFORE[said.key]) == 1


@check("pca.axis")
def axis(ref, said):
    both = [ref.pca.scaled(True), ref.pca.scaled(False)] if ref.view == "scaling" else [ref.pca]
    assert any(is_shown_as(said["share"], pca.shares[index_of(said["component"])]) for pca in both)


@check("pca.variables", "pca.subset", "pca-ranking.start", "pca-correlation.some")
def counts(ref, said):
    assert said["count"] == len(ref.case.pca.names) > said.values.get("shown", 0)


@check("pca.standardised", "pca-steps.scale")
def standardised(ref, said):
    assert ref.pca.standardize or ref.view == "scaling"


@check("pca.unscaled", "pca-steps.unscaled")
def unscaled(ref, said):
    assert not ref.pca.standardize


@check("pca.sample")
def sample(ref, said):
    assert said["shown"] < said["rows"] == len(ref.pca.values)


@check("pca.dropped")
def dropped(ref, said):
    assert said["count"] == ref.case.incomplete


@check("pca.divisor", "pca.divisors")
def divisors(ref, said):
    assert said["divisor"] == ("n", "n − 1")[ref.pca.ddof]
    assert not ref.pca.standardize or said.values.get("scale", said["divisor"]) == ("n", "n − 1")[ref.pca.scale_ddof]


@check("pca-meaning.empty")
def empty(ref, said):
    assert ref.pca.shares[index_of(said["component"])] < 1e-12


@check("pca-meaning.unsettled")
def unsettled(ref, said):
    one, other = ref.pca.eigenvalues[[index_of(said["component"]), index_of(said["rival"])]]
    assert one == pytest.approx(other, rel=0.06, abs=1e-12 * ref.pca.total)


def weights_of(ref, said):
    index = index_of(said["component"])
    assert ref.pca.is_clear(index)
    return ref.pca.weights[:, index]


@check("pca-meaning.alike", "pca-meaning.alike_but", "pca-meaning.alike_reversed", "pca-meaning.alike_but_reversed")
def alike(ref, said):
    weights, minor = weights_of(ref, said), listed(said.values.get("minor", ""))[0]
    weights = weights / weights[np.abs(weights).argmax()]
    assert np.delete(weights, minor).min() > 0.79
    assert (np.abs(weights[minor]) < 0.51).all()


@check("pca-meaning.together", "pca-meaning.together_reversed")
def together(ref, said):
    assert len(set(np.sign(weights_of(ref, said)))) == 1


@check("pca-meaning.mostly")
def mostly(ref, said):
    weights = weights_of(ref, said)
    main = heaviest_side(weights, said["names"])
    assert_are_the_main_ones(weights, main)
    assert np.corrcoef(ref.pca.x[:, main] @ weights[main], ref.pca.x @ weights)[0, 1] > 0.69


@check("pca-meaning.widest", "pca-scree.first_unscaled", "pca-scaling.dominates")
def one_variable_dominates(ref, said):
    pca = ref.pca.scaled(False)
    assert ref.view == "scaling" or not ref.pca.standardize
    assert pca.variance_shares[pca.at(said["name"])] > 0.5
    assert pca.weights[pca.at(said["name"]), index_of(said.values.get("component", "PC1"))] ** 2 > 0.5


@check("pca-meaning.contrast")
def contrast(ref, said):
    weights = weights_of(ref, said)
    one, other = (heaviest_side(weights, said[side]) for side in ("rising", "falling"))
    assert weights[one[0]] * weights[other[0]] < 0
    assert_are_the_main_ones(weights, [*one, *other])


@check("pca-projection.start")
def two_variables_show(ref, said):
    assert is_shown_as(said["share"], ref.pca.variance_shares[ref.pca.at(*said["names"].split(" and "))].sum())


@check("pca-projection.whole", "pca-projection.result_whole")
def there_are_only_two(ref, said):
    assert len(ref.pca.names) == 2


@check("pca-projection.result", "pca-projection.result_other")
def two_components_show(ref, said):
    pair = [index_of(said["first"]), index_of(said["second"])]
    assert pair == [number - 1 for number in ref.pair]
    assert is_shown_as(said["share"], ref.pca.shares[pair].sum())
    assert said.key.endswith("other") or sorted(pair) == [0, 1]


@check("pca-projection.scale0", "pca-projection.scale1")
def biplot_scale(ref, said):
    assert said.key[-1] == str(ref.clip.settings.value("biplot"))


@check("pca-rotation.sweep", "pca-rotation.total")
def total(ref, said):
    assert said["total"] == pytest.approx(ref.pca.total)


@check("pca-rotation.best", "pca-rotation.tied", "pca-rotation.nearly_tied", "pca-steps.kept")
@check("pca-ranking.index", "pca-ranking.little", "pca-scree.first", "pca-scree.first_unscaled")
def share_of_the_first(ref, said):
    assert is_shown_as(said["share"], ref.pca.shares[0])
    assert not said.key.endswith("little") or ref.pca.shares[0] <= 0.5 + 1e-9
    assert not said.key.endswith("best") or ref.pca.is_clear(0)


@check("pca-rotation.tied", "pca-steps.tied", "pca-ascent.flat")
def every_direction_is_alike(ref, said):
    assert ref.pca.eigenvalues[0] == pytest.approx(ref.pca.eigenvalues[1], rel=1e-7)


@check("pca-rotation.nearly_tied")
def nearly_tied(ref, said):
    assert is_shown_as(said["least"], ref.pca.shares[1])
    assert ref.pca.shares[1] > 0.48


@check("pca-rotation.second", "pca-rotation.nothing_left", "pca-cloud.distance", "pca-cloud.flat")
def share_of_the_last(ref, said):
    assert is_shown_as(said["share"], ref.pca.shares[-1]) or ref.pca.shares[-1] < 1e-12
    assert said.key.endswith(("second", "distance")) or ref.pca.shares[-1] < 1e-12


@check("pca-steps.correlation")
def correlation(ref, said):
    assert is_shown_as(said["r"], ref.pca.correlations[0, 1])


@check("pca-steps.eigenvalues")
def eigenvalues(ref, said):
    stated = [said.number("first"), said.number("second")]
    assert stated == pytest.approx(ref.pca.eigenvalues, rel=0.006, abs=1e-12 * ref.pca.total)


@check("pca-steps.uncorrelated", "pca-correlation.uncorrelated", "pca-correlation.little_gain")
def scores_are_uncorrelated(ref, said):
    covariance = np.cov(np.array(ref.clip.summary()["scores"]).T)
    assert np.abs(np.triu(covariance, 1)).max() < 1e-9 * covariance[0, 0]


@check("pca-steps.mirror")
def mirror(ref, said):
    keys = ref.case.keys | {"columns": list(ref.pca.names)}
    table = dict(zip(ref.pca.names, ref.pca.values.T, strict=True))
    alone = gdviz.clip(scene="pca", data=table, **{key: keys[key] for key in keys.keys() - {"label", "group"}})
    assert np.linalg.det(alone.summary()["loadings"]) < 0 or not ref.pca.is_clear(0, 1e-6)


@check("pca-cloud.tied")
def other_planes_do_as_well(ref, said):
    assert ref.pca.eigenvalues[2] > 0.94 * ref.pca.eigenvalues[1]


@check("pca-cloud.faced")
def the_plane_keeps(ref, said):
    assert is_shown_as(said["share"], 1 - ref.pca.error(2))
