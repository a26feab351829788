"""Holdout performance of both protocols, and the study's result."""

from dataclasses import dataclass, field
from typing import TypedDict

import numpy as np

from clinsift.data.cohort import Cohort
from clinsift.models.risk_model import FittedEnsemble
from clinsift.privacy.policy import get_policy
from clinsift.protocols.holdout import HoldoutScore, score_holdout
from clinsift.protocols.result import OMIT_IF_NONE, Result, RiskDetails, make_binary_result, make_risk_details
from clinsift.protocols.risk_protocol import StabilityResult, ValidationResult, measure_stability
from clinsift.studies.bacteraemia.exploration import explore
from clinsift.studies.bacteraemia.models import find_absent_sets
from clinsift.studies.bacteraemia.parameters import Parameters
from clinsift.studies.bacteraemia.patients import BacteraemiaPatients, compute_post_hoc_keep_mask
from clinsift.studies.bacteraemia.published import BacteraemiaReplicationResult, mask_rates, run_published
from clinsift.studies.bacteraemia.validated import run_validated
from clinsift.studies.catalogue import find_simulator
from clinsift.validation.interval import Interval


@dataclass(frozen=True)
class BacteraemiaHoldoutPerformance:
    """Final models on the holdout cohort. `signal_variables` is known only to a simulator."""

    patient_count: int
    published: HoldoutScore
    published_ensemble: HoldoutScore
    validated: HoldoutScore
    signal_variables: tuple[str, ...] | None


class PublishedDetails(TypedDict):
    winner: str
    auc: Interval
    ensemble_auc: Interval
    cut_off: dict[str, float | bool]
    models: int
    absent_sets: list[str]
    not_converged: list[str]
    sets: dict[str, tuple[str, ...]]


class TruthDetails(TypedDict):
    patients: int
    as_published: dict[str, Interval | float]
    validated: HoldoutScore
    signal: tuple[str, ...] | None


@dataclass(frozen=True)
class BacteraemiaDetails(RiskDetails):
    """`details` in results.json."""

    published: PublishedDetails
    truth: TruthDetails | None = field(metadata=OMIT_IF_NONE)


def run_analysis(patients: BacteraemiaPatients, parameters: Parameters) -> Result[BacteraemiaDetails]:
    """Run every stage that results.json needs."""
    published = run_published(patients, explore(patients, parameters), parameters)
    validated = run_validated(patients.cohort, parameters)
    stability = measure_stability(patients.cohort, validated, parameters)
    truth = measure_truth(patients, published, validated)
    return summarise(patients, parameters, published, validated, stability, truth)


def measure_truth(
    patients: BacteraemiaPatients, published: BacteraemiaReplicationResult, validated: ValidationResult
) -> BacteraemiaHoldoutPerformance | None:
    """Score each protocol's final model on its target population. None if there is no holdout cohort."""
    if patients.holdout_cohort is None:
        return None
    holdout, cut_off = patients.holdout_cohort, validated.performance.cut_off
    eligible = holdout.take(np.flatnonzero(compute_post_hoc_keep_mask(holdout)))
    simulator, prevalence = find_simulator(patients.cohort.origin.name), cut_off.rule.prevalence
    return BacteraemiaHoldoutPerformance(
        patient_count=len(holdout),
        published=_score_model(published.winner_model, np.nan, eligible, prevalence),
        published_ensemble=_score_model(published.ensemble_model, published.cut_off.risk, eligible, prevalence),
        validated=_score_model(validated.model.pipeline, cut_off.risk, holdout, prevalence),
        signal_variables=simulator.signal if simulator else None,
    )


def _score_model(model: FittedEnsemble, cut_off: float, holdout: Cohort, prevalence: float | None) -> HoldoutScore:
    score = score_holdout(model, cut_off, holdout, prevalence)
    if not get_policy(holdout).is_private or np.ptp(holdout.design.weights):
        return score
    event_rate = prevalence or float(holdout.outcome.mean())
    specificity = 1 - (score.flagged - event_rate * score.sensitivity) / (1 - event_rate)
    rates = mask_rates(score.sensitivity, specificity, holdout.outcome, prevalence, get_policy(holdout))
    return HoldoutScore(score.auc, float(rates.ppv[0]), float(rates.sensitivity[0]), float(rates.flagged[0]))


def summarise(
    patients: BacteraemiaPatients,
    parameters: Parameters,
    published: BacteraemiaReplicationResult,
    validated: ValidationResult,
    stability: StabilityResult,
    truth: BacteraemiaHoldoutPerformance | None,
) -> Result[BacteraemiaDetails]:
    models, cut_off = published.model_table, published.cut_off
    details = BacteraemiaDetails(
        **vars(make_risk_details(validated, stability)),
        published={
            "winner": published.table["label"].iloc[published.winner_index],
            "auc": published.auc,
            "ensemble_auc": published.get_test_auc(-1),
            "cut_off": {"risk": cut_off.risk, "meets_target": cut_off.meets_target},
            "models": len(models),
            "absent_sets": find_absent_sets(patients.cohort.schema),
            "not_converged": models.loc[~models["converged"], "label"].tolist(),
            "sets": published.variable_sets,
        },
        truth=None
        if truth is None
        else {
            "patients": truth.patient_count,
            "as_published": {"auc": truth.published.auc, "ppv": truth.published_ensemble.ppv},
            "validated": truth.validated,
            "signal": truth.signal_variables,
        },
    )
    headline = {"auc": published.auc.estimate, "accuracy": published.accuracy, "ppv": cut_off.rates.ppv[0]}
    return make_binary_result("bacteraemia", patients.cohort, parameters, headline, validated, details)
