"""`Study.run`, which needs no notebook."""

import json

import pytest

from builders import make_patient_table, make_test_cohort
from clinsift.errors import InputError
from clinsift.report.run_directory import serialize_results
from clinsift.studies.catalogue import STUDIES, find_study
from cost_cohorts import make_clinic_table, make_priced_cohort
from notebook_runs import TINY_PARAMETERS, run_notebook, write_cohort_files


@pytest.mark.slow
@pytest.mark.parametrize("name", STUDIES)
def test_run_gives_the_results_that_the_notebook_saves(name, tmp_path):
    study, table = find_study(name), make_patient_table(150)
    files = write_cohort_files(tmp_path, table)
    expected = (run_notebook(name, tmp_path, **files).run_directory / "results.json").read_text(encoding="utf-8")

    parameters = study.Parameters.parse(TINY_PARAMETERS[name] | files)
    assert serialize_results(study.run(study.load_cohort(parameters), parameters)) == expected

    # `data` is left at its default, the simulator, which must not add a holdout score.
    in_memory = json.loads(
        serialize_results(study.run(make_test_cohort(table), study.Parameters.parse(TINY_PARAMETERS[name])))
    )
    assert in_memory | {"data": None} == json.loads(expected) | {"data": None}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["alzheimer", "bacteraemia"])
def test_run_scores_a_simulators_holdout_sample_as_the_notebook_does(name, tmp_path):
    study, notebook_run = find_study(name), run_notebook(name, tmp_path, fresh_patients=200)
    parameters = study.Parameters.parse(TINY_PARAMETERS[name] | {"fresh_patients": 200})
    result = study.run(study.load_cohort(parameters), parameters)
    assert result.details.truth
    assert json.loads(serialize_results(result)) == notebook_run.results


def test_the_survey_study_refuses_a_cohort_whose_skipped_items_were_filled():
    table = make_patient_table().assign(gate=[0, 1] * 60)
    cohort = make_test_cohort(table, {"weak": {"asked_if": {"gate": [1]}, "skipped": 0}})
    study = find_study("groc")
    with pytest.raises(InputError, match="sets `skipped` for weak"):
        study.run(cohort, study.Parameters())


def test_the_cost_study_drops_a_category_that_an_in_memory_cohort_lacks():
    study = find_study("alzheimer")
    cohort = make_priced_cohort(
        make_clinic_table().drop(columns="scan"), {"scan": {"type": "continuous", "optional": True}}
    )
    prepared = study.prepare(cohort, study.Parameters.parse({"data": "", "folds": 3}))
    assert (prepared.absent_categories, prepared.cohort.absent) == (("scan",), ("scan",))
