"""The survey study's computed sentences."""

import numpy as np

from clinsift.privacy.policy import get_policy
from clinsift.protocols.risk_protocol import ValidationResult
from clinsift.report.blocks import Text
from clinsift.report.formatting import (
    format_labels,
    format_list,
    format_number,
    format_percent,
    format_plural,
    format_signed,
    format_with_interval,
)
from clinsift.report.sentences import (
    BETTER_OR_WORSE,
    describe_difference_from_validated,
    describe_discrimination,
    describe_ignored_design,
    select_verdict,
)
from clinsift.selection.beyond_gate import ADDED_INFORMATION_ALPHA
from clinsift.studies.groc import AblationLosses, GrocReplicationResult, GrocSurvey, ItemRanking, Parameters, ShortForm
from clinsift.validation.class_performance import ClassPerformance


def describe_main_result(
    survey: GrocSurvey,
    published: GrocReplicationResult,
    validated: ValidationResult,
    ranking: ItemRanking,
    form: ShortForm,
) -> Text:
    first, last = survey.binary_cohort.classes
    discrimination, published_auc = describe_discrimination(validated.performance.auc), published.primary_metrics["auc"]
    caveat = "" if survey.all_items == survey.usable_items else ", using items that are not available at decision time"
    labels = []
    for name in ranking.information.index[ranking.information["p"] < ADDED_INFORMATION_ALPHA][:3]:
        note = " (which nearly restates the outcome)" if name in ranking.outcome_proxy_aucs else ""
        labels.append(f"“{survey.cohort.schema.get_label(name)}”{note}")
    short_form = f"a form of {format_plural(len(form.items), 'question')} scores {format_with_interval(form.auc)}"
    if form.items == survey.usable_items:
        short_form = f"no short form keeps up with all {len(survey.usable_items)} questions"
    closing = f"The most is added by {format_list(labels)}, and {short_form}."
    text = (
        f"Validated, the best model tells “{last}” from “{first}” with {discrimination}. The published protocol would "
        f"have reported {format_number(published_auc)}{caveat}. "
    )
    return Text(text + (closing if labels else "No item clearly adds information."), "answer")


def describe_classes(survey: GrocSurvey, parameters: Parameters) -> Text:
    cohort = survey.cohort
    sizes = zip(cohort.classes, map(get_policy(cohort).format_count, np.bincount(cohort.outcome).tolist()), strict=True)
    text = (
        f"The classes are {format_list(f'“{name}” ({size})' for name, size in sizes)}. A trial "
        f"draws {survey.get_trial_class_size(parameters):,} people from the first "
        f"and as many from the last, and this run has {format_plural(parameters.trials, 'trial')}."
    )
    if unavailable := len(survey.all_items) - len(survey.usable_items):
        text += (
            f" Of the {len(survey.all_items)} items, {unavailable} {'is' if unavailable == 1 else 'are'} not "
            "available at decision time. The published protocol uses them all; the validated one leaves those out."
        )
    return Text(text)


def describe_gates(survey: GrocSurvey) -> Text:
    gates = survey.branching.gates
    if not gates:
        return Text("The schema declares no gate, and the blanks reveal none. Every item stands by itself.")
    detected = [name for name, gate in gates.items() if gate.is_detected]
    revealed = f"The blanks reveal a gate for {len(detected)} more: {format_labels(survey.cohort.schema, detected, 9)}."
    return Text(
        f"The schema declares a gate for {len(gates) - len(detected)} of {len(survey.all_items)} items. "
        + (revealed if detected else "The blanks reveal no others.")
    )


def describe_gate_only_items(survey: GrocSurvey, published: GrocReplicationResult, ranking: ItemRanking) -> Text:
    top = ranking.information[ranking.information.index.isin(published.top_items)]
    gate_only = top[(top["p"] > 0.05) & top.index.isin(list(survey.branching.gates))]
    informative_count = int((ranking.information["p"] < ADDED_INFORMATION_ALPHA).sum())
    return Text(
        f"Of the paper's top {len(published.top_items)}, the number that are gated and add nothing detectable "
        f"(p above 0.05) is {len(gate_only)}. Of all {len(survey.usable_items)} usable items, the number that "
        f"clearly add information (p below {ADDED_INFORMATION_ALPHA}) is {informative_count}."
    )


