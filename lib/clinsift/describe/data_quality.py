"""Data quality: the columns that are excluded from the models, and the variables with perfect separation."""

import numpy as np
import pandas as pd

from clinsift._typing import Ints
from clinsift.data.cohort import SIMULATION_MARKER_COLUMNS, Cohort
from clinsift.data.names import make_column_keys, normalize_name

# Separation is reported only if both sides have this many rows.
_MIN_CLASS_SIZE = 5


def find_excluded_columns(cohort: Cohort) -> dict[str, str]:
    """Map each column or variable that is neither the outcome nor a predictor to the reason."""
    schema = cohort.schema
    reasons = {name: reason for name in schema.variables if (reason := schema.get_exclusion_reason(name))}
    purposes = {reason: list(names) for reason, names in schema.unused.items()}
    purposes |= {f"The survey's {role}": [column] for role, column in schema.design if column}
    purposes |= {"The person id": [schema.id]} if schema.id else {}
    purpose_by_key = {key: reason for reason, names in purposes.items() for key in make_column_keys(*names)}
    aliases = [alias for spec in schema.variables.values() for alias in spec.aliases]
    used_keys = make_column_keys(*schema.variables, *aliases, *schema.outcome.columns, *SIMULATION_MARKER_COLUMNS)
    for column in cohort.file.column_names:
        if column.strip() and (key := normalize_name(column)) not in used_keys:
            reasons[column] = purpose_by_key.get(key, "Not among the schema's variables")
    return reasons


def find_separating_variables(cohort: Cohort) -> list[str]:
    """List the variables that perfectly separate some class from all the others."""
    predictors = cohort.schema.list_predictors("candidate", "forced")
    names = [name for name in predictors if not cohort.schema.variables[name].is_fitted]
    return [name for name in names if _has_separation(cohort.values[name], cohort.outcome)]


def _has_separation(column: pd.Series, outcome: Ints) -> bool:
    is_observed = column.notna().to_numpy()
    has_levels = isinstance(column.dtype, pd.CategoricalDtype)
    values, y = (column.cat.codes if has_levels else column).to_numpy()[is_observed], outcome[is_observed]
    for label in np.flatnonzero(np.bincount(y) >= _MIN_CLASS_SIZE):
        inside, outside = values[y == label], values[y != label]
        if len(outside) < _MIN_CLASS_SIZE:
            continue
        if has_levels and not np.isin(np.flatnonzero(np.bincount(inside)), np.flatnonzero(np.bincount(outside))).any():
            return True
        if not has_levels and (inside.min() > outside.max() or inside.max() < outside.min()):
            return True
    return False
