"""Figures of a cohort's exclusions, variable groups and missing values."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.colors import LinearSegmentedColormap

from clinsift.data.cohort import Cohort
from clinsift.data.schema import Schema
from clinsift.describe.groups import group_variables
from clinsift.privacy.aggregation import aggregate_missing
from clinsift.privacy.policy import get_policy
from clinsift.privacy.suppression import bound_rows_read
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_labels, format_list, format_percent, format_plural
from clinsift.report.marks import draw_arrow, draw_box

_MAX_VARIABLES = 60
_MAX_GROUPS = 15


@style.apply_style
def plot_cohort_flow(cohort: Cohort, branches: Mapping[str, str]) -> Figure:
    """Plot the rows read, excluded and analysed, then a box for each title and text in `branches`."""
    exclusions, policy = cohort.exclusions, get_policy(cohort)
    bound = bound_rows_read(cohort)
    rows_read = f"Fewer than {bound:,}" if bound > cohort.rows_read else f"{bound:,}"
    analysed_top = 0.75 + 0.58 * len(exclusions)
    canvas = style.make_canvas("Who was analysed", analysed_top + (1.85 if branches else 0.7))
    middle = 2.9 if exclusions else style.FIGURE_WIDTH / 2
    event_count, event = policy.format_count(cohort.event_count), style.truncate_text(cohort.schema.outcome.event, 24)
    analysed = f"{len(cohort):,} analysed\n{event_count} in the class “{event}”"
    for top, height, text in (0.05, 0.4, f"{rows_read} rows read"), (analysed_top, 0.55, analysed):
        draw_box(canvas, middle - 1.5, top, 3, height, style.TEXT_COLOUR)
        canvas.text(middle, top + height / 2, text, ha="center", va="center")
    draw_arrow(canvas, (middle, 0.45), (middle, analysed_top))
    for index, exclusion in enumerate(exclusions):
        top = 0.62 + 0.58 * index
        draw_box(canvas, 3.7, top, 4, 0.46)
        text = style.wrap_text(f"{policy.format_count(exclusion.row_count)} left out: {exclusion.reason}", 58)
        canvas.text(3.8, top + 0.23, text, va="center", size=8.5)
        draw_arrow(canvas, (middle, top + 0.23), (3.7, top + 0.23))
    for index, (title, text) in enumerate(branches.items()):
        width, top = style.FIGURE_WIDTH / len(branches), analysed_top + 0.95
        draw_box(canvas, index * width + 0.1, top, width - 0.2, 0.82)
        canvas.text((index + 0.5) * width, top + 0.17, title, ha="center", va="center", weight="bold", size=8.5)
        canvas.text((index + 0.5) * width, top + 0.54, text, ha="center", va="center", size=8.5)
        draw_arrow(canvas, (middle, analysed_top + 0.55), ((index + 0.5) * width, top))
    reasons = format_list(f"{step.reason} ({policy.format_count(step.row_count)})" for step in exclusions)
    alt_text = f"Flow diagram. {rows_read} rows were read and {len(cohort):,} analysed. Exclusions: {reasons}."
    return Figure("flow", style.get_figure(canvas), "Every row that was read is accounted for.", alt_text)


def plot_split_flow(cohort: Cohort, train_count: int, test_count: int, published_note: str = "") -> Figure:
    """Plot the cohort flow of a study whose published protocol has a train-test split."""
    published = f"{train_count:,} to train and {test_count:,} to test\n{published_note}".strip()
    validated = f"All {len(cohort):,}, each scored by models\nthat did not see them"
    return plot_cohort_flow(cohort, {"As published": published, "Validated": validated})


@style.apply_style
def plot_variable_groups(schema: Schema) -> Figure:
    all_groups = group_variables(schema, schema.list_predictors("candidate", "forced"))
    groups = dict(list(all_groups.items())[:_MAX_GROUPS])
    labels = [", ".join(style.truncate_text(schema.get_label(name), 40) for name in names) for names in groups.values()]
    texts = [style.wrap_text(label, 88, 3) for label in labels]
    heights = [0.33 + 0.135 * (text.count("\n") + 1) for text in texts]
    tops = np.cumsum([0.05, *(height + 0.08 for height in heights)])
    canvas = style.make_canvas("Groups of variables that may bear on the outcome", max(tops[-1], 0.9))
    middle = max(tops[-1], 0.9) / 2
    for group, text, top, height in zip(groups, texts, tops, heights, strict=False):
        draw_box(canvas, 0.08, top, 5.2, height)
        canvas.text(0.18, top + 0.07, style.truncate_text(group, 60), va="top", weight="bold")
        canvas.text(0.18, top + 0.26, text, va="top", size=7.5)
        draw_arrow(canvas, (5.28, top + height / 2), (6.25, middle + 0.14 * (top + height / 2 - middle)))
    draw_box(canvas, 6.25, middle - 0.4, 1.45, 0.8, style.EVENT_COLOUR)
    outcome = schema.outcome.label or schema.outcome.column
    canvas.text(6.975, middle, style.wrap_text(outcome, 16, 3), ha="center", va="center", weight="bold")
    alt_text = f"Diagram with arrows to the outcome from these groups: {format_list(groups)}."
    caption = "The structural model, from the schema's groups."
    caption += f" The first {len(groups)} of {len(all_groups)} are shown." if len(groups) < len(all_groups) else ""
    return Figure("structure", style.get_figure(canvas), caption, alt_text, is_schema_only=True)


@style.apply_style
def plot_evidence(schema: Schema) -> Figure | None:
    table = pd.DataFrame(schema.evidence)
    if table.empty:
        return None
    figure, axes = style.make_axes("What earlier studies found", 1.5 + 0.22 * len(table))
    kinds = {
        "adjusted": ("Held after adjustment", style.TEXT_COLOUR),
        "unadjusted": ("Unadjusted only", style.GREY),
        "reported": ("Reported, adjustment unknown", "white"),
    }
    for kind, (meaning, colour) in kinds.items():
        rows, columns = np.nonzero(table.to_numpy() == kind)
        if len(rows):
            axes.scatter(columns, rows, s=70, color=colour, edgecolor=style.TEXT_COLOUR, label=meaning, zorder=3)
    style.label_rows(axes, [schema.get_label(name) for name in table.index])
    studies = [style.wrap_text(study, 48 // table.shape[1] + 4, 3) for study in table.columns]
    axes.set_xticks(range(len(studies)), studies)
    axes.set_xlim(-0.5, len(studies) - 0.5)
    axes.grid(axis="y")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    caption = "Associations with the outcome in earlier work, from the schema's editable evidence table."
    alt_text = f"Grid of studies against {format_labels(schema, table.index)}."
    return Figure("evidence", figure, caption, alt_text, is_schema_only=True)


@style.apply_style
def plot_missing_by_variable(cohort: Cohort, limit: float) -> Figure | None:
    exact = _get_missing_mask(cohort).mean()
    proportions = pd.Series(get_policy(cohort).mask_proportion(exact.to_numpy(), len(cohort)), exact.index)
    incomplete = proportions[proportions > 0].sort_values(ascending=False, kind="stable")
    if (shown := incomplete[:20]).empty:
        return None
    figure, axes = style.make_axes("How often each variable is missing", 1.1 + 0.18 * len(shown))
    axes.barh(range(len(shown)), shown, color=style.MISSING_COLOUR, height=0.7)
    axes.axvline(limit, **style.CHANCE_STYLE, label="Dropped beyond this")
    style.label_rows(axes, [cohort.schema.get_label(name) for name in shown.index])
    axes.set(xlim=(0, 1), xlabel="Share of people with no value")
    style.set_percent_ticks(axes, "x")
    axes.legend(loc="lower right")
    caption = f"There are gaps in {format_plural(len(incomplete), 'variable')}."
    caption += f" The {len(shown)} most often missing are shown." if len(shown) < len(incomplete) else ""
    labels = format_labels(cohort.schema, shown.index[:3])
    alt_text = f"Bar chart of missing values. The most often missing are {labels}."
    return Figure("missing_by_variable", figure, caption, alt_text)


@style.apply_style
def plot_missing_by_patient(cohort: Cohort) -> Figure | None:
    is_missing = _get_missing_mask(cohort)
    policy, missing_counts = get_policy(cohort), is_missing.sum()
    # In private data, the positions of a small number of missing values could identify their rows.
    is_frequent = is_missing.columns.isin(missing_counts.nlargest(_MAX_VARIABLES).index)
    is_missing = is_missing.loc[:, is_frequent & (missing_counts > 0) & ~policy.is_small(missing_counts)]
    if is_missing.empty:
        return None
    # An image column is a single row only for public data of at most 700 rows.
    proportions, block_size = aggregate_missing(is_missing, -(-len(is_missing) // 700), policy)
    figure, axes = style.make_axes("Missing values, in the order of the file's rows", 1.1 + 0.125 * is_missing.shape[1])
    colours = LinearSegmentedColormap.from_list("missing", ["white", style.MISSING_COLOUR])
    extent = (0.5, len(is_missing) + 0.5, is_missing.shape[1] - 0.5, -0.5)
    axes.imshow(proportions.T, cmap=colours, vmin=0, vmax=1, aspect="auto", interpolation="nearest", extent=extent)
    style.label_rows(axes, [cohort.schema.get_label(name) for name in is_missing.columns])
    axes.tick_params(axis="y", labelsize=7.5)
    axes.set_xlabel("Row")
    axes.spines[:].set(visible=True, color=style.LIGHT_GREY)
    halves = np.array_split(is_missing.to_numpy(), 2)
    first, second = (format_percent(policy.mask_proportion(float(half.mean()), half.size)) for half in halves)
    caption = "Pink marks a missing value. "
    if block_size > 1:
        caption += f"Each column pools about {block_size} rows, and is darker where more are missing. "
    caption += policy.format_note("Counts are rounded up to a multiple of {threshold}. ")
    caption += f"Among these variables, {first} of values are missing in the first half of the rows and "
    caption += f"{second} in the second."
    alt_text = "Map of missing values, with variables down and people across."
    return Figure("missing_by_patient", figure, caption, alt_text)


def _get_missing_mask(cohort: Cohort) -> pd.DataFrame:
    return cohort.values[[name for name, spec in cohort.schema.variables.items() if not spec.derive]].isna()
