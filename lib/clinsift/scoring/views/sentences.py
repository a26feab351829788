"""Computed sentences of an external validation."""

import shlex
from pathlib import Path

import numpy as np

from clinsift.data.schema import find_packaged_schemas
from clinsift.models._saved.case_mix import COUNT_ROUNDING_STEP, CaseMix, VariableSummary
from clinsift.models._saved.published_model import PublishedModel
from clinsift.privacy.policy import get_policy
from clinsift.report import sentences as shared
from clinsift.report.blocks import Text
from clinsift.report.formatting import (
    count_subjects,
    format_bounds,
    format_labels,
    format_list,
    format_number,
    format_percent,
    format_plural,
    format_with_interval,
)
from clinsift.scoring.external import ExternalValidation, Parameters
from clinsift.scoring.external_cohort import OTHER_CLASS_REASON, UNSCORED_REASON
from clinsift.scoring.views import shareable

# The smallest standardised difference, and difference in the proportion missing, that are reported.
_MIN_SHIFT, _MIN_MISSING_CHANGE = 0.25, 0.1
# With fewer sampling units than this in a class, large-sample intervals may be too narrow.
_MIN_UNIT_COUNT = 30


def format_development_heading(result: ExternalValidation) -> str:
    if isinstance(result.model, PublishedModel):
        return "The paper reported"
    return "Development (simulated)" if result.model.simulated else "Development"


def make_notices(result: ExternalValidation) -> list[Text]:
    texts = [shared.make_data_notice(result.cohort).text]
    if result.is_development_data:
        texts.append(
            "This is not an external validation. These are the data that the model was built on, so the figures "
            "below flatter it. Quote those of the development report instead."
        )
    if result.model.simulated:
        texts.append("The model was fitted on simulated data, and is not for use on real patients.")
    return [Text(text, "notice") for text in texts]


def describe_result(result: ExternalValidation) -> Text:
    auc, development_auc = result.figures["auc"], result.development.metrics.get("auc")
    population = "its own development data" if result.is_development_data else "this cohort"
    discrimination = f"an AUC of {format_number(auc.estimate)}, with no interval"
    discrimination = shared.describe_discrimination(auc) if format_bounds(auc) else discrimination
    text = f"In {population} of {len(result.cohort):,} rows, the model has {discrimination}."
    if development_auc and development_auc.is_defined:
        source = "The paper reported" if isinstance(result.model, PublishedModel) else "Its development report gave"
        text += f" {source} {format_with_interval(development_auc)}."
    if _has_exclusions(result, OTHER_CLASS_REASON):
        classes = format_list(map("“{}”".format, result.cohort.classes))
        text += f" Every figure holds only among the classes {classes}, as the model was built without the rest."
    parts = [text, *(_describe_calibration(result, label) for label in result.performance_by_class)]
    if not result.is_multiclass:
        parts.append(describe_net_benefit(result).text)
    if count_subjects(result.cohort) < _get_required_size(result):
        parts.append("The cohort is smaller than a precise validation needs, so read the intervals, not the estimates.")
    return Text(" ".join(parts), "answer")


def _has_exclusions(result: ExternalValidation, reason: str) -> bool:
    return any(exclusion.reason == reason and exclusion.row_count for exclusion in result.cohort.exclusions)


def _describe_calibration(result: ExternalValidation, label: str) -> str:
    event = result.performance_by_class[label]
    intercept, slope = event.calibration_intercept, event.calibration_slope
    predicted, observed = format_percent(event.mean_risk), format_percent(event.prevalence.estimate)
    subject = f"For “{label}”, its" if result.is_multiclass else "Its"
    verdict = f", which is {shared.describe_calibration_intercept(intercept)}" if format_bounds(intercept) else ""
    text = f"{subject} risks average {predicted} against {observed} observed{verdict}."
    if result.is_multiclass or not format_bounds(slope):
        return text
    verdict = shared.describe_calibration_slope(slope)
    return f"{text} With a calibration slope of {format_with_interval(slope)}, they are {verdict}."


