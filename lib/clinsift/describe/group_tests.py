"""Tests of a difference between two classes."""

import numpy as np
from scipy.special import chdtrc, gammaln, stdtr
from scipy.stats import random_table

from clinsift._typing import Floats, Ints

MAX_TABLES = 200_000
SIMULATED_TABLE_COUNT = 10_000


def run_t_test(values: Floats, y: Ints, weights: Floats) -> Floats:
    """Compute Student's two-sided p value for each column, over its observed values. `weights` are frequencies."""
    is_observed, filled = ~np.isnan(values), np.nan_to_num(values)
    in_class = np.array([weights * (y == 0), weights * (y == 1)])
    counts = in_class @ is_observed
    with np.errstate(invalid="ignore", divide="ignore"):
        means = in_class @ filled / counts
        degrees_of_freedom = counts.sum(axis=0) - 2
        variance = weights @ (is_observed * (filled - means[y]) ** 2) / degrees_of_freedom
        t = (means[1] - means[0]) / np.sqrt(variance * (1 / counts).sum(axis=0))
    is_constant = ~(np.fmin.reduce(values) < np.fmax.reduce(values))  # or entirely missing
    return np.where(is_constant, np.nan, 2 * stdtr(degrees_of_freedom, -np.abs(t)))


def count_by_level_and_class(level: Ints, y: Ints, levels: int, weights: Floats | None = None) -> Ints:
    """Count rows by level and binary class, ignoring level -1. Without `weights`, counts are integers."""
    counts = np.bincount(2 * (level.astype(int) + 1) + y, weights, 2 * levels + 2)
    return np.asarray(counts.reshape(-1, 2)[1:])


def make_contingency_table(codes: Floats, y: Ints, weights: Floats) -> Ints:
    """Tabulate levels × classes over the observed rows. Weighted counts are rounded."""
    is_observed = ~np.isnan(codes)
    levels, level = np.unique(codes[is_observed], return_inverse=True)
    return count_by_level_and_class(level, y[is_observed], len(levels), weights[is_observed]).round().astype(int)


def run_exact_test(table: Ints) -> tuple[float, str]:
    """Return Fisher's p value for a levels × 2 `table`, and the name of the test used.

    If there are too many tables to enumerate, use Pearson's chi-squared test when every expected count is at
    least 5, and otherwise Fisher's test on simulated tables.
    """
    table = table[table.sum(axis=1) > 0]
    if len(table) < 2 or not table.sum(axis=0).all():
        return np.nan, ""
    sizes, minority = table.sum(axis=1), table[:, table.sum(axis=0).argmin()]
    observed = _log_binomial(sizes, minority).sum() + 1e-7
    p_value = _compute_exact_p_value(np.sort(sizes), int(minority.sum()), float(observed))
    if p_value is not None:
        return min(1.0, p_value), "exact"
    if sizes.min() * minority.sum() >= 5 * table.sum():
        return run_chi_squared_test(table), "chi-squared"
    tables = random_table(sizes, table.sum(axis=0)).rvs(SIMULATED_TABLE_COUNT, random_state=np.random.default_rng(0))
    log_factorials = gammaln(np.arange(sizes.max() + 1) + 1)
    log_counts = log_factorials[sizes] - log_factorials[tables[:, :, 0]] - log_factorials[tables[:, :, 1]]
    is_extreme = log_counts.sum(axis=1) <= observed
    return float((is_extreme.sum() + 1) / (SIMULATED_TABLE_COUNT + 1)), "exact, simulated"


def compute_chi_squared(table: Ints) -> float:
    """Compute Pearson's chi-squared statistic."""
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return float(((table - expected) ** 2 / expected).sum())


def run_chi_squared_test(table: Ints) -> float:
    """Compute Pearson's p value for a levels × 2 `table`."""
    return float(chdtrc(len(table) - 1, compute_chi_squared(table)))


def _log_binomial(n: Ints | int, k: Ints | int) -> Floats:
    return np.asarray(gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1))


def _compute_exact_p_value(sizes: Ints, event_count: int, observed: float) -> float | None:
    """Enumerate each half of the levels, then combine the halves by cumulative sums. None if there are too many."""
    row_count = int(sizes.sum())
    first, second = (_enumerate_allocations(half, event_count, row_count) for half in (sizes[::2], sizes[1::2]))
    if first is None or second is None:
        return None
    log_total = _log_binomial(row_count, event_count)
    if len(sizes) == 2:  # one table for each count
        log_counts = first[1] + second[1][::-1]
        return float(np.exp(log_counts[log_counts <= observed] - log_total).sum())
    p_value = 0.0
    for left, right in zip(_group_by_events(*first), _group_by_events(*second)[::-1], strict=True):
        cumulative = np.append(0, np.cumsum(np.exp(right - right[-1])))
        tail_sums = cumulative[np.searchsorted(right, observed - left, side="right")]
        p_value += np.exp(left + right[-1] - log_total) @ tail_sums
    return float(p_value)


def _group_by_events(event_totals: Ints, log_counts: Floats) -> list[Floats]:
    order = np.argsort(event_totals, kind="stable")
    return [np.sort(part) for part in np.split(log_counts[order], np.flatnonzero(np.diff(event_totals[order])) + 1)]


def _enumerate_allocations(sizes: Ints, event_count: int, remaining_rows: int) -> tuple[Ints, Floats] | None:
    """Enumerate the feasible allocations of events to these levels, in a table of `remaining_rows` rows.

    Return each allocation's event total and log multiplicity, or None if there are more than `MAX_TABLES`.
    """
    event_totals, log_counts = np.zeros(1, dtype=int), np.zeros(1)
    for size in sizes:
        remaining_rows -= size
        level_events = np.arange(min(size, event_count) + 1)
        if len(event_totals) > 1 and len(event_totals) * len(level_events) > MAX_TABLES:
            return None
        total = event_totals[:, None] + level_events
        feasible = (total <= event_count) & (event_count - total <= remaining_rows)
        event_totals, log_counts = total[feasible], (log_counts[:, None] + _log_binomial(size, level_events))[feasible]
    return event_totals, log_counts
