"""Kernels that grow and apply a two-class C4.5 tree (Quinlan 1993, and 1996 for numeric splits).

Values are rank codes, with 0 for missing. A row with a missing value descends every branch, with its weight divided
in proportion to the weight of the observed rows. A node's children are consecutive, and have higher indices than it.
"""

import numpy as np

from clinsift._jit import compiled
from clinsift._typing import Bools, Floats, Ints

# Columns of the table of nodes. A leaf has no branches, and a nominal split has a cut of 0.
FEATURE, CUT, FIRST_CHILD, BRANCH_COUNT = range(4)
EPSILON = 1e-6
_X_LOG_X = np.arange(4096) * np.log2(np.maximum(np.arange(4096), 1))
# Rank codes, classes and weights.
CodedRows = tuple[Ints, Ints, Floats]
# `values`, `starts`, `nominal` and `averaged`. A column's values are at `starts[column] + code`, and only `averaged`
# columns count towards the mean gain.
CodedColumns = tuple[Floats, Ints, Bools, Bools]


@compiled
def _compute_xlogx(weight: float) -> float:
    integer = int(weight)
    if integer == weight and integer < len(_X_LOG_X):
        return float(_X_LOG_X[integer])
    return float(weight * np.log2(weight)) if weight > EPSILON else 0.0


@compiled
def _compute_entropy(non_events: float, events: float) -> float:
    """Return the entropy in bits times the total weight."""
    return _compute_xlogx(non_events + events) - _compute_xlogx(non_events) - _compute_xlogx(events)


@compiled
def _score_nominal_split(
    histogram: Floats, start: int, codes: Ints, total: float, min_leaf: float
) -> tuple[float, float]:
    """Return the gain and gain ratio of a split by level. The gain is -1 if `min_leaf` forbids it."""
    large_branch_count = 0
    for code in codes:
        large_branch_count += histogram[start + code, 0] + histogram[start + code, 1] >= min_leaf - EPSILON
    if large_branch_count < 2:
        return -1.0, 0.0
    non_events = events = child_entropy = 0.0
    split_bits = _compute_xlogx(total) - _compute_xlogx(histogram[start, 0] + histogram[start, 1])
    for code in codes:
        index = start + code
        non_events, events = non_events + histogram[index, 0], events + histogram[index, 1]
        size_bits = _compute_xlogx(histogram[index, 0] + histogram[index, 1])
        child_entropy += size_bits - _compute_xlogx(histogram[index, 0]) - _compute_xlogx(histogram[index, 1])
        split_bits -= size_bits
    gain = _compute_entropy(non_events, events) - child_entropy
    gain = gain if gain > EPSILON else 0.0
    return gain / total, gain / split_bits if split_bits > EPSILON else 0.0


@compiled
def _score_numeric_split(
    histogram: Floats, values: Floats, start: int, codes: Ints, total: float, min_leaf: float
) -> tuple[float, float, int]:
    """Return the best threshold's gain, gain ratio and code. The gain is penalised for the threshold search."""
    non_events = events = 0.0
    for code in codes:
        non_events, events = non_events + histogram[start + code, 0], events + histogram[start + code, 1]
    known = non_events + events
    min_branch_weight = max(min_leaf, min(0.05 * known, 25.0))
    parent_entropy = _compute_entropy(non_events, events)
    low_non_events = low_events = best_gain = best_low = 0.0
    threshold_count = previous = below = above = 0
    for code in codes:
        low = low_non_events + low_events
        if previous and min(low, known - low) >= min_branch_weight - EPSILON:
            threshold_count += 1
            low_entropy = _compute_entropy(low_non_events, low_events)
            high_entropy = _compute_entropy(non_events - low_non_events, events - low_events)
            gain = (parent_entropy - low_entropy - high_entropy) / total
            if gain > best_gain + EPSILON:
                best_gain, best_low, below, above = gain, low, previous, code
        low_non_events += histogram[start + code, 0]
        low_events += histogram[start + code, 1]
        previous = code
    if not threshold_count or (best_gain := best_gain - np.log2(threshold_count) / total) < EPSILON:
        return -1.0, 0.0, 0
    split_bits = _compute_xlogx(total) - _compute_xlogx(best_low) - _compute_xlogx(known - best_low)
    split_bits -= _compute_xlogx(total - known)
    # The threshold is the largest value in the whole table that does not exceed the midpoint.
    midpoint = (values[start + below] + values[start + above]) / 2
    while below + 1 < above and values[start + below + 1] <= midpoint + 1e-9 * (values[start + above] - midpoint):
        below += 1
    return best_gain, best_gain * total / split_bits, below


