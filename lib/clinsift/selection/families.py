"""Model families: an estimator, its tuning grid, and the work that the grid's settings can share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from clinsift._typing import Floats, Ints
from clinsift.models._saved.steps import Step, TreeRisk
from clinsift.models.base import RiskEstimator
from clinsift.models.boosting import BoostedTrees
from clinsift.models.encoding import EncodedColumn
from clinsift.models.forest import RandomForest
from clinsift.models.logistic import Logistic, RidgeLogistic
from clinsift.models.neighbours import NearestNeighbours
from clinsift.models.svm import LinearSvm
from clinsift.models.tree import PrunedTree

# Columns, 0/1 outcome, weights of mean 1, and the units that inner folds keep whole.
TrainingArrays = tuple[Floats, Ints, Floats, Ints]


@dataclass(frozen=True)
class FittedSetting:
    step: Step
    converged: bool = True


@dataclass(frozen=True)
class ModelFamily(ABC):
    label: ClassVar[str]
    stores_rows: ClassVar[bool] = False
    # Such a family is fitted by `fit_with_missing`, on a set's columns before any imputer or basis.
    allows_missing: ClassVar[bool] = False

    @property
    def setting_labels(self) -> list[str]:
        """A description of each point of the grid."""
        return [""]

    def fit(self, training: TrainingArrays, setting_indices: Sequence[int], seed: int) -> list[FittedSetting]:
        """Fit each requested setting. No result depends on which other settings are requested."""
        estimators = (self.make_estimator(setting, training[0].shape[1], seed) for setting in setting_indices)
        fits = (estimator.fit_validated_input(*training) for estimator in estimators)
        return [FittedSetting(fitted.step_, fitted.converged_) for fitted in fits]

    def fit_with_missing(
        self, training: TrainingArrays, columns: Sequence[EncodedColumn], setting_indices: Sequence[int], seed: int
    ) -> list[FittedSetting]:
        """`fit` for a family that handles missing values itself, and may need to know what each column is."""
        return self.fit(training, setting_indices, seed)

    @abstractmethod
    def make_estimator(self, setting: int, column_count: int, seed: int) -> RiskEstimator: ...


class LogisticFamily(ModelFamily):
    label = "Logistic regression"

    def make_estimator(self, setting: int, column_count: int, seed: int) -> Logistic:
        return Logistic()


class RidgeFamily(ModelFamily):
    label = "Penalised logistic regression"

    def make_estimator(self, setting: int, column_count: int, seed: int) -> RidgeLogistic:
        return RidgeLogistic(random_state=seed)


class NeighbourFamily(ModelFamily):
    label = "Nearest neighbours"
    stores_rows = True

    def make_estimator(self, setting: int, column_count: int, seed: int) -> NearestNeighbours:
        return NearestNeighbours()


@dataclass(frozen=True)
class SvmFamily(ModelFamily):
    label = "Linear SVM"
    costs: tuple[float, ...]

    @property
    def setting_labels(self) -> list[str]:
        return [f"cost {cost:g}" for cost in self.costs]

    def make_estimator(self, setting: int, column_count: int, seed: int) -> LinearSvm:
        return LinearSvm(self.costs[setting], random_state=seed)


@dataclass(frozen=True)
class TreeFamily(ModelFamily):
    label = "Pruned tree"
    complexities: tuple[float, ...]

    @property
    def setting_labels(self) -> list[str]:
        return [f"complexity {complexity:g}" for complexity in self.complexities]

    def make_estimator(self, setting: int, column_count: int, seed: int) -> PrunedTree:
        return PrunedTree(self.complexities[setting])

    def fit(self, training: TrainingArrays, setting_indices: Sequence[int], seed: int) -> list[FittedSetting]:
        grown = self.make_estimator(setting_indices[0], 0, seed).fit_validated_input(*training)
        return [FittedSetting(grown.prune_tree(self.complexities[setting])) for setting in setting_indices]


@dataclass(frozen=True)
class ForestFamily(ModelFamily):
    """`mtry_fractions` interpolate the columns tried at a split from 2 (at 0) to all (at 1), as caret does.

    None selects the square root of the column count.
    """

    label = "Random forest"
    tree_count: int
    mtry_fractions: tuple[float | None, ...] = (None,)

    @property
    def setting_labels(self) -> list[str]:
        labels: dict[float | None, str] = {None: "the square root of the columns", 0: "2 columns", 1: "all columns"}
        amounts = (labels.get(fraction) or f"{fraction:.0%} of columns" for fraction in self.mtry_fractions)
        return [f"{amount} tried per split" for amount in amounts]

    def make_estimator(self, setting: int, column_count: int, seed: int) -> RandomForest:
        fraction = self.mtry_fractions[setting]
        if fraction is None:
            return RandomForest(self.tree_count, None, seed)
        mtry = 2 + fraction * (column_count - 2) if column_count < 500 else 2 * (column_count / 2) ** fraction
        return RandomForest(self.tree_count, max(1, int(mtry + 1e-9)), seed)


@dataclass(frozen=True)
class BoostingFamily(ModelFamily):
    label = "Boosted trees"
    split_counts: tuple[int, ...]
    tree_counts: tuple[int, ...]
    learning_rate: float

    @property
    def _grid(self) -> list[tuple[int, int]]:
        return [(splits, trees) for splits in self.split_counts for trees in self.tree_counts]

    @property
    def setting_labels(self) -> list[str]:
        return [f"{trees} trees of depth {splits}" for splits, trees in self._grid]

    def make_estimator(self, setting: int, column_count: int, seed: int) -> BoostedTrees:
        splits, trees = self._grid[setting]
        return BoostedTrees(trees, splits, self.learning_rate, random_state=seed)

    def fit(self, training: TrainingArrays, setting_indices: Sequence[int], seed: int) -> list[FittedSetting]:
        grid = self._grid
        longest = {grid[setting][0]: setting for setting in sorted(setting_indices, key=grid.__getitem__)}
        grown: dict[int, TreeRisk] = {}
        for splits, setting in longest.items():
            step = self.make_estimator(setting, 0, seed).fit_validated_input(*training).step_
            assert isinstance(step, TreeRisk)
            grown[splits] = step
        requested = (grid[setting] for setting in setting_indices)
        return [FittedSetting(grown[splits].truncate_trees(trees)) for splits, trees in requested]
