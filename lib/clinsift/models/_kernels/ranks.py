"""Rank codes: 0 for a missing value, and otherwise the value's rank among the column's distinct values."""

from typing import Any

import numpy as np
import pandas as pd

from clinsift._jit import compiled
from clinsift._typing import Bools, Floats, Ints

# A block of this many rows fits in the CPU cache, in C or Fortran order.
_BLOCK_ROWS = 128


def compute_rank_codes(X: Floats) -> tuple[Ints, list[Floats]]:
    """Return the codes (rows × columns) and each column's sorted distinct values."""
    codes, seen = _rank_small_numbers(X)
    distinct = [np.flatnonzero(flags[1:-1]).astype(float) for flags in seen]
    for column in np.flatnonzero(seen[:, -1]):
        ranks, values = pd.factorize(np.ascontiguousarray(X[:, column]), sort=True)
        codes = codes.astype(np.promote_types(codes.dtype, get_code_dtype(len(values))), copy=False)
        codes[:, column], distinct[column] = ranks + 1, np.asarray(values, dtype=float)
    return codes, distinct


@compiled
def _rank_small_numbers(X: Floats) -> tuple[Ints, Bools]:
    """Rank by counting. Also flag each column's used slots: missing, 0 to 253, then any other number."""
    row_count, column_count = X.shape
    codes, seen = np.empty((row_count, column_count), dtype=np.uint8), np.zeros((column_count, 256), dtype=np.bool_)
    for block_start in range(0, row_count, _BLOCK_ROWS):
        for column in range(column_count):
            for row in range(block_start, min(block_start + _BLOCK_ROWS, row_count)):
                value = X[row, column]
                slot = 0 if np.isnan(value) else int(value) + 1 if 0 <= value < 254 and value == int(value) else 255
                codes[row, column], seen[column, slot] = slot, True
    rank = np.zeros((column_count, 256), dtype=np.uint8)
    for column in range(column_count):
        for slot in range(1, 256):
            rank[column, slot] = rank[column, slot - 1] + seen[column, slot]
    for row in range(row_count):
        for column in range(column_count):
            codes[row, column] = rank[column, codes[row, column]]
    return codes, seen


def get_code_dtype(level_count: int) -> type[np.unsignedinteger[Any]]:
    return np.uint8 if level_count < 2**8 else np.uint16 if level_count < 2**16 else np.uint32


def make_nominal_mask(nominal: Any, column_count: int) -> Bools:
    """Convert `nominal`, which is "all" or a list of column indices, to a column mask."""
    if isinstance(nominal, str) and nominal == "all":
        return np.ones(column_count, dtype=bool)
    for index in nominal:
        if not (isinstance(index, int | np.integer) and 0 <= index < column_count):
            raise ValueError(f'nominal must be "all" or column indices below {column_count}, got {index!r}.')
    return np.isin(np.arange(column_count), list(nominal))
