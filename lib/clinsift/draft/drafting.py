"""Drafts a schema from a table: the outcome, then the sampling design, then each column, then the gates."""

import re
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from clinsift._typing import Bools
from clinsift.data.carry_forward import carry_forward
from clinsift.data.cohort import MIN_DISCLOSED_COUNT, SIMULATION_MARKER_COLUMNS
from clinsift.data.io.reading import read_table
from clinsift.data.metadata import ColumnMetadata, get_column_metadata, get_file_metadata
from clinsift.data.names import find_matching_names, normalize_name
from clinsift.draft import identifiers
from clinsift.draft.branching import BranchingTranslator
from clinsift.draft.columns import ColumnProfile
from clinsift.draft.decimals import DecimalMarkDetector
from clinsift.draft.decisions import VARIABLE_TYPES, DecisionLog, format_quoted_names
from clinsift.draft.document import Draft
from clinsift.draft.duplicates import DUPLICATE_REASON, DuplicateDetector
from clinsift.draft.leakage import LEAKAGE_REASON, LeakageDetector
from clinsift.draft.missing_codes import find_common_missing_codes
from clinsift.draft.outcome import OutcomeDrafter
from clinsift.draft.redcap import RedcapDictionary, find_baseline_columns, read_dictionary
from clinsift.draft.request import DraftRequest
from clinsift.draft.sampling import DESIGN_REASON, SamplingDetector
from clinsift.draft.skip_logic import GateSearch
from clinsift.draft.variables import VariableEntry, draft_variable
from clinsift.errors import InputError, suggest_name

_DRAFT_ASSUMPTION = "The schema was drafted from the file. Every predictor is taken to be known before the outcome."
_CARRIED_ASSUMPTION = "recorded once for each person, and copied to that person's later rows"
_GATE_ASSUMPTION = "never filled in after certain answers, so read as not asked there"
_EMPTY_REASON = "Empty: no row with an outcome has a value"
_SPARSE_REASON = f"Almost empty: fewer than {MIN_DISCLOSED_COUNT} people have a value"
# The file's common missing codes are estimated from a sample of this size.
_SAMPLE_COLUMN_COUNT, _SAMPLE_ROW_COUNT = 400, 20_000
_CHECKBOX = re.compile(r"(.+?)(?:___\w+| \(choice=.*\))")


def draft_from_file(path: Path, request: DraftRequest) -> Draft:
    table = read_table(path, sheet=request.sheet, read_all_columns=True, expected_columns=[request.outcome])
    return draft_from_table(table, request)


def draft_from_table(table: pd.DataFrame, request: DraftRequest) -> Draft:
    """Draft a schema for a `table` returned by `read_table` or `convert_dataframe`."""
    return _Drafter(table, request).build_draft()


