"""An estimate with its 95% interval."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from clinsift._typing import Floats

_QUANTILES = np.array([0.025, 0.5, 0.975])


@dataclass(frozen=True)
class Interval:
    """An estimate with its 95% interval. An undefined value is NaN, never 0.

    Parameters
    ----------
    estimate : float
        The point estimate.
    low, high : float
        The limits. `value in interval` tests whether they contain `value`.
    """

    estimate: float
    low: float
    high: float

    @classmethod
    def from_draws(
        cls, draws: Floats, median: bool = False, *, estimate: float | None = None, discrete: bool = False
    ) -> Self:
        """Compute the 95% percentile interval of bootstrap replicates. Its limits are NaN if most replicates are.

        The estimate is the replicates' mean, or their `median`, unless `estimate` gives it. With `discrete`, each
        limit is the nearest replicate outside the interpolated one.
        """
        finite = np.sort(draws[np.isfinite(draws)])
        if 2 * len(finite) <= len(draws):
            return cls(np.nan if estimate is None else float(estimate), np.nan, np.nan)
        positions = _QUANTILES * (len(finite) - 1)
        if discrete:
            positions = np.array([np.floor(positions[0]), positions[1], np.ceil(positions[2])])
        # This is np.quantile at a tenth of its overhead: a curve needs one interval for each of its points.
        low, middle, high = np.interp(positions, np.arange(len(finite)), finite)
        if estimate is None:
            estimate = float(middle if median else draws[np.isfinite(draws)].mean())
        return cls(float(estimate), float(low), float(high))

    @property
    def is_defined(self) -> bool:
        return not np.isnan(self.estimate)

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high


def wilson(share: float, people: float) -> Interval:
    """Compute Wilson's 95% score interval for a proportion.

    Parameters
    ----------
    share : float
        The observed proportion.
    people : float
        The number of independent observations behind it.

    Returns
    -------
    Interval
        `share` with its limits.
    """
    correction = 1.959964**2 / people
    centre, margin = share + correction / 2, np.sqrt(correction * share * (1 - share) + correction**2 / 4)
    return Interval(share, float((centre - margin) / (1 + correction)), float((centre + margin) / (1 + correction)))
