"""Step 6: the final set as a tree and as a logistic regression, each fitted on the whole modelled cohort."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from clinsift._typing import Bools, Ints
from clinsift.data.cohort import Cohort
from clinsift.data.design import Design
from clinsift.describe.group_tests import count_by_level_and_class
from clinsift.models.derived import apply_formulas, fit_formulas
from clinsift.models.encoding import EncodedColumn, Sample, get_column_indices
from clinsift.parallel import run_single_threaded
from clinsift.selection.families import ModelFamily
from clinsift.studies.depression.models import make_final_set_grid, make_published_families, make_risk_tree_family
from clinsift.studies.depression.parameters import Parameters
from clinsift.studies.depression.respondents import get_set_variables
from clinsift.studies.depression.tree_outline import TreeOutline, make_tree_outline
from clinsift.validation.survey import Estimate, Survey
from clinsift.validation.survey_regression import survey_logistic


@dataclass(frozen=True)
class RegressionResult:
    """Estimates for the intercept and then each column, from the `subject_count` complete cases.

    For an indicator, `min_cell_counts` is the smallest non-zero count in its variable's level × class table.
    """

    columns: tuple[EncodedColumn, ...]
    subject_count: int
    event_count: int
    min_cell_counts: Ints
    unweighted_estimates: list[Estimate]
    weighted_estimates: list[Estimate]


@dataclass(frozen=True)
class Interpretation:
    """`tree` ignores the survey design, as the paper does, and `risk_tree` follows it.

    `physical_illness_regression` replaces limited activity with physical illness, if the schema names it.
    """

    tree: TreeOutline
    risk_tree: TreeOutline
    regression: RegressionResult
    physical_illness_regression: RegressionResult | None


def interpret(cohort: Cohort, final_set: tuple[str, ...], parameters: Parameters) -> Interpretation:
    return run_single_threaded(_fit_interpretable_models, cohort, final_set, parameters)


def _fit_interpretable_models(cohort: Cohort, final_set: tuple[str, ...], parameters: Parameters) -> Interpretation:
    schema, unweighted = cohort.schema, replace(cohort, design=Design.from_row_count(len(cohort)))
    illness = [name for name in get_set_variables(schema, "physical_illness") if not schema.get_exclusion_reason(name)]
    swapped = {*(name for name in final_set if name not in get_set_variables(schema, "activity_limit")), *illness}
    tree = _fit_tree(unweighted, final_set, make_published_families(parameters)[0], parameters.tree_depth)
    risk_tree = _fit_tree(cohort, final_set, make_risk_tree_family(parameters), parameters.tree_depth)
    refit = fit_regression(cohort, list(swapped)) if illness and swapped != set(final_set) else None
    return Interpretation(tree, risk_tree, fit_regression(cohort, final_set), refit)


def fit_regression(cohort: Cohort, names: Sequence[str]) -> RegressionResult:
    sample = Sample.from_cohort(cohort, names)
    indices = get_column_indices(sample.columns, names)
    X = apply_formulas(sample.X, sample.columns, fit_formulas(sample, cohort.schema))[:, indices]
    columns, y, complete = tuple(sample.columns[index] for index in indices), sample.y, ~np.isnan(X).any(axis=1)
    cells = [_count_min_cell(cohort, column.variable, complete) if column.levels else len(y) for column in columns]
    unweighted = survey_logistic(Survey.ignored(len(y)), X, y, model_based=True)
    weighted = survey_logistic(Survey(cohort.design), X, y)
    return RegressionResult(columns, int(complete.sum()), int(y[complete].sum()), np.array(cells), unweighted, weighted)


def _count_min_cell(cohort: Cohort, name: str, row_mask: Bools) -> int:
    answers, y = cohort.values[name][row_mask].cat, cohort.outcome[row_mask]
    counts = count_by_level_and_class(answers.codes.to_numpy(), y, len(answers.categories))
    return int(counts[counts > 0].min(initial=len(y)))


def _fit_tree(cohort: Cohort, final_set: tuple[str, ...], family: ModelFamily, depth: int) -> TreeOutline:
    grid = make_final_set_grid(cohort.schema, final_set, [family])
    fitted = grid.fit(Sample.from_cohort(cohort, final_set), seed=0)
    return make_tree_outline(fitted.make_ensemble(grid.candidates[0]), cohort, depth)
