"""The depression study on small tables of any kind, and its report."""

import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from builders import add_missing_values, make_patient_table, make_schema, make_test_cohort
from clinsift.data.cohort import DataOrigin
from clinsift.describe.odds_ratios import discretize_variable
from clinsift.errors import InputError
from clinsift.privacy.suppression import find_suppressed_rows
from clinsift.report.run_directory import serialize_results
from clinsift.studies import depression as study
from clinsift.studies.depression import views
from clinsift.studies.depression.generalization import assign_site_folds
from clinsift.validation.auc import auc
from small_runs import run_python_module

pytestmark = pytest.mark.slow

SMALL_PARAMETERS = {"jobs": 1, "folds": 3, "trees": 5, "bootstraps": 20, "refits": 2, "perceptron_iterations": 10}
SMALL_PARAMETERS |= {"nested_below": 0, "svm_cost": 0.01}
SETS = {"subgroups": ["colour"], "place": ["site"], "modifiable": ["weak"], "physical_illness": ["noise"]}


def make_parameters(**overrides):
    return study.Parameters.parse(SMALL_PARAMETERS | overrides)


def make_survey_table(rows=600, seed=0):
    rng, table = np.random.default_rng(seed), add_missing_values(make_patient_table(rows, seed), "weak")
    cluster = np.arange(rows) // 3
    design = {"weight": rng.lognormal(3, 0.5, rows), "stratum": cluster // 10, "cluster": cluster % 10}
    return table.assign(site=[f"site {stratum % 4}" for stratum in cluster // 10], **design)


def make_survey_cohort(table):
    return make_test_cohort(table, {"site": {"exclude": "irrelevant: a place"}}, sets=SETS)


def make_respondents(table, parameters):
    return study.arrange(make_survey_cohort(table), parameters)


def run_study(table, **overrides):
    return json.loads(serialize_results(study.STUDY.run(make_survey_cohort(table), make_parameters(**overrides))))


@pytest.fixture(scope="module")
def results():
    return run_study(make_survey_table())


def test_the_result_has_the_agreed_keys_and_finds_the_signal(results):
    table = make_survey_table()
    assert results["details"]["prevalence"]["estimate"] == pytest.approx(
        np.average(table["y"], weights=table["weight"])
    )
    assert results["details"]["prevalence"]["se"] > 0
    assert results["details"]["cfs"][0] == results["details"]["final_set"][0] == "strong"
    assert "strong" in results["selected"]
    assert min(results["as_published"]["auc"], results["validated"]["auc"]["low"]) > 0.65
    assert results["details"]["places_left_out"]["unseen"]["estimate"] > 0.7


def test_multiplying_the_weights_changes_no_model_or_interval(results):
    table = make_survey_table()
    assert run_study(table.assign(weight=1000 * table["weight"])) == results


def test_other_weights_change_the_validated_metrics_but_not_the_published_ones(results):
    table = make_survey_table()
    other = run_study(table.assign(weight=table["weight"].to_numpy()[::-1]))
    assert other["as_published"] == results["as_published"]
    assert other["validated"]["auc"] != results["validated"]["auc"]


def test_selection_inside_the_folds_finds_nothing_in_noise():
    published_aucs, validated_aucs = [], []
    for seed in range(4):
        rng, parameters = np.random.default_rng(seed), make_parameters(seed=seed, final_size=5)
        table = pd.DataFrame(rng.integers(0, 2, (200, 120))).add_prefix("v").assign(y=rng.integers(0, 2, 200))
        respondents = study.arrange(make_test_cohort(table), parameters)
        final = study.reduce_variables(respondents, parameters).final_set
        published_aucs.append(study.run_published(respondents.modelled_cohort, final, parameters).scores["auc"].mean())
        validated_aucs.append(study.run_validated(respondents, parameters).set_comparisons[0].auc.estimate)
    assert np.mean(published_aucs) > 0.58
    assert np.mean(validated_aucs) == pytest.approx(0.5, abs=0.05)


def test_a_held_out_site_is_excluded_from_training():
    table, parameters = make_survey_table(), make_parameters(final_set="strong")
    table["strong"] *= np.where(table["site"] == "site 3", -1, 1)
    respondents = study.arrange(make_test_cohort(table, sets=SETS), parameters)
    validation = study.run_validated(respondents, parameters)
    sites = study.cross_validate_by_site(respondents.modelled_cohort, validation, parameters).sites
    assert [site.external_score.auc.estimate < 0.5 for site in sites] == [False, False, False, True]


def test_a_subgroups_metrics_are_weighted_and_within_folds():
    respondents = make_respondents(make_survey_table(), parameters := make_parameters(final_set="strong, weak"))
    cohort, validation = respondents.modelled_cohort, study.run_validated(respondents, parameters)
    assert len(cohort) == make_survey_table()["weak"].notna().sum() < len(respondents.cohort)
    blue = study.score_subgroups(cohort, validation, parameters)[0].score
    rows, validated = (cohort.values["colour"] == "blue").to_numpy(), validation.validated
    y, weights = cohort.outcome[rows], cohort.design.weights[rows]
    risk, folds = validation.predictions.risks[0, validated.contest.winner, rows], validation.predictions.folds[0, rows]
    flagged = risk >= validated.performance.cut_off.risk
    assert blue.sensitivity.estimate == pytest.approx(np.average(flagged[y == 1], weights=weights[y == 1]))
    parts = [(y[folds == fold], risk[folds == fold], weights[folds == fold]) for fold in range(3)]
    pairs = [(fold_weights @ label) * (fold_weights @ (1 - label)) for label, _, fold_weights in parts]
    assert blue.auc.estimate == pytest.approx(np.average([auc(*part) for part in parts], weights=pairs))


@given(st.lists(st.integers(-1, 14), min_size=1, max_size=60))
def test_a_site_is_never_split_between_folds(sites):
    folds = assign_site_folds(np.array(sites), np.arange(len(sites)), 5)
    assert len(set(zip(sites, folds, strict=True))) == len(set(sites))
    assert len(set(folds)) == min(5, len(set(sites)))


@given(st.lists(st.sampled_from([0, 0, 0, 1, 2.5, 30, 1234.5, 1234.6]), min_size=2, max_size=50))
def test_bands_are_ordered_and_none_is_empty(values):
    level, labels = discretize_variable(make_test_cohort(pd.DataFrame({"x": values, "y": 1})), "x")
    assert sorted(set(level)) == list(range(len(labels)))
    assert (np.diff(level[np.argsort(values)]) >= 0).all()
    assert (len(labels) > 1) == (len(set(values)) > 1)


def test_the_tree_outline_reports_the_answers_of_each_branch():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"days": rng.integers(0, 10, 400), "colour": rng.choice(["blue", "green", "red"], 400)})
    table["y"] = ((table["days"] > 3) & (table["colour"] == "red")).astype(int)
    tree = study.interpret(make_test_cohort(table), ("days", "colour"), make_parameters()).tree
    red = table[table["colour"] == "red"]
    assert [(leaf.answer, leaf.subject_count, leaf.risk.estimate) for leaf in tree.terminal_branches[2:]] == [
        ("3 or less", (red["days"] <= 3).sum(), 0),
        ("more than 3", (red["days"] > 3).sum(), pytest.approx(1)),
    ]


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"final_set": "strng"}, "Did you mean 'strong'"),
        ({"final_set": "site"}, "left out .irrelevant"),
        ({"exclude": "weak", "restore": "weak"}, "both exclude and restore"),
        ({"exclude": "strong,weak,noise,colour"}, "nothing to predict from"),
        ({"final_set": "noise"}, "Too few people in each class answered all of noise"),
    ],
)
def test_bad_parameters_are_named_before_any_work(overrides, message):
    table = make_survey_table()
    with pytest.raises(InputError, match=message):
        make_respondents(table.assign(noise=table["noise"].where(table["y"] == 0)), make_parameters(**overrides))


