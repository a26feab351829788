import numpy as np
import pytest

from builders import make_patient_table, make_test_cohort
from clinsift.errors import InputError
from clinsift.protocols.holdout import split_by_event_count
from clinsift.studies import bacteraemia
from clinsift.studies.bacteraemia.models import find_absent_sets, make_source_models
from clinsift.studies.bacteraemia.patients import make_patients
from clinsift.validation.auc import auc
from small_runs import make_small_parameters

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def simulated():
    parameters = make_small_parameters(fresh_patients=500)
    patients = bacteraemia.load(parameters)
    exploration = bacteraemia.explore(patients, parameters)
    return patients, exploration, bacteraemia.run_published(patients, exploration, parameters)


@pytest.fixture(scope="module")
def population():
    return bacteraemia.SIMULATOR.simulate_cohort(row_count=40_000)


def test_the_simulator_has_the_sources_counts():
    cohort = bacteraemia.SIMULATOR.simulate_cohort()
    assert (cohort.rows_read, len(cohort), cohort.event_count) == (348, 273, 91)
    assert sum(not spec.derive for spec in cohort.schema.variables.values()) == 50


def test_the_simulator_follows_the_sources_table(population):
    values = population.values
    by_class = values.groupby(population.outcome)
    assert by_class["Albumin"].mean().tolist() == pytest.approx([26.08, 22.51], abs=0.2)
    assert by_class["CD4Count"].agg(lambda x: np.log(x).mean()).tolist() == pytest.approx([4.45, 3.27], abs=0.04)
    assert by_class["miliary"].agg(lambda x: (x == "yes").mean() * 100).tolist() == pytest.approx([7.2, 21.7], abs=1)
    assert values["Haemoglobin"].corr(values["Albumin"]) == pytest.approx(0.35, abs=0.02)
    assert values["RR"].corr(values["HR"]) == pytest.approx(0.45, abs=0.02)
    assert values["BMI"].isna().mean() == pytest.approx(0.64, abs=0.01)


def test_missing_values_cluster_and_come_early(population):
    missing_mask = population.values.isna()
    assert missing_mask["Cough"][missing_mask["Headache"]].mean() > 5 * missing_mask["Cough"].mean()
    assert missing_mask["Cough"].head(10_000).mean() > 2 * missing_mask["Cough"].tail(10_000).mean()


def test_only_the_simulators_signal_variables_predict_the_outcome(population):
    for name in population.schema.list_predictors():
        if not population.schema.variables[name].is_fitted:
            column = population.values[name].dropna()
            score = column.cat.codes if column.dtype == "category" else column
            departure = abs(auc(population.outcome[column.index], score.to_numpy(float)) - 0.5)
            assert (departure > 0.012) == (name in bacteraemia.SIMULATOR.signal), name


def test_cleaning_drops_what_the_source_dropped(simulated):
    reasons = {entry.variable: entry.reason for entry in simulated[1].dropped_variables}
    assert reasons.items() >= {"BMI": "mostly missing", "BE": "redundant", "Tuberculoma": "near-zero variance"}.items()


def test_meningitis_is_explored_and_then_excluded_as_published_only(simulated):
    cohort, split = simulated[0].cohort, simulated[0].split
    meningitis = (cohort.values["TBM"] == "yes").to_numpy()
    assert meningitis[split.exploration_indices].any()
    assert not meningitis[split.train_indices].any()
    assert not meningitis[split.test_indices].any()
    assert cohort.outcome[split.exploration_indices].sum() == 69
    assert not set(split.exploration_indices) & set(split.test_indices)


def test_there_are_45_models_and_the_best_in_the_test_set_is_headlined(simulated):
    published = simulated[2]
    assert published.model_table["family"].value_counts().tolist() == [10, 9, 9, 9, 8]
    assert published.auc.estimate == pytest.approx(max(auc(published.test_y, risk) for risk in published.test_risks))
    assert len(published.ensemble_member_indices) == 6
    np.testing.assert_allclose(
        published.test_risks[-1], published.test_risks[published.ensemble_member_indices].mean(axis=0)
    )


def test_the_univariate_set_is_read_off_table_one(simulated):
    _, exploration, published = simulated
    significant = {row.variable for row in exploration.table_one if row.p_value < 0.05}
    assert set(published.variable_sets["univariate set"]) == significant - {"TBM"}


def test_the_published_winner_scores_raw_values_as_it_did_in_the_test_set(simulated):
    patients, _, published = simulated
    risks = published.winner_model.predict_risk(patients.cohort.values.iloc[patients.split.test_indices])
    np.testing.assert_allclose(risks, published.test_risks[published.winner_index], atol=1e-9)


def test_a_schema_without_named_sets_gives_fewer_models():
    schema = make_test_cohort(make_patient_table(), sets={"jacob": ["weak"]}).schema
    assert len(make_source_models(schema, make_small_parameters())) == 35
    assert find_absent_sets(schema) == ["prior_literature", "scores"]


def test_a_subsample_keeps_the_prevalence_and_is_disjoint_from_the_holdout(population):
    subsample, holdout = split_by_event_count(population, 91, seed=3)
    assert (subsample.event_count, len(subsample), len(holdout)) == (91, 273, len(population) - 273)
    assert not set(subsample.design.people) & set(holdout.design.people)
    assert subsample.rows_read == population.rows_read


@pytest.mark.parametrize(
    ("outcome", "overrides", "cause"),
    [
        ([0] * 120, {}, "one class only"),
        ([1] * 2 + [0] * 118, {}, "Too few events for 3 folds"),
        ([1] * 5 + [0] * 115, {}, "test set needs two"),
        ([1, 0] * 60, {"events": 60}, "have only 60"),
    ],
)
def test_a_cohort_that_cannot_be_analysed_is_refused(outcome, overrides, cause):
    with pytest.raises(InputError, match=cause):
        make_patients(make_test_cohort(make_patient_table().assign(y=outcome)), make_small_parameters(**overrides))
