"""Selection by the LASSO."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg.blas import dsyrk
from scipy.special import expit

from clinsift._jit import compiled
from clinsift._typing import Bools, Floats, Ints
from clinsift.data.design import assign_folds, list_splits
from clinsift.models.base import compute_centre_and_scale, resolve_seed
from clinsift.models.logistic import INNER_FOLD_COUNT, add_intercept_column, compute_deviance, fit_logistic
from clinsift.selection.base import SelectionInput, VariableSelector

# Each step down the path multiplies the penalty by this.
PATH_RATIO = 0.8
PATH_STEPS = 30
_MAX_STALE_STEPS = 4


@dataclass(eq=False, repr=False)
class LassoSelector(VariableSelector):
    """Select variables with any non-zero coefficient in an L1-penalised logistic regression (Tibshirani, 1996).

    Forced variables are not penalised.

    Parameters
    ----------
    penalty : float, optional
        The penalty, on glmnet's scale. By default it is tuned by deviance in five inner folds.
    variables : array of shape (column_count,), optional
        The variable name of each column. By default each column is a variable, named by its index.
    forced : sequence, default ()
        Names of variables that are always selected.
    random_state : int, RandomState or None, default None
        Seeds the inner folds.

    Attributes
    ----------
    support_ : bool array of shape (column_count,)
        The mask of selected columns.
    penalty_ : float
        The penalty of the final fit.
    coefficients_ : array of shape (column_count + 1,)
        The coefficients of the standardised columns, intercept first.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(300, 3))
    >>> y = X[:, 0] + 0.5 * rng.normal(size=300) > 0
    >>> LassoSelector(penalty=0.1).fit(X, y).get_support(indices=True).tolist()
    [0]
    """

    penalty: float | None = None
    variables: Any = None
    forced: Any = ()
    random_state: Any = None

    def select_variables(self, selection_input: SelectionInput) -> Bools:
        y, weights = selection_input.y, selection_input.weights
        centre, scale = compute_centre_and_scale(selection_input.X, weights)
        terms = add_intercept_column((selection_input.X - centre) / scale)
        penalised = np.append(False, ~selection_input.forced_mask[selection_input.variable_indices])
        start = np.zeros(terms.shape[1])
        start[~penalised] = fit_logistic(terms[:, ~penalised], y, weights).coefficients
        gradient = np.abs(terms.T @ (weights * (y - expit(terms @ start))))[penalised] / weights.sum()
        path = gradient.max(initial=0) * (1 + 1e-6) * PATH_RATIO ** np.arange(PATH_STEPS)

        fixed = self.penalty
        self.penalty_ = self._tune_penalty(selection_input, terms, penalised, start, path) if fixed is None else fixed
        self.coefficients_: Floats = start
        for penalty in [*path[path > self.penalty_], self.penalty_]:
            tolerance = 1e-7 if penalty == self.penalty_ else 1e-2
            self.coefficients_ = _fit_lasso(terms, y, weights, penalty * penalised, self.coefficients_, tolerance)
        return np.bincount(selection_input.variable_indices, self.coefficients_[1:] != 0) > 0

    def _tune_penalty(
        self, data: SelectionInput, terms: Floats, penalised: Bools, start: Floats, path: Floats
    ) -> float:
        y, weights = data.y, data.weights
        folds = assign_folds(y, data.units, INNER_FOLD_COUNT, np.random.default_rng(resolve_seed(self.random_state)))
        row_pairs = [(split.train_rows, split.test_rows) for split in list_splits(folds)]
        splits = [(terms[train], train, test) for train, test in row_pairs if len(train)]
        fits = [start for _ in splits]
        losses: list[float] = []
        for penalty in path:
            losses.append(0)
            for index, (X, train, test) in enumerate(splits):
                fits[index] = _fit_lasso(X, y[train], weights[train], penalty * penalised, fits[index], 1e-2)
                losses[-1] += compute_deviance(terms[test] @ fits[index], y[test], weights[test])
            if len(losses) - np.argmin(losses) > _MAX_STALE_STEPS:
                break
        return float(path[np.argmin(losses)])


def _fit_lasso(terms: Floats, y: Ints, weights: Floats, penalties: Floats, start: Floats, tolerance: float) -> Floats:
    """Take proximal Newton steps over the columns that are non-zero or whose gradient reaches their penalty."""
    coefficients, weights = start.copy(), weights / weights.sum()
    for _ in range(50):
        risk = expit(terms @ coefficients)
        gradient = terms.T @ (weights * (y - risk))
        active = np.flatnonzero((coefficients != 0) | (np.abs(gradient) >= penalties))
        upper = dsyrk(1.0, terms[:, active].T * np.sqrt(weights * np.maximum(risk * (1 - risk), 1e-5)))
        hessian = np.ascontiguousarray(upper + np.triu(upper, 1).T)
        updated = _solve_quadratic(hessian, gradient[active], coefficients[active], penalties[active], tolerance / 10)
        change = np.abs(updated - coefficients[active]).max()
        coefficients[active] = updated
        if change < tolerance:
            break
    return coefficients


@compiled
def _solve_quadratic(hessian: Floats, gradient: Floats, start: Floats, penalties: Floats, tolerance: float) -> Floats:
    """Coordinate descent on a quadratic with L1 penalties."""
    updated = start.copy()
    for _ in range(1000):
        max_change = 0.0
        for column in range(len(updated)):
            diagonal = hessian[column, column] + 1e-12
            unpenalised = gradient[column] + diagonal * updated[column]
            shrunk = max(abs(unpenalised) - penalties[column], 0.0) / diagonal
            change = (shrunk if unpenalised > 0 else -shrunk) - updated[column]
            if change != 0:
                updated[column] += change
                max_change = max(max_change, abs(change))
                for other in range(len(updated)):
                    gradient[other] -= change * hessian[column, other]
        if max_change < tolerance:
            break
    return updated
