"""Three rankings from one covariance matrix: by correlation, by principal components and by regression.

Missing values are imputed with the column mean, so a mostly missing variable ranks lower than in its observed rows.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from clinsift._typing import Floats, Ints

_BATCH_ROWS = 10_000
# On standardised columns; it keeps collinear and constant ones solvable.
_RIDGE = 1e-6


@dataclass(frozen=True)
class LinearRankings:
    """Scores for each variable, and `coefficients` and `standard_deviations` for each column.

    `correlation` is the multiple correlation of a variable's own columns with the outcome. `regression` is the
    standard deviation of its part of a linear fit on all variables. `top_loading_variables` lists the variable with
    the largest squared loadings on each component, without duplicates.
    """

    correlation: Floats
    regression: Floats
    coefficients: Floats
    standard_deviations: Floats
    component_count: int
    top_loading_variables: tuple[int, ...]


def compute_covariance(read: Callable[[slice], Floats], y: Ints, weights: Floats) -> Floats:
    """Return the weighted covariance of the columns and then `y`. `read` returns one slice of rows at a time."""
    batches = [slice(start, start + _BATCH_ROWS) for start in range(0, len(y), _BATCH_ROWS)]
    sums = np.zeros((2, read(slice(1)).shape[1]))
    for batch in batches:
        block = read(batch)
        observed = ~np.isnan(block)
        sums += weights[batch] @ np.where(observed, block, 0), weights[batch] @ observed
    centre = np.append(sums[0] / np.maximum(sums[1], 1e-300), np.average(y, weights=weights))
    products = np.zeros((len(centre), len(centre)))
    for batch in batches:
        centred = (np.column_stack([read(batch), y[batch]]) - centre) * np.sqrt(weights[batch, None])
        centred[np.isnan(centred)] = 0
        products += centred.T @ centred
    # Rounding leaves a constant column a tiny variance, which standardising would amplify.
    varies = np.diag(products) > 1e-20 * weights.sum() * centre**2
    return np.asarray(products * np.outer(varies, varies) / weights.sum())


def rank_variables(moments: Floats, variable: Ints, variance: float) -> LinearRankings:
    """Rank from the `moments` of `compute_covariance`. The components explain the proportion `variance`."""
    deviations = np.sqrt(np.diag(moments))
    scale = np.where(deviations > 0, deviations, 1)
    scaled = moments / np.outer(scale, scale)
    correlations, with_outcome = scaled[:-1, :-1], scaled[:-1, -1]
    regularised = correlations + _RIDGE * np.eye(len(correlations))
    slopes = np.linalg.solve(regularised, with_outcome)
    marginal, adjusted = np.zeros((2, variable.max() + 1))
    for index in range(len(marginal)):
        columns = np.flatnonzero(variable == index)
        block = np.ix_(columns, columns)
        marginal[index] = with_outcome[columns] @ np.linalg.solve(regularised[block], with_outcome[columns])
        adjusted[index] = slopes[columns] @ correlations[block] @ slopes[columns]
    eigenvalues, axes = np.linalg.eigh(correlations)
    cumulative = np.cumsum(np.maximum(eigenvalues[::-1], 0))
    components = int(np.searchsorted(cumulative, variance * cumulative[-1] - 1e-9)) + 1
    top_variables = (int(np.bincount(variable, axis**2).round(9).argmax()) for axis in axes.T[::-1][:components])
    return LinearRankings(
        correlation=np.sqrt(np.maximum(marginal, 0)),
        regression=np.sqrt(np.maximum(adjusted, 0)) * deviations[-1],
        coefficients=slopes * deviations[-1] / scale[:-1],
        standard_deviations=deviations[:-1],
        component_count=components,
        top_loading_variables=tuple(dict.fromkeys(top_variables)),
    )
