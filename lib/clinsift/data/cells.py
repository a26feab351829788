"""The raw cells of one column: code matching and number parsing."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from pyarrow import compute

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.compact import factorize_column
from clinsift.data.issues import MAX_DISPLAYED_VALUES, IssueCollector, ValidationIssue, format_row_numbers
from clinsift.data.metadata import ColumnMetadata, format_code
from clinsift.data.names import BLANK_STRINGS, CENSORING_SIGNS, INVISIBLE_CHARACTER_PATTERN, normalize_name

SPREADSHEET_ERRORS = ["#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"]
DECIMAL_MARK_NAMES = {".": "point", ",": "comma"}
_BLANKS = pa.array(sorted(BLANK_STRINGS))


def _make_number_pattern(decimal: str, thousands: str) -> str:
    integer = rf"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[{thousands} '][0-9]{{3}})+)"
    return rf"[-+]?(?:{integer}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:e[-+]?[0-9]+)?"


_NUMBER_PATTERNS = {".": _make_number_pattern(".", ","), ",": _make_number_pattern(",", ".")}
_INTEGER = re.compile(r"([-+]?)0*([0-9]+?)(?:[.,]0{1,2})?")
_DECIMAL_COMMA = re.compile(r"-?[0-9]+,[0-9]{1,2}")


class ColumnCells:
    """A factorized column, so that each distinct value is parsed once.

    Invalid cells are recorded in `issues`. If `issues` is None, they raise `InputError` immediately.
    """

    def __init__(
        self, name: str, column: pd.Series, metadata: ColumnMetadata | None = None, issues: IssueCollector | None = None
    ) -> None:
        self.name = name
        self.row_numbers = column.index
        self.metadata = metadata or ColumnMetadata()
        self.distinct_indices, self._distinct = factorize_column(column)
        self._issues = IssueCollector(fail_fast=True) if issues is None else issues
        self.has_numeric_dtype = column.dtype.kind in "iuf"

    @cached_property
    def texts(self) -> pd.Series:
        """The distinct values as strings, with normalized Unicode and whitespace."""
        if self._distinct.dtype == object:
            cells = [format_code(cell) if isinstance(cell, float) and cell == cell else cell for cell in self._distinct]
            texts = pd.Series(cells, dtype="str").fillna("")
        elif isinstance(self._distinct.dtype, pd.StringDtype):
            texts = pd.Series(pa.array(self._distinct, pa.large_string()).fill_null(""), dtype="str")
        else:
            texts = pd.Series(self._distinct.astype(object), dtype="str").fillna("")
        if self.has_numeric_dtype:
            return texts.str.removesuffix(".0")
        if not _match_regex(pa.array(texts), "[^!-~]").any():
            return texts
        if texts.str.contains("[^ -~]").any():
            texts = texts.str.normalize("NFC").str.replace(INVISIBLE_CHARACTER_PATTERN, "", regex=True)
            texts = texts.str.replace("\u2019", "'")
        return texts.str.replace("[\\s\u00a0\u2009\u202f]+", " ", regex=True).str.strip()

    @cached_property
    def _lowercase(self) -> pa.Array:
        """Uses Arrow, whose overhead per call is lower than pandas'. That matters with thousands of columns."""
        return compute.replace_substring(compute.utf8_lower(pa.array(self.texts)), "−", "-")

    @cached_property
    def _stored_numbers(self) -> Floats:
        """The distinct values stored as numbers, to which no decimal mark applies. NaN for the others."""
        if self.has_numeric_dtype:
            return self._distinct.to_numpy(dtype=float, na_value=np.nan)
        if self._distinct.dtype != object:
            return np.full(len(self._distinct), np.nan)
        return np.array([cell if type(cell) in (int, float) else np.nan for cell in self._distinct], dtype=float)

    @cached_property
    def _stored_texts(self) -> pa.Array:
        """The distinct values stored as text. Empty for the others."""
        is_mixed = self._distinct.dtype == object
        return compute.if_else(np.isnan(self._stored_numbers), self._lowercase, "") if is_mixed else self._lowercase

    def get_blank_mask(self) -> Bools:
        is_blank = np.isnan(self._stored_numbers) if self.has_numeric_dtype else compute.is_in(self._lowercase, _BLANKS)
        return np.asarray(is_blank).take(self.distinct_indices)

    def factorize_ids(self) -> Ints:
        """Return an integer for each row, equal for ids that are equal after `normalize_code`."""
        return pd.factorize(self.texts.map(normalize_code))[0][self.distinct_indices]

    def replace_codes(self, codes: Mapping[str, str]) -> ColumnCells:
        """Return the column with each key of `codes` replaced by its value."""
        replacements = {normalize_code(old): new for old, new in codes.items()}
        texts = self.texts.map(lambda text: replacements.get(normalize_code(text), text))
        column = pd.Series(texts.array.take(self.distinct_indices), self.row_numbers)
        return ColumnCells(self.name, column, issues=self._issues)

    def match_codes(self, codes: Iterable[str]) -> Ints:
        """Return each row's index in `codes`, or -1.

        An exact match has priority, then an unambiguous match after `normalize_code`, then a match by the file's
        value label.
        """
        exact = {code.strip(): index for index, code in enumerate(codes)}
        if not exact:
            return np.full(len(self.distinct_indices), -1)
        normalized: dict[str, int] = {}
        for code, index in exact.items():
            key = normalize_code(code)
            normalized[key] = -1 if key in normalized else index
        labels = self.metadata.levels | self.metadata.missing
        for code, label in labels.items():
            # A label that could itself be a code is ambiguous.
            if label not in labels and any(map(str.isalpha, label)) and normalize_code(label) in normalized:
                normalized.setdefault(normalize_code(code), normalized[normalize_code(label)])
        texts = self.texts.tolist()
        indices = [exact[text] if text in exact else normalized.get(normalize_code(text), -1) for text in texts]
        return np.array(indices, dtype=np.int32).take(self.distinct_indices)

    def match_numeric_codes(self, codes: Collection[str], numbers: Floats) -> Ints:
        """Like `match_codes`, but also match by the parsed value in `numbers`, so `9,999.0` matches `9999`."""
        indices = self.match_codes(codes)
        for index, code in enumerate(codes):
            if not self.has_numeric_dtype and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", code):
                indices[(indices < 0) & (numbers == float(code)) & ~self.get_censored_mask()] = index
        return indices

    def get_censored_mask(self) -> Bools:
        """Flag the rows with a censored value, such as `<5`."""
        if self.has_numeric_dtype:
            return np.zeros(len(self.distinct_indices), dtype=bool)
        is_number = self._number_masks["."] | self._number_masks[","]
        return (self._has_censoring_sign & is_number).take(self.distinct_indices)

    def detect_decimal_marks(self) -> dict[str, str]:
        """Map each mark that can only be a decimal mark in this column to an example cell."""
        masks = self._exclusive_masks.items()
        return {mark: f"{self.texts.iloc[mask.argmax()]!r} in {self.name!r}" for mark, mask in masks if mask.any()}

    def get_decimal_mark_mask(self, mark: str) -> Bools:
        """Flag the rows that are numbers only if `mark` is the decimal mark."""
        return self._exclusive_masks.get(mark, np.zeros(len(self._distinct), dtype=bool)).take(self.distinct_indices)

    @cached_property
    def _exclusive_masks(self) -> dict[str, Bools]:
        """For each decimal mark, the distinct values that are numbers with that mark only."""
        if self.has_numeric_dtype:
            return {}
        point, comma = self._number_masks["."], self._number_masks[","]
        return {".": point & ~comma, ",": comma & ~point}

    @cached_property
    def _number_texts(self) -> pa.Array:
        return compute.utf8_ltrim(self._stored_texts, CENSORING_SIGNS)

    @cached_property
    def _has_censoring_sign(self) -> Bools:
        return np.asarray(compute.not_equal(self._number_texts, self._stored_texts))

    @cached_property
    def _number_masks(self) -> dict[str, Bools]:
        return {mark: _match_regex(self._number_texts, f"^{pattern}$") for mark, pattern in _NUMBER_PATTERNS.items()}

    def parse_numbers(self, decimal: str | None, allow_censored: bool = False, point_grouping: bool = False) -> Floats:
        """Parse each row's number, or NaN.

        With `allow_censored`, `<5` is 5. With `point_grouping`, a point may be a thousands separator.
        """
        values = self._stored_numbers
        if not self.has_numeric_dtype:
            is_valid = self._number_masks[decimal or "."] & (allow_censored | ~self._has_censoring_sign)
            ambiguous_marks = "" if decimal else ",." if point_grouping else ","
            for mark in ambiguous_marks:
                is_ambiguous = (is_valid & _match_regex(self._number_texts, f"[{mark}]"))[self.distinct_indices]
                fault = f"could hold a decimal {DECIMAL_MARK_NAMES[mark]} or a thousands separator"
                self.report_invalid_cells(is_ambiguous, fault, 'Add `decimal: ","` or `decimal: "."` to the schema.')
            digits = compute.if_else(is_valid, self._number_texts, "0")
            for separator in ". '" if decimal == "," else ", '":
                digits = compute.replace_substring(digits, separator, "")
            values = np.where(is_valid, compute.replace_substring(digits, ",", ".").cast(pa.float64()), values)
        return np.where(np.isfinite(values), values, np.nan).take(self.distinct_indices)

    def report_invalid_cells(self, invalid_mask: Bools, fault: str, remedy: str) -> None:
        """Add one issue for the rows flagged in `invalid_mask`, if any, listing the rows of each value."""
        if not invalid_mask.any():
            return
        rows = self.row_numbers.to_numpy()[invalid_mask]
        value_indices, values = pd.factorize(self.texts.str.slice(0, 60).take(self.distinct_indices[invalid_mask]))
        lines = [
            f"{value!r}: {format_row_numbers(rows[value_indices == index].tolist())}"
            for index, value in enumerate(values[:MAX_DISPLAYED_VALUES])
        ]
        if len(values) > MAX_DISPLAYED_VALUES:
            lines.append(f"and {len(values) - MAX_DISPLAYED_VALUES:,} other values")
        row_count_note = f" ({len(rows):,} rows are affected)" if len(rows) > 1 else ""
        summary = f"Column {self.name!r}, row {rows[0]}: {values[0]!r} {fault}{row_count_note}. {remedy}"
        message = "\n  ".join([summary, *lines]) if row_count_note else summary
        self._issues.add_issue(ValidationIssue(message, self.name, rows, (fault, *sorted(values))))


def _match_regex(texts: pa.Array, pattern: str) -> Bools:
    return np.asarray(compute.match_substring_regex(texts, pattern))


def normalize_code(text: str) -> str:
    """Return a key that is equal for `Yes` and `YES`, for `1`, `01` and `1.0`, and for `0.5` and `0,5`."""
    key = normalize_name(text)
    if integer := _INTEGER.fullmatch(key):
        return integer[1].strip("+") + integer[2]
    return key.replace(",", ".") if _DECIMAL_COMMA.fullmatch(key) else key
