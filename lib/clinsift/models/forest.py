"""Breiman's random forest."""

from typing import Any

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.models._kernels.binning import bin_columns
from clinsift.models._kernels.trees import compute_permutation_losses, grow_forest
from clinsift.models._saved.steps import TreeRisk
from clinsift.models.base import RiskEstimator, resolve_seed


class RandomForest(RiskEstimator):
    """A random forest of unpruned trees on bootstrap samples (Breiman, 2001).

    Rows with the same value of `groups` are sampled together, so a row is out of bag only if its whole group is.

    Parameters
    ----------
    trees : int, default 500
        The number of trees.
    tried : int, optional
        The number of random columns tried at each split. By default, the square root of the column count.
    random_state : int, RandomState or None, default None
        Seeds the random draws.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.
    drawn_ : array of shape (trees, row_count)
        The in-bag count of each row for each tree.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> RandomForest(50, random_state=0).fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    def __init__(self, trees: int = 500, tried: int | None = None, random_state: Any = None) -> None:
        self.trees = trees
        self.tried = tried
        self.random_state = random_state

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> TreeRisk:
        max_features = min(self.tried or int(np.sqrt(X.shape[1])), X.shape[1])
        unit = np.arange(len(y)) if units is None else np.unique(units, return_inverse=True)[1]
        roots, feature, left, value, self.drawn_ = grow_forest(
            *bin_columns(X), y.astype(float), weights, unit, self.trees, max_features, resolve_seed(self.random_state)
        )
        return TreeRisk(roots, feature, left, value)

    def compute_permutation_importance(self, X: Floats, y: Ints, weights: Floats, variable: Ints) -> Floats:
        """Return the increase in out-of-bag squared error from permuting each variable. Pass the training rows."""
        trees = self.step_
        assert isinstance(trees, TreeRisk)
        forest = trees.roots, trees.feature, trees.left, trees.value, self.drawn_
        seed = resolve_seed(self.random_state)
        return compute_permutation_losses(np.ascontiguousarray(X), y.astype(float), weights, variable, forest, seed)
