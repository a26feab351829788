"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import csv as arrow_csv

from clinsift.data import limits
from clinsift.data.io import layout
from clinsift.data.issues import IssueCollector, format_row_numbers
from clinsift.data.metadata import get_file_metadata, set_file_metadata
from clinsift.data.names import ColumnFilter
from clinsift.data.yaml_io import read_text
from clinsift.errors import InputError

_SEPARATORS = ",;\t|"
_HEAD_CHARACTERS = 2_000_000
# Excel's `sep=` directive on the first line.
_SEPARATOR_DIRECTIVE = re.compile(r'"?sep=([^"\r\n])"?[,;\t]*[\r\n]', re.IGNORECASE)
_MAX_RAGGED_ROWS = 10_000
# A block that fits the processor's cache is parsed twice as fast, but no row may be longer than a block.
_MIN_BLOCK_BYTES, _MAX_BLOCK_BYTES = 1 << 20, 1 << 24


class _ParsedHead:
    """The first rows of `text` as split by `separator`, each row's offset in `text`, and the header row."""

    def __init__(self, text: str, separator: str, expected: ColumnFilter) -> None:
        self.separator, self.row_offsets = separator, [0]
        self.rows: list[list[str]] = []
        stream = io.StringIO(text, newline="")
        reader = csv.reader(iter(stream.readline, ""), delimiter=separator, skipinitialspace=True)
        with suppress(csv.Error):  # with the wrong separator, a wide row exceeds the field size limit
            for row in islice(reader, layout.HEAD_ROW_COUNT):
                self.rows.append([] if not self.rows and _SEPARATOR_DIRECTIVE.match(text) else row)
                self.row_offsets.append(stream.tell())
        self.header = layout.find_header(self.rows, expected)

    @property
    def sort_key(self) -> tuple[int, ...]:
        """The number of expected names matched, then the number of rows as wide as the header, then that width."""
        if self.header is None:
            return ()
        widths = [len(row) for row in self.rows[self.header.row_index :]]
        regular_count = widths.count(widths[0])
        return self.header.match_count, regular_count * (widths[0] > 1), widths[0], regular_count


def read_delimited(
    path: Path, expected: ColumnFilter, header: Sequence[str], keep_empty_rows: bool, issues: IssueCollector
) -> pd.DataFrame:
    text = read_text(path, limits.MAX_CSV_BYTES).removesuffix("\x1a")  # the end-of-file mark of DOS
    prefix = text[:_HEAD_CHARACTERS]
    if "\0" in prefix:
        raise InputError(
            f"{path.name} is not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark. "
            "Save it as CSV UTF-8 or, if it is in another format, give it that format's ending, such as .xlsx."
        )
    if not text or text.isspace():
        raise InputError(f"{path.name} is empty.")
    directive = _SEPARATOR_DIRECTIVE.match(prefix)
    heads = [_ParsedHead(prefix, separator, expected) for separator in (directive[1] if directive else _SEPARATORS)]
    head = max(heads, key=lambda head: head.sort_key)
    header_row, names = layout.resolve_header(path.name, head.rows, head.header, expected, header)
    line_count = text.count("\n") or text.count("\r")
    limits.check_table_size(path.name, line_count - header_row, len(names))
    content = pa.py_buffer(text.encode()).slice(len(prefix[: head.row_offsets[header_row]].encode()))
    empty_lines = _find_empty_lines(text, head.separator) if keep_empty_rows and len(names) > 1 else []
    del text
    if not content.size:
        return pd.DataFrame()
    width = _infer_body_width(names, head.rows[header_row:])
    block_bytes = min(max(_MIN_BLOCK_BYTES, width << 14), _MAX_BLOCK_BYTES)
    body, ragged = _parse_body(path, content, head.separator, width, header_row, block_bytes)
    if width > 1 and len(body) + len(ragged) + header_row < line_count:
        _report_open_quotes(body, head.separator, issues)
    body = body.drop(index=empty_lines, errors="ignore") if empty_lines else body
    table = layout.remove_non_data_rows(body, names[:width], header_row, head.separator != ",", keep_empty_rows)
    if overflow := [name for index in range(len(names), width) if (name := f"column {index + 1}") in table]:
        for row in table.index[(table[overflow] != "").any(axis="columns")]:
            ragged[row] = body.loc[row].tolist()
        table = table.drop(index=list(ragged), columns=overflow, errors="ignore")
    return _classify_ragged_rows(path, table, ragged, len(names), issues)


def _find_empty_lines(text: str, separator: str) -> list[int]:
    """Return the numbers of the rows that have no characters, not even a separator."""
    if any(pair in text for pair in ("\n\n", "\n\r", "\r\r")):
        with suppress(csv.Error):
            rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
            return [number for number, row in enumerate(rows, start=1) if not row]
    return []


