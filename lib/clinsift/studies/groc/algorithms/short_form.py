"""Forward selection of short-form questions, where adding a question also adds its gates."""

from collections.abc import Mapping, Sequence

import numpy as np

from clinsift._typing import Floats, Ints
from clinsift.models.base import compute_centre_and_scale
from clinsift.models.encoding import Sample

_JITTER = 1e-7


def order_questions(
    sample: Sample, ancestor_gates: Mapping[str, Sequence[str]], max_length: int, forced: Sequence[str]
) -> list[str]:
    """Order up to `max_length` items, each after its gates, so that every prefix is a valid questionnaire.

    Each step adds the item, with any missing gates, that lowers AIC most per added question. The fit is least
    squares, which ranks much as logistic regression does and needs only one pass over the rows.
    """
    weights = sample.design.weights
    joined = np.column_stack([sample.X, sample.y])
    centre, scale = compute_centre_and_scale(np.asarray(joined, dtype=float), weights)
    scaled = np.nan_to_num((joined - centre) / scale) * np.sqrt(weights / weights.sum())[:, None]
    residual = scaled.T @ scaled  # covariance given the selected items; the outcome is last
    item_columns: dict[str, list[int]] = {name: [] for name in ancestor_gates}
    for index, column in enumerate(sample.columns):
        item_columns.get(column.variable, []).append(index)

    order: dict[str, None] = {}
    added = [name for item in forced for name in (*ancestor_gates[item], item)]
    while True:
        columns = [index for name in dict.fromkeys(added) for index in item_columns[name]]
        block = _get_ridge_block(residual, np.array(columns, dtype=int))
        residual = residual - residual[:, columns] @ np.linalg.solve(block, residual[columns])
        order |= dict.fromkeys(added)
        if len(order) >= min(max_length, len(ancestor_gates)):
            return list(order)[:max_length]
        remaining = (name for name in ancestor_gates if name not in order)
        bundles = [[*(gate for gate in ancestor_gates[name] if gate not in order), name] for name in remaining]
        bundle_columns = [[index for name in bundle for index in item_columns[name]] for bundle in bundles]
        gains = _compute_aic_gains(residual, bundle_columns, len(sample))
        costs = np.array([len(bundle) for bundle in bundles])
        added = bundles[int(np.where(gains > 0, gains / costs, gains * costs).argmax())]


def _get_ridge_block(residual: Floats, columns: Ints) -> Floats:
    return np.asarray(residual[columns[..., None], columns[..., None, :]] + _JITTER * np.eye(columns.shape[-1]))


def _compute_aic_gains(residual: Floats, bundles: Sequence[Sequence[int]], row_count: int) -> Floats:
    """Compute the decrease in AIC from each bundle of columns. Bundles of equal width are solved together."""
    gains, widths = np.full(len(bundles), -np.inf), np.array([len(bundle) for bundle in bundles])
    for width in np.unique(widths[widths > 0]):
        bundle_indices = np.flatnonzero(widths == width)
        columns = np.array([bundles[index] for index in bundle_indices.tolist()])
        inverse, covariance = np.linalg.inv(_get_ridge_block(residual, columns)), residual[columns, -1]
        degrees_of_freedom = width - _JITTER * np.trace(inverse, axis1=1, axis2=2)
        explained = np.einsum("bi,bij,bj->b", covariance, inverse, covariance) / max(residual[-1, -1], _JITTER)
        gains[bundle_indices] = np.where(degrees_of_freedom > 0.5, row_count * explained - 2 * degrees_of_freedom, -1e9)
    return gains
