"""Each protocol's error against the truth, and the intervals' coverage, setting by setting."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from clinsift._typing import Floats
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_percent, format_signed
from clinsift.teaching.synthesis.accuracy import AUC, MIN_COVERAGE, PPV, PUBLISHED_AUC
from clinsift.teaching.synthesis.views.accuracy import STUDY_TITLES, get_measure_rows


@style.apply_style
def plot_auc_errors(summary: pd.DataFrame) -> Figure:
    validated, published = get_measure_rows(summary, AUC), get_measure_rows(summary, PUBLISHED_AUC)
    figure = style.make_figure("How far each protocol's AUC lies from the truth", _compute_height(validated))
    axes = figure.subplots()
    positions, limit = _label_settings([axes], validated), validated["bias_limit"]
    axes.barh(positions, 2 * limit, 1, -limit, color=style.LIGHT_GREY, label="Target for the mean error")
    protocols = (
        (published, "As published", style.PUBLISHED_COLOUR, -0.17, "s"),
        (validated, "Validated", style.VALIDATED_COLOUR, 0.17, "o"),
    )
    for rows, label, colour, offset, marker in protocols:
        axes.hlines(positions + offset, rows["error_5"], rows["error_95"], color=colour, linewidth=1.2, alpha=0.6)
        axes.plot(rows["bias"], positions + offset, marker, color=colour, markersize=4.5, label=label)
    axes.axvline(0, **style.CHANCE_STYLE)
    axes.set_xlabel("Reported AUC less the true AUC (right of zero flatters the model)")
    axes.tick_params(axis="x", top=True, labeltop=True)
    figure.legend(loc="outside lower center", ncols=3)
    caption = (
        "A mark is the mean error over many cohorts, and its line spans the central 90% of single cohorts' errors."
    )
    largest = [format_signed(max(rows["bias"], key=abs)) for rows in (published, validated)]
    alt = f"The largest mean error is {largest[0]} as published and {largest[1]} when validated."
    return Figure("errors", figure, caption, f"Errors in AUC by setting. {alt}")


@style.apply_style
def plot_coverage(summary: pd.DataFrame) -> Figure:
    settings = get_measure_rows(summary, AUC)
    figure = style.make_figure("How often the validated 95% interval holds the truth", _compute_height(settings) * 0.85)
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    positions = _label_settings(panels, settings)
    for axes, measure, title in zip(panels, (AUC, PPV), ("AUC", "PPV at the chosen cut-off"), strict=True):
        rows = get_measure_rows(summary, measure).reindex(settings.index)
        axes.hlines(positions, rows["coverage_low"], rows["coverage_high"], color=style.VALIDATED_COLOUR, alpha=0.6)
        axes.plot(rows["coverage"], positions, "o", color=style.VALIDATED_COLOUR, markersize=4.5)
        axes.axvline(MIN_COVERAGE, **style.CHANCE_STYLE)
        axes.set(title=title, xlabel="Share of cohorts")
        axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
        style.set_percent_ticks(axes, "x")
    target = format_percent(MIN_COVERAGE)
    caption = f"Lines are 99% Monte Carlo intervals, and the dashed line is the target of {target}."
    alt = f"Coverage by setting. For AUC, the lowest is {format_percent(settings['coverage'].min())}."
    return Figure("coverage", figure, f"{caption} The cost study has no cut-off.", alt)


def _compute_height(rows: pd.DataFrame) -> float:
    return 1.5 + 0.24 * (len(rows) + rows["study"].nunique())


def _label_settings(panels: Sequence[Axes], rows: pd.DataFrame) -> Floats:
    """Label the y axis with a heading per study and a row per setting, and return the settings' y positions."""
    labels, is_setting = [], []
    for study, study_rows in rows.groupby("study", sort=False):
        kinds = study_rows["simulated"].map({True: "Simulated: ", False: "Real: "})
        labels += [f"{STUDY_TITLES[str(study)]} study", *(kinds + study_rows["setting"])]
        is_setting += [False, *[True] * len(study_rows)]
    style.label_rows(panels[0], labels)
    for text, is_plain in zip(panels[0].get_yticklabels(), is_setting, strict=True):
        text.set(fontweight="normal" if is_plain else "bold", fontsize=8.5 if is_plain else 9)
    heading_positions = np.flatnonzero(np.logical_not(is_setting))
    for axes in panels:
        axes.tick_params(axis="y", length=0)
        axes.hlines(heading_positions, 0, 1, style.LIGHT_GREY, transform=axes.get_yaxis_transform())
    return np.flatnonzero(is_setting).astype(float)
