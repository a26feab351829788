"""One repeat of each study: both protocols' reported metrics, and their final models' holdout performance."""

from contextlib import ExitStack
from dataclasses import replace
from unittest.mock import patch

import numpy as np
import pandas as pd

from clinsift.data.design import Design
from clinsift.models.encoding import Sample, encode_columns
from clinsift.models.mean_imputer import MeanImputer
from clinsift.protocols.risk_protocol import make_reference_candidates
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.grid import CandidateGrid
from clinsift.studies import alzheimer, bacteraemia, depression, groc
from clinsift.studies.catalogue import find_study
from clinsift.studies.groc.algorithms.item_sets import ItemSetTask, compute_tuned_decisions
from clinsift.studies.groc.algorithms.trials import GrocAnswers
from clinsift.validation.auc import auc
from clinsift.validation.cut_off import ThresholdMetrics
from clinsift.validation.macro_auc import compute_class_aucs
from clinsift.validation.nested import nested_auc

_COMMON_PARAMETERS = {"jobs": 1, "folds": 5, "repeats": 1, "bootstraps": 100}
_BINARY_PARAMETERS = _COMMON_PARAMETERS | {"prevalence": "cohort"}
SMALL_GRIDS = {
    "bacteraemia": _BINARY_PARAMETERS
    | {"trees": 10, "forest_spreads": 0.25, "boosting_depths": 1, "boosting_trees": 20}
    | {"svm_costs": 0.25, "tree_complexities": 0.02},
    "groc": _BINARY_PARAMETERS
    | {"trials": 1, "tuning_folds": 2, "svm_costs": 0.01, "neighbours": 21, "tree_depths": 4},
    "alzheimer": _COMMON_PARAMETERS
    | {"boosting_rounds": 15, "boosting_rate": 0.3, "grid_splits": 1, "grid_rounds": 5, "ridge_penalties": 0.3},
    "depression": _BINARY_PARAMETERS | {"trees": 10, "perceptron_iterations": 5, "adaboost_rounds": 5},
}
FORM_LENGTHS, FORM_TREES = (3, 10), 10
REDUCTION_NOTES = {
    "bacteraemia": "Every variable and model is kept, with one setting for each model.",
    "groc": "One item in six (one in two for the knee cohort), with its gates. Two short forms, and 10 or 20 boosted "
    "trees. The published figure is from one trial, without the network.",
    "alzheimer": "Six of the eight categories, so 64 sets: demographics and the brain regions are left out.",
    "depression": "One variable in four (one in three for 2016), and the paper's three. Full size is the number "
    "who answered those three in a simulated survey as large as the paper's. Validated fits use at most 20,000.",
}
# A neighbour search over the whole holdout would cost more than the rest of a repeat.
MAX_KNN_HOLDOUT_ROWS = 4000
# These affect no AUC, PPV or model selection, and are patched out to save time.
SKIPPED_FUNCTIONS = (
    "clinsift.validation.performance.evaluate_calibration",
    "clinsift.validation.class_performance.evaluate_calibration",
    "clinsift.studies.bacteraemia.exploration.explore_group",
    "clinsift.studies.alzheimer.validated._compute_increments",
)


def measure_protocols(study, cohort, holdout, overrides, skipped=SKIPPED_FUNCTIONS, nested=False):
    parameters = find_study(study).Parameters.parse(SMALL_GRIDS[study] | overrides)
    with ExitStack() as patches:
        for name in skipped:
            patches.enter_context(patch(name, lambda *_: None))
        metrics = _MEASURE_FUNCTIONS[study](cohort, holdout, parameters)
    return metrics | {"nested_auc": _NESTED_ESTIMATORS[study](cohort, parameters)} if nested else metrics


def _flatten_interval(name, interval):
    return {name: interval.estimate, f"{name}_low": interval.low, f"{name}_high": interval.high}


def _score_validated(validated, holdout):
    risk, cut_off = validated.model.pipeline.predict_risk(holdout.values), validated.performance.cut_off
    rates = ThresholdMetrics(holdout.outcome, risk, holdout.design.weights).compute_rates(np.array([cut_off.risk]))
    return {
        **_flatten_interval("auc", validated.performance.auc),
        "true_auc": auc(holdout.outcome, risk, holdout.design.weights),
        "uncorrected_auc": validated.contest.cv_auc[validated.contest.winner],
        **_flatten_interval("bootstrap_auc", replace(validated.contest, shift=0).auc),
        "nested_auc": validated.nested_auc,
        **_flatten_interval("ppv", cut_off.ppv),
        "true_ppv": rates.ppv[0],
        "met_target": cut_off.meets_target,
    }


def _make_published_record(reported_auc, true_auc, full_holdout_auc=None):
    """`true_auc` is measured on the holdout rows that meet the protocol's inclusion criteria, which may be a subset."""
    return {
        "published_auc": reported_auc,
        "published_true_auc": true_auc,
        "published_auc_on_everyone": full_holdout_auc or true_auc,
    }


def _reduce_folds(parameters):
    """With one candidate per model, the published protocol's cross-validation selects nothing."""
    return parameters.model_copy(update={"folds": 2, "repeats": 1})


