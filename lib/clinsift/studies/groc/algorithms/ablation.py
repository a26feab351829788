"""A penalised logistic model, and the same model refitted without each of many sets of variables."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from clinsift._typing import Bools, Floats, Ints
from clinsift.models._saved.steps import Step, apply_steps
from clinsift.models.base import compute_centre_and_scale
from clinsift.models.encoding import Sample, get_column_indices
from clinsift.models.logistic import RidgeLogistic, add_intercept_column, fit_logistic
from clinsift.models.preprocessing import MedianImputer
from clinsift.selection.grid import undersample_majority

_SHARED_STEP_COUNT = 12
_STEP_TOLERANCE = 1e-4


@dataclass(frozen=True)
class FittedAblation:
    imputation: Step
    centre: Floats
    scale: Floats
    coefficients: Floats  # terms × models
    correction: tuple[Step, ...]

    @property
    def converged(self) -> Bools:
        return np.ones(self.coefficients.shape[1], dtype=bool)

    def predict(self, X: Floats) -> Floats:
        terms = add_intercept_column((self.imputation(X) - self.centre) / self.scale)
        return apply_steps(self.correction, expit(terms @ self.coefficients).T)


@dataclass(frozen=True)
class AblationSpec:
    """The first model has every variable; each later one omits one entry of `removals`. All use one penalty."""

    removals: Sequence[Collection[str]]
    training_rows: int = 0

    def fit(self, sample: Sample, seed: int) -> FittedAblation:
        sample, correction = undersample_majority(sample, self.training_rows, seed)
        y, weights, imputation = sample.y, sample.design.weights, MedianImputer().fit_step(sample.X)
        X = imputation(sample.X)
        penalty = RidgeLogistic(random_state=seed).fit_validated_input(X, y, weights, sample.design.units).penalty_
        centre, scale = compute_centre_and_scale(X, weights)
        terms, penalties = add_intercept_column((X - centre) / scale), np.append(0, np.full(X.shape[1], penalty))
        removed = [1 + get_column_indices(sample.columns, names) for names in self.removals]
        coefficients = refit_without_terms(terms, y, weights, penalties, removed)
        return FittedAblation(imputation, centre, scale, coefficients, correction)


def refit_without_terms(terms: Floats, y: Ints, weights: Floats, penalties: Floats, removed: Sequence[Ints]) -> Floats:
    """Return coefficients (terms × models) of the full model, then with each entry of `removed` fixed at zero.

    The refits start from the full model and reuse its Hessian, so their Newton steps are batched as matrix
    products. A refit that has not converged is fitted separately.
    """
    full = fit_logistic(terms, y, weights, penalty=penalties).coefficients
    risk = expit(terms @ full)
    weighted_terms = terms * np.sqrt(weights * risk * (1 - risk))[:, None]
    inverse = np.linalg.inv(weighted_terms.T @ weighted_terms + np.diag(penalties + 1e-9))
    # Each projection gives the change in the other coefficients that compensates for the removed ones.
    projections = [np.linalg.solve(inverse[np.ix_(indices, indices)], inverse[indices]).T for indices in removed]
    starts = [full - projection @ full[indices] for indices, projection in zip(removed, projections, strict=True)]
    models, active = np.column_stack([full, *starts]), np.arange(1, len(removed) + 1)
    for _ in range(_SHARED_STEP_COUNT):
        residuals = weights[:, None] * (y[:, None] - expit(terms @ models[:, active]))
        steps = inverse @ (terms.T @ residuals - penalties[:, None] * models[:, active])
        for column, model in enumerate(active.tolist()):
            steps[:, column] -= projections[model - 1] @ steps[removed[model - 1], column]
        models[:, active] += steps
        active = active[~(np.abs(steps).max(axis=0) < _STEP_TOLERANCE)]
    for model in active.tolist():
        retained = np.setdiff1d(np.arange(len(full)), removed[model - 1])
        models[retained, model] = fit_logistic(terms[:, retained], y, weights, penalty=penalties[retained]).coefficients
    for model, indices in enumerate(removed, start=1):
        models[indices, model] = 0
    return models
