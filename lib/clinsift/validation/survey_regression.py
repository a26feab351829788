"""Logistic regression with design-based standard errors."""

import warnings

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.models.logistic import add_intercept_column
from clinsift.validation.survey import Estimate, Survey

# A standard error this many times the column's own scale marks a coefficient that diverges.
_SEPARATION_RATIO = 50


def survey_logistic(survey: Survey, X: Floats, y: Ints, model_based: bool = False) -> list[Estimate]:
    """Fit a weighted logistic regression with design-based standard errors.

    Parameters
    ----------
    survey : Survey
        The sampling design.
    X : array of shape (row_count, column_count)
        Predictors. The rows without NaN are analysed as a subpopulation.
    y : array of shape (row_count,)
        Binary outcome; 1 is the event.
    model_based : bool, default False
        Use standard errors that ignore the design.

    Returns
    -------
    list of Estimate
        The intercept, then each column's log odds ratio. NaN if the column is collinear with earlier ones, or
        separates the classes.
    """
    from statsmodels.genmod.families import Binomial  # slow to import
    from statsmodels.genmod.generalized_linear_model import GLM

    rows = np.flatnonzero(~np.isnan(X).any(axis=1))
    estimates = [Estimate(np.nan, np.nan, 0)] * (X.shape[1] + 1)
    if len(rows) <= len(estimates) or np.ptp(y[rows]) == 0:
        return estimates
    terms, events, weights = add_intercept_column(X[rows]), y[rows], survey.weights[rows] / survey.weights[rows].mean()
    column_indices = _find_independent_columns(terms.T @ terms)
    terms = terms[:, column_indices]
    # Categorical columns have few distinct rows, and one weighted row for each gives the same fit.
    frame = pd.DataFrame(terms).assign(event=events)
    pattern = frame.groupby(list(frame.columns), sort=False).ngroup().to_numpy()
    first_rows = np.unique(pattern, return_index=True)[1]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # separation is reported as NaN
        fit = GLM(events[first_rows], terms[first_rows], Binomial(), var_weights=np.bincount(pattern, weights)).fit(
            tol=1e-10
        )
        bread, risk = np.asarray(fit.cov_params()), np.asarray(fit.fittedvalues)[pattern]
    meat, degrees_of_freedom = survey.covariance(rows, terms * (weights * (events - risk))[:, None])
    errors = np.sqrt(np.maximum(np.diag(bread if model_based else bread @ meat @ bread), 0))
    is_finite = (
        np.sqrt(np.abs(np.diag(bread))) * np.where(column_indices, np.ptp(terms, axis=0), 0.01) < _SEPARATION_RATIO
    )
    for index in np.flatnonzero(is_finite):
        estimates[column_indices[index]] = Estimate(
            float(fit.params[index]), float(errors[index]), degrees_of_freedom + 1 - len(column_indices)
        )
    return estimates


def _find_independent_columns(gram_matrix: Floats) -> Ints:
    independent: list[int] = []
    for column in range(len(gram_matrix)):
        cross_products = gram_matrix[independent, column]
        explained = (
            cross_products @ np.linalg.solve(gram_matrix[np.ix_(independent, independent)], cross_products)
            if independent
            else 0
        )
        if gram_matrix[column, column] - explained > 1e-9 * gram_matrix[column, column]:
            independent.append(column)
    return np.array(independent)
