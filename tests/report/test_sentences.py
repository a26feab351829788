import shlex

import pytest

from builders import make_patient_table, make_test_cohort
from clinsift.report import sentences
from clinsift.studies import bacteraemia
from small_runs import make_small_parameters

pytestmark = pytest.mark.slow


def run_validation(effect_size, variables=None, **overrides):
    cohort = make_test_cohort(make_patient_table(400, effect_size=effect_size), variables)
    return bacteraemia.run_validated(cohort, make_small_parameters(**overrides))


@pytest.fixture(scope="module")
def strong_result():
    return run_validation(4, {"noise": {"role": "forced"}}, target_ppv=0.6)


@pytest.fixture(scope="module")
def null_result():
    return run_validation(0, {"noise": {"role": "forced"}}, target_ppv=0.9)


def test_the_verdict_on_discrimination_follows_the_data(strong_result, null_result):
    assert "which is better than chance" in sentences.describe_winner(strong_result).text
    assert "not clearly better than chance" in sentences.describe_winner(null_result).text


def test_the_verdict_on_added_value_follows_the_data(strong_result, null_result):
    assert "does better than the forced variables" in sentences.describe_search_gain(strong_result).text
    assert "not clearly different from the forced variables" in sentences.describe_search_gain(null_result).text


def test_the_verdict_on_net_benefit_follows_the_data(strong_result, null_result):
    assert sentences.describe_net_benefit(strong_result.performance).text.startswith("The model is clearly better")
    assert sentences.describe_net_benefit(null_result.performance).text.startswith("At no threshold")


def test_an_unreachable_target_is_stated_plainly(strong_result, null_result):
    assert sentences.describe_cut_off(null_result.performance).text.startswith(
        "No cut-off that flags at least 20 people reaches"
    )
    assert sentences.describe_cut_off(strong_result.performance).text.startswith("At a prevalence")


def test_the_page_names_the_design_columns_that_are_absent():
    text = sentences.describe_design(make_test_cohort(make_patient_table().assign(weight=2.0))).text
    assert "respects the survey weight" in text
    assert "no person id, stratum or cluster" in text


def test_the_rerun_command_round_trips_the_parameters():
    parameters = make_small_parameters(seed=7, svm_costs="1,2", prevalence=0.1)
    arguments = shlex.split(
        sentences.format_rerun_command("bacteraemia", bacteraemia.SIMULATOR.simulate_cohort(), parameters).text
    )
    parsed = bacteraemia.Parameters.parse(
        {arguments[index + 1]: arguments[index + 2] for index, word in enumerate(arguments) if word == "-p"}
    )
    assert parsed.get_analysis_settings() == parameters.get_analysis_settings()
