"""The one entry point of validation: cross-validate a learner, select a candidate, and estimate its metrics."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from clinsift._typing import Floats
from clinsift.errors import InputError
from clinsift.models.encoding import Sample
from clinsift.validation.bias_correction import Contest, run_contest, score_replicates
from clinsift.validation.engine import Learner, OutOfFold, cross_validate, make_folds
from clinsift.validation.interval import Interval
from clinsift.validation.metrics import METRICS, Metric
from clinsift.validation.selection_rule import SelectionRule


@dataclass(frozen=True)
class Resampling:
    """The settings of an evaluation, named as the studies' parameters are.

    Parameters
    ----------
    folds : int, default 10
        Folds of cross-validation.
    repeats : int, default 1
        Repeats of cross-validation.
    bootstraps : int, default 1000
        Bootstrap replicates behind each interval.
    seed : int, default 0
        Seeds the folds, the fits and the replicates.
    jobs : int, default 1
        Worker processes; 0 uses every core. The result does not depend on it.
    """

    folds: int = 10
    repeats: int = 1
    bootstraps: int = 1000
    seed: int = 0
    jobs: int = 1

    def __post_init__(self) -> None:
        for name, minimum in ("folds", 2), ("repeats", 1), ("bootstraps", 1):
            if getattr(self, name) < minimum:
                raise InputError(f"{name} must be at least {minimum}, got {getattr(self, name)}.")

    @classmethod
    def from_parameters(cls, parameters: Any) -> Self:
        return cls(parameters.folds, parameters.repeats, parameters.bootstraps, parameters.seed, parameters.jobs)


@dataclass(frozen=True)
class Evaluation:
    """The result of `evaluate`.

    Parameters
    ----------
    predictions : OutOfFold
        The folds, and every candidate's out-of-fold predictions.
    contest : Contest
        The selection on the first metric. `contest.winner` is the selected candidate's index.
    metrics : sequence of Metric
        The metrics to estimate.
    jobs : int
        Worker processes for the estimates.
    """

    predictions: OutOfFold
    contest: Contest
    metrics: Sequence[Metric]
    jobs: int

    @cached_property
    def estimates(self) -> dict[str, Interval]:
        """Each metric of the selected candidate, by name, corrected for the selection."""
        candidates, winners = np.unique(self.contest.winners, return_inverse=True)
        predictions, estimates = (
            self.predictions.select_candidates(candidates),
            {self.metrics[0].name: self.contest.auc},
        )
        for metric in self.metrics[1:]:
            scorer = metric.make_scorer(predictions)
            _, scores = score_replicates(scorer, predictions.design, len(winners), self.contest.seed, self.jobs)
            estimates[metric.name] = Interval.from_draws(scores[winners, np.arange(len(winners))])
        return estimates


def evaluate(
    learner: Learner,
    sample: Sample,
    resampling: Resampling,
    *,
    rule: SelectionRule | None = None,
    metrics: Sequence[Metric] = (),
    costs: Floats | None = None,
    description: str | None = None,
) -> Evaluation:
    """Cross-validate a learner's candidates, select one, and estimate how it performs on new rows.

    The selection is repeated in each bootstrap replicate of the predictions, and scored on the out-of-bag rows.

    Parameters
    ----------
    learner : callable
        Fits every candidate on one training set, as `fit` does in `cross_validate`.
    sample : Sample
        The encoded rows, as from `Sample.from_cohort(cohort)`.
    resampling : Resampling
        The numbers of folds, repeats and replicates, and the seed.
    rule : SelectionRule, default Best()
        Selects one candidate from the first metric's scores and from `costs`.
    metrics : sequence of Metric, optional
        By default, those of the sample's outcome type.
    costs : array of shape (candidate_count,), optional
        Each candidate's cost, by default 0. A candidate of infinite cost is scored but never selected.
    description : str, optional
        The label of a progress bar.

    Returns
    -------
    Evaluation

    Examples
    --------
    >>> from types import SimpleNamespace
    >>> from clinsift.data.design import Design
    >>> rng = np.random.default_rng(0)
    >>> X = rng.random((400, 3))
    >>> sample = Sample((), X, rng.binomial(1, X[:, 2]), Design.from_row_count(400))
    >>> def use_each_column(training, seed):
    ...     return SimpleNamespace(predict=np.transpose, converged=np.ones(3, dtype=bool))
    >>> evaluation = evaluate(use_each_column, sample, Resampling(bootstraps=200))
    >>> evaluation.contest.winner, list(evaluation.estimates)
    (2, ['auc', 'brier', 'accuracy', 'log_loss'])
    """
    folds = make_folds(sample, resampling.folds, resampling.repeats, resampling.seed)
    predictions = cross_validate(learner, sample, folds, resampling.seed, resampling.jobs, description)
    return evaluate_predictions(predictions, resampling, rule=rule, metrics=metrics, costs=costs)


def evaluate_predictions(
    predictions: OutOfFold,
    resampling: Resampling,
    *,
    rule: SelectionRule | None = None,
    metrics: Sequence[Metric] = (),
    costs: Floats | None = None,
) -> Evaluation:
    """Run the second half of `evaluate`, on predictions that a study assembled from several passes over the folds."""
    if not metrics:
        if unknown := [name for name in predictions.outcome_type.metric_names if name not in METRICS]:
            raise InputError(f"The metric {unknown[0]!r} is not registered. Apply register_metric to its class.")
        metrics = [METRICS[name]() for name in predictions.outcome_type.metric_names]
    for metric in metrics:
        metric.check_outcome_type(predictions.outcome_type)
    eligible = np.ones(predictions.risks.shape[1], dtype=bool)
    settings = resampling.bootstraps, resampling.seed, resampling.jobs
    contest = run_contest(predictions, eligible, *settings, metric=metrics[0], rule=rule, costs=costs)
    return Evaluation(predictions, contest, metrics, resampling.jobs)
