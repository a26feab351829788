"""The table of category sets, each scored once out of fold. Every scenario is computed from it without refitting."""

from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.costs import compute_weighted_cost
from clinsift.data.design import assign_folds
from clinsift.models.encoding import Sample
from clinsift.selection.frontier import CheapestWithinMargin, recommend, select_cheapest_at_target
from clinsift.selection.variable_groups import VariableGroups
from clinsift.studies.alzheimer.algorithms.forward_sets import run_bounded_search
from clinsift.studies.alzheimer.algorithms.set_models import (
    FittedSets,
    InnerFoldScorer,
    SetLearner,
    subsample_stratified,
)
from clinsift.studies.alzheimer.parameters import Parameters
from clinsift.validation.engine import FoldPredictions, OutOfFold, cross_validate, make_rng, predict_folds
from clinsift.validation.metrics import Accuracy, Auc
from clinsift.validation.selection_rule import round_scores


@dataclass(frozen=True)
class SetTable:
    """A row for each candidate: a set with its penalised model, or with its boosted one. Row 0 is the empty set."""

    categories: VariableGroups
    sets: Bools
    boosted_mask: Bools
    auc: Floats
    accuracy: Floats

    @cached_property
    def criterion_costs(self) -> Floats:
        return self.categories.cost_matrix.compute_amounts(self.sets)

    @cached_property
    def eligible_mask(self) -> Bools:
        """The empty set is eligible only if there are forced variables."""
        return np.asarray(self.sets.any(axis=1) | bool(self.categories.forced_variables))

    @cached_property
    def best_row_by_set(self) -> dict[bytes, int]:
        """For each set, the row of its better model."""
        rows: dict[bytes, int] = {}
        for row in np.argsort(-round_scores(self.auc), kind="stable"):
            rows.setdefault(self.sets[row].tobytes(), int(row))
        return rows

    @cached_property
    def best_rows(self) -> Ints:
        """One row for each eligible set."""
        rows = np.sort(list(self.best_row_by_set.values()))
        return np.asarray(rows[self.eligible_mask[rows]])

    def compute_costs(self, weights: Floats, criterion_costs: Floats | None = None) -> Floats:
        """Return each row's weighted cost, which is infinite if the row is not eligible."""
        costs = compute_weighted_cost(self.criterion_costs if criterion_costs is None else criterion_costs, weights)
        return np.where(self.eligible_mask, costs, np.inf)

    def select_scenario_rows(self, costs: Floats, budget: float, parameters: Parameters) -> tuple[int, int, int]:
        """Return the recommended row, the best within `budget`, and the cheapest at `parameters.target_accuracy`."""
        recommended = recommend(costs, self.auc, parameters.max_cost, parameters.margin)
        cheapest = select_cheapest_at_target(costs, self.accuracy, parameters.target_accuracy)
        return recommended, recommend(costs, self.auc, budget, 0), cheapest

    def get_accuracies(self, sets: Bools) -> Floats:
        """NaN for a set that was not scored."""
        return np.append(self.accuracy, np.nan)[[self.best_row_by_set.get(mask.tobytes(), -1) for mask in sets]]


@dataclass(frozen=True)
class SetSelectionProcedure:
    """Every step from a sample to one fitted set: search, scoring, selection and refit."""

    learner: SetLearner
    parameters: Parameters
    criterion_weights: Floats
    is_exact_search: bool

    @property
    def selection_rule(self) -> CheapestWithinMargin:
        return CheapestWithinMargin(self.parameters.margin, self.parameters.max_cost)

    def generate_sets(self, sample: Sample, seed: int) -> Bools:
        categories, parameters, weights = self.learner.categories, self.parameters, self.criterion_weights
        if self.is_exact_search:
            return categories.enumerate_sets()
        scorer, cost_matrix = InnerFoldScorer(self.learner, sample, seed).compute_auc, categories.cost_matrix
        sets = run_bounded_search(scorer, cost_matrix, weights, parameters.search_width, parameters.search_steps)
        # Including the cheapest category leaves an affordable set under any valid budget.
        cheapest = cost_matrix.compute_cost(categories.singleton_sets, weights).argmin()
        return np.unique([*sets, categories.singleton_sets[cheapest]], axis=0)

    def score_sets(self, sets: Bools, sample: Sample, folds: Ints, seed: int, jobs: int) -> tuple[SetTable, OutOfFold]:
        boosted_folds: list[tuple[Ints, FoldPredictions]] = []
        if (mode := self.parameters.boosted_sets) != "none":
            fit_boosted = self.learner.fit_boosted_models if mode == "all" else self.learner.fit_boosted_frontier
            for fold in predict_folds(partial(fit_boosted, sets), sample, folds, seed, jobs, "Boosted models"):
                indices = np.flatnonzero(~np.isnan(fold.risks[:, 0, 0]))
                boosted_folds.append((indices, replace(fold, risks=fold.risks[indices])))
        boosted_indices = np.array(sorted({index for indices, _ in boosted_folds for index in indices}), dtype=int)
        rows = np.append(np.arange(len(sets)), boosted_indices)
        # In a fold where a set was not boosted, its boosted candidate is the penalised model.
        fit = partial(self._fit_and_repeat, sets, rows)
        predictions = cross_validate(fit, sample, folds, seed, jobs, "Penalised models")
        for set_indices, fold in boosted_folds:
            boosted_rows = len(sets) + np.searchsorted(boosted_indices, set_indices)
            predictions.risks[fold.repeat][np.ix_(boosted_rows, fold.rows)] = fold.risks
        # `Accuracy.score_candidates` would sum in another order, and hold every candidate's row scores at once.
        row_scores = (Accuracy().average_repeats(predictions, row) for row in range(len(rows)))
        accuracy = np.array([np.average(scores, weights=sample.design.weights) for scores in row_scores])
        is_boosted = np.arange(len(rows)) >= len(sets)
        table = SetTable(self.learner.categories, sets[rows], is_boosted, Auc().score_candidates(predictions), accuracy)
        return table, predictions

    def _fit_and_repeat(self, sets: Bools, rows: Ints, sample: Sample, seed: int) -> FittedSets:
        return self.learner.fit_penalised_models(sets, sample, seed).take(rows)

    def refit_candidate(self, table: SetTable, row: int, sample: Sample, seed: int) -> FittedSets:
        """Refit one row. A boosted row is always boosted here, even if only some folds had it on their frontier."""
        fit = self.learner.fit_boosted_models if table.boosted_mask[row] else self.learner.fit_penalised_models
        return fit(table.sets[[row]], sample, seed)

    def fit_procedure(self, sample: Sample, seed: int) -> FittedSets:
        """Search, score, select and refit within one training set, as the learner of nested cross-validation."""
        rows, _ = subsample_stratified(sample.y, sample.design.weights, 2 * self.learner.max_training_rows, seed)
        subsample = sample.take(rows)
        folds = assign_folds(subsample.y, subsample.design.units, self.parameters.folds, make_rng(seed, "nested"))
        table, _ = self.score_sets(self.generate_sets(sample, seed), subsample, folds[None], seed, jobs=1)
        row = self.selection_rule.select(table.auc, table.compute_costs(self.criterion_weights))
        return self.refit_candidate(table, row, sample, seed)
