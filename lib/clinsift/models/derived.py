"""Derived variables whose coefficients are learnt: residuals and first principal components."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clinsift._typing import Floats
from clinsift.data.schema import Schema
from clinsift.models._saved.steps import StoredFloats
from clinsift.models.base import compute_centre_and_scale
from clinsift.models.encoding import EncodedColumn, Sample


@dataclass(frozen=True)
class DerivedFormula:
    """`variable` is the sum of (input - centre) × weight.

    With `partial`, a missing input counts as its centre; otherwise it makes the result missing.
    """

    variable: str
    inputs: tuple[str, ...]
    centre: StoredFloats
    weights: StoredFloats
    partial: bool


def fit_formulas(sample: Sample, schema: Schema) -> tuple[DerivedFormula, ...]:
    formulas = []
    for column in sample.columns:
        derive = schema.variables[column.variable].derive
        if derive and derive.is_fitted:
            inputs = np.hstack([sample.get_variable_block(name) for name in derive.inputs])
            centre, weights = (_fit_residual if derive.residual else _fit_component)(inputs, sample.design.weights)
            formulas.append(DerivedFormula(column.variable, tuple(derive.inputs), centre, weights, not derive.residual))
    return tuple(formulas)


def apply_formulas(X: Floats, columns: Sequence[EncodedColumn], formulas: Sequence[DerivedFormula]) -> Floats:
    """Return `X` with the columns of the fitted variables computed."""
    indices = {column.variable: index for index, column in enumerate(columns)}
    X = X.copy() if formulas else X
    for formula in formulas:
        centred = X[:, [indices[name] for name in formula.inputs]] - formula.centre
        missing = np.isnan(centred).all(axis=1) if formula.partial else np.isnan(centred).any(axis=1)
        X[:, indices[formula.variable]] = np.where(missing, np.nan, np.nan_to_num(centred) @ formula.weights)
    return X


def _fit_residual(inputs: Floats, weights: Floats) -> tuple[Floats, Floats]:
    complete = ~np.isnan(inputs).any(axis=1)
    centre, _ = compute_centre_and_scale(inputs[complete], weights[complete])
    centred = (inputs[complete] - centre) * np.sqrt(weights[complete, None])
    slopes = np.linalg.lstsq(centred[:, 1:], centred[:, 0])[0]
    return centre, np.append(1, -slopes)


def _fit_component(inputs: Floats, weights: Floats) -> tuple[Floats, Floats]:
    centre, scale = compute_centre_and_scale(inputs, weights)
    scaled = np.nan_to_num((inputs - centre) / scale)
    axis = np.linalg.eigh((scaled.T * weights) @ scaled).eigenvectors[:, -1]
    return centre, axis * (1 if axis[0] >= 0 else -1) / scale
