"""The cost study's computed sentences."""

from collections.abc import Iterable

import numpy as np
import yaml

from clinsift.report.blocks import Text
from clinsift.report.formatting import (
    UNDEFINED,
    format_bounds,
    format_labels,
    format_list,
    format_number,
    format_percent,
    format_plural,
    format_three_decimals,
    format_with_interval,
    uppercase_first,
)
from clinsift.report.sentences import (
    describe_calibration_intercept,
    describe_calibration_slope,
    describe_discrimination,
    describe_ignored_design,
    describe_interval_position,
)
from clinsift.studies.alzheimer import (
    CostHoldoutPerformance,
    CostPatients,
    CostReplicationResult,
    CostSensitivity,
    CostValidationResult,
    MissingnessCheck,
    Parameters,
)
from clinsift.studies.alzheimer.scenarios import format_criterion_name
from clinsift.studies.alzheimer.views.published_figures import rank_categories
from clinsift.studies.alzheimer.views.wording import (
    format_cost,
    format_cost_with_unit,
    format_row_name,
    format_set_name,
)
from clinsift.validation.interval import Interval

_SINGLE_CRITERION = (
    "With one cost criterion there is nothing to weigh, so the frontier already shows the winner at every budget."
)
_NO_PRICES = (
    "The schema gives no costs, so each variable costs 1, and one that is in no group is bought by itself. The study "
    "then asks how few variables are enough. To use real prices, put every variable in a group in this run's "
    "schema.yml, give each group its costs as below, and run the command at the end of the page."
)


def _quote_set(validated: CostValidationResult, row: int) -> str:
    return f"“{format_row_name(validated.table, row)}”"


def _quote_priced_set(validated: CostValidationResult, row: int) -> str:
    cost = format_cost_with_unit(validated.cost[row], validated.table.categories)
    return f"{_quote_set(validated, row)}, at a cost of {cost}"


def _format_auc(auc: Interval) -> str:
    return format_with_interval(auc, format_three_decimals)


def _format_categories(patients: CostPatients, indices: Iterable[int]) -> str:
    return format_list(patients.categories.labels[index] for index in indices)


def describe_main_result(
    patients: CostPatients,
    validated: CostValidationResult,
    without: CostValidationResult | None,
    parameters: Parameters,
) -> Text:
    categories, performance, row = patients.categories, validated.performance, validated.recommended_row
    total = format_cost(categories.cost_matrix.compute_total_cost(patients.criterion_weights))
    budget = format_cost_with_unit(parameters.max_cost, categories)
    within = "" if parameters.budget == "none" else f" within the budget of {budget}"
    accuracy, baseline = format_percent(performance.accuracy.estimate), format_percent(performance.baseline.accuracy)
    text = (
        f"The recommended set{within} is {_quote_priced_set(validated, row)} against {total} for everything. Allowing "
        f"for its having been picked, expect {describe_discrimination(performance.auc)}, and {accuracy} classed "
        f"rightly against {baseline} by always naming the commonest class.{_describe_reweighting(patients)}"
    )
    if len(criteria := categories.cost_matrix.criteria) > 1:
        amounts = zip(criteria, categories.cost_matrix.compute_amounts(validated.table.sets[row]), strict=True)
        parts = format_list(f"{format_cost(cost)} in {format_criterion_name(name)}" for name, cost in amounts)
        text += f" Points are a weighted mean of the criteria; this set comes to {parts}."
    if not performance.auc.low > 0.5:
        text += f" So these data do not show that any test{within} is worth buying."
    if not categories.has_costs:
        text += " No prices were given, so the cheapest set is simply the one with the fewest variables."
    text += f"\n\n{describe_non_inferior_set(patients, validated, parameters).text}"
    if without:
        names = format_labels(patients.cohort.schema, patients.outcome_defining_variables)
        choice, auc = _quote_set(without, without.recommended_row), format_with_interval(without.performance.auc)
        text += f"\n\nThe outcome partly rests on {names}. "
        text += f"With that withheld, the choice is {choice}, with an AUC of {auc}."
    return Text(text, "answer")


def describe_available_categories(patients: CostPatients, parameters: Parameters) -> Text | None:
    cohort, categories = patients.cohort, patients.categories
    parts = []
    if patients.absent_categories:
        absent = format_list(patients.absent_categories)
        parts.append(f"These categories are absent from the data, and so not on offer: {absent}.")
    if cohort.absent:
        parts.append(f"The data have no values of these optional variables: {format_list(cohort.absent)}.")
    if categories.forced_variables:
        forced = format_labels(cohort.schema, categories.forced_variables)
        parts.append(f"Forced variables ({forced}) count as already known: every set has them, at no cost.")
    if 0 < parameters.training_rows < len(cohort):
        parts.append(
            f"To save time, no model trains on more than about {parameters.training_rows:,} rows, drawn at random "
            "and weighted to the real class mix. Everyone is still scored."
        )
    return Text(" ".join(parts)) if parts else None


