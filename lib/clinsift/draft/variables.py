"""One column's entry in the schema: its type, levels, label, unit and missing codes."""

import re
from typing import Any

import numpy as np

from clinsift._typing import Floats
from clinsift.data.cells import normalize_code
from clinsift.data.cohort import MIN_DISCLOSED_COUNT
from clinsift.data.limits import MAX_LEVELS
from clinsift.draft.columns import ColumnProfile, tokenize_name
from clinsift.draft.decisions import VARIABLE_TYPES, DecisionLog
from clinsift.draft.missing_codes import MISSING_CODE_REASON, find_missing_code_candidates
from clinsift.draft.vocabulary import make_word_set, match_binary_synonyms, sort_by_scale
from clinsift.errors import InputError

_QUANTITY_WORDS = make_word_set(
    "n no num number # count total score age day days week weeks month months year years hours minutes times visits "
    "dose parity gravida children size duration pack packs per many"
)
_GRADE_WORDS = make_word_set(
    "stage grade severity ecog nyha asa education educ edu quartile quintile tertile likert rating"
)
_CATEGORY_WORDS = make_word_set(
    "race ethnicity ethnic site centre center clinic hospital inst institution region state country county district "
    "type marital occupation religion code group arm ward diagnosis category cat cause location"
)
_SITE_OR_COUNT_WORDS = make_word_set("hospital clinic")
_ZERO_WORDS = make_word_set("none nil never no zero")
_MAX_CODE_COUNT = 7
# The largest value of a count is the rarest, or else has at most this proportion of the rows.
_MAX_TAIL_PROPORTION = 0.02
_LABEL_WITH_UNIT = re.compile(r"(.+?)\s*[(\[]([^()\[\]]{1,16})[)\]]")
_UNIT = re.compile(
    r"\S+/\S+|%|°?[cf]|[kmµμnp]?(?:g|l|m|s|mol)|cm|dl|fl|iu|mm ?hg|kpa|bpm|lbs?|in|min|h|y|yrs?|"
    r"(?:year|month|week|day|hour|minute|second)s?",
    re.IGNORECASE,
)


_TYPE_DESCRIPTIONS = {"continuous": "amounts", "ordinal": "ordered grades", "nominal": "codes for unordered categories"}


class VariableEntry:
    """`attributes` are written to the schema. `known_mask` flags the distinct cells that decode to a value."""

    def __init__(self, column: ColumnProfile, variable_type: str | None) -> None:
        self.attributes: dict[str, Any] = {"type": variable_type, "missing": dict(column.missing_codes)}
        self.known_mask = column.answered_mask.copy()
        self.comments: list[str] = []

    @property
    def is_continuous(self) -> bool:
        return bool(self.attributes["type"] == "continuous")

    @property
    def levels(self) -> dict[str, str]:
        return dict(self.attributes.get("levels", {}))

    def set_levels(self, levels: dict[str, str], is_ordered: object = False) -> None:
        """Set `levels`, and infer the type from `is_ordered` unless it is already set."""
        variable_type = self.attributes["type"] or ("ordinal" if is_ordered else "nominal")
        self.attributes |= {"type": variable_type, "levels": levels}


def draft_variable(
    column: ColumnProfile, decisions: DecisionLog, common_codes: frozenset[float], declared_type: str | None
) -> VariableEntry:
    """Draft the entry of `column`. The user's answer overrides `declared_type`, which is from a data dictionary."""
    entry = VariableEntry(column, decisions.get_answer(column.name, *VARIABLE_TYPES) or declared_type)
    if entry.is_continuous and not len(column.numbers):
        raise InputError(f"{column.name!r} holds no numbers, so it cannot be continuous.")
    levels = {code: label or code for code, label in column.metadata.levels.items() if code not in column.missing_codes}
    if levels and not entry.is_continuous and (entry.attributes["type"] or _has_category_labels(column, levels)):
        _draft_from_labels(column, entry, levels)
    elif entry.is_continuous or (column.is_numeric and not _is_banded(column)):
        if column.text_counts:
            _resolve_non_numeric_text(column, entry, decisions)
        values = _resolve_missing_codes(column, entry, decisions, common_codes)
        _draft_from_numbers(column, entry, decisions, values, is_coded_survey=9 in common_codes)
    else:
        _draft_from_texts(column, entry, decisions)
    _check_level_count(column, len(entry.levels))
    label = " ".join((column.metadata.label or column.name).split())
    if entry.is_continuous and (match := _LABEL_WITH_UNIT.fullmatch(label)) and _UNIT.fullmatch(match[2]):
        entry.attributes |= {"label": match[1], "unit": match[2]}
    elif column.metadata.label and label != column.name:
        entry.attributes["label"] = label
    return entry


