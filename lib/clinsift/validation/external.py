"""The performance of prespecified risks in a cohort.

Nothing is selected or refitted, so each metric has a variance by Taylor linearisation. That respects weights, strata,
clusters and repeated subjects, and needs no resampling.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit, logit

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.design import Design
from clinsift.models.logistic import add_intercept_column, fit_logistic
from clinsift.validation.calibration import make_curve_terms
from clinsift.validation.interval import Interval, wilson
from clinsift.validation.metrics import Brier
from clinsift.validation.performance import RISK_GRID
from clinsift.validation.survey import Estimate, Survey, estimate_from_influence

UNDEFINED = Interval(np.nan, np.nan, np.nan)
_CURVE_POINTS = 100
# Trees can give a risk of exactly 0 or 1. An equation's tiny risks are real, and keep their own log odds.
_EXTREME_RISK = 1e-4
# An interval this wide, in log odds, marks a spline that separates the classes.
_SEPARATION_WIDTH = 30


@dataclass(frozen=True)
class EventPerformance:
    """One class against the rest. The curves have the columns estimate, low and high."""

    prevalence: Interval
    mean_risk: float
    auc: Interval
    brier: Interval
    observed_to_expected: Interval
    calibration_intercept: Interval
    calibration_slope: Interval
    curve: pd.DataFrame  # by predicted risk
    net_benefit: pd.DataFrame  # by threshold
    net_gain: pd.DataFrame  # the same, less the better of treating all and none


class DesignBasedEvaluator:
    """Scores risks against outcomes under one sampling design."""

    def __init__(self, design: Design) -> None:
        self._survey, self._units, self._weights = Survey(design), design.units, design.weights
        self._rows, self._subject_fractions = np.arange(len(design.weights)), design.subject_fractions

    def evaluate_event(self, y: Ints, risk: Floats) -> EventPerformance:
        log_odds = compute_unclipped_log_odds(risk)
        benefit, gain = self._estimate_net_benefit(y, risk)
        return EventPerformance(
            prevalence=self.estimate_proportion(y == 1),
            mean_risk=float(np.average(risk, weights=self._weights)),
            auc=self.estimate_auc(y, risk[:, None], [1]),
            brier=self._survey.mean(Brier().score_rows(y, risk)).proportion_interval,
            observed_to_expected=self._estimate_observed_to_expected(y, risk),
            calibration_intercept=self._estimate_contrasts(y, np.ones((len(y), 1)), np.ones((1, 1)), log_odds)[0],
            calibration_slope=self._estimate_slope(y, log_odds),
            curve=self._estimate_curve(y, risk, log_odds),
            net_benefit=benefit,
            net_gain=gain,
        )

    def evaluate_classes(self, y: Ints, risks: Floats) -> dict[str, Interval]:
        """Evaluate `risks` of shape (row_count, class_count)."""
        return {
            "auc": self.estimate_auc(y, risks, list(range(risks.shape[1]))),
            "accuracy": self.estimate_proportion(risks.argmax(axis=1) == y),
            "brier": self._survey.mean(Brier().score_rows(y, risks)).proportion_interval,
        }

    def evaluate_cut_off(self, y: Ints, risk: Floats, cut_off: float) -> dict[str, Interval]:
        flagged, event = risk >= cut_off, y == 1
        return {
            "ppv": self.estimate_proportion(event, flagged),
            "npv": self.estimate_proportion(~event, ~flagged),
            "sensitivity": self.estimate_proportion(flagged, event),
            "specificity": self.estimate_proportion(~flagged, ~event),
            "share_flagged": self.estimate_proportion(flagged),
        }

    def estimate_proportion(self, is_true: Bools, within: Bools | None = None) -> Interval:
        """If all or no rows are true the variance is 0, so use Wilson's interval on the sampling units."""
        rows = self._rows if within is None else np.flatnonzero(within)
        if not len(rows):
            return UNDEFINED
        if is_true[rows].all() or not is_true[rows].any():
            return wilson(float(is_true[rows[0]]), len(np.unique(self._units[rows])))
        return self._survey.mean(is_true.astype(float), within).proportion_interval

    def estimate_auc(self, y: Ints, risks: Floats, labels: list[int]) -> Interval:
        """Estimate the mean AUC of the classes in `labels`, each against the rest by its own column of `risks`."""
        parts = [
            compute_auc_and_influence(y == label, risk, self._weights)
            for label, risk in zip(labels, risks.T, strict=True)
        ]
        areas, influences = zip(*parts, strict=True)
        area = round(float(np.mean(areas)), 12)
        return estimate_from_influence(self._survey, area, self._rows, np.mean(influences, axis=0)).proportion_interval

    def _estimate_observed_to_expected(self, y: Ints, risk: Floats) -> Interval:
        observed, expected = self._weights @ y, self._weights @ risk
        if not (observed > 0 and expected > 0):
            return UNDEFINED
        influence = self._weights * (y / observed - risk / expected)
        log_ratio = float(np.log(observed / expected))
        return estimate_from_influence(self._survey, log_ratio, self._rows, influence).ratio_interval

    def _estimate_contrasts(
        self, y: Ints, terms: Floats, contrasts: Floats, offset: Floats | float = 0.0
    ) -> list[Interval]:
        """Estimate linear combinations of a logistic regression's coefficients, with sandwich errors."""
        start = np.zeros(terms.shape[1])
        start[0] = logit(np.average(y, weights=self._weights)) - np.mean(offset)
        fit = fit_logistic(terms, y, self._weights, offset=offset, start=start, tolerance=1e-12)
        if not fit.converged:
            return [UNDEFINED] * len(contrasts)
        risk = expit(terms @ fit.coefficients + offset)
        bread = contrasts @ np.linalg.pinv((terms.T * (self._weights * risk * (1 - risk))) @ terms)
        meat, degrees_of_freedom = self._survey.covariance(self._rows, terms * (self._weights * (y - risk))[:, None])
        errors = np.sqrt(np.maximum(((bread @ meat) * bread).sum(axis=1), 0))
        return [
            Estimate(float(value), float(error), degrees_of_freedom + 1 - terms.shape[1]).interval
            for value, error in zip(contrasts @ fit.coefficients, errors, strict=True)
        ]

    def _estimate_slope(self, y: Ints, log_odds: Floats) -> Interval:
        if not _has_overlap(y, log_odds):
            return UNDEFINED
        return self._estimate_contrasts(y, add_intercept_column(log_odds - log_odds.mean()), np.array([[0.0, 1.0]]))[0]

    def _estimate_curve(self, y: Ints, risk: Floats, log_odds: Floats) -> pd.DataFrame:
        """Fit a three-knot spline or, failing that, a line. The curve's ends are no single subject's risk."""
        tail = min(0.25, max(0.01, 5 / len(y)))
        low, high = np.quantile(risk, [tail, 1 - tail])
        if high - low < 1e-9 or not _has_overlap(y, log_odds):
            return _tabulate_intervals([], np.empty(0), "risk")
        risk_grid = np.linspace(low, high, _CURVE_POINTS)
        terms, grid_terms = (make_curve_terms(log_odds, x) for x in (log_odds, compute_unclipped_log_odds(risk_grid)))
        fitted = self._estimate_contrasts(y, terms, grid_terms)
        if not np.median([point.high - point.low for point in fitted]) < _SEPARATION_WIDTH:
            fitted = self._estimate_contrasts(y, terms[:, :2], grid_terms[:, :2])
        intervals = [Interval(*expit([point.estimate, point.low, point.high])) for point in fitted]
        return _tabulate_intervals(intervals, risk_grid, "risk").dropna()

    def _estimate_net_benefit(self, y: Ints, risk: Floats) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Each threshold's mean is a sum over cells of class × risk bin, so one covariance serves all thresholds."""
        bins, proportions = np.arange(len(RISK_GRID) + 1), self._weights / self._weights.sum()
        cell = y * len(bins) + np.searchsorted(RISK_GRID, risk, side="right")
        totals = np.bincount(cell, proportions, 2 * len(bins))
        in_cell = sparse.csr_array((proportions, cell, np.arange(len(y) + 1)), shape=(len(y), len(totals)))
        covariance, degrees_of_freedom = self._survey.covariance(self._rows, in_cell)

        def estimate_curve(utilities: Floats) -> pd.DataFrame:
            means = utilities @ totals
            centred = utilities - means[:, None]
            errors = np.sqrt(np.maximum(((centred @ covariance) * centred).sum(axis=1), 0))
            estimates = (Estimate(mean, error, degrees_of_freedom) for mean, error in zip(means, errors, strict=True))
            return _tabulate_intervals([estimate.interval for estimate in estimates], RISK_GRID, "threshold")

        thresholds = RISK_GRID[:, None]
        treated_utilities = np.where(np.arange(len(totals)) < len(bins), -thresholds / (1 - thresholds), 1)
        flagged = np.tile(bins > bins[:-1, None], 2)
        is_treat_all_better = (treated_utilities @ totals > 0)[:, None]
        gain = estimate_curve(treated_utilities * flagged - treated_utilities * is_treat_all_better)
        gain["low"] = np.minimum(gain["low"], np.where(self._is_inconclusive(cell, flagged), 0, np.inf))
        return estimate_curve(treated_utilities * flagged), gain

    def _is_inconclusive(self, cell: Ints, flagged: Bools) -> Bools:
        """Flag thresholds where Wilson's intervals do not put flagged rows above the threshold and the rest below it.

        Linearisation has no variance where a few subjects all have the same outcome.
        """
        cell_count = flagged.shape[1]
        subject_counts, weights = (
            np.bincount(cell, amounts, cell_count) for amounts in (self._subject_fractions, self._weights)
        )
        is_event = np.arange(cell_count) >= cell_count / 2

        def estimate_rate(cells: Bools) -> Interval:
            if not subject_counts[cells].any():
                return UNDEFINED
            event_rate = float(np.average(is_event[cells], weights=weights[cells]))
            return wilson(event_rate, max(1, round(subject_counts[cells].sum())))

        return np.array(
            [
                not estimate_rate(~above).high < threshold < estimate_rate(above).low
                for threshold, above in zip(RISK_GRID, flagged, strict=True)
            ]
        )


