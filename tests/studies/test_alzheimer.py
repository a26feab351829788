"""The cost study's two protocols."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from builders import add_missing_values, make_test_cohort
from clinsift.models.risk_model import load_model
from clinsift.models.softmax_boosting import BinnedRows
from clinsift.report.run_directory import serialize_results
from clinsift.studies import alzheimer
from clinsift.studies.alzheimer.algorithms.set_models import SetTrainer
from clinsift.studies.alzheimer.validated import make_learner
from clinsift.validation.engine import make_folds
from clinsift.validation.macro_auc import macro_auc
from cost_cohorts import (
    GROUP_BY_VARIABLE,
    GROUPS,
    SHARED_COSTS,
    THREE_CLASSES,
    make_clinic_table,
    make_priced_cohort,
    prepare_cost_study,
    run_cost_study,
)

pytestmark = pytest.mark.slow


def score_sets_by_brute_force(table, folds):
    """Each set's cost and AUC, and its accuracy, from scikit-learn alone."""
    expected = {}
    for names in (subset for size in range(1, 5) for subset in combinations(GROUPS, size)):
        columns = [column for column, group in GROUP_BY_VARIABLE.items() if group in names]
        widths = np.array([list(GROUP_BY_VARIABLE.values()).count(GROUP_BY_VARIABLE[column]) for column in columns])
        by_width = FunctionTransformer(lambda X, widths=widths: X / np.sqrt(widths))
        model = make_pipeline(SimpleImputer(), StandardScaler(), by_width, LogisticRegression(tol=1e-10, max_iter=500))
        aucs, is_correct = [], []
        for fold in range(3):
            train, test = table[folds != fold], table[folds == fold]
            risks = model.fit(train[columns], train["y"]).predict_proba(test[columns])
            aucs.append(roc_auc_score(test["y"], risks, multi_class="ovr"))
            is_correct.extend(risks.argmax(axis=1) == test["y"])
        needle = SHARED_COSTS["needle"]["money"] * any("needs" in GROUPS[name] for name in names)
        expected[names] = (
            sum(GROUPS[name]["costs"]["money"] for name in names) + needle,
            np.mean(aucs),
            np.mean(is_correct),
        )
    return expected


def test_the_frontier_equals_brute_force():
    table = add_missing_values(make_clinic_table(), "sugar", "scan")
    patients, parameters = prepare_cost_study(
        make_priced_cohort(table), weights="money=3", boosted_sets="none", ridge_penalties="1"
    )
    details = run_cost_study(patients, parameters).details
    expected = score_sets_by_brute_force(table, make_folds(patients.sample, 3, 1, parameters.seed)[0])
    non_dominated = [
        names
        for names, (cost, auc, _) in sorted(expected.items(), key=lambda item: item[1])
        if not any(other[0] <= cost and other[1] > auc for other in expected.values())
    ]
    assert ("sugar", "salt") in non_dominated or ("history", "sugar", "salt") in non_dominated
    assert [tuple(entry.groups) for entry in details.frontier] == non_dominated
    assert [entry.cost for entry in details.frontier] == [expected[names][0] for names in non_dominated]
    assert [entry.auc for entry in details.frontier] == pytest.approx(
        [expected[names][1] for names in non_dominated], abs=2e-4
    )
    priced_steps = [step for step in details.cost_per_extra_correct if step["against"] and step["cost"].is_defined]
    assert priced_steps
    for step in priced_steps:
        extra = np.subtract(expected[tuple(step["groups"])], expected[tuple(step["against"])])
        assert step["cost"].estimate == pytest.approx(extra[0] / extra[2])


@pytest.mark.parametrize("fitter", ["fit_penalised_models", "fit_boosted_models"])
def test_a_set_is_independent_of_the_categories_outside_it(fitter):
    derived = {"leftover": {"group": "sugar", "derive": {"residual": {"of": "sugar", "given": ["scan"]}}}}
    table, risks = add_missing_values(make_clinic_table(), "sugar", proportion=0.5), []
    for variant in table, add_missing_values(table.assign(scan=table["y"], age=-table["mood"]), "salt"):
        patients, parameters = prepare_cost_study(make_priced_cohort(variant, derived))
        fit = getattr(make_learner(patients, parameters), fitter)
        fitted = fit(patients.categories.singleton_sets, patients.sample, 0)
        risks.append(fitted.predict(patients.sample.X))
    np.testing.assert_allclose(risks[0][1], risks[1][1], atol=1e-6)
    assert np.abs(risks[0][3] - risks[1][3]).max() > 0.1


def make_referral_table(rows=450):
    """`scan` is noise, but the probability that it is observed increases with the class."""
    table, rng = make_clinic_table(rows), np.random.default_rng(1)
    return table.assign(scan=np.where(rng.random(rows) < 0.05 + 0.45 * table["y"], rng.normal(size=rows), np.nan))


