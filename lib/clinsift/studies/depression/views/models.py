"""Steps 5 and 6: the five algorithms, and the final set as a tree and as a formula."""

from functools import partial

import numpy as np
import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.data.decoding import NOT_ASKED
from clinsift.models.encoding import EncodedColumn
from clinsift.privacy.policy import HIDDEN, get_policy
from clinsift.privacy.suppression import (
    find_rare_levels,
    find_suppressed_groups,
    format_suppression_note,
    mask_level_names,
)
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import (
    format_axis_label,
    format_bracketed,
    format_labels,
    format_number,
    format_percent,
    format_percent_one_decimal,
    format_three_decimals,
)
from clinsift.report.marks import draw_interval
from clinsift.report.style import (
    CHANCE_STYLE,
    EVENT_COLOUR,
    GREY,
    LIGHT_GREY,
    PUBLISHED_COLOUR,
    apply_style,
    get_figure,
    label_rows,
    make_canvas,
    make_figure,
    set_percent_ticks,
    truncate_text,
)
from clinsift.studies.depression.interpretation import RegressionResult
from clinsift.studies.depression.published import DepressionReplicationResult
from clinsift.studies.depression.respondents import get_set_variables
from clinsift.studies.depression.result import ParameterRecovery
from clinsift.studies.depression.tree_outline import TreeOutline
from clinsift.studies.depression.views.phrases import (
    MODIFIABLE_LEGEND,
    format_majority_rule,
    format_marked_label,
    format_modifiable_marker,
    format_percentage_points,
    has_design,
    is_weighted,
)
from clinsift.validation.interval import Interval

_ROW_HEIGHT, _INDENT, _BARS_LEFT, _BARS_WIDTH = 0.25, 0.22, 5.0, 1.5


@apply_style
def plot_algorithm_scores(cohort: Cohort, published: DepressionReplicationResult) -> Figure:
    table, rule = published.scores, format_majority_rule(cohort, published.event_count / published.subject_count)
    figure = make_figure("Five algorithms on the final set, as published", 2.7)
    left, right = figure.subplots(1, 2, sharey=True)
    label_rows(left, list(table["label"]))
    left.plot(table["accuracy"], range(len(table)), "o", color=PUBLISHED_COLOUR, markersize=5)
    label = truncate_text(f"No information: {rule}, or an AUC of 0.5", 90)
    left.axvline(published.baseline_accuracy, **CHANCE_STYLE, label=label)
    shown = [*table["accuracy"], published.baseline_accuracy]
    left.set(xlim=(max(0, min(shown) - 0.04), min(1.005, max(shown) + 0.04)), xlabel="Accuracy")
    left.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    set_percent_ticks(left, "x")
    for row, limits in enumerate(table[["auc", "low", "high"]].to_numpy()):
        draw_interval(right, row, Interval(*limits), PUBLISHED_COLOUR)
    right.axvline(0.5, **CHANCE_STYLE)
    right.set(xlim=(min(0.47, table["low"].min() - 0.01), 1), xlabel="AUC, with its 95% interval")
    right.tick_params(axis="y", length=0)
    for axes in (left, right):
        axes.grid(axis="y")
    figure.legend(loc="outside lower center")
    alt = f"Accuracy and AUC by algorithm. The tree's AUC is {format_number(published.auc.estimate)}."
    return Figure("algorithms", figure, f"Cross-validated in {published.subject_count:,} people, unweighted.", alt)


def tabulate_algorithm_scores(published: DepressionReplicationResult) -> Table:
    scores = published.scores
    columns = {
        "Algorithm": scores["label"] + np.where(scores["share_converged"] < 1, " (did not always converge)", ""),
        "People": published.subject_count,
        "Accuracy": scores["accuracy"],
        "Baseline": published.baseline_accuracy,
        "Sensitivity": scores["sensitivity"],
        "AUC": scores["auc"],
    }
    caption = "The baseline is the accuracy of always giving the commoner answer."
    if published.training_rows:
        caption += f" Each model trained on a random subsample of {published.training_rows:,} rows; everyone is scored."
    percentages = dict.fromkeys(["Accuracy", "Baseline", "Sensitivity"], format_percent_one_decimal)
    formats = {"People": "{:,}".format, "AUC": format_three_decimals} | percentages
    return Table("algorithms", pd.DataFrame(columns), caption, formats)


