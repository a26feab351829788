"""Detection of the sampling columns: the subject id, and a survey's weights, strata and clusters."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from clinsift.data.issues import format_row_numbers
from clinsift.draft.columns import ColumnProfile, ColumnReader, tokenize_name
from clinsift.draft.decisions import DESIGN_ROLES, DecisionLog
from clinsift.draft.identifiers import is_possible_subject_id, is_subject_id
from clinsift.errors import InputError

DESIGN_REASON = "Survey design: it says how people were sampled"
_CERTAIN_NAMES = {
    "weight": r"x?llcpwt|x?finalwt|wt(?:int|mec)(?:\dyr|prp)|p(?:er)?weight|perwt|wtfa\w*"
    r"|(?:sampl(?:e|ing)|samp|survey|svy|design|final|person|analysis)(?:weight|wgt|wt)s?",
    "stratum": r"x?ststr|sdmvstra|[pv]strat|varstr|(?:sampl(?:e|ing)|survey|design)strat(?:um|a)",
    "cluster": r"x?psu|sdmvpsu|[pv]psu|varpsu|psu(?:id|code)|primarysamplingunit|(?:sampl(?:e|ing)|survey)cluster",
}
_POSSIBLE_NAMES = {
    "weight": r"weights?|wg?t|pw|ipw",
    "stratum": r"strat(?:um|a)(?:id)?",
    "cluster": r"cluster(?:id|no|number)?|(?:household|hh|family)(?:id|no|number)",
}
_WEIGHT_COMPONENT = re.compile(r"x?(?:strwt|rawrake|wt2rake|llcpwt2|cllcpwt)|rep(?:licate)?(?:weight|wgt|wt)\d+")
_EFFECTS = {
    "weight": "weight each row by it",
    "stratum": "resample within its strata",
    "cluster": "keep rows that share a value in one fold",
}


_ID_HINT = re.compile(r"id|mrn|seqn|ssn|pat|pt|part|subj|person|respond|record|study|case|child|infant|mother|nhs|name")


class SamplingDetector:
    """`columns` maps `id` and each design role to its column. `unused_columns` are other design columns."""

    def __init__(self, read_column: ColumnReader, decisions: DecisionLog) -> None:
        self._read_column, self._decisions = read_column, decisions
        self.columns: dict[str, str] = {}
        self.unused_columns: list[str] = []
        self.eligibility: list[dict[str, Any]] = []

    def assign_roles(self, names: Sequence[str], record_id: str | None) -> None:
        names = [name for name in names if not self._decisions.get_answer(name, "keep", "drop")]
        for role in ("id", *DESIGN_ROLES):
            for name in (name for name in names if self._decisions.get_answer(name, role)):
                if (first := self.columns.setdefault(role, name)) != name:
                    raise InputError(f"Only one column can be the {role}, but --decide names {first!r} and {name!r}.")
        names = [name for name in names if name not in self.columns.values()]
        self._assign_design_roles(names)
        if "id" not in self.columns and (id_column := record_id if record_id in names else self._find_id(names)):
            self.columns["id"] = id_column
        for role, name in list(self.columns.items()):
            self._check_complete(role, self._read_column(name))

    def _assign_design_roles(self, names: list[str]) -> None:
        keys = {name: "".join(tokenize_name(name)) for name in names}
        certain, possible = self._match_names(keys, _CERTAIN_NAMES), self._match_names(keys, _POSSIBLE_NAMES)
        # "Sample weight" and "final weight" may be a mass, unless another role indicates a survey.
        indicated_roles = {role for role in DESIGN_ROLES if certain[role] or role in self.columns}
        indicated_roles |= {role for role in ("stratum", "cluster") if possible[role]}
        self.unused_columns += [name for name in names if _WEIGHT_COMPONENT.fullmatch(keys[name])]
        for role in DESIGN_ROLES:
            self.unused_columns += certain[role]
            if role not in self.columns and (candidates := certain[role] or possible[role]):
                name = candidates[0]
                answer = self._confirm_role(role, name, keys[name], certain[role], len(indicated_roles - {role}))
                if answer == role:
                    self.columns[role] = name
                elif answer == "drop":
                    self.unused_columns.append(name)
        for role in (role for role in DESIGN_ROLES if role in self.columns):
            self._decisions.record_assumption(f"taken as the sampling design's {role}", self.columns[role])

    def _match_names(self, keys: dict[str, str], patterns: dict[str, str]) -> dict[str, list[str]]:
        matches = {role: [name for name in keys if re.fullmatch(patterns[role], keys[name])] for role in DESIGN_ROLES}
        return matches | {"weight": [name for name in matches["weight"] if self._read_column(name).is_numeric]}

    def _confirm_role(self, role: str, name: str, key: str, certain_names: list[str], other_role_count: int) -> str:
        """Return `role`, `keep` or `drop` for the column `name`, and ask the user if the evidence is inconclusive."""
        if len(certain_names) > 1:
            text = f"Several columns could be the survey's {role}."
            detail = f"The others are {', '.join(map(repr, certain_names[1:]))}; name one of them to use it."
            return self._decisions.ask_question(name, text, {role: _EFFECTS[role]}, role, detail)
        column, text = self._read_column(name), "It may be a survey weight."
        if certain_names:
            is_certain = other_role_count or not re.match("sample|final", key) or not _is_possible_mass(column)
            suggested = role
        elif role == "weight":
            if not other_role_count and key not in ("pw", "ipw", "weights"):
                return "keep"
            suggested = "keep" if _is_possible_mass(column) else role
            is_certain = other_role_count == 2 and suggested == role
        else:
            is_certain = "weight" in self.columns and not key.startswith(("h", "f"))
            if not is_certain and role == "cluster" and column.distinct_count == column.answered_count:
                return "keep"
            group_count = column.distinct_count
            is_plausible = group_count <= len(column) / 8 if role == "stratum" else group_count >= 20
            suggested = role if is_plausible else "keep" if group_count < 20 else "drop"
            text = f"It may be a {role} of the sampling design."
        options = {role: _EFFECTS[role], "keep": "use it as a predictor", "drop": "leave it out"}
        return role if is_certain else self._decisions.ask_question(name, text, options, suggested)

    def _find_id(self, names: list[str]) -> str | None:
        """Return the subject id. Of several, choose the one with most rows per value."""
        candidates = [name for index, name in enumerate(names) if index == 0 or _ID_HINT.search(name.casefold())]
        columns = [self._read_column(name) for name in candidates]
        if ids := [column for column in columns if is_subject_id(column) and column.answered_count >= len(column) / 2]:
            return min(ids, key=lambda column: column.distinct_count / column.answered_count).name
        for column in columns:
            if 10 <= column.distinct_count <= 0.9 * column.answered_count and is_possible_subject_id(column):
                options = {"id": "they belong together, and stay in one fold", "drop": "they are unrelated"}
                if self._decisions.ask_question(column.name, "Several rows share each value.", options, "id") == "id":
                    return column.name
        return None

    def _check_complete(self, role: str, column: ColumnProfile) -> None:
        """Ask about the rows that have no value in `column`, or a weight that is not positive."""
        name, has_repeats = column.name, column.distinct_count < column.answered_count
        if role == "weight":
            if not column.is_numeric or column.text_counts or column.missing_codes or column.has_censored_values:
                text, options = "The weight holds text or missing codes.", {"drop": "do without the weight"}
                self._decisions.ask_question(name, text, options, None, "To use it, correct the file.")
                return
            invalid_mask, problem = ~(column.numeric_values > 0), "is zero, negative or blank"
            rule: dict[str, Any] = {"reason": "No positive weight", "keep_if": {name: {"above": 0}}}
        else:
            invalid_mask, problem = ~column.answered_mask, "is blank"
            rule = {"reason": f"No {role}", "drop_if": {name: sorted({"", *column.count_texts(invalid_mask)})}}
        if role == "id" and has_repeats:
            self._decisions.record_assumption("rows that share a value are one person, and stay in one fold", name)
        invalid_rows = column.cells.row_numbers[column.expand_to_rows(invalid_mask)].tolist()
        if invalid_rows and role == "id" and not has_repeats:
            del self.columns[role]
        elif invalid_rows:
            options = {"omit": "leave those rows out", "drop": f"do without the {role}"}
            detail = f"See {format_row_numbers(invalid_rows)}. If that is a slip, correct it."
            self._decisions.ask_question(name, f"The {role} {problem} in some rows.", options, None, detail)
            self.eligibility.append(rule)


def _is_possible_mass(column: ColumnProfile) -> bool:
    values = column.numbers
    return bool(np.median(values) > 2 and values[-1] < 12 * values[values > 0].min(initial=np.inf))