def describe_model(result: ExternalValidation) -> Text:
    model, cohort = result.model, result.cohort
    uses = f"It reads {format_plural(len(model.inputs), 'variable')}: {format_labels(model.schema, model.inputs, 40)}."
    if isinstance(model, PublishedModel):
        source = model.coefficient_file.source
        text = f"The model is the published equation “{model.label}”."
        text += f" Its source is given as: {source.rstrip('.')}." if source else ""
        return Text(f"{text} {uses} Its event is taken to be “{cohort.classes[-1]}”.")
    rows = f", built on {result.development.row_count:,} rows" if result.development.row_count else ""
    pairs = zip(model.schema.outcome.classes, cohort.classes, strict=True)
    matched = [f"“{model_class}” is taken to be “{label}”" for model_class, label in pairs if model_class != label]
    text = f"The model is “{model.label}”{rows}. {uses} It predicts {format_list(map('“{}”'.format, cohort.classes))}."
    return Text(f"{text} Of its own classes, {format_list(matched)}." if matched else text)


def describe_eligibility(result: ExternalValidation) -> Text | None:
    scored, parts = result.scored_cohort, []
    if applied := [rule.reason for rule in result.cohort.schema.eligibility]:
        parts.append(f"These reasons to leave someone out were checked: {'; '.join(applied)}.")
    if skipped := "; ".join(scored.rules_not_applied):
        cause = "The file lacks the columns for the development cohort's exclusions"
        cause = "These could not be, as the file lacks their columns" if applied else cause
        parts.append(f"{cause}, so it may hold people that the model was not meant for: {skipped}.")
    if scored.missing_design_columns:
        parts.append(
            f"The development data's design used {format_list(scored.missing_design_columns)}, which this file lacks. "
            "Name its own with --id, --weight, --stratum or --cluster."
        )
    return Text(" ".join(parts)) if parts else None


def describe_missing_values(result: ExternalValidation) -> Text:
    model, cohort = result.model, result.cohort
    incomplete_count = int(model.mask_unusable_values(cohort.values)[model.inputs].isna().any(axis=1).sum())
    if not isinstance(model, PublishedModel):
        rule = "The model handles a gap by the rule that it was saved with, as it would in use."
    elif model.fill_values:
        specs = model.coefficient_file.variables
        fills = [f"{model.schema.get_label(name)} as {specs[name].if_missing}" for name in model.fill_values]
        rule = f"As the coefficients file directs, a gap is taken to be: {format_list(fills, 40)}."
        rule += " A row with any other gap is left out." if len(fills) < len(model.inputs) else ""
    else:
        rule = "The coefficients file gives no value to use for a gap, so a row with one is left out."
    if _has_exclusions(result, UNSCORED_REASON):
        rule += " The flow above counts those rows. If they differ from the rest, these figures do not speak for them."
    incomplete = get_policy(cohort).format_count(incomplete_count, len(cohort)) if incomplete_count else "none"
    return Text(f"{rule} Of the rows analysed, {incomplete} lack a value.")


def describe_case_mix(result: ExternalValidation) -> Text:
    model, prevalence = result.model, result.development.prevalence
    text = f"Here {format_percent(result.baseline['prevalence'])} are in the class “{result.cohort.classes[-1]}”"
    text += "." if prevalence is None else f", against {format_percent(prevalence)} in development."
    development = model.development.variables if model.development else {}
    current = CaseMix.from_cohort(result.cohort, model.inputs, exact=True).variables
    names = [name for name in current if development.get(name, VariableSummary()) != VariableSummary()]
    if not names:
        return Text(f"{text} The model came with no description of its own cohort's variables to compare with.")
    row_count = None if isinstance(model, PublishedModel) else result.development.row_count
    rounding_error = COUNT_ROUNDING_STEP / 2 / row_count if row_count else 0  # the maximum, in a saved proportion
    shifts = {name: _compute_shift(current[name], development[name], rounding_error) for name in names}
    shifted = sorted((name for name in names if shifts[name] >= _MIN_SHIFT), key=lambda name: -shifts[name])
    text += f" Of {format_plural(len(names), 'variable')} described there, {len(shifted) or 'none'} "
    text += f"{'differs' if len(shifted) < 2 else 'differ'} by {_MIN_SHIFT} standard deviations or more"
    text += f": {format_labels(model.schema, shifted)}." if shifted else "."
    saved = {name: proportion for name in names if (proportion := development[name].missing) is not None}
    changes = {name: (current[name].missing or 0) - proportion for name, proportion in saved.items()}
    for word, sign in ("more", 1), ("less", -1):
        if changed := [name for name in changes if sign * changes[name] - rounding_error >= _MIN_MISSING_CHANGE]:
            labels = format_labels(model.schema, changed)
            text += f" Missing {word} often here, by {100 * _MIN_MISSING_CHANGE:.0f} points or more: {labels}."
    return Text(text)


