"""The frontier, the recommended set's calibration, and the difference between the protocols."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from clinsift.report import figures, style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_labels, format_list, format_number, format_three_decimals
from clinsift.studies.alzheimer import (
    CostHoldoutPerformance,
    CostPatients,
    CostReplicationResult,
    CostValidationResult,
    MissingnessCheck,
    Parameters,
)
from clinsift.studies.alzheimer.views.wording import format_cost, format_cost_heading, format_row_name

_WHITE_EDGE: dict[str, Any] = {"markeredgecolor": "white", "markeredgewidth": 0.6}
_GREEDY_STYLE: dict[str, Any] = {
    "color": style.PUBLISHED_COLOUR,
    "markersize": 4,
    "linewidth": 1,
    "markerfacecolor": "white",
}


def plot_patient_flow(patients: CostPatients) -> Figure:
    return figures.plot_split_flow(patients.cohort, len(patients.train_indices), len(patients.test_indices))


def plot_protocol_aucs(
    published: CostReplicationResult, validated: CostValidationResult, truth: CostHoldoutPerformance | None
) -> Figure:
    holdout_aucs, count = ((truth.published_auc, truth.validated_auc), truth.patient_count) if truth else ((), 0)
    return figures.plot_protocol_aucs(published.auc, validated.performance.auc, holdout_aucs, count)


def _draw_frontier(axes: Axes, validated: CostValidationResult, end: float, colour: str, label: str) -> None:
    cost, auc = validated.cost[validated.frontier_rows], validated.table.auc[validated.frontier_rows]
    axes.step([*cost, end], [*auc, auc[-1]], where="post", color=colour, linewidth=2, label=label)
    axes.plot(cost, auc, "o", color=colour, markersize=4)


def _mark_recommendation(axes: Axes, validated: CostValidationResult, label: str) -> None:
    point = validated.cost[validated.recommended_row], validated.table.auc[validated.recommended_row]
    axes.plot(*point, "*", color=style.TEXT_COLOUR, markersize=14, label=label, zorder=5, **_WHITE_EDGE)


@style.apply_style
def plot_frontier(validated: CostValidationResult, parameters: Parameters, show_greedy_path: bool = True) -> Figure:
    """With the greedy path, a second panel magnifies the top."""
    table, cost, greedy = validated.table, validated.cost, validated.greedy_comparisons[0]
    rows, best, end = table.best_rows, table.auc[validated.near_best.best], float(cost[table.eligible_mask].max() or 1)
    name = format_row_name(table, validated.recommended_row)
    figure = style.make_figure(
        "The frontier, and the greedy path" if show_greedy_path else "What each cost can buy", 4.2
    )
    panels = figure.subplots(1, 1 + show_greedy_path, squeeze=False)[0]
    for axes in panels:
        axes.plot(cost[rows], table.auc[rows], ".", color="#B5B5B5", markersize=3.5, label="A set of categories")
        _draw_frontier(axes, validated, end, style.VALIDATED_COLOUR, "Frontier: the best at each cost")
        margin_label = f"Within {parameters.margin:g} of the best"
        axes.axhspan(best - parameters.margin, best, color=style.LIGHT_GREY, zorder=0, label=margin_label)
        if show_greedy_path:
            path = cost[greedy.rows], table.auc[greedy.rows]
            axes.step(*path, "s-", where="post", label="Greedy path", **_GREEDY_STYLE)
        if parameters.max_cost < end:
            axes.axvline(parameters.max_cost, color=style.TEXT_COLOUR, linewidth=0.8, linestyle=":", label="Budget")
        _mark_recommendation(axes, validated, style.wrap_text(f"Recommended: {name}", 62))
        axes.set(xlabel=style.truncate_text(format_cost_heading(table.categories), 44), xlim=(-0.03 * end, 1.03 * end))
    panels[0].axhline(0.5, **style.CHANCE_STYLE, label="Chance")
    panels[0].set(ylabel="Cross-validated AUC")
    if show_greedy_path:
        span = max(2.5 * parameters.margin, 0.03, 1.2 * (best - table.auc[validated.recommended_row]))
        panels[0].set(title="All sets scored")
        panels[1].set(title="The top, magnified", ylim=(best - span, best + span / 10))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2, fontsize=8.5)
    caption = (
        f"{len(rows):,} sets under the first scenario. No set lies above the green line. "
        "These AUCs are not corrected for picking, so the highest may be flattered."
    )
    lowest = table.auc[validated.frontier_rows[0]]
    alt_text = (
        f"AUC against cost. The frontier runs from {format_number(lowest)} to {format_number(best)}. "
        f"The recommended set, {name}, costs {format_cost(cost[validated.recommended_row])}."
    )
    return Figure("frontier_and_greedy" if show_greedy_path else "frontier", figure, caption, alt_text)


def plot_recommended_calibration(patients: CostPatients, validated: CostValidationResult) -> Figure | None:
    caption = "Calibration of whichever set is recommended in each resample"
    return figures.plot_class_calibration("calibration", patients.cohort.classes, validated.performance, caption)


@style.apply_style
def plot_without_defining(
    patients: CostPatients, validated: CostValidationResult, without: CostValidationResult | None
) -> Figure | None:
    if without is None:
        return None
    names = format_labels(patients.cohort.schema, patients.outcome_defining_variables)
    end = float(validated.cost[validated.table.eligible_mask].max() or 1)
    figure, axes = style.make_axes("With and without what helps to define the outcome", 3.4)
    for result, colour, label in (validated, style.VALIDATED_COLOUR, "With"), (without, style.GREY, "Without"):
        _draw_frontier(axes, result, end, colour, f"{label} {style.truncate_text(names, 50)}")
        _mark_recommendation(axes, result, "Recommended" if result is without else "")
    axes.axhline(0.5, **style.CHANCE_STYLE, label="Chance")
    axes.set(xlabel=style.truncate_text(format_cost_heading(patients.categories), 60), ylabel="Cross-validated AUC")
    figure.legend(loc="outside lower center", ncols=2)
    best_aucs = (format_three_decimals(result.table.auc[result.near_best.best]) for result in (validated, without))
    alt_text = "Two frontiers. The best AUC is {} with these variables and {} without.".format(*best_aucs)
    return Figure("without_defining", figure, "The two frontiers, on the same folds and at the same prices.", alt_text)


@style.apply_style
def plot_missingness_checks(patients: CostPatients, checks: tuple[MissingnessCheck, ...]) -> Figure | None:
    if not checks:
        return None
    figure, axes = style.make_axes("Does having had a test pass for its result?", 1.6 + 0.7 * len(checks))
    names = [patients.categories.labels[check.category_index] for check in checks]
    series = (
        ("gaps_alone", "A model told only who was tested", style.MISSING_COLOUR, "s"),
        ("scrambled", "Validated models, results shuffled", style.GREY, "D"),
        ("results", "Validated models, real results", style.VALIDATED_COLOUR, "o"),
        ("among_tested", "The same, among the tested only", style.TEXT_COLOUR, "^"),
    )
    for index, (field, label, colour, marker) in enumerate(series):
        aucs, heights = [getattr(check, field) for check in checks], np.arange(len(checks)) + 0.19 * (index - 1.5)
        axes.hlines(heights, [auc.low for auc in aucs], [auc.high for auc in aucs], color=colour, linewidth=1.6)
        axes.plot([auc.estimate for auc in aucs], heights, marker, color=colour, markersize=5, label=label)
    axes.axvline(0.5, **style.CHANCE_STYLE, label="Chance")
    style.label_rows(axes, names, 30)
    axes.set(xlabel="AUC of the category alone, with its 95% interval")
    figure.legend(loc="outside lower center", ncols=2)
    caption = "Shuffling keeps who was tested and destroys the results, so a sound model falls to chance."
    pairs = zip(names, checks, strict=True)
    shuffled = format_list(f"{name} {format_number(check.scrambled.estimate)}" for name, check in pairs)
    return Figure("gap_checks", figure, caption, f"Four AUCs for each category with gaps. Shuffled: {shuffled}.")
