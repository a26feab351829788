"""Locating the table in a grid of cells: the header below any titles, and the data above any notes or totals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
import pandas as pd

from clinsift._typing import Bools
from clinsift.data.limits import MAX_HEADER_SEARCH_ROWS
from clinsift.data.metadata import POINT_GROUPING_KEY, ColumnMetadata, format_code, set_file_metadata
from clinsift.data.names import BLANK_STRINGS, CENSORING_SIGNS, ColumnFilter, normalize_name
from clinsift.errors import InputError

# The number of rows that a reader passes to `find_header`.
HEAD_ROW_COUNT = 2 * MAX_HEADER_SEARCH_ROWS
# The maximum number of notes and totals below a table.
MAX_FOOTER_ROWS = 30
FOOTER_REASON, REPEATED_HEADER = "A note or total below the table", "A repeat of the header"
UNITS = "A row of units below the header"
_NUMERIC = re.compile(r"[-+]?[\d.,]+")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|mean|average|median|count|sd|min|max|minimum|maximum)( ?[:(].*)?")
_PROSE = re.compile(r"[#*†].*|.*[^\W\d_]{2}.*:|(?=.*[^\W\d_]{2}).* .*")
_QUALTRICS = {("startdate", "start date"), ("responseid", "response id")}

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True)
class HeaderRow:
    """`match_count` counts the row's expected names. `spans_columns` is whether it names the non-empty columns."""

    row_index: int
    match_count: int
    spans_columns: bool


def find_header(rows: Rows, expected: ColumnFilter) -> HeaderRow | None:
    """Find the row with the most expected names. Ties go to the first that names the non-empty columns below it."""
    filled = [{index for index, cell in enumerate(row) if cell.strip()} for row in rows]
    used_columns = list(accumulate(reversed(filled), set[int].union))[::-1]
    headers = []
    for index, row in enumerate(rows[:MAX_HEADER_SEARCH_ROWS]):
        if named := filled[index]:
            # R and pandas leave the index column unnamed, and a table may have remarks beside it.
            unnamed = used_columns[index] - named - ({min(used_columns[index])} if len(named) > 1 else set())
            spans_columns = len(unnamed) <= len(named) // 3 and not _is_title(rows[index:], filled[index:])
            headers.append(HeaderRow(index, expected.count_matches(row), spans_columns))
    return max(headers, key=lambda header: (header.match_count, header.spans_columns), default=None)


def _is_title(rows: Rows, filled: list[set[int]]) -> bool:
    """Whether the first row is a remark such as `Site:, North`, or lies over a fuller row that is the header."""
    first = rows[0][min(filled[0])].strip()
    if len(rows) == 1:
        return False
    if len(filled[0]) <= 2 and (first.endswith(":") or not filled[1]) and max(map(len, filled)) > len(filled[0]):
        return True
    if not (filled[1] > filled[0] and min(filled[0]) == min(filled[1])):
        return False
    below = [*rows[2:3], []][0]
    is_textual = not any(_NUMERIC.fullmatch(cell.strip()) or cell.lower() in BLANK_STRINGS for cell in rows[1] if cell)
    repeats = any(rows[0][index] == rows[1][index] for index in filled[0])
    return repeats or (is_textual and any(_NUMERIC.fullmatch(cell.strip()) for cell in below))


def resolve_header(
    subject: str, rows: Rows, header: HeaderRow | None, expected: ColumnFilter, default_names: Sequence[str]
) -> tuple[int, list[str]]:
    """Return the number of rows before the data, and the column names."""
    if header is None:
        raise InputError(f"{subject} is empty in its first {MAX_HEADER_SEARCH_ROWS} rows.")
    names = [" ".join(cell.split()) for cell in rows[header.row_index]]
    if header.match_count:
        return header.row_index + 1, names
    if default_names:
        return 0, list(default_names)
    if not expected.includes_all:
        raise InputError(
            f"None of the schema's columns is named in the first {MAX_HEADER_SEARCH_ROWS} rows of {subject}. "
            "Is this the right schema, and does the file have a header?"
        )
    if all(_NUMERIC.fullmatch(name) for name in names if name):
        row_number = header.row_index + 1
        raise InputError(f"{subject} has no header: row {row_number} holds only numbers. Add a row of column names.")
    return header.row_index + 1, names


