"""Tables that any study can show."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.data.decoding import IMPLAUSIBLE
from clinsift.data.schema import Schema
from clinsift.data.variable import Bounds, Derivation
from clinsift.describe.screening import DroppedVariable
from clinsift.describe.table_one import TableOneRow
from clinsift.models.risk_model import RiskModel
from clinsift.privacy.cells import CountCell
from clinsift.privacy.policy import HIDDEN, DisclosurePolicy, get_policy
from clinsift.privacy.suppression import RARE_LEVEL, find_rare_levels, format_suppression_note, mask_subject_count
from clinsift.protocols.parameters import RunParameters
from clinsift.protocols.risk_protocol import StabilityResult, ValidationResult
from clinsift.report.blocks import ColumnFormatters, Table
from clinsift.report.equation import extract_equation
from clinsift.report.formatting import (
    describe_parameter,
    format_axis_label,
    format_bounds,
    format_cohort_percent,
    format_labels,
    format_number,
    format_p_value,
    format_percent,
    format_signed,
    format_three_decimals,
    uppercase_first,
)
from clinsift.validation.interval import Interval

_LEADING_CANDIDATE_COUNT = 10
_CANDIDATE_NOTES = np.array(["Winner", "Stores patients' rows, so may not win", "Did not always converge"])
_CANDIDATE_FORMATS: ColumnFormatters = {"Uncorrected AUC": format_three_decimals, "Draws won": format_percent}
_DROPPED_CAPTION = """\
Variables screened out. Explained is the adjusted R² of a number on the (up to) three that best predict it."""


def tabulate_reduced_parameters(parameters: RunParameters) -> Table | None:
    if not (changed := parameters.get_reduced_settings()):
        return None
    rows = [
        (name, str(used).strip("(,)"), str(full).strip("(,)"), describe_parameter(parameters, name))
        for name, (used, full) in changed.items()
    ]
    frame = pd.DataFrame(rows, columns=["Parameter", "This run", "Paper profile", "Meaning"])
    caption = "Every analysis is kept. These counts differ from the full ones, which the paper profile uses."
    return Table("cuts", frame, caption, collapsed_label="Where this run departs from the full counts")


def tabulate_dropped_variables(cohort: Cohort, screened_out: Sequence[DroppedVariable]) -> Table | None:
    schema = cohort.schema
    rows = [
        (
            schema.get_label(dropped.variable),
            dropped.reason.capitalize(),
            format_cohort_percent(round(dropped.missing_proportion * len(cohort)), cohort),
            dropped.r_squared,
            format_labels(schema, dropped.predictors) if dropped.predictors else "",
        )
        for dropped in screened_out
    ]
    frame = pd.DataFrame(rows, columns=["Variable", "Why it is left out", "Missing", "Explained", "By"])
    formats: ColumnFormatters = {"Missing": str, "Explained": format_percent}
    return Table("dropped", frame, _DROPPED_CAPTION, formats, non_count_columns=["Explained"]) if rows else None


def tabulate_implausible_values(cohort: Cohort) -> Table | None:
    rows = []
    for name, spec in cohort.schema.variables.items():
        if spec.range:
            count = CountCell(int((cohort.reasons[name] == IMPLAUSIBLE).sum()))
            limits = f"{spec.range[0]:g} to {spec.range[1]:g} {spec.unit or ''}"
            rows.append((cohort.schema.get_label(name), limits, count))
    columns = {"Variable": None, "Plausible range": None, "Values outside it": str}
    caption = "Values outside the schema's ranges, which are treated as missing."
    return Table.from_rows("implausible", rows, columns, caption) if rows else None


def tabulate_derived_variables(schema: Schema) -> Table | None:
    derivations = {name: spec.derive for name, spec in schema.variables.items() if spec.derive}
    rows = [(schema.get_label(name), _describe_derivation(schema, derive)) for name, derive in derivations.items()]
    frame = pd.DataFrame(rows, columns=["Variable", "Definition"])
    return Table("derived", frame, "Variables that are computed from others.") if rows else None


def _describe_derivation(schema: Schema, derive: Derivation) -> str:
    def describe_level(name: str, code: str) -> str:
        return f"{schema.get_label(name)} is {schema.variables[name].levels.get(code, code)}"

    if derive.residual:
        covariates = format_labels(schema, derive.residual.given)
        return f"{schema.get_label(derive.residual.of)}, less its straight-line fit on {covariates}"
    if derive.component:
        return f"First principal component of {format_labels(schema, derive.component)}"
    if derive.any:
        tests = []
        for name, test in derive.any.items():
            if isinstance(test, Bounds):
                limits = (f"{key.replace('_', ' ')} {limit:g}" for key, limit in test if limit is not None)
                tests.append(f"{schema.get_label(name)} is {' and '.join(limits)}")
            else:
                tests += [describe_level(name, code) for code in test]
        return "Yes if " + ", or ".join(tests)
    text = f"{derive.plus:g}" if derive.plus else ""
    for term in derive.sum or []:
        value = schema.get_label(term.of) if term.level is None else f"[{describe_level(term.of, term.level)}]"
        factor = "" if abs(term.times) == 1 else f"{abs(term.times):g} × "
        text += f" {'−' if term.times < 0 else '+'} {factor}{f'ln({value})' if term.log else value}"
    return text.removeprefix(" + ").replace("-", "−", derive.plus < 0).strip()


def tabulate_characteristics(cohort: Cohort, summaries: Sequence[TableOneRow]) -> Table:
    policy = get_policy(cohort)
    rows = [row for summary in summaries for row in _make_variable_rows(cohort.schema, summary, policy)]
    totals = map(policy.format_count, summaries[0].observed_counts + summaries[0].missing_counts)
    headings = [f"{label} (n\u00a0=\u00a0{total})" for label, total in zip(cohort.classes, totals, strict=True)]
    frame = pd.DataFrame(rows, columns=["Variable", "Level", *headings, "p", "Test"])
    caption = "Table 1. Percentages are of everyone in the class; tests use the values that were recorded."
    caption += format_suppression_note(cohort)
    return Table("table_one", frame, caption, dict.fromkeys([*headings, "p"], str), "Table 1: each variable by outcome")


def _make_variable_rows(schema: Schema, summary: TableOneRow, policy: DisclosurePolicy) -> list[tuple[str, ...]]:
    """Return one variable's rows of Table 1: a heading row, then one for each level and for missing values."""
    levels = {level: counts for level, counts in summary.level_counts.items() if not policy.is_small(counts.sum())}
    if rare_counts := [counts for level, counts in summary.level_counts.items() if level not in levels]:
        levels["rarer levels"] = np.sum(rare_counts, axis=0)
    counts = np.array([*levels.values(), summary.missing_counts])
    is_small = policy.is_small(summary.observed_counts) | policy.is_small(summary.non_modal_counts)
    p_value = "" if np.isnan(summary.p_value) else format_p_value(summary.p_value)
    if p_value and (rare_counts or is_small.any() or policy.has_small(counts)):
        p_value = "<0.05" if summary.p_value < 0.05 else "≥0.05"
    if summary.mean is None or summary.sd is None:
        heading = [schema.get_label(summary.variable), "", "", ""]
        cells = [policy.format_partition(column) for column in counts.T]
    else:
        moments = zip(summary.mean, summary.sd, is_small, strict=True)
        means = [HIDDEN if is_hidden else _format_mean_and_sd(mean, sd) for mean, sd, is_hidden in moments]
        heading = [format_axis_label(schema, summary.variable), "mean (SD)", *means]
        partitions = np.column_stack([summary.missing_counts, summary.observed_counts])
        cells = [policy.format_partition(partition)[:1] for partition in partitions]
    names = [*levels, "missing"] if summary.missing_counts.any() else list(levels)
    return [(*heading, p_value, summary.test_name), *(("", *row, "", "") for row in zip(names, *cells, strict=False))]


