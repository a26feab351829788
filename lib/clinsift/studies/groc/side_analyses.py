"""Prespecified penalised models: the AUC lost by ablating items, and performance on all ordered classes."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats
from clinsift.models._saved.steps import Step
from clinsift.models.encoding import Sample
from clinsift.models.logistic import RidgeLogistic
from clinsift.models.ordinal import ProportionalOdds
from clinsift.models.preprocessing import MedianImputer
from clinsift.studies.groc.algorithms.ablation import AblationSpec
from clinsift.studies.groc.parameters import Parameters
from clinsift.studies.groc.respondents import GrocSurvey
from clinsift.validation.bias_correction import (
    BootstrapReplicate,
    Contest,
    concatenate_repeats,
    score_replicate_winners,
)
from clinsift.validation.class_performance import ClassPerformance, assess_classes
from clinsift.validation.engine import OutOfFold, make_rng
from clinsift.validation.evaluation import Resampling, evaluate
from clinsift.validation.interval import Interval


@dataclass(frozen=True)
class ItemSetPerformance:
    """The penalised model on a subset of items. Balanced accuracy uses the prevalence as its threshold."""

    includes_unavailable: bool
    includes_restating: bool
    items: int
    auc: Interval
    balanced_accuracy: Interval
    r_squared: Interval


@dataclass(frozen=True)
class AblationLosses:
    """The AUC lost without each item, and without each gate and its descendants; largest first."""

    by_item: pd.DataFrame
    by_branch: pd.DataFrame
    item_set_performances: list[ItemSetPerformance]


def measure_losses(survey: GrocSurvey, proxies: Collection[str], parameters: Parameters) -> AblationLosses:
    items, branches = survey.usable_items, {}
    for gate, descendants in survey.branching.map_descendants().items():
        if gate in items and (usable_descendants := [name for name in descendants if name in items]):
            branches[gate] = [gate, *usable_descendants]
    removals = [*([name] for name in items), *branches.values()]
    contest, performances = _ablate_items(survey, items, proxies, removals, parameters)
    if survey.all_items != items:
        performances += _ablate_items(survey, survey.all_items, proxies, [], parameters)[1]

    # No model is selected here, so the in-bag AUCs give an ordinary paired bootstrap.
    replicates, estimates = (auc[0] - auc[1 : len(removals) + 1] for auc in (contest.drawn_auc, contest.cv_auc))
    intervals = [Interval.from_draws(row) for row in replicates]
    losses = pd.DataFrame(intervals, [*items, *branches]).assign(estimate=estimates)
    parts = losses.iloc[: len(items)], losses.iloc[len(items) :]
    by_item, by_branch = (part.sort_values("estimate", ascending=False, kind="stable") for part in parts)
    return AblationLosses(by_item, by_branch, performances)


def _ablate_items(
    survey: GrocSurvey, items: list[str], proxies: Collection[str], removals: list[list[str]], parameters: Parameters
) -> tuple[Contest, list[ItemSetPerformance]]:
    item_counts = {0: len(items)}  # by model index
    if flagged := [name for name in items if name in proxies]:
        removals = [*removals, flagged]
        item_counts[len(removals)] = len(items) - len(flagged)
    sample, seed, jobs = Sample.from_cohort(survey.binary_cohort, items), parameters.seed, parameters.jobs
    fit = AblationSpec(removals, parameters.training_rows).fit
    evaluation = evaluate(fit, sample, Resampling.from_parameters(parameters), description="Refitting without items")
    contest, score, performances = evaluation.contest, partial(_score_replicate, evaluation.predictions), []
    for model, item_count in item_counts.items():
        replicates = score_replicate_winners(score, sample.design, np.full_like(contest.winners, model), seed, jobs)
        auc = contest.estimate_candidate_auc(model)
        intervals = (Interval.from_draws(replicates[name]) for name in ("balanced_accuracy", "r_squared"))
        performances.append(ItemSetPerformance(items != survey.usable_items, model == 0, item_count, auc, *intervals))
    return contest, performances


def _score_replicate(predictions: OutOfFold, model: int, replicate: BootstrapReplicate) -> dict[str, float]:
    y, risk, weights = concatenate_repeats(predictions, model, replicate.out_of_bag_rows, replicate.out_of_bag_weights)
    prevalence = replicate.in_bag_weights @ predictions.y / replicate.in_bag_weights.sum()
    with np.errstate(invalid="ignore", divide="ignore"):
        recall = np.bincount(y, weights * ((risk > prevalence) == y), 2) / np.bincount(y, weights, 2)
        unexplained = weights @ (y - risk) ** 2 / (weights @ (y - prevalence) ** 2)
    return {"balanced_accuracy": float(recall.mean()), "r_squared": float(1 - unexplained)}


@dataclass(frozen=True)
class _OrdinalFit:
    imputation: Step
    model: ProportionalOdds
    class_count: int

    @property
    def converged(self) -> Bools:
        return np.ones(1, dtype=bool)

    def predict(self, X: Floats) -> Floats:
        risks = np.zeros((1, len(X), self.class_count))
        risks[0][:, self.model.classes_] = self.model.predict_proba(self.imputation(X))
        return risks


def analyse_all_classes(survey: GrocSurvey, parameters: Parameters) -> ClassPerformance | None:
    """Evaluate a proportional-odds model of all classes on `usable_items`; None if there are only two classes."""
    if len(survey.cohort.classes) == 2:
        return None
    sample, resampling = Sample.from_cohort(survey.cohort, survey.usable_items), Resampling.from_parameters(parameters)
    fit = partial(_fit_ordinal, len(survey.cohort.classes), parameters.training_rows)
    return assess_classes(evaluate(fit, sample, resampling, description="All classes"))


def _fit_ordinal(class_count: int, training_rows: int, sample: Sample, seed: int) -> _OrdinalFit:
    sample = sample.take(np.sort(make_rng(seed, "ordinal").permutation(len(sample))[: training_rows or None]))
    imputation, y, design = MedianImputer().fit_step(sample.X), sample.y, sample.design
    X = imputation(sample.X)
    # The penalty is tuned on the most balanced dichotomisation of the outcome.
    cut = np.abs(np.cumsum(np.bincount(y))[:-1] / len(y) - 0.5).argmin()
    ridge = RidgeLogistic(random_state=seed).fit_validated_input(X, (y > cut).astype(int), design.weights, design.units)
    return _OrdinalFit(imputation, ProportionalOdds(ridge.penalty_).fit(X, y, design.weights), class_count)
