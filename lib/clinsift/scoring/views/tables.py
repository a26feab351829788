"""Tables of an external validation."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from clinsift.models._saved.case_mix import COUNT_ROUNDING_STEP, VariableSummary
from clinsift.models._saved.published_model import PublishedModel
from clinsift.privacy.cells import CountCell
from clinsift.privacy.policy import HIDDEN, get_policy
from clinsift.report.blocks import ColumnFormatters, Table
from clinsift.report.formatting import (
    format_bounds,
    format_bracketed,
    format_number,
    format_percent,
    format_three_decimals,
)
from clinsift.report.tables import make_interval_cells, make_interval_columns, make_sample_size_table
from clinsift.scoring.external import ExternalValidation
from clinsift.scoring.views import shareable
from clinsift.scoring.views.sentences import format_development_heading
from clinsift.validation.external_size import AUC_WIDTH, RATIO_WIDTH, SLOPE_WIDTH
from clinsift.validation.interval import Interval
from clinsift.validation.performance import compute_treat_all_net_benefit

_MAX_EXPANDED_ROWS = 25
_OVERALL_LABELS = {
    "auc": "AUC",
    "accuracy": "Accuracy of the likeliest class",
    "brier": "Brier score (lower is better)",
}
_CALIBRATION_LABELS = {
    "calibration_intercept": "Calibration in the large (0 is ideal)",
    "observed_to_expected": "Observed ÷ expected (1 is ideal)",
    "calibration_slope": "Calibration slope (1 is ideal)",
}
_CUT_OFF_LABELS = {
    "ppv": "Positive predictive value",
    "npv": "Negative predictive value",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "share_flagged": "Share flagged",
}


def tabulate_performance(result: ExternalValidation) -> Table:
    labels = _OVERALL_LABELS | ({} if result.is_multiclass else _CALIBRATION_LABELS)
    caption = "Performance in this cohort. With no information, only how common each class is here is known."
    return _tabulate_metrics("performance", result, labels, result.baseline, caption)


def tabulate_cut_off(result: ExternalValidation) -> Table | None:
    if "ppv" not in result.figures:
        return None
    prevalence, assumed = result.baseline["prevalence"], result.development.ppv_prevalence
    caption = f"At the model's own cut-off, and this cohort's prevalence of {format_percent(prevalence)}."
    caption += f" The development figures assume a prevalence of {format_percent(assumed)}." if assumed else ""
    if shareable.has_masked_rates(result):
        note = " A count from 1 to {largest} lies behind these, so they are worked out as if it were {substitute}."
        caption += get_policy(result.cohort).format_note(note)
    return _tabulate_metrics("cut_off", result, _CUT_OFF_LABELS, {"ppv": prevalence, "npv": 1 - prevalence}, caption)


def _tabulate_metrics(
    name: str, result: ExternalValidation, labels: dict[str, str], baseline: dict[str, float], caption: str
) -> Table:
    """Tabulate the metrics in `labels` beside their development and `baseline` values."""
    metrics, heading = shareable.mask_headline_metrics(result), format_development_heading(result)
    keys, development = [key for key in labels if key in metrics], result.development.metrics
    reported = {key: format_bracketed(value, format_three_decimals) for key, value in development.items()}
    rows = [(labels[key], *make_interval_cells(metrics[key]), reported.get(key, ""), baseline.get(key)) for key in keys]
    formats = dict(make_interval_columns("This cohort"))
    formats |= {heading: str, "With no information": format_three_decimals}
    frame = pd.DataFrame(rows, columns=["Measure", *formats])
    frame = frame if frame[heading].any() else frame.drop(columns=heading)
    return Table(name, frame, caption, formats, non_count_columns=formats)


def tabulate_classes(result: ExternalValidation) -> Table | None:
    if not result.is_multiclass:
        return None
    columns = {
        label: [
            CountCell(int(result.scored_cohort.select_class(label)[0].sum())),
            format_percent(event.prevalence.estimate),
            format_percent(event.mean_risk),
            *(format_bracketed(getattr(event, name)) for name in ("auc", *_CALIBRATION_LABELS)),
        ]
        for label, event in result.performance_by_class.items()
    }
    frame = pd.DataFrame(columns)
    row_labels = ["Rows", "Share observed", "Mean risk", "AUC", *_CALIBRATION_LABELS.values()]
    frame.insert(0, " ", row_labels, allow_duplicates=True)
    return Table("classes", frame, "Each class against the rest, with 95% intervals.", dict.fromkeys(columns, str))


def tabulate_net_benefit(result: ExternalValidation) -> Table | None:
    rows = [
        (label, threshold, 100 * estimate, format_bounds(Interval(estimate, 100 * low, 100 * high)), 100 * treat_all)
        for label, event in result.performance_by_class.items()
        for threshold, estimate, low, high in shareable.mask_net_benefit(result, label).itertuples()
        for treat_all in compute_treat_all_net_benefit(event.prevalence.estimate, np.array([threshold]))
    ]
    model_columns = make_interval_columns("The model", format_number)
    columns = {"Class": None, "Threshold": "{:.0%}".format, **model_columns, "Treat everyone": format_number}
    caption, label = "Net cases found per 100 people.", "Net benefit at each threshold"
    return Table.from_rows("net_benefit", rows, columns, caption, collapsed_label=label) if rows else None


def tabulate_case_mix(result: ExternalValidation) -> Table:
    heading = format_development_heading(result)
    rows = [
        ("" if index else result.model.schema.get_label(name), *row)
        for name in result.case_mix.variables
        for index, row in enumerate(_compare_summaries(result, name))
    ]
    frame = pd.DataFrame(rows, columns=["Variable", "Figure", "This cohort", heading])
    frame = frame if frame[heading].any() else frame.drop(columns=heading)
    caption = "The model's variables. Shares are of everyone analysed"
    caption += ", weighted" if result.cohort.schema.design.weight else ""
    caption += f". In data that are not public, each is rounded to the nearest {COUNT_ROUNDING_STEP} people."
    summary = "Each variable in this cohort" if len(frame) > _MAX_EXPANDED_ROWS else ""
    return Table("case_mix", frame, caption, {"This cohort": str, heading: str}, summary)


def _compare_summaries(result: ExternalValidation, name: str) -> Iterator[tuple[str, str, str]]:
    """Yield each statistic of variable `name`, with its value in this cohort and in the development cohort."""
    current, development = result.case_mix.variables[name], result.model.development
    reference = (development and development.variables.get(name)) or VariableSummary()
    if (spec := result.model.schema.variables[name]).is_continuous:
        statistic = f"mean (SD), {spec.unit}" if spec.unit else "mean (SD)"
        yield statistic, _format_mean(current) or HIDDEN, _format_mean(reference)
    # A run lists every observed level. A paper may list only some.
    unlisted = 0 if reference.shares and not isinstance(result.model, PublishedModel) else None
    for level in current.shares | reference.shares:
        new, old = current.shares.get(level, 0), reference.shares.get(level, unlisted)
        if new or old:
            yield level, format_percent(new), _format_proportion(old)
    if current.missing or reference.missing:
        yield "missing", _format_proportion(current.missing), _format_proportion(reference.missing)


def _format_mean(summary: VariableSummary) -> str:
    if summary.mean is None or not summary.sd:
        return "" if summary.mean is None else _format_general(summary.mean)
    decimals = max(0, int(1 - np.floor(np.log10(summary.sd))))
    return f"{format_number(summary.mean, decimals)} ({format_number(summary.sd, decimals)})"


def _format_general(number: float) -> str:
    return f"{number:.10g}".replace("-", "−")


def _format_proportion(proportion: float | None) -> str:
    return "" if proportion is None else format_percent(proportion)


def tabulate_equation(result: ExternalValidation) -> Table | None:
    """Tabulate a published model's equation as parsed, for checking against its paper."""
    if not isinstance(model := result.model, PublishedModel):
        return None
    rows = [("Intercept", model.intercept), *((term.text, coefficient) for term, coefficient in model.terms)]
    frame = pd.DataFrame(rows, columns=["Term", "Coefficient"])
    with np.errstate(over="ignore"):
        frame["Odds ratio"] = np.exp(frame["Coefficient"]).where(frame.index > 0)
    formats: ColumnFormatters = dict.fromkeys(frame.columns[1:], lambda value: _format_general(float(f"{value:.5g}")))
    caption = "The equation as it was read, to be checked against its source. Both ln and log are natural logarithms."
    return Table("equation", frame, caption, formats, non_count_columns=formats)


def tabulate_sample_size(result: ExternalValidation) -> Table:
    criteria = {
        "for_ratio": f"Needed for an interval of width {RATIO_WIDTH} on observed ÷ expected",
        "for_slope": f"Needed for an interval of width {SLOPE_WIDTH} on the calibration slope",
        "for_auc": f"Needed for an interval of width {AUC_WIDTH} on the AUC",
    }
    rows = [
        (title, max(sizes))
        for name, title in criteria.items()
        if (sizes := list(filter(None, (getattr(size, name) for size in result.sample_sizes.values()))))
    ]
    caption = "Riley's criteria, at this cohort's prevalence and spread of risks."
    caption += " Each is for the class that needs most." if result.is_multiclass else ""
    return make_sample_size_table(rows, caption)
