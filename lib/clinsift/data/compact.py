"""Columns of answer codes stored as small integers, at most a quarter of the size of floats."""

import ctypes
import sys
from contextlib import suppress

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints

# The sentinel for a blank cell. Valid codes are non-negative.
BLANK_CODE = -1
MAX_CODE = 2**15 - 2


def make_code_column(codes: Ints) -> pd.arrays.IntegerArray:
    downcast: Ints = codes.astype(np.int8 if codes.max(initial=0) < 2**7 - 1 else np.int16)
    return pd.arrays.IntegerArray(downcast, downcast == BLANK_CODE)


def downcast_to_codes(numbers: Floats) -> Floats | pd.arrays.IntegerArray:
    """Convert `numbers` to a code column if all are integers from 0 to `MAX_CODE`, or NaN."""
    is_blank = np.isnan(numbers)
    if not (is_blank | ((numbers >= 0) & (numbers <= MAX_CODE) & (numbers == np.floor(numbers)))).all():
        return numbers
    return make_code_column(np.where(is_blank, BLANK_CODE, numbers).astype(np.int16))


def release_freed_memory() -> None:
    """Return freed heap memory to the system. After 500,000 rows, glibc retains a gigabyte that workers need."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


def factorize_column(column: pd.Series) -> tuple[Ints, pd.Index]:
    """Return each row's index among the distinct values, and those values. Blank counts as a value."""
    if isinstance(column.dtype, pd.Int8Dtype | pd.Int16Dtype):
        shifted = column.to_numpy(dtype=np.intp, na_value=BLANK_CODE) + 1
        if np.count_nonzero(shifted <= 0) == np.count_nonzero(column.isna()):  # bincount is faster than hashing
            is_present = np.bincount(shifted, minlength=1) > 0
            indices: Ints = np.cumsum(is_present) - is_present
            codes = np.flatnonzero(is_present) - 1
            return indices.astype(np.min_scalar_type(len(codes))).take(shifted), pd.Index(make_code_column(codes))
    return pd.factorize(column, use_na_sentinel=False)
