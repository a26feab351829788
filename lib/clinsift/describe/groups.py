"""Exploration of each variable group against a binary outcome."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from clinsift._typing import Floats, Ints
from clinsift.data.schema import Schema
from clinsift.describe.chained_imputation import impute_chained
from clinsift.describe.components import ComponentAnalysis, compute_mixed_components
from clinsift.models.logistic import Logistic
from clinsift.validation.auc import auc

MAX_COMPONENTS = 5
MAX_VARIABLES = 60


@dataclass(frozen=True)
class GroupExploration:
    """Every AUC is apparent (in-sample), and so is optimistic."""

    group: str
    table: pd.DataFrame  # before imputation, strongest variable first
    variable_auc: pd.Series
    components: ComponentAnalysis
    component_auc: Floats
    best_pair: tuple[int, ...]
    best_pair_auc: float


def group_variables(schema: Schema, names: Sequence[str]) -> dict[str, list[str]]:
    """Group `names` by group label, in schema order."""
    groups: dict[str | None, list[str]] = {name: [] for name in schema.groups}
    for name in names:
        groups.setdefault(schema.variables[name].group, []).append(name)
    ungrouped = groups.pop(None, [])
    labelled = {schema.get_group_label(group): members for group, members in groups.items() if group and members}
    return labelled | ({"Other variables" if labelled else "All variables": ungrouped} if ungrouped else {})


def explore_group(group: str, table: pd.DataFrame, y: Ints, rng: np.random.Generator) -> GroupExploration | None:
    """Compute components of the `MAX_VARIABLES` variables with the highest AUC. None if all are constant."""
    table = table.loc[:, table.nunique() > 1]
    if table.empty:
        return None
    aucs = pd.Series({name: _compute_univariate_auc(column, y) for name, column in table.items()})
    aucs = aucs.sort_values(ascending=False, kind="stable")[:MAX_VARIABLES]
    components = compute_mixed_components(impute_chained(table[aucs.index], rng))
    scores = components.scores[:, :MAX_COMPONENTS]
    component_auc = np.array([compute_undirected_auc(y, score) for score in scores.T])
    pair = np.sort(np.argsort(-component_auc, kind="stable")[:2])
    risk = Logistic().fit_validated_input(scores[:, pair], y, np.ones(len(y)), None).step_(scores[:, pair])
    best_pair = tuple(pair.tolist())
    return GroupExploration(group, table[aucs.index], aucs, components, component_auc, best_pair, auc(y, risk))


def compute_undirected_auc(y: Ints, score: Floats, weights: Floats | None = None) -> float:
    """Compute the larger of AUC and 1 − AUC."""
    return 0.5 + abs(auc(y, score, weights) - 0.5)


def _compute_univariate_auc(column: pd.Series, y: Ints) -> float:
    is_observed = column.notna().to_numpy()
    column, y = column[is_observed], y[is_observed]
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = pd.Series(y, column.index).groupby(column).transform("mean")
    return compute_undirected_auc(y, column.to_numpy(dtype=float))
