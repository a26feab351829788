"""Selection by a model's own measure of importance."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from clinsift._typing import Bools, Floats
from clinsift.describe.groups import compute_undirected_auc
from clinsift.models.boosting import BoostedTrees
from clinsift.models.forest import RandomForest
from clinsift.selection.base import SelectionInput, VariableSelector


@dataclass(eq=False, repr=False)
class ImportanceSelector(VariableSelector):
    """Select variables whose importance, scaled from 0 for the lowest to 100 for the highest, reaches a threshold.

    Parameters
    ----------
    measure : {"forest", "boosting", "auc"}, default "forest"
        A forest's out-of-bag permutation loss, boosting's reduction in squared error, or each variable's
        univariate AUC, which caret uses for models that have no importance measure.
    threshold : float, default 20
        The minimum scaled importance.
    trees : int, default 500
        The number of trees in the forest or the boosted model.
    variables : array of shape (column_count,), optional
        The variable name of each column. By default each column is a variable, named by its index.
    forced : sequence, default ()
        Names of variables that are always selected.
    random_state : int, RandomState or None, default None
        Seeds the random draws.

    Attributes
    ----------
    support_ : bool array of shape (column_count,)
        The mask of selected columns.
    importances_ : array of shape (variable_count,)
        The scaled importances.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> X = rng.normal(size=(300, 3))
    >>> y = X[:, 0] + 0.5 * rng.normal(size=300) > 0
    >>> ImportanceSelector("auc", threshold=50).fit(X, y).get_support(indices=True).tolist()
    [0]
    """

    measure: Literal["forest", "boosting", "auc"] = "forest"
    threshold: float = 20
    trees: int = 500
    variables: Any = None
    forced: Any = ()
    random_state: Any = None

    def select_variables(self, selection_input: SelectionInput) -> Bools:
        raw = self._compute_importances(selection_input)
        relative = (raw - raw.min()) / np.ptp(raw) if np.ptp(raw) else np.ones(len(raw))
        self.importances_: Floats = 100 * relative
        return self.importances_ >= self.threshold

    def _compute_importances(self, data: SelectionInput) -> Floats:
        rows = data.X, data.y, data.weights
        if self.measure == "forest":
            forest = RandomForest(self.trees, random_state=self.random_state).fit_validated_input(*rows, data.units)
            return forest.compute_permutation_importance(*rows, data.variable_indices)
        if self.measure == "boosting":
            booster = BoostedTrees(self.trees, 2, random_state=self.random_state).fit_validated_input(*rows, None)
            return np.bincount(data.variable_indices, booster.influence_).astype(float)
        if self.measure != "auc":
            raise ValueError(f'measure must be "forest", "boosting" or "auc", got {self.measure!r}.')
        max_aucs = np.full(len(data.forced_mask), 0.5)
        column_aucs = [compute_undirected_auc(data.y, column, data.weights) for column in data.X.T]
        np.fmax.at(max_aucs, data.variable_indices, column_aucs)
        return max_aucs
