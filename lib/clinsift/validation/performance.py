"""The selected candidate's performance, with every choice made on in-bag rows and scored on out-of-bag rows."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.validation.bias_correction import (
    BootstrapReplicate,
    Contest,
    Scores,
    concatenate_repeats,
    score_replicate_winners,
)
from clinsift.validation.calibration import brier, calibration_curve, calibration_intercept, calibration_slope
from clinsift.validation.cut_off import CutOffRule, ThresholdMetrics
from clinsift.validation.engine import OutOfFold
from clinsift.validation.interval import Interval, wilson
from clinsift.validation.metrics import Accuracy

RISK_GRID = np.arange(1, 100) / 100
FLAGGED_PROPORTIONS = np.array([0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1])


@dataclass(frozen=True)
class CutOffPerformance:
    """`risk` is the cut-off selected on all rows, and `meets_target` is whether it meets the target on those rows."""

    rule: CutOffRule
    prevalence: float
    risk: float
    meets_target: bool
    ppv: Interval
    npv: Interval
    sensitivity: Interval
    specificity: Interval
    flagged: Interval


@dataclass(frozen=True)
class Baseline:
    """The scores of a model that has no predictors."""

    prevalence: float
    accuracy: float
    brier: float
    auc: float = 0.5


@dataclass(frozen=True)
class Calibration:
    slope: Interval
    intercept: Interval
    curve: pd.DataFrame  # by predicted risk


@dataclass(frozen=True)
class Performance:
    """The curves have the columns estimate, low and high.

    Like every metric here, `calibration` follows each replicate's winner. Model families calibrate differently, so
    `winner_calibration` is that of the candidate that is saved.
    """

    auc: Interval
    accuracy: Interval
    brier: Interval
    calibration: Calibration
    winner_calibration: Calibration
    cut_off: CutOffPerformance
    baseline: Baseline
    net_benefit: pd.DataFrame  # by threshold
    net_gain: pd.DataFrame  # the same, less the better of treating all and none, on the same rows
    ppv_by_proportion: pd.DataFrame  # by proportion flagged
    sensitivity_by_proportion: pd.DataFrame
    risk_histogram: pd.DataFrame  # by risk bin; a column for each class


def assess(
    predictions: OutOfFold, contest: Contest, rule: CutOffRule, jobs: int = 1, ceiling: float = np.inf
) -> Performance:
    """Estimate a binary outcome's calibration, net benefit and cut-off rates, each corrected for the selection.

    Parameters
    ----------
    predictions : OutOfFold
        Every candidate's out-of-fold risks.
    contest : Contest
        The selection on `predictions`, from `run_contest`.
    rule : CutOffRule
        Selects the cut-off, on all rows and again in each replicate.
    jobs : int, default 1
        Worker processes; 0 uses every core. The result does not depend on it.
    ceiling : float, default inf
        The maximum of the cut-off that is selected on all rows.

    Returns
    -------
    Performance
        It has `auc`, `accuracy`, `brier`, `calibration`, `cut_off`, `baseline` and `net_benefit`.
    """
    design, winners, seed = predictions.design, contest.winners, contest.seed
    scores = score_replicate_winners(partial(_score_replicate, predictions, rule), design, winners, seed, jobs)
    all_rows, repeat_count = np.arange(len(predictions.y)), len(predictions.risks)
    y, risk, weights = concatenate_repeats(predictions, contest.winner, all_rows, design.weights)
    thresholds = ThresholdMetrics(y, risk, weights)
    subject_counts = np.tile(design.subject_fractions, repeat_count) / repeat_count
    cut_off, meets_target = thresholds.select_cut_off(rule, subject_counts, ceiling)
    prevalence = float(np.average(predictions.y, weights=design.weights))
    rates = (Interval.from_draws(scores[name]) for name in ("ppv", "npv", "sensitivity", "specificity", "flagged"))
    net_gain = compute_pointwise_intervals(scores["net_gain"], RISK_GRID, "threshold")
    by_proportion = partial(compute_pointwise_intervals, grid=FLAGGED_PROPORTIONS, name="flagged")
    return Performance(
        auc=contest.auc,
        accuracy=Interval.from_draws(scores["accuracy"]),
        brier=Interval.from_draws(scores["brier"]),
        calibration=evaluate_calibration(predictions, winners, seed, jobs),
        winner_calibration=evaluate_calibration(predictions, np.full_like(winners, contest.winner), seed, jobs),
        cut_off=CutOffPerformance(rule, rule.prevalence or prevalence, cut_off, meets_target, *rates),
        baseline=Baseline(prevalence, max(prevalence, 1 - prevalence), prevalence * (1 - prevalence)),
        net_benefit=compute_pointwise_intervals(scores["net_benefit"], RISK_GRID, "threshold"),
        net_gain=_apply_wilson_bound(net_gain, thresholds, float(design.subject_fractions.sum())),
        ppv_by_proportion=by_proportion(scores["ppv_by_proportion"]),
        sensitivity_by_proportion=by_proportion(scores["sensitivity_by_proportion"]),
        risk_histogram=_compute_risk_histogram(y, risk, weights),
    )


def evaluate_calibration(predictions: OutOfFold, winners: Ints, seed: int, jobs: int = 1) -> Calibration:
    scores = score_replicate_winners(partial(_score_calibration, predictions), predictions.design, winners, seed, jobs)
    slope, intercept = (Interval.from_draws(scores[name], median=True) for name in ("slope", "intercept"))
    return Calibration(slope, intercept, compute_pointwise_intervals(scores["curve"], RISK_GRID, "risk"))


def compute_treat_all_net_benefit(prevalence: float, thresholds: Floats) -> Floats:
    """Compute the decision curve's reference of treating every subject."""
    return prevalence - (1 - prevalence) * thresholds / (1 - thresholds)


