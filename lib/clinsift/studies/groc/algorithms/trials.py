"""The survey paper's protocol: balanced subsamples, each split into tuning folds and a test set."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.decoding import NOT_ASKED
from clinsift.data.design import assign_folds

_TEST_PROPORTION = 0.2
# Numeric items are rescaled to this range, so that a large unit does not dominate a binary item.
_NUMERIC_RANGE = (1, 5)


@dataclass(frozen=True)
class GrocAnswers:
    """Items as single numbers: 0 for no answer, then 1, 2 and so on. `codes` (rows × items) index `values`."""

    item_names: list[str]
    codes: Ints
    values: list[Floats]

    @classmethod
    def from_table(cls, table: pd.DataFrame) -> Self:
        codes, values = np.zeros(table.shape, dtype=np.int32, order="F"), []
        for index, (_, column) in enumerate(table.items()):
            if isinstance(column.dtype, pd.CategoricalDtype):
                is_answer = column.cat.categories != NOT_ASKED
                codes[:, index] = np.append(is_answer * np.cumsum(is_answer), 0)[column.cat.codes]
                values.append(np.arange(is_answer.sum() + 1.0))
            else:
                positions, distinct = pd.factorize(column, sort=True)
                codes[:, index] = positions + 1
                numbers = distinct.to_numpy(dtype=float)
                scaled = np.interp(numbers, numbers[[0, -1]], _NUMERIC_RANGE) if len(numbers) else numbers
                values.append(np.append(0, scaled))
        return cls(list(table.columns), codes, values)

    def make_matrix(self, rows: Ints, items: Sequence[int] | Ints) -> Floats:
        return np.column_stack([self.values[item][self.codes[rows, item]] for item in items])


@dataclass(frozen=True)
class Trial:
    """`partition_indices` is each row's tuning fold, or `fold_count` for the test set.

    Fold 0 also selects a network's epoch.
    """

    row_indices: Ints
    y: Ints
    partition_indices: Ints
    fold_count: int

    @classmethod
    def from_class_rows(cls, by_class: Sequence[Ints], per_class: int, folds: int, rng: np.random.Generator) -> Self:
        """`by_class` holds the rows of each of the two classes."""
        order = rng.permutation(2 * per_class)
        rows = np.concatenate([rng.choice(rows, per_class, replace=False) for rows in by_class])
        y, in_test = order // per_class, order % per_class < round(_TEST_PROPORTION * per_class)
        partitions = np.full(len(y), folds)
        partitions[~in_test] = assign_folds(y[~in_test], None, folds, rng)
        return cls(rows[order], y, partitions, folds)

    @property
    def test_mask(self) -> Bools:
        return np.asarray(self.partition_indices == self.fold_count)


@dataclass(frozen=True)
class TuningGrid:
    """The grid of each of the paper's classifiers."""

    svm_costs: tuple[float, ...]
    neighbour_counts: tuple[int, ...]
    tree_depths: tuple[int, ...]
    learning_rates: tuple[float, ...]
    epoch_count: int