def _make_example_prices(patients: CostPatients) -> str:
    """The lines of a schema that would price the first variable."""
    name = patients.categories.members[0][0]
    entry = {"type": patients.cohort.schema.variables[name].type, "group": "first_test"}
    example = {"variables": {name: entry}, "groups": {"first_test": {"costs": {"money": 12.5, "minutes": 10}}}}
    return yaml.safe_dump(example, sort_keys=False, allow_unicode=True, default_flow_style=None)


def describe_cost_basis(patients: CostPatients) -> Text:
    categories, cost_matrix = patients.categories, patients.categories.cost_matrix
    if not categories.has_costs:
        return Text(_NO_PRICES, "notice", _make_example_prices(patients))
    criteria = [format_criterion_name(criterion) for criterion in cost_matrix.criteria]
    text, prefixes = f"The schema has one cost criterion, so costs are in its own units: {criteria[0]}.", [""]
    if len(criteria) > 1:
        text = f"The schema has {len(criteria)} cost criteria: {format_list(criteria)}."
        prefixes = [f"{criterion} " for criterion in criteria]
    for index, name in enumerate(cost_matrix.shared_cost_names, start=len(categories)):
        users = _format_categories(patients, np.flatnonzero(cost_matrix.incidence[:, index]).tolist())
        prices = zip(prefixes, cost_matrix.prices[index], strict=True)
        parts = format_list(prefix + format_cost(cost) for prefix, cost in prices if cost)
        text += f" One “{format_criterion_name(name)}” ({parts}) serves {users}."
    return Text(f"{text} Each shared cost is paid once." if cost_matrix.shared_cost_names else text)


def describe_best_category(patients: CostPatients, published: CostReplicationResult) -> Text:
    labels, models = patients.categories.labels, published.category_models
    names = [f"{labels[index]} ({format_number(models[index].auc)})" for index in rank_categories(published)]
    following = f", followed by {format_list(names[1:3])}" if len(names) > 1 else ""
    lowest = f" The lowest is for {names[-1]}." if len(names) > 3 else ""
    return Text(f"By itself, the category with the highest test AUC is {names[0]}{following}.{lowest}")


def describe_published_result(patients: CostPatients, published: CostReplicationResult, parameters: Parameters) -> Text:
    name = format_set_name(patients.categories, published.selected_set)
    text = (
        f"This protocol would headline the first scenario's best-scoring set, “{name}”, with a test AUC of "
        f"{format_with_interval(published.auc)} and {format_percent(published.accuracy)} classed rightly. In all, "
        f"{format_plural(published.fitted_set_count, 'set')} met the same {len(patients.test_indices):,} test rows."
    )
    if not patients.is_exact_search:
        text += (
            f" With this many categories, each path chose among a shortlist of up to {parameters.search_width} and "
            f"stopped after at most {parameters.search_steps} steps."
        )
    return Text(text)


def describe_search(patients: CostPatients, validated: CostValidationResult, parameters: Parameters) -> Text:
    table, count = validated.table, len(patients.categories)
    scored = format_plural(len(table.best_rows), "set")
    if patients.is_exact_search:
        text = f"Every possible set was scored, {scored} in all, so the frontier is exact."
    else:
        text = (
            f"With {count} categories there are too many sets to score, so this is a bounded search: two forward "
            f"searches of up to {parameters.search_steps} steps on a shortlist of up to {parameters.search_width} "
            f"categories, one by gain in AUC and one by gain for its cost. It kept {scored}, and may have missed a "
            "better one. The search saw everyone, so the frontier and the comparisons between sets are optimistic. "
            "The recommended set's performance is not: for that, the whole search was rerun inside each fold."
        )
    boosted = {
        "all": "Every set has both models.",
        "none": "Only the penalised model was fitted.",
        "frontier": "Every set has the penalised model. Boosting was tried on the sets on each training fold's own "
        f"frontier, {format_plural(int(table.boosted_mask.sum()), 'set')} in all.",
    }
    text += f" {boosted[parameters.boosted_sets]}"
    if parameters.boosted_sets != "none":
        is_boosted = table.boosted_mask[validated.frontier_rows]
        text += f" Boosting is the better for {is_boosted.sum()} of the {len(is_boosted)} on the frontier."
    return Text(text)