def compute_pointwise_intervals(replicates: Floats, grid: Floats | Ints, name: str) -> pd.DataFrame:
    """Compute an interval for each column of `replicates`, indexed by `grid`."""
    return pd.DataFrame([vars(Interval.from_draws(column)) for column in replicates.T], pd.Index(grid, name=name))


def _apply_wilson_bound(gain: pd.DataFrame, thresholds: ThresholdMetrics, subject_count: float) -> pd.DataFrame:
    """Cap the lower limit at 0 unless Wilson's intervals put flagged rows above the threshold and the rest below it.

    The bootstrap has no variance where a few subjects all have the same outcome.
    """
    rates, is_significant = thresholds.compute_rates(RISK_GRID), []
    for threshold, ppv, npv, flagged in zip(RISK_GRID, rates.ppv, rates.npv, np.nan_to_num(rates.flagged), strict=True):
        below = wilson(1 - npv, max(1, round(subject_count * (1 - flagged))))
        is_significant.append(below.high < threshold < wilson(ppv, max(1, round(subject_count * flagged))).low)
    return gain.assign(low=np.minimum(gain["low"], np.where(is_significant, np.inf, 0)))


def _score_replicate(predictions: OutOfFold, rule: CutOffRule, winner: int, replicate: BootstrapReplicate) -> Scores:
    repeat_count, rows = len(predictions.risks), np.flatnonzero(replicate.in_bag_counts)
    in_bag = ThresholdMetrics(*concatenate_repeats(predictions, winner, rows, replicate.in_bag_weights))
    subject_counts = (replicate.in_bag_counts * predictions.design.subject_fractions)[rows]
    cut_off, _ = in_bag.select_cut_off(rule, np.tile(subject_counts, repeat_count) / repeat_count)
    proportion_cut_offs = in_bag.find_cut_offs_for_proportions(FLAGGED_PROPORTIONS, rule.prevalence)

    y, risk, weights = concatenate_repeats(predictions, winner, replicate.out_of_bag_rows, replicate.out_of_bag_weights)
    out_of_bag = ThresholdMetrics(y, risk, weights)
    cut_off_rates = vars(out_of_bag.compute_rates(np.array([cut_off]), rule.prevalence))
    proportion_rates = out_of_bag.compute_rates(proportion_cut_offs, rule.prevalence)
    net_benefit = out_of_bag.compute_net_benefit(RISK_GRID)
    treat_all = compute_treat_all_net_benefit(float(weights @ y / weights.sum()), RISK_GRID)
    return {
        **{name: np.nan if np.isnan(cut_off) else value[0] for name, value in cut_off_rates.items()},
        "accuracy": Accuracy().score_sample(y, risk, weights),
        "brier": brier(y, risk, weights),
        "net_benefit": net_benefit,
        "net_gain": net_benefit - np.maximum(0, treat_all),
        "ppv_by_proportion": proportion_rates.ppv,
        "sensitivity_by_proportion": proportion_rates.sensitivity,
    }


def _score_calibration(predictions: OutOfFold, winner: int, replicate: BootstrapReplicate) -> Scores:
    out_of_bag = concatenate_repeats(predictions, winner, replicate.out_of_bag_rows, replicate.out_of_bag_weights)
    return {
        "slope": calibration_slope(*out_of_bag),
        "intercept": calibration_intercept(*out_of_bag),
        "curve": calibration_curve(*out_of_bag, RISK_GRID),
    }


def _compute_risk_histogram(y: Ints, risk: Floats, weights: Floats) -> pd.DataFrame:
    edges = np.linspace(0, min(1, np.ceil(risk.max() * 10 + 1e-9) / 10), 21)
    totals = np.array([np.histogram(risk, edges, weights=weights * (y == label))[0] for label in (0, 1)]).T
    return pd.DataFrame(totals / totals.sum(axis=0), pd.IntervalIndex.from_breaks(edges))