class _Drafter:
    """Profiles one column at a time, on the rows that have an outcome, since only those will be decoded."""

    def __init__(self, table: pd.DataFrame, request: DraftRequest) -> None:
        self.table, self.request = table, request
        self.dictionary = read_dictionary(request.dictionary, table) if request.dictionary else RedcapDictionary({})
        self.fields = self.dictionary.fields
        self.metadata = {**get_column_metadata(table), **{name: field.metadata for name, field in self.fields.items()}}
        self.column_keys = frozenset(map(normalize_name, table.columns))
        self.exclusion_reasons: dict[str, str] = {}
        self.entries: dict[str, VariableEntry] = {}
        self.quoted_names: list[str] = []
        self.names = self._list_unique_names()
        self.outcome = self._find_outcome_column(request.outcome)
        self.decisions = DecisionLog(self.names, request.answers, request.accept)
        self.decimals = DecimalMarkDetector(table, self.names, self.decisions)
        self.names.remove(self.outcome)

    def build_draft(self) -> Draft:
        outcome, y = OutcomeDrafter(self._read_column(self.outcome), self.decisions).draft_outcome(self.request)
        full_table, has_outcome = self.table, y >= 0
        self.table = full_table if has_outcome.all() else full_table[has_outcome]
        sampling = SamplingDetector(self._read_column, self.decisions)
        sampling.assign_roles(self.names, self.dictionary.record_id)
        id_column = sampling.columns.get("id")
        carried = find_baseline_columns(full_table, self.names, id_column, has_outcome) if id_column else []
        if id_column and carried:
            self.table = carry_forward(full_table, id_column, carried)[has_outcome]
        if weight := sampling.columns.get("weight"):
            self.decimals.register_column(self._read_column(weight))
        unassigned = [name for name in sampling.unused_columns if not self.decisions.get_answer(name, "keep")]
        for name in [*unassigned, *sampling.columns.values()]:
            self.exclusion_reasons[name] = identifiers.IDENTIFIER_REASON if name == id_column else DESIGN_REASON

        self._draft_variables(LeakageDetector(y[has_outcome], len(self.names) or 1, self.decisions))
        branching = BranchingTranslator(self.dictionary, self.entries, self._read_column, self.decisions)
        for name in self.entries:
            branching.apply_logic(name)
        self.decisions.check_answers_used()
        questions, unused = self.decisions.list_open_questions(), defaultdict(list)
        for name, reason in self.exclusion_reasons.items():
            unused[reason].append(name)
        if not (self.entries or questions):
            reasons = "".join(f"\n  {format_quoted_names(names)}. {reason}." for reason, names in unused.items())
            raise InputError(f"No column is left to predict from.{reasons}")
        variables = {name: _drop_empty_values(entry.attributes) for name, entry in self.entries.items()}
        gates = {name for entry in variables.values() for name in entry.get("asked_if", entry.get("skipped_if", ()))}
        carried = [name for name in carried if name in variables or name in gates]
        for name in carried:
            self.decisions.record_assumption(_CARRIED_ASSUMPTION, name)
        document = {
            "format": 1,
            "sheet": get_file_metadata(self.table).sheet,
            "decimal": self.decimals.get_schema_mark(),
            "id": id_column,
            "carried_forward": carried,
            "outcome": _drop_empty_values(outcome),
            "design": {role: name for role, name in sampling.columns.items() if role != "id"},
            "eligibility": sampling.eligibility,
            "variables": variables | branching.derived_variables,
            "unused": dict(unused),
            "assumptions": [_DRAFT_ASSUMPTION, *self.decisions.list_assumptions()],
        }
        comments = {name: entry.comments for name, entry in self.entries.items()}
        document = _drop_empty_values(document) | {"variables": document["variables"]}
        return Draft(document, comments, questions, tuple(self.quoted_names))

    def _read_column(self, name: str, rows: slice = slice(None)) -> ColumnProfile:
        metadata = self.metadata.get(name) or ColumnMetadata()
        return ColumnProfile(name, self.table[name].iloc[rows], metadata, self.decimals.mark)

    def _list_unique_names(self) -> list[str]:
        names = [str(name) for name in self.table.columns if name not in SIMULATION_MARKER_COLUMNS]
        counts = Counter(map(normalize_name, names))
        for name in (name for name in names if counts[normalize_name(name)] > 1):
            if not identifiers.is_system_column(name, self.column_keys):
                remedy = "export with raw headings" if self.request.dictionary else "delete the copy"
                raise InputError(f"The data have more than one column called {name!r}. Rename one, or {remedy}.")
            self.exclusion_reasons[name] = identifiers.SYSTEM_COLUMN_REASON
        return [name for name in names if name not in self.exclusion_reasons]

    def _find_outcome_column(self, name: str) -> str:
        if match := next(iter(find_matching_names(name, self.names)), None) or self.dictionary.find_column(name):
            return match
        hint = suggest_name(name, self.names) or f" The columns are {format_quoted_names(self.names)}."
        raise InputError(f"The data have no column called {name!r} to be the outcome.{hint}")

    def _draft_variables(self, leakage: LeakageDetector) -> None:
        """Add each remaining column to `entries`, with any gate that its blanks imply, or to `exclusion_reasons`."""
        names = [name for name in self.names if name not in self.exclusion_reasons]
        sample_rows = slice(None, None, -(-len(self.table) // _SAMPLE_ROW_COUNT))
        sample_names = names[:: len(names) // _SAMPLE_COLUMN_COUNT + 1]
        common_codes = find_common_missing_codes(self._read_column(name, sample_rows) for name in sample_names)
        search, checkbox_masks = GateSearch(len(self.table)), self._compute_checkbox_masks(names)
        outcome_inputs = self.dictionary.find_formula_inputs(self.outcome)
        duplicates = DuplicateDetector(self._read_column)
        for name in names:
            column, field = self._read_column(name), self.fields.get(name)
            if reason := self._screen_column(column, outcome_inputs):
                self.exclusion_reasons[name] = reason
                continue
            declared_type = field.variable_type if field and column.is_numeric else None
            entry = draft_variable(column, self.decisions, common_codes, declared_type)
            reason = leakage.get_exclusion_reason(column, entry)
            # Duplicates are kept if there is a dictionary, whose branching logic may refer to any field.
            original = None if reason or self.fields else duplicates.find_original(column, entry)
            if original is not None and not self.decisions.get_answer(name, "keep", *VARIABLE_TYPES):
                reason = f"{DUPLICATE_REASON}: it repeats “{original}” in every row"
            if reason:
                self.decisions.discard_column(name)
                self.exclusion_reasons[name] = reason
                continue
            self.entries[name] = entry
            if self.fields and not field:
                self.decisions.record_assumption("not in the data dictionary, so drafted from the values alone", name)
            if field and field.formula:
                entry.comments.append("calculated by REDCap")
            if entry.is_continuous:
                self.decimals.register_column(column)
            elif identifiers.count_unrecognized_categories(column):
                self.quoted_names.append(name)
            if not (field and (field.branching_logic or field.checkbox_field)) and "" not in entry.levels:
                search.add_item(name, checkbox_masks.get(name, column.expand_to_rows(~column.blank_mask)))
            if name not in checkbox_masks:
                search.add_gate(column, entry)
        for name, condition in search.find_conditions():
            if self.decisions.get_answer(name, "gated", "ungated") != "ungated":
                self.entries[name].attributes |= condition
                self.entries[name].comments.append("the gate was found from the blanks")
                self.decisions.record_assumption(_GATE_ASSUMPTION, name)

    def _compute_checkbox_masks(self, names: list[str]) -> dict[str, Bools]:
        """Flag the rows with any box of a question checked: without a dictionary, only those are known to be asked."""
        masks: dict[str, Any] = defaultdict(bool)
        questions = {name: match[1] for name in names if (match := _CHECKBOX.fullmatch(name))}
        for name, question in questions.items():
            column = self._read_column(name)
            masks[question] |= column.expand_to_rows(~column.blank_mask & ~column.get_code_mask(["0", "Unchecked"]))
        return {name: masks[question] for name, question in questions.items()}

    def _screen_column(self, column: ColumnProfile, outcome_inputs: set[str]) -> str | None:
        """Return any exclusion reason that does not depend on the column's association with the outcome."""
        name, field = column.name, self.fields.get(column.name)
        if self.decisions.get_answer(name, "drop"):
            return "By decision: left out when the schema was drafted"
        self.decimals.check_mixed_marks(column)
        if not (is_forced := self.decisions.get_answer(name, "keep", *VARIABLE_TYPES)):
            if not field and identifiers.is_system_column(name, self.column_keys):
                return identifiers.SYSTEM_COLUMN_REASON
            if reason := (field and field.exclusion_reason) or identifiers.get_non_predictor_reason(column):
                return reason
        if column.answered_count < MIN_DISCLOSED_COUNT:
            return _SPARSE_REASON if column.answered_count else _EMPTY_REASON
        if column.distinct_count == 1 and len(column.answer_counts) == 1 and not _is_checkbox(column):
            return "Constant: everyone has the same value"
        if not self.decisions.get_answer(name, "keep") and field:
            if name in outcome_inputs:
                return f"{LEAKAGE_REASON}: the outcome is calculated from it"
            if self._has_leakage(self.dictionary.find_formula_inputs(name)):
                return f"{LEAKAGE_REASON}: it is calculated from the outcome, or from what gives that away"
            if self._has_leakage(self.dictionary.find_referenced_columns(field.branching_logic)):
                return f"{LEAKAGE_REASON}: its branching logic depends on the outcome, or on what gives that away"
        return None if is_forced else identifiers.confirm_suspected_identifier(column, self.decisions)

    def _has_leakage(self, names: set[str]) -> bool:
        reasons = (self.exclusion_reasons.get(name, "") for name in names)
        return self.outcome in names or any("the outcome away" in reason for reason in reasons)


def _is_checkbox(column: ColumnProfile) -> bool:
    """Whether the only answer is a check mark, with blanks. Other text could be anything, such as a repeated remark."""
    (answer,) = column.answer_counts
    is_choice = any(f"={answer})" in text for text in (column.name, column.metadata.label))
    is_mark = answer.casefold() in ("1", "x", "y", "yes", "true", "checked", "✓")
    return (is_choice or is_mark) and bool(column.blank_mask.any())


def _drop_empty_values(mapping: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}
