"""Input size limits. Each is well above real use, and is checked before the work that it bounds."""

from clinsift.errors import InputError

MAX_ROWS = 5_000_000
MAX_COLUMNS = 10_000
MAX_LEVELS = 200
MAX_CSV_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 5_000_000_000
MAX_WORKBOOK_BYTES = 2_000_000_000
MAX_SHEET_CELLS = 50_000_000
MAX_HEADER_SEARCH_ROWS = 50


def check_table_size(subject: str, row_count: int, column_count: int) -> None:
    if row_count > MAX_ROWS or column_count > MAX_COLUMNS:
        raise InputError(
            f"{subject} is past the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns. "
            "Save only the rows and columns that you need."
        )
