"""The rules of the validated protocol, and degenerate data that it must survive."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import roc_auc_score

from builders import add_missing_values, make_patient_table, make_test_cohort
from clinsift.models._saved.steps import LogOddsOffset, NeighbourImputation, NeighbourRisk
from clinsift.models.encoding import Sample, get_column_indices
from clinsift.models.preprocessing import MedianImputer
from clinsift.models.risk_model import load_model
from clinsift.protocols import risk_protocol
from clinsift.selection.families import LogisticFamily, NeighbourFamily, SvmFamily
from clinsift.selection.grid import CandidateGrid
from clinsift.studies.bacteraemia import Parameters, measure_stability, run_validated
from clinsift.studies.bacteraemia.validated import make_validated_grid
from clinsift.validation.bias_correction import run_contest
from clinsift.validation.calibration import calibration_slope
from clinsift.validation.cut_off import ThresholdMetrics
from clinsift.validation.engine import cross_validate, derive_seed, make_folds
from clinsift.validation.metrics import Auc

pytestmark = pytest.mark.slow

SMALL = {
    "jobs": 1,
    "folds": 3,
    "bootstraps": 20,
    "refits": 3,
    "nested_below": 0,
    "min_flagged": 5,
    "trees": 10,
    "tree_complexities": 0.02,
    "forest_spreads": 0,
    "boosting_depths": 1,
    "boosting_trees": 10,
    "svm_costs": 0.25,
}
TABLE = add_missing_values(make_patient_table(), "weak", "colour")


def make_parameters(**changes):
    return Parameters.parse(SMALL | changes)


def run_with_predictions(cohort, **changes):
    result = run_validated(cohort, make_parameters(**changes))
    return result.predictions, result


def fit_all(cohort, **changes):
    return make_validated_grid(cohort, make_parameters(**changes)).fit(Sample.from_cohort(cohort), 0)


def make_family_grid(cohort, family, variable_set="full", **changes):
    grid = make_validated_grid(cohort, make_parameters(**changes))
    models = [(candidate, candidate.model) for candidate in grid.candidates if candidate.model]
    return grid.select_candidates(
        [
            candidate
            for candidate, model in models
            if isinstance(model.family, family) and model.variable_set.name == variable_set
        ]
    )


def get_key_numbers(result):
    performance = result.performance
    return repr(performance.cut_off), result.contest.left_out_auc.tolist(), performance.brier, result.model.label


@pytest.fixture(scope="module")
def repeated():
    return run_with_predictions(make_test_cohort(TABLE), repeats=2)


def test_auc_counts_pairs_within_a_fold():
    # Each clinic has its own prevalence, and nothing else predicts: pooled, a fold's risk runs against its own.
    clinic = np.repeat([0, 1, 2], 40)
    y = np.tile(np.arange(40), 3) < 8 + 12 * clinic
    predictions, result = run_with_predictions(
        make_test_cohort(pd.DataFrame({"same": 1, "cluster": clinic, "y": y.astype(int)}))
    )
    assert roc_auc_score(y, predictions.risks[0, 0]) < 0.3
    assert result.performance.auc.estimate == 0.5


def test_metrics_are_averaged_over_repeats_and_one_draw_serves_them_all(repeated):
    predictions, result = repeated
    singly = [
        replace(predictions, risks=predictions.risks[[repeat]], folds=predictions.folds[[repeat]]) for repeat in (0, 1)
    ]
    contests = [run_contest(part, result.candidates["eligible"].to_numpy(), 20, 0) for part in singly]
    assert not np.allclose(contests[0].cv_auc, contests[1].cv_auc)
    assert_allclose(result.contest.cv_auc, np.mean([part.cv_auc for part in contests], axis=0))
    assert_allclose(result.contest.left_out_auc, np.mean([part.left_out_auc for part in contests], axis=0))


def test_each_tuning_setting_is_its_own_candidate():
    cohort = make_test_cohort(TABLE)
    fitted = make_family_grid(cohort, SvmFamily, svm_costs=[0.001, 0.1, 10]).fit(Sample.from_cohort(cohort), 0)
    assert len(np.unique(fitted.predict(Sample.from_cohort(cohort).X), axis=0)) == len(fitted.candidates) == 3


def test_nothing_about_a_held_out_row_reaches_the_fit_that_predicts_its_neighbours():
    """This covers screening, imputing, selecting, inner tuning and the SVM's calibration."""
    cohort = make_test_cohort(TABLE, {"score": {"derive": {"component": ["strong", "noise"]}}})
    sample, grid = Sample.from_cohort(cohort), make_validated_grid(cohort, make_parameters())
    folds = make_folds(sample, 3, 1, 0)
    changed, unchanged = np.array_split(np.flatnonzero(folds[0] == 0), 2)
    X, y = sample.X.copy(), sample.y.copy()
    X[changed, :3], y[changed] = 50 + X[changed, :3], 1 - y[changed]
    before, after = (
        cross_validate(grid.fit, version, folds, 0).risks[0] for version in (sample, replace(sample, X=X, y=y))
    )
    assert_array_equal(before[:, unchanged], after[:, unchanged])
    assert (before != after)[:, folds[0] != 0].any(axis=1).all()


