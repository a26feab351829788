"""Each metric against scikit-learn or a plain count."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.metrics import brier_score_loss, roc_auc_score

from clinsift.errors import InputError
from clinsift.validation.auc import FoldRanking, auc, delong
from clinsift.validation.calibration import brier, calibration_curve, calibration_intercept, calibration_slope
from clinsift.validation.cut_off import CutOffRule, ThresholdMetrics
from clinsift.validation.interval import Interval
from clinsift.validation.stability import compute_risk_instability, nogueira_stability

seeds = st.integers(0, 10**6)
CUT_OFFS = np.array([0.1, 0.25, 0.5, 0.9])


def make_tied_risks(seed, rows=60):
    rng = np.random.default_rng(seed)
    risk = np.append([0, 1], rng.integers(11, size=rows - 2) / 10)
    return rng.binomial(1, risk), risk, rng.lognormal(size=rows)


@given(seeds)
def test_weighted_auc_and_brier_score_match_scikit_learn(seed):
    y, risk, weights = make_tied_risks(seed)
    assert_allclose(auc(y, risk, weights), roc_auc_score(y, risk, sample_weight=weights), rtol=1e-12)
    assert_allclose(brier(y, risk, weights), brier_score_loss(y, risk, sample_weight=weights), rtol=1e-12)


@given(seeds)
def test_auc_within_folds_is_a_count_of_pairs_averaged_over_repeats(seed):
    rng, (y, _, weights) = np.random.default_rng(seed), make_tied_risks(seed)
    risks, folds = rng.integers(5, size=(2, 3, 60)) / 4, rng.integers(8, size=(2, 60))
    pairs = np.outer(weights * y, weights * (1 - y)) * (folds[:, None, :, None] == folds[:, None, None, :])
    right = (np.sign(risks[..., :, None] - risks[..., None, :]) + 1) / 2
    expected = ((pairs * right).sum(axis=(2, 3)) / pairs.sum(axis=(2, 3))).mean(axis=0)
    assert_allclose(FoldRanking(y, risks, folds).auc(weights[:, None])[:, 0], expected, rtol=1e-12)


def test_auc_is_undefined_with_one_class_and_its_interval_with_one_case():
    assert np.isnan(auc(np.zeros(3, int), np.arange(3.0)))
    assert_allclose(list(vars(delong(np.array([0, 0, 1]), np.arange(3.0))).values()), [1, np.nan, np.nan])


@given(seeds, st.sampled_from([None, 0.05, 0.27]))
def test_rates_at_a_cut_off_match_a_plain_count(seed, prevalence):
    y, risk, weights = make_tied_risks(seed)
    rates = ThresholdMetrics(y, risk, weights).compute_rates(CUT_OFFS, prevalence)
    if prevalence:
        weights = weights * np.where(y, prevalence / (weights @ y), (1 - prevalence) / (weights @ (1 - y)))
    for index, flagged in enumerate(risk >= CUT_OFFS[:, None]):
        ratios = [(y, flagged), (1 - y, ~flagged), (flagged, y), (~flagged, 1 - y), (flagged, 1)]
        expected = [np.average(what, weights=weights * among) for what, among in ratios]
        assert_allclose([rate[index] for rate in vars(rates).values()], expected, atol=1e-12)


@given(seeds)
def test_net_benefit_matches_a_plain_count(seed):
    y, risk, weights = make_tied_risks(seed)
    expected = [
        np.average((risk >= threshold) * np.where(y, 1, -threshold / (1 - threshold)), weights=weights)
        for threshold in CUT_OFFS
    ]
    assert_allclose(ThresholdMetrics(y, risk, weights).compute_net_benefit(CUT_OFFS), expected, atol=1e-12)


@given(seeds, st.sampled_from([0.6, 0.8, 0.99]), st.integers(1, 40))
def test_the_chosen_cut_off_is_the_one_that_a_full_search_finds(seed, target, min_flagged):
    y, risk, weights = make_tied_risks(seed)
    ppv = {
        threshold: np.average(y, weights=weights * (risk >= threshold))
        for threshold in set(risk)
        if (risk >= threshold).sum() >= min_flagged
    }
    meeting = [threshold for threshold in ppv if ppv[threshold] >= target]
    expected = (min(meeting), True) if meeting else (max(ppv, key=ppv.get), False)
    assert ThresholdMetrics(y, risk, weights).select_cut_off(CutOffRule(target, min_flagged), np.ones(60)) == expected


def test_a_candidate_with_an_undefined_risk_has_no_auc_and_the_others_keep_theirs():
    risks = np.array([[[0.1, np.nan, 0.8], [0.1, 0.2, 0.8]]])
    actual = FoldRanking(np.array([0, 0, 1]), risks, np.zeros((1, 3), dtype=int)).auc(np.ones((3, 1)))
    assert_allclose(actual[:, 0], [np.nan, 1])


def test_there_is_no_cut_off_when_too_few_people_exist():
    cut_off, met = ThresholdMetrics(*make_tied_risks(0)).select_cut_off(CutOffRule(0.5, 31), np.full(60, 0.5))
    assert np.isnan(cut_off)
    assert not met


@given(seeds, st.floats(0.01, 1))
def test_flagging_finds_the_highest_cut_off_that_reaches_a_share(seed, proportion):
    y, risk, weights = make_tied_risks(seed)
    expected = max(
        threshold for threshold in risk if np.average(risk >= threshold, weights=weights) >= proportion - 1e-12
    )
    assert ThresholdMetrics(y, risk, weights).find_cut_offs_for_proportions(np.array([proportion])) == expected


def test_calibration_is_undefined_where_the_data_cannot_tell():
    y, ones = np.array([0, 0, 1, 1]), np.ones(4)
    assert np.isnan(calibration_slope(y, np.full(4, 0.3), ones))
    assert np.isnan(calibration_slope(y, np.array([0.1, 0.2, 0.8, 0.9]), ones))
    assert np.isnan(calibration_intercept(0 * y, np.full(4, 0.3), ones))


def test_the_calibration_curve_stops_at_the_risks_that_were_seen():
    y, risk, weights = make_tied_risks(0, rows=300)
    curve = calibration_curve(y, 0.2 + risk / 2, weights, np.array([0.1, 0.3, 0.6, 0.8]))
    assert np.isnan(curve).tolist() == [True, False, False, True]


def test_an_interval_skips_undefined_draws_unless_they_are_half_or_more():
    draws = np.arange(101.0)
    assert Interval.from_draws(np.append(draws, np.full(100, np.nan))) == Interval(50, 2.5, 97.5)
    assert not Interval.from_draws(np.append(draws, np.full(101, np.nan))).is_defined


@pytest.mark.parametrize("chance", [[0.9, 0.8, 0.5, 0.2, 0.1, 0.1, 0.05, 0.05], [0.95] * 3 + [0.1] * 20])
def test_the_stability_interval_covers_the_true_index_95_times_in_100(chance):
    rng, chance = np.random.default_rng(0), np.array(chance)
    truth = 1 - np.mean(chance * (1 - chance)) / (chance.mean() * (1 - chance.mean()))
    covered = [truth in nogueira_stability(rng.random((200, len(chance))) < chance) for _ in range(5000)]
    assert 0.93 < np.mean(covered) < 0.97


@pytest.mark.parametrize("selected", [np.ones((5, 3), bool), np.zeros((5, 3), bool), np.array([[True, False]])])
def test_stability_is_undefined_when_there_was_no_choice_or_one_run(selected):
    assert not nogueira_stability(selected).is_defined


def test_instability_weights_each_persons_change_in_risk():
    actual = compute_risk_instability(np.array([0.2, 0.6]), np.array([[0.1, 0.4], [0.3, 0.8]]), np.array([3, 1]), 0.5)
    assert_allclose([actual.mean_change, actual.reclassified_proportion], [0.125, 0.125])


def test_an_interval_takes_a_given_estimate_and_rounds_discrete_limits_outwards():
    assert Interval.from_draws(np.arange(101.0), estimate=7, discrete=True) == Interval(7, 2, 98)


def test_auc_refuses_an_outcome_that_is_not_coded_0_and_1():
    with pytest.raises(InputError, match="coded 0 and 1, got 2"):
        auc(np.array([1, 2, 1, 2]), np.arange(4.0))
