"""Detection of columns that duplicate an earlier one, and so would split its effect and its selection frequency."""

import hashlib

import numpy as np
import pandas as pd

from clinsift.draft.columns import ColumnProfile, ColumnReader
from clinsift.draft.variables import VariableEntry

DUPLICATE_REASON = "Copy"
# With fewer rows that differ from the mode, two different variables may be equal by chance.
_MIN_NON_MODAL_ROWS = 20


class DuplicateDetector:
    """Hashes the rows only of columns whose summary statistics are equal, which is rare."""

    def __init__(self, read_column: ColumnReader) -> None:
        self._read_column = read_column
        self._first_by_summary: dict[bytes, tuple[str, VariableEntry]] = {}
        self._first_by_hash: dict[bytes, str] = {}
        self._hashed_names: set[str] = set()

    def find_original(self, column: ColumnProfile, entry: VariableEntry) -> str | None:
        """Return the earlier column with the same numbers, or categories however coded, and the same missing rows."""
        counts = column.row_counts[entry.known_mask]
        if counts.sum() - counts.max(initial=0) < _MIN_NON_MODAL_ROWS:
            return None
        maximum = [column.numeric_values[entry.known_mask].max()] if entry.is_continuous else []
        summary = np.array([counts.sum(), counts.max(), len(counts), *maximum]).tobytes()
        first_name, first_entry = self._first_by_summary.setdefault(summary, (column.name, entry))
        if first_name == column.name:
            return None
        if first_name not in self._hashed_names:
            self._hashed_names.add(first_name)
            self._first_by_hash[_hash_rows(self._read_column(first_name), first_entry)] = first_name
        original = self._first_by_hash.setdefault(_hash_rows(column, entry), column.name)
        return None if original == column.name else original


def _hash_rows(column: ColumnProfile, entry: VariableEntry) -> bytes:
    values = column.numeric_values if entry.is_continuous else np.arange(len(column.row_counts), dtype=float)
    row_values = column.expand_to_rows(np.where(entry.known_mask, values, np.nan))
    return hashlib.sha256((row_values if entry.is_continuous else pd.factorize(row_values)[0]).tobytes()).digest()
