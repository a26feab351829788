"""Tests for informative missingness: whether a category's AUC comes from who was tested, not from the results."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.data.design import Design
from clinsift.models.encoding import Sample, get_column_indices
from clinsift.parallel import run_tasks
from clinsift.studies.alzheimer.parameters import Parameters
from clinsift.studies.alzheimer.patients import CostPatients
from clinsift.studies.alzheimer.published import CostReplicationResult
from clinsift.studies.alzheimer.validated import make_learner
from clinsift.validation.bias_correction import run_contest
from clinsift.validation.engine import OutOfFold, cross_validate, make_folds, make_rng
from clinsift.validation.interval import Interval
from clinsift.validation.macro_auc import macro_auc

MIN_INCOMPLETE_ROWS = 10
MAX_CHECKED_CATEGORIES = 8


@dataclass(frozen=True)
class MissingnessCheck:
    """AUCs of one category alone, with no forced variable. A row is tested if it has at least one of its values.

    `gaps_alone` is from a model of the missingness indicators. `scrambled` keeps the missingness pattern and permutes
    each variable's observed values. `published_untested` is the published model's AUC on the untested test rows.
    """

    category_index: int
    tested_counts: Ints  # by class
    gaps_alone: Interval
    scrambled: Interval
    results: Interval
    among_tested: Interval
    published_untested: float


def check_gaps(
    patients: CostPatients, published: CostReplicationResult, parameters: Parameters
) -> tuple[MissingnessCheck, ...]:
    """Check the `MAX_CHECKED_CATEGORIES` categories that have the most incomplete rows."""
    samples = (_select_category_columns(patients, index) for index in range(len(patients.categories)))
    incomplete_counts = np.array([np.isnan(sample.X).any(axis=1).sum() for sample in samples])
    indices = sorted(np.argsort(-incomplete_counts, kind="stable")[:MAX_CHECKED_CATEGORIES].tolist())
    models = published.category_models
    tasks = [(index, models[index].test_risks) for index in indices if incomplete_counts[index] >= MIN_INCOMPLETE_ROWS]
    return tuple(run_tasks(partial(_check_category, patients, parameters), tasks, parameters.jobs, "Checking gaps"))


def permute_observed_values(X: Floats, rng: np.random.Generator) -> Floats:
    """Permute each column's observed values, leaving its missing values where they are."""
    shuffled = X.copy()
    for column in shuffled.T:
        column[~np.isnan(column)] = rng.permutation(column[~np.isnan(column)])
    return shuffled


def _select_category_columns(patients: CostPatients, category: int) -> Sample:
    """Select the measured variables that `category` provides without any other category."""
    sample, categories, specs = patients.sample, patients.categories, patients.cohort.schema.variables
    names = set(categories.get_variables(categories.singleton_sets[category])) & set(categories.members[category])
    indices = get_column_indices(sample.columns, [name for name in names if not specs[name].is_fitted])
    return replace(sample, columns=tuple(sample.columns[index] for index in indices), X=sample.X[:, indices])


def _check_category(patients: CostPatients, parameters: Parameters, task: tuple[int, Floats]) -> MissingnessCheck:
    (category, published_risks), seed = task, parameters.seed
    sample, learner = _select_category_columns(patients, category), make_learner(patients, parameters)
    folds, sets = make_folds(sample, parameters.folds, 1, seed), patients.categories.singleton_sets[[category]]
    fitters = partial(learner.fit_penalised_models, sets), partial(learner.fit_boosted_models, sets)

    def cross_validate_both(X: Floats, design: Design = sample.design) -> OutOfFold:
        runs = [cross_validate(fit, replace(sample, X=X, design=design), folds, seed) for fit in fitters]
        return replace(runs[0], risks=np.concatenate([run.risks for run in runs], axis=1))

    def estimate_best_auc(predictions: OutOfFold) -> Interval:
        return run_contest(predictions, np.ones(2, dtype=bool), parameters.bootstraps, seed).auc

    untested_mask = np.asarray(np.isnan(sample.X).all(axis=1))
    observed, rows = cross_validate_both(sample.X), np.flatnonzero(~untested_mask)
    tested = OutOfFold(observed.risks[:, :, rows], folds[:, rows], sample.y[rows], sample.design.take(rows), np.ones(2))
    permuted = cross_validate_both(permute_observed_values(sample.X, make_rng(seed, "scramble", category)))
    test_mask, class_count = untested_mask[patients.test_indices], len(patients.cohort.classes)
    y = sample.y[patients.test_indices][test_mask]
    is_estimable = np.bincount(y, minlength=class_count).min() >= 5
    return MissingnessCheck(
        category_index=category,
        tested_counts=np.bincount(sample.y[rows], minlength=class_count),
        gaps_alone=estimate_best_auc(cross_validate_both(np.isnan(sample.X).astype(float), patients.cohort.design)),
        scrambled=estimate_best_auc(permuted),
        results=estimate_best_auc(observed),
        among_tested=estimate_best_auc(tested)
        if len(rows) >= MIN_INCOMPLETE_ROWS
        else Interval(np.nan, np.nan, np.nan),
        published_untested=macro_auc(y, published_risks[test_mask]) if is_estimable else np.nan,
    )
