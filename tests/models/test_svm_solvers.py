"""Both solvers of the linear SVM against LIBLINEAR."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.svm import LinearSVC

from clinsift.models._kernels.svm import solve_coordinate_descent, solve_interior_point
from clinsift.models.logistic import add_intercept_column
from clinsift.models.svm import LinearSvm


def make_problem(seed, strength, coarse):
    """Weighted rows with a copied and a constant column. Coarse columns leave many rows alike."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(120, 3)).round(0 if coarse else 9)
    signs = np.where(strength * X[:, 0] + rng.logistic(size=120) > 0.5, 1, -1)
    return add_intercept_column(np.column_stack([X, X[:, 0], np.zeros(120)])), signs, rng.lognormal(0, 0.5, 120)


@given(st.builds(make_problem, st.integers(0, 999), st.sampled_from([0, 1, 1000]), st.booleans()), st.floats(0.01, 3))
def test_both_solvers_find_liblinears_hyperplane(problem, cost):
    terms, signs, weights = problem
    reference = LinearSVC(C=cost, loss="hinge", fit_intercept=False, tol=1e-7, max_iter=10**7, random_state=0)
    expected = reference.fit(terms, signs, weights).coef_[0]
    plane, converged = solve_interior_point(terms * signs[:, None], cost * weights)
    assert converged
    assert_allclose(plane, expected, atol=1e-3)
    assert_allclose(solve_coordinate_descent(terms * signs[:, None], cost * weights, 1e-4, 0)[0], expected, atol=0.05)


@pytest.mark.parametrize("weight_scale", [1e-3, 1e3])
def test_a_tall_table_converges_whatever_its_costs(weight_scale):
    rng = np.random.default_rng(0)
    X = rng.integers(0, 3, (20_000, 3)).astype(float)
    y = (X[:, 0] - 1 + rng.logistic(size=len(X)) > 0).astype(int)
    fitted = LinearSvm(cost=weight_scale, random_state=0).fit(X, y)
    assert fitted.converged_
    assert fitted.hyperplane_[1] > 0.5


def test_a_tall_table_with_a_zero_hyperplane_gives_a_constant_risk():
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(5000, 3)), rng.binomial(1, 0.15, 5000)
    assert np.ptp(LinearSvm(random_state=0).fit(X, y).predict_proba(X)[:, 1]) == 0
