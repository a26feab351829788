"""External validation against rms, pROC and survey (make_external_answers.R), and against pmvalsampsize."""

from dataclasses import astuple

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit, logit, stdtrit

from builders import load_r_results, load_r_table
from clinsift.data.design import Design
from clinsift.validation.external import DesignBasedEvaluator
from clinsift.validation.external_size import compute_validation_sample_size

ANSWERS, TABLE = load_r_results("external_answers"), load_r_table("external")
Y, RISK, ROWS = TABLE["y"].to_numpy(), TABLE["risk"].to_numpy(), np.arange(len(TABLE))
DESIGN = Design(TABLE["weight"].to_numpy(float), TABLE["stratum"].to_numpy(), ROWS, TABLE["cluster"].to_numpy())
PLAIN = DesignBasedEvaluator(Design.from_row_count(len(Y)))


def test_a_simple_sample_matches_val_prob_and_delong():
    actual, expected = PLAIN.evaluate_event(Y, RISK), ANSWERS["plain"]
    ours = actual.auc, actual.brier, actual.calibration_slope, actual.calibration_intercept
    assert_allclose(
        [interval.estimate for interval in ours], [expected[k] for k in ("auc", "brier", "slope", "intercept")], 1e-6
    )
    area = actual.auc.estimate
    error = (logit(actual.auc.high) - logit(area)) / stdtrit(len(Y) - 1, 0.975) * area * (1 - area)
    assert error == pytest.approx(expected["delong_se"], rel=0.005)  # pROC's divisors are each class's size less 1


def test_a_weighted_clustered_sample_matches_survey():
    evaluator, expected = DesignBasedEvaluator(DESIGN), ANSWERS["design"]
    actual, rates = evaluator.evaluate_event(Y, RISK), evaluator.evaluate_cut_off(Y, RISK, 0.3)
    for name in "calibration_intercept", "calibration_slope", "observed_to_expected", "brier", "prevalence":
        assert_allclose(astuple(getattr(actual, name)), expected[name], 1e-5, err_msg=name)
    for name in "ppv", "npv", "sensitivity", "specificity":
        assert_allclose(astuple(rates[name]), expected[name], 1e-5, err_msg=name)
    assert_allclose(actual.curve.iloc[[0, -1]], expected["curve_ends"], 1e-5)
    assert_allclose(actual.net_benefit.loc[0.2], expected["net_benefit"], 1e-5)
    assert_allclose(actual.net_gain.loc[0.2], expected["net_gain"], 1e-5)
    assert actual.auc.estimate == pytest.approx(expected["auc"][0], rel=1e-6)
    assert_allclose(astuple(actual.auc), expected["auc"], atol=0.001)  # R's interval is from the jackknife


@pytest.mark.parametrize(
    "plan", load_r_results("validation_size_answers")["plans"], ids=lambda plan: plan["prevalence"]
)
def test_sample_sizes_match_pmvalsampsize(plan):
    points, mass = np.polynomial.hermite_e.hermegauss(100)
    size = compute_validation_sample_size(
        plan["prevalence"], plan["auc"], plan["log_odds"][0] + plan["log_odds"][1] * points, mass
    )
    assert_allclose(astuple(size), plan["criteria"], 0.01)  # it searches a grid, and simulates the log odds


def test_repeating_every_person_changes_no_estimate_and_narrows_no_interval():
    subject_ids = np.tile(ROWS, 3)
    repeated = DesignBasedEvaluator(
        Design(np.ones(len(subject_ids)), 0 * subject_ids, subject_ids, subject_ids)
    ).evaluate_event(Y[subject_ids], RISK[subject_ids])
    once = PLAIN.evaluate_event(Y, RISK)
    for name in "auc", "brier", "calibration_intercept", "calibration_slope", "observed_to_expected":
        assert_allclose(astuple(getattr(repeated, name)), astuple(getattr(once, name)), 1e-6)


def test_two_classes_as_columns_give_the_figures_of_one_event():
    both, event = PLAIN.evaluate_classes(Y, np.column_stack([1 - RISK, RISK])), PLAIN.evaluate_event(Y, RISK)
    assert_allclose([astuple(both["auc"]), astuple(both["brier"])], [astuple(event.auc), astuple(event.brier)])


@pytest.mark.parametrize("shift", [-9, 0, 6])
def test_a_known_miscalibration_is_recovered_however_far_out_the_risks_are(shift):
    moved, actual = PLAIN.evaluate_event(Y, expit(logit(RISK) + shift)), PLAIN.evaluate_event(Y, RISK)
    assert moved.calibration_intercept.estimate == pytest.approx(
        actual.calibration_intercept.estimate - shift, abs=1e-5
    )
    assert moved.calibration_slope.estimate == pytest.approx(actual.calibration_slope.estimate, abs=1e-5)


def test_a_few_people_with_no_event_do_not_make_a_model_clearly_better():
    def get_lower_gain_limit(cleared):
        risk = np.full(len(Y), 0.4)
        risk[np.flatnonzero(Y == 0)[:cleared]] = 0.01
        return PLAIN.evaluate_event(Y, risk).net_gain.loc[0.05, "low"]

    assert get_lower_gain_limit(8) <= 0 < get_lower_gain_limit(150)


def test_what_cannot_be_estimated_is_undefined_and_never_zero():
    constant, perfect = PLAIN.evaluate_event(Y, np.full(len(Y), 0.3)), PLAIN.evaluate_event(Y, 0.2 + 0.6 * Y)
    assert (constant.auc.estimate, perfect.auc.estimate) == (0.5, 1)
    assert not constant.calibration_slope.is_defined
    assert not perfect.calibration_slope.is_defined
    assert constant.curve.empty
    none_flagged = PLAIN.evaluate_cut_off(Y, RISK, 1)
    assert not none_flagged["ppv"].is_defined
    assert none_flagged["sensitivity"].estimate == 0 < none_flagged["sensitivity"].high
