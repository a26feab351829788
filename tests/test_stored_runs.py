"""Run directories written by a release give that release's predictions and validation figures.

Each directory under stored_runs/ was written by the version that names it, from simulated rows. `predictions.csv` and
`validation.json` hold what that version returned for `simulated.csv`. Never regenerate them.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

import clinsift
from clinsift.data.schema import load_schema
from clinsift.protocols.stored_results import SavedResults

RUN_DIRECTORIES = sorted((Path(__file__).parent / "stored_runs").glob("*/*"))


@pytest.fixture(params=RUN_DIRECTORIES, ids=lambda path: f"{path.parent.name}-{path.name}")
def run_directory(request):
    return request.param


def test_results_and_schema_open(run_directory):
    results = SavedResults.from_directory(run_directory)
    assert (results.study, results.versions["clinsift"]) == (run_directory.name, run_directory.parent.name)
    selected = clinsift.Run(run_directory).results["selected"]
    assert selected
    assert set(selected) <= load_schema(run_directory / "schema.yml").variables.keys()


def test_predictions_are_unchanged(run_directory):
    expected = pd.read_csv(run_directory / "predictions.csv", index_col="row")
    actual = clinsift.predict(run_directory, run_directory / "simulated.csv")
    pd.testing.assert_frame_equal(actual, expected, check_dtype=False, rtol=1e-12, atol=0)


def test_validation_figures_are_unchanged(run_directory):
    expected = json.loads((run_directory / "validation.json").read_text())
    figures = clinsift.validate(run_directory, run_directory / "simulated.csv").figures
    assert figures.keys() == expected.keys()
    for name, interval in figures.items():
        assert vars(interval) == pytest.approx(expected[name], rel=1e-9, nan_ok=True), name
