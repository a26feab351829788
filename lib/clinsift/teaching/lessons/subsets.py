"""Logistic models on subsets of the variables, fitted without an estimator's checks to keep simulations fast."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from clinsift._typing import Floats, Ints
from clinsift.data.design import assign_folds, list_splits
from clinsift.models.logistic import add_intercept_column, fit_logistic
from clinsift.teaching.lessons.population import PatientSample
from clinsift.validation.auc import FoldRanking, auc

FOLD_COUNT = 5
# Each study has its own holdout sample: the sampling error of a shared sample would appear as bias.
HOLDOUT_SIZE = 10_000


def _predict_risks(train: PatientSample, columns: Ints, X: Floats) -> Floats:
    fit = fit_logistic(add_intercept_column(train.X[:, columns]), train.y, np.ones(len(train.y)))
    return np.asarray(expit(add_intercept_column(X[:, columns]) @ fit.coefficients))


def compute_test_auc(train: PatientSample, columns: Ints, test: PatientSample) -> float:
    return auc(test.y, _predict_risks(train, columns, test.X))


def cross_validate_subsets(study: PatientSample, subsets: Sequence[Ints], rng: np.random.Generator) -> FoldRanking:
    """Rank each subset's out-of-fold risks, so that its AUC can be computed under any patient weights."""
    fold = assign_folds(study.y, None, FOLD_COUNT, rng)
    risks = np.empty((len(subsets), len(fold)))
    for split in list_splits(fold):
        train, X_test = PatientSample(study.X[split.train_rows], study.y[split.train_rows]), study.X[split.test_rows]
        risks[:, split.test_rows] = [_predict_risks(train, columns, X_test) for columns in subsets]
    return FoldRanking(study.y, risks[None], fold[None])


def draw_bootstrap_counts(patient_count: int, bootstrap_count: int, rng: np.random.Generator) -> Floats:
    """Return in-bag counts of shape (patient_count, bootstrap_count)."""
    return rng.multinomial(patient_count, np.full(patient_count, 1 / patient_count), bootstrap_count).T.astype(float)
