"""Translates REDCap branching logic to `asked_if` or `skipped_if`, and checks it against the rows."""

from contextlib import suppress
from typing import Any

import numpy as np

from clinsift._typing import Bools
from clinsift.data.cells import normalize_code
from clinsift.data.variable import BOUND_OPERATORS, YES
from clinsift.draft.columns import ColumnReader
from clinsift.draft.decisions import DecisionLog
from clinsift.draft.logic_parser import Clauses, FieldComparison, UnsupportedLogicError, parse_logic
from clinsift.draft.redcap import RedcapDictionary
from clinsift.draft.variables import VariableEntry

type Entries = dict[str, VariableEntry]
type Predicate = list[str] | dict[str, float]  # codes, or numeric bounds
type Condition = dict[str, Predicate]  # by column
_BOUND_NAMES = {">": "above", ">=": "at_least", "<": "below", "<=": "at_most"}
_DERIVED_REASON = "Branching logic: it only says who was shown a question"


class BranchingTranslator:
    """Adds gates to `entries`. A disjunction over several fields becomes one of `derived_variables`."""

    def __init__(
        self, dictionary: RedcapDictionary, entries: Entries, read: ColumnReader, decisions: DecisionLog
    ) -> None:
        self._dictionary, self._entries, self._read_column, self._decisions = dictionary, entries, read, decisions
        self.derived_variables: dict[str, dict[str, Any]] = {}
        self._shown_masks: dict[str, Bools] = {}
        self._is_finished: dict[str, bool] = {}  # False while a field is being translated

    def apply_logic(self, name: str) -> None:
        """Translate the logic of the column `name`, after that of the columns that it depends on."""
        field = self._dictionary.fields.get(name)
        if not self._is_finished.get(name, True):
            raise UnsupportedLogicError("depends on a field that depends on it")
        if not (field and field.branching_logic) or name in self._is_finished or name not in self._entries:
            return
        self._is_finished[name] = False
        try:
            self._add_gate(name, parse_logic(field.branching_logic))
        except UnsupportedLogicError as error:
            cause = f"branching logic cannot be expressed, because it {error}"
            self._entries[name].comments.append(f"branching logic not applied: it {error}")
            if field.checkbox_field:
                options = {"ungated": "read a box that was never shown as not ticked", "drop": "leave it out"}
                self._decisions.ask_question(name, f"Its {cause}.", options, "ungated")
            else:
                assumption = f"its {cause}, so a question that was not shown counts as blank"
                self._decisions.record_assumption(assumption, name)
        self._is_finished[name] = True

    def _add_gate(self, name: str, clauses: Clauses) -> None:
        attributes, derived_variables, shown_mask = self._translate_clauses(clauses)
        if shown_mask.all():
            return
        column, field = self._read_column(name), self._dictionary.fields[name]
        unchecked_codes = [field.exported_codes["0"]] if field.checkbox_field and field.choices else []
        filled_mask = column.expand_to_rows(~(column.blank_mask | column.get_code_mask(unchecked_codes)))
        if (hidden_mask := filled_mask & ~shown_mask).any():
            options = {"gated": "discard those values"} if (filled_mask & shown_mask).any() else {}
            options["ungated"] = "keep them, and ignore the logic"
            suggested = "gated" if hidden_mask.sum() <= 0.1 * filled_mask.sum() else "ungated"
            detail = f"Row {column.cells.row_numbers[hidden_mask][0]} is one."
            text = "It has values in rows where its branching logic hides it."
            if self._decisions.ask_question(name, text, options, suggested, detail) == "ungated":
                return
        self._entries[name].attributes |= attributes
        self._entries[name].comments.append("the gate is its branching logic")
        self.derived_variables |= derived_variables
        self._shown_masks[name] = shown_mask

    def _translate_clauses(self, clauses: Clauses) -> tuple[dict[str, Any], dict[str, dict[str, Any]], Bools]:
        """Return the gate's attributes, the derived variables that they need, and the rows shown the item."""
        # REDCap shows an item with `[a] <> 1` if `a` is blank. Only `skipped_if` does the same.
        if len(clauses) == 1 and all(_is_satisfied("", comparison) for comparison in clauses[0]):
            skipped_if = self._make_condition([comparison.negate_operator() for comparison in clauses[0]], True)
            return {"skipped_if": skipped_if}, {}, ~np.all(self._evaluate_condition(skipped_if), axis=0)
        predicates: list[tuple[str, Predicate]] = []
        derived: dict[str, dict[str, Any]] = {}
        masks = []
        # Making a condition may add the derived variables of other fields, so make all before naming any here.
        conditions = [self._make_condition(clause, is_conjunction=False) for clause in clauses]
        for clause, condition in zip(clauses, conditions, strict=True):
            if len({comparison.field.casefold() for comparison in clause}) == 1:
                predicates += condition.items()
                continue
            if not condition.keys() <= self._entries.keys():
                raise UnsupportedLogicError("says “or” of a column that is left out")
            existing = self.derived_variables | derived
            equivalents = (name for name, variable in existing.items() if variable["derive"]["any"] == condition)
            name = next(equivalents, f"shown by branching logic {len(existing) + 1}")
            derived[name] = {"type": "nominal", "derive": {"any": condition}, "exclude": _DERIVED_REASON}
            masks.append(np.any(self._evaluate_condition(condition), axis=0))
        asked_if: Condition = {}
        for name, predicate in predicates:
            _add_predicate(asked_if, name, predicate, is_conjunction=True)
        shown_mask = np.all(masks + self._evaluate_condition(asked_if), axis=0)
        return {"asked_if": asked_if | {name: [YES] for name in derived}}, derived, shown_mask

    def _make_condition(self, comparisons: list[FieldComparison], is_conjunction: bool) -> Condition:
        condition: Condition = {}
        for comparison in comparisons:
            if (name := self._dictionary.find_column(comparison.field)) is None:
                raise UnsupportedLogicError("names a field that is not in the export")
            self.apply_logic(name)
            _add_predicate(condition, name, self._make_predicate(name, comparison), is_conjunction)
        return condition

    def _make_predicate(self, name: str, comparison: FieldComparison) -> Predicate:
        field, entry = self._dictionary.fields[name], self._entries.get(name)
        levels, operator, value = entry.levels if entry else {}, comparison.operator, comparison.value
        if field.choices and not field.exclusion_reason and not (entry and entry.is_continuous):
            if codes := [text for code, text in field.exported_codes.items() if _is_satisfied(code, comparison)]:
                return codes
            raise UnsupportedLogicError("asks for an answer that the field does not have")
        if (operator, value) == ("=", "") and not levels:
            return [""]
        column = self._read_column(name)
        if field.exclusion_reason or name == self._dictionary.record_id or not (entry or column.is_numeric):
            raise UnsupportedLogicError("depends on the value of an identifier, a date or free text")
        field_codes = {code: "1" if field.checkbox_field and code else code for code in levels}
        if codes := [code for code in levels if _is_satisfied(field_codes[code], comparison)]:
            return codes
        if operator == "=" and not levels:
            return [value]
        if entry.is_continuous if entry else not (column.text_counts or column.missing_codes):
            with suppress(ValueError, KeyError):
                return {} if (operator, value) == ("<>", "") else {_BOUND_NAMES[operator]: float(value)}
        raise UnsupportedLogicError("makes a comparison that the field's values do not allow")

    def _evaluate_condition(self, condition: Condition) -> list[Bools]:
        """Return a row mask per predicate. As in decoding, an answer to a question that was not shown is ignored."""
        row_masks = []
        for name, predicate in condition.items():
            column = self._read_column(name)
            if isinstance(predicate, list):
                mask = column.get_code_mask(predicate)
            else:
                mask = self._entries[name].known_mask if name in self._entries else column.answered_mask
                for bound, limit in predicate.items():
                    mask = mask & BOUND_OPERATORS[bound](column.numeric_values, limit)
            row_masks.append(column.expand_to_rows(mask) & self._shown_masks.get(name, True))
        return row_masks


def _is_satisfied(code: str, comparison: FieldComparison) -> bool:
    if comparison.operator not in _BOUND_NAMES:
        return (normalize_code(code) == normalize_code(comparison.value)) == (comparison.operator == "=")
    with suppress(ValueError):
        return bool(BOUND_OPERATORS[_BOUND_NAMES[comparison.operator]](float(code), float(comparison.value)))
    return False


def _add_predicate(condition: Condition, name: str, predicate: Predicate, is_conjunction: bool) -> None:
    """Set `condition[name]`, merging `predicate` with any that the column already has."""
    match condition.get(name), predicate:
        case None, _:
            condition[name] = predicate
        case list(old), list(new) if not is_conjunction or set(old) & set(new):
            condition[name] = [code for code in old if code in new] if is_conjunction else [*dict.fromkeys(old + new)]
        case dict(old_bounds), dict(new_bounds) if is_conjunction and old_bounds.keys().isdisjoint(new_bounds):
            condition[name] = old_bounds | new_bounds
        case _:
            raise UnsupportedLogicError("tests one field in ways that do not make one range or list")
