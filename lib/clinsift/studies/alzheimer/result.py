"""Holdout performance of both protocols, and the study's result."""

from dataclasses import asdict, dataclass
from functools import partial

from clinsift._typing import Floats
from clinsift.data.cohort import make_cohort
from clinsift.models.encoding import Sample, encode_columns
from clinsift.protocols.result import Result
from clinsift.selection.frontier import NO_CANDIDATE
from clinsift.studies.alzheimer.details import (
    AlzheimerDetails,
    CostTruthDetails,
    IncrementDetails,
    PathStep,
    PricedSet,
    ScenarioDetails,
    SetChoices,
    WithoutDefiningDetails,
)
from clinsift.studies.alzheimer.missingness_check import MissingnessCheck, check_gaps
from clinsift.studies.alzheimer.parameters import Parameters
from clinsift.studies.alzheimer.patients import CostPatients
from clinsift.studies.alzheimer.published import CostReplicationResult, run_published
from clinsift.studies.alzheimer.sensitivity import CostSensitivity, measure_sensitivity
from clinsift.studies.alzheimer.simulator import SIMULATOR
from clinsift.studies.alzheimer.validated import CostValidationResult, run_validated, run_without_defining
from clinsift.validation.engine import derive_seed
from clinsift.validation.interval import Interval
from clinsift.validation.macro_auc import compute_macro_auc_interval

_HOLDOUT_BOOTSTRAPS = 200
_STORED_CHECK_FIELDS = "gaps_alone", "scrambled", "results", "among_tested", "published_untested"


@dataclass(frozen=True)
class CostHoldoutPerformance:
    """The AUC of each protocol's final model on new simulated patients, who have only its tests."""

    patient_count: int
    published_auc: Interval
    validated_auc: Interval


def run_analysis(patients: CostPatients, parameters: Parameters) -> Result[AlzheimerDetails]:
    """Run every stage that results.json needs."""
    published = run_published(patients, parameters)
    validated = run_validated(patients, parameters)
    sensitivity = measure_sensitivity(patients, validated, parameters)
    without_defining = run_without_defining(patients, parameters)
    checks = check_gaps(patients, published, parameters)
    truth = measure_truth(patients, published, validated, parameters)
    return summarise(patients, parameters, published, validated, without_defining, sensitivity, checks, truth)


def measure_truth(
    patients: CostPatients, published: CostReplicationResult, validated: CostValidationResult, parameters: Parameters
) -> CostHoldoutPerformance | None:
    if parameters.data != SIMULATOR.name:
        return None
    seed, columns = derive_seed(parameters.seed, "fresh"), patients.sample.columns
    holdout = make_cohort(SIMULATOR.simulate_table(parameters.fresh_patients, seed), patients.cohort.schema)
    sample = Sample(columns, encode_columns(holdout.values, columns), holdout.outcome, holdout.design)
    risks = published.final_model.predict_risks(sample), validated.model.pipeline.predict_risk(holdout.values)
    intervals = (compute_macro_auc_interval(holdout.outcome, risk, _HOLDOUT_BOOTSTRAPS, seed) for risk in risks)
    return CostHoldoutPerformance(len(holdout), *intervals)


