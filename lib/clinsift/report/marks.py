"""Drawing primitives that several figures use."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from clinsift.report.style import CHANCE_STYLE, GREY, TEXT_COLOUR, VALIDATED_COLOUR, set_percent_ticks
from clinsift.validation.interval import Interval
from clinsift.validation.performance import RISK_GRID, compute_treat_all_net_benefit


def draw_box(canvas: Axes, left: float, top: float, width: float, height: float, edge: str = GREY) -> None:
    shape = "round,pad=0,rounding_size=0.06"
    canvas.add_patch(FancyBboxPatch((left, top), width, height, shape, facecolor="#F7F7F7", edgecolor=edge))


def draw_arrow(canvas: Axes, start: tuple[float, float], end: tuple[float, float]) -> None:
    canvas.annotate("", end, start, arrowprops={"arrowstyle": "-|>", "color": GREY, "shrinkA": 0, "shrinkB": 0})


def draw_chance_line(axes: Axes, label_y: float) -> None:
    """Draw a vertical line at an AUC of 0.5, labelled at the height `label_y`."""
    axes.axvline(0.5, **CHANCE_STYLE)
    axes.text(0.505, label_y, "chance", va="top", size=8, color=GREY)


def draw_auc_axis(axes: Axes, intervals: Iterable[Interval]) -> None:
    """Draw an AUC axis whose range includes 0.5 and all of `intervals`."""
    draw_chance_line(axes, -0.45)
    values = [value for interval in intervals for value in (interval.estimate, interval.low)]
    axes.set(xlim=(np.nanmin([0.49, *values]) - 0.02, 1.008), xlabel="AUC, with its 95% interval")
    axes.grid(axis="x")


def draw_band(axes: Axes, curve: pd.DataFrame, label: str) -> None:
    axes.fill_between(curve.index, curve["low"], curve["high"], color=VALIDATED_COLOUR, alpha=0.2, linewidth=0)
    axes.plot(curve.index, curve["estimate"], color=VALIDATED_COLOUR, linewidth=2, label=label)


def draw_interval(
    axes: Axes, row: float, interval: Interval, colour: str, *, line_width: float = 1.4, **marker_options: Any
) -> None:
    """Draw `interval` as a line, with a marker at its estimate.

    `marker_options` are `marker_size` (default 4) and any keyword of `Axes.plot`.
    """
    axes.plot([interval.low, interval.high], [row, row], color=colour, linewidth=line_width)
    defaults = {"marker": "o", "markersize": marker_options.pop("marker_size", 4)}
    axes.plot(interval.estimate, row, linestyle="", color=colour, **defaults | marker_options)


def draw_net_benefit(axes: Axes, curve: pd.DataFrame, prevalence: float, max_threshold: float) -> None:
    """Draw a decision curve up to `max_threshold`, with the treat-all and treat-none references."""
    draw_band(axes, 100 * curve, "Treat those at or above the threshold")
    treat_all = 100 * compute_treat_all_net_benefit(prevalence, RISK_GRID)
    axes.plot(RISK_GRID, treat_all, color=TEXT_COLOUR, linewidth=1, label="Treat everyone")
    axes.axhline(0, **CHANCE_STYLE, label="Treat no one")
    axes.set(xlim=(0, max_threshold), ylim=(-25 * prevalence, 125 * prevalence))
    axes.set_ylabel("Net cases found per 100 people")
    set_percent_ticks(axes, "x")


def draw_shaded_cells(
    axes: Axes, values: pd.DataFrame, shades: pd.DataFrame, formatter: Callable[[float], str], font_size: float = 9
) -> None:
    """Draw `values` as a heat map with headings on top. Cells darken as `shades` go from 0 to 1."""
    axes.imshow(shades, cmap="Greens", vmin=0, vmax=1.1, aspect="auto")
    for (row, column), shade in np.ndenumerate(shades.to_numpy()):
        text = "" if np.isnan(shade) else formatter(float(values.to_numpy()[row, column]))
        colour = "white" if shade > 0.7 else TEXT_COLOUR
        axes.text(column, row, text, ha="center", va="center", size=font_size, color=colour)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)
