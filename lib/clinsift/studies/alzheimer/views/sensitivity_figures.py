"""Which set wins under other weights, other costs and other patients."""

from collections import Counter

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Patch

from clinsift._typing import Floats
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_list, format_percent
from clinsift.selection.frontier import NO_CANDIDATE
from clinsift.studies.alzheimer import CostPatients, CostSensitivity, CostValidationResult
from clinsift.studies.alzheimer.views.wording import format_budget_label, format_criterion_labels, format_row_name

# Paul Tol's muted scheme, since the book's own colours stand for protocols and classes.
_SET_COLOURS = ("#332288", "#88CCEE", "#DDCC77", "#882255", "#44AA99", "#999933", "#CC6677")
_OTHER, _NO_SET = ("Another set", "#999999"), ("Nothing is affordable", "#EEEEEE")
_CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
_MAX_ROWS = 20
_RESAMPLING_MARKERS = (
    ("people", -0.13, "o", style.TEXT_COLOUR, "Patients only"),
    ("costs", 0.13, "D", style.GREY, "Costs only"),
)


@style.apply_style
def plot_weight_map(
    patients: CostPatients, validated: CostValidationResult, sensitivity: CostSensitivity
) -> Figure | None:
    if (weight_map := sensitivity.weight_map) is None:
        return None
    criteria, recommendations = format_criterion_labels(patients.categories), weight_map.grid_recommendations
    names = {row: format_row_name(validated.table, row) for row in np.unique(recommendations)}
    names[NO_CANDIDATE] = _NO_SET[0]
    counts = Counter(names[row] for row in recommendations[::-1].ravel() if row != NO_CANDIDATE)
    palette = {name: colour for (name, _), colour in zip(counts.most_common(), _SET_COLOURS, strict=False)}
    if len(counts) > len(palette):
        palette.update([_OTHER])
    if NO_CANDIDATE in recommendations:
        palette.update([_NO_SET])
    colours = np.array([[to_rgb(palette.get(names[row], _OTHER[1])) for row in rows] for rows in recommendations])
    titles = [format_budget_label(budget) for budget in weight_map.budgets]
    titles[-1] += " (this run)"
    is_triangle = weight_map.weight_grid.shape[1] == 3
    legend_columns = 1 if max(map(len, palette)) > 52 else 2
    height = 2.3 + 0.9 * is_triangle + 0.19 * len(palette) / legend_columns
    figure = style.make_figure("Which set wins under each weighting", height)
    weights = np.array([scenario.weights / scenario.weights.sum() for scenario in patients.scenarios])
    if is_triangle:
        for axes, grid_colours, title in zip(figure.subplots(1, len(titles)), colours, titles, strict=True):
            _draw_simplex(axes, weight_map.weight_grid, grid_colours, weights, criteria, title)
    else:
        axes = figure.subplots()
        axes.imshow(colours, aspect="auto", extent=(0, 1, len(titles) - 0.5, -0.5), interpolation="nearest")
        axes.hlines(np.arange(1, len(titles)) - 0.5, 0, 1, color="white", linewidth=4)
        _mark_scenarios(axes, np.column_stack([weights[:, 1], np.full(len(weights), len(titles) - 1)]), weights)
        style.label_rows(axes, titles)
        first, second = (style.truncate_text(label, 24) for label in criteria)
        axes.set(xlabel=f"Share of the weight on {second}, with the rest on {first}")
        style.set_percent_ticks(axes, "x")
    handles = [Patch(color=colour, label=style.format_legend_label(name, 100)) for name, colour in palette.items()]
    figure.legend(handles=handles, loc="outside lower center", fontsize=8.5, ncols=legend_columns)
    caption = "The nearer a corner, the more weight its criterion has. " if is_triangle else ""
    caption += "Criteria past the third weigh nothing here." if len(criteria) > 3 else "Numbers mark the scenarios."
    alt_text = f"A map of the weightings, coloured by winner: {format_list(palette)}."
    return Figure("weight_map", figure, caption, alt_text)


def _draw_simplex(axes: Axes, grid: Floats, colours: Floats, weights: Floats, criteria: list[str], title: str) -> None:
    axes.scatter(grid @ _CORNERS[:, 0], grid @ _CORNERS[:, 1], c=colours, marker="h", s=24, linewidths=0)
    positions = (0, -0.05, "left", "top"), (1, -0.05, "right", "top"), (0.5, 0.9, "center", "bottom")
    for name, (x, y, horizontal, vertical) in zip(criteria, positions, strict=False):
        axes.text(x, y, style.wrap_text(name, 16), ha=horizontal, va=vertical, size=8)
    _mark_scenarios(axes, weights[:, :3] @ _CORNERS, weights)
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.18, 1.02), aspect="equal")
    axes.set_title(title, loc="center", weight="bold", size=9)
    axes.set_axis_off()


def _mark_scenarios(axes: Axes, positions: Floats, weights: Floats) -> None:
    circle = {"boxstyle": "circle,pad=0.15", "facecolor": "white", "edgecolor": style.TEXT_COLOUR, "linewidth": 0.6}
    for index in np.flatnonzero(~weights[:, 3:].any(axis=1)):
        axes.text(
            positions[index, 0], positions[index, 1], str(index + 1), ha="center", va="center", size=7.5, bbox=circle
        )


@style.apply_style
def plot_category_frequency(patients: CostPatients, sensitivity: CostSensitivity) -> Figure:
    order = np.argsort(-sensitivity.selection_frequency["both"].to_numpy(), kind="stable")[:_MAX_ROWS]
    frequency, names = (
        sensitivity.selection_frequency.iloc[order],
        [patients.categories.labels[index] for index in order],
    )
    figure, axes = style.make_axes("How often each category is recommended", 1.4 + 0.28 * len(order))
    rows = np.arange(len(order))
    label = "Patients and costs resampled"
    axes.barh(rows, frequency["both"], color=style.VALIDATED_COLOUR, alpha=0.55, height=0.7, label=label)
    for column, offset, marker, colour, label in _RESAMPLING_MARKERS:
        axes.plot(frequency[column], rows + offset, marker, color=colour, markersize=4, label=label, clip_on=False)
    for row, value in enumerate(frequency["both"]):
        axes.text(1.03, row, format_percent(value), va="center", color=style.GREY)
    style.label_rows(axes, names)
    axes.set(xlim=(-0.015, 1.015), xlabel="Share of resamples")
    style.set_percent_ticks(axes, "x")
    figure.legend(loc="outside lower center", ncols=3)
    caption = "The recommendation is made anew in each resample. The figures at the right are the bars' lengths."
    summary = format_list(
        f"{name} {format_percent(value)}" for name, value in zip(names, frequency["both"], strict=True)
    )
    return Figure("selection_frequency", figure, caption, f"Share of resamples that buy each category: {summary}.")
