"""File and column metadata, stored in a table's `attrs`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd

# Set on a table whose file may come from a locale that writes a thousand as 1.000.
POINT_GROUPING_KEY = "may_group_with_points"
_FILE_METADATA_KEY = "file_notes"


@dataclass(frozen=True)
class ColumnMetadata:
    """`levels` maps codes to labels, in order, and `missing` maps codes to reasons. No code is in both."""

    label: str = ""
    levels: dict[str, str] = field(default_factory=dict)
    missing: dict[str, str] = field(default_factory=dict)
    is_ordered: bool = False


@dataclass(frozen=True)
class FileMetadata:
    """`column_names` includes unread columns. `non_data_rows` maps each reason to the row numbers removed for it."""

    column_names: tuple[str, ...] = ()
    columns: Mapping[str, ColumnMetadata] = field(default_factory=dict)
    sheet: str | None = None
    header_row: int | None = None
    non_data_rows: Mapping[str, tuple[int, ...]] = field(default_factory=dict)

    def __deepcopy__(self, memo: object) -> Self:  # pandas copies `attrs` at every step
        return self


def get_file_metadata(table: pd.DataFrame) -> FileMetadata:
    return table.attrs.get(_FILE_METADATA_KEY) or FileMetadata(tuple(map(str, table.columns)))


def get_column_metadata(table: pd.DataFrame) -> Mapping[str, ColumnMetadata]:
    """Return metadata by column name, for the columns that have any."""
    return get_file_metadata(table).columns


def set_file_metadata(table: pd.DataFrame, **entries: Any) -> pd.DataFrame:
    """Set the fields of the table's `FileMetadata` given in `entries`, and return the table."""
    table.attrs[_FILE_METADATA_KEY] = replace(get_file_metadata(table), **entries)
    return table


def format_code(value: object) -> str:
    """Format a typed cell as a schema code."""
    return str(value).removesuffix(".0") if isinstance(value, float) else " ".join(str(value).split())


def format_unlabelled_reason(code: str) -> str:
    return f"missing code {code}"
