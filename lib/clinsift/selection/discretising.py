"""Supervised discretisation by entropy and minimum description length (Fayyad and Irani, 1993)."""

import numpy as np
from scipy.special import xlogy

from clinsift._typing import Floats, Ints


def _compute_entropy(counts: Floats) -> Floats:
    """Return the entropy in bits times the total weight, along the last axis."""
    total = counts.sum(axis=-1)
    return np.asarray((xlogy(total, total) - xlogy(counts, counts).sum(axis=-1)) / np.log(2))


def compute_mdl_bins(counts: Floats) -> Ints:
    """Return a bin index for each value, given `counts` as sorted values × classes.

    Encoding a cut costs the logarithm of the number of candidate cuts (Dougherty and others, 1995).
    """
    seen = np.flatnonzero(counts.sum(axis=1) > 0)
    is_bin_start = np.zeros(len(counts), dtype=int)
    pending = [seen]
    while pending:
        if len(values := pending.pop()) < 2:
            continue
        running = np.cumsum(counts[values], axis=0)
        totals, below = running[-1], running[:-1]
        above = np.maximum(totals - below, 0)
        entropies = _compute_entropy(below) + _compute_entropy(above)
        cut = int(entropies.round(9).argmin())
        parts = np.array([totals, below[cut], above[cut]])
        classes = (parts > 1e-9).sum(axis=1)
        cost = np.log2(len(below)) + np.log2(3.0 ** classes[0] - 2)
        cost -= (classes * _compute_entropy(parts) / parts.sum(axis=1)) @ [1, -1, -1]
        if _compute_entropy(totals) - entropies[cut] > max(cost, 1e-9):
            is_bin_start[values[cut + 1]] = 1
            pending += [values[: cut + 1], values[cut + 1 :]]
    return np.cumsum(is_bin_start)
