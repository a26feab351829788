"""The source's protocol: one split, one imputation, a tuned model for each category, and three greedy paths."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.design import assign_folds, list_splits
from clinsift.models._saved.steps import NeighbourImputation, SoftmaxTrees
from clinsift.models.derived import DerivedFormula, apply_formulas, fit_formulas
from clinsift.models.encoding import Sample
from clinsift.models.preprocessing import NeighbourImputer
from clinsift.models.softmax_boosting import BinnedRows, Boosting, truncate_rounds
from clinsift.parallel import run_tasks
from clinsift.privacy.policy import get_policy
from clinsift.selection.variable_groups import compute_column_masks
from clinsift.studies.alzheimer.algorithms.forward_sets import (
    BinnedSplit,
    BoostedSetScorer,
    GreedyPath,
    bin_splits,
    compute_greedy_path,
    compute_mean_accuracy,
    select_shortlist,
)
from clinsift.studies.alzheimer.algorithms.set_models import subsample_stratified
from clinsift.studies.alzheimer.parameters import Parameters
from clinsift.studies.alzheimer.patients import CostPatients
from clinsift.validation.engine import derive_seed, make_rng
from clinsift.validation.interval import Interval
from clinsift.validation.macro_auc import compute_class_aucs, compute_macro_auc_interval, macro_auc


@dataclass(frozen=True)
class CategoryModel:
    """One category's tuned model on the test set. `importance` is each variable's proportion of the gain."""

    settings: Boosting
    test_risks: Floats
    class_auc: Floats
    accuracy: float
    importance: pd.Series

    @property
    def auc(self) -> float:
        return float(self.class_auc.mean())


@dataclass(frozen=True)
class StepwiseFinalModel:
    formulas: tuple[DerivedFormula, ...]
    imputer: NeighbourImputation
    column_mask: Bools
    trees: SoftmaxTrees

    def predict_risks(self, sample: Sample) -> Floats:
        """Predict from the selected categories alone, treating all other columns as missing."""
        X = np.where(self.column_mask, apply_formulas(sample.X, sample.columns, self.formulas), np.nan)
        incomplete_mask = np.isnan(X[:, self.column_mask]).any(axis=1)
        if incomplete_mask.any():
            X[incomplete_mask] = self.imputer(X[incomplete_mask])
        return self.trees(X[:, self.column_mask])


@dataclass(frozen=True)
class CostReplicationResult:
    """`paths` has one path for each scenario. The headline is the first one's best-scoring step."""

    category_models: tuple[CategoryModel, ...]
    paths: tuple[GreedyPath, ...]
    best_steps: tuple[int, ...]  # found before any accuracy was masked for privacy
    path_aucs: tuple[Floats, ...]
    fitted_set_count: int
    auc: Interval
    final_model: StepwiseFinalModel

    @property
    def selected_set(self) -> Bools:
        return np.asarray(self.paths[0].sets[self.best_steps[0]])

    @property
    def accuracy(self) -> float:
        return float(self.paths[0].accuracy[self.best_steps[0]])


