"""The validated protocol: the frontier, the recommended set, and its performance corrected for selection."""

from dataclasses import dataclass, replace

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.models.risk_model import RiskModel
from clinsift.parallel import run_single_threaded
from clinsift.privacy.policy import get_policy
from clinsift.selection.frontier import NearBest, efficient, frontier, near_best, recommend
from clinsift.selection.variable_groups import VariableGroups
from clinsift.studies.alzheimer.algorithms.forward_sets import GreedyPath, compute_greedy_path
from clinsift.studies.alzheimer.algorithms.set_models import SetLearner
from clinsift.studies.alzheimer.parameters import Parameters
from clinsift.studies.alzheimer.patients import CostPatients
from clinsift.studies.alzheimer.scenarios import Scenario
from clinsift.studies.alzheimer.scoring import SetSelectionProcedure, SetTable
from clinsift.validation.bias_correction import Contest, make_replicate
from clinsift.validation.class_performance import ClassPerformance, assess_classes
from clinsift.validation.engine import OutOfFold, derive_seed, make_folds
from clinsift.validation.evaluation import Resampling, evaluate, evaluate_predictions
from clinsift.validation.interval import Interval
from clinsift.validation.metrics import Accuracy


@dataclass(frozen=True)
class CostIncrement:
    """A frontier set against the last efficient one before it, or against the empty set (row 0)."""

    row: int
    reference_row: int
    is_efficient: bool
    incremental_cost: float
    incremental_accuracy: Interval  # as a proportion of people

    @property
    def cost_per_extra_correct(self) -> Interval:
        """NaN if the estimated gain is not positive. The upper limit is infinite if the gain's lower limit is not."""
        gain = self.incremental_accuracy
        if not gain.estimate > 1e-12:
            return Interval(np.nan, np.nan, np.nan)
        gains = gain.estimate, gain.high, gain.low
        return Interval(*(self.incremental_cost / value if value > 0 else np.inf for value in gains))


@dataclass(frozen=True)
class GreedyComparison:
    """The stepwise rule run on the table. For each step: its row, and the best row that costs no more."""

    path: GreedyPath
    rows: Ints
    best_affordable_rows: Ints
    auc_losses: Floats


@dataclass(frozen=True)
class CostValidationResult:
    """`cost`, `frontier_rows` and all choices are under the first scenario. The contest's winners follow the rule."""

    table: SetTable
    cost: Floats
    frontier_rows: Ints
    contest: Contest
    performance: ClassPerformance
    near_best: NearBest
    increments: tuple[CostIncrement, ...]
    greedy_comparisons: tuple[GreedyComparison, ...]
    model: RiskModel

    @property
    def recommended_row(self) -> int:
        return self.contest.winner

    def get_category_names(self, row: int) -> list[str]:
        return self.table.categories.get_group_names(self.table.sets[row])


def make_learner(
    patients: CostPatients, parameters: Parameters, categories: VariableGroups | None = None
) -> SetLearner:
    settings = parameters.ridge_penalties, parameters.boosting_settings, parameters.training_rows
    return SetLearner(patients.cohort.schema, categories or patients.categories, *settings)


def run_validated(
    patients: CostPatients, parameters: Parameters, categories: VariableGroups | None = None
) -> CostValidationResult:
    sample, seed, jobs = patients.sample, parameters.seed, parameters.jobs
    learner = make_learner(patients, parameters, categories)
    procedure = SetSelectionProcedure(learner, parameters, patients.criterion_weights, patients.is_exact_search)
    folds = make_folds(sample, parameters.folds, parameters.repeats, seed)
    sets = run_single_threaded(procedure.generate_sets, sample, derive_seed(seed, "search"))
    table, predictions = procedure.score_sets(sets, sample, folds, seed, jobs)
    table = replace(table, accuracy=get_policy(patients.cohort).mask_proportion(table.accuracy, len(sample)))

    cost, resampling = table.compute_costs(patients.criterion_weights), Resampling.from_parameters(parameters)
    evaluation = evaluate_predictions(predictions, resampling, rule=procedure.selection_rule, costs=cost)
    contest, winner = evaluation.contest, evaluation.contest.winner
    if not patients.is_exact_search:
        # The search saw every row, and resampling its table cannot undo that. So it is rerun inside each fold.
        evaluation = evaluate(procedure.fit_procedure, sample, resampling, description="Nested searches")

    fitted = run_single_threaded(procedure.refit_candidate, table, winner, sample, derive_seed(seed, "final"))
    label = "Boosted trees" if table.boosted_mask[winner] else "Penalised logistic regression"
    frontier_rows = frontier(cost, table.auc)
    best_row_costs = np.where(np.isin(np.arange(len(cost)), table.best_rows), cost, np.inf)
    return CostValidationResult(
        table=table,
        cost=cost,
        frontier_rows=frontier_rows,
        contest=contest,
        performance=assess_classes(evaluation),
        near_best=near_best(best_row_costs, table.auc, contest.drawn_auc, parameters.margin),
        increments=_compute_increments(table, cost, frontier_rows, predictions, parameters),
        greedy_comparisons=tuple(_compare_greedy(table, scenario, parameters) for scenario in patients.scenarios),
        model=RiskModel.from_ensemble(label, fitted.make_ensemble(0), patients.cohort, None),
    )


def run_without_defining(patients: CostPatients, parameters: Parameters) -> CostValidationResult | None:
    """The same analysis on the same folds, less the variables that help to define the outcome, if any do."""
    if not (defining := patients.outcome_defining_variables):
        return None
    return run_validated(patients, parameters, patients.categories.exclude_variables(defining))


def _compare_greedy(table: SetTable, scenario: Scenario, parameters: Parameters) -> GreedyComparison:
    cost_matrix, weights, count = table.categories.cost_matrix, scenario.weights, len(table.categories)
    eligible_mask, cost = np.ones(count, dtype=bool), table.compute_costs(weights)
    path = compute_greedy_path(
        table.get_accuracies, cost_matrix, weights, parameters.cost_penalty, eligible_mask, count
    )
    rows = np.array([table.best_row_by_set[mask.tobytes()] for mask in path.sets])
    best_rows = np.array([recommend(cost, table.auc, float(cost[row]), 0) for row in rows])
    return GreedyComparison(path, rows, best_rows, table.auc[best_rows] - table.auc[rows])


def _compute_increments(
    table: SetTable, cost: Floats, frontier_rows: Ints, predictions: OutOfFold, parameters: Parameters
) -> tuple[CostIncrement, ...]:
    rows = np.append(0, frontier_rows)
    row_scores = np.array([Accuracy().average_repeats(predictions, row) for row in rows])
    design, seed = predictions.design, parameters.seed
    in_bag_weights = (make_replicate(design, seed, number).in_bag_weights for number in range(parameters.bootstraps))
    replicates = np.array([(row_scores * weights).sum(axis=1) / weights.sum() for weights in in_bag_weights]).T
    costs, accuracy, increments = np.append(0, cost[frontier_rows]), table.accuracy[rows], []
    corners = efficient(costs, accuracy)
    for index in range(1, len(rows)):
        previous = max(corner for corner in corners if corner < index)
        estimate, extra_cost = float(accuracy[index] - accuracy[previous]), float(costs[index] - costs[previous])
        gain = Interval.from_draws(replicates[index] - replicates[previous], estimate=estimate)
        increments.append(CostIncrement(int(rows[index]), int(rows[previous]), index in corners, extra_cost, gain))
    return tuple(increments)