def remove_non_data_rows(
    body: pd.DataFrame, names: Sequence[str], header_row: int, allow_point_grouping: bool, keep_empty_rows: bool
) -> pd.DataFrame:
    """Remove empty rows, empty unnamed columns, extra header rows, units, notes and totals from `body`."""
    names = [*names, *[""] * (body.shape[1] - len(names))]
    all_rows, is_empty = body, _match_rows(body, [""] * len(names))
    body = _drop_rows(body, is_empty)
    body, labels = _drop_qualtrics_rows(body, names)
    removed_rows = {UNITS: (int(body.index[0]),) if _has_units_row(body) else ()}
    body = body.iloc[len(removed_rows[UNITS]) :]
    is_repeated_header = _match_rows(body, names)
    removed_rows[REPEATED_HEADER] = tuple(body.index[is_repeated_header].tolist())
    body = _drop_rows(body, is_repeated_header)
    end = len(body) - _count_footer_rows(body, sum(map(bool, names)))
    removed_rows[FOOTER_REASON] = tuple(body.index[end:].tolist())
    body = body.iloc[:end]
    if keep_empty_rows:
        # Empty rows next to a note or total are spacing, not data.
        last = body.index[-1] if removed_rows[FOOTER_REASON] else np.inf
        body = all_rows[all_rows.index.isin(body.index) | (is_empty & (all_rows.index < last))]
    column_indices = [
        index for index, name in enumerate(names) if name or not _match_text(body.iloc[:, index], "").all()
    ]
    column_names = [names[index] or f"column {index + 1}" for index in column_indices]
    table = body.iloc[:, column_indices].set_axis(column_names, axis="columns")
    if any(removed_rows.values()) or labels:
        table = table.infer_objects()
    table.attrs[POINT_GROUPING_KEY] = allow_point_grouping
    columns = {name: ColumnMetadata(label) for name, label in zip(names, labels, strict=False) if label}
    non_data_rows = {reason: rows for reason, rows in removed_rows.items() if rows}
    table = set_file_metadata(table, column_names=tuple(column_names), columns=columns)
    return set_file_metadata(table, header_row=header_row or None, non_data_rows=non_data_rows)


def is_footnote(cells: Sequence[str], width: int) -> bool:
    """Whether a row's cells are a few words of prose, and too few to be data."""
    filled = [" ".join(cell.split()) for cell in cells if cell.strip()]
    return 0 < len(filled) <= min(max(2, width // 3), width - 1) and bool(_PROSE.fullmatch(filled[0]))


def is_prose_column(cells: Sequence[str]) -> bool:
    """Whether most of a column's cells hold several words, so that one more such cell is no sign of a note."""
    return 2 * sum(" " in cell.strip() for cell in cells) > len(cells)


def _drop_rows(body: pd.DataFrame, drop_mask: Bools) -> pd.DataFrame:
    return body[~drop_mask] if drop_mask.any() else body


def _match_text(column: pd.Series, text: str) -> Bools:
    if column.dtype.kind == "f":
        return column.isna().to_numpy() & (text == "")
    return (column.astype("str").fillna("").str.strip() == text).to_numpy()


def _match_rows(body: pd.DataFrame, cells: Sequence[str]) -> Bools:
    """Flag the rows that equal `cells`. Each column is compared only in the rows that match so far."""
    rows = np.flatnonzero(_match_text(body.iloc[:, 0], cells[0]))
    for index in range(1, len(cells)):
        if not len(rows):
            break
        rows = rows[_match_text(body.iloc[:, index].take(rows), cells[index])]
    return np.bincount(rows, minlength=len(body)) > 0


def _get_row_texts(body: pd.DataFrame, index: int) -> list[str]:
    return ["" if pd.isna(cell) else format_code(cell) for cell in body.iloc[index].tolist()]


def _drop_qualtrics_rows(body: pd.DataFrame, names: Sequence[str]) -> tuple[pd.DataFrame, list[str]]:
    """Qualtrics puts each question's text under its name and then, in a CSV file, an import id."""
    first, second = (_get_row_texts(body, index) if index < len(body) else [] for index in (0, 1))
    if any(cell.startswith('{"ImportId"') for cell in second):
        return body.iloc[2:], first
    if any(cell.startswith('{"ImportId"') for cell in first):
        return body.iloc[1:], []
    if _QUALTRICS.intersection(zip(map(normalize_name, names), map(normalize_name, first), strict=False)):
        return body.iloc[1:], first
    return body, []


def _has_units_row(body: pd.DataFrame) -> bool:
    """Whether the first row holds only words, and only above columns of numbers."""
    words = {index: cell for index, cell in enumerate(_get_row_texts(body, 0)) if cell} if len(body) > 1 else {}
    has_number = any(_NUMERIC.fullmatch(cell.lstrip(CENSORING_SIGNS)) for cell in words.values())
    if not words or has_number or any(cell.lower() in BLANK_STRINGS for cell in words.values()):
        return False
    for index, word in words.items():
        below = [format_code(cell) for cell in body.iloc[1:HEAD_ROW_COUNT, index].dropna().tolist()]
        below = [cell for cell in below if cell.lower() not in BLANK_STRINGS]
        if word in below or 2 * sum(bool(_NUMERIC.fullmatch(cell)) for cell in below) <= len(below):
            return False
    return True


def _count_footer_rows(body: pd.DataFrame, width: int) -> int:
    """Count the trailing rows that are notes or totals. A row that could be data is not counted."""
    count = 0
    while count < min(MAX_FOOTER_ROWS, len(body) - 1):
        cells = _get_row_texts(body, len(body) - 1 - count)
        index, first = next((index, cell) for index, cell in enumerate([*cells, "?"]) if cell)
        is_total = bool(_TOTAL.fullmatch(normalize_name(first)))
        if not (is_total or is_footnote(cells, width)):
            break
        above = [normalize_name(cell) for cell in body.iloc[: len(body) - 1 - count, index].dropna().unique()[:1000]]
        if normalize_name(first) in above:
            break
        last_rows = body.index[-MAX_FOOTER_ROWS - 1 : len(body) - count]
        follows_empty_row = last_rows[-1] - last_rows[0] >= len(last_rows)
        if not (is_total or follows_empty_row) and is_prose_column(above):
            break
        count += 1
    return count
