"""SPSS, Stata and SAS files, with their labels and missing codes."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from clinsift.data import limits
from clinsift.data.io.frames import make_numbered_table, normalize_column
from clinsift.data.io.read_errors import translate_read_errors
from clinsift.data.metadata import ColumnMetadata, format_code, format_unlabelled_reason, set_file_metadata
from clinsift.data.names import ColumnFilter
from clinsift.errors import InputError

_PROGRAMS = {".sav": "an SPSS", ".zsav": "an SPSS", ".dta": "a Stata", ".sas7bdat": "a SAS"}
_TAGGED_STATA, _UNICODE_STATA = 117, 118  # the file formats of Stata 13 and 14


def read_statistical_file(path: Path, expected: ColumnFilter) -> pd.DataFrame:
    from polars_readstat import ScanReadstat  # slow to import

    suffix = path.suffix.lower()
    is_spss, is_stata = suffix in (".sav", ".zsav"), suffix == ".dta"
    with translate_read_errors(path, f"{_PROGRAMS[suffix]} file"):
        file_info = ScanReadstat(str(path)).metadata
        all_entries = {entry["name"]: entry for entry in file_info.get("variables") or file_info["columns"]}
        declared_rows = file_info.get("row_count") or 0
        limits.check_table_size(path.name, declared_rows, len(all_entries))
        entries = {name: entry for name, entry in all_entries.items() if name in expected}
        coded = [name for name, entry in entries.items() if not is_spss or _get_user_missing(entry) != ([], None)]
        # The library returns null for a missing code, except in struct mode, which pairs the value with the code.
        options = {"columns": coded, "mode": "struct", "use_value_labels": False} if coded else None
        scan = ScanReadstat(str(path), preserve_order=True, informative_nulls=options).df
        frame = scan.select(list(entries)).head(limits.MAX_ROWS + 1).collect()
        if is_stata and file_info["version"] >= _TAGGED_STATA:
            _require_closing_tag(path)
        is_legacy_stata = is_stata and file_info["version"] < _UNICODE_STATA
        text_columns = _read_legacy_stata_text(path, entries) if is_legacy_stata else {}
    limits.check_table_size(path.name, *frame.shape)
    if entries and len(frame) < declared_rows:
        raise InputError(f"{path.name} is cut short: it holds {len(frame):,} of its {declared_rows:,} rows.")
    columns, metadata = [], {}
    for name, entry in entries.items():
        values, *tags = frame[name].struct.unnest() if frame[name].dtype.is_nested() else [frame[name]]
        column = normalize_column(text_columns[name] if name in text_columns else values.to_pandas())
        observed_codes = []
        if tags and tags[0].null_count() < len(frame) and column.dtype.kind != "M":
            observed_codes = tags[0].drop_nulls().unique().sort().to_list()
            column = restore_missing_codes(column, tags[0].to_pandas())
        columns.append(column)
        metadata[name] = _make_column_metadata(entry, observed_codes)
    table = make_numbered_table(list(entries), columns)
    return set_file_metadata(table, column_names=tuple(all_entries), columns=metadata)


def _require_closing_tag(path: Path) -> None:
    """Value labels follow the rows, so truncation there would otherwise drop them silently."""
    with path.open("rb") as file:
        file.seek(max(0, path.stat().st_size - 100))
        if b"</stata_dta>" not in file.read():
            raise InputError(f"{path.name} is cut short: it lacks the tag that ends a Stata file.")


def _read_legacy_stata_text(path: Path, entries: dict[str, Any]) -> dict[str, pd.Series]:
    """Read text with pandas. Before Stata 14, polars-readstat truncates a full-width `Génie` to `Gé`."""
    if not (names := [name for name, entry in entries.items() if _is_text(entry)]):
        return {}
    table = pd.read_stata(path, columns=names, convert_categoricals=False, convert_dates=False)
    return {name: table[name].str.encode("latin-1").str.decode("windows-1252", "replace") for name in names}


def _is_text(entry: dict[str, Any]) -> bool:
    return str(entry.get("type")).startswith(("Str", "Char"))


def restore_missing_codes(values: pd.Series, codes: pd.Series) -> pd.Series:
    """Insert the non-null `codes` into `values`: numbers such as 99, or tags such as `.a`."""
    if values.dtype.kind not in "iuf":
        return values.where(codes.isna(), codes)
    numbers = values.astype(float)
    if pd.to_numeric(pd.Series(codes.dropna().unique()), errors="coerce").notna().all():
        return numbers.where(codes.isna(), codes.astype(float))
    return numbers.astype(object).where(codes.isna(), codes.astype(object))


def _get_user_missing(entry: dict[str, Any]) -> tuple[list[str], tuple[float, float] | None]:
    """Return SPSS's user-missing codes and range. A range is the first two entries of `missing_doubles`."""
    numbers = [-np.inf if number is None else number for number in entry.get("missing_doubles", [])]
    bounds = (numbers[0], numbers[1]) if entry.get("missing_range") else None
    return [format_code(code) for code in (*numbers[2 if bounds else 0 :], *entry.get("missing_strings", []))], bounds


def _make_column_metadata(entry: dict[str, Any], observed_codes: list[str]) -> ColumnMetadata:
    value_labels = entry.get("value_labels") or {}
    labels = {format_code(code).replace("MISSING_", "."): format_code(label) for code, label in value_labels.items()}
    number = dict(zip(labels, pd.to_numeric(list(labels), errors="coerce").tolist(), strict=True)) if labels else {}
    declared, bounds = _get_user_missing(entry)
    tagged = [code for code in labels if not _is_text(entry) and np.isnan(number[code])]
    in_range = [code for code in labels if bounds and bounds[0] <= number[code] <= bounds[1]]
    missing_codes = [*declared, *in_range, *tagged, *map(format_code, observed_codes)]
    missing = {code: labels.get(code) or format_unlabelled_reason(code) for code in missing_codes}
    ordered = sorted(labels.keys() - missing.keys(), key=lambda code: (np.nan_to_num(number[code], nan=np.inf), code))
    levels = {code: labels[code] or code for code in ordered}
    return ColumnMetadata(format_code(entry.get("label") or ""), levels, missing, entry.get("measure") == "Ordinal")