def describe_target_population(survey: GrocSurvey) -> Text:
    first, last = survey.binary_cohort.classes
    text = f"A risk here is the chance of “{last}” rather than “{first}”, at their real mix."
    if middle := survey.cohort.classes[1:-1]:
        text += (
            f" It leaves out {format_list(f'“{name}”' for name in middle)}, so it is not the chance that a new "
            f"respondent is in “{last}”. For that, see the analysis of all classes below."
        )
    return Text(text)


def describe_outcome_proxies(survey: GrocSurvey, ranking: ItemRanking, losses: AblationLosses) -> Text:
    proxies, performances = ranking.outcome_proxy_aucs, losses.item_set_performances
    if proxies.empty:
        return Text("No item is flagged as restating the outcome.")
    get_label = survey.cohort.schema.get_label
    labels = (f"{get_label(str(name))} (AUC {format_number(auc)})" for name, auc in proxies.items())
    pair = performances[:2] if performances[-1].includes_restating else performances[-2:]
    with_proxies, without_proxies = (format_number(performance.auc.estimate) for performance in pair)
    usage = "Nothing that is flagged is in the headline."
    if proxies.index.isin(survey.usable_items).any():
        usage = "The validated models were offered what is flagged."
    return Text(
        f"Flagged as nearly restating the outcome: {format_list(labels)}. The AUC of a model on all items is "
        f"{with_proxies} with what is flagged, and {without_proxies} without. {usage}"
    )


def describe_short_form(survey: GrocSurvey, form: ShortForm, tolerance: float) -> Text:
    if form.items == survey.usable_items:
        return Text(f"No shorter form comes within {tolerance:g} of the AUC of all {len(form.items)} questions.")
    verdict = select_verdict(form.loss, tolerance, "exceeds", "may exceed", "is safely within")
    return Text(
        f"The shortest form within {tolerance:g} of the full AUC has {format_plural(len(form.items), 'question')}. "
        f"A respondent would see {form.question_count:.1f} on average, against {form.full_question_count:.1f} on the "
        f"full questionnaire. Allowing for the choice of length, its AUC is {format_with_interval(form.auc)}, and the "
        f"loss of {format_with_interval(form.loss, format_signed)} {verdict} that tolerance."
    )


def describe_ordinal_performance(performance: ClassPerformance | None) -> Text:
    if performance is None:
        return Text("This outcome has only two classes, so nobody was left out.")
    baseline = performance.baseline.accuracy
    verdict = select_verdict(performance.accuracy, baseline, *BETTER_OR_WORSE)
    return Text(
        f"Averaged over the classes, the model has {describe_discrimination(performance.auc)}. Its likeliest class "
        f"is right for {format_with_interval(performance.accuracy, format_percent)} of people, {verdict} always "
        f"naming the commonest ({format_percent(baseline)})."
    )


def describe_protocol_difference(
    survey: GrocSurvey, published: GrocReplicationResult, validated: ValidationResult, losses: AblationLosses
) -> Text:
    metrics, validated_auc = published.primary_metrics, validated.performance.auc
    text = (
        f"The paper's protocol would headline its most accurate model, here {published.best_model}, with an accuracy "
        f"of {format_percent(metrics['accuracy'])} on balanced classes and an AUC of {format_number(metrics['auc'])}. "
        f"That is {describe_difference_from_validated(metrics['auc'], validated_auc)}."
    )
    if comparable := [entry for entry in losses.item_set_performances if entry.includes_unavailable]:
        text += (
            " The two do not use the same items. Given those that are not available at decision time too, a validated "
            f"model reaches {format_with_interval(comparable[0].auc)}."
        )
    return Text(text + describe_ignored_design(survey.cohort))
