"""SAS XPORT (transport) files, such as CDC publishes, read in blocks of rows.

The layout is that of SAS technical paper TS-140: 80-byte header records, a description of each column, then
rows of fixed width, padded with spaces to a whole record. Version 8 adds long names, long labels and a row count.
"""

import re
import struct
from collections.abc import Container
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd

from clinsift._jit import compiled
from clinsift._typing import Bools, Floats, Ints
from clinsift.data.compact import BLANK_CODE, MAX_CODE, make_code_column
from clinsift.data.io.frames import make_numbered_table
from clinsift.data.io.statistical import restore_missing_codes
from clinsift.data.limits import check_table_size
from clinsift.data.metadata import ColumnMetadata, format_unlabelled_reason, set_file_metadata
from clinsift.data.names import ColumnFilter
from clinsift.data.yaml_io import decode_text
from clinsift.errors import InputError

RECORD_BYTES = 80
_HEADER_PREFIX = b"HEADER RECORD*******"
_BLOCK_BYTES = 1 << 21
# SAS counts days, or for these formats seconds, from 1960.
_DATETIME_FORMATS = re.compile(r"DATETIME|DATEAMPM|[EB]8601DT")
_DATE_FORMATS = re.compile(r"DATE|(DDMMYY|MMDDYY|YYMMDD)[BCDNPS]?|[EB]8601DA|MONYY|WEEKDATE|WORDDATE")
_PLAIN_MISSING = ord(".")
# The multiplier of an IBM float's 56-bit fraction for each value of its first byte: a sign and a power of 16.
_SCALES = np.array([(-1.0) ** (byte >> 7) * 16.0 ** ((byte & 127) - 64) / 2.0**56 for byte in range(256)])


@dataclass(frozen=True)
class XportField:
    name: str
    is_numeric: bool
    start: int
    length: int
    label: str
    format: str


@dataclass(frozen=True)
class XportLayout:
    fields: tuple[XportField, ...]
    body_start: int
    row_bytes: int
    row_count: int


def read_xport(path: Path, expected: ColumnFilter, compact: bool) -> pd.DataFrame:
    if path.stat().st_size % RECORD_BYTES:
        raise InputError(f"{path.name} is cut short: a transport file is made of whole 80-byte records.")
    try:
        layout = read_layout(path)
        check_table_size(path.name, layout.row_count, len(layout.fields))
        return read_rows(path, layout, expected, compact)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error


