import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from clinsift.privacy.aggregation import (
    aggregate_points,
    coarsen_thresholds,
    merge_bins,
    smooth_histogram,
    winsorize_values,
)
from clinsift.privacy.policy import PRIVATE, PUBLIC
from clinsift.studies.bacteraemia.published import mask_rates

SMALL_COUNTS = np.arange(1, 5)


def test_every_small_count_gives_the_same_proportion_and_others_are_unchanged():
    assert set(PRIVATE.mask_proportion(SMALL_COUNTS / 70, 70)) == {2.5 / 70}
    assert set(PRIVATE.mask_proportion(1 - SMALL_COUNTS / 70, 70)) == {1 - 2.5 / 70}
    unmasked = np.array([0, 5, 65, 70, np.nan]) / 70
    np.testing.assert_array_equal(PRIVATE.mask_proportion(unmasked, 70), unmasked)
    assert PUBLIC.mask_proportion(1 / 70, 70) == 1 / 70


def test_a_total_does_not_reveal_a_masked_count():
    assert {tuple(PRIVATE.mask_partition(np.array([count, 20, 50 - count]))) for count in SMALL_COUNTS} == {
        (2.5, 20, 47.5)
    }


@pytest.mark.parametrize(
    "cells",
    [
        (SMALL_COUNTS, 20 - SMALL_COUNTS),
        (20 - SMALL_COUNTS, SMALL_COUNTS),
        (SMALL_COUNTS, 0),
        (0, SMALL_COUNTS),
        (40 - SMALL_COUNTS, 10 + SMALL_COUNTS),
    ],
)
def test_scores_are_the_same_for_any_small_confusion_cell(cells):
    false_negatives, false_positives = np.broadcast_arrays(*cells)
    exact = {
        "accuracy": 1 - (false_negatives + false_positives) / 100,
        "sensitivity": 1 - false_negatives / 40,
        "specificity": 1 - false_positives / 60,
    }
    masked = PRIVATE.mask_scores(pd.DataFrame(exact), 100, 40)
    assert len(masked.round(9).drop_duplicates()) == 1
    assert np.abs(masked["accuracy"] - exact["accuracy"]).max() <= 0.015 + 1e-9


def test_rates_follow_from_the_masked_cells():
    y = np.repeat([0, 1], [60, 40])
    assert mask_rates(20 / 40, 59 / 60, y, None, PRIVATE).ppv[0] == pytest.approx(20 / 22.5)
    assert mask_rates(20 / 40, 50 / 60, y, None, PRIVATE).ppv[0] == pytest.approx(20 / 30)


@given(st.lists(st.integers(0, 9), min_size=1, max_size=20).filter(lambda counts: sum(counts) >= 5))
def test_no_merged_bin_is_small_and_the_total_is_preserved(counts):
    assert not PRIVATE.is_small(np.add.reduceat(counts, merge_bins(counts, PRIVATE)[:-1])).any()
    assert smooth_histogram(np.array(counts, dtype=float), PRIVATE).sum() == pytest.approx(sum(counts))


@given(st.integers(0, 400), st.integers(0, 99))
def test_each_aggregated_point_is_the_mean_of_five_to_nine_rows_of_one_stratum(row_count, seed):
    strata = np.random.default_rng(seed).integers(3, size=row_count)
    points = np.eye(max(row_count, 1))[:row_count]  # one-hot, so that a mean identifies its rows
    means, group_strata = aggregate_points(points, strata, PRIVATE)
    members = means > 0
    assert set(members.sum(axis=1)) <= set(range(5, 10))
    assert all(set(strata[flags]) == {stratum} for flags, stratum in zip(members, group_strata, strict=True))
    assert members.sum() == sum(size for size in np.bincount(strata) if size >= 5)


def test_aggregated_points_preserve_the_covariance():
    points = np.random.default_rng(0).multivariate_normal([0, 0], [[1, 0.7], [0.7, 1]], 2000)
    means, _ = aggregate_points(points, np.zeros(2000, dtype=int), PRIVATE)
    assert np.cov(means.T) == pytest.approx(np.cov(points.T), abs=0.06)


def test_the_four_most_extreme_values_do_not_affect_winsorized_values():
    values = np.arange(30.0)
    np.testing.assert_array_equal(
        winsorize_values(values, PRIVATE), winsorize_values(np.where(values > 25, 1e6, values), PRIVATE)
    )


@given(st.integers(0, 99))
def test_coarsened_thresholds_never_isolate_a_small_count(seed):
    y, risk = np.arange(90) % 3 // 2, np.random.default_rng(seed).random(90).round(2)
    bins = np.digitize(risk, coarsen_thresholds(y, risk, np.unique(risk), PRIVATE))
    assert bins.min() == 1
    assert not PRIVATE.is_small(pd.crosstab(bins, y)).any()
