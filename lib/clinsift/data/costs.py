"""The cost section of a schema, and the cost of any set of variable groups."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Self

import numpy as np
from pydantic import AfterValidator, Field

from clinsift._typing import Bools, Floats
from clinsift.data.yaml_io import StrictModel


def _check_non_negative(cost: float) -> float:
    if cost < 0:
        raise ValueError(f"a cost cannot be negative, but this is {cost:g}")
    return cost


Costs = dict[str, Annotated[float, AfterValidator(_check_non_negative), Field(json_schema_extra={"minimum": 0})]]


class GroupSpec(StrictModel):
    """Variables that are collected together. `needs` names shared costs, which are paid once for all groups."""

    label: str | None = None
    costs: Costs = {}
    needs: list[str] = []


@dataclass(frozen=True)
class CostMatrix:
    """`prices` has a column for each criterion, and a row for each group and then for each shared cost.

    `incidence` flags the rows of `prices` that each group incurs. A set of groups is a boolean row.
    """

    criteria: tuple[str, ...]
    shared_cost_names: tuple[str, ...]
    prices: Floats
    incidence: Bools

    @classmethod
    def from_groups(cls, groups: Sequence[GroupSpec], shared_costs: Mapping[str, Costs]) -> Self:
        """Criteria are in order of first occurrence. A criterion that a group omits costs 0."""
        shared = tuple(dict.fromkeys(need for group in groups for need in group.needs))
        rows = [*(group.costs for group in groups), *(shared_costs[name] for name in shared)]
        criteria = tuple(dict.fromkeys(criterion for costs in rows for criterion in costs))
        prices = np.array([[costs.get(criterion, 0.0) for criterion in criteria] for costs in rows])
        needs = np.array([[name in group.needs for name in shared] for group in groups], dtype=bool)
        return cls(criteria, shared, prices, np.hstack([np.eye(len(groups), dtype=bool), needs]))

    def compute_amounts(self, sets: Bools) -> Floats:
        """Compute each set's total on each criterion, counting each shared cost once."""
        amounts: Floats = (sets.astype(float) @ self.incidence > 0) @ self.prices
        return amounts

    def compute_cost(self, sets: Bools, weights: Floats) -> Floats:
        return compute_weighted_cost(self.compute_amounts(sets), weights)

    def compute_total_cost(self, weights: Floats) -> float:
        """Compute the cost of the set of all groups."""
        return float(compute_weighted_cost(self.prices.sum(axis=0), weights))

    def perturb_prices(self, log_standard_deviation: float, rng: np.random.Generator) -> Self:
        """Multiply each price by an independent log-normal factor."""
        return replace(self, prices=self.prices * rng.lognormal(0, log_standard_deviation, self.prices.shape))


def compute_weighted_cost(amounts: Floats, weights: Floats) -> Floats:
    """Compute the weighted mean over criteria, rounded to 9 decimals so that equal sums tie."""
    return np.asarray(np.round(amounts @ (weights / weights.sum()), 9))
