"""Aggregation for figures, so that no mark represents a small count. A public policy leaves the data unchanged."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from clinsift._typing import Floats, Ints
from clinsift.privacy.policy import DisclosurePolicy

AGGREGATION_NOTE = " Each point is the mean of {threshold} or more similar rows, and sparse bars are evened out."
_MAX_THRESHOLDS = 100
_MIN_BLOCK_SIZE = 25


def winsorize_values(values: Floats, policy: DisclosurePolicy) -> Floats:
    """Clip `values` to the k-th lowest and k-th highest, where k is `policy.threshold`."""
    if not policy.is_private:
        return values
    observed = np.sort(values[~np.isnan(values)])
    if len(observed) < 2 * policy.threshold:
        return np.where(np.isnan(values), np.nan, observed.mean() if len(observed) else np.nan)
    return np.asarray(values.clip(observed[policy.threshold - 1], observed[-policy.threshold]))


def merge_bins(counts: ArrayLike, policy: DisclosurePolicy) -> Ints:
    """Return the edge indices to keep, of ordered bins (× classes), so that no merged bin has a small count."""
    table = np.asarray(counts, dtype=float)
    cumulative = np.cumsum(np.insert(table.reshape(len(table), -1), 0, 0, axis=0), axis=0)
    edges = [0]
    for edge in np.flatnonzero(~policy.is_small(cumulative[-1] - cumulative).any(axis=1)):
        if not policy.has_small(cumulative[edge] - cumulative[edges[-1]]):
            edges.append(int(edge))
    return np.unique([*edges, len(table)])


def smooth_histogram(counts: Floats | Ints, policy: DisclosurePolicy) -> Floats:
    """Set each run of merged bins to its mean height."""
    edges = merge_bins(counts, policy)
    return np.repeat(np.add.reduceat(counts, edges[:-1]) / np.diff(edges), np.diff(edges))


def select_thresholds(y: Ints, risk: Floats, thresholds: Floats, policy: DisclosurePolicy) -> Ints:
    """Return the indices of ascending `thresholds` between which neither class of `y` has a small count."""
    cells = 2 * np.searchsorted(thresholds, risk, side="right") + y
    return merge_bins(np.bincount(cells, minlength=2 * len(thresholds) + 2).reshape(-1, 2), policy)[1:-1] - 1


def coarsen_thresholds(y: Ints, risk: Floats, exact_thresholds: Floats, policy: DisclosurePolicy) -> Floats:
    """Replace `exact_thresholds` with quantiles of `risk` between which neither class has a small count."""
    if not policy.is_private:
        return exact_thresholds
    quantiles = np.unique(np.quantile(risk, np.arange(_MAX_THRESHOLDS) / _MAX_THRESHOLDS, method="lower"))
    return np.asarray(quantiles[np.union1d(0, select_thresholds(y, risk, quantiles, policy))])


def aggregate_missing(is_missing: pd.DataFrame, block_size: int, policy: DisclosurePolicy) -> tuple[pd.DataFrame, int]:
    """Return the proportion missing in each block of at least `block_size` rows, and the block size used.

    Counts are rounded up to a multiple of `policy.min_group_size`.
    """
    row_count, multiple = len(is_missing), policy.min_group_size
    block_size = max(block_size, _MIN_BLOCK_SIZE) if policy.is_private else block_size
    blocks = is_missing.groupby(np.minimum(np.arange(row_count) // block_size, max(row_count // block_size - 1, 0)))
    return (-(-blocks.sum() // multiple) * multiple).div(blocks.size(), axis=0).clip(upper=1), block_size


def aggregate_points(points: Floats, strata: Ints, policy: DisclosurePolicy) -> tuple[Floats, Ints]:
    """Return means of k to 2k - 1 neighbouring rows of one stratum (k is `policy.threshold`), and their strata.

    Each group is halved along its widest axis until it is that small. Smaller strata are omitted.
    """
    if not policy.is_private:
        return points, strata
    is_complete, min_size = ~np.isnan(points).any(axis=1), policy.threshold
    points, strata = points[is_complete], strata[is_complete]
    if not len(points):
        return points, strata
    scaled, group, rows = points / np.maximum(points.std(axis=0), 1e-12), strata, np.arange(len(points))
    while True:
        _, first, group, sizes = np.unique(group, return_index=True, return_inverse=True, return_counts=True)
        if sizes.max() < 2 * min_size:
            keep_mask = sizes >= min_size
            return _compute_means(points, group)[keep_mask], strata[first[keep_mask]]
        widest = _compute_means((scaled - _compute_means(scaled, group)[group]) ** 2, group).argmax(axis=1)
        rank = np.lexsort((scaled[rows, widest[group]], group)).argsort() - (np.cumsum(sizes) - sizes)[group]
        group = 2 * group + (rank < (sizes // (2 * min_size) * min_size)[group])


def _compute_means(points: Floats, group: Ints) -> Floats:
    return np.column_stack([np.bincount(group, column) / np.bincount(group) for column in points.T])
