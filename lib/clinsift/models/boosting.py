"""Gradient-boosted trees."""

from dataclasses import dataclass
from typing import Any

from clinsift._typing import Floats, Ints
from clinsift.models._kernels.binning import bin_columns
from clinsift.models._kernels.trees import BoostingSettings, grow_boosted_trees
from clinsift.models._saved.steps import TreeRisk
from clinsift.models.base import RiskEstimator, compute_base_log_odds, resolve_seed


@dataclass(eq=False, repr=False)
class BoostedTrees(RiskEstimator):
    """Stochastic gradient boosting for log loss (Friedman, 2002), as in R's gbm.

    Parameters
    ----------
    trees : int, default 100
        The number of trees.
    splits : int, default 1
        The number of splits in each tree.
    rate : float, default 0.1
        The learning rate.
    share : float, default 0.5
        The proportion of rows that is sampled for each tree.
    min_leaf : float, default 10
        The minimum weight of a leaf, capped at a quarter of the sampled rows.
    random_state : int, RandomState or None, default None
        Seeds the random draws.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.
    influence_ : array of shape (column_count,)
        Each column's total reduction in squared error.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> BoostedTrees(random_state=0).fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    trees: int = 100
    splits: int = 1
    rate: float = 0.1
    share: float = 0.5
    min_leaf: float = 10
    random_state: Any = None

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> TreeRisk:
        start = compute_base_log_odds(y, weights)
        # In a very small sample the full minimum would forbid every split.
        min_leaf = float(min(self.min_leaf, self.share * len(y) / 4))
        settings = BoostingSettings(self.trees, self.splits, X.shape[1], float(self.rate), float(self.share), min_leaf)
        seed = resolve_seed(self.random_state)
        roots, feature, left, value, self.influence_ = grow_boosted_trees(
            *bin_columns(X), y.astype(float), weights, start, settings, seed
        )
        return TreeRisk(roots, feature, left, value, start)
