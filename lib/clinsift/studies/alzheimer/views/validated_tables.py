"""The tables of the validated protocol."""

from collections import Counter

import numpy as np
import pandas as pd

from clinsift.privacy.cells import DerivedCell
from clinsift.privacy.policy import get_policy
from clinsift.report.blocks import ColumnFormatters, Table
from clinsift.report.formatting import (
    format_bounds,
    format_bracketed,
    format_number,
    format_percent,
    format_three_decimals,
    uppercase_first,
)
from clinsift.report.tables import tabulate_against_chance
from clinsift.selection.frontier import NO_CANDIDATE, compute_paired_loss
from clinsift.studies.alzheimer import CostPatients, CostSensitivity, CostValidationResult, MissingnessCheck, Parameters
from clinsift.studies.alzheimer.scenarios import format_criterion_name
from clinsift.studies.alzheimer.views.published_tables import compute_display_budget, get_collapse_summary
from clinsift.studies.alzheimer.views.wording import (
    format_aligned_cost,
    format_budget_label,
    format_cost,
    format_cost_heading,
    format_row_name,
    make_formatters,
)


def tabulate_frontier(validated: CostValidationResult) -> Table:
    table, near_best, rows = validated.table, validated.near_best, []
    notes = {"Recommended": validated.recommended_row, "best": near_best.best}
    if near_best.cheapest != near_best.best:
        notes["shown near the best"] = near_best.cheapest
    for row in sorted({*validated.frontier_rows, near_best.cheapest}, key=lambda row: validated.cost[row]):
        loss = compute_paired_loss(table.auc, validated.contest.drawn_auc, near_best.best, row)
        loss_text = "" if row == near_best.best else format_bracketed(loss, format_three_decimals)
        note = uppercase_first(", ".join(text for text, noted_row in notes.items() if noted_row == row))
        rows.append((format_row_name(table, row), validated.cost[row], table.auc[row], loss_text, note))
    columns = ["Set", format_cost_heading(table.categories), "AUC", "Loss against the best", "Note"]
    formats = make_formatters(table.categories) | {"Loss against the best": str}
    caption = "The frontier under the first scenario. Each loss of AUC has its paired 95% interval."
    if near_best.cheapest not in validated.frontier_rows:
        caption += " The set shown near the best lies just off the frontier."
    return Table("frontier", pd.DataFrame(rows, columns=columns), caption, formats)


def tabulate_all_sets(validated: CostValidationResult) -> Table:
    table = validated.table
    rows = table.best_rows[np.argsort(-table.auc[table.best_rows], kind="stable")]
    columns = {
        "Set": [format_row_name(table, row, len(table.categories)) for row in rows],
        "Better model": np.where(table.boosted_mask[rows], "boosted", "penalised"),
        format_cost_heading(table.categories): validated.cost[rows],
        "AUC": table.auc[rows],
        "Accuracy": table.accuracy[rows],
    }
    caption = "Every set that was scored, not corrected for picking."
    return Table("sets", pd.DataFrame(columns), caption, make_formatters(table.categories), f"All {len(rows):,} sets")


def tabulate_greedy_comparison(patients: CostPatients, validated: CostValidationResult) -> Table:
    table, heading, rows = validated.table, format_cost_heading(patients.categories), []
    for scenario, greedy in zip(patients.scenarios, validated.greedy_comparisons, strict=True):
        for step, (row, loss) in enumerate(zip(greedy.rows, greedy.auc_losses, strict=True)):
            added = patients.categories.labels[greedy.path.added_categories[step]]
            better = format_row_name(table, greedy.best_affordable_rows[step]) if loss >= 0.0005 else ""
            rows.append((uppercase_first(scenario.name), added, greedy.path.cost[step], table.auc[row], loss, better))
    frame = pd.DataFrame(rows, columns=["Scenario", "Added", heading, "AUC", "Given up", "Better, and no dearer"])
    caption = "The stepwise rule run on the cross-validated table, and the AUC that each step gives up."
    return Table("greedy", frame, caption, make_formatters(table.categories), "What greedy gave up at each step")


def tabulate_scenario_choices(patients: CostPatients, validated: CostValidationResult, parameters: Parameters) -> Table:
    table, heading, rows = validated.table, format_cost_heading(patients.categories), []
    target = format_percent(parameters.target_accuracy)
    for scenario in patients.scenarios:
        costs = table.compute_costs(scenario.weights)
        budget = compute_display_budget(patients, parameters, scenario.weights)
        questions = "Recommended", f"Best AUC within {format_cost(budget)}", f"Cheapest with {target} right"
        for question, row in zip(questions, table.select_scenario_rows(costs, budget, parameters), strict=True):
            values = (np.nan,) * 3 if row == NO_CANDIDATE else (costs[row], table.auc[row], table.accuracy[row])
            rows.append((uppercase_first(scenario.name), question, format_row_name(table, row), *values))
    frame = pd.DataFrame(rows, columns=["Scenario", "Question", "Set", heading, "AUC", "Accuracy"])
    caption = "Each scenario, read from the one table. These figures are not corrected for picking."
    formats = make_formatters(table.categories) | {"Accuracy": format_percent}
    return Table("readings", frame, caption, formats, non_count_columns=[heading])


