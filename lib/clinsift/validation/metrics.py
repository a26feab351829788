"""Metrics: one score from out-of-fold predictions and row weights."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import ClassVar

import numpy as np

from clinsift._typing import Floats, Targets
from clinsift.data.outcome import Outcome
from clinsift.errors import InputError
from clinsift.validation.auc import FoldRanking
from clinsift.validation.engine import OutOfFold

# Maps weights of shape (row_count, replicate_count) to scores of shape (candidate_count, replicate_count).
type WeightedScorer = Callable[[Floats], Floats]


class Metric(ABC):
    """A score of out-of-fold predictions. Scores are averaged over repeats; predictions never are.

    Attributes
    ----------
    name : str
        The key in `Evaluation.estimates` and in `Outcome.metric_names`.
    greater_is_better : bool
        False for a loss.
    bounds : tuple of float
        The lowest and highest possible score.
    needs_classes : bool
        Whether the metric is defined only for an outcome with classes.
    """

    name: ClassVar[str]
    greater_is_better: ClassVar[bool] = True
    bounds: ClassVar[tuple[float, float]] = (-np.inf, np.inf)
    needs_classes: ClassVar[bool] = False

    @abstractmethod
    def make_scorer(self, predictions: OutOfFold) -> WeightedScorer:
        """Do the work that does not depend on the weights, once for all bootstrap replicates.

        Parameters
        ----------
        predictions : OutOfFold
            The predictions to score.

        Returns
        -------
        callable
            Maps weights of shape (row_count, replicate_count) to scores of shape (candidate_count, replicate_count).
        """

    def check_outcome_type(self, outcome_type: Outcome) -> None:
        if self.needs_classes and not outcome_type.has_classes:
            raise InputError(f"The metric {self.name} needs an outcome with classes, got type {outcome_type.name}.")

    def score_candidates(self, predictions: OutOfFold) -> Floats:
        """Score each candidate under the design's own weights."""
        return self.make_scorer(predictions)(predictions.design.weights[:, None])[:, 0]


class RowMeanMetric(Metric):
    """A metric that is the weighted mean of one score for each row. Subclasses define `score_rows`."""

    @abstractmethod
    def score_rows(self, y: Targets, prediction: Floats) -> Floats:
        """Score each row of one candidate's predictions.

        Parameters
        ----------
        y : array of shape (row_count,)
            The outcome.
        prediction : array of shape (row_count, ...)
            Each row's prediction.

        Returns
        -------
        array of shape (row_count,)
            Each row's score.
        """

    def score_sample(self, y: Targets, prediction: Floats, weights: Floats) -> float:
        return float(weights @ self.score_rows(y, prediction) / weights.sum())

    def average_repeats(self, predictions: OutOfFold, candidate: int) -> Floats:
        """Return each row's score for one candidate, averaged over repeats."""
        return np.asarray(
            np.mean([self.score_rows(predictions.y, risks) for risks in predictions.risks[:, candidate]], 0)
        )

    def make_scorer(self, predictions: OutOfFold) -> WeightedScorer:
        row_scores = [self.average_repeats(predictions, index) for index in range(predictions.risks.shape[1])]
        return partial(_compute_weighted_means, np.array(row_scores))


METRICS: dict[str, type[Metric]] = {}


def register_metric[Type: type[Metric]](metric: Type) -> Type:
    """Make a metric available to `Outcome.metric_names`. Use it as a class decorator.

    Parameters
    ----------
    metric : subclass of Metric
        Registered under its `name`.

    Returns
    -------
    subclass of Metric
        `metric`, unchanged.
    """
    METRICS[metric.name] = metric
    return metric


@register_metric
class Auc(Metric):
    """The AUC over pairs within a fold. For several classes, the mean of each class against the rest."""

    name = "auc"
    bounds = (0, 1)
    needs_classes = True

    def make_scorer(self, predictions: OutOfFold) -> WeightedScorer:
        contrasts = [predictions]
        if predictions.risks.ndim == 4:
            class_count = predictions.risks.shape[-1]
            labels = [1] if class_count == 2 else range(class_count)  # two classes mirror each other
            contrasts = [predictions.binarize_outcome(label) for label in labels]
        return partial(_compute_mean_auc, [FoldRanking(part.y, part.risks, part.folds) for part in contrasts])


@register_metric
class Accuracy(RowMeanMetric):
    """The proportion of rows whose most probable class is the true one."""

    name = "accuracy"
    bounds = (0, 1)
    needs_classes = True

    def score_rows(self, y: Targets, prediction: Floats) -> Floats:
        predicted_class = prediction >= 0.5 if prediction.ndim == 1 else prediction.argmax(axis=1)
        return np.asarray(predicted_class == y, dtype=float)


@register_metric
class Brier(RowMeanMetric):
    """The mean squared error of the risks. Summed over classes it is halved, to equal the usual score for two."""

    name = "brier"
    greater_is_better = False
    bounds = (0, 1)
    needs_classes = True

    def score_rows(self, y: Targets, prediction: Floats) -> Floats:
        if prediction.ndim == 1:
            return np.asarray((prediction - y) ** 2)
        return np.asarray(((prediction - np.eye(prediction.shape[1])[y]) ** 2).sum(axis=1) / 2)


@register_metric
class LogLoss(Metric):
    """The mean negative log likelihood, as the outcome type defines it."""

    name = "log_loss"
    greater_is_better = False

    def make_scorer(self, predictions: OutOfFold) -> WeightedScorer:
        compute_likelihood = partial(predictions.outcome_type.compute_log_likelihood, predictions.y)
        likelihoods = [[compute_likelihood(risks) for risks in repeat] for repeat in predictions.risks]
        return partial(_compute_weighted_means, -np.mean(likelihoods, axis=0))


@register_metric
class MeanCost(Metric):
    """The mean cost of a prediction, for candidates that have a `predict_cost` method."""

    name = "mean_cost"
    greater_is_better = False
    bounds = (0, np.inf)

    def make_scorer(self, predictions: OutOfFold) -> WeightedScorer:
        if predictions.costs is None:
            raise InputError("The metric mean_cost needs fitted candidates with a predict_cost method.")
        return partial(_compute_weighted_means, predictions.costs.mean(axis=0))


def _compute_weighted_means(row_scores: Floats, weights: Floats) -> Floats:
    return np.asarray(row_scores @ weights / weights.sum(axis=0))


def _compute_mean_auc(rankings: list[FoldRanking], weights: Floats) -> Floats:
    return np.asarray(np.mean([ranking.auc(weights) for ranking in rankings], axis=0))
