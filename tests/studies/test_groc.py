import json

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from builders import make_patient_table, make_schema, make_test_cohort
from clinsift.data.cohort import make_cohort
from clinsift.data.sources import load_data_sources
from clinsift.errors import InputError
from clinsift.models.risk_model import load_model
from clinsift.studies import groc
from clinsift.studies.groc.respondents import make_groc_survey
from clinsift.studies.groc.simulator import GATE_ONLY, NOISE, ROLES, STRONG
from small_runs import run_python_module

pytestmark = pytest.mark.slow

SMALL_PARAMETERS = {"folds": 3, "bootstraps": 60, "refits": 4, "nested_below": 0, "trials": 1, "epochs": 5, "jobs": 1}
THREE_CLASSES = {"column": "y", "classes": {"worse": [0], "same": [2], "better": [1]}}


def make_parameters(**overrides):
    return groc.Parameters.parse(SMALL_PARAMETERS | overrides)


def make_survey_table(rows=400, seed=0):
    """`proxy` restates the outcome, `later` is unavailable at decision time, and `gated` is asked if `strong` > 0."""
    table, rng = make_patient_table(rows, seed), np.random.default_rng(seed + 1)
    table["high"] = np.where(table["strong"] > 0, "yes", "no")
    table["gated"] = pd.Series(rng.choice(["a", "b"], rows)).where(table["high"] == "yes")
    return table.assign(proxy=table["y"] + rng.normal(0, 0.3, rows), later=table["y"] + rng.normal(0, 1, rows))


@pytest.fixture(scope="module")
def simulated():
    return groc.load(make_parameters())


def test_the_simulator_has_the_papers_shape(simulated):
    cohort = simulated.cohort
    assert (cohort.values.shape, np.bincount(cohort.outcome).tolist()) == ((2162, 215), [947, 396, 819])
    assert np.unique(cohort.rating).tolist() == list(range(-7, 8))
    assert simulated.usable_items == list(ROLES)
    detected = {name for name, gate in simulated.branching.gates.items() if gate.is_detected}
    assert detected == {f"Coinf_{number}" for number in range(1, 9)}


def test_the_registrys_names_are_aliases(simulated):
    table = groc.SIMULATOR.simulate_table().rename(columns={"Abx_Eff": "U1040", "Sx_Sev_1": "U80_1"})
    pd.testing.assert_frame_equal(make_cohort(table, simulated.cohort.schema).values, simulated.cohort.values)


def test_beyond_gates_finds_the_planted_items_and_the_papers_ranking_favours_gate_only_items(simulated):
    proportions = groc.measure_recovery(simulated, make_parameters(simulated_cohorts=4)).groupby("role").mean()
    assert proportions["beyond_gate"][STRONG] >= 0.9
    assert proportions["beyond_gate"][GATE_ONLY] < proportions["beyond_gate"][NOISE] + 0.04
    assert proportions["paper"][GATE_ONLY] > proportions["paper"][NOISE] + 0.1


def test_ranking_inside_the_folds_finds_nothing_in_noise():
    aucs = []
    for seed in range(5):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.choice(["a", "b"], (200, 60))).add_prefix("q").assign(y=rng.permutation(200) % 2)
        parameters = make_parameters(seed=seed, top=5)
        survey = make_groc_survey(make_test_cohort(table), parameters)
        aucs.append(groc.run_validated(survey, parameters).performance.auc.estimate)
    assert np.mean(aucs) == pytest.approx(0.5, abs=0.04)


def test_unavailable_items_and_outcome_proxies_are_reported_separately():
    parameters = make_parameters()
    survey = make_groc_survey(make_test_cohort(make_survey_table(), {"later": {"role": "unavailable"}}), parameters)
    ranking = groc.rank_beyond_gates(survey, parameters)
    losses = groc.measure_losses(survey, ranking.outcome_proxy_aucs.index, parameters)
    assert list(ranking.outcome_proxy_aucs.index) == ["proxy"]
    assert "later" not in ranking.information.index
    assert (losses.by_item.index[0], list(losses.by_branch.index)) == ("proxy", ["high"])
    usable_auc, no_proxy_auc, full_auc, unavailable_auc = (entry.auc.estimate for entry in losses.item_set_performances)
    assert no_proxy_auc + 0.02 < unavailable_auc < usable_auc - 0.02 < full_auc