@compiled
def partition_rows(codes: Ints, rows: Ints, weights: Floats, node: Ints) -> tuple[Ints, Floats, Ints]:
    """Return the rows and weights sorted by branch, and each branch's start offset."""
    feature, cut, branches = node[FEATURE], node[CUT], node[BRANCH_COUNT]
    row_branches = np.empty(len(rows), dtype=np.int32)
    fractions, starts = np.zeros(branches), np.zeros(branches + 1, dtype=np.int64)
    missing_count, total = 0, 0.0
    for index in range(len(rows)):
        code = np.int64(codes[rows[index], feature])
        row_branches[index] = branch = -1 if code == 0 else code - 1 if cut == 0 else int(code > cut)
        if branch < 0:
            missing_count += 1
        else:
            fractions[branch] += weights[index]
            total += weights[index]
            starts[branch + 1] += 1
    for branch in range(branches):
        fractions[branch] = fractions[branch] / total if total > 0 else 1 / branches
        starts[branch + 1] += starts[branch] + missing_count * (fractions[branch] > 0)
    sorted_rows, sorted_weights, offsets = np.empty(starts[-1], dtype=np.uint32), np.empty(starts[-1]), starts.copy()
    for index in range(len(rows)):
        row_branch = row_branches[index]
        for branch in range(max(row_branch, 0), row_branch + 1 if row_branch >= 0 else branches):
            if row_branch >= 0 or fractions[branch] > 0:
                sorted_rows[offsets[branch]] = rows[index]
                fraction = 1.0 if row_branch >= 0 else fractions[branch]
                sorted_weights[offsets[branch]] = weights[index] * fraction
                offsets[branch] += 1
    return sorted_rows, sorted_weights, starts


@compiled
def sum_class_weights(y: Ints, rows: Ints, weights: Floats) -> tuple[float, float]:
    non_events = events = 0.0
    for index in range(len(rows)):
        events += weights[index] * y[rows[index]]
        non_events += weights[index] * (1 - y[rows[index]])
    return non_events, events


@compiled
def _select_split(gains: Floats, ratios: Floats, averaged: Bools, features: Ints) -> int:
    """Return the feature with the highest gain ratio among those with at least the mean gain, or -1."""
    gain_sum, gain_count = 0.0, 0
    for feature in features:
        if gains[feature] >= 0 and averaged[feature]:
            gain_sum, gain_count = gain_sum + gains[feature], gain_count + 1
    best_feature, best_ratio = -1, 0.0
    for feature in features:
        is_eligible = gain_count > 0 and gains[feature] >= max(0.0, gain_sum / gain_count - 1e-3)
        if is_eligible and ratios[feature] > best_ratio + EPSILON:
            best_feature, best_ratio = feature, ratios[feature]
    return best_feature


@compiled
def _scan_codes(histogram: Floats, start: int, levels: int, present: Ints) -> int:
    """Write the codes with positive weight into `present`, in order, and return their count."""
    count = 0
    for code in range(1, levels + 1):
        present[count] = code
        count += histogram[start + code, 0] + histogram[start + code, 1] > 0
    return count


@compiled
def _insert_codes(codes: Ints, rows: Ints, feature: int, present: Ints) -> int:
    """As `_scan_codes`, by insertion sort, which is faster for few rows and many levels."""
    count = 0
    for row in rows:
        code, position = codes[row, feature], count
        while position and present[position - 1] > code:
            position -= 1
        if code and not (position and present[position - 1] == code):
            for index in range(count, position, -1):
                present[index] = present[index - 1]
            present[position], count = code, count + 1
    return count