def _infer_body_width(names: list[str], rows: list[list[str]]) -> int:
    """Return the header's width, or the modal row width if the two differ only by trailing separators."""
    filled = [row for row in rows if any(row)]
    modal_width = Counter(map(len, filled)).most_common(1)[0][0] if filled else len(names)
    extra_cells = [cell for row in filled if len(row) == modal_width for cell in row[len(names) :]]
    return len(names) if any(cell.strip() for cell in [*names[modal_width:], *extra_cells]) else modal_width


def _parse_body(
    path: Path, content: pa.Buffer, separator: str, width: int, header_row: int, block_bytes: int
) -> tuple[pd.DataFrame, dict[int, list[str]]]:
    """Return the rows with `width` cells, and the cells of the other rows by row number."""
    column_names = [str(position) for position in range(width)]
    skipped: list[int] = []
    ragged: dict[int, list[str]] = {}

    def handle_ragged_row(row: arrow_csv.InvalidRow) -> str:
        skipped.append(row.number)
        if row.text.strip(f'{separator} \t"'):
            cells = next(csv.reader([" ".join(row.text[:10_000].splitlines())], delimiter=separator))
            ragged[header_row + row.number] = [*cells, *[""] * row.actual_columns][: row.actual_columns]
        return "skip" if len(ragged) < _MAX_RAGGED_ROWS else "error"

    read_options = arrow_csv.ReadOptions(column_names=column_names, use_threads=False, block_size=block_bytes)
    parse_options = arrow_csv.ParseOptions(
        delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=handle_ragged_row
    )
    column_types = dict.fromkeys(column_names, pa.large_string())
    convert_options = arrow_csv.ConvertOptions(column_types=column_types, check_utf8=False)
    try:
        parsed = arrow_csv.read_csv(pa.BufferReader(content), read_options, parse_options, convert_options)
        cells: pd.DataFrame = parsed.to_pandas(use_threads=False)
    except pa.ArrowException as error:
        if block_bytes < _MAX_BLOCK_BYTES:
            return _parse_body(path, content, separator, width, header_row, _MAX_BLOCK_BYTES)
        message = f"{path.name} cannot be split into rows. A quotation mark may be left open: {error}"
        raise InputError(_format_ragged_rows(path, ragged, width) if ragged else message) from error
    numbers = np.delete(np.arange(1, len(cells) + len(skipped) + 1), np.array(skipped, dtype=int) - 1)
    return cells.set_axis(numbers + header_row), ragged


def _report_open_quotes(body: pd.DataFrame, separator: str, issues: IssueCollector) -> None:
    """Report each unclosed quotation mark, which makes one cell of the rows after it."""
    row_pattern = rf"[\r\n](?:[^\r\n{separator}]*[{separator}]){{{min(body.shape[1] - 1, 500)}}}"
    for position, (_, column) in enumerate(body.items(), start=1):
        for row, cell in column[column.str.contains(row_pattern)].items():
            lines = [line for line in cell.splitlines()[1:] if line]
            if sum(line.count(separator) >= body.shape[1] - 1 for line in lines) >= max(1, len(lines) - 1):
                issues.add_issue(
                    f"Row {row}, cell {position}: a quotation mark before {cell.splitlines()[0][:40]!r} is left open, "
                    "so the rows after it are read as part of that cell. Close it or remove it."
                )


def _classify_ragged_rows(
    path: Path, table: pd.DataFrame, ragged: dict[int, list[str]], width: int, issues: IssueCollector
) -> pd.DataFrame:
    """Record `ragged` rows as footnotes if they are prose below the table, and otherwise as an issue."""
    last = table.index[-1] if len(table) else np.inf
    below = [row for row in ragged if row > last]
    may_be_truncated = below == [last + 1] and layout.is_prose_column(table.iloc[-layout.HEAD_ROW_COUNT :, 0].tolist())
    are_footnotes = all(layout.is_footnote(ragged[row], width) for row in below)
    if 0 < len(below) <= layout.MAX_FOOTER_ROWS and are_footnotes and not may_be_truncated:
        non_data_rows = dict(get_file_metadata(table).non_data_rows)
        non_data_rows[layout.FOOTER_REASON] = tuple(sorted([*non_data_rows.get(layout.FOOTER_REASON, ()), *below]))
        table = set_file_metadata(table, non_data_rows=non_data_rows)
        ragged = {row: cells for row, cells in ragged.items() if row <= last}
    if ragged:
        issues.add_issue(_format_ragged_rows(path, ragged, width))
    return table


def _format_ragged_rows(path: Path, ragged: dict[int, list[str]], width: int) -> str:
    first, *others = sorted(ragged)
    fault = f"{path.name}: row {first} has {len(ragged[first])} cells, but the header has {width}."
    other_rows = f" The count is also wrong in {format_row_numbers(others)}." if others else ""
    return f"{fault}{other_rows} The file may be cut short, or a value may hold the separator and need quotation marks."