def describe_greedy_comparison(patients: CostPatients, validated: CostValidationResult) -> Text:
    parts = []
    for scenario, greedy in zip(patients.scenarios, validated.greedy_comparisons, strict=True):
        verdict, worst = "stays on the frontier, to three decimal places", int(greedy.auc_losses.argmax())
        if loss_count := (greedy.auc_losses >= 0.0005).sum():
            verdict = (
                f"is below the frontier at {loss_count} of {format_plural(len(greedy.rows), 'step')}. It gives up most "
                f"at step {worst + 1}, where {_quote_set(validated, greedy.best_affordable_rows[worst])} costs no more "
                f"and has an AUC higher by {format_three_decimals(greedy.auc_losses[worst])}"
            )
        parts.append(f"{uppercase_first(scenario.name)}: the greedy path {verdict}.")
    if not patients.is_exact_search:
        parts.append("Here a path can use only the sets that the search kept, and ends when none is one step away.")
    return Text("\n\n".join(parts))


def describe_recommendation(validated: CostValidationResult, parameters: Parameters) -> Text:
    row, table = validated.recommended_row, validated.table
    disagreement = float((table.sets[validated.contest.winners] != table.sets[row]).any(axis=1).mean())
    return Text(
        f"With a margin of {parameters.margin:g}, the rule picks {_quote_priced_set(validated, row)}. Its "
        f"cross-validated AUC is {format_three_decimals(table.auc[row])}. Corrected for the picking, that becomes "
        f"{_format_auc(validated.performance.auc)}. That figure belongs to the rule, which picks another set in "
        f"{format_percent(disagreement)} of draws."
    )


def describe_non_inferior_set(patients: CostPatients, validated: CostValidationResult, parameters: Parameters) -> Text:
    near_best, margin = validated.near_best, f"{parameters.margin:g}"
    best = _quote_set(validated, near_best.best)
    if near_best.cheapest != near_best.best:
        is_recommended = near_best.cheapest == validated.recommended_row
        cheapest = "also the recommended one" if is_recommended else _quote_priced_set(validated, near_best.cheapest)
        text = (
            f"The cheapest set shown to lose less than {margin} of AUC against the best is {cheapest}: "
            f"its loss is {_format_auc(near_best.loss)}."
        )
    elif validated.cost[near_best.best] == validated.cost.min():
        text = f"No set is cheaper than the best, {best}."
    elif near_best.decided:
        text = f"Every cheaper set clearly loses more than {margin} against the best, {best}."
    else:
        text = (
            f"The data cannot decide whether a cheaper set comes within {margin} of the best, {best}: "
            f"none is shown to, and {near_best.undecided:,} may."
        )
    return Text(text if patients.is_exact_search else f"{text} That comparison is among sets that a search had picked.")


def describe_class_calibration(patients: CostPatients, validated: CostValidationResult) -> Text:
    pairs = list(zip(patients.cohort.classes, validated.performance.classes, strict=True))
    labels_by_verdict: dict[str, list[str]] = {}
    for label, scores in pairs if len(pairs) > 2 else pairs[1:]:
        slope, intercept = scores.calibration.slope, scores.calibration.intercept
        slope_fault = describe_calibration_slope(slope, inconclusive_text="")
        faults = [slope_fault, describe_calibration_intercept(intercept, inconclusive_text="")]
        verdict = f"are {format_list(filter(None, faults))}" if any(faults) else "are not clearly miscalibrated"
        verdict = verdict if slope.is_defined and intercept.is_defined else "cannot be judged"
        labels_by_verdict.setdefault(verdict, []).append(f"“{label}”")
    parts = (f"The risks of {format_list(labels)} {verdict}." for verdict, labels in labels_by_verdict.items())
    return Text(" ".join(parts))


def describe_recommendation_stability(sensitivity: CostSensitivity, parameters: Parameters) -> Text:
    agreement = sensitivity.same_set_proportion
    caveat = ", so the exact set is far from settled" if agreement < 0.5 else ""
    return Text(
        f"About two thirds of the costs move by less than a factor of {format_number(np.exp(parameters.cost_spread))}. "
        f"With patients resampled too, the same set is recommended in {format_percent(agreement)} of "
        f"{parameters.bootstraps:,} resamples{caveat}."
    )


def describe_single_criterion(sensitivity: CostSensitivity) -> Text | None:
    return None if sensitivity.weight_map else Text(_SINGLE_CRITERION)