def _format_mean_and_sd(mean: float, sd: float) -> str:
    decimals = 1 if sd >= 10 else 2 if sd >= 0.1 or not sd > 0 else int(1 - np.floor(np.log10(sd)))
    return f"{format_number(mean, decimals)} ({format_number(sd, decimals)})"


def tabulate_leading_candidates(validated: ValidationResult) -> Table:
    """Tabulate the candidates with the highest AUCs, the reference models and any ineligible candidates."""
    table = validated.candidates.sort_values("cv_auc", ascending=False, kind="stable")
    is_reference = table.index < len(validated.penalised) + bool(validated.forced_only)
    table = table[(np.arange(len(table)) < _LEADING_CANDIDATE_COUNT) | is_reference | ~table["eligible"]]
    is_winner = table.index == validated.contest.winner
    notes = np.select([is_winner, ~table["eligible"], table["share_converged"] < 1], _CANDIDATE_NOTES, "")
    rows = table[["label", "cv_auc", "share_won"]].assign(note=notes).itertuples(index=False)
    caption = f"The leading candidates of {len(validated.candidates)}, and those that are always shown."
    return Table.from_rows("leading_candidates", rows, {"Candidate": None, **_CANDIDATE_FORMATS, "Note": None}, caption)


def tabulate_all_candidates(validated: ValidationResult) -> Table:
    rows = validated.candidates[["label", "cv_auc", "share_won", "share_converged"]].itertuples(index=False)
    columns = {"Candidate": None, **_CANDIDATE_FORMATS, "Converged": format_percent}
    caption = "Every candidate in the validated protocol."
    return Table.from_rows("candidates", rows, columns, caption, collapsed_label="All candidates")


def make_interval_cells(
    interval: Interval, formatter: Callable[[float], str] = format_three_decimals
) -> tuple[float, str]:
    """Return the cells of an estimate column and of its interval column."""
    return interval.estimate, format_bounds(interval, formatter)


def make_interval_columns(heading: str, formatter: Callable[[float], str] = format_three_decimals) -> ColumnFormatters:
    """Return the formatters of an estimate column named `heading` and of its interval column."""
    return {heading: formatter, "95% interval": str}


