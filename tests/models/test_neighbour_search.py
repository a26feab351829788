"""The optimised neighbour searches equal a brute-force search."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from clinsift.models._kernels.neighbours import compute_neighbour_means
from clinsift.studies.groc.algorithms.count_models import compute_neighbour_votes


def compute_brute_force_mean(query, rows, target, count):
    shared = (~np.isnan(rows - query)).sum(axis=1)
    usable = (shared > 0) & ~np.isnan(target)
    if not usable.any():
        return 0
    distance = np.nansum((rows - query)[usable] ** 2, axis=1) / shared[usable]
    return target[usable][distance <= np.sort(distance)[:count][-1] + 1e-11].mean()


@pytest.mark.parametrize("missing", [0, 0.2, 0.85])
@pytest.mark.parametrize("count", [1, 4, 200])
def test_neighbour_means_handle_ties_and_missing_values(missing, count):
    rng = np.random.default_rng(count)
    table = 0.7 * rng.integers(6, size=(100, 4))
    table[rng.random(table.shape) < missing] = np.nan
    queries, rows = table[:20], table[20:]
    expected = [[compute_brute_force_mean(query, rows, target, count) for target in rows.T] for query in queries]
    assert_allclose(compute_neighbour_means(queries, rows, rows, np.ones((20, 4), dtype=bool), count), expected)


def test_votes_on_an_item_with_no_ties_are_those_of_the_nearest_rows():
    rng = np.random.default_rng(0)
    values, counts = np.sort(rng.normal(size=60)), np.array([7, 1, 20, 100])
    tables = np.eye(3, 2)[rng.integers(3, size=(4, 60))]  # each value has one row of either class, or none
    for table, votes in zip(tables, compute_neighbour_votes(values, tables, counts.astype(float), 0), strict=True):
        present = table.any(axis=1)
        nearest = table[present, 1][np.abs(values[:, None] - values[present]).argsort(axis=1)]
        assert_allclose(votes, [nearest[:, :count].mean(axis=1) > 0.5 for count in counts])
