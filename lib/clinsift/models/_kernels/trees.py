"""Compiled loops that grow and apply trees. One grower serves the pruned tree, the forest and boosting.

Splits minimise weighted squared error, which for a 0/1 outcome is the Gini criterion. Columns come as at
most 64 bins, so the bins that a node occupies fit in one machine word and small nodes cost little.
"""

# ruff: noqa: NPY002 (inside compiled code, np.random is numba's own generator)

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from clinsift._jit import compiled
from clinsift._typing import Floats, Ints

MAX_BINS = 64
_LANES = 4

# Columns of the integer and float tables that describe one tree's nodes.
FEATURE, CUT, LEFT_CHILD, START, STOP = range(5)
WEIGHT, TARGET_SUM, GAIN = range(3)


class BoostingSettings(NamedTuple):
    """The hyperparameters that the boosting kernels take. `max_features` columns are tried at each split."""

    rounds: int
    splits: int
    max_features: int
    rate: float
    subsample: float
    min_leaf: float


@compiled
def grow_tree(
    bins: Ints,
    rows: Ints,
    weights: Floats,
    totals: Floats,
    max_features: int,
    min_split: float,
    min_leaf: float,
    max_splits: int,
    nodes: Ints,
    sums: Floats,
) -> int:
    """Grow one tree into `nodes` and `sums`, and return its size.

    `bins` is columns × rows, and `totals` is weight × target. `rows` is reordered so that each node owns a
    range of it. Each node tries `max_features` random columns. If `max_splits` > 0, growth is best-first.
    """
    features, columns = np.arange(len(bins)), np.empty(_LANES, dtype=np.uint32)
    histogram = np.zeros((_LANES, MAX_BINS, 2))
    queue = np.empty(len(rows) + 1, dtype=np.int64)
    nodes[0, START], nodes[0, STOP] = 0, len(rows)
    size, examined, queue_size = 1, 0, 0
    while True:
        can_split = max_splits == 0 or size // 2 < max_splits
        for node in range(examined, size):
            start, stop = nodes[node, START], nodes[node, STOP]
            weight = total = squares = 0.0
            for index in range(start, stop):
                row = rows[index]
                weight += weights[row]
                total += totals[row]
                squares += totals[row] * totals[row] / weights[row]
            nodes[node, FEATURE], nodes[node, CUT], nodes[node, LEFT_CHILD] = -1, 0, -1
            sums[node, WEIGHT], sums[node, TARGET_SUM], sums[node, GAIN] = weight, total, 0.0
            if not can_split or weight < min_split or squares * weight - total * total <= 1e-12 * weight:
                continue
            # The gain of a split is best_contrast / best_balance / weight; comparing cross products avoids a division.
            best_contrast, best_balance = 1e-12 * weight, 1.0
            shuffle_prefix(features, max_features if max_features < len(bins) else 0)
            # Four columns share a pass over the rows. The last pass is padded with repeats, which are never selected.
            for first in range(0, max_features, _LANES):
                for lane in range(_LANES):
                    columns[lane] = features[min(first + lane, max_features - 1)]
                a, b, c, d = columns[0], columns[1], columns[2], columns[3]
                in_a = in_b = in_c = in_d = np.uint64(0)
                for index in range(np.uint64(start), np.uint64(stop)):
                    row = rows[index]
                    slots = bins[a, row], bins[b, row], bins[c, row], bins[d, row]
                    row_weight, row_total = weights[row], totals[row]
                    for lane in range(_LANES):
                        histogram[lane, slots[lane], 0] += row_weight
                        histogram[lane, slots[lane], 1] += row_total
                    in_a, in_b = in_a | _make_bit_mask(slots[0]), in_b | _make_bit_mask(slots[1])
                    in_c, in_d = in_c | _make_bit_mask(slots[2]), in_d | _make_bit_mask(slots[3])
                for lane, occupied in enumerate((in_a, in_b, in_c, in_d)):
                    below = below_total = 0.0
                    while occupied:
                        slot = trailing_zeros(occupied)
                        occupied &= occupied - np.uint64(1)
                        below += histogram[lane, slot, 0]
                        below_total += histogram[lane, slot, 1]
                        histogram[lane, slot, 0] = histogram[lane, slot, 1] = 0.0
                        contrast = (below_total * weight - total * below) ** 2
                        balance = below * (weight - below)
                        better = contrast * best_balance > best_contrast * balance and occupied
                        if better and first + lane < max_features and min(below, weight - below) >= min_leaf:
                            best_contrast, best_balance = contrast, balance
                            nodes[node, FEATURE] = columns[lane]
                            nodes[node, CUT] = (slot + trailing_zeros(occupied)) >> np.uint64(1)
            if nodes[node, FEATURE] >= 0:
                sums[node, GAIN] = best_contrast / best_balance / weight
                queue[queue_size] = node
                queue_size += 1
        examined = size
        if not can_split or queue_size == 0:
            break
        best_index = queue_size = queue_size - 1
        for position in range(queue_size if max_splits else 0):
            if sums[queue[position], GAIN] > sums[queue[best_index], GAIN]:
                best_index = position
        node = queue[best_index]
        queue[best_index] = queue[queue_size]
        middle = nodes[node, START]
        for index in range(middle, nodes[node, STOP]):
            row = rows[index]
            rows[index], rows[middle] = rows[middle], row
            middle += bins[nodes[node, FEATURE], row] <= nodes[node, CUT]
        nodes[node, LEFT_CHILD] = size
        nodes[size, START], nodes[size, STOP] = nodes[node, START], middle
        nodes[size + 1, START], nodes[size + 1, STOP] = middle, nodes[node, STOP]
        size += 2
    for position in range(queue_size):
        nodes[queue[position], FEATURE] = -1
        sums[queue[position], GAIN] = 0.0
    return size


