"""Reading supported files as tables of cells, indexed by the row number that a user would look up.

Cells hold codes, never labels. A column is text, numbers, dates, or objects where numbers and text mix.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

import pandas as pd

from clinsift.data import limits
from clinsift.data.cells import ColumnCells, normalize_code
from clinsift.data.io.archives import extract_archive
from clinsift.data.io.delimited import read_delimited
from clinsift.data.io.frames import convert_dataframe, read_parquet
from clinsift.data.io.statistical import read_statistical_file
from clinsift.data.io.workbook import read_workbook
from clinsift.data.issues import IssueCollector
from clinsift.data.metadata import POINT_GROUPING_KEY, get_column_metadata, get_file_metadata, set_file_metadata
from clinsift.data.names import ColumnFilter, find_matching_names
from clinsift.errors import InputError

__all__ = ["convert_dataframe", "join_tables", "read_table"]

_WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods"}
_PARQUET_SUFFIXES = {".parquet", ".pq"}
_STATISTICAL_SUFFIXES = {".sav", ".zsav", ".dta", ".sas7bdat"}
_BINARY_SUFFIXES = {*_WORKBOOK_SUFFIXES, *_PARQUET_SUFFIXES, *_STATISTICAL_SUFFIXES, ".xpt"}
_UNSUPPORTED_SUFFIXES = {
    *(".rds", ".rda", ".rdata", ".json", ".xml", ".html", ".pdf", ".docx", ".numbers", ".mdb", ".accdb", ".por"),
    *(".xlsb", ".feather", ".pkl", ".zip", ".gz", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz"),
}


def read_table(
    path: Path,
    expected_columns: Collection[str] = (),
    header: Sequence[str] = (),
    compact: bool = False,
    *,
    sheet: str | None = None,
    read_all_columns: bool = False,
    keep_empty_rows: bool = False,
    issues: IssueCollector | None = None,
) -> pd.DataFrame:
    """Read a plain, zipped or gzipped file. `get_file_metadata` returns the result's metadata.

    `expected_columns` locate the sheet, separator and header. Other columns may be skipped, unless
    `read_all_columns` is set or at most one name is expected. `header` names the columns of a file that has no
    header row. With `compact`, columns of small integers may have a nullable integer dtype. Rows that cannot be
    split into cells raise `InputError` or, if `issues` is given, are recorded there and dropped. Empty rows of a
    text file or sheet are dropped, unless `keep_empty_rows`.
    """
    expected = ColumnFilter.from_names(expected_columns, read_all_columns)
    collector = IssueCollector(path.name) if issues is None else issues
    if not path.is_file():
        raise InputError(f"{path.name} is a directory, not a file." if path.is_dir() else f"There is no file {path}.")
    with extract_archive(path, _get_size_limit) as file:
        suffix = file.suffix.lower()
        if suffix in _UNSUPPORTED_SUFFIXES:
            raise InputError(
                f"{file.name}: clinsift reads CSV, TSV, Excel, ODS, Parquet, SAS, SPSS and Stata files, "
                "plain, zipped or gzipped. Save the table as one of those."
            )
        if not file.stat().st_size:
            raise InputError(f"{file.name} is empty.")
        if suffix in _WORKBOOK_SUFFIXES:
            table = read_workbook(file, expected, header, sheet, keep_empty_rows)
        elif suffix in _PARQUET_SUFFIXES:
            table = read_parquet(file, expected, compact)
        elif suffix in _STATISTICAL_SUFFIXES:
            table = read_statistical_file(file, expected)
        elif suffix == ".xpt":
            from clinsift.data.io.xport import read_xport  # numba is slow to import

            table = read_xport(file, expected, compact)
        else:
            table = read_delimited(file, expected, header, keep_empty_rows, collector)
    if issues is None or table.empty:
        collector.raise_if_errors()
    if table.columns.empty and (names := get_file_metadata(table).column_names):
        raise InputError(f"None of the schema's columns is in {path.name}, which begins with {names[0]!r}.")
    if table.empty:
        raise InputError(f"{path.name} has no rows of data.")
    return table


def _get_size_limit(name: str) -> int:
    return limits.MAX_UNPACKED_BYTES if Path(name).suffix.lower() in _BINARY_SUFFIXES else limits.MAX_CSV_BYTES


def join_tables(directory: Path, files: Sequence[str], id_column: str, expected: Collection[str]) -> pd.DataFrame:
    """Left-join the other tables to the first. A subject who is absent from a table gets blanks."""
    indexed_tables = [_read_with_ids(directory / file, id_column, expected) for file in files]
    (first, _, first_keys), *others = indexed_tables
    parts = [first]
    for table, ids, keys in others:
        remedy = "A joined table needs one row for each person."
        ids.report_invalid_cells(keys.duplicated(), "appears more than once", remedy)
        values = table.drop(columns=find_matching_names(id_column, table.columns))
        parts.append(values.set_axis(keys).reindex(first_keys).set_axis(first.index))
    joined, tables = pd.concat(parts, axis="columns"), [table for table, _, _ in indexed_tables]
    joined.attrs = {POINT_GROUPING_KEY: any(table.attrs.get(POINT_GROUPING_KEY) for table in tables)}
    columns = {name: metadata for table in tables for name, metadata in get_column_metadata(table).items()}
    return set_file_metadata(joined, columns=columns, non_data_rows=get_file_metadata(first).non_data_rows)


def _read_with_ids(path: Path, id_column: str, expected: Collection[str]) -> tuple[pd.DataFrame, ColumnCells, pd.Index]:
    table = read_table(path, expected)
    if len(matches := find_matching_names(id_column, table.columns)) != 1:
        raise InputError(f"{path.name} needs exactly one column called {id_column!r}, to be joined on.")
    ids = ColumnCells(f"{id_column} in {path.name}", table[matches[0]])
    ids.report_invalid_cells(ids.get_blank_mask(), "is blank", "Every row needs an id to be joined on.")
    return table, ids, pd.Index(ids.texts.map(normalize_code).iloc[ids.distinct_indices])