def test_the_filter_can_be_edited_and_the_funnel_accounts_for_every_column():
    cohort = make_respondents(
        make_survey_table().assign(same=1), make_parameters(exclude="noise", restore="site")
    ).cohort
    assert cohort.schema.list_predictors() == ["strong", "weak", "colour", "site"]
    stages = study.explore(cohort).funnel_stages
    assert [stage.remaining_count for stage in stages] == [10, 6, 4]
    assert [sum(stage.removed_counts.values()) for stage in stages] == [0, 4, 2]


@given(st.lists(st.tuples(st.integers(0, 12), st.integers(0, 12)), min_size=2, max_size=6))
def test_no_small_count_is_shown_or_recoverable_by_subtraction(rows):
    counts = np.array([*rows, (9, 9)])
    cohort = replace(make_test_cohort(make_patient_table(5)), outcome=np.repeat([0, 1], counts.sum(axis=0)))
    is_suppressed = find_suppressed_rows(counts, cohort)
    assert not np.isin([*counts[~is_suppressed].flat, *counts[is_suppressed].sum(axis=0)], [1, 2, 3, 4]).any()
    assert is_suppressed.sum() != 1
    assert not find_suppressed_rows(counts, replace(cohort, origin=DataOrigin("open", is_public=True))).any()


