import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from gdviz.pca.sim.ascent import NegatedVariance, ascend
from gdviz.pca.sim.components import CONVENTIONS, pca
from gdviz.pca.sim.selection import keep, telling_variables


def table(rows, columns, seed=0):
    random = np.random.default_rng(seed)
    return random.normal(size=(rows, columns)) @ random.normal(size=(columns, columns)) + random.normal(size=columns)


def with_eigenvalues(eigenvalues, rows=40):
    random = np.random.default_rng(1)
    noise = random.normal(size=(rows, len(eigenvalues)))
    white, turn = np.linalg.qr(noise - noise.mean(axis=0))[0], np.linalg.qr(noise[: len(eigenvalues)])[0]
    return white * np.sqrt(rows * np.array(eigenvalues)) @ turn


tables = st.builds(table, st.integers(2, 30), st.integers(2, 9), st.integers(0, 999))
options = st.tuples(st.booleans(), st.sampled_from(list(CONVENTIONS)))
WITH_SIGN_RULES = [name for name, convention in CONVENTIONS.items() if convention.positive]


@given(tables, options)
def test_loadings_are_orthonormal_and_scores_uncorrelated(values, options):
    result = pca(values, *options)
    assert result.components == min(values.shape[1], len(values) - 1)
    assert_allclose(result.loadings.T @ result.loadings, np.eye(result.components), atol=1e-12)
    assert_allclose(result.scores.T @ result.scores / result.divisor, np.diag(result.eigenvalues), atol=1e-10)


@given(tables, options)
def test_kept_plus_lost_is_the_total(values, options):
    result = pca(values, *options)
    for k in range(result.components + 1):
        rebuilt = result.scores[:, :k] @ result.loadings[:, :k].T
        lost = (((values - result.centre) / result.scale - rebuilt) ** 2).sum() / result.divisor
        assert result.error(k) == pytest.approx(lost, abs=1e-10)
        assert result.eigenvalues[:k].sum() + lost == pytest.approx(np.trace(result.covariance))


@given(tables, st.tuples(st.booleans(), st.sampled_from(WITH_SIGN_RULES)))
def test_the_order_of_rows_changes_nothing(values, options):
    order = np.random.default_rng(0).permutation(len(values))
    result, shuffled = pca(values, *options), pca(values[order], *options)
    assert_allclose(shuffled.loadings, result.loadings, atol=1e-8)
    assert_allclose(shuffled.scores, result.scores[order], atol=1e-8)


@pytest.mark.parametrize("standardize", [True, False])
def test_correlations_are_numpys(standardize):
    values = table(30, 4)
    result = pca(values, standardize, "sklearn")
    expected = np.corrcoef(values.T, result.scores.T)
    assert_allclose(result.correlation(np.arange(4)), expected[:4, :4], atol=1e-12)
    assert_allclose(result.variable_correlations, expected[:4, 4:], atol=1e-12)


@pytest.mark.parametrize("shape", [(40, 5), (5, 9)])
@pytest.mark.parametrize("standardize", [True, False])
def test_the_sklearn_convention_is_scikit_learn(shape, standardize):
    from sklearn.decomposition import PCA
    from sklearn.preprocessing import StandardScaler

    values = table(*shape)
    result = pca(values, standardize, "sklearn")
    reference = PCA(result.components, svd_solver="full")
    assert_allclose(result.scores, reference.fit_transform(StandardScaler(with_std=standardize).fit_transform(values)))
    assert_allclose(result.loadings, reference.components_.T)
    assert_allclose(result.eigenvalues, reference.explained_variance_)


def test_signs_follow_the_convention_and_the_flips():
    values = table(30, 6)
    assert (pca(values).loadings[0] > 0).all()
    assert (pca(values, convention="factominer").loadings.sum(axis=0) > 0).all()
    assert_allclose(pca(values, flip=[2, 6]).scores, pca(values).scores * [1, -1, 1, 1, 1, -1])


@pytest.mark.parametrize("convention", WITH_SIGN_RULES)
def test_two_standardised_variables_break_their_tie_by_the_first_loading(convention):
    for seed in range(20):
        assert_allclose(pca(table(15, 2, seed), True, convention).loadings[0], 0.5**0.5)


def test_equal_eigenvalues_give_the_same_loadings_in_any_row_order():
    values = with_eigenvalues([5, 2, 2, 1])
    result = pca(values, standardize=False)
    assert_allclose(result.eigenvalues, [5, 2, 2, 1])
    assert [result.is_tied(index) for index in range(4)] == [False, True, True, False]
    assert_allclose(pca(values[::-1], standardize=False).loadings, result.loadings, atol=1e-9)


