"""One candidate's out-of-fold performance within subgroups."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.validation.auc import FoldRanking
from clinsift.validation.bias_correction import BootstrapReplicate, Contest, score_replicate_winners
from clinsift.validation.engine import OutOfFold
from clinsift.validation.interval import Interval

SUBGROUP_METRICS = ("auc", "accuracy", "baseline", "gain", "sensitivity", "specificity", "observed", "predicted")


@dataclass(frozen=True)
class SubgroupScore:
    """`row_count` and `event_count` are unweighted. `baseline` is the accuracy of always giving the commoner answer,
    and `gain` is accuracy less that. `observed` and `predicted` are the prevalence and the mean risk.
    """

    row_count: int
    event_count: int
    auc: Interval
    accuracy: Interval
    baseline: Interval
    gain: Interval
    sensitivity: Interval
    specificity: Interval
    observed: Interval
    predicted: Interval


class SubgroupScorer:
    """One candidate's predictions for some rows, to be scored under any weights. Rows are flagged at `cut_off`."""

    def __init__(self, predictions: OutOfFold, candidate: int, rows: Ints, cut_off: float) -> None:
        y, risks = predictions.y[rows], predictions.risks[:, [candidate]][:, :, rows]
        self.row_count, self.event_count, self._rows = len(rows), int(y.sum()), rows
        self._ranking = FoldRanking(y, risks, predictions.folds[:, rows])
        flagged = (risks[:, 0] >= cut_off).mean(axis=0)
        self._indicators = np.array(
            [np.ones(len(y)), y, flagged * y, flagged * (1 - y), risks[:, 0].mean(axis=0)], "f4"
        )
        self._is_event_majority = np.average(predictions.y, weights=predictions.design.weights) > 0.5
        self._has_cut_off = not np.isnan(cut_off)

    def score(self, weights: Floats) -> Floats:
        """Compute each of `SUBGROUP_METRICS`, given a weight for every row of the cohort."""
        weights = weights[self._rows]
        total, events, true_positives, false_positives, risk = self._indicators @ weights
        true_negatives = total - events - false_positives
        if not self._has_cut_off:
            true_positives = true_negatives = np.nan
        with np.errstate(invalid="ignore", divide="ignore"):
            accuracy = (true_positives + true_negatives) / total
            baseline = (events if self._is_event_majority else total - events) / total
            rates = true_positives / events, true_negatives / (total - events), events / total, risk / total
        return np.array([self._ranking.auc(weights[:, None])[0, 0], accuracy, baseline, accuracy - baseline, *rates])


def score_groups(
    groups: Sequence[SubgroupScorer], predictions: OutOfFold, replicate_count: int, seed: int, jobs: int
) -> list[SubgroupScore]:
    """Score each subgroup on all its rows. Intervals resample the whole design, so a subgroup's size varies too."""
    if not groups:
        return []
    design, no_winners = predictions.design, np.zeros(replicate_count, dtype=int)
    replicates = score_replicate_winners(partial(_score_subgroups, groups), design, no_winners, seed, jobs)["scores"]
    scores = []
    for index, group in enumerate(groups):
        pairs = zip(group.score(design.weights).tolist(), replicates[:, index].T, strict=True)
        intervals = (Interval.from_draws(values, estimate=estimate) for estimate, values in pairs)
        scores.append(SubgroupScore(group.row_count, group.event_count, *intervals))
    return scores


def score_winners(predictions: OutOfFold, contest: Contest, cut_off: float, jobs: int) -> SubgroupScore:
    """Score each replicate's winner on its out-of-bag rows, which corrects for the selection."""
    rows, winners = np.arange(len(predictions.y)), contest.winners
    scorers = {winner: SubgroupScorer(predictions, winner, rows, cut_off) for winner in np.unique(winners).tolist()}
    scores = score_replicate_winners(partial(_score_winner, scorers), predictions.design, winners, contest.seed, jobs)
    return SubgroupScore(len(rows), int(predictions.y.sum()), *map(Interval.from_draws, scores["scores"].T))


def _score_winner(scorers: dict[int, SubgroupScorer], winner: int, replicate: BootstrapReplicate) -> dict[str, Floats]:
    return {"scores": scorers[winner].score(replicate.out_of_bag_weights)}


def _score_subgroups(groups: Sequence[SubgroupScorer], _: int, replicate: BootstrapReplicate) -> dict[str, Floats]:
    return {"scores": np.array([group.score(replicate.out_of_bag_weights) for group in groups])}
