"""Infers the outcome's classes and their order."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from clinsift._typing import Ints
from clinsift.data.cells import normalize_code
from clinsift.draft.columns import ColumnProfile
from clinsift.draft.decisions import DecisionLog
from clinsift.draft.missing_codes import MISSING_CODE_REASON, find_missing_code_candidates
from clinsift.draft.request import DraftRequest
from clinsift.draft.vocabulary import match_binary_scale, normalize_phrase, sort_by_scale
from clinsift.errors import InputError, suggest_name

_MAX_OUTCOME_VALUES = 30
_BOOLEAN_WORDS = {"no", "n", "false", "f", "unchecked", "yes", "y", "true", "t", "checked"}
_MERGE_HINT = (
    "To keep classes apart, or to leave some out, give --classes A,B,C in place of --event, with the event last."
)


class OutcomeDrafter:
    """Represents each class as a list of codes. The last class is the event."""

    def __init__(self, column: ColumnProfile, decisions: DecisionLog) -> None:
        self._column, self._name, self._ask_question = column, column.name, partial(decisions.ask_question, column.name)
        if not column.answered_count:
            raise InputError(f"The outcome {column.name!r} is empty.")
        if column.distinct_count > _MAX_OUTCOME_VALUES:
            raise InputError(
                f"The outcome {column.name!r} has {column.distinct_count:,} different values, and the studies predict "
                "classes. Add a column that puts each row in a class, and name that."
            )
        is_numeric, levels = column.is_numeric and not column.has_censored_values, column.metadata.levels
        codes = column.get_codes(*column.numbers) if is_numeric else sorted(column.answer_counts, key=normalize_code)
        candidates = [] if levels else find_missing_code_candidates(column, frozenset())
        missing_codes = column.get_codes(*(code for code, suggested, _ in candidates if suggested == "certain"))
        self._missing = column.missing_codes | dict.fromkeys(missing_codes, MISSING_CODE_REASON)
        declared = {normalize_code(code): (index, label) for index, (code, label) in enumerate(levels.items())}
        codes.sort(key=lambda code: declared.get(normalize_code(code), (len(declared),))[0])
        all_codes = [*codes, *self._missing]
        self._labels = {code: declared.get(normalize_code(code), (0, ""))[1] or code for code in all_codes}
        self._codes = [code for code in codes if code not in self._missing]

    def draft_outcome(self, request: DraftRequest) -> tuple[dict[str, Any], Ints]:
        """Return the schema's `outcome`, and each row's class index or -1."""
        if request.classes:
            classes = self._resolve_listed_classes(request.classes, request.event)
        else:
            classes = self._infer_classes() if request.event is None else self._split_by_event(request.event)
        if len(classes) < 2:
            raise InputError(f"The outcome {self._name!r} has one class only, so there is nothing to predict.")
        used_codes = [code for codes in classes for code in codes]
        labels = [self._format_label(codes) for codes in classes]
        if len(set(labels)) < len(labels):
            labels = [f"{label} ({codes[0]})" for label, codes in zip(labels, classes, strict=True)]
        entry = {
            "column": self._name,
            "label": self._column.metadata.label,
            "classes": dict(zip(labels, classes, strict=True)),
            "missing": {code: reason for code, reason in self._missing.items() if code not in used_codes},
        }
        class_indices = np.array([*(index for index, codes in enumerate(classes) for _ in codes), -1])
        return entry, class_indices[self._column.cells.match_codes(used_codes)]

    def _format_label(self, codes: Sequence[str]) -> str:
        labels = [self._labels[code] for code in codes]
        text = max(labels, key=len) if len(self._group_synonyms(codes)) == 1 else " or ".join(labels)
        words = {normalize_phrase(label) for label in labels if any(map(str.isalpha, label))}
        return f"{self._name} = {text}" if words <= _BOOLEAN_WORDS else text

    def _resolve_listed_classes(self, texts: Sequence[str], event: str | None) -> list[list[str]]:
        classes = [self._resolve_class(text) for text in texts]
        used_codes = [code for codes in classes for code in codes]
        if len(set(used_codes)) < len(used_codes) or len(classes) < 2:
            raise InputError("--classes needs two classes or more, separated by commas, with each value in one.")
        if event is not None and self._resolve_code(event) not in classes[-1]:
            raise InputError("The last of --classes is the event, and --event names another. Give just one of them.")
        if other_codes := [code for code in self._codes if code not in used_codes]:
            text, options = "Some of the outcome's values are in no class.", {"omit": "leave those rows out"}
            self._ask_question(text, options, "omit", f"They are {self._format_codes(other_codes)}.")
            self._missing |= dict.fromkeys(other_codes, "in no class")
        return classes

    def _split_by_event(self, event: str) -> list[list[str]]:
        event_codes, groups = self._resolve_class(event), self._group_synonyms(self._codes)
        if len(groups) == 2 and len(event_codes) == 1 and event_codes[0] in self._codes:
            return sorted(groups, key=lambda codes: event_codes[0] in codes)
        other_codes = [code for code in self._codes if code not in event_codes]
        if len(self._group_synonyms(other_codes)) > 1:
            detail = f"They are {self._format_codes(other_codes)}. {_MERGE_HINT}"
            options = {"merge": "they are all one class, without the event"}
            self._ask_question("The outcome has several values besides the event.", options, None, detail)
        return [other_codes, event_codes] if other_codes else [event_codes]

    def _infer_classes(self) -> list[list[str]]:
        """Order the classes by their labels, or ask, when the request has neither `event` nor `classes`."""
        groups, code_by_label = self._group_synonyms(self._codes), {self._labels[code]: code for code in self._codes}
        has_declared_order = len(groups) > 2 and self._column.metadata.is_ordered
        if len(groups) < 2 or has_declared_order or match_binary_scale(code_by_label):
            return groups
        prefix = f"Its values are {self._format_codes(self._codes)}."
        if len(groups) == 2:
            self._ask_question("Which value is the event?", {}, None, f"{prefix} Give --event VALUE.")
            return groups
        if len(code_by_label) == len(groups) and (scale := sort_by_scale(code_by_label)):
            return [[code_by_label[label]] for label in scale]
        detail = f"{prefix} Give --classes A,B,C with the event last; A+B makes one class of two values."
        options = {"ascending": "in that order, so the last is the event", "descending": "in the opposite order"}
        options = options if self._column.is_numeric else {}
        answer = self._ask_question("In what order are the outcome's classes?", options, None, detail)
        return groups[::-1] if answer == "descending" else groups

    def _group_synonyms(self, codes: Sequence[str]) -> list[list[str]]:
        """Group `codes` as negative then positive if all are on one binary scale, or else one per group."""
        if not (ranks := match_binary_scale([self._labels[code] for code in codes])):
            return [[code] for code in codes]
        return [[code for code in codes if ranks[self._labels[code]] == rank] for rank in sorted(set(ranks.values()))]

    def _format_codes(self, codes: Sequence[str]) -> str:
        return ", ".join(code if self._labels[code] == code else f"{code} ({self._labels[code]})" for code in codes)

    def _find_code(self, text: str) -> str | None:
        key = normalize_code(text.strip())
        label_matches = (code for code, label in self._labels.items() if normalize_code(label) == key)
        return next((code for code in self._labels if normalize_code(code) == key), None) or next(label_matches, None)

    def _resolve_code(self, text: str) -> str:
        if (code := self._find_code(text)) is None:
            hint = suggest_name(text, self._labels.values()) or f" Its values are {self._format_codes(self._codes)}."
            raise InputError(f"The outcome {self._name!r} never has the value {text!r}.{hint}")
        return code

    def _resolve_class(self, text: str) -> list[str]:
        """Return the codes of one value, or of several joined by `+`."""
        is_single_value = self._find_code(text) is not None or not all(text.split("+"))
        return [self._resolve_code(part) for part in ([text] if is_single_value else text.split("+"))]
