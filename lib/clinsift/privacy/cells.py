"""Declarations of what a table's cells disclose, and the masking of a whole table."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike
from pandas.api.types import is_float, is_integer, is_object_dtype

from clinsift.privacy.policy import HIDDEN, DisclosurePolicy


@dataclass(frozen=True)
class CountCell:
    """A count of people. With `total`, a small complement is masked too."""

    value: int
    total: int | None = None


@dataclass(frozen=True)
class DerivedCell:
    """Text that is hidden if any of `counts` is small, because it would reveal that count."""

    text: str
    counts: ArrayLike


class FormattedCell(str):
    """A cell's final text, to which the column's format does not apply."""


type Formatter = Callable[[Any], str]


def mask_table(
    frame: pd.DataFrame, formats: Mapping[str, Formatter], non_count_columns: Collection[str], policy: DisclosurePolicy
) -> pd.DataFrame:
    """Resolve each `CountCell` and `DerivedCell`, and mask every small count outside `non_count_columns`."""
    masked = frame.copy()
    for index, (name, column) in enumerate(frame.items()):
        formatter = formats.get(str(name), str)
        is_count = [False] * len(column) if name in non_count_columns else _flag_counts(column, formatter)
        cells = [_mask_cell(cell, flag, policy) for cell, flag in zip(column, is_count, strict=True)]
        if any(isinstance(cell, FormattedCell) for cell in cells):
            # Without dtype=object, pandas would convert each FormattedCell to a plain string.
            masked.isetitem(index, pd.Series(cells, frame.index, dtype=object))  # type: ignore[arg-type]
    return masked


def _flag_counts(column: pd.Series, formatter: Formatter) -> list[bool]:
    """Flag integers, and floats that a NaN or dtype object may have made from them.

    Those are all whole and are formatted as such. An AUC of 1 is formatted as "1.00", so it is not flagged.
    """
    floats = [cell for cell in column.dropna() if is_float(cell)]
    has_float_counts = (column.hasnans or is_object_dtype(column)) and all(
        cell.is_integer() and formatter(cell).removesuffix(".0").replace(",", "").isdecimal() for cell in floats
    )
    return [is_integer(cell) or (has_float_counts and is_float(cell)) for cell in column]


def _mask_cell(cell: Any, is_count: bool, policy: DisclosurePolicy) -> object:
    if isinstance(cell, CountCell):
        return FormattedCell(policy.format_count(cell.value, cell.total))
    if isinstance(cell, DerivedCell):
        return FormattedCell(HIDDEN if policy.has_small(cell.counts) else cell.text)
    if is_count and policy.is_small(cell):
        return FormattedCell(policy.format_count(int(cell)))
    return cell
