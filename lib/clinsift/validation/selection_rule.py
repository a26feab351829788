"""Rules that select one candidate from scores and costs."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from clinsift._typing import Bools, Floats, Ints


def round_scores(score: Floats) -> Floats:
    """Round scores so that equal ones tie, and rank NaN lowest."""
    return np.nan_to_num(score.round(12), nan=np.finfo(float).min)


def select_best_index(scores: Floats, eligible: Bools) -> Ints:
    """Return the index of the highest eligible score along the first axis. The lowest index wins a tie."""
    indices: Ints = np.where(eligible, round_scores(scores.T), -np.inf).argmax(axis=-1)
    return indices


class SelectionRule(ABC):
    """A rule that selects one candidate. It is applied to the whole sample and again in every bootstrap replicate.

    Attributes
    ----------
    uses_score_differences : bool
        Whether the rule depends on the size of differences, and not only on the order of the scores. If so, each
        replicate's scores are first rescaled to the sampling design's variance.
    """

    uses_score_differences: ClassVar[bool] = True

    @abstractmethod
    def select(self, scores: Floats, costs: Floats) -> int:
        """Select a candidate.

        Parameters
        ----------
        scores : array of shape (candidate_count,)
            Higher is better: a loss is negated first.
        costs : array of shape (candidate_count,)
            A candidate of infinite cost is ineligible.

        Returns
        -------
        int
            The selected candidate's index.
        """


class Best(SelectionRule):
    """Select the eligible candidate with the highest score."""

    uses_score_differences = False

    def select(self, scores: Floats, costs: Floats) -> int:
        return int(select_best_index(scores, np.isfinite(costs)))
