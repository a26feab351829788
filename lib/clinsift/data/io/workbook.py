"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from functools import reduce
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import pandas as pd
from python_calamine import CalamineWorkbook, CellError, PasswordError, SheetTypeEnum, SheetVisibleEnum

from clinsift.data import limits
from clinsift.data.io.frames import make_column_from_cells, normalize_cell
from clinsift.data.io.layout import HEAD_ROW_COUNT, find_header, remove_non_data_rows, resolve_header
from clinsift.data.io.read_errors import translate_read_errors
from clinsift.data.metadata import format_code, set_file_metadata
from clinsift.data.names import ColumnFilter, find_matching_names
from clinsift.errors import InputError, suggest_name

_BLOCK_BYTES = 1 << 22
_DIMENSION = re.compile(rb'<(?:\w+:)?dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'c r="([A-Z]+)(\d+)"[^>/]*><(?!/)')
# A formula whose result is empty text is stored with t="str"; any other lacks a value only if it was never calculated.
_UNCALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


class _Sheet:
    """A loaded sheet, with its first rows as text and its header row."""

    def __init__(self, book: CalamineWorkbook, name: str, expected: ColumnFilter, load_merges: bool) -> None:
        self.cells = book.get_sheet_by_name(name, load_merged_cells=load_merges)
        self._merged_ranges = self.cells.merged_cell_ranges if load_merges else []
        self.head = [list(map(_format_cell, row)) for row in self.read_rows(HEAD_ROW_COUNT)]
        self.header = find_header(self.head, expected)

    def read_rows(self, row_count: int | None = None) -> list[list[Any]]:
        """Read from cell A1. A vertically merged cell is copied to each of its rows."""
        rows: list[list[Any]] = self.cells.to_python(
            skip_empty_area=False, nrows=row_count, preserve_errors=True, empty_as_none=True
        )
        for (top, left), (bottom, _) in self._merged_ranges:
            for row in rows[top + 1 : bottom + 1]:
                if left < len(row):
                    row[left] = rows[top][left]
        return rows

    def count_matches(self) -> int:
        """Count the header's expected names. A codebook has one in each row, so one counts only in the top header."""
        if self.header is None:
            return 0
        top_header = find_header(self.head, ColumnFilter.from_names(()))
        is_top = top_header is not None and top_header.row_index == self.header.row_index
        return self.header.match_count if self.header.match_count > 1 or is_top else 0


def read_workbook(
    path: Path, expected: ColumnFilter, header: Sequence[str], sheet: str | None, keep_empty_rows: bool
) -> pd.DataFrame:
    with translate_read_errors(path, "a workbook"):
        parts = inspect_archive(path)
        with _open_workbook(path) as book:
            sheets = []
            for name in _list_sheet_names(path, book, sheet):
                check_sheet_extent(path, name, parts.get(name))
                sheets.append(_Sheet(book, name, expected, load_merges=path.suffix.lower() != ".ods"))
            selected = _select_sheet(path, [loaded for loaded in sheets if loaded.cells.height], sheet)
        check_formulas(path, selected.cells.name, parts.get(selected.cells.name))
    subject = f"the sheet {selected.cells.name!r} of {path.name}"
    limits.check_table_size(path.name, selected.cells.height, selected.cells.width)
    header_row, names = resolve_header(subject, selected.head, selected.header, expected, header)
    if not (rows := selected.read_rows()[header_row:]):
        return pd.DataFrame()
    columns = {index: _make_column(cells) for index, cells in enumerate(zip(*rows, strict=True))}
    if len(names) > len(columns):
        raise InputError(f"The schema's header names {len(names)} columns, but {subject} has {len(columns)}.")
    body = pd.DataFrame(columns, copy=False).set_axis(pd.RangeIndex(header_row + 1, header_row + len(rows) + 1))
    table = remove_non_data_rows(body, names, header_row, allow_point_grouping=True, keep_empty_rows=keep_empty_rows)
    return set_file_metadata(table, sheet=selected.cells.name)


def _open_workbook(path: Path) -> CalamineWorkbook:
    try:
        return CalamineWorkbook.from_path(path)
    except PasswordError:
        raise InputError(f"{path.name} is protected by a password. Save a copy without one.") from None


def _list_sheet_names(path: Path, book: CalamineWorkbook, sheet: str | None) -> list[str]:
    """List the requested `sheet`, or all visible sheets if it is None."""
    sheets = [entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
    names = [entry.name for entry in sheets]
    if sheet is None:
        return [entry.name for entry in sheets if entry.visible == SheetVisibleEnum.Visible]
    if matches := [sheet] if sheet in names else find_matching_names(sheet, names):
        return matches[:1]
    hint = suggest_name(sheet, names) or f" Its sheets are {', '.join(map(repr, names))}."
    raise InputError(f"{path.name} has no sheet called {sheet!r}.{hint}")


def _select_sheet(path: Path, sheets: list[_Sheet], requested: str | None) -> _Sheet:
    """Select the data sheet, skipping covers, notes and codebooks. Raise if the choice is ambiguous."""
    if not sheets:
        raise InputError(f"The sheet {requested!r} of {path.name} is empty." if requested else f"{path.name} is empty.")
    matches = [sheet.count_matches() for sheet in sheets]
    if any(matches):
        candidates = [sheet for sheet, count in zip(sheets, matches, strict=True) if 2 * count > max(matches)]
    else:
        candidates = [sheet for sheet in sheets if sheet.cells.height > 1 and sheet.cells.width > 1] or sheets
    if len(candidates) > 1:
        description = ", ".join(f"{sheet.cells.name!r} ({sheet.cells.height:,} rows)" for sheet in candidates)
        raise InputError(
            f"{path.name} has {len(candidates)} sheets that could hold the data: {description}. "
            "Choose one with --sheet, or with `sheet` in the schema."
        )
    return candidates[0]


def _unpack_error(cell: object) -> object:
    return cell.value if isinstance(cell, CellError) else cell


def _make_column(cells: tuple[object, ...]) -> pd.Series:
    return make_column_from_cells(list(map(_unpack_error, cells) if CellError in set(map(type, cells)) else cells))


def _format_cell(cell: object) -> str:
    return "" if cell is None else format_code(normalize_cell(_unpack_error(cell)))


def inspect_archive(path: Path) -> dict[str, str]:
    """Check a workbook's uncompressed size, and map each sheet name to its part. Only xlsx files have parts."""
    # An xlsx file is a zip of XML parts (ECMA-376).
    if not zipfile.is_zipfile(path):
        return {}
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_WORKBOOK_BYTES:
            raise InputError(
                f"{path.name} unpacks to more than the limit of {limits.MAX_WORKBOOK_BYTES // 10**9} GB "
                "for a workbook. Save the table as CSV or Parquet."
            )
        members = set(archive.namelist())
        if not members.issuperset(index := ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")):
            return {}
        book, links = (ElementTree.fromstring(archive.read(name)) for name in index)
    targets = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in links}
    return {
        sheet.get("name", ""): targets[link]
        for sheet in book.iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and targets.get(link) in members
    }


def check_sheet_extent(path: Path, sheet: str, part: str | None) -> None:
    """A sheet is loaded as one rectangle, so a stray cell far from the table would exhaust the memory."""
    row_count = column_count = 1
    for index, block in enumerate(_iterate_blocks(path, part) if part else ()):
        dimension = None if index else _DIMENSION.search(block)
        if dimension and _parse_column_letters(dimension[1]) * int(dimension[2]) <= limits.MAX_SHEET_CELLS:
            return
        # The stated size may be absent, or count cells that are only formatted.
        if cells := _FILLED_CELL.findall(block):
            row_count = max(row_count, int(cells[-1][1]))
            column_count = max(column_count, *map(_parse_column_letters, {letters for letters, _ in cells}))
        if row_count * column_count > limits.MAX_SHEET_CELLS:
            raise InputError(
                f"The sheet {sheet!r} of {path.name} reaches row {row_count:,} and column {column_count:,}, past the "
                f"limit of {limits.MAX_SHEET_CELLS:,} cells. Delete any stray cells, or save the table as CSV."
            )


def check_formulas(path: Path, sheet: str, part: str | None) -> None:
    """A program that writes formulas may store no results, and those cells would read as blank."""
    for block in _iterate_blocks(path, part) if part else ():
        if b"</f>" in block and (cell := _UNCALCULATED.search(block)):
            raise InputError(
                f"Cell {cell[1].decode()} in the sheet {sheet!r} of {path.name} holds a formula with no stored result. "
                "Open the workbook in a spreadsheet program and save it again."
            )


def _iterate_blocks(path: Path, part: str) -> Iterator[bytes]:
    """Yield overlapping blocks, so that each cell is whole in at least one."""
    with zipfile.ZipFile(path) as archive, archive.open(part) as stream:
        tail = b""
        while block := stream.read(_BLOCK_BYTES):
            yield tail + block
            tail = block[-10_000:]


def _parse_column_letters(letters: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter - ord("A") + 1, letters, 0)
