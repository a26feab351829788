"""Table 1: each variable by outcome class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.data.cohort import Cohort
from clinsift.describe.group_tests import count_by_level_and_class, run_exact_test, run_t_test
from clinsift.models.encoding import Sample


@dataclass(frozen=True)
class TableOneRow:
    """One variable. Arrays have a value for each class; `levels` is empty for a continuous variable.

    `non_modal_counts` counts the values that differ from the mode. If that count is small, the mean discloses it.
    """

    variable: str
    observed_counts: Ints
    missing_counts: Ints
    non_modal_counts: Ints
    p_value: float
    test_name: str
    level_counts: dict[str, Ints]
    mean: Floats | None = None
    sd: Floats | None = None


def compute_table_one(cohort: Cohort, sample: Sample, names: Sequence[str]) -> list[TableOneRow]:
    """Compute unweighted summaries. `sample` has the cohort's rows, with numbers on their analysis scale."""
    y, summaries = cohort.outcome, []
    sizes = np.bincount(y, minlength=2)
    for name in names:
        if cohort.schema.variables[name].is_continuous:
            values = sample.get_variable_block(name)
            by_class = [values[(y == label) & ~np.isnan(values[:, 0])] for label in (0, 1)]
            observed = np.array([len(part) for part in by_class])
            mean = np.array([part.mean() if len(part) else np.nan for part in by_class])
            sd = np.array([part.std(ddof=1) if len(part) > 1 else np.nan for part in by_class])
            p_value = float(run_t_test(values, y, np.ones(len(y)))[0])
            mode_counts = np.array([np.unique(part, return_counts=True)[1].max(initial=0) for part in by_class])
            row = TableOneRow(name, observed, sizes - observed, observed - mode_counts, p_value, "t", {}, mean, sd)
        else:
            column = cohort.values[name].cat
            table = count_by_level_and_class(column.codes.to_numpy(), y, len(column.categories))
            observed, levels = table.sum(axis=0), dict(zip(column.categories, table, strict=True))
            row = TableOneRow(name, observed, sizes - observed, 0 * observed, *run_exact_test(table), levels)
        summaries.append(row)
    return summaries