def summarise(
    patients: CostPatients,
    parameters: Parameters,
    published: CostReplicationResult,
    validated: CostValidationResult,
    without_defining: CostValidationResult | None,
    sensitivity: CostSensitivity,
    checks: tuple[MissingnessCheck, ...],
    truth: CostHoldoutPerformance | None,
) -> Result[AlzheimerDetails]:
    categories, classes, performance = patients.categories, patients.cohort.classes, validated.performance
    reduced_details = truth_details = None
    if without_defining:
        choices, variables = vars(_summarise_choices(without_defining)), patients.outcome_defining_variables
        reduced_details = WithoutDefiningDetails(variables, without_defining.performance.auc, **choices)
    if truth:
        truth_details = CostTruthDetails(
            patients=truth.patient_count,
            as_published={"auc": truth.published_auc},
            validated={"auc": truth.validated_auc},
            signal=SIMULATOR.signal,
        )
    category_auc = {name: model.auc for name, model in zip(categories.names, published.category_models, strict=True)}
    groups = categories.get_group_names(published.selected_set)
    summarise_scenario = partial(_summarise_scenario, patients, parameters, published, validated)
    details = AlzheimerDetails(
        **vars(_summarise_choices(validated)),
        search="exact" if patients.is_exact_search else "bounded",
        sets_scored=len(validated.table.best_rows),
        costs_from_schema=categories.has_costs,
        categories=dict(zip(categories.names, map(len, categories.members), strict=True)),
        absent_categories=patients.absent_categories,
        classes={
            label: {"auc": scores.auc, "recall": scores.recall}
            | {"calibration_slope": scores.calibration.slope, "calibration_intercept": scores.calibration.intercept}
            for label, scores in zip(classes, performance.classes, strict=True)
        },
        scenarios=[summarise_scenario(index) for index in range(len(published.paths))],
        cost_per_extra_correct=[
            IncrementDetails(
                groups=validated.get_category_names(increment.row),
                against=validated.get_category_names(increment.reference_row),
                efficient=increment.is_efficient,
                extra_correct=increment.incremental_accuracy,
                cost=increment.cost_per_extra_correct,
            )
            for increment in validated.increments
        ],
        selection_frequency={str(name): dict(column) for name, column in sensitivity.selection_frequency.items()},
        without_defining=reduced_details,
        gap_checks={
            categories.names[check.category_index]: {name: getattr(check, name) for name in _STORED_CHECK_FIELDS}
            for check in checks
        },
        published={"groups": groups, "auc": published.auc, "category_auc": category_auc},
        truth=truth_details,
    )
    event = performance.classes[-1].calibration
    return Result(
        study="alzheimer",
        cohort=patients.cohort,
        parameters=parameters,
        as_published={"auc": published.auc.estimate, "accuracy": published.accuracy},
        validated={name: getattr(performance, name) for name in ("auc", "accuracy", "balanced_accuracy", "brier")}
        | {"calibration_slope": event.slope, "calibration_intercept": event.intercept},
        baseline=asdict(performance.baseline),
        selected=validated.model.pipeline.variables,
        details=details,
        model=validated.model,
    )


def _make_priced_set(validated: CostValidationResult, costs: Floats, row: int) -> PricedSet | None:
    if row == NO_CANDIDATE:
        return None
    return PricedSet(validated.get_category_names(row), costs[row], validated.table.auc[row])


def _summarise_choices(validated: CostValidationResult) -> SetChoices:
    near_best, make_set = validated.near_best, partial(_make_priced_set, validated, validated.cost)
    return SetChoices(
        recommended=make_set(validated.recommended_row),
        model=validated.model.label,
        frontier=[make_set(row) for row in validated.frontier_rows],
        best=make_set(near_best.best),
        cheapest_shown_within_margin=make_set(near_best.cheapest) if near_best.decided else None,
        its_auc_loss=near_best.loss if near_best.decided else None,
    )


def _summarise_scenario(
    patients: CostPatients,
    parameters: Parameters,
    published: CostReplicationResult,
    validated: CostValidationResult,
    index: int,
) -> ScenarioDetails:
    scenario, table, path = patients.scenarios[index], validated.table, published.paths[index]
    costs, names = table.compute_costs(scenario.weights), patients.categories.names
    rows = table.select_scenario_rows(costs, parameters.max_cost, parameters)
    recommended, best, cheapest = (_make_priced_set(validated, costs, row) for row in rows)
    return ScenarioDetails(
        name=scenario.name,
        weights=dict(zip(patients.categories.cost_matrix.criteria, scenario.weights, strict=True)),
        recommended=recommended,
        best_within_budget=best,
        cheapest_reaching_target=cheapest,
        published_path=[
            PathStep(added=names[added], accuracy=path.accuracy[step], cost=path.cost[step], score=path.score[step])
            for step, added in enumerate(path.added_categories)
        ],
        most_auc_given_up_by_greedy=float(validated.greedy_comparisons[index].auc_losses.max()),
    )
