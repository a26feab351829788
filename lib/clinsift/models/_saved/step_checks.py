"""Integrity checks on the steps of a loaded model."""

from collections.abc import Iterator

import numpy as np

from clinsift._typing import Floats
from clinsift.models._saved import steps


def find_member_errors(member_steps: tuple[steps.Step, ...], X: Floats, class_count: int) -> Iterator[str]:
    """Apply the steps to the test row `X`, and yield the first error."""
    for index, step in enumerate(member_steps):
        try:
            if not (message := next(_find_step_errors(step, X), None)):
                X = step(X)
        except (ValueError, LookupError, TypeError) as error:
            message = f"cannot be applied ({error})"
        if message:
            yield f"steps[{index}] {message}"
            return
    if X.shape not in [(1,), (1, class_count)] or not ((X >= 0) & (X <= 1)).all():
        yield f"steps must return one risk from 0 to 1, or one for each of {class_count} classes"


def find_non_finite_fields(part: object) -> Iterator[str]:
    """Yield an error for each field with NaN or infinity. Only `rows` may have missing values."""
    for name, value in vars(part).items():
        if name != "rows" and isinstance(value, np.ndarray | float) and not np.isfinite(value).all():
            yield f"has a missing or infinite value in `{name}`"


def _find_step_errors(step: steps.Step, X: Floats) -> Iterator[str]:
    """Yield what applying `step` would miss: kernels do not check indices, and numpy broadcasts short arrays.

    Each check assumes that the earlier ones passed.
    """
    yield from find_non_finite_fields(step)
    match step:
        case steps.ConstantImputation(array) | steps.LinearRisk(_, array) if array.shape != X.shape[1:]:
            yield f"expects {array.size} columns, got {X.shape[-1]}"
        case steps.SoftmaxTrees():
            for trees in step.classes:
                yield from _find_step_errors(trees, X)
        case steps.TreeRisk():
            size, splits = len(step.value), np.flatnonzero(step.feature >= 0)
            yield from _find_shape_errors(step, (size,), "feature", "left", "value")
            if step.feature.max() >= X.shape[1]:
                yield f"expects at least {step.feature.max() + 1} columns, got {X.shape[1]}"
            if not ((step.left[splits] > splits) & (step.left[splits] < size - 1)).all():
                yield f"needs each index in `left` to be above its parent's and below {size - 1}"
            if not (step.roots.ndim == 1 and 0 <= step.roots.min() <= step.roots.max() < size):
                yield f"needs `roots` to be a list of indices below {size}"
        case steps.MultiwayTreeRisk():
            size, splits = len(step.risk), np.flatnonzero(step.branches)
            yield from _find_shape_errors(step, (size,), "feature", "branches", "by_level", "value", "share", "risk")
            is_ordered = (step.branches[splits] > 1).all() and (step.first_child[splits] > splits).all()
            if not is_ordered or step.branches.sum() != size - 1:
                yield f"has `branches` that do not form a tree of {size} nodes"
            if not 0 <= step.feature.min() <= step.feature.max() <= step.owner.max() < len(step.owner):
                yield "has an index out of range in `feature` or `owner`"
        case steps.PerceptronRisk():
            yield from _find_shape_errors(step, step.inward.shape[1:], "shifts", "outward")
        case steps.NeighbourRisk() | steps.NeighbourImputation():
            yield from _find_shape_errors(step, X.shape[1:], "centre", "scale")
            yield from _find_shape_errors(step, (max(1, len(step.rows)), *X.shape[1:]), "rows")
            if isinstance(step, steps.NeighbourRisk):
                yield from _find_shape_errors(step, step.rows.shape[:1], "events", "weights")


def _find_shape_errors(step: steps.Step, expected: tuple[int, ...], *names: str) -> Iterator[str]:
    for name in names:
        if (actual := getattr(step, name).shape) != expected:
            yield f"needs `{name}` of shape {expected}, got {actual}"