def describe_without_defining(
    patients: CostPatients, validated: CostValidationResult, without: CostValidationResult | None
) -> Text:
    if without is None:
        return Text("The schema marks no predictor as helping to define the outcome, so there is nothing to take out.")
    row, names = validated.recommended_row, format_labels(patients.cohort.schema, patients.outcome_defining_variables)
    is_same = (without.table.sets[without.recommended_row] == validated.table.sets[row]).all()
    text = (
        f"Without {names}, the recommended set {'is still' if is_same else 'becomes'} "
        f"{_quote_priced_set(without, without.recommended_row)}. Its corrected AUC is "
        f"{_format_auc(without.performance.auc)}, against {_format_auc(validated.performance.auc)} before."
    )
    reduced_row = without.table.best_row_by_set.get(validated.table.sets[row].tobytes())
    if not is_same and reduced_row is not None:
        before, after = map(format_three_decimals, (validated.table.auc[row], without.table.auc[reduced_row]))
        text += f" The cross-validated AUC of {_quote_set(validated, row)} itself goes from {before} to {after}."
    return Text(text)


def describe_missingness_checks(patients: CostPatients, checks: tuple[MissingnessCheck, ...]) -> Text:
    if not checks:
        return Text("No category has gaps for ten or more people, so there is nothing to check.")
    first = "In no category checked do the gaps alone clearly predict"
    if informative := [check.category_index for check in checks if check.gaps_alone.low > 0.5]:
        first = f"For {_format_categories(patients, informative)}, the gaps alone predict"
    second = "none is clearly above chance."
    if leaking := [check.category_index for check in checks if check.scrambled.low > 0.5]:
        second = f"{_format_categories(patients, leaking)} stays above chance: some of its AUC may come from its gaps."
    if inflated := [check for check in checks if check.results.estimate > check.among_tested.estimate + 0.02]:
        names = _format_categories(patients, (check.category_index for check in inflated))
        second += f" For {names}, the AUC is higher with the untested than without them: trust the latter."
    return Text(f"{first} the outcome. With results shuffled, {second}{_describe_reweighting(patients)}")


def _describe_reweighting(patients: CostPatients) -> str:
    if not patients.reweighted_categories:
        return ""
    return (
        f" Some classes were given {_format_categories(patients, patients.reweighted_categories)} more often than "
        "others, so the validated analysis weights people until the tested and the untested have the same class mix."
    )


def describe_recommended_model(validated: CostValidationResult, parameters: Parameters) -> Text:
    model = validated.model
    names = model.pipeline.variables
    text = (
        f"The saved model is {model.label.lower()} on the recommended set, refitted after the choice. It reads "
        f"{format_plural(len(names), 'variable')}: {format_labels(model.schema, names, 25)}."
    )
    if validated.table.boosted_mask[validated.recommended_row] and parameters.boosted_sets == "frontier":
        text += (
            " In any fold whose frontier lacked this set, the penalised model stood in for boosting. "
            "Set boosted_sets to all to validate boosting in every fold."
        )
    return Text(text if model.pipeline.members[0].converged else f"{text} Its fit did not converge.")


def describe_protocol_difference(
    patients: CostPatients,
    published: CostReplicationResult,
    validated: CostValidationResult,
    truth: CostHoldoutPerformance | None,
) -> Text:
    auc, claimed, table = validated.performance.auc, published.auc.estimate, validated.table
    text = "Both protocols choose the same set."
    if is_different := (published.selected_set != table.sets[validated.recommended_row]).any():
        text = (
            f"The published protocol chooses “{format_set_name(patients.categories, published.selected_set)}” and the "
            f"validated one {_quote_set(validated, validated.recommended_row)}, so the gap reflects the choice as well "
            "as how it was judged."
        )
    bounds = format_bounds(auc, format_three_decimals) or UNDEFINED
    text += (
        f" The published AUC of {format_three_decimals(claimed)} {describe_interval_position(claimed, auc)} the "
        f"validated interval, {bounds}.{describe_ignored_design(patients.cohort)}"
    )
    if is_different and (row := table.best_row_by_set.get(published.selected_set.tobytes())) is not None:
        text += f" In the validated table, the published set has an AUC of {format_three_decimals(table.auc[row])}."
    if truth:
        first, second = map(format_three_decimals, (truth.published_auc.estimate, truth.validated_auc.estimate))
        text += (
            f" On {truth.patient_count:,} new simulated patients, the published model reaches {first} and the "
            f"validated one {second}."
        )
    return Text(text)