@compiled
def shuffle_prefix(items: Ints, count: int) -> None:
    """Swap `count` items, drawn without replacement, to the front."""
    for index in range(count):
        swap_index = index + int(np.random.random() * (len(items) - index))
        items[swap_index], items[index] = items[index], items[swap_index]


@compiled
def find_leaf(nodes: Ints, bins: Ints, row: int) -> int:
    node = 0
    while nodes[node, FEATURE] >= 0:
        node = nodes[node, LEFT_CHILD] + (bins[nodes[node, FEATURE], row] > nodes[node, CUT])
    return node


@compiled
def _make_bit_mask(position: int) -> np.uint64:
    return np.uint64(1) << np.uint64(position)


@compiled
def store_tree(
    nodes: Ints, leaves: Floats, edges: Floats, offset: int, feature: Ints, left: Ints, value: Floats
) -> None:
    for node in range(len(leaves)):
        split = nodes[node, FEATURE]
        feature[offset + node] = split
        left[offset + node] = offset + nodes[node, LEFT_CHILD] if split >= 0 else 0
        value[offset + node] = edges[split, nodes[node, CUT]] if split >= 0 else leaves[node]


@compiled
def grow_forest(
    bins: Ints, edges: Floats, y: Floats, weights: Floats, unit: Ints, trees: int, max_features: int, seed: int
) -> tuple[Ints, Ints, Ints, Floats, Ints]:
    """Grow unpruned trees on bootstrap samples of units. Also return the in-bag counts (trees × rows)."""
    np.random.seed(seed)
    count = len(y)
    nodes, sums = np.empty((2 * count, 5), dtype=np.int64), np.empty((2 * count, 3))
    roots, in_bag = np.empty(trees, dtype=np.int32), np.zeros((trees, count), dtype=np.uint8)
    capacity = 2 * count * trees  # pages are allocated only when written
    feature, left, value = np.empty(capacity, dtype=np.int32), np.empty(capacity, dtype=np.int32), np.empty(capacity)
    rows, bag_weights, totals = np.empty(count, dtype=np.uint32), np.empty(count), np.empty(count)
    leaves, unit_counts = np.empty(2 * count), np.empty(unit.max() + 1, dtype=np.uint8)
    offset = 0
    for tree in range(trees):
        unit_counts[:] = 0
        for _ in range(len(unit_counts)):
            unit_counts[int(np.random.random() * len(unit_counts))] += 1
        bag_size = 0
        for row in range(count):
            in_bag[tree, row] = unit_counts[unit[row]]
            bag_weights[row] = weights[row] * in_bag[tree, row]
            totals[row] = bag_weights[row] * y[row]
            rows[bag_size] = row
            bag_size += in_bag[tree, row] > 0
        size = grow_tree(bins, rows[:bag_size], bag_weights, totals, max_features, 0.0, 0.0, 0, nodes, sums)
        for node in range(size):
            leaves[node] = sums[node, TARGET_SUM] / sums[node, WEIGHT]
        store_tree(nodes, leaves[:size], edges, offset, feature, left, value)
        roots[tree] = offset
        offset += size
    return roots, feature[:offset].copy(), left[:offset].copy(), value[:offset].copy(), in_bag