def _measure_bacteraemia(cohort, holdout, parameters):
    patients = bacteraemia.patients.make_patients(cohort, parameters)
    published = bacteraemia.run_published(
        patients, bacteraemia.explore(patients, parameters), _reduce_folds(parameters)
    )
    y, risk, weights = holdout.outcome, published.winner_model.predict_risk(holdout.values), holdout.design.weights
    eligible = bacteraemia.patients.compute_post_hoc_keep_mask(holdout)
    true_auc = auc(y[eligible], risk[eligible], weights[eligible])
    record = _make_published_record(published.auc.estimate, true_auc, auc(y, risk, weights))
    return _score_validated(bacteraemia.run_validated(cohort, parameters), holdout) | record


def _measure_groc(cohort, holdout, parameters):
    """The paper keeps no final model, so holdout rows are appended to its test set and scored separately."""
    survey = groc.respondents.make_groc_survey(cohort, parameters)
    [trial] = groc.respondents.sample_trials(survey, parameters)
    holdout_rows = np.random.default_rng(parameters.seed).permutation(len(holdout))[:MAX_KNN_HOLDOUT_ROWS]
    values, holdout_y = holdout.values.iloc[holdout_rows], holdout.outcome[holdout_rows]
    answers = GrocAnswers.from_table(pd.concat([cohort.values.iloc[trial.row_indices], values])[survey.all_items])
    joined = replace(
        trial,
        y=np.append(trial.y, holdout_y),
        partition_indices=np.append(trial.partition_indices, np.full(len(holdout_y), trial.fold_count)),
    )
    X = answers.make_matrix(np.arange(len(joined.y)), range(len(answers.item_names)))
    decisions = compute_tuned_decisions(ItemSetTask(X, joined, parameters.tuning_grid, parameters.seed))
    y = trial.y[trial.test_mask]
    best = max(decisions.values(), key=lambda decision: np.mean(np.sign(decision[: len(y)]) * (2 * y - 1)))
    validated = groc.run_validated(survey, parameters, FORM_LENGTHS, FORM_TREES)
    true_auc = auc(holdout_y, best[len(y) :], holdout.design.weights[holdout_rows])
    return _score_validated(validated, holdout) | _make_published_record(auc(y, best[: len(y)]), true_auc)


def _compute_macro_auc(holdout, risks):
    return compute_class_aucs(holdout.outcome, risks[None], holdout.design.weights[:, None]).mean()


def _measure_alzheimer(cohort, holdout, parameters):
    patients = alzheimer.patients.make_patients(cohort, parameters)
    published = alzheimer.run_published(replace(patients, scenarios=patients.scenarios[:1]), _reduce_folds(parameters))
    validated, columns = alzheimer.run_validated(patients, parameters), patients.sample.columns
    sample = Sample(columns, encode_columns(holdout.values, columns), holdout.outcome, holdout.design)
    return {
        **_flatten_interval("auc", validated.performance.auc),
        **_flatten_interval("bootstrap_auc", validated.performance.auc),
        "true_auc": _compute_macro_auc(holdout, validated.model.pipeline.predict_risk(holdout.values)),
        "uncorrected_auc": validated.table.auc[validated.recommended_row],
        **_make_published_record(
            published.auc.estimate, _compute_macro_auc(holdout, published.final_model.predict_risks(sample))
        ),
    }


def _measure_depression(cohort, holdout, parameters):
    """The paper's final model is its tree, fitted on all rows without weights, so its folds are not subsampled."""
    respondents = depression.arrange(cohort, parameters)
    final = respondents.prespecified_set or depression.reduce_variables(respondents, parameters).final_set
    modelled, c45 = respondents.modelled_cohort, depression.models.make_published_families(parameters)[0]
    with patch("clinsift.studies.depression.published.make_published_families", lambda _: [c45]):
        published = depression.run_published(modelled, final, parameters.model_copy(update={"training_rows": 0}))
    [tree] = ModelSpec(c45, VariableSet("final", "final set", final)).make_candidates()
    sample = replace(Sample.from_cohort(modelled, final), design=Design.from_row_count(len(modelled)))
    model = CandidateGrid(modelled.schema, (tree,), MeanImputer()).fit(sample, 0).make_ensemble(tree)
    true_auc = auc(holdout.outcome, model.predict_risk(holdout.values), holdout.design.weights)
    validated = depression.run_validated(respondents, parameters).validated
    return _score_validated(validated, holdout) | _make_published_record(published.auc.estimate, true_auc)


def _compute_nested_bacteraemia_auc(cohort, parameters):
    grid = bacteraemia.validated.make_validated_grid(cohort, parameters)
    grid = grid.select_candidates([*make_reference_candidates(cohort), *grid.candidates])
    eligible = np.array([not candidate.stores_rows for candidate in grid.candidates])
    return nested_auc(grid.fit, Sample.from_cohort(cohort), eligible, parameters.folds, parameters.seed)


_NESTED_ESTIMATORS = {"bacteraemia": _compute_nested_bacteraemia_auc}
_MEASURE_FUNCTIONS = {
    "bacteraemia": _measure_bacteraemia,
    "groc": _measure_groc,
    "alzheimer": _measure_alzheimer,
    "depression": _measure_depression,
}
