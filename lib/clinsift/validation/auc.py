"""The area under the ROC curve: on one sample, within folds, and with DeLong's interval."""

from itertools import product

import numpy as np
from scipy.special import ndtri
from scipy.stats import rankdata

from clinsift._jit import compiled
from clinsift._typing import Bools, Floats, Ints
from clinsift.errors import InputError
from clinsift.validation.interval import Interval

_SORT_BATCH_SIZE = 32


def auc(y: Ints, risk: Floats, weights: Floats | None = None) -> float:
    """Compute the weighted area under the ROC curve, counting ties as 0.5.

    Parameters
    ----------
    y : array of shape (row_count,)
        Binary outcome; 1 is the event.
    risk : array of shape (row_count,)
        Each row's predicted risk.
    weights : array of shape (row_count,), optional
        Row weights, by default equal.

    Returns
    -------
    float
        The AUC, or NaN if `y` has only one class.

    Examples
    --------
    >>> auc(np.array([0, 0, 1, 1]), np.array([0.1, 0.4, 0.35, 0.8]))
    0.75
    """
    weights = np.ones(len(y)) if weights is None else weights
    return float(FoldRanking(y, risk[None, None], np.zeros((1, len(y)), dtype=int)).auc(weights[:, None])[0, 0])


def delong(y: Ints, risk: Floats) -> Interval:
    """Compute the AUC with the 95% interval of DeLong, DeLong and Clarke-Pearson (1988), for independent rows.

    Parameters
    ----------
    y : array of shape (row_count,)
        Binary outcome; 1 is the event.
    risk : array of shape (row_count,)
        Each row's predicted risk.

    Returns
    -------
    Interval
        Its limits are clipped to [0, 1], and are NaN if a class has fewer than two rows.
    """
    cases, controls = risk[y == 1], risk[y == 0]
    if min(len(cases), len(controls)) < 2:
        return Interval(auc(y, risk), np.nan, np.nan)
    ranks = rankdata(risk)
    controls_below = (ranks[y == 1] - rankdata(cases)) / len(controls)
    cases_below = (ranks[y == 0] - rankdata(controls)) / len(cases)
    area = controls_below.mean()
    margin = ndtri(0.975) * np.sqrt(controls_below.var(ddof=1) / len(cases) + cases_below.var(ddof=1) / len(controls))
    return Interval(float(area), float(max(0, area - margin)), float(min(1, area + margin)))


class FoldRanking:
    """Out-of-fold risks sorted once, so that the AUC under any row weights takes one pass.

    Only pairs within a fold count, because risks from different fits need not share a scale. The risks are not stored.

    Parameters
    ----------
    y : array of shape (row_count,)
        Binary outcome; 1 is the event.
    risks : array of shape (repeat_count, candidate_count, row_count)
        Out-of-fold risks.
    folds : array of shape (repeat_count, row_count)
        Each row's fold, numbered from 0.
    """

    def __init__(self, y: Ints | Bools, risks: Floats, folds: Ints) -> None:
        if (is_invalid := (y != 0) & (y != 1)).any():  # the compiled loop indexes by y without bounds checks
            raise InputError(f"The AUC needs y coded 0 and 1, got {y[is_invalid][0]}.")
        self._y, self._folds = y.astype(np.int64), folds.astype(np.int64)
        self._order = np.empty(risks.shape, dtype=np.int32)
        self._has_nan = np.zeros(risks.shape[1], dtype=bool)
        for repeat, start in product(range(len(risks)), range(0, risks.shape[1], _SORT_BATCH_SIZE)):
            batch = repeat, slice(start, start + _SORT_BATCH_SIZE)
            block = np.array(risks[batch], dtype=float, order="C")
            self._has_nan[batch[1]] |= np.isnan(block).any(axis=1)
            _rank_within_folds(block, np.argsort(block), self._folds[repeat], self._order[batch])

    def auc(self, weights: Floats) -> Floats:
        """Compute each candidate's AUC under each set of weights, averaged over repeats.

        Parameters
        ----------
        weights : array of shape (row_count, replicate_count)
            One column for each set of row weights.

        Returns
        -------
        array of shape (candidate_count, replicate_count)
            NaN for a candidate that has a NaN risk.
        """
        weights = np.ascontiguousarray(weights, dtype=float)
        repeat_aucs = [
            _compute_concordance(self._y, folds, order, weights)
            for folds, order in zip(self._folds, self._order, strict=True)
        ]
        is_finite = np.isfinite(repeat_aucs)
        with np.errstate(invalid="ignore"):
            mean: Floats = np.sum(repeat_aucs, axis=0, where=is_finite) / is_finite.sum(axis=0)
        mean[self._has_nan] = np.nan
        return mean


