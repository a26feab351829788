"""Shared lesson figures. Flawed and valid methods reuse the published and validated protocols' colours."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from clinsift.report import style
from clinsift.report.blocks import Figure, Text
from clinsift.report.formatting import format_number, format_percent
from clinsift.teaching.lessons.views.summaries import NumberFormatter, describe_bias, describe_coverage, make_answer

FLAWED_COLOUR, VALID_COLOUR = style.PUBLISHED_COLOUR, style.VALIDATED_COLOUR
# Most comparisons are of two flawed methods and then a valid one.
DEFAULT_COLOURS = (FLAWED_COLOUR, FLAWED_COLOUR, VALID_COLOUR)
MAX_PLOTTED_INTERVALS = 40


def draw_distributions(
    axes: Axes, values: pd.DataFrame, colours: Sequence[str], formatter: NumberFormatter = format_number
) -> str:
    """Draw a strip plot of each column, with its mean marked, and return the alt text."""
    jitter, ranges = np.random.default_rng(0).uniform(-0.17, 0.17, len(values)), []
    for row, ((name, column), colour) in enumerate(zip(values.items(), colours, strict=True)):
        axes.scatter(column, row + 0.08 + jitter, s=16, color=colour, alpha=0.6, linewidths=0)
        mean, background = column.mean(), {"facecolor": "white", "linewidth": 0, "pad": 0.6}
        axes.plot([mean, mean], [row - 0.16, row + 0.32], color=style.TEXT_COLOUR, linewidth=1.8)
        axes.text(mean, row - 0.21, formatter(mean), ha="center", va="bottom", size=8.5, bbox=background)
        ranges.append(f"{name}: mean {formatter(mean)}, from {formatter(column.min())} to {formatter(column.max())}")
    style.label_rows(axes, [str(name) for name in values.columns])
    axes.grid(axis="x")
    return "; ".join(ranges)


def draw_highlighted_point(axes: Axes, x: float, y: float, label: str, size: float, marker: str = "o") -> None:
    """Mark the point of a scatter plot that a flawed method selects."""
    axes.scatter(x, y, size, marker=marker, color=FLAWED_COLOUR, edgecolors=style.TEXT_COLOUR, zorder=3, label=label)


def draw_reference_line(axes: Axes, position: float, label: str) -> None:
    """Draw a labelled vertical line at x = `position`."""
    axes.axvline(position, **style.CHANCE_STYLE)
    transform = axes.get_xaxis_transform()
    axes.text(position, 1.01, label, ha="center", va="bottom", size=8, color=style.GREY, transform=transform)


@style.apply_style
def plot_distributions(
    values: pd.DataFrame,
    title: str,
    axis_label: str,
    reference: tuple[float, str],
    caption: str,
    colours: Sequence[str] = DEFAULT_COLOURS,
    formatter: NumberFormatter = format_number,
) -> Figure:
    """Plot one point for each study (a row of `values`) and each method (a column)."""
    figure = style.make_figure(title, 1.1 + 0.6 * values.shape[1])
    axes = figure.subplots()
    description = draw_distributions(axes, values, colours, formatter)
    draw_reference_line(axes, *reference)
    axes.set_xlabel(axis_label)
    return Figure("spread", figure, f"{caption} The bars mark the means.", f"Dot plot. {axis_label}. {description}.")


@style.apply_style
def plot_interval_coverage(
    results: pd.DataFrame, true_value: float, *, title: str, axis_label: str, unit: str
) -> tuple[Figure, Text]:
    """Plot three methods' 95% intervals. `results` has the columns method, estimate, low and high."""
    figure = style.make_figure(title, 3.9)
    panels = figure.subplots(1, len(DEFAULT_COLOURS), sharex=True, sharey=True)
    coverages, verdicts = [], []
    methods = results.groupby("method", sort=False)
    for axes, (method, rows), colour in zip(panels, methods, DEFAULT_COLOURS, strict=True):
        covered = (rows["low"] <= true_value) & (true_value <= rows["high"])
        plotted, is_hit = rows.head(MAX_PLOTTED_INTERVALS), covered.head(MAX_PLOTTED_INTERVALS)
        positions = np.arange(len(plotted))
        axes.hlines(positions, plotted["low"], plotted["high"], color=colour, linewidth=1.4)
        axes.plot(plotted["estimate"][is_hit], positions[is_hit], "o", color=colour, markersize=2.5)
        axes.plot(plotted["estimate"][~is_hit], positions[~is_hit], "x", color=style.TEXT_COLOUR, markersize=4)
        axes.axvline(true_value, **style.CHANCE_STYLE)
        axes.set(title=f"{method}\nholds the truth in {format_percent(covered.mean())}", yticks=[])
        axes.locator_params(axis="x", nbins=5)
        coverages.append(f"{method}, {format_percent(covered.mean())}")
        bias = describe_bias(rows["estimate"] - true_value, unit=unit)
        verdicts.append(f"“{method}” {bias}. Its interval {describe_coverage(covered)}.")
    panels[0].set_ylabel("One line for each survey")
    figure.supxlabel(axis_label, size=9)
    caption = (
        f"The 95% intervals of the first {len(plotted)} surveys. The dashed line is the truth, {true_value:.4g}, and a "
        f"cross marks a miss. The percentages count all {len(rows):,} surveys."
    )
    alt = f"Stacked intervals, in a panel for each method. Share that hold the truth: {'; '.join(coverages)}."
    return Figure("intervals", figure, caption, alt), make_answer(*verdicts)
