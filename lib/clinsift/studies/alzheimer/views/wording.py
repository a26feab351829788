"""Costs, sets and weights as they are written on the page."""

from collections.abc import Callable
from itertools import compress

import numpy as np

from clinsift._typing import Bools
from clinsift.report.formatting import format_three_decimals, uppercase_first
from clinsift.selection.frontier import NO_CANDIDATE
from clinsift.selection.variable_groups import VariableGroups
from clinsift.studies.alzheimer.scenarios import format_criterion_name
from clinsift.studies.alzheimer.scoring import SetTable


def format_cost(cost: float) -> str:
    return format_aligned_cost(cost).removesuffix(".00")


def format_aligned_cost(cost: float) -> str:
    return f"{cost:.2g}" if 0 < cost < 0.1 else f"{cost:,.2f}"


def format_cost_unit(categories: VariableGroups) -> str:
    criteria = categories.cost_matrix.criteria
    return format_criterion_name(criteria[0]) if len(criteria) == 1 else "weighted points"


def format_cost_heading(categories: VariableGroups) -> str:
    return f"Cost ({format_cost_unit(categories)})"


def format_cost_with_unit(cost: float, categories: VariableGroups) -> str:
    return f"{format_cost(cost)} {format_cost_unit(categories) if categories.has_costs or cost != 1 else 'variable'}"


def format_set_name(categories: VariableGroups, category_mask: Bools, max_labels: int = 12) -> str:
    labels, excluded = (list(compress(categories.labels, mask)) for mask in (category_mask, ~category_mask))
    if len(labels) > max(4, 2 * len(excluded)):
        return f"All but {'; '.join(excluded)}" if excluded else "Every category"
    if len(labels) > max_labels:
        labels = [*labels[: max_labels - 1], f"{len(labels) - max_labels + 1} more"]
    return " + ".join(labels) or ("Forced variables only" if categories.forced_variables else "No tests")


def format_row_name(table: SetTable, row: int, max_labels: int = 12) -> str:
    return "None" if row == NO_CANDIDATE else format_set_name(table.categories, table.sets[row], max_labels)


def format_criterion_labels(categories: VariableGroups) -> list[str]:
    return [uppercase_first(format_criterion_name(name)) for name in categories.cost_matrix.criteria]


def format_budget_label(budget: float) -> str:
    return f"Budget of {format_cost(budget)}" if np.isfinite(budget) else "No budget"


def make_formatters(categories: VariableGroups) -> dict[str, Callable[[float], str]]:
    """Return the formatter of each numeric column that the tables of sets share."""
    scores = dict.fromkeys(["AUC", "Accuracy", "Score", "Given up"], format_three_decimals)
    return {**scores, format_cost_heading(categories): format_aligned_cost}
