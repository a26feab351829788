"""Selection by each variable's own test against the outcome."""

from typing import Any

import numpy as np

from clinsift._typing import Bools
from clinsift.describe.group_tests import make_contingency_table, run_exact_test, run_t_test
from clinsift.models.encoding import compute_level_codes
from clinsift.selection.base import SelectionInput, VariableSelector


class UnivariateSelector(VariableSelector):
    """Select variables by a univariate test: Fisher's exact test for 0/1 columns, and Student's t-test for others.

    NaN is allowed, and each test uses the observed values.

    Parameters
    ----------
    alpha : float, default 0.05
        A variable is selected if its p-value is below this.
    variables : array of shape (column_count,), optional
        The variable name of each column. By default each column is a variable, named by its index.
    forced : sequence, default ()
        Names of variables that are always selected.

    Attributes
    ----------
    support_ : bool array of shape (column_count,)
        The mask of selected columns.
    p_values_ : array of shape (variable_count,)
        The p-value of each variable.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(300, 3))
    >>> y = X[:, 0] + 0.5 * rng.normal(size=300) > 0
    >>> UnivariateSelector(alpha=0.001).fit(X, y).get_support(indices=True).tolist()
    [0]
    """

    allows_missing = True

    def __init__(self, alpha: float = 0.05, variables: Any = None, forced: Any = ()) -> None:
        self.alpha = alpha
        self.variables = variables
        self.forced = forced

    def select_variables(self, selection_input: SelectionInput) -> Bools:
        X, y, weights = selection_input.X, selection_input.y, selection_input.weights
        indicator = ((X == 0) | (X == 1) | np.isnan(X)).all(axis=0)
        by_column = run_t_test(X, y, weights)
        self.p_values_ = np.empty(len(selection_input.forced_mask))
        for variable in range(len(selection_input.forced_mask)):
            mask = selection_input.variable_indices == variable
            if indicator[mask].all():
                table = make_contingency_table(compute_level_codes(X[:, mask]), y, weights)
                self.p_values_[variable] = run_exact_test(table)[0]
            else:  # a Bonferroni correction over the variable's numeric columns
                self.p_values_[variable] = np.minimum(1, np.fmin.reduce(by_column[mask]) * mask.sum())
        return self.p_values_ < self.alpha
