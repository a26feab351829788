"""Step 5 as published: five algorithms on the final set, by cross-validation that ignores the survey design."""

from dataclasses import astuple, dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from clinsift.data.cohort import Cohort
from clinsift.data.design import Design
from clinsift.models.encoding import Sample
from clinsift.models.packed import PackedSample
from clinsift.privacy.policy import get_policy
from clinsift.selection.grid import CandidateGrid, FittedGrid
from clinsift.studies.depression.models import make_final_set_grid, make_published_families
from clinsift.studies.depression.parameters import Parameters
from clinsift.validation.auc import delong
from clinsift.validation.engine import cross_validate, make_folds, make_rng
from clinsift.validation.interval import Interval


@dataclass(frozen=True)
class DepressionReplicationResult:
    """`scores` has a row for each algorithm: label, accuracy, sensitivity, auc, low, high and share_converged.

    The first row is the tree's, which the paper reports. `baseline_accuracy` is the majority class's proportion.
    """

    scores: pd.DataFrame
    subject_count: int
    event_count: int
    baseline_accuracy: float
    training_rows: int  # 0 if every fit used its whole training set

    @property
    def auc(self) -> Interval:
        return Interval(*self.scores[["auc", "low", "high"]].to_numpy()[0].tolist())

    @property
    def accuracy(self) -> float:
        return float(self.scores["accuracy"].iloc[0])


def run_published(cohort: Cohort, final_set: tuple[str, ...], parameters: Parameters) -> DepressionReplicationResult:
    sample = replace(PackedSample.from_cohort(cohort, final_set), design=Design.from_row_count(len(cohort)))
    families, max_rows = make_published_families(parameters), parameters.training_rows
    fit = partial(_fit_on_subsample, make_final_set_grid(cohort.schema, final_set, families), max_rows)
    folds = make_folds(sample, parameters.folds, 1, parameters.seed)
    predictions = cross_validate(fit, sample, folds, parameters.seed, parameters.jobs, "Published folds")
    y, rows = sample.y, []
    for family, risk, converged in zip(families, predictions.risks[0], predictions.share_converged, strict=True):
        auc, flagged = delong(y, risk), risk > 0.5  # the folds are pooled, as in Weka
        rows.append((family.label, np.mean(flagged == y), flagged[y == 1].mean(), *astuple(auc), converged))
    scores = pd.DataFrame(rows, columns=["label", "accuracy", "sensitivity", "auc", "low", "high", "share_converged"])
    scores = get_policy(cohort).mask_scores(scores, len(y), int(y.sum()))
    training_rows = max_rows if max_rows < len(y) - np.bincount(folds[0]).min() else 0
    baseline_accuracy = float(max(y.mean(), 1 - y.mean()))
    return DepressionReplicationResult(scores, len(y), int(y.sum()), baseline_accuracy, training_rows)


def _fit_on_subsample(grid: CandidateGrid, limit: int, sample: Sample, seed: int) -> FittedGrid:
    """Keep the prevalence when subsampling: C4.5 prunes for accuracy, so balanced classes would change the tree."""
    if 0 < limit < len(sample):
        rng = make_rng(seed, "subsample")
        classes = (np.flatnonzero(sample.y == label) for label in (0, 1))
        parts = [rng.choice(rows, max(1, round(limit * len(rows) / len(sample))), replace=False) for rows in classes]
        sample = sample.take(np.sort(np.concatenate(parts)))
    return grid.fit(sample, seed)
