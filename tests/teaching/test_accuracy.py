"""The accuracy summary, its verdicts, and the programme that fills it."""

import json
import sys
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_1samp

from clinsift.resources import get_content_root
from clinsift.studies.catalogue import find_study
from clinsift.teaching.synthesis.accuracy import (
    AUC,
    BLENDED_AUC,
    NESTED_AUC,
    PPV,
    SCALED_CORRECTION_AUC,
    is_biased,
    read_accuracy_summary,
    summarise_repeats,
)
from clinsift.teaching.synthesis.views import accuracy, accuracy_figures

pytestmark = pytest.mark.slow


def make_repeats(bias=0.0, half_width=0.06, published_bias=0.08, gain=0.02):
    rng = np.random.default_rng(0)
    true = rng.normal(0.7, 0.01, 400)
    auc, ppv = (true + bias + rng.normal(0, 0.03, 400) for _ in range(2))
    limits = {
        f"{name}_{end}": value + side * half_width
        for name, value in (("auc", auc), ("ppv", ppv))
        for end, side in (("low", -1), ("high", 1))
    }
    published = {"published_true_auc": true - gain, "published_auc_on_everyone": true - gain}
    limits |= {f"bootstrap_{name}": value for name, value in (limits | {"auc": auc}).items() if "auc" in name}
    return pd.DataFrame({"auc": auc, "ppv": ppv, "true_auc": true, "true_ppv": true} | limits | published).assign(
        uncorrected_auc=auc + 0.02, published_auc=true - gain + published_bias, met_target=True
    )


def make_summary(**scenario):
    metadata = {"study": "groc", "setting": "Somewhere", "follow_up": "", "simulated": False, "people": 100}
    return summarise_repeats(make_repeats(**scenario)).assign(**metadata, bias_limit=0.01, target_ppv=0.5)


def test_the_bias_interval_is_students_and_coverage_a_plain_count():
    table = make_repeats(bias=0.02)
    row = summarise_repeats(table).set_index("measure").loc[AUC]
    error = table["auc"] - table["true_auc"]
    assert (row["bias_low"], row["bias_high"]) == pytest.approx(ttest_1samp(error, 0).confidence_interval(0.99))
    assert row["rmse"] == pytest.approx(np.hypot(error.mean(), error.std(ddof=0)))
    assert (row["coverage"], row["width"]) == pytest.approx(((error.abs() <= 0.06).mean(), 0.12))


def test_a_repeat_with_no_true_ppv_is_counted_and_excluded_from_ppv_only():
    table = make_repeats()
    table.loc[:9, "true_ppv"] = np.nan
    rows = summarise_repeats(table).set_index("measure")
    assert (rows["repeats"][PPV], rows["attempted"][PPV], rows["repeats"][AUC]) == (390, 400, 400)


@pytest.mark.parametrize(("bias", "verdict"), [(0, "Met"), (0.012, "Unclear"), (0.02, "Missed"), (-0.02, "Missed")])
def test_a_setting_misses_its_target_only_if_the_whole_interval_does(bias, verdict):
    summary = make_summary(bias=bias)
    assert accuracy.tabulate_validated_auc(summary).frame["Target"].tolist() == [verdict]
    assert is_biased(summary[summary["measure"] == AUC]).item() == (verdict == "Missed")


@pytest.mark.parametrize(
    ("describe", "scenario", "default_text", "changed_text"),
    [
        (accuracy.describe_main_result, {"bias": 0.03}, "target in none", "target in 1"),
        (accuracy.describe_bias, {"bias": 0.03}, "No setting falls short", "too high by"),
        (accuracy.describe_bias, {"bias": -0.03}, "No setting falls short", "too low by"),
        (accuracy.describe_coverage, {"half_width": 0.03}, "in no setting", "in 1 of 1 settings"),
        (
            accuracy.describe_published_errors,
            {"published_bias": -0.001},
            "too high in 1",
            "exception is in the survey study",
        ),
        (accuracy.describe_scaled_correction, {"bias": 0.02}, "RMSE in 1 of", "RMSE in 0 of"),
        (accuracy.describe_auc_gain, {"gain": -0.02}, "published one in 0", "published one in 1"),
    ],
)
def test_verdicts_follow_the_measurements(describe, scenario, default_text, changed_text):
    before, after = describe(make_summary()).text, describe(make_summary(**scenario)).text
    assert (default_text in before, changed_text in before) == (True, False)
    assert (default_text in after, changed_text in after) == (False, True)


@pytest.mark.parametrize(("noise", "verdict"), [(0.5, "is the lower in 1"), (2, "is the lower in 0")])
def test_a_correction_is_compared_with_the_default_on_the_same_cohorts(noise, verdict):
    table = make_repeats()
    table["nested_auc"] = table["true_auc"] + noise * (table["auc"] - table["true_auc"])
    summary = summarise_repeats(table).assign(**make_summary().iloc[0][["study", "setting", "simulated", "bias_limit"]])
    summary["follow_up"] = "follow-up"
    assert verdict in accuracy.describe_corrections(summary).text.split("\n\n")[1]
    bias = summary.set_index("measure")["bias"]
    assert bias[BLENDED_AUC] == pytest.approx((bias[AUC] + bias[NESTED_AUC]) / 2)
    assert bias[SCALED_CORRECTION_AUC] == pytest.approx(bias[AUC] - 0.4 * 0.02)
    assert accuracy.tabulate_corrections(summary).frame["Estimate"].tolist() == [
        "Bootstrap",
        "Nested",
        "Their mean",
        "Stronger",
    ]


