"""Every study runs on degenerate tables with a minimal schema, and reports how it handled them."""

import re

import numpy as np
import pandas as pd
import pytest

from builders import make_patient_table
from clinsift.errors import InputError
from clinsift.studies.catalogue import find_study
from notebook_runs import STUDIES, TINY_PARAMETERS, run_notebook, write_cohort_files

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=STUDIES)
def run(request, tmp_path_factory):
    table, directory = make_patient_table(90), tmp_path_factory.mktemp(request.param)
    table = table.assign(flat=1.0, word="same", void=np.nan, wall=table["y"] * 10 + table["noise"], late=table["weak"])
    table = table.assign(id=np.arange(90) // 2, barred=table["noise"])
    table.loc[3, "colour"] = "mauve"
    variables = {"late": {"role": "unavailable"}, "barred": {"exclude": "Too dear"}, "flat": {"role": "forced"}}
    files = write_cohort_files(
        directory, table, variables, unused={"free text": ["remarks"]}, assumptions=["99 means unknown."]
    )
    table.assign(remarks="fine", stray=1).to_csv(files["data"], index=False)
    return run_notebook(request.param, directory, **files)


def test_each_excluded_column_has_its_reason(run):
    assert dict(run.get_table("left_out").to_numpy()) == {
        "flat": "No variation: everyone with a value has the same one",
        "word": "No variation: everyone with a value has the same one",
        "void": "No variation: nobody has a value",
        "late": "Not available at decision time",
        "barred": "Too dear",
        "id": "The person id",
        "remarks": "Free text",
        "stray": "Not among the schema's variables",
    }
    assert {"flat", "word", "void", "late", "barred"}.isdisjoint(run.results["selected"])


def test_the_page_reports_each_data_quality_problem(run):
    assert "leaves out 1 empty column (void) and 2 constant columns (flat and word)" in run.text
    assert "seen once, or in fewer than 5 rows, in colour" in run.text
    assert "perfect separation: the values of wall tell" in run.text
    assert "99 means unknown." in run.text
    assert "Some person ids are repeated" in run.text
    assert "more columns than rows" not in run.text
    assert run.results["validated"]["auc"]["estimate"] > 0.9


def test_no_undefined_value_is_printed_as_a_number(run):
    assert not re.findall(r".{0,40}\b(?:nan|inf)\b", " ".join([run.text, *run.figure_texts]))


@pytest.mark.parametrize("study", STUDIES)
def test_more_columns_than_rows_run(study, tmp_path):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(36, 40))).add_prefix("x").assign(y=np.arange(36) % 2)
    run = run_notebook(study, tmp_path, **write_cohort_files(tmp_path, table))
    assert "the predictors make 40 columns, for 36 rows" in run.text
    assert "No column is left out" in run.text
    assert "perfect separation" not in run.text


@pytest.mark.parametrize("study", STUDIES)
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"y": np.arange(120) < 2}, "Too few events for 3 folds: the class 'ill' is found in only 2 .* Use more data"),
        ({"y": np.arange(120) < 4}, "Too few events"),
        ({"y": 0}, "one class only"),
        (dict.fromkeys(["strong", "weak", "noise", "colour"], 1), "No variable takes more than one value"),
    ],
)
def test_a_table_that_cannot_be_analysed_is_refused_on_loading(study, change, cause, tmp_path):
    definition, table = find_study(study), make_patient_table().assign(**change).astype({"y": int})
    with pytest.raises(InputError, match=cause):
        definition.load(definition.Parameters.parse(TINY_PARAMETERS[study] | write_cohort_files(tmp_path, table)))


def test_a_table_that_screening_would_empty_is_refused_on_loading(tmp_path):
    definition, table = find_study("bacteraemia"), make_patient_table()[["y"]].assign(rare=np.arange(120) // 119)
    with pytest.raises(InputError, match=r"No variable is left after screening: rare \(near-zero variance\)"):
        definition.load(
            definition.Parameters.parse(TINY_PARAMETERS["bacteraemia"] | write_cohort_files(tmp_path, table))
        )
