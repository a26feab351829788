"""Logistic regression by Newton's method: plain, and with a ridge penalty tuned in inner folds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.linalg.blas import dsyrk
from scipy.linalg.lapack import dposv, dpotrf, dpotrs
from scipy.special import entr, expit

from clinsift._typing import Floats, Ints
from clinsift.data.design import assign_folds, list_splits
from clinsift.models._saved.steps import LinearRisk
from clinsift.models.base import RiskEstimator, compute_base_log_odds, compute_centre_and_scale, resolve_seed

MAX_ITERATIONS = 25
INNER_FOLD_COUNT = 5
# From weak to strong, on standardised columns and the scale of half the deviance.
RIDGE_PENALTIES = np.logspace(-1, 4, 11)
# Too small to move an estimate; it keeps collinear and constant columns solvable.
_JITTER = 1e-9
_SEPARATED_DEVIANCE = 1e-3
_MAX_BATCH_STEPS, _BATCH_TOLERANCE, _MAX_LOG_ODDS_STEP = 60, 1e-3, 3.0


@dataclass(frozen=True)
class LogisticFit:
    coefficients: Floats
    deviance: float
    converged: bool


def compute_deviance(log_odds: Floats, y: Ints | Floats, weights: Floats) -> float:
    return float(weights @ _compute_row_deviance(log_odds, y))


def _compute_row_deviance(log_odds: Floats, y: Ints | Floats) -> Floats:
    return np.asarray(2 * (np.maximum(log_odds, 0) + np.log1p(np.exp(-np.abs(log_odds))) - y * log_odds))


def compute_deviance_lower_bound(stepped: Floats, weights: Floats) -> Floats:
    """Return a lower bound on the deviance, from risks (rows, or rows × models) that solve its score equations.

    A Newton step, taken on the scale of risk, gives such risks. If they lie between 0 and 1, then by duality the
    deviance is at least twice their entropy. If not, the bound is -inf.
    """
    return np.asarray(2 * weights @ (entr(stepped) + entr(1 - stepped)))


def fit_logistic(
    terms: Floats,
    y: Ints | Floats,
    weights: Floats,
    *,
    penalty: Floats | float = 0.0,
    offset: Floats | float = 0.0,
    start: Floats | None = None,
    tolerance: float = 1e-8,
    max_deviance: float | None = None,
) -> LogisticFit:
    """Minimise deviance + sum(penalty × coefficient²). `terms` includes any intercept column.

    As in R's glm, 25 iterations are allowed. Separated classes count as not converged. An unpenalised fit
    stops early once its deviance is certain to stay above `max_deviance`.
    """
    coefficients = np.zeros(terms.shape[1]) if start is None else start
    ridge = np.zeros(terms.shape[1]) + penalty + _JITTER
    log_odds = terms @ coefficients + offset
    loss = compute_deviance(log_odds, y, weights) + ridge @ coefficients**2
    converged = False
    for iteration in range(MAX_ITERATIONS):
        risk = expit(log_odds)
        curvature = dsyrk(1.0, terms.T * np.sqrt(weights * risk * (1 - risk)))
        curvature.flat[:: len(ridge) + 1] += ridge
        _, step, failed = dposv(curvature, terms.T @ (weights * (y - risk)) - ridge * coefficients)
        if failed:
            break
        if iteration and max_deviance:
            stepped = risk + risk * (1 - risk) * (terms @ step)
            if compute_deviance_lower_bound(stepped, weights) > max_deviance:
                return LogisticFit(coefficients, float(loss), False)
        for length in 0.5 ** np.arange(30):
            trial = coefficients + length * step
            log_odds = terms @ trial + offset
            if (new_loss := compute_deviance(log_odds, y, weights) + ridge @ trial**2) <= loss * (1 + 1e-12):
                break
        converged = loss - new_loss < tolerance * (new_loss + 0.1)
        coefficients, loss = trial, new_loss
        if converged:
            break
    deviance = compute_deviance(log_odds, y, weights)
    return LogisticFit(coefficients, deviance, bool(converged and deviance > _SEPARATED_DEVIANCE))


def fit_logistic_batch(terms: Floats, y: Ints, weights: Floats, penalty: Floats, start: Floats) -> Floats:
    """Approximate the coefficients of `fit_logistic` for each row of `weights` (fits × rows), for tuning.

    The fits share one factored curvature, which preconditions conjugate gradients. Newton's method would factor
    one for each fit and step.
    """
    ridge, fits, log_odds = penalty + _JITTER, start, start @ terms.T
    risk = expit(log_odds)
    shared = dsyrk(1.0, terms.T * np.sqrt((weights * risk * (1 - risk)).mean(axis=0)))
    factor, failed = dpotrf(shared + np.diag(ridge))
    direction, previous = np.zeros_like(fits), np.full(len(fits), np.inf)
    for _ in range(0 if failed else _MAX_BATCH_STEPS):
        gradient = (weights * (y - risk)) @ terms - ridge * fits
        scaled = dpotrs(factor, gradient.T)[0].T
        decrement = (gradient * scaled).sum(axis=1)
        if decrement.max() < _BATCH_TOLERANCE:
            break
        direction, previous = scaled + (decrement / previous)[:, None] * direction, decrement + 1e-300
        change = direction @ terms.T
        curvature = (weights * risk * (1 - risk) * change**2).sum(axis=1) + direction**2 @ ridge + 1e-300
        length = (gradient * direction).sum(axis=1) / curvature
        # The curvature along a line holds only while no row's log odds move far.
        length /= np.maximum(1, np.abs(length) * np.abs(change).max(axis=1) / _MAX_LOG_ODDS_STEP)
        fits, log_odds = fits + length[:, None] * direction, log_odds + length[:, None] * change
        risk = expit(log_odds)
    return fits


def add_intercept_column(X: Floats) -> Floats:
    return np.column_stack([np.ones(len(X)), X])


def unscale_coefficients(coefficients: Floats, centre: Floats, scale: Floats) -> LinearRisk:
    """Convert coefficients of standardised columns (intercept first) to the columns' original units."""
    slopes = coefficients[1:] / scale
    return LinearRisk(float(coefficients[0] - centre @ slopes), slopes)


