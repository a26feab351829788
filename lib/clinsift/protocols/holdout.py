"""Scoring on a holdout sample: the remainder of a large cohort, or new rows from a simulator."""

from dataclasses import dataclass

import numpy as np

from clinsift.data.cohort import Cohort
from clinsift.errors import InputError
from clinsift.models.risk_model import FittedEnsemble
from clinsift.validation.auc import auc, delong
from clinsift.validation.cut_off import ThresholdMetrics
from clinsift.validation.engine import make_rng
from clinsift.validation.interval import Interval


@dataclass(frozen=True)
class HoldoutScore:
    """A final model's holdout metrics. `auc` has limits only if the rows are independent and unweighted."""

    auc: Interval
    ppv: float
    sensitivity: float
    flagged: float


def split_by_event_count(cohort: Cohort, events: int, seed: int) -> tuple[Cohort, Cohort]:
    """Return a random subsample with `events` events at the cohort's prevalence, and the remaining rows.

    No subject or cluster is in both.
    """
    if events >= cohort.event_count:
        raise InputError(f"events is {events}, but the data have only {cohort.event_count}. Use 0 to analyse them all.")
    rng = make_rng(seed, "draw events")
    units = np.unique(cohort.design.units, return_inverse=True)[1]
    has_event = np.bincount(units, cohort.outcome) > 0
    is_selected = np.zeros(len(has_event), dtype=bool)
    for unit_indices in (np.flatnonzero(has_event), np.flatnonzero(~has_event)):
        is_selected[rng.choice(unit_indices, round(len(unit_indices) * events / cohort.event_count), replace=False)] = (
            True
        )
    row_mask = is_selected[units]
    reason = "Held back, to measure the truth"
    return cohort.take(np.flatnonzero(row_mask), reason), cohort.take(np.flatnonzero(~row_mask))


def score_holdout(pipeline: FittedEnsemble, cut_off: float, holdout: Cohort, prevalence: float | None) -> HoldoutScore:
    y, risk, design = holdout.outcome, pipeline.predict_risk(holdout.values), holdout.design
    is_independent = np.ptp(design.weights) == 0 and len(np.unique(design.units)) == len(y)
    auc_interval = delong(y, risk) if is_independent else Interval(auc(y, risk, design.weights), np.nan, np.nan)
    rates = ThresholdMetrics(y, risk, design.weights).compute_rates(np.array([cut_off]), prevalence)
    return HoldoutScore(auc_interval, float(rates.ppv[0]), float(rates.sensitivity[0]), float(rates.flagged[0]))
