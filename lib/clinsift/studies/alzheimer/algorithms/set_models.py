"""Models of many sets of categories on one training set, with shared preprocessing.

Each column is imputed from that column alone, so no information reaches a set from a category outside it.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.design import assign_folds, list_splits
from clinsift.data.schema import Schema
from clinsift.models._saved.steps import ConstantImputation, SoftmaxRisk, SoftmaxTrees
from clinsift.models.block_ridge import BlockRidge
from clinsift.models.derived import apply_formulas, fit_formulas
from clinsift.models.encoding import Sample
from clinsift.models.mean_imputer import fit_mean_imputation
from clinsift.models.risk_model import EnsembleMember, FittedEnsemble
from clinsift.models.softmax_boosting import BinnedRows, Boosting
from clinsift.selection.frontier import frontier
from clinsift.selection.variable_groups import VariableGroups, compute_column_masks
from clinsift.validation.engine import derive_seed, make_rng
from clinsift.validation.macro_auc import compute_class_aucs

INNER_FOLDS = 3
_MIN_CLASS_ROWS = 50


@dataclass(frozen=True)
class SetLearner:
    """How sets are modelled. Given `sets`, the `fit_` methods are fitters for the resampling engine."""

    schema: Schema
    categories: VariableGroups
    penalties: tuple[float, ...]
    boosting: Boosting
    max_training_rows: int = 0

    def fit_penalised_models(self, sets: Bools, sample: Sample, seed: int) -> FittedSets:
        return SetTrainer(self, sample, seed).fit_penalised_models(sets)

    def fit_boosted_models(self, sets: Bools, sample: Sample, seed: int) -> FittedSets:
        return SetTrainer(self, sample, seed).fit_boosted_models(sets, np.ones(len(sets), dtype=bool))

    def fit_boosted_frontier(self, sets: Bools, sample: Sample, seed: int) -> FittedSets:
        """Boost only the sets on this training set's own frontier, with all cost criteria weighted alike."""
        cost_matrix = self.categories.cost_matrix
        cost = cost_matrix.compute_cost(sets, np.ones(len(cost_matrix.criteria)))
        frontier_indices = frontier(cost, InnerFoldScorer(self, sample, seed, fold_count=1).compute_auc(sets))
        return SetTrainer(self, sample, seed).fit_boosted_models(sets, np.isin(np.arange(len(sets)), frontier_indices))


class SetTrainer:
    """One preprocessed training set, on which any set of categories can be fitted."""

    def __init__(self, learner: SetLearner, sample: Sample, seed: int) -> None:
        rows, self._weights = subsample_stratified(sample.y, sample.design.weights, learner.max_training_rows, seed)
        self._learner, self._y, self._seed = learner, sample.y[rows], seed
        self.class_count = len(learner.schema.outcome.classes)
        self.columns, self.formulas = sample.columns, fit_formulas(sample, learner.schema)
        self._X = apply_formulas(sample.X[rows], self.columns, self.formulas)
        self._requirements = learner.categories.get_column_requirements(self.columns)
        # A column filled with its mean is uncorrelated with whether it was measured.
        self.imputation = fit_mean_imputation(self._X, self._weights)

    def fit_penalised_models(self, sets: Bools) -> FittedSets:
        column_masks = compute_column_masks(self._requirements, sets)
        models, converged = self._ridge.fit(column_masks)
        return FittedSets(self, column_masks, [*models], converged)

    def fit_boosted_models(self, sets: Bools, fit_mask: Bools) -> FittedSets:
        column_masks, settings = compute_column_masks(self._requirements, sets), self._learner.boosting
        models: list[SoftmaxRisk | SoftmaxTrees | None] = [
            self._binned.fit_boosted_trees(mask, settings, self._seed)[0] if fit_mask[index] and mask.any() else None
            for index, mask in enumerate(column_masks)
        ]
        return FittedSets(self, column_masks, models, np.ones(len(sets), dtype=bool))

    @cached_property
    def _ridge(self) -> BlockRidge:
        block_indices = np.unique(self._requirements, axis=0, return_inverse=True)[1].ravel()
        X = self.imputation(self._X)
        return BlockRidge(X, self._y, self._weights, self.class_count, block_indices, self._learner.penalties)

    @cached_property
    def _binned(self) -> BinnedRows:
        """Impute from random donors: trees would split on a constant fill value, and so learn who was tested."""
        observed_counts = (~np.isnan(self._X)).sum(axis=0)
        donor_indices = (make_rng(self._seed, "donors").random(self._X.shape) * observed_counts).astype(int)
        donated = np.take_along_axis(np.sort(self._X, axis=0), donor_indices, axis=0)
        X = self.imputation(np.where(np.isnan(self._X), donated, self._X))
        return BinnedRows(X, self._y, self._weights, self.class_count)


