"""Design-based estimates by Taylor linearisation, as in R's survey package.

Clusters are taken as drawn with replacement within strata. A subpopulation keeps its whole design: the clusters
that hold none of its people still count, with totals of zero. A stratum with one cluster is compared with the
overall mean instead of its own, which R calls `survey.lonely.psu = "adjust"`.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import expit, logit, stdtrit

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.design import Design
from clinsift.validation.interval import Interval


@dataclass(frozen=True)
class Estimate:
    """A value, its standard error, and the degrees of freedom behind that."""

    estimate: float
    se: float
    degrees_of_freedom: int

    @property
    def interval(self) -> Interval:
        margin = float(stdtrit(self.degrees_of_freedom, 0.975)) * self.se if self.degrees_of_freedom > 0 else np.nan
        return Interval(self.estimate, self.estimate - margin, self.estimate + margin)

    @property
    def ratio_interval(self) -> Interval:
        """For an estimate of a logarithm."""
        logs = self.interval
        return Interval(*np.exp(np.clip([logs.estimate, logs.low, logs.high], -700, 700)).tolist())

    @property
    def proportion_interval(self) -> Interval:
        """For a proportion: an interval made on the logit scale, so that it stays between 0 and 1."""
        if not 0 < (proportion := self.estimate) < 1:
            return Interval(proportion, np.nan, np.nan)
        log_odds = Estimate(
            float(logit(proportion)), self.se / (proportion * (1 - proportion)), self.degrees_of_freedom
        ).interval
        return Interval(proportion, float(expit(log_odds.low)), float(expit(log_odds.high)))


class Survey:
    """A sampling design, indexed once for many design-based estimates.

    Parameters
    ----------
    design : Design
        The rows' weights, strata and clusters.

    Examples
    --------
    >>> estimate = Survey.ignored(4).mean(np.array([1.0, 2, 3, 6]))
    >>> estimate.estimate, round(estimate.se, 3)
    (3.0, 1.08)
    """

    def __init__(self, design: Design) -> None:
        self.weights = design.weights
        _, first_row, self._unit = np.unique(design.units, return_index=True, return_inverse=True)
        _, first_unit, self._stratum, present = np.unique(
            design.strata[first_row], return_index=True, return_inverse=True, return_counts=True
        )
        sampled = present if design.sampled is None else np.maximum(present, design.sampled[first_row[first_unit]])
        self.stratum_count, self.cluster_count = len(present), len(first_row)
        self.lonely_stratum_count = int((sampled == 1).sum())
        self._inflation = np.where(sampled > 1, sampled / np.maximum(sampled - 1, 1), 1)
        self._centring = np.where(sampled > 1, self._inflation / sampled, 0)

    @classmethod
    def ignored(cls, rows: int) -> Self:
        """Make the design of a simple random sample.

        Parameters
        ----------
        rows : int
            The number of rows.
        """
        return cls(Design.from_row_count(rows))

    def covariance(self, rows: Ints, scores: Any) -> tuple[Floats, int]:
        """Compute the covariance of the column totals of scores that sum to zero.

        Parameters
        ----------
        rows : array of int
            The rows that have a score. All others score zero.
        scores : dense or sparse array of shape (len(rows), column_count)
            Linearised, weighted scores.

        Returns
        -------
        tuple of array and int
            The covariance matrix and its degrees of freedom.
        """
        by_unit = _sum_by_group(self._unit[rows], self.cluster_count, scores)
        by_stratum = _sum_by_group(self._stratum, self.stratum_count, by_unit)
        within = by_unit.T @ (by_unit * self._inflation[self._stratum, None])
        matrix = within - by_stratum.T @ (by_stratum * self._centring[:, None])
        occupied = np.bincount(self._unit[rows], minlength=self.cluster_count) > 0
        degrees_of_freedom = int(occupied.sum()) - np.count_nonzero(np.bincount(self._stratum[occupied]))
        return matrix.toarray() if sparse.issparse(matrix) else matrix, int(degrees_of_freedom)

    def mean(self, values: Floats | Ints, within: Bools | None = None) -> Estimate:
        """Estimate a weighted mean.

        Parameters
        ----------
        values : array of shape (row_count,)
            Each row's value.
        within : boolean array of shape (row_count,), optional
            A subpopulation; by default, all rows.

        Returns
        -------
        Estimate
            It has `estimate`, `se` and `interval`.
        """
        rows = np.arange(len(values)) if within is None else np.flatnonzero(within)
        if not len(rows):
            return Estimate(np.nan, np.nan, 0)
        proportions = self.weights[rows] / self.weights[rows].sum()
        mean = float(proportions @ values[rows])
        return estimate_from_influence(self, mean, rows, proportions * (values[rows] - mean))

    def log_odds_ratios(self, level: Ints, y: Ints, levels: int, reference: int = 0) -> list[Estimate]:
        """Estimate each level's log odds ratio against a reference level.

        Parameters
        ----------
        level : array of shape (row_count,)
            Each row's level from 0, or -1 to exclude the row.
        y : array of shape (row_count,)
            Binary outcome; 1 is the event.
        levels : int
            The number of levels.
        reference : int, default 0
            The reference level.

        Returns
        -------
        list of Estimate
            NaN for the reference, and where a cell of the table is empty.
        """
        rows = np.flatnonzero(level >= 0)
        cell = 2 * level[rows].astype(int) + y[rows]
        totals = np.bincount(cell, self.weights[rows], 2 * levels)
        layout = self.weights[rows] / totals[cell], cell, np.arange(len(rows) + 1)
        # These scores sum to zero in each contrast below, which is all that the covariance needs.
        covariance, degrees_of_freedom = self.covariance(rows, sparse.csr_array(layout, shape=(len(rows), 2 * levels)))
        odds = np.kron(np.eye(levels), [-1, 1])
        estimates = []
        for index, contrast in enumerate(odds - odds[reference]):
            if index == reference or not totals[contrast != 0].all():
                estimates.append(Estimate(np.nan, np.nan, 0))
                continue
            log_ratio = float(contrast @ np.log(np.where(contrast != 0, totals, 1)))
            estimates.append(
                Estimate(log_ratio, float(np.sqrt(max(contrast @ covariance @ contrast, 0))), degrees_of_freedom - 1)
            )
        return estimates


def estimate_from_influence(survey: Survey, value: float, rows: Ints, influence: Floats) -> Estimate:
    """Attach a standard error to `value`, given the linearised contribution of each of `rows` to its error."""
    variance, degrees_of_freedom = survey.covariance(rows, influence[:, None])
    return Estimate(value, float(np.sqrt(max(variance[0, 0], 0))), degrees_of_freedom)


def _sum_by_group(group: Ints, group_count: int, values: Any) -> Any:
    members = sparse.csc_array((np.ones(len(group)), group, np.arange(len(group) + 1)), shape=(group_count, len(group)))
    return members @ values
