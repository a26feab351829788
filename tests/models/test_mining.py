"""C4.5, AdaBoost.M1, the perceptron, CFS and the packed sample."""

import doctest
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LinearRegression
from sklearn.utils.estimator_checks import parametrize_with_checks

from builders import add_missing_values, make_patient_table, make_test_cohort
from clinsift.errors import InputError
from clinsift.models import c45
from clinsift.models._kernels.ranks import compute_rank_codes
from clinsift.models.adaboost import AdaBoostM1
from clinsift.models.c45 import C45
from clinsift.models.encoding import Sample
from clinsift.models.evidence_ridge import EvidenceRidge
from clinsift.models.mean_imputer import MeanImputer
from clinsift.models.packed import PackedSample
from clinsift.models.perceptron import Perceptron
from clinsift.models.risk_model import RiskModel, load_model
from clinsift.selection.candidates import ModelSpec, VariableSet
from clinsift.selection.cfs import CfsSelector
from clinsift.selection.consensus import ConsensusSelector
from clinsift.selection.discretising import compute_mdl_bins
from clinsift.selection.grid import CandidateGrid
from clinsift.selection.linear_rankings import compute_covariance, rank_variables
from clinsift.selection.mining_families import AdaBoostFamily, C45Family, PerceptronFamily
from reference.weka import get_nominal_indices, make_table

pytestmark = pytest.mark.slow

seeds = st.integers(0, 10_000)
STAGES = {"stage": {"type": "ordinal", "levels": ["I", "II", "III", "IV"]}}


def get_expected_failures(estimator):
    rescaled = "weights are rescaled to mean 1, so repeating rows adds evidence and weighting does not"
    reasons = {C45: rescaled, Perceptron: rescaled, CfsSelector: rescaled}
    reasons[AdaBoostM1] = "the check's stumps tie, and rounding settles which is taken"
    reason = reasons.get(type(estimator))
    return {"check_sample_weight_equivalence_on_dense_data": reason} if reason else {}


@pytest.mark.filterwarnings("ignore:No features were selected")
@parametrize_with_checks(
    [C45(), AdaBoostM1(), Perceptron(4, 50, random_state=0), CfsSelector(), ConsensusSelector(1)],
    expected_failed_checks=get_expected_failures,
    xfail_strict=True,
)
def test_passes_scikit_learns_checks(estimator, check):
    check(estimator)


def test_the_trees_example_runs():
    assert tuple(doctest.testmod(c45))[:2] == (0, 1)


def make_mixed_data(seed, rows=200):
    table = make_table(seed, rows, numeric_count=3, nominal_count=3, missing_proportion=0.1)
    return table.drop(columns="y").to_numpy(), table["y"].to_numpy(), get_nominal_indices(table)


@given(seeds)
def test_integer_weights_grow_the_same_tree_as_repeated_rows(seed):
    X, y, nominal = make_mixed_data(seed)
    counts = np.random.default_rng(seed).permutation(np.resize([0, 2, 1, 1], len(y)))  # their mean is 1
    rows = np.repeat(np.arange(len(y)), counts)
    mask = counts > 0
    weighted = C45(nominal=nominal).fit_validated_input(X[mask], y[mask], counts[mask] * 1.0, None)
    assert_allclose(weighted.step_(X), C45(nominal=nominal).fit(X[rows], y[rows]).step_(X), atol=1e-9)


@given(seeds)
def test_the_scale_of_the_weights_and_the_order_of_the_rows_change_nothing(seed):
    (X, y, nominal), rng = make_mixed_data(seed), np.random.default_rng(seed)
    weights, order = rng.lognormal(size=len(y)), rng.permutation(len(y))
    fits = [(X, y, weights), (X[order], y[order], 1000 * weights[order])]
    assert_allclose(*(C45(nominal=nominal).fit(*rows).predict_proba(X) for rows in fits), atol=1e-9)
    assert_array_equal(*(CfsSelector(nominal=nominal).fit(*rows).get_support() for rows in fits))


