"""The same algorithms under the validated protocol, compared with models that may use every variable."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from clinsift.models.mean_imputer import MeanImputer
from clinsift.models.packed import PackedSample
from clinsift.protocols import risk_protocol
from clinsift.protocols.risk_protocol import StabilityResult, ValidationResult, validate_grid
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.consensus import ConsensusSelector
from clinsift.selection.families import BoostingFamily, LogisticFamily
from clinsift.selection.grid import CandidateGrid
from clinsift.selection.mining_families import EvidenceRidgeFamily
from clinsift.studies.depression.models import make_cfs_selector, make_published_families, make_risk_tree_family
from clinsift.studies.depression.parameters import Parameters
from clinsift.studies.depression.respondents import Respondents
from clinsift.validation.engine import OutOfFold
from clinsift.validation.interval import Interval
from clinsift.validation.subgroups import SUBGROUP_METRICS, SubgroupScore, SubgroupScorer, score_winners

_BOOSTING_SPLITS, _BOOSTING_RATE = 4, 0.15


@dataclass(frozen=True)
class VariableSetComparison:
    """The best model on one variable set, and its AUC loss against the best model on all variables.

    Each bootstrap replicate selects its own best model, so a set gains nothing from having more candidates.
    """

    label: str
    auc: Interval
    loss: Interval


@dataclass(frozen=True)
class DepressionValidationResult:
    """`weighted_scores` and `unweighted_scores` have a row for each candidate, at a threshold of 0.5.

    `default_threshold_score` is the winner's, corrected for selection. `set_comparisons` runs from the final set
    to all variables. `tree_index` is the candidate index of C4.5 on the final set.
    """

    validated: ValidationResult
    sample: PackedSample
    predictions: OutOfFold
    weighted_scores: pd.DataFrame
    unweighted_scores: pd.DataFrame
    default_threshold_score: SubgroupScore
    set_comparisons: tuple[VariableSetComparison, ...]
    tree_index: int


def run_validated(respondents: Respondents, parameters: Parameters) -> DepressionValidationResult:
    cohort, cfs = respondents.modelled_cohort, make_cfs_selector(parameters, as_published=False)
    full = VariableSet("full", "all variables", tuple(cohort.schema.list_predictors("candidate", "forced")))
    by_cfs = VariableSet("cfs", "CFS set", parent_set=full, selector=cfs)
    consensus = ConsensusSelector(parameters.final_size, parameters.shortlist, parameters.pca_variance, cfs)
    final = VariableSet("final", "final set", parent_set=full, selector=consensus)
    final = VariableSet("final", "final set", respondents.prespecified_set) if respondents.prespecified_set else final

    published, logistic = make_published_families(parameters), LogisticFamily()
    models = [
        *(ModelSpec(family, final) for family in (*published, make_risk_tree_family(parameters))),
        ModelSpec(logistic, final),
        ModelSpec(logistic, by_cfs),
        ModelSpec(published[0], by_cfs),
        ModelSpec(BoostingFamily((_BOOSTING_SPLITS,), (parameters.trees,), _BOOSTING_RATE), full),
    ]
    candidates = tuple(candidate for model in models for candidate in model.make_candidates())
    grid = CandidateGrid(cohort.schema, candidates, MeanImputer(), training_rows=parameters.training_rows)
    sample = PackedSample.from_cohort(cohort)
    validated = validate_grid(cohort, grid, parameters, sample, ModelSpec(EvidenceRidgeFamily(), full))

    predictions, all_rows = validated.predictions, np.arange(len(cohort))
    assert predictions is not None
    scorers = (SubgroupScorer(predictions, index, all_rows, 0.5) for index in range(len(validated.grid.candidates)))
    scores = [(scorer.score(cohort.design.weights), scorer.score(np.ones(len(cohort)))) for scorer in scorers]
    weighted, unweighted = (pd.DataFrame(list(rows), columns=SUBGROUP_METRICS) for rows in zip(*scores, strict=True))
    score = score_winners(predictions, validated.contest, 0.5, parameters.jobs)

    comparisons, tree = _compare_sets(validated, (final, by_cfs, full)), validated.grid.candidates.index(candidates[0])
    return DepressionValidationResult(validated, sample, predictions, weighted, unweighted, score, comparisons, tree)


def _compare_sets(validated: ValidationResult, sets: tuple[VariableSet, ...]) -> tuple[VariableSetComparison, ...]:
    contest, set_labels = validated.contest, validated.candidates["set"].to_numpy()
    scores = [contest.score_best_eligible(set_labels == variable_set.label) for variable_set in sets]
    aucs = map(contest.compute_corrected_interval, scores)
    losses = (Interval.from_draws(scores[-1] - score) for score in scores)
    return tuple(map(VariableSetComparison, (variable_set.label for variable_set in sets), aucs, losses, strict=True))


def measure_stability(
    respondents: Respondents, validation: DepressionValidationResult, parameters: Parameters
) -> StabilityResult:
    cohort = respondents.modelled_cohort
    return risk_protocol.measure_stability(cohort, validation.validated, parameters, validation.sample)