def _check_level_count(column: ColumnProfile, level_count: int) -> None:
    if level_count > MAX_LEVELS:
        raise InputError(f"{column.name!r} has more than {MAX_LEVELS} values, too many to be categories.")


def _has_category_labels(column: ColumnProfile, levels: dict[str, str]) -> bool:
    """Whether the value labels `levels` are categories, rather than the anchors of a numeric scale."""
    unlabelled_count = int((column.answered_mask & ~column.get_code_mask(levels)).sum())
    return not column.is_numeric or unlabelled_count <= (len(levels) - 1) // 3


def _is_banded(column: ColumnProfile) -> bool:
    has_few_bands = column.has_censored_values and column.distinct_count <= _MAX_CODE_COUNT
    return has_few_bands and len(column.answer_counts) <= 2 * _MAX_CODE_COUNT


def _draft_from_labels(column: ColumnProfile, entry: VariableEntry, levels: dict[str, str]) -> None:
    if unlabelled := sorted(column.count_texts(column.answered_mask & ~column.get_code_mask(levels))):
        entry.comments.append("some codes have no label")
    levels |= {code: code for code in unlabelled}
    scale = sort_by_scale(set(levels.values())) if len(levels) > 2 else None
    if scale and not column.metadata.is_ordered and list(levels.values()) != scale[::-1]:
        levels = dict(sorted(levels.items(), key=lambda level: scale.index(level[1])))
    entry.set_levels(levels, is_ordered=scale or (column.metadata.is_ordered and not unlabelled))


def _draft_from_texts(column: ColumnProfile, entry: VariableEntry, decisions: DecisionLog) -> None:
    if len(answers := column.answer_counts) == 1:
        _draft_checkbox(column, entry, decisions, list(answers))
    elif ranks := match_binary_synonyms(answers):
        labels = {rank: max((text for text in ranks if ranks[text] == rank), key=len) for rank in ranks.values()}
        entry.set_levels({text: labels[rank] for text, rank in ranks.items()})
        if len(labels) < len(ranks):
            decisions.record_assumption("different spellings of one answer are merged", column.name)
    elif scale := sort_by_scale(answers):
        entry.set_levels({text: text for text in scale}, is_ordered=len(scale) > 2)
    elif entry.attributes["type"] == "ordinal":
        raise InputError(f"The order of {column.name!r} is not known. Write a schema, and list its levels in order.")
    elif min(answers.values()) < MIN_DISCLOSED_COUNT:
        entry.set_levels({})
        entry.comments.append("its levels are those in the file")
    else:
        entry.set_levels({text: text for text in sorted(answers, key=normalize_code)})


def _draft_checkbox(column: ColumnProfile, entry: VariableEntry, decisions: DecisionLog, codes: list[str]) -> None:
    blank_codes = [] if column.cells.has_numeric_dtype else sorted(column.count_texts(column.blank_mask))
    levels = dict.fromkeys(["", *blank_codes], "blank") | dict.fromkeys(codes, codes[0])
    entry.attributes |= {"type": "nominal", "levels": levels}
    entry.known_mask |= column.blank_mask
    assumption = "there is one answer and blanks, as with a tick box, so blank is a category"
    decisions.record_assumption(assumption, column.name)


def _draft_from_numbers(
    column: ColumnProfile, entry: VariableEntry, decisions: DecisionLog, values: Floats, is_coded_survey: bool
) -> None:
    if not (attributes := entry.attributes)["type"]:
        if len(values) == 1 and not column.text_counts:
            _draft_checkbox(column, entry, decisions, column.get_codes(values[0]))
            return
        is_quantity = column.text_counts or column.has_censored_values or "recode" in attributes or (values % 1).any()
        attributes["type"] = "continuous" if is_quantity else _infer_integer_type(column, values, is_coded_survey)
        if len(values) > 2 and (len(values) <= 12 or not entry.is_continuous):
            description = _TYPE_DESCRIPTIONS[attributes["type"]]
            decisions.record_assumption(f"the few distinct numbers are read as {description}", column.name)
    if not entry.is_continuous:
        _check_level_count(column, len(values))  # first, because looking up every value takes quadratic time
        levels = {code: f"{value:.15g}" for value in values for code in column.get_codes(value)}
        entry.set_levels(levels | dict.fromkeys(attributes.pop("recode", ()), "0"))
        if attributes.pop("text_is_missing", False):
            raise InputError(f"{column.name!r} mixes numbers and text, so it can only be continuous or left out.")
    elif column.has_censored_values:
        attributes["censored"] = True
        decisions.record_assumption("a value beyond a limit, written with < or >, is read as that limit", column.name)


