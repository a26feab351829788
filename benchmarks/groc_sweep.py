"""The survey study's sweep at the paper's size, beside a plain scikit-learn and Keras loop.

The fast sweep is timed whole. The plain loop is timed on a sample of items and trials, and scaled up. Both
sides run on one thread, so the figures are CPU seconds; loading TensorFlow is left out of both.
"""

import argparse
import time

import numpy as np
import psutil
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

from clinsift.studies import groc
from clinsift.studies.groc.algorithms import network
from clinsift.studies.groc.algorithms.item_sweep import KNN, NETWORK, SVM, sweep_items
from clinsift.studies.groc.algorithms.trials import GrocAnswers
from clinsift.studies.groc.respondents import sample_trials


def time_call(function, *arguments, **settings):
    start_time = time.process_time()
    return function(*arguments, **settings), time.process_time() - start_time


def score_with_ties(model, X, y):
    """Count an SVM decision within the solver's tolerance of 0 as half correct, as `sweep_items` does."""
    if not isinstance(model, SVC):
        return model.score(X, y)
    decisions = model.decision_function(X)
    return np.where(np.abs(decisions) < 1e-3, 0.5, (decisions > 0) == y).mean()


def run_grid_search(model, grid, X, trial):
    train, test = ~trial.test_mask, trial.test_mask
    search = GridSearchCV(model, grid, scoring=score_with_ties, cv=PredefinedSplit(trial.partition_indices[train]))
    search.fit(X[train], trial.y[train])
    return search.score(X[test], trial.y[test])


def run_keras_search(tuning, X, trial):
    def measure_accuracy(rate, train, test, validation=None):
        model = network.build_network(1)
        model.compile(network.keras.optimizers.Adam(rate), "sparse_categorical_crossentropy")
        best_score, best_correct = -1, None
        for epoch in range(1, tuning.epoch_count + 1):
            model.train_on_batch(X[train], trial.y[train])
            if validation is not None or epoch == tuning.epoch_count:
                correct = (model.predict_on_batch(X)[:, 1] > 0.5) == trial.y
                if (score := correct[test if validation is None else validation].mean()) > best_score:
                    best_score, best_correct = score, correct
        return best_correct[test].mean()

    training, folds = ~trial.test_mask, [trial.partition_indices == fold for fold in range(trial.fold_count)]
    by_rate = [
        np.mean([measure_accuracy(rate, training & ~held_out, held_out) for held_out in folds])
        for rate in tuning.learning_rates
    ]
    return measure_accuracy(tuning.learning_rates[np.argmax(by_rate)], training & ~folds[0], trial.test_mask, folds[0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--grid-search-sample", type=int, default=200)
    parser.add_argument("--keras-sample", type=int, default=3)
    options = parser.parse_args()
    parameters = groc.Parameters.parse({"profile": "paper"})
    survey, tuning = groc.load(parameters), parameters.tuning_grid
    answers, trials = GrocAnswers.from_table(survey.binary_cohort.values), sample_trials(survey, parameters)

    sweep_items(answers, trials[:1], tuning, 0, include_network=False)  # loads the compiled loops
    _, without_network = time_call(sweep_items, answers, trials, tuning, 0, include_network=False)
    sweep, total_seconds = time_call(sweep_items, answers, trials, tuning, 0)
    memory = psutil.Process().memory_info().rss / 1e9

    cases = np.random.default_rng(0).permutation(list(np.ndindex(len(trials), len(answers.item_names))))
    sample_size = options.grid_search_sample
    searches = {
        SVM: (sample_size, run_grid_search, SVC(kernel="linear"), {"C": tuning.svm_costs}),
        KNN: (sample_size, run_grid_search, KNeighborsClassifier(), {"n_neighbors": tuning.neighbour_counts}),
        NETWORK: (options.keras_sample, run_keras_search, tuning),
    }
    plain_seconds = {}
    for metric, (size, *search) in searches.items():
        runs = [
            time_call(*search, answers.make_matrix(trials[index].row_indices, [item]), trials[index])
            for index, item in cases[:size]
        ]
        accuracy, seconds = np.mean(runs, axis=0)
        plain_seconds[metric], sweep_accuracy = (
            seconds * len(cases),
            sweep.reported_scores[metric][tuple(cases[:size].T)].mean(),
        )
        print(f"{metric}: plain {plain_seconds[metric]:,.0f} s, from {size} of {len(cases):,} item-trials", end="; ")
        print(f"mean accuracy there {accuracy:.4f} plain, {sweep_accuracy:.4f} fast", flush=True)
    speedup = (plain_seconds[SVM] + plain_seconds[KNN]) / without_network
    print(f"SVM and KNN: {without_network:.2f} s, {speedup:,.0f}× as fast")
    speedup = sum(plain_seconds.values()) / total_seconds
    print(f"Whole sweep: {total_seconds:.1f} s, {speedup:,.0f}× as fast; {memory:.1f} GB held after it")


if __name__ == "__main__":
    main()
