from itertools import product
from math import comb, prod

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.stats import ttest_ind
from sklearn.linear_model import LinearRegression

from builders import add_missing_values, make_patient_table, make_test_cohort
from clinsift.describe.chained_imputation import impute_chained
from clinsift.describe.correlation import RedundancyAnalyzer, compute_pairwise_correlation
from clinsift.describe.group_tests import run_exact_test, run_t_test
from clinsift.describe.groups import explore_group, group_variables
from clinsift.describe.screening import VariableScreen
from clinsift.describe.table_one import compute_table_one
from clinsift.models.encoding import Sample

seeds = st.integers(0, 10**6)


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=2, max_size=5))
def test_the_exact_test_matches_full_enumeration(rows):
    table = np.array(rows)
    sizes, events = table.sum(axis=1).tolist(), table[:, 1].tolist()
    assume(table.sum(axis=0).all() and np.count_nonzero(sizes) > 1)
    allocations = [counts for counts in product(*(range(size + 1) for size in sizes)) if sum(counts) == sum(events)]
    multiplicities = np.array([prod(map(comb, sizes, counts, strict=True)) for counts in allocations])
    is_extreme = multiplicities <= prod(map(comb, sizes, events, strict=True))
    assert_allclose(run_exact_test(table)[0], multiplicities[is_extreme].sum() / multiplicities.sum(), rtol=1e-10)


@pytest.mark.parametrize("table", [[[3, 4]], [[3, 0], [5, 0]], [[3, 4], [0, 0]]])
def test_the_exact_test_is_undefined_with_one_level_or_one_class(table):
    assert np.isnan(run_exact_test(np.array(table))[0])


@given(seeds)
def test_weights_in_the_t_test_count_as_repeated_rows(seed):
    rng = np.random.default_rng(seed)
    values, y, weights = rng.normal(size=(20, 2)), np.arange(20) % 2, rng.integers(1, 4, 20)
    groups = [np.repeat(values[y == label], weights[y == label], axis=0) for label in (0, 1)]
    assert_allclose(run_t_test(values, y, weights.astype(float)), ttest_ind(*groups).pvalue, rtol=1e-9)


def test_the_t_test_is_undefined_for_a_constant_an_empty_or_a_one_sided_column():
    values = np.array([[0.1, np.nan, 1], [0.1, np.nan, 2], [0.1, np.nan, 4], [0.1, np.nan, np.nan]])
    assert np.isnan(run_t_test(values, np.array([0, 0, 0, 1]), np.ones(4))).all()


def test_table_one_shows_zeros_and_missing_values():
    table = pd.DataFrame({"site": ["a", "a", "b", None, "a"], "y": [0, 0, 0, 1, 1]})
    cohort = make_test_cohort(table, {"site": {"levels": ["a", "b", "c"]}})
    [row] = compute_table_one(cohort, Sample.from_cohort(cohort), ["site"])
    assert {level: counts.tolist() for level, counts in row.level_counts.items()} == {
        "a": [2, 1],
        "b": [1, 0],
        "c": [0, 0],
    }
    assert (row.observed_counts.tolist(), row.missing_counts.tolist()) == ([3, 1], [0, 1])


@given(seeds)
def test_pairwise_correlation_matches_pandas(seed):
    rng = np.random.default_rng(seed)
    X = np.where(rng.random((15, 5)) < 0.4, np.nan, rng.normal(1000, 1, (15, 5)))
    X[:, 0] = 2
    assert_allclose(compute_pairwise_correlation(X), pd.DataFrame(X).corr(min_periods=3), atol=1e-9)


def test_the_redundancy_analyzer_finds_the_predictors_and_their_adjusted_r_squared():
    X = np.random.default_rng(0).normal(size=(200, 8))
    X[:, 0] += 3 * X[:, 5] - 2 * X[:, 2] + X[:, 7]
    r_squared = LinearRegression().fit(X[:, [5, 2, 7]], X[:, 0]).score(X[:, [5, 2, 7]], X[:, 0])
    assert RedundancyAnalyzer(X).regress_column(0) == (pytest.approx(1 - (1 - r_squared) * 199 / 196), [5, 2, 7])


def run_screen(**options):
    table = make_patient_table().assign(
        rare=["yes"] + ["no"] * 119, sparse=np.where(np.arange(120) < 50, np.arange(120), np.nan)
    )
    cohort = make_test_cohort(add_missing_values(table.assign(twin=table["strong"] * 2), "strong"))
    sample, names = Sample.from_cohort(cohort), cohort.schema.list_predictors()
    return {entry.variable: entry for entry in VariableScreen().find_dropped_variables(sample, names, **options)}


def test_the_screen_gives_its_reasons_and_keeps_the_more_complete_duplicate():
    dropped = run_screen()
    reasons = {"strong": "redundant", "rare": "near-zero variance", "sparse": "mostly missing"}
    assert {name: entry.reason for name, entry in dropped.items()} == reasons
    assert dropped["strong"].predictors[0] == "twin"


def test_the_screen_keeps_forced_and_exempt_variables():
    assert list(run_screen(forced=["strong", "rare", "sparse"])) == ["twin"]
    assert list(run_screen(redundancy_exempt=["twin"])) == ["rare", "sparse"]


def test_chained_imputation_copies_observed_values_from_similar_rows():
    complete = make_patient_table(200)[["strong"]].assign(twin=lambda table: 2 * table["strong"])
    complete["sign"] = (complete["strong"] > 0).astype("category")
    table = add_missing_values(complete, "twin", "sign")
    imputed, is_missing = impute_chained(table, np.random.default_rng(0)), table["twin"].isna()
    pd.testing.assert_frame_equal(imputed.where(table.notna()), table)
    assert imputed["twin"].isin(table["twin"].dropna()).all()
    assert imputed["twin"][is_missing].corr(complete["twin"][is_missing]) > 0.95
    assert (imputed["sign"] == complete["sign"])[table["sign"].isna()].mean() > 0.85


def test_exploring_a_group_ranks_its_variables_and_skips_those_that_never_vary():
    cohort = make_test_cohort(
        add_missing_values(make_patient_table(300), "weak", "colour").assign(constant=1, empty=np.nan)
    )
    exploration = explore_group("all", cohort.values, cohort.outcome, np.random.default_rng(0))
    assert list(exploration.table)[:2] == ["strong", "weak"]
    assert (exploration.components.method, len(exploration.table.columns)) == ("FAMD", 4)
    assert exploration.best_pair_auc > exploration.component_auc.max()
    assert explore_group("none", cohort.values[["constant", "empty"]], cohort.outcome, np.random.default_rng(0)) is None


def test_variables_are_grouped_under_their_labels():
    schema = make_test_cohort(
        make_patient_table(), {"weak": {"group": "lab"}}, groups={"lab": {"label": "Blood"}}
    ).schema
    assert group_variables(schema, ["strong", "weak"]) == {"Blood": ["weak"], "Other variables": ["strong"]}