def tabulate_recommended_performance(patients: CostPatients, validated: CostValidationResult) -> Table:
    performance, class_count = validated.performance, len(patients.cohort.classes)
    rows = [
        ("AUC, mean over classes" if class_count > 2 else "AUC", performance.auc, performance.baseline.auc),
        ("Accuracy", performance.accuracy, performance.baseline.accuracy),
        ("Balanced accuracy", performance.balanced_accuracy, 1 / class_count),
        ("Brier score (lower is better)", performance.brier, performance.baseline.brier),
    ]
    classes = list(zip(patients.cohort.classes, performance.classes, strict=True))
    rows += [(f"{label}: share found", scores.recall, np.nan) for label, scores in classes]
    for label, scores in classes if class_count > 2 else classes[1:]:
        if class_count > 2:
            rows.append((f"{label}: AUC against the rest", scores.auc, 0.5))
        rows.append((f"{label}: calibration slope (1 is ideal)", scores.calibration.slope, np.nan))
        rows.append((f"{label}: calibration intercept (0 is ideal)", scores.calibration.intercept, np.nan))
    caption = "What to expect of the recommended set, corrected for its having been picked."
    return tabulate_against_chance(rows, caption, format_three_decimals)


def tabulate_increments(validated: CostValidationResult) -> Table:
    def format_ratio(cost: float) -> str:
        return "no limit" if np.isinf(cost) else f"{cost:,.0f}" if cost >= 100 else f"{cost:.3g}"

    numbers, rows = {row: str(number) for number, row in enumerate(validated.frontier_rows, start=1)}, []
    for increment in validated.increments:
        gain, ratio = increment.incremental_accuracy, increment.cost_per_extra_correct
        gain_text = format_bracketed(gain, lambda proportion: format_number(100 * proportion, decimals=1))
        ratio_text = (
            f"{format_ratio(ratio.estimate)} ({format_bounds(ratio, format_ratio)})" if ratio.is_defined else "no gain"
        )
        star = " ★" if increment.is_efficient else ""
        name = f"{numbers[increment.row]}. {format_row_name(validated.table, increment.row)}{star}"
        reference = numbers.get(increment.reference_row, "none")
        rows.append((name, reference, increment.incremental_cost, gain_text, ratio_text))
    columns = ["Frontier set", "Against", "Extra cost", "Extra right per 100", "Cost of each"]
    frame = pd.DataFrame(rows, columns=columns)
    caption = (
        f"{format_cost_heading(validated.table.categories)} per extra correct diagnosis, with paired 95% intervals. "
        "A star marks the best next buy, and each set is compared with the starred one before it, or with buying none. "
        "These figures are not corrected for picking."
    )
    formats: ColumnFormatters = dict.fromkeys(columns[1:], str) | {"Extra cost": format_aligned_cost}
    summary = get_collapse_summary(frame, "Cost per extra correct diagnosis")
    return Table("cost_per_correct", frame, caption, formats, summary)


def tabulate_recommendation_frequency(validated: CostValidationResult, sensitivity: CostSensitivity) -> Table | None:
    if (weight_map := sensitivity.weight_map) is None:
        return None
    rows = [
        (format_budget_label(budget), name, count / len(winners))
        for budget, winners in zip(weight_map.budgets, weight_map.random_recommendations, strict=True)
        for name, count in Counter(format_row_name(validated.table, row) for row in winners).most_common()
    ]
    frame = pd.DataFrame(rows, columns=["Budget", "Recommended set", "Share of weightings"])
    criteria = ", ".join(map(format_criterion_name, validated.table.categories.cost_matrix.criteria))
    weighting_count = weight_map.random_recommendations.shape[1]
    caption = f"The winners under {weighting_count:,} weightings drawn evenly over all criteria ({criteria})."
    return Table("weightings", frame, caption, {"Share of weightings": format_percent}, "How often each set wins")


def tabulate_testing_rates(patients: CostPatients, checks: tuple[MissingnessCheck, ...]) -> Table | None:
    cohort, sizes = patients.cohort, np.bincount(patients.cohort.outcome)
    rows = []
    for check in checks:
        # The categories' table gives the overall proportion, so one small count must hide the whole row.
        counts = [check.tested_counts, sizes - check.tested_counts]
        cells = [DerivedCell(format_percent(proportion), counts) for proportion in check.tested_counts / sizes]
        rows.append((patients.categories.labels[check.category_index], *cells, check.published_untested))
    columns = [*(f"Tested, {label}" for label in cohort.classes), "Published AUC among the untested"]
    caption = (
        "Who has a value. The last column is the published model's AUC for test-set people who have none: "
        "any real skill there was borrowed from other tests, by the shared imputation."
    )
    caption += get_policy(cohort).format_note(" Shares that would reveal a count below {threshold} are hidden.")
    formats: ColumnFormatters = dict.fromkeys(columns, str) | {columns[-1]: format_number}
    frame = pd.DataFrame(rows, columns=["Category", *columns])
    return Table("who_was_tested", frame, caption, formats) if rows else None
