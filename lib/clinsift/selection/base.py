"""The base class of the selectors."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import ClassifierTags
from sklearn.utils.validation import check_is_fitted, validate_data

from clinsift._typing import Bools, Floats, Ints
from clinsift.models.base import encode_binary_target, select_weighted_rows


@dataclass(frozen=True)
class SelectionInput:
    """Validated training data. `variable_indices` has an entry for each column, `forced_mask` for each variable."""

    X: Floats
    y: Ints
    weights: Floats
    units: Ints | None
    variable_indices: Ints
    forced_mask: Bools


class VariableSelector(SelectorMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """The base class of selectors for a two-class outcome, which select all of a variable's columns or none.

    A subclass takes the parameters `variables` and `forced`, and implements `select_variables`.

    Attributes
    ----------
    variables : array of shape (column_count,) or None
        The variable name of each column. With None each column is a variable, named by its index.
    forced : sequence
        Names of variables that are always selected.
    support_ : bool array of shape (column_count,)
        The mask of selected columns.
    """

    allows_missing = False
    variables: Any
    forced: Any

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Select variables, with weights rescaled to mean 1. Rows with the same `groups` share any inner fold."""
        finite = "allow-nan" if self.allows_missing else True
        X, y = validate_data(self, X, y, dtype=np.float64, ensure_all_finite=finite)
        owners = np.arange(X.shape[1]) if self.variables is None else np.asarray(self.variables)
        if owners.shape != (X.shape[1],):
            raise ValueError(f"variables has {owners.size} names for {X.shape[1]} columns.")
        names, variable = np.unique(owners, return_inverse=True)
        if unknown := set(self.forced) - set(names.tolist()):
            raise ValueError(f"forced names {unknown.pop()!r}, which is not among the variables.")
        forced = np.isin(names, list(self.forced))
        rows = select_weighted_rows(X, encode_binary_target(y)[1], sample_weight, groups)
        self.support_ = (self.select_variables(SelectionInput(*rows, variable, forced)) | forced)[variable]
        return self

    @abstractmethod
    def select_variables(self, selection_input: SelectionInput) -> Bools:
        """Return the mask of selected variables, without validating the input."""

    def _get_support_mask(self) -> Bools:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.allows_missing
        tags.target_tags.required = True
        tags.classifier_tags = ClassifierTags(multi_class=False)
        return tags