def test_informative_missingness_does_not_raise_the_validated_auc():
    patients, parameters = prepare_cost_study(make_priced_cohort(make_referral_table()), boosting_rounds=40)
    [check] = alzheimer.check_gaps(patients, alzheimer.run_published(patients, parameters), parameters)
    assert check.gaps_alone.low > 0.65
    assert 0.5 in check.scrambled
    assert 0.5 in check.results


def test_the_missingness_check_detects_trees_fitted_on_mean_imputed_values(monkeypatch):
    monkeypatch.setattr("clinsift.studies.alzheimer.referral.IMBALANCE_ALPHA", 0)  # the weights would hide them too
    naive = property(lambda self: BinnedRows(self.imputation(self._X), self._y, self._weights, self.class_count))
    monkeypatch.setattr(SetTrainer, "_binned", naive)
    patients, parameters = prepare_cost_study(make_priced_cohort(make_referral_table()), boosting_rounds=40)
    [check] = alzheimer.check_gaps(patients, alzheimer.run_published(patients, parameters), parameters)
    assert check.scrambled.low > 0.55


def test_the_published_imputation_leaks_between_categories():
    patients, parameters = prepare_cost_study(
        make_priced_cohort(add_missing_values(make_clinic_table(600), "scan", proportion=0.6))
    )
    [check] = alzheimer.check_gaps(patients, alzheimer.run_published(patients, parameters), parameters)
    assert check.published_untested > 0.58


@pytest.mark.parametrize("exact_up_to", [8, 2], ids=["exact", "bounded"])
def test_selection_among_noise_variables_is_bias_corrected(exact_up_to):
    corrected, raw = [], []
    for seed in range(6):
        rng = np.random.default_rng(seed)
        table = pd.DataFrame(rng.normal(size=(120, 7 if exact_up_to > 2 else 16))).add_prefix("x")
        cohort = make_test_cohort(table.assign(y=np.arange(120) % 2))
        overrides = {"exact_up_to": exact_up_to, "boosted_sets": "none", "ridge_penalties": 1, "search_steps": 4}
        validated = alzheimer.run_validated(*prepare_cost_study(cohort, seed=seed, **overrides))
        corrected.append(validated.performance.auc.estimate)
        raw.append(validated.table.auc.max())
    assert np.mean(corrected) == pytest.approx(0.5, abs=0.05)
    assert np.mean(raw) > np.mean(corrected) + 0.05


@pytest.mark.parametrize("boosted_sets", ["frontier", "all"])
def test_boosting_is_selected_for_a_nonlinear_effect_and_is_saved_as_fitted(boosted_sets, tmp_path):
    table, holdout = (
        frame.assign(y=np.digitize((frame["age"] - 0.4).abs(), [0.45, 1]))
        for frame in (make_clinic_table(360), make_clinic_table(seed=1))
    )
    patients, parameters = prepare_cost_study(make_priced_cohort(table), boosted_sets=boosted_sets)
    validated = alzheimer.run_validated(patients, parameters)
    assert validated.get_category_names(validated.recommended_row) == ["history"]
    assert validated.model.label == "Boosted trees"
    validated.model.save(tmp_path)
    holdout_auc = macro_auc(holdout["y"].to_numpy(), load_model(tmp_path).predict(holdout))
    # A fold whose linear frontier misses the set falls back on the penalised model, which understates the truth.
    assert (0.9 if boosted_sets == "all" else 0.6) < validated.performance.auc.low < holdout_auc
    assert holdout_auc > 0.95
    risks = load_model(tmp_path).predict(table[["age", "mood"]])
    np.testing.assert_array_equal(risks, validated.model.pipeline.predict_risk(patients.cohort.values))


def test_the_budget_binds_in_every_bootstrap_replicate():
    validated = alzheimer.run_validated(*prepare_cost_study(make_priced_cohort(), weights="money=1", budget=14))
    assert "sugar" in validated.get_category_names(validated.recommended_row)
    assert validated.cost[validated.contest.winners].max() <= 14
    assert "scan" in validated.get_category_names(validated.near_best.best)


def test_an_outcome_defining_variable_and_its_derived_variables_are_excluded():
    variables = {
        "scan": {"defines_outcome": True},
        "twice": {"group": "scan", "derive": {"sum": [{"of": "scan", "times": 2}]}},
    }
    patients, parameters = prepare_cost_study(make_priced_cohort(variables=variables))
    result = run_cost_study(patients, parameters)
    without = result.details.without_defining
    assert without.variables == ["scan", "twice"]
    assert "scan" in result.selected
    assert "scan" not in without.recommended.groups
    assert without.auc.estimate < result.validated["auc"].estimate - 0.03


