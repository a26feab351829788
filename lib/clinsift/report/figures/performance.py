"""Figures of the validated model's performance, with the published and holdout AUCs for comparison."""

from collections.abc import Sequence

import numpy as np
from matplotlib.lines import Line2D

from clinsift.data.cohort import Cohort
from clinsift.privacy.aggregation import smooth_histogram
from clinsift.privacy.policy import get_policy
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_bounds, format_list, format_number, format_percent, uppercase_first
from clinsift.report.marks import draw_auc_axis, draw_band, draw_interval, draw_net_benefit
from clinsift.validation.class_performance import ClassPerformance
from clinsift.validation.interval import Interval
from clinsift.validation.performance import Performance


@style.apply_style
def plot_protocol_aucs(
    published: Interval, validated: Interval, truths: Sequence[Interval] = (), unseen: int = 0
) -> Figure:
    """Plot each protocol's AUC. `truths` are their final models' AUCs on `unseen` holdout subjects, if any."""
    title = "What each protocol reports, and what is true" if truths else "What each protocol reports"
    figure, axes = style.make_axes(title, 2.9 if truths else 2.2)
    names, descriptions = ["As published", "Validated"], []
    protocols = (published, style.PUBLISHED_COLOUR), (validated, style.VALIDATED_COLOUR)
    for row, (reported, colour) in enumerate(protocols):
        marks = [(row - 0.17 if truths else row, reported, colour, "o", 8.0, "reported")]
        marks += [(row + 0.22, truths[row], style.TRUTH_COLOUR, "D", 5.5, "true")] if truths else []
        for height, value, mark_colour, marker, size, word in marks:
            draw_interval(axes, height, value, mark_colour, line_width=2.2, marker_size=size, marker=marker)
            text = f"{word} {format_number(value.estimate)} ({format_bounds(value) or 'no interval'})"
            axes.text(1.02, height, text, va="center", transform=axes.get_yaxis_transform())
            descriptions.append(f"{names[row]}, {text}")
    style.label_rows(axes, names)
    draw_auc_axis(axes, [published, validated, *truths])
    if truths:
        label = f"That protocol's final model on {unseen:,} unseen people"
        handle = Line2D([], [], marker="D", color=style.TRUTH_COLOUR, label=label)
        figure.legend(handles=[handle], loc="outside lower center")
    caption = (
        "The AUC is the chance that someone with the outcome is given a higher risk than someone without it. "
        "With more than two classes, it is the mean of each against the rest."
    )
    return Figure("protocols", figure, caption, "AUC by protocol. " + "; ".join(descriptions) + ".")


def _get_risk_axis_limit(performance: Performance) -> float:
    risks = performance.winner_calibration.curve["estimate"].dropna().index
    return float(min(1, max(0.2, risks.max() + 0.03))) if len(risks) else 1


@style.apply_style
def plot_calibration(performance: Performance) -> Figure | None:
    curve, corrected_curve = performance.winner_calibration.curve.dropna(), performance.calibration.curve.dropna()
    if len(curve) < 2:
        return None
    figure, axes = style.make_axes("Do predicted risks match what happens?", 3.8)
    draw_band(axes, curve, "The final model, with its 95% band")
    axes.plot(corrected_curve["estimate"], color=style.TEXT_COLOUR, linewidth=1, label="Whichever model wins each draw")
    axes.plot([0, 1], [0, 1], **style.CHANCE_STYLE, label="Perfect calibration")
    limit = _get_risk_axis_limit(performance)
    axes.set(xlim=(0, limit), ylim=(0, min(1, max(limit, curve["high"].max() + 0.02))))
    axes.set(xlabel="Predicted risk", ylabel="Share who have the outcome")
    style.set_percent_ticks(axes)
    axes.legend(loc="upper left")
    caption = "Smooth calibration curves, from risks that were predicted out of fold."
    slope = format_number(performance.winner_calibration.slope.estimate)
    return Figure("calibration", figure, caption, f"Calibration curve against the diagonal. Its slope is {slope}.")


