"""Models fitted on contingency tables equal the reference implementations fitted on rows."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import expit
from scipy.stats import linregress
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from clinsift.studies.groc.algorithms import count_models
from clinsift.studies.groc.algorithms.item_sets import TREE, ItemSetTask, score_non_network_models
from clinsift.studies.groc.algorithms.item_sweep import KNN, SVM, sweep_items
from clinsift.studies.groc.algorithms.trials import GrocAnswers, Trial, TuningGrid

pytestmark = pytest.mark.slow

TUNING = TuningGrid(
    svm_costs=(0.01, 1), neighbour_counts=(5, 41), tree_depths=(1, 3), learning_rates=(0.01,), epoch_count=35
)


def make_item(seed, answer_count, row_count=200):
    rng = np.random.default_rng(seed)
    values = np.sort(rng.choice(np.arange(0, 6, 0.01), answer_count, replace=False))
    code = rng.integers(answer_count, size=row_count)
    y = rng.binomial(1, expit(rng.normal() * (values[code] - 3) + rng.normal(size=answer_count)[code]))
    y[:2] = 0, 1
    counts = np.bincount(2 * code + y, minlength=2 * answer_count).reshape(-1, 2).astype(float)
    return values, counts, values[code], y


items = st.builds(make_item, st.integers(0, 10_000), st.sampled_from([2, 3, 6, 150]))


@given(items, st.sampled_from([0.001, 0.03, 1]))
def test_the_svm_on_counts_equals_libsvm_on_rows(item, cost):
    values, counts, x, y = item
    expected = SVC(kernel="linear", C=cost, tol=1e-6).fit(x[:, None], y).decision_function(values[:, None])
    actual = count_models.compute_svm_decisions(values, counts[None], np.array([cost], float))[0, 0]
    assert_allclose(actual, expected, atol=1e-3)


def test_an_uninformative_item_is_a_tie():
    decisions = count_models.compute_svm_decisions(np.array([1.0, 2]), np.full((1, 2, 2), 10.0), np.ones(1))
    assert count_models.convert_decisions_to_votes(decisions).ravel().tolist() == [0.5, 0.5]


@given(items)
def test_information_gain_and_r_squared_are_exact(item):
    values, counts, x, y = item
    assert count_models.compute_information_gain(counts) == pytest.approx(
        mutual_info_score(y, (100 * x).round()), abs=1e-12
    )
    assert count_models.compute_r_squared(values, counts) == pytest.approx(linregress(x, y).rvalue ** 2, abs=1e-12)


@pytest.mark.parametrize("answers", [2, 6, 150])
def test_neighbours_vote_as_scikit_learn_does_over_shuffled_rows(answers):
    values, counts, x, y = make_item(1, answers)
    orders = (np.random.default_rng(seed).permutation(len(y)) for seed in range(300))
    expected = [KNeighborsClassifier(11).fit(x[rows, None], y[rows]).predict(values[:, None]) for rows in orders]
    actual = count_models.compute_neighbour_votes(values, np.array([counts] * 3000), np.array([11.0]), 0)[:, 0]
    assert count_models.compute_accuracy(actual, counts).mean() == pytest.approx(
        count_models.compute_accuracy(np.array(expected), counts).mean(), abs=0.01
    )


@pytest.fixture(scope="module")
def survey():
    rng = np.random.default_rng(0)
    y = np.arange(600) % 2
    table = pd.DataFrame({"number": y + rng.normal(size=600), "blank": np.nan, "noise": rng.normal(size=600)})
    table["scale"] = pd.cut(y + rng.normal(size=600), [-9, -0.5, 0.2, 0.8, 1.5, 9], labels=list("abcde"))
    table["scale"] = table["scale"].mask(rng.random(600) < 0.2)
    trials = [Trial.from_class_rows([np.flatnonzero(y == 0), np.flatnonzero(y)], 250, 5, rng) for _ in range(6)]
    return GrocAnswers.from_table(table), trials


def score_with_ties(model, X, y):
    decisions = model.decision_function(X)
    return np.where(np.abs(decisions) < 1e-4, 0.5, (decisions > 0) == y).mean()


def score_grid_search(model, grid, X, trial, scoring=None):
    train, test = ~trial.test_mask, trial.test_mask
    search = GridSearchCV(model, grid, cv=PredefinedSplit(trial.partition_indices[train]), scoring=scoring)
    search.fit(X[train], trial.y[train])
    return search.score(X[test], trial.y[test])


def test_a_trial_is_balanced_and_split_80_20(survey):
    trial = survey[1][0]
    assert len(set(trial.row_indices)) == 500
    assert pd.crosstab(trial.partition_indices, trial.y).to_numpy().tolist() == [[40, 40]] * 5 + [[50, 50]]


@pytest.mark.parametrize("item_index", [0, 3])
def test_the_tuned_svm_equals_a_grid_search(survey, item_index):
    answers, trials = survey
    model, grid = SVC(kernel="linear", tol=1e-8), {"C": TUNING.svm_costs}
    expected = [
        score_grid_search(model, grid, answers.make_matrix(trial.row_indices, [item_index]), trial, score_with_ties)
        for trial in trials
    ]
    assert_allclose(
        sweep_items(answers, trials, TUNING, 0, include_network=False).reported_scores[SVM][:, item_index], expected
    )


def test_the_training_scores_do_not_depend_on_the_test_set(survey):
    answers, (trial, *_) = survey
    flipped = Trial(
        trial.row_indices, np.where(trial.test_mask, 1 - trial.y, trial.y), trial.partition_indices, trial.fold_count
    )
    before, after = (sweep_items(answers, [variant], TUNING, 0, include_network=False) for variant in (trial, flipped))
    for metric, scores in before.training_scores.items():
        assert_allclose(after.training_scores[metric], scores)
        assert after.reported_scores[metric][0, 3] < before.reported_scores[metric][0, 3]


def test_models_on_several_items_match_grid_searches(survey):
    answers, trials = survey
    searches = {
        SVM: (SVC(kernel="linear"), {"C": TUNING.svm_costs}),
        TREE: (DecisionTreeClassifier(criterion="entropy", random_state=0), {"max_depth": TUNING.tree_depths}),
        KNN: (KNeighborsClassifier(), {"n_neighbors": TUNING.neighbour_counts}),
    }
    tasks = [ItemSetTask(answers.make_matrix(trial.row_indices, [0, 2, 3]), trial, TUNING, 0) for trial in trials]
    actual = list(map(score_non_network_models, tasks))
    for name, search in searches.items():
        expected = np.mean([score_grid_search(*search, task.X, task.trial) for task in tasks])
        assert np.mean([scores[name]["accuracy"] for scores in actual]) == pytest.approx(expected, abs=0.01)
