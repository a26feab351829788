"""Correlation between columns with missing values, and how well others explain a column."""

import numpy as np

from clinsift._typing import Floats
from clinsift.models.base import compute_centre_and_scale

MAX_PREDICTORS = 3
_MIN_ROW_COUNT = 10


def standardise_columns(X: Floats) -> Floats:
    """Centre and scale each column over its observed values."""
    centre, scale = compute_centre_and_scale(X)
    return (X - centre) / scale


def compute_pairwise_correlation(X: Floats, min_row_count: int = 3) -> Floats:
    """Compute Pearson's r over pairwise complete rows. NaN where it is undefined."""
    observed, values = (~np.isnan(X)).astype(float), np.nan_to_num(standardise_columns(X))
    row_counts, sums = observed.T @ observed, values.T @ observed
    with np.errstate(invalid="ignore", divide="ignore"):
        squares = (values**2).T @ observed - sums**2 / row_counts
        r = (values.T @ values - sums * sums.T / row_counts) / np.sqrt(squares * squares.T)
    is_defined = (row_counts >= min_row_count) & (np.minimum(squares, squares.T) > 1e-9)
    return np.where(is_defined, np.clip(r, -1, 1), np.nan)


class RedundancyAnalyzer:
    """Regresses a column on its best predictors among the columns flagged in `is_available`."""

    def __init__(self, X: Floats) -> None:
        self._X = X
        self._r = np.nan_to_num(compute_pairwise_correlation(X, _MIN_ROW_COUNT))
        self.is_available = np.ones(X.shape[1], dtype=bool)

    def regress_column(self, target: int) -> tuple[float, list[int]]:
        """Return the adjusted R² of `target` on up to `MAX_PREDICTORS` forward-selected columns, and their indices."""
        selected = self._select_predictors(target)
        block = self._X[:, [target, *selected]]
        block = block[~np.isnan(block).any(axis=1)]
        if len(block) < _MIN_ROW_COUNT or not selected or not np.ptp(block[:, 0]):
            return 0.0, []
        block = block - block.mean(axis=0)
        residual = block[:, 0] - block[:, 1:] @ np.linalg.lstsq(block[:, 1:], block[:, 0])[0]
        unexplained = residual @ residual / (block[:, 0] @ block[:, 0])
        return max(0.0, float(1 - unexplained * (len(block) - 1) / (len(block) - 1 - len(selected)))), selected

    def _select_predictors(self, target: int) -> list[int]:
        covariance, variance = self._r[target].copy(), np.ones(len(self._r))
        selected: list[int] = []
        directions: list[Floats] = []
        for _ in range(MAX_PREDICTORS):
            is_eligible = self.is_available & (variance > 0.02)
            is_eligible[target] = False
            gain = np.where(is_eligible, covariance**2 / np.maximum(variance, 0.02), 0)
            if gain.max() < 0.005:
                break
            selected.append(index := int(gain.argmax()))
            direction = (self._r[index] - sum(basis * basis[index] for basis in directions)) / np.sqrt(variance[index])
            covariance, variance = covariance - direction * direction[target], variance - direction**2
            directions.append(direction)
        return selected
