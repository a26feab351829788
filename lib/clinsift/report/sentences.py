"""Computed sentences that any study can show. Every number and verdict about the data is made here."""

import shlex
from collections.abc import Mapping

import numpy as np

from clinsift.data.cohort import Cohort
from clinsift.data.schema import find_packaged_schemas
from clinsift.privacy.policy import get_policy
from clinsift.privacy.suppression import mask_subject_count
from clinsift.protocols.parameters import RunParameters
from clinsift.protocols.risk_protocol import StabilityResult, ValidationResult
from clinsift.report.blocks import Text
from clinsift.report.equation import extract_equation, format_formula
from clinsift.report.formatting import (
    count_subjects,
    describe_difference,
    format_labels,
    format_list,
    format_number,
    format_percent,
    format_plural,
    format_signed,
    format_with_interval,
)
from clinsift.report.run_directory import get_versions
from clinsift.validation.external import EventPerformance
from clinsift.validation.interval import Interval
from clinsift.validation.performance import CutOffPerformance, Performance

# Values within this tolerance differ only by floating-point rounding.
_TOLERANCE = 1e-9
BETTER_OR_WORSE = "better than", "not clearly different from", "worse than"
MORE_OR_LESS = "more than", "not clearly different from", "less than"
DOES_BETTER_OR_WORSE = "does better than", "is not clearly different from", "does worse than"


def select_verdict(interval: Interval, reference: float, above: str, within: str, below: str) -> str:
    """Return `above` or `below` if all of `interval` is on that side of `reference`, and otherwise `within`."""
    if interval.low > reference + _TOLERANCE:
        return above
    return below if interval.high < reference - _TOLERANCE else within


def describe_interval_position(value: float, interval: Interval) -> str:
    """Describe the position of `value` relative to `interval`, such as "lies above"."""
    if np.isnan(value + interval.low + interval.high):
        return "cannot be compared with"
    return f"lies {select_verdict(interval, value, 'below', 'inside', 'above')}"


def describe_difference_from_validated(published: float, validated: Interval) -> str:
    return (
        f"{describe_difference(published, validated.estimate)} the validated {format_number(validated.estimate)}, and "
        f"{describe_interval_position(published, validated)} its interval"
    )


def make_data_notice(cohort: Cohort) -> Text:
    origin, title = cohort.origin, cohort.schema.title
    if origin.is_simulated:
        text = "Simulated data. This page shows how the methods behave, and says nothing about real patients."
    else:
        text = f"{'Real, open data' if origin.is_public else 'Data'}: {title or origin.name}."
    return Text(text, "notice")


def describe_data_source(cohort: Cohort) -> Text:
    schema, predictor_count = cohort.schema, len(cohort.schema.list_predictors("candidate", "forced"))
    event_count = get_policy(cohort).format_count(cohort.event_count)
    return Text(
        f"{cohort.origin.credit or f'The data come from the file {cohort.origin.name}.'} "
        f"The analysis has {len(cohort):,} rows, and {event_count} of them are in the class "
        f"“{schema.outcome.event}”. The schema offers {format_plural(predictor_count, 'candidate variable')}."
    )


def describe_design(cohort: Cohort) -> Text:
    schema = cohort.schema
    columns = {"person id": schema.id, "survey weight": schema.design.weight}
    columns |= {"stratum": schema.design.stratum, "cluster": schema.design.cluster}
    assumptions = {
        "person id": "each row is a different person",
        "survey weight": "every row counts equally",
        "stratum": "there is one stratum",
        "cluster": "people were sampled independently",
    }
    parts = []
    if present := [role for role, column in columns.items() if column]:
        parts.append(f"The validated analysis respects the {format_list(present)}.")
    if absent := [role for role, column in columns.items() if not column]:
        absent_roles = format_list(absent).replace(" and ", " or ")
        assumed = format_list(assumptions[role] for role in absent)
        parts.append(f"The schema names no {absent_roles}, so the analysis assumes that {assumed}.")
    if (subject_count := mask_subject_count(cohort)) < len(cohort):
        parts.append(f"The rows come from {subject_count:,} people.")
    return Text(" ".join(parts))


def describe_subsampling(cohort: Cohort, training_rows: int) -> Text | None:
    if not 0 < training_rows < len(cohort):
        return None
    return Text(
        f"To save time, no validated model trains on more than {training_rows:,} rows. They are drawn at random, "
        "sparing the rarer class, and risks are corrected to the real class mix. Everyone is still scored. "
        "Set training_rows to 0 to train on all."
    )


def describe_discrimination(auc: Interval) -> str:
    if not auc.is_defined:
        return "an AUC that cannot be estimated from so few people"
    verdict = select_verdict(auc, 0.5, "better than", "not clearly better than", "worse than")
    return f"an AUC of {format_with_interval(auc)}, which is {verdict} chance (0.50)"


