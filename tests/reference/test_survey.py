"""Design-based estimates against R's survey package, with lonely clusters set to "adjust"."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from builders import REFERENCE_DIRECTORY, load_r_results, make_test_cohort
from clinsift.data.design import Design
from clinsift.describe.odds_ratios import compute_odds_ratios
from clinsift.studies.depression.interpretation import fit_regression
from clinsift.validation.survey import Survey
from clinsift.validation.survey_regression import survey_logistic

R = load_r_results("survey_answers")
TABLE = pd.read_csv(REFERENCE_DIRECTORY / "survey.csv")
COHORT = make_test_cohort(TABLE)


def assert_agree(estimates, expected, start=0):
    assert_allclose([estimate.estimate for estimate in estimates], expected["estimate"][start:], rtol=1e-5)
    assert_allclose([estimate.se for estimate in estimates], expected["se"][start:], rtol=1e-5)


@pytest.mark.parametrize("name", ["prevalence", "in_kind_c"])
def test_a_share_in_everyone_and_in_a_subpopulation(name):
    within = (COHORT.values["kind"] == "c").to_numpy() if name == "in_kind_c" else None
    actual = Survey(COHORT.design).mean(COHORT.outcome, within)
    assert_agree([actual], R[name])
    assert_allclose([actual.proportion_interval.low, actual.proportion_interval.high], R[name]["limits"], rtol=1e-5)


def test_a_subset_of_the_cohort_keeps_the_whole_design():
    subset = COHORT.take(np.flatnonzero(COHORT.values["kind"] == "c"))
    assert_agree([Survey(subset.design).mean(subset.outcome)], R["in_kind_c"])
    as_if_the_whole_file = make_test_cohort(TABLE[TABLE["kind"] == "c"])
    wrong = Survey(as_if_the_whole_file.design).mean(as_if_the_whole_file.outcome)
    assert wrong.se != pytest.approx(R["in_kind_c"]["se"][0], rel=0.01)


def test_logistic_regression_with_and_without_the_design():
    actual = fit_regression(COHORT, ["dose", "kind"])
    assert_agree(actual.weighted_estimates, R["adjusted"])
    assert_allclose([estimate.interval.low for estimate in actual.weighted_estimates], R["adjusted"]["low"], rtol=1e-4)
    assert_agree(actual.unweighted_estimates, R["unweighted"])


def test_crude_odds_ratios_equal_those_of_a_regression_on_one_variable():
    actual = compute_odds_ratios(COHORT, "kind", Survey(COHORT.design))
    assert_agree(actual.weighted[1:], R["crude"], start=1)
    for crude, fitted in zip(
        actual.unweighted[1:], fit_regression(COHORT, ["kind"]).unweighted_estimates[1:], strict=True
    ):
        assert (crude.estimate, crude.se) == pytest.approx((fitted.estimate, fitted.se))


@given(st.integers(0, 1000))
def test_whole_weights_equal_repeated_rows_for_estimates_but_not_for_errors(seed):
    rng = np.random.default_rng(seed)
    X, times = rng.normal(size=(80, 2)), rng.integers(2, 6, 80)
    y, rows, each = rng.binomial(1, 0.4, 80), np.repeat(np.arange(80), times), np.arange(80)
    weighted, repeated = Survey(Design(times * 1.0, 0 * each, each, each)), Survey.ignored(len(rows))
    by_weight = [weighted.mean(y), *survey_logistic(weighted, X, y)]
    by_repeat = [repeated.mean(y[rows]), *survey_logistic(repeated, X[rows], y[rows])]
    for estimate, other in zip(by_weight, by_repeat, strict=True):
        assert estimate.estimate == pytest.approx(other.estimate, abs=1e-5)
        assert estimate.se > 1.3 * other.se


def test_a_column_that_is_empty_or_separates_the_classes_has_no_estimate():
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=200), rng.binomial(1, 0.5, 200)
    X = np.column_stack([x, np.zeros(200), (y == 1) & (np.arange(200) < 20), 2 * x])
    actual = survey_logistic(Survey.ignored(200), X, y)
    assert [bool(np.isnan(estimate.estimate)) for estimate in actual] == [False, False, True, True, True]
