"""Step 4: the funnel of variables, and what each method of selection chose."""

import numpy as np
import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.data.decoding import NOT_ASKED
from clinsift.data.schema import Schema
from clinsift.describe.group_tests import count_by_level_and_class
from clinsift.models.encoding import get_column_indices
from clinsift.privacy.cells import CountCell
from clinsift.privacy.suppression import find_suppressed_rows
from clinsift.report.blocks import Figure, Table, Text
from clinsift.report.formatting import (
    format_labels,
    format_number,
    format_percent,
    format_plural,
    format_three_decimals,
    lowercase_first,
    uppercase_first,
)
from clinsift.report.style import (
    PUBLISHED_COLOUR,
    TEXT_COLOUR,
    apply_style,
    get_figure,
    label_rows,
    make_canvas,
    make_figure,
    truncate_text,
    wrap_text,
)
from clinsift.studies.depression import DepressionExploration, Parameters, Respondents, VariableReduction
from clinsift.studies.depression.exploration import get_reason_category
from clinsift.studies.depression.views.phrases import MODIFIABLE_LEGEND, format_marked_label, is_weighted

_LIST_HEADINGS = "CFS", "Correlation", "PCA", "Regression", "Literature", "Final set"
_UNRANKED_LISTS = {"cfs", "literature", "final"}
_HEAT_ROWS, _HEAT_COLUMNS = 12, 7


@apply_style
def plot_variable_funnel(schema: Schema, exploration: DepressionExploration, reduction: VariableReduction) -> Figure:
    stages = []  # label, variable count, note
    for stage in exploration.funnel_stages:
        removed = "; ".join(f"{lowercase_first(reason)} ({count})" for reason, count in stage.removed_counts.items())
        stages.append((stage.label, stage.remaining_count, f"Removed: {removed}" if removed else ""))
    listed_count = len(set(reduction.final_set).union(*reduction.shortlists.values()))
    stages.append(("On a shortlist", listed_count, "From CFS, correlation, PCA or regression, or named in advance"))
    stages.append(("Final set", len(reduction.final_set), format_labels(schema, reduction.final_set, 5)))
    canvas = make_canvas("From every column to the final set", 0.66 * len(stages) + 0.1)
    counts = np.array([count for _, count, _ in stages])
    widths = 0.4 + 2.6 * counts / counts.max()
    for index, (label, count, note) in enumerate(stages):
        top = 0.1 + 0.66 * index
        canvas.bar(1.6, 0.42, widths[index], top, color=PUBLISHED_COLOUR, alpha=0.75)
        if index:
            edges, half_widths = [top - 0.24, top], widths[index - 1 : index + 1] / 2
            canvas.fill_betweenx(edges, 1.6 - half_widths, 1.6 + half_widths, color=PUBLISHED_COLOUR, alpha=0.2, lw=0)
        canvas.text(1.6, top + 0.21, f"{count:,}", ha="center", va="center", weight="bold", size=11)
        canvas.text(3.25, top + (0 if note else 0.14), label, va="top", weight="bold")
        canvas.text(3.25, top + 0.18, wrap_text(note, 80, 3), va="top", size=7.5)
    alt = "Funnel. " + "; ".join(f"{label}: {count}" for label, count, _ in stages) + "."
    return Figure("funnel", get_figure(canvas), "The number of variables that are left after each step.", alt)


def tabulate_expert_filter(schema: Schema) -> Table | None:
    reasons = {name: reason for name in schema.variables if (reason := schema.get_exclusion_reason(name))}
    rows = [
        (schema.get_label(name), name, uppercase_first(get_reason_category(reason)), reason.partition(":")[2].strip())
        for name, reason in sorted(reasons.items(), key=lambda pair: pair[1])
    ]
    frame = pd.DataFrame(rows, columns=["Variable", "Column", "Reason", "In particular"])
    caption = "Change this list with the key “exclude” in the schema, or the parameters “exclude” and “restore”."
    summary = f"The expert filter: {format_plural(len(rows), 'variable')}, each with its reason"
    return Table("expert_filter", frame, caption, collapsed_label=summary) if rows else None


def describe_selection_methods(schema: Schema, reduction: VariableReduction, parameters: Parameters) -> Text:
    selected, merit = reduction.shortlists["cfs"], format_three_decimals(reduction.cfs_merit)
    variance = format_percent(parameters.pca_variance)
    return Text(
        f"CFS keeps {format_plural(len(selected), 'variable')}, with a merit of {merit}: "
        f"{format_labels(schema, selected)}. The highest correlations are those of "
        f"{format_labels(schema, reduction.shortlists['correlation'][:3])}. PCA needs "
        f"{format_plural(reduction.rankings.component_count, 'component')} to hold {variance} of the variance in "
        f"{format_plural(len(reduction.columns), 'column')}."
    )


def tabulate_selection_methods(cohort: Cohort, reduction: VariableReduction) -> Table:
    lists = {**reduction.shortlists, "literature": reduction.literature_set, "final": reduction.final_set}
    rows = []
    for name in reduction.consensus_ranking:
        ranks = {method: str(names.index(name) + 1) for method, names in lists.items() if name in names}
        if ranks:
            marks = ranks | dict.fromkeys(ranks.keys() & _UNRANKED_LISTS, "✓")
            values, label = cohort.values[name], format_marked_label(cohort.schema, name)
            answer_count = CountCell(int((values.notna() & ~values.isin([NOT_ASKED])).sum()), len(cohort))
            rows.append((label, answer_count, *(marks.get(method, "") for method in lists)))
    frame = pd.DataFrame(rows, columns=["Variable", "Answers", *_LIST_HEADINGS])
    caption = (
        "Each method's shortlist, with the variables on most lists first. A number is a place in that method's "
        f"ranking. {MODIFIABLE_LEGEND}"
    )
    return Table("methods", frame, caption, dict.fromkeys(frame.columns[1:], str))