def test_svm_scores_are_calibrated_in_the_fold():
    cohort = make_test_cohort(make_patient_table(600))
    sample = Sample.from_cohort(cohort)
    # At this cost the raw scores all lie near 0.
    risk = cross_validate(
        make_family_grid(cohort, SvmFamily, svm_costs=0.001).fit, sample, make_folds(sample, 3, 1, 0), 0
    ).risks
    assert 0.8 < calibration_slope(sample.y, risk[0, 0], np.ones(600)) < 1.2


def test_scrambling_unselected_columns_changes_no_prediction():
    table = add_missing_values(
        TABLE.assign(costly=TABLE["strong"] + TABLE["noise"].to_numpy()[::-1]), "strong", proportion=0.4
    )
    cohort = make_test_cohort(table, sets={"cheap": ["strong", "colour"]})
    fitted, sample = fit_all(cohort), Sample.from_cohort(cohort)
    expected, scrambled_some = fitted.predict(sample.X), 0
    for index, candidate in enumerate(fitted.candidates):
        X, selected_columns = (
            sample.X[::-1].copy(),
            get_column_indices(sample.columns, fitted.make_ensemble(candidate).variables),
        )
        X[:, selected_columns] = sample.X[:, selected_columns]
        scrambled_some += len(selected_columns) < X.shape[1]
        assert_array_equal(fitted.predict(X)[index], expected[index], candidate.label)
    assert scrambled_some > 10


def test_a_cheap_set_learns_nothing_from_a_costly_test():
    table = add_missing_values(
        TABLE.assign(costly=TABLE["strong"] + TABLE["noise"].to_numpy()[::-1]), "strong", proportion=0.4
    )
    tables = table, table.assign(costly=table["costly"].to_numpy()[::-1])
    cohorts = [make_test_cohort(version, sets={"cheap": ["strong"]}) for version in tables]
    first, second = (
        make_family_grid(version, LogisticFamily, "named cheap").fit(Sample.from_cohort(version), 0)
        for version in cohorts
    )
    assert_array_equal(
        first.predict(Sample.from_cohort(cohorts[0]).X), second.predict(Sample.from_cohort(cohorts[1]).X)
    )


def test_only_a_candidate_that_says_so_stores_rows():
    fitted = fit_all(make_test_cohort(TABLE))
    for candidate in fitted.candidates:
        steps = [step for member in fitted.make_ensemble(candidate).members for step in member.steps]
        assert any(isinstance(step, NeighbourImputation | NeighbourRisk) for step in steps) == candidate.stores_rows


def test_a_fitted_derived_variable_is_fitted_on_the_training_rows():
    cohort = make_test_cohort(
        make_patient_table(), {"excess": {"derive": {"residual": {"of": "strong", "given": ["weak"]}}}}
    )
    train = Sample.from_cohort(cohort).take(np.arange(60))
    [formula] = make_family_grid(cohort, LogisticFamily).fit(train, 0).formulas
    assert_allclose(
        -formula.weights[1],
        np.polyfit(train.get_variable_block("weak")[:, 0], train.get_variable_block("strong")[:, 0], 1)[0],
    )


