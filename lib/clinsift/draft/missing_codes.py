"""Detection of numbers that may be missing-value codes, relative to each variable's range."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.draft.columns import ColumnProfile

_HIGH_CODES = [7, 8, 9, 99.9, 999.9, 555, 666]
_HIGH_CODES += [int(end.rjust(width, end[0])) for width in range(2, 8) for end in ("7", "8", "9", "97", "98")]
_LOW_CODES = [-code for code in (1, 2, 3, 4, 5, 6, 66, *_HIGH_CODES)]
_DONT_KNOW_OR_NONE_CODES = (77, 88, 555, 777, 888, 7777)
_NONZERO_WORDS = {"bmi", "glucose", "glu", "bp", "sbp", "dbp", "pressure", "height", "weight", "chol", "cholesterol"}
# A code that is an outlier in this many columns is one of the file's common codes.
_MIN_COMMON_COUNT = 3
MISSING_CODE_REASON = "missing code"

# For each code: `certain`, or the answer to suggest; and whether it counts towards the file's common codes.
type Candidates = list[tuple[float, str, bool]]


def find_common_missing_codes(columns: Iterable[ColumnProfile]) -> frozenset[float]:
    """Return the codes that are outliers in several of `columns`."""
    candidates = (candidate for column in columns for candidate in find_missing_code_candidates(column, frozenset()))
    counts = Counter(code for code, _, is_evidence in candidates if is_evidence)
    return frozenset(code for code, count in counts.items() if count >= _MIN_COMMON_COUNT)


def find_missing_code_candidates(column: ColumnProfile, common_codes: frozenset[float]) -> Candidates:
    values, counts = column.numeric_frequencies
    if len(values) < 3 or not column.is_numeric:
        return []
    candidates = _find_low_codes(values, counts, common_codes)
    values, counts = values[len(candidates) :], counts[len(candidates) :]
    for code, suggested, is_evidence in _find_high_codes(values, counts, common_codes):
        # Some surveys code "none" as 88 or 888, in variables that have no zero.
        may_be_zero = code in (88, 888, 555) and values[0] != 0
        is_zero = may_be_zero and (counts[values == code][0] > 0.05 * counts.sum() or 77 in common_codes)
        candidates.append((code, "zero" if is_zero else suggested, is_evidence))
    has_isolated_zero = values[0] == 0 and len(values) > 15 and values[1] > 0.2 * np.median(values)
    if has_isolated_zero and column.token_set & _NONZERO_WORDS and values[1] > 5 * np.median(np.diff(values)):
        candidates.append((0, "missing", False))
    return candidates


def _find_low_codes(values: Floats, counts: Ints, common_codes: frozenset[float]) -> Candidates:
    negative, non_negative = values[values < 0], values[values >= 0]
    if len(non_negative) < 2 or not len(negative):
        return []
    if not np.isin(negative, _LOW_CODES).all() or len(negative) > 4:
        # In a signed variable, only a code far below all other values is an outlier.
        is_outlier = values[0] in _LOW_CODES and values[0] <= -99 and values[1] - values[0] > 2 * np.ptp(values[1:])
        return [(values[0], "certain", True)] if is_outlier else []
    if negative[-1] == -1 and (np.diff(negative) == 1).all() and non_negative[0] <= 1:
        if non_negative[-1] <= 2 - negative[0] or len(negative) > 1:
            return []  # a scale or a change score, centred on zero
        if counts[0] < counts[1] / 2 and -1 not in common_codes:
            return [(-1, "real", False)]
    return [(code, "certain" if code <= -7 or code in common_codes else "missing", True) for code in negative]


def _find_high_codes(values: Floats, counts: Ints, common_codes: frozenset[float]) -> Candidates:
    """Return the top run of codes that is separated in value or frequency, and frequency spikes at common codes."""
    start, candidates = len(values), []
    # If there are two-digit codes, the one-digit codes are answers.
    while start > 1 and values[start - 1] in _HIGH_CODES and (values[start - 1] > 9 or values[-1] <= 9):
        start -= 1
    for index, first_code in enumerate(values[start:], start):
        if suggested := _classify_code(first_code, counts[index], values[:index], counts[:index], common_codes):
            candidates = [(code, suggested if code < 5 * first_code else "certain", True) for code in values[index:]]
            break
    if {7, 9} <= common_codes and values[-1] <= 9:
        if values[-3:].tolist() == [6, 7, 9]:
            candidates.insert(0, (7, "missing", False))
        candidates = [(8, "real", True) if candidate[0] == 8 else candidate for candidate in candidates]
    for code in sorted(common_codes.intersection(_DONT_KNOW_OR_NONE_CODES) - {code for code, _, _ in candidates}):
        neighbour_counts = counts[(np.abs(values - code) <= 4) & (values != code)]
        if counts[values == code].sum() >= 5 * neighbour_counts.max(initial=1):
            candidates.append((code, "missing", False))
    return candidates


def _classify_code(code: float, count: int, values: Floats, counts: Ints, common_codes: frozenset[float]) -> str | None:
    """Compare `code` and its `count` with the smaller `values`. Return `certain`, `missing`, or None for an answer."""
    maximum, is_common = values[-1], code in common_codes
    if len(values) < 2 or (code < 10 and (code - maximum < 2 or (values % 1).any() or values[0] not in (0, 1))):
        return None
    if code < 10:
        if len(values) == 2 and maximum <= 2:
            return "certain" if code == 9 or is_common else "missing"
        is_tail = len(values) > 3 and counts[-1] < 0.03 * counts.sum() and count <= max(2, counts[-1])
        if maximum - values[0] >= len(values) or (is_tail and not is_common):
            return None  # non-consecutive category codes, or the tail of a count
        return "certain" if is_common else "missing"
    is_spike = count >= 3 and count > 3 * np.median(counts[-5:])
    if code > 3 * maximum and (is_common or is_spike or maximum <= 31 or code > 7 * maximum):
        return "certain"
    if code > 1.5 * maximum or (is_spike and count >= 5 and count > 2 * counts[-5:].max()):
        return "certain" if is_common and code > 1.25 * maximum else "missing"
    return "missing" if code >= 777 and count > 1 and code > 1.1 * maximum else None
