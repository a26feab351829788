"""An outcome type, a metric and a learner from outside the package run on the engine with no edit to the library."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pytest
from scipy.stats import poisson
from sklearn.linear_model import PoissonRegressor

from clinsift.data.cohort import make_cohort
from clinsift.data.outcome import OUTCOME_TYPES, DecodedOutcome, Outcome, register_outcome
from clinsift.data.schema import Schema
from clinsift.errors import InputError
from clinsift.models.encoding import Sample
from clinsift.protocols.parameters import RunParameters
from clinsift.protocols.result import Result
from clinsift.protocols.study import Study
from clinsift.selection.frontier import CheapestWithinMargin
from clinsift.studies.catalogue import STUDIES, find_study, load_study_cohort
from clinsift.validation.evaluation import Resampling, evaluate
from clinsift.validation.metrics import METRICS, Auc, Brier, LogLoss, MeanCost, RowMeanMetric, register_metric

SUBSETS = [[2], [0], [0, 1], [0, 1, 2]]
RESAMPLING = Resampling(folds=4, repeats=2, bootstraps=100)


class Count(Outcome):
    name = "count"
    metric_names = ("log_loss", "absolute_error")

    def decode(self, decoder):
        y = decoder.decode_numbers(decoder.schema.outcome.column)
        return DecodedOutcome(y, np.isnan(y))

    def get_strata(self, y):
        return (y > 0).astype(int)

    def compute_log_likelihood(self, y, prediction):
        return poisson.logpmf(y, prediction)


class AbsoluteError(RowMeanMetric):
    name = "absolute_error"
    greater_is_better = False

    def score_rows(self, y, prediction):
        return np.abs(y - prediction)


@dataclass
class FittedSubsets:
    models: list
    converged: np.ndarray

    def predict(self, X):
        return np.array([model.predict(X[:, subset]) for model, subset in zip(self.models, SUBSETS, strict=True)])

    def predict_cost(self, X):
        """Each variable costs 1, and 1 more in rows where the first is positive."""
        return np.outer([*map(len, SUBSETS)], 1 + (X[:, 0] > 0))


def fit_subsets(sample, seed):
    models = [PoissonRegressor(alpha=0).fit(sample.X[:, subset], sample.y) for subset in SUBSETS]
    return FittedSubsets(models, np.ones(len(models), dtype=bool))


@pytest.fixture
def cohort():
    register_outcome(Count)
    register_metric(AbsoluteError)
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(600, 3)), columns=["strong", "weak", "noise"])
    table["visits"] = rng.poisson(np.exp(0.5 + 0.8 * table["strong"] + 0.25 * table["weak"]))
    table["visits"] = table["visits"].mask(table.index < 7)
    variables = {name: {"type": "continuous"} for name in ("strong", "weak", "noise")}
    schema = {"format": 1, "outcome": {"column": "visits", "type": "count"}, "variables": variables}
    yield make_cohort(table, Schema.model_validate(schema))
    del OUTCOME_TYPES["count"], METRICS["absolute_error"]


def test_a_new_outcome_type_is_decoded_stratified_and_scored_on_its_own_metrics(cohort):
    evaluation = evaluate(fit_subsets, Sample.from_cohort(cohort), RESAMPLING)
    predictions, winner = evaluation.predictions, evaluation.contest.winner
    assert (len(cohort), cohort.exclusions[0].row_count) == (593, 7)
    assert np.ptp(np.bincount(predictions.folds[0, cohort.outcome == 0])) <= 1
    assert {0, 1} <= set(SUBSETS[winner])
    expected = {
        "log_loss": -poisson.logpmf(cohort.outcome, predictions.risks[:, winner]).mean(),
        "absolute_error": np.abs(cohort.outcome - predictions.risks[:, winner]).mean(),
    }
    assert evaluation.contest.cv_auc[winner] == pytest.approx(expected["log_loss"])
    assert {name: interval.estimate for name, interval in evaluation.estimates.items()} == pytest.approx(
        expected, rel=0.02
    )


@pytest.mark.parametrize(("margin", "budget", "expected"), [(0.02, np.inf, 2), (0.5, np.inf, 1), (0, 1, 1)])
def test_a_cost_rule_selects_on_a_loss(cohort, margin, budget, expected):
    costs, rule = np.array([1.0, 1, 2, 3]), CheapestWithinMargin(margin, budget)
    assert (
        evaluate(fit_subsets, Sample.from_cohort(cohort), RESAMPLING, rule=rule, costs=costs).contest.winner == expected
    )


def test_a_cost_for_each_row_reaches_the_mean_cost(cohort):
    costs = np.array([np.inf, np.inf, 0, np.inf])
    evaluation = evaluate(
        fit_subsets, Sample.from_cohort(cohort), RESAMPLING, metrics=[LogLoss(), MeanCost()], costs=costs
    )
    row_costs = 2 * (1 + (cohort.values["strong"] > 0))
    np.testing.assert_array_equal(evaluation.predictions.costs[1, 2], row_costs)
    assert evaluation.estimates["mean_cost"].estimate == pytest.approx(row_costs.mean(), rel=0.01)


def test_a_prediction_of_the_wrong_shape_is_refused(cohort, monkeypatch):
    monkeypatch.setattr(FittedSubsets, "predict", lambda self, X: np.ones((4, len(X), 2)))
    with pytest.raises(InputError, match=r"predict returned shape \(4, \d+, 2\)"):
        evaluate(fit_subsets, Sample.from_cohort(cohort), RESAMPLING)


@pytest.mark.parametrize(
    ("outcome", "message"),
    [
        ({"type": "count"}, "type must be one of multiclass, binary, got 'count'"),
        ({}, "classes is required"),
        ({"type": "binary", "classes": {"a": [0], "b": [1], "c": [2]}}, "needs 2 classes, got 3"),
    ],
)
def test_an_outcome_that_does_not_fit_its_type_is_refused(outcome, message):
    with pytest.raises(ValueError, match=message):
        Schema.model_validate(
            {"format": 1, "outcome": {"column": "y"} | outcome, "variables": {"x": {"type": "continuous"}}}
        )


def test_a_new_study_runs_on_the_new_outcome_type(cohort):
    def analyse_counts(cohort, parameters):
        estimates = evaluate(fit_subsets, Sample.from_cohort(cohort), RESAMPLING).estimates
        return Result("counts", cohort, parameters, {}, estimates, {}, [], None)

    stages = {"load_cohort": load_study_cohort, "prepare": lambda cohort, _: cohort, "analyse": analyse_counts}
    study = Study(name="counts", title="Counts", Parameters=RunParameters, needs_classes=False, **stages)
    assert 0.5 < study.run(cohort, RunParameters(data="")).validated["absolute_error"].estimate < 1.5


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_of_classes_refuses_the_new_outcome_type(cohort, name):
    with pytest.raises(InputError, match="needs an outcome with classes, got type count"):
        find_study(name).run(cohort, find_study(name).Parameters())


def test_the_best_eligible_candidate_on_a_loss_has_the_lowest_loss(cohort):
    contest = evaluate(fit_subsets, Sample.from_cohort(cohort), RESAMPLING).contest
    np.testing.assert_array_equal(contest.score_best_eligible(np.arange(4) < 2), contest.left_out_auc[1])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"metrics": [Auc()]}, "auc needs an outcome with classes"),
        ({"metrics": [LogLoss(), Brier()]}, "brier needs an outcome with classes"),
        ({"costs": np.full(4, np.inf)}, "No candidate can be selected"),
        ({"costs": np.array([1, np.nan, 1, 1])}, "a number for each of the 4 candidates"),
        ({"costs": np.ones(3)}, "a number for each of the 4 candidates"),
    ],
)
def test_invalid_arguments_of_evaluate_are_refused(cohort, arguments, message):
    with pytest.raises(InputError, match=message):
        evaluate(fit_subsets, Sample.from_cohort(cohort), RESAMPLING, **arguments)
