"""Five metrics for each single item, tuned separately for each item and trial.

An item has few distinct answers, so each fit uses a small contingency table.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from clinsift._typing import Floats, Ints
from clinsift.parallel import run_threaded_tasks
from clinsift.studies.groc.algorithms import count_models
from clinsift.studies.groc.algorithms.count_models import compute_accuracy, convert_decisions_to_votes
from clinsift.studies.groc.algorithms.trials import GrocAnswers, Trial, TuningGrid
from clinsift.validation.engine import derive_seed, make_rng

R_SQUARED, INFORMATION_GAIN, SVM, KNN, NETWORK = METRICS = "R²", "Information gain", "SVM", "KNN", "Network"
# An item with more distinct answers than this is binned before a network is trained on it.
_MAX_NETWORK_POINTS = 32
_MAX_BATCH_POINTS = 4000


@dataclass(frozen=True)
class GrocSweep:
    """Each metric's scores, as trials × items.

    `reported_scores` follows the paper: R² and gain on the whole subsample, and accuracy on the test set.
    `training_scores` excludes the test set: R² and gain on the training rows, and cross-validated accuracy.
    """

    item_names: list[str]
    reported_scores: dict[str, Floats]
    training_scores: dict[str, Floats]

    @property
    def mean_scores(self) -> pd.DataFrame:
        means = {metric: values.mean(axis=0) for metric, values in self.reported_scores.items()}
        return pd.DataFrame(means, self.item_names)

    @property
    def mean_rank(self) -> pd.Series:
        """The paper's ranking, best first."""
        return pd.Series(_compute_mean_rank(self.mean_scores.to_numpy().T), self.item_names).sort_values(kind="stable")

    def rank_training_items(self, trial_index: int) -> Ints:
        """Return item indices, best first, by one trial's `training_scores`."""
        ranks = _compute_mean_rank(np.array([values[trial_index] for values in self.training_scores.values()]))
        return np.argsort(ranks, kind="stable")


def _compute_mean_rank(scores: Floats) -> Floats:
    """Average each item's rank over `scores` (metrics × items). The highest score ranks 1, and ties are averaged."""
    return np.asarray(rankdata(-scores.round(12), axis=1).mean(axis=0))


def sweep_items(
    answers: GrocAnswers,
    trials: Sequence[Trial],
    tuning: TuningGrid,
    seed: int,
    include_network: bool = True,
    worker_count: int = 1,
) -> GrocSweep:
    tables = [_count_answers(answers, item, trials) for item in range(len(answers.item_names))]
    by_item = [
        _score_without_network(values, table, tuning, derive_seed(seed, "neighbours", item))
        for item, (values, table) in enumerate(tables)
    ]
    scores = dict(zip(METRICS, np.moveaxis(np.array(by_item), 0, -1), strict=False))
    if include_network:
        scores[NETWORK] = _score_networks(tables, tuning, seed, worker_count)
    return GrocSweep(answers.item_names, *({metric: pair[side] for metric, pair in scores.items()} for side in (0, 1)))


def _count_answers(answers: GrocAnswers, item: int, trials: Sequence[Trial]) -> tuple[Floats, Floats]:
    """Return the observed answers, and their counts as trials × partitions × answers × classes."""
    rows, partitions, y = np.stack([(trial.row_indices, trial.partition_indices, trial.y) for trial in trials], axis=1)
    observed, codes = np.unique(answers.codes[rows, item], return_inverse=True)
    shape = len(trials), trials[0].fold_count + 1, len(observed), 2
    cells = np.ravel_multi_index((np.arange(len(trials))[:, None], partitions, codes, y), shape)
    counts = np.bincount(cells.ravel(), minlength=np.prod(shape))
    return answers.values[item][observed], counts.reshape(shape).astype(float)


def _score_without_network(values: Floats, table: Floats, tuning: TuningGrid, seed: int) -> Floats:
    """Return scores as metrics × (reported, training) × trials."""
    samples = np.array([table.sum(axis=1), table[:, :-1].sum(axis=1)])
    costs, neighbours = np.array(tuning.svm_costs, dtype=float), np.array(tuning.neighbour_counts, dtype=float)
    compute_decisions = partial(count_models.compute_svm_decisions, values)
    svm = _tune_on_counts(lambda train: convert_decisions_to_votes(compute_decisions(train, costs)), table)
    knn = _tune_on_counts(lambda train: count_models.compute_neighbour_votes(values, train, neighbours, seed), table)
    r_squared, gain = count_models.compute_r_squared(values, samples), count_models.compute_information_gain(samples)
    return np.array([r_squared, gain, svm, knn])


