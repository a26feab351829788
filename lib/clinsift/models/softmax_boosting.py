"""Gradient-boosted trees for two or more classes."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.utils.validation import validate_data

from clinsift._typing import Bools, Floats, Ints
from clinsift.models._kernels.binning import bin_columns
from clinsift.models._kernels.trees import BoostingSettings, grow_softmax_trees
from clinsift.models._saved.steps import SoftmaxTrees, TreeRisk
from clinsift.models.base import Classifier, encode_classes, normalise_sample_weight, resolve_seed, validate_features

MIN_SPLIT_COLUMNS = 20


@dataclass(frozen=True)
class Boosting:
    """Each round grows a tree for each class, with `splits` splits, on a random `share` of the rows.

    Each node tries `column_share` of the columns, and at least 20 where there are as many.
    """

    rounds: int = 100
    splits: int = 3
    rate: float = 0.1
    share: float = 0.5
    column_share: float = 0.25
    min_leaf: float = 10


class BinnedRows:
    """Training rows that are binned once, and then boosted on any subset of their columns."""

    def __init__(self, X: Floats, y: Ints, weights: Floats, classes: int) -> None:
        self._bins, self._edges = bin_columns(X)
        self._y, self._weights = y.astype(np.int64), weights / weights.mean()
        self._start = np.log(np.maximum(np.bincount(y, weights, classes) / weights.sum(), 1e-6))

    def fit_boosted_trees(self, used: Bools, settings: Boosting, seed: int) -> tuple[SoftmaxTrees, Floats]:
        """Return the model of the columns in the mask `used`, and each one's total reduction in squared error."""
        # In a very small sample the full minimum would forbid every split.
        min_leaf = float(min(settings.min_leaf, settings.share * len(self._y) / 4))
        column_count = int(used.sum())
        max_features = min(column_count, max(MIN_SPLIT_COLUMNS, round(settings.column_share * column_count)))
        resolved = BoostingSettings(
            settings.rounds, settings.splits, max_features, float(settings.rate), float(settings.share), min_leaf
        )
        training = self._bins[used], self._edges[used], self._y, self._weights, self._start
        roots, feature, left, value, sizes, gains = grow_softmax_trees(*training, resolved, seed)
        trees = (
            TreeRisk(roots[label], feature[label, :size], left[label, :size], value[label, :size], float(start))
            for label, (size, start) in enumerate(zip(sizes, self._start, strict=True))
        )
        return SoftmaxTrees(tuple(trees)), gains


def truncate_rounds(model: SoftmaxTrees, rounds: int) -> SoftmaxTrees:
    return SoftmaxTrees(tuple(trees.truncate_trees(rounds) for trees in model.classes))


class SoftmaxBoosting(Classifier):
    """Gradient-boosted trees for multinomial log loss (Friedman, 2001).

    Parameters
    ----------
    settings : Boosting, optional
        The hyperparameters: `rounds`, `splits`, `rate`, `share`, `column_share` and `min_leaf`.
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
    >>> X, y = [[value] for value in range(90)], [0] * 30 + [1] * 30 + [2] * 30
    >>> SoftmaxBoosting(random_state=0).fit(X, y).predict([[5], [45], [85]]).tolist()
    [0, 1, 2]
    """

    def __init__(self, settings: Boosting | None = None, random_state: Any = None) -> None:
        self.settings = settings
        self.random_state = random_state

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        self.classes_, labels = encode_classes(y)
        weights = normalise_sample_weight(sample_weight, len(X))
        rows = BinnedRows(X[weights > 0], labels[weights > 0], weights[weights > 0], len(self.classes_))
        all_columns, seed = np.ones(X.shape[1], dtype=bool), resolve_seed(self.random_state)
        self.step_, self.influence_ = rows.fit_boosted_trees(all_columns, self.settings or Boosting(), seed)
        return self

    def predict_proba(self, X: Any) -> Floats:
        X = validate_features(self, X)
        return self.step_(X)
