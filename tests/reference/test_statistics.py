"""Descriptive and validation statistics against R. The scripts in this directory made the answers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from builders import load_r_results, load_r_table, make_test_cohort
from clinsift.data.sources import load_data_sources
from clinsift.describe.components import compute_mixed_components
from clinsift.describe.group_tests import SIMULATED_TABLE_COUNT, run_exact_test
from clinsift.describe.screening import has_near_zero_variance
from clinsift.describe.table_one import compute_table_one
from clinsift.models.encoding import Sample
from clinsift.studies.catalogue import load_cohort
from clinsift.validation.auc import delong
from clinsift.validation.calibration import calibration_curve, calibration_intercept, calibration_slope
from clinsift.validation.sample_size import riley_sample_size
from clinsift.validation.stability import nogueira_stability

R, PLANNING = load_r_results(), load_r_results("planning_answers")
MIXED = load_r_table("mixed")
NUMBERS, FACTORS = list(MIXED.filter(like="x")), list(MIXED.filter(like="f"))
Y = MIXED["y"].to_numpy()


@pytest.mark.parametrize("case", R["delong"])
def test_delong_interval_matches_proc(case):
    actual = delong(Y, np.array(R["delong"][case]["score"], dtype=float))
    assert_allclose([actual.low, actual.estimate, actual.high], R["delong"][case]["interval"], atol=1e-10, rtol=0)


@pytest.mark.skipif(not load_data_sources()["vienna"].is_available, reason="the Vienna data are absent")
def test_crp_alone_on_vienna_matches_proc():
    cohort = load_cohort("vienna")
    known = cohort.values["CRP"].notna().to_numpy()
    actual = delong(cohort.outcome[known], cohort.values["CRP"].to_numpy()[known])
    assert_allclose([actual.estimate, actual.low, actual.high], [0.596841, 0.580086, 0.613597], atol=5e-7, rtol=0)


@pytest.mark.parametrize("case", R["near_zero"])
def test_near_zero_variance_matches_caret(case):
    values = np.repeat([*range(len(case["counts"])), np.nan], [*case["counts"], case["missing"]])
    assert has_near_zero_variance(values) == case["flagged"]


def test_table_one_matches_r_with_missing_values():
    names = NUMBERS + FACTORS
    masked_columns = {name: MIXED[name].mask(MIXED.index % 11 == index) for index, name in enumerate(names)}
    cohort = make_test_cohort(MIXED[["y"]].assign(**masked_columns))
    rows = compute_table_one(cohort, Sample.from_cohort(cohort), names)
    assert_allclose([row.p_value for row in rows], [R["table_one"][name]["p"] for name in names], rtol=1e-9)
    for row in rows[: len(NUMBERS)]:
        expected = R["table_one"][row.variable]
        assert_allclose([row.mean, row.sd], [expected["mean"], expected["sd"]], rtol=1e-9)


@pytest.mark.parametrize("case", R["fisher"]["listed"])
def test_exact_test_matches_fisher_test(case):
    p, name = run_exact_test(np.array(case["table"]))
    assert name == "exact"
    assert_allclose(p, case["p"], rtol=1e-7)


def test_a_table_too_large_to_list_gets_the_chi_squared_test():
    case = R["fisher"]["too_many"]
    p, name = run_exact_test(np.array(case["table"]))
    assert name == "chi-squared"
    assert_allclose(p, case["chi_squared"], rtol=1e-9)
    assert_allclose(p, case["p"], atol=1e-3)


def test_a_sparse_table_too_large_to_list_is_simulated():
    case = R["fisher"]["too_many_and_sparse"]
    p, name = run_exact_test(np.array(case["table"]))
    assert name == "exact, simulated"
    assert_allclose(p, case["p"], atol=3 * np.sqrt(case["p"] * (1 - case["p"]) / SIMULATED_TABLE_COUNT))


@pytest.mark.parametrize(("method", "names"), [("PCA", NUMBERS), ("MCA", FACTORS), ("FAMD", NUMBERS + FACTORS)])
def test_components_match_factominer(method, names):
    table = MIXED[:60].assign(f3=lambda rows: (rows["x6"] > 0).astype("category"))
    actual, expected = compute_mixed_components(table[names]), R["components"][method]
    scores = actual.scores[:, :3] * np.sign(actual.scores[0, :3] * expected["scores"][0])
    assert actual.method == method
    assert_allclose(actual.eigenvalues, expected["eigenvalues"], atol=1e-9, rtol=0)
    assert_allclose(scores, expected["scores"], atol=1e-9, rtol=0)
    assert_allclose(actual.contributions.iloc[:, :3], expected["contributions"], atol=1e-9, rtol=0)


@pytest.mark.parametrize("weighting", ["plain", "weighted"])
def test_calibration_matches_glm(weighting):
    expected = R["calibration"][weighting]
    weights = MIXED["w"].to_numpy() if weighting == "weighted" else np.ones(len(Y))
    arguments = Y, expit(1.2 * MIXED["x1"] - MIXED["x2"] + 0.3).to_numpy(), weights
    assert_allclose(calibration_slope(*arguments), expected["slope"], atol=1e-7)
    assert_allclose(calibration_intercept(*arguments), expected["intercept"], atol=1e-7)
    assert_allclose(calibration_curve(*arguments, np.array(expected["at"])), expected["curve"], atol=1e-7)


@pytest.mark.parametrize("case", PLANNING["sample_size"])
def test_sample_size_matches_pmsampsize_given_its_r_squared(case, monkeypatch):
    monkeypatch.setattr("clinsift.validation.sample_size.cox_snell_from_auc", lambda *_: case["r_squared"])
    size = riley_sample_size(case["parameters"], case["prevalence"], case["auc"])
    assert [size.for_shrinkage, size.for_optimism, size.for_overall_risk] == case["criteria"]
    assert size.minimum == case["minimum"]


@pytest.mark.parametrize("case", PLANNING["sample_size"])
def test_r_squared_is_within_the_simulation_error_of_pmsampsize(case):
    # pmsampsize simulates a million people, which leaves a standard error of up to 0.0006.
    size = riley_sample_size(case["parameters"], case["prevalence"], case["auc"])
    assert_allclose(size.r_squared, case["r_squared"], atol=0.0015)


@pytest.mark.parametrize("case", PLANNING["stability"])
def test_stability_index_matches_stabm(case):
    assert_allclose(nogueira_stability(np.array(case["selected"], dtype=bool)).estimate, case["index"], atol=1e-10)
