import numpy as np
import pandas as pd
import pytest

from builders import make_test_cohort
from clinsift.studies import alzheimer
from clinsift.studies.alzheimer.patients import make_patients

CLASSES = {"column": "y", "classes": {"normal": [0], "mild": [1], "severe": [2]}}


def compute_validated_auc(untested_by_class):
    rng, y = np.random.default_rng(0), np.repeat([0, 1, 2], 700)
    test = np.where(rng.random(len(y)) < np.array(untested_by_class)[y], np.nan, y + rng.normal(size=len(y)))
    parameters = alzheimer.Parameters.parse({"jobs": 1, "bootstraps": 50})
    patients = make_patients(make_test_cohort(pd.DataFrame({"y": y, "test": test}), outcome=CLASSES), parameters)
    return alzheimer.run_validated(patients, parameters).performance.auc.estimate


def test_class_dependent_missingness_does_not_raise_the_auc():
    assert compute_validated_auc([0.1, 0.8, 0.1]) == pytest.approx(compute_validated_auc([1 / 3] * 3), abs=0.03)
