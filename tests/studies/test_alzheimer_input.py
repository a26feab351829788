"""What the cost study reads, and what it refuses."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import yaml

from clinsift.data.sources import load_data_sources
from clinsift.errors import InputError
from clinsift.studies import alzheimer
from cost_cohorts import (
    GROUPS,
    SMALL_COST_PARAMETERS,
    make_clinic_table,
    make_priced_cohort,
    prepare_cost_study,
    run_cost_study,
)

pytestmark = pytest.mark.slow


def load_clinic(directory, table=None, change=None, **overrides):
    document = yaml.safe_load(make_priced_cohort().schema.to_yaml())
    for key, entries in (change or {}).items():
        document[key] |= entries
    (directory / "clinic.yml").write_text(yaml.safe_dump(document, sort_keys=False))
    (make_clinic_table() if table is None else table).to_csv(directory / "clinic.csv", index=False)
    files = {"data": str(directory / "clinic.csv"), "schema": str(directory / "clinic.yml")}
    return alzheimer.load(alzheimer.Parameters.parse(files | overrides))


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"change": {"groups": {"scan": {"costs": {"money": -4}}}}}, "scan > costs > money: a cost cannot be negative"),
        ({"change": {"shared_costs": {"needle": {"pain": -1}}}}, "needle > pain: a cost cannot be negative"),
        ({"change": {"groups": {"biopsy": GROUPS["scan"]}}}, "'biopsy' is empty: no variable"),
        ({"change": {"groups": {"scan": {}}}}, "'scan' has no costs"),
        ({"change": {"variables": {"mood": {"type": "continuous"}}}}, "'mood' has no cost, because it is in no group"),
        ({"change": {"variables": {"mood": {"type": "continuous", "group": "histry"}}}}, "Did you mean 'history'"),
        ({"weights": "money=0,pain=0"}, "weights are all zero"),
        ({"scenarios": {"gentle": {"pain": 1}, "idle": [0, 0]}}, "scenario 'idle': the weights are all zero"),
        ({"weights": "money=-1,pain=2"}, "weight of 'money' cannot be negative"),
        ({"weights": "money=lots"}, "must be a number"),
        ({"weights": "mony=1"}, "Did you mean 'money'"),
        ({"weights": "1,2,3"}, "a weight for each criterion"),
        ({"scenarios": "[1, 2]"}, "names with weights"),
        ({"budget": 0.4}, "below the cheapest test: 'history' costs 0.5"),
        ({"table": make_clinic_table().query("y != 1")}, "Nobody is in the class 'frail'"),
        ({"table": make_clinic_table(12)}, "Too few"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, overrides, cause):
    with pytest.raises(InputError, match=cause):
        load_clinic(tmp_path, **overrides)


def test_a_table_of_sets_too_large_for_the_machine_is_refused_and_a_search_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=10_000))
    with pytest.raises(InputError, match=r"GB of memory.*`exact_up_to` below"):
        load_clinic(tmp_path)
    assert not load_clinic(tmp_path, exact_up_to=1).is_exact_search


@pytest.mark.parametrize("weights", ["pain=3,money=1", "{money: 1, pain: 3}", "1,3", [1, 3], {"money": 1, "pain": 3}])
def test_weights_may_be_written_in_several_ways(weights):
    patients, _ = prepare_cost_study(make_priced_cohort(), weights=weights)
    assert [scenario.weights.tolist() for scenario in patients.scenarios] == [[1, 3], [8, 1], [1, 8]]


def make_adnimerge_table():
    """Simulated people, laid out as ADNIMERGE is when exported from R, and with no PET."""
    baseline = alzheimer.SIMULATOR.simulate_table(200).drop(columns=["FDG", "PIB", "MOCA"]).assign(AV45=np.nan)
    baseline = baseline.loc[:, ~baseline.columns.str.match("REGION|Q|TOMM|OCCUP")].astype(object)
    baseline["PTMARRY"] = np.resize(["Married", "Widowed", "Divorced", "Unknown"], 200)
    baseline.loc[:2, ["ABETA", "TAU", "PTAU"]] = [[">1700", "<80", "<8"], ["<200", ">1300", ">120"], [-4, -4, -4]]
    baseline.loc[0, ["FAQ", "RAVLT_forgetting", "RAVLT_learning"]] = [-1, -1, -4]
    baseline.loc[190:, "DX_bl"] = ["SMC", "EMCI"] * 5
    visits = pd.concat([baseline, baseline.assign(VISCODE="m06", MMSE=0), baseline[:90].assign(VISCODE="m12")])
    return visits.assign(DX=visits["DX_bl"], MMSE_bl=visits["MMSE"]).rename(columns={"DX_bl": "DX.bl"})


def test_a_file_laid_out_as_adnimerge_runs(tmp_path):
    make_adnimerge_table().to_csv(tmp_path / "ADNIMERGE.csv", index=False, na_rep="NA")
    parameters = alzheimer.Parameters.parse(
        SMALL_COST_PARAMETERS | {"data": str(tmp_path / "ADNIMERGE.csv"), "schema": "adnimerge"}
    )
    patients = alzheimer.load(parameters)
    values = patients.cohort.values
    assert ([step.row_count for step in patients.cohort.exclusions], len(values)) == ([290, 10], 190)
    assert values["MMSE"].min() > 0
    np.testing.assert_array_equal(values.loc[:2, ["ABETA", "PTAU"]], [[1700, 8], [200, 120], [np.nan] * 2])
    np.testing.assert_array_equal(
        values.loc[0, ["FAQ", "RAVLT_forgetting", "RAVLT_learning"]].tolist(), [np.nan, -1, -4]
    )
    assert (patients.absent_categories, len(patients.categories)) == (("PET",), 5)
    result = run_cost_study(patients, parameters)
    assert "MMSE" in result.selected
    assert not {"CDRSB", "DX", "MMSE_bl"} & set(result.selected)
    assert result.validated["auc"].low > 0.8

    (tmp_path / "schema.yml").write_text(patients.cohort.schema.to_yaml(), encoding="utf-8")
    reloaded = alzheimer.load(parameters.model_copy(update={"schema_name": str(tmp_path / "schema.yml")}))
    assert reloaded.categories.names == patients.categories.names


@pytest.mark.skipif(not load_data_sources()["heart"].is_available, reason="the heart data are absent")
def test_heart_prices_are_turney_s_with_his_discounts():
    patients = alzheimer.load(alzheimer.Parameters.parse({"data": "heart"}))

    def compute_cost(*names):
        return patients.categories.cost_matrix.compute_cost(
            np.isin(patients.categories.names, names), patients.criterion_weights
        )

    assert (len(patients.cohort), patients.cohort.event_count, patients.is_exact_search) == (303, 139, True)
    assert [compute_cost(name) for name in ("chol", "fbs", "thal", "slope")] == [7.27, 5.2, 102.9, 87.3]
    assert compute_cost("chol", "fbs") == 10.37
    assert compute_cost("thal", "thalach") == 103.9
    assert compute_cost("exang", "oldpeak", "slope") == 89.3