def _resolve_non_numeric_text(column: ColumnProfile, entry: VariableEntry, decisions: DecisionLog) -> None:
    text_mask = column.answered_mask & np.isnan(column.numeric_values)
    row_index = int(column.expand_to_rows(text_mask).argmax())
    example = column.cells.texts.iloc[column.cells.distinct_indices[row_index]][:40]
    zero_texts = sorted(text for text in column.text_counts if text.casefold() in _ZERO_WORDS)
    options = {"zero-text": "read words such as “none” as 0, and other text as missing"} if zero_texts else {}
    options |= {"blank-text": "read the text as missing", "drop": "leave the column out"}
    detail = f"Row {column.cells.row_numbers[row_index]} has {example!r}. If that is a slip, correct the file."
    text = "There is text among the numbers."
    answer = decisions.ask_question(column.name, text, options, next(iter(options)), detail)
    entry.known_mask &= ~text_mask
    if answer == "zero-text":
        entry.attributes["recode"] = dict.fromkeys(zero_texts, 0)
    entry.attributes["text_is_missing"] = answer != "zero-text" or len(zero_texts) < len(column.text_counts)


def _resolve_missing_codes(
    column: ColumnProfile, entry: VariableEntry, decisions: DecisionLog, common_codes: frozenset[float]
) -> Floats:
    """Add the certain or confirmed missing codes to `entry`, and return the other distinct numbers."""
    if not (candidates := find_missing_code_candidates(column, common_codes)):
        return column.numbers
    uncertain = [(code, suggested) for code, suggested, _ in candidates if suggested != "certain"]
    if asked := [(code, suggested) for code, suggested in uncertain if suggested == "zero"] or uncertain:
        asked_codes, suggested = [code for code, _ in asked], asked[0][1]
        options = {"missing": "read as missing", "real": "read as real values"}
        options |= {"zero": "read as 0, for “none”"} if suggested == "zero" else {}
        text = f"Values that stand apart from the rest may be codes: {_format_numbers(asked_codes)}."
        answer = decisions.ask_question(column.name, text, options, suggested)
    elif (answer := decisions.get_answer(column.name, "missing", "real") or "missing") == "real":
        return column.numbers
    missing = [code for code, _, _ in candidates if answer == "missing" or code not in asked_codes]
    if zero_codes := asked_codes if answer == "zero" else []:
        entry.attributes.setdefault("recode", {}).update(dict.fromkeys(column.get_codes(*zero_codes), 0))
    if missing:
        entry.attributes["missing"] |= dict.fromkeys(column.get_codes(*missing), MISSING_CODE_REASON)
        entry.known_mask &= ~np.isin(column.numeric_values, missing)
        assumption = f"values that stand apart from the rest are read as missing ({_format_numbers(missing)})"
        decisions.record_assumption(assumption, column.name)
    return column.numbers[~np.isin(column.numbers, missing + zero_codes)]


def _format_numbers(numbers: list[float]) -> str:
    return ", ".join(f"{number:.15g}" for number in numbers)


def _infer_integer_type(column: ColumnProfile, values: Floats, is_coded_survey: bool) -> str:
    """Without evidence of an order, a few integers are nominal, which assumes least.

    If `is_coded_survey`, longer lists of categories are expected.
    """
    if len(values) == 2:
        return "nominal"
    counts = column.numeric_frequencies[1][np.isin(column.numbers, values)]
    max_tail_count = max(counts.min(), _MAX_TAIL_PROPORTION * counts.sum())
    has_tail = values[0] == 0 and len(values) > 3 and counts[-1] <= max_tail_count
    is_zero_inflated = has_tail and len(values) > 4 and counts[0] > counts.sum() / 2
    tokens = column.token_set - _SITE_OR_COUNT_WORDS if is_zero_inflated else column.token_set
    has_category_name = tokens & _CATEGORY_WORDS and not tokens & (_QUANTITY_WORDS - {"age"})
    if has_category_name and len(values) <= min(60, column.answered_count / 5):
        return "ordinal" if "age" in tokens else "nominal"
    max_level_count = 12 if is_coded_survey and values[0] == 1 else _MAX_CODE_COUNT
    if len(values) > max_level_count or values[0] < 0 or values[-1] > 12:
        return "continuous"
    if tokens & _GRADE_WORDS:
        return "ordinal"
    has_quantity_name = _QUANTITY_WORDS & {*tokens, *tokenize_name(column.metadata.label)[:3]}
    return "continuous" if has_quantity_name or has_tail else "nominal"
