"""The estimators work as scikit-learn expects."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from builders import add_missing_values, make_patient_table
from clinsift.models.boosting import BoostedTrees
from clinsift.models.forest import RandomForest
from clinsift.models.logistic import Logistic, RidgeLogistic
from clinsift.models.neighbours import NearestNeighbours
from clinsift.models.preprocessing import MedianImputer, NeighbourImputer, PrincipalComponents, Splines
from clinsift.models.svm import LinearSvm
from clinsift.models.tree import PrunedTree

pytestmark = pytest.mark.slow

CLASSIFIERS = [
    Logistic(),
    RidgeLogistic(random_state=0),
    PrunedTree(),
    RandomForest(30, random_state=0),
    BoostedTrees(30, random_state=0),
    LinearSvm(random_state=0),
    NearestNeighbours(),
]
TRANSFORMERS = [MedianImputer(), NeighbourImputer(), PrincipalComponents(), Splines()]
TABLE = make_patient_table(150)
X, Y = TABLE[["strong", "weak", "noise"]].to_numpy(), TABLE["y"].to_numpy()
every_classifier = pytest.mark.parametrize("classifier", CLASSIFIERS, ids=lambda classifier: type(classifier).__name__)


def get_expected_failures(estimator):
    reason = {
        Logistic: "the check's classes are separated, so there is no maximum for two fits to share",
        RidgeLogistic: "weights are rescaled to mean 1, so repeating rows weakens the penalty and weighting does not",
        LinearSvm: "weights are rescaled to mean 1, so repeating rows raises the cost and weighting does not",
        RandomForest: "rows are drawn at random",
        BoostedTrees: "rows are drawn at random",
        NearestNeighbours: "a weighted row is one neighbour, and a repeated row is several",
    }.get(type(estimator))
    return {"check_sample_weight_equivalence_on_dense_data": reason} if reason else {}


@parametrize_with_checks(CLASSIFIERS + TRANSFORMERS, expected_failed_checks=get_expected_failures, xfail_strict=True)
def test_passes_scikit_learns_checks(estimator, check):
    check(estimator)


@every_classifier
def test_finds_the_signal_in_a_pipeline(classifier):
    table = add_missing_values(TABLE, "weak", "noise")[["strong", "weak", "noise"]]
    pipeline = make_pipeline(MedianImputer(), Splines(), classifier)
    assert cross_val_score(pipeline, table, np.array(["no", "yes"])[Y], cv=3, scoring="roc_auc").mean() > 0.7


@every_classifier
def test_rows_of_zero_weight_have_no_effect(classifier):
    weighted = clone(classifier).fit(X, Y, np.arange(150) < 100)
    assert_allclose(weighted.predict_proba(X), clone(classifier).fit(X[:100], Y[:100]).predict_proba(X), atol=1e-9)


def test_integer_weights_in_a_logistic_fit_equal_repeated_rows():
    counts = np.arange(150) % 4
    repeated = Logistic().fit(X.repeat(counts, axis=0), Y.repeat(counts))
    assert_allclose(Logistic().fit(X, Y, counts).predict_proba(X), repeated.predict_proba(X), atol=1e-8)


@every_classifier
def test_weighting_events_raises_the_risks(classifier):
    unweighted, weighted = (clone(classifier).fit(X[:100], Y[:100], 1 + extra * Y[:100]) for extra in (0, 4))
    if isinstance(classifier, RandomForest):  # its leaves are pure, so weights move only the splits
        assert not np.allclose(weighted.predict_proba(X), unweighted.predict_proba(X))
    else:
        assert (weighted.predict_proba(X) - unweighted.predict_proba(X))[100:, 1].mean() > 0.1


@every_classifier
@given(exponent=st.integers(-20, 20))
def test_the_units_of_a_column_do_not_matter(classifier, exponent):
    rescaled = X * [2.0**exponent, 1, 1]
    expected = clone(classifier).fit(X, Y).predict_proba(X)
    assert_allclose(clone(classifier).fit(rescaled, Y).predict_proba(rescaled), expected, atol=1e-9)


@every_classifier
@given(seed=st.integers(0, 10**6), rows=st.integers(2, 25), columns=st.integers(1, 30), values=st.integers(1, 4))
def test_any_small_table_gives_risks(classifier, seed, rows, columns, values):
    rng = np.random.default_rng(seed)
    table, y = rng.integers(values, size=(rows, columns)) / 10, np.append([0, 1], rng.integers(2, size=rows - 2))
    fitted = clone(classifier).fit(table, y, rng.lognormal(size=rows), rng.integers(4, size=rows))
    risks = fitted.predict_proba(rng.normal(size=(5, columns)))
    assert ((risks >= 0) & (risks <= 1)).all()


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        (np.append(np.ones(149), -1), "finite and non-negative, got -1.0 at index 149"),
        (-np.ones(150), "finite and non-negative, got -1.0 at index 0"),
        (np.full(150, np.nan), "finite and non-negative, got nan at index 0"),
        (np.zeros(150), "all zero"),
        (np.ones(3), r"shape \(150,\), got \(3,\)"),
    ],
)
def test_invalid_weights_are_rejected(weights, message):
    with pytest.raises(ValueError, match=f"sample_weight must .*{message}"):
        Logistic().fit(X, Y, weights)
