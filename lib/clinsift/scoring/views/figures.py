"""Figures of an external validation."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure as MatplotlibFigure

from clinsift.privacy.policy import get_policy
from clinsift.report import style
from clinsift.report.blocks import Figure
from clinsift.report.formatting import format_bracketed, format_number, format_with_interval
from clinsift.report.marks import draw_band, draw_interval, draw_net_benefit
from clinsift.scoring.external import ExternalValidation
from clinsift.scoring.views import shareable
from clinsift.scoring.views.sentences import format_development_heading

_MAX_COLUMNS = 3


@style.apply_style
def plot_comparison(result: ExternalValidation) -> Figure:
    figure = style.make_figure("Does the model hold up here?", 2.3)
    panels = figure.subplots(1, 3)
    suffix = f" ({style.truncate_text(result.cohort.classes[-1], 10)})" if result.is_multiclass else ""
    measures = (
        ("auc", "AUC", 0.5, "0.5 is chance"),
        ("calibration_intercept", f"Calibration in the large{suffix}", 0, "0 is ideal"),
        ("calibration_slope", f"Calibration slope{suffix}", 1, "1 is ideal"),
    )
    rows = [("This cohort", result.figures, style.VALIDATED_COLOUR)]
    if result.development.metrics:
        heading = format_development_heading(result).replace(" (", "\n(")
        rows.insert(0, (heading, result.development.metrics, style.GREY))
    for axes, (name, title, reference, meaning) in zip(panels, measures, strict=True):
        axes.axvline(reference, **style.CHANCE_STYLE)
        for row, (_, figures, colour) in enumerate(rows):
            value, text = figures.get(name), "not known"
            if value and value.is_defined:
                draw_interval(axes, row, value, colour, line_width=2.2, marker_size=7)
                text = format_bracketed(value)
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            axes.text(0.5, row - 0.2, text, ha="center", size=8.5, bbox=box, transform=axes.get_yaxis_transform())
        style.label_rows(axes, [label if axes is panels[0] else "" for label, _, _ in rows])
        axes.set(title=title, xlabel=meaning, ylim=(len(rows) - 0.6, -0.6))
        axes.margins(x=0.15)
        axes.locator_params("x", nbins=4)
    alt_text = "; ".join(f"{title}: {format_with_interval(result.figures[name])}" for name, title, _, _ in measures)
    return Figure("comparison", figure, "Each estimate with its 95% interval.", f"In this cohort. {alt_text}.")


@style.apply_style
def plot_calibration(result: ExternalValidation) -> Figure:
    figure, panels = _make_class_panels(result, "Do predicted risks match what happened?")
    slopes = []
    for axes, (label, performance) in zip(panels, result.performance_by_class.items(), strict=True):
        curve, groups = performance.curve, shareable.compute_risk_groups(result, label)
        risk, observed = groups["risk"], groups["observed"]
        draw_band(axes, curve, "Smooth curve, with its 95% band")
        axes.plot(risk, observed, "o", color=style.TEXT_COLOUR, markersize=4, label="Groups of similar risk")
        axes.plot([0, 1], [0, 1], **style.CHANCE_STYLE, label="Perfect calibration")
        x_max = min(1, 1.08 * max(0.05, *curve.index, *risk))
        y_max = min(1, 1.05 * max(x_max, *curve["high"], *observed))
        axes.set(xlim=(0, x_max), ylim=(0, y_max * 1.02), xlabel="Predicted risk", ylabel="Share who have the outcome")
        style.set_percent_ticks(axes)
        slopes.append(f"{label}: {format_number(performance.calibration_slope.estimate)}")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    caption = (
        "Above the diagonal the risks are too low, and below it too high. The groups are tenths of the cohort, "
        "joined where a count would be small, and the curve leaves out the most extreme risks."
    )
    alt_text = f"Calibration curves against the diagonal. Slope for {'; '.join(slopes)}."
    return Figure("calibration", figure, caption, alt_text)


@style.apply_style
def plot_decision_curve(result: ExternalValidation) -> Figure:
    figure, panels = _make_class_panels(result, "Is the model worth acting on here?")
    for axes, (label, performance) in zip(panels, result.performance_by_class.items(), strict=True):
        curve, prevalence = shareable.mask_net_benefit(result, label), performance.prevalence.estimate
        max_threshold = min(shareable.MAX_THRESHOLD, max(0.2, 2 * prevalence, *performance.curve.index))
        draw_net_benefit(axes, curve, prevalence, max_threshold)
        axes.plot(100 * curve["estimate"], ".", color=style.VALIDATED_COLOUR, markersize=6 if len(curve) < 50 else 0)
        axes.set_xlabel("Threshold of risk")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    caption = "Net benefit with its 95% band, at this cohort's own prevalence."
    caption += get_policy(result.cohort).format_note(" Thresholds are skipped where the step would be a few people.")
    return Figure("decision_curve", figure, caption, "Net benefit by threshold, beside treating everyone and no one.")


def _make_class_panels(result: ExternalValidation, title: str) -> tuple[MatplotlibFigure, list[Axes]]:
    """Make one panel for the event, or a titled panel for each class."""
    count = len(result.performance_by_class)
    figure, panels = style.make_panels(title, count, min(count, _MAX_COLUMNS), 2.4 if result.is_multiclass else 3.1)
    for label, axes in zip(result.performance_by_class, panels, strict=True):
        axes.set_title(style.truncate_text(label, 26) if result.is_multiclass else "")
    return figure, panels
