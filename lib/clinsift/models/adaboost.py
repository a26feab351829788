"""Freund and Schapire's AdaBoost.M1, on stumps."""

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.models._kernels.binning import bin_columns
from clinsift.models._kernels.trees import CUT, FEATURE, TARGET_SUM, WEIGHT, grow_tree
from clinsift.models._saved.steps import LinearRisk, TreeRisk
from clinsift.models.base import RiskEstimator, compute_base_log_odds

_MIN_ERROR = 1e-10


class AdaBoostM1(RiskEstimator):
    """AdaBoost.M1 on decision stumps (Freund and Schapire, 1996).

    Each round fits a one-split tree, then gives the misclassified rows half of the total weight. A stump's vote is
    the log odds of its accuracy, and the risk is the logistic function of the summed votes.

    Parameters
    ----------
    rounds : int, default 10
        The maximum number of stumps.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> AdaBoostM1().fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    def __init__(self, rounds: int = 10) -> None:
        self.rounds = rounds

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> TreeRisk | LinearRisk:
        bins, edges = bin_columns(X)
        nodes, sums = np.empty((3, 5), dtype=np.int64), np.empty((3, 3))
        features: list[int] = []
        values: list[float] = []
        for _ in range(self.rounds):
            rows = np.arange(len(y), dtype=np.uint32)
            if grow_tree(bins, rows, weights.copy(), weights * y, len(bins), 0.0, 0.0, 1, nodes, sums) == 1:
                break
            feature, cut = nodes[0, FEATURE], nodes[0, CUT]
            predicts_event = sums[1:, TARGET_SUM] > sums[1:, WEIGHT] / 2
            misclassified = predicts_event[(bins[feature] > cut).astype(int)] != y
            if (error := max(weights @ misclassified / weights.sum(), _MIN_ERROR)) >= 0.5 - _MIN_ERROR:
                break
            features += [feature, -1, -1]
            values += [edges[feature, cut], *np.log((1 - error) / error) * np.where(predicts_event, 1, -1)]
            if not misclassified.any():
                break
            weights = weights / np.where(misclassified, 2 * error, 2 * (1 - error))
        if not features:
            return LinearRisk(compute_base_log_odds(y, weights), np.zeros(X.shape[1]))
        indices = np.arange(len(features), dtype=np.int32)
        return TreeRisk(indices[::3].copy(), np.array(features, np.int32), indices + 1, np.array(values), log_odds=0.0)