@compiled
def grow_c45_tree(
    training: CodedRows, columns: CodedColumns, min_leaf: float, depth: int, nodes: Ints, sums: Floats
) -> int:
    """Grow a tree into `nodes` and `sums` (weight by class), and return its size, or -1 if they are too short."""
    codes, y, weights = training
    values, starts, nominal, averaged = columns
    column_count, size = len(nominal), 1
    histogram, scratch = np.zeros((starts[-1], 2)), np.zeros(starts[-1], dtype=np.int64)
    gains, ratios, cuts = np.zeros(column_count), np.zeros(column_count), np.zeros(column_count, dtype=np.int64)
    all_rows, all_features = np.arange(len(y)).astype(np.uint32), np.arange(column_count).astype(np.uint32)
    pending: list[tuple[int, int, Ints, Floats, Ints]] = [(0, depth, all_rows, weights, all_features)]
    while pending:
        node, depth_left, rows, row_weights, features = pending.pop()
        sums[node, 0], sums[node, 1] = non_events, events = sum_class_weights(y, rows, row_weights)
        total = non_events + events
        if depth_left == 0 or total < 2 * min_leaf - EPSILON or min(non_events, events) < EPSILON:
            continue
        for index in range(len(rows)):
            row, label, weight = rows[index], y[rows[index]], row_weights[index]
            for feature in features:
                histogram[np.uint64(starts[feature] + codes[row, feature]), label] += weight
        splittable, count = np.empty(len(features), dtype=np.uint32), 0
        for feature in features:
            start, levels = starts[feature], starts[feature + 1] - starts[feature] - 1
            if len(rows) ** 2 < levels:
                present = scratch[: _insert_codes(codes, rows, feature, scratch)]
            else:
                present = scratch[: _scan_codes(histogram, start, levels, scratch)]
            if nominal[feature]:
                gains[feature], ratios[feature] = _score_nominal_split(histogram, start, present, total, min_leaf)
            else:
                split = _score_numeric_split(histogram, values, start, present, total, min_leaf)
                gains[feature], ratios[feature], cuts[feature] = split
            histogram[start, 0] = histogram[start, 1] = 0.0
            for code in present:
                histogram[start + code, 0] = histogram[start + code, 1] = 0.0
            # A nominal split that has too few rows here has too few in every branch.
            splittable[count] = feature
            count += gains[feature] >= 0 or not nominal[feature]
        best_feature = _select_split(gains, ratios, averaged, features)
        if best_feature < 0:
            continue
        branches = starts[best_feature + 1] - starts[best_feature] - 1 if nominal[best_feature] else 2
        if size + branches > len(nodes):
            return -1
        nodes[node, FEATURE], nodes[node, CUT] = best_feature, cuts[best_feature]
        nodes[node, FIRST_CHILD], nodes[node, BRANCH_COUNT] = size, branches
        rows, row_weights, ends = partition_rows(codes, rows, row_weights, nodes[node])
        for branch in range(branches):
            part = slice(ends[branch], ends[branch + 1])
            pending.append((size + branch, depth_left - 1, rows[part], row_weights[part], splittable[:count]))
        size += branches
    return size


@compiled
def predict_c45_risk(
    X: Floats, feature: Ints, first: Ints, branches: Ints, by_level: Ints, value: Floats, fraction: Floats, risk: Floats
) -> Floats:
    """Return each row's leaf risk, averaged over the branches wherever its value is missing or unseen."""
    risks = np.zeros(len(X))
    stack, weights = np.empty(len(risk), dtype=np.int64), np.empty(len(risk))
    for row in range(len(X)):
        stack[0], weights[0], count = 0, 1.0, 1
        while count:
            count -= 1
            node, weight = stack[count], weights[count]
            if branches[node] == 0:
                risks[row] += weight * risk[node]
                continue
            observed, matched = X[row, feature[node]], -1
            for child in range(first[node], first[node] + branches[node]):
                if matched < 0 and (observed == value[child] if by_level[node] else observed <= value[child]):
                    matched = child
            if matched < 0 and not by_level[node] and not np.isnan(observed):
                matched = first[node] + 1
            for child in range(first[node], first[node] + branches[node]):
                if child == matched or (matched < 0 and fraction[child] > 0):
                    stack[count], weights[count] = child, weight if child == matched else weight * fraction[child]
                    count += 1
        risks[row] = min(risks[row], 1.0)
    return risks