def describe_ignored_design(cohort: Cohort) -> str:
    """Describe the clustering and weights that a published protocol ignores."""
    text = ""
    if len(np.unique(cohort.design.units)) < len(cohort):
        text += (
            " Here several rows share a person or cluster. The published protocol splits by row, so the same ones "
            "can be both trained and tested on, which may flatter it."
        )
    return f"{text} The published protocol ignores the survey weights." if cohort.schema.design.weight else text


def describe_winner(validated: ValidationResult) -> Text:
    contest = validated.contest
    cv_auc, win_rate = contest.cv_auc[contest.winner], validated.candidates["share_won"].iloc[contest.winner]
    caveat = ", so its identity is far from settled" if win_rate < 0.5 else ""
    text = (
        f"Of {len(validated.candidates)} candidates, the winner is “{validated.winner.label}”, with a cross-validated "
        f"AUC of {format_number(cv_auc)}. Allowing for its having been picked, expect "
        f"{describe_discrimination(contest.auc)}. It wins {format_percent(win_rate)} of the bootstrap draws{caveat}."
    )
    if validated.nested_auc is not None:
        text += (
            " In a cohort this small the correction can leave some optimism, so the whole search was also rerun "
            f"inside outer folds. That nested cross-validation gives {format_number(validated.nested_auc)}, and the "
            "figure above is the mean of the two methods. Differences in AUC, and other measures, are the bootstrap's "
            "alone."
        )
    return Text(text)


def describe_search_gain(validated: ValidationResult) -> Text:
    gain = validated.penalised[0].winner_gain
    text = (
        f"Picking the best candidate {select_verdict(gain, 0, *DOES_BETTER_OR_WORSE)} fitting one penalised logistic "
        f"model to all variables: the difference in AUC is {format_with_interval(gain, format_signed)}."
    )
    if forced := validated.forced_only:
        schema, gain = validated.grid.schema, forced.winner_gain
        labels = format_labels(schema, schema.list_predictors("forced"))
        verdict = select_verdict(gain, 0, *DOES_BETTER_OR_WORSE)
        difference = format_with_interval(gain, format_signed)
        text += f" It {verdict} the forced variables alone ({labels}), adding {difference}."
    return Text(text)


def describe_calibration_slope(slope: Interval, inconclusive_text: str = "not clearly too extreme or too timid") -> str:
    """Return the phrase that completes "the risks are" for a calibration `slope`."""
    verdict = select_verdict(slope, 1, "too timid", inconclusive_text, "too extreme")
    return "the wrong way round" if slope.high < 0 else verdict


def describe_calibration_intercept(
    intercept: Interval, inconclusive_text: str = "not clearly too high or too low"
) -> str:
    return select_verdict(intercept, 0, "too low", inconclusive_text, "too high")


def describe_calibration(performance: Performance) -> Text:
    slope, intercept = performance.winner_calibration.slope, performance.winner_calibration.intercept
    if not (slope.is_defined and intercept.is_defined):
        return Text("Calibration cannot be estimated: the risks barely vary, or they separate the classes completely.")
    return Text(
        f"The final model's own calibration slope is {format_with_interval(slope)}, so its risks are "
        f"{describe_calibration_slope(slope)}. The intercept is {format_with_interval(intercept)}, so on average they "
        f"are {describe_calibration_intercept(intercept)}."
    )


def describe_net_benefit(performance: Performance | EventPerformance) -> Text:
    thresholds, is_better = performance.net_gain.index.to_numpy(), performance.net_gain["low"].to_numpy() > _TOLERANCE
    if not is_better.any():
        return Text("At no threshold is the model clearly better than both treating everyone and treating no one.")
    runs = np.split(thresholds, np.flatnonzero(np.diff(is_better)) + 1)[int(not is_better[0]) :: 2]
    longest = max(runs, key=len)
    span = f"from {longest[0]:.0%} to {longest[-1]:.0%}" if len(longest) > 1 else f"of {longest[0]:.0%}"
    return Text(f"The model is clearly better than both treating everyone and treating no one at thresholds {span}.")


def describe_ppv_target(cut_off: CutOffPerformance) -> str:
    rule, ppv = cut_off.rule, cut_off.ppv
    target = f"the target positive predictive value of {format_percent(rule.target_ppv)}"
    setting = f"at a prevalence of {format_percent(cut_off.prevalence)}"
    if np.isnan(cut_off.risk):
        return f"No cut-off can flag the required {rule.min_flagged} people, because the cohort has fewer."
    estimate, holdout = format_with_interval(ppv, format_percent), "on people who did not help to choose it"
    if not cut_off.meets_target:
        best = f"{holdout}, the best gives {estimate}" if ppv.is_defined else "even the best flags too few to judge"
        return f"No cut-off that flags at least {rule.min_flagged} people reaches {target} {setting} here; {best}."
    if not ppv.is_defined:
        return f"A cut-off appears to reach {target} {setting}, but it flags too few people to be judged."
    verdict = select_verdict(ppv, rule.target_ppv, "is met", "is neither confirmed nor ruled out", "is missed")
    verdict = "is met" if ppv.low >= rule.target_ppv else verdict
    return f"{setting.capitalize()}, {target} {verdict}: {holdout}, the cut-off gives {estimate}."