@compiled
def _find_fold_bounds(folds: Ints) -> Ints:
    bounds = np.zeros(folds.max() + 2 if len(folds) else 1, dtype=np.int64)
    for fold in folds:
        bounds[fold + 1] += 1
    return np.cumsum(bounds)


@compiled
def _rank_within_folds(risks: Floats, sorted_rows: Ints, folds: Ints, order: Ints) -> None:
    """Fill `order` with each fold's rows in rising order of risk. A row that ties with the next is stored as ~row."""
    bounds = _find_fold_bounds(folds)
    for candidate in range(len(risks)):
        risk, ranked, next_index = risks[candidate], order[candidate], bounds.copy()
        for row in sorted_rows[candidate]:
            index = next_index[folds[row]]
            if index > bounds[folds[row]] and risk[ranked[index - 1]] == risk[row]:
                ranked[index - 1] = ~ranked[index - 1]
            ranked[index] = row
            next_index[folds[row]] += 1


@compiled
def _compute_concordance(y: Ints, folds: Ints, order: Ints, weights: Floats) -> Floats:
    replicate_count, bounds = weights.shape[1], _find_fold_bounds(folds)
    class_totals = np.zeros((len(bounds) - 1, 2, replicate_count))
    for row in range(len(y)):
        for replicate in range(replicate_count):
            class_totals[folds[row], y[row], replicate] += weights[row, replicate]

    concordance, pair_weights = np.zeros((len(order), replicate_count)), np.zeros(replicate_count)
    controls, tied = np.zeros(replicate_count), np.zeros((2, replicate_count))
    # Folds go outermost, so that one fold's weights stay in the processor's cache for every candidate.
    for fold in range(len(class_totals)):
        for replicate in range(replicate_count):
            pair_weights[replicate] += class_totals[fold, 0, replicate] * class_totals[fold, 1, replicate]
        for candidate in range(len(order)):
            ranked, concordant = order[candidate], concordance[candidate]
            controls[:] = 0
            start = bounds[fold]
            while start < bounds[fold + 1]:
                row, stop = ranked[start], start + 1
                if row >= 0:  # most rows tie with none
                    if y[row]:
                        for replicate in range(replicate_count):
                            concordant[replicate] += weights[row, replicate] * controls[replicate]
                    else:
                        for replicate in range(replicate_count):
                            controls[replicate] += weights[row, replicate]
                    start = stop
                    continue
                while ranked[stop - 1] < 0:
                    stop += 1
                # The cases of a tied run beat the controls below it, and get half for the run's own.
                tied[:] = 0
                for index in range(start, stop):
                    row = max(ranked[index], ~ranked[index])
                    for replicate in range(replicate_count):
                        tied[y[row], replicate] += weights[row, replicate]
                for replicate in range(replicate_count):
                    concordant[replicate] += tied[1, replicate] * (controls[replicate] + tied[0, replicate] / 2)
                    controls[replicate] += tied[0, replicate]
                start = stop
    for candidate in range(len(order)):
        for replicate in range(replicate_count):
            concordance[candidate, replicate] /= pair_weights[replicate]
    return concordance
