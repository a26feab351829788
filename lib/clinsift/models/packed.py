"""A sample stored as one small integer for each value, and expanded to encoded columns on demand."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from clinsift._typing import Bools, Floats, Ints
from clinsift.data.cohort import Cohort
from clinsift.models._kernels.ranks import get_code_dtype
from clinsift.models.encoding import Sample, encode_columns, make_sample_columns


@dataclass(frozen=True)
class PackedSample(Sample):
    """`X` is rows × variables: 0 where a value is missing, and otherwise its rank.

    Each variable has a table in `lookup_tables`, with a row for each code and that variable's encoded columns.
    """

    X: Any
    variable_names: tuple[str, ...] = ()
    lookup_tables: tuple[Floats, ...] = ()

    @classmethod
    def from_cohort(cls, cohort: Cohort, names: Collection[str] | None = None) -> Self:
        columns = make_sample_columns(cohort, names)
        variable_names = tuple(dict.fromkeys(column.variable for column in columns))
        codes, tables = [], []
        for name in variable_names:
            ranks, distinct = pd.factorize(cohort.values[name], sort=True)
            values = pd.Series(distinct).reindex(range(-1, len(distinct))).to_frame(name)
            codes.append((ranks + 1).astype(get_code_dtype(len(distinct))))
            tables.append(encode_columns(values, [column for column in columns if column.variable == name]))
        X = np.column_stack(codes) if codes else np.zeros((len(cohort), 0), dtype=np.uint8)
        outcome_type = cohort.schema.outcome.outcome_type
        return cls(columns, X, cohort.outcome, cohort.design, outcome_type, variable_names, tuple(tables))

    def get_matrix(self, rows: Ints | Bools | slice) -> Floats:
        return self._expand_codes(self.X[rows], self.variable_names)

    def get_variable_block(self, *names: str) -> Floats:
        return self._expand_codes(self.X, names)

    def unpack_columns(self) -> Sample:
        return Sample(self.columns, self.get_matrix(slice(None)), self.y, self.design, self.outcome_type)

    def _expand_codes(self, codes: Ints, names: Collection[str]) -> Floats:
        indices = [index for index, name in enumerate(self.variable_names) if name in names]
        ends = np.cumsum([0, *(self.lookup_tables[index].shape[1] for index in indices)])
        matrix = np.empty((ends[-1], len(codes)))
        for index, start, stop in zip(indices, ends, ends[1:], strict=False):
            self.lookup_tables[index].T.take(codes[:, index], axis=1, out=matrix[start:stop], mode="clip")
        return matrix.T
