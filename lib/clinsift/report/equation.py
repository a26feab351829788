"""A final model written out as an equation, where it has one."""

from dataclasses import dataclass

import numpy as np

from clinsift._typing import Floats
from clinsift.data.schema import Schema
from clinsift.models._saved.steps import (
    ConstantImputation,
    LinearProjection,
    LinearRisk,
    LogOddsOffset,
    SplineExpansion,
)
from clinsift.models.derived import DerivedFormula
from clinsift.models.encoding import EncodedColumn, get_column_indices
from clinsift.models.risk_model import RiskModel
from clinsift.report.formatting import format_axis_label


@dataclass(frozen=True)
class Equation:
    """Log odds = intercept + the sum of coefficient × term. Spline terms follow the plain ones."""

    intercept: float
    terms: list[str]
    variables: list[str]  # the source variable of each term
    coefficients: Floats
    imputed_values: Floats
    has_separated_level: bool


def extract_equation(model: RiskModel) -> Equation | None:
    """Return the linear predictor of `model`, or None for trees, nearest neighbours and ensembles."""
    pipeline = model.pipeline
    steps = {type(step): step for step in pipeline.members[0].steps}
    imputation, linear = steps.get(ConstantImputation), steps.get(LinearRisk)
    if len(pipeline.members) > 1 or not (isinstance(imputation, ConstantImputation) and isinstance(linear, LinearRisk)):
        return None
    indices = get_column_indices(pipeline.columns, pipeline.members[0].variables)
    columns = [pipeline.columns[index] for index in indices]
    terms = [_format_term(model.schema, column) for column in columns]
    variables = [column.variable for column in columns]
    intercept, coefficients = linear.intercept, linear.coefficients
    if isinstance(projection := steps.get(LinearProjection), LinearProjection):
        coefficients = projection.loadings @ coefficients
        intercept -= float(projection.centre @ coefficients)
    if isinstance(splines := steps.get(SplineExpansion), SplineExpansion):
        for index, knots in zip(splines.columns, splines.knots, strict=True):
            knot_list = ", ".join(f"{knot:.5g}" for knot in knots)
            terms += [f"{terms[index]}: spline term {order} (knots {knot_list})" for order in range(1, len(knots) - 1)]
            variables += [variables[index]] * (len(terms) - len(variables))
    if isinstance(offset := steps.get(LogOddsOffset), LogOddsOffset):
        intercept += offset.log_odds
    imputed_values = np.append(imputation.values, np.full(len(terms) - len(imputation.values), np.nan))
    is_separated = any(column.levels and abs(value) > 10 for column, value in zip(columns, coefficients, strict=False))
    return Equation(intercept, terms, variables, coefficients, imputed_values, is_separated)


def _format_term(schema: Schema, column: EncodedColumn) -> str:
    if len(column.levels) > 2:  # the upper part of an ordinal scale
        return f"{schema.get_label(column.variable)} is from {column.levels[0]} to {column.levels[-1]}"
    if column.levels:
        return f"{schema.get_label(column.variable)} is {' or '.join(column.levels)}"
    return format_axis_label(schema, column.variable)


def format_formula(schema: Schema, formula: DerivedFormula) -> str:
    parts = zip(formula.weights, formula.inputs, formula.centre, strict=True)
    terms = (f"{weight:.5g} × ({format_axis_label(schema, name)} − {centre:.5g})" for weight, name, centre in parts)
    return f"{schema.get_label(formula.variable)} = {' + '.join(terms)}".replace("+ -", "− ").replace("− -", "+ ")