def test_only_training_rows_are_balanced_and_risks_return_to_the_real_class_mix():
    cohort = make_test_cohort(make_patient_table(1500, intercept=-3))
    predictions, result = run_with_predictions(cohort, training_rows=150)
    final = make_family_grid(cohort, NeighbourFamily, training_rows=150).fit(Sample.from_cohort(cohort), 0)
    assert [fit.step.events.mean() for fit in final.fits.values()] == [0.5]
    assert_array_equal(predictions.y, cohort.outcome)
    assert_allclose(predictions.risks[0, 0].mean(), cohort.outcome.mean(), atol=0.025)
    assert_allclose(result.model.pipeline.predict_risk(cohort.values).mean(), cohort.outcome.mean(), atol=0.04)


def test_weights_matter_but_multiplying_them_by_1000_changes_nothing():
    weights = np.random.default_rng(0).lognormal(size=len(TABLE))
    plain, once, scaled = (
        run_validated(make_test_cohort(TABLE.assign(weight=w)), make_parameters()) for w in (1, weights, weights * 1e3)
    )
    assert get_key_numbers(once) == get_key_numbers(scaled) != get_key_numbers(plain)


def test_both_the_fit_and_the_score_are_weighted():
    cohort = make_test_cohort(TABLE.assign(weight=1 + 9 * TABLE["y"]))
    (predictions, result), weights = run_with_predictions(cohort), cohort.design.weights
    prevalence, sample = np.average(cohort.outcome, weights=weights), Sample.from_cohort(cohort)
    fitted = make_family_grid(cohort, LogisticFamily).fit(sample, 0).predict(sample.X)[0]
    assert_allclose(
        [np.average(fitted, weights=weights), result.performance.baseline.prevalence], prevalence, rtol=1e-6
    )
    assert predictions.risks[0, 0].mean() > cohort.outcome.mean() + 0.2
    assert result.performance.cut_off.ppv.estimate > 0.85


