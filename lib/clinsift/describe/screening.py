"""Unsupervised screening of near-constant, mostly missing and redundant variables."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from clinsift._typing import Floats
from clinsift.describe.correlation import RedundancyAnalyzer
from clinsift.models.encoding import Sample, compute_level_codes, get_column_indices

Reason = Literal["near-zero variance", "mostly missing", "redundant"]
FREQUENCY_RATIO, PERCENT_UNIQUE = 19, 10


@dataclass(frozen=True)
class DroppedVariable:
    """`r_squared` is the adjusted R² of a single-column variable on `predictors`."""

    variable: str
    reason: Reason
    missing_proportion: float
    r_squared: float = np.nan
    predictors: tuple[str, ...] = ()


def has_near_zero_variance(values: Floats) -> bool:
    """Apply caret's rule: a high ratio of the two largest frequencies, and few distinct values."""
    counts = np.sort(np.unique(values[~np.isnan(values)], return_counts=True)[1])
    if len(counts) < 2:
        return True
    return bool(counts[-1] / counts[-2] > FREQUENCY_RATIO and 100 * len(counts) / len(values) <= PERCENT_UNIQUE)


@dataclass(frozen=True)
class VariableScreen:
    missing_limit: float = 0.5
    redundancy_limit: float = 0.85

    def find_dropped_variables(
        self,
        sample: Sample,
        names: Sequence[str],
        forced: Collection[str] = (),
        redundancy_exempt: Collection[str] = (),
    ) -> list[DroppedVariable]:
        """Screen `names`. `forced` variables always pass, and `redundancy_exempt` ones skip the redundancy step."""
        reasons: dict[str, Reason] = {}
        missing = {}
        for name in names:
            block = sample.get_variable_block(name)
            values = compute_level_codes(block) if block.size else np.zeros(len(sample))
            missing[name] = float(np.isnan(values).mean())
            if name not in forced and missing[name] > self.missing_limit:
                reasons[name] = "mostly missing"
            elif name not in forced and has_near_zero_variance(values):
                reasons[name] = "near-zero variance"

        indices = get_column_indices(sample.columns, set(names) - set(redundancy_exempt))
        variables = [sample.columns[index].variable for index in indices]
        analyzer = RedundancyAnalyzer(sample.X[:, indices])
        analyzer.is_available = np.array([name not in reasons for name in variables], dtype=bool)
        fits = {}
        # Among redundant variables, drop the most often missing first, then the last in the schema.
        priorities = [(round(missing[name], 1), index) for index, name in enumerate(variables)]
        for _, index in sorted(priorities, reverse=True):
            name, is_numeric = variables[index], not sample.columns[indices[index]].levels
            if not is_numeric or name in forced or reasons.get(name) == "near-zero variance":
                continue
            r_squared, predictors = analyzer.regress_column(index)
            fits[name] = r_squared, tuple(dict.fromkeys(variables[column] for column in predictors))
            if r_squared >= self.redundancy_limit and name not in reasons:
                reasons[name] = "redundant"
                analyzer.is_available[index] = False
        dropped = (name for name in names if name in reasons)
        return [DroppedVariable(name, reasons[name], missing[name], *fits.get(name, (np.nan, ()))) for name in dropped]
