"""Tables with typed columns: pandas DataFrames and Parquet files."""

from collections.abc import Iterable
from datetime import datetime, time
from decimal import Decimal
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pyarrow import parquet

from clinsift.data.compact import downcast_to_codes
from clinsift.data.io.read_errors import translate_read_errors
from clinsift.data.limits import check_table_size
from clinsift.data.metadata import ColumnMetadata, format_code, get_column_metadata, set_file_metadata
from clinsift.data.names import ColumnFilter
from clinsift.errors import InputError


def convert_dataframe(frame: pd.DataFrame) -> pd.DataFrame:
    """Convert `frame` to the form that `read_table` returns. A named index becomes columns."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"The data must be a pandas DataFrame, not a {type(frame).__name__}.")
    if frame.columns.nlevels > 1:
        raise InputError("The DataFrame's columns have more than one level of names. Give each a single name.")
    check_table_size("The DataFrame", *frame.shape)
    if frame.empty:
        raise InputError("The DataFrame has no rows of data.")
    metadata = dict(get_column_metadata(frame))
    if index_names := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(index_names)
    names = [str(name) for name in frame.columns]
    return _build_table(names, [column for _, column in frame.items()], metadata)


def read_parquet(path: Path, expected: ColumnFilter, compact: bool) -> pd.DataFrame:
    with translate_read_errors(path, "Parquet"), parquet.ParquetFile(path) as file:
        check_table_size(path.name, file.metadata.num_rows, file.metadata.num_columns)
        all_names = [name for name in file.schema_arrow.names if not name.startswith("__index_level_")]
        names, columns = [], []
        for name in dict.fromkeys(name for name in all_names if name in expected):  # limits peak memory
            arrow_table = file.read([name], use_threads=False)
            for index in arrow_table.schema.get_all_field_indices(name):
                column = arrow_table.column(index).to_pandas()
                is_compacted = compact and column.dtype == np.float64
                names.append(name)
                columns.append(pd.Series(downcast_to_codes(column.to_numpy())) if is_compacted else column)
    return set_file_metadata(_build_table(names, columns, {}), column_names=tuple(all_names))


def _build_table(names: list[str], columns: list[pd.Series], metadata: dict[str, ColumnMetadata]) -> pd.DataFrame:
    """Normalize `columns` into a table, adding each categorical's levels and order to `metadata`."""
    for name, column in zip(names, columns, strict=True):
        if isinstance(column.dtype, pd.CategoricalDtype):
            codes = [format_code(code) for code in normalize_column(pd.Series(column.cat.categories)).tolist()]
            metadata[name] = ColumnMetadata(levels={code: code for code in codes}, is_ordered=bool(column.cat.ordered))
    table = make_numbered_table(names, [normalize_column(column.reset_index(drop=True)) for column in columns])
    return set_file_metadata(table, column_names=tuple(names), columns=metadata)


def make_numbered_table(names: list[str], columns: Iterable[Any]) -> pd.DataFrame:
    """Make a table whose rows are numbered from 1. `names` may contain duplicates."""
    table = pd.DataFrame(dict(enumerate(columns)), copy=False).set_axis(names, axis="columns")
    return table.set_axis(pd.RangeIndex(1, len(table) + 1))


def normalize_column(column: pd.Series) -> pd.Series:
    """Convert a column to numbers, text or dates, or to objects if it mixes numbers and text."""
    dtype = column.dtype
    if isinstance(dtype, pd.CategoricalDtype):
        categories = normalize_column(pd.Series(dtype.categories))
        return categories.reindex(column.cat.codes.to_numpy()).set_axis(column.index)
    if isinstance(dtype, pd.SparseDtype):
        return normalize_column(pd.Series(np.asarray(column), column.index))
    if dtype.kind == "f" and str(dtype).lower() != "float64":
        # 37.4 in single precision is above 37.4 in double precision, so convert through decimal text.
        source_dtype = np.float64 if "double" in str(dtype) else np.float32
        indices, distinct = pd.factorize(column.to_numpy(source_dtype, na_value=np.nan), use_na_sentinel=False)
        return pd.Series(distinct.astype(str).astype(float)[indices], column.index)
    if dtype.kind in "iufM" or isinstance(dtype, pd.StringDtype):
        return column
    return make_column_from_cells(column.tolist()).set_axis(column.index)


def make_column_from_cells(cells: list[object]) -> pd.Series:
    """Convert Python objects to a float, string or object column."""
    cell_types = set(map(type, cells)) - {type(None)}
    if not cell_types <= {float, int, str}:
        cells = list(map(normalize_cell, cells))
        cell_types = set(map(type, cells)) - {type(None)}
    if cell_types == {str}:
        return pd.Series(cells, dtype="str")
    if str not in cell_types:
        numbers = np.array(cells, dtype=float)
        if int not in cell_types or not (np.abs(numbers) >= 2**53).any():  # a float would round a long id
            return pd.Series(numbers)
    return pd.Series(cells, dtype=object)


def normalize_cell(cell: object) -> float | int | str | None:
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return None
    if isinstance(cell, bool | np.bool_):
        return "TRUE" if cell else "FALSE"
    if isinstance(cell, int | np.integer):
        return int(cell)
    if isinstance(cell, Real | Decimal):
        return float(cell)
    if isinstance(cell, bytes):
        return cell.decode(errors="replace")
    return str(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell)
