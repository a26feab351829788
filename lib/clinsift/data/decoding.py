"""Decoding cells to values with a schema, recording the reason for each missing value."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.cells import DECIMAL_MARK_NAMES, SPREADSHEET_ERRORS, ColumnCells, normalize_code
from clinsift.data.issues import AlreadyReportedError, IssueCollector, format_truncated_list
from clinsift.data.limits import MAX_LEVELS
from clinsift.data.metadata import POINT_GROUPING_KEY, get_file_metadata
from clinsift.data.names import list_name_variants, make_column_keys, normalize_name
from clinsift.data.schema import Schema
from clinsift.data.variable import BOUND_OPERATORS, NO, YES, Bounds, Condition, Derivation, Variable
from clinsift.errors import InputError, suggest_name

BLANK, NOT_ASKED, IMPLAUSIBLE, INPUT_MISSING = "blank", "not asked", "implausible", "an input is missing"
NOT_A_NUMBER = "not a number"
# Marks a cell that was reported as an issue. It never occurs in a cohort.
UNREADABLE = "unreadable"


@dataclass(frozen=True)
class DecodedVariable:
    """A variable's values (floats or a categorical), and the reason for each missing value."""

    values: pd.Series
    reasons: pd.Categorical


class Decoder:
    """Decodes variables lazily, with caching. Errors go to `issues`, or raise immediately if it is None."""

    def __init__(self, table: pd.DataFrame, schema: Schema, issues: IssueCollector | None = None) -> None:
        self.issues = IssueCollector(fail_fast=True) if issues is None else issues
        self.table = table
        self.schema = schema
        self._file_metadata = get_file_metadata(table)
        self._column_indices: dict[str, list[int]] = defaultdict(list)
        for column_index, name in enumerate(table.columns):
            self._column_indices[normalize_name(name)].append(column_index)
        self._specs = {**schema.outcome.to_variables(), **schema.variables}
        self._cells: dict[str, ColumnCells] = {}
        self._decoded: dict[str, DecodedVariable] = {}
        self._levels: dict[str, dict[str, str]] = {}
        self._absent: set[str] = set()

    def select_rows(self, rows: Bools) -> Decoder:
        subset = Decoder(self.table[rows], self.schema, self.issues)
        subset._absent = self._absent
        return subset

    def has_column(self, name: str) -> bool:
        return bool(self._find_column_indices(name))

    def require_columns(self, names: Iterable[str]) -> None:
        """Report all absent columns among `names` as one issue."""
        if absent := [name for name in dict.fromkeys(names) if not (self.has_column(name) or name in self._absent)]:
            self._absent.update(absent)
            schema_keys = make_column_keys(*self.schema.columns)
            undeclared = [name for name in self._file_metadata.column_names if normalize_name(name) not in schema_keys]
            hints = {name: hint for name in absent[:20] if (hint := suggest_name(name, undeclared))}
            advice = "".join(hint if len(absent) == 1 else f"\n  {name!r}:{hint}" for name, hint in hints.items())
            advice = advice or " Correct the name in the file or the schema, or give the file's name under `aliases`."
            absent_list = format_truncated_list([*map(repr, absent)], 50)
            self.issues.add_issue(f"The schema names columns that the data lack: {absent_list}.{advice}")

    def get_cells(self, name: str) -> ColumnCells:
        if name not in self._cells:
            self.require_columns([name])
            if name in self._absent:
                raise AlreadyReportedError(f"The data lack the column {name!r}.")
            column_index, *duplicates = self._find_column_indices(name)
            if duplicates:
                raise InputError(f"The data have more than one column called {name!r}. Rename one of them.")
            metadata = self._file_metadata.columns.get(self.table.columns[column_index])
            cells = ColumnCells(name, self.table.iloc[:, column_index], metadata, self.issues)
            for alias, codes in (self._specs[name].alias_codes if name in self._specs else {}).items():
                if normalize_name(self.table.columns[column_index]) in make_column_keys(alias):
                    cells = cells.replace_codes(codes)
            self._cells[name] = cells
        return self._cells[name]

    def decode_numbers(self, name: str) -> Floats:
        """Decode a continuous variable, or an undeclared column as numbers."""
        return self.decode_variable(name).values.to_numpy(dtype=float)

    def evaluate_condition(self, condition: Condition) -> Bools:
        """Flag the rows that satisfy every part of `condition`."""
        return _combine_masks([self._evaluate_test(name, test) for name, test in condition.items()])

    def merge_file_metadata(self) -> Schema:
        """Return the schema with the file's labels, levels and missing codes added to the decoded variables."""
        specs = dict(self.schema.variables)
        for name in filter(self._cells.__contains__, specs) if self._file_metadata.columns else ():
            spec, metadata = specs[name], self._cells[name].metadata
            # The schema is shared, so it gets only the levels needed to decode a predictor's unlabelled codes.
            is_coded = any(code != label for code, label in metadata.levels.items()) and not spec.exclude
            levels = self._levels.get(name, spec.levels) if is_coded else spec.levels
            declared = set(map(normalize_code, [*levels, *spec.missing, *spec.recode]))
            missing = dict(item for item in metadata.missing.items() if declared.isdisjoint(map(normalize_code, item)))
            label = spec.label or metadata.label or None
            specs[name] = spec.model_copy(update={"label": label, "levels": levels, "missing": spec.missing | missing})
        return self.schema.model_copy(update={"variables": specs})

    def _find_column_indices(self, name: str) -> list[int]:
        for variant in list_name_variants(name, *(self._specs[name].aliases if name in self._specs else [])):
            if indices := self._column_indices.get(normalize_name(variant)):
                return [index for index in indices if self.table.columns[index] == variant] or indices
        return []

    @cached_property
    def _decimal_mark(self) -> str | None:
        if self.schema.decimal:
            return self.schema.decimal
        numeric = [name for name, spec in self.schema.variables.items() if spec.is_continuous and not spec.derive]
        counts: Counter[str] = Counter()
        for name in filter(None, [*numeric, self.schema.design.weight]):
            for mark in DECIMAL_MARK_NAMES if len(self._find_column_indices(name)) == 1 else ():
                counts[mark] += int(np.count_nonzero(self.get_cells(name).get_decimal_mark_mask(mark)))
        return counts.most_common(1)[0][0] if counts.total() else None

    def _evaluate_test(self, name: str, test: Bounds | list[str]) -> Bools:
        spec = self.schema.variables.get(name)
        if isinstance(test, Bounds):
            values = self.decode_numbers(name)
            within_bounds = [BOUND_OPERATORS[side](values, bound) for side, bound in test if bound is not None]
            return _combine_masks([~np.isnan(values), *within_bounds])
        if spec and spec.derive:
            return ColumnCells(name, self.decode_variable(name).values).match_codes(test) >= 0
        matches: Bools = self.get_cells(name).match_codes(test) >= 0
        if spec and spec.gate_condition:
            matches = np.where(self.decode_variable(name).reasons == NOT_ASKED, spec.skipped in test, matches)
        return matches

    def _get_observed_mask(self, name: str) -> Bools:
        if name not in self.schema.variables:
            cells = self.get_cells(name)
            return ~cells.get_blank_mask() & (cells.match_codes(cells.metadata.missing) < 0)
        return self.decode_variable(name).values.notna().to_numpy()

    def _get_complete_mask(self, names: Iterable[str]) -> Bools:
        return _combine_masks([self._get_observed_mask(name) for name in names])

    def decode_variable(self, name: str) -> DecodedVariable:
        """Decode a variable, or an undeclared column as continuous."""
        if name in self._decoded:
            return self._decoded[name]
        spec = self._specs.get(name) or Variable(type="continuous")
        derive, reasons = spec.derive, _MissingReasons(len(self.table))
        is_skipped = np.zeros(len(self.table), dtype=bool)
        if spec.gate_condition:
            with self.issues.collect_errors():  # if the gate is invalid, the item's cells are still checked
                is_met = self.evaluate_condition(spec.gate_condition)
                is_not_asked = ~is_met if spec.asked_if else is_met
                reasons.mark_rows(is_not_asked, NOT_ASKED)
                # If the answer at an `asked_if` gate is missing, it is unknown whether the item was skipped.
                is_skipped = is_not_asked & self._get_complete_mask(spec.asked_if)
        values: Any
        if spec.is_continuous:
            values = self._derive_sum(derive, reasons) if derive else self._read_numbers(name, spec, reasons)
            if spec.range:
                reasons.mark_rows((values < spec.range[0]) | (values > spec.range[1]), IMPLAUSIBLE)
            values = np.where(reasons.unmarked_mask, values, np.nan)
            values[is_skipped] = float(spec.skipped or "nan")
            values = self._check_transform_domain(name, spec.transform, values)
        else:
            codes, labels = self._derive_any(derive, reasons) if derive else self._read_levels(name, spec, reasons)
            codes = np.where(reasons.unmarked_mask, codes, -1)
            if spec.gate_condition:
                level = NOT_ASKED if spec.skipped is None else spec.levels[spec.skipped]
                labels = list(dict.fromkeys([*labels, level]))
                codes[is_skipped] = labels.index(level)
            values = pd.Categorical.from_codes(codes, pd.Index(labels, dtype="str"), validate=False)
        self._decoded[name] = DecodedVariable(pd.Series(values, name=name), reasons.to_categorical())
        return self._decoded[name]

    def _read_numbers(self, name: str, spec: Variable, reasons: _MissingReasons) -> Floats:
        cells = self.get_cells(name)
        point_grouping = self.table.attrs.get(POINT_GROUPING_KEY, False)
        values = raw_values = cells.parse_numbers(self._decimal_mark, spec.censored, point_grouping)
        reasons.mark_codes(cells.match_numeric_codes(spec.missing, raw_values), spec.missing.values())
        for band in spec.scaled:
            in_band = (raw_values >= band.codes[0]) & (raw_values <= band.codes[1])
            values = np.where(in_band, (raw_values - band.minus) * band.times, values)
        recoded = cells.match_numeric_codes(spec.recode, raw_values)
        for index, new in enumerate(spec.recode.values()):
            values = np.where(recoded == index, new, values)
        reasons.mark_file_codes(cells, recoded < 0)
        reasons.mark_rows(np.isnan(values) & cells.get_blank_mask(), spec.blank or BLANK)
        if (np.isnan(values) & reasons.unmarked_mask).any():
            self._report_non_numeric(cells, spec, np.isnan(values), reasons)
        return values

    def _report_non_numeric(self, cells: ColumnCells, spec: Variable, is_text: Bools, reasons: _MissingReasons) -> None:
        """Report the cells of a continuous variable that are not numbers, by cause."""
        mark, other_mark = (",", ".") if self._decimal_mark == "," else (".", ",")
        cause = "so the data mix decimal points and commas"
        if self.schema.decimal:
            cause = f"but the schema's `decimal` is a {DECIMAL_MARK_NAMES[mark]}"
        fault = f"has a decimal {DECIMAL_MARK_NAMES[other_mark]}, {cause}"
        reasons.reject_rows(cells, is_text & cells.get_decimal_mark_mask(other_mark), fault, "Use one mark throughout.")
        remedy = "Add `censored: true` to the variable to read it as that limit."
        reasons.reject_rows(cells, is_text & cells.get_censored_mask(), "is not a number but a limit", remedy)
        if spec.text_is_missing:
            reasons.mark_rows(is_text, NOT_A_NUMBER)
        reasons.reject_rows(cells, is_text, "is not a number", "Correct it, or list it under the variable's `missing`.")

    def _read_levels(self, name: str, spec: Variable, reasons: _MissingReasons) -> tuple[Ints, list[str]]:
        cells = self.get_cells(name)
        reasons.mark_codes(cells.match_codes([*spec.levels, *spec.missing]) - len(spec.levels), spec.missing.values())
        declared = cells.match_codes(spec.levels)
        reasons.mark_file_codes(cells, declared < 0)
        reasons.mark_rows(cells.get_blank_mask() & (declared < 0), spec.blank or BLANK)
        if not spec.levels:
            is_error = cells.texts.isin(SPREADSHEET_ERRORS).to_numpy()[cells.distinct_indices]
            remedy = "Correct the formula, or list it under the variable's `missing`."
            reasons.reject_rows(cells, is_error, "is a spreadsheet error", remedy)
        levels = self._levels[name] = spec.levels or _infer_levels(cells, reasons.unmarked_mask)
        labels = list(dict.fromkeys(levels.values()))
        if len(labels) > MAX_LEVELS:
            raise InputError(
                f"Column {name!r} has {len(labels):,} levels, past the limit of {MAX_LEVELS}. "
                "It may be an id or free text: take it out of the schema, or make it continuous."
            )
        code_indices = declared if spec.levels else cells.match_codes(levels)
        if self.schema.undeclared_codes == "implausible" and name in self.schema.variables:
            reasons.mark_rows(code_indices < 0, IMPLAUSIBLE)
        fault = f"is not one of its codes, which are {format_truncated_list(list(levels), 20)}"
        remedy = "Correct it, or add it to the schema as a level or under `missing`."
        cells.report_invalid_cells((code_indices < 0) & reasons.unmarked_mask, fault, remedy)
        return np.array([*map(labels.index, levels.values()), -1], np.int16).take(code_indices), labels

    def _derive_sum(self, derive: Derivation, reasons: _MissingReasons) -> Floats:
        total = np.full(len(self.table), np.nan if derive.is_fitted else derive.plus, dtype=float)
        for term in derive.sum or []:
            if term.level is not None:
                values = np.where(self._get_observed_mask(term.of), self._evaluate_test(term.of, [term.level]), np.nan)
            else:
                values = self.decode_numbers(term.of)
            if term.log:
                values = np.log(self._check_transform_domain(term.of, "log", values))
            total += term.times * values
        reasons.mark_rows(~self._get_complete_mask(derive.inputs), INPUT_MISSING)
        return total

    def _derive_any(self, derive: Derivation, reasons: _MissingReasons) -> tuple[Ints, list[str]]:
        is_met = np.any([self._evaluate_test(name, test) for name, test in (derive.any or {}).items()], axis=0)
        reasons.mark_rows(~is_met & ~self._get_complete_mask(derive.inputs), INPUT_MISSING)
        return is_met.astype(np.int8), [NO, YES]

    def _check_transform_domain(self, name: str, transform: str | None, values: Floats) -> Floats:
        """Report the values outside the domain of `transform`, and replace them with NaN."""
        if transform and (is_invalid := values <= (0 if transform == "log" else -1)).any():
            cells = ColumnCells(name, pd.Series(values, self.table.index), issues=self.issues)
            remedy = "Use `transform: log1p` if zeros are real, or give a `range` or `missing` code if they are not."
            cells.report_invalid_cells(is_invalid, f"has no {transform}", remedy)
            return np.where(is_invalid, np.nan, values)
        return values