@style.apply_style
def plot_class_calibration(name: str, classes: list[str], performance: ClassPerformance, caption: str) -> Figure | None:
    """Plot a calibration panel for each class, or for the event only if there are two classes."""
    calibrations = [metrics.calibration for metrics in performance.classes]
    pairs = list(zip(classes, calibrations, strict=True))[len(classes) == 2 :]
    shown = [(label, calibration) for label, calibration in pairs[:9] if calibration.curve["estimate"].count() > 1]
    if not shown:
        return None
    column_count = min(3, len(shown))
    figure, panels = style.make_panels("Do predicted risks match what happens?", len(shown), column_count, 2.4)
    for index, (axes, (label, calibration)) in enumerate(zip(panels, shown, strict=True)):
        draw_band(axes, calibration.curve.dropna(), "")
        axes.plot([0, 1], [0, 1], **style.CHANCE_STYLE)
        axes.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1], title=style.truncate_text(uppercase_first(label), 26))
        axes.set(xlabel="Predicted risk", ylabel="" if index % column_count else "Share who are in the class")
        style.set_percent_ticks(axes)
    slopes = format_list(f"{label} {format_number(calibration.slope.estimate)}" for label, calibration in shown)
    alt_text = f"Calibration curves against the diagonal. Slopes: {slopes}."
    return Figure(name, figure, f"{caption}, with 95% bands. The diagonal is perfect.", alt_text)


@style.apply_style
def plot_decision_curve(performance: Performance) -> Figure:
    prevalence = performance.baseline.prevalence
    figure, axes = style.make_axes("Is the model worth acting on?", 3.5)
    draw_net_benefit(axes, performance.net_benefit, prevalence, min(0.9, _get_risk_axis_limit(performance)))
    axes.set_xlabel("Threshold: the risk at which treating is worthwhile")
    figure.legend(loc="outside lower center", ncols=3)
    caption = f"A decision curve with its 95% band, at the cohort's own prevalence of {format_percent(prevalence)}."
    return Figure("decision_curve", figure, caption, "Net benefit by threshold, beside treating everyone and no one.")


@style.apply_style
def plot_risk_distributions(cohort: Cohort, performance: Performance) -> Figure:
    histogram, cut_off = performance.risk_histogram, performance.cut_off.risk
    edges = [0, *(band.right for band in histogram.index)]
    figure, axes = style.make_axes("Predicted risk, by what really happened", 3)
    for index, (colour, label) in enumerate(zip(style.CLASS_COLOURS, cohort.classes, strict=True)):
        heights, weights = histogram.iloc[:, index].to_numpy(), cohort.design.weights[cohort.outcome == index]
        min_row_count = weights.sum() / weights.max()  # weight proportion × this is a lower bound on the row count
        heights = smooth_histogram(heights * min_row_count, get_policy(cohort)) / min_row_count
        axes.stairs(heights, edges, fill=True, color=colour, alpha=0.45, label=style.format_legend_label(label, 30))
    if not np.isnan(cut_off):
        axes.axvline(cut_off, color=style.TEXT_COLOUR, linewidth=1, label="Cut-off")
    axes.set(xlim=(0, edges[-1]), xlabel="Predicted risk", ylabel="Share of the class")
    style.set_percent_ticks(axes)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))
    caption = "The winner's out-of-fold risks. The less the classes overlap, the better it tells them apart."
    caption += get_policy(cohort).format_note(" Sparse bars are evened out.")
    return Figure("risk_distributions", figure, caption, "Overlaid histograms of predicted risk for the two classes.")


@style.apply_style
def plot_attainable_ppv(performance: Performance) -> Figure:
    cut_off = performance.cut_off
    figure = style.make_figure("What can be reached by flagging the highest risks", 3.3)
    left, right = figure.subplots(1, 2)
    draw_band(left, performance.ppv_by_proportion, "The winner, with its 95% band")
    left.axhline(cut_off.rule.target_ppv, color=style.TEXT_COLOUR, linewidth=1, linestyle=":", label="Target")
    left.axhline(cut_off.prevalence, **style.CHANCE_STYLE, label="Flagging at random")
    draw_band(right, performance.sensitivity_by_proportion, "")
    right.plot([0, 1], [0, 1], **style.CHANCE_STYLE)
    for axes, title in (left, "Flagged who have the outcome (PPV)"), (right, "Cases found (sensitivity)"):
        axes.set(xlim=(0, 1), ylim=(0, 1.02), title=title, xlabel="Share of people flagged")
        style.set_percent_ticks(axes)
    figure.legend(*left.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    ppv = format_percent(performance.ppv_by_proportion["estimate"].loc[0.1])
    sensitivity = format_percent(performance.sensitivity_by_proportion["estimate"].loc[0.1])
    caption = (
        f"At a prevalence of {format_percent(cut_off.prevalence)}, flagging the highest tenth gives a PPV of "
        f"{ppv} and finds {sensitivity} of cases. A share that is fewer than {cut_off.rule.min_flagged} people "
        "cannot be chosen as the cut-off."
    )
    return Figure("reachable_ppv", figure, caption, "PPV and sensitivity against the share of people flagged.")
