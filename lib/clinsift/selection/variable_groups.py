"""Groups of variables that are measured together, and the cost of each group."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Self

import numpy as np

from clinsift._typing import Bools
from clinsift.data.costs import CostMatrix, GroupSpec
from clinsift.data.schema import Schema
from clinsift.errors import InputError, suggest_name
from clinsift.models.encoding import EncodedColumn

VARIABLE_COUNT = "variables"  # the criterion of a schema that has no costs


@dataclass(frozen=True)
class VariableGroups:
    """The priced groups of a schema. A set of groups is a boolean mask.

    `required_groups` has a mask for each predictor: its group, and those of the variables that it is derived from or
    gated by. A forced variable requires none, so every set includes it. Unless `has_costs`, each variable costs 1.
    """

    names: tuple[str, ...]
    labels: tuple[str, ...]
    members: tuple[tuple[str, ...], ...]
    required_groups: dict[str, Bools]
    cost_matrix: CostMatrix
    has_costs: bool

    @classmethod
    def from_schema(cls, schema: Schema) -> Self:
        priced = any(group.costs for group in schema.groups.values()) or any(schema.shared_costs.values())
        members = _list_members(schema, priced)
        if priced:
            specs = [schema.groups[name] for name in members]
        else:
            specs = [GroupSpec(costs={VARIABLE_COUNT: len(names)}) for names in members.values()]
        costs = CostMatrix.from_groups(specs, schema.shared_costs if priced else {})
        for index, criterion in enumerate(costs.criteria):
            for match in get_close_matches(criterion, costs.criteria[:index], 1, 0.88):
                raise InputError(f"The cost criteria {match!r} and {criterion!r} look like one misspelt. Rename one.")
        group_indices = {variable: index for index, names in enumerate(members.values()) for variable in names}
        required = {name: np.zeros(len(members), dtype=bool) for name in schema.list_predictors("candidate", "forced")}
        for name in group_indices:
            for source in schema.list_with_dependencies([name]):
                # An input that is not a predictor still incurs its group's cost.
                if source in group_indices:
                    required[name][group_indices[source]] = True
                elif (spec := schema.variables[source]).group in members and spec.role != "forced":
                    required[name][list(members).index(str(spec.group))] = True
        labels = (
            schema.get_group_label(name) if schema.variables[names[0]].group else schema.get_label(names[0])
            for name, names in members.items()
        )
        return cls(tuple(members), tuple(labels), tuple(map(tuple, members.values())), required, costs, priced)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def singleton_sets(self) -> Bools:
        return np.eye(len(self), dtype=bool)

    @property
    def forced_variables(self) -> list[str]:
        return self.get_variables(np.zeros(len(self), dtype=bool))

    def enumerate_sets(self) -> Bools:
        """Return every set of groups, in binary order from the empty set."""
        return (np.arange(2 ** len(self))[:, None] >> np.arange(len(self)) & 1).astype(bool)

    def get_group_names(self, chosen: Bools) -> list[str]:
        return [self.names[index] for index in np.flatnonzero(chosen)]

    def get_variables(self, chosen: Bools) -> list[str]:
        return [name for name, mask in self.required_groups.items() if chosen[mask].all()]

    def get_column_requirements(self, columns: Sequence[EncodedColumn]) -> Bools:
        """Return columns × groups, with an extra last flag on the columns that no set may use."""
        never = np.arange(len(self) + 1) == len(self)
        rows = {name: np.append(mask, False) for name, mask in self.required_groups.items()}
        return np.array([rows.get(column.variable, never) for column in columns]).reshape(len(columns), len(never))

    def exclude_variables(self, variables: Collection[str]) -> Self:
        """Return the same groups and costs, with `variables` unavailable to every set."""
        required = {name: mask for name, mask in self.required_groups.items() if name not in variables}
        return replace(self, required_groups=required)


def compute_column_masks(column_requirements: Bools, sets: Bools) -> Bools:
    """Return the mask of columns that each set may use."""
    lacking = np.concatenate([~sets, np.ones((*sets.shape[:-1], 1), dtype=bool)], axis=-1)
    return np.asarray(lacking.astype(float) @ column_requirements.T == 0)


def _list_members(schema: Schema, priced: bool) -> dict[str, list[str]]:
    """Return each group's candidate variables. Without costs, an ungrouped variable is its own group."""
    members: dict[str, list[str]] = {name: [] for name in schema.groups}
    groups = {spec.group for spec in schema.variables.values()}
    for name in schema.list_predictors("candidate"):
        group = schema.variables[name].group
        if priced and group is None:
            raise InputError(
                f"The variable {name!r} has no cost, because it is in no group. Give it one, or exclude it."
            )
        if priced and not (group in schema.groups and (schema.groups[group].costs or schema.groups[group].needs)):
            hint = "" if group in schema.groups else suggest_name(str(group), schema.groups)
            raise InputError(f"The category {group!r} has no costs under `groups`. If it is free, give it 0.{hint}")
        members.setdefault(group or (f"{name} alone" if name in groups else name), []).append(name)
    if empty := [name for name in schema.groups if name not in groups]:
        raise InputError(f"The category {empty[0]!r} is empty: no variable has it as its group. Fill it or remove it.")
    if not any(members.values()):
        raise InputError("There is nothing to choose between: every variable is forced, excluded or unavailable.")
    return {name: names for name, names in members.items() if names}