def describe_published_tree_score(cohort: Cohort, published: DepressionReplicationResult) -> Text:
    rule = format_majority_rule(cohort, published.event_count / published.subject_count)
    accuracy, baseline = map(format_percent_one_decimal, (published.accuracy, published.baseline_accuracy))
    return Text(
        f"The tree, which the paper's protocol would headline, has an accuracy of {accuracy} and an AUC of "
        f"{format_number(published.auc.estimate)}. By {rule} one scores {baseline}, so the difference is "
        f"{format_percentage_points(published.accuracy - published.baseline_accuracy)} points."
    )


@apply_style
def _plot_tree(name: str, title: str, cohort: Cohort, outline: TreeOutline, caption: str) -> Figure | Text:
    if not outline.root.children:
        return Text("The tree is not drawn, because its first split sets only a few people apart.")
    schema, rows, leaves = cohort.schema, outline.root.traverse_preorder(), outline.terminal_branches
    is_suppressed = find_suppressed_groups([(leaf.subject_count, leaf.event_count) for leaf in leaves], cohort)
    hidden = dict(zip(map(id, leaves), is_suppressed, strict=True))
    canvas = make_canvas(title, 0.4 + _ROW_HEIGHT * len(rows))
    draw_text = partial(canvas.text, va="center", size=8.5)
    draw_text(_BARS_LEFT, 0.15, truncate_text(f"Share “{cohort.classes[1]}”", 28), weight="bold")
    draw_text(7.7, 0.15, "People", ha="right", weight="bold")
    y_by_depth, descriptions, path = {}, [], [""]
    for index, (depth, branch) in enumerate(rows):
        y = y_by_depth[depth] = 0.42 + _ROW_HEIGHT * index
        left, max_width = 0.1 + _INDENT * depth, 68 - 3 * depth
        text = "Everyone"
        if depth:
            text = f"{format_marked_label(schema, branch.variable, 34)}: {branch.answer}"
            elbow_x = [left - _INDENT + 0.06] * 2 + [left - 0.04]
            canvas.plot(elbow_x, [y_by_depth[depth - 1] + 0.1, y, y], color=GREY, linewidth=0.9)
        path[depth:] = [text]
        draw_text(left, y, truncate_text(text, max_width))
        if depth and branch.children:
            continue
        if hidden.get(id(branch)):
            draw_text(_BARS_LEFT, y, HIDDEN, color=GREY)
            continue
        risk, colours = branch.risk, [LIGHT_GREY, EVENT_COLOUR if depth else GREY]
        canvas.barh(y, [_BARS_WIDTH, _BARS_WIDTH * risk.estimate], 0.16, _BARS_LEFT, color=colours)
        canvas.plot(_BARS_LEFT + _BARS_WIDTH * np.array([risk.low, risk.high]), [y, y], color="black", linewidth=0.9)
        draw_text(6.92, y, format_percent(risk.estimate), ha="right", weight="bold")
        draw_text(7.7, y, get_policy(cohort).format_rounded_count(branch.subject_count, "≈"), ha="right")
        descriptions.append(f"{', then '.join(path[1 : depth + 1]) or text}: {format_percent(risk.estimate)}")
    caption += (
        " Lines are 95% intervals that take the branches as given. Someone who did not answer a question on the way is "
        f"not counted below it. {MODIFIABLE_LEGEND}{format_suppression_note(cohort)}"
    )
    return Figure(name, get_figure(canvas), caption, f"A decision tree. {'; '.join(descriptions)}.")


def plot_pruned_tree(cohort: Cohort, outline: TreeOutline) -> Figure | Text:
    if outline.leaf_count == 1:
        return Text("C4.5's tree is a single leaf: by its own estimate, no split beats giving the commoner answer.")
    part = "The whole" if outline.is_complete else "The top"
    caption = f"{part} of C4.5's tree of {outline.leaf_count} leaves, fitted on all {len(cohort):,} people, unweighted."
    return _plot_tree("tree", "The tree, in plain words", cohort, outline, caption)


def plot_risk_tree(cohort: Cohort, outline: TreeOutline) -> Figure | Text:
    if outline.leaf_count == 1:
        return Text("No split of the final set is informative enough for even an unpruned tree.")
    caption = f"The {'whole' if outline.is_complete else 'top'} of the shallow tree, on all {len(cohort):,} people."
    caption += " Shares are weighted, and counts are not." if is_weighted(cohort) else ""
    return _plot_tree("risk_tree", "A tree that keeps differences in risk", cohort, outline, caption)


