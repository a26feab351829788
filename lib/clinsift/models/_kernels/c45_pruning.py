"""Compiled loops that prune a grown C4.5 tree by a pessimistic estimate of its errors (Quinlan, 1993)."""

import numpy as np

from clinsift._jit import compiled
from clinsift._typing import Floats, Ints
from clinsift.models._kernels.c45 import (
    BRANCH_COUNT,
    EPSILON,
    FIRST_CHILD,
    CodedRows,
    partition_rows,
    sum_class_weights,
)


@compiled
def collapse_subtrees(nodes: Ints, sums: Floats) -> None:
    """Make a leaf of every subtree that misclassifies as many training rows as a leaf would."""
    errors = np.zeros(len(nodes))
    for node in range(len(nodes) - 1, -1, -1):
        leaf_errors = min(sums[node, 0], sums[node, 1])
        for child in range(nodes[node, FIRST_CHILD], nodes[node, FIRST_CHILD] + nodes[node, BRANCH_COUNT]):
            errors[node] += errors[child]
        if nodes[node, BRANCH_COUNT] == 0:
            errors[node] = leaf_errors
        elif errors[node] >= leaf_errors - 1e-3:
            nodes[node, BRANCH_COUNT] = 0


@compiled
def _estimate_leaf_errors(non_events: float, events: float, confidence: float, z: float) -> float:
    """Return a leaf's errors at the upper confidence limit. `z` is the normal quantile of `confidence`."""
    total, errors = non_events + events, min(non_events, events)
    if total < EPSILON:
        return 0.0
    clipped_errors = max(errors, 1.0)
    if clipped_errors + 0.5 >= total:
        upper = max(total, clipped_errors)
    else:
        rate = (clipped_errors + 0.5) / total
        half_width = z * np.sqrt(rate * (1 - rate) / total + z * z / (4 * total * total))
        upper = total * (rate + z * z / (2 * total) + half_width) / (1 + z * z / total)
    if errors >= 1:
        return upper
    zero_error_limit: float = total * (1 - confidence ** (1 / total))  # exact; up to one error, interpolate
    return zero_error_limit + errors * (upper - zero_error_limit)


@compiled
def _estimate_raised_errors(
    codes: Ints, y: Ints, rows: Ints, weights: Floats, nodes: Ints, top: int, limit: float, confidence: float, z: float
) -> float:
    """Estimate the errors of the subtree at `top` on all `rows`, stopping once they exceed `limit`."""
    errors, pending = 0.0, [(top, rows, weights)]
    while pending and errors <= limit:
        node, rows, weights = pending.pop()
        if nodes[node, BRANCH_COUNT] == 0:
            non_events, events = sum_class_weights(y, rows, weights)
            errors += _estimate_leaf_errors(non_events, events, confidence, z)
            continue
        rows, weights, ends = partition_rows(codes, rows, weights, nodes[node])
        for branch in range(nodes[node, BRANCH_COUNT]):
            part = slice(ends[branch], ends[branch + 1])
            pending.append((nodes[node, FIRST_CHILD] + branch, rows[part], weights[part]))
    return errors


@compiled
def prune_subtrees(training: CodedRows, nodes: Ints, sums: Floats, confidence: float, z: float) -> None:
    """From the leaves up, replace each subtree with a leaf, or with its largest branch, if that is no worse."""
    codes, y, weights = training
    errors = np.zeros(len(nodes))
    pending: list[tuple[int, bool, Ints, Floats]] = [(0, False, np.arange(len(y)).astype(np.uint32), weights)]
    while pending:
        node, children_done, rows, row_weights = pending.pop()
        first, branches = nodes[node, FIRST_CHILD], nodes[node, BRANCH_COUNT]
        if not children_done:
            sums[node, 0], sums[node, 1] = non_events, events = sum_class_weights(y, rows, row_weights)
            errors[node] = _estimate_leaf_errors(non_events, events, confidence, z)
            if branches:
                pending.append((node, True, rows, row_weights))
                rows, row_weights, ends = partition_rows(codes, rows, row_weights, nodes[node])
                for branch in range(branches):
                    part = slice(ends[branch], ends[branch + 1])
                    pending.append((first + branch, False, rows[part], row_weights[part]))
            continue
        subtree_errors, largest = 0.0, first
        for child in range(first, first + branches):
            subtree_errors += errors[child]
            if sums[child, 0] + sums[child, 1] >= sums[largest, 0] + sums[largest, 1] - EPSILON:
                largest = child
        tolerance = 0.1 + EPSILON  # a near tie selects the smaller tree
        limit = subtree_errors + tolerance
        raised = _estimate_raised_errors(codes, y, rows, row_weights, nodes, largest, limit, confidence, z)
        if errors[node] <= min(subtree_errors, raised) + tolerance:
            nodes[node, BRANCH_COUNT] = 0
        elif raised <= limit:
            for column in range(nodes.shape[1]):
                nodes[node, column] = nodes[largest, column]
            pending.append((node, False, rows, row_weights))
        else:
            errors[node] = subtree_errors