@given(seeds)
def test_a_row_with_all_values_missing_gets_the_prevalence(seed):
    X, y, nominal = make_mixed_data(seed)
    assert C45(nominal=nominal).fit(X, y).predict_proba(np.full((1, 6), np.nan))[0, 1] == pytest.approx(y.mean())


def test_a_level_that_training_never_saw_counts_as_missing():
    tree = C45(nominal="all").fit([[1], [2], [2], [2]] * 5, [1, 0, 0, 0] * 5)
    assert_allclose(tree.predict_proba([[1], [2], [7]])[:, 1], [1, 0, 0.25])


def test_weights_decide_which_variable_matters():
    rng = np.random.default_rng(0)
    X, y, half = rng.integers(0, 2, (600, 2)), np.zeros(600, int), np.arange(600) < 300
    y[half], y[~half] = X[half, 0], X[~half, 1]
    for column, weights in enumerate([np.where(half, 50, 1), np.where(half, 1, 50)]):
        assert C45(max_depth=1).fit(X, y, weights).step_.feature[0] == column
        assert CfsSelector(locally_predictive=False).fit(X, y, weights).get_support(indices=True).tolist() == [column]


@pytest.mark.parametrize("settings", [{"confidence": 0.9}, {"min_leaf": 0}, {"nominal": [9]}])
def test_the_tree_refuses_bad_settings(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        C45(**settings).fit(*make_mixed_data(0)[:2])


def test_adaboost_votes_as_scikit_learns_does():
    table = make_patient_table(300).round(0)
    X, y = table[["strong", "weak", "noise"]].to_numpy(), table["y"]
    peer = AdaBoostClassifier(n_estimators=10, random_state=0).fit(X, y)
    pairs = zip(peer.estimator_weights_, peer.estimators_, strict=True)
    votes = sum(weight * (2 * stump.predict(X) - 1) for weight, stump in pairs)
    assert_allclose(AdaBoostM1().fit(X, y).predict_proba(X)[:, 1], 1 / (1 + np.exp(-votes)))


@pytest.mark.parametrize("standard_deviation", [0.1, 0.3])
def test_evidence_ridge_recovers_the_standard_deviation_of_the_coefficients(standard_deviation):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(3000, 100))
    y = X @ rng.normal(0, standard_deviation, 100) + rng.logistic(size=3000) > 1
    assert EvidenceRidge().fit(X, y).penalty_ ** -0.5 == pytest.approx(standard_deviation, rel=0.25)


def test_the_perceptron_learns_xor():
    X = np.random.default_rng(0).integers(0, 2, (400, 2))
    assert Perceptron(6, random_state=0).fit(X, X[:, 0] ^ X[:, 1]).score(X, X[:, 0] ^ X[:, 1]) == 1


def test_discretisation_cuts_where_the_risk_changes_and_not_for_noise():
    steps = np.array([[45, 5], [44, 6], [0, 0], [5, 45], [6, 44]], dtype=float)
    assert compute_mdl_bins(steps).tolist() == [0, 0, 0, 1, 1]
    assert not compute_mdl_bins(np.array([[25, 25], [28, 22], [22, 28]], dtype=float)).any()


def test_cfs_keeps_whole_variables_drops_copies_and_obeys_forced():
    table = make_patient_table(600, effect_size=1)
    table["y"] |= table["colour"] == "red"
    X = np.column_stack([table["strong"], 2 * table["strong"], pd.get_dummies(table["colour"]), table["noise"]])
    names = ["strong", "twice", "colour", "colour", "colour", "z noise"]
    assert CfsSelector(variables=names).fit(X, table["y"]).get_support().tolist() == [1, 0, 1, 1, 1, 0]
    assert CfsSelector(variables=names, forced=["z noise"]).fit(X, table["y"]).get_support()[-1]