def _format_term(cohort: Cohort, column: EncodedColumn) -> str:
    """Label a term. A level's reference is the first level or, for an ordinal variable, the previous one."""
    if not column.levels:
        return format_axis_label(cohort.schema, column.variable)
    levels, level = list(cohort.values[column.variable].cat.categories), column.levels[0]
    is_ordinal = cohort.schema.variables[column.variable].type == "ordinal" and level != NOT_ASKED
    shown = mask_level_names(cohort, column.variable)
    reference = levels[levels.index(level) - 1 if is_ordinal else 0]
    return f"{cohort.schema.get_label(column.variable)}: {shown[level]}, against {shown[reference]}"


def _find_suppressed_terms(cohort: Cohort, regression: RegressionResult) -> list[bool]:
    """Flag the intercept and each column. A small cell could be derived from its variable's other terms."""
    names = [column.variable for column in regression.columns]
    pairs = zip(names, regression.min_cell_counts, strict=True)
    small = {name for name, count in pairs if get_policy(cohort).is_small(count) or find_rare_levels(cohort, name)}
    return [bool(small), *(name in small for name in names)]


def describe_regression_formula(cohort: Cohort, regression: RegressionResult) -> Text:
    intercept, *slopes = (estimate.estimate for estimate in regression.unweighted_estimates)
    if any(_find_suppressed_terms(cohort, regression)):
        return Text("The formula is hidden, because one of its terms rests on very few people.")
    if np.isnan(intercept):
        return Text("The formula cannot be estimated: too few answered everything, or the classes are separated.")
    lines = [f"log odds = {format_number(intercept, 3)}"]
    for column, slope in zip(regression.columns, slopes, strict=True):
        size = "+ (not estimable)" if np.isnan(slope) else f"{'−' if slope < 0 else '+'} {abs(slope):.3f}"
        label, answers = cohort.schema.get_label(column.variable), " or ".join(column.levels)
        lines.append(f"  {size} " + (f"if “{label}” is {answers}" if answers else f"× {_format_term(cohort, column)}"))
    return Text("\n".join(lines), "code")


def tabulate_adjusted_odds_ratios(
    cohort: Cohort, regression: RegressionResult, name: str = "final_odds_ratios"
) -> Table:
    rows, is_suppressed = [], _find_suppressed_terms(cohort, regression)
    for index, column in enumerate(regression.columns, start=1):
        estimates = regression.unweighted_estimates[index], regression.weighted_estimates[index]
        ratios = [HIDDEN if is_suppressed[index] else format_bracketed(ratio.ratio_interval) for ratio in estimates]
        term = _format_term(cohort, column) + format_modifiable_marker(cohort.schema, column.variable)
        rows.append((term, *ratios))
    frame = pd.DataFrame(rows, columns=["Term", "Unweighted", "Design-based"]).iloc[:, : 2 + has_design(cohort)]
    row_count = get_policy(cohort).format_count(regression.subject_count, len(cohort))
    caption = (
        f"Adjusted odds ratios with 95% intervals, in the {row_count} people with every "
        f"answer. For a number, the ratio is for one more unit. {MODIFIABLE_LEGEND}"
    )
    return Table(name, frame, caption, dict.fromkeys(frame.columns[1:], str))


def tabulate_physical_illness_refit(cohort: Cohort, regression: RegressionResult | None) -> Table | Text:
    if regression is None:
        return Text("There is no refit here: the schema names no measure of physical illness that is not already in.")
    return tabulate_adjusted_odds_ratios(cohort, regression, "physical_odds_ratios")


def describe_modifiable_factors(cohort: Cohort, final: tuple[str, ...]) -> Text:
    schema = cohort.schema
    if not (modifiable := [name for name in final if name in get_set_variables(schema, "modifiable")]):
        return Text("The schema lists none of the final set as modifiable.")
    return Text(f"In the final set, the schema lists as modifiable: {format_labels(schema, modifiable)}.")


def tabulate_parameter_recovery(cohort: Cohort, recovery: ParameterRecovery | None) -> Table | None:
    if recovery is None:
        return None
    regression = recovery.regression
    intervals = [estimate.interval for estimate in regression.weighted_estimates[1:]]
    frame = pd.DataFrame({"Term": [_format_term(cohort, column) for column in regression.columns]})
    frame["Planted"] = recovery.true_coefficients
    frame["Estimated (95% interval)"] = [format_bracketed(interval, format_three_decimals) for interval in intervals]
    covered = sum(size in interval for size, interval in zip(recovery.true_coefficients, intervals, strict=True))
    caption = (
        f"The simulator's log odds ratios, and their design-based estimates from {regression.subject_count:,} people. "
        f"{covered} of the {len(intervals)} intervals cover the truth."
    )
    return Table("planted", frame, caption, {"Planted": format_three_decimals, "Estimated (95% interval)": str})