@pytest.mark.parametrize(
    ("scenario", "misses_target"), [({}, False), ({"bias": -0.02}, True), ({"half_width": 0.03}, True)]
)
def test_the_ten_fold_verdict_uses_both_bias_and_coverage(scenario, misses_target):
    assert accuracy.describe_ten_fold_results(make_summary()) is None
    summary = pd.concat([make_summary(bias=-0.03), make_summary(**scenario).assign(follow_up="ten folds")])
    assert ("still falls short" in accuracy.describe_ten_fold_results(summary).text) == misses_target


def test_a_minority_of_nested_cohorts_is_not_summarised_as_a_correction():
    table = make_repeats()
    table["nested_auc"] = table["auc"].where(table.index < 20)
    assert not summarise_repeats(table)["measure"].isin([NESTED_AUC, BLENDED_AUC]).any()


def test_the_stored_results_are_plotted_and_every_row_is_labelled_simulated_or_real():
    summary = read_accuracy_summary()
    labels = accuracy_figures.plot_auc_errors(summary).matplotlib_figure.axes[0].get_yticklabels()
    simulated = accuracy.get_measure_rows(summary, AUC)["simulated"]
    assert sum(label.get_text().startswith("Simulated") for label in labels) == simulated.sum() > 0
    assert accuracy.tabulate_coverage(summary).frame["Setting"].str.contains("simulated").tolist() == simulated.tolist()


@pytest.fixture
def benchmark_modules(monkeypatch):
    monkeypatch.syspath_prepend(get_content_root() / "benchmarks")
    return [import_module(name) for name in ("accuracy", "accuracy_settings", "accuracy_protocols")]


def test_the_benchmark_settings_match_the_stored_settings(benchmark_modules):
    stored = set(read_accuracy_summary()[["study", "setting", "follow_up"]].itertuples(index=False, name=None))
    assert stored == {(setting.study, setting.label, setting.follow_up) for setting in benchmark_modules[1].SETTINGS}


@pytest.mark.parametrize(
    ("study", "rows"), [("bacteraemia", 900), ("groc", 900), ("alzheimer", 600), ("depression", 6000)]
)
def test_the_skipped_functions_change_no_metric(benchmark_modules, monkeypatch, study, rows):
    _, settings, protocols = benchmark_modules
    data = find_study(study).simulator.name
    monkeypatch.setitem(settings.SIMULATED_ROWS, data, rows)
    setting = settings.Setting(study, "small", data, 200, 300)
    samples = settings.sample_cohort_and_holdout(
        settings.make_population(study, data, None), setting, np.random.default_rng(0)
    )
    overrides = {"folds": 2, "bootstraps": 20}
    expected = protocols.measure_protocols(study, *samples, overrides, skipped=())
    np.testing.assert_equal(protocols.measure_protocols(study, *samples, overrides), expected)


def test_cohort_and_holdout_are_disjoint_and_outcomes_are_permuted_by_subject(benchmark_modules):
    settings = benchmark_modules[1]
    population = settings.add_repeated_rows(find_study("bacteraemia").simulator.simulate_cohort(600))
    setting = settings.Setting("bacteraemia", "small", "kdhtb_simulated", 150, 10_000, signal="no")
    cohort, holdout = settings.sample_cohort_and_holdout(population, setting, np.random.default_rng(0))
    subject_ids = cohort.design.people
    assert len(set(subject_ids)) == 150 < len(cohort)
    assert not set(subject_ids) & set(holdout.design.people)
    assert (pd.Series(cohort.outcome).groupby(subject_ids).nunique() == 1).all()
    assert 0.3 < np.mean(cohort.outcome != population.outcome[np.isin(population.design.people, subject_ids)]) < 0.6


def test_a_second_call_runs_only_missing_repeats_and_keeps_other_settings(benchmark_modules, monkeypatch, tmp_path):
    command, settings, _ = benchmark_modules
    monkeypatch.setitem(settings.SIMULATED_ROWS, "adni_simulated", 500)
    monkeypatch.setattr(command, "get_results_path", lambda name="accuracy": tmp_path / f"book-{name}.csv")
    options = ["accuracy", "--jobs", "1", "--folder", str(tmp_path), "--only", "alzheimer: weak signal, quarter size"]
    for extra_options in (["--repeats", "2"], ["--repeats", "3", "--store"]):
        assert not (tmp_path / "book-accuracy.csv").exists()
        monkeypatch.setattr(sys, "argv", [*options, *extra_options])
        command.main()
    assert [json.loads(line)["repeat"] for line in (tmp_path / command.LOG_NAME).read_text().splitlines()] == [0, 1, 2]
    assert len(pd.read_csv(tmp_path / "accuracy.csv")) == 6
    written = pd.read_csv(tmp_path / "book-accuracy.csv")
    assert (len(written), (written["attempted"] == 3).sum()) == (len(read_accuracy_summary()), 6)


def test_a_name_that_matches_no_setting_exits_and_lists_the_names(benchmark_modules, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["accuracy", "--only", "Survey"])
    with pytest.raises(SystemExit, match="2"):
        benchmark_modules[0].main()
    assert "groc: PROMs knee" in capsys.readouterr().err


def test_a_clustered_cohort_has_two_clusters_per_stratum_and_unequal_weights(benchmark_modules):
    settings = benchmark_modules[1]
    clusters = settings.Clusters(5, "Haemoglobin")
    population = clusters(find_study("bacteraemia").simulator.simulate_cohort(800))
    setting = settings.Setting("bacteraemia", "small", "kdhtb_simulated", 0, 10_000, design=clusters)
    samples = settings.sample_cohort_and_holdout(population, setting, np.random.default_rng(0))
    design, holdout = (sample.design for sample in samples)
    assert pd.Series(design.units).groupby(design.strata).nunique().tolist() == [2] * settings.STRATUM_COUNT
    assert not set(design.units) & set(holdout.units)
    assert design.weights.std() > 0.3