def describe_cut_off(performance: Performance) -> Text:
    cut_off = performance.cut_off
    if np.isnan(cut_off.risk):
        return Text(describe_ppv_target(cut_off))
    flagged, detected = (format_with_interval(rate, format_percent) for rate in (cut_off.flagged, cut_off.sensitivity))
    return Text(
        f"{describe_ppv_target(cut_off)} The cut-off is a risk of {format_percent(cut_off.risk)}. Chosen this way, it "
        f"flags {flagged} of people and finds {detected} of those with the outcome."
    )


def describe_sample_size(cohort: Cohort, validated: ValidationResult) -> Text:
    required_count, subject_count = validated.sample_size.minimum, mask_subject_count(cohort)
    percent = format_percent(np.floor(100 * subject_count / required_count) / 100)
    verdict = "which is enough" if subject_count >= required_count else f"{percent} of that"
    requirement = f"To meet all three of Riley's criteria takes {required_count:,} people."
    return Text(f"{requirement} There are {format_subject_count(cohort)}, {verdict}.")


def format_subject_count(cohort: Cohort) -> str:
    """Format the masked number of subjects, prefixed with "about" if masking changed it."""
    subject_count = mask_subject_count(cohort)
    return f"{subject_count:,}" if subject_count == count_subjects(cohort) else f"about {subject_count:,}"


def describe_instability(stability: StabilityResult) -> Text:
    change, reclassified = stability.risk_instability.mean_change, stability.risk_instability.reclassified_proportion
    text = f"Across {stability.refit_count} refits, a person's risk moves by {100 * change:.1f} points on average."
    if not np.isnan(reclassified):
        text += f" A refit puts {format_percent(reclassified)} of people on the other side of the cut-off."
    return Text(text)


def describe_final_model(cohort: Cohort, validated: ValidationResult) -> Text:
    model = validated.model
    names, equation = model.pipeline.variables, extract_equation(model)
    labels = format_labels(model.schema, names, 60)
    uses = f"{format_plural(len(names), 'variable')}: {labels}" if names else "no variables"
    limit = validated.grid.training_rows
    rows = f"{limit:,} rows drawn from the cohort" if 0 < limit < len(cohort) else f"all {len(cohort):,} rows"
    parts = [f"The final model is “{model.label}”, refitted on {rows}. It uses {uses}."]
    if equation is None:
        parts.append("A model of this kind has no equation short enough to print. It is saved whole in model.json.")
    elif equation.has_separated_level:
        parts.append("A level's coefficient above 10 in size points to separation, and that size means nothing.")
    if not all(member.converged for member in model.pipeline.members):
        parts.append("Its fit did not converge, so its risks should not be read as probabilities.")
    if validated.winner.stores_rows:
        parts.append("It stores patients' rows, so model.json is as confidential as the data.")
    formulas = [format_formula(model.schema, formula) for formula in model.pipeline.formulas]
    return Text("\n\n".join([" ".join(parts), *formulas]))


def describe_versions() -> str:
    return f"Made with {', '.join(f'{name} {number}' for name, number in get_versions().items())}."


def format_papermill_command(notebook: str, parameters: Mapping[str, object]) -> Text:
    options = (word for name, value in parameters.items() for word in ("-p", name, str(value)))
    return Text(shlex.join(["papermill", f"notebooks/{notebook}.ipynb", "out.ipynb", *options]), "code")


def describe_provenance(cohort: Cohort) -> Text:
    return Text(f"{describe_versions()} The data's sha256 is {cohort.origin.sha256}.")


def format_rerun_command(study: str, cohort: Cohort, parameters: RunParameters) -> Text:
    arguments = ["clinsift", "run", study, "--data", cohort.origin.name]
    if parameters.schema_name or not cohort.origin.is_public:
        is_packaged = parameters.schema_name in find_packaged_schemas()
        arguments += ["--schema", parameters.schema_name if is_packaged else "schema.yml"]
    if parameters.profile != "quick":
        arguments += ["--profile", parameters.profile]
    defaults = type(parameters).parse({"profile": parameters.profile}).get_analysis_settings()
    for name, value in parameters.get_analysis_settings().items():
        if value != defaults[name]:
            arguments += ["-p", name, ",".join(map(str, value)) if isinstance(value, list) else str(value)]
    return Text(shlex.join(arguments), "code")
