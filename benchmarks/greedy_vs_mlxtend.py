"""The three greedy paths on one shared cache, against mlxtend's forward selector, in CPU seconds on one thread.

All see the same folds of the simulated cohort, with median imputation, and maximise the same score. With
scikit-learn's boosting a whole run takes hours, so unless --full is given its time is estimated from a sample of
the fits that mlxtend makes, and its AUC is measured on the sets that clinsift's paths choose.
"""

import argparse
import time
from unittest.mock import patch

import numpy as np
from mlxtend.feature_selection import SequentialFeatureSelector
from sklearn.base import clone
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.impute import SimpleImputer
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_score
from threadpoolctl import threadpool_limits

from clinsift.models.softmax_boosting import SoftmaxBoosting
from clinsift.selection.variable_groups import compute_column_masks
from clinsift.studies import alzheimer
from clinsift.studies.alzheimer.algorithms.forward_sets import BoostedSetScorer, bin_splits, compute_greedy_path


class BenchmarkInput:
    def __init__(self, folds):
        self.parameters = alzheimer.Parameters.parse({})
        patients = alzheimer.load(self.parameters)
        self.scenarios, self.categories = patients.scenarios, patients.categories
        self.X, self.y = SimpleImputer(strategy="median").fit_transform(patients.sample.X), patients.sample.y
        self.folds = list(StratifiedKFold(folds, shuffle=True, random_state=0).split(self.X, self.y))
        self.requirements = self.categories.get_column_requirements(patients.sample.columns)
        self.groups = [
            np.flatnonzero(column_mask).tolist()
            for column_mask in compute_column_masks(self.requirements, self.categories.singleton_sets)
        ]

    def select_columns(self, selected):
        return self.X[:, compute_column_masks(self.requirements, selected)]

    def compute_auc(self, estimator, sets):
        """The mean over sets of the cross-validated AUC."""
        distinct, counts = np.unique(sets, axis=0, return_counts=True)
        aucs = [
            cross_val_score(estimator, self.select_columns(mask), self.y, cv=self.folds, scoring="roc_auc_ovr")
            for mask in distinct
        ]
        return np.average(np.mean(aucs, axis=1), weights=counts)


def time_call(function, *arguments):
    started = time.process_time()
    return function(*arguments), time.process_time() - started


def compute_clinsift_paths(inputs):
    X, y, parameters, count = inputs.X, inputs.y, inputs.parameters, len(inputs.categories)
    splits = bin_splits(X, y, np.ones(len(y)), 3, inputs.folds)
    scores = BoostedSetScorer(splits, inputs.requirements, parameters.boosting_settings, seed=0)
    rule, cost_matrix = (parameters.cost_penalty, np.ones(count, dtype=bool), count), inputs.categories.cost_matrix
    return scores, [compute_greedy_path(scores, cost_matrix, scenario.weights, *rule) for scenario in inputs.scenarios]


def compute_mlxtend_paths(inputs, estimator):
    """Each scenario's best set, and every set that was scored in every fold."""
    cost_matrix, scored, best = inputs.categories.cost_matrix, [], []
    # A scorer is not told which columns it has, so it recognises each category by its first one.
    category_by_column = {
        inputs.X[test_rows, group[0]].tobytes(): index
        for _, test_rows in inputs.folds
        for index, group in enumerate(inputs.groups)
    }
    for scenario in inputs.scenarios:

        def score_model(model, X, y, weights=scenario.weights):
            selected = np.isin(
                np.arange(len(inputs.groups)), [category_by_column.get(column.tobytes(), -1) for column in X.T]
            )
            scored.append(selected)
            cost_fraction = cost_matrix.compute_cost(selected, weights) / cost_matrix.compute_total_cost(weights)
            return float(np.mean(model.predict(X) == y) - inputs.parameters.cost_penalty * cost_fraction)

        selector = SequentialFeatureSelector(
            estimator, k_features="best", scoring=score_model, cv=inputs.folds, feature_groups=inputs.groups
        ).fit(inputs.X, inputs.y)
        best.append(np.array([group[0] in selector.k_feature_idx_ for group in inputs.groups]))
    return best, scored


def estimate_seconds(inputs, estimator, scored, count):
    """Fits at evenly spaced quantiles of width, scaled to the number that mlxtend makes."""
    by_width = sorted(scored, key=lambda selected: compute_column_masks(inputs.requirements, selected).sum())
    train, _ = inputs.folds[0]
    sampled_sets = [by_width[int((index + 0.5) / count * len(scored))] for index in range(count)]
    seconds = [
        time_call(clone(estimator).fit, inputs.select_columns(mask)[train], inputs.y[train])[1] for mask in sampled_sets
    ]
    return np.mean(seconds) * len(scored)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folds", type=int, default=5)
    parser.add_argument("--sample", type=int, default=12, help="scikit-learn fits to time")
    parser.add_argument("--full", action="store_true", help="run mlxtend with scikit-learn's boosting in full")
    options = parser.parse_args()
    inputs = BenchmarkInput(options.folds)
    settings = inputs.parameters.boosting_settings
    booster = SoftmaxBoosting(settings, random_state=0)
    clone(booster).fit(inputs.X[:, :3], inputs.y).predict(inputs.X[:, :3])  # compile

    (scores, paths), seconds = time_call(compute_clinsift_paths, inputs)
    selected = [path.sets[path.best_step] for path in paths]
    aucs = [
        roc_auc_score(inputs.y[test_rows], risks, multi_class="ovr")
        for mask in selected
        for (_, test_rows), risks in zip(inputs.folds, scores.predict_risks(mask), strict=True)
    ]
    print(f"{len(inputs.y)} × {inputs.X.shape[1]} simulated, {options.folds} folds, {settings.rounds} rounds.")
    print("AUC is the mean over the scenarios' best sets.")
    print(f"clinsift, {len(scores) * options.folds} fits: {seconds:.1f} s, AUC {np.mean(aucs):.3f}", flush=True)

    def print_comparison(name, mlxtend_seconds, auc):
        ratio = mlxtend_seconds / seconds
        print(f"mlxtend with {name}: {mlxtend_seconds:.1f} s, {ratio:.1f} times as long, AUC {auc:.3f}", flush=True)

    (best, scored), mlxtend_seconds = time_call(compute_mlxtend_paths, inputs, booster)
    print_comparison(
        f"clinsift's booster, {len(scored)} fits, in full", mlxtend_seconds, inputs.compute_auc(booster, best)
    )
    matched_settings = {"max_leaf_nodes": settings.splits + 1, "subsample": settings.share, "min_samples_leaf": 10}
    matched_settings |= {"max_features": settings.column_share}
    for name, overrides in ("its defaults", {}), ("like settings", matched_settings):
        estimator = GradientBoostingClassifier(n_estimators=settings.rounds, random_state=0, **overrides)
        if options.full:
            (best, _), mlxtend_seconds = time_call(compute_mlxtend_paths, inputs, estimator)
        else:
            best, mlxtend_seconds = selected, estimate_seconds(inputs, estimator, scored, options.sample)
        method = "in full" if options.full else f"SAMPLED ({options.sample} fits timed; AUC on clinsift's sets)"
        print_comparison(f"scikit-learn at {name}, {method}", mlxtend_seconds, inputs.compute_auc(estimator, best))


if __name__ == "__main__":
    # mlxtend 0.25 compares versions as strings, so it takes scikit-learn 1.10 for older than 1.4.
    with threadpool_limits(1), patch("mlxtend.feature_selection.utilities.sklearn_version", "1.4"):
        main()
