"""The selectors work as scikit-learn expects, on whole variables."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.base import clone
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from clinsift.models.logistic import Logistic
from clinsift.selection.importance import ImportanceSelector
from clinsift.selection.lasso import LassoSelector
from clinsift.selection.stepwise import ForwardAicSelector
from clinsift.selection.univariate import UnivariateSelector

pytestmark = pytest.mark.slow

SELECTORS = [
    UnivariateSelector(),
    ForwardAicSelector(),
    LassoSelector(random_state=0),
    *(ImportanceSelector(measure, trees=30, random_state=0) for measure in ("forest", "boosting", "auc")),
]
COLUMN_VARIABLES = ["site", "site", "site", "marker", "noise", "constant"]
every_selector = pytest.mark.parametrize("selector", SELECTORS, ids=str)


def make_site_data():
    """Only the first of the site's three columns carries signal."""
    rng = np.random.default_rng(0)
    site, marker = rng.integers(4, size=300), rng.normal(size=300)
    X = np.column_stack([site[:, None] == [1, 2, 3], marker, rng.normal(size=300), np.full(300, 0.1)])
    table = pd.DataFrame(X, columns=["site 1", "site 2", "site 3", *COLUMN_VARIABLES[3:]])
    return table, rng.binomial(1, expit(3 * (site == 1) + 1.5 * marker - 1))


def get_expected_failures(selector):
    if isinstance(selector, UnivariateSelector):
        reason = "weights are rescaled to mean 1, so repeating rows lowers p and weighting does not"
    elif isinstance(selector, LassoSelector) or getattr(selector, "measure", None) in ("forest", "boosting"):
        reason = "rows are drawn, or put in folds, at random"
    else:
        return {}
    return {"check_sample_weight_equivalence_on_dense_data": reason}


# Some checks use pure noise, where keeping nothing is right and scikit-learn warns of it.
@pytest.mark.filterwarnings("ignore:No features were selected")
@parametrize_with_checks(SELECTORS, expected_failed_checks=get_expected_failures, xfail_strict=True)
def test_passes_scikit_learns_checks(estimator, check):
    check(estimator)


@every_selector
def test_keeps_all_of_a_variables_columns_in_a_pipeline(selector):
    pipeline = make_pipeline(clone(selector).set_params(variables=COLUMN_VARIABLES), Logistic()).fit(*make_site_data())
    selected = set(pipeline[0].get_feature_names_out())
    assert selected - {"noise"} == {"site 1", "site 2", "site 3", "marker"}
    assert pipeline.score(*make_site_data()) > 0.75


@every_selector
def test_keeps_a_forced_variable_that_has_no_signal(selector):
    fitted = clone(selector).set_params(variables=COLUMN_VARIABLES, forced=["constant"]).fit(*make_site_data())
    assert fitted.get_support()[-1]


@every_selector
@given(seed=st.integers(0, 10**6), rows=st.integers(4, 40), columns=st.integers(1, 25), values=st.integers(1, 4))
def test_never_splits_a_variable_on_any_small_table(selector, seed, rows, columns, values):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(values, size=(rows, columns)), np.append([0, 1], rng.integers(2, size=rows - 2))
    owners = rng.integers(6, size=columns)
    fitted = clone(selector).set_params(variables=owners, forced=owners[: seed % 2].tolist())
    selected = fitted.fit(X, y, rng.lognormal(size=rows), rng.integers(5, size=rows)).get_support()
    assert not set(owners[selected]) & set(owners[~selected])


@pytest.mark.parametrize("selector", SELECTORS[:3], ids=str)
def test_keeps_nothing_when_nothing_varies(selector):
    X, y = np.full((70, 2), [0.1, 1 / 3]), np.arange(70) % 3 == 0
    assert not clone(selector).fit(X, y).get_support().any()


@pytest.mark.parametrize(
    ("settings", "message"), [({"variables": ["a"]}, "1 names for 6 columns"), ({"forced": ["age"]}, "'age'")]
)
def test_names_that_do_not_fit_the_columns_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        UnivariateSelector(**settings).fit(*make_site_data())


def test_forest_importance_does_not_reward_a_column_that_only_identifies_a_person():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100, 4))
    X[:, 0] = X[:, 0] > 0
    y, subject_ids = rng.binomial(1, 0.25 + 0.5 * X[:, 0]), np.repeat(np.arange(100), 8)
    selector = ImportanceSelector("forest", threshold=40, trees=200, random_state=0)
    assert selector.fit(X[subject_ids], y[subject_ids]).get_support()[1:].any()
    assert selector.fit(X[subject_ids], y[subject_ids], groups=subject_ids).get_support().tolist() == [
        True,
        False,
        False,
        False,
    ]


@given(seed=st.integers(0, 1000))
def test_the_highest_threshold_keeps_the_most_important_variable(seed):
    rng = np.random.default_rng(seed)
    assert ImportanceSelector("auc", 100).fit(rng.normal(size=(37, 5)), np.arange(37) % 2).get_support().any()
