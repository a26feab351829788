"""Steps that precede every study: excluding constant variables, checking class counts, and the test split."""

from dataclasses import replace

import numpy as np

from clinsift._typing import Ints
from clinsift.data.cohort import Cohort
from clinsift.errors import InputError
from clinsift.privacy.policy import PRIVATE

EMPTY_REASON = "No variation: nobody has a value"
CONSTANT_REASON = "No variation: everyone with a value has the same one"


def exclude_constant_variables(cohort: Cohort) -> Cohort:
    """Return the cohort with its empty and constant variables excluded. The outcome is not used."""
    schema = cohort.schema
    observed = [name for name in schema.list_predictors() if not schema.variables[name].is_fitted]
    distinct_counts = {name: cohort.values[name].nunique() for name in observed}
    for value_count, reason in enumerate((EMPTY_REASON, CONSTANT_REASON)):
        names = [name for name, count in distinct_counts.items() if count == value_count]
        schema = schema.update_variables(names, exclude=reason, role="candidate")
    if cohort.schema.list_predictors("candidate", "forced") and not schema.list_predictors("candidate", "forced"):
        raise InputError("No variable takes more than one value, so there is nothing to predict from.")
    return replace(cohort, schema=schema)


def check_class_counts(
    cohort: Cohort, folds: int, min_class_size: int = PRIVATE.threshold, train_rows: Ints | None = None
) -> None:
    """Raise `InputError` if a class has fewer than `min_class_size` rows, or fewer sampling units than `folds`.

    `train_rows` are the rows that a published protocol cross-validates on, if it holds out a test set.
    """
    class_sizes = np.bincount(cohort.outcome, minlength=len(cohort.classes))
    if np.count_nonzero(class_sizes) == 1:
        raise InputError(f"The outcome has one class only: every row is {cohort.classes[class_sizes.argmax()]!r}.")
    rarest = cohort.classes[class_sizes.argmin()]
    if not class_sizes.all():
        raise InputError(f"Nobody is in the class {rarest!r}. Take it out of the outcome's classes.")
    design = cohort.design if train_rows is None else cohort.design.take(train_rows)
    y = cohort.outcome if train_rows is None else cohort.outcome[train_rows]
    unit_counts = [len(np.unique(design.units[y == label])) for label in range(len(class_sizes))]
    if (unit_count := min(unit_counts)) < folds:
        unit_name = "people" if len(np.unique(design.units)) == len(np.unique(design.people)) else "clusters"
        scope = "" if train_rows is None else " in the published training set"
        can_lower = unit_count >= 2 and class_sizes.min() >= min_class_size
        advice = f"Lower `folds` to {unit_count}, or use more data." if can_lower else "Use more data."
        raise InputError(
            f"Too few events for {folds} folds: the class {cohort.classes[unit_counts.index(unit_count)]!r} "
            f"is found in only {unit_count} of the {unit_name}{scope}. {advice}"
        )
    if class_sizes.min() < min_class_size:
        raise InputError(
            f"Too few events: this study needs {min_class_size} rows in a class, "
            f"and {rarest!r} has {class_sizes.min()}. Use more data."
        )
