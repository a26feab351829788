"""One classification tree, pruned by cost and complexity."""

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.models._kernels.binning import bin_columns
from clinsift.models._kernels.trees import CUT, FEATURE, LEFT_CHILD, TARGET_SUM, WEIGHT, grow_tree
from clinsift.models._saved.steps import TreeRisk
from clinsift.models.base import RiskEstimator


class PrunedTree(RiskEstimator):
    """A classification tree with cost-complexity pruning (Breiman and others, 1984), and rpart's defaults.

    The pruning is exact. rpart prunes in one pass, and sometimes removes a branch that is just above the threshold.

    Parameters
    ----------
    complexity : float, default 0.01
        A branch is retained only if its splits reduce the misclassifications, on average, by more than this
        proportion of those at the root.
    min_split : float, default 20
        The minimum weight of a node that is split, with weights rescaled to mean 1.
    min_leaf : float, default 7
        The minimum weight of a leaf.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> PrunedTree().fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    def __init__(self, complexity: float = 0.01, min_split: float = 20, min_leaf: float = 7) -> None:
        self.complexity = complexity
        self.min_split = min_split
        self.min_leaf = min_leaf

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> TreeRisk:
        bins, self.edges_ = bin_columns(X)
        nodes, sums = np.empty((2 * len(y), 5), dtype=np.int64), np.empty((2 * len(y), 3))
        rows = np.arange(len(y), dtype=np.uint32)
        limits = float(self.min_split), float(self.min_leaf), 0
        size = grow_tree(bins, rows, weights, weights * y, len(bins), *limits, nodes, sums)
        self.nodes_, self.sums_ = nodes[:size], sums[:size]
        return self.prune_tree(self.complexity)

    def prune_tree(self, complexity: float) -> TreeRisk:
        """Prune the fitted tree at `complexity`, without growing it again."""
        weight, events = self.sums_[:, WEIGHT], self.sums_[:, TARGET_SUM]
        cost = np.minimum(events, weight - events)
        split_penalty = complexity * cost[0] + 1e-9
        children = self.nodes_[:, LEFT_CHILD].copy()
        for node in np.flatnonzero(children >= 0)[::-1]:
            branch_cost = cost[children[node]] + cost[children[node] + 1] + split_penalty
            if branch_cost < cost[node]:
                cost[node] = branch_cost
            else:
                children[node] = -1

        reachable, feature, left, value = [0], [], [], []
        for node in reachable:
            split = self.nodes_[node, FEATURE] if children[node] >= 0 else -1
            feature.append(split)
            left.append(len(reachable) if split >= 0 else 0)
            value.append(self.edges_[split, self.nodes_[node, CUT]] if split >= 0 else events[node] / weight[node])
            reachable.extend([children[node], children[node] + 1] if split >= 0 else [])
        return TreeRisk(np.zeros(1, np.int32), np.array(feature, np.int32), np.array(left, np.int32), np.array(value))
