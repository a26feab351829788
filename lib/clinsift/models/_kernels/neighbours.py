"""Nearest rows by Euclidean distance over the columns that both rows have."""

from collections.abc import Callable

import numpy as np

from clinsift._jit import compiled
from clinsift._typing import Bools, Floats, Ints

_BATCH_DISTANCES, _MIN_BATCH_SIZE = 1_000_000, 32
# If `targets` has missing values, this multiple of `count` rows is searched first.
_SHORTLIST_FACTOR = 4
# Squared distances this close differ only by rounding.
_TIE_TOLERANCE = 1e-10


def compute_neighbour_means(queries: Floats, rows: Floats, targets: Floats, requested: Bools, count: int) -> Floats:
    """Average each column of `targets` over the `count` nearest rows in which it is observed.

    Rows tied with the last neighbour are included, so the result does not depend on row order.
    The result is 0 where `requested` is False or no row has a value.
    """
    if count < 1:
        raise ValueError(f"neighbours must be at least 1, not {count}.")
    means = np.zeros(requested.shape)
    query_indices = np.flatnonzero(requested.any(axis=1))
    if not len(query_indices):
        return means
    has_missing = bool(np.isnan(rows).any() or np.isnan(queries).any())
    distances, count = _make_distance_function(rows, has_missing), min(count, len(rows))
    by_column = np.ascontiguousarray(targets.T)
    shortlist = min(len(rows), count * (_SHORTLIST_FACTOR if np.isnan(targets).any() else 1))
    batch_size = max(_MIN_BATCH_SIZE, _BATCH_DISTANCES // len(rows))
    for start in range(0, len(query_indices), batch_size):
        batch = query_indices[start : start + batch_size]
        means[batch] = _average_nearest(distances(queries[batch]), by_column, requested[batch], count, shortlist)
    return means


def _make_distance_function(rows: Floats, has_missing: bool) -> Callable[[Floats], Floats]:
    """Return a function for mean squared differences (queries × rows), infinite with no shared column."""
    width, known = rows.shape[1], np.nan_to_num(rows)
    if width and not has_missing:
        terms = np.column_stack([-2 * rows, (rows**2).sum(axis=1), np.ones(len(rows))]).T / width
        return lambda queries: np.column_stack([queries, np.ones(len(queries)), (queries**2).sum(axis=1)]) @ terms
    terms = np.hstack([~np.isnan(rows), -2 * known, known**2]).T

    def compute_nan_distances(queries: Floats) -> Floats:
        observed, values = (~np.isnan(queries)).astype(float), np.nan_to_num(queries)
        squares, shared = np.hstack([values**2, values, observed]) @ terms, observed @ terms[:width]
        with np.errstate(invalid="ignore"):
            squares /= shared
        squares[shared == 0] = np.inf
        return np.asarray(squares)

    return compute_nan_distances


@compiled
def _average_nearest(distances: Floats, targets: Floats, requested: Bools, count: int, shortlist: int) -> Floats:
    """Search one shortlist for all of a query's columns, and all rows only if it has too few values."""
    means, all_rows = np.zeros(requested.shape), np.arange(distances.shape[1])
    shortlisted, all_observed = np.empty_like(all_rows), np.zeros(len(all_rows))
    for query in range(len(requested)):
        distance, size = distances[query], 0
        shortlist_radius = _find_radius(distance, all_rows, all_observed, shortlist)
        for row in range(len(distance)):
            if distance[row] < shortlist_radius:
                shortlisted[size] = row
                size += 1
        for column in range(requested.shape[1]):
            if not requested[query, column]:
                continue
            rows, target = shortlisted[:size], targets[column]
            radius = _find_radius(distance, rows, target, count)
            if radius > shortlist_radius:
                rows = all_rows
                radius = _find_radius(distance, rows, target, count)
            total, neighbour_count = 0.0, 0
            for row in rows:
                if distance[row] < radius and not np.isnan(target[row]):
                    total += target[row]
                    neighbour_count += 1
            means[query, column] = total / max(1, neighbour_count)
    return means


@compiled
def _find_radius(distance: Floats, rows: Ints, target: Floats, count: int) -> float:
    """Return a radius just above the distance to the `count`-th nearest of `rows` with an observed `target`."""
    heap, max_distance = np.full(count + 1, np.inf), np.inf  # a max-heap
    heap[count] = -np.inf
    for row in rows:
        if distance[row] < max_distance and not np.isnan(target[row]):
            parent, child = 0, 1
            while child < count:
                child += heap[child + 1] > heap[child]
                if heap[child] <= distance[row]:
                    break
                heap[parent], parent, child = heap[child], child, 2 * child + 1
            heap[parent] = distance[row]
            max_distance = heap[0]
    return max_distance * (1 + _TIE_TOLERANCE) + _TIE_TOLERANCE
