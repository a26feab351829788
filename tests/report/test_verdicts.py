"""Each study's verdicts depend on the data, and handle no signal, perfect signal, ties and undefined values."""

import re
from types import SimpleNamespace

import numpy as np
import pytest

from builders import make_patient_table
from clinsift.report import sentences
from clinsift.report.formatting import describe_difference, format_percent
from clinsift.studies.alzheimer import views as alzheimer
from clinsift.validation.interval import Interval
from notebook_runs import STUDIES, run_notebook, write_cohort_files

pytestmark = pytest.mark.slow

# Pairs of the phrase expected with signal and the phrase expected without.
VERDICT_PAIRS = {
    "bacteraemia": [
        ("The model is clearly better than both", "At no threshold is the model clearly better"),
        ("The smallest p values are for strong", "p is below 0.001 for 0"),
    ],
    "groc": [("The most is added by “strong”", "No item clearly adds information")],
    "alzheimer": [("Every cheaper set clearly loses", "do not show that any test is worth buying")],
    "depression": [
        ("The model is clearly better than both", "At no threshold is the model clearly better"),
        ("% is better than the", "% is not clearly different from the"),
    ],
}


def run_study(study, directory, table, **schema_fields):
    files = write_cohort_files(directory, table, **schema_fields)
    return run_notebook(study, directory, **files, bootstraps=80, alpha=0.001)


@pytest.mark.parametrize("study", STUDIES)
def test_verdicts_depend_on_the_signal(study, tmp_path):
    signal, noise = (run_study(study, tmp_path, make_patient_table(300, 1, effect_size)).text for effect_size in (5, 0))
    for present, absent in [("which is better than chance", "not clearly better than chance"), *VERDICT_PAIRS[study]]:
        assert (present in signal, absent in signal) == (True, False), present
        assert (present in noise, absent in noise) == (False, True), absent


@pytest.mark.parametrize("study", ["groc", "alzheimer"])
def test_three_weighted_classes_are_described_as_such(study, tmp_path):
    table = make_patient_table(180).assign(weight=1 + np.arange(180) % 4)
    table["y"] = np.digitize(table["strong"], [-0.5, 0.5])
    run = run_study(
        study, tmp_path, table, outcome={"column": "y", "classes": {"low": [0], "middle": [1], "high": [2]}}
    )
    assert "The published protocol ignores the survey weights" in run.text
    assert "perfect separation: the values of strong" in run.text
    assert "“middle”" in run.text
    assert not re.findall(r".{0,40}\b(?:nan|inf)\b", run.text)


@pytest.mark.parametrize(
    ("published", "validated", "expected"),
    [
        (0.9, Interval(0.7, 0.6, 0.8), "0.20 above the validated 0.70, and lies above its interval"),
        (0.5, Interval(0.7, 0.6, 0.8), "0.20 below the validated 0.70, and lies below its interval"),
        (1 - 1e-15, Interval(1, 1, 1), "level with the validated 1.00, and lies inside its interval"),
        (0.7, Interval(np.nan, np.nan, np.nan), "cannot be compared with its interval"),
    ],
)
def test_the_difference_may_be_positive_negative_zero_or_undefined(published, validated, expected):
    assert sentences.describe_difference_from_validated(published, validated).endswith(expected)


def test_an_undefined_metric_gets_no_verdict():
    assert "cannot be estimated" in sentences.describe_discrimination(Interval(np.nan, np.nan, np.nan))
    assert describe_difference(np.nan, 0.7) == "not comparable with"


def test_nearly_all_and_nearly_none_are_not_rounded_to_all_and_none():
    proportions = (0, 0.0001, 0.004, 0.5, 0.996, 0.9999, 1)
    assert list(map(format_percent, proportions)) == ["0%", "<0.1%", "0.4%", "50%", "99.6%", ">99.9%", "100%"]


def test_the_cost_study_reads_a_negative_slope_as_the_others_do():
    calibration = SimpleNamespace(slope=Interval(-1, -1.5, -0.5), intercept=Interval(0, -0.1, 0.1))
    partition = SimpleNamespace(cohort=SimpleNamespace(classes=["well", "ill"]))
    validated = SimpleNamespace(performance=SimpleNamespace(classes=[SimpleNamespace(calibration=calibration)] * 2))
    assert (
        alzheimer.sentences.describe_class_calibration(partition, validated).text
        == "The risks of “ill” are the wrong way round."
    )
