import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from clinsift.models._kernels.binning import bin_columns
from clinsift.models.boosting import BoostedTrees
from clinsift.models.forest import RandomForest
from clinsift.models.logistic import (
    Logistic,
    RidgeLogistic,
    add_intercept_column,
    compute_deviance,
    fit_logistic,
    fit_logistic_batch,
)
from clinsift.models.mean_imputer import MeanImputer
from clinsift.models.neighbours import NearestNeighbours
from clinsift.models.preprocessing import MedianImputer, Splines
from clinsift.models.svm import LinearSvm
from clinsift.validation.calibration import calibration_slope


def simulate_data(rows, slopes, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, len(slopes)))
    return X, rng.binomial(1, expit(X @ slopes))


@given(st.lists(st.floats(-1e9, 1e9), min_size=1, max_size=200))
def test_a_values_bin_lies_between_its_edges(values):
    values = np.array(values)
    [bins], [edges] = bin_columns(values[:, None])
    assert_array_equal(bins, np.searchsorted(edges[: bins.max()], values))
    assert bins.max() + 1 == min(64, len(np.unique(values))) or len(np.unique(values)) > 64


def test_many_values_get_bins_of_equal_size():
    [bins], _ = bin_columns(np.random.default_rng(0).lognormal(size=(640, 1)))
    assert np.bincount(bins).tolist() == [10] * 64


def test_separated_classes_are_reported_as_not_converged():
    X, y = simulate_data(50, [1.0])
    assert Logistic().fit(X, y).converged_
    assert not Logistic().fit(X, X[:, 0] > 0).converged_


def test_a_copied_column_does_not_change_a_logistic_fit():
    X, y = simulate_data(80, [1, -1])
    copied = X[:, [0, 1, 1]]
    assert_allclose(Logistic().fit(copied, y).predict_proba(copied), Logistic().fit(X, y).predict_proba(X), atol=1e-7)


def test_ridge_with_more_columns_than_rows_matches_scikit_learn():
    X, y = simulate_data(20, np.ones(50))
    scaled = StandardScaler().fit_transform(X)
    expected = LogisticRegression(alpha=3, solver="newton-cholesky", tol=1e-12).fit(scaled, y).predict_proba(scaled)
    assert_allclose(RidgeLogistic(3).fit(X, y).predict_proba(X), expected, atol=1e-7)


def test_ridge_shrinks_noise_harder_than_signal():
    noise, signal = (RidgeLogistic(random_state=0).fit(*simulate_data(200, np.full(10, slope))) for slope in (0, 1))
    assert noise.penalty_ > 30 * signal.penalty_


def test_ridge_tuning_keeps_a_subjects_rows_in_one_fold():
    X, y = simulate_data(40, np.zeros(30))
    subject_ids = np.repeat(np.arange(40), 5)
    ridge = RidgeLogistic(random_state=0)
    assert ridge.fit(X[subject_ids], y[subject_ids]).penalty_ < 1
    assert ridge.fit(X[subject_ids], y[subject_ids], groups=subject_ids).penalty_ > 100


def test_svm_risks_are_calibrated_on_new_rows_although_it_overfits():
    slopes = np.append(np.ones(3), np.zeros(40))
    new, outcome = simulate_data(5000, slopes, seed=99)
    fits = [LinearSvm(random_state=0).fit(*simulate_data(150, slopes, seed)) for seed in range(5)]
    calibration_slopes = [calibration_slope(outcome, fit.predict_proba(new)[:, 1], np.ones(5000)) for fit in fits]
    assert 0.8 < np.median(calibration_slopes) < 1.4


def test_the_first_trees_of_a_boosted_model_are_the_shorter_model():
    X, y = simulate_data(100, [1, -1])
    short, long = (BoostedTrees(trees, 2, random_state=3).fit(X, y).step_ for trees in (10, 30))
    assert_array_equal(long.truncate_trees(10)(X), short(X))


def test_a_forest_draws_the_rows_of_a_group_together():
    X, y = simulate_data(60, [1, -1])
    in_bag = RandomForest(20, random_state=0).fit(X, y, groups=np.tile(np.arange(20) * 7, 3)).drawn_
    assert_array_equal(in_bag, np.tile(in_bag[:, :20], 3))
    assert (in_bag[:, :20].sum(axis=1) == 20).all()
    assert (in_bag == 0).any()


def test_tied_neighbours_all_count_so_that_row_order_does_not_matter():
    X, y = np.array([0.0] * 30 + [1] * 10 + [0] * 10 + [1] * 30)[:, None], np.repeat([0, 1], 40)
    assert_allclose(NearestNeighbours(5).fit(X, y).predict_proba([[0], [1]])[:, 1], [0.25, 0.75])


def test_fewer_than_one_neighbour_is_refused():
    X, y = simulate_data(20, [1.0])
    with pytest.raises(ValueError, match="at least 1, not -1"):
        NearestNeighbours(-1).fit(X, y).predict(X)


def test_the_imputer_fills_medians_proportions_and_zero_for_an_empty_column():
    X = np.array([[1, 0, np.nan], [2, 0, np.nan], [90, 0, np.nan], [3, 1, np.nan], [np.nan] * 3])
    assert MedianImputer().fit_transform(X)[-1].tolist() == [2.5, 0.2, 0]


def test_only_columns_with_many_values_get_splines():
    X = np.column_stack([np.arange(50) % 9, np.arange(50)])
    assert Splines().fit(X).step_.columns.tolist() == [1]


@pytest.mark.parametrize(("rows", "columns", "penalty"), [(200, 5, 0.1), (80, 60, 1.0), (300, 40, 300.0)])
def test_fits_that_share_a_curvature_reach_the_losses_of_separate_ones(rows, columns, penalty):
    rng = np.random.default_rng(0)
    terms = add_intercept_column(rng.normal(size=(rows, columns)))
    y = (2 * terms[:, 1] + rng.logistic(size=rows) > 0).astype(int)
    weights = rng.lognormal(0, 0.5, rows) * (np.arange(rows) % 5 != np.arange(5)[:, None])
    ridge = np.append(0, np.full(columns, penalty))
    batch = fit_logistic_batch(terms, y, weights, ridge, np.zeros((5, columns + 1)))
    for fold_weights, approximate in zip(weights, batch, strict=True):
        exact = fit_logistic(terms, y, fold_weights, penalty=ridge).coefficients
        losses = [compute_deviance(terms @ fit, y, fold_weights) + ridge @ fit**2 for fit in (approximate, exact)]
        assert losses[0] == pytest.approx(losses[1], abs=0.02)


def test_a_mean_that_would_disclose_a_small_count_is_not_saved():
    rows = np.arange(40)
    X = np.column_stack([rows < 3, rows >= 4, rows < 10, np.where(rows < 3, 2, 0)]).astype(float)
    assert MeanImputer().fit_step(X).values.tolist() == [0, 1, 0.25, 0.15]
