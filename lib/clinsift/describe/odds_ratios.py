"""Each variable's distribution by outcome, and its odds ratios with and without the survey design."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.data.cohort import Cohort
from clinsift.describe.group_tests import compute_chi_squared, count_by_level_and_class
from clinsift.validation.survey import Estimate, Survey

_BIN_COUNT = 4


@dataclass(frozen=True)
class VariableOddsRatios:
    """`counts` is levels × classes, unweighted. The log odds ratios compare each level with the first."""

    variable: str
    levels: list[str]
    counts: Ints
    unweighted: list[Estimate]
    weighted: list[Estimate]

    @property
    def association(self) -> float:
        """Pearson's chi-squared minus its degrees of freedom, for ranking variables."""
        return compute_chi_squared(self.counts) - len(self.levels) + 1 if self.counts.sum(axis=0).all() else 0.0


def compute_odds_ratios(cohort: Cohort, name: str, survey: Survey) -> VariableOddsRatios | None:
    """Return None if the variable has fewer than two levels. Numbers are binned by quantile."""
    level, labels = discretize_variable(cohort, name)
    if len(labels) < 2:
        return None
    counts = count_by_level_and_class(level, cohort.outcome, len(labels))
    weighted = survey.log_odds_ratios(level, cohort.outcome, len(labels))
    unweighted = [Estimate(np.nan, np.nan, 0)] * len(labels)
    for index in range(1, len(labels)):
        if (cells := counts[[0, index]].ravel()).all():  # Woolf's standard error
            log_odds_ratio = float(np.log(cells) @ [1, -1, -1, 1])
            unweighted[index] = Estimate(log_odds_ratio, float(np.sqrt((1 / cells).sum())), int(counts.sum()) - 2)
    return VariableOddsRatios(name, labels, counts, unweighted, weighted)


def discretize_variable(cohort: Cohort, name: str) -> tuple[Ints, list[str]]:
    """Return each row's index among the observed levels or bins (-1 if missing), and their labels."""
    column = cohort.values[name]
    if not cohort.schema.variables[name].is_continuous:
        codes = column.cat.codes.to_numpy(dtype=int)
        occurs = np.bincount(codes + 1, minlength=len(column.cat.categories) + 1)[1:] > 0
        return np.append(np.cumsum(occurs) - 1, -1)[codes], list(column.cat.categories[occurs])
    numbers = column.to_numpy()
    observed = np.sort(numbers[~np.isnan(numbers)])
    if not len(observed):
        return np.full(len(numbers), -1), []
    edges = _compute_bin_edges(observed)
    level = np.where(np.isnan(numbers), -1, np.searchsorted(edges, numbers))
    if not edges:
        return level, ["all"]
    # A bin is labelled by its edges, never by the minimum or maximum, which may identify a subject.
    first = f"{edges[0]:g}" if edges[0] == observed[0] else f"up to {edges[0]:g}"
    if (observed == np.floor(observed)).all():
        middle = [f"{low + 1:g} to {high:g}" if high > low + 1 else f"{high:g}" for low, high in pairwise(edges)]
        return level, [first, *middle, f"{edges[-1] + 1:g} or more"]
    return level, [first, *(f"over {low:g}, up to {high:g}" for low, high in pairwise(edges)), f"over {edges[-1]:g}"]


def _compute_bin_edges(ordered: Floats) -> list[float]:
    """Compute rounded upper edges for all bins but the last. Each is a quantile of the rest, so ties share a bin."""
    edges, remaining = [], ordered
    for remaining_bins in range(_BIN_COUNT, 1, -1):
        if remaining[0] == remaining[-1]:
            break
        edge = float(min(remaining[(len(remaining) - 1) // remaining_bins], remaining[remaining < remaining[-1]][-1]))
        rounded = float(f"{edge:.3g}")
        edges.append(rounded if remaining[0] <= rounded < remaining[-1] else edge)
        remaining = remaining[remaining > edges[-1]]
    return edges
