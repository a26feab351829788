"""The simulated survey, and figures known from the open BRFSS cohorts."""

import numpy as np
import pytest

from clinsift.data.sources import load_data_sources
from clinsift.models.encoding import EncodedColumn, encode_columns
from clinsift.studies import depression as study
from clinsift.studies.depression.codebook import load_codebook
from clinsift.studies.depression.simulator import simulate_survey
from clinsift.validation.survey import Survey
from clinsift.validation.survey_regression import survey_logistic

pytestmark = pytest.mark.slow

ROW_COUNT = 60_000


def require_source(name):
    return pytest.mark.skipif(not load_data_sources()[name].is_available, reason=f"{name} has not been fetched")


@pytest.fixture(scope="module")
def simulated():
    return study.load(study.Parameters.parse({"rows": ROW_COUNT}))


def test_the_simulator_follows_the_codebook():
    table = simulate_survey(ROW_COUNT, seed=1)
    assert list(table) == list(load_codebook())
    for name in ("ADDEPEV2", "GENHLTH", "PHYSHLTH", "POORHLTH", "SMOKDAY2", "ACEDEPRS", "ACETOUCH", "INCOME2", "SEX"):
        proportions = table[name].value_counts().reindex(load_codebook()[name].codes, fill_value=0) / ROW_COUNT
        np.testing.assert_allclose(
            proportions.astype(float), load_codebook()[name].proportions, atol=0.012, err_msg=name
        )
    assert table["POORHLTH"][(table["PHYSHLTH"] == 88) & (table["MENTHLTH"] == 88)].isna().all()
    assert np.average(table["SEX"] == 1, weights=table["_LLCPWT"]) == pytest.approx(0.487, abs=0.015)


def test_it_is_seeded_and_works_at_any_size():
    assert simulate_survey(1, seed=0).shape == (1, 454)
    assert simulate_survey(30, seed=2).equals(simulate_survey(30, seed=2))
    assert not simulate_survey(30, seed=2).equals(simulate_survey(30, seed=3))


def test_the_papers_three_are_modelled_in_the_five_states_that_asked(simulated):
    assert simulated.prespecified_set == ("ACEDEPRS", "ACETOUCH", "POORHLTH")
    assert simulated.cohort.origin.is_simulated
    assert simulated.modelled_cohort.values["_STATE"].nunique() == 5
    assert not simulated.cohort.reasons.eq("implausible").any().any()
    exploration = study.explore(simulated.cohort)
    childhood = next(module for module in exploration.modules if "childhood" in module.label)
    assert (childhood.asked_count / len(simulated.cohort), childhood.site_count) == (pytest.approx(0.096, abs=0.005), 5)
    assert exploration.funnel_stages[0].remaining_count == 454
    assert exploration.survey.lonely_stratum_count > 0


def test_the_planted_model_is_recovered_and_noise_is_not_associated(simulated):
    cohort = simulated.cohort
    recovery = study.measure_truth(cohort, study.Parameters.parse({}))
    for coefficient, estimate in zip(
        recovery.true_coefficients, recovery.regression.unweighted_estimates[1:], strict=True
    ):
        assert estimate.estimate == pytest.approx(coefficient, abs=3.5 * estimate.se)
    usable = cohort.schema.list_predictors()
    associated = {odds.variable for odds in study.explore(cohort).odds_ratios if odds.association > 20} & set(usable)
    assert {"MENTHLTH", "ACEDEPRS", "GENHLTH"} <= associated <= set(recovery.signal_variables)


@require_source("brfss_2020_raw")
def test_estimates_on_real_rows_are_those_of_rs_survey_package():
    cohort = study.load(study.Parameters.parse({"data": "brfss_2020_raw"})).cohort
    survey = Survey(cohort.design)
    prevalence = survey.mean(cohort.outcome)
    assert (prevalence.estimate, prevalence.se) == pytest.approx((0.2026843, 0.0143874), abs=1e-7)
    X = encode_columns(
        cohort.values, [EncodedColumn("ACEDEPRS", ("yes",)), EncodedColumn("ACETOUCH", ("once", "more than once"))]
    )
    actual = [(estimate.estimate, estimate.se) for estimate in survey_logistic(survey, X, cohort.outcome)[1:]]
    np.testing.assert_allclose(actual, [(1.03515, 0.31824), (0.90208, 0.33095)], atol=1e-5)


@require_source("brfss_2020_extract")
def test_a_shallow_tree_on_two_real_questions_approximates_the_papers_metrics():
    overrides = {"data": "brfss_2020_extract", "final_set": "ACEDEPRS,POORHLTH_N", "jobs": 1}
    parameters = study.Parameters.parse(overrides | {"trees": 5, "bootstraps": 20, "svm_cost": 0.01})
    respondents = study.load(parameters)
    validation = study.run_validated(respondents, parameters)
    [tree] = validation.weighted_scores[validation.validated.candidates["family"] == "Shallow risk tree"].itertuples()
    assert len(respondents.modelled_cohort) == 9235
    assert (tree.accuracy, tree.baseline) == pytest.approx((0.825, 0.808), abs=0.005)
    assert tree.auc == pytest.approx(0.72, abs=0.02)