def _combine_masks(conditions: list[Bools]) -> Bools:
    return np.asarray(np.all(conditions, axis=0))


def _infer_levels(cells: ColumnCells, has_answer: Bools) -> dict[str, str]:
    """Infer undeclared levels: the file's labelled codes, then integers in numeric order, then other text."""
    texts = cells.texts
    if not has_answer.all():
        texts = texts.iloc[np.flatnonzero(np.bincount(cells.distinct_indices[has_answer]))]
    text_by_key = {normalize_code(text): text for text in sorted(texts, key=lambda text: (-len(text), text))}
    ordered = sorted(text_by_key, key=lambda key: (not key.isdigit(), len(key) * key.isdigit(), key))
    labelled = {code: label for code, label in cells.metadata.levels.items() if normalize_code(code) in text_by_key}
    labelled_keys = set(map(normalize_code, labelled))
    return labelled | {text_by_key[key]: text_by_key[key] for key in ordered if key not in labelled_keys}


class _MissingReasons:
    """The reason for each row's missing value. The first reason marked for a row is kept."""

    def __init__(self, row_count: int) -> None:
        self._codes = np.full(row_count, -1, dtype=np.int16)
        self._names: dict[str, int] = {}

    @property
    def unmarked_mask(self) -> Bools:
        return self._codes < 0

    def mark_rows(self, rows: Bools, reason: str) -> None:
        if (newly_marked := rows & self.unmarked_mask).any():
            self._codes[newly_marked] = self._names.setdefault(reason, len(self._names))

    def mark_codes(self, code_indices: Ints, reasons: Iterable[str]) -> None:
        for index, reason in enumerate(reasons):
            self.mark_rows(code_indices == index, reason)

    def mark_file_codes(self, cells: ColumnCells, undeclared: Bools) -> None:
        """Mark the file's missing codes, in the rows whose code the schema does not declare."""
        if missing := cells.metadata.missing:
            self.mark_codes(np.where(undeclared, cells.match_codes(missing), -1), missing.values())

    def reject_rows(self, cells: ColumnCells, rows: Bools, fault: str, remedy: str) -> None:
        """Report the unmarked `rows` as invalid, and mark them so that they are reported once."""
        cells.report_invalid_cells(rows & self.unmarked_mask, fault, remedy)
        self.mark_rows(rows, UNREADABLE)

    def to_categorical(self) -> pd.Categorical:
        return pd.Categorical.from_codes(self._codes, pd.Index(list(self._names), dtype="str"), validate=False)
