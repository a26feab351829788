"""Detection of columns that leak the outcome, through their values or their missingness.

The statistic is Youden's J for the best rule on one column: sensitivity + specificity − 1.
"""

import re

import numpy as np
from scipy.special import chdtrc

from clinsift._typing import Floats, Ints
from clinsift.draft.columns import ColumnProfile
from clinsift.draft.decisions import DecisionLog
from clinsift.draft.variables import VariableEntry

LEAKAGE_REASON = "Gives the outcome away"
_MIN_J_TO_EXCLUDE, _MIN_J_TO_ASK, _MIN_J_TO_NOTE = 0.95, 0.9, 0.8
# With a smaller class, a legitimate predictor may separate the classes by chance.
_MIN_CLASS_SIZE = 20
_SIGNIFICANCE_LEVEL = 0.01
_POST_OUTCOME_NAME = re.compile(
    r"^(?:time|stime|tte|los)$|\b(?:follow ?up|fu|post ?op\w*|discharge\w*|length of stay|survival|cause of death"
    r"|outcome|(?:time|days|months|years) to|(?:fu|surv|os|[rdpe]fs|event|cens|death) ?(?:time|days|months|years))\b"
)
_OPTIONS = {"drop": "leave it out, as it is known only with the outcome", "keep": "it is known beforehand, so use it"}
_OVERRIDE_ASSUMPTION = "kept as decided, though by itself it all but tells the classes apart"
_STRONG_ASSUMPTION = "a very strong predictor by itself, taken to be known beforehand"


class LeakageDetector:
    """Tests each column against the class indices `y`, with a Bonferroni correction for `column_count`."""

    def __init__(self, y: Ints, column_count: int, decisions: DecisionLog) -> None:
        self._y, self._decisions = y, decisions
        self._class_sizes = np.bincount(y)
        self._rarest_class = int(len(self._class_sizes) - 1 - self._class_sizes[::-1].argmin())
        self._alpha = _SIGNIFICANCE_LEVEL / column_count

    def get_exclusion_reason(self, column: ColumnProfile, entry: VariableEntry) -> str | None:
        """Return the reason to exclude `column`, if any. If it may be a legitimate predictor, ask the user."""
        class_count, distinct_count = len(self._class_sizes), len(column.row_counts)
        cell_indices = column.cells.distinct_indices.astype(int) * class_count + self._y
        table = np.bincount(cell_indices, minlength=distinct_count * class_count).reshape(-1, class_count).astype(float)
        value_table = table[entry.known_mask]
        blank_table = np.array([value_table.sum(axis=0), table[~entry.known_mask].sum(axis=0)])
        if entry.is_continuous:
            value_table = value_table[np.argsort(column.numeric_values[entry.known_mask], kind="stable")]
        blank_j, blank_p_value = self._test_association(blank_table, is_ordered=False)
        value_j, value_p_value = self._test_association(value_table, is_ordered=entry.is_continuous)
        is_recoded_outcome = len(value_table) == class_count and (np.count_nonzero(value_table, axis=1) == 1).all()
        is_conclusive = blank_table[0].min() >= _MIN_CLASS_SIZE or (is_recoded_outcome and not entry.is_continuous)

        if (blanks_leak := min(blank_j) >= _MIN_J_TO_ASK) or (min(value_j) >= _MIN_J_TO_EXCLUDE and is_conclusive):
            if self._decisions.get_answer(column.name, "keep"):
                self._decisions.record_assumption(_OVERRIDE_ASSUMPTION, column.name)
                return None
            source = "whether it is blank tells" if blanks_leak else "its values alone tell"
            return f"{LEAKAGE_REASON}: {source} the classes apart, or nearly"
        name = " ".join(column.name_tokens)
        if max(value_j) >= _MIN_J_TO_ASK:
            evidence = "its values alone all but tell the classes apart"
        elif max(blank_j) >= _MIN_J_TO_NOTE:
            evidence = "whether it is blank all but tells the classes apart"
        elif self._is_single_class(blank_table[0], 0) or self._is_single_class(blank_table[1], 0.25):
            evidence = "it is filled in, or left blank, in one class only"
        elif not entry.is_continuous and self._has_exclusive_levels(value_table):
            evidence = "most of one class have answers that nobody else has"
        elif _POST_OUTCOME_NAME.search(name) and (min(blank_p_value, value_p_value) < 0.05 or "post" in name):
            evidence = "its name suggests that it was recorded with or after the outcome"
        else:
            if max(value_j) >= _MIN_J_TO_NOTE:
                self._decisions.record_assumption(_STRONG_ASSUMPTION, column.name)
            return None
        answer = self._decisions.ask_question(column.name, f"{evidence.capitalize()}.", _OPTIONS, "drop")
        return f"May give the outcome away: {evidence}" if answer == "drop" else None

    def _has_exclusive_levels(self, table: Floats) -> bool:
        """Whether half of the rarest class have levels that no other class has."""
        counts = table[:, self._rarest_class]
        return self._is_single_class(table[(table.sum(axis=1) == counts) & (counts > 1)].sum(axis=0), 0.5)

    def _is_single_class(self, class_counts: Floats, min_proportion: float) -> bool:
        """Whether the counted rows are in one class, are `min_proportion` of it, and are too many to be chance."""
        class_size, count = self._class_sizes[class_counts.argmax()], class_counts.max()
        if np.count_nonzero(class_counts) != 1 or count < min_proportion * class_size:
            return False
        return bool(count * np.log(class_size / self._class_sizes.sum()) <= np.log(self._alpha))

    def _test_association(self, table: Floats, is_ordered: bool) -> tuple[list[float], float]:
        """Return J for the first and the last class against the rest, or 0 if not significant, and the p-value.

        `table` has a row per value and a column per class.
        """
        j_values, p_value, totals = [], 1.0, table.sum(axis=1)
        for class_index in {len(self._class_sizes) - 1, 0 if len(self._class_sizes) > 2 else 1}:
            counts = table[:, class_index]
            class_size, rest_size = counts.sum(), totals.sum() - counts.sum()
            if min(class_size, rest_size) == 0:
                j_values.append(0.0)
                continue
            differences = counts / class_size - (totals - counts) / rest_size
            pair_count, is_observed = class_size * rest_size, totals > 0
            if is_ordered:  # Smirnov's limiting distribution
                j_values.append(float(np.abs(np.cumsum(differences)).max()))
                p_value = min(p_value, 2 * np.exp(-2 * (pair_count / (class_size + rest_size)) * j_values[-1] ** 2))
            else:
                j_values.append(float(np.abs(differences).sum() / 2))
                chi_squared = pair_count * (differences[is_observed] ** 2 / totals[is_observed]).sum()
                p_value = min(p_value, chdtrc(max(1, is_observed.sum() - 1), chi_squared))
        return j_values if p_value < self._alpha else [0.0], p_value
