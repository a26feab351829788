"""The categories, their costs, and the tables of the source's protocol."""

import numpy as np
import pandas as pd

from clinsift._typing import Floats
from clinsift.privacy.policy import get_policy
from clinsift.report.blocks import Block, ColumnFormatters, Table, Text
from clinsift.report.formatting import (
    format_cohort_percent,
    format_labels,
    format_list,
    format_percent,
    format_three_decimals,
)
from clinsift.selection.frontier import NO_CANDIDATE, recommend, select_cheapest_at_target
from clinsift.selection.variable_groups import compute_column_masks
from clinsift.studies.alzheimer import CostPatients, CostReplicationResult, Parameters
from clinsift.studies.alzheimer.algorithms.forward_sets import GreedyPath
from clinsift.studies.alzheimer.scenarios import format_criterion_name
from clinsift.studies.alzheimer.views.published_figures import plot_stepwise_path
from clinsift.studies.alzheimer.views.wording import (
    format_aligned_cost,
    format_cost,
    format_cost_heading,
    format_cost_with_unit,
    format_criterion_labels,
    format_set_name,
    make_formatters,
)

ILLUSTRATIVE_BUDGET = 0.25  # of the cost of everything


def get_collapse_summary(frame: pd.DataFrame, summary: str) -> str:
    return summary if len(frame) > 20 else ""


def tabulate_classes(patients: CostPatients) -> Table:
    cohort = patients.cohort
    sizes = get_policy(cohort).format_partition(np.bincount(cohort.outcome))
    frame = pd.DataFrame({"Class": cohort.classes, "Rows": sizes})
    return Table("classes", frame, "The classes to be told apart.", {"Rows": str})


def tabulate_categories(patients: CostPatients) -> Table:
    cohort, categories = patients.cohort, patients.categories
    requirements = categories.get_column_requirements(patients.sample.columns)
    column_masks = compute_column_masks(requirements, categories.singleton_sets) & requirements.any(axis=1)
    rows = []
    for label, column_mask, names in zip(categories.labels, column_masks, categories.members, strict=True):
        measured = [name for name in names if not cohort.schema.variables[name].is_fitted]
        observed_count = int(cohort.values[measured].notna().any(axis=1).sum())
        observed = format_cohort_percent(observed_count, cohort) if measured else ""
        rows.append((label, column_mask.sum(), observed, format_labels(cohort.schema, names, 4)))
    frame = pd.DataFrame(rows, columns=["Category", "Predictors", "Have a value", "Variables"])
    caption = "What can be bought. A categorical variable counts as one predictor for each level after its first."
    formats, summary = {"Predictors": str, "Have a value": str}, get_collapse_summary(frame, "The categories")
    return Table("categories", frame, caption, formats, summary, non_count_columns=["Predictors"])


def tabulate_costs(patients: CostPatients) -> Table:
    categories, cost_matrix = patients.categories, patients.categories.cost_matrix
    amounts = cost_matrix.compute_amounts(categories.singleton_sets)
    costs = dict(zip(format_criterion_labels(categories), amounts.T, strict=True))
    caption = "The cost of each category for one person, with any shared cost that it needs. Lower is better."
    if len(cost_matrix.criteria) > 1:
        caption += " The scenarios' columns are weighted means."
        for number, scenario in enumerate(patients.scenarios, start=1):
            costs[f"Scenario {number}"] = cost_matrix.compute_cost(categories.singleton_sets, scenario.weights)
    frame = pd.DataFrame({"Category bought alone": categories.labels} | costs)
    formats = dict.fromkeys(frame.columns[1:], format_aligned_cost)
    return Table("costs", frame, caption, formats, get_collapse_summary(frame, "The costs"))


def tabulate_category_models(patients: CostPatients, published: CostReplicationResult) -> Table:
    by_class = [f"AUC, {label}" for label in patients.cohort.classes] if len(patients.cohort.classes) > 2 else []
    rows = [
        (label, fit.auc, *fit.class_auc[: len(by_class)], fit.accuracy, fit.settings.splits, fit.settings.rounds)
        for label, fit in zip(patients.categories.labels, published.category_models, strict=True)
    ]
    frame = pd.DataFrame(rows, columns=["Category", "AUC", *by_class, "Accuracy", "Splits", "Rounds"])
    frame = frame.sort_values("AUC", ascending=False, kind="stable")
    auc_formats = dict.fromkeys(["AUC", *by_class], format_three_decimals)
    formats: ColumnFormatters = {**auc_formats, "Accuracy": format_percent, "Splits": str, "Rounds": str}
    caption = "Each category's model in the test set, and the settings that tuning chose."
    summary = "The models' scores and settings"
    return Table("category_models", frame, caption, formats, summary, non_count_columns=["Splits", "Rounds"])


def compute_display_budget(patients: CostPatients, parameters: Parameters, weights: Floats) -> float:
    """Return `parameters.budget` or, if it is "none", an illustrative budget."""
    if parameters.budget != "none":
        return parameters.budget
    budget = ILLUSTRATIVE_BUDGET * patients.categories.cost_matrix.compute_total_cost(weights)
    return float(f"{budget:.2g}") if patients.categories.has_costs else max(1, round(budget))


def make_scenario_blocks(
    patients: CostPatients, published: CostReplicationResult, parameters: Parameters
) -> list[Block]:
    """Make each scenario's title, summary, table and figure."""
    blocks: list[Block] = []
    categories, formats = patients.categories, make_formatters(patients.categories)
    columns = ["Step", "Category added", "Accuracy", "AUC", format_cost_heading(categories), "Score"]
    for index, (scenario, path) in enumerate(zip(patients.scenarios, published.paths, strict=True)):
        number, labels = index + 1, [categories.labels[added] for added in path.added_categories]
        values = range(1, len(labels) + 1), labels, path.accuracy, published.path_aucs[index], path.cost, path.score
        frame = pd.DataFrame(dict(zip(columns, values, strict=True)))
        caption, summary = f"The path of scenario {number}, {scenario.name}.", f"Scenario {number} as a table"
        blocks += [
            Text(f"Scenario {number}: {scenario.name}", "notice"),
            _describe_path(patients, parameters, path, scenario.weights),
            Table(f"stepwise_{number}", frame, caption, formats, summary, non_count_columns=["Step"]),
            plot_stepwise_path(patients, published, index),
        ]
    return blocks


def _describe_path(patients: CostPatients, parameters: Parameters, path: GreedyPath, weights: Floats) -> Text:
    categories, budget = patients.categories, compute_display_budget(patients, parameters, weights)

    def describe_step(step: int) -> str:
        if step == NO_CANDIDATE:
            return "none on this path"
        name, accuracy = format_set_name(categories, path.sets[step]), format_percent(path.accuracy[step])
        return f"{name} ({accuracy} right, at a cost of {format_cost(path.cost[step])})"

    best = describe_step(recommend(path.cost, path.accuracy, budget, 0))
    cheapest = describe_step(select_cheapest_at_target(path.cost, path.accuracy, parameters.target_accuracy))
    pairs = zip(categories.cost_matrix.criteria, weights, strict=True)
    weight_list = format_list(f"{weight:g} for {format_criterion_name(criterion)}" for criterion, weight in pairs)
    prefix = f"The weights are {weight_list}. " if len(weights) > 1 else ""
    return Text(
        f"{prefix}Best set within a budget of {format_cost_with_unit(budget, categories)}: {best}. "
        f"Cheapest set with an accuracy of at least {format_percent(parameters.target_accuracy)}: {cheapest}."
    )