def _tune_on_counts(compute_votes: Callable[[Floats], Floats], table: Floats) -> Floats:
    """Return each trial's test accuracy at the setting with the best cross-validated accuracy, and that accuracy."""
    training = table[:, :-1].sum(axis=1, keepdims=True)
    training_tables = np.concatenate([training - table[:, :-1], training], axis=1)
    votes = compute_votes(training_tables.reshape(-1, *table.shape[2:]))
    scores = compute_accuracy(votes.reshape(*table.shape[:2], *votes.shape[1:]), table[:, :, None])
    by_setting = scores[:, :-1].mean(axis=1).round(12)
    return np.array([scores[np.arange(len(table)), -1, by_setting.argmax(axis=1)], by_setting.max(axis=1)])


def _score_networks(tables: Sequence[tuple[Floats, Floats]], tuning: TuningGrid, seed: int, jobs: int) -> Floats:
    """Return accuracy as (reported, training) × trials × items. Items of similar size are batched together."""
    binned = [_bin_answers(values, table) for values, table in tables]
    trial_count, partition_count = tables[0][1].shape[:2]
    cases = sorted(np.ndindex(len(binned), trial_count), key=lambda case: len(binned[case[0]][0]))
    batches: list[list[tuple[int, ...]]] = [[]]
    for case in cases:
        points = max(8, len(binned[case[0]][0])) * (partition_count - 1) * len(tuning.learning_rates)
        if batches[-1] and (len(batches[-1]) + 1) * points > _MAX_BATCH_POINTS:
            batches.append([])
        batches[-1].append(case)
    scores = np.empty((2, trial_count, len(binned)))
    items, trial_indices = np.array(cases).T
    results = run_threaded_tasks(partial(_train_batch, binned, tuning, seed), batches, jobs, "Networks, item by item")
    scores[:, trial_indices, items] = np.hstack(results)
    return scores


def _bin_answers(values: Floats, table: Floats) -> tuple[Floats, Floats]:
    if len(values) <= _MAX_NETWORK_POINTS:
        return values, table
    totals = table.sum(axis=(0, 1, 3))
    # The lowest code may mean "no answer", so it has its own bin.
    bins = np.append(-1, (np.cumsum(totals[1:]) - totals[1:]) * (_MAX_NETWORK_POINTS - 1) // totals[1:].sum())
    starts = np.flatnonzero(np.diff(bins, prepend=-2))
    means = np.add.reduceat(values * totals, starts) / np.add.reduceat(totals, starts)
    return means, np.add.reduceat(table, starts, axis=2)


def _train_batch(
    binned: Sequence[tuple[Floats, Floats]], tuning: TuningGrid, seed: int, cases: Sequence[tuple[int, ...]]
) -> Floats:
    points = len(binned[cases[-1][0]][0])
    X, table = np.zeros((len(cases), points, 1)), np.zeros((len(cases), binned[0][1].shape[1], points, 2))
    for index, (item, trial) in enumerate(cases):
        values, counts = binned[item]
        X[index, : len(values), 0], table[index, :, : len(values)] = values, counts[trial]
    # A point represents many rows, whose dropout masks would average out, so dropout is disabled.
    log_odds, cross_validated = tune_networks(X, table, tuning, False, make_rng(seed, "networks", *cases[0]))
    return np.array([compute_accuracy(convert_decisions_to_votes(log_odds), table[:, -1]), cross_validated])


def tune_networks(
    X: Floats, table: Floats, tuning: TuningGrid, dropout: bool, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """Return, for each case, the tuned network's log odds at every point and its cross-validated accuracy.

    `X` is cases × points × inputs, and `table` is cases × partitions × points × classes.
    """
    from clinsift.studies.groc.algorithms import network

    def train_stack(inputs: Floats, counts: Floats, rates: Floats, validation: Floats | None = None) -> Floats:
        kernels = network.initialise_kernels(len(counts), X.shape[2], rng)
        settings = validation, network.DROPOUT_RATE if dropout else 0, int(rng.integers(2**31))
        return network.train_networks(inputs, counts, rates, tuning.epoch_count, kernels, *settings)

    folds, training, rates = table[:, :-1], table[:, :-1].sum(axis=1), np.array(tuning.learning_rates)
    used = training.any(axis=(0, 2))
    case, fold, rate = np.indices((*folds.shape[:2], len(rates))).reshape(3, -1)
    held_out = folds[case, fold][:, used]
    log_odds = train_stack(X[case if len(X) > 1 else [0]][:, used], training[case][:, used] - held_out, rates[rate])
    accuracy = compute_accuracy(convert_decisions_to_votes(log_odds), held_out)
    by_rate = accuracy.reshape(len(X), -1, len(rates)).mean(axis=1).round(12)
    return train_stack(X, training - folds[:, 0], rates[by_rate.argmax(axis=1)], folds[:, 0]), by_rate.max(axis=1)
