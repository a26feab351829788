"""The selected candidate's performance when it predicts a probability for each class."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from clinsift.validation.auc import FoldRanking
from clinsift.validation.bias_correction import BootstrapReplicate, Scores, concatenate_repeats, score_replicate_winners
from clinsift.validation.engine import OutOfFold
from clinsift.validation.evaluation import Evaluation
from clinsift.validation.interval import Interval
from clinsift.validation.metrics import Accuracy, Brier
from clinsift.validation.performance import Baseline, Calibration, evaluate_calibration


@dataclass(frozen=True)
class OneVsRestPerformance:
    """One class against the rest. `recall` is the proportion of its rows for which it is the most probable class."""

    prevalence: float
    auc: Interval
    recall: Interval
    calibration: Calibration


@dataclass(frozen=True)
class ClassPerformance:
    """`auc` is the mean over classes of each against the rest. The baseline's prevalence is the last class's."""

    auc: Interval
    accuracy: Interval
    balanced_accuracy: Interval
    brier: Interval
    baseline: Baseline
    classes: tuple[OneVsRestPerformance, ...]


def assess_classes(evaluation: Evaluation) -> ClassPerformance:
    """Assess predictions that have a last axis of classes, of which there may be two."""
    contest, jobs = evaluation.contest, evaluation.jobs
    # Workers need only the candidates that won a replicate.
    candidates, winners = np.unique(contest.winners, return_inverse=True)
    predictions = evaluation.predictions.select_candidates(candidates)
    scores = score_replicate_winners(
        partial(_score_replicate, predictions), predictions.design, winners, contest.seed, jobs
    )
    proportions = np.bincount(predictions.y, predictions.design.weights) / predictions.design.weights.sum()
    classes = (
        OneVsRestPerformance(
            float(proportion),
            Interval.from_draws(scores["auc"][:, label]),
            Interval.from_draws(scores["recall"][:, label]),
            evaluate_calibration(predictions.binarize_outcome(label), winners, contest.seed, jobs),
        )
        for label, proportion in enumerate(proportions)
    )
    return ClassPerformance(
        auc=contest.auc,
        accuracy=Interval.from_draws(scores["accuracy"]),
        balanced_accuracy=Interval.from_draws(scores["recall"].mean(axis=1)),
        brier=Interval.from_draws(scores["brier"]),
        baseline=Baseline(float(proportions[-1]), float(proportions.max()), float(1 - proportions @ proportions) / 2),
        classes=tuple(classes),
    )


def _score_replicate(predictions: OutOfFold, winner: int, replicate: BootstrapReplicate) -> Scores:
    rows, class_count = replicate.out_of_bag_rows, predictions.risks.shape[-1]
    y, risks, weights = concatenate_repeats(predictions, winner, rows, replicate.out_of_bag_weights)
    correct = weights * Accuracy().score_rows(y, risks)
    winner_risks, folds = predictions.risks[:, [winner]][:, :, rows], predictions.folds[:, rows]
    rankings = (
        FoldRanking(predictions.y[rows] == label, winner_risks[..., label], folds) for label in range(class_count)
    )
    with np.errstate(invalid="ignore"):
        return {
            "auc": np.array([ranking.auc(replicate.out_of_bag_weights[rows, None])[0, 0] for ranking in rankings]),
            "recall": np.bincount(y, correct, class_count) / np.bincount(y, weights, class_count),
            "accuracy": correct.sum() / weights.sum(),
            "brier": Brier().score_sample(y, risks, weights),
        }