def test_clusters_nest_within_strata_and_stay_in_one_fold():
    table = TABLE.assign(stratum=np.arange(120) // 40, cluster=np.arange(120) % 2)
    predictions, _ = run_with_predictions(make_test_cohort(table), folds=6)
    by_cluster = table.assign(fold=predictions.folds[0]).groupby(["stratum", "cluster"])["fold"]
    assert sorted(fold for folds in by_cluster.unique() for fold in folds) == list(range(6))


class GridWithLowFinalRisks(CandidateGrid):
    def fit(self, sample, seed):
        return replace(super().fit(sample, seed), correction=(LogOddsOffset(-5.0 * (len(sample) == len(TABLE))),))


def test_the_saved_model_flags_the_stated_minimum_although_the_folds_models_gave_higher_risks():
    cohort = make_test_cohort(TABLE)
    grid = GridWithLowFinalRisks(cohort.schema, (), MedianImputer())
    validated = risk_protocol.validate_grid(cohort, grid, make_parameters(target_ppv=0.9, min_flagged=20))
    assert (validated.model.pipeline.predict_risk(cohort.values) >= validated.model.cut_off).sum() == 20
    assert not validated.performance.cut_off.meets_target


def test_a_cohort_is_small_by_its_people_however_many_rows_they_have():
    subjects = make_patient_table(40)
    visits = subjects.loc[subjects.index.repeat(5)]
    cohort = make_test_cohort(visits.assign(id=visits.index))
    parameters = make_parameters(nested_below=30)
    assert np.bincount(cohort.outcome).min() > 30
    assert (
        risk_protocol.validate_grid(
            cohort, make_validated_grid(cohort, parameters).select_candidates([]), parameters
        ).nested_auc
        > 0
    )


def test_copies_of_a_person_do_not_let_a_forest_remember_them():
    subjects = make_patient_table(60, effect_size=0)
    copies = subjects.loc[subjects.index.repeat(4)]
    leaking, grouped = (
        run_validated(make_test_cohort(table), make_parameters()) for table in (copies, copies.assign(id=copies.index))
    )
    assert leaking.performance.auc.estimate > 0.85
    assert grouped.performance.auc.estimate < 0.65


@pytest.mark.parametrize("min_flagged", [5, 60])
def test_a_cut_off_flags_the_stated_minimum_of_people(min_flagged):
    predictions, result = run_with_predictions(
        make_test_cohort(TABLE), target_ppv=1, min_flagged=min_flagged, repeats=2
    )
    flagged = (predictions.risks[:, result.contest.winner] >= result.model.cut_off).sum() / 2
    assert min_flagged <= flagged < min_flagged + 25


def test_the_cut_off_is_chosen_anew_in_each_resample(monkeypatch):
    chosen, choose = [], ThresholdMetrics.select_cut_off
    monkeypatch.setattr(
        ThresholdMetrics, "select_cut_off", lambda *arguments: chosen.append(choose(*arguments)) or chosen[-1]
    )
    run_validated(make_test_cohort(TABLE), make_parameters())
    assert len(chosen) == 20 + 1
    assert len(set(chosen)) > 10


def test_unavailable_variables_and_what_is_derived_from_them_stay_out():
    variables = {"culture": {"role": "unavailable"}, "growth": {"derive": {"sum": [{"of": "culture"}]}}}
    cohort = make_test_cohort(TABLE.assign(culture=TABLE["y"]), variables, sets={"late": ["culture", "growth", "weak"]})
    assert run_validated(cohort, make_parameters()).contest.cv_auc.max() < 0.9


def test_forced_variables_are_in_every_candidate_even_if_the_screen_would_drop_them():
    table = TABLE.assign(rare=["yes"] + ["no"] * 119)
    cohort = make_test_cohort(
        table, {"noise": {"role": "forced"}, "rare": {"role": "forced"}}, sets={"one": ["strong"]}
    )
    result = run_validated(cohort, make_parameters())
    fitted = result.grid.fit(Sample.from_cohort(cohort), 0)
    assert all({"noise", "rare"} <= set(prepared.variables) for prepared in fitted.prepared_sets.values())
    assert result.forced_only.winner_gain.low > 0


def test_the_saved_pipeline_is_the_validated_winner_fitted_on_everyone(repeated, tmp_path):
    (predictions, result), sample = repeated, Sample.from_cohort(make_test_cohort(TABLE))
    result.model.save(tmp_path)
    winner = np.where(result.candidates["eligible"], Auc().score_candidates(predictions), 0).argmax()
    expected = result.grid.fit(sample, derive_seed(0, "final")).predict(sample.X)[winner]
    assert_array_equal(load_model(tmp_path).predict(TABLE), expected)


def test_a_candidate_fitted_alone_predicts_exactly_as_among_all():
    cohort = make_test_cohort(TABLE)
    grids = {"tree_complexities": [0, 0.1], "boosting_depths": [2, 1], "boosting_trees": [9, 4], "svm_costs": [1, 0.1]}
    grid, sample = (
        make_validated_grid(cohort, make_parameters(**grids, forest_spreads=[0, 1], training_rows=80)),
        Sample.from_cohort(cohort),
    )
    for candidate, expected in zip(grid.candidates, grid.fit(sample, 7).predict(sample.X), strict=True):
        assert_array_equal(
            grid.select_candidates([candidate]).fit(sample, 7).predict(sample.X)[0], expected, candidate.label
        )


@pytest.mark.parametrize("allowed", [False, True])
def test_a_candidate_that_stores_rows_is_shown_but_wins_only_if_allowed(allowed):
    table = make_patient_table(200)[["strong", "weak"]]
    cohort = make_test_cohort(table.assign(y=(table["strong"] * table["weak"] > 0).astype(int)))
    result = risk_protocol.validate_grid(
        cohort, make_family_grid(cohort, NeighbourFamily), make_parameters(allow_stored_rows=allowed)
    )
    assert result.candidates["family"][result.contest.cv_auc.argmax()] == "Nearest neighbours"
    assert result.winner.stores_rows == allowed
    assert (result.performance.auc.estimate > 0.8) == allowed


def test_one_worker_and_two_give_equal_numbers():
    cohort, outputs = make_test_cohort(TABLE), []
    for jobs in (1, 2):
        parameters = make_parameters(jobs=jobs, bootstraps=60, nested_below=100, folds=2)
        result = run_validated(cohort, parameters)
        stability = measure_stability(cohort, result, parameters)
        outputs.append(
            (
                get_key_numbers(result),
                result.nested_auc,
                stability.frequency.to_dict(),
                stability.risk_instability.mean_change,
            )
        )
    assert outputs[0] == outputs[1]


def test_shuffled_labels_give_a_validated_auc_near_one_half():
    table, results = make_patient_table(200), []
    for seed in range(12):
        shuffled = table.assign(y=np.random.default_rng(seed).permutation(table["y"]))
        results.append(run_validated(make_test_cohort(shuffled), make_parameters(seed=seed)))
    assert np.mean([result.contest.cv_auc.max() for result in results]) > 0.55
    assert_allclose(np.mean([result.performance.auc.estimate for result in results]), 0.5, atol=0.03)


def test_a_small_cohorts_auc_is_the_mean_of_the_bootstrap_and_the_nested_estimates():
    cohort = make_test_cohort(make_patient_table(60, effect_size=0))
    alone, both = (run_validated(cohort, make_parameters(folds=2, repeats=5, nested_below=below)) for below in (0, 50))
    before, after = alone.performance.auc, both.performance.auc
    assert abs(both.nested_auc - before.estimate) > 0.005
    assert_allclose(after.estimate, (before.estimate + both.nested_auc) / 2)
    assert_allclose(after.high - after.low, before.high - before.low)
    assert alone.contest.average_with_nested(np.nan).auc == before


FEW = make_patient_table(60)
WIDE = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 45))).add_prefix("x")
DEGENERATE_TABLES = {
    "constant and empty columns": FEW.assign(constant=0.1, empty=np.nan, same="a", blank=None),
    "nothing but such columns": FEW[["y"]].assign(constant=0.1, empty=np.nan, same="a", blank=None),
    "a level seen once": FEW.assign(colour=["mauve", *FEW["colour"][1:]]),
    "perfect separation": FEW.assign(y=(FEW["strong"] > 0).astype(int)),
    "more columns than rows": WIDE.assign(y=np.arange(30) % 2),
    "a single number": FEW[["strong", "y"]],
    "a single category": FEW[["colour", "y"]],
    "repeated ids": FEW.assign(id=np.arange(60) // 3),
    "three events": FEW.assign(y=(np.arange(60) < 3).astype(int)),
    "two clusters": FEW.assign(cluster=np.arange(60) % 2),
    "four clusters": FEW.assign(cluster=np.arange(60) % 4, weight=np.arange(1, 61)),
    "clusters of one class": FEW.assign(cluster=2 * FEW["y"] + np.arange(60) % 2),
}


@pytest.mark.parametrize("forced", [False, True], ids=["free", "forced"])
@pytest.mark.parametrize("name", DEGENERATE_TABLES)
def test_degenerate_data_run_to_a_model_that_can_be_saved(name, forced, tmp_path):
    table, parameters = DEGENERATE_TABLES[name], make_parameters(folds=2, nested_below=0 if forced else 100)
    cohort = make_test_cohort(table, {table.columns.drop("y")[0]: {"role": "forced"}} if forced else {})
    predictions, result = run_with_predictions(cohort, folds=2, nested_below=parameters.nested_below)
    stability = measure_stability(cohort, result, parameters)
    result.model.save(tmp_path)
    assert ((predictions.risks >= 0) & (predictions.risks <= 1)).all()
    assert np.isfinite(stability.risk_instability.mean_change)
    assert_array_equal(load_model(tmp_path).predict(table), stability.risk_instability.risk)
