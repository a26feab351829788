"""Model families from data mining, and a ridge that is fast on many rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from clinsift.models._saved.steps import MultiwayTreeRisk, merge_columns
from clinsift.models.adaboost import AdaBoostM1
from clinsift.models.c45 import C45
from clinsift.models.encoding import EncodedColumn, map_columns_to_variables
from clinsift.models.evidence_ridge import EvidenceRidge
from clinsift.models.perceptron import Perceptron
from clinsift.selection.families import FittedSetting, ModelFamily, TrainingArrays


@dataclass(frozen=True)
class C45Family(ModelFamily):
    """An ordinal variable splits at a threshold, and a nominal one has a branch for each level."""

    label: ClassVar[str] = "C4.5 tree"
    allows_missing = True
    confidence: float = 0.25
    min_leaf: float = 2

    def make_estimator(self, setting: int, column_count: int, seed: int) -> C45:
        return C45(self.confidence, self.min_leaf)

    def fit_with_missing(
        self, training: TrainingArrays, columns: Sequence[EncodedColumn], setting_indices: Sequence[int], seed: int
    ) -> list[FittedSetting]:
        X, y, weights, units = training
        owner, worth, nominal = map_columns_to_variables(columns)
        tree = self._make_tree(len(y)).set_params(nominal=nominal)
        step = tree.fit_validated_input(merge_columns(X, owner, worth), y, weights, units).step_
        assert isinstance(step, MultiwayTreeRisk)
        return [FittedSetting(replace(step, owner=owner, worth=worth))]

    def _make_tree(self, row_count: int) -> C45:
        return self.make_estimator(0, 0, 0)


@dataclass(frozen=True)
class RiskTreeFamily(C45Family):
    """C4.5 stopped at a depth and not pruned, so it keeps splits that change the risk but not the likelier class."""

    label = "Shallow risk tree"
    max_depth: int = 4
    min_leaf_fraction: float = 0.02

    def _make_tree(self, row_count: int) -> C45:
        return C45(None, max(self.min_leaf, self.min_leaf_fraction * row_count), self.max_depth)


@dataclass(frozen=True)
class PerceptronFamily(ModelFamily):
    label = "Multilayer perceptron"
    iterations: int = 200

    def make_estimator(self, setting: int, column_count: int, seed: int) -> Perceptron:
        return Perceptron(iterations=self.iterations, random_state=seed)


@dataclass(frozen=True)
class AdaBoostFamily(ModelFamily):
    label = "AdaBoost.M1"
    rounds: int = 10

    def make_estimator(self, setting: int, column_count: int, seed: int) -> AdaBoostM1:
        return AdaBoostM1(self.rounds)


class EvidenceRidgeFamily(ModelFamily):
    label = "Penalised logistic regression"

    def make_estimator(self, setting: int, column_count: int, seed: int) -> EvidenceRidge:
        return EvidenceRidge()
