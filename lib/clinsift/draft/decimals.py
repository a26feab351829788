"""Detection of a file's decimal mark: 0.5 or 0,5."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd

from clinsift.data.cells import ColumnCells
from clinsift.data.metadata import POINT_GROUPING_KEY
from clinsift.draft.columns import MIN_DOMINANT_PROPORTION, ColumnProfile
from clinsift.draft.decisions import DecisionLog

_MARK_BY_ANSWER = {"decimal-point": ".", "decimal-comma": ","}


class DecimalMarkDetector:
    """`mark` is the user's answer if there is one, or else the mark of most numeric columns."""

    def __init__(self, table: pd.DataFrame, names: Iterable[str], decisions: DecisionLog) -> None:
        self._decisions = decisions
        self._ambiguous_pattern = "[.,]" if table.attrs.get(POINT_GROUPING_KEY) else ","
        text_names = [name for name in names if table[name].dtype.kind not in "iufmM"]
        self._ambiguous_names = {name for name in text_names if _contains_mark(table[name], self._ambiguous_pattern)}
        scanned_names = text_names if self._ambiguous_names else []
        self._marks = {name: _find_marks(ColumnCells(name, table[name])) for name in scanned_names}
        votes = Counter(mark for marks in self._marks.values() for mark in marks)
        answers = [answer for name in text_names if (answer := decisions.get_answer(name, *_MARK_BY_ANSWER))]
        self.mark = _MARK_BY_ANSWER[answers[0]] if answers else max(votes, key=votes.__getitem__, default=".")
        self._is_resolved, self._is_required = bool(answers or votes), False
        self._registered_marks: set[str] = set()

    def register_column(self, column: ColumnProfile) -> None:
        """Record that `column` will be decoded as numeric, and ask if its marks could be thousands separators."""
        if column.name in self._marks:
            self._registered_marks |= column.cells.detect_decimal_marks().keys()
        if column.name not in self._ambiguous_names:
            return
        numeric_texts = column.cells.texts[~np.isnan(column.numeric_values)]
        ambiguous_texts = numeric_texts[numeric_texts.str.contains(self._ambiguous_pattern)]
        self._is_required |= not ambiguous_texts.empty
        if not (ambiguous_texts.empty or self._is_resolved):
            options = {"decimal-point": "1,250 is over a thousand, and 1.250 is not", "decimal-comma": "the reverse"}
            detail = f"One is {ambiguous_texts.iloc[0]!r}. The answer holds for the whole file."
            text = "Its numbers could hold a decimal mark or a thousands separator."
            self._decisions.ask_question(column.name, text, options, None, detail)
            self._is_resolved = True

    def check_mixed_marks(self, column: ColumnProfile) -> None:
        """Ask about a numeric column with the other mark, which would otherwise be classified as text."""
        other_mark = "," if self.mark == "." else "."
        may_be_numeric = column.name in self._marks and (column.is_numeric or other_mark in self._marks[column.name])
        if may_be_numeric and (row_mask := column.cells.get_decimal_mark_mask(other_mark)).any():
            detail = f"Row {column.cells.row_numbers[row_mask][0]} is one. To use the column, correct the file."
            text = f"It has numbers with the decimal mark “{other_mark}”, and the file's is “{self.mark}”."
            self._decisions.ask_question(column.name, text, {"drop": "leave the column out"}, None, detail)

    def get_schema_mark(self) -> str | None:
        """Return `mark`, or None if the decoder will detect it, so that the schema also reads other locales."""
        is_undetectable = self._is_required and not self._registered_marks
        return self.mark if is_undetectable or self._registered_marks - {self.mark} else None


def _find_marks(cells: ColumnCells) -> list[str]:
    """Return the marks under which `cells` are numeric. Choice lists, such as `1,3` with `1,2,4`, are not."""
    if not (marks := cells.detect_decimal_marks()) or cells.texts.str.fullmatch(r"\d\d?(?:,\d\d?){2,}").any():
        return []
    min_count = MIN_DOMINANT_PROPORTION * (~cells.get_blank_mask()).sum()
    counts = {mark: np.isfinite(cells.parse_numbers(mark, allow_censored=True)).sum() for mark in sorted(marks)}
    return [mark for mark, count in counts.items() if count >= min_count]


def _contains_mark(column: pd.Series, pattern: str) -> bool:
    texts = column[[isinstance(cell, str) for cell in column]].astype("str") if column.dtype == object else column
    return bool(texts.str.contains(rf"\d{pattern}|{pattern}\d").any())
