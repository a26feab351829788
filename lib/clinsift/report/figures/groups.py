"""One group of variables against the outcome."""

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.cohort import Cohort
from clinsift.describe.groups import GroupExploration
from clinsift.privacy.aggregation import AGGREGATION_NOTE, aggregate_points, smooth_histogram, winsorize_values
from clinsift.privacy.policy import DisclosurePolicy, get_policy
from clinsift.privacy.suppression import mask_level_names
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_axis_label, format_labels, format_number
from clinsift.report.panels import MAX_POINTS, AxisRange, Panel, compute_padded_range, sample_row_indices

_MAX_VARIABLES = 5


def _make_class_handles(cohort: Cohort) -> list[Line2D]:
    return [
        Line2D([], [], marker="o", linestyle="", color=colour, label=style.format_legend_label(label, 30))
        for colour, label in zip(style.CLASS_COLOURS, cohort.classes, strict=True)
    ]


@style.apply_style
def plot_scatter_matrix(cohort: Cohort, group: GroupExploration, y: Ints, name: str) -> Figure:
    table = group.table.iloc[:, :_MAX_VARIABLES]
    axes, policy = [_make_axis(cohort, str(name), column) for name, column in table.items()], get_policy(cohort)
    rows = sample_row_indices(len(table), MAX_POINTS * policy.min_group_size)
    width, height, left = 1.3, 0.85, 1.15
    title = f"{style.truncate_text(group.group, 36)}: each pair, by outcome"
    canvas = style.make_canvas(title, height * len(axes) + 0.7)
    for row, (y_values, y_range, y_levels) in enumerate(axes):
        for column, (values, x_range, x_levels) in enumerate(axes[: row + 1]):
            box = (left + width * column, 0.03 + height * row, width - 0.07, height - 0.07)
            if row == column:
                edges = np.linspace(*x_range, (len(x_levels) if x_levels else 14) + 1)
                proportions = [_bin_values(values[y == label], edges, bool(x_levels), policy) for label in (0, 1)]
                panel = Panel(canvas, box, x_range, (0, 1.05 * np.max(proportions)))
                for heights, colour in zip(proportions, style.CLASS_COLOURS, strict=True):
                    panel.draw_histogram(heights, edges, color=colour, linewidth=1.2)
            else:
                panel = Panel(canvas, box, x_range, y_range)
                points = np.column_stack([values, y_values])[rows]
                points, classes = _prepare_points(points, y[rows], np.array([bool(x_levels), bool(y_levels)]), policy)
                marker_size = 12 if len(points) < 80 else 5 if len(points) < 400 else 2.5
                panel.draw_points(points[:, 0], points[:, 1], np.array(style.CLASS_COLOURS)[classes], marker_size)
            if row == len(axes) - 1:
                panel.draw_ticks("x", x_levels)
                label = style.wrap_text(format_axis_label(cohort.schema, table.columns[column]), 21, 3)
                canvas.text(box[0] + box[2] / 2, box[1] + height + 0.18, label, ha="center", va="top", size=7.3)
            if column == 0 and row > 0:
                panel.draw_ticks("y", y_levels)
                suffix = " (log)" if cohort.schema.variables[table.columns[row]].transform else ""
                label = style.wrap_text(cohort.schema.get_label(table.columns[row]) + suffix, 15, 3)
                canvas.text(0.32, box[1] + box[3] / 2, label, ha="center", va="center", rotation=90, size=7.3)
    canvas.legend(handles=_make_class_handles(cohort), loc="upper right")
    caption = "The variables in the group"
    if group.table.shape[1] > table.shape[1]:
        caption = f"The {table.shape[1]} strongest of {group.table.shape[1]} variables"
    caption += ". The diagonal shows each one's distribution within a class."
    caption += f" Points are from {len(rows):,} rows drawn at random." if len(rows) < len(table) else ""
    alt_text = f"Pair plot of {format_labels(cohort.schema, table.columns)}, by outcome."
    return Figure(name, style.get_figure(canvas), caption + policy.format_note(AGGREGATION_NOTE), alt_text)


