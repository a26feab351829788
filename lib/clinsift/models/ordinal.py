"""Proportional-odds regression for ordered classes, with a ridge penalty."""

from typing import Any, Self

import numpy as np
from scipy.special import expit, logit
from sklearn.utils.validation import validate_data

from clinsift._typing import Floats, Ints
from clinsift.models import base
from clinsift.models.logistic import MAX_ITERATIONS


class ProportionalOdds(base.Classifier):
    """Proportional-odds regression for ordered classes (McCullagh, 1980), with a ridge penalty.

    Classes are ordered as they sort. The log odds of class k or lower are `thresholds_[k] - X @ coef_`.

    Parameters
    ----------
    penalty : float, default 1
        The ridge penalty, on the scale of `RidgeLogistic`.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.
    coef_ : array of shape (column_count,)
        The slopes, in the columns' original units.
    thresholds_ : array of shape (class_count - 1,)
        The intercepts of the cumulative log odds.

    Examples
    --------
    >>> X, y = [[value] for value in range(30)], [0] * 10 + [1] * 10 + [2] * 10
    >>> ProportionalOdds().fit(X, y).predict([[2], [15], [28]]).tolist()
    [0, 1, 2]
    """

    def __init__(self, penalty: float = 1.0) -> None:
        self.penalty = penalty

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        X, y = validate_data(self, X, y, dtype=np.float64)
        weights = base.normalise_sample_weight(sample_weight, len(X))
        X, y, weights = X[weights > 0], y[weights > 0], weights[weights > 0]
        self.classes_, y = base.encode_classes(y)
        centre, scale = base.compute_centre_and_scale(X, weights)
        thresholds, slopes = _fit_newton((X - centre) / scale, y, weights / weights.mean(), self.penalty + 1e-9)
        self.coef_ = slopes / scale
        self.thresholds_ = thresholds + centre @ self.coef_
        return self

    def predict_proba(self, X: Any) -> Floats:
        score = base.validate_features(self, X) @ self.coef_
        return np.asarray(np.diff(expit(self.thresholds_ - score[:, None]), axis=1, prepend=0, append=1))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.poor_score = True  # on classes that have no order
        return tags


def _fit_newton(X: Floats, y: Ints, weights: Floats, penalty: float) -> tuple[Floats, Floats]:
    cuts = int(y.max())
    # A row's likelihood is F(upper) - F(lower), and each bound is linear in the thresholds and slopes.
    upper, lower = np.eye(cuts + 1, cuts)[y], np.eye(cuts + 1, cuts, -1)[y]

    def compute_loss(estimate: Floats) -> tuple[Floats, Floats, float]:
        bounds, score = np.concatenate([[-np.inf], estimate[:cuts], [np.inf]]), X @ estimate[cuts:]
        high, low = expit(bounds[y + 1] - score), expit(bounds[y] - score)
        fit = -weights @ np.log(np.maximum(high - low, 1e-300))
        return high, low, float(fit + penalty * estimate[cuts:] @ estimate[cuts:] / 2)

    estimate = np.append(logit(np.cumsum(np.bincount(y, weights))[:-1] / weights.sum()), np.zeros(X.shape[1]))
    ridge = np.append(np.full(cuts, 1e-9), np.full(X.shape[1], penalty))
    high, low, loss = compute_loss(estimate)
    for _ in range(MAX_ITERATIONS):
        likelihood = np.maximum(high - low, 1e-12)
        up, down = high * (1 - high) / likelihood, low * (1 - low) / likelihood
        # Second derivatives of minus the log likelihood, by the two bounds.
        by_both = -weights * up * down
        by_up, by_down = weights * (up**2 - up * (1 - 2 * high)), weights * (down**2 + down * (1 - 2 * low))
        from_up, from_down = upper.T * by_up + lower.T * by_both, upper.T * by_both + lower.T * by_down
        weighted_X = X * np.sqrt(np.maximum(by_up + 2 * by_both + by_down, 0))[:, None]
        mixed = -(from_up + from_down) @ X
        curvature = np.block([[from_up @ upper + from_down @ lower, mixed], [mixed.T, weighted_X.T @ weighted_X]])
        gradient = np.append(upper.T @ (weights * up) - lower.T @ (weights * down), X.T @ (weights * (down - up)))
        step = np.linalg.solve(curvature + np.diag(ridge), gradient - ridge * estimate)
        for length in 0.5 ** np.arange(30):
            high, low, new_loss = compute_loss(trial := estimate + length * step)
            if new_loss <= loss:
                break
        converged = loss - new_loss < 1e-9 * (new_loss + 0.1)
        estimate, loss = trial, new_loss
        if converged:
            break
    return estimate[:cuts], estimate[cuts:]