def tabulate_variable_ranking(schema: Schema, reduction: VariableReduction) -> Table:
    scores = {"Correlation": reduction.rankings.correlation, "Adjusted effect": 100 * reduction.rankings.regression}
    frame = pd.DataFrame({"Variable": [schema.get_label(name) for name in reduction.variable_names], **scores})
    caption = "The adjusted effect is the standard deviation of a variable's part of the regression, in points of risk."
    formats = {"Correlation": format_three_decimals, "Adjusted effect": format_number}
    frame = frame.sort_values("Correlation", ascending=False, kind="stable")
    return Table("ranking", frame, caption, formats, "Every variable, ranked by correlation")


def _compute_effects(cohort: Cohort, reduction: VariableReduction, name: str) -> list[tuple[str, float]]:
    """Return risk differences in percentage points: each level against the first, or for one standard deviation."""
    indices, values = get_column_indices(reduction.columns, [name]), cohort.values[name]
    slopes = 100 * reduction.rankings.coefficients[indices]
    if cohort.schema.variables[name].is_continuous:
        return [("per SD", float(slopes[0] * reduction.rankings.standard_deviations[indices[0]]))]
    levels = list(values.cat.categories)
    counts = count_by_level_and_class(values.cat.codes.to_numpy(), cohort.outcome, len(levels))
    shown = counts.any(axis=1) & ~find_suppressed_rows(counts, cohort)
    sizes = np.array([[level in reduction.columns[index].levels for index in indices] for level in levels]) @ slopes
    return [(levels[index], float(sizes[index])) for index in np.flatnonzero(shown) if index and shown[0]]


@apply_style
def plot_coefficient_heat_map(cohort: Cohort, reduction: VariableReduction) -> Figure | None:
    schema, order = cohort.schema, np.argsort(-reduction.rankings.regression, kind="stable")[:_HEAT_ROWS]
    names = (reduction.variable_names[index] for index in order)
    effects = {name: cells[:_HEAT_COLUMNS] for name in names if (cells := _compute_effects(cohort, reduction, name))}
    if not effects:
        return None
    width = max(map(len, effects.values()))
    sizes = np.full((len(effects), width), np.nan)
    figure = make_figure("Risk by answer, with the other answers held fixed", 1.1 + 0.42 * len(effects))
    axes = figure.subplots()
    limit = max(1, *(abs(size) for cells in effects.values() for _, size in cells))
    labels, font_size = [], 6.5 if width > 4 else 8
    for row, (name, cells) in enumerate(effects.items()):
        labels.append(format_marked_label(schema, name, 34))
        if not schema.variables[name].is_continuous:
            labels[-1] += f"\nagainst “{truncate_text(cohort.values[name].cat.categories[0], 22)}”"
        for column, (level, size) in enumerate(cells):
            sizes[row, column] = size
            text = f"{wrap_text(level, 86 // width, 2)}\n{size:+.1f}".replace("\n-", "\n−")
            colour = "white" if abs(size) > 0.7 * limit else TEXT_COLOUR
            axes.text(column, row, text, ha="center", va="center", size=font_size, color=colour, linespacing=1)
    edges = np.arange(width + 1) - 0.5, np.arange(len(effects) + 1) - 0.5
    mesh = axes.pcolormesh(*edges, sizes, cmap="RdBu_r", vmin=-1.1 * limit, vmax=1.1 * limit, edgecolors="white")
    label_rows(axes, labels)
    axes.set_yticklabels(labels, size=8)
    axes.set_xticks([])
    axes.spines[:].set_visible(False)
    scale_label = "Difference in risk, in percentage points"
    figure.colorbar(mesh, location="bottom", shrink=0.6, aspect=40, pad=0.02, label=scale_label)
    caption = (
        f"Coefficients of a linear regression on all {len(reduction.variable_names)} variables, for those with the "
        f"largest effects and up to {_HEAT_COLUMNS} levels of each. SD is one standard deviation. {MODIFIABLE_LEGEND}"
    )
    return Figure("heat_map", figure, caption, f"Heat map of coefficients for {format_labels(schema, effects)}.")


def describe_final_set(respondents: Respondents, reduction: VariableReduction) -> Text:
    schema, consensus = respondents.cohort.schema, reduction.consensus_ranking[: len(reduction.final_set)]
    labels = format_labels(schema, reduction.final_set)
    if respondents.prespecified_set is None:
        return Text(f"The final set is the methods' consensus: {labels}.")
    agreement = "the same" if set(consensus) == set(reduction.final_set) else format_labels(schema, consensus)
    return Text(f"The final set was named in advance: {labels}. The methods' consensus would be {agreement}.")


def describe_weighted_cfs(cohort: Cohort, reduction: VariableReduction) -> Text | None:
    if not is_weighted(cohort):
        return None
    unweighted, weighted = reduction.shortlists["cfs"], reduction.weighted_cfs_set
    changes = {"adds": [name for name in weighted if name not in unweighted]}
    changes["drops"] = [name for name in unweighted if name not in weighted]
    clauses = [f"{verb} {format_labels(cohort.schema, names)}" for verb, names in changes.items() if names]
    return Text(f"Given the weights, CFS on everyone {'; it '.join(clauses) or 'keeps the same variables'}.")