class Logistic(RiskEstimator):
    """Logistic regression by maximum likelihood.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.
    converged_ : bool
        Whether a maximum was found. It is False if the classes are separated.
    step_ : LinearRisk
        The `intercept` and the `coefficients`, in the columns' original units.

    Examples
    --------
    >>> model = Logistic().fit([[0]] * 4 + [[1]] * 4, [0, 0, 0, 1, 0, 1, 1, 1])
    >>> model.predict_proba([[0], [1]])[:, 1].round(2).tolist()
    [0.25, 0.75]
    """

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> LinearRisk:
        centre, scale = compute_centre_and_scale(X, weights)
        fit = fit_logistic(add_intercept_column((X - centre) / scale), y, weights)
        self.converged_ = fit.converged
        return unscale_coefficients(fit.coefficients, centre, scale)


class RidgeLogistic(RiskEstimator):
    """Logistic regression with a ridge penalty on the coefficients of standardised columns.

    Parameters
    ----------
    penalty : float, optional
        The multiplier of the sum of squared coefficients that is added to the deviance. By default it is tuned by
        deviance in five inner folds.
    random_state : int, RandomState or None, default None
        Seeds the inner folds.

    Attributes
    ----------
    classes_ : array
        The sorted class labels.
    penalty_ : float
        The penalty of the final fit.

    Examples
    --------
    >>> X, y = [[value] for value in range(40)], ["no"] * 20 + ["yes"] * 20
    >>> RidgeLogistic(random_state=0).fit(X, y).predict([[3], [35]]).tolist()
    ['no', 'yes']
    """

    def __init__(self, penalty: float | None = None, random_state: Any = None) -> None:
        self.penalty = penalty
        self.random_state = random_state

    def _fit_step(self, X: Floats, y: Ints, weights: Floats, units: Ints | None) -> LinearRisk:
        centre, scale = compute_centre_and_scale(X, weights)
        scaled = (X - centre) / scale
        # The solution lies in the span of the rows, which is the smaller space when columns outnumber them.
        basis = np.linalg.qr(scaled.T).Q if X.shape[1] > len(X) else None
        terms = add_intercept_column(scaled if basis is None else scaled @ basis)
        penalised = np.append(0, np.ones(terms.shape[1] - 1))
        fixed = self.penalty
        self.penalty_ = self._tune_penalty(terms, y, weights, units, penalised) if fixed is None else fixed
        fit = fit_logistic(terms, y, weights, penalty=self.penalty_ * penalised)
        slopes = fit.coefficients[1:] if basis is None else basis @ fit.coefficients[1:]
        return unscale_coefficients(np.append(fit.coefficients[0], slopes), centre, scale)

    def _tune_penalty(self, terms: Floats, y: Ints, weights: Floats, units: Ints | None, penalised: Floats) -> float:
        folds = assign_folds(y, units, INNER_FOLD_COUNT, np.random.default_rng(resolve_seed(self.random_state)))
        test_masks = np.array([folds == split.fold for split in list_splits(folds) if len(split.train_rows)])
        fits = np.tile((1 - penalised) * compute_base_log_odds(y, weights), (len(test_masks), 1))
        losses: list[float] = []
        for penalty in RIDGE_PENALTIES[::-1] if len(test_masks) else ():
            fits = fit_logistic_batch(terms, y, weights * ~test_masks, penalty * penalised, fits)
            losses.append(float(np.sum(weights * test_masks * _compute_row_deviance(fits @ terms.T, y))))
            if len(losses) - np.argmin(losses) > 2:  # two steps past the minimum
                break
        return float(RIDGE_PENALTIES[::-1][np.argmin(losses or [0])])
