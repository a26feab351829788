"""The comparison of selection methods, and its verdicts."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from builders import make_patient_table, make_test_cohort
from clinsift.errors import InputError
from clinsift.teaching.synthesis import comparison
from clinsift.teaching.synthesis.cohorts import list_missing_cohorts, load_cohorts
from clinsift.teaching.synthesis.comparison import compare_methods
from clinsift.teaching.synthesis.methods import ALL_VARIABLES, FRONTIER, GREEDY, LASSO, METHODS, STEPWISE, UNIVARIATE
from clinsift.teaching.synthesis.parameters import Parameters
from clinsift.teaching.synthesis.views import choosing, choosing_figures
from clinsift.validation.interval import Interval

pytestmark = pytest.mark.slow

SMALL = Parameters.parse({"jobs": 1, "folds": 3, "bootstraps": 100, "trees": 20, "trials": 1})


@cache
def compare_priced_cohort(price_of_strong):
    """`strong` shares a group with `noise`. `copy` is almost collinear with `strong`, and costs 10."""
    table = make_patient_table(300, effect_size=2)[["strong", "noise", "y"]]
    table = table.assign(copy=table["strong"] + np.random.default_rng(1).normal(0, 0.05, 300))
    groups = {"panel": {"costs": {"money": price_of_strong}}, "single": {"costs": {"money": 10}}}
    variables = {"strong": {"group": "panel"}, "noise": {"group": "panel"}, "copy": {"group": "single"}}
    return compare_methods([make_test_cohort(table, variables, groups=groups)], SMALL)[0]


def test_selection_happens_inside_the_folds_so_wide_noise_predicts_nothing():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(100, 150))).add_prefix("x").assign(y=np.arange(100) % 2)
    [result] = compare_methods([make_test_cohort(table)], SMALL)
    assert result.scores[UNIVARIATE].variable_count > 3
    assert max(score.auc.estimate for score in result.scores.values()) < 0.65


@pytest.mark.parametrize(("price", "variables", "cost"), [(1, 2, 1 / 11), (100, 1, 10 / 110)])
def test_the_cost_aware_methods_follow_the_prices_and_the_filter_does_not(price, variables, cost):
    scores = compare_priced_cohort(price).scores
    for method in (GREEDY, FRONTIER):
        assert (scores[method].variable_count, scores[method].relative_cost) == pytest.approx((variables, cost))
    assert scores[UNIVARIATE].relative_cost == pytest.approx(1)


def test_differences_are_paired():
    scores = compare_priced_cohort(1).scores
    gain, auc = scores[STEPWISE].auc_gain, scores[STEPWISE].auc
    assert gain.estimate == pytest.approx(auc.estimate - scores[ALL_VARIABLES].auc.estimate)
    assert gain.high - gain.low < (auc.high - auc.low) / 3


def test_recovery_is_counted_against_the_signal_variables(monkeypatch):
    monkeypatch.setattr(comparison, "get_signal_variables", lambda _: ("strong", "weak"))
    selections = dict.fromkeys(METHODS, ("strong", "noise", "colour"))
    monkeypatch.setattr(comparison, "run_selection_methods", lambda *_: selections)
    [result] = compare_methods([make_test_cohort(make_patient_table())], SMALL)
    score = result.scores[LASSO]
    assert (score.signal_recall, score.false_discovery_rate, score.stability, score.auc_gain.high) == pytest.approx(
        (1 / 2, 2 / 3, 1, 0)
    )
    assert choosing_figures.plot_signal_recovery([result]).png
    assert "(50%)" in choosing.describe_signal_recovery([result]).text


def replace_lasso_score(**changes):
    """Return a comparison in which every method loses 0.2 of AUC, with `changes` applied to the LASSO's score."""
    result = compare_priced_cohort(1)
    loss = Interval(-0.2, -0.3, -0.1)
    poor = replace(result.scores[LASSO], auc_gain=loss, variable_count=2, stability=0.5, relative_cost=0.5)
    scores = dict.fromkeys(METHODS, poor) | {
        ALL_VARIABLES: result.scores[ALL_VARIABLES],
        LASSO: replace(poor, **changes),
    }
    return [replace(result, scores=scores)]


@pytest.mark.parametrize(
    ("gain", "counts", "smallest"),
    [
        (Interval(0.02, 0.01, 0.03), "everything in 1, is clearly worse in 7", LASSO),
        (Interval(0, -0.05, 0.05), "everything in 0, is clearly worse in 7", "None is shown"),
        (Interval(-0.01, -0.015, -0.005), "everything in 0, is clearly worse in 8", LASSO),
    ],
)
def test_verdicts_on_auc_follow_the_intervals(gain, counts, smallest):
    assert counts in choosing.describe_main_result(replace_lasso_score(auc_gain=gain)).text
    assert choosing.tabulate_non_inferiority(replace_lasso_score(auc_gain=gain), 0.02).frame.iloc[0, 1] == smallest


def test_verdicts_on_cost_and_stability_follow_the_scores():
    assert "most stable method is LASSO" in choosing.describe_stability(replace_lasso_score(stability=0.9)).text
    assert "least stable is LASSO" in choosing.describe_stability(replace_lasso_score(stability=0.1)).text
    assert "LASSO is the cheapest" in choosing.describe_costs(replace_lasso_score(relative_cost=0.1)).text
    assert "LASSO is the cheapest" not in choosing.describe_costs(replace_lasso_score(relative_cost=0.9)).text


def test_missing_cohorts_are_listed_with_the_fetch_command_and_an_unknown_name_raises(monkeypatch, tmp_path):
    monkeypatch.setenv("CLINSIFT_DATA", str(tmp_path))
    cohorts = load_cohorts(SMALL.model_copy(update={"data": "adni_simulated, craig_schapiro", "people": 200}))
    assert [(len(cohort), len(cohort.classes)) for cohort in cohorts] == [(200, 2)] * 2
    notice = choosing.make_data_notice(cohorts, list_missing_cohorts()).text
    assert "1 real cohort and 1 simulated" in notice
    assert "clinsift data fetch" in notice
    with pytest.raises(InputError, match="vienna"):
        load_cohorts(SMALL.model_copy(update={"data": "viena"}))
