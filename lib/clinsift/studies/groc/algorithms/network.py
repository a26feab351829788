"""The two-layer network, and batched training of thousands of copies in one graph.

This is the only module that imports TensorFlow. Import it lazily, and in one process: the import takes seconds.
"""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from clinsift._typing import Floats

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
os.environ.setdefault("KERAS_BACKEND", "tensorflow")
import keras
import tensorflow as tf

# One thread for each operation makes sums repeatable; callers run several stacks at once instead.
with suppress(RuntimeError):  # too late if the caller has already used TensorFlow
    tf.config.threading.set_intra_op_parallelism_threads(1)

UNITS, DROPOUT_RATE = 30, 0.1
MOMENTUM, EPSILON = 0.9, 1e-3


@dataclass(frozen=True)
class LayerSummary:
    kind: str
    detail: str
    output_size: int
    parameter_count: int


def build_network(inputs: int, dropout: float = DROPOUT_RATE) -> Any:
    """Build one network as a Keras model. `train_networks` does the same arithmetic for many at once."""
    layers = [keras.Input((inputs,))]
    for _ in range(2):
        layers += [
            keras.layers.Dense(UNITS, use_bias=False),  # batch normalisation supplies the bias
            keras.layers.BatchNormalization(momentum=MOMENTUM, epsilon=EPSILON),
            keras.layers.ReLU(),
            keras.layers.Dropout(dropout),
        ]
    return keras.Sequential([*layers, keras.layers.Dense(2, activation="softmax")])


def summarise_layers(inputs: int) -> list[LayerSummary]:
    """Summarise the layers of the built model, excluding its input."""
    summaries = []
    for layer in build_network(inputs).layers:
        config = layer.get_config()
        detail = f"{config['rate']:.0%}" if "rate" in config else config.get("activation", "").replace("linear", "")
        summaries.append(LayerSummary(type(layer).__name__, detail, layer.output.shape[-1], layer.count_params()))
    return summaries


def initialise_kernels(networks: int, inputs: int, rng: np.random.Generator) -> list[Floats]:
    """Sample Glorot uniform weights for each dense layer, as Keras does."""
    shapes = (inputs, UNITS), (UNITS, UNITS), (UNITS, 2)
    return [(2 * rng.random((networks, *shape), np.float32) - 1) * (6 / sum(shape)) ** 0.5 for shape in shapes]


def train_networks(
    X: Floats,
    counts: Floats,
    rates: Floats,
    epochs: int,
    kernels: Sequence[Floats],
    validation: Floats | None = None,
    dropout: float = 0,
    seed: int = 0,
) -> Floats:
    """Train networks by full-batch Adam, and return each one's log odds at every point.

    `X` is networks (or 1) × points × inputs. `counts` is networks × points × 2: how many training rows of each
    class a point represents, in the loss and in batch normalisation. With `validation` counts, each network is
    taken at its most accurate epoch.
    """
    validation_counts = np.zeros_like(counts) if validation is None else validation
    arrays = [np.asarray(array, np.float32) for array in (X, counts, validation_counts, rates, dropout, *kernels)]
    return np.asarray(_training_graph(*map(tf.constant, [*arrays, epochs, validation is not None, seed])), float)


def _run_forward_pass(X: Any, weights: Sequence[Any], normalise_batch: Any, apply_dropout: Any) -> Any:
    hidden = X
    for block in range(2):
        kernel, gain, shift = weights[3 * block : 3 * block + 3]
        centred, variance = normalise_batch(block, hidden @ kernel)
        hidden = apply_dropout(block, tf.nn.relu(centred * (gain * tf.math.rsqrt(variance + EPSILON)) + shift))
    outputs = hidden @ weights[6] + weights[7]
    return outputs[..., 1] - outputs[..., 0]


def _predict_log_odds(X: Any, weights: Sequence[Any], moving: Sequence[Any]) -> Any:
    def normalise_batch(block: int, sums: Any) -> tuple[Any, Any]:
        return sums - moving[2 * block], moving[2 * block + 1]

    return _run_forward_pass(X, weights, normalise_batch, lambda block, hidden: hidden)


