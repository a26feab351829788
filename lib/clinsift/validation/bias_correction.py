"""Bootstrap bias-corrected cross-validation (Tsamardinos, Greasidou and Borboudakis, 2018).

Each replicate resamples the stored out-of-fold predictions, selects a winner on its in-bag rows, and scores it on its
out-of-bag rows. Nothing is refitted, and one replicate serves every repeat.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self

import numpy as np

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.design import Design
from clinsift.errors import InputError
from clinsift.parallel import run_tasks
from clinsift.validation.engine import OutOfFold, make_rng
from clinsift.validation.interval import Interval
from clinsift.validation.metrics import Auc, Metric, WeightedScorer
from clinsift.validation.selection_rule import Best, SelectionRule, select_best_index

_REPLICATE_BATCH_SIZE = 32


@dataclass(frozen=True)
class BootstrapReplicate:
    """How often each row was drawn, and its weight in the in-bag and the out-of-bag sample."""

    in_bag_counts: Ints
    in_bag_weights: Floats
    out_of_bag_weights: Floats

    @property
    def out_of_bag_rows(self) -> Ints:
        return np.flatnonzero(self.out_of_bag_weights != 0)


Scores = Mapping[str, float | Floats]
ReplicateScorer = Callable[[int, BootstrapReplicate], Scores]


def make_replicate(design: Design, seed: int, index: int) -> BootstrapReplicate:
    counts = design.draw_bootstrap_counts(make_rng(seed, "bootstrap", index))
    out_of_bag = (counts == 0) * design.weights / design.out_of_bag_probability
    # With few clusters a replicate may have no out-of-bag row, and then every score is NaN.
    scale = design.out_of_bag_probability.mean() if out_of_bag.any() else np.nan
    return BootstrapReplicate(counts, counts * design.weights, out_of_bag * scale)


@dataclass(frozen=True)
class Contest:
    """The result of `run_contest`. The `auc` fields hold the selection metric, which is the AUC by default.

    The property `auc` is the winner's expected score on new rows, corrected for its selection.

    Parameters
    ----------
    seed : int
        The seed of the bootstrap replicates.
    cv_auc : array of shape (candidate_count,)
        Each candidate's cross-validated score.
    winner : int
        The candidate selected on all rows.
    winners : array of shape (replicate_count,)
        The candidate selected in each replicate.
    drawn_auc : array of shape (candidate_count, replicate_count)
        In-bag scores, rescaled to the sampling design's variance.
    left_out_auc : array of shape (candidate_count, replicate_count)
        Out-of-bag scores.
    shift : float, default 0
        Added to `auc` and its limits.
    metric : Metric, default Auc()
        The selection metric.
    """

    seed: int
    cv_auc: Floats
    winner: int
    winners: Ints
    drawn_auc: Floats
    left_out_auc: Floats
    shift: float = 0.0
    metric: Metric = field(default_factory=Auc)

    @property
    def auc(self) -> Interval:
        """The winner's expected score on new rows, corrected for its selection."""
        return self.compute_corrected_interval(self._winner_scores)

    def compute_corrected_interval(self, out_of_bag_scores: Floats) -> Interval:
        """Summarise any selection's out-of-bag scores. All get the same `shift`, so that they stay comparable."""
        return Interval.from_draws(np.clip(out_of_bag_scores + self.shift, *self.metric.bounds))

    def average_with_nested(self, nested_auc: float) -> Self:
        """Return the contest with `auc` shifted to its mean with `nested_auc`, if both are defined.

        With a weak signal the bootstrap retains about a third of the selection bias. Nested folds retain none but have
        more variance, so their mean has less bias than the first and less variance than the second.
        """
        return replace(self, shift=self.shift + float(np.nan_to_num(nested_auc - self.auc.estimate)) / 2)

    def estimate_candidate_auc(self, candidate: int) -> Interval:
        """Estimate a prespecified candidate's AUC. There is no selection, so the ordinary bootstrap applies."""
        return Interval.from_draws(self.drawn_auc[candidate], estimate=float(self.cv_auc[candidate]))

    def score_best_eligible(self, eligible: Bools) -> Floats:
        """Return each replicate's out-of-bag score for the eligible candidate with the best in-bag score."""
        scores = self.drawn_auc if self.metric.greater_is_better else -self.drawn_auc
        return self.left_out_auc[select_best_index(scores, eligible), np.arange(len(self.winners))]

    def compute_paired_difference(self, candidate: int) -> Interval:
        """Compute the winner's AUC less a prespecified candidate's, on the same rows in each replicate."""
        return Interval.from_draws(self._winner_scores - self.left_out_auc[candidate])

    @property
    def _winner_scores(self) -> Floats:
        return self.left_out_auc[self.winners, np.arange(len(self.winners))]


