"""Costs, the frontier and the searches, against plain loops."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mlxtend.feature_selection import SequentialFeatureSelector
from sklearn.model_selection import KFold

from clinsift.data.costs import CostMatrix, GroupSpec
from clinsift.models.softmax_boosting import Boosting, SoftmaxBoosting
from clinsift.selection.frontier import NO_CANDIDATE, efficient, frontier, near_best, recommend
from clinsift.studies.alzheimer.algorithms.forward_sets import (
    BoostedSetScorer,
    bin_splits,
    compute_greedy_path,
    run_bounded_search,
)
from clinsift.studies.alzheimer.algorithms.set_models import subsample_stratified
from cost_cohorts import make_clinic_table

# Few distinct values, so that ties are common.
offers = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 8).map(lambda eighths: eighths / 8)), min_size=1)
groups = st.lists(st.tuples(st.integers(0, 9), st.sets(st.sampled_from("ab"))), min_size=1, max_size=4)


def make_cost_matrix(*prices):
    return CostMatrix.from_groups([GroupSpec(costs={"money": price}) for price in prices], {})


@given(groups)
def test_a_shared_cost_is_paid_once(specs):
    shared = {"a": {"money": 100.0}, "b": {"money": 1000.0}}
    cost_matrix = CostMatrix.from_groups(
        [GroupSpec(costs={"money": price}, needs=sorted(needs)) for price, needs in specs], shared
    )
    for flags in product([False, True], repeat=len(specs)):
        selected = [group for group, flag in zip(specs, flags, strict=True) if flag]
        needed = {need for _, needs in selected for need in needs}
        expected = sum(price for price, _ in selected) + sum(shared[need]["money"] for need in needed)
        assert cost_matrix.compute_cost(np.array(flags), np.array([7.0])) == expected


@given(offers)
def test_the_frontier_is_what_nothing_dominates(pairs):
    non_dominated = {
        pair for pair in pairs if not any(c <= pair[0] and s >= pair[1] and (c, s) != pair for c, s in pairs)
    }
    assert [pairs[index] for index in frontier(*np.array(pairs).T)] == sorted(non_dominated)


@given(offers, st.integers(0, 6), st.sampled_from([0, 0.125, 0.3]))
def test_the_recommendation_is_the_cheapest_near_the_best_affordable(pairs, budget, margin):
    row, affordable = recommend(*np.array(pairs).T, budget, margin), [pair for pair in pairs if pair[0] <= budget]
    if not affordable:
        assert row == NO_CANDIDATE
        return
    near = [pair for pair in affordable if pair[1] >= max(score for _, score in affordable) - margin]
    assert pairs[row] == min(near, key=lambda pair: (pair[0], -pair[1]))
    assert row in frontier(*np.array(pairs).T)


@pytest.mark.parametrize(
    ("loss", "noise_sd", "cheapest", "decided"), [(0.01, 0.002, 0, True), (0.01, 0.02, 1, False), (0.1, 0.02, 1, True)]
)
def test_a_cheaper_set_needs_its_whole_paired_interval_below_the_margin(loss, noise_sd, cheapest, decided):
    rng, score = np.random.default_rng(0), np.array([0.8 - loss, 0.8])
    replicates = score[:, None] + rng.normal(0, 0.05, 2000) + [[1], [0]] * rng.normal(0, noise_sd, 2000)
    result = near_best(np.array([1.0, 2.0]), score, replicates, 0.02)
    assert (result.best, result.cheapest, result.decided) == (1, cheapest, decided)
    assert result.loss.high == pytest.approx((loss + 1.96 * noise_sd) * (1 - cheapest), abs=5e-4)


def test_a_set_that_a_mix_of_two_others_beats_is_not_efficient():
    cost, effect = np.array([0, 4, 90, 100, 110, 300.0]), np.array([0.5, 0.7, 0.71, 0.8, 0.79, 0.82])
    assert efficient(cost, effect) == [0, 1, 3, 5]


def test_the_cost_penalty_reorders_the_path():
    def compute_path(cost_penalty):
        return compute_greedy_path(
            lambda sets: sets @ [0.3, 0.2], make_cost_matrix(9, 1), np.ones(1), cost_penalty, np.ones(2, bool), 2
        )

    assert (
        compute_path(0).added_categories.tolist(),
        compute_path(0.5).added_categories.tolist(),
        compute_path(0.5).best_step,
    ) == ([0, 1], [1, 0], 0)
    np.testing.assert_allclose(compute_path(0.5).score, [0.2 - 0.05, 0.5 - 0.5])


def test_the_greedy_path_equals_mlxtend_and_fits_each_set_once(monkeypatch):
    # mlxtend 0.25 compares versions as strings, so it takes scikit-learn 1.10 for older than 1.4.
    monkeypatch.setattr("mlxtend.feature_selection.utilities.sklearn_version", "1.4")
    table, settings = make_clinic_table(), Boosting(rounds=8)
    X, y, folds = table.drop(columns="y").to_numpy(), table["y"].to_numpy(), list(KFold(3).split(table))
    splits = bin_splits(X, y, np.ones(len(y)), 3, folds)
    scores = BoostedSetScorer(splits, np.eye(5, 6, dtype=bool), settings, seed=0)
    for _ in range(2):
        path = compute_greedy_path(scores, make_cost_matrix(1, 1, 1, 1, 1), np.ones(1), 0, np.ones(5, bool), 5)
    expected = SequentialFeatureSelector(SoftmaxBoosting(settings, 0), k_features=5, cv=folds).fit(X, y).subsets_
    assert [tuple(np.flatnonzero(mask)) for mask in path.sets] == [step["feature_idx"] for step in expected.values()]
    np.testing.assert_allclose(path.accuracy, [step["avg_score"] for step in expected.values()])
    assert len(scores) == 15


def test_the_bounded_search_finds_the_highest_gain_and_the_highest_gain_per_cost_within_its_bound():
    gains, scored_sets = np.zeros(60), []
    gains[[5, 17, 30, 44]] = 0.2, 0.15, 0.03, 0.02

    def compute_auc(sets):
        scored_sets.extend(sets)
        return 0.5 + sets @ gains

    candidates = run_bounded_search(
        compute_auc, make_cost_matrix(*np.where(gains > 0.1, 100, 1)), np.ones(1), shortlist_size=6, max_steps=2
    )
    assert {(), (5, 17), (30, 44), tuple(range(60))} <= {tuple(np.flatnonzero(mask)) for mask in candidates}
    assert not candidates[0].any()
    assert len(scored_sets) <= 61 + 2 * 5


@given(st.lists(st.integers(1, 900), min_size=2, max_size=4), st.integers(1, 600))
def test_subsampling_keeps_rare_classes_and_the_class_proportions(counts, max_rows):
    y = np.repeat(np.arange(len(counts)), counts)
    rows, weights = subsample_stratified(y, np.ones(len(y)), max_rows, seed=0)
    np.testing.assert_allclose(np.bincount(y[rows], weights), counts)
    assert (np.bincount(y[rows]) >= np.minimum(counts, 50)).all()
    assert len(rows) <= max_rows + 50 * len(counts)
