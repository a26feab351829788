"""The survey paper's classifiers and linear regression on a set of items, in one trial."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from sklearn.metrics import pairwise_distances_chunked
from sklearn.tree import DecisionTreeClassifier

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.design import list_splits
from clinsift.models._kernels.svm import solve_dual
from clinsift.models.logistic import add_intercept_column
from clinsift.studies.groc.algorithms.count_models import convert_decisions_to_votes
from clinsift.studies.groc.algorithms.item_sweep import KNN, NETWORK, SVM, tune_networks
from clinsift.studies.groc.algorithms.trials import Trial, TuningGrid
from clinsift.validation.auc import auc

TREE, REGRESSION = "Decision tree", "Linear regression"


@dataclass(frozen=True)
class ItemSetTask:
    X: Floats
    trial: Trial
    tuning: TuningGrid
    seed: int


def compute_tuned_decisions(task: ItemSetTask) -> dict[str, Floats]:
    """Return each classifier's decision values on the test rows, except the network's, which needs TensorFlow."""
    return {name: _tune_classifier(classifier, task) for name, classifier in _CLASSIFIERS.items()}


def score_non_network_models(task: ItemSetTask) -> dict[str, dict[str, float]]:
    y, test = task.trial.y, task.trial.test_mask
    scores = {name: _score_test_rows(decisions, task) for name, decisions in compute_tuned_decisions(task).items()}
    terms = add_intercept_column(task.X)

    def compute_r_squared(train_mask: Bools, test_mask: Bools) -> float:
        errors = y[test_mask] - terms[test_mask] @ np.linalg.lstsq(terms[train_mask], y[train_mask])[0]
        return float(1 - np.mean(errors**2) / y[test_mask].var())

    all_rows = np.ones(len(y), dtype=bool)
    in_sample, out_of_sample = compute_r_squared(all_rows, all_rows), compute_r_squared(~test, test)
    return scores | {REGRESSION: {"r_squared": in_sample, "test_r_squared": out_of_sample}}


def score_network(task: ItemSetTask) -> dict[str, dict[str, float]]:
    trial = task.trial
    table = np.zeros((1, trial.fold_count + 1, len(trial.y), 2))
    table[0, trial.partition_indices, np.arange(len(trial.y)), trial.y] = 1
    log_odds, _ = tune_networks(task.X[None], table, task.tuning, True, np.random.default_rng(task.seed))
    return {NETWORK: _score_test_rows(log_odds[0, trial.test_mask], task)}


def _compute_row_accuracy(decisions: Floats, y: Ints) -> Floats:
    return np.where(y == 1, convert_decisions_to_votes(decisions), 1 - convert_decisions_to_votes(decisions))


def _score_test_rows(decisions: Floats, task: ItemSetTask) -> dict[str, float]:
    y = task.trial.y[task.trial.test_mask]
    correct = _compute_row_accuracy(decisions, y)
    subsets = {"accuracy": correct, "first_class": correct[y == 0], "last_class": correct[y == 1]}
    return {name: float(values.mean()) for name, values in subsets.items()} | {"auc": auc(y, decisions)}


# Maps a task, a training mask and an evaluation mask to decision values, as settings × evaluated rows.
Classifier = Callable[[ItemSetTask, Bools, Bools], Floats]


def _tune_classifier(classifier: Classifier, task: ItemSetTask) -> Floats:
    """Return test-set decision values at the setting with the best cross-validated accuracy."""
    trial = task.trial
    masks = [trial.partition_indices == split.fold for split in list_splits(trial.partition_indices)]
    *by_fold, test_decisions = (classifier(task, ~mask & ~trial.test_mask, mask) for mask in masks)
    correct = map(_compute_row_accuracy, by_fold, (trial.y[mask] for mask in masks[:-1]), strict=True)
    accuracy = [fold.mean(axis=1) for fold in correct]
    return np.asarray(test_decisions[np.mean(accuracy, axis=0).round(12).argmax()])


def _predict_svm(task: ItemSetTask, train_mask: Bools, test_mask: Bools) -> Floats:
    # The solver penalises its intercept. Centring keeps it near 0, and a constant column of 3 reduces its penalty.
    terms = np.column_stack([np.full(len(task.X), 3.0), task.X - task.X[train_mask].mean(axis=0)])
    signed = np.ascontiguousarray(terms[train_mask] * (2.0 * task.trial.y[train_mask, None] - 1))
    planes = [solve_dual(signed, np.full(len(signed), cost), 0.1, task.seed)[0] for cost in task.tuning.svm_costs]
    return np.asarray(np.array(planes) @ terms[test_mask].T)


def _predict_tree(task: ItemSetTask, train_mask: Bools, test_mask: Bools) -> Floats:
    """Fit one tree at the maximum depth, and truncate its decision paths at each of `tree_depths`."""
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=max(task.tuning.tree_depths), random_state=task.seed)
    paths = tree.fit(task.X[train_mask], task.trial.y[train_mask]).decision_path(task.X[test_mask])
    steps = np.minimum(paths.indptr[:-1] + np.array(task.tuning.tree_depths)[:, None], paths.indptr[1:] - 1)
    return np.asarray(tree.tree_.value[paths.indices[steps], 0, 1] - 0.5)


def _predict_knn(task: ItemSetTask, train_mask: Bools, test_mask: Bools) -> Floats:
    """Search once for the largest k. Rows are in random order, so ties are broken at random."""
    y, counts = task.trial.y[train_mask], np.minimum(task.tuning.neighbour_counts, train_mask.sum())

    def count_votes(distances: Floats, start: int) -> Floats:
        # Integer keys that end in the row index make a partial sort break ties as a stable sort would.
        keys = np.rint(distances * 1e9).astype(np.int64) * len(y) + np.arange(len(y))
        nearest = np.sort(np.partition(keys, counts.max() - 1, axis=1)[:, : counts.max()], axis=1) % len(y)
        return np.asarray(y[nearest].cumsum(axis=1)[:, counts - 1] / counts)

    X_test, X_train = task.X[test_mask], task.X[train_mask]
    chunks = pairwise_distances_chunked(X_test, X_train, reduce_func=count_votes, working_memory=64)
    return np.asarray(np.vstack(list(chunks)).T - 0.5)


_CLASSIFIERS: dict[str, Classifier] = {SVM: _predict_svm, TREE: _predict_tree, KNN: _predict_knn}