def read_layout(path: Path) -> XportLayout:
    """Parse the header records. Raise if the file is truncated within a row."""
    with path.open("rb") as file:
        head = file.read(8 * RECORD_BYTES)
        if not head.startswith((_HEADER_PREFIX + b"LIBRARY ", _HEADER_PREFIX + b"LIBV8 ")):
            raise InputError(f"{path.name} is not a SAS transport file. One from PROC CPORT can be opened only in SAS.")
        try:
            count, entry_bytes = int(head[7 * RECORD_BYTES + 53 :][:5]), int(head[3 * RECORD_BYTES + 74 :][:4])
            fields = _read_fields(file, count, entry_bytes, has_long_names=head.startswith(_HEADER_PREFIX + b"LIBV8 "))
            fields, declared_rows = _read_label_records(file, fields)
        except ValueError, IndexError, struct.error:
            raise InputError(f"{path.name} is cut short or damaged: its list of columns cannot be read.") from None
        start, size, width = file.tell(), path.stat().st_size, sum(field.length for field in fields)
        rows, remainder = divmod(size - start, width)
        file.seek(max(start, size - RECORD_BYTES))
        last_record = file.read()
    padding = min(len(last_record) - len(last_record.rstrip(b" ")), RECORD_BYTES - 1)
    if remainder > padding:
        raise InputError(f"{path.name} is cut short: it ends part of the way through row {rows + 1:,}.")
    if rows < declared_rows:
        raise InputError(f"{path.name} is cut short: it holds {rows:,} of its {declared_rows:,} rows.")
    return XportLayout(tuple(fields), start, width, max(declared_rows, rows - (padding - remainder) // width))


def _read_fields(file: IO[bytes], count: int, entry_bytes: int, has_long_names: bool) -> list[XportField]:
    entries = file.read(-(-count * entry_bytes // RECORD_BYTES) * RECORD_BYTES)
    fields, start = [], 0
    for offset in (index * entry_bytes for index in range(count)):
        type_code, _, length, _, name, label, format_name = struct.unpack_from(">hhhh8s40s8s", entries, offset)
        if has_long_names:
            name = entries[offset + 88 : offset + 120].strip(b"\0 ") or name
        if not (2 <= length <= 8 if type_code == 1 else length > 0):
            raise ValueError("a column has an impossible length")
        name, label, format_name = map(_decode_field, (name, label, format_name))
        fields.append(XportField(name, type_code == 1, start, length, label, format_name.upper()))
        start += length
    return fields


def _read_label_records(file: IO[bytes], fields: list[XportField]) -> tuple[list[XportField], int]:
    """Advance to the first row. Return `fields` with any long labels, and the declared row count or 0."""
    record = file.read(RECORD_BYTES)
    if record.startswith(_HEADER_PREFIX + b"LABELV"):
        shape = struct.Struct(">3H" if record.startswith(_HEADER_PREFIX + b"LABELV8") else ">5H")
        for _ in range(_parse_count(record)):
            number, name_bytes, label_bytes, *others = shape.unpack(file.read(shape.size))
            label = file.read(name_bytes + label_bytes + sum(others))[name_bytes:][:label_bytes]
            fields[number - 1] = replace(fields[number - 1], label=_decode_field(label))
        file.read(-file.tell() % RECORD_BYTES)
        record = file.read(RECORD_BYTES)
    if not (fields and record.startswith((_HEADER_PREFIX + b"OBS ", _HEADER_PREFIX + b"OBSV8 "))):
        raise ValueError("no rows follow the columns")
    return fields, _parse_count(record) if record.startswith(_HEADER_PREFIX + b"OBSV8 ") else 0


def _parse_count(record: bytes) -> int:
    """Parse the count, which writers store in 15 characters, or in 5 followed by zeros."""
    digits = record[48:].strip()
    return int(digits[:5] if len(digits) == 30 else digits or 0)


def read_rows(path: Path, layout: XportLayout, names: Container[str], compact: bool) -> pd.DataFrame:
    """Read the columns in `names`. If `compact`, columns of small integers are never allocated as floats."""
    fields = [field for field in layout.fields if field.name in names]
    numeric = [field for field in fields if field.is_numeric]
    starts = np.array([field.start for field in numeric], dtype=np.int64)
    lengths = np.array([field.length for field in numeric], dtype=np.int64)
    codes = np.empty((len(numeric), layout.row_count), dtype=np.int16)
    floats: dict[int, Floats] = {}
    texts = {field: np.empty((layout.row_count, field.length), np.uint8) for field in fields if not field.is_numeric}
    block_rows = max(1, _BLOCK_BYTES // layout.row_bytes)
    numbers, is_wide = np.empty((len(numeric), block_rows)), np.full(len(numeric), not compact)
    is_tagged = np.zeros(len(numeric), dtype=bool)
    tags: dict[XportField, Ints] = {}
    with path.open("rb") as file:
        file.seek(layout.body_start)
        for first in range(0, layout.row_count, block_rows):
            rows = slice(first, min(first + block_rows, layout.row_count))
            row_count = rows.stop - first
            block = np.frombuffer(file.read(row_count * layout.row_bytes), np.uint8).reshape(row_count, -1)
            if _has_member_header(block, first * layout.row_bytes):
                raise InputError(f"{path.name} holds more than one table. Save the one you want by itself.")
            _convert_floats(block, starts, lengths, _SCALES, numbers, codes, first, is_wide, is_tagged)
            for index in np.flatnonzero(is_wide).tolist():
                if index not in floats:
                    floats[index] = np.where(codes[index] == BLANK_CODE, np.nan, codes[index])
                floats[index][rows] = numbers[index, :row_count]
            for index in np.flatnonzero(is_tagged).tolist():
                letters = tags.setdefault(numeric[index], np.full(layout.row_count, _PLAIN_MISSING, np.uint8))
                letters[rows] = np.where(np.isnan(numbers[index, :row_count]), block[:, starts[index]], _PLAIN_MISSING)
            for field, raw_bytes in texts.items():
                raw_bytes[rows] = block[:, field.start : field.start + field.length]
    columns: dict[XportField, Any] = {field: _decode_column(raw_bytes) for field, raw_bytes in texts.items()}
    for index, field in enumerate(numeric):
        columns[field] = floats[index] if index in floats else make_code_column(codes[index])
    return _build_table(layout, {field: columns[field] for field in fields}, tags)


def _build_table(layout: XportLayout, columns: dict[XportField, Any], tags: dict[XportField, Ints]) -> pd.DataFrame:
    """Build the table, converting dates and restoring special missing values (.A to .Z and ._) and labels."""
    metadata = {}
    for field in columns:
        missing = {}
        if field.is_numeric and (_DATE_FORMATS.fullmatch(field.format) or _DATETIME_FORMATS.fullmatch(field.format)):
            seconds = pd.Series(columns[field]).astype(float) * (86_400 if _DATE_FORMATS.fullmatch(field.format) else 1)
            columns[field] = np.datetime64("1960-01-01", "s") + seconds.round().to_numpy().astype("timedelta64[s]")
        elif field in tags:
            codes = pd.Series(tags[field]).map({tag: f".{chr(tag)}" for tag in b"ABCDEFGHIJKLMNOPQRSTUVWXYZ_"})
            columns[field] = restore_missing_codes(pd.Series(columns[field]), codes)
            missing = {code: format_unlabelled_reason(code) for code in sorted(codes.dropna().unique())}
        metadata[field.name] = ColumnMetadata(field.label, missing=missing)
    table = make_numbered_table([field.name for field in columns], columns.values())
    return set_file_metadata(table, column_names=tuple(field.name for field in layout.fields), columns=metadata)


def _has_member_header(block: Ints, offset: int) -> bool:
    flat, signature = block.ravel(), _HEADER_PREFIX + b"MEMB"
    first = -offset % RECORD_BYTES
    candidates = first + RECORD_BYTES * np.flatnonzero(flat[first::RECORD_BYTES] == signature[0])
    return any(flat[index : index + len(signature)].tobytes() == signature for index in candidates)


def _decode_field(raw: bytes) -> str:
    return decode_text(raw).rstrip("\0 ")


def _decode_column(raw_bytes: Ints) -> Any:
    distinct, indices = np.unique(raw_bytes.view(f"S{raw_bytes.shape[1]}").ravel(), return_inverse=True)
    return pd.array([_decode_field(raw) or None for raw in distinct], dtype="str").take(indices)


@compiled
def _convert_floats(
    block: Ints,
    starts: Ints,
    lengths: Ints,
    scales: Floats,
    numbers: Floats,
    codes: Ints,
    first: int,
    is_wide: Bools,
    is_tagged: Bools,
) -> None:
    """Convert IBM floats into `numbers` and `codes`. Flag columns that `codes` cannot hold, and those with tags.

    A zero fraction is 0 after a zero byte, and after any other it is one of SAS's missing values.
    """
    for column in range(len(starts)):
        start, length = np.uint64(starts[column]), np.uint64(lengths[column])
        for row in range(len(block)):
            fraction = 0
            if length == 8:  # a fixed count lets the compiler unroll the loop
                for byte in range(1, 8):
                    fraction = (fraction << 8) | int(block[row, start + np.uint64(byte)])
            else:
                for byte in range(1, 8):
                    fraction = (fraction << 8) | (int(block[row, start + np.uint64(byte)]) if byte < length else 0)
            first_byte = block[row, start]
            is_missing = (fraction == 0) & (first_byte & 127 != 0)
            value = fraction * scales[first_byte]
            code = int(min(max(value, 0.0), MAX_CODE))
            numbers[column, row] = np.nan if is_missing else value
            codes[column, first + row] = BLANK_CODE if is_missing else code
            if code != value:
                is_wide[column] = True
            if is_missing & (first_byte != _PLAIN_MISSING):
                is_tagged[column] = True
