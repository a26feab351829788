import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from clinsift.models.logistic import add_intercept_column
from clinsift.studies.groc.algorithms.ablation import refit_without_terms


@pytest.mark.parametrize("strength", [0.5, 8])
def test_shared_refits_equal_separate_ones(strength):
    rng = np.random.default_rng(0)
    X, weights = rng.normal(size=(400, 6)), rng.uniform(0.5, 1.5, 400)
    y = rng.binomial(1, expit(strength * X[:, 0] + X[:, 1]))
    removed = [np.array([1]), np.array([2, 3]), np.array([6])]
    models = refit_without_terms(add_intercept_column(X), y, weights, np.append(0, np.full(6, 2.0)), removed)
    for coefficients, indices in zip(models.T[1:], removed, strict=True):
        expected = LogisticRegression(alpha=2, tol=1e-10).fit(np.delete(X, indices - 1, axis=1), y, weights)
        assert_allclose(np.delete(coefficients, indices), np.append(expected.intercept_, expected.coef_), atol=1e-3)