def run_contest(
    predictions: OutOfFold,
    eligible: Bools,
    draws: int,
    seed: int,
    jobs: int = 1,
    *,
    metric: Metric | None = None,
    rule: SelectionRule | None = None,
    costs: Floats | None = None,
) -> Contest:
    """Select a candidate on all rows and in each bootstrap replicate, and score it on that replicate's out-of-bag rows.

    Parameters
    ----------
    predictions : OutOfFold
        Every candidate's out-of-fold predictions.
    eligible : boolean array of shape (candidate_count,)
        The candidates that may be selected.
    draws : int
        The number of bootstrap replicates.
    seed : int
        Seeds the replicates.
    jobs : int, default 1
        Worker processes; 0 uses every core.
    metric : Metric, default Auc()
        The score to select on. The result's `auc` fields hold this metric.
    rule : SelectionRule, default Best()
        Selects one candidate from the scores and `costs`.
    costs : array of shape (candidate_count,), optional
        Each candidate's cost, by default 0.

    Returns
    -------
    Contest
    """
    metric, rule, design = metric or Auc(), rule or Best(), predictions.design
    metric.check_outcome_type(predictions.outcome_type)
    if costs is not None and (np.shape(costs) != np.shape(eligible) or np.isnan(costs).any()):
        raise InputError(f"costs must have a number for each of the {len(eligible)} candidates, got {costs}.")
    costs = np.where(eligible, 0 if costs is None else costs, np.inf)
    if np.isinf(costs).all():
        raise InputError("No candidate can be selected: each is ineligible or has an infinite cost.")
    scorer, sign = metric.make_scorer(predictions), 1 if metric.greater_is_better else -1
    scores = scorer(design.weights[:, None])
    in_bag, out_of_bag = score_replicates(scorer, design, draws, seed, jobs)
    # Resampling n of a stratum's n units understates the variance: by half, where it has two.
    rescaled = np.clip(scores + design.bootstrap_scale_factor * (in_bag - scores), *metric.bounds)
    winners = [rule.select(sign * column, costs) for column in (rescaled if rule.uses_score_differences else in_bag).T]
    winner = rule.select(sign * scores[:, 0], costs)
    return Contest(seed, scores[:, 0], winner, np.array(winners), rescaled, out_of_bag, metric=metric)


def score_replicates(scorer: WeightedScorer, design: Design, count: int, seed: int, jobs: int = 1) -> Floats:
    """Return the in-bag and the out-of-bag scores, each of shape (candidate_count, count)."""
    score_batch = partial(_score_both_sides, scorer, design, seed)
    return np.concatenate(run_tasks(score_batch, _make_batches(count), jobs, "Selecting in replicates"), axis=2)


def score_replicate_winners(
    score: ReplicateScorer, design: Design, winners: Ints, seed: int, jobs: int = 1
) -> dict[str, Floats]:
    """Collect each value that `score` returns for a replicate and its winner, with replicates on the first axis."""
    score_batch = partial(_score_batch, score, design, winners, seed)
    all_scores = [
        scores
        for batch in run_tasks(score_batch, _make_batches(len(winners)), jobs, "Scoring replicates")
        for scores in batch
    ]
    return {name: np.array([scores[name] for scores in all_scores]) for name in all_scores[0]}


def concatenate_repeats(
    predictions: OutOfFold, candidate: int, rows: Ints, weights: Floats
) -> tuple[Ints, Floats, Floats]:
    """Concatenate y, risk and weights over repeats. Scoring the result averages metrics, never predictions."""
    repeat_count = len(predictions.risks)
    risk = np.concatenate(predictions.risks[:, candidate, rows])
    return np.tile(predictions.y[rows], repeat_count), risk, np.tile(weights[rows], repeat_count) / repeat_count


def _score_batch(score: ReplicateScorer, design: Design, winners: Ints, seed: int, indices: range) -> list[Scores]:
    return [score(int(winners[index]), make_replicate(design, seed, index)) for index in indices]


def _make_batches(count: int) -> list[range]:
    return [range(start, min(start + _REPLICATE_BATCH_SIZE, count)) for start in range(0, count, _REPLICATE_BATCH_SIZE)]


def _score_both_sides(scorer: WeightedScorer, design: Design, seed: int, indices: range) -> Floats:
    weights = np.empty((len(design.weights), 2, len(indices)))  # one pass over the predictions serves both sides
    for column, index in enumerate(indices):
        replicate = make_replicate(design, seed, index)
        weights[:, 0, column], weights[:, 1, column] = replicate.in_bag_weights, replicate.out_of_bag_weights
    return np.array(np.hsplit(scorer(weights.reshape(len(weights), -1)), 2))
