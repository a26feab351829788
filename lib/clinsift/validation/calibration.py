"""Whether predicted risks match observed frequencies."""

import numpy as np
from scipy.special import expit, logit

from clinsift._typing import Floats, Ints
from clinsift.models._saved.steps import compute_spline_terms
from clinsift.models.logistic import add_intercept_column, fit_logistic
from clinsift.validation.metrics import Brier

# Trees can predict exactly 0 or 1, whose log odds are infinite.
RISK_FLOOR = 1e-4
KNOT_QUANTILES = (0.1, 0.5, 0.9)


def brier(y: Ints, risk: Floats, weights: Floats) -> float:
    """Compute the Brier score: the weighted mean squared error of the risks.

    Parameters
    ----------
    y : array of shape (row_count,)
        Binary outcome; 1 is the event.
    risk : array of shape (row_count,)
        Each row's predicted risk.
    weights : array of shape (row_count,)
        Non-negative row weights.

    Returns
    -------
    float
        From 0, for perfect predictions, to 1.
    """
    return Brier().score_sample(y, risk, weights)


def calibration_intercept(y: Ints, risk: Floats, weights: Floats) -> float:
    """Compute the shift in log odds that calibrates the risks, with the slope fixed at 1.

    Parameters
    ----------
    y : array of shape (row_count,)
        Binary outcome; 1 is the event.
    risk : array of shape (row_count,)
        Each row's predicted risk.
    weights : array of shape (row_count,)
        Non-negative row weights.

    Returns
    -------
    float
        Above 0 if the risks are too low. NaN if the fit does not converge.
    """
    fit = fit_logistic(np.ones((len(y), 1)), y, weights, offset=compute_clipped_log_odds(risk))
    return float(fit.coefficients[0]) if fit.converged else np.nan


def calibration_slope(y: Ints, risk: Floats, weights: Floats) -> float:
    """Compute the slope of a logistic regression of the outcome on the risks' log odds.

    Parameters
    ----------
    y : array of shape (row_count,)
        Binary outcome; 1 is the event.
    risk : array of shape (row_count,)
        Each row's predicted risk.
    weights : array of shape (row_count,)
        Non-negative row weights.

    Returns
    -------
    float
        Below 1 if the risks are too extreme. NaN if they are constant or the fit does not converge.
    """
    log_odds = compute_clipped_log_odds(risk)
    if np.ptp(log_odds) < 1e-9:
        return np.nan
    fit = fit_logistic(add_intercept_column(log_odds - log_odds.mean()), y, weights)
    return float(fit.coefficients[1]) if fit.converged else np.nan


def calibration_curve(y: Ints, risk: Floats, weights: Floats, at: Floats) -> Floats:
    """Estimate the observed event rate at given predicted risks, by a three-knot spline in the log odds.

    Parameters
    ----------
    y : array of shape (row_count,)
        Binary outcome; 1 is the event.
    risk : array of shape (row_count,)
        Each row's predicted risk.
    weights : array of shape (row_count,)
        Non-negative row weights.
    at : array of shape (point_count,)
        The predicted risks at which to evaluate the curve.

    Returns
    -------
    array of shape (point_count,)
        NaN outside the range of `risk`.
    """
    log_odds = compute_clipped_log_odds(risk)
    fit = fit_logistic(make_curve_terms(log_odds, log_odds), y, weights)
    is_in_range = (at >= risk.min()) & (at <= risk.max()) & fit.converged
    fitted = expit(make_curve_terms(log_odds, compute_clipped_log_odds(at)) @ fit.coefficients)
    return np.where(is_in_range, fitted, np.nan)


def make_curve_terms(log_odds: Floats, points: Floats) -> Floats:
    """Return the calibration curve's design matrix at `points`, with knots at quantiles of `log_odds`."""
    knots = np.unique(np.quantile(log_odds, KNOT_QUANTILES))
    spline_terms = [compute_spline_terms(points, knots)] if len(knots) == len(KNOT_QUANTILES) else []
    return np.column_stack([np.ones(len(points)), points - knots.mean(), *spline_terms])


def compute_clipped_log_odds(risk: Floats) -> Floats:
    log_odds: Floats = logit(np.clip(risk, RISK_FLOOR, 1 - RISK_FLOOR))
    return log_odds