def _has_overlap(y: Ints, log_odds: Floats) -> bool:
    """Whether a slope has a finite estimate: it has none if the risks are constant, or separate the classes."""
    cases, controls = log_odds[y == 1], log_odds[y == 0]
    return bool(min(cases.max() - controls.min(), controls.max() - cases.min()) > 1e-9)


def compute_unclipped_log_odds(risk: Floats) -> Floats:
    log_odds: Floats = logit(np.where(risk <= 0, _EXTREME_RISK, np.where(risk >= 1, 1 - _EXTREME_RISK, risk)))
    return log_odds


def compute_auc_and_influence(event: Bools, risk: Floats, weights: Floats) -> tuple[float, Floats]:
    """Compute the weighted AUC and each row's influence on it, from DeLong's placement values."""
    rank = np.unique(risk, return_inverse=True)[1]
    cases, controls = (weights * side / (weights @ side) for side in (event, ~event))
    case_totals, control_totals = np.bincount(rank, cases), np.bincount(rank, controls)
    controls_below = (np.cumsum(control_totals) - control_totals / 2)[rank]
    cases_above = 1 - (np.cumsum(case_totals) - case_totals / 2)[rank]
    area = float(cases @ controls_below)
    return area, cases * (controls_below - area) + controls * (cases_above - area)


def _tabulate_intervals(intervals: list[Interval], grid: Floats, name: str) -> pd.DataFrame:
    return pd.DataFrame(map(vars, intervals), pd.Index(grid, name=name), ["estimate", "low", "high"], dtype=float)