@compiled
def grow_boosted_trees(
    bins: Ints, edges: Floats, y: Floats, weights: Floats, start: float, settings: BoostingSettings, seed: int
) -> tuple[Ints, Ints, Ints, Floats, Floats]:
    """Friedman's stochastic gradient boosting for log loss. Also returns each column's total gain."""
    np.random.seed(seed)
    trees, splits, max_features, rate, subsample, min_leaf = settings
    count, max_nodes = len(y), 2 * splits + 1
    bag_size = max(1, int(subsample * count))
    nodes, sums, leaves = np.empty((max_nodes, 5), dtype=np.int64), np.empty((max_nodes, 3)), np.zeros(max_nodes)
    roots, gains = np.empty(trees, dtype=np.int32), np.zeros(len(bins))
    capacity = max_nodes * trees
    feature, left, value = np.empty(capacity, dtype=np.int32), np.empty(capacity, dtype=np.int32), np.empty(capacity)
    rows, log_odds = np.empty(count, dtype=np.uint32), np.empty(count)
    totals, curvature = np.empty(count), np.empty(count)
    for row in range(count):
        rows[row], log_odds[row] = row, start
    offset = 0
    for tree in range(trees):
        shuffle_prefix(rows, bag_size)
        for row in rows[:bag_size]:
            risk = 1 / (1 + np.exp(-log_odds[row]))
            totals[row], curvature[row] = weights[row] * (y[row] - risk), weights[row] * risk * (1 - risk)
        size = grow_tree(bins, rows[:bag_size], weights, totals, max_features, 0.0, min_leaf, splits, nodes, sums)
        for node in range(size):
            if nodes[node, FEATURE] >= 0:
                gains[nodes[node, FEATURE]] += sums[node, GAIN]
                continue
            hessian = 1e-12
            for index in range(nodes[node, START], nodes[node, STOP]):
                hessian += curvature[rows[index]]
            leaves[node] = rate * sums[node, TARGET_SUM] / hessian
        for row in range(count):
            log_odds[row] += leaves[find_leaf(nodes, bins, row)]
        store_tree(nodes, leaves[:size], edges, offset, feature, left, value)
        roots[tree] = offset
        offset += size
    return roots, feature[:offset].copy(), left[:offset].copy(), value[:offset].copy(), gains


