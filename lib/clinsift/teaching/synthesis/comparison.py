"""Every selection method on the same folds of a cohort, each followed by the same model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from clinsift._typing import Bools
from clinsift.data.cohort import Cohort
from clinsift.data.design import Split, list_splits
from clinsift.models.encoding import Sample
from clinsift.models.preprocessing import MedianImputer
from clinsift.parallel import run_tasks
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.families import BoostingFamily, RidgeFamily
from clinsift.selection.frontier import compute_paired_loss
from clinsift.selection.grid import CandidateGrid
from clinsift.selection.variable_groups import VariableGroups
from clinsift.teaching.synthesis.cohorts import get_signal_variables
from clinsift.teaching.synthesis.methods import ALL_VARIABLES, METHODS, Selections, run_selection_methods
from clinsift.teaching.synthesis.parameters import Parameters
from clinsift.validation.engine import FoldPredictions, OutOfFold, derive_seed, make_folds
from clinsift.validation.evaluation import Resampling, evaluate_predictions
from clinsift.validation.interval import Interval
from clinsift.validation.stability import nogueira_stability

_FAMILIES = {"logistic": RidgeFamily(), "boosting": BoostingFamily((2,), (100,), 0.1)}


@dataclass(frozen=True)
class MethodScore:
    """One method's scores on one cohort, as means over training folds.

    `auc_gain` is the paired difference from the AUC with all variables. `relative_cost` is a proportion of the cost of
    all variables, and NaN without prices. `signal_recall` is the proportion of signal variables that are selected, and
    `false_discovery_rate` the proportion of selected variables that are not signal; both are NaN on real data.
    """

    auc: Interval
    auc_gain: Interval
    variable_count: float
    relative_cost: float
    stability: float
    signal_recall: float
    false_discovery_rate: float


@dataclass(frozen=True)
class MethodComparison:
    cohort: Cohort
    scores: dict[str, MethodScore]


def compare_methods(cohorts: Sequence[Cohort], parameters: Parameters) -> list[MethodComparison]:
    return [MethodComparison(cohort, _score_methods(cohort, parameters)) for cohort in cohorts]


def _score_methods(cohort: Cohort, parameters: Parameters) -> dict[str, MethodScore]:
    sample = Sample.from_cohort(cohort, [])
    folds = make_folds(sample, parameters.folds, parameters.repeats, parameters.seed)
    results = run_tasks(partial(_run_fold, cohort, parameters), list_splits(folds), parameters.jobs, cohort.origin.name)
    selections, fold_predictions = zip(*results, strict=True)
    predictions = OutOfFold.from_folds(fold_predictions, sample, folds)
    resampling = Resampling(bootstraps=parameters.bootstraps, seed=parameters.seed)
    contest = evaluate_predictions(predictions, resampling).contest

    names, signal = cohort.schema.list_predictors("candidate", "forced"), get_signal_variables(cohort)
    is_signal, scores = np.isin(names, signal or ()), {}
    for index, method in enumerate(METHODS):
        masks = np.array([np.isin(names, selection[method]) for selection in selections])
        scores[method] = MethodScore(
            auc=contest.estimate_candidate_auc(index),
            auc_gain=compute_paired_loss(contest.cv_auc, contest.drawn_auc, index, METHODS.index(ALL_VARIABLES)),
            variable_count=float(masks.sum(axis=1).mean()),
            relative_cost=_compute_relative_cost(VariableGroups.from_schema(cohort.schema), names, masks),
            stability=nogueira_stability(masks).estimate,
            signal_recall=float(masks[:, is_signal].mean()) if signal else np.nan,
            false_discovery_rate=float(masks[:, ~is_signal].sum() / masks.sum()) if signal and masks.any() else np.nan,
        )
    return scores


def _run_fold(cohort: Cohort, parameters: Parameters, split: Split) -> tuple[Selections, FoldPredictions]:
    seed = derive_seed(parameters.seed, "compare", split.repeat * parameters.folds + split.fold)
    sample, family = Sample.from_cohort(cohort), _FAMILIES[parameters.model]
    selections = run_selection_methods(cohort.take(split.train_rows), parameters, seed)
    # A model's seed derives from its label, so with a common label equal variable sets give equal models.
    models = [ModelSpec(family, VariableSet("kept", "kept", names)) for names in selections.values()]
    grid = CandidateGrid(cohort.schema, tuple(model.make_candidates()[0] for model in models), MedianImputer())
    return selections, FoldPredictions.from_fit(grid.fit(sample.take(split.train_rows), seed), sample, split)


def _compute_relative_cost(groups: VariableGroups, names: list[str], masks: Bools) -> float:
    """Average the cost over folds. Selecting any variable incurs the cost of its whole group."""
    if not groups.has_costs:
        return np.nan
    group_masks = masks @ np.array([groups.required_groups[name] for name in names])
    cost_matrix, weights = groups.cost_matrix, np.ones(len(groups.cost_matrix.criteria))
    return float(cost_matrix.compute_cost(group_masks, weights).mean() / cost_matrix.compute_total_cost(weights))
