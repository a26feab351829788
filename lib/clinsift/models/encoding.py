"""A cohort's variables as a numeric matrix. Nothing here is learnt from the data."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints, Targets
from clinsift.data.cohort import Cohort
from clinsift.data.decoding import NOT_ASKED
from clinsift.data.design import Design
from clinsift.data.outcome import Binary, Outcome


@dataclass(frozen=True)
class EncodedColumn:
    """A continuous variable on its analysis scale, or 1 where a variable takes one of `levels`."""

    variable: str
    levels: tuple[str, ...] = ()
    transform: Literal["log", "log1p"] | None = None

    def encode_values(self, values: pd.DataFrame) -> Floats:
        column = values[self.variable]
        if self.levels:
            by_code = np.append(column.cat.categories.isin(self.levels), np.nan)
            return by_code[column.cat.codes.to_numpy()]
        numbers: Floats = column.to_numpy(dtype=float)
        return {"log": np.log, "log1p": np.log1p}[self.transform](numbers) if self.transform else numbers


def make_encoded_columns(cohort: Cohort, names: Collection[str]) -> tuple[EncodedColumn, ...]:
    """A column for each nominal level after the first, and for each step up an ordinal scale."""
    columns = []
    for name in names:
        spec = cohort.schema.variables[name]
        if spec.is_continuous:
            columns.append(EncodedColumn(name, transform=spec.transform))
            continue
        levels = list(cohort.values[name].cat.categories)
        scale = [level for level in levels if level != NOT_ASKED] if spec.type == "ordinal" else []
        for index, level in enumerate(levels[1:], start=1):
            columns.append(EncodedColumn(name, tuple(scale[index:]) if level in scale else (level,)))
    return tuple(columns)


def make_sample_columns(cohort: Cohort, names: Collection[str] | None = None) -> tuple[EncodedColumn, ...]:
    """Return the columns of `names` (by default every predictor) and of the inputs of fitted variables."""
    schema = cohort.schema
    requested = set(schema.list_predictors() if names is None else names)
    for spec in [schema.variables[name] for name in requested]:
        requested.update(spec.derive.inputs if spec.derive and spec.is_fitted else [])
    return make_encoded_columns(cohort, [name for name in schema.variables if name in requested])


def map_columns_to_variables(columns: Sequence[EncodedColumn]) -> tuple[Ints, Ints, list[int]]:
    """Return each column's variable index and level code increment, and the indices of nominal variables."""
    names = list(dict.fromkeys(column.variable for column in columns))
    owner, worth, nominal = np.zeros(len(columns), np.int32), np.ones(len(columns), np.int32), []
    for variable, name in enumerate(names):
        indices = get_column_indices(columns, [name])
        owner[indices] = variable
        for code, index in enumerate(indices[1:], start=2):
            if not set(columns[index].levels) < set(columns[indices[0]].levels):  # not an ordinal threshold
                worth[index] = code
        if columns[indices[0]].levels and (len(indices) == 1 or worth[indices].max() > 1):
            nominal.append(variable)
    return owner, worth, nominal


def encode_columns(values: pd.DataFrame, columns: Sequence[EncodedColumn]) -> Floats:
    matrix = np.empty((len(values), len(columns)))
    for index, column in enumerate(columns):
        matrix[:, index] = column.encode_values(values)
    return matrix


def get_column_indices(columns: Sequence[EncodedColumn], names: Collection[str]) -> Ints:
    requested = set(names)
    return np.flatnonzero([column.variable in requested for column in columns])


def compute_level_codes(block: Floats) -> Floats:
    """Merge one variable's columns into a code for each distinct row, or NaN where it is missing."""
    if block.shape[1] == 1:
        return block[:, 0]
    packed = np.ascontiguousarray(np.packbits(block == 1, axis=1))
    size = packed.shape[1]  # integers sort as their bytes do, and much faster
    codes = np.unique(packed.view(f">u{size}" if size in (1, 2, 4, 8) else f"V{size}").ravel(), return_inverse=True)[1]
    return np.where(np.isnan(block).any(axis=1), np.nan, codes)


@dataclass(frozen=True)
class Sample:
    """Encoded rows, which the resampling engine passes to estimators.

    Parameters
    ----------
    columns : tuple of EncodedColumn
        The variable and the encoding of each column.
    X : array of shape (row_count, column_count)
        The encoded values. Missing values are NaN.
    y : array of shape (row_count,)
        The encoded outcome.
    design : Design
        The weights, strata and resampling units of the rows.
    outcome_type : Outcome, default Binary()
        The type of `y`.
    """

    columns: tuple[EncodedColumn, ...]
    X: Floats
    y: Targets
    design: Design
    outcome_type: Outcome = field(default_factory=Binary)

    @classmethod
    def from_cohort(cls, cohort: Cohort, names: Collection[str] | None = None) -> Self:
        """Encode `names` (by default every predictor) and the inputs of fitted variables."""
        columns = make_sample_columns(cohort, names)
        X = encode_columns(cohort.values, columns)
        return cls(columns, X, cohort.outcome, cohort.design, cohort.schema.outcome.outcome_type)

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Ints) -> Self:
        return replace(self, X=self.X[rows], y=self.y[rows], design=self.design.take(rows))

    def get_matrix(self, rows: Ints | Bools | slice) -> Floats:
        """Return the encoded columns of `rows`, whatever the storage format."""
        return self.X[rows]

    def unpack_columns(self) -> Sample:
        """Return a sample whose `X` holds the encoded columns."""
        return self

    def get_variable_block(self, *names: str) -> Floats:
        indices = sorted(index for name in set(names) for index in self._column_indices.get(name, ()))
        return self.X[:, np.array(indices, dtype=int)]

    @cached_property
    def _column_indices(self) -> dict[str, list[int]]:
        indices = defaultdict(list)
        for index, column in enumerate(self.columns):
            indices[column.variable].append(index)
        return indices

    def get_variable_indices(self, column_indices: Ints) -> tuple[list[str], Ints]:
        """Return the variable names of the columns at `column_indices`, and each column's index into them."""
        owners = [self.columns[index].variable for index in column_indices]
        indices = {name: index for index, name in enumerate(dict.fromkeys(owners))}
        return list(indices), np.array([indices[name] for name in owners], dtype=int)