@compiled
def grow_softmax_trees(
    bins: Ints, edges: Floats, y: Ints, weights: Floats, start: Floats, settings: BoostingSettings, seed: int
) -> tuple[Ints, Ints, Ints, Floats, Ints, Floats]:
    """Boost one tree for each class in each round. Also return the node counts and each column's total gain."""
    np.random.seed(seed)
    rounds, splits, max_features, rate, subsample, min_leaf = settings
    count, classes, max_nodes = len(y), len(start), 2 * splits + 1
    bag_size = max(1, int(subsample * count))
    nodes, sums, leaves = np.empty((max_nodes, 5), dtype=np.int64), np.empty((max_nodes, 3)), np.zeros(max_nodes)
    roots, sizes = np.zeros((classes, rounds), dtype=np.int32), np.zeros(classes, dtype=np.int64)
    shape = classes, max_nodes * rounds
    feature, left, value = np.full(shape, -1, dtype=np.int32), np.zeros(shape, dtype=np.int32), np.zeros(shape)
    rows, gains, totals = np.arange(count).astype(np.uint32), np.zeros(len(bins)), np.empty(count)
    # Scores are kept as their exponentials, so a tree costs one exp for each leaf and none for each row.
    odds, risks = np.empty((classes, count)), np.empty((classes, count))
    for label in range(classes):
        odds[label] = np.exp(start[label])
    # Of two classes, the first keeps trees that are a single leaf of 0.
    first_label, step = (1, rate) if classes == 2 else (0, rate * (classes - 1) / classes)
    sizes[0] = first_label
    for round_index in range(rounds):
        shuffle_prefix(rows, bag_size)
        for row in range(count):
            total = 0.0
            for label in range(classes):
                total += odds[label, row]
            for label in range(classes):
                odds[label, row] = risks[label, row] = max(odds[label, row] / total, 1e-200)
        for label in range(first_label, classes):
            for row in rows[:bag_size]:
                totals[row] = weights[row] * ((y[row] == label) - risks[label, row])
            size = grow_tree(bins, rows[:bag_size], weights, totals, max_features, 0.0, min_leaf, splits, nodes, sums)
            for node in range(size):
                if nodes[node, FEATURE] >= 0:
                    gains[nodes[node, FEATURE]] += sums[node, GAIN]
                    continue
                curvature = 1e-12
                for row in rows[nodes[node, START] : nodes[node, STOP]]:
                    curvature += weights[row] * risks[label, row] * (1 - risks[label, row])
                leaves[node] = min(10.0, max(-10.0, step * sums[node, TARGET_SUM] / curvature))
            store_tree(nodes, leaves[:size], edges, sizes[label], feature[label], left[label], value[label])
            roots[label, round_index] = sizes[label]
            sizes[label] += size
            factors = np.exp(leaves)
            for row in range(count):
                odds[label, row] *= factors[find_leaf(nodes, bins, row)]
    return roots, feature, left, value, sizes, gains


@compiled
def sum_leaf_values(X: Floats, roots: Ints, feature: Ints, left: Ints, value: Floats) -> Floats:
    """Sum each row's leaf values over the trees."""
    total = np.zeros(len(X))
    for root in roots:
        for row in range(len(X)):
            node = root
            while feature[node] >= 0:
                node = left[node] + (X[row, feature[node]] > value[node])
            total[row] += value[node]
    return total


@compiled
def compute_permutation_losses(
    X: Floats, y: Floats, weights: Floats, variable: Ints, forest: tuple[Ints, Ints, Ints, Floats, Ints], seed: int
) -> Floats:
    """Return the mean increase in out-of-bag error when a variable is permuted. `forest` is from `grow_forest`."""
    np.random.seed(seed)
    roots, feature, left, value, in_bag = forest
    losses = np.zeros(variable.max() + 1)
    out_of_bag, on_path = np.empty(len(X), dtype=np.int64), np.empty(len(X), dtype=np.int64)
    last_visit = np.zeros(len(losses), dtype=np.int64)
    visit = 0
    for tree in range(len(roots)):
        count, weight = 0, 0.0
        for row in range(len(X)):
            if in_bag[tree, row] == 0:
                out_of_bag[count] = row
                count += 1
                weight += weights[row]
        for row in out_of_bag[:count]:
            # Only the variables on a row's path can change its leaf, starting at the first node that splits on each.
            visit += 1
            node, path_length = roots[tree], 0
            while feature[node] >= 0:
                if last_visit[variable[feature[node]]] != visit:
                    last_visit[variable[feature[node]]] = visit
                    on_path[path_length] = node
                    path_length += 1
                node = left[node] + (X[row, feature[node]] > value[node])
            error = (y[row] - value[node]) ** 2
            for node in on_path[:path_length]:
                permuted, donor = variable[feature[node]], out_of_bag[int(np.random.random() * count)]
                while feature[node] >= 0:
                    source = donor if variable[feature[node]] == permuted else row
                    node = left[node] + (X[source, feature[node]] > value[node])
                losses[permuted] += ((y[row] - value[node]) ** 2 - error) * weights[row] / weight
    return losses / len(roots)
