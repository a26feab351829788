"""A simulation of the lesson's model selection over many independent studies."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.model_selection import train_test_split

from clinsift._typing import Ints
from clinsift.teaching.lessons import subsets
from clinsift.teaching.lessons.population import PatientSample, Population
from clinsift.validation.interval import Interval

BOOTSTRAP_COUNT = 500
TEST_SET_METHOD = "Best on a test set"
BEST_CV_METHOD = "Best in cross-validation"
BIAS_CORRECTED_METHOD = "Bias-corrected"


def simulate_model_selection(
    population: Population, candidates: Sequence[Ints], patient_count: int, study_count: int
) -> pd.DataFrame:
    """Return each method's reported AUC and its winner's holdout AUC. A candidate is an array of column indices."""
    rng = np.random.default_rng(population.seed)
    rows: list[tuple[object, ...]] = []
    for draw, study in enumerate(population.iterate_studies(patient_count, study_count)):
        holdout = population.sample_holdout(subsets.HOLDOUT_SIZE, draw)
        X_train, X_test, y_train, y_test = train_test_split(*study, stratify=study.y, random_state=population.seed)
        train, test = PatientSample(X_train, y_train), PatientSample(X_test, y_test)
        test_aucs = [subsets.compute_test_auc(train, columns, test) for columns in candidates]
        true_auc = subsets.compute_test_auc(train, candidates[int(np.argmax(test_aucs))], holdout)
        rows.append((draw, TEST_SET_METHOD, max(test_aucs), true_auc, np.nan, np.nan))

        ranking = subsets.cross_validate_subsets(study, candidates, rng)
        cv_aucs = ranking.auc(np.ones((patient_count, 1)))[:, 0]
        true_auc = subsets.compute_test_auc(study, candidates[int(cv_aucs.argmax())], holdout)
        rows.append((draw, BEST_CV_METHOD, cv_aucs.max(), true_auc, np.nan, np.nan))

        in_bag_counts = subsets.draw_bootstrap_counts(patient_count, BOOTSTRAP_COUNT, rng)
        winners = ranking.auc(in_bag_counts).argmax(axis=0)
        corrected = Interval.from_draws(ranking.auc(1.0 * (in_bag_counts == 0))[winners, np.arange(BOOTSTRAP_COUNT)])
        rows.append((draw, BIAS_CORRECTED_METHOD, corrected.estimate, true_auc, corrected.low, corrected.high))
    return pd.DataFrame(rows, columns=["study", "method", "reported", "truth", "low", "high"])
