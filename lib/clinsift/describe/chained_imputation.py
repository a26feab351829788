"""Single imputation by chained equations with predictive mean matching, for exploration."""

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from clinsift.describe.correlation import standardise_columns
from clinsift.models.logistic import add_intercept_column

DONOR_COUNT = 5
ITERATION_COUNT = 5
# With many levels a k-d tree query visits nearly every donor, so each iteration searches a random subsample.
_MAX_FAST_LEVELS, _MAX_POOL_SIZE = 8, 2000


def impute_chained(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Replace each missing value with that of a donor with a close prediction. No column may be empty."""
    columns = [column for _, column in table.items()]
    encoded = (pd.get_dummies(column) if column.dtype == "category" else column.to_frame() for column in columns)
    blocks = [standardise_columns(frame.to_numpy(dtype=float)) for frame in encoded]
    missing_rows = [np.flatnonzero(column.isna()) for column in columns]
    observed_rows = [np.flatnonzero(column.notna()) for column in columns]
    source_rows = [np.arange(len(table)) for _ in blocks]
    for rows, missing, donors in zip(source_rows, missing_rows, observed_rows, strict=True):
        rows[missing] = rng.choice(donors, len(missing))
    terms = add_intercept_column(np.hstack([block[rows] for block, rows in zip(blocks, source_rows, strict=True)]))
    term_columns = np.repeat(np.arange(-1, len(blocks)), [1, *(block.shape[1] for block in blocks)])

    for _ in range(ITERATION_COUNT if len(blocks) > 1 else 0):
        for target, (missing, donors) in enumerate(zip(missing_rows, observed_rows, strict=True)):
            if not len(missing):
                continue
            predictors = terms[:, term_columns != target]
            resampled = rng.choice(donors, len(donors))  # propagates the uncertainty of the fit
            X = predictors[resampled]
            slopes = np.linalg.solve(X.T @ X + 0.01 * np.eye(X.shape[1]), X.T @ blocks[target][resampled])
            predicted = predictors @ slopes
            predicted += rng.normal(0, 1e-9, predicted.shape)  # so that tied donors are all reachable
            is_slow = predicted.shape[1] > _MAX_FAST_LEVELS and len(donors) > _MAX_POOL_SIZE
            pool = rng.choice(donors, _MAX_POOL_SIZE, replace=False) if is_slow else donors
            ranks = list(range(1, min(DONOR_COUNT, len(pool)) + 1))
            _, nearest = KDTree(predicted[pool], leafsize=64).query(predicted[missing], ranks)
            selected = rng.integers(len(ranks), size=len(missing))
            source_rows[target][missing] = pool[nearest[np.arange(len(missing)), selected]]
            terms[:, term_columns == target] = blocks[target][source_rows[target]]
    completed = zip(table.items(), source_rows, strict=True)
    return pd.DataFrame({name: column.iloc[rows].array for (name, column), rows in completed}, table.index)