def _make_axis(cohort: Cohort, name: str, column: pd.Series) -> tuple[Floats, AxisRange, list[str] | None]:
    if isinstance(column.dtype, pd.CategoricalDtype):
        levels = list(mask_level_names(cohort, name).values())
        return np.where(column.notna(), column.cat.codes, np.nan), (-0.5, len(levels) - 0.5), levels
    values = winsorize_values(column.to_numpy(dtype=float), get_policy(cohort))
    return values, compute_padded_range(values), None


def _bin_values(values: Floats, edges: Floats, has_levels: bool, policy: DisclosurePolicy) -> Floats:
    """Return the masked proportion of `values` in each bin."""
    counts = np.histogram(values, edges)[0]
    heights = policy.mask_partition(counts) if has_levels else smooth_histogram(counts, policy)
    return np.asarray(heights / len(values))


def _prepare_points(points: Floats, y: Ints, has_levels: Bools, policy: DisclosurePolicy) -> tuple[Floats, Ints]:
    """Return aggregated points and their classes, with levels jittered and the minority class last (on top)."""
    cells = np.unique(np.nan_to_num(points[:, has_levels], nan=-1), axis=0, return_inverse=True)[1].ravel()
    points, strata = aggregate_points(points, 2 * cells + y, policy)
    y = strata % 2
    order = np.argsort(-np.bincount(y)[y], kind="stable")
    return (points + has_levels * np.random.default_rng(0).uniform(-0.28, 0.28, points.shape))[order], y[order]


@style.apply_style
def plot_group_components(cohort: Cohort, group: GroupExploration, y: Ints, name: str) -> Figure | None:
    """Plot scores on the two components that best separate the classes, and the variables' contributions."""
    if len(group.best_pair) < 2:
        return None
    components, policy = group.components, get_policy(cohort)
    figure = style.make_figure(f"{style.truncate_text(group.group, 36)}: two summary scores, by outcome", 3)
    scatter, bars = figure.subplots(1, 2, width_ratios=(1.25, 1))
    scores, rows = components.scores[:, group.best_pair], sample_row_indices(len(y), MAX_POINTS * policy.min_group_size)
    scores = np.apply_along_axis(winsorize_values, 0, scores, policy)
    points, classes = _prepare_points(scores[rows], y[rows], np.zeros(2, dtype=bool), policy)
    if len(np.unique(points.round(6), axis=0)) < len(points) / 2:  # jitter coincident points
        points = points + np.random.default_rng(0).normal(0, 0.06, points.shape) * points.std(axis=0)
    colours = np.array(style.CLASS_COLOURS)[classes]
    scatter.scatter(*points.T, c=colours, s=24 if len(points) < 80 else 9, alpha=0.6, lw=0)
    titles = [f"Component {index + 1} (AUC {format_number(group.component_auc[index])})" for index in group.best_pair]
    scatter.set(xlabel=titles[0], ylabel=titles[1])
    figure.legend(handles=_make_class_handles(cohort), loc="outside lower left", ncols=2)
    contributions = components.contributions.iloc[:, list(group.best_pair)]
    contributions = contributions.loc[contributions.sum(axis=1).nlargest(6).index]
    positions = np.arange(len(contributions))
    for offset, index, colour in zip((-0.19, 0.19), group.best_pair, ("#444444", "#BBBBBB"), strict=True):
        bars.barh(positions + offset, 100 * contributions[index], 0.36, color=colour, label=f"Component {index + 1}")
    tick_labels = [style.wrap_text(cohort.schema.get_label(variable), 20) for variable in contributions.index]
    bars.set_yticks(positions, tick_labels, size=8)
    bars.tick_params(axis="y", length=0, color=style.GREY)
    bars.set(xlabel="Contribution (%)", ylim=(len(contributions) - 0.5, -0.5))
    figure.legend(*bars.get_legend_handles_labels(), loc="outside lower right", ncols=2)
    caption = (
        f"The two components (by {components.method}) that best separate the classes. Together they have an AUC of "
        f"{format_number(group.best_pair_auc)} on the people who made them.{policy.format_note(AGGREGATION_NOTE)}"
    )
    labels = format_labels(cohort.schema, contributions.index[:2])
    return Figure(name, figure, caption, f"Scatter plot of two components by outcome, led by {labels}.")
