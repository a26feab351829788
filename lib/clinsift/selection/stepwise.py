"""Forward selection for logistic regression."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from clinsift._typing import Bools, Floats, Ints
from clinsift.models.base import compute_centre_and_scale
from clinsift.models.logistic import LogisticFit, add_intercept_column, compute_deviance_lower_bound, fit_logistic
from clinsift.selection.base import SelectionInput, VariableSelector

# Allows for the current fit being solved only to a tolerance.
_TOLERANCE = 0.01


@dataclass(eq=False, repr=False)
class ForwardAicSelector(VariableSelector):
    """Forward selection for logistic regression: add the variable that lowers AIC most, until none lowers it.

    One Newton step, as in a score test, bounds each variable's gain, and only variables whose bound exceeds the best
    gain so far are fitted in full.

    Parameters
    ----------
    exhaustive : bool, default False
        Fit every variable in full at each step. The result is the same, but slower.
    variables : array of shape (column_count,), optional
        The variable name of each column. By default each column is a variable, named by its index.
    forced : sequence, default ()
        Names of variables that are always selected.
    most_steps : int, optional
        The maximum number of variables to add.

    Attributes
    ----------
    support_ : bool array of shape (column_count,)
        The mask of selected columns.
    order_ : list of int
        The indices of the added variables, in order of addition.
    aic_ : float
        The AIC of the final model.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(300, 3))
    >>> y = X[:, 0] + 0.5 * rng.normal(size=300) > 0
    >>> ForwardAicSelector(most_steps=1).fit(X, y).order_
    [0]
    """

    exhaustive: bool = False
    variables: Any = None
    forced: Any = ()
    most_steps: int | None = None

    def select_variables(self, selection_input: SelectionInput) -> Bools:
        y, weights = selection_input.y, selection_input.weights
        centre, scale = compute_centre_and_scale(selection_input.X, weights)
        scaled = (selection_input.X - centre) / scale
        selected = selection_input.forced_mask.copy()
        terms = add_intercept_column(scaled[:, selected[selection_input.variable_indices]])
        current = fit_logistic(terms, y, weights)
        parameter_count = int(np.linalg.matrix_rank(terms))
        self.order_: list[int] = []
        while current.converged and not selected.all() and len(self.order_) != self.most_steps:
            bounds, degrees = _bound_gains(terms, current, scaled, selection_input)
            max_gains = np.where(selected | (degrees == 0), -np.inf, bounds - 2 * degrees)
            best, best_gain = None, 0.0
            for variable in np.argsort(-max_gains, kind="stable")[: np.isfinite(max_gains).sum()]:
                if not self.exhaustive and max_gains[variable] + _TOLERANCE < best_gain:
                    break
                trial = np.column_stack([terms, scaled[:, selection_input.variable_indices == variable]])
                start = np.append(current.coefficients, np.zeros(trial.shape[1] - terms.shape[1]))
                limit = current.deviance - 2 * degrees[variable] - best_gain + _TOLERANCE
                fit = fit_logistic(trial, y, weights, start=start, max_deviance=None if self.exhaustive else limit)
                if (gain := current.deviance - fit.deviance - 2 * degrees[variable]) > best_gain + 1e-7:
                    best, best_gain = (int(variable), trial, fit), gain
            if best is None:
                break
            added, terms, current = best
            selected[added] = True
            parameter_count += degrees[added]
            self.order_.append(added)
        self.aic_ = current.deviance + 2 * parameter_count
        return selected


def _bound_gains(terms: Floats, fit: LogisticFit, scaled: Floats, data: SelectionInput) -> tuple[Floats, Ints]:
    """Return an upper bound on each variable's reduction in deviance, and its degrees of freedom."""
    risk = expit(terms @ fit.coefficients)
    variance = risk * (1 - risk)
    residuals = _compute_residuals(scaled, terms, np.ones(len(risk)))
    adjusted = _compute_residuals(residuals, terms, data.weights * variance)
    score = adjusted.T @ (data.weights * (data.y - risk))
    information = (data.weights * variance) @ adjusted**2
    informative = (residuals**2).sum(axis=0) > 1e-7
    degrees = np.bincount(data.variable_indices, informative).astype(int)
    steps, min_information = np.zeros((len(risk), len(degrees))), np.zeros(len(degrees))
    owner = data.variable_indices[informative]
    steps[:, owner] = (adjusted * (score / np.maximum(information, 1e-7)))[:, informative]
    min_information[owner] = information[informative]
    for variable in np.flatnonzero(degrees > 1):
        mask = informative & (data.variable_indices == variable)
        degrees[variable] = (np.linalg.eigvalsh(residuals[:, mask].T @ residuals[:, mask]) > 1e-7).sum()
        values, axes = np.linalg.eigh((adjusted[:, mask].T * (data.weights * variance)) @ adjusted[:, mask])
        steps[:, variable] = adjusted[:, mask] @ (axes @ (score[mask] @ axes / np.maximum(values, 1e-7)))
        min_information[variable] = values[-max(1, degrees[variable])]
    lower_bound = compute_deviance_lower_bound(risk[:, None] + variance[:, None] * steps, data.weights)
    return fit.deviance - np.where(min_information > 1e-7, np.maximum(lower_bound, 0), 0), degrees


def _compute_residuals(columns: Floats, terms: Floats, weights: Floats) -> Floats:
    weighted = terms.T * weights
    slopes = np.linalg.solve(weighted @ terms + 1e-10 * np.eye(terms.shape[1]), weighted @ columns)
    return np.asarray(columns - terms @ slopes)
