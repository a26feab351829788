"""Single-item models, fitted on the item's contingency table instead of its rows.

`values` holds the item's distinct answers in ascending order, and `counts` has shape (answer_count, 2).
"""

# ruff: noqa: NPY002 (inside compiled code, np.random is numba's own generator)

import numpy as np
from scipy.special import xlogy

from clinsift._jit import compiled
from clinsift._typing import Floats, Ints

# A decision value this close to zero is a tie, which counts as half correct.
_TIE_TOLERANCE = 1e-6


def compute_information_gain(counts: Floats) -> Floats:
    """Compute the class entropy less its entropy given the answer, in nats, over any leading axes."""
    by_answer, by_class, total = counts.sum(axis=-1), counts.sum(axis=-2), counts.sum(axis=(-2, -1))
    joint = xlogy(counts, counts).sum(axis=(-2, -1)) + xlogy(total, total)
    total_gain = joint - xlogy(by_answer, by_answer).sum(axis=-1) - xlogy(by_class, by_class).sum(axis=-1)
    return np.asarray(total_gain / total)


def compute_r_squared(values: Floats, counts: Floats) -> Floats:
    """Compute the in-sample R² of the class on the answer, over any leading axes; 0 for a constant item."""
    proportions = counts / counts.sum(axis=(-2, -1), keepdims=True)
    marginals, prevalence = proportions.sum(axis=-1), proportions[..., 1].sum(axis=-1)
    centred = values - (marginals @ values)[..., None]
    variance_product = (marginals * centred**2).sum(axis=-1) * prevalence * (1 - prevalence)
    covariance = (proportions[..., 1] * centred).sum(axis=-1)
    return np.where(variance_product > 1e-15, covariance**2 / np.maximum(variance_product, 1e-15), 0)


def compute_accuracy(votes: Floats, counts: Floats) -> Floats:
    """Compute the expected accuracy, where `votes` is each answer's probability of being predicted as class 1."""
    return np.asarray((votes * counts[..., 1] + (1 - votes) * counts[..., 0]).sum(axis=-1) / counts.sum(axis=(-2, -1)))


def convert_decisions_to_votes(decisions: Floats) -> Floats:
    return np.where(np.abs(decisions) < _TIE_TOLERANCE, 0.5, decisions > 0)


@compiled
def compute_svm_decisions(values: Floats, tables: Floats, costs: Floats) -> Floats:
    """Compute exact linear SVM decision values, as tables × costs × answers. The intercept is not penalised."""
    decisions = np.empty((len(tables), len(costs), len(values)))
    for table in range(len(tables)):
        counts = tables[table]
        for setting in range(len(costs)):
            cost = costs[setting]
            slope = _solve_svm_slope(values, counts, cost, 1) - _solve_svm_slope(values, counts, cost, 0)
            intercept = _solve_svm_intercept(values, counts, slope)
            for answer in range(len(values)):
                decisions[table, setting, answer] = slope * values[answer] + intercept
    return decisions


@compiled
def _solve_svm_slope(values: Floats, counts: Floats, cost: float, upper_class: int) -> float:
    """Return the slope if `upper_class` has the higher values, and otherwise 0.

    The dual pairs that class's lowest rows with the other's highest, until a pair clears the margin.
    """
    low, high = 0, len(values) - 1
    low_remaining, high_remaining = cost * counts[low, upper_class], cost * counts[high, 1 - upper_class]
    slope = 0.0
    while True:
        distance, paired = values[low] - values[high], min(low_remaining, high_remaining)
        if paired > 0 and distance > 0 and (slope + paired * distance) * distance >= 2:
            return float(max(slope, 2 / distance))
        slope += paired * distance
        low_remaining, high_remaining = low_remaining - paired, high_remaining - paired
        if low_remaining <= 0 and low + 1 < len(values):
            low += 1
            low_remaining = cost * counts[low, upper_class]
        elif high_remaining <= 0 and high > 0:
            high -= 1
            high_remaining = cost * counts[high, 1 - upper_class]
        else:
            return max(slope, 0.0)