def test_a_rare_answer_is_suppressed_in_private_data():
    table = make_survey_table()
    table.loc[:2, "colour"] = "violet"
    cohort = make_test_cohort(table)
    frame = views.survey.tabulate_crude_odds_ratios(cohort, study.explore(cohort)).frame.set_index("Answer")
    assert set(frame.loc["a rare level"]) == {"", "hidden"}
    regression = study.interpret(cohort, ("strong", "colour"), make_parameters()).regression
    assert "hidden" in views.models.describe_regression_formula(cohort, regression).text
    odds_ratios = views.models.tabulate_adjusted_odds_ratios(cohort, regression).frame["Unweighted"]
    assert odds_ratios.eq("hidden").tolist() == [False, True, True, True]


def test_the_command_reports_on_any_table_and_its_model_predicts(tmp_path):
    table, label = make_survey_table(), "<script>$1 and $5"
    variables = {"site": {"exclude": "irrelevant: a place"}, "strong": {"label": label}}
    table.to_csv(tmp_path / "survey.csv", index=False)
    (tmp_path / "survey.yml").write_text(make_schema(table, variables, sets=SETS).to_yaml())
    overrides = {"data": str(tmp_path / "survey.csv"), "schema": str(tmp_path / "survey.yml"), "training_rows": 300}
    flags = [
        word for name, value in (SMALL_PARAMETERS | overrides | {"jobs": 2}).items() for word in ("-p", name, value)
    ]
    process = run_python_module("clinsift", "run", "depression", *flags, "--out", "run", cwd=tmp_path)
    assert process.returncode == 0, process.stderr

    serial_result = study.STUDY.run(study.STUDY.load_cohort(make_parameters(**overrides)), make_parameters(**overrides))
    assert (tmp_path / "run" / "results.json").read_text() == serialize_results(serial_result)
    page = (tmp_path / "run" / "index.html").read_text()
    assert "&lt;script&gt;$1 and $5" in page
    assert label not in page
    assert "random subsample of 300 rows" in page
    assert str(tmp_path) not in page
    output = run_python_module("clinsift", "predict", "run", "survey.csv", cwd=tmp_path).stdout
    risks = pd.read_csv(io.StringIO(output))["risk"]
    assert_allclose(risks, serial_result.model.pipeline.predict_risk(serial_result.cohort.values), rtol=1e-8)