def test_perfectly_correlated_columns_leave_an_empty_component():
    values = table(20, 2)
    result = pca(np.column_stack([values, 1.8 * values[:, 0] + 32]))
    assert result.eigenvalues[2] == 0
    assert not result.scores[:, 2].any()
    assert result.total == pytest.approx(3)


@pytest.mark.parametrize(("factor", "offset"), [(1e-9, 0), (1, 1e9), (1, 1e15), (np.array([1e-9, 1, 1e9]), 0)])
def test_units_and_offsets_do_not_change_a_standardised_pca(factor, offset):
    values = (10 * table(50, 3)).round()
    assert_allclose(pca(values * factor + offset).scores, pca(values).scores, atol=1e-10)


def test_results_cannot_be_changed():
    result = pca(table(9, 3))
    for array in (result.scores, result.loadings, result.data):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0


def test_kaisers_line_is_the_mean_eigenvalue():
    kept = keep(pca(with_eigenvalues([50, 30, 15, 5]), standardize=False))
    assert kept.kaiser_line == pytest.approx(25)
    assert (kept.kaiser, kept.cumulative) == (2, 2)


def test_no_rule_is_swayed_by_rounding_when_all_eigenvalues_are_equal():
    kept = keep(pca(with_eigenvalues([1] * 5)), threshold=1)
    assert (kept.kaiser, kept.cumulative, kept.parallel) == (0, 5, 0)


@pytest.mark.parametrize("shape", [(30, 5), (6, 10)])
def test_parallel_analysis_agrees_with_simulating_whole_tables(shape):
    random, result = np.random.default_rng(5), pca(table(*shape))
    noise = [np.linalg.eigvalsh(np.corrcoef(random.normal(size=shape).T))[::-1] for _ in range(2000)]
    curve = keep(result).parallel_curve
    assert_allclose(curve, np.percentile(noise, 95, axis=0)[: result.components], rtol=0.04)
    assert (keep(result).parallel_curve == curve).all()
    assert (keep(result, seed=1).parallel_curve != curve).all()


def test_parallel_analysis_finds_planted_factors():
    random = np.random.default_rng(0)
    values = np.repeat(random.normal(size=(500, 3)), 4, axis=1) + random.normal(size=(500, 12))
    assert keep(pca(values)).parallel == 3


def test_telling_variables_pass_over_duplicates_and_two_valued_columns():
    a, b, c = np.random.default_rng(0).normal(size=(3, 200))
    result = pca(np.column_stack([a > 0, a, 2 * a, c, a + b]))
    assert telling_variables(result, 2) == [1, 4]
    assert telling_variables(result, 3) == [1, 3, 4]


@given(tables, options, st.sampled_from([(), (1,)]), st.sampled_from([1, 1e-9, 1e9]))
def test_the_ascent_climbs_the_unit_sphere_to_pc1(values, options, flip, factor):
    result = pca(values * factor, *options, flip)
    ascent = ascend(result)
    assert ascent.reached
    assert_allclose(ascent.log.theta[-1], result.loadings[:, 0], atol=1e-5)
    assert_allclose(np.linalg.norm(ascent.log.theta, axis=1), 1)
    assert ascent.variance[-1] == pytest.approx(result.eigenvalues[0], rel=1e-9, abs=0)
    assert (np.diff(ascent.variance) > -1e-12 * result.total).all()


def test_the_climb_takes_long_enough_to_watch():
    ascent = ascend(pca(with_eigenvalues([9, 1]), standardize=False))
    assert ascent.variance[0] < 2
    assert ascent.variance[2] < 6
    assert ascent.log.steps < 100


@pytest.mark.parametrize("eigenvalues", [[1, 1], [2, 2, 1], [1, 0], [1.01, 1]])
def test_the_ascent_copes_with_ties(eigenvalues):
    assert ascend(pca(with_eigenvalues(eigenvalues), standardize=False)).reached


def test_the_ascents_gradient_matches_finite_differences():
    result = pca(table(20, 3))
    objective, phi = NegatedVariance(result.covariance, result.loadings.T[:1]), np.array([0.3, -0.5, 0.8])
    slopes = (objective.cost(phi + 1e-6 * np.eye(3)) - objective.cost(phi - 1e-6 * np.eye(3))) / 2e-6
    assert_allclose(objective.gradient(phi), slopes, atol=1e-8)


def test_telling_variables_pass_over_a_pair_that_one_far_row_shrinks_to_a_dot():
    first, second, *own = np.random.default_rng(0).normal(size=(6, 200))
    values = np.column_stack([first + own[0] / 2, first + own[1] / 2, second + own[2] / 1.5, second + own[3] / 1.5])
    assert telling_variables(pca(values), 2) == [0, 1]
    assert telling_variables(pca(values), 2, closest=0.75) == [2, 3]
    values[0, :2] = 20
    assert telling_variables(pca(values), 2) == [2, 3]
