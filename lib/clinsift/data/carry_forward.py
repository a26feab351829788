"""Last observation carried forward, within each subject."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from clinsift.data.cells import ColumnCells
from clinsift.data.names import normalize_name


def carry_forward(table: pd.DataFrame, id_column: str | None, columns: Collection[str]) -> pd.DataFrame:
    """Fill each blank in `columns` from the nearest earlier row with the same id that has a value."""
    keys = [normalize_name(name) for name in table.columns]
    if not columns or id_column is None or normalize_name(id_column) not in keys:
        return table
    ids = ColumnCells(id_column, table.iloc[:, keys.index(normalize_name(id_column))])
    row_indices = pd.Series(np.arange(len(table)))
    subject_ids = np.where(ids.get_blank_mask(), -1 - row_indices, ids.factorize_ids())
    filled_table = table.copy(deep=False)
    for index in np.flatnonzero(np.isin(keys, [normalize_name(name) for name in columns])).tolist():
        column = table.iloc[:, index]
        is_blank = ColumnCells(keys[index], column).get_blank_mask()
        source_rows = row_indices.mask(is_blank).groupby(subject_ids).ffill().fillna(row_indices)
        filled_table.isetitem(index, column.array.take(source_rows.to_numpy(dtype=int)))
    return filled_table
