"""Figures of the distributions and correlations of numeric variables."""

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import dendrogram, linkage
from scipy.special import ndtri

from clinsift._typing import Floats
from clinsift.data.schema import Schema
from clinsift.privacy.aggregation import AGGREGATION_NOTE, smooth_histogram, winsorize_values
from clinsift.privacy.policy import DisclosurePolicy
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_axis_label, format_number
from clinsift.report.panels import Panel, compute_padded_range

_MAX_VARIABLES = 60
_COLUMN_COUNT = 4
_MAX_QUANTILES = 120


@style.apply_style
def plot_distributions(schema: Schema, numbers: pd.DataFrame, private: bool) -> Figure | None:
    """Plot a histogram and a normal Q-Q plot of each column. If `private`, values are aggregated."""
    policy, shown = DisclosurePolicy(private), numbers.iloc[:, :_MAX_VARIABLES]
    shown = pd.DataFrame({name: winsorize_values(column.to_numpy(float), policy) for name, column in shown.items()})
    shown = shown.loc[:, shown.nunique() > 1]
    if shown.empty:
        return None
    cell_width, row_height = style.FIGURE_WIDTH / _COLUMN_COUNT, 1.12
    canvas = style.make_canvas("The shape of each numeric variable", row_height * -(-shown.shape[1] // _COLUMN_COUNT))
    for index, name in enumerate(shown.columns):
        values = shown[name].dropna().to_numpy(dtype=float)
        left, top = cell_width * (index % _COLUMN_COUNT) + 0.1, row_height * (index // _COLUMN_COUNT) + 0.32
        canvas.text(left, top - 0.03, style.wrap_text(format_axis_label(schema, name), 33), size=7.3, va="bottom")
        counts, edges = np.histogram(values, min(20, len(np.unique(values))))
        heights = smooth_histogram(counts, policy)
        y_range = (0, 1.05 * float(heights.max()))
        histogram = Panel(canvas, (left, top, 1.05, 0.6), compute_padded_range(values), y_range)
        histogram.draw_histogram(heights, edges, fill=True, color=style.GREY, linewidth=0)
        histogram.draw_ticks("x")
        normal, observed = _compute_normal_quantiles(values, policy)
        quantiles = Panel(canvas, (left + 1.12, top, 0.6, 0.6), (-3.2, 3.2), (-3.2, 3.2))
        quantiles.draw_line(np.array([-3.0, 3]), np.array([-3.0, 3]))
        quantiles.draw_points(normal, observed.clip(-3.1, 3.1), style.TEXT_COLOUR, marker_size=2.5, alpha=1)
    caption = (
        "A histogram and a normal quantile plot, on the scale that the models use. Points on the diagonal mean a "
        "normal distribution." + policy.format_note(AGGREGATION_NOTE + " The most extreme values are moved in.")
    )
    if shown.shape[1] < numbers.shape[1]:
        caption += f" Of {numbers.shape[1]} variables, {shown.shape[1]} are shown."
    alt_text = f"Histograms and quantile plots of {shown.shape[1]} variables."
    return Figure("distributions", style.get_figure(canvas), caption, alt_text)


def _compute_normal_quantiles(values: Floats, policy: DisclosurePolicy) -> tuple[Floats, Floats]:
    """Return the theoretical normal quantiles and the observed ones of the standardised `values`."""
    standardised = np.sort((values - values.mean()) / values.std())
    groups = np.array_split(standardised, min(len(values) // policy.min_group_size, _MAX_QUANTILES))
    return ndtri((np.arange(len(groups)) + 0.5) / len(groups)), np.array([group.mean() for group in groups])


@style.apply_style
def plot_correlations(schema: Schema, correlation: pd.DataFrame, absolute: bool) -> Figure | None:
    """Plot a heat map in dendrogram order, of at most the 60 most correlated variables."""
    if len(correlation) < 2:
        return None
    strength = (correlation.abs().fillna(0) - np.eye(len(correlation))).max()
    names = list(strength.nlargest(_MAX_VARIABLES).index)
    signed = correlation.loc[names, names].to_numpy()
    matrix = np.abs(signed) if absolute else signed
    pairs = np.triu_indices(len(matrix), 1)
    tree = dendrogram(linkage(1 - np.nan_to_num(matrix)[pairs], "average"), no_plot=True)
    order, size = tree["leaves"], min(5.3, 0.45 * len(matrix))
    step, left, top = size / len(matrix), 1.75, 0.65
    kind = "Absolute" if absolute else "Signed"
    canvas = style.make_canvas(f"{kind} correlations between the numeric variables", top + size + 1.7)
    colour_map, minimum = ("Blues", 0) if absolute else ("RdBu_r", -1)
    ordered, extent = matrix[np.ix_(order, order)], (left, left + size, top + size, top)
    image = canvas.imshow(ordered, colour_map, vmin=minimum, vmax=1, extent=extent, aspect="auto")
    image.set_interpolation("nearest")
    max_distance = max(np.max(tree["dcoord"]), 1e-9)
    for link_x, link_y in zip(np.array(tree["icoord"]), np.array(tree["dcoord"]), strict=True):
        x, y = left + step * link_x / 10, top - 0.03 - 0.57 * link_y / max_distance
        canvas.plot(x, y, color=style.GREY, linewidth=0.8)
    font_size = min(8, 62 * step)
    for position, index in enumerate(order):
        label, middle = style.truncate_text(schema.get_label(names[index]), 28), (position + 0.5) * step
        canvas.text(left - 0.05, top + middle, label, ha="right", va="center", size=font_size)
        canvas.text(left + middle, top + size + 0.05, label, ha="center", va="top", size=font_size, rotation=90)
    bar = canvas.inset_axes((left + size + 0.12, top, 0.12, min(size, 2)), transform=canvas.transData)
    style.get_figure(canvas).colorbar(image, cax=bar).ax.tick_params(labelsize=7)
    first, second = (side[np.nan_to_num(np.abs(signed))[pairs].argmax()] for side in pairs)
    labels = f"{schema.get_label(names[first])} and {schema.get_label(names[second])}"
    closest = f"{labels} (r = {format_number(signed[first, second])})"
    caption = f"Pearson's r, with variables ordered by the tree above. The closest pair is {closest}."
    if absolute:
        caption = "With the sign removed, variables that move in opposite directions also cluster."
    alt_text = f"Heat map of {kind.lower()} correlations with a dendrogram. The closest pair is {closest}."
    return Figure(f"correlations_{kind.lower()}", style.get_figure(canvas), caption, alt_text)