def test_the_short_form_is_the_shortest_within_the_tolerance():
    survey = make_groc_survey(make_test_cohort(make_survey_table().drop(columns=["proxy", "later"])), make_parameters())
    validated = groc.run_validated(survey, make_parameters())
    high_tolerance, low_tolerance = (
        groc.choose_short_form(survey, validated, make_parameters(tolerance=tolerance)) for tolerance in (0.2, 0.005)
    )
    assert (high_tolerance.items, low_tolerance.items) == (["strong"], ["strong", "weak"])
    assert high_tolerance.loss.estimate > low_tolerance.loss.estimate


@pytest.mark.parametrize(
    ("columns", "overrides", "message"),
    [
        ({"y": 0}, {}, "one class only"),
        ({"y": [1] * 10 + [0] * 390}, {}, "needs 15 rows in a class"),
        ({}, {"chart_item": "stong"}, "Did you mean 'strong'"),
    ],
)
def test_a_survey_that_cannot_be_analysed_is_rejected(columns, overrides, message):
    with pytest.raises(InputError, match=message):
        make_groc_survey(make_test_cohort(make_survey_table().assign(**columns)), make_parameters(**overrides))


@pytest.mark.parametrize("classes", [2, 3])
def test_a_users_survey_runs_end_to_end(tmp_path, classes):
    table = make_survey_table().assign(constant="same", empty=None)
    if classes == 3:
        table.loc[table["strong"].abs() < 0.3, "y"] = 2
    table.to_csv(tmp_path / "survey.csv", index=False)
    schema = make_schema(table, {"gated": {"label": "<b>$x$"}}, **({"outcome": THREE_CLASSES} if classes == 3 else {}))
    (tmp_path / "survey.yml").write_text(schema.to_yaml(), encoding="utf-8")
    flags = [word for name, value in (SMALL_PARAMETERS | {"jobs": classes - 1}).items() for word in ("-p", name, value)]
    process = run_python_module(
        "clinsift", "run", "groc", "--data", "survey.csv", "--schema", "survey.yml", *flags, cwd=tmp_path
    )
    assert process.returncode == 0, process.stderr

    run_directory = tmp_path / "runs" / "groc"
    details = json.loads((run_directory / "results.json").read_text())["details"]
    assert details["ranking"][0] == details["ranking_beyond_gate"][0] == "proxy"
    assert details["detected_gates"] == {"gated": "high"}
    assert (details["all_classes"] is None) == (classes == 2)
    assert (
        "<b>$x$"
        in BeautifulSoup((run_directory / "index.html").read_text(encoding="utf-8"), "html.parser").article.get_text()
    )
    assert load_model(run_directory).predict(table)[table["y"] == 1].mean() > 0.8


@pytest.mark.parametrize(("name", "sizes"), [("proms_knee", [4294, 6579, 33209]), ("nhanes_2015", [573, 3988, 1155])])
def test_the_open_surveys_have_their_published_class_sizes(name, sizes):
    if not load_data_sources()[name].is_available:
        pytest.skip("the data are absent")
    assert np.bincount(groc.load(make_parameters(data=name)).cohort.outcome).tolist() == sizes


def test_an_item_that_only_one_class_is_asked_is_flagged():
    table = make_patient_table(300)
    table["follow_up"] = table["colour"].where(table["y"] == 1)
    survey = make_groc_survey(make_test_cohort(table), make_parameters())
    assert list(groc.rank_beyond_gates(survey, make_parameters()).outcome_proxy_aucs.index) == ["follow_up"]


def test_an_unavailable_detected_gate_makes_its_items_unavailable():
    survey = make_groc_survey(
        make_test_cohort(make_survey_table(), {"high": {"role": "unavailable"}}), make_parameters()
    )
    assert {"high", "gated"} == set(survey.all_items) - set(survey.usable_items)
    assert "gated" not in survey.binary_cohort.schema.list_predictors()


def test_a_forced_item_is_on_the_short_form_with_its_gate():
    survey = make_groc_survey(make_test_cohort(make_survey_table(), {"gated": {"role": "forced"}}), make_parameters())
    form = groc.choose_short_form(
        survey, groc.run_validated(survey, make_parameters()), make_parameters(tolerance=0.45)
    )
    assert form.items == ["high", "gated"]
