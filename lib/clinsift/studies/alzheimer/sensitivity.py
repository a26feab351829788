"""How the recommendation depends on the weights, the costs and who was sampled. Nothing is refitted."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.selection.frontier import NO_CANDIDATE, recommend
from clinsift.studies.alzheimer.parameters import Parameters
from clinsift.studies.alzheimer.patients import CostPatients
from clinsift.studies.alzheimer.scoring import SetTable
from clinsift.studies.alzheimer.validated import CostValidationResult
from clinsift.validation.engine import make_rng

MAP_STEPS = 40
RANDOM_WEIGHTINGS = 1000
BUDGET_FRACTIONS = (0.1, 0.25)


@dataclass(frozen=True)
class WeightMap:
    """The recommended row under each weighting, with a first axis of `budgets`, whose last is the run's own.

    `weight_grid` covers the first two or three criteria evenly. `random_recommendations` weight all criteria.
    """

    budgets: tuple[float, ...]
    weight_grid: Floats
    grid_recommendations: Ints
    random_recommendations: Ints


@dataclass(frozen=True)
class CostSensitivity:
    """`selection_frequency` is the proportion of resamples that recommend each category, by what was resampled."""

    weight_map: WeightMap | None
    selection_frequency: pd.DataFrame
    same_set_proportion: float  # the proportion of resamples of both people and costs that select the same set


def measure_sensitivity(
    patients: CostPatients, validated: CostValidationResult, parameters: Parameters
) -> CostSensitivity:
    table, aucs, rng = validated.table, validated.contest.drawn_auc.T, make_rng(parameters.seed, "costs")
    matrices = (table.categories.cost_matrix.perturb_prices(parameters.cost_spread, rng) for _ in aucs)
    costs = [table.compute_costs(patients.criterion_weights, prices.compute_amounts(table.sets)) for prices in matrices]
    rule = parameters.max_cost, parameters.margin
    winners = {
        "people": validated.contest.winners,
        "costs": np.array([recommend(cost, table.auc, *rule) for cost in costs]),
        "both": np.array([recommend(cost, auc, *rule) for cost, auc in zip(costs, aucs, strict=True)]),
    }
    selected = {name: table.sets[rows] & (rows != NO_CANDIDATE)[:, None] for name, rows in winners.items()}
    frequency = pd.DataFrame({name: sets.mean(axis=0) for name, sets in selected.items()}, list(table.categories.names))
    agreement = float((selected["both"] == table.sets[validated.recommended_row]).all(axis=1).mean())
    return CostSensitivity(_map_weights(table, patients.criterion_weights, parameters), frequency, agreement)


def _map_weights(table: SetTable, weights: Floats, parameters: Parameters) -> WeightMap | None:
    if (criterion_count := len(weights)) == 1:
        return None
    total = table.categories.cost_matrix.compute_total_cost(weights)
    budgets = (*(float(f"{fraction * total:.2g}") for fraction in BUDGET_FRACTIONS), parameters.max_cost)
    dimensions = min(2, criterion_count - 1)
    grid_steps = np.indices((MAP_STEPS + 1,) * dimensions).reshape(dimensions, -1).T
    grid_steps = grid_steps[grid_steps.sum(axis=1) <= MAP_STEPS]
    grid = np.column_stack([MAP_STEPS - grid_steps.sum(axis=1), grid_steps]) / MAP_STEPS
    random_weights = make_rng(parameters.seed, "weightings").dirichlet(np.ones(criterion_count), RANDOM_WEIGHTINGS)

    def recommend_rows(weightings: Floats) -> Ints:
        costs = [table.compute_costs(weighting) for weighting in weightings]
        return np.array([[recommend(cost, table.auc, limit, parameters.margin) for cost in costs] for limit in budgets])

    padded_grid = np.pad(grid, [(0, 0), (0, criterion_count - grid.shape[1])])
    return WeightMap(budgets, grid, recommend_rows(padded_grid), recommend_rows(random_weights))
