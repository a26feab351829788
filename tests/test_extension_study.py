"""A study from outside the package runs with no edit to the library."""

import json
import os
import shutil
from dataclasses import replace

import nbformat
import pytest
from sklearn.metrics import roc_auc_score

import toy_study
from builders import make_patient_table, make_test_cohort
from clinsift.errors import InputError
from clinsift.protocols.simulator import Simulator
from clinsift.report.run_directory import serialize_results
from clinsift.studies import registry
from clinsift.studies.catalogue import find_study, get_simulators, load_cohort, register_study
from notebook_runs import write_cohort_files
from small_runs import run_python_module
from tiny_book import make_code_cell, make_markdown_cell, make_notebook

PARAMETERS_CELL = 'data = "heart"\nschema = ""\nprofile = "quick"\njobs = 0\nseed = 0\nout = ""\nmarker = "strong"'
ANALYSIS_CELL = """\
from clinsift.report import Page
from toy_study import STUDY

parameters = STUDY.Parameters.from_notebook(globals())
cohort = STUDY.load_cohort(parameters)
Page(cohort).save(STUDY.run(cohort, parameters))"""


@pytest.fixture(autouse=True)
def empty_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registered_studies", {})


@pytest.fixture
def installed_study(tmp_path, monkeypatch):
    """A distribution with the toy study's entry point and two invalid ones, on the path of every subprocess."""
    site = tmp_path / "site"
    (metadata := site / "toy_study-1.0.dist-info").mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: toy-study\nVersion: 1.0\n")
    entries = ["[clinsift.studies]", "toy = toy_study:STUDY", "misnamed = toy_study:STUDY", "broken = toy_study:ABSENT"]
    (metadata / "entry_points.txt").write_text("\n".join(entries))
    shutil.copy(toy_study.__file__, site)
    cells = (
        make_markdown_cell("# One marker"),
        make_code_cell(PARAMETERS_CELL, "parameters"),
        make_code_cell(ANALYSIS_CELL),
    )
    nbformat.write(make_notebook(*cells), site / "toy_study.ipynb")
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    monkeypatch.syspath_prepend(site)


def test_a_registered_study_runs_in_process():
    register_study(toy_study.STUDY)
    study, table = find_study("toy"), make_patient_table()
    result = study.run(make_test_cohort(table), study.Parameters(marker="weak"))
    assert result.validated["auc"].estimate == pytest.approx(roc_auc_score(table["y"], table["weak"]))
    assert json.loads(serialize_results(result))["details"] == {"row_count": len(table)}


def test_a_registered_studys_simulator_becomes_a_named_data_set(tmp_path):
    schema_file = write_cohort_files(tmp_path, make_patient_table())["schema"]
    simulator = Simulator("toy_simulated", "", 50, make_patient_table, ("strong", "weak"), schema_file)
    register_study(replace(toy_study.STUDY, simulator=simulator))
    assert get_simulators()["toy_simulated"] is simulator
    assert len(load_cohort("toy_simulated")) == 50


def test_a_built_in_study_cannot_be_replaced():
    with pytest.raises(InputError, match="a built-in study has that name"):
        register_study(replace(toy_study.STUDY, name="groc"))


@pytest.mark.parametrize(
    ("name", "message"),
    [("broken", "Cannot import"), ("misnamed", "Study of that name"), ("toi", "Did you mean 'toy'")],
)
def test_an_invalid_entry_point_or_name_is_an_input_error(installed_study, name, message):
    with pytest.raises(InputError, match=message):
        find_study(name)


@pytest.mark.slow
def test_the_command_runs_an_installed_study(installed_study, tmp_path):
    files = write_cohort_files(tmp_path, make_patient_table())
    options = "--data", files["data"], "--schema", files["schema"], "-p", "marker", "weak"
    process = run_python_module("clinsift", "run", "toy", *options, cwd=tmp_path)
    assert process.returncode == 0, process.stderr

    study, run_directory = find_study("toy"), tmp_path / "runs" / "toy"
    parameters = study.Parameters.parse(files | {"marker": "weak"})
    expected = serialize_results(study.run(study.load_cohort(parameters), parameters))
    assert (run_directory / "results.json").read_text(encoding="utf-8") == expected
    assert "One marker" in (run_directory / "index.html").read_text(encoding="utf-8")
