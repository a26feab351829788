"""How much a selection, or a predicted risk, varies between samples."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from clinsift._typing import Bools, Floats
from clinsift.validation.interval import Interval


def nogueira_stability(selected: Bools) -> Interval:
    """Compute the stability index of Nogueira, Sechidis and Brown (2018).

    Parameters
    ----------
    selected : boolean array of shape (run_count, variable_count)
        The variables that each run selected.

    Returns
    -------
    Interval
        1 for identical selections and 0 for random ones. NaN for a single run, or if all or no variables are selected.
    """
    run_count, variable_count = selected.shape
    frequency, sizes = selected.mean(axis=0), selected.sum(axis=1)
    mean_proportion = sizes.mean() / variable_count
    null_variance = mean_proportion * (1 - mean_proportion)
    if run_count < 2 or null_variance == 0:
        return Interval(np.nan, np.nan, np.nan)
    index = 1 - run_count / (run_count - 1) * np.mean(frequency * (1 - frequency)) / null_variance
    proportions = sizes / variable_count
    size_term = index / 2 * (2 * proportions * mean_proportion - proportions - mean_proportion + 1)
    influence = ((selected * frequency).mean(axis=1) - proportions * mean_proportion + size_term) / null_variance
    margin = ndtri(0.975) * 2 * np.sqrt(influence.var() / run_count)
    return Interval(float(index), float(index - margin), float(min(1, index + margin)))


@dataclass(frozen=True)
class RiskInstability:
    """For each person: the final model's risk, and the central 95% of the risks from its refits."""

    risk: Floats
    low: Floats
    high: Floats
    mean_change: float
    reclassified_proportion: float


def compute_risk_instability(risk: Floats, refitted: Floats, weights: Floats, cut_off: float) -> RiskInstability:
    """Compare risks with those from bootstrap refits (refits × rows), after Riley and Collins (2023)."""
    low, high = np.transpose([(interval.low, interval.high) for interval in map(Interval.from_draws, refitted.T)])
    change = np.average(np.abs(refitted - risk).mean(axis=0), weights=weights)
    reclassified = np.average(((refitted >= cut_off) != (risk >= cut_off)).mean(axis=0), weights=weights)
    return RiskInstability(risk, low, high, float(change), np.nan if np.isnan(cut_off) else float(reclassified))