def _compute_gradients(
    X: Any, proportions: Any, weights: Sequence[Any], dropout: Any, seed: Any
) -> tuple[Any, list[Any]]:
    """Return the loss gradients, and each block's batch mean and variance."""
    point_weights, statistics = tf.reduce_sum(proportions, axis=2)[:, None, :], []

    def normalise_batch(block: int, sums: Any) -> tuple[Any, Any]:
        mean = point_weights @ sums
        centred = sums - mean
        statistics.extend([mean, point_weights @ tf.square(centred)])
        return centred, statistics[-1]

    def apply_dropout(block: int, hidden: Any) -> Any:
        def sample_mask() -> Any:
            uniform = tf.random.stateless_uniform(tf.shape(hidden), tf.stack([seed[0], 2 * seed[1] + block]))
            return tf.cast(uniform >= dropout, tf.float32) / (1 - dropout)

        return hidden * tf.stop_gradient(tf.cond(dropout > 0, sample_mask, lambda: tf.ones((1, 1, 1))))

    with tf.GradientTape() as tape:
        tape.watch(weights)
        log_odds = _run_forward_pass(X, weights, normalise_batch, apply_dropout)
        loss = tf.reduce_sum(point_weights[:, 0] * tf.nn.softplus(log_odds) - proportions[..., 1] * log_odds)
    return tape.gradient(loss, weights), statistics


def _apply_adam_step(state: Sequence[Any], gradients: Any, rates: Any, epoch: Any) -> list[Any]:
    weights, means, squares = state
    step = tf.cast(epoch + 1, tf.float32)
    step_size = rates[:, None, None] * tf.sqrt(1 - 0.999**step) / (1 - 0.9**step)
    means = [0.9 * mean + 0.1 * gradient for mean, gradient in zip(means, gradients, strict=True)]
    squares = [0.999 * old + 0.001 * tf.square(gradient) for old, gradient in zip(squares, gradients, strict=True)]
    updates = (step_size * mean / (tf.sqrt(square) + 1e-7) for mean, square in zip(means, squares, strict=True))
    return [[weight - update for weight, update in zip(weights, updates, strict=True)], means, squares]


def _run_training_loop(
    X: Any, counts: Any, validation: Any, rates: Any, dropout: Any, first: Any, second: Any, last: Any, *settings: Any
) -> Any:
    epochs, keep_best, seed = settings
    proportions = counts / tf.reduce_sum(counts, axis=(1, 2), keepdims=True)
    ones = tf.ones_like(first[:, :1])
    weights = [first, ones, 0 * ones, second, ones, 0 * ones, last, 0 * last[:, :1]]
    zeros = [tf.zeros_like(weight) for weight in weights]

    def train_epoch(epoch: Any, state: Any, moving: Any, best: Any) -> tuple[Any, ...]:
        gradients, statistics = _compute_gradients(X, proportions, state[0], dropout, (seed, epoch))
        state = _apply_adam_step(state, gradients, rates, epoch)
        moving = [MOMENTUM * old + (1 - MOMENTUM) * new for old, new in zip(moving, statistics, strict=True)]

        def update_best() -> list[Any]:
            log_odds = _predict_log_odds(X, state[0], moving)
            correct = tf.reduce_sum(tf.where(log_odds > 0, validation[..., 1], validation[..., 0]), axis=1)
            return [tf.maximum(correct, best[0]), tf.where((correct > best[0])[:, None], log_odds, best[1])]

        return epoch + 1, state, moving, tf.cond(keep_best | (epoch == epochs - 1), update_best, lambda: best)

    start = (0, [weights, zeros, zeros], [0 * ones, ones] * 2, [0 * rates - 1, 0 * counts[..., 0]])
    shapes = tf.nest.map_structure(lambda part: tf.TensorShape([None] * tf.convert_to_tensor(part).shape.rank), start)
    return tf.while_loop(lambda epoch, *_: epoch < epochs, train_epoch, start, shapes, parallel_iterations=1)[3][1]


_RANK_3 = tf.TensorSpec((None, None, None))
_SCALARS = tf.TensorSpec((), tf.int32), tf.TensorSpec((), tf.bool), tf.TensorSpec((), tf.int32)
_training_graph = tf.function(_run_training_loop, autograph=False).get_concrete_function(
    *[_RANK_3] * 3, tf.TensorSpec((None,)), tf.TensorSpec(()), *[_RANK_3] * 3, *_SCALARS
)
