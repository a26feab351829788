"""Figures of the stability of selection and of risks under resampling."""

from collections.abc import Collection

import numpy as np

from clinsift.data.schema import Schema
from clinsift.privacy.policy import PRIVATE
from clinsift.protocols.risk_protocol import StabilityResult
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_labels, format_plural
from clinsift.report.marks import draw_shaded_cells

_MAX_VARIABLES = 25
_MAX_LINES = 200


@style.apply_style
def plot_selection_frequency(
    schema: Schema, stability: StabilityResult, signal: Collection[str] | None = None
) -> Figure | None:
    """`signal` names the variables that truly bear on the outcome, where a simulator knows them."""
    mean_frequency = stability.frequency.mean(axis=1)
    table = stability.frequency.loc[mean_frequency[mean_frequency > 0].nlargest(_MAX_VARIABLES).index]
    if table.empty:
        return None
    figure, axes = style.make_axes("How often each variable is selected (% of refits)", 1.3 + 0.21 * len(table))
    draw_shaded_cells(axes, 100 * table, table, "{:.0f}".format, font_size=8)
    suffixes = {name: "" if signal is None or name in signal else " (noise)" for name in table.index}
    style.label_rows(axes, [style.truncate_text(schema.get_label(name), 34) + suffixes[name] for name in table.index])
    axes.set_xticks(range(table.shape[1]), [style.wrap_text(method, 13, 4) for method in table.columns], size=7.5)
    total = format_plural(len(mean_frequency), "variable")
    caption = f"The {len(table)} most often selected of {total}, over {stability.refit_count} refits."
    if signal is not None:
        caption += " Those marked as noise have no link to the outcome in the simulator."
    alt = f"Heat map of selection by method. The most often selected are {format_labels(schema, table.index[:4])}."
    return Figure("selection_frequency", figure, caption, alt)


@style.apply_style
def plot_risk_instability(stability: StabilityResult) -> Figure:
    instability = stability.risk_instability
    group_count = min(len(instability.risk) // PRIVATE.min_group_size, _MAX_LINES)  # public data are grouped too
    groups = np.array_split(np.argsort(instability.risk, kind="stable"), group_count)
    columns = instability.risk, instability.low, instability.high
    risk, low, high = (np.array([column[rows].mean() for rows in groups]) for column in columns)
    figure, axes = style.make_axes("Would another sample give the same person the same risk?", 3.6)
    axes.vlines(risk, low, high, color=style.VALIDATED_COLOUR, alpha=0.6, linewidth=2)
    axes.plot([0, 1], [0, 1], color=style.TEXT_COLOUR, linestyle="--", linewidth=1, label="No change")
    axes.set(xlim=(0, min(1, risk.max() + 0.03)), ylim=(0, min(1, high.max() + 0.03)))
    axes.set(xlabel="Risk from the final model", ylabel="Risk from its refits")
    style.set_percent_ticks(axes)
    axes.legend(loc="upper left")
    caption = (
        f"Each line spans the central 95% of a person's risks over {stability.refit_count} bootstrap refits, "
        f"averaged over {min(map(len, groups))} or more people with a like risk."
    )
    return Figure("risk_instability", figure, caption, "Ranges of refitted risk against the final model's risk.")
