"""Quantile binning of columns for the tree grower."""

import numpy as np

from clinsift._jit import compiled
from clinsift._typing import Floats, Ints
from clinsift.models._kernels.trees import MAX_BINS


def bin_columns(X: Floats) -> tuple[Ints, Floats]:
    """Return bin indices (columns × rows) and each bin's upper edge, the midpoint of two observed values.

    A column with at most `MAX_BINS` distinct values has a bin for each. Other columns get bins of about equal size.
    """
    columns = np.ascontiguousarray(X.T)
    return _bin_sorted_columns(columns, np.argsort(columns, axis=1))


@compiled
def _bin_sorted_columns(columns: Floats, order: Ints) -> tuple[Ints, Floats]:
    column_count, row_count = columns.shape
    bins, edges = np.zeros((column_count, row_count), dtype=np.uint8), np.zeros((column_count, MAX_BINS))
    for column in range(column_count):
        values, row_order = columns[column], order[column]
        steps_left = 0
        for index in range(1, row_count):
            steps_left += values[row_order[index]] > values[row_order[index - 1]]
        bin_index = bin_start = 0
        for index in range(1, row_count):
            low, high = values[row_order[index - 1]], values[row_order[index]]
            if high > low:
                bins_left = MAX_BINS - 1 - bin_index
                is_full = (index - bin_start) * (bins_left + 1) >= row_count - bin_start
                if bins_left > 0 and (steps_left <= bins_left or is_full):
                    midpoint = low + (high - low) / 2
                    edges[column, bin_index] = midpoint if midpoint < high else low
                    bin_index, bin_start = bin_index + 1, index
                steps_left -= 1
            bins[column, row_order[index]] = bin_index
    return bins, edges
