"""Fitted steps as plain numbers.

Every estimator predicts through these, and a saved model is these written as JSON, so the model that is
saved is the model that was validated.
"""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, PlainSerializer, PlainValidator
from scipy.special import expit, logit, softmax

from clinsift._typing import Floats, Ints
from clinsift.models._kernels.c45 import predict_c45_risk
from clinsift.models._kernels.neighbours import compute_neighbour_means
from clinsift.models._kernels.trees import sum_leaf_values


def _parse_array(dtype: type, values: Any) -> Any:
    try:
        return np.array(values, dtype=dtype)
    except (TypeError, OverflowError) as error:
        raise ValueError("expected a list of numbers") from error


StoredFloats = Annotated[Floats, PlainValidator(partial(_parse_array, np.float64)), PlainSerializer(np.ndarray.tolist)]
StoredInts = Annotated[Ints, PlainValidator(partial(_parse_array, np.int32)), PlainSerializer(np.ndarray.tolist)]


@dataclass(frozen=True)
class ConstantImputation:
    """Replaces each column's missing values with one number."""

    values: StoredFloats
    kind: Literal["fill"] = "fill"

    def __call__(self, X: Floats) -> Floats:
        return np.where(np.isnan(X), self.values, X)


@dataclass(frozen=True)
class NeighbourImputation:
    """Replaces missing values with the mean of the nearest stored rows. It holds patients' rows."""

    rows: StoredFloats
    centre: StoredFloats
    scale: StoredFloats
    neighbours: int
    kind: Literal["fill_from_neighbours"] = "fill_from_neighbours"

    def __call__(self, X: Floats) -> Floats:
        scaled = (X - self.centre) / self.scale
        neighbour_means = compute_neighbour_means(scaled, self.rows, self.rows, np.isnan(X), self.neighbours)
        return np.where(np.isnan(X), self.centre + self.scale * neighbour_means, X)


@dataclass(frozen=True)
class LinearProjection:
    """Centres the columns and maps them to components."""

    centre: StoredFloats
    loadings: StoredFloats
    kind: Literal["project"] = "project"

    def __call__(self, X: Floats) -> Floats:
        return (X - self.centre) @ self.loadings


@dataclass(frozen=True)
class SplineExpansion:
    """Appends restricted cubic spline terms for `columns`, each with its row of `knots`."""

    columns: StoredInts
    knots: StoredFloats
    kind: Literal["add_splines"] = "add_splines"

    def __call__(self, X: Floats) -> Floats:
        pairs = zip(self.columns, self.knots, strict=True)
        return np.column_stack([X, *(compute_spline_terms(X[:, column], knots) for column, knots in pairs)])


def compute_spline_terms(x: Floats, knots: Floats) -> Floats:
    """Return the nonlinear terms of a cubic spline that is linear beyond its outer knots."""
    beyond = np.maximum(x[:, None] - knots, 0)
    cubes = beyond * beyond * beyond
    inner, (before_last, last) = knots[:-2], knots[-2:]
    tail = (cubes[:, -1:] * (before_last - inner) - cubes[:, -2:-1] * (last - inner)) / (last - before_last)
    return np.asarray((cubes[:, :-2] + tail) / (last - knots[0]) ** 2)


@dataclass(frozen=True)
class LinearRisk:
    """The risk whose log odds are a weighted sum of the columns."""

    intercept: float
    coefficients: StoredFloats
    kind: Literal["linear_risk"] = "linear_risk"

    def __call__(self, X: Floats) -> Floats:
        return np.asarray(expit(self.intercept + X @ self.coefficients))


@dataclass(frozen=True)
class SoftmaxRisk:
    """A risk for each class, from a column of `coefficients` for each."""

    intercepts: StoredFloats
    coefficients: StoredFloats
    kind: Literal["softmax_risk"] = "softmax_risk"

    def __call__(self, X: Floats) -> Floats:
        return np.asarray(softmax(self.intercepts + X @ self.coefficients, axis=1))


