import numpy as np
import pytest
from scipy.special import expit

from clinsift.models.logistic import fit_logistic
from clinsift.selection.stepwise import ForwardAicSelector

pytestmark = pytest.mark.slow


def make_ill_conditioned_data(seed):
    """Heavy tails, rare dummies, a factor, a copy and strong effects: where a score test misleads."""
    rng = np.random.default_rng(seed)
    rows = rng.choice([30, 60, 200])
    factor = rng.choice(4, rows, p=[0.6, 0.3, 0.07, 0.03])[:, None] == [1, 2, 3]
    X = np.hstack([rng.normal(size=(rows, 3)), rng.standard_cauchy((rows, 2)), rng.random((rows, 3)) < 0.04, factor])
    y = rng.binomial(1, expit(X @ (rng.normal(size=11) * rng.choice([0, 0.5, 2], 11)) - 0.5))
    y[:2] = 0, 1
    weights = rng.uniform(0.2, 3, rows) if seed % 2 else None
    return np.column_stack([X, X[:, 0]]), y, weights


@pytest.mark.parametrize("first", range(0, 200, 50))
def test_bounded_search_takes_the_same_path_as_exhaustive_search(first):
    for seed in range(first, first + 50):
        bounded, full = (
            ForwardAicSelector(exhaustive, [*range(8), 8, 8, 8, 9]).fit(*make_ill_conditioned_data(seed))
            for exhaustive in (False, True)
        )
        assert (bounded.order_, bounded.aic_) == (full.order_, full.aic_), seed


def test_an_outlier_does_not_hide_the_best_variable():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 2))
    y = rng.binomial(1, expit(X @ [2, 1]))
    X[y.argmax(), 0] = 1000
    assert ForwardAicSelector().fit(X, y).order_ == [0, 1]


def test_bounded_search_skips_most_fits(monkeypatch):
    fits = []
    monkeypatch.setattr(
        "clinsift.selection.stepwise.fit_logistic", lambda *args, **kw: fits.append(1) or fit_logistic(*args, **kw)
    )
    rng = np.random.default_rng(0)
    X = rng.normal(size=(250, 40))
    steps = len(ForwardAicSelector().fit(X, rng.binomial(1, expit(X[:, :3].sum(axis=1) / 2))).order_)
    assert steps >= 3
    assert len(fits) < 40 * steps / 5


def test_a_path_that_is_ended_early_is_the_start_of_the_full_one():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 8))
    y = (X.sum(axis=1) + rng.logistic(size=300) > 0).astype(int)
    full = ForwardAicSelector().fit(X, y).order_
    assert len(full) > 3
    assert ForwardAicSelector(most_steps=3).fit(X, y).order_ == full[:3]
