"""The engine, and what is computed from its predictions, against plain slow loops."""

from dataclasses import dataclass

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import expit

from builders import make_patient_table, make_test_cohort
from clinsift.data.design import Design
from clinsift.errors import InputError
from clinsift.models.encoding import Sample
from clinsift.validation.bias_correction import run_contest
from clinsift.validation.cut_off import CutOffRule
from clinsift.validation.engine import OutOfFold, cross_validate, make_folds, make_rng
from clinsift.validation.nested import nested_auc
from clinsift.validation.performance import assess
from clinsift.validation.selection_rule import select_best_index

ROWS, DRAWS, SEED = 80, 60, 5
ELIGIBLE = np.array([True, True, False, True])


@pytest.fixture(scope="module")
def predictions():
    """Two repeats of four candidates, of which the ineligible one is best, on weighted pairs of rows."""
    rng = np.random.default_rng(0)
    y, units = rng.binomial(1, 0.4, ROWS), np.arange(ROWS) // 2
    risks = expit(rng.normal(size=(2, 4, ROWS)) + np.outer([1, 1, 3, 1], y - 0.5)).round(2)
    design = Design(rng.uniform(0.5, 2, ROWS), np.zeros(ROWS, int), np.arange(ROWS), units)
    return OutOfFold(risks, rng.integers(3, size=(2, ROWS // 2))[:, units], y, design, np.ones(4))


def compute_reference_auc(predictions, candidate, rows):
    by_repeat = []
    for risks, folds in zip(predictions.risks[:, candidate], predictions.folds, strict=True):
        cases, controls = rows[predictions.y[rows] == 1, None], rows[predictions.y[rows] == 0]
        pairs = predictions.design.weights[cases] * predictions.design.weights[controls]
        right = (risks[cases] > risks[controls]) + (risks[cases] == risks[controls]) / 2
        by_repeat.append(np.average(right, weights=pairs * (folds[cases] == folds[controls])))
    return np.mean(by_repeat)


def iterate_reference_replicates(predictions):
    """For each draw: the rows drawn, with their copies; those left out; and the winner on the first."""
    for number in range(DRAWS):
        counts = predictions.design.draw_bootstrap_counts(make_rng(SEED, "bootstrap", number))
        in_bag = np.repeat(np.arange(ROWS), counts)
        winner = max(
            np.flatnonzero(ELIGIBLE), key=lambda candidate: compute_reference_auc(predictions, candidate, in_bag)
        )
        yield in_bag, np.flatnonzero(counts == 0), winner


def summarise_replicates(draws):
    return [np.mean(draws), *np.quantile(draws, [0.025, 0.975])]


def test_bias_corrected_auc_matches_a_slow_loop(predictions):
    contest, draws = run_contest(predictions, ELIGIBLE, DRAWS, SEED), list(iterate_reference_replicates(predictions))
    scores = np.array([compute_reference_auc(predictions, winner, out_of_bag) for _, out_of_bag, winner in draws])
    first = np.array([compute_reference_auc(predictions, 0, out_of_bag) for _, out_of_bag, _ in draws])
    assert contest.winners.tolist() == [winner for *_, winner in draws]
    assert set(contest.winners) == {0, 1, 3}
    assert_allclose(
        contest.cv_auc,
        [compute_reference_auc(predictions, candidate, np.arange(ROWS)) for candidate in range(4)],
        rtol=1e-12,
    )
    assert_allclose(list(vars(contest.auc).values()), summarise_replicates(scores), rtol=1e-12)
    assert_allclose(
        list(vars(contest.compute_paired_difference(0)).values()), summarise_replicates(scores - first), atol=1e-12
    )


def test_performance_matches_a_slow_loop_that_chooses_a_cut_off_in_each_draw(predictions):
    def compute_mean(values, rows, among=True):
        weights = np.broadcast_to(predictions.design.weights * among, (2, ROWS))
        return np.average(np.broadcast_to(values, (2, ROWS))[:, rows], weights=weights[:, rows])

    y, expected = predictions.y, []
    for in_bag, out_of_bag, winner in iterate_reference_replicates(predictions):
        risk = predictions.risks[:, winner]
        allowed = [
            threshold for threshold in np.unique(risk[:, in_bag]) if (risk[:, in_bag] >= threshold).sum() / 2 >= 15
        ]
        ppv = np.array([compute_mean(y, in_bag, risk >= threshold) for threshold in allowed])
        flagged = risk >= allowed[(ppv >= 0.65).argmax() if ppv.max() >= 0.65 else ppv.argmax()]
        rates = (
            compute_mean(y, out_of_bag, flagged),
            compute_mean(flagged, out_of_bag, y),
            compute_mean(flagged, out_of_bag),
        )
        expected.append(
            [compute_mean((risk - y) ** 2, out_of_bag), compute_mean((risk >= 0.5) == y, out_of_bag), *rates]
        )
    actual = assess(predictions, run_contest(predictions, ELIGIBLE, DRAWS, SEED), CutOffRule(0.65, 15))
    figures = actual.brier, actual.accuracy, actual.cut_off.ppv, actual.cut_off.sensitivity, actual.cut_off.flagged
    for figure, draws in zip(figures, np.transpose(expected), strict=True):
        assert_allclose(list(vars(figure).values()), summarise_replicates(draws), rtol=1e-10)


def test_the_earliest_eligible_candidate_wins_a_tie_and_an_undefined_auc_never_beats_a_number():
    assert select_best_index(np.array([np.nan, 0.7, 0.9, 0.7 + 1e-15]), ELIGIBLE) == 1


@dataclass
class EachColumn:
    """A candidate for each column, whose risk is that column; and a check that no row was seen before."""

    seen: np.ndarray

    @classmethod
    def fit(cls, sample, seed):
        return cls(sample.X)

    @property
    def converged(self):
        return np.arange(self.seen.shape[1]) > 0

    def predict(self, X):
        assert not np.isin(X[:, 0], self.seen[:, 0]).any()
        return X.T


def test_every_row_is_predicted_at_its_index_by_a_fit_that_never_saw_it():
    sample = Sample.from_cohort(make_test_cohort(make_patient_table(40)), ["strong", "weak"])
    folds = make_folds(sample, 4, 2, seed=0)
    actual = cross_validate(EachColumn.fit, sample, folds, seed=0)
    assert_array_equal(actual.risks, [sample.X.T] * 2)
    assert actual.share_converged.tolist() == [0, 1]
    assert (folds[0] != folds[1]).any()


def test_selection_among_noise_biases_cv_but_not_the_corrected_or_the_nested_auc():
    scores = []
    for seed in range(30):
        X, y, eligible = np.random.default_rng(seed).normal(size=(100, 30)), np.arange(100) % 2, np.ones(30, bool)
        sample = Sample((), X, y, Design.from_row_count(100))
        contest = run_contest(
            cross_validate(EachColumn.fit, sample, make_folds(sample, 5, 1, seed), 0), eligible, 50, 0
        )
        scores.append([contest.cv_auc.max(), contest.auc.estimate, nested_auc(EachColumn.fit, sample, eligible, 5, 0)])
    naive, *corrected = np.mean(scores, axis=0)
    assert naive > 0.6
    assert_allclose(corrected, 0.5, atol=0.03)


@pytest.mark.parametrize(("column", "kind"), [("id", "people"), ("cluster", "clusters")])
def test_more_folds_than_units_with_an_event_is_refused(column, kind):
    sample = Sample.from_cohort(make_test_cohort(make_patient_table(60).assign(**{column: np.arange(60) % 3})))
    with pytest.raises(InputError, match=f"only 3 of the {kind}"):
        make_folds(sample, 4, 1, seed=0)


@pytest.mark.parametrize(("cleared", "is_clear"), [(20, False), (200, True)])
def test_clearing_a_few_people_with_no_event_is_not_a_clear_gain_over_treating_everyone(cleared, is_clear):
    rows = np.arange(400)
    risk, y = np.where(rows < cleared, 0.01, 0.5), (rows >= cleared) * (rows % 2)
    predictions = OutOfFold(risk[None, None], np.zeros((1, 400), dtype=int), y, Design.from_row_count(400), np.ones(1))
    contest = run_contest(predictions, np.ones(1, dtype=bool), 100, 0)
    gain = assess(predictions, contest, CutOffRule(0.4, 5)).net_gain.loc[0.05]
    assert gain["estimate"] > 0
    assert (gain["low"] > 1e-9) == is_clear
