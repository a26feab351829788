"""Simulated patients for whom a known logistic model is exactly true.

The variables are normal within each class, with unit variance and one correlation matrix R. The log odds are then
linear in them, with coefficients b where the classes' means differ by R b.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr, ndtri

from clinsift._typing import Floats, Ints
from clinsift.validation.engine import make_rng

# Each class has at least this many patients, so that five folds can always be made.
MIN_CLASS_SIZE = 5
# The proportion of a marker's variance that is between patients, and so constant across a patient's visits.
WITHIN_PATIENT_CORRELATION = 0.8


class PatientSample(NamedTuple):
    X: Floats
    y: Ints


class VisitSample(NamedTuple):
    X: Floats
    y: Ints
    patient_ids: Ints


@dataclass(frozen=True)
class Population:
    """`effects` are the true log odds ratios, by name. With no `correlation` the variables are independent."""

    effects: pd.Series
    prevalence: float
    seed: int
    correlation: Floats | None = None

    @classmethod
    def from_auc(cls, variable_count: int, *, signal_count: int, best_auc: float, prevalence: float, seed: int) -> Self:
        """Make independent variables, of which the first `signal_count` have linearly decreasing effects."""
        effects = np.maximum(signal_count - np.arange(variable_count), 0)
        names = [f"Variable {number + 1}" for number in range(variable_count)]
        return cls(pd.Series(effects, names, dtype=float), prevalence, seed).scale_to_auc(best_auc)

    def scale_to_auc(self, best_auc: float) -> Self:
        """Return a copy with all effects scaled so that the true model's AUC is `best_auc`."""
        factor = np.sqrt(2) * ndtri(best_auc) / np.sqrt(self._coefficients @ self.mean_difference)
        return type(self)(self.effects * factor, self.prevalence, self.seed, self.correlation)

    @property
    def variable_names(self) -> pd.Index:
        return self.effects.index

    @cached_property
    def mean_difference(self) -> Floats:
        """Each variable's mean in patients with the outcome. In the others it is 0."""
        return self._coefficients if self.correlation is None else self.correlation @ self._coefficients

    @property
    def best_auc(self) -> float:
        return float(ndtr(np.sqrt(self._coefficients @ self.mean_difference / 2)))

    def compute_true_risk(self, X: Floats) -> Floats:
        return np.asarray(expit(logit(self.prevalence) + (X - self.mean_difference / 2) @ self._coefficients))

    def sample_patients(self, patient_count: int, draw: int = 0) -> PatientSample:
        return self._generate_sample(patient_count, make_rng(self.seed, "study", patient_count, draw))

    def iterate_studies(self, patient_count: int, study_count: int) -> Iterator[PatientSample]:
        """Yield independent studies. The first is `sample_patients(patient_count)`."""
        return (self.sample_patients(patient_count, draw) for draw in range(study_count))

    def sample_holdout(self, patient_count: int, draw: int = 0) -> PatientSample:
        """Sample patients independent of every study, to measure a model's true performance."""
        return self._generate_sample(patient_count, make_rng(self.seed, "new patients", draw))

    def iterate_visit_studies(self, patient_count: int, visit_count: int, study_count: int) -> Iterator[VisitSample]:
        """Yield studies with one row per visit. Each row has the marginal distribution of a patient."""
        for draw, study in enumerate(self.iterate_studies(patient_count, study_count)):
            patient_ids = np.repeat(np.arange(patient_count), visit_count)
            class_means = np.outer(study.y[patient_ids], self.mean_difference)
            visit_noise = self._sample_noise(len(patient_ids), make_rng(self.seed, "visits", draw))
            patient_noise = np.sqrt(WITHIN_PATIENT_CORRELATION) * (study.X[patient_ids] - class_means)
            X = class_means + patient_noise + np.sqrt(1 - WITHIN_PATIENT_CORRELATION) * visit_noise
            yield VisitSample(X, study.y[patient_ids], patient_ids)

    @cached_property
    def _coefficients(self) -> Floats:
        return self.effects.to_numpy(dtype=float)

    def _generate_sample(self, patient_count: int, rng: np.random.Generator) -> PatientSample:
        event_count = rng.binomial(patient_count, self.prevalence)
        event_count = np.clip(event_count, MIN_CLASS_SIZE, patient_count - MIN_CLASS_SIZE)
        y = (rng.permutation(patient_count) < event_count).astype(int)
        return PatientSample(self._sample_noise(patient_count, rng) + np.outer(y, self.mean_difference), y)

    def _sample_noise(self, row_count: int, rng: np.random.Generator) -> Floats:
        noise = rng.standard_normal((row_count, len(self.effects)))
        return noise if self.correlation is None else noise @ np.linalg.cholesky(self.correlation).T


def make_correlation_matrix(
    names: Sequence[str], correlations: Mapping[tuple[str, str], float], default: float = 0.0
) -> Floats:
    """Make a symmetric matrix from `correlations` of pairs of names. Every other pair has correlation `default`."""
    matrix = default + (1 - default) * np.eye(len(names))
    for pair, correlation in correlations.items():
        indices = [names.index(name) for name in pair]
        matrix[indices, indices[::-1]] = correlation
    return matrix
