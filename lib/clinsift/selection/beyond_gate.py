"""Decomposition of an item's information into the part from its filter questions (gates) and the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from clinsift._jit import compiled
from clinsift._typing import Bools, Floats, Ints
from clinsift.data.decoding import NOT_ASKED
from clinsift.data.design import Design
from clinsift.models.encoding import Sample, compute_level_codes

NUMBER_BINS = 5
# Items with a larger p-value are ranked last, by p-value: ranking by size would favour items with many levels.
ADDED_INFORMATION_ALPHA = 0.001


@dataclass(frozen=True)
class ItemLevels:
    """Arrays of items × rows: the item's level, whether it was answered, and the joint level of its gates."""

    names: list[str]
    levels: Ints
    answered_mask: Bools
    strata: Ints

    @classmethod
    def from_sample(cls, sample: Sample, above: Mapping[str, Sequence[str]]) -> Self:
        """Encode the items in `above`, which maps each to its gates. Numeric items get `NUMBER_BINS` bins."""
        names = list(above)
        column_indices: dict[str, list[int]] = {name: [] for name in names}
        for index, column in enumerate(sample.columns):
            column_indices.get(column.variable, []).append(index)
        levels, answered = np.zeros((len(names), len(sample)), np.int32), np.zeros((len(names), len(sample)), bool)
        for item, indices in enumerate(column_indices.values()):
            codes = compute_level_codes(sample.X[:, indices]) if indices else np.zeros(len(sample))
            answered[item] = known = ~np.isnan(codes)
            distinct, level = np.unique(codes[known], return_inverse=True)
            if len(distinct) > NUMBER_BINS and not sample.columns[indices[0]].levels:
                level = np.searchsorted(np.quantile(level, np.arange(1, NUMBER_BINS) / NUMBER_BINS), level)
            levels[item, known] = level + 1
            for index in indices:
                if sample.columns[index].levels == (NOT_ASKED,):
                    answered[item] &= sample.X[:, index] != 1
        joint: dict[tuple[str, ...], Ints] = {(): np.zeros(len(sample), np.int32)}
        for gates in map(tuple, above.values()):
            if gates not in joint:
                gate_levels = levels[[names.index(gate) for gate in gates]]
                joint[gates] = np.unique(gate_levels, axis=1, return_inverse=True)[1].astype(np.int32).ravel()
        return cls(names, levels, answered, np.array([joint[tuple(gates)] for gates in above.values()]))


def split_information(items: ItemLevels, y: Ints, design: Design, rows: Ints | None = None) -> pd.DataFrame:
    """Split each item's information about a two-class outcome into a part from its gates and a part from its answers.

    Information is in nats, and is corrected for its expected value under independence.

    Parameters
    ----------
    items : ItemLevels
        The items and the levels of their gates, from `ItemLevels.from_sample`.
    y : array of shape (row_count,)
        The binary outcome; 1 is the event.
    design : Design
        The weights and subjects of the rows.
    rows : array of int, optional
        The indices of the rows to use. By default, all.

    Returns
    -------
    DataFrame
        A row for each item, most informative first. `adds` is the information in its answers within the levels of
        its gates, and `p` tests that. `from_gate` is the rest of its `total`, which comes from who was asked or
        chose to answer.
    """
    rows = np.arange(len(y)) if rows is None else rows
    y, weights = y[rows].astype(np.int64), _compute_effective_weights(design.take(rows))
    levels, answered, strata = items.levels[:, rows], items.answered_mask[:, rows], items.strata[:, rows]
    total, total_null_mean, _ = _sum_deviances(levels, np.ones_like(answered), np.zeros_like(strata), y, weights)
    statistic, null_mean, degrees = _sum_deviances(levels, answered, strata, y, weights)
    # Scaling the statistic to its exact null mean keeps the test calibrated in sparse tables.
    p = np.where(null_mean > 1e-9, chdtrc(np.maximum(degrees, 1), statistic * degrees / np.maximum(null_mean, 1e-9)), 1)
    table = pd.DataFrame({"total": total - total_null_mean, "adds": statistic - null_mean}, items.names)
    table /= float(2 * weights.sum())
    table = table.assign(from_gate=(table["total"] - table["adds"].clip(lower=0)).clip(lower=0), p=p)
    return table.take(np.argsort(np.where(p < ADDED_INFORMATION_ALPHA, -table["adds"], p), kind="stable"))


def _compute_effective_weights(design: Design) -> Floats:
    """Return weights that sum to Kish's effective number of subjects."""
    weights = design.weights * design.subject_fractions
    by_subject = np.bincount(np.unique(design.people, return_inverse=True)[1], weights)
    return np.asarray(weights * by_subject.sum() / (by_subject @ by_subject))


@compiled
def _sum_deviances(levels: Ints, used: Bools, strata: Ints, y: Ints, weights: Floats) -> Floats:
    """Return each item's G statistic, null mean and degrees of freedom, summed over strata."""
    totals = np.zeros((3, len(levels)))
    for item in range(len(levels)):
        counts = np.zeros((strata[item].max() + 1, levels[item].max() + 1, 2))
        for row in range(len(y)):
            if used[item, row]:
                counts[strata[item, row], levels[item, row], y[row]] += weights[row]
        for stratum in range(len(counts)):
            table = counts[stratum]
            non_events, events = table[:, 0].sum(), table[:, 1].sum()
            if non_events == 0 or events == 0:
                continue
            totals[2, item] -= 1
            for level in range(len(table)):
                size = table[level, 0] + table[level, 1]
                if size > 0:
                    totals[0, item] += _compute_deviance(table[level, 1], size, events / (non_events + events))
                    margins = max(1, round(size)), max(1, round(events)), max(1, round(non_events))
                    totals[1, item] += _compute_null_deviance(*margins)
                    totals[2, item] += 1
    return totals


@compiled
def _compute_deviance(events: float, size: float, prevalence: float) -> float:
    total = events * np.log(events / (size * prevalence)) if events > 0 else 0.0
    if size - events > 1e-12:
        total += (size - events) * np.log((size - events) / (size * (1 - prevalence)))
    return float(2 * total)


@compiled
def _compute_null_deviance(size: int, events: int, non_events: int) -> float:
    """Return a level's exact mean deviance over the hypergeometric distribution of its event count."""
    row_count = events + non_events
    size = min(size, row_count)
    centre = size * events / row_count
    radius = 8 * np.sqrt(centre * non_events / row_count * (row_count - size) / row_count) + 8
    first = max(0, size - non_events, int(centre - radius))
    probability, total, mean = 1.0, 0.0, 0.0  # relative to the probability of the first count
    for count in range(first, min(size, events, int(centre + radius)) + 1):
        total += probability
        mean += probability * _compute_deviance(count, size, events / row_count)
        probability *= (events - count) * (size - count) / ((count + 1) * (non_events - size + count + 1))
    return mean / total
