"""The lessons' simulators have their stated parameters, and the verdicts agree with the numbers."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_1samp
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from clinsift.teaching.lessons import dictionary, survey_design
from clinsift.teaching.lessons.costs import make_memory_clinic
from clinsift.teaching.lessons.population import Population
from clinsift.teaching.lessons.selection import make_selection_population
from clinsift.teaching.lessons.views.summaries import (
    describe_bias,
    describe_coverage,
    describe_false_positive_rate,
    make_table,
)
from clinsift.teaching.monte_carlo import compute_mean_interval


@pytest.mark.parametrize("population", [make_selection_population(2, 0.7, 0.8, seed=0), make_memory_clinic(0)])
def test_a_large_sample_recovers_the_true_model(population):
    X, y = population.sample_patients(100_000)
    fitted = LogisticRegression(alpha=1e-9).fit(X, y)
    assert fitted.coef_[0] == pytest.approx(population.effects.to_numpy(), abs=0.05)
    assert np.abs(fitted.predict_proba(X)[:, 1] - population.compute_true_risk(X)).mean() < 0.01
    assert roc_auc_score(y, population.compute_true_risk(X)) == pytest.approx(population.best_auc, abs=0.005)


@given(st.floats(0.01, 0.9), st.floats(0.51, 0.9))
def test_the_proxy_and_the_suppressor_exist_at_any_correlation(correlation, best_auc):
    population = make_selection_population(1, correlation, best_auc, seed=0)
    mean_difference = pd.Series(population.mean_difference, population.variable_names)
    assert population.best_auc == pytest.approx(best_auc)
    assert population.effects["Proxy"] == 0 < mean_difference["Proxy"]
    assert population.effects["Hidden"] < 0 == pytest.approx(mean_difference["Hidden"])


def test_visits_have_the_population_distribution_and_the_within_patient_correlation():
    population = Population.from_auc(1, signal_count=1, best_auc=0.8, prevalence=0.5, seed=0)
    X, y, patient_ids = next(population.iterate_visit_studies(20_000, 2, 1))
    noise = X[:, 0] - y * population.mean_difference
    assert (patient_ids[::2] == patient_ids[1::2]).all()
    assert (noise.mean(), noise.std()) == pytest.approx((0, 1), abs=0.02)
    assert np.corrcoef(noise[::2], noise[1::2])[0, 1] == pytest.approx(0.8, abs=0.02)


def test_holdout_patients_are_in_no_study():
    population = Population.from_auc(3, signal_count=1, best_auc=0.7, prevalence=0.5, seed=0)
    assert not np.isin(population.sample_holdout(100).X, population.sample_patients(100).X).any()


def test_the_health_survey_has_its_stated_parameters():
    raw, true_values = dictionary.HealthSurvey(200_000, 2.5, 1, seed=0).sample_responses()
    assert true_values["SBP"].mean() == pytest.approx(dictionary.MEAN_PRESSURE, abs=0.15)
    by_brand = (raw["HEART"] == 1).groupby(raw["MENTHOL"]).mean()
    assert by_brand[1] == pytest.approx(by_brand[2], abs=0.015)


def test_clusters_have_the_stated_intraclass_correlation():
    survey = survey_design.Country(40_000, 2, 1, 0.3, seed=0).sample_survey()
    assert np.average(survey["ill"], weights=survey["weight"]) == pytest.approx(
        survey_design.TRUE_PREVALENCE, abs=0.006
    )
    ill = survey.query("region == 3")["ill"].to_numpy()
    assert np.corrcoef(ill[::2], ill[1::2])[0, 1] == pytest.approx(0.3, abs=0.03)


@given(st.integers(40, 2000), st.floats(0, 1))
def test_every_region_has_at_least_two_clusters(cluster_count, oversampling):
    allocation = survey_design.Country(cluster_count, 5, oversampling, 0, seed=0).clusters_per_region
    assert allocation.sum() == cluster_count
    assert allocation.min() >= 2


def test_a_mean_has_students_interval():
    draws = pd.Series(np.random.default_rng(0).normal(size=12))
    assert (compute_mean_interval(draws).low, compute_mean_interval(draws).high) == pytest.approx(
        ttest_1samp(draws, 0).confidence_interval()
    )


@pytest.mark.parametrize(
    ("centre", "phrase"), [(0.3, "is too high by 0.30"), (-0.3, "is too low by 0.30"), (0.01, "shows no clear bias")]
)
def test_the_verdict_on_bias_follows_the_errors(centre, phrase):
    assert describe_bias(centre + pd.Series([-0.1, 0, 0.1] * 5)).startswith(phrase)


@pytest.mark.parametrize(("count", "phrase"), [(300, "less"), (380, "not clearly"), (400, "more")])
def test_the_verdicts_on_rates_follow_the_counts(count, phrase):
    assert f"which is {phrase}" in describe_coverage(pd.Series(np.arange(400) < count))
    assert f"which is {phrase}" in describe_false_positive_rate(
        pd.Series(np.arange(400) < {300: 2, 380: 20, 400: 100}[count])
    )


def test_a_table_keeps_names_and_drops_row_numbers():
    named = make_table(pd.Series({"<b>": 1234}, name="People"), "Counts.")
    assert named.frame.to_numpy().tolist() == [["<b>", 1234]]
    assert "1,234" in named.to_html()
    assert list(make_table(pd.DataFrame({"AUC": [0.5]}), "Scores.").frame.columns) == ["AUC"]
