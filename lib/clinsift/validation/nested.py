"""Nested cross-validation: the selection is repeated inside each outer training set."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from clinsift._typing import Bools, Floats
from clinsift.data.design import assign_folds
from clinsift.models.encoding import Sample
from clinsift.validation.engine import FittedCandidates, Learner, cross_validate, derive_seed, make_folds, make_rng
from clinsift.validation.metrics import Auc
from clinsift.validation.selection_rule import select_best_index

FOLDS = 5


@dataclass(frozen=True)
class _InnerWinner:
    fitted: FittedCandidates
    winner: int

    @property
    def converged(self) -> Bools:
        return self.fitted.converged[[self.winner]]

    def predict(self, X: Floats) -> Floats:
        return self.fitted.predict(X)[[self.winner]]


def nested_auc(fit: Learner, sample: Sample, eligible: Bools, folds: int, seed: int, jobs: int = 1) -> float:
    """Estimate the AUC of selecting the best candidate by cross-validation, without selection bias.

    Parameters
    ----------
    fit : callable
        Fits every candidate, as in `cross_validate`.
    sample : Sample
        The encoded rows.
    eligible : boolean array of shape (candidate_count,)
        The candidates that may be selected.
    folds : int
        The number of outer folds, up to 5. There are always 5 inner folds.
    seed : int
        Seeds the folds and the fits.
    jobs : int, default 1
        Worker processes; 0 uses every core. The result does not depend on it.

    Returns
    -------
    float
        The AUC of the inner selections' outer predictions.
    """
    outer_seed = derive_seed(seed, "nested")
    outer_folds = make_folds(sample, min(folds, FOLDS), 1, outer_seed)
    learner = partial(_fit_and_select, fit, eligible)
    return float(
        Auc().score_candidates(cross_validate(learner, sample, outer_folds, outer_seed, jobs, "Nested folds"))[0]
    )


def _fit_and_select(fit: Learner, eligible: Bools, sample: Sample, seed: int) -> _InnerWinner:
    folds = assign_folds(sample.y, sample.design.units, FOLDS, make_rng(seed, "inner"))[None]
    scores: Floats = np.zeros(len(eligible))  # a single cluster cannot be split, so the candidates tie
    if folds.any():
        scores = Auc().score_candidates(cross_validate(fit, sample, folds, seed))
    return _InnerWinner(fit(sample, seed), int(select_best_index(scores, eligible)))