def tabulate_reference_models(validated: ValidationResult) -> Table:
    rows = [
        (model.label, *make_interval_cells(model.auc), *make_interval_cells(model.winner_gain, format_signed))
        for model in filter(None, [*validated.penalised, validated.forced_only])
    ]
    gain_columns: ColumnFormatters = {"Gain from the search": format_signed, "Its 95% interval": str}
    columns = {"Model": None, **make_interval_columns("AUC"), **gain_columns}
    caption = "Models named in advance. The gain is the winner's AUC less theirs, on the same left-out people."
    return Table.from_rows("references", rows, columns, caption, non_count_columns=columns)


def tabulate_performance(validated: ValidationResult) -> Table:
    performance = validated.performance
    cut_off, baseline = performance.cut_off, performance.baseline
    rows = [
        ("AUC", performance.auc, format_number(baseline.auc)),
        ("Accuracy at a risk of one half", performance.accuracy, format_number(baseline.accuracy)),
        ("Brier score (lower is better)", performance.brier, format_number(baseline.brier, 3)),
        ("Calibration slope (1 is ideal)", performance.calibration.slope, ""),
        ("Calibration intercept (0 is ideal)", performance.calibration.intercept, ""),
        ("Positive predictive value at the cut-off", cut_off.ppv, format_number(cut_off.prevalence)),
        ("Negative predictive value at the cut-off", cut_off.npv, format_number(1 - cut_off.prevalence)),
        ("Sensitivity at the cut-off", cut_off.sensitivity, ""),
        ("Specificity at the cut-off", cut_off.specificity, ""),
        ("Share flagged at the cut-off", cut_off.flagged, ""),
    ]
    caption = "Performance of whichever model wins each draw. Figures at the cut-off assume a prevalence of "
    caption += f"{format_percent(cut_off.prevalence)}."
    return tabulate_against_chance(rows, caption, str)


def tabulate_against_chance(
    rows: Iterable[tuple[str, Interval, object]], caption: str, formatter: Callable[[Any], str]
) -> Table:
    """Tabulate `rows` of a metric's name, interval and no-information value. `formatter` formats the last."""
    cells = [(uppercase_first(name), *make_interval_cells(interval), baseline) for name, interval, baseline in rows]
    columns = {"Measure": None, **make_interval_columns("Estimate"), "With no information": formatter}
    return Table.from_rows("performance", cells, columns, caption, non_count_columns=columns)


def tabulate_stability_index(stability: StabilityResult) -> Table | None:
    rows = [
        (uppercase_first(method), stability.frequency[method].sum(), index.estimate, format_bounds(index))
        for method, index in stability.index.items()
    ]
    format_mean = partial(format_number, decimals=1)
    columns = {"Method": None, "Mean number selected": format_mean, **make_interval_columns("Stability", format_number)}
    refit_count = stability.refit_count
    caption = f"Nogueira's stability index over {refit_count} refits: 1 is the same set every time, 0 is chance."
    return Table.from_rows("stability", rows, columns, caption, non_count_columns=columns) if rows else None


def tabulate_sample_size(cohort: Cohort, validated: ValidationResult) -> Table:
    size = validated.sample_size
    rows = [
        ("Needed for coefficients to shrink by at most 10%", size.for_shrinkage),
        ("Needed for optimism in Nagelkerke's R² of at most 0.05", size.for_optimism),
        ("Needed to know the overall risk within 5 points", size.for_overall_risk),
        ("Analysed here", mask_subject_count(cohort)),
    ]
    caption = (
        f"Riley's criteria for {size.parameters} candidate parameters, a prevalence of "
        f"{format_percent(size.prevalence)} and an anticipated AUC of {format_number(size.anticipated_auc)}."
    )
    return make_sample_size_table(rows, caption)


def make_sample_size_table(rows: Sequence[tuple[str, int]], caption: str) -> Table:
    columns = {"Criterion": None, "People": "{:,}".format}
    return Table.from_rows("sample_size", rows, columns, caption, non_count_columns=["People"])


def tabulate_equation(model: RiskModel, cohort: Cohort) -> Table | None:
    if (equation := extract_equation(model)) is None:
        return None
    terms = zip(equation.terms, equation.coefficients, equation.imputed_values, strict=True)
    rows = [("Intercept", equation.intercept, np.nan), *terms]
    frame = pd.DataFrame(rows, columns=["Term", "Coefficient", "Value used if missing"])
    caption = "The final model. Multiply each term by its coefficient and add: the sum is the log odds."
    if rare_variables := {name for name in set(equation.variables) if find_rare_levels(cohort, name)}:
        frame = frame[[True, *(name not in rare_variables for name in equation.variables)]]
        names = format_labels(model.schema, sorted(rare_variables))
        caption += f" The terms for {names} would point to {RARE_LEVEL}, so they are in model.json only."
    formats: ColumnFormatters = dict.fromkeys(frame.columns[1:], lambda value: f"{value:.5g}".replace("-", "−"))
    collapsed_label = "The model's coefficients" if len(frame) > 25 else ""
    return Table("equation", frame, caption, formats, collapsed_label, non_count_columns=formats)
