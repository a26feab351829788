"""The metric classes against scikit-learn."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import accuracy_score, brier_score_loss, log_loss, roc_auc_score

from clinsift.data.design import Design
from clinsift.validation.engine import OutOfFold
from clinsift.validation.metrics import METRICS

ROW_COUNT = 60
REFERENCES = {
    "log_loss": lambda y, risks, weights: log_loss(y, risks, sample_weight=weights),
    "brier": lambda y, risks, weights: brier_score_loss(y, risks, sample_weight=weights, scale_by_half=True),
    "accuracy": lambda y, risks, weights: accuracy_score(y, risks.argmax(axis=1), sample_weight=weights),
    "auc": lambda y, risks, weights: roc_auc_score(np.eye(risks.shape[1])[y], risks, sample_weight=weights),
}


@pytest.mark.parametrize("name", REFERENCES)
@given(st.integers(0, 10**6), st.sampled_from([2, 3]))
def test_a_metric_is_the_mean_over_repeats_of_scikit_learns(name, seed, class_count):
    rng = np.random.default_rng(seed)
    y, weights = np.arange(ROW_COUNT) % class_count, rng.uniform(0.2, 3, ROW_COUNT)
    risks = rng.dirichlet(np.ones(class_count), (2, 1, ROW_COUNT))
    expected = np.mean([REFERENCES[name](y, repeat[0], weights) for repeat in risks])
    folds, design = np.zeros((2, ROW_COUNT), dtype=int), Design.from_row_count(ROW_COUNT)
    predictions = OutOfFold(risks[..., 1] if class_count == 2 else risks, folds, y, design, np.ones(1))
    assert METRICS[name]().make_scorer(predictions)(weights[:, None])[0, 0] == pytest.approx(expected)