def run_published(patients: CostPatients, parameters: Parameters) -> CostReplicationResult:
    sample, categories, seed = patients.sample, patients.categories, derive_seed(parameters.seed, "published")
    train, test = sample.take(patients.train_indices), sample.take(patients.test_indices)
    rows, weights = subsample_stratified(train.y, np.ones(len(train)), parameters.training_rows, seed)
    train = train.take(rows)
    formulas = fit_formulas(train, patients.cohort.schema)
    X, X_test = (apply_formulas(part.X, sample.columns, formulas) for part in (train, test))
    imputer = NeighbourImputer(parameters.neighbours).fit_step(X)
    X, class_count = imputer(X), len(patients.cohort.classes)
    split = BinnedSplit(BinnedRows(X, train.y, weights, class_count), imputer(X_test), test.y)

    folds = list_splits(assign_folds(train.y, None, parameters.folds, make_rng(seed, "tuning")))
    tuning_splits = bin_splits(X, train.y, weights, class_count, [(fold.train_rows, fold.test_rows) for fold in folds])
    requirements = categories.get_column_requirements(sample.columns)
    column_variables = np.array([column.variable for column in sample.columns])
    tune_category = partial(_tune_category_model, tuning_splits, split, column_variables, parameters, seed)
    column_masks = list(compute_column_masks(requirements, categories.singleton_sets))
    models = run_tasks(tune_category, column_masks, parameters.jobs, "Tuning categories")

    scorer = BoostedSetScorer([split], requirements, parameters.boosting_settings, seed)
    gain = np.array([model.auc - 0.5 for model in models])
    paths = [_search_path(patients, parameters, scorer, gain, scenario.weights) for scenario in patients.scenarios]
    selected_set = paths[0].sets[paths[0].best_step]
    column_mask = compute_column_masks(requirements, selected_set)
    trees, _ = split.training_data.fit_boosted_trees(column_mask, parameters.boosting_settings, seed)
    mask = partial(get_policy(patients.cohort).mask_proportion, total=len(test))

    def mask_path(path: GreedyPath) -> GreedyPath:
        return replace(path, accuracy=mask(path.accuracy), score=path.score - path.accuracy + mask(path.accuracy))

    def compute_path_aucs(path: GreedyPath) -> Floats:
        return np.array([macro_auc(test.y, scorer.predict_risks(category_mask)[0]) for category_mask in path.sets])

    return CostReplicationResult(
        category_models=tuple(replace(model, accuracy=mask(model.accuracy)) for model in models),
        paths=tuple(map(mask_path, paths)),
        best_steps=tuple(path.best_step for path in paths),
        path_aucs=tuple(map(compute_path_aucs, paths)),
        fitted_set_count=len(scorer),
        auc=compute_macro_auc_interval(test.y, scorer.predict_risks(selected_set)[0], parameters.bootstraps, seed),
        final_model=StepwiseFinalModel(formulas, imputer, column_mask, trees),
    )


def _search_path(
    patients: CostPatients, parameters: Parameters, scorer: BoostedSetScorer, gain: Floats, weights: Floats
) -> GreedyPath:
    """Compute the greedy path over every category or, in a bounded search, over a shortlist by `gain`."""
    cost_matrix, shortlist_size, max_steps = patients.categories.cost_matrix, len(gain), len(gain)
    if not patients.is_exact_search:
        shortlist_size, max_steps = parameters.search_width, parameters.search_steps
    costs = cost_matrix.compute_cost(patients.categories.singleton_sets, weights)
    shortlist = select_shortlist(gain, costs, shortlist_size)
    return compute_greedy_path(scorer, cost_matrix, weights, parameters.cost_penalty, shortlist, max_steps)


def _tune_category_model(
    folds: list[BinnedSplit], split: BinnedSplit, variables: Ints, parameters: Parameters, seed: int, column_mask: Bools
) -> CategoryModel:
    """Grid search by cross-validated accuracy. One fit serves every round count, and the simpler model wins a tie."""
    round_counts, accuracy = sorted(set(parameters.grid_rounds)), {}
    for split_count in sorted(set(parameters.grid_splits)):
        longest = replace(parameters.boosting_settings, splits=split_count, rounds=round_counts[-1])
        fits = [(fold, fold.training_data.fit_boosted_trees(column_mask, longest, seed)[0]) for fold in folds]
        for round_count in round_counts:
            fold_risks = [fold.predict_risks(truncate_rounds(model, round_count), column_mask) for fold, model in fits]
            accuracy[replace(longest, rounds=round_count)] = round(compute_mean_accuracy(folds, fold_risks), 12)
    settings = max(accuracy, key=accuracy.__getitem__)
    model, gains = split.training_data.fit_boosted_trees(column_mask, settings, seed)
    risks = split.predict_risks(model, column_mask)
    importance = pd.Series(gains / (gains.sum() or 1)).groupby(variables[column_mask], sort=False).sum()
    importance = importance.sort_values(ascending=False, kind="stable")
    class_aucs = compute_class_aucs(split.y_test, risks[None], np.ones((len(risks), 1))).ravel()
    return CategoryModel(settings, risks, class_aucs, compute_mean_accuracy([split], [risks]), importance)
