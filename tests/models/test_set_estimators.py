"""The multi-class booster and the block ridge, against scikit-learn."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from clinsift.models.block_ridge import BlockRidge
from clinsift.models.softmax_boosting import BinnedRows, Boosting, SoftmaxBoosting, truncate_rounds
from clinsift.validation.macro_auc import compute_macro_auc_interval, macro_auc


def make_data(classes, rows=300, columns=7):
    rng = np.random.default_rng(classes)
    y = rng.integers(classes, size=rows)
    return (rng.normal(size=(rows, columns)) + np.outer(y, np.arange(columns) < 3) * 0.7).round(1).clip(-3, 3), y


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_boosting_equals_scikit_learn_when_nothing_is_random(classes):
    X, y = make_data(classes)
    fitted = SoftmaxBoosting(Boosting(rounds=12, share=1), 0).fit(X, y)
    reference = GradientBoostingClassifier(n_estimators=12, max_leaf_nodes=4, min_samples_leaf=10, random_state=0)
    np.testing.assert_allclose(fitted.predict_proba(X), reference.fit(X, y).predict_proba(X), atol=1e-8)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_first_rounds_of_a_run_are_a_shorter_run(classes):
    X, y = make_data(classes)
    rows, used = BinnedRows(X, y, np.ones(len(y)), classes), np.arange(7) != 1
    long, short = (rows.fit_boosted_trees(used, Boosting(rounds), seed=4)[0] for rounds in (20, 6))
    np.testing.assert_array_equal(truncate_rounds(long, 6)(X[:, used]), short(X[:, used]))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_the_booster_keeps_the_estimator_contract():
    rescaled = {"check_sample_weight_equivalence_on_dense_data": "weights are rescaled, and rows are subsampled"}
    results = check_estimator(SoftmaxBoosting(Boosting(rounds=20), 0), expected_failed_checks=rescaled)
    assert sum(result["status"] == "passed" for result in results) > 40


@pytest.mark.parametrize("classes", [2, 3])
def test_block_ridge_equals_weighted_logistic_regression_on_each_subset(classes):
    X, y = make_data(classes)
    block, weights = np.array([0, 1, 1, 2, 1, 2, 2]), np.random.default_rng(0).uniform(0.2, 3, len(y))
    used = np.array([np.isin(block, blocks) for blocks in ([0, 1, 2], [1], [0, 2])])
    models, converged = BlockRidge(X, y, 1000 * weights, classes, block, [2.0]).fit(used)
    scaled = StandardScaler().fit_transform(X, sample_weight=weights) / np.sqrt(2 * np.bincount(block)[block])
    # With two classes scikit-learn penalises one set of coefficients where the softmax has two of half the size.
    reference = LogisticRegression(alpha=0.5 if classes == 2 else 1, tol=1e-10, max_iter=1000)
    assert converged.all()
    for mask, model in zip(used, models, strict=True):
        reference.fit(scaled[:, mask], y, sample_weight=weights / weights.mean())
        np.testing.assert_allclose(model(X[:, mask]), reference.predict_proba(scaled[:, mask]), atol=5e-4)


def test_a_block_of_noise_takes_a_heavier_penalty_than_one_of_signal():
    X, y = make_data(3, columns=6)
    signal, noise = BlockRidge(X, y, np.ones(len(y)), 3, np.repeat([0, 1], 3), [0.1, 1, 10, 100]).penalties
    assert noise >= 10 * signal


def test_block_ridge_survives_separated_classes_a_constant_and_an_absent_class():
    y = np.repeat([0, 2], 20)
    X = np.column_stack([y, np.ones(40)]).astype(float)
    [model], _ = BlockRidge(X, y, np.ones(40), 3, np.array([0, 1]), [0.03, 3]).fit(np.ones((1, 2), dtype=bool))
    assert model(X)[np.arange(40), y].min() > 0.95


def test_macro_auc_equals_scikit_learn():
    X, y = make_data(3)
    risks = SoftmaxBoosting(Boosting(rounds=2), 0).fit(X, y).predict_proba(X)  # so few rounds leave many ties
    expected = roc_auc_score(y, risks, multi_class="ovr")
    assert macro_auc(y, risks) == pytest.approx(expected)
    assert expected in compute_macro_auc_interval(y, risks, 100, seed=0)
