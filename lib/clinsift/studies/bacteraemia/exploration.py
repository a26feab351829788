"""The published protocol before modelling: cleaning on all rows, then exploring the training set."""

from dataclasses import dataclass, replace

import pandas as pd

from clinsift.data.design import Design
from clinsift.describe.correlation import compute_pairwise_correlation
from clinsift.describe.groups import GroupExploration, explore_group, group_variables
from clinsift.describe.screening import DroppedVariable, VariableScreen
from clinsift.describe.table_one import TableOneRow, compute_table_one
from clinsift.models.derived import DerivedFormula, apply_formulas, fit_formulas
from clinsift.models.encoding import Sample
from clinsift.studies.bacteraemia.parameters import Parameters
from clinsift.studies.bacteraemia.patients import BacteraemiaPatients
from clinsift.validation.engine import make_rng


@dataclass(frozen=True)
class BacteraemiaExploration:
    """`sample` and `values` hold all rows, with numbers on their analysis scale and no survey design."""

    sample: Sample
    values: pd.DataFrame
    formulas: tuple[DerivedFormula, ...]
    dropped_variables: list[DroppedVariable]
    full_set: list[str]
    correlation: pd.DataFrame
    table_one: list[TableOneRow]
    groups: list[GroupExploration]

    @property
    def numeric_values(self) -> pd.DataFrame:
        return self.values[self.correlation.columns]


def explore(patients: BacteraemiaPatients, parameters: Parameters) -> BacteraemiaExploration:
    cohort, schema, rows = patients.cohort, patients.cohort.schema, patients.split.exploration_indices
    sample = replace(Sample.from_cohort(cohort, schema.variables), design=Design.from_row_count(len(cohort)))
    formulas = fit_formulas(sample, schema)
    sample = replace(sample, X=apply_formulas(sample.X, sample.columns, formulas))

    screen = VariableScreen(parameters.missing_limit, parameters.redundancy_limit)
    forced, named_only = schema.list_predictors("forced"), schema.list_predictors("named_sets_only")
    dropped = screen.find_dropped_variables(sample, schema.list_predictors(), forced, named_only)
    dropped_names = {entry.variable for entry in dropped}
    predictors = schema.list_predictors("candidate", "forced")
    full_set = [name for name in predictors if name not in dropped_names]

    scaled = {column.variable: X for column, X in zip(sample.columns, sample.X.T, strict=True) if not column.levels}
    values = pd.DataFrame({name: scaled.get(name, cohort.values[name]) for name in schema.variables})
    continuous = [
        name for name, spec in schema.variables.items() if spec.is_continuous and spec.role in ("candidate", "forced")
    ]
    numeric = [name for name in continuous if values[name].nunique() > 1 and values[name].count() > 2]
    y, seed = cohort.outcome[rows], parameters.seed
    groups = (
        explore_group(label, values[names].iloc[rows], y, make_rng(seed, "explore", index))
        for index, (label, names) in enumerate(group_variables(schema, full_set).items())
    )
    return BacteraemiaExploration(
        sample=sample,
        values=values,
        formulas=formulas,
        dropped_variables=dropped,
        full_set=full_set,
        correlation=pd.DataFrame(compute_pairwise_correlation(values[numeric].to_numpy(dtype=float)), numeric, numeric),
        table_one=compute_table_one(cohort.take(rows), sample.take(rows), full_set),
        groups=[group for group in groups if group],
    )
