"""Quinlan's C4.5, with the defaults of Weka's J48."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy.special import ndtri
from sklearn.utils.validation import validate_data

from clinsift._typing import Bools, Floats, Ints
from clinsift.models._kernels.c45 import BRANCH_COUNT, CUT, EPSILON, FEATURE, FIRST_CHILD, grow_c45_tree
from clinsift.models._kernels.c45_pruning import collapse_subtrees, prune_subtrees
from clinsift.models._kernels.ranks import compute_rank_codes, make_nominal_mask
from clinsift.models._saved.steps import MultiwayTreeRisk
from clinsift.models.base import RiskEstimator, encode_binary_target, normalise_sample_weight


@dataclass(eq=False, repr=False)
class C45(RiskEstimator):
    """Quinlan's C4.5 decision tree (1993, and 1996 for numeric splits), with the defaults of Weka's J48.

    Splits maximise the gain ratio, and a nominal column has a branch for each level. A row with NaN descends every
    branch with a fraction of its weight. Pruning uses a pessimistic estimate of the errors.

    Parameters
    ----------
    confidence : float or None, default 0.25
        The pruning confidence, above 0 and at most 0.5. A lower value prunes more, and None disables pruning.
    min_leaf : float, default 2
        The weight that at least two branches of a split must have, with weights rescaled to mean 1.
    max_depth : int, optional
        The maximum depth. By default there is no limit.
    nominal : "all" or sequence of int, default ()
        The indices of columns whose values are unordered codes.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.

    Examples
    --------
    >>> C45(nominal="all").fit([[1], [2], [3]] * 5, ["no", "yes", "no"] * 5).predict([[2], [3]]).tolist()
    ['yes', 'no']
    """

    allows_missing = True
    confidence: float | None = 0.25
    min_leaf: float = 2
    max_depth: int | None = None
    nominal: Any = ()

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        X, y = validate_data(self, X, y, dtype=[np.float64, np.float32], ensure_all_finite="allow-nan")
        self.classes_, events = encode_binary_target(y)
        weights = normalise_sample_weight(sample_weight, len(X))
        if not (mask := weights > 0).all():
            X, events, weights = X[mask], events[mask], weights[mask] / weights[mask].mean()
        return self.fit_validated_input(X, events, weights, None)

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> MultiwayTreeRisk:
        if not (self.confidence is None or 0 < self.confidence <= 0.5):
            raise ValueError(f"confidence must be above 0 and at most 0.5, or None, not {self.confidence!r}.")
        if not self.min_leaf > 0:
            raise ValueError(f"min_leaf must be positive, got {self.min_leaf}.")
        if not (self.max_depth is None or self.max_depth >= 0):
            raise ValueError(f"max_depth must be non-negative or None, got {self.max_depth}.")
        nominal = make_nominal_mask(self.nominal, X.shape[1])
        codes, distinct = compute_rank_codes(X)
        values = np.concatenate([np.append(np.nan, levels) for levels in distinct])
        starts = np.cumsum([0, *(len(levels) + 1 for levels in distinct)])
        codes = codes.astype(np.promote_types(codes.dtype, np.uint16), copy=False)
        rows = codes, y.astype(np.uint8), np.array(weights, dtype=float)
        depth = -1 if self.max_depth is None else self.max_depth
        # A column with nearly a level for each row has a high gain by chance, so the mean gain excludes it.
        averaged: Bools = ~nominal | (np.diff(starts) - 1 < 0.3 * len(y))
        averaged = averaged if averaged.any() else ~averaged
        capacity, size = len(y), -1
        while size < 0:
            capacity *= 4
            nodes, sums = np.zeros((capacity, 4), dtype=np.int64), np.zeros((capacity, 2))  # allocated lazily
            size = grow_c45_tree(rows, (values, starts, nominal, averaged), float(self.min_leaf), depth, nodes, sums)
        nodes, sums = nodes[:size], sums[:size]
        if self.confidence is not None:
            collapse_subtrees(nodes, sums)
            prune_subtrees(rows, nodes, sums, self.confidence, float(ndtri(1 - self.confidence)))
        return _make_tree_step(nodes, sums, values, starts, nominal)


def _make_tree_step(nodes: Ints, sums: Floats, values: Floats, starts: Ints, nominal: Bools) -> MultiwayTreeRisk:
    """Convert the reachable nodes to a step, breadth first. An empty branch has its parent's risk."""
    weight = sums.sum(axis=1)
    generation, risks = np.zeros(1, dtype=int), sums[:1, 1] / weight[:1]
    parts = [(generation, np.zeros(1), np.ones(1), risks)]
    while (branches := nodes[generation, BRANCH_COUNT]).any():
        parents, inherited = np.repeat(generation, branches), np.repeat(risks, branches)
        branch = np.arange(len(parents)) - np.repeat(np.cumsum(branches) - branches, branches)
        generation, feature = nodes[parents, FIRST_CHILD] + branch, nodes[parents, FEATURE]
        value = values[starts[feature] + np.where(nominal[feature], branch + 1, nodes[parents, CUT])]
        risks = np.divide(sums[generation, 1], weight[generation], out=inherited, where=weight[generation] > EPSILON)
        parts.append((generation, value, weight[generation] / np.maximum(weight[parents], 1e-300), risks))
    reachable, value, fraction, risk = map(np.concatenate, zip(*parts, strict=True))
    branches, feature = nodes[reachable, BRANCH_COUNT], nodes[reachable, FEATURE]
    layout = feature, branches, nominal[feature], np.arange(len(nominal)), np.ones(len(nominal))
    feature, branches, by_level, owner, worth = (part.astype(np.int32) for part in layout)
    return MultiwayTreeRisk(owner, worth, feature, branches, by_level, value, fraction, risk)
