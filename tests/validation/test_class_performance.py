import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import balanced_accuracy_score, brier_score_loss, roc_auc_score

from clinsift.data.design import Design
from clinsift.validation.class_performance import assess_classes
from clinsift.validation.engine import OutOfFold
from clinsift.validation.evaluation import Resampling, evaluate_predictions

ROWS = 1500


def test_several_classes_are_scored_as_scikit_learn_scores_them():
    rng = np.random.default_rng(0)
    true, noise = softmax(1.5 * rng.normal(size=(2, ROWS, 3)), axis=2)
    y = (rng.random((ROWS, 1)) > true.cumsum(axis=1)).sum(axis=1)
    predictions = OutOfFold(
        np.array([[noise, true]]), np.zeros((1, ROWS), int), y, Design.from_row_count(ROWS), np.ones(2)
    )
    evaluation = evaluate_predictions(predictions, Resampling(bootstraps=100))
    contest, actual = evaluation.contest, assess_classes(evaluation)

    assert contest.winner == 1
    assert contest.cv_auc[1] == pytest.approx(roc_auc_score(y, true, multi_class="ovr"), abs=1e-12)
    assert np.mean([performance.auc.estimate for performance in actual.classes]) == pytest.approx(
        actual.auc.estimate, abs=1e-12
    )
    assert actual.balanced_accuracy.estimate == pytest.approx(balanced_accuracy_score(y, true.argmax(1)), abs=0.01)
    assert actual.brier.estimate == pytest.approx(brier_score_loss(y, true, scale_by_half=True), abs=0.005)
    assert all(1 in performance.calibration.slope for performance in actual.classes)
