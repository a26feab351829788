"""Raking weights under which being tested is independent of the class.

Missing values are imputed with one constant, so untested rows share a prediction. If one class is tested less often,
that alone would raise the category's AUC.
"""

import numpy as np

from clinsift._typing import Bools, Floats, Ints
from clinsift.describe.group_tests import run_chi_squared_test

IMBALANCE_ALPHA = 0.001
_RAKING_ROUNDS = 20


def compute_raking_weights(y: Ints, weights: Floats, tested_mask: Bools) -> tuple[Floats, list[int]]:
    """Return new weights, and the indices of the balanced rows of `tested_mask` (categories × people).

    Class proportions are preserved. A category that some class always has, or never has, cannot be balanced.
    """
    cells = [2 * y + flags for flags in tested_mask]
    cell_count = 2 * (y.max() + 1)
    tables = [np.bincount(cell, minlength=cell_count).reshape(-1, 2) for cell in cells]
    p_values = [run_chi_squared_test(table) if table.all() else 1 for table in tables]
    imbalanced = np.flatnonzero(np.less(p_values, IMBALANCE_ALPHA)).tolist()
    for index in imbalanced * _RAKING_ROUNDS:
        table = np.bincount(cells[index], weights, cell_count).reshape(-1, 2)
        independent = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
        weights = weights * (independent / table).ravel()[cells[index]]
    return weights, imbalanced
