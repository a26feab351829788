"""The bacteraemia study's computed sentences."""

import numpy as np

from clinsift.data.schema import Schema
from clinsift.privacy.policy import get_policy
from clinsift.protocols.risk_protocol import ValidationResult
from clinsift.report.blocks import Text
from clinsift.report.formatting import (
    describe_difference,
    format_labels,
    format_list,
    format_number,
    format_percent,
    format_percent_one_decimal,
    format_plural,
    format_with_interval,
)
from clinsift.report.sentences import (
    describe_difference_from_validated,
    describe_discrimination,
    describe_ignored_design,
    describe_ppv_target,
    select_verdict,
)
from clinsift.studies.bacteraemia import (
    BacteraemiaExploration,
    BacteraemiaHoldoutPerformance,
    BacteraemiaPatients,
    BacteraemiaReplicationResult,
)
from clinsift.studies.bacteraemia.models import SOURCE_SETS, find_absent_sets


def describe_main_result(
    published: BacteraemiaReplicationResult, validated: ValidationResult, truth: BacteraemiaHoldoutPerformance | None
) -> Text:
    variables = format_plural(len(validated.model.pipeline.variables), "variable")
    second = f"The published protocol would have reported {format_number(published.auc.estimate)}"
    if truth:
        second += (
            f"; on unseen people its model scores {format_number(truth.published.auc.estimate)}, "
            f"and the validated one {format_number(truth.validated.auc.estimate)}"
        )
    return Text(
        f"Validated, the best model uses {variables} and has {describe_discrimination(validated.performance.auc)}. "
        f"{second}. {describe_ppv_target(validated.performance.cut_off)}",
        "answer",
    )


def describe_cleaning(schema: Schema, exploration: BacteraemiaExploration) -> Text:
    numeric_count = sum(schema.variables[name].is_continuous for name in exploration.full_set)
    logged = [name for name in exploration.full_set if schema.variables[name].transform]
    categorical_count = len(exploration.full_set) - numeric_count
    text = f"That leaves a full set of {numeric_count} numeric and {categorical_count} categorical variables."
    if not logged:
        return Text(f"{text} None is log-transformed.")
    return Text(f"{text} These are analysed on a log scale: {format_labels(schema, logged, 30)}.")


def describe_significant_variables(schema: Schema, exploration: BacteraemiaExploration, alpha: float) -> Text:
    rows = sorted((row for row in exploration.table_one if row.p_value < alpha), key=lambda row: row.p_value)
    tested_count = len(exploration.table_one)
    names = format_labels(schema, [row.variable for row in rows[:5]])
    strongest = f" The smallest p values are for {names}." if rows else ""
    return Text(
        f"Of {format_plural(tested_count, 'variable')} tested, p is below {alpha:g} for {len(rows)}; "
        f"chance alone would give about {alpha * tested_count:.1f}.{strongest}"
    )


def describe_post_hoc_exclusions(patients: BacteraemiaPatients) -> Text:
    cohort, rows = patients.cohort, patients.split.exploration_indices
    if not cohort.post_hoc:
        return Text("This cohort's schema has no such rule, so nobody is excluded here.")
    parts = []
    for reason, matches in cohort.post_hoc.items():
        removed = np.bincount(cohort.outcome[rows][matches[rows]], minlength=2)
        counts = f"{removed[0]:,} people without the outcome and {removed[1]:,} with it"
        if get_policy(cohort).has_small(removed):
            counts = f"{get_policy(cohort).format_count(int(removed.sum()))} people"
        parts.append(f"In this training set, the rule “{reason}” removes {counts}.")
    return Text(" ".join(parts))


def describe_model_count(schema: Schema, published: BacteraemiaReplicationResult) -> Text:
    models, parts = published.model_table, [f"{len(published.model_table)} models were fitted."]
    if absent := find_absent_sets(schema):
        named = format_list(f"{SOURCE_SETS[name]} ({name})" for name in absent)
        set_count = format_plural(len(absent), "named set")
        parts.append(f"The schema lacks {set_count} of the source's, each worth five: {named}.")
    if failed := models.loc[~models["converged"], "label"].tolist():
        parts.append(f"The final fit did not converge for {format_list(f'“{label}”' for label in failed)}.")
    else:
        parts.append("Every final fit converged.")
    if unstable_count := int((models["converged"] & (models["share_converged"] < 1)).sum()):
        parts.append(f"In some folds, the fit also failed to converge for {format_plural(unstable_count, 'model')}.")
    return Text(" ".join(parts))


