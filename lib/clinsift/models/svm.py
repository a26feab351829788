"""A linear support vector machine whose scores are turned into risks inside the training data."""

from typing import Any

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.data.design import assign_folds, list_splits
from clinsift.models._kernels.svm import solve_dual
from clinsift.models._saved.steps import LinearRisk
from clinsift.models.base import RiskEstimator, compute_centre_and_scale, resolve_seed
from clinsift.models.logistic import INNER_FOLD_COUNT, add_intercept_column, fit_logistic, unscale_coefficients


class LinearSvm(RiskEstimator):
    """A linear support vector machine, with Platt's (1999) sigmoid fitted to scores from five inner folds.

    It minimises hinge loss on standardised columns. As in LIBLINEAR, the intercept is a penalised column.

    Parameters
    ----------
    cost : float, default 1
        The multiplier of the hinge loss (LIBLINEAR's C).
    tolerance : float, default 0.1
        LIBLINEAR's stopping tolerance. The interior point solver, used for many rows and few columns, ignores it.
    random_state : int, RandomState or None, default None
        Seeds the inner folds and the order of coordinate descent.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.
    hyperplane_ : array of shape (column_count + 1,)
        The coefficients of the standardised columns, intercept first.
    converged_ : bool
        Whether the solver converged.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> LinearSvm(random_state=0).fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    def __init__(self, cost: float = 1.0, tolerance: float = 0.1, random_state: Any = None) -> None:
        self.cost = cost
        self.tolerance = tolerance
        self.random_state = random_state

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> LinearRisk:
        seed = resolve_seed(self.random_state)
        centre, scale = compute_centre_and_scale(X, weights)
        terms = add_intercept_column((X - centre) / scale)
        signed = np.ascontiguousarray(terms * (2.0 * y - 1)[:, None])
        self.hyperplane_, self.converged_ = solve_dual(signed, self.cost * weights, self.tolerance, seed)

        scores = np.zeros(len(y))
        for split in list_splits(assign_folds(y, units, INNER_FOLD_COUNT, np.random.default_rng(seed))):
            plane, _ = solve_dual(signed[split.train_rows], self.cost * weights[split.train_rows], self.tolerance, seed)
            scores[split.test_rows] = terms[split.test_rows] @ plane
        shift, slope = _fit_platt_sigmoid(scores, y, weights)
        # Rounding error in a weight that should be 0 would otherwise break ties between rows.
        coefficients = slope * np.where(np.abs(self.hyperplane_) < 1e-10, 0, self.hyperplane_)
        coefficients[0] += shift
        return unscale_coefficients(coefficients, centre, scale)


def _fit_platt_sigmoid(scores: Floats, y: Ints, weights: Floats) -> Floats:
    events, non_events = weights @ y, weights @ (1 - y)
    targets = np.where(y == 1, (events + 1) / (events + 2), 1 / (non_events + 2))
    # The slight penalty keeps the slope finite when the hyperplane is nearly flat.
    return fit_logistic(add_intercept_column(scores), targets, weights, penalty=np.array([0, 1e-2])).coefficients
