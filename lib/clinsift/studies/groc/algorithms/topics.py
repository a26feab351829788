"""Supervised feature extraction: topics that summarise the columns and are associated with the class."""

import warnings
from typing import Any, Self

import numpy as np
from scipy.optimize import nnls
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from clinsift._typing import Floats


class _Topics(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """After `fit`, `components_` is topics × columns."""

    components_: Floats

    @property
    def _n_features_out(self) -> int:
        return len(self.components_)

    def _validate_training_data(self, X: Any, y: Any) -> tuple[Floats, Floats]:
        X, y = validate_data(self, X, y, dtype=np.float64)
        classes, label = np.unique(y, return_inverse=True)
        return X, np.eye(len(classes))[label]

    def _validate_input(self, X: Any) -> Floats:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, dtype=np.float64, reset=False))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class SemiSupervisedNmf(_Topics):
    """Non-negative S, A and B that minimise ‖X − SA‖² + `label_weight` × ‖Y − SB‖², for one-hot classes Y.

    `transform` finds S from X alone. `class_loadings_` is B.
    """

    def __init__(self, topics: int = 3, label_weight: float = 10.0, random_state: Any = None) -> None:
        self.topics = topics
        self.label_weight = label_weight
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, classes = self._validate_training_data(X, y)
        check_non_negative(X, type(self).__name__)
        # The objective is that of plain NMF on the two matrices concatenated.
        joined = np.hstack([X, np.sqrt(self.label_weight) * classes])
        factoriser = NMF(min(self.topics, *joined.shape), init="nndsvda", max_iter=500, random_state=self.random_state)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            factors = factoriser.fit(joined).components_
        self.converged_ = factoriser.n_iter_ < factoriser.max_iter
        self.components_ = factors[:, : X.shape[1]]
        self.class_loadings_ = factors[:, X.shape[1] :] / np.sqrt(self.label_weight or 1)
        return self

    def transform(self, X: Any) -> Floats:
        return np.array([nnls(self.components_.T, row)[0] for row in self._validate_input(X)])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        return tags


class SupervisedPca(_Topics):
    """The directions that depend most on the class, by the Hilbert-Schmidt criterion (Barshan and others, 2011).

    The kernel of two classes has rank 1, so `ridge` times the identity is added to it. Later topics are then
    the directions of most variance that remain.
    """

    def __init__(self, topics: int = 3, ridge: float = 1.0) -> None:
        self.topics = topics
        self.ridge = ridge

    def fit(self, X: Any, y: Any) -> Self:
        X, classes = self._validate_training_data(X, y)
        self.mean_ = X.mean(axis=0)
        centred = X - self.mean_
        by_class = classes.T @ centred
        axes = np.linalg.eigh(by_class.T @ by_class + self.ridge * centred.T @ centred).eigenvectors
        axes = axes.T[::-1][: self.topics]
        self.components_ = axes * np.where(axes @ by_class[-1] < 0, -1, 1)[:, None]  # towards the last class
        return self

    def transform(self, X: Any) -> Floats:
        return np.asarray((self._validate_input(X) - self.mean_) @ self.components_.T)