def _compute_shift(current: VariableSummary, development: VariableSummary, rounding_error: float) -> float:
    """Return the standardised mean difference, or its maximum over the levels of the non-missing values."""
    if current.mean is not None and development.mean is not None:
        variances = [sd**2 for sd in (current.sd, development.sd) if sd is not None]
        return abs(current.mean - development.mean) / max(1e-12, float(np.sqrt(np.mean(variances))))
    observed, shifts = [max(1e-9, 1 - (summary.missing or 0)) for summary in (current, development)], []
    for level, proportion in development.shares.items():
        new, old = np.minimum(1, np.divide([current.shares.get(level, 0), proportion], observed))
        shifts.append((abs(new - old) - rounding_error) / max(1e-12, np.sqrt((new * (1 - new) + old * (1 - old)) / 2)))
    return float(max(shifts, default=0))


def describe_net_benefit(result: ExternalValidation) -> Text:
    texts = {label: shared.describe_net_benefit(event).text for label, event in result.performance_by_class.items()}
    paragraphs = [f"For “{label}”: {text}" if result.is_multiclass else text for label, text in texts.items()]
    return Text("\n\n".join(paragraphs))


def describe_cut_off(result: ExternalValidation) -> Text:
    metrics = shareable.mask_headline_metrics(result)
    if result.model.cut_off is None or "ppv" not in metrics:
        return Text("The model comes with no cut-off, and none is chosen here: it would be fitted to this cohort.")
    text = f"The model's cut-off is a risk of {format_percent(result.model.cut_off)}."
    if not metrics["ppv"].is_defined:
        return Text(f"{text} It flags nobody in this cohort.")
    return Text(
        f"{text} Here it flags {format_with_interval(metrics['share_flagged'], format_percent)} of people, and finds "
        f"{format_with_interval(metrics['sensitivity'], format_percent)} of those with the outcome. Of those flagged, "
        f"{format_with_interval(metrics['ppv'], format_percent)} have it."
    )


def describe_sample_size(result: ExternalValidation) -> Text:
    cohort, required_size = result.cohort, _get_required_size(result)
    verdict = "enough" if count_subjects(cohort) >= required_size else "too few"
    text = f"To meet every criterion takes {required_size:,} people. "
    text += f"There are {shared.format_subject_count(cohort)}, which is {verdict}."
    counts = [len(np.unique(cohort.design.units[cohort.outcome == index])) for index in range(len(cohort.classes))]
    if cohort.schema.design.weight or cohort.schema.design.cluster:
        text += " The criteria assume a simple sample. Weights and clusters usually call for more."
    if min(counts) < _MIN_UNIT_COUNT:
        kind = "clusters" if cohort.schema.design.cluster else "people"
        text += f" A class is found in fewer than {_MIN_UNIT_COUNT} {kind}, "
        text += "so the intervals themselves may be too narrow."
    return Text(text)


def _get_required_size(result: ExternalValidation) -> int:
    return max(size.minimum for size in result.sample_sizes.values())


def redact_options(parameters: Parameters) -> dict[str, str | list[str]]:
    """Return the non-default options, with paths and directory names removed."""
    options = parameters.model_dump(exclude_defaults=True, exclude={"out"})
    model, data = Path(parameters.model), Path(parameters.data)
    options["model"] = model.name if model.suffix.lower() in (".yml", ".yaml", ".txt") else "RUN_DIR"
    options["data"] = "DATA_DIR" if data.expanduser().is_dir() else data.name
    if parameters.schema_name and parameters.schema_name not in find_packaged_schemas():
        options["schema"] = Path(parameters.schema_name).name
    return options


def _quote_csv_field(value: str) -> str:
    return '"{}"'.format(value.replace('"', '""')) if "," in value or value.startswith('"') else value


def format_rerun_command(parameters: Parameters) -> Text:
    options = redact_options(parameters)
    arguments = ["clinsift", "validate", str(options.pop("model")), str(options.pop("data"))]
    if "classes" in options:
        options["classes"] = ",".join(map(_quote_csv_field, options["classes"]))
    for name, values in options.items():
        flag = name.replace("_", "-")
        arguments += [f"--{flag}={value}" for value in ([values] if isinstance(values, str) else values)]
    return Text(shlex.join(arguments), "code")
