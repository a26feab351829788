"""Models and selectors against R and scikit-learn."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.impute import KNNImputer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC

from builders import load_r_results, load_r_table
from clinsift.models.base import compute_centre_and_scale
from clinsift.models.boosting import BoostedTrees
from clinsift.models.forest import RandomForest
from clinsift.models.logistic import Logistic, RidgeLogistic, unscale_coefficients
from clinsift.models.neighbours import NearestNeighbours
from clinsift.models.preprocessing import NeighbourImputer, PrincipalComponents, Splines
from clinsift.models.svm import LinearSvm
from clinsift.models.tree import PrunedTree
from clinsift.selection.lasso import LassoSelector
from clinsift.selection.stepwise import ForwardAicSelector
from clinsift.validation.auc import auc

R = load_r_results()
MIXED, TREES = load_r_table("mixed"), load_r_table("trees")
X, Y = MIXED.filter(like="x").to_numpy(), MIXED["y"].to_numpy()
WEIGHTS = {"plain": np.ones(len(Y)), "weighted": MIXED["w"].to_numpy()}
TRAIN, TEST = (
    (part.filter(like="x").to_numpy(dtype=float), part["y"].to_numpy()) for part in (TREES[:300], TREES[300:])
)


def get_coefficients(step):
    return np.append(step.intercept, step.coefficients)


def fit_lasso_coefficients(selector, weights):
    return get_coefficients(
        unscale_coefficients(selector.fit(X, Y, weights).coefficients_, *compute_centre_and_scale(X, weights))
    )


@pytest.mark.parametrize("weighting", WEIGHTS)
def test_logistic_matches_glm(weighting):
    fitted = Logistic().fit(X, Y, WEIGHTS[weighting])
    assert_allclose(get_coefficients(fitted.step_), R["linear"][weighting]["logistic"], atol=1e-7, rtol=0)


@pytest.mark.parametrize("weighting", WEIGHTS)
def test_ridge_matches_glmnet(weighting):
    for case in R["linear"][weighting]["ridge"]:
        fitted = RidgeLogistic(case["penalty"]).fit(X, Y, WEIGHTS[weighting])
        assert_allclose(get_coefficients(fitted.step_), case["coefficients"], atol=1e-7, rtol=0)


@pytest.mark.parametrize("weighting", WEIGHTS)
def test_lasso_matches_glmnet(weighting):
    for case in R["linear"][weighting]["lasso"]:
        selector = LassoSelector(case["penalty"])
        assert_allclose(fit_lasso_coefficients(selector, WEIGHTS[weighting]), case["coefficients"], atol=1e-7, rtol=0)
        assert selector.get_support().tolist() == [value != 0 for value in case["coefficients"][1:]]


@pytest.mark.parametrize("weighting", WEIGHTS)
def test_lasso_leaves_a_forced_variable_unpenalised_as_glmnet_does(weighting):
    actual = fit_lasso_coefficients(LassoSelector(0.05, forced=[5]), WEIGHTS[weighting])
    assert_allclose(actual, R["linear"][weighting]["lasso_forcing_x6"], atol=1e-7, rtol=0)


@pytest.mark.parametrize("exhaustive", [False, True])
@pytest.mark.parametrize("case", R["forward"])
def test_forward_selection_matches_stepaic(case, exhaustive):
    table = MIXED.iloc[case["rows"]]
    columns = pd.get_dummies(table.drop(columns=["y", "w"]), drop_first=True)
    owners = [name[:2] for name in columns]
    selector = ForwardAicSelector(exhaustive, owners).fit(columns, table["y"])
    assert np.unique(owners)[selector.order_].tolist() == case["order"]
    assert_allclose(selector.aic_, case["aic"], atol=1e-5, rtol=0)


def test_spline_terms_match_rms():
    assert_allclose(Splines().fit_transform(X[:, [4]])[:20], R["spline"]["terms"], atol=1e-9, rtol=0)


RPART = {case["complexity"]: case for case in R["tree"]}


@pytest.mark.parametrize("complexity", [0, 0.01, 0.08, 0.6])
def test_pruned_tree_matches_rpart(complexity):
    case = RPART[complexity]
    risks = PrunedTree(complexity).fit(*TRAIN).predict_proba(TRAIN[0])[:, 1]
    assert_allclose(risks, np.array(case["risks"])[case["leaf"]], atol=1e-10, rtol=0)


def test_pruning_beats_rpart_on_its_own_criterion_where_its_single_pass_falls_short():
    def compute_cost(risks, leaves):
        return ((risks > 0.5) != TRAIN[1]).sum() + 0.02 * np.bincount(TRAIN[1]).min() * leaves

    case, tree = RPART[0.02], PrunedTree(0.02).fit(*TRAIN).step_
    rpart_cost = compute_cost(np.array(case["risks"])[case["leaf"]], len(case["risks"]))
    assert rpart_cost - 1 < compute_cost(tree(TRAIN[0]), (tree.feature < 0).sum()) < rpart_cost


@pytest.mark.parametrize("case", R["boosting"])
def test_boosting_matches_gbm(case):
    weights, min_leaf = (TREES["w"][:300], 0) if case["weighted"] else (None, 10)
    fitted = BoostedTrees(40, case["splits"], share=1, min_leaf=min_leaf, random_state=0).fit(*TRAIN, weights)
    assert_allclose(fitted.predict_proba(TRAIN[0][:60])[:, 1], case["risks"], atol=1e-9, rtol=0)
    assert_allclose(fitted.influence_, case["influence"], atol=1e-8, rtol=0)


@pytest.fixture(scope="module")
def forest():
    return RandomForest(5000, random_state=0).fit(*TRAIN)


def test_forest_risks_match_randomforest(forest):
    # Two forests of 5,000 trees differ by chance with a standard error of up to 0.01.
    risks = forest.predict_proba(TEST[0])[:, 1]
    assert np.sqrt(np.mean((risks - R["forest"]["risks"]) ** 2)) < 0.01
    assert_allclose(auc(TEST[1], risks), R["forest"]["auc"], atol=0.005)


def test_forest_grows_full_trees_on_true_bootstrap_samples(forest):
    assert (forest.drawn_.sum(axis=1) == 300).all()
    assert_allclose((forest.drawn_ == 0).mean(), R["forest"]["share_out_of_bag"], atol=0.002)
    assert_allclose((forest.step_.feature < 0).sum() / 5000, R["forest"]["leaves"], rtol=0.01)


def test_forest_importance_matches_randomforest(forest):
    actual = forest.compute_permutation_importance(*TRAIN, np.ones(300), np.arange(6))
    expected = R["forest"]["importance"]
    assert np.argsort(actual)[-4:].tolist() == np.argsort(expected)[-4:].tolist()
    assert_allclose(actual, expected, atol=0.002)


@pytest.mark.parametrize("weighting", WEIGHTS)
@pytest.mark.parametrize("cost", [0.05, 1])
def test_svm_matches_liblinear(cost, weighting):
    weights = WEIGHTS[weighting] / WEIGHTS[weighting].mean()
    scaled = StandardScaler().fit_transform(X, sample_weight=weights)
    reference = LinearSVC(loss="hinge", C=cost, tol=1e-9, max_iter=10**6, random_state=0).fit(scaled, Y, weights)
    actual = LinearSvm(cost, tolerance=1e-9, random_state=0).fit(X, Y, weights).hyperplane_
    assert_allclose(actual, np.append(reference.intercept_, reference.coef_), atol=1e-6, rtol=0)


def test_svm_is_close_to_e1071_which_leaves_the_intercept_unpenalised():
    scaled, expected = StandardScaler().fit_transform(X), np.array(R["svm"]["hyperplane"])
    actual = LinearSvm(random_state=0).fit(X, Y).hyperplane_
    assert np.corrcoef(scaled @ actual[1:], scaled @ expected[1:])[0, 1] > 0.995
    assert_allclose(actual, expected, atol=0.1)


@pytest.mark.parametrize("neighbours", [1, 5, 200])
def test_neighbour_imputer_matches_scikit_learn(neighbours):
    incomplete = np.where(
        np.random.default_rng(0).random(X.shape) < 0.2, np.nan, X + np.sin(np.arange(150))[:, None] / 99
    )
    incomplete[-1] = np.nan
    reference = make_pipeline(StandardScaler(), KNNImputer(n_neighbors=neighbours)).fit(incomplete[:100])
    actual = NeighbourImputer(neighbours).fit(incomplete[:100]).transform(incomplete)
    assert_allclose(actual, reference[0].inverse_transform(reference.transform(incomplete)), atol=1e-10, rtol=0)


def test_nearest_neighbours_match_scikit_learn():
    reference = make_pipeline(StandardScaler(), KNeighborsClassifier(10)).fit(X[:100], Y[:100])
    actual = NearestNeighbours().fit(X[:100], Y[:100]).predict_proba(X[100:])
    assert_allclose(actual, reference.predict_proba(X[100:]), atol=1e-12, rtol=0)


def test_principal_components_match_scikit_learn():
    expected = make_pipeline(StandardScaler(), PCA(0.8)).fit_transform(X)
    actual = PrincipalComponents(0.8).fit_transform(X)
    assert_allclose(actual * np.sign(actual[0] * expected[0]), expected, atol=1e-10, rtol=0)