def test_rankings_from_the_covariance_match_direct_fits():
    table = add_missing_values(make_patient_table(300), "weak")
    X, y = table[["strong", "weak", "noise"]].to_numpy(), table["y"].to_numpy()
    rankings = rank_variables(compute_covariance(X.__getitem__, y, np.ones(300)), np.arange(3), 0.95)
    filled = np.where(np.isnan(X), np.nanmean(X, axis=0), X)
    assert_allclose(rankings.coefficients, LinearRegression().fit(filled, y).coef_, atol=1e-6)
    assert_allclose(rankings.correlation, np.abs(np.corrcoef(filled.T, y)[-1, :-1]), atol=1e-6)
    assert rankings.component_count == 3


@given(st.lists(st.sampled_from([np.nan, 0, 1, 7, 253, 254, -1, 0.5, 1e9]), min_size=2, max_size=40))
def test_rank_codes_keep_every_value_and_its_order(values):
    X = np.array(values[: len(values) // 2 * 2]).reshape(-1, 2)
    codes, distinct = compute_rank_codes(X)
    for column, levels in enumerate(distinct):
        assert (np.diff(levels) > 0).all()
        assert_array_equal(np.append(np.nan, levels)[codes[:, column]], X[:, column])


def make_staged_table(rows=400):
    table = make_patient_table(rows).assign(stage=np.resize(STAGES["stage"]["levels"], rows))
    table["y"] = np.where(table["colour"] == "green", table["stage"].isin(["III", "IV"]), table["y"])
    return add_missing_values(table, "weak", "colour", "stage")


def test_a_packed_sample_equals_the_unpacked_one_in_less_memory():
    cohort, rows = make_test_cohort(make_staged_table(), STAGES), np.arange(0, 400, 3)
    packed, plain = PackedSample.from_cohort(cohort), Sample.from_cohort(cohort)
    assert_array_equal(packed.take(rows).unpack_columns().X, plain.X[rows])
    assert_array_equal(packed.get_variable_block("stage", "weak"), plain.get_variable_block("stage", "weak"))
    assert packed.X.nbytes < plain.X.nbytes / 6


def save_model(family, run_directory):
    cohort = make_test_cohort(make_staged_table(), STAGES)
    [candidate] = ModelSpec(family, VariableSet("all", "all", tuple(cohort.schema.variables))).make_candidates()
    fitted = CandidateGrid(cohort.schema, (candidate,), MeanImputer()).fit(PackedSample.from_cohort(cohort), 0)
    RiskModel.from_ensemble("model", fitted.make_ensemble(candidate), cohort, None).save(run_directory)
    return fitted.predict(Sample.from_cohort(cohort).X)[0]


@pytest.mark.parametrize(
    "family", [C45Family(), AdaBoostFamily(), PerceptronFamily(20)], ids=lambda family: family.label
)
def test_a_saved_model_predicts_as_it_did_in_the_grid(tmp_path, family):
    risks = save_model(family, tmp_path)
    assert_allclose(load_model(tmp_path).predict(make_staged_table()), risks)


def test_the_grid_passes_c45_merged_variables_with_missing_values(tmp_path):
    table = make_staged_table()
    codes = {"colour": ["blue", "green", "red"], "stage": STAGES["stage"]["levels"]}
    X = table.drop(columns="y")
    for name, levels in codes.items():
        X[name] = table[name].map({level: code for code, level in enumerate(levels)})
    assert_allclose(save_model(C45Family(), tmp_path), C45(nominal=[3]).fit(X, table["y"]).predict_proba(X)[:, 1])


@pytest.mark.parametrize(("key", "value"), [("branches", 99), ("feature", 99), ("owner", -9)])
def test_an_invalid_tree_is_rejected_at_load(tmp_path, key, value):
    save_model(C45Family(), tmp_path)
    document = json.loads((tmp_path / "model.json").read_text())
    document["pipeline"]["members"][0]["steps"][0][key][0] = value
    (tmp_path / "model.json").write_text(json.dumps(document))
    with pytest.raises(InputError, match=r"Invalid model file .*members\[0\]\.steps\[0\]"):
        load_model(tmp_path)
