"""The selection methods side by side: AUC, size, cost, stability and planted truth."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_number, format_percent
from clinsift.report.marks import draw_interval, draw_shaded_cells
from clinsift.teaching.synthesis.comparison import MethodComparison
from clinsift.teaching.synthesis.methods import ALL_VARIABLES, STEPWISE
from clinsift.teaching.synthesis.views import choosing
from clinsift.teaching.synthesis.views.choosing import SELECTION_METHODS, collect_metric

_MAX_COLUMNS = 3
_BAR_COLOURS = style.GREY, "#56B4E9"  # Okabe and Ito's sky blue, which has no other meaning in the book


@style.apply_style
def plot_auc_gains(comparisons: Sequence[MethodComparison], margin: float) -> Figure:
    column_count = min(_MAX_COLUMNS, len(comparisons))
    row_count = -(-len(comparisons) // column_count)
    figure = style.make_figure("What selecting costs or gains in AUC, against using everything", 0.8 + 2.2 * row_count)
    panels = figure.subplots(row_count, column_count, sharex=True, sharey=True, squeeze=False).ravel()
    for axes, comparison in zip(panels, comparisons, strict=False):
        for row, method in enumerate(SELECTION_METHODS):
            gain = comparison.scores[method].auc_gain
            fill = style.VALIDATED_COLOUR if 0 not in gain else "white"
            draw_interval(axes, row, gain, style.VALIDATED_COLOUR, line_width=1.3, marker_size=5, markerfacecolor=fill)
        axes.axvspan(-margin, 0, color=style.LIGHT_GREY, linewidth=0, zorder=0)
        axes.axvline(0, **style.CHANCE_STYLE)
        baseline = format_number(comparison.scores[ALL_VARIABLES].auc.estimate)
        title = choosing.format_cohort_title(comparison.cohort)
        axes.set_title(f"{title}\nAUC with everything: {baseline}", fontsize=8.5)
        axes.tick_params(axis="x", labelbottom=True)
        style.label_rows(axes, SELECTION_METHODS)
    for axes in panels[len(comparisons) :]:
        axes.set_axis_off()
    figure.supxlabel("Difference in AUC (left of zero is a loss)", fontsize=9)
    caption = (
        "Paired differences on the same people and folds, with 95% intervals. A mark is filled if its interval "
        f"excludes zero. The grey band is a loss of up to {margin:g}."
    )
    return Figure("gains", figure, caption, "Each method's difference in AUC from using everything, in each cohort.")


def plot_variable_counts(comparisons: Sequence[MethodComparison], aic_steps: int) -> Figure:
    counts = collect_metric(comparisons, "variable_count")
    caption = "The mean number over training folds. Darker cells hold a larger share of the cohort's variables."
    if (counts.loc[STEPWISE] >= aic_steps).any():
        caption += f" Forward AIC was stopped at {aic_steps}, and might have gone on."
    shades = choosing.compute_selected_proportions(comparisons)
    return _plot_heat_map("sizes", "How many variables each method keeps", counts, shades, caption)


def plot_stability(comparisons: Sequence[MethodComparison]) -> Figure | None:
    if (stability := collect_metric(comparisons, "stability")).empty:
        return None
    title = "Does another training set give the same variables?"
    caption = (
        "Nogueira's index: 1 is the same set in every fold, and 0 is chance. It is blank if all or none were kept."
    )
    return _plot_heat_map("stability", title, stability, stability, caption, format_number)


def plot_costs(comparisons: Sequence[MethodComparison]) -> Figure | None:
    if (costs := collect_metric(comparisons, "relative_cost")).empty:
        return None
    bars = {"Share of the variables": choosing.compute_selected_proportions(comparisons), "Share of the cost": costs}
    caption = "Means over training folds. One variable from a category means paying for the whole category."
    return _plot_paired_bars("costs", "What each selection keeps, and what it costs", bars, caption)


def plot_signal_recovery(comparisons: Sequence[MethodComparison]) -> Figure | None:
    if (fdr := collect_metric(comparisons, "false_discovery_rate")).empty:
        return None
    recall = collect_metric(comparisons, "signal_recall")
    bars = {"Planted variables that were kept": recall, "Kept variables that were not planted": fdr}
    caption = "Simulated data. Means over training folds."
    return _plot_paired_bars("recovery", "Does each method find what was planted?", bars, caption)


@style.apply_style
def _plot_paired_bars(name: str, title: str, bars: dict[str, pd.DataFrame], caption: str) -> Figure:
    """Plot the two tables of `bars`, with one panel per cohort (column) of the second."""
    cohorts = list(bars.values())[1].columns
    figure = style.make_figure(title, 3.7)
    panels = figure.subplots(1, len(cohorts), sharey=True, squeeze=False)[0]
    for axes, cohort in zip(panels, cohorts, strict=True):
        for (label, table), offset, colour in zip(bars.items(), (-0.2, 0.2), _BAR_COLOURS, strict=True):
            axes.barh(np.arange(len(table)) + offset, table[cohort], 0.38, color=colour, label=label)
        axes.set(xlim=(0, 1.08), xticks=[0, 0.5, 1])
        axes.set_title(cohort.replace(" (", "\n("), fontsize=8.5)
        axes.grid(axis="x")
        style.set_percent_ticks(axes, "x")
        style.label_rows(axes, SELECTION_METHODS)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    maxima = (f"{label}: at most {format_percent(table[cohorts].max().max())}" for label, table in bars.items())
    return Figure(name, figure, caption, f"Bars for each method and cohort. {'. '.join(maxima)}.")


@style.apply_style
def _plot_heat_map(
    name: str,
    title: str,
    values: pd.DataFrame,
    shades: pd.DataFrame,
    caption: str,
    formatter: Callable[[float], str] = "{:.0f}".format,
) -> Figure:
    figure = style.make_figure(title, 3.3)
    axes = figure.subplots()
    draw_shaded_cells(axes, values, shades, formatter)
    style.label_rows(axes, SELECTION_METHODS)
    axes.set_xticks(range(values.shape[1]), [style.wrap_text(cohort, 12, 3) for cohort in values.columns], size=7)
    low, high = formatter(values.min().min()), formatter(values.max().max())
    return Figure(name, figure, caption, f"A table of methods by cohorts, with values from {low} to {high}.")