def test_a_forced_variable_is_in_every_set_and_may_be_enough():
    patients, parameters = prepare_cost_study(make_priced_cohort(variables={"scan": {"role": "forced"}}), margin=0.3)
    validated = alzheimer.run_validated(patients, parameters)
    assert "scan" not in patients.categories.names
    assert validated.table.auc.min() > 0.7
    assert validated.get_category_names(validated.recommended_row) == []
    assert validated.model.pipeline.variables == ["scan"]


def test_weights_and_prices_move_the_recommendation():
    patients, parameters = prepare_cost_study(make_priced_cohort(), budget=9, margin=0)
    validated = alzheimer.run_validated(patients, parameters)
    sensitivity = alzheimer.measure_sensitivity(patients, validated, parameters)
    on_money, *_, on_pain = sensitivity.weight_map.grid_recommendations[-1]
    assert validated.get_category_names(on_money) == ["history"]
    assert "scan" in validated.get_category_names(on_pain)
    frequency = sensitivity.selection_frequency.loc["sugar"]
    assert frequency["people"] == 0 < frequency["costs"] < 1
    fixed = alzheimer.measure_sensitivity(patients, validated, parameters.model_copy(update={"cost_spread": 0}))
    assert fixed.selection_frequency["both"].equals(fixed.selection_frequency["people"])


def test_without_costs_each_variable_costs_one():
    cohort = make_test_cohort(
        make_clinic_table(), {"age": {"group": "history"}, "mood": {"group": "history"}}, outcome=THREE_CLASSES
    )
    details = run_cost_study(*prepare_cost_study(cohort)).details
    assert not details.costs_from_schema
    assert all(entry.cost == len(entry.groups) + ("history" in entry.groups) for entry in details.frontier)


def test_the_scale_of_survey_weights_and_the_number_of_jobs_change_nothing():
    table = add_missing_values(make_clinic_table(150), "scan").assign(
        weight=np.tile([1, 2, 5], 50), id=np.arange(150) // 2
    )

    def serialize_run(weight, **overrides):
        cohort = make_priced_cohort(table.assign(weight=weight))
        return serialize_results(run_cost_study(*prepare_cost_study(cohort, **overrides)))

    expected = serialize_run(table["weight"])
    assert serialize_run(1000 * table["weight"], jobs=2) == expected
    assert json.loads(serialize_run(1))["validated"] != json.loads(expected)["validated"]


def test_the_simulated_cohort_has_the_source_s_shape_and_only_its_planted_signal():
    patients = alzheimer.load(alzheimer.Parameters.parse({}))
    sizes = dict(zip(patients.categories.labels, map(len, patients.categories.members), strict=True))
    assert patients.sample.X.shape == (819, 488)
    assert sorted(sizes.values()) == [3, 3, 3, 7, 13, 23, 90, 346]
    assert np.bincount(patients.sample.y).tolist() == [229, 402, 188]
    assert (patients.outcome_defining_variables, "CDRSB" in patients.categories.required_groups) == (["MMSE"], False)
    assert [scenario.name for scenario in patients.scenarios] == [
        "baseline",
        "early detection first",
        "medical cost first",
    ]
    assert patients.categories.cost_matrix.compute_amounts(patients.categories.singleton_sets).max() == 9

    table = alzheimer.SIMULATOR.simulate_table(12_000).drop(columns="RID")
    by_class = table.select_dtypes("number").groupby(table["DX_bl"])
    z = (by_class.mean().loc["AD"] - by_class.mean().loc["CN"]) / np.hypot(*by_class.sem().loc[["AD", "CN"]].to_numpy())
    assert set(alzheimer.SIMULATOR.signal) - {"AGE"} <= set(z.index[z.abs() > 4.5]) <= set(alzheimer.SIMULATOR.signal)


def test_the_truth_is_measured_only_for_the_simulator():
    patients, parameters = prepare_cost_study(make_priced_cohort())
    assert alzheimer.measure_truth(patients, None, None, parameters) is None
    schema = alzheimer.SIMULATOR.simulate_cohort(60).schema
    variables = {name: spec for name, spec in schema.variables.items() if spec.group in ("adas", "csf")}
    narrow = schema.model_copy(
        update={"variables": variables, "groups": {name: schema.groups[name] for name in ("adas", "csf")}}
    )
    cohort = replace(alzheimer.SIMULATOR.simulate_cohort(400), schema=narrow)
    patients, parameters = prepare_cost_study(cohort, data="adni_simulated", fresh_patients=500)
    published, validated = alzheimer.run_published(patients, parameters), alzheimer.run_validated(patients, parameters)
    truth = alzheimer.measure_truth(patients, published, validated, parameters)
    claimed = validated.performance.auc
    assert max(truth.validated_auc.low, claimed.low) < min(truth.validated_auc.high, claimed.high)
    assert truth.published_auc.low > 0.7
