"""Two solvers for the linear SVM's dual. `signed` holds the rows, each multiplied by its class of -1 or 1."""

import numpy as np
from scipy.linalg.lapack import dposv

from clinsift._jit import compiled
from clinsift._typing import Floats

MAX_PASSES = 5_000
# Shrunk rows are reactivated at this interval of passes, in case the hyperplane has crossed them.
_UNSHRINK_INTERVAL = 200
# The passes of coordinate descent grow with the rows. Interior point steps hardly do, but each costs rows × columns².
_MAX_DESCENT_ROWS, _ROWS_PER_COLUMN = 2000, 10
_MAX_STEPS, _DUALITY_TOLERANCE, _ZERO_TOLERANCE = 100, 1e-9, 1e-6


def solve_dual(signed: Floats, costs: Floats, tolerance: float, seed: int) -> tuple[Floats, bool]:
    """Return the hyperplane and whether the solver converged."""
    if len(signed) > max(_MAX_DESCENT_ROWS, _ROWS_PER_COLUMN * signed.shape[1]):
        return solve_interior_point(signed[costs > 0], costs[costs > 0])
    return solve_coordinate_descent(signed, costs, tolerance, seed)


def solve_interior_point(signed: Floats, costs: Floats) -> tuple[Floats, bool]:
    """An interior point method whose steps solve a system of columns × columns (Ferris and Munson, 2002)."""
    # For each row: the slack of its dual variable to 0 and to its cost, and the multipliers of those two bounds.
    slack, multipliers, signs = np.array([costs, costs]) / 2, np.ones((2, len(costs))), np.array([[1.0], [-1.0]])
    plane, centring = slack[0] @ signed, 0.3
    for _ in range(_MAX_STEPS):
        hinge, implied = 1 - signed @ plane, slack[0] @ signed
        primal = plane @ plane / 2 + costs @ np.maximum(hinge, 0)
        if primal - slack[0].sum() + implied @ implied / 2 <= _DUALITY_TOLERANCE * primal:
            return np.where(np.abs(plane) < _ZERO_TOLERANCE * np.abs(plane).max(), 0, plane), True
        barrier, scaling = centring * np.mean(slack * multipliers) / slack, 1 / (multipliers / slack).sum(axis=0)
        residual = scaling * (hinge + barrier[0] - barrier[1])
        system = np.eye(len(plane)) + (signed.T * scaling) @ signed
        _, plane_step, failed = dposv(system, residual @ signed + implied - plane)
        if failed:
            break
        slack_step = signs * (residual - scaling * (signed @ plane_step))
        dual_step = barrier - multipliers * (1 + slack_step / slack)
        length = 1 / max(1, -(slack_step / slack).min() / 0.99, -(dual_step / multipliers).min() / 0.99)
        plane, slack = plane + length * plane_step, slack + length * slack_step
        multipliers = multipliers + length * dual_step
        centring = max(0.05, (1 - length) ** 2)
    return plane, False


@compiled
def solve_coordinate_descent(signed: Floats, costs: Floats, tolerance: float, seed: int) -> tuple[Floats, bool]:
    """Dual coordinate descent with shrinking (Hsieh and others, 2008)."""
    np.random.seed(seed)  # noqa: NPY002 (numba's own generator)
    row_count, column_count = signed.shape
    plane, dual = np.zeros(column_count), np.zeros(row_count)
    squared_norms = np.zeros(row_count)
    for row in range(row_count):
        for column in range(column_count):
            squared_norms[row] += signed[row, column] ** 2
    order, active = np.arange(row_count), row_count
    upper_bound, lower_bound = np.inf, -np.inf
    for passes in range(1, MAX_PASSES + 1):
        highest, lowest = 0.0, 0.0
        index = 0
        while index < active:
            swap_index = index + int(np.random.random() * (active - index))  # noqa: NPY002
            row = order[swap_index]
            order[swap_index], order[index] = order[index], row
            gradient = -1.0
            for column in range(column_count):
                gradient += signed[row, column] * plane[column]
            is_zero, is_capped = dual[row] == 0, dual[row] == costs[row]
            if (is_zero and gradient > upper_bound) or (is_capped and gradient < lower_bound):
                active -= 1
                order[index], order[active] = order[active], row
                continue
            index += 1
            if (is_zero and gradient >= 0) or (is_capped and gradient <= 0):
                continue
            highest, lowest = max(highest, gradient), min(lowest, gradient)
            updated = min(max(dual[row] - gradient / squared_norms[row], 0.0), costs[row])
            for column in range(column_count):
                plane[column] += (updated - dual[row]) * signed[row, column]
            dual[row] = updated
        converged = highest - lowest <= tolerance
        if converged and active == row_count:
            return plane, True
        if converged or passes % _UNSHRINK_INTERVAL == 0:
            active, upper_bound, lower_bound = row_count, np.inf, -np.inf
        else:
            upper_bound, lower_bound = highest if highest > 0 else np.inf, lowest if lowest < 0 else -np.inf
    return plane, False
