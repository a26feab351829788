"""The few variables that several methods of selection agree on."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from clinsift._typing import Bools, Floats, Ints
from clinsift.selection.base import SelectionInput, VariableSelector
from clinsift.selection.cfs import CfsSelector
from clinsift.selection.linear_rankings import LinearRankings, compute_covariance, rank_variables


def make_shortlists(by_cfs: Bools, rankings: LinearRankings, length: int) -> dict[str, list[int]]:
    """Return the CFS subset, and the top `length` variables by each other method."""

    def list_top(scores: Floats) -> list[int]:
        return [index for index in np.argsort(-scores.round(9), kind="stable")[:length].tolist() if scores[index] > 0]

    return {
        "cfs": [index for index in np.argsort(-rankings.correlation, kind="stable").tolist() if by_cfs[index]],
        "correlation": list_top(rankings.correlation),
        "pca": list(rankings.top_loading_variables[:length]),
        "regression": list_top(rankings.regression),
    }


def rank_by_votes(lists: dict[str, list[int]], rankings: LinearRankings) -> Ints:
    """Rank all variables by the number of `lists` that contain them, then by correlation with the outcome."""
    voted = np.array([index for shortlist in lists.values() for index in shortlist], dtype=int)
    return np.lexsort((-rankings.correlation.round(9), -np.bincount(voted, minlength=len(rankings.correlation))))


@dataclass(eq=False, repr=False)
class ConsensusSelector(VariableSelector):
    """Select the variables that are most often on the shortlists of CFS, correlation, PCA and regression.

    Correlation with the outcome breaks ties. NaN is allowed.

    Parameters
    ----------
    size : int, default 3
        The number of variables to select.
    shortlist : int, default 10
        The maximum length of the correlation, PCA and regression shortlists.
    variance : float, default 0.95
        The proportion of variance that the principal components explain.
    cfs : CfsSelector, optional
        Supplies the CFS parameters.
    variables : array of shape (column_count,), optional
        The variable name of each column. By default each column is a variable, named by its index.
    forced : sequence, default ()
        Names of variables that are always selected.

    Attributes
    ----------
    support_ : bool array of shape (column_count,)
        The mask of selected columns.
    order_ : array of shape (variable_count,)
        Variable indices, in descending order of votes.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(300, 3))
    >>> y = X[:, 0] + 0.5 * rng.normal(size=300) > 0
    >>> ConsensusSelector(size=1).fit(X, y).get_support(indices=True).tolist()
    [0]
    """

    allows_missing = True
    size: int = 3
    shortlist: int = 10
    variance: float = 0.95
    cfs: CfsSelector | None = None
    variables: Any = None
    forced: Any = ()

    def select_variables(self, selection_input: SelectionInput) -> Bools:
        moments = compute_covariance(selection_input.X.__getitem__, selection_input.y, selection_input.weights)
        rankings = rank_variables(moments, selection_input.variable_indices, self.variance)
        by_cfs = CfsSelector(**(self.cfs.get_params() if self.cfs else {})).select_variables(selection_input)
        self.order_ = rank_by_votes(make_shortlists(by_cfs, rankings, self.shortlist), rankings)
        return np.isin(np.arange(len(by_cfs)), self.order_[: self.size])
