import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

from clinsift.data.design import Design, assign_folds

seeds = st.integers(0, 10**6)


def make_design(clusters_by_stratum, rows_per_cluster=3):
    strata = np.repeat(np.arange(len(clusters_by_stratum)), clusters_by_stratum)
    units = np.tile(np.arange(len(strata))[::-1], rows_per_cluster)
    return Design(np.ones(len(units)), strata[units], np.arange(len(units)), units)


def test_weights_have_mean_one_whatever_their_scale():
    weights, id_arrays = np.random.default_rng(0).lognormal(size=50), [np.arange(50)] * 3
    assert_array_equal(Design(weights * 1000, *id_arrays).weights, Design(weights, *id_arrays).weights)
    assert_allclose(Design(weights, *id_arrays).take(np.arange(9)).weights, weights[:9] / weights[:9].mean(), rtol=1e-6)


def test_the_fractions_of_a_subject_sum_to_one():
    subject_ids = np.array([7, 7, 3, 7])
    assert_allclose(
        Design(np.ones(4), np.zeros(4, int), subject_ids, subject_ids).subject_fractions, [1 / 3, 1 / 3, 1, 1 / 3]
    )


@given(st.lists(st.integers(2, 6), min_size=1, max_size=5), seeds)
def test_the_bootstrap_draws_whole_clusters_within_strata(sizes, seed):
    design = make_design(sizes)
    counts = design.draw_bootstrap_counts(np.random.default_rng(seed))
    assert (counts.reshape(3, -1) == counts[: sum(sizes)]).all()
    assert (np.bincount(design.strata, counts) / 3).tolist() == sizes


@pytest.mark.parametrize("sizes", [[2, 30], [1, 1, 1, 4], [1, 2, 5], [1, 1]])
def test_out_of_bag_rates_match_their_probabilities_even_in_a_singleton_stratum(sizes):
    design, rng = make_design(sizes), np.random.default_rng(0)
    out_of_bag_rate = np.mean([design.draw_bootstrap_counts(rng) == 0 for _ in range(4000)], axis=0)
    assert design.out_of_bag_probability.min() >= 0.25
    assert_allclose(out_of_bag_rate, design.out_of_bag_probability, atol=0.03)


@given(seeds, st.integers(2, 10))
def test_folds_are_stratified_by_class(seed, fold_count):
    rng = np.random.default_rng(seed)
    y = rng.integers(3, size=60)
    folds = assign_folds(y, None, fold_count, rng)
    assert all(np.ptp(np.bincount(folds[y == label], minlength=fold_count)) <= 1 for label in range(3))


@given(seeds, st.integers(2, 10))
def test_folds_keep_units_together_and_distribute_those_with_events(seed, fold_count):
    rng = np.random.default_rng(seed)
    y, units = rng.binomial(1, 0.2, 100), rng.integers(30, size=100) * 3
    folds = assign_folds(y, units, fold_count, rng)
    assert len(set(zip(units, folds, strict=True))) == len(set(units))
    assert len(set(folds[y == 1])) == min(fold_count, len(set(units[y == 1])))


def test_repeats_split_large_clusters_differently():
    units = np.repeat(np.arange(12), 20)
    y = (np.tile(np.arange(20), 12) <= units).astype(int)
    first, second = (assign_folds(y, units, 3, np.random.default_rng(seed)) for seed in (0, 1))
    assert ((first[:, None] == first) != (second[:, None] == second)).any()
