"""The published protocols' split into a training and a test set."""

from collections.abc import Callable

import numpy as np

from clinsift._typing import Bools, Ints
from clinsift.data.cohort import Cohort
from clinsift.errors import InputError
from clinsift.protocols.preconditions import check_class_counts
from clinsift.validation.engine import make_rng


def sample_test_mask(cohort: Cohort, proportion: float, seed: int, rounding: Callable[[float], int]) -> Bools:
    """Flag a random `proportion` of each class's rows. `rounding` gives the row count, as the source paper does."""
    rng, test_mask = make_rng(seed, "split"), np.zeros(len(cohort), dtype=bool)
    for label in range(len(cohort.classes)):
        rows = np.flatnonzero(cohort.outcome == label)
        test_mask[rng.choice(rows, rounding(len(rows) * proportion), replace=False)] = True
    return test_mask


def check_split(cohort: Cohort, train: Ints, test: Ints, folds: int) -> None:
    """Raise `InputError` if a class has too few rows in `train` or in `test`."""
    check_class_counts(cohort, folds, train_rows=train)
    if np.bincount(cohort.outcome[test], minlength=len(cohort.classes)).min() < 2:
        raise InputError(
            "Too few events: the published test set needs two rows of each class. Raise `test_share`, or use more data."
        )
