"""Monte Carlo intervals for a mean or a proportion over independent simulated studies."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit
from scipy.stats import binomtest

from clinsift.validation.interval import Interval


def compute_mean_interval(draws: pd.Series, level: float = 0.95) -> Interval:
    """Compute the mean of the non-missing `draws`, with Student's t interval."""
    values = draws.dropna().to_numpy(dtype=float)
    margin = stdtrit(len(values) - 1, (1 + level) / 2) * values.std(ddof=1) / np.sqrt(len(values))
    return Interval(float(values.mean()), float(values.mean() - margin), float(values.mean() + margin))


def compute_proportion_interval(events: pd.Series, level: float = 0.95) -> Interval:
    """Compute the exact binomial interval. Approximate intervals reject too often for a proportion near 5% or 95%."""
    test = binomtest(int(events.sum()), len(events))
    return Interval(test.statistic, *test.proportion_ci(level))
