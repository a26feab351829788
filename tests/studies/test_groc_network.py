"""Batched networks on contingency tables, compared with Keras on rows."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from clinsift.studies.groc.algorithms import network
from clinsift.studies.groc.algorithms.item_sweep import NETWORK, sweep_items
from clinsift.studies.groc.algorithms.trials import GrocAnswers, Trial, TuningGrid

pytestmark = pytest.mark.slow


def compile_network(inputs, rate, dropout=network.DROPOUT_RATE):
    model = network.build_network(inputs, dropout)
    model.compile(network.keras.optimizers.Adam(rate), "sparse_categorical_crossentropy")
    return model


def predict_best_epoch_risks(model, X, y, train, validation, epochs):
    """Return the risk of every row at the epoch with the best validation accuracy."""
    best_accuracy, risks = -1, None
    for _ in range(epochs):
        model.train_on_batch(X[train], y[train])
        epoch_risks = model.predict_on_batch(X)[:, 1]
        if (accuracy := np.mean((epoch_risks[validation] > 0.5) == y[validation])) > best_accuracy:
            best_accuracy, risks = accuracy, epoch_risks
    return risks


def test_a_batched_network_equals_keras_from_the_same_initial_weights():
    rng = np.random.default_rng(0)
    points, counts = rng.normal(size=(7, 3)), rng.integers(1, 30, (7, 2))
    rows = np.repeat(np.arange(14), counts.ravel())
    kernels = network.initialise_kernels(2, 3, rng)
    stacked = network.train_networks(
        points[None], np.array([counts[::-1], counts]), np.array([0.1, 0.005]), 20, kernels
    )

    model = compile_network(3, 0.005, dropout=0)
    for layer, kernel in zip((layer for layer in model.layers if hasattr(layer, "kernel")), kernels, strict=True):
        layer.kernel.assign(kernel[1])
    for _ in range(20):
        model.train_on_batch(points[rows // 2], rows % 2)
    assert_allclose(expit(stacked[1]), model.predict_on_batch(points)[:, 1], atol=2e-3)


def test_the_sweeps_accuracy_is_within_a_point_of_keras_with_dropout():
    rng = np.random.default_rng(0)
    y = np.arange(1000) % 2
    score = y + rng.normal(size=1000)
    non_monotonic = pd.Categorical(np.digitize(score * rng.choice([-1, 1], 1000), [-1.2, -0.5, 0.5, 1.2]))
    answers = GrocAnswers.from_table(
        pd.DataFrame({"scale": pd.qcut(score, 5, labels=list("abcde")), "non_monotonic": non_monotonic, "many": score})
    )
    trials = [Trial.from_class_rows([np.flatnonzero(y == 0), np.flatnonzero(y)], 500, 5, rng) for _ in range(6)]
    actual = sweep_items(answers, trials, TuningGrid((1,), (5,), (1,), (0.02,), 35), seed=0).reported_scores[NETWORK]

    network.keras.utils.set_random_seed(0)
    model, expected = compile_network(1, 0.02), []
    model.optimizer.build(model.trainable_variables)
    initial_optimiser_state = [variable.numpy() for variable in model.optimizer.variables]
    for trial in trials:
        for item in range(3):
            model.set_weights(network.build_network(1).get_weights())
            model.optimizer.set_weights(initial_optimiser_state)
            X, train = answers.make_matrix(trial.row_indices, [item]), ~trial.test_mask & (trial.partition_indices > 0)
            risks = predict_best_epoch_risks(model, X, trial.y, train, trial.partition_indices == 0, 35)
            expected.append(np.mean(((risks > 0.5) == trial.y)[trial.test_mask]))
    assert actual.mean() == pytest.approx(np.mean(expected), abs=0.01)
    assert actual.mean() > 0.6


def test_the_description_is_read_from_the_built_model():
    layers = network.summarise_layers(215)
    assert [layer.kind for layer in layers[:4]] == ["Dense", "BatchNormalization", "ReLU", "Dropout"]
    assert (layers[0].parameter_count, layers[-1].detail, layers[-1].output_size) == (215 * 30, "softmax", 2)
