"""The fold loop: fit a learner on each training set, and collect its out-of-fold predictions."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol, Self, runtime_checkable

import numpy as np

from clinsift._typing import Bools, Floats, Ints, Targets
from clinsift.data.design import Design, Split, assign_folds, list_splits
from clinsift.data.outcome import Binary, Outcome
from clinsift.errors import InputError
from clinsift.models.encoding import Sample
from clinsift.parallel import iterate_results


class FittedCandidates(Protocol):
    """Every candidate, fitted on one training set."""

    @property
    def converged(self) -> Bools: ...

    def predict(self, X: Floats) -> Floats:
        """Return predictions of shape (candidate_count, row_count), with a last axis of classes for class risks."""


@runtime_checkable
class CostedCandidates(Protocol):
    """Fitted candidates whose cost varies by row, such as a policy that orders tests in stages."""

    def predict_cost(self, X: Floats) -> Floats:
        """Return costs of shape (candidate_count, row_count)."""


# Everything that learns from data. It takes the training rows and a seed, and never sees the test rows.
type Learner = Callable[[Sample, int], FittedCandidates]


@dataclass(frozen=True)
class FoldPredictions:
    """One split's test rows, and what the fit on its training rows predicts for them."""

    repeat: int
    rows: Ints
    risks: Floats
    converged: Bools
    costs: Floats | None = None

    @classmethod
    def from_fit(cls, fitted: FittedCandidates, sample: Sample, split: Split) -> Self:
        X = sample.get_matrix(split.test_rows)
        risks, outcome_type = fitted.predict(X), sample.outcome_type
        if risks.ndim - 2 not in outcome_type.prediction_ndims or risks.shape[1] != len(X):
            raise InputError(
                f"predict returned shape {risks.shape} for {len(X)} rows. A {outcome_type.name} outcome needs "
                f"(candidate_count, row_count) and {' or '.join(map(str, outcome_type.prediction_ndims))} more axes."
            )
        costs = fitted.predict_cost(X) if isinstance(fitted, CostedCandidates) else None
        return cls(split.repeat, split.test_rows, risks, fitted.converged, costs)


@dataclass(frozen=True)
class OutOfFold:
    """Each candidate's prediction for each row, from the fit that did not see that row.

    Parameters
    ----------
    risks : array of shape (repeat_count, candidate_count, row_count)
        The predictions, with a last axis of classes if each class has its own risk.
    folds : array of shape (repeat_count, row_count)
        The fold in which each row was a test row.
    y : array of shape (row_count,)
        The outcome.
    design : Design
        The rows' weights, strata and sampling units.
    share_converged : array of shape (candidate_count,)
        The proportion of each candidate's fits that converged.
    outcome_type : Outcome, default Binary()
        The type of `y`.
    costs : array of shape (repeat_count, candidate_count, row_count), optional
        The cost of each prediction, if the fitted candidates have a `predict_cost` method.
    """

    risks: Floats
    folds: Ints
    y: Targets
    design: Design
    share_converged: Floats
    outcome_type: Outcome = field(default_factory=Binary)
    costs: Floats | None = None

    @classmethod
    def from_folds(cls, fold_predictions: Iterable[FoldPredictions], sample: Sample, folds: Ints) -> Self:
        """Assemble the folds one at a time, so that the predictions are held in memory once."""
        risks, costs = np.empty(0), None
        converged: list[Bools] = []
        for fold in fold_predictions:
            if not converged:
                risks = np.empty((len(folds), len(fold.risks), len(sample), *fold.risks.shape[2:]))
                costs = None if fold.costs is None else np.empty(risks.shape[:3])
            risks[fold.repeat][:, fold.rows] = fold.risks
            if costs is not None:
                costs[fold.repeat][:, fold.rows] = fold.costs
            converged.append(fold.converged)
        return cls(risks, folds, sample.y, sample.design, np.mean(converged, axis=0), sample.outcome_type, costs)

    def select_candidates(self, candidates: Ints) -> Self:
        costs = None if self.costs is None else self.costs[:, candidates]
        return replace(
            self, risks=self.risks[:, candidates], share_converged=self.share_converged[candidates], costs=costs
        )

    def binarize_outcome(self, label: int) -> Self:
        return replace(self, risks=self.risks[..., label], y=(self.y == label).astype(int), outcome_type=Binary())


def make_rng(seed: int, purpose: str, *position: int) -> np.random.Generator:
    """Return a generator that depends only on its arguments, and not on the process or the order of calls."""
    return np.random.default_rng([seed, int.from_bytes(purpose.encode()), *position])


def derive_seed(seed: int, purpose: str, *position: int) -> int:
    return int(make_rng(seed, purpose, *position).integers(2**31))


def make_folds(sample: Sample, folds: int, repeats: int, seed: int) -> Ints:
    """Assign each row to a fold, keeping people and clusters whole and spreading the outcome's strata evenly.

    Parameters
    ----------
    sample : Sample
        The rows to assign.
    folds : int
        The number of folds.
    repeats : int
        The number of independent assignments.
    seed : int
        Seeds the assignments.

    Returns
    -------
    array of shape (repeats, row_count)
        Fold numbers from 0.

    Raises
    ------
    InputError
        If a class or stratum has fewer sampling units than `folds`.
    """
    units, strata = sample.design.units, sample.outcome_type.get_strata(sample.y)
    stratum_count = max(2 if sample.outcome_type.has_classes else 1, strata.max() + 1)
    min_unit_count = min(len(np.unique(units[strata == stratum])) for stratum in range(stratum_count))
    if min_unit_count < folds:
        unit_name = "people" if len(np.unique(units)) == len(np.unique(sample.design.people)) else "clusters"
        lacking, group = ("events", "class") if sample.outcome_type.has_classes else ("rows", "stratum")
        raise InputError(
            f"Too few {lacking} for {folds} folds: the rarest {group} is found in only {min_unit_count} of the "
            f"{unit_name} available for training. Lower `folds`, or use more data."
        )
    return np.array([assign_folds(strata, units, folds, make_rng(seed, "folds", repeat)) for repeat in range(repeats)])


def cross_validate(
    fit: Learner, sample: Sample, folds: Ints, seed: int, jobs: int = 1, description: str | None = None
) -> OutOfFold:
    """Fit all candidates once in each fold, so that they share their preprocessing.

    Parameters
    ----------
    fit : callable
        Takes a training `Sample` and a seed. Returns an object with `predict(X)`, which gives an array of shape
        (candidate_count, row_count), and `converged`, a boolean for each candidate.
    sample : Sample
        The rows to cross-validate on.
    folds : array of shape (repeat_count, row_count)
        As from `make_folds`.
    seed : int
        Each fit's seed is derived from it.
    jobs : int, default 1
        Worker processes; 0 uses every core. The result does not depend on it.
    description : str, optional
        The label of a progress bar.

    Returns
    -------
    OutOfFold
    """
    return OutOfFold.from_folds(predict_folds(fit, sample, folds, seed, jobs, description), sample, folds)


def predict_folds(
    fit: Learner, sample: Sample, folds: Ints, seed: int, jobs: int = 1, description: str | None = None
) -> Iterable[FoldPredictions]:
    """Yield the folds of `cross_validate` one at a time, for a caller that keeps only part of each."""
    return iterate_results(partial(_predict_split, fit, sample, seed), list_splits(folds), jobs, description)


def _predict_split(fit: Learner, sample: Sample, seed: int, split: Split) -> FoldPredictions:
    fitted = fit(sample.take(split.train_rows), derive_seed(seed, "fit", split.repeat, split.fold))
    return FoldPredictions.from_fit(fitted, sample, split)
