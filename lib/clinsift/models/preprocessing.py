"""Imputers and changes of basis."""

import numpy as np

from clinsift._typing import Floats
from clinsift.models._saved.steps import ConstantImputation, LinearProjection, NeighbourImputation, SplineExpansion
from clinsift.models.base import StepTransformer, compute_centre_and_scale

KNOT_QUANTILES = (0.05, 0.35, 0.65, 0.95)
_MIN_SPLINE_VALUES = 10


class MedianImputer(StepTransformer):
    """Impute a numeric column with its median, and a 0/1 indicator with its mean rounded to one decimal.

    Each column is imputed from its own values, and an empty one with 0. No row is stored, and the rounding keeps small
    counts out of a saved model.

    Attributes
    ----------
    step_ : ConstantImputation
        The fill `values`, one for each column.

    Examples
    --------
    >>> MedianImputer().fit_transform([[1], [2], [9], [np.nan]]).ravel().tolist()
    [1.0, 2.0, 9.0, 2.0]
    """

    allows_missing = True

    def fit_step(self, X: Floats) -> ConstantImputation:
        values = np.zeros(X.shape[1])
        for index, column in enumerate(X.T):
            if len(observed := column[~np.isnan(column)]):
                is_indicator = ((observed == 0) | (observed == 1)).all()
                values[index] = observed.mean().round(1) if is_indicator else np.median(observed)
        return ConstantImputation(values)


class NeighbourImputer(StepTransformer):
    """Impute a value with the mean of the nearest training rows, on standardised columns.

    Parameters
    ----------
    neighbours : int, default 5
        The number of neighbours. Rows tied with the last one are included.

    Attributes
    ----------
    step_ : NeighbourImputation
        The fitted step, which stores the training rows.

    Examples
    --------
    >>> NeighbourImputer(1).fit([[0, 10], [5, 20]]).transform([[4, np.nan]]).round().tolist()
    [[4.0, 20.0]]
    """

    allows_missing = True

    def __init__(self, neighbours: int = 5) -> None:
        self.neighbours = neighbours

    def fit_step(self, X: Floats) -> NeighbourImputation:
        centre, scale = compute_centre_and_scale(X)
        return NeighbourImputation((X - centre) / scale, centre, scale, self.neighbours)


class PrincipalComponents(StepTransformer):
    """Project standardised columns onto their leading principal components.

    Parameters
    ----------
    variance : float, default 0.95
        The minimum proportion of variance that the components explain.

    Attributes
    ----------
    step_ : LinearProjection
        The `centre` and the `loadings`, in the columns' original units.

    Examples
    --------
    >>> PrincipalComponents().fit_transform([[1, 2], [2, 4], [3, 6]]).shape
    (3, 1)
    """

    def __init__(self, variance: float = 0.95) -> None:
        self.variance = variance

    def fit_step(self, X: Floats) -> LinearProjection:
        centre, scale = compute_centre_and_scale(X)
        _, singular, axes = np.linalg.svd((X - centre) / scale, full_matrices=False)
        cumulative = np.cumsum(singular**2)
        count = np.searchsorted(cumulative, self.variance * cumulative[-1]) + 1 if len(cumulative) else 0
        return LinearProjection(centre, axes[:count].T / scale[:, None])


class Splines(StepTransformer):
    """Append restricted cubic spline terms for each column with at least 10 distinct values.

    The four knots are at the quantiles 0.05, 0.35, 0.65 and 0.95, as in R's rms, and must be distinct.

    Attributes
    ----------
    step_ : SplineExpansion
        The expanded `columns` and their `knots`.

    Examples
    --------
    >>> Splines().fit_transform(np.arange(50).reshape(-1, 1)).shape
    (50, 3)
    """

    def fit_step(self, X: Floats) -> SplineExpansion:
        knots = np.quantile(X, KNOT_QUANTILES, axis=0).T
        distinct = (np.diff(np.sort(X, axis=0), axis=0) > 0).sum(axis=0) + 1
        columns = np.flatnonzero((distinct >= _MIN_SPLINE_VALUES) & (np.diff(knots) > 0).all(axis=1))
        return SplineExpansion(columns, knots[columns])