@compiled
def _solve_svm_intercept(values: Floats, counts: Floats, slope: float) -> float:
    """Minimise the hinge loss: a quantile of its knots, or the midpoint where the minimum is flat."""
    size = len(values)
    cursors = np.zeros(2, dtype=np.int64)
    negative_gradient, flat_start = counts[:, 1].sum(), np.nan
    knot = 0.0
    while cursors[0] < size or cursors[1] < size:
        knot, label, answer = np.inf, 0, 0
        for side in range(2):
            index = size - 1 - cursors[side] if slope > 0 else cursors[side]
            if cursors[side] < size and 2 * side - 1 - slope * values[index] < knot:
                knot, label, answer = 2 * side - 1 - slope * values[index], side, index
        cursors[label] += 1
        negative_gradient -= counts[answer, label]
        if negative_gradient < -1e-9:
            break
        if negative_gradient < 1e-9 and np.isnan(flat_start):
            flat_start = knot
    return knot if np.isnan(flat_start) else (flat_start + knot) / 2


@compiled
def compute_neighbour_votes(values: Floats, tables: Floats, neighbour_counts: Floats, seed: int) -> Floats:
    """Compute the vote of exactly k neighbours at each answer, as tables × `neighbour_counts` × answers.

    The last neighbours are sampled from those at the same distance. A tied vote predicts class 0.
    """
    np.random.seed(seed)
    row_sums, event_sums = np.zeros((len(values) + 1, len(tables))), np.zeros((len(values) + 1, len(tables)))
    for answer in range(len(values)):
        for table in range(len(tables)):
            row_sums[answer + 1, table] = row_sums[answer, table] + tables[table, answer, 0] + tables[table, answer, 1]
            event_sums[answer + 1, table] = event_sums[answer, table] + tables[table, answer, 1]
    bounds = _find_neighbourhoods(values, row_sums, neighbour_counts)
    votes = np.empty((len(tables), len(neighbour_counts), len(values)))
    for table in range(len(tables)):
        for setting in range(len(neighbour_counts)):
            for answer in range(len(values)):
                low, high = bounds[table, setting, answer, 0], bounds[table, setting, answer, 1]
                outer_low, outer_high = bounds[table, setting, answer, 2], bounds[table, setting, answer, 3]
                voters = row_sums[high, table] - row_sums[low, table]
                event_votes = event_sums[high, table] - event_sums[low, table]
                tied = row_sums[outer_high, table] - row_sums[outer_low, table] - voters
                tied_events = event_sums[outer_high, table] - event_sums[outer_low, table] - event_votes
                if voters + tied <= neighbour_counts[setting]:  # every tied row votes, so none is sampled
                    voters, event_votes, tied = voters + tied, event_votes + tied_events, 0.0
                while tied > 0 and voters < neighbour_counts[setting]:
                    is_event = np.random.random() * tied < tied_events
                    voters, tied = voters + 1, tied - 1
                    event_votes, tied_events = event_votes + is_event, tied_events - is_event
                votes[table, setting, answer] = 2 * event_votes > voters
    return votes


@compiled
def _find_neighbourhoods(values: Floats, row_sums: Floats, neighbour_counts: Floats) -> Ints:
    """Return tables × settings × answers × 4: the widest answer range with fewer than k rows, and the next wider.

    `row_sums` holds cumulative row counts, as answers × tables. The ranges around an answer are the same in every
    table, so they are listed once, and each search starts where it ended for the previous answer.
    """
    size, table_count = len(values), row_sums.shape[1]
    bounds = np.empty((table_count, len(neighbour_counts), size, 4), dtype=np.int32)
    steps = np.ones((table_count, len(neighbour_counts)), np.int64)
    low, high = np.empty(size + 1, dtype=np.uint32), np.empty(size + 1, dtype=np.uint32)
    for answer in range(size):
        below, above, listed = answer, answer + 1, 0
        low[0] = high[0] = answer + 1
        for table in range(table_count):
            for setting in range(len(neighbour_counts)):
                step, k = max(1, min(steps[table, setting], listed)), neighbour_counts[setting]
                while step > 1 and row_sums[high[step - 1], table] - row_sums[low[step - 1], table] >= k:
                    step -= 1
                while True:
                    if step > listed:
                        down = values[answer] - values[below] if below >= 0 else np.inf
                        up = values[above] - values[answer] if above < size else np.inf
                        below, above, listed = below - (down <= up + 1e-9), above + (up <= down + 1e-9), step
                        low[step], high[step] = below + 1, above
                    if row_sums[high[step], table] - row_sums[low[step], table] >= k or high[step] - low[step] == size:
                        break
                    step += 1
                steps[table, setting] = step
                bounds[table, setting, answer, 0], bounds[table, setting, answer, 1] = low[step - 1], high[step - 1]
                bounds[table, setting, answer, 2], bounds[table, setting, answer, 3] = low[step], high[step]
    return bounds
