"""The mean over classes of each one's AUC against the rest, on a single sample."""

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.data.design import Design
from clinsift.validation.auc import FoldRanking
from clinsift.validation.engine import make_rng
from clinsift.validation.interval import Interval


def compute_class_aucs(y: Ints, risks: Floats, weights: Floats) -> Floats:
    """Compute each class's AUC against the rest, of shape (class_count, candidate_count, replicate_count).

    `risks` has shape (candidate_count, row_count, class_count), and `weights` (row_count, replicate_count).
    """
    folds = np.zeros((1, len(y)), dtype=int)
    rankings = (FoldRanking(y == label, risks[None, ..., label], folds) for label in range(risks.shape[-1]))
    return np.array([ranking.auc(weights) for ranking in rankings])


def macro_auc(y: Ints, risks: Floats) -> float:
    """Compute the mean over classes of each class's AUC against the rest.

    Parameters
    ----------
    y : array of shape (row_count,)
        Classes coded from 0.
    risks : array of shape (row_count, class_count)
        The predicted probability of each class.

    Returns
    -------
    float
        NaN if a class has no rows.
    """
    return float(compute_class_aucs(y, risks[None], np.ones((len(y), 1))).mean())


def compute_macro_auc_interval(y: Ints, risks: Floats, replicate_count: int, seed: int) -> Interval:
    """Compute `macro_auc` with a percentile bootstrap interval, for independent rows."""
    design, rng = Design.from_row_count(len(y)), make_rng(seed, "macro AUC")
    counts = np.column_stack([design.draw_bootstrap_counts(rng) for _ in range(replicate_count)]).astype(float)
    return Interval.from_draws(compute_class_aucs(y, risks[None], counts).mean(axis=0)[0], estimate=macro_auc(y, risks))