def describe_best_model(published: BacteraemiaReplicationResult) -> Text:
    table = published.table
    within_count = int((published.model_table["test_auc"] >= published.auc.low).sum())
    ties = int(np.isclose(table["test_auc"], published.auc.estimate, rtol=0, atol=1e-9).sum()) - 1
    winner = f"“{table['label'].iloc[published.winner_index]}”"
    winner += f", tied with {format_plural(ties, 'other')}" if ties > 0 else ""
    # With the flow diagram's split, the exact number would disclose a small exclusion count.
    rows = published.policy.format_rounded_count(len(published.test_y), "about ", minimum=10)
    return Text(
        f"The highest test AUC is {format_with_interval(published.auc)}, from {winner}. "
        f"That is the figure this protocol would headline. It rests on {rows} test rows, and "
        f"{within_count} of the {len(published.model_table)} models score within its interval."
    )


def describe_ensemble_cut_off(published: BacteraemiaReplicationResult, target: float) -> Text:
    cut_off = published.cut_off
    if np.isnan(cut_off.risk):
        return Text("The test set is too small to choose a cut-off.")
    outcome = "meets" if cut_off.meets_target else "is the best available, and falls short of"
    risk, ppv, target_ppv = map(format_percent, (cut_off.risk, cut_off.rates.ppv[0], target))
    if cut_off.is_masked:
        return Text(
            f"A cut-off of {risk} {outcome} the target PPV of {target_ppv} in the test set that chose it. "
            "Its exact PPV and sensitivity would give away a small count, so those drawn are approximate."
        )
    if ppv == target_ppv:
        ppv = format_percent_one_decimal(cut_off.rates.ppv[0])
    return Text(
        f"A cut-off of {risk} gives a PPV of {ppv} and a sensitivity of {format_percent(cut_off.rates.sensitivity[0])} "
        f"in the test set that chose it. That {outcome} the target of {target_ppv}."
    )


def describe_protocol_difference(
    patients: BacteraemiaPatients,
    published: BacteraemiaReplicationResult,
    validated: ValidationResult,
    truth: BacteraemiaHoldoutPerformance | None,
) -> Text:
    claimed, auc = published.auc.estimate, validated.performance.auc
    difference, design_note = describe_difference_from_validated(claimed, auc), describe_ignored_design(patients.cohort)
    text = f"The published protocol's AUC of {format_number(claimed)} is {difference}.{design_note}"
    if truth is None:
        return Text(f"{text} Nobody was held back, so neither figure can be checked against unseen people.")
    published_auc, validated_auc = truth.published.auc.estimate, truth.validated.auc.estimate
    published_ppv, validated_ppv = published.cut_off.rates.ppv[0], validated.performance.cut_off.ppv.estimate
    return Text(
        f"{text}\n\nOn unseen people, the published winner scores {format_number(published_auc)}: its report was "
        f"{describe_difference(claimed, published_auc)} the truth. The validated model scores "
        f"{format_number(validated_auc)}: its report was {describe_difference(auc.estimate, validated_auc)} the truth, "
        f"and its interval {select_verdict(auc, validated_auc, 'misses', 'covers', 'misses')} it.\n\nFor the positive "
        f"predictive value, the published cut-off {_compare_ppv(published_ppv, truth.published_ensemble.ppv)}; "
        f"the validated one {_compare_ppv(validated_ppv, truth.validated.ppv)}."
    )


def _compare_ppv(reported: float, holdout: float) -> str:
    outcome = "flags nobody" if np.isnan(holdout) else f"delivers {format_percent(holdout)}"
    return f"promised {format_percent(reported)} and {outcome}"
