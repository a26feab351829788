"""Summaries of a model's development cohort, which can be shared and compared with another cohort's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from clinsift._typing import Bools
from clinsift.data.cohort import Cohort
from clinsift.privacy.policy import DisclosurePolicy

_MIN_GROUP_SIZE = DisclosurePolicy().min_group_size
# In a private cohort, proportions are rounded to a multiple of this many rows.
COUNT_ROUNDING_STEP = 2 * _MIN_GROUP_SIZE


@dataclass(frozen=True)
class VariableSummary:
    """One variable's distribution. `shares` has each observed level's proportion of all rows.

    None marks a value that is unknown or masked.
    """

    missing: float | None = None
    mean: float | None = None
    sd: float | None = None
    shares: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class CaseMix:
    """Weighted summaries. `digest` is the same for the same rows, in any order and from any kind of file."""

    variables: dict[str, VariableSummary]
    digest: str = ""

    @classmethod
    def from_cohort(cls, cohort: Cohort, names: Sequence[str], exact: bool = False) -> Self:
        """Summarise the variables in `names`. With `exact`, results may disclose small counts: do not display them."""
        columns = (cohort.values[name] for name in sorted(names))
        rounded = (column.astype(np.float32) if column.dtype.kind == "f" else column for column in columns)
        rows = pd.concat([*rounded, pd.Series(cohort.outcome, dtype=np.int64)], axis="columns", ignore_index=True)
        digest = pd.util.hash_pandas_object(rows, index=False).to_numpy().sum()
        is_private = cohort.origin.is_private and not exact
        return cls({name: _summarise_variable(cohort, name, is_private) for name in names}, f"{digest:016x}")


def _summarise_variable(cohort: Cohort, name: str, is_private: bool) -> VariableSummary:
    column, weights = cohort.values[name], cohort.design.weights

    def compute_proportion(mask: Bools) -> float:
        value, step = float(weights @ mask / weights.sum()), COUNT_ROUNDING_STEP / len(cohort)
        if is_private:  # round from the nearer of 0 and 1, since a small complement is also disclosive
            value = round(value / step) * step if value <= 0.5 else 1 - round((1 - value) / step) * step
        return round(value, 3)

    observed = column.notna().to_numpy()
    missing = compute_proportion(~observed)
    if isinstance(column.dtype, pd.CategoricalDtype):
        masks = ((str(level), (column == level).to_numpy()) for level in column.cat.categories)
        return VariableSummary(missing, shares={level: compute_proportion(mask) for level, mask in masks if mask.any()})
    values = column.to_numpy(dtype=float)[observed]
    if not len(values) or (is_private and len(values) - column.value_counts().max() < _MIN_GROUP_SIZE):
        return VariableSummary(missing)
    mean = np.average(values, weights=weights[observed])
    sd = np.sqrt(np.average((values - mean) ** 2, weights=weights[observed]))
    return VariableSummary(missing, float(f"{mean:.4g}"), float(f"{sd:.3g}"))