@dataclass(frozen=True)
class TreeRisk:
    """Trees whose leaves are averaged as risks or, given `log_odds`, added to it.

    A row goes to node `left` if its `feature` is at most `value`, and otherwise to `left + 1`.
    A leaf has feature -1, and `value` is its prediction.
    """

    roots: StoredInts
    feature: StoredInts
    left: StoredInts
    value: StoredFloats
    log_odds: float | None = None
    kind: Literal["tree_risk"] = "tree_risk"

    def __call__(self, X: Floats) -> Floats:
        total = self.sum_trees(X)
        return np.asarray(total / len(self.roots) if self.log_odds is None else expit(self.log_odds + total))

    def sum_trees(self, X: Floats) -> Floats:
        return sum_leaf_values(np.ascontiguousarray(X), self.roots, self.feature, self.left, self.value)

    def truncate_trees(self, trees: int) -> Self:
        """Return the model with only its first `trees` trees."""
        end = self.roots[trees] if trees < len(self.roots) else None
        return type(self)(self.roots[:trees], self.feature[:end], self.left[:end], self.value[:end], self.log_odds)


@dataclass(frozen=True)
class MultiwayTreeRisk:
    """A tree on whole variables, which accepts NaN. Each column adds `worth` times its value to variable `owner`.

    Nodes are in breadth-first order, and one with no `branches` is a leaf. A row takes the child whose `value` it
    equals if the node splits `by_level`, and otherwise the first child if it is at most that child's `value`.
    A row with a missing value takes every child, weighted by its `share`.
    """

    owner: StoredInts
    worth: StoredInts
    feature: StoredInts
    branches: StoredInts
    by_level: StoredInts
    value: StoredFloats
    share: StoredFloats
    risk: StoredFloats
    kind: Literal["branching_risk"] = "branching_risk"

    @property
    def first_child(self) -> Ints:
        return 1 + np.cumsum(self.branches) - self.branches

    def __call__(self, X: Floats) -> Floats:
        shape = self.feature, self.first_child, self.branches, self.by_level
        return predict_c45_risk(merge_columns(X, self.owner, self.worth), *shape, self.value, self.share, self.risk)


def merge_columns(X: Floats, owner: Ints, worth: Ints) -> Floats:
    """Merge each variable's indicator columns into one column of level codes."""
    merged = np.zeros((owner.max() + 1, len(X)))
    for column, variable, multiplier in zip(X.T, owner, worth, strict=True):
        merged[variable] += multiplier * column
    return merged.T


@dataclass(frozen=True)
class PerceptronRisk:
    """The risk from one hidden layer of sigmoid units. `inward` is columns × units."""

    inward: StoredFloats
    shifts: StoredFloats
    outward: StoredFloats
    intercept: float
    kind: Literal["perceptron_risk"] = "perceptron_risk"

    def __call__(self, X: Floats) -> Floats:
        return np.asarray(expit(self.intercept + expit(self.shifts + X @ self.inward) @ self.outward))


@dataclass(frozen=True)
class SoftmaxTrees:
    """A risk for each class, from boosted trees for each: their sums are added to each one's `log_odds`."""

    classes: tuple[TreeRisk, ...]
    kind: Literal["softmax_trees"] = "softmax_trees"

    def __call__(self, X: Floats) -> Floats:
        scores = np.column_stack([(trees.log_odds or 0) + trees.sum_trees(X) for trees in self.classes])
        return np.asarray(softmax(scores, axis=1))


@dataclass(frozen=True)
class NeighbourRisk:
    """The weighted proportion of events among the nearest stored rows. It holds patients' rows."""

    rows: StoredFloats
    centre: StoredFloats
    scale: StoredFloats
    events: StoredFloats
    weights: StoredFloats
    neighbours: int
    kind: Literal["neighbour_risk"] = "neighbour_risk"

    def __call__(self, X: Floats) -> Floats:
        targets = np.column_stack([self.events * self.weights, self.weights])
        requested = np.ones((len(X), 2), dtype=bool)
        means = compute_neighbour_means((X - self.centre) / self.scale, self.rows, targets, requested, self.neighbours)
        return means[:, 0] / means[:, 1]


@dataclass(frozen=True)
class LogOddsOffset:
    """Corrects risks that were fitted at a different prevalence."""

    log_odds: float
    kind: Literal["shift_odds"] = "shift_odds"

    def __call__(self, risk: Floats) -> Floats:
        return np.asarray(expit(logit(risk) + self.log_odds))


_TransformStep = ConstantImputation | NeighbourImputation | LinearProjection | SplineExpansion
_RiskStep = LinearRisk | SoftmaxRisk | TreeRisk | SoftmaxTrees | MultiwayTreeRisk | PerceptronRisk | NeighbourRisk
Step = Annotated[_TransformStep | _RiskStep | LogOddsOffset, Field(discriminator="kind")]


def apply_steps(steps: tuple[Step, ...], X: Floats) -> Floats:
    for step in steps:
        X = step(X)
    return X
