"""Both protocols in one run, and the study's result."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.privacy.policy import get_policy
from clinsift.protocols.result import Result, RiskDetails, make_binary_result, make_risk_details
from clinsift.protocols.risk_protocol import StabilityResult
from clinsift.studies.depression.exploration import DepressionExploration, explore
from clinsift.studies.depression.generalization import (
    LeaveSiteOutResult,
    SubgroupPerformance,
    cross_validate_by_site,
    score_subgroups,
)
from clinsift.studies.depression.interpretation import RegressionResult, fit_regression
from clinsift.studies.depression.parameters import Parameters
from clinsift.studies.depression.published import DepressionReplicationResult, run_published
from clinsift.studies.depression.reduction import VariableReduction, reduce_variables
from clinsift.studies.depression.respondents import Respondents
from clinsift.studies.depression.simulator import PLANTED, SIMULATOR
from clinsift.studies.depression.validated import (
    DepressionValidationResult,
    VariableSetComparison,
    measure_stability,
    run_validated,
)
from clinsift.validation.interval import Interval


@dataclass(frozen=True)
class ParameterRecovery:
    """The simulator's model, refitted on its survey. `true_coefficients` has each column's log odds ratio."""

    regression: RegressionResult
    true_coefficients: list[float]
    signal_variables: tuple[str, ...]


@dataclass(frozen=True)
class DepressionStageResults:
    exploration: DepressionExploration
    reduction: VariableReduction
    published: DepressionReplicationResult
    validation: DepressionValidationResult
    subgroups: list[SubgroupPerformance]
    leave_site_out: LeaveSiteOutResult | None
    stability: StabilityResult


@dataclass(frozen=True)
class _PublishedDetails:
    baseline: float
    training_rows: int
    algorithms: Mapping[Hashable, Mapping[Hashable, float]]


@dataclass(frozen=True)
class _SubgroupDetails:
    variable: str
    level: str
    auc: Interval


@dataclass(frozen=True)
class _SurveyDetails:
    prevalence: dict[str, float]
    cfs: Sequence[str]
    cfs_weighted: Sequence[str]
    shortlists: Mapping[str, Sequence[str]]
    final_set: Sequence[str]
    final_set_named_in_advance: bool
    rows_modelled: int
    funnel: dict[str, int]
    published: _PublishedDetails
    scores: dict[str, dict[str, dict[Hashable, float]]]
    accuracy_over_baseline: Interval
    against_all_variables: Sequence[VariableSetComparison]
    subgroups: list[_SubgroupDetails]
    places_left_out: dict[str, Interval] | None


@dataclass(frozen=True)
class DepressionDetails(RiskDetails, _SurveyDetails):
    """`details` in results.json. The fields of the last base class are stored first."""


def measure_truth(cohort: Cohort, parameters: Parameters) -> ParameterRecovery | None:
    """Refit the planted model. Return None unless the simulator drew the data and its schema decoded them."""
    if parameters.data != SIMULATOR.name or parameters.schema_name not in ("", SIMULATOR.name):
        return None
    regression = fit_regression(cohort, list(PLANTED))
    names = dict.fromkeys(column.variable for column in regression.columns)
    return ParameterRecovery(regression, [slope for name in names for slope in PLANTED[name]], SIMULATOR.signal)


def run_analysis(respondents: Respondents, parameters: Parameters) -> Result[DepressionDetails]:
    """Run every stage that results.json needs."""
    reduction, modelled = reduce_variables(respondents, parameters), respondents.modelled_cohort
    validation = run_validated(respondents, parameters)
    stages = DepressionStageResults(
        explore(respondents.cohort),
        reduction,
        run_published(modelled, reduction.final_set, parameters),
        validation,
        score_subgroups(modelled, validation, parameters),
        cross_validate_by_site(modelled, validation, parameters),
        measure_stability(respondents, validation, parameters),
    )
    return summarise(respondents, parameters, stages)


def summarise(
    respondents: Respondents, parameters: Parameters, stages: DepressionStageResults
) -> Result[DepressionDetails]:
    exploration, reduction, published = stages.exploration, stages.reduction, stages.published
    validation, validated = stages.validation, stages.validation.validated
    prevalence, unweighted_prevalence = exploration.prevalence, exploration.unweighted_prevalence.estimate
    weighted, unweighted = mask_candidate_scores(respondents.modelled_cohort, validation)
    scores = {
        label: {"weighted": weighted.iloc[index].to_dict(), "unweighted": unweighted.iloc[index].to_dict()}
        for index, label in enumerate(validated.candidates["label"])
    }
    algorithms, site_aucs = published.scores.set_index("label").to_dict("index"), None
    if by_site := stages.leave_site_out:
        site_aucs = {"seen": by_site.overall.internal_score.auc, "unseen": by_site.overall.external_score.auc}
    details = DepressionDetails(
        **vars(make_risk_details(validated, stages.stability)),
        prevalence={"estimate": prevalence.estimate, "se": prevalence.se, "unweighted": unweighted_prevalence},
        cfs=reduction.shortlists["cfs"],
        cfs_weighted=reduction.weighted_cfs_set,
        shortlists=reduction.shortlists,
        final_set=reduction.final_set,
        final_set_named_in_advance=respondents.prespecified_set is not None,
        rows_modelled=len(respondents.modelled_cohort),
        funnel={stage.label: stage.remaining_count for stage in exploration.funnel_stages},
        published=_PublishedDetails(published.baseline_accuracy, published.training_rows, algorithms),
        scores=scores,
        accuracy_over_baseline=validation.default_threshold_score.gain,
        against_all_variables=validation.set_comparisons,
        subgroups=[_SubgroupDetails(row.variable, row.level, row.score.auc) for row in stages.subgroups if row.score],
        places_left_out=site_aucs,
    )
    metrics = {"auc": published.auc.estimate, "accuracy": published.accuracy}
    return make_binary_result("depression", respondents.cohort, parameters, metrics, validated, details)


def mask_candidate_scores(cohort: Cohort, validation: DepressionValidationResult) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the candidates' weighted and unweighted scores, masked where they are ratios of private counts."""
    mask = partial(get_policy(cohort).mask_scores, row_count=len(cohort), event_count=cohort.event_count)
    weighted = validation.weighted_scores if np.ptp(cohort.design.weights) else mask(validation.weighted_scores)
    return weighted, mask(validation.unweighted_scores)
