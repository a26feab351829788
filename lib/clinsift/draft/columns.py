"""Summary statistics of one column, computed with the parser that will decode it."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.cells import ColumnCells, normalize_code
from clinsift.data.metadata import ColumnMetadata
from clinsift.draft.vocabulary import get_missing_reason

# A column has a format, such as numeric, if this proportion of its answers have it.
MIN_DOMINANT_PROPORTION = 0.8
_TOKEN = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\d_A-Z]+|\d+|#")

type ColumnReader = Callable[[str], ColumnProfile]


def tokenize_name(name: str) -> list[str]:
    """Split a name such as `patientID` or `visit_date` into lower-case words."""
    return [token.casefold() for token in _TOKEN.findall(name)]


class ColumnProfile:
    """`row_counts`, `numeric_values` and the masks have one element per distinct cell. See `expand_to_rows`."""

    def __init__(self, name: str, series: pd.Series, metadata: ColumnMetadata, decimal_mark: str) -> None:
        self.name, self.metadata, self.cells = name, metadata, ColumnCells(name, series, metadata)
        self.has_datetime_dtype = series.dtype.kind in "mM"
        self.name_tokens = tokenize_name(name)
        self.token_set = set(self.name_tokens)
        self.row_counts: Ints = np.bincount(self.cells.distinct_indices)
        self._example_rows = np.zeros(len(self.row_counts), dtype=int)
        self._example_rows[self.cells.distinct_indices] = np.arange(len(series))
        self.numeric_values = self.cells.parse_numbers(decimal_mark, allow_censored=True)[self._example_rows]
        self.blank_mask = self.cells.get_blank_mask()[self._example_rows]
        if metadata.levels and not self.cells.has_numeric_dtype:
            self.blank_mask &= ~self.get_code_mask(metadata.levels)
        self._text_mask = np.isnan(self.numeric_values) & ~self.blank_mask

    def __len__(self) -> int:
        return len(self.cells.distinct_indices)

    def expand_to_rows[Values: np.ndarray](self, distinct_values: Values) -> Values:
        """Convert an array with one element per distinct cell to one with an element per row."""
        return distinct_values[self.cells.distinct_indices]  # type: ignore[return-value]

    def get_code_mask(self, codes: Iterable[str]) -> Bools:
        """Flag the distinct cells that match any of `codes`."""
        return self.cells.match_codes(codes)[self._example_rows] >= 0

    def count_texts(self, mask: Bools) -> Counter[str]:
        """Count the rows of the distinct cells in `mask`, keyed by the most frequent spelling of each."""
        counts: Counter[str] = Counter()
        if mask.any():
            spellings: dict[str, str] = {}
            pairs = zip(self.row_counts[mask].tolist(), self.cells.texts[mask].tolist(), strict=True)
            for count, text in sorted(pairs, key=lambda pair: (-pair[0], pair[1])):
                counts[spellings.setdefault(normalize_code(text), text)] += count
        return counts

    def get_codes(self, *numbers: float) -> list[str]:
        """Return the codes that match every cell whose value is in `numbers`."""
        codes = []
        for number in numbers:
            canonical = f"{number:.15g}"
            is_exact = self.cells.has_numeric_dtype and abs(number) < 1e15 and number == int(number)
            texts = [canonical] if is_exact else self.count_texts(self.numeric_values == number)
            codes += [canonical if normalize_code(text) == normalize_code(canonical) else text for text in texts]
        return list(dict.fromkeys(codes))

    @cached_property
    def missing_codes(self) -> dict[str, str]:
        """The reason for each code that the file declares missing, or whose text or label means missing."""
        texts = {text: text for text in self.count_texts(self._text_mask)}
        labels = texts | {code: label for code, label in self.metadata.levels.items() if code != label}
        reasons = {code: reason for code in sorted(labels) if (reason := get_missing_reason(labels[code]))}
        return reasons | dict(self.metadata.missing)

    @cached_property
    def answered_mask(self) -> Bools:
        return ~(self.blank_mask | self.get_code_mask(self.missing_codes)) if self.missing_codes else ~self.blank_mask

    @cached_property
    def answered_count(self) -> int:
        return int(self.row_counts[self.answered_mask].sum())

    @cached_property
    def answer_counts(self) -> Counter[str]:
        return self.count_texts(self.answered_mask)

    @cached_property
    def text_counts(self) -> Counter[str]:
        """The row count of each non-numeric answer."""
        return self.count_texts(self.answered_mask & self._text_mask)

    @cached_property
    def numeric_frequencies(self) -> tuple[Floats, Ints]:
        """The distinct numeric answers in ascending order, and the row count of each."""
        mask = self.answered_mask & ~self._text_mask
        values, inverse = np.unique(self.numeric_values[mask], return_inverse=True)
        return values, np.bincount(inverse, self.row_counts[mask], len(values)).astype(int)

    @property
    def numbers(self) -> Floats:
        return self.numeric_frequencies[0]

    @cached_property
    def is_numeric(self) -> bool:
        """False for a few numbers mixed with text, as in `0, 1, 2, 3+`, which are categories."""
        values, counts = self.numeric_frequencies
        is_dominant = len(values) > 8 and int(counts.sum()) >= MIN_DOMINANT_PROPORTION * self.answered_count
        return is_dominant or len(values) > 20 * len(self.text_counts)

    @cached_property
    def is_integer(self) -> bool:
        return self.is_numeric and not (self.numbers % 1).any()

    @cached_property
    def distinct_count(self) -> int:
        return len(self.numbers) + len(self.text_counts)

    @cached_property
    def has_censored_values(self) -> bool:
        return bool((self.cells.get_censored_mask()[self._example_rows] & self.answered_mask & ~self._text_mask).any())
