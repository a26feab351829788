"""Base classes of the estimators: input validation, weights, and prediction through a fitted step."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from clinsift._typing import Floats, Ints
from clinsift.models._saved.steps import Step


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A classifier that predicts the class with the highest `predict_proba`."""

    allows_missing = False

    def predict(self, X: Any) -> Any:
        """Return the most probable class of each row."""
        class_indices = self.predict_proba(X).argmax(axis=1)
        return self.classes_[class_indices]


class RiskEstimator(Classifier, ABC):
    """A two-class estimator. After `fit`, `step_` maps rows to the risk of the second class."""

    def fit(self, X: Any, y: Any, sample_weight: Any = None, groups: Any = None) -> Self:
        """Fit with weights rescaled to mean 1. Rows with the same value of `groups` share any inner fold."""
        X, y = validate_data(self, X, y, dtype=np.float64)
        self.classes_, events = encode_binary_target(y)
        return self.fit_validated_input(*select_weighted_rows(X, events, sample_weight, groups))

    def fit_validated_input(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> Self:
        """Fit without validation: `X` is finite, `y` is 0 or 1, and `weights` are positive with mean 1."""
        self.converged_ = True
        self.step_ = self._fit_step(X, y, weights, units)
        return self

    @abstractmethod
    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> Step: ...

    def predict_proba(self, X: Any) -> Floats:
        """Return the probability of each class, with shape (row_count, 2)."""
        X = validate_features(self, X)
        risk = self.step_(X)
        return np.column_stack([1 - risk, risk])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.allow_nan = self.allows_missing
        return tags


class StepTransformer(TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    """A transformer whose fitted state is `step_`."""

    allows_missing = False

    def fit(self, X: Any, y: Any = None) -> Self:
        self.step_ = self.fit_step(validate_features(self, X, reset=True))
        return self

    @abstractmethod
    def fit_step(self, X: Floats) -> Step:
        """Fit and return the step, without validating the float matrix `X`."""

    def transform(self, X: Any) -> Floats:
        X = validate_features(self, X)
        return self.step_(X)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = self.allows_missing
        return tags


def validate_features(estimator: Any, X: Any, reset: bool = False) -> Floats:
    """Convert `X` to a float matrix. Unless `reset`, check it against the columns of the fitted `estimator`."""
    if not reset:
        check_is_fitted(estimator)
    finite = "allow-nan" if estimator.allows_missing else True
    return np.asarray(validate_data(estimator, X, dtype=np.float64, reset=reset, ensure_all_finite=finite))


def select_weighted_rows(X: Floats, y: Ints, sample_weight: Any, groups: Any) -> tuple[Floats, Ints, Floats, Any]:
    """Drop rows of weight 0, and rescale the other weights to mean 1."""
    weights = normalise_sample_weight(sample_weight, len(X))
    mask = weights > 0
    units = None if groups is None else np.asarray(groups)[mask]
    return X[mask], y[mask], weights[mask] / weights[mask].mean(), units


def encode_classes(y: Any) -> tuple[Any, Ints]:
    """Return the sorted classes, of which there must be two or more, and each row's class index."""
    check_classification_targets(y)
    classes, labels = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise ValueError("The outcome has one class.")
    return classes, labels


def encode_binary_target(y: Any) -> tuple[Any, Ints]:
    classes, events = encode_classes(y)
    if len(classes) > 2:
        raise ValueError(f"Only binary classification is supported. The outcome has {len(classes)} classes.")
    return classes, events


def normalise_sample_weight(sample_weight: Any, row_count: int) -> Floats:
    weights = np.ones(row_count) if sample_weight is None else np.asarray(sample_weight, dtype=float)
    if weights.shape != (row_count,):
        raise ValueError(f"sample_weight must have shape ({row_count},), got {weights.shape}.")
    if (invalid := ~np.isfinite(weights) | (weights < 0)).any():
        index = invalid.argmax()
        raise ValueError(f"sample_weight must be finite and non-negative, got {weights[index]} at index {index}.")
    if not weights.any():
        raise ValueError("sample_weight must have a positive value, got weights that are all zero.")
    return np.asarray(weights / weights.mean())


def resolve_seed(random_state: Any) -> int:
    return random_state if isinstance(random_state, int) else int(check_random_state(random_state).randint(2**31))


def compute_centre_and_scale(X: Floats, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Return each column's mean and standard deviation, ignoring NaN. A constant column has scale 1."""
    cell_weights = np.where(np.isnan(X), 0, 1.0 if weights is None else weights[:, None])
    total = np.maximum(cell_weights.sum(axis=0), 1e-300)
    values = np.where(cell_weights > 0, X, 0)
    centre = (cell_weights * values).sum(axis=0) / total
    scale = np.sqrt((cell_weights * (values - centre) ** 2).sum(axis=0) / total)
    return centre, np.where(scale > 1e-12 * np.abs(centre), scale, 1)


def compute_base_log_odds(y: Ints, weights: Floats) -> float:
    prevalence = np.clip(weights @ y / weights.sum(), 1e-6, 1 - 1e-6)
    return float(np.log(prevalence / (1 - prevalence)))