@dataclass(frozen=True)
class FittedSets:
    """A model, or None, for each row of `column_masks` (sets × columns)."""

    trainer: SetTrainer
    column_masks: Bools
    models: list[SoftmaxRisk | SoftmaxTrees | None]
    converged: Bools

    def predict(self, X: Floats) -> Floats:
        """Sets × rows × classes, with NaN for a set that has no model."""
        filled = self.trainer.imputation(apply_formulas(X, self.trainer.columns, self.trainer.formulas))
        risks = np.full((len(self.models), len(X), self.trainer.class_count), np.nan)
        for index, model in enumerate(self.models):
            if model:
                risks[index] = model(filled[:, self.column_masks[index]])
        return risks

    def take(self, rows: Ints) -> FittedSets:
        return FittedSets(
            self.trainer, self.column_masks[rows], [self.models[row] for row in rows], self.converged[rows]
        )

    def make_ensemble(self, index: int) -> FittedEnsemble:
        """Return one set's model, which reads only that set's variables and the inputs of their formulas."""
        trainer, model, column_mask = self.trainer, self.models[index], self.column_masks[index]
        assert model is not None
        variables = tuple(dict.fromkeys(column.variable for column in compress(trainer.columns, column_mask)))
        formulas = tuple(formula for formula in trainer.formulas if formula.variable in variables)
        inputs = {*variables, *(name for formula in formulas for name in formula.inputs)}
        columns = tuple(column for column in trainer.columns if column.variable in inputs)
        steps = ConstantImputation(trainer.imputation.values[column_mask]), model
        return FittedEnsemble(columns, formulas, (EnsembleMember(variables, steps, bool(self.converged[index])),))


class InnerFoldScorer:
    """Scores sets by the penalised model's AUC on the first `fold_count` inner folds of a training set."""

    def __init__(self, learner: SetLearner, sample: Sample, seed: int, fold_count: int = INNER_FOLDS) -> None:
        sample = sample.take(subsample_stratified(sample.y, sample.design.weights, learner.max_training_rows, seed)[0])
        folds = assign_folds(sample.y, sample.design.units, INNER_FOLDS, make_rng(seed, "inner folds"))
        self._splits = []
        for split in list_splits(folds)[:fold_count]:
            trainer = SetTrainer(learner, sample.take(split.train_rows), derive_seed(seed, "inner fit", split.fold))
            self._splits.append((trainer, sample.take(split.test_rows)))

    def compute_auc(self, sets: Bools) -> Floats:
        class_aucs = []
        for trainer, test in self._splits:
            risks = trainer.fit_penalised_models(sets).predict(test.X)
            class_aucs.append(compute_class_aucs(test.y, risks, test.design.weights[:, None])[..., 0])
        # The AUC of a class that is absent from a fold is NaN, and counts as 0.5.
        return np.asarray(np.nan_to_num(np.concatenate(class_aucs), nan=0.5).mean(axis=0))


def subsample_stratified(y: Ints, weights: Floats, max_rows: int, seed: int) -> tuple[Ints, Floats]:
    """Sample about `max_rows` rows (all if it is 0), with weights that restore the class proportions.

    Each class keeps at least `_MIN_CLASS_ROWS` rows, or all that it has.
    """
    if not 0 < max_rows < len(y):
        return np.arange(len(y)), weights
    counts, rng = np.bincount(y), make_rng(seed, "thin")
    sample_sizes = np.minimum(counts, np.maximum(_MIN_CLASS_ROWS, counts * max_rows // len(y)))
    class_rows = [rng.permutation(np.flatnonzero(y == label))[:size] for label, size in enumerate(sample_sizes)]
    rows = np.sort(np.concatenate(class_rows))
    return rows, weights[rows] * counts[y[rows]] / sample_sizes[y[rows]]
